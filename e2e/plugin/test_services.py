"""Real providers against real servers on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from plugin.servers import PASSWORD


def test_postgresql_from_create_to_destroy(packages, stack, postgres):
    package = packages.real("postgresql")
    settings = {"host": "127.0.0.1", "port": postgres.port, "username": "admin", "sslmode": "disable"}
    stack.install(package).configure({f"postgresql:{name}": value for name, value in settings.items()})
    stack.pulumi("config", "set", "--secret", "postgresql:password", PASSWORD)
    imported = {}

    def program():
        readers = package.resource("postgresql_role", "readers", outputs=["name"])
        inputs = {"name": "app", "login": True, "password": PASSWORD, "connectionLimit": 5, "roles": [readers.name]}
        app = package.resource("postgresql_role", "app", inputs)
        shop = package.resource("postgresql_database", "shop", {"name": "shop"})
        for name, role, privileges in (("read", readers, ["CONNECT"]), ("write", app, ["TEMPORARY", "CREATE"])):
            inputs = {"database": shop.name, "role": role.name, "objectType": "database", "privileges": privileges}
            package.resource("postgresql_grant", name, inputs)
        if imported:
            package.resource("postgresql_role", "veteran", imported)

    assert stack.up(program, "--parallel=1").actions == dict.fromkeys(
        ["readers", "app", "shop", "read", "write"], "create"
    )
    assert postgres.sql("select has_database_privilege('shop', 'create')", "shop", user="app") == ["t"]

    postgres.sql("alter role app connection limit 9")
    refreshed = stack.refresh()
    assert refreshed.drift == {"app": "update"}
    assert "connectionLimit: 5 => 9" in refreshed.output
    assert stack.up(program).actions == {"app": "update"}
    assert postgres.sql("select rolconnlimit from pg_roles where rolname = 'app'") == ["5"]

    postgres.sql("create role veteran login createdb noinherit connection limit 3")
    imported |= stack.import_(package.token("postgresql_role"), "veteran", "veteran")
    assert imported.items() >= {"name": "veteran", "login": True, "createDatabase": True, "connectionLimit": 3}.items()
    assert stack.preview(program).actions == {}

    stack.destroy("--parallel=1")
    assert postgres.sql("select rolname from pg_roles where rolname !~ '^pg_'") == ["admin"]
    assert postgres.sql("select datname from pg_database where not datistemplate") == ["postgres"]
    assert stack.files_holding(PASSWORD) == []


class Api(BaseHTTPRequestHandler):
    def answer(self):
        objects, key = self.server.objects, self.path.removeprefix("/notes").strip("/")
        status = 200 if self.headers["Authorization"] == f"Bearer {PASSWORD}" else 401
        if status == 200 and self.command in ("POST", "PUT"):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            objects[key := body["id"]] = body
        found = objects.pop(key, None) if status == 200 and self.command == "DELETE" else objects.get(key)
        reply = json.dumps(found if key else list(objects.values())).encode()
        self.send_response(404 if key and found is None else status)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_POST = do_PUT = do_DELETE = answer


@pytest.fixture
def api():
    with ThreadingHTTPServer(("127.0.0.1", 0), Api) as server:
        server.objects = {}
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_restapi_from_create_to_destroy(packages, stack, api):
    package = packages.real("restapi")
    uri = f"http://127.0.0.1:{api.server_port}"
    stack.install(package).configure({"restapi:uri": uri, "restapi:writeReturnsObject": True})
    stack.pulumi("config", "set", "--secret", "--path", "restapi:headers.Authorization", f"Bearer {PASSWORD}")

    def program(text):
        inputs = {"path": "/notes", "data": json.dumps({"id": "1", "text": text})}
        return lambda: package.resource("restapi_object", "note", inputs)

    assert stack.up(program("one")).actions == {"note": "create"}
    assert api.objects == {"1": {"id": "1", "text": "one"}}
    assert stack.preview(program("one")).actions == {}
    assert stack.up(program("two")).actions == {"note": "update"}
    assert api.objects["1"]["text"] == stack.revealed()["note"]["outputs"]["apiData"]["text"] == "two"
    api.objects["1"]["text"] = "drifted"
    assert stack.refresh().drift == {"note": "update"}
    stack.destroy()
    assert api.objects == {}
    assert stack.files_holding(PASSWORD) == []
