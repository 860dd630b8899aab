"""A family's levers, weighed in each recipe. Where a figure could be wrong, there is none."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import inf

from kitchen.analysis.lines import Line
from kitchen.comparison.columns import Column
from kitchen.comparison.families import Lever
from kitchen.comparison.food_sets import food_set
from kitchen.comparison.loose_ends import versions_of
from kitchen.comparison.timing import sentence_at
from kitchen.comparison.weighing import is_outweighed, is_sure
from kitchen.food.lookup import foods_in
from kitchen.food.nutrients import nutrients_of
from kitchen.measures.shares import shares_of

SLIGHT_GRAMS = 16
"""An unknown line of a tablespoon or less changes no ratio."""
FARTHEST = 4
"""A figure this many times outside the usual range is far more often a misreading than a recipe."""
FRYING_OIL = 200
MOST_LEFT_OUT = 0.3
"""There is no figure when foods that it does not count would add more than this share to it."""
DAIRY = frozenset({"milk", "cream"})
BESIDE_THE_MIXTURE = frozenset({"egg", "milk", "nut", "chocolate", "confection", "fruit", "vegetable"})
"""The fat and sugar of these is not what a baker means by a mixture's."""
WIDEST_RANGE = 0.4
"""There is no figure when ranges, such as "1 to 2 lb", leave more than this share of a weight open."""
WET_SHARE = 0.2
"""A purée of this much of the flour's weight does the work of fat, egg and liquid, by an amount that cannot be told."""
ANOTHER_SORT = 1.75
"""A mixture with this many times the most that is usual of something is not what the usual ranges describe."""
_STIRRED_IN = re.compile(r"(?i)\b(?:fold|stir|sprinkle|scatter|mix in)")
_COOKED = re.compile(r"(?i)^[^,(]*\b(?:cooked|rotisserie|leftover)\b")
_ON_TOP = re.compile(r"(?i)\b(?:sprinkl|dust|brush|greas|(?:roll|dip)\w{0,4} [^.]{0,40}\bin(?:to)?\b)")
_MIXED = re.compile(r"(?i)\b(?:whisk|beat|cream|mix|combine|stir|add|sift)\b")
_IN_THE_PAN = re.compile(r"(?i)\b(?:(?:frying |non-?stick )pan|skillet|griddle|fry)")
_PURPOSE = re.compile(r"(?i)\b(?:for|to|reserve)\b")
_WORKED_IN = re.compile(
    r"\b(?:fold|stir|mix|whisk|beat|swirl)(?:ing)? "
    r"(?:(?:in|through) ((?:(?!into\b|until\b)[^ .;]{1,20} ?){1,8})|((?:[^ .;]{1,20} ){1,7}?)(?:into|through)\b)"
)
_HEADING_WORDS = re.compile(r"\b(?!(?:for|the|homemade|ingredients)\b)[a-z]{3,20}")
_MELTED = re.compile(r"(?i)\b(?:melt|microwave|simmering|double boiler)")


@dataclass(frozen=True, slots=True)
class Share:
    line: Line
    grams: float


@dataclass(frozen=True, slots=True)
class Figure:
    column: Column
    value: float
    """Grams to 100 g of the backbone, or for a serving."""
    shares: tuple[Share, ...]
    backbone: tuple[Share, ...]
    """Empty for a figure that is for a serving."""
    whole_chocolate: bool = False
    """It leaves out chocolate that is stirred in whole."""


@dataclass(frozen=True, slots=True)
class Ratio:
    lever: Lever
    figures: tuple[Figure, ...]
    """Only for the recipes in which it could be weighed."""

    @property
    def name(self) -> str:
        """Its lever's, unless that is "meat or fish" and tofu is counted too."""
        shares = [share for figure in self.figures for share in figure.shares]
        meatless = any(one.line.food and one.line.food.role not in ("meat", "seafood") for one in shares)
        wrong = meatless and self.lever.name == "meat or fish"
        return backbone_called(self.figures[0].column, shares) if wrong else self.lever.name

    def of(self, column: Column) -> Figure | None:
        return next((figure for figure in self.figures if figure.column is column), None)


def ratios_of(columns: Sequence[Column]) -> tuple[Ratio, ...]:
    """For recipes of one family."""
    ratios = []
    levers = columns[0].family.levers if columns else ()
    each = [_figures_of(column) for column in columns]
    for lever in levers:
        figures = tuple(own[lever] for own in each if lever in own)
        cooked = [has_cooked_meat((*one.backbone, *one.shares)) for one in figures]
        figures = tuple(one for one, alike in zip(figures, as_most(cooked), strict=True) if alike)
        if figures:
            ratios.append(Ratio(lever, figures))
    return tuple(ratios)


