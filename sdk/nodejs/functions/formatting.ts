// `format` and `formatlist`.

import { jsonencode } from "./encoding";
import { letters } from "./text";
import type { Value } from "./values";
import { asNumber, asText, asWhole, fail, tobool } from "./values";

const VERB = /%([ +\-0#]*)(\d*)(?:\.(\d+))?(?:\[(\d+)\])?(.?)/gs;
const BASES: Record<string, number> = { b: 2, o: 8, d: 10, x: 16, X: 16 };

/** Rounds the decimal digits, and a half to the even neighbour. */
function fixed(number: Value, places: number): string {
    const [whole, fraction = ""] = asText(number).split(".");
    const [kept, rest] = [BigInt(whole + fraction.slice(0, places).padEnd(places, "0")), fraction.slice(places)];
    const goesUp = rest > "5" || (rest === "5" && kept % 2n === 1n);
    const digits = String(goesUp ? kept + 1n : kept).padStart(places + 1, "0");
    return places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
}

function scientific(number: number, places?: number): string {
    return number.toExponential(places).replace(/e([+-])(\d)$/, "e$10$2");
}

function shortest(number: number): string {
    const size = Math.abs(number);
    return size !== 0 && (size < 1e-4 || size >= 1e6) ? scientific(number) : asText(number);
}

function digitsOf(size: number, verb: string, precision?: number): string {
    if (verb in BASES) return BigInt(asWhole(size)).toString(BASES[verb]).padStart(precision, "0");
    if (verb === "f") return fixed(size, precision ?? 6);
    if (/e/i.test(verb)) return scientific(size, precision ?? 6);
    return /g/i.test(verb) && precision === undefined ? shortest(size) : fail(`%${verb} is not supported`);
}

function numeral(value: Value, flags: string, width: number, verb: string, precision?: number): string {
    const number = asNumber(value);
    const sign = number < 0 ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
    const hasZeros = flags.includes("0") && !flags.includes("-") && !(verb in BASES && precision !== undefined);
    const digits = digitsOf(Math.abs(number), verb, precision).padStart(hasZeros ? width - sign.length : 0, "0");
    const text = sign + (/[A-Z]/.test(verb) ? digits.toUpperCase() : digits);
    return flags.includes("-") ? text.padEnd(width) : text.padStart(width);
}

function formatted(value: Value, flags: string, width: number, verb: string, precision?: number): string {
    const padded = (text: string) => {
        const padding = (flags.includes("0") ? "0" : " ").repeat(Math.max(0, width - letters(text).length));
        return flags.includes("-") ? text + padding : padding + text;
    };
    if (verb === "v") {
        const isPlain = !flags.includes("#") && ["string", "number"].includes(typeof value);
        return padded(!isPlain ? jsonencode(value) : typeof value === "number" ? shortest(value) : value);
    }
    if (verb === "t") return asText(tobool(value));
    if (verb !== "s" && verb !== "q") return numeral(value, flags, width, verb, precision);
    const text = precision ? letters(value).slice(0, precision).join("") : asText(value);
    return padded(verb === "q" ? jsonencode(text) : text);
}

export function format(pattern: Value, ...values: Value[]): string {
    let [next, used] = [0, 0];
    const text = asText(pattern).replace(VERB, (_, flags, width, precision, position, verb) => {
        if (verb === "%") return "%";
        next = position ? Number(position) : next + 1;
        used = next > values.length ? fail("there are too few values") : Math.max(used, next);
        return formatted(values[next - 1], flags, Number(width), verb, precision && Number(precision));
    });
    return used < values.length ? fail("there are too many values") : text;
}

export function formatlist(pattern: Value, ...values: Value[]): string[] {
    const [length = 1, other] = new Set(values.filter(Array.isArray).map((list) => list.length));
    if (other !== undefined) fail("the lists differ in length");
    const row = (i: number) => values.map((value) => (Array.isArray(value) ? value[i] : value));
    return Array.from({ length }, (_, i) => format(pattern, ...row(i)));
}
