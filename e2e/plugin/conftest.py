import contextlib

import pytest
from plugin import servers
from plugin.client import Plugin
from plugin.cloud import Cloud
from plugin.engine import Stack
from plugin.packages import Packages


@pytest.fixture(scope="session")
def packages(tmp_path_factory):
    return Packages(tmp_path_factory.mktemp("packages"))


@pytest.fixture
def testbed(packages):
    return packages.testbed()


@pytest.fixture
def newer(packages):
    """The test provider that has the newer kinds of member."""
    return packages.testbed(switches="newer")


@pytest.fixture(params=["newer", "newer,protocol5"])
def newer_plugin(request, packages, launch):
    return launch(packages.testbed(switches=request.param)).configure()


@pytest.fixture
def cloud(tmp_path):
    return Cloud(tmp_path / "cloud")


@pytest.fixture
def launch(testbed, cloud, tmp_path_factory):
    """Starts a plugin, which is not configured yet."""
    with contextlib.ExitStack() as plugins:

        def launch(package=testbed, arguments=(), **env):
            plugin = Plugin(package, tmp_path_factory.mktemp("plugin"), cloud.env | env, arguments)
            plugins.callback(plugin.close)
            return plugin

        yield launch


@pytest.fixture
def plugin(launch):
    return launch().configure()


@pytest.fixture
def stack(cloud, tmp_path):
    """An empty stack, with no plugin installed."""
    return Stack(tmp_path / "stack", cloud.env)


@pytest.fixture
def postgres():
    with servers.postgres() as server:
        yield server


@pytest.fixture
def vault():
    with servers.vault() as server:
        yield server


@pytest.fixture
def consul():
    with servers.consul() as server:
        yield server
