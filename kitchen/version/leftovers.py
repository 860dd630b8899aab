"""The check on a finished swap: no step goes on asking for the food that went."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from kitchen.analysis.lead_notes import lead_note
from kitchen.analysis.warnings import is_the_dish
from kitchen.comparison.columns import Column
from kitchen.comparison.timing import sentence_at
from kitchen.food.base import Food, Tags
from kitchen.food.terms import Term
from kitchen.food.vocabulary import ENGLISH, vocabulary
from kitchen.version.changes import Change, Edit
from kitchen.version.omissions import MADE_IN_STEPS, dangles
from kitchen.version.rewording import CLAIM, is_made_by_then, is_no_food
from kitchen.words import stems

MOST_NAMES = 2
"""Steps that have more names than this for a meat are not reworded."""
LOOSELY_NAMED = frozenset({"meat", "seafood", "pasta"})
"""Steps call a food of these roles by the name of any other of its family."""
_CLAIMED = re.compile(rf"(?i){CLAIM.pattern}(?:\w{{1,12}} )?$")
_FIRST_PERSON = re.compile(r"\bI\b")
_OF_MEAT = re.compile(r"(?i)\b(?:ground|minced|lean|raw|boneless|skinless) $")

Place = tuple[int, Term]


def checked(column: Column, change: Change, made: Sequence[Change], avoided: Tags) -> Change:
    """Where rewording is not sure, the author's steps stay whole, and a note leads them."""
    own = {index for index, _ in change.lines}
    # A line that only loses a choice, or some of several toppings, has had its steps seen to.
    if not column.english or (not change.stand_in and change.lines[0][1]):
        return change
    named = list(naming(column, own))
    edits = [edit for one in made for edit in one.edits]
    reworded = [(step, term) for step, term in named if _covers(change.edits, step, term.start, term.end)]
    missed = [(step, term) for step, term in named if not _covers(edits, step, term.start, term.end)]
    left = [words_at(column, place) for place in missed if _misleads(column, place, change.stand_in, avoided)]
    left += _verbs(column, own, edits) if change.stand_in else []
    if not left and not _reads_badly(column, change, reworded):
        return change
    said = [*left, *(words_at(column, place) for place in reworded)] or [
        column.word_for(column.analysis.lines[min(own)])
    ]
    instead = f"use the {change.stand_in}" if change.stand_in else "leave that out, with anything done only to it"
    # What is only taken out ("or almond milk") or put in (a stand-in's time) holds whatever the food is called.
    kept = tuple(
        edit
        for edit in change.edits
        if edit.text is not None and not any(_covers([edit], step, term.start, term.end) for step, term in reworded)
    )
    return replace(change, edits=kept, first_step=f"{change.first_step} {lead_note(said, instead)}".strip())


def words_at(column: Column, place: Place) -> str:
    step, term = place
    return column.recipe.directions[step][term.start : term.end].lower()


def naming(column: Column, lines: Collection[int]) -> Iterator[Place]:
    """Each name for a food of these lines, in steps and their headings, to which no other line has a claim."""
    foods: list[Food] = []
    others: list[Food] = []
    for line in column.lines:
        meant = (one for one in line.resolved.named if one.food == line.food or not is_the_dish(one, column.analysis))
        (foods if line.index in lines else others).extend(one.food for one in meant if one.food)
    # Whipped cream to serve is not the whipped cream that the steps make for the filling.
    served = (line.food for line in column.lines if line.index in lines and line.ingredient.quantity is None)
    made = {food.role for food in served if food} & MADE_IN_STEPS & {food.role for food in others}
    for step, terms in enumerate(column.mentions):
        for term in terms:
            if is_made_by_then(column, step, term):
                continue
            if _answers(term, foods) and not _answers(term, others) and term.foods[0].role not in made:
                yield step, term


def _answers(term: Term, foods: list[Food]) -> bool:
    return any(
        food.is_a(named.key)
        or named.is_a(food.key)
        or food.is_a(named.key.removeprefix("cooked "))
        or (
            named.role == food.role in LOOSELY_NAMED
            and (named.family == food.family or named.key.endswith(("meat", "patty")))
        )
        for named in term.foods
        for food in foods
    )


def _covers(edits: Sequence[Edit], step: int, start: int, end: int) -> bool:
    """An edit replaces those words, or follows a verb with what to use."""
    words = Edit(step, (start, end), "")
    return any(
        one.overlaps(words) or (one.step, one.span, (one.text or "")[:6]) == (step, (end, end), " (with")
        for one in edits
    )


def _misleads(column: Column, place: Place, stand_in: str, avoided: Tags) -> bool:
    """ "The mince" still fits plant-based mince, and "the stock" vegetable stock."""
    step, term = place
    text = column.recipe.directions[step]
    if is_no_food(column, text, term) or _CLAIMED.search(text, max(0, term.start - 30), term.start):
        return False
    fits = set(stems(words_at(column, place))) <= set(stems(stand_in)) and not CLAIM.match(stand_in)
    return not fits and bool(term.foods[0].contains & avoided)


def _verbs(column: Column, lines: Collection[int], edits: Sequence[Edit]) -> Iterator[str]:
    """As in "a buttered dish" and "floured hands"."""
    foods = [line.food for line in column.lines if line.index in lines and line.food]
    for word, food in vocabulary(ENGLISH).verbs.items():
        if word.endswith(("ed", "ing")) and word in column.method and any(one.is_a(food.key) for one in foods):
            for step, text in enumerate(column.recipe.directions):
                if any(not _covers(edits, step, *found.span()) for found in re.finditer(rf"(?i)\b{word}\b", text)):
                    yield word


def _reads_badly(column: Column, change: Change, reworded: list[Place]) -> bool:
    if not change.stand_in:
        return dangles(column, change)
    meats = {term.words for _, term in reworded if term.foods[0].role == "meat"}
    for step, term in reworded:
        text = column.recipe.directions[step]
        # Another food's name right before it makes one name of the two: "avocado mayo".
        before = (one for one in column.mentions[step] if one.end + 1 == term.start and not one.otherwise)
        if any(one.foods[0].role in ("fruit", "milk") for one in before):
            return True
        if change.stand_in.endswith("s") and text.startswith((" crumbs", " pieces"), term.end):
            return True
        # It would put words in the author's mouth.
        if meats and _FIRST_PERSON.search(text, sentence_at(text, term.start)[0], term.start):
            return True
        said = _OF_MEAT.search(text, max(0, term.start - 12), term.start) if meats else None
        if said and not _covers(change.edits, step, *said.span()):
            return True
    # Mince has no parts, so all its names mean the same.
    foods = (column.analysis.lines[index].food for index, _ in change.lines)
    return len(meats) > MOST_NAMES and not all(food and "ground" in food.forms for food in foods)
