"""Recipes marked up in the page's own elements, as microdata or RDFa, in the shape that JSON-LD gives them."""

from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from scrapers.extraction.outline import text_lines

MAX_RECIPES = 30
MAX_PROPERTIES = 1_500
MAX_CHARACTERS = 300_000

_SCOPES = '[itemtype$="/Recipe" i], [itemtype$="/Recipe/" i], [typeof$="Recipe" i]'
_LISTS = ("recipeingredient", "ingredients", "recipeinstructions")
_ADDRESSES = ("image", "url", "contenturl", "thumbnailurl")
_OLDER_NAMES = {"ingredient": "ingredients", "instructions": "recipeinstructions", "photo": "image"}
_TEXTS = {
    *_LISTS,
    *("name", "headline", "description", "text", "itemlistelement", "step", "recipeyield", "yield", "author"),
    *("preptime", "cooktime", "totaltime", "recipecategory", "recipecuisine", "keywords", "publisher"),
    *("ratingvalue", "ratingcount", "reviewcount", "bestrating", "calories", "servingsize"),
}

Item = dict[str, Any]


def marked_recipes(tree: LexborHTMLParser) -> list[Item]:
    scopes = tree.css(_SCOPES)[:MAX_RECIPES]
    if not scopes:
        return []
    recipes: dict[int, Item] = {scope.mem_id: {} for scope in scopes}
    items = dict(recipes)
    owners: dict[int, Item | None] = {}
    characters = 0
    for node in tree.css("[itemprop], [property]:not(head *)")[:MAX_PROPERTIES]:
        attributes = node.attributes
        owner = _owner(node, items, owners)
        for name in _names(attributes) if characters < MAX_CHARACTERS else ():
            # A stray closing tag often ends the recipe's element before its lists.
            item = recipes[scopes[0].mem_id] if owner is None and name in _LISTS and len(scopes) == 1 else owner
            if item is not None:
                value = _value(node, name, attributes, items)
                item.setdefault(name, []).append(value)
                characters += len(value) if isinstance(value, str) else 0
    return list(recipes.values())


def _names(attributes: dict[str, str | None]) -> list[str]:
    written = (attributes.get("itemprop") or attributes.get("property") or "").lower().split()[:4]
    names = (name.rpartition("/")[2].rpartition(":")[2] for name in written if not name.startswith("og:"))
    return [_OLDER_NAMES.get(name, name) for name in names]


def _is_scope(attributes: Any) -> bool:
    return "itemscope" in attributes or "typeof" in attributes or "itemtype" in attributes


def _owner(node: LexborNode, items: dict[int, Item], owners: dict[int, Item | None]) -> Item | None:
    """The item of the nearest enclosing scope. `owners` remembers the answer for every element on the way."""
    climbed, owner, parent = [], None, node.parent
    while parent is not None and parent.is_element_node:
        if parent.mem_id in owners:
            owner = owners[parent.mem_id]
            break
        climbed.append(parent.mem_id)
        if _is_scope(parent.attrs):
            owner = items.get(parent.mem_id)
            break
        parent = parent.parent
    owners.update(dict.fromkeys(climbed, owner))
    return owner


def _value(node: LexborNode, name: str, attributes: dict[str, str | None], items: dict[int, Item]) -> object:
    if _is_scope(attributes) and any(each.mem_id != node.mem_id for each in node.css("[itemprop], [property]")):
        return items.setdefault(node.mem_id, {})
    if stated := attributes.get("content") or attributes.get("datetime"):
        return stated
    if name in _ADDRESSES:
        return [attributes.get(source) for source in ("data-lazy-src", "data-src", "src", "href", "resource")]
    if name not in _TEXTS and not name.endswith("content"):
        return ""
    return "\n".join(text_lines(node))
