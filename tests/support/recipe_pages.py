"""Small recipe pages for the tests of reading."""

import json

INGREDIENTS = ("200 g red lentils", "1 onion, chopped", "2 tbsp olive oil", "1 litre stock")
STEPS = ("Soften the onion in the olive oil.", "Add the lentils and the stock.", "Simmer for 20 minutes and blend.")


def soup(**changes):
    data = {"@type": "Recipe", "name": "Lentil Soup", "recipeIngredient": INGREDIENTS, "recipeInstructions": STEPS}
    return data | changes


def script(data):
    return f'<script type="application/ld+json">{data if isinstance(data, str) else json.dumps(data)}</script>'


def items(lines, tag="ul", attributes=""):
    return f"<{tag}>{''.join(f'<li {attributes}>{line}</li>' for line in lines)}</{tag}>"


def page(body="", head="", title="Lentil Soup | Pot Luck", encoding="utf-8"):
    return f"<!doctype html><html><head><title>{title}</title>{head}</head><body>{body}</body></html>".encode(encoding)


SHOWN = f"<h1>Lentil Soup</h1><h2>Ingredients</h2>{items(INGREDIENTS)}<h2>Method</h2>{items(STEPS, 'ol')}"
