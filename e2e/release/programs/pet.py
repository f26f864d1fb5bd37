"""Creates and destroys one resource through the installed SDK, and prints what happened."""

import json

import acme_pulumi_random as random
import pulumi
from pulumi import automation


def program():
    pulumi.export("name", random.Pet("pet", length=3).id)


stack = automation.create_stack(stack_name="dev", project_name="user", program=program)
up = stack.up()
destroy = stack.destroy()
changes = {"up": up.summary.resource_changes, "destroy": destroy.summary.resource_changes}
print(json.dumps({"name": up.outputs["name"].value, **changes}))
