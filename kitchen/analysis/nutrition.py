"""An estimate of what a serving gives, added up from the lines, with what had to be left out."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain

from kitchen.analysis.lines import LONGEST_HEADING, Line
from kitchen.food.base import Food
from kitchen.food.nutrients import Nutrients, nutrients_of
from kitchen.food.resolving import Resolved
from kitchen.measures.shares import mixed_in, shares_of
from kitchen.measures.units import in_unit, kind_of
from kitchen.measures.weights import stated_amounts
from kitchen.measures.wholes import wholes_in
from kitchen.measures.written import measures_in
from kitchen.measures.yields import Yield

# A line of one of these roles with no weight changes the calories too little to matter.
SLIGHT = frozenset({"herb", "spice", "salt", "heat", "acid", "rising", "flavouring", "aromatic", "drink", "tool"})
# A dish cannot be estimated without one of these.
CENTRAL = frozenset({"meat", "seafood", "pasta", "bread", "flour"})
MOST_MISSING = 0.25
"""The share of a recipe's weight, or of its main lines, that may be unknown."""
LEAST_FOR_A_FIGURE = 0.9
"""The share of the weight for which a lesser nutrient, such as fibre, must be known."""
DEEP_FRYING = 200
"""Grams of fat from which a recipe that fries in it leaves most of it in the pan."""
ABSORBED = 0.08
"""The frying fat that stays in a food, as a share of the food's weight."""
FATTY = 14
"""Grams of fat in 100 g from which a meat gives off much of it."""
WITH_SKIN = 9
"""Grams of fat in 100 g from which the figures of a bird are taken to include its skin."""
CURED = 22
"""Grams of protein in 100 g above which a fatty meat is a dried one, such as salami, and keeps its fat."""
RENDERED = 0.4
"""The share of that fat which drips away or is poured off."""
TAKEN_UP = 1 / 3
LEFT_OF_A_CAN = 60
"""The percentage of a drained can that is food, where the base does not say."""
MOST_IN_A_SERVING = 2500
"""Kilocalories. Above this the stated yield is taken to be wrong."""
A_SIDE_DISH, A_HEAP = 100, 2000
"""Grams from which the size of a piece matters, and from which a count of produce is likely to be of small pieces."""
_ODD_SIZE = re.compile(
    r"(?i)\b(?:(?:very|really) (?:small|large|big)|extra[- ]small|tiny|mini(?:ature)?|bite[- ]sized?|giant|huge)\b"
)
_POURED_OFF = re.compile(
    r"(?i)(?<!not )(?<!n['’]t )(?<!need to )"
    r"\b(?:drain|skim|(?:pour|spoon) off|discard|remove)\b[^.]{0,30}\b(?:fat|grease)"
)
_SKINNED = re.compile(
    r"(?i)(?<!not )(?<!n['’]t )\b(?:(?:remov|discard)(?:e|ing)?|(?:pull|take|peel) off)\b"
    r"(?: (?:and|discard|the|any|all|of|its|their|chicken|duck|turkey|bones?|fat),?){0,6} skins?\b"
    r"(?![- ](?:side|on)\b)|\b(?:pull|take|peel) the skin off|\bskin the (?:chicken|duck|turkey|thighs|legs)"
    r"|\b(?:fjern|ta av|ta bort|dra av|verwijder|retire[rz]|enleve[rz]|ôte[rz]|quitar?|retirar?|togli\w{0,4})\b"
    r"[^.]{0,20}\b(?:skinnet|skindet|vel|peau|piel|pelle)\b|\bhaut\b[^.]{0,30}\b(?:entfernen|abziehen)|\bhäuten\b"
)
_DRIPS_AWAY = re.compile(
    r"(?i)\b(?:drain|transfer|remove|place)\b[^.]{0,60}\b(?:paper[- ]towel|kitchen paper)(?![^.]{0,40}\bdry)"
    r"|\b(?:grill(?:ing)?|barbecue|broil(?= the| for| until))\b(?! sauce| season)|\b(?:roasting|drying) rack"
    r"|\bon(?:to)? (?:a|the) (?:wire |metal )?rack (?:in(?! the (?:oven|middle|cent|upper|lower))|over|set)\b"
)
"""Where something is also cooked in a pot or a pan, these hold only for the meat that their step names."""
_IN_A_POT = re.compile(r"(?i)\b(?:brais|simmer|stew|fry|saut[eé]|bak(?:e|ing dish)|skillet|cooker|pot\b)")
_ANY_MEAT = re.compile(r"(?i)\b(?:meat(?:balls?)?|burgers?|patt(?:y|ies)|steaks?|chops|ribs|kebabs?|skewers|joint)\b")
_FAT_SHARE = re.compile(
    r"(?i)\b(?:([6-9]\d) ?(?:%|per ?cent)[ -]?lean|(\d\d?) ?(?:%|per ?cent)[ -]?fat\b(?![ -]free)|([789]\d)/[123]?\d\b)"
)
_MOSTLY_LEFT = re.compile(r"(?i)\b(?:for|to) (?:the )?(?:dust|dredg|roll|brin|boiling|pasta water|work surface)")
_DEEP_FRYING = re.compile(r"(?i)\bdeep[ -](?:fat )?fry|friture|frittieren|frituren")
_WHOLE_FILLET = re.compile(r"(?i)\bwhole\b[^,(]{0,60}\bfill?ets?\b|\bsides? of\b")
_WEIGHT_OF_EACH = re.compile(r"(?i)\d[- ]?(?:oz|ounce|lb|pound|g)\b")
_DRAINED = re.compile(r"(?i)\b(?:drained|rinsed)\b")
_FRYING = re.compile(
    r"(?i)\b(?:fry|frying|frit\w*|frire|freír|friggere|ausbacken|smażeni\w*)\b"
    r"|\bheat\b[^.]{0,40}\boil\b[^.]{0,100}\d{3} ?(?:°|º|degrees|[FC]\b)"
)
_BONES = re.compile(r"(?i)\b(?:bone[- ]in|on the bone|with (?:the )?bones?|bones|carcass)\b")
_A_VERSION = re.compile(r"(?i)\b(?:version|variation|variante?|option|method)\b(?!:.)")
_ANOTHER_VERSION = re.compile(r"(?i)^or\b|\b(?:version|variations?|alternatives?|alternatively)\b")


