import pytest
from release import mocks, servers
from upstream_registry import certificate


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    return certificate(tmp_path_factory.mktemp("certificates"))


@pytest.fixture
def files(certificates):
    with mocks.Files(certificates) as mock:
        yield mock


@pytest.fixture
def nginx(tmp_path_factory):
    """The server's address, and the folder that it shows."""
    folder = tmp_path_factory.mktemp("nginx")
    with servers.nginx(folder) as url:
        yield url, folder / "files"


@pytest.fixture(scope="session")
def s3(tmp_path_factory):
    with servers.seaweedfs(tmp_path_factory.mktemp("seaweedfs")) as url:
        yield url


@pytest.fixture(scope="session")
def npm_registry(tmp_path_factory):
    with servers.verdaccio(tmp_path_factory.mktemp("verdaccio")) as url_and_token:
        yield url_and_token


@pytest.fixture(scope="session")
def python_index(tmp_path_factory):
    """The server's address, and the folder that it shows."""
    folder = tmp_path_factory.mktemp("pypiserver")
    with servers.pypiserver(folder) as url:
        yield url, folder / "packages"
