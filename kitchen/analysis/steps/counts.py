"""The numbers of an English step that no amount accounts for. Each is surely fixed, surely grows, or is in doubt."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from kitchen.analysis.steps.pans import boils_in_water, is_a_panful
from kitchen.analysis.steps.values import Step
from kitchen.food.lookup import foods_in
from kitchen.measures.amounts import DASH, DIGITS, WORD_VALUES, Span, read_number
from kitchen.measures.scaling import Edit
from kitchen.measures.step_sizes import AS_WRITTEN, FEWEST_PIECES, pieces_in, sentence_at, tins_in
from kitchen.measures.temperatures import temperatures_in
from kitchen.measures.timers import timers_in
from kitchen.measures.units import SPOONS, kind_of
from kitchen.measures.written import unit_at

LARGEST_COUNT = 100
"""A larger number with no unit is a year, a heat or the number of a nozzle."""
_ONE = rf"(?:{DIGITS}|(?:{'|'.join(WORD_VALUES)})\b)"
_NUMBER = re.compile(rf"(?<![\w#.,/:-])(?:(?P<low>{_ONE})(?:{DASH}{_ONE})?|a single\b|both\b)", re.I)
_TOOLS = "forks|knives|spoons|spatulas|hands|palms|fingers|racks|zones?|towels|coals|briquettes"
_FIXED_BY_WHAT_FOLLOWS = re.compile(
    r"[a-z%°º:\"”″'’×]|-[a-z ]| ?[x×] ?\d|,? \d{1,2}-? ?[x×]| by |\+? ?(?:[%°º\"”″]|(?:inch\w{0,2}|in\.|[cm]m|[cf])\b)"
    r"|[ +-]{1,3}(?:or so |more |[\w-]{1,12} ){0,2}?(?:seconds?|min\w{0,5}|h(?:ou)?rs?|days?|nights?|weeks?|months?"
    rf"|years?|degrees?|times?|additions|batches|increments|stages|turns?|folds|pulses|washes|sides|ends|corners|edges|{_TOOLS})\b"
    r"| (?:[\w-]{1,12} ){0,2}?(?:layers|sheets|pieces) of (?:\w{1,12} ){0,2}?"
    r"(?:foil|plastic|parchment|paper|cling|cheesecloth|alumin)"
    r"| (?:separate|shallow|different|part|quarters|thirds|ingredients|cake|prepared)\b",
    re.I,
)
_FIXED_BY_WHAT_LEADS = re.compile(
    r"(?i)\b(?:notes?|steps?(?: \d{1,2} and)?|illustration|photo|picture|group|level|speed|mark|number|no\.|ratio is"
    r"|temp\w{0,7} of|batches of|I use an?|serve|(?:minute|hour|day|week|second) or) ?$"
)
_FOR_ONE = re.compile(r"(?i)\b(?:each|every|per|apiece|at a time|scoop\w{0,3})\b")
_SIZE_OF_A_THING = re.compile(
    r"(?i)\.? at a time|\)?(?: \([^()]{1,20}\))? (?:[\w-]{1,12} ){0,2}?"
    r"(?:sized?|portions?|balls?|patt(?:y|ies)|scoops?|jars?|ramekins?|containers?|pots?"
    r"|pans?|tins?|dish|cooker|casserole|measur\w{1,3}|capacity)\b"
)
_PACKS = re.compile(r"(?i) (?:of the )?(?:[\w-]{1,12} )?(?:packets?|packages?|sachets?|cans?|tubes?|rolls of|boxes)\b")
_PLATES = re.compile(r"(?i)\b(?:plates|glasses|ramekins|serving bowls)$")
_SHARED_OUT = re.compile(
    r"(?i)\b(?:divide|cut|split|separate|portion|shape|form)\b[^.;]{0,60}\b(?:into|between|among) $"
)
_THE_REST = re.compile(r"(?i)\b(?:final|last|remaining|other) $")
_NOUN = re.compile(
    r"(?:,? (?:\([^()]{1,60}\)|(?!(?:and|in|into|on|to|with|for|at|until|so)\b)[\w½¼¾”\"'-]{1,20})){0,5}?"
    r" [a-z-]{2,20}[^\Ws]s\b",
    re.I,
)
_OF_A_MIXTURE = re.compile(r"(?i) of (?:[\w-]{1,12} ){0,3}?(?:mixture|filling|dough|batter)\b")
_VESSELS = re.compile(r"(?i)\b(?:pans|trays|tins|jars|bowls|(?:baking|cookie) sheets)$")
_SHEETS = re.compile(r"(?i)\b(?:trays|sheet pans|(?:baking|cookie) sheets)$")
_FILLED_ALIKE = re.compile(r"(?i)\b(?:loaf (?:pans|tins)|jars)$")
_CUT_ACROSS = re.compile(r"(?i)(?:wise|horizontally)\b[^.;]{0,20}\b(?:make|creating|yielding) $")
_PARTS = re.compile(r"(?i)\b(?:parts|halves|layers|portions|pieces|rectangles|(?<!serving )bowls)$")
_ONE_THING = re.compile(r"(?i)(?: (?!(?:and|in|into|on|to|with|for|at|of|or|layer)\b)[a-z]{3,15}\b){1,2}")
_TAKEN = re.compile(r"(?:(?:^|[.;] )[A-Z][a-z]{2,10}|\ball) $")
_ASIDE = re.compile(r"\([^()]{0,80}\)")


@dataclass(frozen=True, slots=True)
class Count:
    number: Span
    end: int
    """Where the words for what it counts end."""
    value: Fraction | None = None
    """Its number, where that surely grows with the recipe."""
    builds: bool = False
    """The dish is put together or shared out by it."""
    spare: bool = False
    """It counts baking sheets, of which one too many does no harm."""

    def edit(self, factor: Fraction) -> Edit:
        """The new number where it comes out whole, and otherwise a mark."""
        grown = self.value * factor if self.value else None
        if grown and self.spare:
            return (self.number, str(ceil(grown))) if factor > 1 else ((self.end, self.end), "")
        if grown and grown.denominator == 1:
            return (self.number, str(grown)) if grown > 1 else ((self.end, self.end), " (1 at this size)")
        return (self.end, self.end), AS_WRITTEN


def counts_in(step: Step, made: Fraction | None, settled: Iterable[Span] = ()) -> Iterator[Count]:
    """`made` is the recipe's count of servings or pieces. `settled` are the places that other edits see to."""
    text = step.text
    numbers = () if step.heading else tuple(_NUMBER.finditer(text))
    if not numbers:
        return
    known = [one.span for one in (*step.amounts, *step.for_each)]
    known += (one.place for one in timers_in(text))
    known += (one.place for one in temperatures_in(text))
    known += ((max(0, tin.start() - 16), tin.end()) for tin in tins_in(text))
    known += (one.span() for one in pieces_in(text, made))
    known += settled
    taken = {place for span in known for place in range(*span)}
    for found in numbers:
        if taken.isdisjoint(range(*found.span())):
            yield from filter(None, [_count(step, found, made)])


