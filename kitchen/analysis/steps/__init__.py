"""A recipe's directions, each with the lines that it uses, the amounts that it states and what it has the cook do."""

import re
from collections.abc import Collection, Sequence
from itertools import accumulate

from kitchen.analysis.lines import Line
from kitchen.analysis.steps.actions import Kitchen, names_a_way
from kitchen.analysis.steps.clauses import read_step
from kitchen.analysis.steps.dividing import merged, share_of, uses_of
from kitchen.analysis.steps.mentions import Listed, mentions_in
from kitchen.analysis.steps.placing import Draft, Placer
from kitchen.analysis.steps.stated import Stated, stated_in
from kitchen.analysis.steps.values import Action, StatedAmount, Step, Use
from kitchen.measures.units import kind_of
from kitchen.measures.yields import read_yield
from kitchen.recipe import Recipe

__all__ = ["Action", "StatedAmount", "Step", "Use", "read_steps"]

_ONE_WRAP = re.compile(r"(?i)\b(?:the|a|one|1) (?:\w+ )?(?:tortilla|wrapper|nori|pitt?a)\b(?! (?:chip|strip|dough))")
_ON_ONE_PIECE = re.compile(
    r"(?i)[^.;,]{0,50}\b(?:over|on|onto|into) (?:the|a|one) (?:\w{1,12} )?(?:(?:meat)?ball|patty|burger|cutlet|piece)"
    r"(?=[.,;]|$| and\b| then\b)"
)
_PIECE_BY_PIECE = re.compile(
    r"(?i)\b(?:remaining|other|rest of the) (?:\w{1,12} )?(?:(?:meat)?balls|patties|burgers|cutlets|pieces)\b"
)
_ANOTHER_MOVE = re.compile(r"[.;!] |\bthen\b")


def read_steps(recipe: Recipe, lines: Sequence[Line], language: str) -> tuple[Step, ...]:
    """One step for each direction. It never fails: what is not understood is left out, or has no amount."""
    listed = Listed(lines, language, recipe.title)
    drafts = []
    for index, text in enumerate(recipe.directions):
        reading = read_step(text, language)
        mentions = mentions_in(reading, listed)
        drafts.append(Draft(index, reading, mentions, stated_in(reading, mentions)))
    repeating = [any("repeat" in clause.cues for clause in draft.reading.clauses) for draft in drafts]
    by_piece = [bool(_PIECE_BY_PIECE.search(text)) for text in recipe.directions]
    for draft in drafts:
        near = slice(draft.index, draft.index + 4)
        _keep_for_one_piece(draft, any(repeating[near]), any(by_piece[near]))
    placer = Placer(listed, drafts)
    placer.place()
    uses: list[dict[tuple[int, int], Use]] = [{} for _ in drafts]
    repeats = [0, *accumulate(repeating)]
    for target, claims in placer.claims.items():
        for step, use in uses_of(target, claims, repeats):
            key = (use.line, use.spans[0][0] if use.extent == "stated" else -1)
            uses[step][key] = merged(uses[step][key], use) if key in uses[step] else use
    _keep_even_shares(drafts, [use for used in uses for use in used.values()], recipe)
    kitchen = Kitchen(listed, several_ways=sum(names_a_way(draft.reading) for draft in drafts) > 1)
    return tuple(
        Step(
            draft.index,
            draft.reading.text,
            draft.reading.heading,
            draft.part,
            _in_order(used.values()),
            _amounts(draft),
            kitchen.actions_in(draft),
            language,
            _for_each(draft),
        )
        for draft, used in zip(drafts, uses, strict=True)
    )


def _in_order(uses: Collection[Use]) -> tuple[Use, ...]:
    """Beside an amount of a line, the same food with no amount says nothing more."""
    measured = {(use.line, use.name) for use in uses if use.extent == "stated"}
    kept = (use for use in uses if use.amount or (use.line, use.name) not in measured)
    return tuple(sorted(kept, key=lambda use: (use.spans[0], use.line)))


def _keep_for_one_piece(draft: Draft, repeated: bool, by_piece: bool) -> None:
    """Judge by its line an amount that the words leave open: all of a line is never the amount for one piece."""
    for stated in draft.stated:
        shares = [share_of(stated, target.line) for mention in stated.mentions[:1] for target in mention.fits]
        clause = draft.reading.words[stated.first].clause
        if stated.repeats:
            stated.grows = stated.repeats.grows
        elif 1 in shares and (stated.amount.unit or "each" not in clause.cues):
            stated.grows = True
        elif _is_for_one_wrap(draft, stated) or (by_piece and _ON_ONE_PIECE.match(draft.reading.text, stated.span[1])):
            stated.grows = False
        elif clause.does("portions") and "keeping" not in clause.cues:
            small = all(share is None or share * 4 <= 1 for share in shares)
            for_the_pan = "vessel" in clause.cues or (stated.food is not None and stated.food.role in ("fat", "drink"))
            single = not stated.amount.unit and stated.amount.most == 1 and small
            stated.grows = stated.grows and not single and not (repeated and small and not for_the_pan)
    # In "spread 2 tbsp of beans, ¼ cup of rice and ¼ cup of cheese" all go on one tortilla, or none does.
    kept = [one for one in draft.stated if not one.grows and not one.repeats]
    for stated in draft.stated if len(kept) > 1 else ():
        between = (
            draft.reading.text[min(stated.span[1], one.span[1]) : max(stated.span[0], one.span[0])] for one in kept
        )
        whole = any(share_of(stated, target.line) == 1 for mention in stated.mentions[:1] for target in mention.fits)
        if not whole and sum(not _ANOTHER_MOVE.search(text) for text in between) > 1:
            stated.grows = False


