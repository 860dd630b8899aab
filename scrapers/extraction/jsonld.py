"""Recipe objects in a page's JSON-LD, which is often not quite JSON."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser

MAX_CHARACTERS = 1_000_000
MAX_OBJECTS = 50_000
MAX_REPAIRED_CHARACTERS = 300_000

_DECODER = json.JSONDecoder(strict=False)
_OPENING = re.compile(r'(?:\[\s*+)?\{\s*+["\'/@\w]')
# A quote ends a string only where JSON could go on, so that the one in `a 9" tin` does not.
_STRING_END = r'\s*+(?:[:}\]]|,\s*+(?:["{\[\]},]|//|/\*|[-\d.]++\s*+[,\]]|\Z)|(?<=\s)"[^"\n]*+"\s*+:|//|/\*|\Z)'
_TOKEN = re.compile(
    rf'"(?P<string>(?:[^"\\]++|\\.?|"(?!{_STRING_END}))*+)"?'
    r"|'(?P<quoted>(?:[^'\\]++|\\.?)*+)'?"
    r"|//[^\n]*+|/\*.*?(?:\*/|\Z)|(?P<mark>[{}\[\]:,])|(?P<word>[\w@.+-]++)",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\(u[\da-fA-F]{4}|.?)", re.DOTALL)


def linked_recipes(tree: LexborHTMLParser) -> list[dict[str, Any]]:
    """In page order, with references such as {"@id": "#author"} replaced by what they name."""
    found: list[dict[str, Any]] = []
    characters = 0
    for script in tree.css('script[type*="ld+json" i]'):
        text = script.text()
        found += objects_in(load_json(text))
        characters += len(text)
        if characters > MAX_CHARACTERS:
            break
    named = {each["@id"]: each for each in found if isinstance(each.get("@id"), str) and each.keys() - {"@id", "@type"}}
    return [{key: _resolve(value, named) for key, value in each.items()} for each in found if is_recipe(each)]


def is_recipe(item: dict[str, Any]) -> bool:
    kinds = item.get("@type") or item.get("type")
    return "recipeIngredient" in item or any(
        isinstance(kind, str) and re.split("[/:#]", kind)[-1].strip().lower() == "recipe"
        for kind in (kinds if isinstance(kinds, list) else [kinds])
    )


def objects_in(value: object) -> Iterator[dict[str, Any]]:
    stack = [value]
    for _ in range(MAX_OBJECTS):
        if not stack:
            return
        item = stack.pop()
        if isinstance(item, dict):
            yield item
            item = list(item.values())
        if isinstance(item, list):
            stack.extend(each for each in reversed(item) if isinstance(each, dict | list))


def _resolve(value: object, named: dict[str, dict[str, Any]]) -> object:
    def follow(item: object) -> object:
        if isinstance(item, dict) and isinstance(name := item.get("@id"), str) and name in named:
            return named[name] | item
        return item

    return [follow(item) for item in value] if isinstance(value, list) else follow(value)


def load_json(text: str) -> list[object]:
    """Every value in a script, whatever wraps or separates them."""
    if "&quot;@type" in text:
        text = html.unescape(text)
    values: list[object] = []
    position = 0
    while opening := _OPENING.search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, opening.start())
        except (ValueError, RecursionError):
            return values + _repair(text[opening.start() :])
        if text[position : position + 200].lstrip(", \t\r\n").startswith('"'):
            return values + _repair(text[opening.start() :])  # A spare brace closed the object early.
        values.append(value)
    return values


def _repair(text: str) -> list[object]:
    """Reads past stray quotes, comments, bad escapes, missing or spare commas, and a cut-off end."""
    if "ecipe" not in text:
        return []
    values: list[object] = []
    stack: list[Any] = [values]
    key: str | None = None
    for token in _TOKEN.finditer(text, 0, MAX_REPAIRED_CHARACTERS):
        mark, parent = token["mark"], stack[-1]
        if not token.lastgroup or mark == ":":
            continue
        if mark in ("}", "]", ","):
            key = None
            if mark != "," and len(stack) > 1:
                stack.pop()
            continue
        value: Any = {} if mark == "{" else [] if mark == "[" else _scalar(token)
        if parent is values and not mark and values and isinstance(values[-1], dict):
            parent = values[-1]
            stack.append(parent)
        if isinstance(parent, list):
            parent.append(value)
        elif key is None and not mark:
            key = value
        else:
            parent[key or ""], key = value, None
        if mark:
            stack.append(value)
    return values


def _scalar(token: re.Match[str]) -> str:
    if word := token["word"]:
        return "" if word in ("null", "undefined", "false", "true") else word
    text = _ESCAPE.sub(_unescape, token["string"] or token["quoted"] or "")
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescape(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code[1:], 16)) if len(code) == 5 else {"n": "\n", "r": "\n", "t": " "}.get(code, code)
