"""The verdict: what the pick is, what it has over its rivals, and what each of the others is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from assistant.plan.drafting.cautioning import HALF_A_DAY
from assistant.plan.drafting.characters import account_of, equipment_of
from assistant.plan.drafting.choice import flaw_of, is_barred
from assistant.plan.drafting.edges import (
    LONG_WAIT,
    THEM,
    Edge,
    edges_of,
    hole_in,
    is_poorly_rated,
    is_quicker,
    is_well_rated,
    lacks_a_yield,
    rating_of,
)
from assistant.plan.drafting.evidence import Said, joined, point_of
from assistant.plan.drafting.fit import changed_lines, fit_of, gaps_of, names_of, replaced_mains
from assistant.plan.drafting.mainstays import may_have, titled_lines
from assistant.plan.drafting.naming import title_of
from assistant.plan.drafting.portraits import Feature, Portrait, evidence_of, portrait_of
from kitchen.comparison.columns import Column
from kitchen.comparison.food_sets import words_for
from kitchen.comparison.phrases import listed
from kitchen.comparison.side_by_side import Comparison
from kitchen.comparison.tastes import is_without
from kitchen.comparison.waits import told, waits_of
from kitchen.dishes.matching import BROAD_FAMILIES
from kitchen.draft import Evidence, Point
from kitchen.measures.timers import write_minutes
from kitchen.table import Table
from kitchen.version.swaps import swaps_for
from kitchen.words import stem, stems

MOST_REASONS = 2
FAR_MORE = 10
"""A rating from this many times as many people is not outdone by a higher one."""
DIVISIVE = ("spicy", "smoky")
"""The tastes that a dish plainly has or has not. Nearly any may be a little creamy or herby."""


def write_verdict(ranked: Sequence[Column], comparison: Comparison, table: Table) -> Point:
    """Each recipe has a paragraph of its own, on one line, and the pick's is the first."""
    best, *others = ranked
    if is_barred(best, comparison, table):
        paragraphs = [[*_none_suits(ranked, table)]]
    else:
        rivals = [one for one in others if not is_barred(one, comparison, table) and not flaw_of(one, table)]
        paragraphs = [[*_pick(best, rivals, comparison, table)]]
        paragraphs += ([*_offer(one, [best, *rivals], comparison, table)] for one in rivals)
        paragraphs.append([*_ruled_out([one for one in others if one not in rivals], table)])
    evidence = [
        Evidence(best.id, best.recipe.title),
        *(one for said in paragraphs for _, shown in said for one in shown),
    ]
    return point_of("\n".join(" ".join(text for text, _ in said) for said in paragraphs if said), evidence)


def _none_suits(ranked: Sequence[Column], table: Table) -> Iterator[Said]:
    best, gaps = ranked[0], gaps_of(ranked[0], table)
    sure = all(gaps_of(one, table) for one in ranked)
    lead = "No recipe here suits your table" if sure else "No recipe that Trivet could check suits your table"
    if gaps and all(gap.idea for gap in gaps):
        ideas = joined(gap.title[0].lower() + gap.title[1:] for gap in gaps)
        evidence = tuple(Evidence(best.id, gap.line.text) for gap in gaps)
        yield f"{lead} as written. To make do with {best.called}, {ideas}, as Your version describes.", evidence
    else:
        yield f"{lead}.", ()
        yield from _unadapted(ranked, table)
        yield "Retoast to look for others.", ()


def _pick(best: Column, rivals: Sequence[Column], comparison: Comparison, table: Table) -> Iterator[Said]:
    whole = _as_cooked(best, comparison, table)
    if len(comparison.columns) == 1:
        yield f"{best.called} is the only recipe, so there is nothing to compare.", ()
    else:
        yield f"Cook {best.offered}.", ()
        yield from _introduced("This is", best, whole.style, comparison)
        # A food that it alone has would read as the reason for the pick.
        yield from account_of(best, replace(whole.in_short(), foods=tuple(one for one in whole.foods if not one.alone)))
        yield from _reasons(best, rivals, comparison, table)
    yield from _costs(best, comparison, table)
    if flaw := flaw_of(best, table):
        yield f"Be warned that it {flaw}.", ()


def _introduced(lead: str, column: Column, style: Feature | None, comparison: Comparison) -> Iterator[Said]:
    """Its title, unless that is only the dish or is already its name, and which sort of the dish it is."""
    title = title_of(column)
    if column.name == column.recipe.title or set(stems(title)) <= set(stems(comparison.dish)):
        title = ""
        if style and not style.text.startswith(("a ", "an ", "the ", "one ")):  # It may be plural: "raised pancakes".
            lead = lead.replace("This is", "It makes")
    if what := ": ".join(filter(None, [title, style.text if style else ""])):
        yield f"{lead} {what}.", (Evidence(column.id, column.recipe.title), *(style.evidence if style else ()))


def _as_cooked(column: Column, comparison: Comparison, table: Table) -> Portrait:
    """What is left of a dish without its meat would describe it falsely."""
    if replaced_mains(column, table):
        return Portrait()
    going = swaps_for(column, table).going
    return portrait_of(column, comparison, table).without({line for line in column.lines if line.index in going})


