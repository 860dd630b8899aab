"""Finds the ingredient lists among a page's visible rows, by their amounts, headings and shape."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from kitchen.recipe import MAX_LINES
from kitchen.recipe_text.line_kinds import role_of
from kitchen.recipe_text.line_shapes import NUMBER, amount_strength, is_bare_amount, is_numbered, is_sentence, length
from kitchen.recipe_text.tidying import split_at_commas
from kitchen.recipe_text.vocabulary import INGREDIENTS, PARTS, UNITS, words
from scrapers.extraction.visible_lines import Kind, Row

MAX_GAP = 4
"""Rows of other things, such as a heading and an advertisement, that may part two groups of one list."""
HEADING_REACH = 8
FOR = frozenset({"for", "fur", "pour", "para", "per", "voor", "till", "til"})


@dataclass(frozen=True, slots=True)
class IngredientList:
    start: int
    end: int
    items: tuple[Row, ...]
    lines: tuple[str, ...]
    """The items' text, and each group's heading with a colon after it."""
    headed: bool
    """It follows a heading that says "Ingredients"."""

    @property
    def named(self) -> bool:
        return self.headed or self.items[0].zone == "ingredients"

    @property
    def weight(self) -> float:
        """How surely this is a recipe's whole list. Three measured foods give 6."""
        amounts = min(30, sum(row.amount for row in self.items))
        links = sum(row.linked for row in self.items) / len(self.items)
        sentences = sum(is_sentence(row.text) and not row.amount for row in self.items) / len(self.items)
        signs = 1 + 0.6 * self.headed + 0.6 * (self.items[0].zone == "ingredients")
        weight = (amounts + 0.3 * min(len(self.items), 15)) * signs * (1 - 0.8 * links) * (1 - sentences)
        return weight / 3 if self.items[0].zone == "other" and not self.headed else weight


def find_lists(rows: Sequence[Row]) -> Iterator[IngredientList]:
    at = floor = 0
    while at < len(rows):
        row = rows[at]
        if run_in := _run_in_list(rows, at):
            at = floor = run_in.end
            yield run_in
            continue
        opens = row.amount or row.zone == "ingredients" or (at and rows[at - 1].kind is Kind.INGREDIENTS)
        if not (opens and _is_item(row) and any(map(str.isalnum, row.text))):
            at += 1
            continue
        opening = at
        while at > floor and _continues(rows[at - 1], row) and (row.listed or rows[at - 1].box is row.box):
            at -= 1
        found = _read_list(rows, at, floor)
        at = found.end
        if at <= opening:
            floor = at  # What stood before the row is no part of its list, and stepping back again would never end.
        if len(found.items) > 1:
            floor = at
            yield found


def _run_in_list(rows: Sequence[Row], at: int) -> IngredientList | None:
    """A whole list in one paragraph: "Ingredients: 2 eggs, 100 g flour, 1 pinch of salt"."""
    row = rows[at]
    if row.listed or not 25 < len(row.text) < 1500:
        return None
    label, colon, rest = row.text.replace("：", ":").partition(":")
    labelled = bool(colon) and len(label) < 40 and INGREDIENTS.open(words(label))
    if not labelled and not (at and rows[at - 1].kind is Kind.INGREDIENTS):
        return None
    lines = split_at_commas(rest if labelled else row.text)
    items = tuple(replace(row, text=line, amount=amount_strength(line)) for line in lines)
    if sum(bool(item.amount) for item in items) < 3:
        return None
    return IngredientList(at, at + 1, items, tuple(lines), headed=True)


def _is_item(row: Row) -> bool:
    if row.kind is not Kind.TEXT or is_numbered(row.text):
        return False
    if row.amount:
        return True
    if row.listed or row.zone == "ingredients":
        return length(row.text) < (250 if row.listed else 120)
    return length(row.text) < 100 and role_of(row.text) != "step"


def _continues(row: Row, neighbour: Row) -> bool:
    if row.listed and neighbour.listed and row.item.parent is neighbour.item.parent:
        return row.kind is Kind.TEXT and length(row.text) < 400
    if row.box.parent is neighbour.box.parent and row.kind is Kind.TEXT and _is_its_food(row, neighbour):
        return True
    if not _is_item(row):
        return False
    if row.zone == "other" != neighbour.zone and not row.listed:
        return False
    if not row.looks_like(neighbour):
        near = abs(row.item.depth - neighbour.item.depth) <= 1
        if near and row.amount and neighbour.amount and row.zone == neighbour.zone == "ingredients":
            return True
        return row.box.parent is neighbour.box.parent and is_bare_amount(row.text) != is_bare_amount(neighbour.text)
    if row.listed:
        return row.item.depth != neighbour.item.depth and neighbour.item.parent in list(row.item.lineage())
    return row.item.parent is neighbour.item.parent or (row.zone, row.item.names) == (
        neighbour.zone or "?",
        neighbour.item.names,
    )


def _is_its_food(row: Row, amount: Row) -> bool:
    """After a number in an element of its own, a unit opens the rest of the line, however wordy that is."""
    return amount.text.isdigit() and UNITS.open(words(row.text)) and length(row.text) < 250


def _group_end(rows: Sequence[Row], start: int) -> int:
    end = start + 1
    while end < len(rows) and _continues(rows[end], rows[end - 1]):
        end += 1
    return end