@dataclass(frozen=True, slots=True)
class LeftOut:
    line: int
    text: str
    reason: str
    """`unknown food`, `no amount`, `no weight`, `no figures` or `optional`."""


@dataclass(frozen=True, slots=True)
class Nutrition:
    per: str
    """`serving`, `piece`, or `recipe` when the recipe does not say how many it makes."""
    each: Nutrients
    count: float
    """The number that the recipe was divided by. Of a range it is the middle."""
    left_out: tuple[LeftOut, ...]
    notes: tuple[str, ...] = ()
    """What was assumed, in sentences."""


@dataclass(slots=True)
class _Counted:
    line: Line
    food: Food
    figures: Nutrients
    grams: float
    """What reaches the plate."""


def estimate_nutrition(
    lines: Sequence[Line], made: Yield | None, steps: Sequence[str], made_here: Collection[int] = ()
) -> Nutrition | None:
    """None when the lines that cannot be counted could change the result by much.

    The lines that are `made_here` are counted by what goes into them.
    """
    if _lists_versions(lines):
        return None
    counted, skipped = [], []
    for line in chain.from_iterable(map(_each_food, lines)):
        food = line.food
        if food and food.role == "fat" and line.grams is None and _DEEP_FRYING.search(line.text):
            line = replace(line, grams=Fraction(DEEP_FRYING))
        if (food and food.role == "tool") or line.index in made_here:
            continue
        if weight_is_doubtful(line) or _has_unknown_bones(line):
            line = replace(line, grams=None)
        if food and not _why_not(line) and (figures := nutrients_of(food)):
            if food.is_a("sweetener"):  # The table counts all its weight as carbohydrate, though it gives no energy.
                figures = figures._replace(carbohydrate=min(figures.carbohydrate, figures.kcal / 4))
            counted.append(_Counted(line, food, _as_lean_as_said(line, figures), _eaten(line, food)))
        else:
            skipped.append(line)
    if not counted or not _enough_known(counted, skipped) or _loses_its_skin(counted, steps):
        return None
    notes = (*_drain_frying_fat(counted, steps), *_render_meat_fat(counted, steps), *_leave_in_the_bowl(counted))
    left_out = dict.fromkeys(LeftOut(line.index, lines[line.index].text, _why_not(line)) for line in skipped)
    weighed = [(one.figures, one.grams) for one in counted]
    if made and made.kind in ("servings", "pieces"):
        each = _total(weighed, count := float(made.amount.middle))
        if each.kcal <= MOST_IN_A_SERVING:
            return Nutrition(made.kind.removesuffix("s"), each, count, tuple(left_out), notes)
        notes += ("The stated yield seems too small for these amounts.",)
    return Nutrition("recipe", _total(weighed, 1), 1, tuple(left_out), notes)