def _count(step: Step, found: re.Match[str], made: Fraction | None) -> Count | None:
    """None for a number that is the same at any size: a time, a size, a share, or an amount for each piece."""
    text, (start, end) = step.text, found.span()
    before = text[max(0, start - 80) : start]
    if _FIXED_BY_WHAT_FOLLOWS.match(text, end) or _FIXED_BY_WHAT_LEADS.search(before):
        return None
    if _CUT_ACROSS.search(before):
        return None
    sentence = sentence_at(text, start, end)
    for_one = bool(_FOR_ONE.search(sentence if before.rfind("(") > before.rfind(")") else _ASIDE.sub("", sentence)))
    unit, _, after = unit_at(text, end, "en")
    value = read_number(found["low"]) if found["low"] else None
    if value is not None and kind_of(unit) in ("mass", "volume"):
        after -= text[after - 1] == "."
        after += len(other[0]) if (other := re.match("/[a-z]{1,12}", text[after : after + 13])) else 0
        spoonful = unit in SPOONS or (unit == "cup" and value < 1)
        beside = any(text[slice(*one.span)] in sentence for one in step.for_each)
        for_one = for_one or (spoonful and (beside or bool(_OF_A_MIXTURE.match(text, after))))
        fixed = for_one or _SIZE_OF_A_THING.match(text, after) or (not spoonful and boils_in_water(text, found.span()))
        return None if fixed else Count(found.span(), after)
    if pack := _PACKS.match(text, end):
        return Count(found.span(), pack.end() - 3 * pack[0].endswith(" of"), builds=True)
    if is_a_panful(text, found.span()):
        return None
    named = [span[1] for use in step.uses for span in use.spans if end < span[0] <= end + 12]
    if value is None or value <= 1:
        # "One" and "both" pick things out, and a fraction is a share.
        thing = _ONE_THING.match(text, end) if found[0].lower() in ("1", "a single") and not for_one else None
        return Count(found.span(), thing.end()) if thing and foods_in(thing[0]) else None
    noun, shared_out = _NOUN.match(text, end), bool(_SHARED_OUT.search(before))
    if for_one and not (shared_out and not _FOR_ONE.search(before.rpartition(". ")[2])):
        return None
    if not (noun or shared_out or named or _TAKEN.search(before) or re.match(r" \d", text[end : end + 2])):
        return None  # It counts nothing, as in "the two" or "a ratio of 1.2".
    if value > LARGEST_COUNT or (noun and value < FEWEST_PIECES and value != made and _PARTS.search(noun[0])):
        return None
    last = noun.end() if noun else named[0] if named else end
    if noun and _SHEETS.search(noun[0]):
        return Count(found.span(), last, value, spare=True) if found["low"] == found[0] else None
    food = bool(noun and not _VESSELS.search(noun[0]) and foods_in(" ".join(noun[0].split()[-2:])))
    of_all = value >= FEWEST_PIECES and (value == made or (shared_out and not noun and "divide" in before.lower()))
    of_all = of_all or bool(noun and (_FILLED_ALIKE.search(noun[0]) or (value == made and noun[0].endswith("bowls"))))
    sure = found["low"] == found[0] and (of_all or (food and bool(_THE_REST.search(before))))
    builds = food or (shared_out and "cut" not in before.lower()) or bool(noun and _PLATES.search(noun[0]))
    return Count(found.span(), last, value if sure else None, builds)