def _read_list(rows: Sequence[Row], start: int, floor: int) -> IngredientList:
    before = rows[max(floor, start - HEADING_REACH) : start]
    headed = _is_headed(before)
    items: list[Row] = []
    lines = _first_heading(before, rows[start]) if headed or rows[start].zone == "ingredients" else []
    at: int | None = start
    end = start
    while at is not None:
        lines += _group_heading(rows[end:at])
        end = _group_end(rows, at)
        items += _with_split_amounts(rows[at:end])
        lines += group_lines(rows[at:end])
        at = _next_group(rows, end, items)
    return IngredientList(start, end, tuple(items), _without_common_tail(lines), headed)


def _with_split_amounts(group: Sequence[Row]) -> list[Row]:
    """A number that has an element to itself counts as the amount of the line that it opens."""
    return [
        replace(row, amount=amount_strength(f"{row.text} {following.text}"))
        if following and not row.amount and is_bare_amount(row.text)
        else row
        for row, following in zip(group, [*group[1:], None], strict=True)
    ]


def _without_common_tail(lines: list[str]) -> tuple[str, ...]:
    """Words that end every line are a control, such as "add to list"."""
    backwards = [reversed(line.split()[1:]) for line in lines if not line.endswith(":")]
    shared = takewhile(lambda column: len(set(column)) == 1, zip(*backwards, strict=False))
    tail = " ".join(reversed([column[0] for column in shared]))
    is_control = len(backwards) > 4 and len(tail) > 3 and not NUMBER.search(tail) and words(tail) not in UNITS
    return tuple(line.removesuffix(tail).strip() if is_control else line for line in lines)


def _is_headed(before: Sequence[Row]) -> bool:
    for row in reversed(before):
        if row.kind is Kind.INGREDIENTS:
            return True
        is_tab = row.listed or row.linked or row.box.tag == "button"
        if (row.kind in (Kind.DIRECTIONS, Kind.ENDING) and not is_tab) or length(row.text) > 200:
            return False
    return False


def _first_heading(before: Sequence[Row], first: Row) -> list[str]:
    if not before or before[-1].kind is not Kind.HEADING or before[-1].rank == 1:
        return []
    return _group_heading(before[-1:])


def _group_heading(gap: Sequence[Row]) -> list[str]:
    titles = [row for row in gap if row.kind in (Kind.HEADING, Kind.INGREDIENTS, Kind.TEXT) and length(row.text) < 70]
    title = titles[-1].text.strip(":： ") if titles and not titles[-1].linked and not titles[-1].amount else ""
    return [f"{title}:"] if title[:1].isalpha() and ":" not in title else []


def group_lines(group: Sequence[Row]) -> list[str]:
    """Joins each amount that has an element to itself with its food, on whichever side the list keeps them."""
    lines: list[str] = []
    amount_first = is_bare_amount(group[0].text)
    for at, row in enumerate(group):
        text = row.text
        if at and (is_bare_amount(group[at - 1].text) if amount_first else is_bare_amount(text)):
            lines[-1] += f" {text}"
        elif not row.amount and len(text) < 50 and at + 1 < len(group) and _is_part_title(row, group[at + 1]):
            lines.append(f"{text}:")
        else:
            lines.append(text)
    return lines


def _is_part_title(row: Row, following: Row) -> bool:
    if ":" in row.text or "," in row.text:
        return False
    said = words(row.text)
    is_for = said[:2] == ("for", "the") or (1 < len(said) < 6 and said[0] in FOR and bool(following.amount))
    return is_for or (row.text.isupper() and not following.text.isupper())


def _next_group(rows: Sequence[Row], end: int, items: Sequence[Row]) -> int | None:
    for at in range(end, min(end + MAX_GAP + 1, len(rows))) if len(items) <= MAX_LINES else ():
        row = rows[at]
        if row.kind in (Kind.DIRECTIONS, Kind.ENDING) or row.zone == "directions" != items[0].zone:
            return None
        if row.kind is Kind.INGREDIENTS and len(words(row.text)) == 1:
            return None
        if _is_item(row) and row.looks_like(items[0]):
            group = rows[at : _group_end(rows, at)]
            if _repeats(group, items):
                return None
            if _belongs(group, rows[end:at], items):
                return at
        if row.kind is Kind.TEXT and length(row.text) > 150:
            return None
    return None


def _belongs(group: Sequence[Row], gap: Sequence[Row], items: Sequence[Row]) -> bool:
    if sum(is_sentence(row.text) and not row.amount for row in group) * 2 > len(group):
        return False
    if group[0].zone == "other" and items[0].zone == "ingredients":
        return False
    if group[0].zone == "ingredients" and all(row.zone != "ingredients" for row in items):
        return False
    if sum(bool(row.amount) for row in group) * 3 >= len(group):
        return True
    if all(row.linked for row in group):
        return False
    if not gap and group[0].listed and all(length(row.text) < 40 for row in group):
        return group[0].item.names == items[-1].item.names and group[0].item.depth == items[-1].item.depth
    if group[0].zone == "ingredients" and group[0].item.names == items[-1].item.names:
        return group[0].listed or not gap or gap[-1].kind is Kind.HEADING
    return len(gap) == 1 and (gap[0].kind is Kind.HEADING or group[0].listed) and PARTS.open(words(gap[0].text))


def _repeats(group: Sequence[Row], items: Sequence[Row]) -> bool:
    """The list again, in other units or for another width of screen."""
    pairs = list(zip(group[:8], items, strict=False))
    return len(pairs) > 2 and sum(words(a.text)[-1:] == words(b.text)[-1:] for a, b in pairs) >= 0.75 * len(pairs)
