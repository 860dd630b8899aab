"""Reads a page that gives each part in turn: a heading, the part's list, and then the part's steps."""

from collections.abc import Sequence
from itertools import combinations, takewhile
from typing import NamedTuple

from kitchen.recipe_text.line_kinds import instructs
from kitchen.recipe_text.line_shapes import is_numbered, is_sentence
from kitchen.recipe_text.tidying import tidy_steps
from kitchen.recipe_text.vocabulary import PART_NAMES, PARTS, words
from scrapers.extraction.direction_lists import is_step, steps_from
from scrapers.extraction.ingredient_lists import IngredientList, group_lines
from scrapers.extraction.visible_lines import Kind, Row, share, stems

HEADING_REACH = 3


class Part(NamedTuple):
    name: str
    """With a colon after it."""
    lines: Sequence[str]
    steps: Sequence[str]
    start: int
    end: int


def parts_in_turn(rows: Sequence[Row], lists: Sequence[IngredientList], main: IngredientList) -> list[Part]:
    """The parts around the `main` list. It is empty unless steps stand between two of their lists."""
    above = range(main.start - 1, max(-1, main.start - 1 - HEADING_REACH), -1)
    own = next((at for at in above if rows[at].kind is Kind.HEADING and rows[at].rank > 1), None)
    if own is None:
        return []
    starts = [at for at, row in enumerate(rows) if row.kind is not Kind.TEXT and _is_peer(row, rows[own])]
    spans = list(zip(starts, [*starts[1:], len(rows)], strict=True))
    listed = {at for each in lists for at in range(each.start, each.end) if rows[at] in each.items}

    def run(some: Sequence[tuple[int, int]]) -> list[Part]:
        read = (_part(rows, start, end, listed) for start, end in some)
        return [*takewhile(lambda part: _belongs(part, rows[part.start], main), read)]

    place = starts.index(own)
    later = run(spans[place:])
    parts = [*reversed([*takewhile(lambda part: part.lines, run(spans[:place][::-1]))]), *later]
    with_lists = [part for part in parts if part.lines]
    if not later or not any(instructs(step) for part in with_lists[:-1] for step in part.steps):
        return []
    foods = [stems(" ".join(part.lines)) for part in with_lists]
    is_repeated = any(min(share(one, other), share(other, one)) > 0.7 for one, other in combinations(foods, 2))
    is_whole = parts[-1].end >= main.end
    return parts if is_whole and not is_repeated else []


def _is_peer(row: Row, heading: Row) -> bool:
    return row.rank <= heading.rank and row.kind in (Kind.HEADING, Kind.DIRECTIONS, Kind.ENDING)


def _belongs(part: Part, heading: Row, main: IngredientList) -> bool:
    """A list under a dish's name may be another recipe, and prose under a heading may be a story."""
    if heading.kind is Kind.ENDING or heading.rank == 1 or heading.linked or heading.text.endswith("?"):
        return False
    if not part.lines:
        return bool(part.steps) and instructs(part.steps[0])
    said = words(part.name)
    return PARTS.open(said) or said[-1:] in PART_NAMES or (part.start < main.end and main.start < part.end)


def _part(rows: Sequence[Row], start: int, end: int, listed: set[int]) -> Part:
    own = [at for at in range(start + 1, end) if at in listed or _is_lone_item(rows[at])]
    first = own[0] if own and own[0] <= start + HEADING_REACH else start + 1
    items = [rows[at] for at in takewhile(own.__contains__, range(first, end))]
    after = first + len(items)
    opening = next((at for at in range(after, min(end, after + HEADING_REACH)) if is_step(rows[at])), None)
    method = None if opening is None else steps_from(rows[:end], opening)
    before = tidy_steps([row.text for row in rows[start + 1 : first] if is_step(row) and instructs(row.text)])
    name = f"{rows[start].text.rstrip(': ')}:"
    steps = (*before, *(method.steps if method else ()))
    return Part(name, group_lines(items) if items else (), steps, start, method.end if method else after)


def _is_lone_item(row: Row) -> bool:
    """One measured line is not found as a list."""
    return row.listed and bool(row.amount) and not is_sentence(row.text) and not is_numbered(row.text)
