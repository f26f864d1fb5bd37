// Hands one resource's numbers on to another, with their text.
import * as pulumi from "@pulumi/pulumi";
import { LocalWorkspace } from "@pulumi/pulumi/automation";
import * as testbed from "@pulumi/testbed";

async function program() {
    const first = new testbed.Value("first", { key: "first", ratio: 2.9, amount: 5432, whole: 2 ** 40, size: 5432 });
    const { ratio, amount, whole, size } = first;
    const text = pulumi.interpolate`${ratio} ${amount} ${whole}`;
    new testbed.Value("second", { key: "second", ratio, amount, whole, size, text });
}

LocalWorkspace.createStack({ stackName: "numbers", projectName: "test", program }).then((stack) => stack.up());
