"""Where "add the remaining ingredients" would take in what is meant for serving."""

import re
from collections.abc import Iterator

from kitchen.analysis.lines import Line
from kitchen.comparison.body import is_cooking
from kitchen.comparison.columns import Column, Sentence
from kitchen.comparison.phrases import listed
from kitchen.draft import Evidence
from kitchen.version.changes import Change
from kitchen.version.placing import note_at
from kitchen.words import stems

_THE_REST = re.compile(r"\badd (?:in )?(?:all )?(?:of )?(?:the )?(?:remaining|rest of the) (?:(\w{1,15}) )?ingredients")
_EXCEPTS = re.compile(r"except|\bbut\b|apart from|other than|\bsave\b|through|up to|[:(]")
_SERVES = re.compile(r"\b(?:serve|garnish|top|spread|layer|scatter|sprinkle)\b")
_MORE = re.compile(r"\b(?:more|extra|additional|remaining|reserved|rest|plus|divided)\b")
ON_TOP = frozenset({"fruit", "herb", "cream", "confection", "sauce"})
"""The roles of foods that a step may be the first to name as it serves them."""


def held_back(base: Column, swapped: set[int]) -> Iterator[Change]:
    for sentence in base.sentences if "ingredients" in base.method else ():
        if not (found := _THE_REST.search(sentence.lower)) or _EXCEPTS.search(sentence.lower):
            continue
        # Its part is the one that it names, or else the only one.
        part = [one for one in base.lines if not found[1] or set(stems(found[1])) <= set(stems(one.part))]
        served = {one: words for one in part if (words := _serving(one, sentence, base))}
        if served and len({one.part for one in part}) == 1 and swapped.isdisjoint(one.index for one in served):
            names = listed(map(base.word_for, served))
            why = f"One step adds “the remaining ingredients”, but a later one needs the {names} for serving."
            note = note_at(base, sentence, f"Keep the {names} out of this, for serving.", leads=True, adds=False)
            evidence = tuple(Evidence(base.id, one) for one in dict.fromkeys((sentence.text, *served.values())))
            yield Change("tip-held-back", "borrowing", f"Keep the {names} back", why, evidence, notes=(note,))
            return


def _serving(line: Line, adding: Sentence, base: Column) -> str:
    """The sentence that serves it after all the cooking, if no step before that one names it."""
    made = line.index in base.made_here
    if not line.food or not (made or line.food.role in ON_TOP) or _MORE.search(line.text.lower()):
        return ""
    cooking = (step.index for step, one in base.actions if is_cooking(one.name) and not one.optional)
    cooked = max(cooking, default=-1)
    name = stems(base.word_for(line))[-1:]
    # A part that the recipe makes is named while it is made.
    sentences = (one for one in base.sentences if not made or one.step >= adding.step)
    first = next((one for one in sentences if set(name) <= set(stems(one.text))), None)
    if not first or not adding.step <= cooked < first.step:
        return ""
    return first.text if _SERVES.search(first.lower) and not _MORE.search(first.lower) else ""
