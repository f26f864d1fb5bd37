// Loads every export of a package, makes each resource and calls each function, on mocks.
"use strict";

const pulumi = require("@pulumi/pulumi");

const used = { providers: 0, resources: [], functions: [] };

async function use(members) {
    for (const [name, member] of Object.entries(members)) {
        if (typeof member === "object" && member.__esModule && name !== "config") {
            await use(member);
        } else if (member?.prototype instanceof pulumi.ProviderResource) {
            used.providers += 1;
        } else if (member?.prototype instanceof pulumi.CustomResource) {
            const resource = member.get(name, "id");
            used.resources.push((await resource.urn.promise()).split("::")[2]);
        } else if (typeof member === "function") {
            const result = member();
            await (pulumi.Output.isInstance(result) ? result.promise() : result);
        }
    }
}

async function main() {
    await pulumi.runtime.setMocks({
        newResource: () => ({ id: "id", state: {} }),
        call: ({ token }) => {
            used.functions.push(token);
            return { result: null };
        },
    });
    await use(require(process.argv[2]));
    console.log(JSON.stringify(used));
}

main();
