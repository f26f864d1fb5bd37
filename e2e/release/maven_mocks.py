"""Stand-ins for a Maven repository that keeps its releases, as Nexus does, and for Maven Central's portal."""

import base64
import email
import hashlib
import io
import tempfile
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from harness import run
from release.mocks import Mock
from release.servers import PASSWORD, USER

LOGIN = base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode()
ENDINGS = [".jar", ".pom", "-sources.jar", "-javadoc.jar"]


class Repository(Mock):
    def __init__(self, certificates):
        super().__init__(certificates)
        self.stored = {}

    def answer(self, request):
        if request.headers["Authorization"] != f"Basic {LOGIN}":
            return 401, b""
        if request.command != "PUT":
            return (200, self.stored[request.route]) if request.route in self.stored else (404, b"")
        if request.route in self.stored and "maven-metadata.xml" not in request.route:
            return 400, {"message": "Repository does not allow updating assets"}
        self.stored[request.route] = request.body
        return 201, b""


class Portal(Mock):
    """It serves what it has published under /maven2. `keys` is a GnuPG home that stands for the key servers."""

    def __init__(self, certificates, namespace, keys):
        super().__init__(certificates)
        self.namespace, self.keys, self.stored, self.deployments = namespace, keys, {}, []

    def answer(self, request):
        if request.command == "GET":
            path = request.route.removeprefix("/maven2/")
            return (200, self.stored[path]) if path in self.stored else (404, b"")
        if request.headers["Authorization"] != f"Bearer {LOGIN}":
            return 401, {"error": {"message": "Invalid token"}}
        if request.matches("POST", "/api/v1/publisher/upload"):
            return 201, self.upload(request)
        assert request.matches("POST", "/api/v1/publisher/status")
        states, errors = self.deployments[int(request.query["id"][0])]
        return 200, {"deploymentState": states.pop(0) if states[1:] else states[0], "errors": {"common": errors}}

    def upload(self, request):
        form = email.message_from_bytes(
            f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode() + request.body
        )
        [part] = [it for it in form.get_payload() if it.get_param("name", header="Content-Disposition") == "bundle"]
        bundle = zipfile.ZipFile(io.BytesIO(part.get_payload(decode=True)))
        files = {name: bundle.read(name) for name in bundle.namelist()}
        errors = list(self.faults(files))
        is_automatic = request.query.get("publishingType") == ["AUTOMATIC"]
        ending = ["FAILED"] if errors else ["VALIDATED", "PUBLISHING"] if is_automatic else ["VALIDATED"]
        self.deployments.append((["PENDING", "VALIDATING", *ending], errors))
        self.stored |= files if ending[-1] == "PUBLISHING" else {}
        return str(len(self.deployments) - 1).encode()

    def faults(self, files):
        [pom] = [ElementTree.fromstring(content) for name, content in files.items() if name.endswith(".pom")]
        group, artifact, version = (pom.findtext("{*}" + name) for name in ["groupId", "artifactId", "version"])
        if not f"{group}.".startswith(f"{self.namespace}."):
            yield f"Namespace '{group}' is not allowed"
        for path in ["name", "description", "url", "licenses/license/name", "developers/developer/name", "scm/url"]:
            if not pom.findtext("/".join("{*}" + step for step in path.split("/"))):
                yield f"The pom lacks {path}"
        for name in (f"{group.replace('.', '/')}/{artifact}/{version}/{artifact}-{version}{end}" for end in ENDINGS):
            if name in self.stored or name not in files:
                yield f"{name} already exists" if name in self.stored else f"{name} is missing"
                continue
            for algorithm in ["md5", "sha1"]:
                if files.get(f"{name}.{algorithm}") != hashlib.new(algorithm, files[name]).hexdigest().encode():
                    yield f"Invalid {algorithm} checksum for {name}"
            if not self.is_signed(files[name], files.get(f"{name}.asc", b"")):
                yield f"Invalid signature for {name}"

    def is_signed(self, content, signature):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "file").write_bytes(content)
            Path(folder, "file.asc").write_bytes(signature)
            verify = ["gpg", "--homedir", self.keys, "--no-autostart", "--verify", "file.asc", "file"]
            return run(*verify, cwd=folder, check=False).returncode == 0
