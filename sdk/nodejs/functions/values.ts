// Conversions, comparisons and arithmetic.

// biome-ignore lint/suspicious/noExplicitAny: Terraform's values have their types only at run time.
export type Value = any;

export function fail(message: string): never {
    throw new Error(message);
}

export function isObject(value: Value): boolean {
    return value != null && typeof value === "object" && !Array.isArray(value);
}

/** Terraform orders text by its UTF-8 bytes. */
export function compare(a: string, b: string): number {
    return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

/** With no exponent. */
function decimal(value: number): string {
    const [mantissa, exponent] = String(Math.abs(value)).split("e");
    const [digits, point] = [mantissa.replace(".", ""), Number(exponent) + 1];
    const spelled = point > 0 ? digits.padEnd(point, "0") : `0.${"0".repeat(-point || 0)}${digits}`;
    return (value < 0 ? "-" : "") + (exponent ? spelled : mantissa);
}

export function tostring(value: Value): string {
    if (value == null || typeof value === "string") return value ?? null;
    if (typeof value === "object") fail("a string is required");
    return typeof value === "number" ? decimal(value) : String(value);
}

export function tonumber(value: Value): number {
    if (value == null || typeof value === "number") return value ?? null;
    const isNumeral = typeof value === "string" && /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(value);
    return isNumeral ? Number(value) : fail("a number is required");
}

export function tobool(value: Value): boolean {
    if (value == null || typeof value === "boolean") return value ?? null;
    return value === "true" || value === "false" ? value === "true" : fail("a bool is required");
}

export function asText(value: Value): string {
    return tostring(value) ?? fail("a string is required, and not null");
}

export function asNumber(value: Value): number {
    return tonumber(value) ?? fail("a number is required, and not null");
}

export function asWhole(value: Value): number {
    return Number.isInteger(asNumber(value)) ? asNumber(value) : fail("a whole number is required");
}

export function asList(value: Value): Value[] {
    return Array.isArray(value) ? value : fail("a list is required");
}

export function asMap(value: Value): Record<string, Value> {
    return isObject(value) ? value : fail("a map is required");
}

/** The keys and values that a `for` goes through. */
export function entries(collection: Value): [Value, Value][] {
    if (Array.isArray(collection)) return [...collection.entries()];
    return Object.entries(asMap(collection)).sort(([a], [b]) => compare(a, b));
}

/** What `for_each` makes instances of. A list stands for a set. */
export function instances(collection: Value): Record<string, Value> {
    return Array.isArray(collection) ? Object.fromEntries(collection.map((key) => [key, key])) : asMap(collection);
}

/** `value[*]` */
export function splat(value: Value): Value[] {
    return Array.isArray(value) ? value : value == null ? [] : [value];
}

/** `collection[key]`, which fails if there is no such element. */
export function at(collection: Value, key: Value): Value {
    const name = Array.isArray(collection) ? asWhole(key) : asText(key);
    const exists = typeof collection === "object" && Object.hasOwn(collection, name);
    return exists ? (collection[name] ?? null) : fail(`there is no element ${name}`);
}

export function equal(a: Value, b: Value): boolean {
    if (a == null || b == null) return a == null && b == null;
    if (typeof a !== "object" || typeof b !== "object") return a === b;
    const [ours, theirs] = [entries(a), entries(b)];
    const isSame = ([key, value]: Value[], i: number) => key === theirs[i][0] && equal(value, theirs[i][1]);
    return Array.isArray(a) === Array.isArray(b) && ours.length === theirs.length && ours.every(isSame);
}

/** Values that must have one type become text if any of them is. */
export function unified(values: Value[]): Value[] {
    const kinds = new Set(values.filter((value) => value != null).map((value) => typeof value));
    if (kinds.size < 2) return values;
    return kinds.has("string") ? values.map(tostring) : fail("the elements must have one type");
}

export function tolist(list: Value): Value[] {
    return list == null ? null : unified(asList(list));
}

export function tomap(map: Value): Record<string, Value> {
    if (map == null) return null;
    const values = unified(Object.values(asMap(map)));
    return Object.fromEntries(Object.keys(map).map((key, i) => [key, values[i]]));
}

/** Stands for a value wherever equal ones count once, and orders those that are not primitive. */
export function fingerprint(value: Value): string {
    if (value == null || typeof value !== "object") return JSON.stringify(value ?? null);
    const parts = entries(value).map(([key, part]) => `${Array.isArray(value) ? "" : key}:${fingerprint(part)};`);
    return `<${parts.join("")}>`;
}

export function distinct(list: Value): Value[] {
    return [...new Map(unified(asList(list)).map((value) => [fingerprint(value), value])).values()];
}

/** A set is a list in Terraform's order. */
export function toset(list: Value): Value[] {
    const order = (a: Value, b: Value) => {
        if (a == null || b == null) return Number(a == null) - Number(b == null);
        if (typeof a === "object") return compare(fingerprint(a), fingerprint(b));
        return typeof a === "string" ? compare(a, b) : a - b;
    };
    return list == null ? null : distinct(list).sort(order);
}

/**
 * Converts a variable to its type, such as `["set", "string"]`, or `["object", {port: "number"}, {port: 80}]` with the
 * defaults of its optional attributes.
 */
export function conform(value: Value, type: Value): Value {
    if (value == null || type === "any") return value ?? null;
    if (typeof type === "string") return (type === "string" ? tostring : type === "bool" ? tobool : tonumber)(value);
    const [kind, inner, defaults = {}] = type;
    if (kind === "object") {
        const field = (name: string) => conform(asMap(value)[name] ?? defaults[name], inner[name]);
        return Object.fromEntries(Object.keys(inner).map((name) => [name, field(name)]));
    }
    if (kind === "map") return Object.fromEntries(entries(asMap(value)).map(([key, it]) => [key, conform(it, inner)]));
    const items = asList(value).map((item, i) => conform(item, kind === "tuple" ? inner[i] : inner));
    return kind === "set" ? toset(items) : items;
}

/** Terraform's `try`. */
export function attempt(...choices: (() => Value)[]): Value {
    for (const choice of choices.slice(0, -1)) {
        try {
            return choice();
        } catch {
            // The next choice is tried.
        }
    }
    return choices[choices.length - 1]();
}

export function can(expression: () => Value): boolean {
    try {
        expression();
        return true;
    } catch {
        return false;
    }
}

export function remainder(dividend: Value, divisor: Value): number {
    return asNumber(divisor) === 0 ? asNumber(dividend) : (asNumber(dividend) % asNumber(divisor)) + 0;
}

export function max(...numbers: Value[]): number {
    return numbers.map(asNumber).reduce((a, b) => Math.max(a, b));
}

export function min(...numbers: Value[]): number {
    return numbers.map(asNumber).reduce((a, b) => Math.min(a, b));
}

export function sum(numbers: Value): number {
    return asList(numbers)
        .map(asNumber)
        .reduce((a, b) => a + b);
}

export function pow(base: Value, exponent: Value): number {
    return asNumber(base) ** asNumber(exponent);
}

export function signum(number: Value): number {
    return Math.sign(asWhole(number));
}

export function parseint(numeral: Value, base: Value): number {
    const radix = asWhole(base);
    const [, sign, digits] = /^([+-]?)([0-9a-zA-Z]+)$/.exec(typeof numeral === "string" ? numeral : "");
    const alphabet = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ".slice(0, radix);
    const worths = [...(radix > 36 ? digits : digits.toLowerCase())].map((digit) => alphabet.indexOf(digit));
    if (radix < 2 || radix > 62 || worths.includes(-1)) fail(`this is no number in base ${radix}`);
    return worths.reduce((total, worth) => total * radix + worth) * (sign === "-" ? -1 : 1);
}
