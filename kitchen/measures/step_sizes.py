"""Numbers in English steps that are no amounts of food: counts of pieces, tins and rolled-out sheets."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor, sqrt

from kitchen.measures.amounts import WORD_VALUES, read_number, write_fraction
from kitchen.measures.scaling import Edit
from kitchen.measures.temperatures import temperatures_in

AS_WRITTEN = " (not scaled)"
FEWEST_PIECES = 4
"""A dough that is cut in two or three is cut so for a reason, such as layers, whatever its size."""
SHORTEST_SIDE = 4
_COUNT = rf"(?:\d{{1,3}}|{'|'.join(WORD_VALUES)})"
_COUNTS = rf"(?<![\d/.-])\b(?P<count>(?P<low>{_COUNT})(?:(?: ?[-–] ?| to | or )(?P<high>{_COUNT}))?(?P<dozen> dozen)?)"
_WHAT_SORT = r"(?: (?!inch|cm|oz|ounce|cup\b|minute|hour|more\b|of\b|and\b|or\b|t\w{2,4}spoons)[a-z-]+){0,3}?"
_VESSELS = "plates|bowls|glasses|ramekins|liners|cases|wells|tins|muffin cups|muffin holes"
_PIECES = (
    "pieces|portions|balls|meatballs|patties|squares|bars|rounds|rolls|buns|servings|parts|chunks|slices|wedges"
    "|rectangles|triangles|circles|halves|cookies|cupcakes|muffins|pancakes|crepes|fritters|pierogi|dumplings|ways"
)
_COUNTED = re.compile(
    r"\b(?P<lead>into|among|amongst|between|with|makes?|yields?|get|have|form|about|in|place|line|arrange) "
    rf"(?:(?:about|around|roughly|at least|the) )?{_COUNTS}{_WHAT_SORT} (?:(?P<vessels>{_VESSELS})|{_PIECES})\b",
    re.I,
)
_SERVES = re.compile(rf"(?:^|(?<=\. ))Serves {_COUNTS}(?=\.|$)")
_OF_ONE = re.compile(r"(?i)\b(?:each|every|per|at a time|batch|batches|layers?)\b")
_INCH = r"(?:inch(?:es)?|in\b\.?|[\"″”])"
_SIDE = r"\d{1,2}(?:\.\d| 1/2|½)?"
_BY = rf"(?:-? ?(?:{_INCH}|cm))?-? ?(?:x|×|by)[- ]?"
_TIN = re.compile(
    rf"(?<![\d./x×])(?P<one>{_SIDE})(?:{_BY}(?P<other>{_SIDE})(?:{_BY}{_SIDE})?)?"
    rf"(?:[- ]?(?P<unit>{_INCH}|cm|lb|quart|qt|lit(?:re|er))|(?(other)|(?!)))"
    r"(?P<sort>(?:(?!apart|thick|\b(?:on|onto|into|of|up|to|in a|in the|and|with)\b)[^.;]){0,40}?)"
    r"\b(?:pan|tin|dish|pie plate|springform|casserole(?! dish))(?P<many>e?s)?\b(?! (?:pan|tin))",
    re.I,
)
_SIZED_AFTER = re.compile(
    rf"(?i)(?<!sheet )\b(?:pan|tin|dish) (?:\([^()]{{0,20}}\d{_BY}\d[^()]{{0,30}}\)"
    rf"|(?:measures|measuring|of|is) (?:about )?{_SIDE}{_BY}{_SIDE}(?:[- ]?(?:{_INCH}|cm))?)"
)
_SIDES = re.compile(
    rf"(?i)(?P<one>{_SIDE}){_BY}(?P<other>{_SIDE})(?:{_BY}{_SIDE})?(?:[- ]?(?P<unit>{_INCH}|cm))?(?P<many>)"
)
_FRYING_PAN = re.compile(
    rf"(?i)(?<![\d./x×])(?P<one>{_SIDE})(?P<other>)[- ]?(?P<unit>{_INCH}|cm)\)?(?: [a-z-]{{3,12}},?){{0,3}}?"
    r" (?:skillet|pan)\b(?P<many>)"
)
_HOLES = re.compile(
    r"(?i)\b(?P<count>\d{1,2})[- ](?:(?:hole|cup|count|well) (?:muffin|cupcake|bun)|cup (?P<whole>bundt|tube))"
    r" (?:tin|pan|tray)\b"
)
_POURED_WHOLE = re.compile(
    r"(?i)\b(?:pour|add|tip)(?: in)?(?: all)?(?: of)?(?: the)? (?:batter|egg mixture|beaten eggs)\b"
)
_ONE_BY_ONE = re.compile(
    r"(?i)\b(?:repeat|batches|ladle\w{0,4}|at a time|remaining batter|(?:per|each) (?:pancake|cr.pe))"
)
_ON_THE_HOB = re.compile(r"(?i)fry|saut|sauce|skillet|stick|large|heavy|grill|muffin|cupcake")
_ROLLED = re.compile(
    rf"(?i)\b(?:roll|pat|press|stretch)\b[^.;]{{0,60}}?\d{_BY}\d[^.;]{{0,30}}?"
    r"\b(?:rectangle|square)\b(?! (?:pan|tin|bak))|\bI used? [\d/ ½¼¾]{0,8}[\d½¼¾](?=\))"
)


def sentence_at(text: str, start: int, end: int) -> str:
    """The sentence around a place, within 200 characters of it."""
    before = re.split(r"[.!;] ", text[max(0, start - 200) : start])[-1]
    return before + text[start:end] + re.split(r"[.!;](?: |$)", text[end : end + 200])[0]


def pieces_in(text: str, servings: Fraction | None) -> list[re.Match[str]]:
    """Each count of the pieces or the plates that the whole recipe is divided into."""
    return [one for one in (*_COUNTED.finditer(text), *_SERVES.finditer(text)) if _is_of_the_whole(one, servings)]


def fills_its_pan(steps: Sequence[str]) -> bool:
    """All of a batter is poured in at once, as for a frittata, and there is no tin for it."""
    method = " ".join(steps)
    return bool(_POURED_WHOLE.search(method)) and not _ONE_BY_ONE.search(method) and not tins_in(method)


def size_edits(
    text: str, factor: Fraction, units: str, servings: Fraction | None, filled: bool = False
) -> Iterator[Edit]:
    """Counts of pieces grow, a tin is told its new size, and a rolled-out sheet is marked as the original's."""
    yield from (_counted(found, factor) for found in pieces_in(text, servings))
    for found in _FRYING_PAN.finditer(text) if filled else tins_in(text):
        yield (found.end(), found.end()), f" ({tin_for(found, factor, units)} at this size)"
    for found in _SIZED_AFTER.finditer(text) if not tins_in(text) else ():
        sides = [*_SIDES.finditer(found[0])]
        told = f" ({tin_for(sides[0], factor, units)} at this size)" if len(sides) == 1 else AS_WRITTEN
        yield (found.end(), found.end()), told
    for found in _HOLES.finditer(text):
        count = ceil(int(found["count"]) * factor)
        told = f"one that holds {count} cups" if found["whole"] else f"about {count} holes"
        if factor.denominator == 1:
            told = f"{factor} of them"
        yield (found.end(), found.end()), f" ({told} at this size)"
    for found in _ROLLED.finditer(text):
        if not _OF_ONE.search(sentence_at(text, *found.span())):
            yield (found.end(), found.end()), AS_WRITTEN


