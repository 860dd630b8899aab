import json
from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser

from kitchen.recipe import Recipe
from scrapers.extraction.errors import NoRecipe
from scrapers.extraction.schema import recipe_from_schema
from trivet.text import decode


def read_page(body: bytes, url: str = "", charset: str = "") -> Recipe:
    for script in LexborHTMLParser(decode(body)).css('script[type*="ld+json"]'):
        try:
            stack = [json.loads(script.text(), strict=False)]
        except ValueError:
            continue
        while stack:
            item = stack.pop()
            if isinstance(item, list):
                stack.extend(item)
            elif isinstance(item, dict):
                if "Recipe" in str(item.get("@type")) and (recipe := recipe_from_schema(item, url)).ingredients:
                    return replace(recipe, source_url=url)
                stack.extend(item.values())
    raise NoRecipe("There is no recipe on this page.")


def page_text(body: bytes, charset: str = "") -> str:
    tree = LexborHTMLParser(decode(body))
    tree.strip_tags(["script", "style"])
    return tree.text(separator="\n", strip=True)
