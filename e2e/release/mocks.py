"""Stand-ins for the services that cannot run on loopback, written from their API documentation."""

import email
import hashlib
import io
import itertools
import json
import re
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

TOKEN, JOB_TOKEN = "token-4711", "job-token-4711"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        address = urlsplit(self.path)
        self.route, self.query, self.body = unquote(address.path), parse_qs(address.query), self.read_body()
        mock = self.server.mock
        mock.requests.append(self.summary())
        status, body, *headers = mock.interfere(self) or mock.answer(self)
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in [("Content-Length", len(body)), *headers]:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else body)

    do_GET = do_HEAD = do_PUT = do_POST = do_PATCH = do_DELETE = answer

    def read_body(self):
        if self.headers["Transfer-Encoding"] != "chunked":
            return self.rfile.read(int(self.headers["Content-Length"] or 0))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return body

    def summary(self):
        return self.command, self.route, self.headers["Authorization"] or self.headers["JOB-TOKEN"]

    def matches(self, method, pattern):
        return self.command.replace("HEAD", "GET") == method and re.fullmatch(pattern, self.route)

    def log_message(self, *_):
        pass


class Mock:
    """Serves HTTPS inside a `with` block. A test may set `interfere` to answer in the service's place."""

    def __init__(self, certificates):
        self.requests = []
        self.interfere = lambda request: None
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.mock = self
        context, self.authority = certificates
        self.server.socket = context.wrap_socket(self.server.socket, server_side=True)
        self.host = f"localhost:{self.server.server_port}"
        self.url = f"https://{self.host}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()

    def writes(self):
        return [route for method, route, _ in self.requests if method not in ("GET", "HEAD")]


class Files(Mock):
    """Takes PUT with a bearer token, as Artifactory does."""

    def __init__(self, certificates):
        super().__init__(certificates)
        self.files = {}

    def answer(self, request):
        if request.command != "PUT":
            return (200, self.files[request.route]) if request.route in self.files else (404, b"")
        if request.headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, f"not allowed: {request.headers['Authorization']}".encode()
        assert request.headers["X-Checksum-Sha256"] == hashlib.sha256(request.body).hexdigest()
        self.files[request.route] = request.body
        return 201, b""


class GitHub(Mock):
    """The repository acme/pulumi-acme, with immutable releases. Downloads redirect to `storage`."""

    API = "/repos/acme/pulumi-acme"

    def __init__(self, certificates, storage):
        super().__init__(certificates)
        self.storage, self.releases, self.ids = storage, [], itertools.count(1)
        self.is_private, self.has_digests, self.tags = False, True, set()

    def answer(self, request):
        authorization = request.headers["Authorization"]
        is_member = authorization in (f"Bearer {TOKEN}", f"token {TOKEN}")
        if not is_member and (authorization or request.command != "GET"):
            return 401, {"message": "Bad credentials"}
        if self.is_private and not is_member:
            return 404, {"message": "Not Found"}
        visible = [release for release in self.releases if is_member or not release["draft"]]
        if request.matches("GET", f"{self.API}/git/commits/[0-9a-f]{{40}}"):
            return 200, {}
        if found := request.matches("GET", f"{self.API}/git/ref/tags/(.*)"):
            return (200, {}) if found[1] in self.tags else (404, {"message": "Not Found"})
        if request.matches("GET", f"{self.API}/releases"):
            return 200, visible[::-1]
        if request.matches("POST", f"{self.API}/releases"):
            asked = json.loads(request.body)
            # As for a workflow's token, when that commit's workflows are not the default branch's.
            if "target_commitish" in asked and asked["tag_name"] in self.tags:
                return 403, {"message": "Resource not accessible by integration"}
            path = f"{self.API}/releases/{next(self.ids)}"
            addresses = {"url": self.url + path, "upload_url": f"{self.url}/uploads{path}/assets{{?name,label}}"}
            self.releases.append({"draft": False, **asked, **addresses, "assets": []})
            return 201, self.releases[-1]
        for release in visible:
            if answer := self.about(release, request):
                return answer
        return 404, {"message": "Not Found"}

    def about(self, release, request):
        path = release["url"].removeprefix(self.url)
        if request.matches("GET", f"{self.API}/releases/tags/{re.escape(release['tag_name'])}"):
            return None if release["draft"] else (200, release)
        if request.matches("PATCH", path):
            release.update({"tag_name": "untagged-1", **json.loads(request.body)})
            return 200, release
        if request.matches("POST", f"/uploads{path}/assets"):
            [name] = request.query["name"]
            if not release["draft"] or any(asset["name"] == name for asset in release["assets"]):
                return 422, {"message": "Validation Failed"}
            assert request.headers["Content-Type"]
            return 201, self.add_asset(release, name, request.body, "uploaded")
        for asset in release["assets"]:
            if request.matches("DELETE", asset["url"].removeprefix(self.url)):
                release["assets"].remove(asset)
                return 204, b""
            if request.matches("GET", asset["url"].removeprefix(self.url)):
                if request.headers["Accept"] != "application/octet-stream":
                    return 200, asset
                return 302, b"", ("Location", f"{self.storage.url}/{asset['id']}")
        return None

    def add_asset(self, release, name, content, state):
        number = next(self.ids)
        digest = f"sha256:{hashlib.sha256(content).hexdigest()}" if self.has_digests else None
        url = f"{self.url}{self.API}/releases/assets/{number}"
        release["assets"].append({"id": number, "url": url, "name": name, "state": state, "digest": digest})
        self.storage.files[f"/{number}"] = content
        return release["assets"][-1]


