"""Which line of a pasted text is the recipe's title."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from kitchen.recipe import MAX_TITLE
from kitchen.recipe_text.line_kinds import names_food
from kitchen.recipe_text.line_shapes import is_sentence, is_title_case
from kitchen.recipe_text.pasted_lines import states_a_fact
from kitchen.recipe_text.vocabulary import DIRECTIONS, ENDINGS, FACTS, FAREWELLS, words

NOTE_LINES = 8
"""With more lines than this before the ingredients, the text is a whole page and not a note."""
GREETING = re.compile(r"\bhere(?:['’]s| is) ", re.IGNORECASE)
OFFERED = re.compile(r"\brecipe for (?:an? |the )?([^.!?,:]{3,80})[.!:]?$", re.IGNORECASE)
HANDED_OVER = re.compile(
    r"\bhere(?:['’]s| is) (?:the|my|that|an?) ([^.!?,:]{3,60})$|\bfor the ([^.!?,:]{3,60}) you(?:['’]ll)? need$",
    re.IGNORECASE,
)
EMOJI = re.compile(r"[\u2600-\u27bf\U0001f300-\U0001faff\ufe0f\u200d]++")
RUNNING_HEAD = re.compile(r"\d{2,3} (?!MIN|SEC|HOUR)[A-Z &]+|[A-Z &]+ \d{2,3}")
"""A book's page number beside its chapter."""


def is_note(head: Sequence[str]) -> bool:
    return len(head) <= NOTE_LINES


def is_talk(line: str) -> bool:
    """A sentence, or one that leads in to the recipe with a colon."""
    return is_sentence(line) or (line.endswith(":") and line.count(" ") > 5 and not is_title_case(line))


def title_of(head: Sequence[str], lines: Sequence[str], source_url: str, subject: str = "") -> str:
    """A note starts with its title. A page has it in its address, or else says it again and again."""
    short = [line.removesuffix(":") for line in head if len(line) <= MAX_TITLE and not states_a_fact(line)]
    names = [line for line in short if words(line) and not is_sentence(line) and not GREETING.search(line)]
    names = [line for line in names if f"{line}:" not in head or not is_talk(f"{line}:")]
    if subject:
        # What else stands in a mail before the list may be a piece of a wrapped sentence.
        return next(
            (line for line in names if len(words(line)) < 7 and line[0].isupper() and names_food(line)), subject
        )[:MAX_TITLE]
    if offered := next((found[1] for line in short if not names and (found := OFFERED.search(line))), ""):
        return offered
    if len(names) > 1 and RUNNING_HEAD.fullmatch(names[0]):
        names = names[1:]
    if is_note(head) or not names:
        return _name_in(next(iter(names or short), ""))
    path = unquote(source_url).partition("?")[0].split("/")[3:]
    parts: list[set[str]] = [set(), *(set(words(part)) for part in path)]
    slug = max(parts, key=len)
    likeness = {line: len(slug & set(words(line))) / len(slug | set(words(line))) for line in names}
    if max(likeness.values()) >= 0.5:
        return max(likeness, key=likeness.__getitem__)
    labels = (*FACTS.values(), DIRECTIONS, ENDINGS)
    dishes = [line for line in names[-200:] if not any(phrases.open(words(line)) for phrases in labels)]
    text = "\n".join(lines).casefold()
    weights = {line: text.count(line.casefold()) * min(len(words(line)), 4) ** 2 for line in reversed(dishes)}
    return max(weights, key=weights.__getitem__, default=names[0])


def _name_in(line: str) -> str:
    """The dish in a chatty line: "Here's the pea soup love", or a caption that goes on after an emoji."""
    if found := HANDED_OVER.search(line):
        name, _, last = (found[1] or found[2]).rpartition(" ")
        return name if name and (words(last) in FAREWELLS or not last.strip("x")) else f"{name} {last}".strip()
    name, *rest = [piece.strip() for piece in EMOJI.split(line) if piece.strip()] or [line]
    return name if rest and names_food(name) and not names_food(" ".join(rest)) else line
