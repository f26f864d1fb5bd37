"""Paths and files. A relative path starts at the project's folder."""

import base64
import os
import posixpath
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ._encoding import decoded, digest
from ._values import as_text

_WILDCARDS = {"**/": "(.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def basename(name: Any) -> str:
    return posixpath.basename(as_text(name).rstrip("/")) or ("/" if name else ".")


def dirname(name: Any) -> str:
    return posixpath.normpath(posixpath.dirname(re.sub("/+", "/", as_text(name))))


def pathexpand(name: Any) -> str:
    return os.path.expanduser(as_text(name))


def within(folder: str, name: Any) -> str:
    """A relative path starts at `folder` instead."""
    return os.path.join(folder, pathexpand(name))


def file(name: Any) -> str:
    return decoded(Path(pathexpand(name)).read_bytes())


def filebase64(name: Any) -> str:
    return base64.b64encode(Path(pathexpand(name)).read_bytes()).decode()


def fileexists(name: Any) -> bool:
    return os.path.exists(pathexpand(name))


def _source(glob: str) -> str:
    def respell(found: re.Match[str]) -> str:
        part = found[0]
        if part.startswith("{"):
            return f"({_source(part[1:-1]).replace(',', '|')})"
        return _WILDCARDS.get(part, re.escape(part))

    return re.sub(r"\*\*/?|\{[^}]*\}|[*?.+$()|]", respell, glob)


def fileset(folder: Any, pattern: Any) -> list[str]:
    names = (path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file())
    wanted = re.compile(_source(as_text(pattern)))
    return sorted(filter(wanted.fullmatch, names))


def _hasher(algorithm: str, in_base64: bool = False) -> Callable[[Any], str]:
    return lambda name: digest(Path(pathexpand(name)).read_bytes(), algorithm, in_base64)


filemd5 = _hasher("md5")
filesha1 = _hasher("sha1")
filesha256 = _hasher("sha256")
filesha512 = _hasher("sha512")
filebase64sha256 = _hasher("sha256", in_base64=True)
filebase64sha512 = _hasher("sha512", in_base64=True)
