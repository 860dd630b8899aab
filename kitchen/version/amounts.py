"""A forgiving amount that is well outside the usual, where another recipe shows the usual one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from kitchen.analysis.lines import Line
from kitchen.comparison.columns import Column
from kitchen.comparison.tips import Tip, read_tips
from kitchen.comparison.weighing import is_sure
from kitchen.draft import Evidence
from kitchen.measures.amounts import Amount
from kitchen.measures.conversion import round_amount
from kitchen.measures.scaling import scale_line
from kitchen.measures.units import METRIC, in_unit, write_amount
from kitchen.version.changes import Change
from kitchen.version.placing import cut_down, note_at, place_in_list, sentence_of, serving_note

FAR_ABOVE = 4
WELL_OUTSIDE, LEAST_GAP, MOST_TIMES = 1.15, 1.6, 1.5
"""How far the base must be from the usual amount and from the lender's, and the most that is added, against its own."""


@dataclass(frozen=True, slots=True)
class _Weighed:
    column: Column
    lines: tuple[Line, ...]
    against: tuple[Line, ...]

    @property
    def value(self) -> float:
        return 100 * _grams(self.lines) / _grams(self.against)


@cache
def amounts() -> tuple[Tip, ...]:
    return read_tips("amounts.txt")


def amounts_for(base: Column, columns: Sequence[Column], swapped: set[int]) -> Iterator[tuple[int, Change]]:
    """Each comes after its weight."""
    for row in amounts():
        if row.kinds.isdisjoint(base.family.kinds) or base.is_a_cross or not (own := _weighed(row, base)):
            continue
        lines = [one for one in own.lines if one.food in row.foods("has")]
        if len(lines) != 1 or not swapped.isdisjoint(one.index for one in (*own.lines, *own.against)):
            continue
        least, most = float(row.facts.get("least", 0)), float(row.facts.get("most", "inf"))
        # A lender with several times the least is as unusual as the base.
        most = min(most, FAR_ABOVE * least) if least else most
        alike = (one for one in columns if one is not base and one.family is base.family and not one.is_a_cross)
        usual = [other for one in alike if (other := _weighed(row, one)) and least <= other.value <= most]
        apart = [one for one in usual if max(one.value / own.value, own.value / one.value) >= LEAST_GAP]
        outside = own.value < least / WELL_OUTSIDE if least else own.value > most * WELL_OUTSIDE
        if apart and outside:
            lender = min(apart, key=lambda one: abs(one.value - own.value))
            if change := _change(row, lines[0], own, lender):
                yield row.weight, change


def _grams(lines: Sequence[Line]) -> float:
    return sum(float(one.grams or 0) for one in lines)


def overruling(line: Line, base: Column) -> str:
    """A sentence to follow a cut in the list, if a step has an amount of its own."""
    stated = any(use.line == line.index and use.extent == "stated" for step in base.analysis.steps for use in step.uses)
    return " Use the list’s amount in place of the one that a step gives." * stated


def _word_for_all(*each: tuple[Column, Sequence[Line]]) -> str:
    """Chuck and shin are both beef, and beef and lamb are both meat."""
    words = {column.word_for(line) for column, lines in each for line in lines}
    foods = [line.food for _, lines in each for line in lines if line.food]
    plural = "s" * any(word.endswith(f"{foods[0].family}s") for word in words)
    families = {food.family + plural for food in foods}
    return next((one.pop() for one in (words, families) if len(one) == 1), foods[0].role)


def _weighed(row: Tip, column: Column) -> _Weighed | None:
    """Only the part of the list that has the food weighed against, so a cake's sugar is not its berries'."""
    against = [one for one in column.lines if one.food in row.foods("per") and not one.optional and not one.garnish]
    parts = {one.part for one in against}
    lines = [one for one in column.lines if one.food in row.foods("has") or one.food in row.foods("also")]
    lines = [one for one in lines if not one.optional and one.ingredient.quantity is not None]
    if "most" in row.facts:
        lines = [one for one in lines if one.part and one.part in parts]
    else:
        lines = [one for one in lines if one in column.body.lines]
    if len(parts) != 1 or not lines or not all(one.grams and is_sure(one, column) for one in (*lines, *against)):
        return None
    return _Weighed(column, tuple(lines), tuple(against))


def _change(row: Tip, line: Line, own: _Weighed, lender: _Weighed) -> Change | None:
    base, amount, factor = own.column, line.ingredient.amount, lender.value / own.value
    food, place = base.word_for(line), sentence_of(base, base.first_used.get(line.index))
    if not amount or not place:
        return None
    added: tuple[tuple[int, str], ...] = ()
    share, parts = ("half", 2) if factor > 0.4 else ("a third", 3) if factor > 0.28 else ("a quarter", 4)
    lines = cut_down(line, Fraction(1, parts)) if factor < 1 else ()
    if factor < 1:
        note = note_at(base, place, row.facts["add"].format(share=share) + overruling(line, base), leads=True)
    else:
        times = min((factor - 1) * _grams(own.lines) / _grams([line]), MOST_TIMES)
        more = Fraction(max(1, int(2 * times)), 2)
        extra = Amount(amount.quantity * more, amount.unit)
        if not (in_unit(extra, "ml") or in_unit(extra, "g")):
            return None
        last = serving_note(base, row.facts["add"].format(food=food)) if "add" in row.facts else None
        if last or len(line.ingredient.measures) > 1 + len(line.ingredient.also):
            written = write_amount(round_amount(extra, "metric" if amount.unit in METRIC else "us"))
            added = ((place_in_list(base, line), f"{written} extra {food}"),)
            note = last or note_at(base, place, f"Add the extra {food} at the same time as the rest.")
        else:
            lines = ((line.index, (f"{scale_line(line.text, 1 + more)} (increased)",)),)
            note = note_at(base, place, f"The list now has more {food}.{overruling(line, base)}")
    how = "much less" if factor < 1 else "far more"
    against = _word_for_all((base, own.against), (lender.column, lender.against))
    what = row.facts.get("name") or _word_for_all((base, own.lines), (lender.column, lender.lines))
    return Change(
        f"amount-{row.name.replace(' ', '-')}",
        "borrowing",
        row.title.format(food=food),
        f"For its weight of {against}, {lender.column.called} uses {how} {what} than {base.called} does. {row.why}",
        tuple(Evidence(one.column.id, each.text) for one in (own, lender) for each in (*one.lines, *one.against)),
        lines=lines,
        added=added,
        source_id=lender.column.id,
        notes=(note,),
    )
