// Up, a preview, a change and destroy. Prints what it saw, as the other two programs do.
import * as fs from "fs";
import * as path from "path";
import * as local from "@pulumi/local";
import * as pulumi from "@pulumi/pulumi";
import { LocalWorkspace } from "@pulumi/pulumi/automation";
import * as random from "@pulumi/random";

const filename = path.resolve("greeting.txt");

const program = (greeting: string) => async () => {
    new random.Password("password", { length: 20 });
    const pet = new random.Pet("pet", { keepers: { snake_case: "kept" } });
    new local.File("file", { filename, content: pulumi.interpolate`${greeting}, ${pet.id}` });
};

function report(changes: unknown, state?: unknown) {
    const file = fs.existsSync(filename) ? fs.readFileSync(filename, "utf8") : null;
    console.log(JSON.stringify({ changes, file, state }));
}

async function main() {
    const stack = await LocalWorkspace.createStack({ stackName: "dev", projectName: "test", program: program("hello") });
    report((await stack.up()).summary.resourceChanges, (await stack.exportStack()).deployment);
    report((await stack.preview()).changeSummary);
    report((await stack.up({ program: program("goodbye") })).summary.resourceChanges);
    report((await stack.destroy()).summary.resourceChanges);
}

main();
