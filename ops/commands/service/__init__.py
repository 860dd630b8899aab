"""`service ...`. Each module of this package defines one subcommand, as `command`, and is imported only to run."""

import pkgutil
from importlib import import_module

import click


class Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = _modules().get(cmd_name)
        return import_module(f"{__name__}.{module}").command if module else None


def _modules() -> dict[str, str]:
    names = [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]
    return {name.rstrip("_"): name for name in names}


@click.group(cls=Subcommands)
def command() -> None:
    """Plan a restaurant's service: import its records, forecast covers, make tonight's plan."""
