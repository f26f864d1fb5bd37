// IPv4 and IPv6 prefixes.

import { isIP } from "node:net";
import type { Value } from "./values";
import { asText, asWhole, fail } from "./values";

interface Network {
    start: bigint;
    length: number;
    /** Of a whole address. */
    bits: number;
}

function sizeOf(length: number, bits: number): bigint {
    return length > bits ? fail("the prefix has too few bits left") : 1n << BigInt(bits - length);
}

function parse(prefix: Value): Network {
    const [, address, given] = /^(.*)\/(\d+)$/.exec(asText(prefix)) ?? fail("this is no prefix");
    const [length, bits] = [Number(given), { 4: 32, 6: 128 }[isIP(address)] ?? fail("this is no address")];
    const [head, tail = []] = address.split("::").map((half) => half.split(/[.:]/).filter(Boolean));
    const groups = bits === 32 ? head : [...head, ...Array(8 - head.length - tail.length).fill("0"), ...tail];
    const whole = groups.reduce(
        (sum, it) => (bits === 32 ? sum * 256n + BigInt(it) : sum * 65536n + BigInt(`0x${it}`)),
        0n,
    );
    return { start: whole - (whole % sizeOf(length, bits)), length, bits };
}

function spell(address: bigint, bits: number): string {
    if (bits === 32) return [24n, 16n, 8n, 0n].map((shift) => (address >> shift) & 255n).join(".");
    const groups = address.toString(16).padStart(32, "0").match(/.{4}/g);
    return new URL(`http://[${groups.join(":")}]`).hostname.slice(1, -1);
}

export function cidrhost(prefix: Value, host: Value): string {
    const { start, length, bits } = parse(prefix);
    const [size, number] = [sizeOf(length, bits), BigInt(asWhole(host))];
    if (number >= size || number < -size) fail("the prefix has no such host");
    return spell(start + ((number + size) % size), bits);
}

export function cidrnetmask(prefix: Value): string {
    const { length, bits } = parse(prefix);
    return bits === 32 ? spell(sizeOf(0, bits) - sizeOf(length, bits), bits) : fail("IPv6 has no netmasks");
}

export function cidrsubnet(prefix: Value, newbits: Value, netnum: Value): string {
    const { start, length, bits } = parse(prefix);
    const offset = BigInt(asWhole(netnum)) * sizeOf(length + asWhole(newbits), bits);
    if (offset < 0n || offset >= sizeOf(length, bits)) fail("the prefix has no such subnet");
    return `${spell(start + offset, bits)}/${length + asWhole(newbits)}`;
}

export function cidrsubnets(prefix: Value, ...newbits: Value[]): string[] {
    const { length, bits } = parse(prefix);
    let used = 0n;
    return newbits.map(asWhole).map((extra) => {
        const size = extra < 1 ? fail("a subnet needs a bit") : sizeOf(length + extra, bits);
        const number = (used + size - 1n) / size;
        used = (number + 1n) * size;
        return cidrsubnet(prefix, extra, Number(number));
    });
}
