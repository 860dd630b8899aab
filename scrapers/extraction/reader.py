"""Reads a page from its cheapest source first, and goes on to the next only while something is missing."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from kitchen.recipe import Recipe
from kitchen.recipe_text.line_kinds import is_promotion, is_sign_off
from kitchen.recipe_text.list_mending import with_mended_list
from kitchen.recipe_text.tidying import TOO_MANY_LINES, is_too_long
from kitchen.recipe_text.vocabulary import words
from scrapers.extraction.aligning import with_shown_amounts, with_whole_decimals
from scrapers.extraction.card_notes import with_notes
from scrapers.extraction.document import Head, parse, read_head, to_utf8
from scrapers.extraction.embedded import embedded_recipes
from scrapers.extraction.errors import NoRecipe, RoundUp
from scrapers.extraction.jsonld import linked_recipes
from scrapers.extraction.known_sites import known_site_recipe
from scrapers.extraction.left_out import with_doubts, with_left_out_steps
from scrapers.extraction.merging import (
    around_its_part,
    fill_gaps,
    has_poor_lines,
    has_thin_directions,
    has_thin_ingredients,
    is_another_recipe,
    is_named_as_a_part,
    is_one_part,
    is_side_dish,
    merge,
    with_side_dish,
)
from scrapers.extraction.microdata import marked_recipes
from scrapers.extraction.outline import text_lines
from scrapers.extraction.page_titles import page_title, promises_many, without_suffix
from scrapers.extraction.schema import recipe_from_schema, web_address
from scrapers.extraction.visible import card_ingredients, largest_recipe, name_over, visible_recipe, visible_rows
from scrapers.extraction.visible_lines import Row, share, stems

MAX_RECIPES = 30
SIDE_DISH_LINES = 9
NOTHING = Recipe("", (), ())


def read_page(body: bytes, url: str = "", charset: str = "") -> Recipe:
    """The page's recipe, with a title and ingredients at least. Raises NoRecipe.

    `url` is the address that was fetched, and becomes `source_url`. Leave it out for a saved file, whose canonical
    link then only chooses the site's rules and resolves pictures. `charset` is from the Content-Type header.
    """
    html = to_utf8(body, charset)
    tree = parse(html)
    head = read_head(tree, web_address(url))
    recipe = with_whole_decimals(_own_reading(tree, head), html)
    address = web_address(url) if url else head.canonical_url
    if address and (known := known_site_recipe(html, address)):
        recipe = _with_site_rules(recipe, known)
    recipe, doubts = with_left_out_steps(with_mended_list(recipe), tree)
    if not recipe.ingredients:
        raise NoRecipe("There is no recipe on this page: it has no list of ingredients.")
    if promises_many(recipe.title) and has_thin_ingredients(recipe):
        raise RoundUp
    if is_too_long(recipe):
        raise NoRecipe(TOO_MANY_LINES)
    if not url and "_files/" in recipe.picture_url:
        recipe = replace(recipe, picture_url="")  # A browser that saves a page points its pictures at local copies.
    about = Recipe(
        recipe.title or page_title(head) or "Untitled recipe",
        (),
        (),
        description=head.description,
        language=head.language,
        author=head.author,
        picture_url=head.picture_url,
    )
    recipe = with_notes(with_doubts(fill_gaps(recipe, about), doubts), tree)
    recipe = replace(recipe, directions=tuple(step for step in recipe.directions if not is_promotion(step)))
    return replace(recipe, title=without_suffix(recipe.title, head.site), site=head.site or recipe.site, source_url=url)


def page_text(body: bytes, charset: str = "") -> str:
    """What a reader sees, a line to a block, without menus or comments. Raises NoRecipe past the limits of a page."""
    tree = parse(to_utf8(body, charset))
    return "\n".join(text_lines(tree.body)) if tree.body else ""


def _own_reading(tree: LexborHTMLParser, head: Head) -> Recipe:
    recipe = _main_recipe(linked_recipes(tree), head)
    if _is_thin(recipe):
        recipe = merge(recipe, _main_recipe(marked_recipes(tree), head))
    if not _is_thin(recipe) and _is_named_by(recipe, head.titles):
        if recipe.sections and not _may_be_a_side_dish(recipe):
            return recipe
        card = card_ingredients(tree, recipe)
        if card and not (len(card.ingredients) > len(recipe.ingredients) + 1 and is_named_as_a_part(recipe, card)):
            return merge(recipe, card)
    rows = visible_rows(tree)
    shown = visible_recipe(rows, head, recipe)
    if shown.directions and is_sign_off(shown.directions[-1]):
        shown = replace(shown, directions=shown.directions[:-1])
    if not (recipe.ingredients or shown.ingredients) or not (recipe.directions or shown.directions):
        recipe = merge(recipe, _main_recipe(embedded_recipes(tree), head, must_match=True))
    return with_the_page(recipe, shown, rows, head)


def with_the_page(stated: Recipe, shown: Recipe, rows: Sequence[Row], head: Head) -> Recipe:
    """Merge the data's recipe with the one that the page shows."""
    is_unnamed = not _is_named_by(stated, [*head.titles, *(row.text for row in rows if row.rank == 1)])
    if stated.ingredients and is_unnamed:
        own = largest_recipe(rows, head, stated)
        if is_another_recipe(stated, own, [row.text for row in rows]):
            return own
    if _may_be_a_side_dish(stated):
        main = largest_recipe(rows, head, stated)
        # Data under a name of its own always fits that name, so the page's title has to decide.
        if main.title and (is_unnamed or _names_a_part(stated, main, rows)):
            only_the_page = " ".join(word for word in words(main.title) if word not in words(stated.title))
            if any(is_side_dish(replace(stated, title=title), main) for title in (only_the_page, stated.title)):
                return with_side_dish(main, stated, stated.title)
        elif is_side_dish(stated, main):
            title = stated.title if stems(main.title) <= stems(stated.title) else main.title
            return with_side_dish(replace(main, title=title), stated, name_over(rows, stated))
    if is_one_part(stated, shown):
        return around_its_part(shown, stated)
    recipe = merge(stated, shown)
    if has_poor_lines(recipe):
        # The page's list may not have been found as one, though each of its lines is there.
        recipe = with_shown_amounts(recipe, [row.text for row in rows if row.amount and row.zone != "other"])
    return recipe


