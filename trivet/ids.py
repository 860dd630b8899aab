"""Record ids: 24 hex digits, safe in a path, a Redis key and a file name."""

import hashlib
import secrets


def new_id() -> str:
    return secrets.token_hex(12)


def id_for(*parts: str) -> str:
    """The same id for the same parts, so that doing a thing twice writes one record."""
    return hashlib.sha256("\0".join(parts).encode("utf-8", "replace")).hexdigest()[:24]
