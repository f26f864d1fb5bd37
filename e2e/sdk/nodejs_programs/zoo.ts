// Uses each feature of the zoo SDK on mocks, and prints what the engine was sent and what came back.
// biome-ignore-all lint/suspicious/noExplicitAny: the runtime gives its requests no types.
import * as pulumi from "@pulumi/pulumi";
import { MockMonitor } from "@pulumi/pulumi/runtime/mocks";
import * as zoo from "@pulumi/zoo";
import { Owl } from "@pulumi/zoo/birds";
import type * as inputs from "@pulumi/zoo/types/input";

const seen: Record<string, any> = { requests: {}, calls: [], values: {}, errors: {}, warnings: [] };
seen.loadedAtImport = Object.keys(require.cache).filter((path) => /zoo.(cage|fish)/.test(path));
const answers = JSON.parse(process.env.ANSWERS ?? "");

for (const method of ["registerResource", "readResource", "invoke"] as const) {
    const original = MockMonitor.prototype[method];
    MockMonitor.prototype[method] = function (request: any, callback: any) {
        const plugin = { version: request.getVersion(), url: request.getPlugindownloadurl() };
        if (method === "invoke") {
            seen.calls.push({ token: request.getTok(), inputs: request.getArgs().toJavaScript(), ...plugin });
        } else {
            seen.requests[request.getName()] = {
                token: request.getType(),
                inputs: (request.getObject?.() ?? request.getProperties()).toJavaScript(),
                secrets: request.getAdditionalsecretoutputsList().sort(),
                aliases: request.getAliasesList?.().map((alias: any) => alias.getSpec()?.getType() ?? alias.getUrn()),
                ...plugin,
            };
        }
        return original.call(this, request, callback);
    };
}
console.warn = (message) => seen.warnings.push(message);

function keep<T>(name: string, value: pulumi.Input<T>): void {
    pulumi.output(value).apply((known) => {
        seen.values[name] = known;
    });
}

function refuse(name: string, attempt: () => unknown): void {
    try {
        attempt();
    } catch (error) {
        seen.errors[name] = String(error);
    }
}

async function main(): Promise<void> {
    await pulumi.runtime.setMocks({
        newResource: ({ name, inputs }) => ({ id: "id", state: { ...inputs, ...answers[name] } }),
        call: ({ token }) => answers[token],
    });
    const rule: inputs.KeeperShiftArgs = { startHour: pulumi.output(6), byDay: { mon_day: [{ startHour: 7 }] } };
    const cage = new zoo.Cage(
        "cage",
        { size: pulumi.output(3), password: "", food: zoo.Diet.Plants, label: 0, diets: ["meat"], class: "A" },
        { additionalSecretOutputs: ["class"], aliases: [{ type: "zoo:index/box:Box" }] },
    );
    keep<number>("size", cage.size);
    keep<zoo.Legs | undefined>("legs", cage.legs);
    new zoo.Cage("pinned", { size: 1, diet: "in" }, { version: "9.9.9" });
    refuse("missing", () => new zoo.Cage("missing", {} as zoo.CageArgs));
    // @ts-expect-error: an enum takes only its own values.
    (): zoo.CageArgs => ({ size: 1, diet: "stones" });

    const keeper = new zoo.Keeper("keeper", {
        getProvider_: "mine",
        toString_: "yes",
        resourceName: "Ann",
        args: ["a"],
        opts: "b",
        shifts: [rule],
        extra: { snake_case: 1 },
        oneOrMany: ["x"],
    });
    keep<unknown>("keeper", [keeper.getProvider_, keeper.toString_, keeper.resourceName, keeper.badgeNumber]);
    keep<number | undefined>(
        "hour",
        keeper.shifts.apply((shifts) => shifts?.[0].byDay?.mon_day[0].startHour),
    );
    keep("inherited", keeper.getProvider("zoo:index/cage:Cage") ?? "works");
    keep("found", zoo.Keeper.get("found", "id-7", { badgeNumber: 7, shifts: [{ startHour: 1 }] }).badgeNumber);
    keep("isInstance", [zoo.Keeper.isInstance(keeper), zoo.Cage.isInstance(keeper), zoo.Cage.isInstance(null)]);
    new zoo.Keeper("nobody");

    const owl = new Owl("owl", { pond: { depth: 2, nests: [{ legs: zoo.Legs.Four }] } });
    keep<number | undefined>(
        "nest",
        owl.pond.apply((pond) => pond?.nests?.[0].legs),
    );
    new zoo.CageStateResource("old");

    const shifts = [{ startHour: pulumi.secret(5) }];
    keep("region", new zoo.Provider("provider", { token: "t", zones: ["a"], shifts }).region);

    keep<number>("plain", (await zoo.getCage({ name: "a", filter: { name: "f", limit: 1 } })).size);
    keep<number | undefined>(
        "output",
        zoo.getKeeperOutput({ shifts: [{ startHour: cage.size }] }).apply((result) => result.lastShift.startHour),
    );
    keep<string>("joined", await zoo.join("-", ["a", "b"]));
    keep<string>("joinedOutput", zoo.joinOutput(pulumi.output("+")));
    keep<number | undefined>("parsed", (await zoo.parse("u")).port);
    keep("config", [
        zoo.config.region,
        zoo.config.retries,
        zoo.config.debug,
        zoo.config.ratio,
        zoo.config.token ?? null,
    ]);
    keep<string>("overlay", zoo.describe(cage));

    const urn = await new Promise<string>((resolve) => keeper.urn.apply(resolve));
    const reference = { "4dabf18193072939515e22adb298388d": "5cf8f73096256a8f31e491e813e4eb8e", urn, id: "id" };
    const rebuilt: zoo.Keeper = pulumi.runtime.deserializeProperty(reference);
    keep("rebuilt", [rebuilt.constructor.name, rebuilt.badgeNumber]);
}

main();
process.on("exit", () => console.log(JSON.stringify(seen)));
