"""The notes that a recipe's own lines send the cook to. Only a recipe with "see notes" or a star is searched."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice, takewhile

from selectolax.lexbor import LexborHTMLParser, LexborNode

from kitchen.recipe import NOTES_BREAK, NOTES_MARK, Recipe
from kitchen.recipe_text.line_kinds import is_promotion
from kitchen.recipe_text.vocabulary import ADVICE, words
from scrapers.extraction.outline import Outline
from scrapers.extraction.step_region import later_elements
from scrapers.extraction.visible_lines import Kind, Row, read_rows
from trivet.text import shortened

POINTER = re.compile(r"\b(?:see|in|to) (?:the )?(?:\S+ )?notes\b|\bsee (?:the )?(?:\S+ )?note\b|\(notes? \d")
STAR = re.compile(r"[\w)]\*++(?!\w)")
OPENING_STAR = re.compile(r"(?<![^\s(])\*++ ?[^\W\d]")
HEADINGS = ':is(h2, h3, h4, h5, h6, p, div, span, strong, b):lexbor-contains("note" i)'
HEADING = re.compile(r"(?:[\w'’]+ )?notes?(?:(?:,| and| &| from) [\w &]{1,25})?:?", re.IGNORECASE)
LABEL = re.compile(r"^\W*notes?: ", re.IGNORECASE)
BLOCKS = "div[class*=recipe-notes], div[class*=recipes-notes]"
MOST_HEADINGS, MOST_WRAPPERS, MOST_ELEMENTS = 40, 3, 20
LONGEST_NOTES = 3000
NOT_FOUND = "[The recipe refers to notes that Trivet did not find on its page.]"


def with_notes(recipe: Recipe, tree: LexborHTMLParser) -> Recipe:
    """A recipe has no field for notes and they are no steps, so they end its description."""
    own = "\n".join((*recipe.ingredients, *recipe.directions)).lower()
    if not ("note" in own and POINTER.search(own)) and not _has_a_footnote(own):
        return recipe
    headings = [node for node in tree.css(HEADINGS)[:MOST_HEADINGS] if HEADING.fullmatch(node.text().strip())]
    # A post may have notes of its own, before its card.
    lines = next(filter(None, map(_lines_under, reversed(headings))), []) or _lines_in(tree.css(BLOCKS)[:1])
    if new := [line for line in lines if line.lower() not in own and line not in recipe.description]:
        notes = NOTES_MARK + shortened(LABEL.sub("", NOTES_BREAK.join(new)), LONGEST_NOTES)
    elif lines or re.search(r"\bnotes?:", own):
        return recipe
    else:
        notes = NOT_FOUND
    return replace(recipe, description=f"{recipe.description} {notes}".lstrip())


def _has_a_footnote(own: str) -> bool:
    """A star after a word. One that opens a phrase is Markdown, or is the footnote itself."""
    return "*" in own and bool(STAR.search(own)) and not OPENING_STAR.search(own)


def _lines_under(heading: LexborNode) -> list[str]:
    for _ in range(MOST_WRAPPERS):
        if heading.parent and heading.parent.text().strip() == heading.text().strip():
            heading = heading.parent
    if heading.parent is None or heading.parent.tag in ("a", "button", "label", "li"):
        return []
    # A bold word opens its paragraph, where a heading stands over its own.
    is_inline = heading.tag in ("strong", "b", "span") and heading.parent.tag == "p"
    return _lines_in([heading.parent] if is_inline else islice(later_elements(heading), MOST_ELEMENTS))


def _lines_in(elements: Iterable[LexborNode]) -> list[str]:
    rows = takewhile(_is_a_note, read_rows(Outline(*elements).lines))
    return _numbered([row for row in rows if row.kind is not Kind.CONTROL and not row.linked])


def _is_a_note(row: Row) -> bool:
    if row.kind in (Kind.INGREDIENTS, Kind.DIRECTIONS) or is_promotion(row.text) or row.rank < 3:
        return False
    return row.kind is not Kind.ENDING or ADVICE.open(words(row.text))


def _numbered(rows: list[Row]) -> list[str]:
    """ "Note 2" is the second item of a list, whose numbers are not in its text."""
    items = [*dict.fromkeys(row.item for row in rows if row.item.parent and row.item.parent.tag == "ol")]
    numbers = {item: f"{number}. " for number, item in enumerate(items, 1)}
    return [numbers.pop(row.item, "") + row.text for row in rows]
