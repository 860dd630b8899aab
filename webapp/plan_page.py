"""What the plan page shows to one reader."""

from dataclasses import dataclass

from assistant.chat.wording import in_words
from assistant.plan.drafting.levers import backbone_words, part_words
from assistant.plan.planning import LEFT_OPEN
from assistant.plan.second_reading import is_awaited
from assistant.plan.showing import for_table
from household.accounts import User
from kitchen.comparison.phrases import capital, listed, round_grams
from kitchen.comparison.ratios import Ratio
from kitchen.comparison.side_by_side import compare
from kitchen.plan import Plan, Tried
from kitchen.table import Table
from webapp.context import services
from webapp.plan_access import asked_version

HEADROOM = 1.08


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    value: str
    percent: float


@dataclass(frozen=True, slots=True)
class Chart:
    name: str
    per: str
    usual: str
    band: tuple[float, float]
    """Where the usual range starts and how wide it is, in percent."""
    bars: tuple[Bar, ...]
    counted: str
    """What a total of fat or sugar takes in, where that is more than a reader would add up."""


def chart_of(ratio: Ratio) -> Chart:
    lever, (low, high) = ratio.lever, ratio.lever.usual
    full = HEADROOM * max(high, *(figure.value for figure in ratio.figures)) / 100
    per = (
        "a serving" if lever.per_serving else f"to 100 g of {backbone_words(ratio.figures)}{part_words(ratio.figures)}"
    )
    bars = tuple(Bar(one.column.label, round_grams(one.value), round(one.value / full, 1)) for one in ratio.figures)
    band = (round(low / full, 1), round((high - low) / full, 1))
    return Chart(
        capital(ratio.name), per, f"{low:g}–{high:g}", band, bars, f"{_counted(ratio)} {_uncounted(ratio)}".strip()
    )


def _counted(ratio: Ratio) -> str:
    foods = (share.line.food for figure in ratio.figures for share in figure.shares if share.line.food)
    hidden = dict.fromkeys(food.family for food in foods if food.role != "fat" and "sugar" not in food.family)
    if not ratio.lever.nutrient or not hidden:
        return ""
    whole = "chocolate" in hidden and any(figure.whole_chocolate for figure in ratio.figures)
    names = ("melted chocolate" if whole and name == "chocolate" else name for name in hidden)
    return f"This includes the {ratio.lever.name} in the {listed(names)}{', but not in whole pieces' * whole}."


def _uncounted(ratio: Ratio) -> str:
    """A batter's eggs and milk have some fat too."""
    foods = ((one.column.family, line.food) for one in ratio.figures for line in one.column.body.lines if line.food)
    left = (food for family, food in foods if food not in ratio.lever.foods and food not in family.backbone)
    names = listed(sorted({"egg" if one.role == "egg" else one.family for one in left if one.role in ("egg", "milk")}))
    return f"The fat in the {names} is left out." if names and ratio.lever.nutrient == "fat" else ""


def trail_of(plan: Plan) -> list[Tried]:
    """Each page once, the accepted ones first. Two slots can have looked at the same page."""
    trail: dict[str, Tried] = {}
    for tried in sorted(plan.tried, key=lambda tried: tried.verdict != "accepted"):
        if tried.verdict != LEFT_OPEN:
            trail.setdefault(tried.what, tried)
    return list(trail.values())


def plan_page(plan: Plan, reader: User | None) -> dict[str, object]:
    """The variables of plans/_plan.html. `reader` is None for a visitor with a public link."""
    graph, plan = services().graph, plan if reader else for_table(plan, Table())
    table = plan.prompt.table
    mine = reader is not None and reader.id == plan.prompt.person_id
    version = asked_version(plan, reader)
    comparison = compare(plan.recipes, table, plan.prompt.sought) if version else None
    recipe_ids = [stored.id for stored in plan.recipes]
    rounds = graph.rounds(plan.prompt.root_id) if mine and plan.status == "ready" else []
    return {
        "plan": plan,
        "draft": plan.draft if version else None,
        "yours": version,
        "awaited": mine and is_awaited(plan.draft),
        "mine": mine,
        "table": table,
        "trail": trail_of(plan),
        "comparison": comparison,
        "charts": [chart_of(ratio) for ratio in comparison.ratios] if comparison else [],
        "round_grams": round_grams,
        "starred": graph.starred_among(reader.id, recipe_ids) if reader and recipe_ids else set(),
        "rounds": [earlier for earlier in rounds if not earlier.came_to_nothing],
        "wishes": in_words(plan.prompt.wishes),
    }
