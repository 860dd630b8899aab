"""A step, and what it uses, at another size and in other units. Amounts are written as the list writes them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from kitchen.analysis import Analysis
from kitchen.analysis.lines import Line
from kitchen.analysis.steps.counts import counts_in
from kitchen.analysis.steps.pans import is_frying_oil, is_the_pans
from kitchen.analysis.steps.values import StatedAmount, Step, Use
from kitchen.food.vocabulary import ENGLISH
from kitchen.ingredients import parse_ingredient
from kitchen.measures.amounts import DIGITS, Amount, Span
from kitchen.measures.conversion import brief_line, resize_line
from kitchen.measures.rounding import write_handy
from kitchen.measures.scaling import Edit, rewrite, scale_line
from kitchen.measures.step_sizes import AS_WRITTEN, sentence_at, size_edits
from kitchen.measures.temperatures import Temperature, convert_temperatures
from kitchen.measures.units import METRIC, SPOONS, US, kind_of, unit_key, write_amount

MARKED = 24
_A_PACK_OF = re.compile(
    r"(?i)\b(?:an?|one|both|the (?:whole|entire|full)|the) (?:large |small |whole |full )?"
    r"(?:can|tin|jar|bottle|carton|box|bag|packet|package|block|bunch|head)(?:s|es)? of (?:the )?(?=((?:[\w-]+ ){0,3}))"
)
_HALF_A = re.compile(
    r"(?i)(?<![\d/] )(?<![\d/])(?:(?:½|1/2|\bhalf) an?|\ba half) (?P<what>cup|t(?:ea|able)spoon|tb?sp|[a-z]{3,12})\b"
)
_THE_SPOON_OF = re.compile(
    r"(?i)\bthe (?P<spoon>(?P<last>last |remaining |final )?(?:tablespoon|teaspoon|cup|stick) of )(?!the)"
)
_UNSURE = re.compile(
    rf"(?i)\((?:about|around|roughly) (?:{DIGITS}) ?(?:g|grams|ml|cups?|oz|ounces)\b(?=\))|\ba can ?(?:ful+)? of water"
)
_FOR_ONE = re.compile(r"(?i)\b(?:each|every|per|one|at a time|scoop|ladleful)\b")
_AN = re.compile(r"(?i)(?<!half )(?<![½\d] )\b(an?(?: single)?) (?:large |small |medium |beaten )?$")
_LAST_OF_AN_ASIDE = re.compile(rf", (?:{DIGITS}) (?![a-z ]{{0,30}}each)[a-z ]{{3,30}}\)$")


def step_text(
    step: Step,
    factor: Fraction = Fraction(1),
    units: str = "original",
    more: Iterable[Edit] = (),
    heats: Mapping[Temperature, str] | None = None,
    analysis: Analysis | None = None,
) -> str:
    """Amounts and temperatures convert. Amounts grow too, unless they are for one piece. Times and pans stay.

    `more` are edits to the step's own text. Each is made unless it touches an amount.
    `heats` are the figures that the whole recipe gives its temperatures, and its `analysis` has the weights.
    """
    edits = []
    sized = [(stated, factor) for stated in step.amounts if factor != 1 or units != "original"]
    sized += ((stated, Fraction(1)) for stated in step.for_each if units == "metric")
    for stated, by in sized:
        start, end = stated.span
        written = step.text[start:end]
        if "分" in written or step.text.endswith("〜", 0, start):  # Minutes, or half of a range.
            continue
        if by != 1 and analysis and step.language == ENGLISH and is_the_pans(stated, step, analysis):
            by = Fraction(1)
        to = "original" if stated.paired or stated.by_eye else units
        new = _resized(written, stated, by, to, step.language, analysis)
        if by != 1 and (last := _LAST_OF_AN_ASIDE.search(written)) and new.endswith(last[0]):
            new = f"{new[:-1]} for the original size)"
        if new != written:
            if new.startswith(("scant ", "generous ")) and not step.text.endswith(("the ", "remaining "), 0, start):
                new = f"a {new}"
            # "A ½ cup" must not become "a 1 cup".
            article = re.search(r"(?<![\w'’])an? $", step.text[max(0, start - 4) : start])
            edits.append(((start - len(article[0]) if article and step.language == ENGLISH else start, end), new))
    if factor != 1:
        others = (*more, *(_in_words(step, factor) if step.language == ENGLISH else ()))
        edits += (edit for edit in others if all(_apart(edit[0], one.span) for one in (*step.amounts, *step.for_each)))
    return convert_temperatures(rewrite(step.text, edits), units, heats)


def other_numbers(
    step: Step, lines: Sequence[Line], factor: Fraction, units: str, made: Fraction | None, filled: bool = False
) -> Iterator[Edit]:
    """For an English step: each number that is no amount of food and may depend on the size is scaled or marked.

    With `filled`, the whole dish sets in its frying pan, which must then grow as a tin does.
    """
    if factor == 1:
        return
    edits = [*size_edits(step.text, factor, units, made, filled), *_the_only_one(step, lines)]
    # A mark speaks for the few words before it.
    settled = [(start - MARKED * (start == end), end) for (start, end), _ in (*edits, *_in_words(step, factor))]
    yield from dict.fromkeys((*edits, *(count.edit(factor) for count in counts_in(step, made, settled))))


def _the_only_one(step: Step, lines: Sequence[Line]) -> Iterator[Edit]:
    """ "An egg" is "the egg" at any size, when the list has one."""
    for use in step.uses:
        item, start = lines[use.line].ingredient, use.spans[0][0]
        found = _AN.search(step.text, max(0, start - 16), start)
        if found and use.extent == "all" and item.amount == Amount(Fraction(1)):
            yield found.span(1), "The" if found[0][0].isupper() else "the"


def _apart(one: Span, other: Span) -> bool:
    return one[1] <= other[0] or other[1] <= one[0]


def _in_words(step: Step, factor: Fraction) -> Iterator[Edit]:
    """ "A can of beans" is "the beans" at any size, when it is all that the list has of them."""
    starts = [span[0] for use in step.uses if use.extent == "all" for span in use.spans]
    for found in _A_PACK_OF.finditer(step.text):
        if any(found.start() <= start <= found.end(1) for start in starts):
            yield found.span(), "The " if found[0][0].isupper() else "the "
    named = [span[0] for use in step.uses for span in use.spans]
    for found in _THE_SPOON_OF.finditer(step.text):
        if any(0 <= start - found.end() < 20 for start in named):
            yield found.span("spoon"), "remaining " if found["last"] else ""
    for found in (*_HALF_A.finditer(step.text), *_UNSURE.finditer(step.text)):
        if _FOR_ONE.search(sentence_at(step.text, *found.span())):
            continue
        if found.re is _UNSURE:
            if all(_apart(found.span(), one.span) for one in (*step.amounts, *step.for_each)):
                yield (found.end(), found.end()), ", not scaled" if found[0][0] == "(" else AS_WRITTEN
        elif found.start("what") in named or unit_key(found["what"]) in ("cup", *SPOONS):
            yield found.span(), scale_line(f"½ {found['what']}", factor, ENGLISH)


def _resized(
    written: str, stated: StatedAmount, factor: Fraction, units: str, language: str, analysis: Analysis | None
) -> str:
    """The amount is made into an ingredient line, so that every rule of the list holds for it too."""
    if not stated.amount.unit and " " in written and written[-1].isalpha():  # A count has its own noun.
        return scale_line(written, factor, language)
    name = f" {stated.food.key if stated.food else 'of it'}"
    scaled = scale_line(written + name, factor, language)
    if not stated.amount.unit or units == "original":
        return scaled.rsplit(" ", name.count(" "))[0]
    line = analysis.lines[stated.line] if analysis and stated.line is not None else None
    if analysis and line and line.index in analysis.unconverted:
        return scaled.rsplit(" ", name.count(" "))[0]
    density = analysis.densities.get(line.index) if analysis and line else None
    new = resize_line(written + name, factor, units, language, density)
    if analysis and new != scaled and not stated.also and not _in_system((stated.amount,), units):
        if line and (listed := _as_the_list_has_it(stated, line, factor, units, density)):
            return listed
        if not density and _rests_on_a_weight(stated, units) and (line or _is_listed(stated, analysis)):
            new = scaled
    return new.removesuffix(name) if new.endswith(name) else new.rsplit(" ", name.count(" "))[0]


def _as_the_list_has_it(
    stated: StatedAmount, line: Line, factor: Fraction, units: str, density: Fraction | None
) -> str:
    """All of a line is written as the line is, and a part of it is that part of the author's other figure."""
    item = line.ingredient
    if (
        not stated.share
        or stated.amount.quantity_max
        or item.quantity_max
        or item.pack
        or len(line.resolved.wanted) > 1
    ):
        return ""
    given = _in_system((item.amount, *item.also) if item.amount else (), units)
    if stated.share != 1 and not given:
        return ""
    whole = f"{write_amount(given)} {item.food}" if given and stated.share != 1 else line.text
    listed = parse_ingredient(resize_line(whole, factor * stated.share, units, item.language, density), item.language)
    if not listed.amount or not _in_system((listed.amount,), units):
        return ""
    return write_handy(listed.amount)


