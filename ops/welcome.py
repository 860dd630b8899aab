"""Getting the stores ready for the first page, and telling people where that page is."""

import subprocess
import sys

import click
import msgspec

from household.network import address_for_others, is_loopback
from ops.folder import Store
from ops.output import progress
from ops.ports import host_and_port, own_address
from ops.roles.launch import child_environ, trivet_command
from trivet.errors import BadSetup
from trivet.settings import Settings


class Migrated(msgspec.Struct, frozen=True, omit_defaults=True):
    """What `migrate --json` prints."""

    store: Store | None = None
    warning: str = ""
    setup_token: str = ""
    error: str = ""


def needs_setup_link(settings: Settings) -> bool:
    """Where strangers can reach the web app, being its first visitor proves nothing."""
    return not is_loopback(settings.host) or bool(settings.base_url or settings.trusted_proxies)


def migrate_apart(settings: Settings, store: Store | None = None) -> Migrated:
    """In a process of its own, so that a caller that lives long never loads SQLAlchemy or Alembic."""
    options = [*(["--store", store] if store else []), *(["--setup-token"] if needs_setup_link(settings) else [])]
    ran = subprocess.run(
        trivet_command("migrate", "--json", *options),
        env=child_environ(settings),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    if not ran.stdout:
        raise BadSetup(f"The stores could not be prepared:\n{ran.stderr.decode(errors='replace')[-2000:]}")
    migrated = msgspec.json.decode(ran.stdout, type=Migrated)
    if migrated.error:
        raise BadSetup(migrated.error)
    if migrated.warning:
        progress(f"Warning: {migrated.warning}")
    return migrated


def local_address(settings: Settings) -> str:
    return f"http://{host_and_port(own_address(settings.host), settings.port)}"


def address_of(settings: Settings) -> str:
    """The address to give to other people."""
    return address_for_others(settings, local_address(settings))


def setup_link(settings: Settings, migrated: Migrated) -> str:
    return f"{address_of(settings)}/setup?token={migrated.setup_token}" if migrated.setup_token else ""


def print_qr_code(address: str) -> None:
    import segno

    try:
        segno.make_qr(address, error="l").terminal(sys.stdout, compact=True, border=2)
    except UnicodeEncodeError:
        click.echo("(This terminal cannot show a QR code.)")
    sys.stdout.flush()