def _reasons(best: Column, rivals: Sequence[Column], comparison: Comparison, table: Table) -> Iterator[Said]:
    """Each names the rivals that it holds against. None is given in which another rival beats the pick."""
    held: dict[str, dict[Column, Edge]] = {}
    for one in rivals:
        for edge in edges_of(best, one, comparison, table):
            held.setdefault(edge.reason, {})[one] = edge
    lost = {_kind(edge.reason) for one in rivals for edge in edges_of(one, best, comparison, table)} if held else set()
    reasons = [reason for reason in held if reason and _kind(reason) not in lost]
    reasons.sort(key=lambda reason: (-len(held[reason]), -max(edge.worth for edge in held[reason].values())))
    said: list[Said] = [
        (
            reason.replace(THEM, listed(one.called for one in held[reason])),
            tuple(quote for edge in held[reason].values() for quote in edge.evidence),
        )
        for reason in reasons
    ]
    said += _rating(best, comparison, table)
    yield from said[:MOST_REASONS]
    if rivals and _are_different_dishes([best, *rivals], comparison):
        yield "These are different dishes, so choose by what you want to eat.", ()


def _kind(reason: str) -> str:
    """ "It is much quicker" is one reason, whatever time it goes on to give."""
    return reason.partition(", at ")[0]


def _rating(best: Column, comparison: Comparison, table: Table) -> Iterator[Said]:
    """It is a reason only for the dish as it was rated, and where no other's rating would be a better one."""
    if not is_well_rated(best) or changed_lines(best, table) or gaps_of(best, table):
        return
    own, others = best.recipe, [one.recipe for one in comparison.columns if one is not best]
    higher = [one for one in others if (one.rating or 0) > (own.rating or 0)]
    if all(one.rating and one.rating + 0.01 < (own.rating or 0) for one in others):
        yield f"It is the best rated, at {rating_of(best)}.", ()
    elif not higher:
        yield f"It is rated {rating_of(best)}.", ()
    elif all(one.rating_count for one in higher) and all(
        FAR_MORE * (one.rating_count or 0) <= (own.rating_count or 0) for one in others
    ):
        yield f"It has by far the most ratings: {rating_of(best)}.", ()


def _are_different_dishes(columns: Sequence[Column], comparison: Comparison) -> bool:
    """A whole class was asked for, such as soup, and each is named for a food that the others lack."""

    def stands_apart(one: Column, other: Column) -> bool:
        return any(not may_have(other, line) for line in titled_lines(one, comparison))

    broad = stem(comparison.dish.lower()) in {*BROAD_FAMILIES, *words_for("classes of dish")}
    return broad and all(stands_apart(*pair) for pair in permutations(columns, 2))


def _offer(rival: Column, usable: Sequence[Column], comparison: Comparison, table: Table) -> Iterator[Said]:
    """What it is, in short. It is to be chosen only for what it alone gives."""
    portrait, others = _as_cooked(rival, comparison, table), [one for one in usable if one is not rival]
    offer = f"Or cook {rival.offered}"
    yield from [*_introduced(f"{offer},", rival, portrait.style, comparison)] or [(f"{offer}.", ())]
    yield from account_of(rival, portrait.in_short())
    tastes = [
        one
        for one in portrait.tastes
        if (flavour := one.flavour) and one.word in DIVISIVE and all(is_without(other, flavour) for other in others)
    ]
    whens = [f"if you like it {listed(one.word for one in tastes)}"] * bool(tastes)
    if all(is_quicker(rival, one) for one in others):
        whens.append(f"if time is short, as it says {write_minutes(rival.minutes or 0)}")
    if whens:
        yield f"Choose it {', or '.join(whens)}.", evidence_of(tastes)
    if is_well_rated(rival) and not changed_lines(rival, table) and not gaps_of(rival, table):
        yield f"It is rated {rating_of(rival)}.", ()
    yield from _costs(rival, comparison, table)


def _costs(column: Column, comparison: Comparison, table: Table) -> Iterator[Said]:
    """The same things are asked of the pick and of each rival, so that none is charged alone."""
    yield from filter(None, [fit_of(column, table)])
    yield from equipment_of(column, comparison)
    # Beside a recipe whose long wait is told, one with a shorter wait would seem to have none.
    longest = {each: max((one.seconds for one in waits_of(each)), default=0) for each in comparison.columns}
    least = LONG_WAIT if longest[column] < HALF_A_DAY <= max(longest.values()) else HALF_A_DAY
    if long := [one for one in waits_of(column) if one.seconds >= least]:
        yield f"Its steps include {told(long)}.", tuple(Evidence(column.id, one.quote) for one in long)
    yield from filter(None, [hole_in(column)])
    if lacks_a_yield(column, table):
        yield "It does not say how much it makes.", ()
    if is_poorly_rated(column):
        yield f"It is rated {rating_of(column)}.", ()


def _unadapted(columns: Sequence[Column], table: Table) -> Iterator[Said]:
    """A food that has no swap in one recipe may have one in the next."""
    for has, ideas in (("no swap", False), ("only a rough idea of a stand-in", True)):
        stuck = {
            one: [gap.line for gap in gaps if gap.idea is ideas]
            for one in columns
            if (gaps := gaps_of(one, table)) and all(gap.idea for gap in gaps) is ideas
        }
        if stuck:
            which = ", or for ".join(f"the {names_of(one, lines)} in {one.called}" for one, lines in stuck.items())
            evidence = tuple(Evidence(one.id, line.text) for one, lines in stuck.items() for line in lines)
            those = "that recipe" if len(stuck) == 1 else "those recipes"
            yield f"Trivet has {has} for {which}, so it could not adapt {those} to your table.", evidence


def _ruled_out(others: Sequence[Column], table: Table) -> Iterator[Said]:
    yield from _unadapted(others, table)
    flawed: dict[str, list[str]] = {}
    for one in others:
        if flaw := flaw_of(one, table):
            flawed.setdefault(flaw, []).append(one.called)
    for flaw, who in flawed.items():
        plural = f"each {flaw}".replace("each is", "are").replace("each could", "could")
        yield f"{listed(who)} {plural if len(who) > 1 else flaw}.", ()
