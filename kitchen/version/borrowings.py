"""Ideas from the other recipes for which both the list and the steps of the base have a place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product
from math import inf

from kitchen.analysis.lines import Line
from kitchen.analysis.warnings import clashes
from kitchen.comparison.body import is_cooking
from kitchen.comparison.columns import Column
from kitchen.comparison.findings import Finding, lacks
from kitchen.comparison.food_sets import FoodSet
from kitchen.comparison.phrases import capital, filled
from kitchen.comparison.ratios import backbone_of, weight_of
from kitchen.comparison.side_by_side import Comparison
from kitchen.comparison.timing import sentence_at
from kitchen.comparison.tips import SMALL, USUAL, Lent, bounded, tips_for
from kitchen.comparison.traits import Loan
from kitchen.draft import Evidence
from kitchen.food.lookup import foods_in
from kitchen.portions import size_for_household
from kitchen.recipe import Recipe
from kitchen.table import Table
from kitchen.version.amounts import amounts_for
from kitchen.version.changes import Change, Note
from kitchen.version.held_back import held_back
from kitchen.version.mends import mends_for
from kitchen.version.placing import (
    SERVING,
    amount_of,
    cut_down,
    first_step,
    named_at,
    note_at,
    overrules,
    place_in_list,
    sentence_of,
    serving_note,
)
from kitchen.version.short_cuts import short_cuts
from kitchen.version.swaps import swaps_for
from kitchen.version.touches import touches_for

_MIXING = re.compile(r"(?i)\b(?:mix|stir|whisk|beat|blend|fold|combine|add|knead)\b")
_FILLERS = frozenset({"the", "a", "it", "with", "little", "some", "of", "more", "fresh", "for", "do", "not"})
MOST, MOST_ON_A_STEP = 3, 2
WEIGHTY = 7
"""The weight of a topic from which borrowing it changes the result."""
SEASONINGS = frozenset({"herb", "spice"})
SCATTERED = frozenset({"parsley", "coriander", "basil", "chives", "dill"})
"""Herbs that can go on raw."""
FARTHEST_SIZE = 4
_A_TIME = re.compile(r"(\d{1,3}) ?(min|hour)")
_LONG_REST = re.compile(r"\b(?:chill|rest|stand)\b[^.]{0,20} for (?:at least )?[\w½ ]{1,8} (?:hours?|h)\b")
_QUICK = re.compile(r"(?i)\b(?:quick\w{0,3}|fast|speedy|no[- ](?:wait|chill|rest)\w{0,4}|\d\d?[- ]minutes?)\b")
_NO_WAIT = re.compile(r"\bno[- ](?:wait|chill|rest)")
_HEATS_THE_OVEN = re.compile(r"heat (?:the |your |an )?oven")
ADDS_TIME = "The wait adds to the recipe’s time."


def borrowings_for(comparison: Comparison, base: Column, table: Table) -> tuple[Change, ...]:
    if not _can_change(base, table):
        return ()
    offers = (change for _, change in offers_for(comparison, base, table))
    return (*mends_for(base, comparison.columns, table, _swapped(base, table)), *offers)


def _can_change(base: Column, table: Table) -> bool:
    return base.english and not base.stops_short and all(gap.line.optional for gap in swaps_for(base, table).gaps)


def _swapped(base: Column, table: Table) -> set[int]:
    return set(swaps_for(base, table).changed)


@lru_cache(maxsize=8)
def offers_for(comparison: Comparison, base: Column, table: Table) -> tuple[tuple[int, Change], ...]:
    """The weightiest few, each after its weight. What another recipe does counts for one more."""
    if not _can_change(base, table):
        return ()
    swapped = _swapped(base, table)
    found = [*touches_for(base, comparison.columns, table, swapped)]
    found += amounts_for(base, comparison.columns, swapped)
    found += [(USUAL + 1, one) for one in held_back(base, swapped)]
    found += [(USUAL, one) for one in short_cuts(base, table, swapped)]
    found += [(one.tip.weight, _tip(one, base)) for one in _usable_tips(comparison, base, table, swapped)]
    found = [(weight, timed) for weight, one in found if (timed := _with_its_wait(one, base, comparison))]
    found[:0] = _loans(comparison, base, table, swapped)
    taken = [change for _, change in found]
    found += [(USUAL, one) for one in islice(_shared_seasonings(comparison, base, table, swapped, taken), 1)]
    kept: list[tuple[int, Change]] = []
    for weight, change in sorted(found, key=lambda pair: (-pair[0] - bool(pair[1].source_id), not pair[1].source_id)):
        room = MOST if weight > SMALL or change.source_id else MOST - 1
        steps = [note.step for _, one in kept for note in one.notes]
        crowded = any(steps.count(note.step) >= MOST_ON_A_STEP for note in change.notes)
        if len(kept) < room and not crowded and not any(_overlap(change, one) for _, one in kept):
            kept.append((weight, change))
    return tuple(kept)


def _with_its_wait(change: Change, base: Column, comparison: Comparison) -> Change | None:
    """A rest of an hour or more says what it costs. It is not for a recipe whose merit may be its speed."""
    if any("chill it for" in note.text for note in change.notes) and _NO_WAIT.search(base.recipe.description.lower()):
        return None
    resting = [note for note in change.notes if _LONG_REST.search(note.text)]
    if not resting and not _LONG_REST.search(change.first_step):
        return change
    halved = base.minutes and any(2 * base.minutes <= (one.minutes or 0) for one in comparison.columns)
    if halved or _QUICK.search(f"{base.recipe.title} {base.recipe.description}"):
        return None
    lit = next((one.step for one in base.sentences if _HEATS_THE_OVEN.search(one.lower)), inf)
    early = [
        note
        for note in resting
        if base.cooked_at and lit <= note.step <= base.cooked_at[0] and "baked" not in note.text
    ]
    notes = (
        replace(one, text=f"{one.text} Heat the oven only after that.") if one in early else one for one in change.notes
    )
    return replace(change, why=f"{change.why} {ADDS_TIME}", notes=tuple(notes))


def _loans(comparison: Comparison, base: Column, table: Table, swapped: set[int]) -> Iterator[tuple[int, Change]]:
    for contrast in sorted(comparison.contrasts, key=lambda contrast: -contrast.topic.weight):
        lenders = [one for one in contrast.findings if one.trait.loan and one.column.family is base.family]
        lenders = [one for one in lenders if not base.family.is_unlike(one.column.recipe.title)]
        lenders = [one for one in lenders if not (one.line and clashes(Recipe("", (one.line.text,), ()), table))]
        if lenders and base in contrast.without:
            changes = (_borrowed(one, base, contrast.topic.name, swapped) for one in lenders)
            weight = USUAL + (contrast.topic.weight >= WEIGHTY)
            timed = (_with_its_wait(one, base, comparison) for one in changes if one)
            yield from ((weight, one) for one in islice(filter(None, timed), 1))


def _overlap(one: Change, other: Change) -> bool:
    """They are one idea, or add the same food or two sharp ones, or would both overrule one step."""
    named_alike = one.id.partition("-")[2] == other.id.partition("-")[2] or _gist(one) == _gist(other)
    if named_alike or _fault(one) == _fault(other):
        return True
    # The oil or salt that a tip needs is not what it is about.
    added = [() if each.id.startswith("tip-") else each.added for each in (one, other)]
    foods = [{food.family for _, text in lines for food in foods_in(text)} for lines in added]
    sharp = all(each & {"lemon", "lime", "vinegar"} for each in foods)
    pairs = zip((one, other), added, strict=True)
    overruled = [{note.step for note in each.notes if note.alters and not lines} for each, lines in pairs]
    return sharp or bool(foods[0] & foods[1] or overruled[0] & overruled[1]) or _cross(one, other)


def _fault(change: Change) -> str:
    """What it cures. Two reasons that both open "This has plenty of mayonnaise" are about one thing."""
    reason = change.why.partition(". ")[0]
    return reason.partition(", and ")[0] if reason.startswith("This ") else reason


def _cross(one: Change, other: Change) -> bool:
    """A note that overrules what a step does with a food leaves no room for another on that food."""
    for ours, theirs in product(one.notes, other.notes):
        if ours.step == theirs.step and (overrules(ours.text) or overrules(theirs.text)):
            foods = [{food.family for food in foods_in(note.text)} - {"water", "oil"} for note in (ours, theirs)]
            if foods[0] & foods[1]:
                return True
    return False


def _gist(change: Change) -> list[str]:
    """The first words of its title that say anything, as "chill dough" does for two tips on that."""
    return [word for word in change.title.lower().split() if word not in _FILLERS][:2]


def _usable_tips(comparison: Comparison, base: Column, table: Table, swapped: set[int]) -> Iterator[Lent]:
    """A tip on chicken is no use once the chicken is swapped out, nor one on gluten without it."""
    going = [food for index in swapped if (food := base.analysis.lines[index].food)]
    for lent in tips_for(base, comparison.columns):
        tip = lent.tip
        if "surplus" in tip.facts and _for_each(base, table) < float(tip.facts["surplus"]):
            continue
        foods = foods_in(f"{tip.title}. {tip.facts[tip.place]}") if going else ()
        named = {food.family for food in foods} | {food.role for food in foods if food.role in ("meat", "seafood")}
        about = (food in tip.foods("about") or food in tip.foods("needs") for food in going)
        if not any(about) and not any(named & {food.family, food.role} for food in going):
            yield lent


def _for_each(base: Column, table: Table) -> float:
    """The servings or pieces that each person has, once a dish that can be cut down has been."""
    made = base.analysis.made
    if not table.servings or not made:
        return 0
    whole = base.family.kinds & {"sweet", "parts", "pulled pork"}
    size = None if whole else size_for_household(base.recipe, table.servings)
    return float(made.amount.quantity * (size.factor if size else 1) / table.servings)


def _relisted(lent: Lent, base: Column) -> tuple[tuple[int, tuple[str, ...]], ...]:
    """The line that a tip cuts down or rewords."""
    facts = lent.tip.facts
    if lent.line and "less" in facts:
        return cut_down(lent.line, Fraction(facts["less"]))
    old, _, new = facts.get("rewords", "").partition(" > ")
    found = ((one, bounded(old).search(one.text.lower())) for one in base.lines if old)
    return tuple((one.index, (one.text[: at.start()] + new + one.text[at.end() :],)) for one, at in found if at)[:1]


def _bought(lent: Lent, base: Column) -> tuple[tuple[int, str], ...]:
    """The line for what a tip puts in, unless the list has such a food."""
    line = lent.tip.facts.get("buys", "")
    lacking = line and {food.family for food in foods_in(line)}.isdisjoint(food.family for food in base.listed)
    return ((place_in_list(base), line),) if lacking else ()


def _has_another_time(lent: Lent, base: Column) -> bool:
    """The lender's sentence times its own dish, where the base's step has a time of its own."""
    theirs, ours = (set(_A_TIME.findall(one)) for one in (lent.quote, base.recipe.directions[lent.places[0].step]))
    return bool(theirs and ours) and theirs != ours


def _tip(lent: Lent, base: Column) -> Change:
    tip, lender, food = lent.tip, lent.lender, base.word_for(lent.line) if lent.line else ""
    title, why, sentence = (text.replace("{food}", food) for text in (tip.title, tip.why, tip.facts[tip.place]))
    if contrary := lent.contrary(base):
        sentence += f" Follow this, and not the recipe’s “{contrary}”."
    notes = (note_at(base, one, sentence, tip.place == "before", adds=False) for one in lent.places)
    # Only the lender's own words are put down to it, since the reason and the figures are not its own.
    credit = f" {lender.called} says: “{lent.quote}”" if lender and not _has_another_time(lent, base) else ""
    once = first_step(sentence) if tip.place == "first" else ""
    if once:
        then = tip.facts.get("then")
        notes = (note_at(base, one, then, leads=True) for one in lent.places if then)
    evidence = [Evidence(base.id, lent.own_words(base))] * (not lender)
    evidence += [Evidence(lent.witness.id, lent.quote)] if lent.witness else []
    return Change(
        f"tip-{tip.name.replace(' ', '-')}",
        "borrowing",
        title,
        why + credit,
        tuple(evidence),
        lines=_relisted(lent, base),
        added=_bought(lent, base),
        notes=tuple(notes),
        first_step=once,
        source_id=lender.id if lender else "",
    )


def _shared_seasonings(
    comparison: Comparison, base: Column, table: Table, swapped: set[int], taken: Sequence[Change]
) -> Iterator[Change]:
    """A herb or a spice that both other recipes of the same savoury dish use, and that the base surely has not."""
    others = [one for one in comparison.columns if one is not base and one.family is base.family]
    if len(others) < 2 or "savoury" not in base.family.kinds or "parts" in base.family.kinds or not base.sentences:
        return
    # A recipe that is named for a flavour of its own may not want the others'.
    if not set(foods_in(base.recipe.title)) <= set(foods_in(comparison.dish)):
        return
    lender, other = sorted(others, key=lambda one: not one.english)
    quoted = {one.quote for change in taken for one in change.evidence}
    for line in lender.body.lines:
        food = line.food
        if not food or food.role not in SEASONINGS or food.staple or line.optional or len(line.resolved.named) > 1:
            continue
        twin = next((one for one in other.body.lines if one.food == food and not one.optional), None)
        if not twin or quoted & {line.text, twin.text} or clashes(Recipe("", (line.text,), ()), table):
            continue
        if not base.known or any(word in base.wording for word in food.family.split()[:1]):
            continue
        if any(one.family == food.family for one in base.listed):
            continue
        if placed := _seasoned(line, lender, base, swapped):
            why = f"Both {lender.called} and {other.called} use it."
            evidence = (Evidence(lender.id, line.text), Evidence(other.id, twin.text))
            title, (added, note) = f"Add {lender.word_for(line)}", placed
            change = Change(f"borrow-{food.id}", "borrowing", title, why, evidence, source_id=lender.id)
            yield replace(change, added=(added,), notes=(note,))


def _seasoned(line: Line, lender: Column, base: Column, swapped: set[int]) -> tuple[tuple[int, str], Note] | None:
    """A fresh herb goes on at the table, and a spice goes in with the base's own."""
    name = lender.word_for(line)
    if line.food and line.food.key in SCATTERED:
        note = serving_note(base, f"Scatter the {name} over each plate as you serve it.")
        return ((place_in_list(base), f"a handful of {name}, to serve"), note) if note else None
    # A blend may hold the spice already.
    if not line.food or line.food.role != "spice" or re.search("seasoning|masala|curry p|spice|rub", base.wording):
        return None
    own = (one for one in base.body.lines if one.index in base.first_used and one.index not in swapped)
    anchor = next((one for one in own if one.food and one.food.role == "spice" and not one.food.staple), None)
    if not anchor or not (text := _line_for(line, lender, base)):
        return None
    sentence = f"Add the {name} along with the {base.word_for(anchor)}."
    note = _placed(Loan("with", FoodSet(), FoodSet(), ""), base, anchor, sentence)
    return ((place_in_list(base, anchor), text), note) if note else None


