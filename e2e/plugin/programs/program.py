"""Up, a preview, a change and destroy. Prints what it saw, as the other two programs do."""

import json
from pathlib import Path

import pulumi_local as local
import pulumi_random as random
from pulumi import automation

FILE = Path("greeting.txt").resolve()


def program(greeting: str):
    def declare() -> None:
        random.Password("password", length=20)
        pet = random.Pet("pet", keepers={"snake_case": "kept"})
        local.File("file", filename=str(FILE), content=pet.id.apply(lambda name: f"{greeting}, {name}"))

    return declare


def report(changes, **more) -> None:
    print(json.dumps({"changes": changes, "file": FILE.read_text() if FILE.exists() else None, **more}))


stack = automation.create_stack("dev", project_name="test", program=program("hello"))
report(stack.up().summary.resource_changes, state=stack.export_stack().deployment)
report(stack.preview().change_summary)
report(stack.up(program=program("goodbye")).summary.resource_changes)
report(stack.destroy().summary.resource_changes)
