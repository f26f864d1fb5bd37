// What every resource and function of this SDK does at run time.
"use strict";

const pulumi = require("@pulumi/pulumi");
/** @type {{ name: string, version: string, server?: string }} */
const plugin = require("./package.json").pulumi;

/**
 * @typedef {object} Field
 * @property {string} [wire] The engine's name for it, where that differs.
 * @property {boolean} [required]
 * @property {boolean} [outputOnly]
 * @property {boolean} [secret]
 * @property {"boolean" | "number" | "json"} [kind] How to read it from text, unless it is a string.
 * @property {string[]} [env]
 * @property {unknown} [fallback]
 *
 * @typedef {object} Definition
 * @property {string} token
 * @property {Record<string, Field>} fields
 * @property {string[]} [aliases]
 * @property {string} [deprecation]
 * @property {boolean} [single] The function's result is the only value in the engine's answer.
 *
 * @typedef {Record<string, unknown>} Values
 * @typedef {new (name: string, args: undefined, opts: pulumi.ResourceOptions) => any} ResourceClass
 */

const PROVIDER = `pulumi:providers:${plugin.name}`;
const TRUE = ["1", "t", "T", "true", "TRUE", "True"];
const FALSE = ["0", "f", "F", "false", "FALSE", "False"];

function getVersion() {
    return plugin.version;
}

function resourceOptsDefaults() {
    return { version: plugin.version, ...(plugin.server ? { pluginDownloadURL: plugin.server } : {}) };
}

/** @param {string[]} names */
function getEnv(...names) {
    return names.map((name) => process.env[name]).find((text) => text);
}

/** @param {Field} field */
function defaultOf(field) {
    const text = getEnv(...(field.env ?? []));
    return (text === undefined ? undefined : parse(text, field.kind)) ?? field.fallback;
}

/**
 * Text of the wrong kind counts as unset.
 * @param {string} text
 * @param {Field["kind"]} kind
 */
function parse(text, kind) {
    switch (kind) {
        case "boolean":
            return TRUE.includes(text) ? true : FALSE.includes(text) ? false : undefined;
        case "number":
            return Number.isFinite(Number(text)) ? Number(text) : undefined;
        case "json":
            try {
                return JSON.parse(text);
            } catch {
                return undefined;
            }
        default:
            return text;
    }
}

/**
 * A field may be called `constructor` or `toString`, which every object inherits.
 * @param {Values | undefined} args
 * @param {string} name
 */
function given(args, name) {
    const value = args?.[name];
    return value === Reflect.get(Object.prototype, name) ? undefined : value;
}

/** @param {Definition} definition */
function warnIfDeprecated(definition) {
    if (definition.deprecation) {
        pulumi.log.warn(definition.deprecation);
    }
}

/**
 * The properties and options for a resource's base constructor.
 * @param {Definition} definition
 * @param {Values | undefined} args
 * @param {pulumi.CustomResourceOptions | undefined} opts
 * @returns {[Values, pulumi.CustomResourceOptions]}
 */
function prepare(definition, args, opts) {
    warnIfDeprecated(definition);
    const exists = Boolean(opts?.id || opts?.urn);
    /** @type {Values} */
    const props = {};
    const additionalSecretOutputs = [];
    for (const [name, field] of Object.entries(definition.fields)) {
        let value = given(args, name);
        if (!exists) {
            value = field.outputOnly ? undefined : (value ?? defaultOf(field));
        }
        if (value === undefined && field.required && !exists) {
            throw new Error(`Missing required property '${name}'`);
        }
        if (value !== undefined && field.kind && definition.token === PROVIDER) {
            value = pulumi.output(value).apply((resolved) => JSON.stringify(resolved));
        }
        if (field.secret) {
            value = value === undefined ? undefined : pulumi.secret(value);
            additionalSecretOutputs.push(field.wire ?? name);
        }
        // Even an undefined one is needed, or its output would never be made.
        props[field.wire ?? name] = value;
    }
    const aliases = (definition.aliases ?? []).map((type) => ({ type }));
    const withDefaults = pulumi.mergeOptions(resourceOptsDefaults(), opts);
    return [props, pulumi.mergeOptions(withDefaults, { additionalSecretOutputs, aliases })];
}

