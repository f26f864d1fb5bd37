"""What every resource and function of this SDK does at run time."""

from .fields import Arguments, OutputDict, field, input_type, output_type
from .functions import AwaitableResult, invoke, invoke_output
from .lazy import export_lazily
from .numbers import Number
from .plugin import get_invoke_opts_defaults, get_resource_opts_defaults, get_version
from .resources import prepare, read, register, resource

__all__ = [
    "Arguments",
    "AwaitableResult",
    "Number",
    "OutputDict",
    "export_lazily",
    "field",
    "get_invoke_opts_defaults",
    "get_resource_opts_defaults",
    "get_version",
    "input_type",
    "invoke",
    "invoke_output",
    "output_type",
    "prepare",
    "read",
    "register",
    "resource",
]
