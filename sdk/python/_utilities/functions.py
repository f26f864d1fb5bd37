"""Calls the provider's functions."""

from collections.abc import Generator
from typing import Any, Generic, TypeVar, cast

import pulumi

from .plugin import get_invoke_opts_defaults
from .wire import to_wire

T = TypeVar("T")


class AwaitableResult(Generic[T]):
    """A result that is already there, and that a program may await all the same."""

    def __await__(self) -> Generator[None, None, T]:
        yield from ()
        plain = type(self).__bases__[0]
        return cast(T, plain(**vars(self)))


def invoke(token: str, arguments: object, opts: pulumi.InvokeOptions | None, result: type[T]) -> T:
    opts = pulumi.InvokeOptions.merge(get_invoke_opts_defaults(), opts)
    return cast(T, pulumi.runtime.invoke(token, to_wire(arguments), opts, result).value)


def invoke_output(
    token: str, arguments: object, opts: pulumi.InvokeOptions | None, result: type[T]
) -> pulumi.Output[T]:
    merged: Any = pulumi.InvokeOutputOptions.merge(get_invoke_opts_defaults(), opts)
    return pulumi.runtime.invoke_output(token, to_wire(arguments), merged, result)
