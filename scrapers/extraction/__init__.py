"""Reads the recipe on a web page. Nothing here touches the network, and every call is safe on any thread."""

from scrapers.extraction.errors import NoRecipe
from scrapers.extraction.known_sites import warm_up
from scrapers.extraction.reader import page_text, read_page

__all__ = ["NoRecipe", "page_text", "read_page", "warm_up"]
