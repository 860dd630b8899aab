"""What the local servers share: a folder that remembers their password and port."""

import os
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ops.ports import free_port, is_free
from ops.supervisor import Role


@dataclass(frozen=True)
class Server:
    role: Role
    variables: Mapping[str, str] = field(repr=False)
    """The settings that reach it."""


def write_private(path: Path, text: str) -> None:
    """Replace a file in one step, readable by its owner alone."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with open(draft, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
    draft.replace(path)


def kept_password(folder: Path) -> str:
    """Made once, so that the settings on other hosts stay right."""
    path = folder / "password"
    if not path.exists() or not path.read_text().strip():
        write_private(path, secrets.token_hex(24) + "\n")
    return path.read_text().strip()


def kept_port(folder: Path, host: str) -> int:
    """The port of the last start, unless something else has taken it since."""
    path = folder / "port"
    with suppress(FileNotFoundError, ValueError):
        if is_free(port := int(path.read_text()), host):
            return port
    write_private(path, f"{(port := free_port(host))}\n")
    return port
