import re

import click

from ops.admission import host_settings
from ops.output import json_option, print_json, progress
from ops.stack import role_settings
from trivet.settings import load_settings


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Print what a worker on another host needs, as a .env file. It holds passwords."""
    variables = host_settings(role_settings(load_settings()))
    if as_json:
        print_json(variables)
        return
    for name, value in variables.items():
        quoted = value.replace("\\", "\\\\").replace("'", "\\'")
        click.echo(f"{name}={value}" if re.fullmatch(r"[\w.:/@+-]*", value) else f"{name}='{quoted}'")
    progress(
        "\nSave these lines as .env on the other host, with any model and search settings that you use here. "
        "Then run there:\n  worker --queues plans,research,scans"
    )
