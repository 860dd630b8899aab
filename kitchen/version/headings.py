"""Renaming the headings that are named for a food that has gone."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kitchen.comparison.columns import Column
from kitchen.comparison.phrases import capital
from kitchen.food.base import Food, Tags
from kitchen.food.terms import Term, mentions_in
from kitchen.food.vocabulary import ENGLISH, vocabulary
from kitchen.version.changes import Change, Edit
from kitchen.version.rewording import CLAIM, with_claim_on

_GOES_ON = re.compile(r" (?!and\b|or\b|with\b|for\b)[^\W\d]", re.I)
_AND_AFTER = re.compile(r"(?:,| and| &) (?=[^\W\d])", re.I)
_AND_BEFORE = re.compile(r"(?:,| and| &) $", re.I)


def retitled(column: Column, change: Change, going: frozenset[int], avoided: Tags) -> Change:
    """Both those of the list and those among the steps. `going` are all the lines that change."""
    if not column.english or (not change.stand_in and change.lines[0][1]):
        return change
    gone = [column.analysis.lines[index] for index, _ in change.lines]
    name = change.stand_in.split(" soured ")[0].removeprefix("cooked ").removeprefix("unsweetened ")
    staying = [line.food for line in column.lines if line.food and line.index not in going]

    def edits(index: int, text: str) -> Iterator[Edit]:
        for term in (_before_its_part(text, one) for one in mentions_in(text)):
            unfit = term.foods[0].contains & avoided and not CLAIM.search(text[: term.start].lower())
            line = next((one for one in gone if one.food and _names(term, [one.food])), None)
            if unfit and line and not _names(term, staying):
                claim = CLAIM.match(name)
                said = with_claim_on(claim[0], text[term.start : term.end], name, line) if claim else name
                yield from _renamed(index, text, term, said)

    in_list = (edit for index, one in enumerate(column.recipe.sections) for edit in edits(index, one.title))
    in_steps = (edit for step in column.analysis.steps if step.heading for edit in edits(step.index, step.text))
    return replace(change, headings=tuple(in_list), edits=(*change.edits, *in_steps))


def _names(term: Term, foods: list[Food]) -> bool:
    return any(food.is_a(named.key) for named in term.foods for food in foods)


def _before_its_part(text: str, term: Term) -> Term:
    """A "graham cracker crust" is named for its crackers."""
    if len(term.words) > 1 and term.words[-1] in vocabulary(ENGLISH).notes["section"]:
        first = mentions_in(text[: term.end - len(term.words[-1])])
        return first[-1] if first and first[-1].start == term.start else term
    return term


def _renamed(index: int, text: str, term: Term, name: str) -> Iterator[Edit]:
    """What is left out leaves a heading only where other words remain."""
    start, end = term.start, term.end
    if name:
        name = name.removesuffix("s") if _GOES_ON.match(text, end) else name
        long_words = [word for word in text.split() if len(word) > 3]
        if len(long_words) > 1 and all(word[0].isupper() for word in long_words):
            name = name.upper() if text.isupper() else " ".join(map(capital, name.split()))
        yield Edit(index, (start, end), name if start else capital(name))
    elif before := _AND_BEFORE.search(text, 0, start):
        yield Edit(index, (before.start(), end), "")
    elif (joint := _AND_AFTER.match(text, end)) or _GOES_ON.match(text, end):
        rest = joint.end() if joint else end + 1
        yield Edit(index, (start, rest + 1), text[rest] if start else text[rest].upper())
