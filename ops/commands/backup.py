from contextlib import closing
from pathlib import Path

import click

from ops.backups.save import save_backup
from ops.installation import check_stores_are_named
from ops.output import json_option, print_json, progress
from ops.stack import running_servers
from trivet.errors import BadInput
from trivet.services import Services
from trivet.settings import load_settings


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--neo4j", is_flag=True, help="Read the local Neo4j, even if the last `up` used SQLite.")
@click.option("--replace", is_flag=True, help="Overwrite FILE if it exists.")
@json_option
def command(file: Path, neo4j: bool, replace: bool, as_json: bool) -> None:
    """Copy the whole installation into one zip file. Trivet may be running."""
    settings = load_settings()
    check_stores_are_named(settings)
    if file.is_dir():
        raise BadInput(f"{file} is a folder. Name a file, such as {file / 'trivet.zip'}.")
    if file.exists() and not (replace and file.is_file()):
        raise BadInput(f"{file} exists. Choose another name, or pass --replace to overwrite a file.")
    with running_servers(settings, neo4j) as connected, closing(Services(connected)) as services:
        progress(f"Backing up {settings.data_dir}.")
        manifest = save_backup(services, file)
    if as_json:
        print_json({"file": str(file), **manifest.counts})
    else:
        click.echo(f"Saved {manifest.in_words} in {file} ({file.stat().st_size / 10**6:.1f} MB).")
