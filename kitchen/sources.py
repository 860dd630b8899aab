"""Telling when two addresses are one page, and when two pages are one recipe."""

import re
import unicodedata
from collections.abc import Set
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from kitchen.recipe import Recipe

TRACKING = re.compile(
    r"(utm|mc|pk|mtm|hsa|oly|vero|ck)_.*|_(ga|gl|hsenc|hsmi|ke|kx)|(fb|g|d|ms|y|tw|tt)clid|[gw]braid"
    r"|gad_.*|srsltid|igshid|igsh|epik|mkt_tok|adt_ei|sh_kit|ref_src|cmpid|ncid|s_kwcid",
    re.IGNORECASE,
)
# These say how to show a page or where its reader came from. A site may need them, so they are still sent.
PRESENTATION = re.compile(
    r"(amp|noamp|print|printview|printable|share|ref|referrer|replytocom)=.*|m=[01]"
    r"|(output|outputtype|format|view|mode|action)=(amp|print)",
    re.IGNORECASE,
)
DEVICE_HOST = re.compile(r"^(www\d?|m|mobile|amp)\.(?=.+\.)")
VIEW_PREFIX = re.compile(r"^/(amp|print|wprm_print)(?=/.)")
VIEW_SUFFIX = re.compile(r"(?<=.)(/(amp|print(/\d+)?|printable|print-recipe)|\.amp)$|\.amp(?=\.html$)")
INDEX_FILE = re.compile(r"/index\.(html?|php)$")
WORD = re.compile(r"\d+|[^\W\d_]+")


def site_key(url: str) -> str:
    """The site that an address is on: its host without `www.` and the like, with any unusual port."""
    try:
        parts = urlsplit(url.strip())
        host, port = (parts.hostname or "").rstrip("."), parts.port
    except ValueError:
        return ""
    return DEVICE_HOST.sub("", host) + ("" if port in (None, 80, 443) else f":{port}")


def page_key(url: str) -> str:
    """One key for a page under tracking parameters, print and AMP views, `www.`, http or https.

    Recipe ids are made from it, so a change here makes old recipes look new.
    """
    site = site_key(url)
    if not site:
        return url.strip()
    parts = urlsplit(url.strip())
    path = unicodedata.normalize("NFC", unquote(parts.path, errors="backslashreplace"))
    path = re.sub("/+", "/", path).rstrip("/")
    path = INDEX_FILE.sub("", VIEW_SUFFIX.sub("", VIEW_PREFIX.sub("", path)))
    pairs = parse_qsl(parts.query, keep_blank_values=True, errors="backslashreplace")
    query = urlencode(sorted(pair for pair in pairs if _names_the_page(*pair)))
    return f"{site}{path}?{query}" if query else f"{site}{path}"


def _names_the_page(name: str, value: str) -> bool:
    return not TRACKING.fullmatch(name) and not PRESENTATION.fullmatch(f"{name}={value}")


def without_tracking(url: str) -> str:
    """The address to fetch: as given, less its fragment and tracking parameters."""
    address, _, query = url.strip().partition("#")[0].partition("?")
    kept = "&".join(pair for pair in query.split("&") if pair and not TRACKING.fullmatch(pair.partition("=")[0]))
    return f"{address}?{kept}" if kept else address


def same_recipe(a: Recipe, b: Recipe) -> bool:
    """The same page, or a copy of it elsewhere. Titles do not count: copies are renamed, and namesakes differ."""
    if a.source_url and b.source_url and page_key(a.source_url) == page_key(b.source_url):
        return True
    if _overlap(_food_words(a), _food_words(b)) < 0.6:
        return False
    lines = _overlap(_lines(a), _lines(b))
    if lines == 1 and len(a.ingredients) >= 6:
        return True
    phrases_a, phrases_b = _phrases(a), _phrases(b)
    method = _overlap(phrases_a, phrases_b)
    # A long method that matches word for word gives away a copy whose amounts were converted.
    converted = method >= 0.8 and len(phrases_a) >= 60 and len(a.ingredients) == len(b.ingredients)
    return converted or (lines >= 0.75 and method >= 0.4)


def likeness(a: Recipe, b: Recipe) -> float:
    """From 0 for recipes with no ingredient word in common to 1 for the same list in the same amounts."""
    return (_overlap(_food_words(a), _food_words(b)) + _overlap(_lines(a), _lines(b))) / 2


def _words(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])", " ", text)).casefold())


def _food_words(recipe: Recipe) -> set[str]:
    return {word for word in _words(" ".join(recipe.ingredients)) if len(word) > 2 or not word.isascii()}


def _lines(recipe: Recipe) -> set[frozenset[str]]:
    return {frozenset(_words(line)) for line in recipe.ingredients}


def _phrases(recipe: Recipe) -> set[tuple[str, ...]]:
    words = _words(" ".join(recipe.directions))
    return set(zip(words, words[1:], words[2:], strict=False))


def _overlap(a: Set[object], b: Set[object]) -> float:
    return len(a & b) / len(a | b) if a and b else 0.0
