"""Foods that a recipe names anywhere, though no line asks for them and no word is known to add them.

This is the net under the other warnings, so its default is the opposite of theirs: a name counts unless there is a
reason why it does not. All that it shows is that the food is named.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile

from kitchen.analysis.lines import Line
from kitchen.analysis.unlisted import (
    BOUGHT,
    SENTENCE,
    echoes,
    imitated_by,
    is_chance,
    is_noted,
    is_whisked_up,
    may_add,
    sentence_terms,
    stands_for,
)
from kitchen.draft import Step
from kitchen.food.base import NO_TAGS, Food, Tags, with_claim
from kitchen.food.naming import food_of
from kitchen.food.terms import Term
from kitchen.food.tokens import WORD
from kitchen.food.vocabulary import ENGLISH, Vocabulary, vocabulary
from kitchen.recipe import Recipe
from kitchen.table import Lesson

# These only borrow a word: "the butter" is not short for butter beans.
NAMESAKES = frozenset({"vegetable", "pulse", "tool"})
# A recipe may make one of these from its list, and call it by this name.
DISHES = frozenset({"prepared", "bread", "confection", "sauce", "sweet", "pasta", "stock"})
EXAMPLES = frozenset({"nut", "seafood", "cheese", "meat"})
REACH = 5
"""The most terms between a food and a word that denies it or compares with it."""
_BREAKS = ("comma", "colon", "stop", "close", "with")
_LINK = re.compile(r"https?://\S+")


@dataclass(frozen=True, slots=True)
class Mentioned:
    words: str
    contains: Tags
    role: str
    quote: str
    line: int | None = None
    step: int | None = None
    """Indexes into the recipe's ingredients and directions. A section's title has neither."""


@dataclass(frozen=True, slots=True)
class _Known:
    """What the title and the list have already said."""

    words: Vocabulary
    lessons: tuple[Lesson, ...]
    listed: list[Food]
    written: set[str]
    """The loose forms of the words that name the listed foods."""
    in_list: set[str]
    """Those of all the list's words."""
    title: set[str]
    held: Tags
    imitated: Tags
    """What the list has a stand-in for."""
    parts: set[str]
    """The words of its headings."""
    made: set[str]
    """The keys of the foods that have been found so far to be the recipe's own."""


def mentioned_foods(
    recipe: Recipe, lines: Sequence[Line], language: str, lessons: tuple[Lesson, ...]
) -> tuple[Mentioned, ...]:
    words = vocabulary(language)
    named = [(line, one) for line in lines for one in line.resolved.named]
    names = (
        f"{line.ingredient.line[one.start : one.end]} {one.food.key if one.food and language == ENGLISH else ''}"
        for line, one in named
        if not one.food or one.food.role not in NAMESAKES
    )
    listing = " ".join(line.text for line in lines if not line.heading).lower()
    headings = [*(line.part for line in lines), *(text for text in recipe.directions if Step(text).heading)]
    known = _Known(
        words,
        lessons,
        [one.food for _, one in named if one.food],
        set(map(words.loose, WORD.findall(" ".join(names).lower()))),
        set(map(words.loose, WORD.findall(listing))),
        set(map(words.loose, WORD.findall(recipe.title.lower()))),
        NO_TAGS.union(*(line.resolved.contains for line in lines)),
        imitated_by(lines),
        set(map(words.loose, WORD.findall(" ".join(set(headings)).lower()))),
        set(),
    )
    found = [Mentioned(*one, part.title) for part in recipe.sections for one in _named_in(part.title, known)]
    # "Noodles and cheese" still heads its part once the cheese is vegan.
    found = [one for one in found if not one.contains & known.imitated or one.contains - known.imitated - known.held]
    for line in lines:
        told = line.resolved.contains | line.resolved.may_contain
        in_line = _named_in(line.ingredient.line, known, [(one.start, one.end) for one in line.resolved.named])
        found += (
            Mentioned(said, tags - told, role, line.text, line.index) for said, tags, role in in_line if tags - told
        )
    for number, step in enumerate(recipe.directions):
        for sentence in SENTENCE.split(step):
            found += (Mentioned(*one, step, step=number) for one in _named_in(sentence, known))
    return tuple(found)


def _named_in(text: str, known: _Known, read: Sequence[tuple[int, int]] = ()) -> Iterator[tuple[str, Tags, str]]:
    """The words of each food, what it holds and its role. `read` are the stretches that are understood already."""
    words, text = known.words, _LINK.sub(lambda link: " " * len(link[0]), text)
    if not known.lessons and not may_add(text, known.written, words):
        return
    terms = sentence_terms(text, words, known.lessons)
    for place, term in enumerate(terms):
        if not term.foods or not (food := food_of(term, None)).contains:
            continue
        if any(start <= term.start < end for start, end in read) or is_chance(terms, place, known.in_list, words):
            continue
        if text[term.start : term.end].lower() in words.notes["figurative"]:
            continue
        before, after = terms[max(0, place - REACH) : place][::-1], terms[place + 1 : place + 3]
        if _is_another_word(term, before, after, words) or _is_set_aside(food, before, after, words):
            continue
        if not _is_the_recipes_own(food, term, before, known):
            for claim in (one for one in (*before[:2], *after[:1]) if one.kind == "free"):
                food = with_claim(food, claim.value)
            yield text[term.start : term.end], food.contains, food.role


