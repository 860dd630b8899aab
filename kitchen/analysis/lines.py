"""A recipe's ingredient lines, each with its foods, its weight and the part of the dish that it belongs to."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from kitchen.food.base import NO_TAGS, Food, Tags
from kitchen.food.resolving import PUT_IN, Resolved
from kitchen.food.tokens import words_of
from kitchen.food.vocabulary import Vocabulary, vocabulary
from kitchen.ingredients import Ingredient, parse_ingredient
from kitchen.measures.pints import with_plain_pints
from kitchen.measures.weights import grams
from kitchen.recipe import Recipe
from kitchen.table import Lesson

LONGEST_HEADING = 8
"""In words."""
DECORATION = " *#_=-–—~[]"
_FROM_A_PART = re.compile(r"(?i)\b(?:reserved|remaining|leftover)\b.{0,60}\bfrom (?:the )?(\w{3,20})(?: above)?\)?$")
_FOOTNOTE = re.compile(r"(?i)\*{1,2}not included\.?|for (?:the )?full ingredients? list, see \w{1,20}\.?")


@dataclass(frozen=True, slots=True)
class Line:
    index: int
    """Its place in `Recipe.ingredients`."""
    ingredient: Ingredient
    part: str = ""
    """The heading that it stands under, as written; for a heading, its own words."""
    heading: bool = False
    resolved: Resolved = Resolved()  # noqa: RUF009 - it is immutable
    """What it asks for. A heading asks for nothing."""
    grams: Fraction | None = None
    """The weight of its first amount as bought, stated or estimated."""
    optional: bool = False
    garnish: bool = False
    """It is served with the dish or put on top, and not cooked in it."""

    @property
    def text(self) -> str:
        return self.ingredient.text

    @property
    def food(self) -> Food | None:
        return self.resolved.food

    @property
    def checked(self) -> bool:
        """False when something in the line that could be food is not known."""
        return not self.resolved.unknown


def read_lines(recipe: Recipe, language: str, lessons: tuple[Lesson, ...]) -> tuple[Line, ...]:
    words = vocabulary(language)
    items = [parse_ingredient(text, language, lessons) for text in recipe.ingredients]
    titles = {section.start: section.title for section in recipe.sections}
    shouted = all(item.line.isupper() for item in items)
    lines, part, plain = [], "", with_plain_pints(recipe).ingredients
    held = NO_TAGS.union(*(item.resolved.contains for item in items if item.quantity is not None))
    for index, item in enumerate(items):
        part = titles.get(index, part)
        if _is_heading(item, words, shouted, items[index + 1 : index + 3]) and not _is_bought(item, words, held):
            part = item.line.strip(f"{DECORATION}:：")
            lines.append(Line(index, item, part, heading=True))
            continue
        under = parse_ingredient(part, language).resolved if part else Resolved()
        # The flour under "For topping" is a crumble's, and is baked with the dish.
        cooked = item.known is not None and item.known.role in ("flour", "rising")
        optional, garnish = item.optional or under.optional, item.resolved.garnish or (under.garnish and not cooked)
        weight = grams(item if plain[index] == item.text else parse_ingredient(plain[index], language, lessons))
        lines.append(Line(index, item, part, False, _asked_for(item, lines), weight, optional, garnish))
    return tuple(lines)


def _asked_for(item: Ingredient, earlier: list[Line]) -> Resolved:
    """A footnote asks for nothing, and the "Sauce" of "reserved crumbs from Sauce" is an earlier part of the list."""
    if not item.resolved.unknown:
        return item.resolved
    if _FOOTNOTE.fullmatch(item.text.strip()):
        return Resolved()
    found = _FROM_A_PART.search(item.line)
    part = found[1].lower() if found else ""
    if item.resolved.unknown != (part,) or not any(part in words_of(line.part) for line in earlier):
        return item.resolved
    wanted = tuple(tuple(replace(one, unknown=()) for one in choice) for choice in item.resolved.wanted)
    return replace(item.resolved, wanted=wanted)


def _is_bought(item: Ingredient, words: Vocabulary, held: Tags) -> bool:
    """What looks like a heading is a food when no measured line has its allergen: "For sprinkling sesame seeds".

    A bare "Ricotta:" may head an imitation, and "For the cream" a part, but nothing imitates a nut.
    """
    if not item.known or item.known.role not in PUT_IN or item.resolved.contains <= held:
        return False
    said = words_of(item.line)
    purposes = [word in words.words and words.words[word].kind == "for" for word in said]
    if any(purposes) and not purposes[0]:
        return True
    if any(not words.notes[note].isdisjoint(said) for note in ("pointing", "section")):
        return False
    return (len(said) > 2 and any(purposes)) or item.known.role == "nut"


def _is_heading(item: Ingredient, words: Vocabulary, shouted: bool, following: list[Ingredient]) -> bool:
    """A heading is not checked for allergens, so a line that could be a food is one only on good evidence."""
    text = item.line.strip(DECORATION)
    said = words_of(text)
    if (
        item.quantity is not None
        or not said
        or len(said) > LONGEST_HEADING
        or any(mark in text[:-1] for mark in ":：,")
    ):
        return False
    if text.endswith((":", "：")) or item.line.startswith(("#", "**", "==", "--")):
        return bool(following) or not item.resolved.contains
    names_part = not words.notes["section"].isdisjoint(said)
    lead = words.words.get(said[0])
    if lead and lead.kind == "for" and len(said) > 1 and not (item.resolved.garnish or item.optional):
        return names_part or bool(following)
    if not names_part or not following or item.unit or item.optional:
        return False
    if text.isupper() and not shouted:
        return True
    only_parts = all(
        word in words.notes["section"] or (word in words.words and word not in words.names) for word in said
    )
    # "Frosting" over two measured lines heads them, but "puff pastry" is bought.
    heads_a_group = len(said) == 1 and sum(other.quantity is not None for other in following) == 2
    return only_parts and (heads_a_group or not words.name(said))
