"""Ports and addresses, chosen so that several stacks can share a machine."""

import errno
import random
import socket
from contextlib import suppress

from household.network import is_every_address
from trivet.errors import BadSetup

LOOPBACK = "127.0.0.1"
# Below the ports that Linux and macOS give to outgoing connections, one of which could otherwise take a
# server's port while it restarts.
SERVER_PORTS = range(20000, 32000)
PORTS_TO_TRY = 100


def listen(host: str, port: int, *, or_next: bool = False) -> socket.socket:
    """A listening socket. With `or_next`, a busy port gives way to the next free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(port, port + (PORTS_TO_TRY if or_next else 1)):
        try:
            return socket.create_server((host, candidate), family=family, backlog=2048)
        except OSError as error:
            if error.errno == errno.EACCES:
                raise BadSetup(f"Only root may listen on port {candidate}. Choose one above 1023.") from None
            if error.errno != errno.EADDRINUSE:
                raise BadSetup(f"Cannot listen on {host}: it is not an address of this machine.") from None
    raise BadSetup(f"Port {port} is in use. Stop what listens there, or choose another with --port.")


def is_free(port: int, host: str = LOOPBACK) -> bool:
    try:
        listen(host, port).close()
    except BadSetup:
        return False
    return True


def free_port(host: str = LOOPBACK) -> int:
    for port in random.SystemRandom().sample(SERVER_PORTS, PORTS_TO_TRY):
        if is_free(port, host):
            return port
    raise BadSetup(f"Found no free port on {host}. Is it an address of this machine?")


def greets(host: str, port: int, hello: bytes, answer: bytes) -> bool:
    """Whether the server at this port replies to `hello` with something that starts like `answer`."""
    with suppress(OSError), socket.create_connection((host, port), timeout=2) as connection:
        connection.sendall(hello)
        with connection.makefile("rb") as reply:
            return reply.read(len(answer)) == answer
    return False


def own_address(host: str) -> str:
    """The address at which this machine reaches a server that listens on `host`."""
    if is_every_address(host):
        return "::1" if ":" in host else LOOPBACK
    return host


def host_and_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