def _borrowed(finding: Finding, base: Column, topic: str, swapped: set[int]) -> Change | None:
    loan, lender = finding.trait.loan, finding.column
    if not loan or (loan.unless.keys and not lacks(base, loan.unless)):
        return None
    own = [line for line in base.body.lines if line.index not in swapped and line.index not in base.body.doubtful]
    anchors = [line for line in own if line.food in loan.anchor and line.index in base.first_used and not line.optional]
    anchor = max(anchors, key=lambda line: line.grams or 0, default=None)
    if loan.anchor.keys and not (anchor and base.body.settled):
        return None
    added: tuple[tuple[int, str], ...] = ()
    if finding.line:
        if not (line := _line_for(finding.line, lender, base, finding.trait.ranges.get("grams", (0, inf))[1])):
            return None
        added = ((place_in_list(base, anchor), line),)
    sentence = filled(loan.sentence or "Add the {food} along with the {anchor}.", finding)
    name = base.word_for(anchor) if anchor else ""
    sentence = sentence.replace("{anchor}", name).replace("{food}", name)
    note = _placed(loan, base, anchor, sentence)
    if not note and loan.where != "first":
        return None
    return Change(
        f"borrow-{topic.replace(' ', '-')}",
        "borrowing",
        capital(filled(finding.trait.does, finding)),
        f"That {finding.trait.effect}. The idea is from {lender.called}.",
        tuple(Evidence(lender.id, quote) for quote in finding.quotes),
        added=added,
        notes=(note,) if note else (),
        first_step=first_step(sentence) if loan.where == "first" else "",
        source_id=lender.id,
    )