def _rests_on_a_weight(stated: StatedAmount, units: str) -> bool:
    poured = stated.food is not None and "liquid" in stated.food.tags
    return units == "metric" and kind_of(stated.amount.unit) == "volume" and not poured


def _is_listed(stated: StatedAmount, analysis: Analysis) -> bool:
    return any(stated.food in line.resolved.foods for line in analysis.lines)


def _in_system(amounts: tuple[Amount, ...], units: str) -> Amount | None:
    own = {"metric": METRIC, "us": US}.get(units, frozenset())
    return next((amount for amount in amounts if amount.unit in own), None)


def use_text(use: Use, analysis: Analysis, factor: Fraction = Fraction(1), units: str = "original") -> str:
    """Such as "15 g butter". With no known amount it is the food's name alone."""
    line = analysis.lines[use.line]
    item = line.ingredient
    if use.share == 1 and is_frying_oil(line, analysis):
        factor = Fraction(1)
    if not use.amount and (item.amount or use.share != 1 or len(line.resolved.wanted) > 1):
        return use.name
    if not use.amount or (use.share == 1 and len(line.resolved.wanted) < 2):
        units = "original" if use.line in analysis.unconverted else units
        density = analysis.densities.get(use.line) if units != "original" else None
        return brief_line(resize_line(line.text, factor, units, item.language, density), item.language)
    if not use.amount.unit:
        return scale_line(f"{use.written or write_amount(use.amount)} {use.name}", factor, item.language)
    stated = StatedAmount((0, 0), use.amount, line.food, line=use.line, share=use.share)
    written = use.written or _in_the_lines_unit(use.amount, line)
    return f"{_resized(written, stated, factor, units, item.language, analysis)} {use.name}"


def _in_the_lines_unit(amount: Amount, line: Line) -> str:
    """A recipe in German keeps its "EL"."""
    item = line.ingredient
    unit = item.measures[0].unit if item.measures and item.measures[0].amount.unit == amount.unit else None
    spelling = item.line[slice(*unit)] if unit else ""
    if not spelling or amount.unit not in SPOONS or spelling.lower().startswith(("tea", "table")):
        return write_amount(amount)
    return f"{write_amount(amount).partition(' ')[0]} {spelling}"
