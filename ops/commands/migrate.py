from contextlib import closing

import click

from household.accounts import owner_link_token
from ops.folder import STORE_NAMES, DataFolder, Store
from ops.installation import prepare
from ops.output import json_option, print_json, progress
from ops.stack import chosen_store, running_servers
from ops.welcome import Migrated
from trivet.services import Services
from trivet.settings import Settings, load_settings


def migrate(settings: Settings, store: Store, with_token: bool) -> Migrated:
    with closing(Services(settings)) as services:
        warning = prepare(services, store)
        if store == "own-neo4j" and not warning:
            DataFolder(settings.data_dir).remember_store(store)
        return Migrated(store, warning, (with_token and owner_link_token(services.db)) or "")


@click.command()
@click.option("--store", type=click.Choice(list(STORE_NAMES)), hidden=True)
@click.option("--setup-token", is_flag=True, hidden=True)
@json_option
def command(store: Store | None, setup_token: bool, as_json: bool) -> None:
    """Bring the database and the recipe graph to this release's format. `up` and `web` do so by themselves."""
    settings = load_settings()
    folder = DataFolder(settings.data_dir)
    if not settings.neo4j_uri and not store and folder.last_store() == "local-neo4j":
        with running_servers(settings) as connected:
            migrated = migrate(connected, "local-neo4j", setup_token)
    else:
        migrated = migrate(settings, store or chosen_store(settings, neo4j=False), setup_token)
    if as_json:
        print_json(migrated)
        return
    if migrated.warning:
        progress(f"Warning: {migrated.warning}")
    click.echo("The database and the recipe graph are up to date.")
