"""The table of ingredients: one row for each sort of food, with the lines as written, and grams where they compare."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import compress, pairwise, repeat, takewhile

from kitchen.analysis.lines import Line
from kitchen.comparison.columns import Column
from kitchen.comparison.food_sets import sort_of, with_capitals
from kitchen.comparison.phrases import listed
from kitchen.comparison.ratios import as_most, backbone_called, backbone_of, has_cooked_meat, weight_of
from kitchen.comparison.weighing import is_sure
from kitchen.food.base import Food
from kitchen.food.lookup import foods_in
from kitchen.food.nutrients import nutrients_of
from kitchen.food.terms import mentions_in
from kitchen.food.vocabulary import ENGLISH
from kitchen.measures.units import kind_of
from kitchen.measures.weights import stated_amounts
from kitchen.words import stems

MOST_UNLIKE_SERVINGS = 1.6
"""Servings whose weights differ by more than this are not the same thing."""
LEAST_SHOWN = 3
"""Grams. A row in which no recipe has this much shows none."""
MOST_UNLIKE_FOODS = 1.5
"""Weights are not compared when one food of a row is this many times as rich as another, as creams can be."""
LONGEST_CELL = 90
FEW_UNREAD = 2
WEIGHED = frozenset("meat seafood protein flour grain pasta egg fat milk cream cheese sweet chocolate".split())  # noqa: SIM905
"""The roles of the foods whose weights are worth comparing."""
GROUPS = {
    "Main ingredients": "meat seafood protein flour grain pasta bread pulse egg prepared",
    "Fat and dairy": "fat milk cream cheese",
    "Vegetables, fruit and nuts": "vegetable aromatic fruit nut",
    "Sweet": "sweet chocolate confection",
    "Liquids and sauces": "stock drink alcohol sauce acid",
    "Seasonings and the rest": "herb spice salt heat flavouring rising thickener",
}
_GROUP_OF = {role: group for group, roles in GROUPS.items() for role in roles.split()}
UNKNOWN, OTHER_LINES = "Not recognised", "other lines"
_BRACKET_OR_COMMA = re.compile(r"[()]|,(?!\d)")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]")
_JOINT = re.compile(r"(?i)[,&+/;]|\b(?:and|plus)\b")
_REMARK = re.compile(r"(?i)\b(?:for|to|in|into|like|such|similar|try)\b")
_AS_A_HEADING = re.compile(r"(?i)(?:to|for)\b|.{0,60}:$")
_PRICE = re.compile(r"\(\s?[$£€][\d.,]{1,8}\*{0,3}\)")

Entry = tuple[Line, Food]
"""A line, and the one of its foods that puts it in a row."""


@dataclass(frozen=True, slots=True)
class Basis:
    name: str
    """Such as "a serving" or "100 g of flour". It is empty when the amounts can only be shown as written."""
    divisors: tuple[float | None, ...]
    rough: frozenset[str] = frozenset()
    """The ids of the recipes whose divisor is itself an estimate."""
    lines: tuple[tuple[str, str], ...] = ()
    """For 100 g of a food that a recipe has in other lines too: its label, and the words of the lines that count."""


@dataclass(frozen=True, slots=True)
class Cell:
    lines: tuple[Line, ...]
    grams: float | None
    """On the basis."""
    state: str
    """`listed`; `elsewhere` if a line of another row may name it; `absent`; or `unknown`."""
    written: tuple[tuple[str, str], ...] = ()
    """Each line's amount and the rest of it, in the author's words. The rest is left out if it is the row's name."""
    rough: bool = False
    """Its grams are an estimate."""
    doubtful: bool = False
    """Of an unknown food: an unread line hints at it, or more than a few lines are unread."""


@dataclass(frozen=True, slots=True)
class Row:
    group: str
    name: str
    cells: tuple[Cell, ...]

    @property
    def recognised(self) -> bool:
        return self.group != UNKNOWN