def _lists_versions(lines: Sequence[Line]) -> bool:
    """It has the lines of several ways to make the dish, and the cook takes one."""
    headings = {line.part for line in lines} | {line.text for line in lines if line.ingredient.quantity is None}
    return sum(bool(_A_VERSION.search(one)) for one in headings if len(one.split()) <= LONGEST_HEADING) > 1 or any(
        _ANOTHER_VERSION.search(line.part) for line in lines if line.ingredient.quantity and not line.optional
    )


def _has_unknown_bones(line: Line) -> bool:
    """It is weighed with its bones, and the base does not say how much of it they are."""
    food = line.food
    if not food or food.role not in ("meat", "seafood") or food.figure("waste") or is_counted(line):
        return False
    return "boneless" not in line.text.lower() and bool(_BONES.search(line.text) or wholes_in(line.ingredient))


def weight_is_doubtful(line: Line) -> bool:
    """A count says little when its pieces are of no usual size, or are whole fillets, or have another weight given."""
    item, food = line.ingredient, line.food
    if not food or item.quantity is None or not line.grams or not is_counted(line):
        return False
    if line.grams >= A_SIDE_DISH and _is_of_no_usual_size(line, food):
        return True
    if food.role not in ("meat", "seafood"):
        return False
    if food.role == "seafood" and _WHOLE_FILLET.search(item.line):
        return True
    weights = (in_unit(one.amount, "g") for one in measures_in(item.line[item.head[1] :]))
    return item.unit in (None, "piece", "fillet") and (any(weights) or bool(_WEIGHT_OF_EACH.search(item.line)))


def is_counted(line: Line) -> bool:
    """Its weight rests on that of a usual piece or pack."""
    return not any(kind_of(amount.unit) in ("mass", "volume") for amount in stated_amounts(line.ingredient))


def _is_of_no_usual_size(line: Line, food: Food) -> bool:
    """The base's small potato is not a "very small" one, nor one of those that are counted in dozens."""
    item = line.ingredient
    said = _ODD_SIZE.search(item.line.partition(",")[0].partition("(")[0])
    if said and said[0].lower() not in food.key and food.role != "egg":
        return True
    return food.role in ("vegetable", "fruit") and (item.quantity or 0) > 12 and (line.grams or 0) > A_HEAP


def _each_food(line: Line) -> list[Line]:
    """Make a line of each food that a line asks for: "2 eggs plus 1 yolk" gives two."""
    item = line.ingredient
    if not line.resolved.wanted or (len(line.resolved.wanted) == 1 and len(item.measures) < 2):
        return [line] if line.resolved.wanted else []
    shares = (*shares_of(item), *mixed_in(item))
    return [
        replace(line, ingredient=one.ingredient, resolved=Resolved((one.choice,)), grams=one.grams) for one in shares
    ]


def stated_fat(line: Line) -> int | None:
    """The percentage of fat that a line gives for its mince, as in "90 percent lean", "5% fat" or "80/20"."""
    is_mince = line.food and line.food.role == "meat" and "ground" in line.food.forms
    said = _FAT_SHARE.search(line.text) if is_mince else None
    return (int(said[2]) if said[2] else 100 - int(said[1] or said[3])) if said else None


def _as_lean_as_said(line: Line, figures: Nutrients) -> Nutrients:
    if (fat := stated_fat(line)) is None or not figures.fat:
        return figures
    protein = figures.protein * (100 - fat) / (100 - figures.fat)
    kcal = figures.kcal + 9 * (fat - figures.fat) + 4 * (protein - figures.protein)
    saturated = figures.saturated_fat and figures.saturated_fat * fat / figures.fat
    return figures._replace(kcal=kcal, protein=protein, fat=fat, saturated_fat=saturated)


def _loses_its_skin(counted: list[_Counted], steps: Sequence[str]) -> bool:
    """Most of a bird's fat goes with its skin, and the base has no figures for what is left."""
    birds = (one for one in counted if any(map(one.food.is_a, ("chicken", "duck", "turkey"))))
    with_skin = any(one.figures.fat >= WITH_SKIN and "ground" not in one.food.forms for one in birds)
    return with_skin and any(map(_SKINNED.search, steps))


def _render_meat_fat(counted: list[_Counted], steps: Sequence[str]) -> tuple[str, ...]:
    raw = (one for one in counted if one.food.role == "meat" and "cooked" not in one.food.forms)
    fatty = [one for one in raw if one.figures.fat >= FATTY and one.figures.protein < CURED]
    if fatty and not any(map(_POURED_OFF.search, steps)):  # What melts into the pot is eaten.
        dripping = [step.lower() for step in steps if _DRIPS_AWAY.search(step)]
        potted = any(map(_IN_A_POT.search, steps))
        fatty = [one for one in fatty if any(not potted or _names(step, one.food) for step in dripping)]
    if not fatty:
        return ()
    for one in fatty:
        kcal, _, fat, saturated, *_ = one.figures
        kept = saturated and saturated * (1 - RENDERED)
        one.figures = one.figures._replace(kcal=kcal - 9 * fat * RENDERED, fat=fat * (1 - RENDERED), saturated_fat=kept)
    return (f"About {RENDERED:.0%} of the meat's fat is taken to cook out.",)


