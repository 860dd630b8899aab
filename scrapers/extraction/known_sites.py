"""The recipe-scrapers library, for the sites that it has rules for."""

import logging
import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from kitchen.recipe import Recipe
from scrapers.extraction.schema import recipe_from_schema

log = logging.getLogger(__name__)
# It warns of every field that a site leaves out.
warnings.filterwarnings("ignore", module="recipe_scrapers")


def warm_up() -> None:
    """Pays for the library's import now, so that the first page does not."""
    _rules("https://example.com")


def _rules(url: str) -> Callable[..., Any] | None:
    from recipe_scrapers import SCRAPERS

    rules: Callable[..., Any] | None = SCRAPERS.get((urlsplit(url).hostname or "").removeprefix("www."))
    return rules


def known_site_recipe(html: bytes, url: str) -> Recipe | None:
    """None when the site is unknown. Whatever its rules fail on comes out empty."""
    rules = _rules(url)
    scraper = rules and _attempt(lambda: rules(html=html.decode(errors="replace"), url=url))
    if not scraper:
        return None

    def field(name: str) -> Any:
        return _attempt(getattr(scraper, name))

    recipe = recipe_from_schema(
        {
            "name": field("title"),
            "recipeIngredient": _attempt(lambda: _grouped(scraper)) or field("ingredients"),
            "recipeInstructions": field("instructions"),
            "recipeYield": field("yields"),
            "totalTime": field("total_time"),
            "author": field("author"),
            "image": field("image"),
        },
        url,
    )
    return replace(recipe, source_url="")


def _grouped(scraper: Any) -> list[str]:
    lines: list[str] = []
    for group in scraper.ingredient_groups():
        # Some sites' rules give one text in place of a list.
        own = group.ingredients.splitlines() if isinstance(group.ingredients, str) else group.ingredients
        lines += [f"{group.purpose.rstrip(': ')}:", *own] if group.purpose else own
    return lines


def _attempt(read: Callable[[], Any]) -> Any:
    try:
        return read()
    except Exception as error:
        # A site's rules fail in every way once the site is redesigned. Our own reader fills in.
        log.debug("recipe-scrapers failed: %r", error)
        return None
