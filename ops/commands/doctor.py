import sys

import click

from ops.checkup import examine
from ops.output import json_option, print_json
from trivet.settings import load_settings

COLOURS = {"ok": "green", "note": "yellow", "failed": "red"}


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Check each part, and name the remedy for any that fails. Changes nothing."""
    failed = False
    for finding in examine(load_settings()):
        failed |= finding.status == "failed"
        if as_json:
            print_json(finding)
            continue
        click.echo(
            f"{click.style(f'{finding.status:<7}', fg=COLOURS[finding.status])}{finding.part:<14}{finding.detail}"
        )
        if finding.remedy:
            click.echo(f"{'':<21}{finding.remedy}")
    sys.exit(failed)
