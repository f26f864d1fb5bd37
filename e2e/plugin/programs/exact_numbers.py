"""Hands one resource's numbers on to another, with their text."""

import pulumi
import pulumi_testbed as testbed
from pulumi import automation


def declare() -> None:
    first = testbed.Value("first", key="first", ratio=2.9, amount=5432, whole=2**40, size=5432)
    text = pulumi.Output.format("{0} {1} {2}", first.ratio, first.amount, first.whole)
    testbed.Value(
        "second", key="second", ratio=first.ratio, amount=first.amount, whole=first.whole, size=first.size, text=text
    )


automation.create_stack("numbers", project_name="test", program=declare).up()