def _figures_of(column: Column) -> dict[Lever, Figure]:
    """None at all for a recipe of another sort than its family's ranges are for."""
    typical = all(any(food in foods for food in column.listed) for foods in column.family.typical)
    if (
        not typical
        or column.family.is_unlike(column.recipe.title)
        or not backbone_of(column)
        or _has_a_stand_in(column)
    ):
        return {}
    figures = {lever: figure for lever in column.family.levers if (figure := _figure(lever, column))}
    far = any(lever.side_of(figure.value, ANOTHER_SORT) > 0 for lever, figure in figures.items())
    return {} if far and "parts" in column.family.kinds else figures


def _has_a_stand_in(column: Column) -> bool:
    """A cake with a can of pumpkin is not dry for its little milk, and sour cream does the work of cream cheese."""
    family, backbone = column.family, backbone_of(column)
    roles = {share.line.food.role for share in backbone if share.line.food}
    if "parts" not in family.kinds or roles.isdisjoint({"flour", "cheese"}):
        return False
    stand_ins = food_set("$purées" if "flour" in roles else "$creams, $soured")
    lines = (line for line in column.body.lines if line.food in stand_ins and not line.optional)
    strange = (line for line in lines if not any(line.food in foods for foods in (*family.needs, family.backbone)))
    return sum(line.grams or 0 for line in strange) > WET_SHARE * weight_of(backbone)


def has_cooked_meat(shares: Sequence[Share]) -> bool:
    """Meat loses a quarter or more in cooking, so it cannot be weighed against raw meat."""
    meats = (share.line for share in shares if share.line.food and share.line.food.role in ("meat", "seafood"))
    return any((line.food and "cooked" in line.food.forms) or _COOKED.search(line.text) for line in meats)


def as_most(marks: Sequence[bool]) -> list[bool]:
    """Which marks agree with the most. A tie goes to those that are false."""
    most = 2 * sum(marks) > len(marks)
    return [mark == most for mark in marks]


@lru_cache(maxsize=16)
def backbone_of(column: Column) -> tuple[Share, ...]:
    """Empty when it cannot be weighed."""
    lines = [line for line in column.body.lines if line.food in column.family.backbone and not line.optional]
    lines = [line for line in lines if line.ingredient.quantity is not None or len(lines) == 1]
    if versions_of(column) or not column.body.settled:
        return ()
    if any(not is_sure(line, column) or _is_split(line, column) for line in lines):
        return ()
    if _is_open([Share(line, float(line.grams or 0)) for line in lines]):
        return ()
    # Protein powder takes the place of flour, which leaves too little flour to weigh the rest against.
    if "baked" in column.family.kinds and any(line.food and line.food.is_a("protein powder") for line in column.lines):
        return ()
    # Ground nuts, oats and crumbs do the same.
    if any(line.food and line.food.role == "flour" for line in lines):
        dry = (one for one in column.body.lines if one.food in food_set("$like flour") and one not in lines)
        if sum(one.grams or 0 for one in dry) > MOST_LEFT_OUT * sum(line.grams or 0 for line in lines):
            return ()
    # The milk of a stew's dumplings is not the stew's.
    if "parts" not in column.family.kinds and len({line.part for line in lines}) > 1:
        return ()
    # Cooked rice or pasta weighs two or three times what it did dry.
    if any(line.food and "cooked" in line.food.forms and line.food.role in ("pasta", "grain") for line in lines):
        return tuple(Share(line, float(line.grams or 0)) for line in lines) * ("cooked" in column.family.backbone_name)
    return tuple(Share(line, float(line.grams or 0)) for line in lines)


def backbone_called(column: Column, shares: Sequence[Share]) -> str:
    """ "Flour and oats" is only flour when no recipe has oats, and "meat or fish" is chicken when all use that."""
    name = column.family.backbone_name
    foods = [share.line.food for share in shares if share.line.food]
    if " and " not in name and " or " not in name:
        return name
    for word in name.replace(",", "").split():
        if all(word == food.family or word == food.role != "cream" for food in foods):
            return word
    shared = {food.family for food in foods}
    if len(shared) == 1:
        return shared.pop()
    meatless = sorted({food.family for food in foods if food.role not in ("meat", "seafood")})
    return (
        f"{', '.join(['meat', 'fish', *meatless[:-1]])} or {meatless[-1]}"
        if name == "meat or fish" and meatless
        else name
    )


def _is_split(line: Line, column: Column) -> bool:
    """Some of it may go into another part. Water or milk that is only added in two goes does not."""
    in_two_goes = line.resolved.divided and line.food and line.food.role in ("drink", "milk") and not column.body.parted
    return line.index in column.body.doubtful and not in_two_goes


