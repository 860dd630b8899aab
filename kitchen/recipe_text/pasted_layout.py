"""What only a line's place in a paste shows: a heading with no mark, or an ingredient among the steps."""

from collections.abc import Sequence

from kitchen.food.lookup import foods_in
from kitchen.recipe_text.jotted import is_order
from kitchen.recipe_text.line_kinds import DAY, JUDGED, heading_of, is_fact, names_food, role_of
from kitchen.recipe_text.line_shapes import NUMBER, amount_strength, is_sentence, is_title_case, starts_with_number
from kitchen.recipe_text.marks import BULLET, STEP_NUMBER
from kitchen.recipe_text.pasted_list import is_part
from kitchen.recipe_text.vocabulary import SERVING, words

LONGEST_NAME, LONGEST_STRAY = 4, 6
"""In words."""


def with_headings(lines: Sequence[str]) -> list[str]:
    """Give a colon to "Day 2", to the title of a step, and to a part's bare name in the list and in the method."""
    rows = list(zip(["", *lines], lines, [*lines[1:], ""], strict=False))
    under_the_last = {line: below for _, line, below in rows}
    names = {line for above, line, below in rows if _is_a_part(above, line, below, under_the_last[line])}
    return [
        f"{line.removesuffix(':')}:" if (at and line in names) or DAY.fullmatch(line) or _titles(line, below) else line
        for at, (_, line, below) in enumerate(rows)
    ]


def _is_a_part(above: str, line: str, below: str, under_the_last: str) -> bool:
    """It stands over an amount, and either lacks the bullet of the lines around it or comes again over a step."""
    if not 0 < len(words(line)) <= LONGEST_NAME or not line[0].isupper() or not line[-1].isalpha():
        return False
    if NUMBER.search(line) or not starts_with_number(below) or heading_of(line) or is_fact(line) or is_fact(above):
        return False
    opens_the_list = heading_of(above) == "ingredients"
    if BULLET.match(below) and (opens_the_list or (BULLET.match(above) and is_title_case(line))):
        return True
    return (opens_the_list or starts_with_number(above)) and is_sentence(under_the_last) and is_order(under_the_last)


def _titles(line: str, below: str) -> bool:
    """Such as "Step 1: Pickle", over the sentences that say how."""
    found = STEP_NUMBER.match(line)
    if not found or not line[0].isalpha() or not line[-1].isalpha():
        return False
    return len(words(line[found.end() :])) <= LONGEST_NAME and is_sentence(below) and not STEP_NUMBER.match(below)


def after_equipment(lines: Sequence[str], start: int) -> int:
    """Where the foods begin, if the list that starts here stands under a heading such as "Equipment"."""
    if not 0 < start < len(lines) or heading_of(lines[start - 1]) != "notes":
        return start
    later = enumerate(lines[start:], start)
    return next((at for at, line in later if is_part(line) or (amount_strength(line) and _foods(line))), start)


def _foods(line: str) -> set[str]:
    return {food.key for food in foods_in(line[:JUDGED]) if food.role != "tool"}


def strays_in(method: Sequence[str], listed: Sequence[str]) -> list[int]:
    """The places of a lone amount of a new food between two steps, and of foods under "To serve" with that heading."""
    places: list[int] = []
    for at, (above, line, below) in enumerate(zip(["", *method], method, [*method[1:], ""], strict=False)):
        if words(line) in SERVING and not NUMBER.search(line):
            places += [at] * _is_an_ingredient(below)
        elif at - 1 in places and _is_an_ingredient(line):
            places.append(at)
        elif above.endswith(".") and starts_with_number(line) and amount_strength(line) > 1 and is_order(below):
            is_new = _is_an_ingredient(line) and _foods(line) - {key for each in listed for key in _foods(each)}
            places += [at] * bool(is_new)
    return places


def _is_an_ingredient(line: str) -> bool:
    if len(words(line)) > LONGEST_STRAY or line.endswith((".", "!", ":")) or heading_of(line) or is_fact(line):
        return False
    return role_of(line) == "ingredient" and names_food(line) and not is_order(line)
