"""Birds, fish, racks and joints, which are sold in some sizes only."""

import re
from collections.abc import Callable
from fractions import Fraction

from kitchen.ingredients import Ingredient, parse_ingredient
from kitchen.measures.amounts import Amount, write_fraction
from kitchen.measures.asides import is_in_doubt
from kitchen.measures.rounding import measurable
from kitchen.measures.scaling import scale_line
from kitchen.measures.units import in_unit, kind_of, write_amount
from kitchen.measures.weights import grams

SMALLEST_BIRD, SMALLEST_JOINT = 1200, 700
"""In grams."""
_WHOLE = re.compile(r"(?i)\b(?:whole|racks?|slabs? of|crown|legs? of|sides? of|spiral)\b")
_BIRD = re.compile(r"(?i)\b(?:chicken|turkey|duck|goose|capon|hen)s?$")
_GUTTED = re.compile(r"(?i)\b(?:gutted|gills|(?:cleaned and scaled|scaled and cleaned)|head and tail)\b")
_JOINT = re.compile(r"(?i)\b(?:roast|joint|shoulder|butt|brisket|(?:tender)?loin|leg|ham|gammon|prime rib)\b")
_CUT_UP = re.compile(
    r"(?i)\b(?:cut|cube[sd]?|diced|chopped|slice[sd]|shredded|minced|ground|chunks|pieces|strips|chops|steaks|cooked)\b"
)
_ASIDE_OPENS = re.compile(r"(?i)(?:,? ?\(|, )(?:about |approx\w{0,7}\.? |around |roughly |~)?$")
_SAYS_WHOSE = re.compile(r"(?i)\b(?:each|apiece|per|total|in all|altogether|or|plus|and)\b")


def _is_flesh(item: Ingredient) -> bool:
    return item.known is not None and item.known.role in ("meat", "seafood")


def _is_uncut(item: Ingredient) -> bool:
    return _is_flesh(item) and not _CUT_UP.search(item.line)


def wholes_in(item: Ingredient) -> Fraction | None:
    """How many whole birds, fish or racks it asks for. A weight is one of them, unless they are small."""
    if not _is_uncut(item) or not item.quantity:
        return None
    counted, heavy = kind_of(item.unit) == "piece", (grams(item) or 0) >= SMALLEST_BIRD
    said = _WHOLE.search(item.line.partition("(")[0] if not item.pack else item.line)
    bird = _BIRD.search(item.food) and heavy and "boneless" not in item.line.lower()
    if counted:
        return item.quantity if said or bird or _GUTTED.search(item.line) else None
    single = said and (heavy or said[0].lower() not in ("whole", "racks", "legs of", "sides of"))
    return Fraction(1) if (single or bird) and kind_of(item.unit) == "mass" else None


def is_sold_at(item: Ingredient, factor: Fraction) -> bool:
    """What comes whole is not cut, and a joint that is cooked in one piece is still a joint."""
    if count := wholes_in(item):
        return count % 1 != 0 or count * factor % 1 == 0
    if factor >= 1 or not _is_uncut(item) or not _JOINT.search(item.food):
        return True
    weight = grams(item) or 0
    return weight < SMALLEST_JOINT or weight * factor >= SMALLEST_JOINT


def with_whose_weight(item: Ingredient, factor: Fraction, convert: Callable[[str], str]) -> str:
    """Twice "1 chicken, about 4 lb" is "2 chickens, about 4 lb each". The weight of other foods is given "in all".

    It is empty unless one piece with a weight after it becomes several.
    """
    later = item.measures[1:]
    if factor <= 1 or is_in_doubt(item) or item.quantity != 1 or item.pack or kind_of(item.unit) != "piece":
        return ""
    if not later or any(kind_of(one.amount.unit) != "mass" for one in later) or not item.known:
        return ""
    if _SAYS_WHOSE.search(item.line, 0, later[-1].end + len(") in total")) or later[0].start < item.food_place[1]:
        return ""
    each = bool(wholes_in(item)) and factor % 1 == 0
    text = convert(scale_line(item.line, factor, first_only=each))
    weights = parse_ingredient(text).measures[1:]
    if not weights:
        return ""
    end = weights[-1].end
    end += text.startswith(")", end) and "(" in text[weights[0].start : end]
    return f"{text[:end]} {'each' if each else 'in all'}{text[end:]}" if text[end : end + 1] in ",)" else ""


def as_it_is_sold(item: Ingredient, factor: Fraction) -> str:
    """Twice a "5 kg turkey" is two of them, and half a "4-pound roast" is 2 pounds. It is empty for any other line."""
    line, (start, end) = item.line, item.head
    if start or not _is_flesh(item):
        return ""
    if wholes_in(item):
        return f"{write_fraction(factor)} × {line}" if kind_of(item.unit) == "mass" and factor % 1 == 0 else ""
    sizes = [one for one in item.pack_sizes or item.measures[1:] if kind_of(one.amount.unit) == "mass"]
    if item.amount != Amount(Fraction(1)) or not factor % 1 or not sizes or not in_unit(sizes[0].amount, "g"):
        return ""
    first, *others = (write_amount(measurable(one.amount.times(factor))) for one in sizes)
    weight, rest = first + "".join(f" ({one})" for one in others[:1]), line[end:]
    if sizes[-1].end > end:
        if not (opens := _ASIDE_OPENS.search(line, end, sizes[0].start)):
            return ""
        close = sizes[-1].end + len(re.split(r"[^ )]", line[sizes[-1].end :])[0].rstrip())
        rest = line[end : opens.start()] + line[close:]
    numbered = any(one.start >= max(end, sizes[-1].end) for one in item.measures)
    return "" if numbered or rest.count("(") != rest.count(")") else f"{weight} {rest.strip()}"
