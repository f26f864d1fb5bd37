"""A thin plugin fetches the real provider on first use, and accepts only the pinned one."""

import grpc
import pytest
from harness import bridgegen, provider_binary
from package.plugin_calls import serving, unpacked
from package.projects import package, snapshot, upstream
from pulumi.runtime.proto import provider_pb2
from upstream_registry import HOST, Registry

URN = "urn:pulumi:dev::test::random:index/pet:Pet::pet"


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("thin")
    with Registry(folder / "registry", tls=True) as registry:
        registry.publish("3.9.0", {HOST: provider_binary("random")})
        (folder / "bridgegen.toml").write_text(upstream(registry.source))
        bridgegen(folder, "tfgen", env=registry.env)
        [tarball] = package(folder, "--thin", env=registry.env)["tarballs"]
        assert tarball["kind"] == "thin"
        yield registry, unpacked(folder / tarball["path"], folder / "plugin")


def create_pet(plugin, env):
    with serving(plugin, env=env) as provider:
        provider.Configure(provider_pb2.ConfigureRequest())
        return provider.Create(provider_pb2.CreateRequest(urn=URN)).id


def test_the_provider_is_downloaded_once(release, tmp_path):
    registry, plugin = release
    env = {**registry.env, "BRIDGEGEN_CACHE_DIR": tmp_path}
    registry.requests.clear()
    assert create_pet(plugin, env).count("-") == 1 and len(registry.downloads()) == 1
    registry.requests.clear()
    assert create_pet(plugin, env).count("-") == 1 and registry.requests == []


def test_a_replaced_release_is_refused_though_it_is_signed(release, tmp_path):
    registry, plugin = release
    env, original = {**registry.env, "BRIDGEGEN_CACHE_DIR": tmp_path}, dict(registry.files)
    registry.publish("3.9.0", {HOST: None})
    try:
        with pytest.raises(grpc.RpcError) as refused:
            create_pet(plugin, env)
        assert "but the pinned hash is" in refused.value.details() and not any(snapshot(tmp_path).values())
        assert create_pet(plugin, {**env, "BRIDGEGEN_PROVIDER_BINARY": provider_binary("random")})
    finally:
        registry.files.update(original)


def test_a_binary_that_was_cut_in_the_cache_is_fetched_again(release, tmp_path):
    registry, plugin = release
    env = {**registry.env, "BRIDGEGEN_CACHE_DIR": tmp_path}
    create_pet(plugin, env)
    [cached] = tmp_path.rglob("terraform-provider-random*")
    whole = cached.read_bytes()
    cached.unlink()
    cached.write_bytes(whole[: len(whole) // 2])
    assert create_pet(plugin, env) and cached.read_bytes() == whole
