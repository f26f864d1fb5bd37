"""JSON, CSV, base64 and hashes."""

import base64
import csv
import hashlib
import io
import json
import re
import unicodedata
import urllib.parse
import uuid as uuids
from collections.abc import Callable
from typing import Any

from ._values import as_text, entries, tonumber


def jsonencode(value: Any) -> str:
    if isinstance(value, str):
        text = json.dumps(value, ensure_ascii=False)
        return re.sub("[<>&\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", text)
    if isinstance(value, list):
        return f"[{','.join(map(jsonencode, value))}]"
    if isinstance(value, dict):
        return "{" + ",".join(f"{jsonencode(key)}:{jsonencode(member)}" for key, member in entries(value)) + "}"
    return "null" if value is None else as_text(value)


def jsondecode(text: Any) -> Any:
    unescaped = json.dumps(json.loads(as_text(text)), ensure_ascii=False)
    return json.loads(decoded(unescaped.encode()), parse_float=tonumber, parse_constant=tonumber)


def csvdecode(text: Any) -> list[dict[str, str]]:
    header, *rows = filter(None, csv.reader(io.StringIO(as_text(text).replace("\r\n", "\n"))))
    return [dict(zip(header, row, strict=True)) for row in rows]


def decoded(data: bytes) -> str:
    """Terraform composes the letters of every string."""
    return unicodedata.normalize("NFC", data.decode())


def base64encode(text: Any) -> str:
    return base64.b64encode(as_text(text).encode()).decode()


def base64decode(text: Any) -> str:
    return decoded(base64.b64decode(re.sub("[\r\n]", "", as_text(text)), validate=True))


def urlencode(text: Any) -> str:
    return urllib.parse.quote_plus(as_text(text))


def digest(data: bytes, algorithm: str, in_base64: bool) -> str:
    hashed = hashlib.new(algorithm, data).digest()
    return base64.b64encode(hashed).decode() if in_base64 else hashed.hex()


def _hasher(algorithm: str, in_base64: bool = False) -> Callable[[Any], str]:
    return lambda text: digest(as_text(text).encode(), algorithm, in_base64)


md5 = _hasher("md5")
sha1 = _hasher("sha1")
sha256 = _hasher("sha256")
sha512 = _hasher("sha512")
base64sha256 = _hasher("sha256", in_base64=True)
base64sha512 = _hasher("sha512", in_base64=True)


def uuid() -> str:
    return str(uuids.uuid4())


def uuidv5(namespace: Any, name: Any) -> str:
    is_named = namespace in ("dns", "url", "oid", "x500")
    known = getattr(uuids, f"NAMESPACE_{namespace.upper()}") if is_named else uuids.UUID(namespace)
    return str(uuids.uuid5(known, as_text(name)))
