"""For commands that work on one person's catalog."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import click

from trivet.errors import NotFound

if TYPE_CHECKING:
    from household.accounts import User
    from trivet.services import Services

user_option = click.option("--user", "user_name", metavar="NAME", help="Whose catalog. The owner's by default.")


@contextmanager
def acting_as(user_name: str | None) -> Iterator[tuple["Services", "User"]]:
    """This folder's stores, with no worker and no web app, and the person named or else the owner."""
    from household.accounts import acting_owner, find_by_name
    from ops.stack import running_servers
    from trivet.services import Services
    from trivet.settings import load_settings

    with running_servers(load_settings()) as settings, closing(Services(settings)) as services:
        user = find_by_name(services.db, user_name) if user_name else acting_owner(services.db)
        if user is None:
            raise NotFound(f"Nobody here is called {user_name}. `user list` shows the names.")
        yield services, user
