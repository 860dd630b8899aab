"""Deciding which swaps a household needs in a recipe, and for which lines Trivet knows none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from kitchen.analysis.lines import Line
from kitchen.analysis.warnings import AVOIDED, Pick, avoided_tags, clashes, concerns_of, warnings_for
from kitchen.comparison.columns import Column
from kitchen.comparison.phrases import listed
from kitchen.food.base import Food
from kitchen.food.lookup import foods_in
from kitchen.ingredients import parse_ingredient
from kitchen.portions import Portion
from kitchen.recipe import Recipe
from kitchen.table import Table
from kitchen.version.changes import Change
from kitchen.version.headings import retitled
from kitchen.version.joining import joined
from kitchen.version.leftovers import checked
from kitchen.version.omissions import left_off, left_out
from kitchen.version.placing import amount_of
from kitchen.version.rewording import CLAIM, relined
from kitchen.version.side_parts import part_left_off
from kitchen.version.stand_ins import WITH, StandIn, written
from kitchen.version.swap_table import (
    FLAX,
    IDEA,
    LEAVE_OUT,
    NO_SWAP,
    Row,
    is_measured,
    is_minor,
    is_simple,
    only_goes_on_top,
    rows_fitting,
)
from kitchen.version.unlisted_notes import step_notes

STILL_THERE = "The list and steps below are still written for the {}."
WHOLE_PART = (
    "It is in an optional part, which is still written out below. If that part needs it, leave the whole part out."
)
UNBOUND = (
    "With neither gluten nor egg, little holds this batter together, so it may turn out gummy or break up. Choose a "
    "blend with xanthan gum, and cook a little first if you can. A recipe with eggs, or one written to be gluten-free, "
    "is a surer way."
)
LEAST_FOR_A_BATTER = 50
"""Grams. Less flour may only dust the tin."""
BINDING = frozenset({"flour", "fat", "egg", "milk", "cream"})
_GRAIN = re.compile(r"(?i)\b(?:(?:whole[ -]?)?(?:wheat|rye|spelt|barley|durum|semolina)|wholemeal|pumpernickel)\b ?")
"""There is no gluten-free rye bread."""
_NO_PART_OF_A_NAME = re.compile(
    r"(?i)^(?:(?:this|these|all|more|some|just|your|my|the|an?|any|other|another|recipe|(?:equal|same) amounts?|of) )+"
)
_BY_WEIGHT = re.compile(r"Take (?:about )?(half |twice )?the (?:same |meat’s )?weight")
TRIMMINGS = frozenset({"vegetable", "aromatic", "fruit", "herb", "spice", "heat", "nut", "confection", "flavouring"})
"""The roles of foods that a dish holds together without."""


@dataclass(frozen=True, slots=True)
class Gap:
    """A line that goes against the household, and that stays as it is written."""

    line: Line
    concerns: tuple[str, ...]
    why: str
    title: str = ""
    idea: bool = False
    """It tells the cook what to do instead."""
    buy: str = ""
    """What to buy in place of a meat or a fish, as a line of a list."""

    def to_buy(self, portion: Portion) -> str:
        """That, in the portion's size and units."""
        if not self.buy[:1].isnumeric():
            return self.buy
        return replace(portion, original=Recipe("", (self.buy,), (), language="en")).recipe.ingredients[0]


Swap = StandIn | Change
"""Whether a food can be left out depends on how the steps read without it, so that is written as it is decided."""


@dataclass(frozen=True)
class Swaps:
    """A recipe is ranked by what is decided. The steps are reworded only when `changes` is read."""

    column: Column
    table: Table
    decided: tuple[Swap, ...]
    gaps: tuple[Gap, ...]
    against: frozenset[int]
    """The lines that surely go against the table."""
    parts: tuple[Change, ...] = ()
    """Those that leave a whole part off."""

    @cached_property
    def changed(self) -> frozenset[int]:
        """The indexes of the lines that a swap changes."""
        return frozenset(index for one in (*self.decided, *self.parts) for index in _lines_of(one))

    @cached_property
    def going(self) -> frozenset[int]:
        """Those, and the lines that go against the table and have no swap."""
        return self.changed | {gap.line.index for gap in self.gaps}

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        column, avoided = self.column, avoided_tags(self.table)
        # The flour of a crust that stays is not reworded with that of its filling.
        going = self.against - {gap.line.index for gap in self.gaps if gap.line.food and gap.line.food.role == "flour"}
        each = [one if isinstance(one, Change) else written(column, one, avoided, going) for one in self.decided]
        changes = [retitled(column, one, self.changed, avoided) for one in joined(column, each)]
        made = [*(checked(column, one, [*changes, *self.parts], avoided) for one in changes), *self.parts]
        # A note on the butter does nothing for a vegan while the beef stays.
        stuck = (what for gap in self.gaps if not (gap.idea or gap.line.optional) for what in gap.concerns)
        lost = {tag for what in stuck for tag in AVOIDED.get(what, {what})}
        return (*made, *step_notes(column, made, avoided - lost))


