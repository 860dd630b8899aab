"""Finds the directions among a page's visible rows: under a heading, in a named box, or after the ingredients."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kitchen.recipe_text.line_kinds import role_of
from kitchen.recipe_text.line_shapes import is_numbered, is_sentence, length
from kitchen.recipe_text.marks import STEP_NUMBER
from kitchen.recipe_text.tidying import tidy_steps
from kitchen.recipe_text.vocabulary import PARTS, POINTERS, VERBS, words
from scrapers.extraction.ingredient_lists import IngredientList
from scrapers.extraction.outline import Box
from scrapers.extraction.visible_lines import Kind, Row, share, stems

MAX_CANDIDATES = 40
MAX_ROWS = 400
MAX_GAP = 6
FIRST_STEP_REACH = 10


@dataclass(frozen=True, slots=True)
class Method:
    start: int
    end: int
    steps: tuple[str, ...]
    named: int
    """How many of a heading and a class name say that these are directions."""
    ordered: bool


def best_method(
    rows: Sequence[Row], lists: Sequence[IngredientList], main: IngredientList | None, foods: set[str]
) -> Method | None:
    """`foods` are the stems of the ingredients, which real directions go on to mention."""
    taken = {
        at
        for each in lists
        if each is main or each.weight >= 6
        for at in range(each.start, each.end)
        if each is main or not is_sentence(rows[at].text)
    }
    openings = list(dict.fromkeys(_openings(rows, main, taken)))[:MAX_CANDIDATES]
    methods = [_read_method(rows, first, heading, taken) for first, heading in openings]
    return max((each for each in methods if each.steps), key=lambda each: _score(each, main, foods), default=None)


def steps_from(rows: Sequence[Row], first: int) -> Method:
    """The steps that begin at this row."""
    return _read_method(rows, first, None, set())


def _score(method: Method, main: IngredientList | None, foods: set[str]) -> float:
    distance = (
        0 if main is None else method.start - main.end if method.start >= main.end else 15 + main.start - method.end
    )
    nearness = 1 / (1 + max(0, distance) / 15)
    on_the_card = main is not None and method.named == 2 and 0 <= method.start - main.end <= 3
    return (
        0.6 * on_the_card
        + 2 * share(foods, stems(" ".join(method.steps)))
        + 0.5 * method.named
        + 0.25 * method.ordered
        + 1.2 * nearness
    )


def is_step(row: Row) -> bool:
    if row.kind is not Kind.TEXT or row.linked or not any(map(str.isalpha, row.text)):
        return False
    if STEP_NUMBER.fullmatch(row.text):
        return False  # "Step 1" on a line of its own only counts them.
    return role_of(row.text) == "step" or (row.listed and not row.amount and length(row.text) > 12)


def _openings(rows: Sequence[Row], main: IngredientList | None, taken: set[int]) -> Iterator[tuple[int, int | None]]:
    """Each place where a first step could be, with the row of its heading."""

    def step_from(start: int, listed: bool = False) -> int | None:
        for at in range(start, min(start + FIRST_STEP_REACH, len(rows))):
            row = rows[at]
            if at in taken or (row.kind is Kind.ENDING and row.rank < 7):
                break
            if is_step(row) and (not listed or _is_ordered(row)):
                return at
        return None

    if main:
        yield from ((first, None) for listed in (False, True) if (first := step_from(main.end, listed)) is not None)
    last_zone = ""
    for at, row in enumerate(rows):
        if row.kind is Kind.DIRECTIONS:
            yield from ((first, at) for listed in (False, True) if (first := step_from(at + 1, listed)) is not None)
        elif at not in taken and is_step(row):
            opens_list = _is_ordered(row) and (row.text[0] == "1" or (row.item.parent or row.item).start == at)
            if (
                row.zone == "directions" != last_zone
                or opens_list
                or (at and rows[at - 1].rank < 7 and rows[at - 1].kind is Kind.HEADING and main and at > main.end)
            ):
                yield at, None
            last_zone = row.zone


def _is_ordered(row: Row) -> bool:
    return is_numbered(row.text) or (row.listed and row.item.parent is not None and row.item.parent.tag == "ol")


def _read_method(rows: Sequence[Row], first: int, heading: int | None, taken: set[int]) -> Method:
    model = rows[first]
    title = rows[heading] if heading is not None else None
    limit = min(_container(rows, first, heading).end, first + MAX_ROWS, len(rows))
    lines = _subheading(rows[first - 1 : first]) if heading is not None and heading < first - 1 else []
    gap: list[Row] = []
    last, end = model, first
    for at in range(first, limit):
        row = rows[at]
        if at > first and _interrupts(row, model, rows[at + 1 : min(at + MAX_GAP, limit)]):
            continue
        if _ends(row, title, model, rows[at + 1 : at + 2]) and at > first and not _is_next_stage(row, rows[first - 1]):
            break
        if at not in taken and _follows(row, model, last, gap):
            lines += [*_subheading(gap), row.text]
            gap, last, end = [], row, at + 1
        elif at not in taken:
            gap.append(row)
            if len(gap) > MAX_GAP:
                break
    named = (heading is not None) + (model.zone == "directions")
    return Method(first, end, tidy_steps(lines), named, _is_ordered(model))


def _container(rows: Sequence[Row], first: int, heading: int | None) -> Box:
    """The box that the directions cannot leave."""
    model = rows[first]
    around = [box for box in model.item.lineage() if box is not model.item] or [model.item]
    if heading is not None:
        box = next(box for box in around if box.start <= heading or box.parent is None)
        # A heading in the first step's own box belongs to that step.
        return box if box.end > first + 1 or box.parent is None else box.parent
    if model.zone == "directions":
        return next((box for box in around if box.start < first - 2 or box.parent is None), around[-1])
    return next((box for box in around if box.end > model.item.end and box.tag not in ("ol", "ul")), around[0])


def _ends(row: Row, title: Row | None, model: Row, following: Sequence[Row]) -> bool:
    if row.kind is Kind.ENDING:
        within_steps = row.listed and model.listed and row.item.parent is model.item.parent
        is_aside = row.rank == 7 and length(row.text) > 30 and any(map(_is_ordered, following))
        return not within_steps and not is_aside and (row.zone != "other" or row.rank < 7)
    if row.kind not in (Kind.HEADING, Kind.INGREDIENTS) or row.rank == 7:
        return False
    if tidy_steps([row.text]) != (row.text,) or PARTS.open(words(row.text)):
        return False
    if row.text.endswith("?") or row.linked:
        return True
    if row.zone == "directions" and row.box.depth >= model.item.depth - 1 and title is None:
        return False
    return row.rank <= (title.rank if title and title.rank < 7 else 2) and row.box.depth <= (title or model).box.depth


def _interrupts(row: Row, model: Row, following: Sequence[Row]) -> bool:
    """A link to another article, or the heading of a promotion, after which the steps go on."""
    label, _, link = row.text.partition(":")
    is_pointer = bool(link) and words(label) in POINTERS
    if not is_pointer and not (row.kind is Kind.HEADING and row.zone == "other" != model.zone):
        return False
    after = next((one for one in following if one.zone != "other" and one.kind is not Kind.CONTROL), None)
    if after is None or not is_step(after) or not after.looks_like(model):
        return False
    return VERBS.open(words(after.text)) or (_is_ordered(after) and _is_ordered(model))


def _is_next_stage(row: Row, above_first: Row) -> bool:
    """ "Baking the tart" goes on from "Making the tart", though it is as large a heading."""
    alike = row.kind is above_first.kind is Kind.HEADING and row.rank == above_first.rank
    short = max(len(words(row.text)), len(words(above_first.text))) <= 4 and not row.text.endswith("?")
    return alike and short and not row.linked and bool(stems(row.text) & stems(above_first.text) - {"the"})


def _follows(row: Row, model: Row, last: Row, gap: Sequence[Row]) -> bool:
    if row is model:
        return True
    if row.kind is not Kind.TEXT or row.linked or (row.zone != model.zone and row.zone in ("other", "ingredients")):
        return False
    if model.zone == "directions" != row.zone:
        return False
    if row.zone == "directions" and (row.box.tag, row.box.names) == (model.box.tag, model.box.names) and is_step(row):
        return not model.listed or row.listed
    if model.listed:
        if row.box.parent is model.item.parent and not row.listed:
            return is_step(row)  # Paragraphs that stand in the list itself, under items that are only titles.
        if row.item.parent is last.item.parent and row.listed:
            return row.item is not last.item or is_step(row)
        same_kind = _is_ordered(row) == _is_ordered(model) or last.item in row.item.lineage()
        prose = sum(each.kind is Kind.TEXT and length(each.text) > 100 for each in gap)
        return row.looks_like(model) and same_kind and is_step(row) and prose < 2
    if is_numbered(model.text) and not is_numbered(row.text) and row.box is not last.box:
        return False
    if row.listed:
        is_fact = ":" in row.text and length(row.text) < 40 and role_of(row.text) != "step"
        return is_step(row) and not is_fact and row.item.depth == model.item.depth + 1
    if not row.looks_like(model):
        return False
    return is_step(row) or (row.text.endswith((".", "!")) and row.box.parent is last.box.parent)


def _subheading(gap: Sequence[Row]) -> list[str]:
    titles = [row.text for row in gap[-2:] if row.kind is Kind.HEADING and not row.linked and row.zone != "other"]
    titles = [title for title in titles if length(title) < 90]
    return [f"{title.rstrip(':： ')}:" for title in tidy_steps(titles)[-1:]]