def _is_open(shares: Sequence[Share]) -> bool:
    amounts = ((share.grams, share.line.ingredient.amount) for share in shares)
    spread = sum(grams * (one.most - one.quantity) / one.middle for grams, one in amounts if one and one.quantity_max)
    return spread > WIDEST_RANGE * weight_of(shares)


def _sentences_using(line: Line, column: Column) -> list[str]:
    uses = ((step.text, use) for step in column.analysis.steps for use in step.uses if use.line == line.index)
    return [text[slice(*sentence_at(text, use.spans[0][0]))] for text, use in uses]


def _is_on_top(line: Line, column: Column) -> bool:
    """The steps use it only to sprinkle, brush or roll a bake in, so it is not in the mixture."""
    if "parts" not in column.family.kinds or not line.food or line.food.role not in ("sweet", "fat", "egg"):
        return False
    said = _sentences_using(line, column)
    return bool(said) and all(_ON_TOP.search(one) and not _MIXED.search(one) for one in said)


def _may_be_fried_in(line: Line, column: Column) -> bool:
    """A pancake's butter may be for the pan, which only English steps can show."""
    if "batter" not in column.family.kinds or not line.food or line.food.role != "fat":
        return False
    return not column.english or all(map(_IN_THE_PAN.search, _sentences_using(line, column)))


def _is_melted(line: Line, column: Column) -> bool | None:
    """Chips that are stirred in whole are not in the batter's fat. None means that the steps do not tell."""
    if _MELTED.search(line.text) or any(
        action.name == "melt" and line.index in action.lines for _, action in column.actions
    ):
        return True
    if not (place := column.first_used.get(line.index)):
        return None
    step = column.recipe.directions[place[0]]
    sentence = step[slice(*sentence_at(step, place[1]))]
    if _MELTED.search(sentence):
        return True
    return False if _STIRRED_IN.search(sentence) and not _MELTED.search(step) else None


def weight_of(shares: Sequence[Share]) -> float:
    return sum(share.grams for share in shares)


def _figure(lever: Lever, column: Column) -> Figure | None:
    backbone = backbone_of(column)
    if any(_could_matter(line, lever, column) for line in column.body.lines):
        return None
    if any(one.food in lever.foods or one.food in column.family.backbone for one in _worked_in(column)):
        return None
    if lever.per_serving:
        raw = not has_cooked_meat(backbone)
        # "Serves 1" is often a site's default.
        servings = 0 if column.serves_pieces else column.servings or 0
        figure = Figure(column, weight_of(backbone) / servings, backbone, ()) if servings > 1 and raw else None
    else:
        shares = _shares(lever, column)
        if not shares or _is_open(shares) or _has_more(lever, column, shares):
            return None
        if _left_out(lever, column, shares) > MOST_LEFT_OUT * weight_of(shares):
            return None
        if "salad" in column.family.kinds and is_outweighed(shares[0].line, column):
            return None
        counted = {share.line.index for share in shares}
        whole = bool(lever.nutrient) and any(
            line.food and line.food.is_a("chocolate") and not line.optional and line.index not in counted
            for line in column.body.lines
        )
        value = 100 * weight_of(shares) / weight_of(backbone)
        figure = Figure(column, value, shares, backbone, whole)
    farthest = FARTHEST / 2 if lever.per_serving else FARTHEST
    return figure if figure and not lever.side_of(figure.value, farthest) else None


@lru_cache(maxsize=16)
def _worked_in(column: Column) -> tuple[Line, ...]:
    """The lines of other parts that a step folds or mixes into something, as whipped cream is into a filling."""
    own = {line.part for line in column.body.lines}
    apart = [line for line in column.lines if line.part and line.part not in own and not line.optional]
    added = [found[1] or found[2] for found in _WORKED_IN.finditer(column.method)] if apart else []
    names = {line.part: " ".join(_HEADING_WORDS.findall(line.part.lower().partition("(")[0])[-2:]) for line in apart}
    return tuple(one for one in apart if names[one.part] and any(names[one.part] in words for words in added))


def _has_more(lever: Lever, column: Column, shares: Sequence[Share]) -> bool:
    """A dish that is compared whole has more of it: with no amount, in a step alone, or under a heading of its own."""
    if "parts" in column.family.kinds:
        return False
    counted = {share.line.index for share in shares}
    rest = [one for one in column.lines if one.food in lever.foods and one.index not in counted and not one.optional]
    unmeasured = any(one.grams is None and one in column.body.lines for one in rest)
    unlisted = any(one.food in lever.foods and one.food.role != "drink" for one in column.analysis.unlisted)
    apart = sum(float(one.grams or 0) * (_part(lever, one) or 0) for one in rest)
    return unmeasured or unlisted or apart > MOST_LEFT_OUT * weight_of(shares)