def basis_of(columns: Sequence[Column], kin: Sequence[Column]) -> Basis:
    """A serving when all mean much the same by it, else 100 g of the backbone."""
    weights = [sum(float(line.grams or 0) for line in one.lines) / one.servings for one in columns if one.servings]
    baked = any("parts" in column.family.kinds for column in kin)
    if len(weights) == len(columns) and not baked and 0 < max(weights) <= MOST_UNLIKE_SERVINGS * min(weights):
        return Basis("a serving", tuple(column.servings for column in columns))
    weighed = [column for column in kin if column.family.levers and backbone_of(column)]
    alike = list(compress(weighed, as_most([has_cooked_meat(backbone_of(column)) for column in weighed])))
    divisors = tuple(weight_of(backbone_of(column)) / 100 or None if column in alike else None for column in columns)
    if sum(map(bool, divisors)) > 1:
        name = backbone_called(kin[0], [share for column in alike for share in backbone_of(column)])
        rough = (column for column in alike if any(_is_rough(share.line) for share in backbone_of(column)))
        return Basis(f"100 g of {name}", divisors, frozenset(column.id for column in rough), _counted_in(alike))
    return Basis("", (None,) * len(columns))


def _counted_in(columns: Sequence[Column]) -> tuple[tuple[str, str], ...]:
    found = []
    for column in columns:
        counted = [share.line for share in backbone_of(column)]
        if any(one.food in column.family.backbone and one not in counted for one in column.lines):
            found.append((column.label, listed(f"“{' '.join(_written(one, '', False)).strip()}”" for one in counted)))
    return tuple(found)


def rows_of(columns: Sequence[Column], basis: Basis, charted: Collection[str] = ()) -> tuple[Row, ...]:
    """A row whose name is `charted` has no grams, so that the page has one figure for it."""
    placed: dict[str, list[list[Entry]]] = {}
    lines = [(place, line, line.food) for place, column in enumerate(columns) for line in column.lines if line.food]
    lines = [one for one in lines if not _is_a_product(one[1])]
    for place, line, food in lines:
        placed.setdefault(sort_of(food), [[] for _ in columns])[place].append((line, food))
    for place, line, food in lines:
        for sort, other in {sort_of(one): one for one in _later_foods(line, columns[place])}.items():
            if sort != sort_of(food):
                placed.setdefault(sort, [[] for _ in columns])[place].append((line, other))
    rows = [_row(sort, entries, columns, basis) for sort, entries in placed.items()]
    names = [row.name for row in rows]
    rows = [
        replace(row, name=sort) if names.count(row.name) > 1 else row for sort, row in zip(placed, rows, strict=True)
    ]
    rows = [replace(row, cells=_without_grams(row.cells)) if row.name in charted else row for row in rows]
    rows.sort(key=lambda row: (list(GROUPS).index(row.group), -sum(bool(cell.lines) for cell in row.cells)))
    unknown = [tuple(line for line in column.lines if not line.food or _is_a_product(line)) for column in columns]
    cells = (Cell(own, None, "unknown", tuple(("", _short(one.ingredient.line)) for one in own)) for own in unknown)
    return (*rows, Row(UNKNOWN, OTHER_LINES, tuple(cells))) if any(unknown) else tuple(rows)


def _gaps(line: Line) -> list[str]:
    """The words before each of its foods but the first."""
    firsts = [choice[0] for choice in line.resolved.wanted]
    return [line.ingredient.line[one.end : other.start] for one, other in pairwise(firsts)]


def _is_a_product(line: Line) -> bool:
    """Several foods run together in capitals are one name, such as "Apple Brown Sugar Rib Candy"."""
    words = line.ingredient.line[line.ingredient.head[1] :]
    titled = len(_CAPITALISED.findall(words)) > 3 and line.ingredient.language in ("", ENGLISH)
    return titled and len(line.resolved.wanted) > 1 and not _JOINT.search(words)


def _later_foods(line: Line, column: Column) -> list[Food]:
    """Such as the pepper of "salt and pepper", but not the beans of "vanilla bean, pod and beans kept".

    A word with two meanings may have been read by the line's amount, which is not its own.
    """
    count = len(list(takewhile(lambda gap: not _REMARK.search(gap), _gaps(line))))
    firsts = (choice[0].food for choice in line.resolved.wanted[1 : 1 + count])
    later = [food for food in firsts if food and line.checked]
    terms = mentions_in(line.ingredient.line, column.analysis.language) if later else []
    vague = {food for term in terms if len({sort_of(one) for one in term.foods}) > 1 for food in term.foods}
    first = set(stems(line.food.key)) if line.food else set()
    foods = (food for food in later if food.role != "tool" and not first > set(stems(food.key)))
    return [food for food in foods if food not in vague or food.role == "spice"]


