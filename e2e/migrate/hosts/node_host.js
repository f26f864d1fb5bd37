// Stands in for Pulumi's Node language host, which is on no package index. The program is still compiled and run by
// Pulumi's own runner. Dependencies are linked from NODE_TOOLS, and not fetched.
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

const tools = process.env.NODE_TOOLS;
const load = (name) => require(path.join(tools, name));
const grpc = load("@grpc/grpc-js");
const { LanguageRuntimeService } = load("@pulumi/pulumi/proto/language_grpc_pb");
const messages = load("@pulumi/pulumi/proto/language_pb");
const { PluginInfo } = load("@pulumi/pulumi/proto/plugin_pb");
const engine = process.argv.at(-1);

function installDependencies(call) {
    const project = call.request.getInfo().getProgramDirectory();
    const { dependencies, devDependencies } = require(path.join(project, "package.json"));
    for (const [name, source] of Object.entries({ ...dependencies, ...devDependencies })) {
        const target = path.join(project, "node_modules", name);
        fs.rmSync(target, { recursive: true, force: true });
        fs.mkdirSync(path.dirname(target), { recursive: true });
        if (source.startsWith("file:")) fs.cpSync(path.join(project, source.slice(5)), target, { recursive: true });
        else fs.symlinkSync(fs.realpathSync(path.join(tools, name)), target);
    }
    call.end();
}

function run({ request }, answer) {
    const options = {
        monitor: request.getMonitorAddress(),
        engine,
        organization: request.getOrganization(),
        project: request.getProject(),
        stack: request.getStack(),
        pwd: request.getPwd(),
        parallel: request.getParallel(),
    };
    const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);
    const env = {
        ...process.env,
        PULUMI_CONFIG: JSON.stringify(Object.fromEntries(request.getConfigMap().toArray())),
        PULUMI_CONFIG_SECRET_KEYS: JSON.stringify(request.getConfigsecretkeysList()),
        PULUMI_NODEJS_TYPESCRIPT: "true",
    };
    const command = [
        path.join(tools, "@pulumi/pulumi/cmd/run"),
        ...flags,
        ...(request.getDryrun() ? ["--dry-run"] : []),
        ".",
    ];
    spawn("node", command, { cwd: request.getPwd(), env, stdio: ["ignore", 2, 2] }).on("close", (code) => {
        answer(null, new messages.RunResponse().setError(code === 0 ? "" : `the program gave ${code}`));
    });
}

const server = new grpc.Server();
server.addService(LanguageRuntimeService, {
    getPluginInfo: (_, answer) => answer(null, new PluginInfo().setVersion("3.0.0")),
    getRequiredPackages: (_, answer) => answer(null, new messages.GetRequiredPackagesResponse()),
    installDependencies,
    run,
});
server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (_, port) => console.log(port));