def _is_of_the_whole(found: re.Match[str], servings: Fraction | None) -> bool:
    if found.re is _SERVES:
        return True
    count, lead = read_number(found["low"]), found["lead"].lower()
    before = sentence_at(found.string[: found.start()], found.start(), found.start())
    after = found.string[found.end() : found.end() + 12]
    # "Halve each to form 10 triangles" gives the total, where "cut each into 8 pieces" does not.
    if bool(_OF_ONE.search(before)) != (lead == "form") or re.match(r" (?:each|per|at a time)\b", after):
        return False
    if lead in ("with", "in", "place", "line", "arrange"):
        return count == servings and count >= FEWEST_PIECES and (bool(found["vessels"]) or lead == "in")
    shared_out = found["vessels"] and count == servings and (lead != "into" or "serving" in found[0])
    return bool(count >= FEWEST_PIECES or found["dozen"] or shared_out or found[0].endswith("servings"))


def _counted(found: re.Match[str], factor: Fraction) -> Edit:
    low, high = (
        read_number(one) * (12 if found["dozen"] else 1) * factor
        for one in (found["low"], found["high"] or found["low"])
    )
    if low < 2:
        return (found.end(), found.end()), AS_WRITTEN
    least, most = floor(low), ceil(high)
    return found.span("count"), str(least) if least == most else f"{least} {'or' if most == least + 1 else 'to'} {most}"


def tins_in(text: str) -> list[re.Match[str]]:
    """Each tin or baking dish that is named with its size. Pans for the hob are not among them."""
    found = (one for one in _TIN.finditer(text) if not _ON_THE_HOB.search(one["sort"]) or "baking" in one["sort"])
    return [
        one
        for one in found
        if not re.search(r"(?i)\b(?:heat|fry\w*) an? |at least|\bover \w+(?:-\w+)? heat", _near(one))
    ]


def _near(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - 20) : found.end() + 25]


def tin_for(tin: re.Match[str], factor: Fraction, units: str) -> str:
    """What gives the same depth: "2 of them" for a double batch, and "about 6 inches" for half of a 9-inch one."""
    if factor.denominator == 1:
        return f"{'twice' if factor == 2 else f'{factor} times'} as many" if tin["many"] else f"{factor} of them"
    unit = (tin["unit"] or "").lower()
    sides = [read_number(side) for side in (tin["one"], tin["other"]) if side]
    # The small number of "2 x 20 cm tins" counts them, and that of "9 x 2 inches" is a depth.
    sides = [side for side in sides if side >= SHORTEST_SIDE] or sides
    if unit[:1] in ("q", "l"):
        name = "quart" if unit[0] == "q" else "litre"
        held = max(Fraction(round(sides[0] * factor * 4), 4), Fraction(1, 4))
        return f"about {write_fraction(held)} {unit if unit == 'lb' else name + 's' * (held > 1)}"
    in_cm = unit == "cm" or (not unit and max(sides) > 18)
    converted = not in_cm and units == "metric"
    grown = sqrt(factor) * (2.54 if converted else 1)
    return f"about {' × '.join(str(round(side * grown)) for side in sides)} {'cm' if in_cm or converted else 'inches'}"


def is_in_fahrenheit(steps: Sequence[str]) -> bool:
    scales = {one.scale for step in steps for one in temperatures_in(step) if one.certain}
    return scales == {"F"}
