"""The steps, and the sentences of steps, that a page shows and its data leaves out."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from selectolax.lexbor import LexborHTMLParser

from kitchen.recipe import LEFT_OUT_MARK, Recipe
from kitchen.recipe_text.line_kinds import instructs, is_clutter, is_promotion, is_sign_off, names_food, step_number
from kitchen.recipe_text.line_shapes import NUMBER, is_sentence, length
from kitchen.recipe_text.tidying import tidy_steps
from kitchen.recipe_text.vocabulary import DIRECTIONS, ENDINGS, READER_TALK, VERBS, words
from scrapers.extraction.outline import Box
from scrapers.extraction.step_region import lines_around, without_label
from scrapers.extraction.visible_lines import Kind, Row, read_rows, share, stems

SENTENCE_END = re.compile(r"(?:(?<=[^\W\d]{2}[.!?])|(?<=[\d)°][.!?])|(?<=°[CF]\.)) (?=[A-ZÀ-ÝА-Я])")
ASIDE = re.compile(r"\([^()]*+\)|,? as (?:shown|seen) in [^.,]*+")
"""A step may point to the post or the video in passing."""
LEAD_WORDS = frozenset({"then", "now", "next", "finally", "first", "gently", "carefully", "slowly", "lightly"})
ADVISING = frozenset({"use", "using", "keep", "store", "check", "make", "freeze", "reheat", "enjoy", "tip"})
"""A paragraph that opens with one of these is as often a tip as a step."""
COMMON_STEMS = frozenset({"the", "and", "for", "with", "your", "you"})
MOST_ROWS = 120
STEPS_TO_A_MISS = 4
"""One in so many of the data's steps may be worded otherwise on the page."""
MOST_QUOTED, LONGEST_QUOTE = 3, 200

Pairs = set[tuple[str, str]]


def with_left_out_steps(recipe: Recipe, tree: LexborHTMLParser) -> tuple[Recipe, list[str]]:
    """The recipe with what is surely a part of its method, and the lines that only may be."""
    steps = recipe.directions
    told = [at for at, step in enumerate(steps) if not step.endswith(":")]
    lines = lines_around([steps[at] for at in told], tree) if len(told) > 1 else []
    rows = [row for row in read_rows(lines[:MOST_ROWS]) if words(row.text) and tidy_steps([row.text])]
    places = _places(steps, told, rows) if rows else {}
    if not places:
        return recipe, []
    said, foods = _pairs(" ".join(steps)), stems(" ".join(recipe.ingredients)) - COMMON_STEMS
    own_words, doubts = list(steps), list[str]()
    added: dict[int, list[str]] = defaultdict(list)
    start, end = min(places), max(places)
    reworded = [stems(steps[step]) for step in set(told).difference(*places.values())]
    for at in range(_run_start(rows, start), len(rows)):
        row, above = rows[at], max((place for place in places if place <= at), default=start)
        if at > end and row.kind is Kind.ENDING:
            break
        is_apart = row.zone != rows[above].zone and row.zone in ("other", "ingredients")
        if row.kind is not Kind.TEXT or row.linked or is_apart:
            continue
        text, step = " ".join(tidy_steps([row.text.removeprefix(step_number(row.text))])), places[above][-1]
        unlabelled = without_label(steps[step])
        is_whole_step = places.get(at) == [step] and _share_told(_pairs(unlabelled), _pairs(text)) > 0.9
        new = _new_sentences(text, _pairs(steps[step]) if is_whole_step else said, verbatim=is_whole_step)
        if is_whole_step:
            # What the next row of the data says is not missing, wherever the page has it.
            new = [each for each in new if _share_told(_pairs(each), said) < 1]
        is_new = at not in places and _share_told(_pairs(text), said) < 0.8
        if not is_new and not new:
            continue
        if at not in places and any(share(stems(text), each) > 0.5 for each in reworded):
            continue
        fellow = next((rows[place] for place in (above, *places) if _are_alike(row, rows[place])), None)
        is_a_step = is_new and fellow and _is_a_step(rows, at, fellow, above, end, foods)
        if is_a_step or (is_new and _is_in_a_further_list(rows, at, rows[above], foods)):
            position = _position(steps, rows, at, places)
            added[position] += [*_heading_over(rows, at, steps, position), text]
        elif is_whole_step and any(map(_is_said_in_full, new)) and all(map(_is_about_cooking, new)):
            label = steps[step].removesuffix(unlabelled)
            own_words[step] = text if words(text)[: len(words(label))] == words(label) else label + text
        elif (orders := [each for each in new if _is_order(each) and not _is_a_title(each)]) and (
            start <= at <= end or stems(text) & foods or (at == end + 1 and row.listed and row.looks_like(rows[end]))
        ):
            doubts.append(text if is_new and _is_about_cooking(text) else " ".join(orders))
        elif _is_in_the_method(rows, at, start, end) and (fellow or row.looks_like(rows[above])):
            doubts += filter(None, [" ".join(each for each in new if _may_be_a_step(each))])
    whole = (line for at in range(len(steps) + 1) for line in (*added[at], *own_words[at : at + 1]))
    return replace(recipe, directions=tuple(whole)), doubts


