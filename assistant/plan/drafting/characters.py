"""A few sentences for each recipe: which sort of the dish it is, and then what is sure of it."""

from collections.abc import Iterator, Sequence

from assistant.plan.drafting.evidence import Said, joined, point_of
from assistant.plan.drafting.naming import diet_of, title_of
from assistant.plan.drafting.portraits import Feature, Portrait, evidence_of, is_a_bake, portrait_of
from kitchen.comparison.columns import Column
from kitchen.comparison.defects import lacks_amounts
from kitchen.comparison.demands import also_mentioned, demands_of
from kitchen.comparison.findings import lacks
from kitchen.comparison.food_sets import food_set
from kitchen.comparison.phrases import capital, listed
from kitchen.comparison.side_by_side import Comparison
from kitchen.comparison.styles import style_of
from kitchen.draft import Evidence, Point
from kitchen.table import Table

MAINSTAYS = {"flour": "$flour", "egg": "$eggs"}
NOTES = ("briny", "herby")
"""The tastes that may be an accent in a dish, and not its character."""


def write_character(column: Column, comparison: Comparison, table: Table) -> Point:
    portrait = portrait_of(column, comparison, table)
    if column.unread:
        said: list[Said] = [("Trivet could not read enough of its list to judge it.", ())]
    else:
        said = [(f"{capital(portrait.style.text)}.", portrait.style.evidence)] if portrait.style else []
        said += [*account_of(column, portrait)]
        said += [*_absences(column, comparison, portrait), *equipment_of(column, comparison)]
        said += [("It gives no amounts for most of its list.", ())] * lacks_amounts(column)
    if column.stops_short or not column.english:
        said.append((f"It {column.stops_short or 'is not in English'}.", ()))
    evidence = [Evidence(column.id, column.recipe.title), *(one for _, shown in said for one in shown)]
    return point_of(" ".join(text for text, _ in said) or "Trivet has nothing to add to its title.", evidence)


def account_of(column: Column, portrait: Portrait) -> Iterator[Said]:
    """Its author's word, its main food and parts, what it alone has, its tastes, and its method with its result."""
    yield from filter(None, [portrait.described])
    mains, own = ([one for one in portrait.foods if one.alone is alone] for alone in (False, True))
    parts = listed(one.text for one in portrait.parts)
    if told := [f"is made with {listed_foods(mains)}"] * bool(mains) + [f"comes with {parts}"] * bool(parts):
        yield f"It {joined(told)}.", evidence_of((*mains, *portrait.parts))
    if own:
        only = "Only this one" if told else "It is the only one that"
        lead = f"Unlike {portrait.unlike}, it" if portrait.unlike else only
        yield f"{lead} calls for {listed_foods(own)}.", evidence_of(own)
    if tastes := portrait.tastes:
        words, sources = listed(one.word for one in tastes), listed(one.text for one in tastes)
        slight = any(one.word in NOTES for one in tastes)
        lead = f"Expect {'' if tastes[1:] else 'a '}{words} note{'s' * bool(tastes[1:])}"
        yield f"{lead if slight else f'Expect it to be {words}'}, from the {sources}.", evidence_of(tastes)
    # One result is explained. Two might seem to pull against each other.
    explained = [one for one in portrait.doings if one.effect or one.word][:1]
    rest = (one for one in portrait.doings if one not in explained and not one.slight)
    # "It mixes pork with the beef" rests only on lines that were just named.
    named = set(evidence_of(mains))
    rest = (one for one in rest if not (one.evidence and named.issuperset(one.evidence)))
    if plain := sorted(rest, key=lambda one: _place(one, column)):
        yield f"It {joined(one.text for one in plain)}.", evidence_of(plain)
    for one in explained:
        article = "an" if one.word.startswith(tuple("aeiou")) else "a"
        result = f"so expect {article} {one.word} result" if one.word else f"which {one.effect}"
        yield f"It {'also ' * bool(plain)}{one.text}, {result}.", one.evidence
    yield from filter(None, [portrait.leaning])


def listed_foods(foods: Sequence[Feature]) -> str:
    """A choice stands last, where its "or" cannot be misread."""
    return listed(sorted((one.text for one in foods), key=lambda text: " or " in text))


def _place(doing: Feature, column: Column) -> int:
    """Where the steps come to it. What only the list shows comes first."""
    return max((column.method.find(one.quote.lower()) for one in doing.evidence), default=-1)


def _absences(column: Column, comparison: Comparison, portrait: Portrait) -> Iterator[Said]:
    """What every other bake has and this one surely has not. A mix or a bought crust may hold anything."""
    others = [one for one in comparison.columns if one is not column]
    bought = any(food.role in ("prepared", "bread", "confection") or food.is_a("cake mix") for food in column.listed)
    if bought or diet_of(column) or not others or not all(map(is_a_bake, others)):
        return
    sets = {name: food_set(foods) for name, foods in MAINSTAYS.items()}
    common = (name for name in sets if all(any(line.food in sets[name] for line in one.body.lines) for one in others))
    told = f"{column.recipe.title.lower()} {portrait.style.text if portrait.style else ''}"
    told += f" {portrait.described[0].lower()}" if portrait.described else ""
    news = (name for name in common if not any(one in told for one in (f"no {name}", f"{name}less", f"{name}-free")))
    if absent := [name for name in news if lacks(column, sets[name])]:
        yield f"It lists no {listed(absent, 'or')}.", ()


def equipment_of(column: Column, comparison: Comparison) -> Iterator[Said]:
    """Common equipment is left out, since another recipe may use it without naming it. So is what was just said."""
    title = f"{title_of(column)} {style.text if (style := style_of(column)) else ''}".lower()
    firm = [(tool, quote) for tool, quote in demands_of(column).tools if tool.rarity > 1][:2]
    for lead, tools in (("It calls for", firm), ("Its steps mention", also_mentioned(column, comparison.columns))):
        if new := {tool.name: quote for tool, quote in tools if not any(word in title for word in tool.words)}:
            yield f"{lead} {listed(new)}.", tuple(Evidence(column.id, quote) for quote in new.values())
