"""In a preview, Pulumi's runtime takes a null output for an unknown one, and so shows changes that will not happen."""

from collections.abc import Iterable
from typing import Any

import pulumi


def known_if_null(output: pulumi.Output[Any], siblings: Iterable[object]) -> pulumi.Output[Any]:
    """The plugin gives either no output or all of them, and marks those that are unknown."""

    async def is_known() -> bool:
        if await output.is_known():
            return True
        for sibling in siblings:
            if isinstance(sibling, pulumi.Output) and await sibling.is_known():
                return await output.future(with_unknowns=True) is None
        return False

    return pulumi.Output(output.resources(), output.future(with_unknowns=True), is_known(), output.is_secret())
