"""`extract`: read the recipe on a web page, or on a saved copy of one."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kitchen.recipe import Recipe
from ops.output import json_option, print_each
from scrapers.extraction import read_page
from scrapers.extraction.saved import open_saved_page
from trivet.errors import TrivetError

if TYPE_CHECKING:
    from scrapers.researcher import Researcher


@click.command()
@click.argument("pages", metavar="FILE_OR_URL...", nargs=-1, required=True)
@json_option
def command(pages: tuple[str, ...], as_json: bool) -> None:
    """Read the recipe on each web page or saved page. Saves nothing.

    A saved page is an .html, .mhtml or .webarchive file, gzipped or not.
    """
    print_each(pages, _read, lambda recipe: "\n".join(_describe(recipe)), as_json)


def _read(page: str) -> Recipe:
    try:
        return _researcher().read_url(page) if "://" in page else read_page(open_saved_page(Path(page)))
    except TrivetError as error:
        raise TrivetError(f"{page}: {error}") from error


@cache
def _researcher() -> "Researcher":
    from scrapers.researcher import Researcher
    from trivet.settings import load_settings

    return Researcher(load_settings(), None, None)


def _describe(recipe: Recipe) -> Iterator[str]:
    yield recipe.title
    times = (("prep", recipe.prep_minutes), ("cook", recipe.cook_minutes), ("total", recipe.total_minutes))
    facts = [recipe.yields, *(f"{name} {minutes} min" for name, minutes in times if minutes)]
    credits = [recipe.author, recipe.site, recipe.source_url]
    yield from (" · ".join(dict.fromkeys(filter(None, row))) for row in (facts, credits) if any(row))
    for heading, lines in recipe.grouped_ingredients():
        yield f"\n{heading or 'Ingredients'}"
        yield from (f"  - {line}" for line in lines)
    yield "\nDirections" if recipe.directions else "\nThe page gives no directions."
    number = 0
    for step in recipe.directions:
        if step.endswith(":"):
            yield f"  {step}"
        else:
            number += 1
            yield f"  {number}. {step}"
    yield ""
