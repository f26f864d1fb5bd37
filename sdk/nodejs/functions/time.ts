// Timestamps in the form of RFC 3339.

import type { Value } from "./values";
import { asText, fail } from "./values";

const SECONDS: Record<string, number> = { ns: 1e-9, us: 1e-6, µs: 1e-6, ms: 1e-3, s: 1, m: 60, h: 3600 };

/** The time on the zone's own clocks, as if that were UTC, and the zone. */
function parse(stamp: Value): [Date, string] {
    const [, local, zone] = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?)(Z|[+-]\d\d:\d\d)$/.exec(asText(stamp)) ?? [];
    const clock = new Date(`${local}Z`);
    return Number.isNaN(clock.getTime()) ? fail("this is no timestamp") : [clock, zone.replace(/^.00:00/, "Z")];
}

export function timestamp(): string {
    return `${new Date().toISOString().slice(0, 19)}Z`;
}

export function timeadd(stamp: Value, duration: Value): string {
    const [clock, zone] = parse(stamp);
    if (!/^[+-]?(0|([\d.]+([nuµm]?s|m|h))+)$/.test(asText(duration))) fail("this is no duration");
    const parts = [...asText(duration).matchAll(/([\d.]+)(\D+)/g)];
    const seconds = parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * SECONDS[unit], 0);
    const later = new Date(clock.getTime() + Math.round(seconds * (duration[0] === "-" ? -1000 : 1000)));
    return later.toISOString().slice(0, 19) + zone;
}

export function timecmp(a: Value, b: Value): number {
    [a, b].forEach(parse);
    return Math.sign(Date.parse(a) - Date.parse(b));
}

export function formatdate(pattern: Value, stamp: Value): string {
    const [clock, zone] = parse(stamp);
    const named = (options: Intl.DateTimeFormatOptions) =>
        clock.toLocaleString("en-US", { ...options, timeZone: "UTC" });
    const [year, month, day, hour, minute, second] = clock.toISOString().split(/\D/);
    const offset = zone === "Z" ? "+00:00" : zone;
    const parts: Record<string, string> = {
        YYYY: year,
        YY: year.slice(2),
        MMMM: named({ month: "long" }),
        MMM: named({ month: "short" }),
        EEEE: named({ weekday: "long" }),
        EEE: named({ weekday: "short" }),
        AA: Number(hour) < 12 ? "AM" : "PM",
        aa: Number(hour) < 12 ? "am" : "pm",
        ZZZZZ: offset,
        ZZZZ: offset.replace(":", ""),
        ZZZ: zone === "Z" ? "UTC" : offset.replace(":", ""),
        Z: zone,
    };
    const numbers = { M: month, D: day, h: hour, H: Number(hour) % 12 || 12, m: minute, s: second };
    for (const [letter, number] of Object.entries(numbers)) {
        parts[letter] = String(Number(number));
        parts[letter + letter] = parts[letter].padStart(2, "0");
    }
    return asText(pattern).replace(/''|'((?:[^']|'')*)'|([A-Za-z])\2*/g, (whole, literal, letter) => {
        if (letter) return parts[whole] ?? fail(`${whole} is no part of a date`);
        return literal?.replace(/''/g, "'") ?? "'";
    });
}
