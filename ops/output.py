"""What commands print: text for people, or with --json one JSON line per input and nothing else."""

import sys
from collections.abc import Callable, Iterable
from typing import TypeVar

import click
import msgspec

from trivet.errors import TrivetError

Input = TypeVar("Input")
Result = TypeVar("Result")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON lines and nothing else.")


def print_json(value: object) -> None:
    click.echo(msgspec.json.encode(value))


def progress(message: str) -> None:
    """Standard error, so that it never mixes with --json."""
    click.echo(message, err=True)


def print_error(message: str, as_json: bool) -> None:
    if as_json:
        print_json({"error": message})
    else:
        click.echo(f"Error: {message}", err=True)


def print_each(
    inputs: Iterable[Input], work: Callable[[Input], Result], describe: Callable[[Result], str], as_json: bool
) -> None:
    """Print each input's result in order. One that fails gives an error in its place, and exit status 1 at the end."""
    failed = False
    for item in inputs:
        try:
            result = work(item)
        except TrivetError as error:
            failed = True
            print_error(str(error), as_json)
            continue
        if as_json:
            print_json(result)
        else:
            click.echo(describe(result))
    if failed:
        sys.exit(1)