def _without_grams(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    return tuple(replace(cell, grams=None) for cell in cells)


def _row(sort: str, placed: list[list[Entry]], columns: Sequence[Column], basis: Basis) -> Row:
    found = [(line, food, column) for entries, column in zip(placed, columns, strict=True) for line, food in entries]
    first = found[0][1]
    if any(food.family != first.family for _, food, _ in found):
        name = sort
    elif all(column.english for _, _, column in found):
        name = _name(first.family, [line for line, _, _ in found])
    else:
        name = min(sorted(_as_far_as_said(first.family, line, column) for line, _, column in found), key=len)
    cells = [
        _cell(name, [line for line, _ in entries], column, divisor, basis) if entries else _unlisted(sort, name, column)
        for entries, column, divisor in zip(placed, columns, basis.divisors, strict=True)
    ]
    grams = [cell.grams for cell in cells if cell.grams]
    is_the_basis = basis.name.startswith("100") and all(round(one) == 100 for one in grams)
    weighed = (line.food for cell in cells if cell.grams for line in cell.lines if line.food)
    kcal = [figures.kcal for food in weighed if food.role != "egg" and (figures := nutrients_of(food))]
    unlike = bool(kcal) and max(kcal) > MOST_UNLIKE_FOODS * min(kcal)
    bare = len(grams) < 2 or max(grams) < LEAST_SHOWN or min(grams) < 1 or is_the_basis or unlike
    return Row(_GROUP_OF[first.role], name, _without_grams(cells) if bare else tuple(cells))


def _cell(name: str, lines: Sequence[Line], column: Column, divisor: float | None, basis: Basis) -> Cell:
    weighed = all(_is_weighed(line, column) for line in lines)
    grams = sum(float(line.grams or 0) for line in lines) / divisor if divisor and weighed else None
    parted = ((len(lines) > 1 or line not in column.body.lines) and _has_a_sure_part(line, column) for line in lines)
    written = tuple(map(_written, lines, repeat(name * (len(lines) == 1)), parted))
    return Cell(tuple(lines), grams, "listed", written, rough=column.id in basis.rough or any(map(_is_rough, lines)))


def _has_a_sure_part(line: Line, column: Column) -> bool:
    """No heading can have been missed between its own and it: no line there could be one, and none comes twice."""
    before = reversed(column.analysis.lines[: line.index])
    above = list(takewhile(lambda one: one.part == line.part and not one.heading, before))
    unmeasured = (one for one in above if one.ingredient.quantity is None)
    if any(not one.food or not one.checked or _AS_A_HEADING.match(one.ingredient.line) for one in unmeasured):
        return False
    foods = [one.food for one in (*above, line) if one.food and one.ingredient.quantity]
    return len(foods) == len(set(foods))


def _as_far_as_said(family: str, line: Line, column: Column) -> str:
    """A spoon of "chili" is taken for flakes by its amount alone, so its row is only called chilli."""
    for term in mentions_in(line.ingredient.line, column.analysis.language):
        plain = term.foods[-1].key if term.foods else ""
        if line.food in term.foods and set(plain.split()) < set(family.split()):
            return plain
    return family


def _is_rough(line: Line) -> bool:
    """Its weight rests on a usual piece or cup, or on the middle of a range."""
    return not any(kind_of(one.unit) == "mass" and not one.quantity_max for one in stated_amounts(line.ingredient))


def _is_weighed(line: Line, column: Column) -> bool:
    """It is a raw food of the dish's body, alone on its line, and measured."""
    food = line.food
    if not food or food.role not in WEIGHED or "cooked" in food.forms or line.optional or len(line.resolved.wanted) > 1:
        return False
    if line not in column.body.lines or line.index in column.body.doubtful or line.ingredient.quantity_max:
        return False
    return is_sure(line, column)


def _name(family: str, lines: Sequence[Line]) -> str:
    """The food base's name for a row is used only when the authors use it, or do not agree on one of their own."""
    said = [set(stems(line.text)) for line in lines]
    if all(words.issuperset(stems(family)) for words in said):
        return family
    names = (
        with_capitals(line.ingredient.line[term.start : term.end], line.food)
        for line in lines
        for term in mentions_in(line.ingredient.line)
        if line.food and any(food.family == family for food in term.foods) and not term.otherwise
    )
    shared = (name for name in names if all(words.issuperset(stems(name)) for words in said))
    return next(shared, family)


def _written(line: Line, name: str, with_part: bool) -> tuple[str, str]:
    item = line.ingredient
    text = _PRICE.sub("", item.line[: _end_of_what_matters(line)]).strip(" ,(")
    start = item.head[1] if item.head[0] == 0 and item.quantity else 0
    amount, words = text[:start].strip(), text[start:].strip()
    # A bare number needs its noun.
    words = "" if amount and item.unit and stems(words) == stems(name) else _short(words)
    optional = "optional" * (line.optional and "optional" not in words.lower())
    part = re.sub(r"(?i)^for (?:the )?| ?\(.{0,200}", "", line.part).strip(" :-") * with_part
    said = ", ".join(filter(None, (words, optional)))
    return amount, f"{said} ({part})".strip() if part else said


def _end_of_what_matters(line: Line) -> int:
    """The end of the last clause with a food or an amount. What follows only says how to cut it, or is a remark."""
    item = line.ingredient
    foods = (term.end for term in mentions_in(item.line, item.language or ENGLISH))
    # "Paprika, smoked" ends in a word of its name.
    own = set(stems(line.food.key)) if line.food else set()
    words = (word.end() for word in re.finditer(r"\w+", item.line) if own.intersection(stems(word[0])))
    last = max(item.head[1], item.food_place[1], *foods, *words, *(one.end for one in item.measures))
    if last <= item.head[1]:
        return len(item.line)
    depth = 0
    for mark in _BRACKET_OR_COMMA.finditer(item.line):
        if mark.start() >= last and not depth:
            return mark.start()
        depth = max(0, depth + (mark[0] == "(") - (mark[0] == ")"))
    return len(item.line)


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_CELL else text[:LONGEST_CELL].rsplit(" ", 1)[0].rstrip(",;") + "…"


def _unlisted(sort: str, name: str, column: Column) -> Cell:
    """The cell of a food that has no line in this row. It speaks only of the list, and any unread line may hold it."""
    if _is_elsewhere(sort, name, column):
        return Cell((), None, "elsewhere")
    unsure = (line.text for line in column.lines if not line.checked)
    hinted = any(sort_of(food) == sort for text in unsure for food in foods_in(text, column.english))
    unread = sum(not one[0].food for line in column.lines for one in line.resolved.wanted)
    doubtful = hinted or unread > FEW_UNREAD or unread >= len(column.lines)
    return Cell((), None, "unknown" if unread or doubtful else "absent", doubtful=doubtful)


@lru_cache(maxsize=256)
def _sorts_named(line: Line) -> frozenset[str]:
    """Those of its choices and asides too, as in "gnocchi (or 3 potatoes)"."""
    terms = mentions_in(line.ingredient.line, line.ingredient.language or ENGLISH)
    foods = (*(one.food for one in line.resolved.named), *(term.foods[0] for term in terms if term.foods))
    return frozenset(sort_of(food) for food in foods if food)


def _is_elsewhere(sort: str, name: str, column: Column) -> bool:
    """Pecans are nuts, onion powder is made of onion, and golden raisins are raisins. Beef stock is not beef."""
    ending = re.compile(rf"(?i)\b{re.escape(name)}(?:e?s)?\b(?![ -](?!(?:or|and|for|to)\b)[a-z])")
    # Chillies go by many names, which have rows of their own.
    hot = sort == "chilli" and any(food.role == "heat" for food in column.listed)
    return hot or any(
        (line.food and (line.food.is_a(sort) or line.food.source == sort or sort in _sorts_named(line)))
        or (line.food and any(sort_of(kind) == sort for kind in line.food.lineage))
        or (column.english and ending.search(line.text))
        for line in column.lines
    )
