"""The recipe as the page shows it, for pages whose data is missing or poorer than their text."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from selectolax.lexbor import LexborHTMLParser, LexborNode

from kitchen.recipe import Recipe
from kitchen.recipe_text.facts import with_facts
from kitchen.recipe_text.line_shapes import is_sentence
from kitchen.recipe_text.tidying import split_sections, tidy_steps
from kitchen.recipe_text.vocabulary import PARTS, words
from scrapers.extraction.direction_lists import Method, best_method
from scrapers.extraction.document import Head
from scrapers.extraction.errors import RoundUp
from scrapers.extraction.ingredient_lists import IngredientList, find_lists
from scrapers.extraction.outline import Outline
from scrapers.extraction.page_titles import page_title, promises_many
from scrapers.extraction.parts_in_turn import parts_in_turn
from scrapers.extraction.visible_lines import Kind, Row, read_rows, share, stems

SURE_WEIGHT = 6
MAX_PARTS = 12
FACTS_REACH = 40
"""Rows on either side of the recipe in which its yield, times and nutrition are looked for."""


def visible_rows(tree: LexborHTMLParser) -> list[Row]:
    return read_rows(Outline(tree.body).lines) if tree.body else []


def visible_recipe(rows: Sequence[Row], head: Head, stated: Recipe) -> Recipe:
    """Parts that cannot be found come out empty. `stated`, from the page's data, helps to pick the right lists."""
    lists = list(find_lists(rows))
    main = _main_list(lists, stated)
    foods = stems(" ".join(main.lines if main else stated.ingredients))
    method = best_method(rows, lists, main, foods)
    title = page_title(head, rows, main.start if main else len(rows))
    if not stated.ingredients:
        if promises_many(title):
            raise RoundUp
        if main is None or not _is_recipe(main, method, foods, vouched=bool(stated.title)):
            return Recipe(title, (), ())
    if method and not method.named and share(foods, stems(" ".join(method.steps))) < 0.1:
        method = None
    lines = [*main.lines, *_later_parts(rows, lists, main, None if stated.ingredients else method)] if main else []
    ingredients, sections = split_sections(lines)
    recipe = Recipe(title, ingredients, method.steps if method else (), sections)
    if main is None:
        return recipe
    end = max(main.end, method.end if method else 0)
    if parts := _whole_parts(rows, lists, main):
        ingredients, sections = split_sections(line for name, own, _ in parts for line in (name, *own.lines))
        steps = tuple(step for name, _, own in parts for step in (name, *own.steps))
        recipe = replace(recipe, ingredients=ingredients, sections=sections, directions=steps)
        main, end = parts[0][1], parts[-1][2].end
    elif turns := parts_in_turn(rows, lists, main):
        ingredients, sections = split_sections(line for one in turns if one.lines for line in (one.name, *one.lines))
        steps = tuple(step for one in turns if one.steps for step in (one.name, *one.steps))
        recipe = replace(recipe, ingredients=ingredients, sections=sections, directions=steps)
        main, end = replace(main, start=turns[0].start), turns[-1].end
    nearby = [*rows[max(0, main.start - FACTS_REACH) : main.start], *rows[main.end : end + FACTS_REACH]]
    return with_facts(recipe, [row.text for row in nearby if not row.linked])


def _whole_parts(
    rows: Sequence[Row], lists: Sequence[IngredientList], main: IngredientList
) -> list[tuple[str, IngredientList, Method]]:
    """The parts of a recipe that gives each a name, "Ingredients" and a method of its own. Most recipes have none."""
    named = [
        each
        for each in lists
        if each.start > 1 and rows[each.start - 1].kind is Kind.INGREDIENTS and _names_a_part(rows[each.start - 2])
    ]
    names = [f"{rows[each.start - 2].text.rstrip(': ')}:" for each in named]
    if not 1 < len(named) == len(set(names)) <= MAX_PARTS or main not in named:
        return []
    foods = [stems(" ".join(each.lines)) for each in named]
    if any(min(share(one, other), share(other, one)) > 0.7 for one, other in combinations(foods, 2)):
        return []  # The post gives the recipe, and its card gives it again.
    parts = []
    for name, each, end in zip(names, named, [*(one.start - 2 for one in named[1:]), len(rows)], strict=True):
        method = best_method(rows[:end], [each], each, stems(" ".join(each.lines)))
        if method is None or method.start < each.end:
            return []
        parts.append((name, each, method))
    return parts


def _names_a_part(row: Row) -> bool:
    said = words(row.text)
    return row.kind is Kind.HEADING and row.rank > 1 and not row.linked and (PARTS.open(said) or len(said) <= 2)