def _names_a_part(stated: Recipe, main: Recipe, rows: Sequence[Row]) -> bool:
    """The data's title is the heading of a later list, as "Lemon sauce" is on the page for lemon chicken."""
    says_more = not stems(main.title) <= stems(stated.title)
    return bool(main.ingredients) and says_more and words(stated.title) == words(name_over(rows, stated))


def _is_named_by(recipe: Recipe, titles: Sequence[str]) -> bool:
    """The data's title shares a word with the page's, or one of them has none."""
    own, about = stems(recipe.title), stems(" ".join(titles))
    return not own or not about or bool(own & about)


def _may_be_a_side_dish(recipe: Recipe) -> bool:
    return 0 < len(recipe.ingredients) <= SIDE_DISH_LINES


def _is_thin(recipe: Recipe) -> bool:
    return not recipe.title or has_poor_lines(recipe) or has_thin_directions(recipe)


def _main_recipe(items: Iterable[dict[str, Any]], head: Head, must_match: bool = False) -> Recipe:
    """Of the recipes that a page describes, the one that it is about. The others are teasers or side dishes."""
    recipes = [recipe_from_schema(item, head.base_url) for item in islice(items, MAX_RECIPES)]
    if len(recipes) == 1 and not must_match:
        return recipes[0]
    about = stems(" ".join(head.titles))

    def fit(recipe: Recipe) -> float:
        return share(stems(recipe.title), about)

    whole = {recipe.title for recipe in recipes if recipe.ingredients}
    if len(whole) > 2 and promises_many(page_title(head)):
        raise RoundUp
    if about and (must_match or len({recipe.title for recipe in recipes}) > 2):
        recipes = [recipe for recipe in recipes if fit(recipe) >= 0.5]
    return max(
        recipes,
        key=lambda recipe: (bool(recipe.ingredients) + bool(recipe.directions), round(fit(recipe) * 2)),
        default=NOTHING,
    )


def _with_site_rules(own: Recipe, known: Recipe) -> Recipe:
    """The rules know where a site keeps its lists. Ours keeps the yield and times as they were written."""
    lists = merge(known, own)
    # The rules give the name of a part as if it were a step.
    steps = tuple(f"{step}:" if f"{step}:" in own.directions else step for step in lists.directions)
    return fill_gaps(
        replace(own, title=lists.title, ingredients=lists.ingredients, sections=lists.sections, directions=steps), known
    )