def _is_another_word(term: Term, before: list[Term], after: list[Term], words: Vocabulary) -> bool:
    """A verb ("cream the oil"), a tool ("butter knife") or a measure. `before` runs backwards from the term."""
    if before and term.foods[0].role == "bread" and is_noted(before[0], words, "onto"):
        return bool(after) and is_noted(after[0], words, "thing")
    if is_noted(term, words, "vague") or is_noted(term, words, "figurative"):
        return True
    if after and (is_noted(after[0], words, "thing") or any(food.role == "tool" for food in after[0].foods)):
        # The almonds of "the almond mixture" and the cheese of "a cheese slice" are still eaten.
        return not is_noted(after[0], words, "eaten") or term.foods[0].role not in BOUGHT
    if term.otherwise and before and before[0].kind == "number" and term.foods[0].role == "egg":
        return False
    if term.otherwise:
        is_nut = term.foods[0].role == "nut" and not any(one.foods for one in after)
        return not is_nut or term.otherwise.kind == "part"
    opens = not before or before[0].kind in ("comma", "and", "colon", "stop", "for", "plain")
    takes_object = bool(after) and (is_noted(after[0], words, "article") or bool(after[0].foods))
    return opens and takes_object and is_noted(term, words, "doing")


def _is_set_aside(food: Food, before: list[Term], after: list[Term], words: Vocabulary) -> bool:
    """Tell whether the food is denied ("no eggs", "nut-free") or only compared with ("like breadcrumbs")."""
    if food.role in DISHES and before and is_noted(before[0], words, "spoiled"):  # "Or you will have tough scones."
        return True
    # A "breadcrumb-like texture" compares, but "nuts like almonds" do not.
    following = [one for one in after if one.kind != "like"][:1]
    if any(one.kind == "absent" or is_noted(one, words, "likening") for one in following):
        return True
    between = (one for one in before if not (one.foods or one.kind == "or" or is_noted(one, words, "article")))
    if any(one.kind == "without" or is_noted(one, words, "replacing") for one in islice(between, 1)):
        return True
    clause = takewhile(lambda one: one.kind not in _BREAKS and not is_noted(one, words, "adding"), before)
    # "Like walnuts" more often gives an example than a likeness.
    is_example = food.role in EXAMPLES and not any(is_noted(one, words, "article") for one in before[:1])
    return any(
        not words.notes["likening"].isdisjoint(one.words) and not (is_example and one.kind == "like") for one in clause
    )


def _is_the_recipes_own(food: Food, term: Term, before: list[Term], known: _Known) -> bool:
    """Tell whether it is short for a listed food, or names the dish or a part that is made from the list."""
    words = known.words
    said = echoes(term, known.written, words)
    if (said and all(said)) or any(stands_for(food, one) for one in known.listed):
        return True
    if is_whisked_up(food, known.listed, known.held | known.imitated):
        return True
    pointed_at = any(is_noted(one, words, "pointing") for one in before[:2])
    if _is_imitated(food, term, before, known):
        known.made.add(food.key)
        return True
    if food.role not in DISHES:
        return pointed_at and food.key == food.role == "flour" and any(one.role == food.role for one in known.listed)
    if any(echoes(term, known.title, words)):
        return True
    if any(one.kind == "with" or is_noted(one, words, "onto") for one in before[:1]):
        return False
    if all(echoes(term, known.parts, words)) and food.contains <= known.held:  # "For the biscuits" heads its own.
        return True
    thickens = any(one.role == "thickener" for one in known.listed)
    if "thickened" in food.tags and thickens and food.contains <= known.held | known.imitated:
        return True
    is_part = not words.notes["section"].isdisjoint((term.words[-1], words.loose(term.words[-1])))
    # "Peanut sauce" is a part too, but its name says what is in it.
    pieces = (words.word(word)[0] for word in term.words if word not in words.notes["section"])
    if any(name and not name.foods[0].contains <= known.held for name in pieces if len(term.words) > 1):
        return False
    return is_part or (pointed_at and not food.contains.isdisjoint(known.held))


def _is_imitated(food: Food, term: Term, before: list[Term], known: _Known) -> bool:
    """Tell whether it is a part that the recipe makes with stand-ins, as a béchamel of soy milk is."""
    words, lacking = known.words, food.contains - known.held
    is_part = term.words[-1] in words.notes["section"]
    if not lacking or not lacking <= known.imitated or not (food.role in DISHES or is_part):
        return False
    if all(echoes(term, known.parts, words)) or (is_part and any(echoes(term, known.title, words))):
        return True
    if any(one.kind == "with" or is_noted(one, words, "onto") for one in before[:1]):
        return food.key in known.made
    pointed_at = any(is_noted(one, words, "pointing") for one in before[:2])
    return food.key in known.made or (pointed_at and food.role not in ("bread", "pasta", "stock"))