def largest_recipe(rows: Sequence[Row], head: Head, stated: Recipe) -> Recipe:
    """The page's recipe as if it had no data. It is empty unless it stands before the data's list, if that is shown."""
    place = _place_of(rows, stated)
    try:
        return visible_recipe(rows[:place], head, Recipe(stated.title, (), ()))
    except RoundUp:
        return Recipe("", (), ())


def name_over(rows: Sequence[Row], side: Recipe) -> str:
    """What the page calls a list."""
    place = _place_of(rows, side)
    above = [row for row in rows[max(0, place - 3) : place] if row.kind in (Kind.HEADING, Kind.TEXT)]
    names = [row.text.partition("(")[0].strip(": ") for row in above if place < len(rows) and not is_sentence(row.text)]
    return next((name for name in reversed(names) if 0 < len(name) < 60), "To serve with it")


def _place_of(rows: Sequence[Row], recipe: Recipe) -> int:
    """The first row of the recipe's ingredients, or the number of rows when the page does not show them."""
    first, *rest = (words(line) for line in recipe.ingredients[:2])
    places = (at for at, row in enumerate(rows) if words(row.text) == first)
    return next(
        (at for at in places if [words(row.text) for row in rows[at + 1 : at + 1 + len(rest)]] == rest), len(rows)
    )


def card_ingredients(tree: LexborHTMLParser, stated: Recipe) -> Recipe | None:
    """Only the ingredients, from the elements named for them: a fraction of the work of reading the whole page."""
    rows = read_rows(Outline(*_outermost(tree.css('[class*="ingredient" i]:is(div, section, ul, ol, table)'))).lines)
    lists = list(find_lists(rows))
    main = _main_list(lists, stated)
    if main and any(each.start < main.start and each.weight > main.weight for each in lists):
        return None  # A larger list stands before it, so the data may hold only a side dish.
    if main is None or share(stems(" ".join(stated.ingredients)), stems(" ".join(main.lines))) < 0.7:
        return None
    ingredients, sections = split_sections(main.lines)
    return Recipe("", ingredients, (), sections)


def _outermost(nodes: Sequence[LexborNode]) -> list[LexborNode]:
    kept: list[LexborNode] = []
    inner: set[int] = set()
    for node in nodes[:400]:
        if node.mem_id not in inner:
            kept.append(node)
            inner.update(each.mem_id for each in node.css("div, section, ul, ol, table"))
    return kept


def _main_list(lists: Sequence[IngredientList], stated: Recipe) -> IngredientList | None:
    known = stems(" ".join(stated.ingredients))
    return max(lists, key=lambda each: each.weight * (0.2 + share(known, stems(" ".join(each.lines)))), default=None)


def _is_recipe(main: IngredientList, method: Method | None, foods: set[str], vouched: bool) -> bool:
    """A shop's list of sizes or an article's list of tips must not pass: several signs have to agree."""
    measured = main.weight >= SURE_WEIGHT and sum(row.amount for row in main.items) >= max(4, 0.7 * len(main.items))
    if not (main.named or vouched) and sum(row.amount == 2 for row in main.items) < 2:
        return False
    if method is None:
        return measured and main.named
    used = share(foods, stems(" ".join(method.steps))) >= 0.25
    if measured:
        return used or (main.named + bool(method.named) + vouched >= 2)
    signs = bool(method.named) + used + vouched + (main.headed and main.items[0].listed and method.start - main.end < 3)
    return main.named and signs >= 2


def _later_parts(
    rows: Sequence[Row], lists: Sequence[IngredientList], main: IngredientList, method: Method | None
) -> list[str]:
    """Lists that stand among the directions, where a recipe gives each of its parts in turn."""
    lines: list[str] = []
    known = stems(" ".join(main.lines))
    for each in lists if method else ():
        if not (method and main.end <= each.start < method.end and each.weight >= SURE_WEIGHT):
            continue
        # Some cards repeat each step's ingredients under it.
        under_a_step = is_sentence(rows[each.start - 1].text) or any(row.zone == "directions" for row in each.items)
        if (
            not under_a_step
            and each.items[0].looks_like(main.items[0])
            and share(stems(" ".join(each.lines)), known) < 0.8
        ):
            titles = [row.text for row in rows[each.start - 2 : each.start] if row.kind is Kind.HEADING]
            if tidy_steps(titles[-1:]) or each.headed:
                lines += [*(f"{title.rstrip(': ')}:" for title in titles[-1:]), *each.lines]
    return lines
