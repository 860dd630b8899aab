import click

from ops.output import json_option, print_each
from ops.programs import program
from ops.servers.neo4j import install_neo4j
from trivet.settings import load_settings


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(["redis-server", "tesseract", "neo4j"]))
@json_option
def command(names: tuple[str, ...], as_json: bool) -> None:
    """Install programs now, not on first use: redis-server and tesseract unless others are named."""
    settings = load_settings()

    def install(name: str) -> dict[str, str]:
        return {"name": name, "path": str(install_neo4j(settings) if name == "neo4j" else program(settings, name))}

    print_each(names or ("redis-server", "tesseract"), install, "{0[name]}: {0[path]}".format, as_json)
