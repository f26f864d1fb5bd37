"""Real servers on loopback, each with one account, and with uplinks, fallbacks and telemetry off."""

import base64
import contextlib
import hashlib
import json
import os
import signal
import socket
import subprocess
import time
import urllib.error
import urllib.request

from harness import tool

USER, PASSWORD = "maintainer", "pass/word+4711"
S3_KEY, S3_SECRET = "key-id-4711", "s3/secret+4711"
HTPASSWD = f"{USER}:{{SHA}}{base64.b64encode(hashlib.sha1(PASSWORD.encode()).digest()).decode()}\n"
NGINX = """daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    server {{
        listen 127.0.0.1:{port};
        root files;
        dav_methods PUT;
        create_full_put_path on;
        client_max_body_size 0;
        auth_basic_user_file {folder}/htpasswd;
        location / {{ limit_except GET {{ auth_basic uploads; }} }}
        location /private/ {{ auth_basic everything; }}
    }}
}}
"""


def free_ports(count):
    with contextlib.ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def fetch(url, method="GET", body=None, headers=None):
    request = urllib.request.Request(url, body, headers or {}, method=method)
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as response:
            return response.status, response.read()
    except urllib.error.HTTPError as error:
        return error.code, error.read()


@contextlib.contextmanager
def serving(folder, url, *command):
    """Runs a server until the block ends, from the moment that it answers at `url`."""
    with (folder / "server.log").open("w") as log:
        process = subprocess.Popen(map(str, command), cwd=folder, stdout=log, stderr=log, start_new_session=True)
    try:
        deadline = time.monotonic() + 600
        while True:
            assert process.poll() is None and time.monotonic() < deadline, (folder / "server.log").read_text()
            with contextlib.suppress(OSError):
                if fetch(url)[0] < 500:
                    break
            time.sleep(0.1)
        yield url
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def nginx(folder):
    """WebDAV over `folder/files`. Anyone may read, except under /private/."""
    [port] = free_ports(1)
    (folder / "files").mkdir()
    (folder / "htpasswd").write_text(HTPASSWD)
    (folder / "nginx.conf").write_text(NGINX.format(port=port, folder=folder))
    command = [tool("nginx") / "bin/nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    return serving(folder, f"http://127.0.0.1:{port}", *command)


@contextlib.contextmanager
def seaweedfs(folder):
    """S3, with the buckets `public`, which anyone may read, and `private`."""
    parts = [f"{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
    ports = dict(zip(parts, free_ports(len(parts)), strict=True))
    maintainer = {"name": USER, "credentials": [{"accessKey": S3_KEY, "secretKey": S3_SECRET}], "actions": ["Admin"]}
    identities = [maintainer, {"name": "anonymous", "actions": ["Read:public"]}]
    (folder / "s3.json").write_text(json.dumps({"identities": identities}))
    options = [
        *(f"-{part}={port}" for part, port in ports.items()),
        *("-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3.ip.bind=127.0.0.1", "-master.telemetry=false"),
        *("-s3", "-s3.config=s3.json", "-s3.port.iceberg=0", "-s3.localSocket=s3.sock", "-filer.localSocket=f.sock"),
        *("-master.volumeSizeLimitMB=64", "-volume.max=40", "-volume.minFreeSpace=0", "-master.peers=none"),
    ]
    weed = tool("seaweedfs") / "env/bin/weed"
    with serving(folder, f"http://127.0.0.1:{ports['s3.port']}", weed, "server", *options) as url:
        for bucket in ("public", "private"):
            status, body = fetch(f"http://127.0.0.1:{ports['filer.port']}/buckets/{bucket}/", "POST")
            assert status == 201, body
        yield url


@contextlib.contextmanager
def verdaccio(folder):
    """Gives the address of an npm registry, and a token that may publish to it."""
    [port] = free_ports(1)
    settings = {
        "storage": "storage",
        "auth": {"htpasswd": {"file": "htpasswd", "algorithm": "sha1"}},
        "uplinks": {},
        "packages": {"**": {"access": "$all", "publish": "$authenticated"}},
        "middlewares": {"audit": {"enabled": False}},
        "web": {"enable": False},
    }
    (folder / "config.yaml").write_text(json.dumps(settings))
    program = tool("verdaccio") / "node_modules/.bin/verdaccio"
    command = [program, "--config", folder / "config.yaml", "--listen", f"127.0.0.1:{port}"]
    with serving(folder, f"http://127.0.0.1:{port}", *command) as url:
        account = json.dumps({"name": USER, "password": PASSWORD}).encode()
        _, answer = fetch(f"{url}/-/user/org.couchdb.user:{USER}", "PUT", account, {"Content-Type": "application/json"})
        yield url, json.loads(answer)["token"]


def pypiserver(folder):
    """A Python index over `folder/packages`."""
    [port] = free_ports(1)
    (folder / "packages").mkdir()
    (folder / "htpasswd").write_text(HTPASSWD)
    options = ["--host", "127.0.0.1", "--port", port, "--passwords", "htpasswd", "--disable-fallback", "packages"]
    return serving(folder, f"http://127.0.0.1:{port}", tool("pypi") / "bin/pypi-server", "run", *options)
