"""Foods, such as salt, wine or a squeeze of lime, that another recipe has and the base has not."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from kitchen.analysis import analyse
from kitchen.analysis.lines import Line
from kitchen.analysis.warnings import clashes
from kitchen.comparison.columns import Column
from kitchen.comparison.food_sets import food_set
from kitchen.comparison.methods import choices_of
from kitchen.comparison.phrases import listed
from kitchen.comparison.tips import LONGEST_QUOTE, Tip, bounded, has_plenty, read_tips
from kitchen.draft import Evidence
from kitchen.recipe import Recipe
from kitchen.table import Table
from kitchen.version.changes import Change, Note
from kitchen.version.placing import (
    amount_of,
    cut_down,
    first_step,
    note_at,
    place_in_list,
    sentence_adding,
    serving_note,
)

FARTHEST_RATE = 3
"""A lender with this many times more or less than the usual amount uses the food for something else."""
_DRIED = re.compile(r"(?i)\b(?:dried|ground|powder|seeds?|zest)\b")
_FOR_THE_TOP = re.compile(r"(?i)\b(?:to serve|serving|garnish\w*|toppings?)\b")
_PUT_ON_TOP = r"\b(?:serve|serving|garnish\w*|top(?:ped)? with|on top)\b"
_COOKS = re.compile(r"\b(?:cook|simmer|bake|roast|grill|fry|sear|boil|broil|marinate)\b")
_HEDGE = re.compile(r"\b(?:if|optional\w*|alternative\w*|instead)\b")


@cache
def touches() -> tuple[Tip, ...]:
    return read_tips("touches.txt")


def touches_for(
    base: Column, columns: Sequence[Column], table: Table, swapped: set[int]
) -> Iterator[tuple[int, Change]]:
    """Each comes after its weight. A base whose list is not well read may have the food already, so it gets none."""
    if not base.sentences or sum(not line.food for line in base.lines) > 1:
        return
    for touch in touches():
        facts, kinds = touch.facts, touch.kinds & base.family.kinds
        if not kinds or touch.finds("unless", base.wording) or not touch.allows("also", base.wording):
            continue
        if any(base.analysis.lines[index].food in touch.foods("about") for index in swapped):
            continue
        if any(food in touch.foods("has") for food in base.listed):
            continue
        others = (one for one in columns if one is not base and not one.is_a_cross and kinds & one.family.kinds)
        lenders = {one: line for one in others if (line := _lent(touch, one)) and _uses_alike(touch, one, line)}
        new, lenders = _measured(touch, base, lenders) if "per" in facts else (facts["line"], lenders)
        if not new or not (lenders or "own" in facts) or not (placed := _placed(touch, base, swapped)):
            continue
        if clashes(Recipe("", (facts["line"],), ()), table) or not has_plenty(touch, base):
            continue
        names = {one.word_for(line) if one.english else facts["name"] for one, line in lenders.items()}
        name = names.pop() if len(names) == 1 else facts["name"]
        who = f"{listed(one.called for one in lenders)} use{'s' * (len(lenders) == 1)} {name}."
        why = touch.why.format(base=base.called)
        lent = tuple(Evidence(one.id, line.text) for one, line in lenders.items())
        if saying := next(((one, words) for one in lenders if (words := _finishing(touch, one))), None):
            who, lent = f"{saying[0].called} says: “{saying[1]}”", (Evidence(saying[0].id, saying[1]),)
        (index, note, quotes), anchor = placed, _anchor(touch, base)
        change = Change(
            f"borrow-{touch.name.replace(' ', '-')}",
            "borrowing",
            touch.title,
            f"{why} {who}" if lenders else why,
            lent or tuple(Evidence(base.id, one) for one in quotes),
            lines=cut_down(anchor, Fraction(facts["less"])) if anchor and "less" in facts else (),
            added=((index, new),),
            notes=(note,) if note else (),
            first_step=first_step(facts.get("first", "")),
            source_id=lent[0].recipe_id if lent else "",
        )
        yield touch.weight, change


def _measured(touch: Tip, base: Column, lenders: dict[Column, Line]) -> tuple[str, dict[Column, Line]]:
    """The new line, with one lender's amount for the food that it goes with, or else the usual one, and that lender."""
    grams, _, foods = touch.facts["per"].partition(" ")
    usual = analyse(Recipe("", (touch.facts["line"],), ())).lines[0]
    ours, rate = _weight(base, foods), float(usual.grams or 0) / float(grams)
    for lender, line in lenders.items() if ours else ():
        theirs = _weight(lender, foods)
        alike = theirs and 1 / FARTHEST_RATE <= float(line.grams or 0) / theirs / rate <= FARTHEST_RATE
        if alike and (amount := amount_of(line, ours / theirs)):
            return f"{amount} {lender.word_for(line) if lender.english else touch.facts['name']}", {lender: line}
    return f"{amount_of(usual, ours / float(grams))} {usual.ingredient.food}" if ours else "", {}


