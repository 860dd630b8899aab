"""`export FILE`: a catalog as schema.org JSON with pictures."""

from pathlib import Path

import click

from household.transfer.exporting import write_export
from ops.acting import acting_as, user_option
from ops.output import json_option, print_json
from trivet.errors import BadInput
from trivet.ids import new_id


@click.command()
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path))
@user_option
@json_option
def command(path: Path, user_name: str | None, as_json: bool) -> None:
    """Export a catalog as a zip of schema.org JSON with pictures."""
    unfinished = path.parent / f"{path.name}.{new_id()}.part"
    with acting_as(user_name) as (services, user):
        try:
            with unfinished.open("xb") as file:
                count = write_export(services.graph, services.pictures, user.id, file)
            unfinished.replace(path)
        except OSError as error:
            raise BadInput(f"Cannot write {path}: {error.strerror}.") from None
        finally:
            if unfinished.exists():
                unfinished.unlink()
    if as_json:
        print_json({"file": str(path), "recipes": count})
    else:
        click.echo(f"Exported {count:,} {'recipe' if count == 1 else 'recipes'} to {path}.")
