"""A pasted text as plain lines, without the marks of Markdown or of a chat."""

import re

from kitchen.food.lookup import foods_in
from kitchen.recipe_text.line_kinds import JUDGED, is_fact, names_food
from kitchen.recipe_text.line_shapes import NUMBER, amount_strength, is_bare_amount
from kitchen.recipe_text.marks import without_chat_marks, without_markdown
from kitchen.recipe_text.pasted_message import SIGNATURE_MARK
from kitchen.recipe_text.pasted_wraps import with_broken_word
from kitchen.recipe_text.tidying import split_at_commas
from kitchen.recipe_text.vocabulary import (
    DIRECTIONS,
    INGREDIENTS,
    LOOSE_OPENINGS,
    PREPARED,
    TRAILING,
    words,
)
from trivet.text import one_line

MARKDOWN_HEADING = re.compile(r"#{1,6} ([^#]+)#*|(?:\*\*|__)([^*_\d.!]{1,60})(?:\*\*|__)(:?)")
QUOTE_OR_BOX = re.compile(r"^(?:> ?)++|(?<=^[-*] )\[[ xX]\] ")
LABELLED = re.compile(r"([^:：]{1,40})[:：] ?(\S.*)")
YIELD_AND_MORE = re.compile(r"((?:Serves|Makes|Yields?):? \d[^.]{0,30})\. ([A-Z].*[.!])")
COLUMN_GAP = re.compile(r"[ \t]{3,}+|\t")


def plain_lines(text: str) -> list[str]:
    lines: list[str] = []
    for raw in (cell for row in text.splitlines() for cell in _columns(row)):
        line = without_chat_marks(QUOTE_OR_BOX.sub("", one_line(raw)))
        if marked := MARKDOWN_HEADING.fullmatch(line):
            line = without_markdown(marked[1] or marked[2]).strip().removesuffix(":") + ":"
        line = " ".join(_table_row(without_markdown(line)).split())
        inline = LABELLED.fullmatch(line)
        if inline and words(inline[1]) in INGREDIENTS:
            lines += [f"{inline[1]}:", *_split_inline(inline[2])]
        elif inline and words(inline[1]) in DIRECTIONS and not states_a_fact(line):
            lines += [f"{inline[1]}:", inline[2]]
        elif two := YIELD_AND_MORE.fullmatch(line):
            lines += two.groups()
        elif lines and line and (whole := with_broken_word(lines[-1], line)):
            lines[-1] = whole
        elif any(map(str.isalnum, line)) or line == SIGNATURE_MARK:
            lines.append(line)
    return lines


def _table_row(line: str) -> str:
    """A row of a Markdown table as a line: "| Butter | 185 g |" is "185 g Butter"."""
    if not (line.startswith("|") and line.endswith("|")):
        return line
    cells = [cell.strip() for cell in line.split("|") if cell.strip()]
    if len(cells) > 1 and is_bare_amount(cells[1]) and not NUMBER.search(cells[0]) and not is_fact(" ".join(cells)):
        cells[:2] = cells[1], cells[0]
    return " ".join(cells)


def _split_inline(text: str) -> list[str]:
    pieces = split_at_commas(text)
    apart = [line for piece in pieces for line in _foods_apart(piece)]
    pieces = apart if len(pieces) > 1 else text.rstrip(".").split(", ")
    return pieces if len(pieces) < 100 else [text]


def states_a_fact(line: str) -> bool:
    """A bare label, such as "Preparation", is left to be a heading."""
    return bool(NUMBER.search(line)) and is_fact(line)


def _columns(raw: str) -> list[str]:
    """Two ingredients side by side, as an old card has them. One food in two measures stays one line."""
    cells = COLUMN_GAP.split(raw.strip())
    are_foods = len(cells) == 2 and all(
        NUMBER.match(cell) and amount_strength(cell) and names_food(cell) for cell in cells
    )
    return cells if are_foods and foods_in(cells[0][:JUDGED]) != foods_in(cells[1][:JUDGED]) else [raw]


def _foods_apart(piece: str) -> list[str]:
    """ "1 onion, chopped, salt, pepper" as three lines."""
    rest, comma, last = piece.rpartition(", ")
    said = words(last)
    is_a_note = ")" in last or "or" in said or TRAILING.open(said) or any((word,) in PREPARED for word in said[-1:])
    opens_with_food = LOOSE_OPENINGS.open(said) or names_food(" ".join(last.split()[:2]))
    if comma and len(piece) < 200 and not is_a_note and opens_with_food and names_food(last) and names_food(rest):
        return [*_foods_apart(rest), last]
    return [piece]