/**
 * Moves the outputs that hide something a resource inherits to their own names.
 * @param {Values} resource
 * @param {Definition} definition
 * @param {Values} props
 */
function respell(resource, definition, props) {
    const moved = Object.entries(definition.fields).flatMap(([name, { wire }]) =>
        wire ? [{ name, wire, output: resource[wire] }] : [],
    );
    for (const { wire, output } of moved) {
        if (pulumi.Output.isInstance(output)) {
            delete resource[wire];
        }
    }
    for (const { name, wire, output } of moved) {
        resource[name] = pulumi.Output.isInstance(output) ? output : pulumi.output(props[wire]);
    }
}

/**
 * @param {Definition} definition
 * @param {Values | undefined} args
 * @param {pulumi.InvokeOptions | undefined} opts
 * @returns {[string, Values, pulumi.InvokeOptions]}
 */
function request(definition, args, opts) {
    warnIfDeprecated(definition);
    const values = Object.entries(definition.fields).map(([name, field]) => [
        name,
        given(args, name) ?? defaultOf(field),
    ]);
    return [definition.token, Object.fromEntries(values), pulumi.mergeOptions(resourceOptsDefaults(), opts)];
}

/** @param {Parameters<typeof request>} call */
function invoke(...call) {
    return (call[0].single ? pulumi.runtime.invokeSingle : pulumi.runtime.invoke)(...request(...call));
}

/** @param {Parameters<typeof request>} call */
function invokeOutput(...call) {
    return (call[0].single ? pulumi.runtime.invokeSingleOutput : pulumi.runtime.invokeOutput)(...request(...call));
}

/**
 * Exports the provider's settings, each read from the stack's configuration whenever it is used.
 * @param {object} target
 * @param {Record<string, Field>} fields
 */
function exportSettings(target, fields) {
    for (const [name, field] of Object.entries(fields)) {
        defineGetter(target, name, () => {
            const config = new pulumi.Config(plugin.name);
            const key = field.wire ?? name;
            return (field.kind ? config.getObject(key) : config.get(key)) ?? defaultOf(field);
        });
    }
}

/**
 * @param {object} target
 * @param {string} name
 * @param {() => unknown} get
 */
function defineGetter(target, name, get) {
    Object.defineProperty(target, name, { enumerable: true, configurable: true, get });
}

/**
 * Exports names from a file that is loaded when one of them is first used.
 * @param {object} target
 * @param {string[]} names
 * @param {() => Values} load
 */
function lazyLoad(target, names, load) {
    for (const name of names) {
        defineGetter(target, name, () => load()[name]);
    }
}

/**
 * Exports all of a hand-written file. Node knows this name, and shows such exports to ES modules.
 * @param {Values} source
 * @param {object} target
 */
function __exportStar(source, target) {
    const names = Object.keys(source).filter((name) => name !== "default");
    lazyLoad(target, names, () => source);
}

/**
 * Lets the runtime rebuild a resource of this package from its URN.
 * @param {Record<string, () => ResourceClass>} classes By token.
 */
function register(classes) {
    /** @type {(name: string, token: string, urn: string) => any} */
    const construct = (name, token, urn) => {
        if (!classes[token]) {
            throw new Error(`unknown resource type ${token}`);
        }
        return new (classes[token]())(name, undefined, { urn });
    };
    const tokens = Object.keys(classes).filter((token) => token !== PROVIDER);
    for (const module of new Set(tokens.map((token) => token.split(":")[1]))) {
        pulumi.runtime.registerResourceModule(plugin.name, module, { version: plugin.version, construct });
    }
    pulumi.runtime.registerResourcePackage(plugin.name, { version: plugin.version, constructProvider: construct });
}

module.exports = {
    __exportStar,
    defineGetter,
    exportSettings,
    getEnv,
    getVersion,
    invoke,
    invokeOutput,
    lazyLoad,
    prepare,
    register,
    resourceOptsDefaults,
    respell,
};