class GitLab(Mock):
    """Project 7: its generic packages and its releases."""

    API = "/api/v4/projects/7"

    def __init__(self, certificates):
        super().__init__(certificates)
        self.files, self.releases, self.is_private = {}, {}, False

    def answer(self, request):
        credential = request.summary()[2]
        is_member = request.headers["Authorization"] == f"Bearer {TOKEN}" or request.headers["JOB-TOKEN"] == JOB_TOKEN
        if not is_member and (credential or request.command not in ("GET", "HEAD")):
            return 401, {"message": "401 Unauthorized"}
        if self.is_private and not is_member:
            return 404, {"message": "404 Project Not Found"}
        if request.matches("PUT", rf"{self.API}/packages/generic/[\w.-]+/[\w.+-]+/[\w.+-]+"):
            self.files[request.route] = request.body
            return 201, {"message": "201 Created"}
        if request.route in self.files:
            return 200, self.files[request.route]
        if request.matches("POST", f"{self.API}/releases"):
            release = {"assets": {"links": []}, **json.loads(request.body)}
            if any("+" in link["direct_asset_path"] for link in release["assets"]["links"]):
                return 400, {"message": "Filepath is invalid"}
            is_new = self.releases.setdefault(release["tag_name"], release) is release
            return (201, release) if is_new else (409, {"message": "Release already exists"})
        found = re.fullmatch(f"{self.API}/releases/([^/]+)(.*)", request.route)
        if found and found[1] in self.releases:
            return self.about(self.releases[found[1]], found[2], request)
        return 404, {"message": "404 Not Found"}

    def about(self, release, rest, request):
        links = release["assets"]["links"]
        if (request.command, rest) == ("POST", "/assets/links"):
            link = json.loads(request.body)
            if any(link[key] == other[key] for other in links for key in ("name", "url")):
                return 400, {"message": "has already been taken"}
            links.append(link)
            return 201, link
        for link in links:
            if rest == f"/downloads{link.get('direct_asset_path')}":
                return 302, b"", ("Location", link["url"])
        return (404, {"message": "404 Not Found"}) if rest else (200, release)


class NuGet(Mock):
    """A V3 feed that, like the public one, signs each package. With `is_private` it has no flat container."""

    def __init__(self, certificates, is_private=False):
        super().__init__(certificates)
        self.files, self.is_private = {}, is_private

    def answer(self, request):
        if request.matches("GET", "/v3/index.json"):
            services = {"RegistrationsBaseUrl/3.6.0": "/registration/", "PackagePublish/2.0.0": "/push"}
            services |= {} if self.is_private else {"PackageBaseAddress/3.0.0": "/flat/"}
            resources = [{"@type": kind, "@id": self.url + path} for kind, path in services.items()]
            return 200, {"version": "3.0.0", "resources": resources}
        if found := request.matches("GET", "/(flat|registration|page)/([^/]+)/index.json"):
            return self.listing(*found.groups())
        if not request.matches("PUT", "/push/?"):
            return (200, self.files[request.route]) if request.route in self.files else (404, b"")
        if request.headers["X-NuGet-ApiKey"] != TOKEN:
            return 403, b""
        form = email.message_from_bytes(f"Content-Type: {request.headers['Content-Type']}\n\n".encode() + request.body)
        package = io.BytesIO(form.get_payload(0).get_payload(decode=True))
        with zipfile.ZipFile(package, "a") as archive:
            [nuspec] = [archive.read(name).decode().lower() for name in archive.namelist() if name.endswith(".nuspec")]
            archive.writestr(".signature.p7s", "signed")
        name, version = (re.search(f"<{key}>([^<+]*)", nuspec)[1] for key in ("id", "version"))
        path = f"/flat/{name}/{version}/{name}.{version}.nupkg"
        if path in self.files or name.startswith("pulumi.") and not self.is_private:
            return 409, b""
        self.files[path] = package.getvalue()
        return 201, b""

    def listing(self, kind, name):
        paths = {path.split("/")[3]: path for path in self.files if path.startswith(f"/flat/{name}/")}
        if not paths or kind == "flat" and self.is_private:
            return 404, b""
        leaves = [{"catalogEntry": {"version": it}, "packageContent": self.url + path} for it, path in paths.items()]
        pages = [{"@id": f"{self.url}/page/{name}/index.json"}]
        return 200, {"flat": {"versions": list(paths)}, "registration": {"items": pages}, "page": {"items": leaves}}[
            kind
        ]


class Npm(Mock):
    """An account with two-factor checks, which Verdaccio does not have."""

    CODE = "314159"

    def __init__(self, certificates):
        super().__init__(certificates)
        self.published = []

    def answer(self, request):
        if request.matches("GET", "/-/whoami"):
            return 200, {"username": "maintainer"}
        if request.command != "PUT":
            return 404, {"error": "Not found"}
        if request.headers["npm-otp"] != self.CODE:
            return 401, {"error": "You must provide a one-time pass."}, ("WWW-Authenticate", "OTP")
        self.published += json.loads(request.body)["versions"]
        return 200, {}
