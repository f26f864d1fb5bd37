"""Takes a reader's steps through a generated site, in headless Chromium."""

import contextlib
import functools
import json
import os
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness import run, tool


@contextlib.contextmanager
def serving(folder):
    """The address at which a folder is on the web."""
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def browse(project, *steps, url=""):
    """Takes the steps of browse.mjs. Any error in the page, or request outside the site, fails the test."""
    tools = tool("browser")
    env = {"CHROMIUM": os.environ.get("CHROMIUM") or shutil.which("chromium"), "SITE_URL": url}
    script = Path(__file__).with_name("browse.mjs")
    seen = json.loads(run("node", script, tools, project / "docs/site", json.dumps(steps), env=env).stdout)
    assert seen.pop("problems") == []
    return seen


def choose(language):
    return ["click", f'.languages :text-is("{language}")']
