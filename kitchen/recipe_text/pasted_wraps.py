"""Whether a pasted line goes on from the one above. Mail, PDF files and narrow columns break lines anywhere."""

import re
from collections.abc import Sequence

from kitchen.food.lookup import foods_in
from kitchen.recipe_text.jotted import is_order
from kitchen.recipe_text.line_kinds import JUDGED, names_food
from kitchen.recipe_text.line_shapes import NUMBER, is_numbered, is_sentence
from kitchen.recipe_text.marks import BULLET, STEP_NUMBER
from kitchen.recipe_text.vocabulary import DANGLING, ORDERS, PARTS, PREPARED, TRAILING, UNFINISHED, VERBS, words

CARRIES_ON = re.compile(r"[^\W\d]|[\d¼-¾/ ]{1,6}[- ]?(?:inch|cm)\b")
BROKEN_WORD = re.compile(r"([^\W\d_]{2,20})[-\xad]$")
FULL_LINE = 30
"""No column is narrower, so a shorter line was not broken for want of room."""


def with_broken_word(before: str, line: str) -> str:
    """The two lines as one if a hyphen parts a word between them, or else empty. "Medium-high" keeps its hyphen."""
    broken = BROKEN_WORD.search(before[-24:])
    if not broken or not line[0].islower() or words(line)[:1] in (("and",), ("or",), ("und",), ("oder",)):
        return ""
    start, end = broken[1], words(line)[0]
    is_one_word = names_food(start + end) or words(start + end) in ORDERS or min(len(start), len(end)) < 4
    return before[: -1 if is_one_word and words(start) not in ORDERS else None] + line


def ends_an_ingredient(above: str, whole: str, line: str, widest: int) -> bool:
    """`above` is the line over it as it was pasted, and `whole` the ingredient so far."""
    if BULLET.match(line) or whole.endswith(":") or line.endswith(":"):
        return False
    if whole.count("(") > whole.count(")") and line.count(")") > line.count("("):
        return True
    if line[0] == "(" and line[-1] == ")":
        return True
    if not CARRIES_ON.match(line) or line[0].isupper():
        return False
    said = words(line)
    if _breaks_off(above) or said[:1] in (("or",), ("plus",)):
        return True
    if NUMBER.search(line) and not TRAILING.open(said):
        return False
    if said[:2] == ("for", "the") or (said in PARTS and not above.endswith(",") and len(above) < FULL_LINE):
        return False
    had_no_room = len(above) >= FULL_LINE and len(above) + len(line.split()[0]) >= 0.9 * widest
    if names_food(line):
        return had_no_room and _parts_a_name(above, line)
    return had_no_room or above.endswith(",") or TRAILING.open(said) or bool(BULLET.match(above))


def only_prepares(line: str) -> bool:
    """Such as "finely diced", which a page has set apart from its food."""
    said = [word for word in words(line) if word != "and"]
    return line[0].islower() and not NUMBER.search(line) and all((word,) in PREPARED for word in said)


def is_past_the_bullets(listed: Sequence[str]) -> bool:
    """The last line alone has no bullet, and is neither a food nor the rest of the line over it: "pan very hot"."""
    *items, last = listed
    if BULLET.match(last) or not all(map(BULLET.match, items)) or names_food(last) or only_prepares(last):
        return False
    return last[0].isalpha() and not ends_an_ingredient(BULLET.sub("", items[-1]), items[-1], last, FULL_LINE)


def _breaks_off(line: str) -> bool:
    """Such as "4 carrots, cut into". "Thighs, bone in" is whole."""
    last = line.split()[-2:]
    if len(last) < 2 or NUMBER.search(last[0]) or not last[1].isalpha() or not last[1].islower():
        return False
    said = words(last[1])
    return said in UNFINISHED or (said in DANGLING and said in TRAILING and said not in VERBS and said != ("in",))


def _parts_a_name(above: str, line: str) -> bool:
    """The break falls inside a food's name, as in "olive / oil", or before it, as in "freshly ground / pepper"."""
    last, first = above.split()[-1], line.split()[0]
    both = foods_in(f"{last} {first}")
    is_one_name = len(both) == 1 and both != foods_in(first) and both != foods_in(last)
    return last.isalpha() and (is_one_name or not names_food(above[:JUDGED]))


def ends_a_step(above: str, before: str, line: str, method: "Layout") -> bool:
    """`above` is the line over it as it was pasted, and `before` the step so far."""
    if is_numbered(line) or BULLET.match(line) or before.endswith((".", "!", "?", ":", "。")):
        return False
    last = before.split()[-1]
    if last.isalpha() and last.islower() and words(last) in UNFINISHED:
        return True
    if last in ("with", "to") and not is_order(line):
        return True
    if method.numbered and words(last) in DANGLING and before[-1].islower() and not line[0].isupper():
        return True
    if line[0].islower():
        said, opening = words(line), STEP_NUMBER.sub("", BULLET.sub("", before))[:1]
        if before.endswith(",") or said[:1] in (("and",), ("or",), ("until",), ("the",)):
            return True
        # Among jotted steps, each order is a step however long the one above it is.
        if not method.punctuated and is_order(line, [before]):
            return False
        is_marked = is_numbered(before) or bool(BULLET.match(before))
        if (is_marked or opening.isupper()) and not is_order(line) and (method.punctuated or len(before) >= FULL_LINE):
            return True
        if opening.isupper() and line.endswith(".") and len(before) >= FULL_LINE:
            return True
    return len(above) > 45 and (method.numbered or line[0].islower() or (line[0].isdigit() and method.punctuated))


class Layout:
    """How a method as a whole is written."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.numbered = sum(map(is_numbered, lines)) > 1
        self.punctuated = any(line.endswith(".") or is_sentence(line) or ". " in line[4:] for line in lines)
