"""The test provider's cloud: its objects, its faults, and the journal of what the provider was sent."""

import json
import time
from decimal import Decimal
from pathlib import Path

BEYOND_FLOAT = 2**53 + 1


def exact_json(text):
    return json.loads(text, parse_float=Decimal)


def wait_until(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.05)
    return result


def running(folder):
    """The IDs of live processes that were started from a program under `folder`."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (process / "cmdline").read_bytes().startswith(bytes(folder) + b"/"):
                found.append(int(process.name))
        except OSError:
            pass  # It ended meanwhile.
    return found


class Cloud:
    def __init__(self, folder):
        self.folder = folder
        self.env = {"TESTBED_CLOUD": str(folder)}
        for name in ("objects", "faults"):
            (folder / name).mkdir(parents=True)
        self.forget_calls()

    def keys(self):
        return sorted(path.stem for path in (self.folder / "objects").iterdir())

    def path(self, key):
        return self.folder / "objects" / f"{key}.json"

    def object(self, key):
        return json.loads(self.path(key).read_text())

    def edit(self, key, **changes):
        self.path(key).write_text(json.dumps(self.object(key) | changes))

    def passwords(self, key):
        return json.loads((self.folder / "passwords" / key).read_text())

    def leases(self):
        return sorted(path.name for path in self.folder.glob("leases/*"))

    def fault(self, operation, key, fault):
        """faults.go lists them."""
        (self.folder / "faults" / f"{operation}.{key}").write_text(fault)

    def mend(self):
        for path in (self.folder / "faults").iterdir():
            path.unlink()

    def calls(self, call=None, key=None):
        # The last piece is empty, or a line that is still being written.
        lines = map(exact_json, (self.folder / "journal.jsonl").read_text().split("\n")[:-1])
        return [line for line in lines if call in (None, line["call"]) and key in (None, line.get("key"))]

    def last(self, call, key=None):
        return self.calls(call, key)[-1]

    def writes(self):
        """Such as `[("delete", "a"), ("create", "a")]`."""
        return [
            ("create" if call["prior"] is None else "delete" if call["planned"] is None else "update", call["key"])
            for call in self.calls("Apply")
        ]

    def forget_calls(self):
        (self.folder / "journal.jsonl").write_text("")
