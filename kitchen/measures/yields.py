"""How much a recipe makes."""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from kitchen.measures.amount_words import amount_words, in_any_language, number_word
from kitchen.measures.amounts import Amount
from kitchen.measures.scaling import plural, rewrite, scale_measure
from kitchen.measures.units import LETTER, UNSPACED, any_of
from kitchen.measures.written import Measure, measure_at, measures_in
from kitchen.recipe import Recipe
from kitchen.words import fold, singular

LONGEST_YIELD = 200
_WIDE = str.maketrans("０１２３４５６７８９～〜（）", "0123456789~~()")
ENGLISH_WHOLES = frozenset(amount_words("en").words("wholes"))
# One of these is shared out, so their number says nothing of how many people eat.
WHOLES = frozenset(singular(fold(word)) for word in in_any_language("wholes"))
_PEOPLE = re.compile(rf"(?<!{LETTER})(?!port\w*bel|party)" + any_of(fold(word) for word in in_any_language("people")))
_ONE_A_HEAD = frozenset(
    singular(word)
    for word in re.findall(
        r"\w+",
        "slices squares bars wedges brownies blondies muffins cupcakes scones shortcakes burgers burritos sandwiches"
        " steaks fillets chops wraps bowls smoothies drinks glasses",
    )
)
_CUPS_IN_EACH = re.compile(r" \(?(?:about )?[\d½¼¾][\d./ ½¼¾]*[- ]?cups?\b(?!\)? (?:jar|ramekin|contain))")
_TIN_ASIDE = re.compile(r" ?\([^()]{0,40}\d ?-?(?:cm|inch|in\b|[\"”″])[^()]{0,40}\)(?=$|[,;.])")
"""Of "Serves 6 (makes an 18 cm cake)" it is true at one size only."""
_ADDED = re.compile(r"(?:[+&]|\b(?:plus|and|with|over)) ?(?:about )?$")
_SERVES = re.compile(
    rf"(?<!{LETTER}){any_of(fold(word) for word in in_any_language('serves'))}\W*+(?:about |up to |ca\W*)?$"
)


@dataclass(frozen=True, slots=True)
class Yield:
    amount: Amount
    kind: str
    """`servings`, `pieces` (24 cookies), `wholes` (1 loaf) or `measure` (2 cups)."""
    noun: str = ""


def read_yield(text: str) -> Yield | None:
    """Of "1 loaf (12 slices)" the part that says most about portions."""
    text = _plain(text[:LONGEST_YIELD])
    found = [_yield_at(text, measure) for measure in _measures(text) if measure.amount.quantity]
    if re.fullmatch(r"0?[.,]\d+", text):  # A site has lost the unit.
        return None
    order = ("servings", "pieces", "wholes", "measure")
    return min(found, key=lambda made: order.index(made.kind), default=None)


def is_a_serving(made: Yield) -> bool:
    """One of what it counts is plainly one person's, as a burger or a slice is and a dumpling is not."""
    return made.kind == "servings" or (made.kind == "pieces" and singular(made.noun.lower()) in _ONE_A_HEAD)


def servings_of(recipe: Recipe) -> Fraction | None:
    """Its servings, or its pieces where it counts those. Of a range it is the lower. None for "1 loaf" or "2 cups"."""
    made = read_yield(recipe.yields)
    return made.amount.quantity if made and made.kind in ("servings", "pieces") else None


def scale_yield(text: str, factor: Fraction | int) -> str:
    """ "2.5 cups" doubled is "5 cups". The size of a pan or of one portion stays."""
    if factor == 1 or len(text) > LONGEST_YIELD:
        return text
    edits, text = [], _TIN_ASIDE.sub("", _plain(text))
    for measure in _measures(text):
        # Nobody counts 5⅓ cookies, but 1⅓ loaves is what the tin will hold.
        exact = measure.amount.quantity * factor < 2 or _yield_at(text, measure).kind in ("wholes", "measure")
        edits += scale_measure(text, measure, Fraction(factor), exact=exact)
        noun = re.compile(r" ([a-z]+)(?![\w(])").match(text, measure.end)
        one = singular(noun[1]) if noun and not measure.unit else ""
        if noun and (one in ENGLISH_WHOLES or one in ("serving", "portion")):
            edits.append((noun.span(1), plural(one) if measure.amount.most * factor > 1 else one))
    return rewrite(text, edits)


