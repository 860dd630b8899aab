"""The `trivet` command. It finds its subcommands in `ops.commands` and imports only the one that runs."""

import pkgutil
import sys
from importlib import import_module

import click

from ops import commands
from ops.output import print_json
from trivet.errors import TrivetError


class LazyCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        # A module named after a keyword ends in an underscore: import_.py.
        return sorted(module.name.rstrip("_").replace("_", "-") for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in pkgutil.iter_modules(commands.__path__):
            if module.name.rstrip("_").replace("_", "-") == cmd_name:
                command: click.Command = import_module(f"{commands.__name__}.{module.name}").command
                return command
        return None


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
def cli() -> None:
    """Trivet, a self-hosted kitchen planner. Start with `up`."""


def main() -> None:
    try:
        cli()
    except TrivetError as error:
        if "--json" in sys.argv:
            print_json({"error": str(error)})
        sys.exit(f"Error: {error}")
