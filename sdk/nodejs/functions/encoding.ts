// JSON, CSV, base64 and hashes.

import * as crypto from "node:crypto";
import type { Value } from "./values";
import { asText, entries, fail } from "./values";

export function jsonencode(value: Value): string {
    if (typeof value === "string") {
        const escaped = (letter: string) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
        return JSON.stringify(value).replace(/[<>&\u2028\u2029]/g, escaped);
    }
    if (value == null || typeof value !== "object") return value == null ? "null" : asText(value);
    if (Array.isArray(value)) return `[${value.map(jsonencode).join(",")}]`;
    const members = entries(value).map(([key, member]) => `${jsonencode(key)}:${jsonencode(member)}`);
    return `{${members.join(",")}}`;
}

export function jsondecode(text: Value): Value {
    return JSON.parse(asText(text), (_, value) => (typeof value === "string" ? value.normalize() : value));
}

export function csvdecode(text: Value): Record<string, string>[] {
    const rows: string[][] = [[]];
    const lines = asText(text).replace(/\r\n/g, "\n");
    for (const [, quoted, plain, end] of lines.matchAll(/(?:"((?:[^"]|"")*)"|([^,\n]*))(,|\n+|$)/g)) {
        rows[rows.length - 1].push(quoted?.replace(/""/g, '"') ?? plain);
        if (end !== ",") rows.push([]);
    }
    const [header, ...records] = rows.filter((row) => row.length > 1 || row[0]);
    if (!header || records.some((row) => row.length !== header.length)) fail("the rows do not match the header");
    return records.map((row) => Object.fromEntries(header.map((name, i) => [name, row[i]])));
}

/** Terraform composes the letters of every string. */
export function decoded(bytes: Buffer): string {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes).normalize();
}

export function base64encode(text: Value): string {
    return Buffer.from(asText(text)).toString("base64");
}

export function base64decode(text: Value): string {
    const encoded = asText(text).replace(/[\r\n]/g, "");
    if (encoded.length % 4 || !/^[A-Za-z0-9+/]*={0,2}$/.test(encoded)) fail("this is not base64");
    return decoded(Buffer.from(encoded, "base64"));
}

export function urlencode(text: Value): string {
    const escaped = (letter: string) => `%${letter.charCodeAt(0).toString(16).toUpperCase()}`;
    return encodeURIComponent(asText(text))
        .replace(/[!'()*]/g, escaped)
        .replace(/%20/g, "+");
}

function hasher(algorithm: string, encoding: "hex" | "base64"): (text: Value) => string {
    return (text) => crypto.createHash(algorithm).update(asText(text)).digest(encoding);
}

export const md5 = hasher("md5", "hex");
export const sha1 = hasher("sha1", "hex");
export const sha256 = hasher("sha256", "hex");
export const sha512 = hasher("sha512", "hex");
export const base64sha256 = hasher("sha256", "base64");
export const base64sha512 = hasher("sha512", "base64");

export function uuid(): string {
    return crypto.randomUUID();
}

export function uuidv5(namespace: Value, name: Value): string {
    const number = { dns: 0, url: 1, oid: 2, x500: 4 }[asText(namespace)];
    const id = number === undefined ? namespace.replace(/-/g, "") : `6ba7b81${number}9dad11d180b400c04fd430c8`;
    if (!/^[0-9a-f]{32}$/i.test(id)) fail("this is no namespace");
    const bytes = crypto.createHash("sha1").update(Buffer.from(id, "hex")).update(asText(name)).digest();
    bytes[6] = (bytes[6] & 0x0f) | 0x50;
    bytes[8] = (bytes[8] & 0x3f) | 0x80;
    return bytes.toString("hex", 0, 16).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
