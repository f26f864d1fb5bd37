// YAML, which Terraform writes in a style of its own.

import type { Value } from "./values";
import { asText, entries } from "./values";

const WIDTH = 80;
const ESCAPES: Record<string, string> = { '"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };
const UNPRINTABLE = /[^\n -~\u00a0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;

/** Terraform takes more words for booleans than today's YAML does, and gives a date as a timestamp. */
export function yamldecode(text: Value): Value {
    const yaml = require("js-yaml");
    const scalar = (name: string, form: RegExp, construct: (word: string) => Value) =>
        new yaml.Type(`!${name}`, { kind: "scalar", resolve: (word: string) => form.test(word), construct });
    const implicit = [
        scalar("yes", /^(y|Y|yes|Yes|YES|on|On|ON)$/, () => true),
        scalar("no", /^(n|N|no|No|NO|off|Off|OFF)$/, () => false),
        scalar("date", /^\d{4}-\d\d-\d\d$/, (day) => `${day}T00:00:00Z`),
        yaml.types.merge,
    ];
    return yaml.load(asText(text), { schema: yaml.CORE_SCHEMA.extend({ implicit }) }) ?? null;
}

function escaped(letter: string): string {
    if (letter in ESCAPES || !UNPRINTABLE.test(letter)) return ESCAPES[letter] ?? letter;
    const code = letter.codePointAt(0);
    const [mark, width] = code > 0xffff ? ["U", 8] : code > 0xff ? ["u", 4] : ["x", 2];
    return `\\${mark}${code.toString(16).toUpperCase().padStart(width, "0")}`;
}

/** A long one is broken at its spaces. */
function quoted(text: string, column: number, indent: string): string {
    const [all, lines] = [[...text], ['"']];
    for (const [i, letter] of all.entries()) {
        const end = (lines.length > 1 ? 0 : column) + [...lines[lines.length - 1]].length;
        const breaks = letter === " " && all[i - 1] !== " " && end > WIDTH && i > 0 && i < all.length - 1;
        if (breaks) lines.push(indent + (all[i + 1] === " " ? "\\" : ""));
        else lines[lines.length - 1] += escaped(letter);
    }
    return `${lines.join("\n")}"`;
}

function scalar(value: Value, column: number, indent: string): string {
    if (value == null || typeof value === "object") return `${JSON.stringify(value ?? null)}\n`;
    if (typeof value !== "string") return `${asText(value)}\n`;
    if (!value.includes("\n") || UNPRINTABLE.test(value) || / (\n|$)/.test(value)) {
        return `${quoted(value, column, indent)}\n`;
    }
    const chomping = /(^|\n)\n$/.test(value) ? "+" : value.endsWith("\n") ? "" : "-";
    const lines = value.replace(/\n$/, "").split("\n");
    return `|${/^[ \n]/.test(value) ? 2 : ""}${chomping}\n${lines.map((line) => `${line && indent + line}\n`).join("")}`;
}

function isFilled(value: Value): boolean {
    return value != null && typeof value === "object" && entries(value).length > 0;
}

/** The first line has no indentation, as it may follow a dash. */
function collection(value: Value, indent: string): string {
    const deeper = `${indent}  `;
    const item = (it: Value) => `- ${isFilled(it) ? collection(it, deeper) : scalar(it, deeper.length, deeper)}`;
    const member = ([name, it]: Value[]) => {
        const key = `"${Array.from(name, escaped).join("")}":`;
        const inner = Array.isArray(it) ? indent : deeper;
        if (isFilled(it)) return `${key}\n${inner}${collection(it, inner)}`;
        return `${key} ${scalar(it, indent.length + [...key].length + 1, deeper)}`;
    };
    return (Array.isArray(value) ? value.map(item) : entries(value).map(member)).join(indent);
}

export function yamlencode(value: Value): string {
    if (isFilled(value)) return collection(value, "");
    const isBare = value == null || ["number", "boolean"].includes(typeof value);
    return scalar(value, 0, "  ") + (isBare ? "...\n" : "");
}
