"""How a supervisor starts each role, and how it tells that the role is ready."""

import os
import socket
import sys
from collections.abc import Sequence
from pathlib import Path

from ops.folder import DataFolder
from ops.ports import LOOPBACK, greets, own_address
from ops.supervisor import Role
from trivet.settings import Settings

ROOT = Path(__file__).resolve().parents[2]
FLOWER_USER = "trivet"
COMMAND_WORKER = "command-"
"""How the name of a worker starts when one command started it for its own use."""


def trivet_command(*arguments: str) -> list[str]:
    # -P keeps the working folder off the import path: a tasks.py there must not stand in for ours.
    return [sys.executable, "-P", "-m", "ops", *arguments]


def child_environ(settings: Settings) -> dict[str, str]:
    # glibc gives each thread a heap of its own, and hundreds of threads then hold on to freed memory.
    environ = {"MALLOC_ARENA_MAX": "2", **settings.environ, "PYTHONUNBUFFERED": "1"}
    # Or else seven processes would each compile the whole project, on every start.
    environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if (ROOT / "manage.py").exists():
        environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), environ.get("PYTHONPATH")]))
    return environ


def web_role(settings: Settings, listener: socket.socket) -> Role:
    """The supervisor holds the socket, so the port stays ours and visitors only wait while the web app restarts."""
    host, port = own_address(settings.host), settings.port
    return Role(
        "web",
        trivet_command("web", "--socket", str(listener.fileno())),
        child_environ(settings),
        is_ready=lambda: _serves_http(host, port, "/healthz"),
        pass_fds=(listener.fileno(),),
    )


def worker_role(settings: Settings, name: str, queues: Sequence[str], for_command: bool = False) -> Role:
    """A command's worker is its own scheduler too, so that a step that fails is tried again."""
    sign = DataFolder(settings.data_dir).run / f"{name}.ready"
    sign.unlink(missing_ok=True)
    options = ["--name", name, "--queues", ",".join(queues), "--ready-file", str(sign)]

    def is_ready() -> bool:
        if ready := sign.exists():
            sign.unlink()
        return ready

    return Role(
        "command" if for_command else name,
        trivet_command("worker", *options, *(["--with-scheduler"] if for_command else [])),
        child_environ(settings),
        is_ready,
        stop_seconds=3 if for_command else 5,
    )


def scheduler_role(settings: Settings) -> Role:
    return Role("scheduler", trivet_command("scheduler"), child_environ(settings), lambda: True, stop_seconds=1)


def flower_role(settings: Settings, port: int) -> Role:
    return Role(
        "flower",
        trivet_command("flower", "--port", str(port)),
        child_environ(settings),
        is_ready=lambda: _serves_http(LOOPBACK, port, "/healthcheck"),
        stop_seconds=1,
    )


def is_healthy(settings: Settings) -> bool:
    return _serves_http(own_address(settings.host), settings.port, "/healthz", status="200")


def _serves_http(host: str, port: int, path: str, status: str = "") -> bool:
    request = f"GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
    return greets(host, port, request.encode(), f"HTTP/1.1 {status}".encode())
