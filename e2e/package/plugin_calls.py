"""Starts a packaged plugin as Pulumi's engine does."""

import contextlib
import os
import subprocess
import tarfile

import grpc
from pulumi.runtime.proto import provider_pb2_grpc


def unpacked(tarball, folder):
    """The plugin's executable."""
    with tarfile.open(tarball) as archive:
        archive.extractall(folder, filter="tar")
    return next(folder.glob("pulumi-resource-*"))


@contextlib.contextmanager
def serving(*command, env=None):
    env = {**os.environ, **{key: str(value) for key, value in (env or {}).items()}}
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            with grpc.insecure_channel(f"127.0.0.1:{int(process.stdout.readline())}") as channel:
                yield provider_pb2_grpc.ResourceProviderStub(channel)
        finally:
            process.terminate()
