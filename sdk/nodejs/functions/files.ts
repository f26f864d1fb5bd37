// Paths and files. A relative path starts at the project's folder.

import * as crypto from "node:crypto";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { decoded } from "./encoding";
import type { Value } from "./values";
import { asText, compare } from "./values";

export function basename(name: Value): string {
    return path.posix.basename(asText(name)) || (name ? "/" : ".");
}

export function dirname(name: Value): string {
    return path.posix.normalize(asText(name).replace(/[^/]*$/, "")).replace(/(.)\/$/, "$1");
}

export function pathexpand(name: Value): string {
    return /^~(\/|$)/.test(asText(name)) ? path.join(os.homedir(), name.slice(1)) : asText(name);
}

/** A relative path starts at `folder` instead. */
export function within(folder: string, name: Value): string {
    return path.resolve(folder, pathexpand(name));
}

export function file(name: Value): string {
    return decoded(fs.readFileSync(pathexpand(name)));
}

export function filebase64(name: Value): string {
    return fs.readFileSync(pathexpand(name), "base64");
}

export function fileexists(name: Value): boolean {
    return fs.existsSync(pathexpand(name));
}

export function fileset(folder: Value, pattern: Value): string[] {
    const wildcards: Record<string, string> = { "**/": "(.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };
    const respell = (part: string) =>
        wildcards[part] ?? (part[0] === "{" ? `(${source(part.slice(1, -1)).replace(/,/g, "|")})` : `\\${part}`);
    const source = (glob: string): string => glob.replace(/\*\*\/?|\{[^}]*\}|[*?.+$()|]/g, respell);
    const wanted = new RegExp(`^${source(asText(pattern))}$`);
    const names = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
    const files = names.filter((name) => fs.statSync(path.join(folder, name)).isFile());
    return files
        .map((name) => name.split(path.sep).join("/"))
        .filter((name) => wanted.test(name))
        .sort(compare);
}

function hasher(algorithm: string, encoding: "hex" | "base64"): (name: Value) => string {
    const hash = (bytes: Buffer) => crypto.createHash(algorithm).update(bytes).digest(encoding);
    return (name) => hash(fs.readFileSync(pathexpand(name)));
}

export const filemd5 = hasher("md5", "hex");
export const filesha1 = hasher("sha1", "hex");
export const filesha256 = hasher("sha256", "hex");
export const filesha512 = hasher("sha512", "hex");
export const filebase64sha256 = hasher("sha256", "base64");
export const filebase64sha512 = hasher("sha512", "base64");