def _left_out(lever: Lever, column: Column, shares: Sequence[Share]) -> float:
    """The grams that do the lever's work uncounted: the fat of bacon, or the eggs in a batter."""
    roles = {share.line.food.role for share in shares if share.line.food}
    rival = DAIRY if roles & DAIRY else roles & {"cheese"}
    dairy = all(one.line.food and one.line.food.role in DAIRY for one in backbone_of(column))
    total = 0.0
    for line in column.body.lines:
        food = line.food
        if not food or line.optional or food in lever.foods or food in column.family.backbone:
            continue
        if not lever.nutrient:
            dry = not roles.isdisjoint({"flour", "grain"}) and food in food_set("$like flour")
            dark = "chocolate" in roles and food.role == "chocolate" and _is_melted(line, column) is not False
            wet = lever.name in ("liquid", "water") and food in food_set("$eggs, $purées")
            total += float(line.grams or 0) * (food.role in rival or dry or dark or wet)
        elif lever.nutrient == "sugar" and food.is_a("sweetener"):
            return inf
        elif dairy:
            # Nothing but a little fat or sugar sets one ice cream apart from another, so it counts double.
            total += 2 * float(line.grams or 0) * (_part(lever, line) or 0)
        elif food.role not in BESIDE_THE_MIXTURE or (food.role == "chocolate" and _is_melted(line, column)):
            total += float(line.grams or 0) * (_part(lever, line) or 0)
    return total


def _could_matter(line: Line, lever: Lever, column: Column) -> bool:
    """A line that is unknown or ready-made can hide anything in a bake, but hardly the wine of a stew."""
    if line.optional or (line.food.role != "prepared" if line.food else line.ingredient.quantity is None):
        return False
    if "parts" not in column.family.kinds and not lever.nutrient:
        return any(
            food in lever.foods or food in column.family.backbone for food in foods_in(line.text, column.english)
        )
    if line.food:
        return True
    amount = line.ingredient.amount
    spoonful = (
        amount is not None
        and amount.most * {"tsp": 5, "tbsp": 15, "pinch": 0}.get(amount.unit or "", 999) <= SLIGHT_GRAMS
    )
    return not spoonful and not (line.grams and line.grams <= SLIGHT_GRAMS)


def _shares(lever: Lever, column: Column) -> tuple[Share, ...]:
    shares = []
    for line in column.body.lines:
        if not line.food or line.food not in lever.foods or line.optional:
            continue
        if line.ingredient.quantity is None and line.food.role in ("fat", "aromatic", "sweet", "cheese"):
            continue
        if _is_on_top(line, column):
            continue
        part, grams = _part(lever, line), _in_all(line, lever)
        if lever.nutrient and line.food.is_a("chocolate") and not (melted := _is_melted(line, column)):
            if melted is None or line.index in column.body.doubtful:
                return ()
            continue
        frying = line.food.is_a("oil") and "savoury" in column.family.kinds and (line.grams or 0) > FRYING_OIL
        if (
            not is_sure(line, column)
            or part is None
            or grams is None
            or frying
            or _may_be_fried_in(line, column)
            or (line.food.is_a("oil") and _is_overdrawn(line, column))
            or _is_split(line, column)
        ):
            return ()
        shares.append(Share(line, grams * part))
    # Butter with no amount is for the tin only if some other fat has an amount.
    fats = [one for one in column.body.lines if one.food in lever.foods and one.food and one.food.role == "fat"]
    if fats and all(one.ingredient.quantity is None for one in fats):
        return ()
    return tuple(sorted((share for share in shares if share.grams), key=lambda share: -share.grams))


def _in_all(line: Line, lever: Lever) -> float | None:
    """The grams of "2 eggs plus 1 yolk" together. None when a line asks for foods that are not all the lever's."""
    if len(line.resolved.wanted) == 1:
        return float(line.grams or 0)
    each = shares_of(line.ingredient)
    alike = not lever.nutrient and not _PURPOSE.search(line.text) and all(one.food in lever.foods for one in each)
    return sum(float(one.grams or 0) for one in each) if alike and all(one.grams for one in each) else None


def _is_overdrawn(line: Line, column: Column) -> bool:
    """The steps measure out all of it and use more besides, as when a dressing takes the oil from a jar."""
    uses = [use for step in column.analysis.steps for use in step.uses if use.line == line.index and not use.again]
    stated = sum(use.share or 0 for use in uses if use.extent == "stated")
    return stated > 1 or (stated == 1 and any(use.extent == "some" for use in uses))


def _part(lever: Lever, line: Line) -> float | None:
    """How much of a line's weight counts."""
    if not lever.nutrient or not line.food:
        return 1.0
    figures = nutrients_of(line.food)
    if figures is None:
        return None
    if lever.nutrient == "fat":
        return figures.fat / 100
    return (figures.carbohydrate if figures.sugars is None else figures.sugars) / 100
