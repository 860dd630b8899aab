"""Amounts that belong to the pan and not to the batch: oil to fry in, water to boil in, and one panful of pieces."""

import re

from kitchen.analysis import Analysis
from kitchen.analysis.lines import Line
from kitchen.analysis.steps.values import StatedAmount, Step
from kitchen.measures.amounts import Amount, Span
from kitchen.measures.step_sizes import sentence_at
from kitchen.measures.units import in_unit

LEAST_OIL, LEAST_WATER = 230, 700
"""In millilitres. Less than this is taken up by the food."""
SEASONINGS = frozenset({"aromatic", "spice", "herb", "heat", "egg"})
_FOR_FRYING = re.compile(r"(?i)\b(?:for|to) (?:(?:deep|shallow)[- ]?(?:fat )?)?fry")
_HEATED = re.compile(r"(?i)\b(?:heat|fill|at least|fryer)\b")
_A_LOAD = re.compile(r"(?i)\b(?:add|place|lower|drop|put|fry|slide|lay|cook)(?: in)? (?:about |(?P<most>up to ))?$")
_IN_THE_OIL = re.compile(r"(?i)\b(?:in|into|to) the (?:hot )?oil\b|\boil is hot")
_AGAIN = re.compile(r"(?i)\brepeat\b|\bbatch")
_COOKS = re.compile(r"(?i)\b(?:fry|cook|sear|brown|boil)\b")
_BOILS = re.compile(r"(?i)\bboil\b")
_DRAINED = re.compile(r"(?i)\bdrain(?:ing)?\b")
_SOAKED_UP = re.compile(r"(?i)absorb|\bcover\b|simmer|stock|broth")


def is_frying_oil(line: Line, analysis: Analysis) -> bool:
    """A depth of oil, which is the same however much is fried in it."""
    if not line.food or not line.food.is_a("oil"):
        return False
    if (line.grams or 0) < 0.9 * LEAST_OIL:
        return bool(_FOR_FRYING.search(line.text)) and "at least" in line.text
    uses = ((step, use) for step in analysis.steps for use in step.uses if use.line == line.index)
    heated = any(_HEATED.search(sentence_at(step.text, *use.spans[0])) for step, use in uses)
    return bool(_FOR_FRYING.search(line.text)) or (heated and _fries(analysis))


def is_a_panful(text: str, span: Span) -> bool:
    """The count here is of the pieces that go in at one time."""
    lead = _A_LOAD.search(text, max(0, span[0] - 20), span[0])
    again = lead and _AGAIN.search(text, span[1]) and _COOKS.search(text)
    return bool(lead and (lead["most"] or again or _IN_THE_OIL.search(sentence_at(text, *span))))


def boils_in_water(text: str, span: Span) -> bool:
    """The sentence here boils water that its step then pours away."""
    sentence = sentence_at(text, *span)
    boiled = "water" in sentence.lower() and _BOILS.search(sentence)
    return bool(boiled and _DRAINED.search(text, span[1]) and not _SOAKED_UP.search(text))


def is_the_pans(stated: StatedAmount, step: Step, analysis: Analysis) -> bool:
    """An amount that is a known share of a line follows that line, so that the list and the steps agree."""
    food, text = stated.food, step.text
    if stated.amount.unit in (None, "piece"):
        if "additions" in text[stated.span[0] : stated.span[1] + 10]:
            return True
        return stated.share != 1 and not (food and food.role in SEASONINGS) and is_a_panful(text, stated.span)
    if food and food.is_a("oil") and _millilitres(stated.amount) >= LEAST_OIL:
        line = analysis.lines[stated.line] if stated.line is not None else None
        if stated.share != 1 and text.endswith("at least ", 0, stated.span[0]):
            return True
        if line and line.ingredient.amount:
            return is_frying_oil(line, analysis)
        return bool(_HEATED.search(sentence_at(text, *stated.span))) and _fries(analysis)
    if not food or 0 < (stated.share or 0) <= 1:
        return False
    if food.role == "salt":
        water = max(0, text.rfind("water", 0, stated.span[0]))
        return "boil" in sentence_at(text, *stated.span) and boils_in_water(text, (water, water))
    return food.is_a("water") and _millilitres(stated.amount) >= LEAST_WATER and boils_in_water(text, stated.span)


def _millilitres(amount: Amount) -> float:
    volume = in_unit(amount, "ml")
    return float(volume.most) if volume else 0


def _fries(analysis: Analysis) -> bool:
    """Oil that is poured over something, or whisked into a sauce, is part of the dish."""
    names = {action.name for step in analysis.steps for action in step.actions}
    return "deep-fry" in names or ("fry" in names and any("paper towel" in step.text for step in analysis.steps))
