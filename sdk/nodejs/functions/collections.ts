// Lists, sets and maps.

import { letters } from "./text";
import type { Value } from "./values";
import * as v from "./values";

export function length(value: Value): number {
    return (typeof value === "string" ? letters(value) : v.entries(value)).length;
}

export function keys(map: Value): string[] {
    return v.entries(v.asMap(map)).map(([key]) => key);
}

/** Of a map in the order of its keys, or of a list. */
export function values(collection: Value): Value[] {
    return v.entries(collection).map(([, value]) => value);
}

export function lookup(map: Value, key: Value, ...fallback: Value[]): Value {
    return fallback.length > 0 && !Object.hasOwn(v.asMap(map), v.asText(key)) ? fallback[0] : v.at(v.asMap(map), key);
}

export function merge(...maps: Value[]): Record<string, Value> {
    return Object.fromEntries(maps.flatMap((map) => Object.entries(v.asMap(map ?? {}))));
}

export function zipmap(names: Value, items: Value): Record<string, Value> {
    if (v.asList(names).length !== v.asList(items).length) v.fail("the lists differ in length");
    return Object.fromEntries(v.asList(names).map((name, i) => [v.asText(name), items[i]]));
}

/** For a `for` that groups its results. */
export function group(pairs: Value[]): Record<string, Value[]> {
    const groups = new Map<string, Value[]>(pairs.map(([key]) => [key, []]));
    for (const [key, value] of pairs) groups.get(key).push(value);
    return Object.fromEntries(groups);
}

export function transpose(map: Value): Record<string, string[]> {
    return group(v.entries(v.asMap(map)).flatMap(([key, list]) => v.asList(list).map((it) => [v.asText(it), key])));
}

export function concat(...lists: Value[]): Value[] {
    return lists.flatMap(v.asList);
}

export function flatten(list: Value): Value[] {
    return v.asList(list).flat(Number.POSITIVE_INFINITY);
}

export function compact(list: Value): string[] {
    return v.asList(list).map(v.tostring).filter(Boolean);
}

export function contains(list: Value, value: Value): boolean {
    return v.asList(list).some((item) => v.equal(item, value));
}

export function index(list: Value, value: Value): number {
    const found = v.asList(list).findIndex((item) => v.equal(item, value));
    return found < 0 ? v.fail("the list has no such item") : found;
}

export function element(list: Value, position: Value): Value {
    const size = v.asList(list).length || v.fail("the list is empty");
    return list[((v.asWhole(position) % size) + size) % size];
}

export function one(list: Value): Value {
    return v.asList(list).length > 1 ? v.fail("the list has several elements") : (list[0] ?? null);
}

export function slice(list: Value, start: Value, end: Value): Value[] {
    const [from, to] = [v.asWhole(start), v.asWhole(end)];
    return from < 0 || from > to || to > v.asList(list).length ? v.fail("out of range") : list.slice(from, to);
}

export function reverse(list: Value): Value[] {
    return [...v.asList(list)].reverse();
}

export function sort(list: Value): string[] {
    return v.asList(list).map(v.asText).sort(v.compare);
}

export function chunklist(list: Value, size: Value): Value[][] {
    const items = v.tolist(v.asList(list));
    const step = v.asWhole(size) < 0 ? v.fail("the size is negative") : v.asWhole(size) || items.length;
    return items.flatMap((_, i) => (i % step === 0 ? [items.slice(i, i + step)] : []));
}

export function range(...bounds: Value[]): number[] {
    const [start, end, given] = (bounds.length === 1 ? [0, bounds[0]] : bounds).map(v.asNumber);
    const step = given ?? (end < start ? -1 : 1);
    const size = start === end ? 0 : Math.ceil((end - start) / step);
    if ((end - start) * step < 0 || Math.abs(size) > 1024) v.fail("the range is endless, or too long");
    return Array.from({ length: size }, (_, i) => start + i * step);
}

export function coalesce(...choices: Value[]): Value {
    return v.unified(choices).find((choice) => choice != null && choice !== "") ?? v.fail("every choice is empty");
}

export function coalescelist(...lists: Value[]): Value[] {
    return lists.find((list) => v.asList(list ?? []).length > 0) ?? v.fail("every list is empty");
}

export function alltrue(list: Value): boolean {
    return v.asList(list).map(v.tobool).every(Boolean);
}

export function anytrue(list: Value): boolean {
    return v.asList(list).map(v.tobool).some(Boolean);
}

export function matchkeys(items: Value, names: Value, wanted: Value): Value[] {
    if (v.asList(items).length !== v.asList(names).length) v.fail("the lists differ in length");
    const [own, searched] = alike([names, wanted]);
    return v.tolist(items).filter((_, i) => contains(searched, own[i]));
}

/** The same lists, with elements of one type. */
function alike(lists: Value[]): Value[][] {
    const all = [...v.unified(concat(...lists))];
    return lists.map((list) => all.splice(0, list.length));
}

export function setunion(...sets: Value[]): Value[] {
    return v.toset(concat(...sets));
}

export function setintersection(...sets: Value[]): Value[] {
    const [first, ...others] = alike(sets);
    return v.toset(first.filter((item) => others.every((other) => contains(other, item))));
}

export function setsubtract(set: Value, removed: Value): Value[] {
    const [first, other] = alike([set, removed]);
    return v.toset(first.filter((item) => !contains(other, item)));
}

export function setproduct(...lists: Value[]): Value[][] {
    const extended = (rows: Value[][], list: Value[]) => rows.flatMap((row) => list.map((item) => [...row, item]));
    return lists.map(v.tolist).reduce(extended, [[]]);
}