def with_doubts(recipe: Recipe, doubts: Sequence[str]) -> Recipe:
    """A recipe from a page is saved with no check form, so its description carries what was not used."""
    known = _pairs(" ".join((*recipe.directions, recipe.description))) if doubts else set()
    doubts = [each for each in dict.fromkeys(doubts) if _share_told(_pairs(each), known) < 2 / 3]
    if not doubts:
        return recipe
    quotes = [f"“{each[:LONGEST_QUOTE]}{'…' * (len(each) > LONGEST_QUOTE)}”" for each in doubts[:MOST_QUOTED]]
    more = f" and {len(doubts) - MOST_QUOTED} more" if len(doubts) > MOST_QUOTED else ""
    note = f"{LEFT_OUT_MARK}{' '.join(quotes)}{more}]"
    return replace(recipe, description=f"{recipe.description} {note}".lstrip())


def _new_sentences(text: str, said: Pairs, verbatim: bool) -> list[str]:
    """Where the data words a step otherwise than the page does, it takes more for a sentence to be new."""
    most = 0.7 if verbatim else 0.5
    return [each for each in SENTENCE_END.split(text) if _share_told(_pairs(each), said) < most]


def _pairs(text: str) -> Pairs:
    return set(pairwise(words(text)))


def _share_told(own: Pairs, theirs: Pairs) -> float:
    return len(own & theirs) / len(own) if own else 1


def _places(steps: Sequence[str], told: Sequence[int], rows: Sequence[Row]) -> dict[int, list[int]]:
    """For each row that shows steps of the data, which they are. Empty unless the page has nearly all, in order."""
    shown = [_pairs(row.text) for row in rows]
    places: dict[int, list[int]] = {}
    at, spare = 0, len(told) // STEPS_TO_A_MISS
    for step in told:
        own, whole = _pairs(without_label(steps[step])), _pairs(steps[step])
        # A step may be one row, part of one, or several.
        fitting = (
            place
            for place in range(at, len(rows))
            if _share_told(own, shown[place]) >= 2 / 3 or (len(shown[place]) > 3 and shown[place] <= whole)
        )
        if (found := next(fitting, None)) is None:
            if (spare := spare - 1) < 0:
                return {}
            continue
        places.setdefault(at := found, []).append(step)
        while at + 1 < len(rows) and len(shown[at + 1]) > 3 and shown[at + 1] <= whole - shown[at]:
            places[at := at + 1] = [step]
    return places


def _position(steps: Sequence[str], rows: Sequence[Row], at: int, places: dict[int, list[int]]) -> int:
    """Where a row goes among the data's steps: under a part's heading only if the page has it there."""
    above = max((place for place in places if place < at), default=-1)
    position = places[above][-1] + 1 if above >= 0 else 0
    passed = {words(row.text) for row in rows[above + 1 : at]}
    to_come = {words(row.text) for row in rows[at:]}
    while position < len(steps) and steps[position].endswith(":"):
        name = words(steps[position])
        if name not in passed and (position or name in to_come):
            break
        position += 1
    return position


def _run_start(rows: Sequence[Row], start: int) -> int:
    """The first of the rows that stand before the first step and look like it.

    Within a card's method, a part's heading or a step's own list of foods may come between.
    """
    first = start
    for at in reversed(range(start)):
        if rows[at].kind is Kind.TEXT and _are_alike(rows[at], rows[start]):
            first = at
        elif rows[at].kind in (Kind.ENDING, Kind.INGREDIENTS) or rows[start].zone != "directions":
            break
    return first


def _are_alike(row: Row, step: Row) -> bool:
    """They are of one kind and stand in one box."""
    if row.item.tag != step.item.tag or not (_list_of(row) is _list_of(step) or _are_cousins(row, step)):
        return False
    same_style = row.listed or words(row.box.names)[:1] == words(step.box.names)[:1]
    return same_style and bool(step_number(row.text)) == bool(step_number(step.text))


