"""Where a note goes among a recipe's steps, and a new line in its list. The author's steps stay whole."""

import re
from fractions import Fraction

from kitchen.analysis.lines import Line
from kitchen.comparison.columns import Column, Sentence
from kitchen.measures.amounts import Amount
from kitchen.measures.conversion import round_amount
from kitchen.measures.scaling import scale_line
from kitchen.measures.units import METRIC, in_unit, write_amount
from kitchen.version.changes import APART, Note

SERVING = re.compile(r"(?i)\b(?:serv(?:e|ing)|garnish|top with)\b")
_AFTERWORD = re.compile(
    r"\b(?:stor(?:e|ed|age|ing)|leftovers?|reheat\w*|freez\w+|keeps?|up to|airtight|notes?|tips?|comment|rating|review"
    r"|nutrition\w*|calories|subscribe|per serving|ahead|enjoy)\b"
)
_GOES_ON = re.compile(r"\b(?:bake|fry|cook|pour|shape|form|roll|chill|dust|grease|line|knead|peaks|separate)\b")
_OVERRULES = re.compile(r"(?i)\bin place of\b|\binstead\b|\bfollow this\b")
_AT_THE_END = re.compile(r"(?i)last of all|before (?:you drain|serving)|is done|off the heat at|leftover|what is left")
_ASIDE = re.compile(r"(?i)option|topping|garnish|serv|extra|if you like")


def note_at(base: Column, sentence: Sentence, text: str, leads: bool = False, adds: bool = True) -> Note:
    """`adds` is for a note that puts a food in. That is a change, and so is one that overrules its step."""
    # At the end of a step that goes on to other things, it would be read too late.
    later = any(one.step == sentence.step and one.start > sentence.start for one in base.sentences)
    at = len(base.recipe.directions[sentence.step]) if _AT_THE_END.search(text) else sentence.start
    if "out of the oven," in text:  # That comes after the test of whether it is done.
        at = len(base.recipe.directions[sentence.step]) + 1
    return Note(sentence.step, text, leads or later, adds or overrules(text), at)


def overrules(text: str) -> bool:
    return bool(_OVERRULES.search(text))


def first_step(text: str) -> str:
    return f"Before you start: {text}" if text else ""


def serving_note(base: Column, text: str) -> Note | None:
    """At the end of the cooking, ahead of any word on leftovers."""
    own = [one for one in base.sentences if not _AFTERWORD.search(one.lower) or one.lower.startswith("serve")]
    if not own:
        return None
    last = next((one for one in reversed(own[-3:]) if SERVING.search(one.text)), own[-1])
    return Note(last.step, text, "efore serving" in text and bool(SERVING.search(last.text)), True, last.end)


def place_in_list(base: Column, beside: Line | None = None, step: int | None = None) -> int:
    """The line that a new one follows: one that goes in with it, if that is sure to be bought. Else it stands apart."""
    used = [one for one in base.lines if step is not None and base.first_used.get(one.index, (-1, 0))[0] == step]
    lines = [beside] if beside else used
    if not lines and not any(one.part or one.heading for one in base.analysis.lines):
        lines = list(base.lines[-1:])
    sure = [one for one in lines if not (one.optional or one.garnish or _ASIDE.search(one.part + one.text[:12]))]
    return sure[-1].index if sure and len({one.part for one in lines}) == 1 else APART


def cut_down(line: Line, share: Fraction) -> tuple[tuple[int, tuple[str, ...]], ...]:
    """The line with the amount to use, which is marked since it is not the author's."""
    return ((line.index, (f"{scale_line(line.text, share)} (cut down)",)),)


def amount_of(line: Line, factor: float) -> str:
    """So many times the line's amount, rounded for a kitchen. It is empty unless that is a weight or a measure."""
    amount = line.ingredient.amount
    if not amount or not (in_unit(amount, "ml") or in_unit(amount, "g")):
        return ""
    scaled = Amount(amount.quantity * Fraction(factor).limit_denominator(20), amount.unit)
    return write_amount(round_amount(scaled, "metric" if amount.unit in METRIC else "us"))


def named_at(base: Column, anchor: Line) -> tuple[int, int] | None:
    """Where the line goes in, if that is also where the steps first name it."""
    index, at = base.first_used[anchor.index]
    named = (
        (step, term)
        for step, terms in enumerate(base.mentions)
        for term in terms
        if anchor.food and any(anchor.food.is_a(food.key) or food.is_a(anchor.food.key) for food in term.foods)
    )
    step, term = next(named, (-1, None))
    if term and set(term.words) <= set(base.recipe.title.lower().split()) and anchor.food not in base.family.backbone:
        return None  # "season the chilli" speaks of the dish
    return (index, at) if step == index and term and abs(term.start - at) < 30 else None


def sentence_of(base: Column, place: tuple[int, int] | None) -> Sentence | None:
    return next((one for one in base.sentences if place and one.step == place[0] and place[1] < one.end), None)


def sentence_adding(base: Column, anchor: Line) -> Sentence | None:
    """The sentence in which a line goes in, unless that goes on to cook or shape it."""
    found = sentence_of(base, named_at(base, anchor)) if anchor.index in base.first_used else None
    return None if not found or _GOES_ON.search(found.lower) else found