def _names(step: str, meat: Food) -> bool:
    own = {word for food in meat.lineage for word in food.key.lower().split() if len(word) > 2}
    return bool(_ANY_MEAT.search(step)) or any(re.search(rf"\b{re.escape(word)}", step) for word in own)


def _leave_in_the_bowl(counted: list[_Counted]) -> tuple[str, ...]:
    """Most of a brine, and of flour that a food is rolled in, is thrown away."""
    left = [one for one in counted if one.food.role in ("flour", "salt", "sweet") and _mostly_left(one.line)]
    for one in left:
        one.grams *= TAKEN_UP
    return ("Only a third of what is for dusting, dredging, brining or boiling is counted.",) if left else ()


def _mostly_left(line: Line) -> bool:
    purpose = _MOSTLY_LEFT.search(f"for {line.part}") or _MOSTLY_LEFT.search(line.text)
    return bool(purpose) and not re.search(r"(?i)\b(?:plus|more|extra|additional|divided)\b|\+", line.text)


def _why_not(line: Line) -> str:
    if line.optional:
        return "optional"
    if not line.food:
        return "unknown food"
    if line.grams is None:
        return "no amount" if line.ingredient.quantity is None else "no weight"
    return "" if nutrients_of(line.food) else "no figures"


def _eaten(line: Line, food: Food) -> float:
    """The grams that reach the plate. The base's piece weights are already without bones, shells and brine."""
    item = line.ingredient
    share = food.figure("eaten")
    weight = float(line.grams or 0) * (1 if share is None else float(share) / 100)
    weighed = any(kind_of(amount.unit) == "mass" for amount in filter(None, (item.amount, item.pack, *item.also)))
    in_can = (
        item.packaged or kind_of(item.unit) == "pack" or ("canned" in food.forms and weighed and "drained" in item.line)
    )
    poured_off = weighed and _DRAINED.search(item.line) and food.role in ("vegetable", "fruit", "pulse", "seafood")
    if in_can and (drained := food.figure("drained") or (LEFT_OF_A_CAN if poured_off else 0)):
        return weight * float(drained) / 100
    if weighed and not re.search("(?i)peeled|shelled|boneless|boned|cleaned", item.line):
        return weight * (1 - float(food.figure("waste") or 0) / 100)
    return weight


def _enough_known(counted: list[_Counted], skipped: list[Line]) -> bool:
    def is_main(line: Line) -> bool:
        return not line.food or line.food.role not in SLIGHT

    missing = [line for line in skipped if is_main(line) and not line.optional and not line.garnish]
    unweighed = [line for line in missing if line.grams is None and line.ingredient.quantity is not None]
    if any(line.food and line.food.role in CENTRAL for line in unweighed):
        return False
    mains = [one.grams for one in counted if is_main(one.line)]
    lost = sum(float(line.grams or 0) for line in missing)
    return lost <= MOST_MISSING * (lost + sum(mains)) and len(unweighed) <= MOST_MISSING * (len(unweighed) + len(mains))


def _drain_frying_fat(counted: list[_Counted], steps: Sequence[str]) -> tuple[str, ...]:
    for one in counted:
        deep = one.food.role == "fat" and "milk" not in one.food.contains and one.grams >= DEEP_FRYING
        if deep and any(map(_FRYING.search, (one.line.text, *steps))):
            one.grams = min(one.grams, ABSORBED * sum(other.grams for other in counted if other is not one))
            return (f"Only {one.grams:.0f} g of the frying fat is counted, since the rest stays in the pan.",)
    return ()


def _total(rows: list[tuple[Nutrients, float]], count: float) -> Nutrients:
    whole = sum(weight for _, weight in rows)

    def added(place: int) -> float:
        return sum((figures[place] or 0) * weight for figures, weight in rows) / 100 / count

    def if_known(place: int) -> float | None:
        known = sum(weight for figures, weight in rows if figures[place] is not None)
        return added(place) if known >= LEAST_FOR_A_FIGURE * whole else None

    return Nutrients(added(0), added(1), added(2), if_known(3), added(4), if_known(5), if_known(6), if_known(7))