def _weight(column: Column, foods: str) -> float:
    weights = [one.grams for one in column.body.lines if one.food in food_set(foods) and not one.optional]
    return float(sum(filter(None, weights))) if all(weights) else 0


def _anchor(touch: Tip, base: Column) -> Line | None:
    own = (one for one in base.body.lines if one.food in touch.foods("with") and one.index not in base.body.doubtful)
    return max(own, key=lambda one: one.grams or 0, default=None)


def _lent(touch: Tip, lender: Column) -> Line | None:
    """Dried basil is no reason to buy fresh, and what is in an icing is no reason to put it in a cake."""
    lines = lender.body.lines if "with" in touch.facts else lender.lines
    sure = (line for line in lines if line.food in touch.foods("has") and line.checked)
    raw = touch.facts["line"].endswith("to serve")
    return next(
        (one for one in sure if not (raw and one.food and one.food.role == "herb" and _DRIED.search(one.text))), None
    )


def _finishing(touch: Tip, lender: Column) -> str:
    """The sentence in which the lender puts the food in, once its cooking is over."""
    if "says" not in touch.facts:
        return ""
    for one in reversed(lender.sentences):
        if _COOKS.search(one.lower):
            break
        if touch.finds("says", one.lower) and len(one.text) <= LONGEST_QUOTE and not _HEDGE.search(one.lower):
            return one.text
    return ""


def _uses_alike(touch: Tip, lender: Column, line: Line) -> bool:
    """A recipe that stirs a food into its dough is not the source of scattering it on top."""
    served = touch.facts["line"].endswith("to serve")
    if not (served or "alike" in touch.facts):
        return True
    if _finishing(touch, lender):
        return True
    if served and (line.garnish or _FOR_THE_TOP.search(f"{line.part} {line.text}")):
        return True
    name = lender.word_for(line).lower().rpartition(" ")[2]
    naming = [one.lower for one in lender.sentences if name in one.lower]
    return any(map(bounded(touch.facts.get("alike", _PUT_ON_TOP)).search, naming[-1:] if served else naming))


def _placed(touch: Tip, base: Column, swapped: set[int]) -> tuple[int, Note | None, list[str]] | None:
    """The line that the new one follows, its note unless that is a first step, and the base's words that bear on it."""
    facts = touch.facts
    anchor = _anchor(touch, base)
    if "with" in facts:
        if not anchor or anchor.index in swapped or anchor.optional:
            return None
        if "first" in facts:
            return place_in_list(base, anchor), None, [anchor.text]
        if not base.body.settled or not (place := sentence_adding(base, anchor)):
            return None
        text = facts["add"].format(anchor=base.word_for(anchor))
        return place_in_list(base, anchor), note_at(base, place, text), [place.text]
    if "at" not in facts:
        if choices_of(base) or not (note := serving_note(base, facts["add"])):
            return None
        # That a recipe lacks something is shown only by all of its list.
        return place_in_list(base), note, [one.text for one in base.lines]
    places = [one for one in base.sentences if touch.finds("at", one.lower)]
    places = {"first": places[:1], "last": places[-1:]}.get(facts.get("which", ""), places)
    if len(places) != 1 or _HEDGE.search(places[0].lower) or choices_of(base):
        return None
    note = note_at(base, places[0], facts[touch.place], leads=touch.place == "before")
    return place_in_list(base, step=note.step), note, [places[0].text]