def _lines_of(swap: Swap) -> list[int]:
    return [swap.line.index] if isinstance(swap, StandIn) else [index for index, _ in swap.lines]


@lru_cache(maxsize=64)
def swaps_for(column: Column, table: Table) -> Swaps:
    """Only what a line is sure to contain is swapped. What depends on the brand is left to its warning."""
    swaps = _swaps(column, table, ())
    # A part goes whole when it has a line with no swap, or when it is optional and is named for a food that goes.
    lines = [gap.line for gap in swaps.gaps if not gap.idea or gap.line.optional]
    omissions = (one for one in swaps.decided if isinstance(one, Change))
    out = (column.analysis.lines[index] for one in omissions for index, texts in one.lines if not texts)
    lines += [line for line in out if _heads_its_part(column, line)]
    parts = {line.part: one for line in reversed(lines) if (one := part_left_off(column, line, avoided_tags(table)))}
    return _swaps(column, table, tuple(parts.values())) if parts else swaps


def is_chancy(column: Column, table: Table) -> bool:
    """A swap that the household needs may well spoil this recipe, so it is a harder change than the others."""
    return any(isinstance(one, StandIn) and one.chancy for one in swaps_for(column, table).decided)


def _heads_its_part(column: Column, line: Line) -> bool:
    named = foods_in(line.part, column.english) if line.part else ()
    return any(line.food and line.food.is_a(food.key) for food in named)


def _swaps(column: Column, table: Table, parts: tuple[Change, ...]) -> Swaps:
    off = {index for one in parts for index, _ in one.lines}
    warnings = warnings_for(column.recipe, table)
    against: dict[int, list[str]] = {}
    for clash in warnings.clashes:
        for index in dict.fromkeys(one.line for one in clash.causes if one.certain and one.line is not None):
            if index not in column.made_here | off:
                against.setdefault(index, []).append(clash.what)
    # Vegetable stock does nothing for a vegetarian while the beef stays, so the likeliest gaps are looked at first.
    lines = sorted((column.analysis.lines[index] for index in against), key=lambda line: not _is_mainstay(line))
    found: dict[int, Swap | Gap | None] = {}
    lost: set[str] = set()
    for line in lines:
        concerns = tuple(against[line.index])
        moot = lost.issuperset(concerns) and _has_a_stand_in(column, line, table)
        found[line.index] = swap = None if moot else _swap(column, line, concerns, table, frozenset(against))
        # A baker may have a stand-in of their own for eggs, and then needs the other swaps.
        baked_egg = line.food and line.food.role == "egg" and "soft crumb" in column.family.kinds
        lost.update(concerns if isinstance(swap, Gap) and not (line.optional or swap.idea or baked_egg) else ())
    found = dict(sorted(found.items()))
    gaps = tuple(one for one in found.values() if isinstance(one, Gap))
    changes = [one for index, one in found.items() if isinstance(one, Swap) and not lost >= set(against[index])]
    picks = (pick for pick in warnings.picks if pick.line not in found and pick.line not in off)
    changes += [one for pick in picks if (one := _picked(column, pick, table))]
    settled = {*found, *off, *(pick.line for pick in warnings.picks)}
    changes += [one for line in column.lines if line.index not in settled and (one := _narrowed(column, line, table))]
    return Swaps(column, table, tuple(changes), gaps, frozenset(against), parts)


def _is_mainstay(line: Line) -> bool:
    return not line.food or line.food.role in ("meat", "seafood", "egg", "flour", "cheese")


def _has_a_stand_in(column: Column, line: Line, table: Table) -> bool:
    """It is far quicker to tell than to make."""
    rows = rows_fitting(column, line)
    row = next((row for row in rows if not _risks(_name_of(row, column, line), table)[0]), None)
    if not row or row.idea:
        return False
    return row.instead not in (NO_SWAP, LEAVE_OUT, FLAX) and "gluten-free" not in row.instead