def _line_for(line: Line, lender: Column, base: Column, most: float = inf) -> str:
    """The lender's amount for a dish of the base's size, up to the `most` grams for which its reason holds."""
    theirs, ours = weight_of(backbone_of(lender)), weight_of(backbone_of(base))
    if not (theirs and ours) and lender.servings and base.servings:
        theirs, ours = lender.servings, base.servings
    if not (theirs and ours and 1 / FARTHEST_SIZE <= ours / theirs <= FARTHEST_SIZE):
        return ""
    amount = amount_of(line, min(ours / theirs, most / line.grams) if line.grams else ours / theirs)
    return amount and f"{amount} {lender.word_for(line)}"


def _placed(loan: Loan, base: Column, anchor: Line | None, sentence: str) -> Note | None:
    cooking = [(step.index, act.span[0]) for step, act in base.actions if is_cooking(act.name) and not act.optional]
    place = None
    if loan.where == "with" and anchor:
        place = named_at(base, anchor)
    elif loan.where == "mixed":
        place = _mixed_at(base)
    elif loan.where == "last":
        return serving_note(base, sentence)
    elif loan.where == "cooked" and cooking:
        place = cooking[-1]
    found = sentence_of(base, place)
    if not found or (loan.where == "with" and SERVING.search(found.text)):
        return None
    return note_at(base, found, sentence)


def _mixed_at(base: Column) -> tuple[int, int] | None:
    """The last sentence that mixes, if all has gone in by then and it neither shapes nor cooks."""
    cooked = base.cooked_at
    used = [base.first_used.get(line.index) for line in base.body.lines if line.grams and line.grams > 20]
    if not cooked or not base.body.settled or not used or None in used:
        return None
    mixing = [(step.index, found.start()) for step in base.analysis.steps for found in _MIXING.finditer(step.text)]
    index, at = max([*filter(None, used), *(place for place in mixing if place < cooked)])
    start, end = sentence_at(base.recipe.directions[index], at)
    actions = base.analysis.steps[index].actions
    goes_on = any(start <= one.span[0] < end and one.name in ("shape", "heat", "melt", "roll out") for one in actions)
    return None if goes_on or (index, end) >= cooked else (index, at)
