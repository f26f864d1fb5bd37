"""Stands in for the engine where a test is about one call. A real engine run costs a hundred times as much."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import grpc
from google.protobuf import empty_pb2, json_format, struct_pb2
from google.rpc import status_pb2
from pulumi.runtime.proto import engine_pb2, engine_pb2_grpc, provider_pb2, provider_pb2_grpc

LIMITS = [("grpc.max_receive_message_length", 400 << 20), ("grpc.max_send_message_length", 400 << 20)]


def struct(values):
    message = struct_pb2.Struct()
    message.update(values)
    return message


def unstruct(message):
    return json_format.MessageToDict(message)


class Refused(Exception):
    """Failures of Check or Invoke, as `property: reason` lines."""


class Failed(Exception):
    """A call that ended with an error status. `partial` is the state that came with it, if any."""

    def __init__(self, error):
        super().__init__(error.details())
        self.code, self.partial = error.code(), None
        if details := dict(error.trailing_metadata() or ()).get("grpc-status-details-bin"):
            status = status_pb2.Status.FromString(details)
            assert status.code == error.code().value[0]
            partial = provider_pb2.ErrorResourceInitFailed()
            if any(detail.Unpack(partial) for detail in status.details):
                self.partial = partial


def accepted(response):
    if response.failures:
        raise Refused("\n".join(f"{failure.property}: {failure.reason}" for failure in response.failures))
    return response


class Log(engine_pb2_grpc.EngineServicer):
    def __init__(self):
        self.lines = []

    def Log(self, request, _context):
        self.lines.append(request)
        return empty_pb2.Empty()

    def text(self, at_least=engine_pb2.DEBUG):
        return "\n".join(line.message for line in self.lines if line.severity >= at_least)


class Plugin:
    def __init__(self, package, folder, env, arguments=()):
        self.package, self.folder, self.log = package, folder, Log()
        self.engine = grpc.server(ThreadPoolExecutor(2))
        engine_pb2_grpc.add_EngineServicer_to_server(self.log, self.engine)
        address = f"127.0.0.1:{self.engine.add_insecure_port('127.0.0.1:0')}"
        self.engine.start()
        command = [package.install(folder / "plugin"), *arguments, address]
        with open(folder / "stderr.txt", "w") as stderr:
            self.process = subprocess.Popen(
                command,
                cwd=folder,
                env=os.environ | env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
                process_group=0,
            )
        line = self.process.stdout.readline()
        assert line.strip().isdigit(), f"{line} is no port:\n{self.stderr()}"
        self.channel = grpc.insecure_channel(f"127.0.0.1:{int(line)}", LIMITS)
        self.stub = provider_pb2_grpc.ResourceProviderStub(self.channel)
        self.handshake = self.stub.Handshake(provider_pb2.ProviderHandshakeRequest(engine_address=address), timeout=60)
        self.urn = f"urn:pulumi:dev::test::pulumi:providers:{package.name}::default"

    def stderr(self):
        return (self.folder / "stderr.txt").read_text(errors="replace")

    def call(self, method, **fields):
        """Dictionaries are sent as Structs."""
        kind = {"CheckConfig": "Check", "DiffConfig": "Diff"}.get(method, method)
        request = getattr(provider_pb2, f"{kind}Request", empty_pb2.Empty)
        fields = {name: struct(value) if isinstance(value, dict) else value for name, value in fields.items()}
        try:
            return getattr(self.stub, method)(request(**fields), timeout=180)
        except grpc.RpcError as error:
            raise Failed(error) from None

    def configure(self, settings=None):
        checked = accepted(self.call("CheckConfig", urn=self.urn, olds={}, news=settings or {}))
        self.settings = unstruct(checked.inputs)
        self.call("Configure", args=self.settings, acceptSecrets=True, acceptResources=True)
        return self

    def invoke(self, terraform_name, arguments, kind="dataSources"):
        response = self.call("Invoke", tok=self.package.token(terraform_name, kind), args=arguments)
        return unstruct(getattr(accepted(response), "return"))

    def page(self, terraform_name, query=None, **fields):
        """One page of a list: the names by ID, and the continuation. `None` if the answer is not known yet."""
        request = provider_pb2.ListRequest(
            token=self.package.token(terraform_name), query=struct(query or {}), **fields
        )
        try:
            *found, last = self.stub.List(request, timeout=180)
        except grpc.RpcError as error:
            raise Failed(error) from None
        if last.HasField("computed"):
            return None
        return {it.result.id: it.result.name for it in found}, last.continuation.continuation_token

    def resource(self, terraform_name, name="thing"):
        return Resource(self, self.package.token(terraform_name), name)

    def created(self, terraform_name, inputs):
        resource = self.resource(terraform_name)
        resource.up(inputs)
        return resource

    def close(self):
        self.channel.close()
        self.process.send_signal(signal.SIGINT)
        try:
            self.process.wait(timeout=60)
        finally:
            self.process.kill()
            self.process.stdin.close()
            self.process.stdout.close()
            self.engine.stop(0)


class Resource:
    """Keeps one resource's state, and makes the engine's calls in the engine's order."""

    def __init__(self, plugin, token, name):
        self.plugin, self.urn = plugin, f"urn:pulumi:dev::test::{token}::{name}"
        self.id, self.inputs, self.outputs = None, {}, {}

    def call(self, method, **fields):
        return self.plugin.call(method, urn=self.urn, **fields)

    def check(self, inputs, olds=None, **fields):
        olds = self.inputs if olds is None else olds
        return unstruct(
            accepted(self.call("Check", olds=olds, news=inputs, randomSeed=os.urandom(32), **fields)).inputs
        )

    def diff(self, inputs, **fields):
        return self.call(
            "Diff", id=self.id, olds=self.outputs, old_inputs=self.inputs, news=self.check(inputs), **fields
        )

    def action(self, inputs, **fields):
        diff = self.diff(inputs, **fields)
        assert diff.changes != diff.DIFF_UNKNOWN
        return "none" if diff.changes == diff.DIFF_NONE else "replace" if diff.replaces else "update"

    def changes(self, inputs):
        """The detailed diff, such as `{"tags[1]": "UPDATE"}`."""
        diff = self.diff(inputs)
        assert diff.hasDetailedDiff or diff.changes == diff.DIFF_NONE
        assert {path.split(".")[0].split("[")[0] for path in diff.detailedDiff} == set(diff.diffs)
        return {path: change.Kind.Name(change.kind) for path, change in diff.detailedDiff.items()}

    def write(self, method, inputs, **fields):
        try:
            response = self.call(method, **fields)
        except Failed as failure:
            if partial := failure.partial:
                self.id, self.inputs, self.outputs = partial.id, inputs, unstruct(partial.properties)
            raise
        self.inputs, self.outputs = inputs, unstruct(response.properties)
        return response

    def create(self, inputs, **fields):
        inputs = self.check(inputs, olds={})
        self.id = self.write("Create", inputs, properties=inputs, **fields).id
        assert self.id or fields.get("preview")

    def update(self, inputs, **fields):
        inputs = self.check(inputs)
        self.write("Update", inputs, id=self.id, olds=self.outputs, old_inputs=self.inputs, news=inputs, **fields)

    def delete(self, **fields):
        self.call("Delete", id=self.id, properties=self.outputs, old_inputs=self.inputs, **fields)
        self.id, self.inputs, self.outputs = None, {}, {}

    def up(self, inputs):
        action = self.action(inputs) if self.id else "create"
        if action == "none":
            self.inputs = self.check(inputs)
        if action == "update":
            self.update(inputs)
        if action == "replace":
            self.delete()
        if action in ("create", "replace"):
            self.create(inputs)
        return action

    def read(self, id, **fields):
        response = self.call("Read", id=id, **fields)
        self.id, self.inputs, self.outputs = response.id, unstruct(response.inputs), unstruct(response.properties)
        return response

    def refresh(self):
        return self.read(self.id, properties=self.outputs, inputs=self.inputs)

    def moved_to(self, plugin):
        """The same state, under another plugin process."""
        self.plugin = plugin
        return self