def _swap(column: Column, line: Line, concerns: tuple[str, ...], table: Table, going: frozenset[int]) -> Swap | Gap:
    doubtful: Swap | None = None
    spare = line.optional or line.garnish
    for row in rows_fitting(column, line):
        name = _name_of(row, column, line)
        sure, possible = _risks(name, table)
        if row.instead == NO_SWAP or row.idea:
            if not (spare or sure or possible):
                return doubtful or _gap(column, line, concerns, name, row.note)
            continue
        if sure or (possible and doubtful) or not (change := _by_row(row, name, column, line, table, going)):
            continue
        if not possible:
            return change
        # It is kept only if no later row is free of doubt.
        doubtful = replace(change, why=f"{change.why} Check its label for {listed(possible)}.".strip())
    if doubtful:
        return doubtful
    trimming = is_simple(line) and line.food and line.food.role in TRIMMINGS
    if spare or (trimming and only_goes_on_top(column, line)):
        return _spared(column, line, concerns, table, going)
    if trimming and set(concerns) <= set(table.without) and is_minor(column, line):
        return left_out(column, line, "", going) or _gap(column, line, concerns, LEAVE_OUT)
    return _gap(column, line, concerns, NO_SWAP)


def _spared(column: Column, line: Line, concerns: tuple[str, ...], table: Table, going: frozenset[int]) -> Change | Gap:
    """What is optional, or only for serving, is left out."""
    # An optional biscuit still needs its flour, but a topping with no amount holds nothing together.
    binds = line.food and line.food.role in BINDING and line.ingredient.quantity is not None
    if binds and not (line.ingredient.optional or line.garnish):
        return replace(_gap(column, line, concerns, NO_SWAP), why=WHOLE_PART)
    note = "That line is optional." if line.optional else "That only goes on or beside the dish."
    without = (
        left_out(column, line, note, going, anyhow=True) if is_simple(line) else left_off(column, line, note, table)
    )
    return without or _gap(column, line, concerns, LEAVE_OUT)


def _gap(column: Column, line: Line, concerns: tuple[str, ...], instead: str, note: str = "") -> Gap:
    """Of a line of several foods, only those that go against the table are named."""
    tags = {tag for what in concerns for tag in AVOIDED.get(what, {what})}
    unfit = [
        line.ingredient.line[one.start : one.end].lower() for one, *_ in line.resolved.wanted if one.contains & tags
    ]
    word = listed(unfit) if unfit and len(line.resolved.wanted) > 1 else column.word_for(line)
    titles = {NO_SWAP: f"Trivet knows no swap for the {word}", LEAVE_OUT: f"Leave out the {word}"}
    replaced = "home-made" if instead.startswith("bought ") else f"the {word}"
    title = titles.get(instead, f"Try {instead} in place of {replaced}")
    flesh = line.food and line.food.role in ("meat", "seafood") and instead not in titles
    buy = f"{_amount_for(line, note)} {instead}".strip() if flesh else ""
    if not buy[:1].isdigit() or line.ingredient.unit == "cup":
        note = _BY_WEIGHT.sub(lambda found: f"Take about {found[1] or ''}as much", note)
    return Gap(line, concerns, f"{note} {STILL_THERE.format(word)}".strip(), title, instead != NO_SWAP, buy)


def _amount_for(line: Line, note: str) -> str:
    """The share of the line's amount that an idea takes. A count of pieces becomes their weight."""
    if not (found := _BY_WEIGHT.search(note)) or len(line.resolved.wanted) > 1:
        return ""
    share = {"half ": 0.5, "twice ": 2}.get(found[1], 1)
    if is_measured(line):
        return amount_of(line, share)
    return f"{max(1, round(line.grams * share / 25)) * 25} g" if line.grams else ""


def _name_of(row: Row, column: Column, line: Line) -> str:
    name = row.instead.removeprefix(IDEA).removeprefix("half ")
    if "{food}" not in name:
        return name
    return name.replace(
        "{food}", _GRAIN.sub("", column.word_for(line)).strip() or (line.food.role if line.food else "")
    )


@lru_cache(maxsize=256)
def _risks(name: str, table: Table) -> tuple[bool, tuple[str, ...]]:
    """Whether a stand-in surely goes against the table, and which of its allergens some brands of it hold."""
    if name in (LEAVE_OUT, NO_SWAP, FLAX):
        return False, ()
    found = clashes(Recipe("", tuple(f"1 cup {one}" for one in name.split(WITH)), (), language="en"), table)
    return any(clash.certain for clash in found), tuple(clash.what for clash in found if clash.allergy)


def _by_row(row: Row, name: str, column: Column, line: Line, table: Table, going: frozenset[int]) -> Swap | None:
    if row.instead == LEAVE_OUT:
        return left_out(column, line, row.note, going, anyhow=line.food is not None and line.food.role == "egg")
    if row.instead == FLAX and not _is_whole_eggs(column, line):
        return None
    if "gluten-free" in name and "gluten" not in concerns_of(table):
        return None
    chancy = "gluten-free" in name and _binds_alone(column, line, going)
    return StandIn(line, name, UNBOUND if chancy else row.note, row, chancy=chancy)


