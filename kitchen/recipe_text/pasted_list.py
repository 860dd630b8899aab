"""A paste's ingredients, one to a line, from the lines of its list."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kitchen.recipe_text.jotted import is_order, is_step_in_a_list
from kitchen.recipe_text.line_kinds import heading_of, is_section, names_food
from kitchen.recipe_text.line_shapes import NUMBER, amount_strength, is_bare_amount, starts_with_number
from kitchen.recipe_text.list_mending import is_broken_in_two, is_part_in_capitals
from kitchen.recipe_text.marks import BULLET
from kitchen.recipe_text.pasted_lines import LABELLED, states_a_fact
from kitchen.recipe_text.pasted_wraps import ends_an_ingredient, only_prepares
from kitchen.recipe_text.vocabulary import ADVICE, DANGLING, PART_NAMES, SERVING, words

INITIALS = re.compile("[B-DF-HJ-NP-TV-XZ]{2,4}")
"""Such as "MSG"."""
LONGEST_WRAPPED = 200
"""An ingredient of this many characters takes in no further line."""


class Listed(NamedTuple):
    lines: list[str]
    """The ingredients, with a colon after each heading."""
    steps: list[str]
    notes: list[str]
    """These and the steps stood among the ingredients."""


def is_part(line: str) -> bool:
    """Such as "Glaze:", "For the dough" or "FILLING"."""
    in_capitals = line.isupper() and not re.search(r"[\d¼-¾⅐-⅞:.]", line) and not INITIALS.fullmatch(line)
    return len(line) < 50 and (line.endswith(":") or is_section(line) or in_capitals)


def read_list(listed: Sequence[str]) -> Listed:
    lines, steps, notes = list[str](), list[str](), list[str]()
    shouting = all(line.isupper() for line in listed if not is_bare_amount(line))
    pasted = [line for line in _without_numbering(listed) if not states_a_fact(line)]
    widest, in_a_note = max(map(len, pasted), default=0), False
    for above, raw, below in zip(["", *pasted], pasted, [*pasted[1:], ""], strict=False):
        line = BULLET.sub("", raw)
        may_grow = bool(lines) and len(lines[-1]) < LONGEST_WRAPPED
        if heading_of(line) == "ingredients" and len(words(line)) == 1:
            continue
        if in_a_note and ends_an_ingredient(above, notes[-1], raw, len(above)):
            notes[-1] += f" {line}"
        elif in_a_note := bool((labelled := LABELLED.fullmatch(line)) and words(labelled[1]) in ADVICE):
            notes.append(line)
        elif lines and line[0].isupper() and line.endswith(".") and " " in line and is_order(line):
            steps.append(line)
        elif lines and is_bare_amount(lines[-1]) and not (BULLET.match(raw) and BULLET.match(above)):
            lines[-1] += f" {line}"  # a table's cells are copied one to a line
        elif may_grow and raw == line and is_broken_in_two(lines[-1], line):
            lines[-1] += f" {line}"
        elif below and not shouting and is_part_in_capitals(line):
            lines.append(f"{line}:")
        elif may_grow and only_prepares(line) and not lines[-1].endswith(":"):
            goes_on = words(lines[-1])[-1:] in DANGLING and lines[-1].endswith(("ly", " and", " or"))
            lines[-1] = f"{lines[-1].removesuffix(',')}{',' * (not goes_on)} {line}"
        elif may_grow and not is_part(line) and ends_an_ingredient(above, lines[-1], raw, widest):
            lines[-1] += f" {line}"
        elif is_part(line.lower() if shouting else line) or _names_a_part(raw, below):
            lines.append(f"{line.removesuffix(':')}:")
        else:
            (steps if lines and is_step_in_a_list(line, lines) else lines).append(line)
    return Listed(lines, steps, notes)


def _names_a_part(line: str, below: str) -> bool:
    """A bare "Dressing" over an amount. With a bullet, it is a thing to buy."""
    said = words(line)
    if below and not NUMBER.search(line) and ((said[:2] == ("for", "the") and len(said) < 6) or said in SERVING):
        return True
    is_name = words(line) in PART_NAMES and not BULLET.match(line) and not NUMBER.search(line)
    return (
        is_name
        and (starts_with_number(below) or amount_strength(below) > 0)
        and (line[0].isupper() or not names_food(line))
    )


def _without_numbering(listed: Sequence[str]) -> Sequence[str]:
    """ "1. 2 eggs" and "2. salt" without the numbers that only count the lines."""
    marks = [f"{number}. " for number in range(1, len(listed) + 1)]
    is_counted = len(listed) > 1 and all(map(str.startswith, listed, marks))
    return list(map(str.removeprefix, listed, marks)) if is_counted else listed
