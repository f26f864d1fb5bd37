"""Runs a project's program, unchanged, under the real Pulumi engine by way of the Automation API.

The API serves the engine's language protocol for an inline Python function. A Python program is run inside of that
function. For the other languages, the server starts a process instead, as the language's own host would.
"""

import json
import runpy
import sys
from unittest import mock

from harness import run, tool
from pulumi import automation
from pulumi.automation._server import LanguageServer
from pulumi.runtime.proto import language_pb2


def up(folder, env, program=None):
    """Brings up a new stack, and gives its outputs and the types of its resources."""
    workspace = automation.LocalWorkspace(
        work_dir=str(folder),
        program=program,
        env_vars=env,
        pulumi_command=automation.PulumiCommand(root=str(tool("pulumi"))),
    )
    events = []
    result = automation.Stack.create("test", workspace).up(on_event=events.append)
    created = [event.res_outputs_event.metadata.type for event in events if event.res_outputs_event]
    return {name: output.value for name, output in result.outputs.items()}, created


def up_python(folder, env, sdk):
    def program():
        runpy.run_path(str(folder / "__main__.py"), run_name="__main__")

    with mock.patch.object(sys, "path", [str(sdk), *sys.path]):
        return up(folder, env, program)


def up_typescript(folder, env):
    def command(request):
        return [
            *["node", tool("node") / "node_modules/@pulumi/pulumi/cmd/run"],
            *["--monitor", request.monitor_address, "--engine", request.args[0]],
            *["--organization", request.organization, "--project", request.project, "--stack", request.stack],
            *["--pwd", folder, "."],
        ]

    # Other tests check the types.
    return up_process(
        folder, env | {"PULUMI_NODEJS_TYPESCRIPT": "true", "PULUMI_NODEJS_TRANSPILE_ONLY": "true"}, command
    )


def up_process(folder, env, command):
    def run_program(_server, request, _context):
        settings = {
            "PULUMI_ORGANIZATION": request.organization,
            "PULUMI_PROJECT": request.project,
            "PULUMI_STACK": request.stack,
            "PULUMI_CONFIG": json.dumps(dict(request.config)),
            "PULUMI_DRY_RUN": str(request.dryRun).lower(),
            "PULUMI_MONITOR": request.monitor_address,
            "PULUMI_ENGINE": request.args[0],
        }
        done = run(*command(request), cwd=folder, env=env | settings, check=False)
        return language_pb2.RunResponse(error=f"it failed:\n{done.stdout}{done.stderr}" if done.returncode else "")

    with mock.patch.object(LanguageServer, "Run", run_program):
        return up(folder, env, program=lambda: None)