def _plain(text: str) -> str:
    """ "6/8 servings" is a range."""
    return re.sub(
        r"(?<![\d/])([4-9]|1\d)/([5-9]|[12]\d)(?= ?(?:serv|people|pers|port|parts))", r"\1-\2", text.translate(_WIDE)
    )


def _measures(text: str) -> list[Measure]:
    """The amounts that grow with the recipe."""
    spelled = (measure_at(text, word.start()) for word in re.finditer(r"\b\w", text))
    found = measures_in(text) if "dozen" not in text.lower() else []
    found = found or [measure for measure in spelled if measure][:1] or _in_other_words(text)
    found = [
        measure
        for measure in found
        if not re.match(r"(?i) ?[x×] ?\d|in\b|\W*(?:each|per)\b|-(?:layer|tier)", text[measure.end :])
        and not re.search(r"(?i)\d ?[x×] ?$|serving size\W*$", text[: measure.start])
    ]
    # In "4 (1 cup) servings" the cup is the size of one.
    growing, of_one = found[:1], False
    for last, measure in pairwise(found):
        # So is what is added to it: "4 (1 cup stew + 1 roll)".
        added = of_one and bool(_ADDED.search(text, last.end, measure.start))
        packed = re.match(r"(?i)\)? ?(?:jar|bottle|ramekin|serving|portion)", text[measure.end :])
        of_one = added or (measure.weighs and (measure.start - last.end <= 2 or bool(packed)))
        growing += [measure] * (not of_one)
    return growing


def _in_other_words(text: str) -> list[Measure]:
    """The number of "vier Personen" or "四人份": a word of any language, when a word for servings follows it."""
    for word in re.finditer(rf"[{UNSPACED}]|{LETTER}+", text):
        if _PEOPLE.match(fold(text[word.end() :]).lstrip()) and (value := number_word(word[0])):
            return [Measure(Amount(value), word.span(), None, word.end())]
    return []


def _yield_at(text: str, measure: Measure) -> Yield:
    amount = measure.amount
    if measure.weighs and not text.startswith("斤", measure.numbers[1]):  # A Japanese loaf, and a Chinese weight.
        return Yield(amount, "measure")
    count = Amount(amount.quantity, None, amount.quantity_max)
    phrase = re.split(r"[(,;/]| or ", fold(re.sub(r"^ ?\([^)]*\)", "", text[measure.numbers[1] :])))[0].strip()
    words = re.findall(rf"[{UNSPACED}]|{LETTER}{{2,}}", phrase)
    if _PEOPLE.search(phrase) or _SERVES.search(fold(text[: measure.start])):
        return Yield(count, "servings")
    if _CUPS_IN_EACH.match(text, measure.numbers[1]):
        return Yield(count, "servings")
    if not words:
        made = re.search("make|yield|dozen|ergibt", text, re.I)
        kind = "wholes" if amount.most == 1 else "pieces" if made else "servings"
        return Yield(count, kind)
    if amount.most <= 4 and WHOLES.intersection(map(singular, words)) and "mini" not in words:
        return Yield(count, "wholes", words[-1])
    written = (word for word in re.findall(rf"[{UNSPACED}]|{LETTER}+", text) if fold(word) == words[-1])
    return Yield(count, "pieces", next(written, words[-1]))


def set_apart(text: str) -> str:
    """A count and the size of one do not run together: "4 1.25 cups" is shown as "4 × 1.25 cups"."""
    return re.sub(r"^(\d{1,3}) (?=\d{1,3}\.\d)", r"\1 × ", text)
