"""Choosing a plan's recipes as a set: the typical one first, then good ones that differ from it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from kitchen.choosing.judging import Judgement
from kitchen.choosing.plainness import SLIGHT_ROLES, Fault, foods_named
from kitchen.comparison.columns import Column, read_columns
from kitchen.comparison.findings import contrasts_of
from kitchen.comparison.ratios import ratios_of
from kitchen.plan import SLOTS
from kitchen.recipe import Recipe, StoredRecipe
from kitchen.sources import likeness, same_recipe, site_key

WORTH_READING = SLOTS + 3
"""How many pages to read side by side, so that there is a choice."""
SAME_SITE = 0.4
MUCH_ALIKE = 0.35
SAME_VARIATION = 0.3
MADE_THE_SAME_WAY = 0.12
"""The most that sharing every lever and technique costs. It is less than a twist, so variety never buys an oddity."""
EACH_ODD_KIND, EACH_MISSING_FOOD, MOST_UNTYPICAL = 0.08, 0.03, 0.25
WORTH_A_LOOK = 0.15
ANY_PROMISE = -100.0
# One food of these kinds changes what a dish is like, as a herb or a fat does not.
TELLING_ROLES = frozenset(
    {"alcohol", "confection", "chocolate", "fruit", "nut", "seafood", "meat", "drink", "prepared"}
)
TELLING_GRAMS = 25
AS_GOOD = "others were as good"


@dataclass(frozen=True, slots=True)
class Choice:
    chosen: tuple[Judgement, ...]
    """The plain, typical one is first."""
    passed: tuple[tuple[Judgement, str], ...]
    """Each of the others, with a clause that says why."""
    floor: float
    """A page that promises no more than this could not clearly better the set, and need not be read."""


def choose(judged: Sequence[Judgement], count: int = SLOTS, beside: Sequence[Recipe] = ()) -> Choice:
    """Choose up to `count` recipes to stand with those `beside`. Of equals, the earlier one is taken."""
    columns = {place: one.column for place, one in enumerate(judged) if one.is_dish and one.column and not one.barred}
    fitting = {place: column for place, column in columns.items() if not judged[place].last_resort}
    columns = fitting if fitting or beside else columns
    peers = {place: column for place, column in columns.items() if judged[place].sound and not column.unread}
    untypical = {
        place: _untypical(column, [other for at, other in peers.items() if at != place])
        for place, column in columns.items()
    }
    # Reading how each is made is the costly part, and settles nothing when all will be taken.
    contested = len(columns) > count
    standing = [_column_of(recipe) for recipe in beside]
    common = _common_foods([*columns.values(), *standing])
    common |= {food.family for one in judged for food in foods_named(one.dish)}
    reasons = {place: one.drawback for place, one in enumerate(judged)}
    chosen, worths, left = list[int](), list[float](), list(columns)
    while left := [place for place in left if not _is_copy(place, columns[place], standing, reasons)]:
        faults = {place: [untypical[place], *_repeats(columns[place], standing, contested, common)] for place in left}
        worth = {place: judged[place].worth - sum(cost for cost, _ in faults[place]) for place in left}
        if len(chosen) >= (count if fitting else min(count, 1)):
            reasons |= {place: _weightiest(judged[place], faults[place]) for place in left}
            break
        best = max(left, key=lambda place: round(worth[place], 2))
        chosen.append(best)
        worths.append(worth[best])
        standing.append(columns[best])
        left.remove(best)
    chosen.sort(key=lambda place: not judged[place].sound)
    return Choice(
        tuple(judged[place] for place in chosen),
        tuple((one, reasons[place]) for place, one in enumerate(judged) if place not in chosen),
        ANY_PROMISE if len(chosen) < count else min(worths, default=1.0) + WORTH_A_LOOK,
    )


@lru_cache(maxsize=32)
def _column_of(recipe: Recipe) -> Column:
    return read_columns(recipe.title, [StoredRecipe("", recipe, "web")])[0]


def _is_copy(place: int, column: Column, standing: Sequence[Column], reasons: dict[int, str]) -> bool:
    twin = next((other.recipe for other in standing if same_recipe(column.recipe, other.recipe)), None)
    if twin:
        reasons[place] = f"it is the same recipe as “{twin.title}”"
    return twin is not None


def _weightiest(judgement: Judgement, faults: Sequence[Fault]) -> str:
    cost, reason = max(faults)
    if judgement.drawback and (not judgement.sound or 1 - judgement.worth >= cost):
        return judgement.drawback
    return reason if cost else AS_GOOD


def _untypical(column: Column, peers: Sequence[Column]) -> Fault:
    """Count what it has that few of the other recipes found do, and what most of them have that it lacks."""
    if not peers or column.unread:
        return 0.0, ""
    kinds = Counter(kind for peer in peers for kind in _telling_kinds(peer))
    odd = [name for kind, name in _telling_kinds(column).items() if 3 * kinds[kind] < len(peers)]
    foods = Counter(food for peer in peers for food in _main_foods(peer))
    usual = {food for food, times in foods.items() if times >= max(2, 0.7 * len(peers))}
    missing = usual - _main_foods(column)
    cost = min(MOST_UNTYPICAL, EACH_ODD_KIND * len(odd) + EACH_MISSING_FOOD * len(missing))
    if odd:
        return cost, f"few of the others rely on anything like its {odd[0]}"
    return cost, "it seems to lack an ingredient that most of the others have"


def _telling_kinds(column: Column) -> dict[str, str]:
    """Each telling role in the recipe, with one food that has it."""
    return {
        line.food.role: line.food.key
        for line in column.lines
        if line.food and line.food.role in TELLING_ROLES and not line.optional and not line.garnish
        if (line.grams or 0) >= TELLING_GRAMS and line.food not in column.family.backbone
    }


def _main_foods(column: Column) -> set[str]:
    return {food.family for food in column.listed if food.role not in SLIGHT_ROLES and not food.is_a("water")}


def _common_foods(columns: Sequence[Column]) -> set[str]:
    """The foods that belong to the dish itself, since nearly all the recipes that are not named for them have them.

    Three broccoli soups among four do not make broccoli a part of soup.
    """
    named = [(_title_foods(column), _main_foods(column)) for column in columns]
    common = set()
    for food in set[str]().union(*(title for title, _ in named)):
        others = [food in listed for title, listed in named if food not in title]
        if sum(others) >= 0.7 * len(others):
            common.add(food)
    return common


def _title_foods(column: Column) -> set[str]:
    return {food.family for food in foods_named(column.recipe.title) if food.role not in SLIGHT_ROLES}


def _repeats(column: Column, standing: Sequence[Column], contested: bool, common: set[str]) -> list[Fault]:
    """What a recipe would only say again beside those that are on the plan."""
    recipe, faults = column.recipe, list[Fault]()
    if (site := _site(recipe)) and (times := sum(_site(other.recipe) == site for other in standing)):
        faults.append((SAME_SITE * times, "the plan already has this site"))
    if any(likeness(recipe, other.recipe) >= 0.7 for other in standing):
        faults.append((MUCH_ALIKE, "its ingredients are much like those of another on the plan"))
    if again := (_title_foods(column) - common) & {food for other in standing for food in _title_foods(other)}:
        faults.append((SAME_VARIATION, f"the plan already has one with {min(again)}"))
    if contested and standing:
        shared = max(_overlap(_ways(column), _ways(other)) for other in standing)
        reason = "it is made in much the same way as another on the plan" if shared >= 0.7 else AS_GOOD
        faults.append((MADE_THE_SAME_WAY * shared, reason))
    return faults


def _site(recipe: Recipe) -> str:
    return site_key(recipe.source_url) or recipe.site


@lru_cache(maxsize=64)
def _ways(column: Column) -> tuple[frozenset[str], ...]:
    """What decides how it turns out: its techniques and the third of each lever's range that it is in; its foods."""
    ways = {finding.trait.does for contrast in contrasts_of([column]) for finding in contrast.findings}
    for ratio in ratios_of([column]):
        low, high = ratio.lever.usual
        value = ratio.figures[0].value
        ways.add(f"{ratio.lever.name} {(value > low + (high - low) / 3) + (value > high - (high - low) / 3)}")
    return frozenset(ways), frozenset(_main_foods(column))


def _overlap(one: Sequence[frozenset[str]], other: Sequence[frozenset[str]]) -> float:
    """What could not be read in either recipe counts as half shared, so that being unreadable is no merit."""
    shares = [len(a & b) / len(a | b) if a and b else 0.5 for a, b in zip(one, other, strict=True)]
    return sum(shares) / len(shares)
