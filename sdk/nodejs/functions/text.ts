// Strings and regular expressions.

import type { Value } from "./values";
import { asList, asText, asWhole, fail } from "./values";

/** What a reader takes for single characters, which is what Terraform counts. */
export function letters(text: Value): string[] {
    return Array.from(new Intl.Segmenter().segment(asText(text)), (found) => found.segment);
}

/** One character for each, so that ß stays as it is. */
function recased(text: Value, change: (letter: string) => string): string {
    return Array.from(asText(text), (letter) => ([...change(letter)].length > 1 ? letter : change(letter))).join("");
}

export function upper(text: Value): string {
    return recased(text, (letter) => letter.toUpperCase());
}

export function lower(text: Value): string {
    return recased(text, (letter) => letter.toLowerCase());
}

export function title(text: Value): string {
    return asText(text).replace(/(?<=^|[\s!-/:-@[-^`{-~])./gsu, upper);
}

export function strrev(text: Value): string {
    return letters(text).reverse().join("");
}

export function substr(text: Value, offset: Value, length: Value): string {
    const rest = letters(text).slice(asWhole(offset));
    return (asWhole(length) < 0 ? rest : rest.slice(0, asWhole(length))).join("");
}

export function chomp(text: Value): string {
    return asText(text).replace(/[\r\n]+$/, "");
}

export function trim(text: Value, cutset: Value): string {
    const [all, cut] = [[...asText(text)], new Set(asText(cutset))];
    const kept = all.map((letter) => !cut.has(letter));
    return all.slice(kept.indexOf(true), kept.lastIndexOf(true) + 1).join("");
}

export function trimspace(text: Value): string {
    return asText(text).replace(/^\p{White_Space}+|\p{White_Space}+$/gu, "");
}

export function trimprefix(text: Value, prefix: Value): string {
    return asText(text).slice(asText(text).startsWith(asText(prefix)) ? asText(prefix).length : 0);
}

export function trimsuffix(text: Value, suffix: Value): string {
    const [whole, end] = [asText(text), asText(suffix)];
    return whole.endsWith(end) ? whole.slice(0, whole.length - end.length) : whole;
}

export function indent(spaces: Value, text: Value): string {
    return asText(text).replace(/\n/g, `\n${" ".repeat(asWhole(spaces))}`);
}

export function split(separator: Value, text: Value): string[] {
    return separator === "" ? [...asText(text)] : asText(text).split(asText(separator));
}

export function join(separator: Value, ...lists: Value[]): string {
    return lists.flatMap(asList).map(asText).join(asText(separator));
}

const CLASSES: Record<string, string> = {
    alnum: "0-9A-Za-z",
    alpha: "A-Za-z",
    digit: "0-9",
    lower: "a-z",
    punct: "!-/:-@\\[-`{-~",
    space: "\\t-\\r ",
    upper: "A-Z",
    word: "\\w",
    xdigit: "0-9A-Fa-f",
};

/** The matches of a pattern in Go's syntax. As there, an empty one that touches the one before does not count. */
function matches(pattern: Value, text: Value): RegExpMatchArray[] {
    const [, flags = "", body] = /^(?:\(\?([ims]+)\))?(.*)$/s.exec(asText(pattern));
    const respell = (whole: string, name?: string, escaped?: string) => {
        if (escaped && /\W|_/.test(escaped)) return `\\u{${escaped.codePointAt(0).toString(16)}}`;
        return CLASSES[name] ?? { "(?P<": "(?<", "\\A": "(?<![^])", "\\z": "(?![^])" }[whole] ?? whole;
    };
    const source = body.replace(/\[:(\w+):\]|\\(.)|\(\?P</gsu, respell);
    const all = [...asText(text).matchAll(new RegExp(source, `gu${flags}`))];
    return all.filter((found, i) => found[0] || i === 0 || found.index > all[i - 1].index + all[i - 1][0].length);
}

export function regexall(pattern: Value, text: Value): Value[] {
    return matches(pattern, text).map((found) => {
        if (!found.groups) return found.length > 1 ? found.slice(1).map((part) => part ?? null) : found[0];
        return Object.fromEntries(Object.entries(found.groups).map(([name, part]) => [name, part ?? null]));
    });
}

export function regex(pattern: Value, text: Value): Value {
    return regexall(pattern, text)[0] ?? fail("the pattern does not match");
}

export function replace(text: Value, search: Value, replacement: Value): string {
    const [whole, wanted, template] = [text, search, replacement].map(asText);
    if (!/^\/.*\/$/s.test(wanted)) return (wanted ? whole.split(wanted) : ["", ...whole, ""]).join(template);
    let [result, copied] = ["", 0];
    for (const found of matches(wanted.slice(1, -1), whole)) {
        const part = (name: string) => (/^\d+$/.test(name) ? found[Number(name)] : found.groups?.[name]) ?? "";
        const filled = template.replace(/\$(?:(\$)|(\w+)|\{(\w+)\})/g, (_, sign, a, b) => sign ?? part(a ?? b));
        result += whole.slice(copied, found.index) + filled;
        copied = found.index + found[0].length;
    }
    return result + whole.slice(copied);
}
