// Creates and destroys one resource through the installed SDK, and prints what happened.
const { LocalWorkspace } = require("@pulumi/pulumi/automation");
const random = require("@acme/pulumi-random");

async function main() {
  const program = async () => ({ name: new random.Pet("pet", { length: 3 }).id });
  const stack = await LocalWorkspace.createStack({ projectName: "user", stackName: "dev", program });
  const up = await stack.up();
  const destroy = await stack.destroy();
  const changes = { up: up.summary.resourceChanges, destroy: destroy.summary.resourceChanges };
  console.log(JSON.stringify({ name: up.outputs.name.value, ...changes }));
}

main();