def _binds_alone(column: Column, line: Line, going: frozenset[int]) -> bool:
    """It is the flour of a batter that has no egg, or that loses its egg too."""
    if not line.food or line.food.role != "flour" or (line.grams or 0) < LEAST_FOR_A_BATTER:
        return False
    eggs = (one for one in column.lines if "eggs" in one.resolved.contains and one.index not in going)
    return not column.family.kinds.isdisjoint({"batter", "soft crumb"}) and not any(eggs)


def _is_whole_eggs(column: Column, line: Line) -> bool:
    """They are counted, are never separated, and go into a mixture together."""
    uses = [use.extent for step in column.analysis.steps for use in step.uses if use.line == line.index]
    stated = (one for step in column.analysis.steps for one in step.amounts if one.food == line.food)
    whole = uses == ["all"] or (uses == ["stated"] and [one.amount for one in stated] == [line.ingredient.amount])
    if not line.ingredient.quantity or line.ingredient.unit or not whole or not column.english:
        return False
    return all(food.source != "egg" for food in column.spoken_of | column.listed)


def _picked(column: Column, pick: Pick, table: Table) -> StandIn | None:
    """The recipe's own alternative, where it takes the same amount."""
    line = column.analysis.lines[pick.line]
    if len(line.resolved.wanted) > 1 or any(one.start >= line.ingredient.head[1] for one in line.ingredient.measures):
        return None
    # Where the first choice is only in doubt, its label decides, and the warning says so.
    if not (line.resolved.wanted[0][0].contains & avoided_tags(table) or CLAIM.match(pick.use) or table.without):
        return None
    # "Any other milk" is no help to someone who must avoid some of them.
    # Nor is "stock", where it is chicken stock that they avoid.
    other = parse_ingredient(f"1 cup {pick.use}", "en").known
    broader = other and line.food and other.key != line.food.key and line.food.is_a(other.key)
    if broader or re.match(r"(?i)(?:any|other|another)\b", pick.use) or _risks(pick.use, table)[1]:
        named = _swap(column, line, (), table, frozenset())
        if isinstance(named, StandIn):
            return named
    if not other or not line.food or (other.role != line.food.role and line.ingredient.quantity is not None):
        return None
    if (other.key == line.food.key and not CLAIM.match(pick.use)) or _risks(pick.use, table)[0]:
        return None
    return StandIn(line, _NO_PART_OF_A_NAME.sub("", pick.use), "The recipe itself offers this choice.", food=other)


def _offered(line: Line, foods: list[Food]) -> Iterator[str]:
    """In the author's words, where those are a whole name."""
    for one in line.resolved.named:
        if one.food and one.food in foods:
            words = line.ingredient.line[one.start : one.end].lower()
            yield words if parse_ingredient(words).known == one.food and len(words.split()) < 3 else one.food.key


def _narrowed(column: Column, line: Line, table: Table) -> StandIn | None:
    """A line that suits the table loses an example or a second choice that does not: "milk (I used almond milk)"."""
    if len(line.resolved.wanted) != 1 or not line.food or line.ingredient.quantity is None:
        return None
    first, *rest = line.resolved.wanted[0]
    avoided = avoided_tags(table)
    unfit = [one.food for one in rest if one.food and one.food.key != line.food.key and one.contains & avoided]
    # The "cheesecake" of "biscuits, as for any cheesecake" is the dish, and no choice.
    dish = foods_in(column.recipe.title, column.english) if unfit else ()
    if all(food in dish and food.role != line.food.role for food in unfit):
        return None
    # Of "chocolate (dark or milk)" it is the dark that is left.
    kinds = [one.food for one in rest if one.food and one.food.is_a(line.food.key) and not one.contains & avoided]
    named = [(food.key, food) for food in kinds if column.english and any(one.is_a(line.food.key) for one in unfit)]
    for name, food in (*named, (line.ingredient.line[first.start : first.end], line.food), (line.food.key, line.food)):
        text = relined(line, name)
        same = parse_ingredient(text, column.analysis.language).known == food
        if same and not any(clash.certain for clash in clashes(Recipe("", (text,), ()), table)):
            break
    else:
        return None
    why = f"The recipe also offers {listed(dict.fromkeys(_offered(line, unfit)), 'or')}, which your table avoids."
    return StandIn(line, name, why, food=food, narrows=True)