def _are_cousins(row: Row, step: Row) -> bool:
    """A page may give each step, or each part's steps, a box of its own. Their class names then show the kinship."""
    own, theirs = _list_of(row), _list_of(step)
    if not own or not theirs or own.depth != theirs.depth or row.zone != step.zone or row.zone != "directions":
        return False
    return own.tag == theirs.tag and words(own.names)[:4] == words(theirs.names)[:4]


def _is_in_the_method(rows: Sequence[Row], at: int, start: int, end: int) -> bool:
    is_next_to_it = at in (start - 1, end + 1) and (rows[at].zone == "directions" or rows[at].item is rows[end].item)
    return start <= at <= end or is_next_to_it


def _list_of(row: Row) -> Box | None:
    """The box that holds the row and its fellows, past any that only wrap it."""
    if row.listed:
        return row.item.parent
    boxes = (box for box in row.item.lineage() if box.end - box.start > row.item.end - row.item.start)
    return next(boxes, None)


def _is_a_step(rows: Sequence[Row], at: int, step: Row, above: int, end: int, foods: set[str]) -> bool:
    """A row like `step` is one too if the page counts it as one, or if it gives an order in the run of the steps."""
    row = rows[at]
    if not _is_about_cooking(row.text) or not _is_said_in_full(row.text):
        return False
    follows_text = at > 0 and rows[at - 1].item is row.item and rows[at - 1].kind is Kind.TEXT
    opens_an_item = row.listed and row.item is not step.item and not follows_text
    if opens_an_item or step_number(row.text):
        return True
    if at < above and not (row.zone == "directions" or any(each.kind is Kind.DIRECTIONS for each in rows[:at])):
        return False
    if not _is_order(row.text) or words(row.text)[0] in ADVISING:
        return False
    in_the_run = (each.kind is Kind.TEXT and _is_order(each.text) for each in rows[above + 1 : at])
    return at < end or (all(in_the_run) and (bool(stems(row.text) & foods) or length(row.text) < 30))


def _is_in_a_further_list(rows: Sequence[Row], at: int, step: Row, foods: set[str]) -> bool:
    """Such as the icing's steps: a list like that of `step`, half of it orders about the recipe's foods."""
    own, theirs = (each.item.parent if each.listed else None for each in (rows[at], step))
    if not own or not theirs or own is theirs:
        return False
    if (own.tag, own.depth, words(own.names)) != (theirs.tag, theirs.depth, words(theirs.names)):
        return False
    items = [row.text for row in rows if row.item.parent is own]
    orders = [text for text in items if _is_order(text) and words(text)[0] not in ADVISING]
    return 2 * len(orders) >= len(items) and bool(stems(" ".join(orders)) & foods) and _is_about_cooking(rows[at].text)


def _heading_over(rows: Sequence[Row], at: int, steps: Sequence[str], position: int) -> list[str]:
    """The name of a part that the data lacks, unless steps of the data would come to stand under it."""
    if not at or rows[at - 1].kind not in (Kind.HEADING, Kind.DIRECTIONS):
        return []
    name = rows[at - 1].text.removesuffix(":")
    is_new = not NUMBER.search(name) and words(name) not in DIRECTIONS and words(name) not in map(words, steps)
    return [f"{name}:"] if is_new and (position == len(steps) or steps[position].endswith(":")) else []


def _may_be_a_step(sentence: str) -> bool:
    is_whole = is_sentence(sentence) or (sentence.endswith(".") and len(words(sentence)) > 2)
    return is_whole and _is_about_cooking(sentence) and not (is_sign_off(sentence) and not names_food(sentence))


def _is_about_cooking(text: str) -> bool:
    said = words(text)
    is_talk = any((word,) in READER_TALK for word in words(ASIDE.sub("", text))) or text.endswith("?")
    return not (is_talk or is_promotion(text) or is_clutter(text) or (ENDINGS.open(said) and ":" in text[:30]))


def _is_a_title(text: str) -> bool:
    """Such as "Make the salad", over the step that says how."""
    return length(text) < 40 and not text.endswith((".", "!"))


def _is_said_in_full(text: str) -> bool:
    """A sentence in any language, or an order with no full stop. A lone "Enjoy!" adds nothing."""
    return (text.endswith((".", "!", "。", ".)")) and len(words(text)) > 1) or (instructs(text) and _is_order(text))


def _is_order(text: str) -> bool:
    """It opens with what to do, or does so after a clause such as "Once it boils,"."""
    clauses = [words(clause) for clause in text[:200].split(", ")[:2]]
    opens = any(VERBS.open(said[1:] if said and said[0] in LEAD_WORDS else said) for said in clauses if len(said) > 1)
    return opens and _is_about_cooking(text)