def _is_for_one_wrap(draft: Draft, stated: Stated) -> bool:
    """A few spoonfuls go on "the tortilla", so the rest are for the others."""
    small = stated.amount.unit in ("tsp", "tbsp") or (stated.amount.unit == "cup" and stated.amount.most < 1)
    near = draft.reading.text[max(0, stated.span[0] - 150) : stated.span[1] + 50]
    return small and bool(_ONE_WRAP.search(near)) and not (stated.food and stated.food.role == "fat")


def _keep_even_shares(drafts: Sequence[Draft], uses: Sequence[Use], recipe: Recipe) -> None:
    """A small part of a line, of which no step takes the rest, is for one piece or one panful.

    That is sure of a count, of a quarter of the line for 4 burgers, and in a recipe that says to repeat.
    """
    small = [
        use for use in uses if use.extent == "stated" and use.share and use.share * (3 if _weighs(use) else 2) <= 1
    ]
    made = read_yield(recipe.yields) if small else None
    for use in small:
        others = [one.extent for one in uses if one.line == use.line and one is not use]
        even = made and use.share and use.share * made.amount.middle == 1
        counted = not _weighs(use) and use.share and use.share * 3 <= 1 and not {"stated", "rest"} & set(others)
        for draft in drafts:
            for stated in draft.stated:
                named = (target.line.index for mention in stated.mentions[:1] for target in mention.fits)
                if stated.amount != use.amount or use.line not in named:
                    continue
                repeated = _is_repeated(draft, stated, drafts) and (not others or not _weighs(use))
                in_layers = "layer" in draft.reading.text.lower()
                if (even and not others) or ((counted or repeated) and "stated" not in others and not in_layers):
                    stated.grows = False


def _is_repeated(draft: Draft, stated: Stated, drafts: Sequence[Draft]) -> bool:
    later = (clause for one in drafts[draft.index + 1 : draft.index + 4] for clause in one.reading.clauses)
    own = (word.clause for word in draft.reading.words[stated.after :])
    return any("repeat" in clause.cues for clause in (*own, *later))


def _weighs(use: Use) -> bool:
    return use.amount is not None and kind_of(use.amount.unit) in ("mass", "volume")


def _amounts(draft: Draft) -> tuple[StatedAmount, ...]:
    paired = {id(stated.repeats) for stated in draft.stated if stated.repeats}
    return tuple(_amount(draft, one, bool(one.repeats) or id(one) in paired) for one in draft.stated if one.grows)


def _for_each(draft: Draft) -> tuple[StatedAmount, ...]:
    fixed = [one for one in draft.stated if not one.grows and len(one.mentions) == 1 and one.amount.unit]
    alone = (one for one in fixed if not one.packaged and all(other.repeats is not one for other in draft.stated))
    return tuple(_amount(draft, one, False) for one in alone if not one.repeats)


def _amount(draft: Draft, stated: Stated, paired: bool) -> StatedAmount:
    span, food, also = stated.span, stated.food, stated.also
    also += tuple(one.amount for one in draft.stated if one.repeats is stated)
    line, share = None, None
    by_eye = not stated.mentions or "result" in draft.reading.words[stated.first].clause.cues
    if stated.mentions:
        word = stated.mentions[0].word
        target = draft.meant[word.place][0]
        share = share_of(stated, target.line)
        if share is not None or not food:
            food = target.food
        if _forms(draft.reading.text[span[1] : word.end]) - _forms(target.line.text):
            by_eye, share = True, None
        elif len(stated.mentions) == 1 and food is target.food:
            line = target.line.index
        if not stated.amount.unit and word.end > span[1]:
            span = (span[0], word.end)
    by_eye = by_eye and stated.amount.unit == "cup" and not (food and "liquid" in food.tags)
    food = food if len(stated.mentions) < 2 else None
    return StatedAmount(span, stated.amount, food, also, paired, line, share, by_eye)


def _forms(text: str) -> set[bool]:
    """Whether the words say that a food is cooked, or that it is not. A cup of each has another weight."""
    return {word.lower() == "cooked" for word in re.findall(r"(?i)\b(?:uncooked|raw|cooked)\b", text)}
