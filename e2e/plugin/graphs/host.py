"""A language host that registers resources with the engine itself.

Python's runtime would take most of a run's time, and an interrupted inline program can fail the next one.
"""

from concurrent.futures import ThreadPoolExecutor

import grpc
from plugin.client import LIMITS, struct, unstruct
from plugin.engine import Host
from pulumi.runtime.proto import language_pb2, resource_pb2, resource_pb2_grpc

# More than the engine's own default on a small machine, so that it is kept busy.
AT_ONCE = 32


class Monitor:
    def __init__(self, channel, pool):
        self.stub, self.pool, self.registered = resource_pb2_grpc.ResourceMonitorStub(channel), pool, {}
        root = resource_pb2.RegisterResourceRequest(type="pulumi:pulumi:Stack", name="test-dev")
        self.root = self.stub.RegisterResource(root).urn

    def register(self, name, describe):
        """`describe` gives the request's fields. It may wait for `urn` and `output` of earlier resources."""

        def call():
            fields = describe()
            fields["object"] = struct(fields["object"])
            request = resource_pb2.RegisterResourceRequest(
                name=name, parent=self.root, custom=True, acceptSecrets=True, supportsResultReporting=True, **fields
            )
            reply = self.stub.RegisterResource(request)
            assert reply.result == resource_pb2.SUCCESS
            return reply.urn, unstruct(reply.object) | {"id": reply.id}

        self.registered[name] = self.pool.submit(call)

    def urn(self, name):
        return self.registered[name].result()[0]

    def output(self, name, key):
        return self.registered[name].result()[1][key]


class DirectHost(Host):
    """Its program is a function of a `Monitor`."""

    def Run(self, request, _context):
        with grpc.insecure_channel(request.monitor_address, LIMITS) as channel, ThreadPoolExecutor(AT_ONCE) as pool:
            self.program(monitor := Monitor(channel, pool))
            failures = [error for it in monitor.registered.values() if (error := it.exception())]
        # After a program that succeeds, the engine would delete whatever was not registered.
        return language_pb2.RunResponse(error=repr(failures[0]) if failures else "")
