"""Foods that a recipe's steps use though its list leaves them out, such as the flour of "dust with flour".

Most food words in a step are not that. They point back at a line ("the pasta", made of chickpeas), name what is being
made ("the dough", "a cake tin"), or compare ("like breadcrumbs"). So a word counts only after a word that adds it,
or when it has an allergen that nothing in the list has.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, takewhile

from kitchen.analysis.lead_notes import is_done_without
from kitchen.analysis.lines import Line
from kitchen.analysis.steps.cues import step_words
from kitchen.food.base import NO_TAGS, Food, Tags, with_claim
from kitchen.food.lessons import taught
from kitchen.food.naming import food_of
from kitchen.food.terms import Term, terms_of
from kitchen.food.tokens import WORD, tokens_of
from kitchen.food.vocabulary import ENGLISH, Vocabulary, vocabulary
from kitchen.recipe import Recipe
from kitchen.table import Lesson

# Foods of these roles are bought. Those of other roles, such as a sauce or a bread, are often what the recipe makes.
BOUGHT = frozenset({"egg", "milk", "cream", "cheese", "fat", "flour", "nut", "seafood", "alcohol", "sweet"})
# A recipe does not call what it makes by the name of one of these, as it may call almond bread "the bread".
NOT_IMITATED = BOUGHT - {"sweet", "fat"} | {"meat", "sauce", "stock", "pasta"}
# Butter and milk in a list do not make these, so their allergen there explains nothing.
NEVER_MADE = frozenset({"cheese", "nut"})
# One of these that holds nothing beyond what the list holds is taken to be made from the list: the roux, the dough.
MADE = frozenset({"sauce", "prepared", "bread", "confection"})
# A list with one of these words can make its own béchamel or biscuits without what they usually have.
_STAND_INS = (
    (re.compile(r"vegan|plant-based"), frozenset({"meat", "milk", "eggs", "rennet"})),
    (re.compile(r"vegetarian"), frozenset({"meat", "rennet"})),
    (re.compile(r"dairy[- ]free|non-?dairy|(?:soya?|oat) (?:milk|cream|yog)"), frozenset({"milk", "rennet"})),
    (re.compile(r"gluten[- ]free"), frozenset({"gluten"})),
    (re.compile(r"egg[- ]free|for the flaxseed"), frozenset({"eggs"})),
)
_MAKING = re.compile(r"(?i)(?:(?:to )?make|for) (?:the )?([\w ]{3,30}?)(?:[.:,]|$)")
_BURNT_SUGAR = re.compile(r"(?i)\bsugar\b[^.]{0,80}\b(?:melts|amber|golden caramel|carameli[sz]e[sd]|caramel colou?r)")
SHORTEST_LOAN = 7
SENTENCE = re.compile(r"[;!?。\n]|\.(?= [A-ZÀ-Þ])")
FARTHEST_CUE = 7
"""The most terms between a food and the word that adds it."""


@dataclass(frozen=True, slots=True)
class Unlisted:
    step: int
    """Its place in `Recipe.directions`."""
    food: Food
    words: str
    optional: bool
    """It is a serving suggestion, one of several choices, or called optional."""


def unlisted_foods(
    recipe: Recipe, lines: Sequence[Line], language: str, lessons: tuple[Lesson, ...]
) -> tuple[Unlisted, ...]:
    words = vocabulary(language)
    listed = [named.food for line in lines for named in line.resolved.named if named.food]
    texts = (recipe.title, *(section.title for section in recipe.sections), *(line.text for line in lines))
    written = set(map(words.loose, WORD.findall(" ".join(texts).lower())))
    held = NO_TAGS.union(*(line.resolved.contains for line in lines))
    found: dict[str, Unlisted] = {}
    for number, step in enumerate(recipe.directions):
        for text in SENTENCE.split(step):
            if not lessons and not may_add(text, written, words):
                continue
            sentence = sentence_terms(text, words, lessons)
            for place, term in enumerate(sentence):
                if not (term.foods or term.words[0] in words.verbs) or is_chance(sentence, place, written, words):
                    continue
                food = _added(sentence, place, words, held)
                if food and place and sentence[place - 1].kind == "free":
                    food = with_claim(food, sentence[place - 1].value)
                if not food or not _matters(food) or _is_listed(food, echoes(term, written, words), listed, held):
                    continue
                new = Unlisted(number, food, text[term.start : term.end], _optional(sentence, place, words))
                before = sentence[max(0, place - 4) : place]
                is_made = not new.optional and _is_made(food, before, held)
                # "The butter sauce" of a list with vegan butter is made from it.
                makeable = food.role in MADE - {"bread"} or food.is_a("custard")
                if makeable and before and is_noted(before[-1], words, "pointing"):
                    lacking = food.contains - held
                    is_made = is_made or (bool(lacking) and lacking <= imitated_by(lines))
                is_made = is_made or is_whisked_up(food, listed, held | imitated_by(lines))
                is_made = is_made or _is_announced(new, recipe, held | imitated_by(lines))
                if is_done_without(new.words, step):
                    continue
                if not is_made and (food.key not in found or (found[food.key].optional and not new.optional)):
                    found[food.key] = new
    return tuple(found.values())


def _is_announced(use: Unlisted, recipe: Recipe, within: Tags) -> bool:
    """A step opens with "Make the pastry cream", and the list has its makings, or a part of that name."""
    steps, words = recipe.directions[: use.step + 1], use.words.lower()
    if words in ("caramel", "caramel sauce") and not use.optional:  # What is cooked from sugar alone has no milk.
        return any(map(_BURNT_SUGAR.search, steps))
    if use.food.role not in MADE | {"cream"}:
        return False
    openings = (found[1].lower() for step in steps if (found := _MAKING.match(step)))
    headed = any(one.title and one.title.lower() in words for one in recipe.sections)
    return words in openings and (use.food.contains <= within or headed)


def is_whisked_up(food: Food, listed: Sequence[Food], within: Tags) -> bool:
    """A roux or a béchamel is the recipe's own when the list has the makings, or stand-ins for them."""
    return "whisked" in food.tags and food.contains <= within and {"flour", "fat"} <= {one.role for one in listed}


def imitated_by(lines: Sequence[Line]) -> Tags:
    """What the list has a stand-in for."""
    listing = " ".join(line.text for line in lines if not line.heading).lower()
    return NO_TAGS.union(*(tags for pattern, tags in _STAND_INS if pattern.search(listing)))


@lru_cache(maxsize=64)
def sentence_terms(text: str, words: Vocabulary, lessons: tuple[Lesson, ...]) -> list[Term]:
    """The search for mentions reads the same sentences next. The list is shared, so it must not be changed."""
    return terms_of(tokens_of(text), words, taught(lessons))


def may_add(sentence: str, written: set[str], words: Vocabulary) -> bool:
    """A quick test that spares most sentences a full reading: it names no food that the list does not."""
    said = WORD.findall(sentence.lower())
    if words.compounds or any(word in words.verbs and words.loose(word) not in written for word in said):
        return True
    loose = list(map(words.loose, said))
    names = (words.word(word)[0] for word, form in zip(said, loose, strict=True) if form not in written)
    if any(name and _matters(name.foods[0]) for name in names):
        return True
    pairs = pairwise(loose if words.head_first else loose[::-1])
    return any(f"{one} {other}" in words.reach and not written.issuperset((one, other)) for one, other in pairs)


def _is_made(food: Food, before: list[Term], held: Tags) -> bool:
    """Tell whether the recipe itself may make a food. What it is done "with" comes from the shelf."""
    could_be = food.role in MADE and bool(food.contains) and food.contains <= held
    return could_be and not any(term.kind == "with" and not term.words[0].startswith("in") for term in before)


def is_chance(sentence: list[Term], place: int, written: set[str], words: Vocabulary) -> bool:
    """Tell whether a word only looks like a food's name, as many do among all the words of a language.

    Norwegian "tomme" is not a French cheese, Dutch "tenslotte" has no monkfish in it, and the "bønnebøf" of a recipe
    with beans in its list is no steak.
    """
    term = sentence[place]
    if words.code == ENGLISH or term.value == "taught" or not term.foods:
        return False
    pieces = [other for other in sentence[max(0, place - 2) : place] if other.start == term.start]
    if any(words.loose(one.words[0]) in written if one.foods else len(one.words[0]) < 5 for one in pieces):
        return True
    return not words.name(term.words) and term.end - term.start < SHORTEST_LOAN


def echoes(term: Term, written: set[str], words: Vocabulary) -> list[bool]:
    """Which words of a name stand in the list, alone or at the end of a joined word: "Mehl" in "Reismehl"."""
    # The "di" of "granella di nocciole" stands in any list.
    said = [words.loose(word) for word in term.words if len(word) > 3 or word not in words.words or word in words.names]
    return [
        word in written or (words.compounds and len(word) > 2 and any(one.endswith(word) for one in written))
        for word in said
    ]


def _is_listed(food: Food, echoed: list[bool], listed: list[Food], held: Tags) -> bool:
    """A food such as "bacon grease" comes of what is listed."""
    derived = any(echoed) and bool(food.source or food.contains <= held)
    return (bool(echoed) and all(echoed)) or derived or any(stands_for(food, one) for one in listed)


def _matters(food: Food) -> bool:
    """A word such as "the spices" sums up lines, and is no more a product with a label than pasta water is."""
    labelled = "group" not in food.tags and food.role != "spice" and not food.is_a("water")
    return bool(food.contains or (food.may_contain and labelled))


def stands_for(said: Food, listed: Food) -> bool:
    """A step calls a listed food by a broader name, or by what it replaces: "the butter" for margarine."""
    if listed.is_a(said.key) or said.is_a(listed.key) or listed.is_a(said.source):
        return True
    if said.role == "egg" and said.is_a(listed.source):
        return True
    return said.role == listed.role and said.role in ("stock", "pasta") and said.parent is None


def is_noted(term: Term, words: Vocabulary, note: str) -> bool:
    return " ".join(term.words) in words.notes[note]


def _added(sentence: list[Term], place: int, words: Vocabulary, held: Tags) -> Food | None:
    """The food that a term adds to the dish, if it does. `held` is what the list contains."""
    term, after = sentence[place], sentence[place + 1 : place + 2]
    if verb := words.verbs.get(" ".join(term.words)):
        is_verb = " ".join(term.words) not in words.names or (
            after and is_noted(after[0], words, "article") and not (place and sentence[place - 1].foods)
        )
        if is_verb and not any(other.kind == "without" for other in sentence[:place]):
            return verb
    if not term.foods or is_noted(term, words, "vague"):
        return None
    # "The custard" is a part of the recipe, but that of "serve with custard" is not.
    if is_noted(term, words, "section") and not _is_served_with(sentence, place, words):
        return None
    if term.otherwise and term.otherwise.kind == "part":
        return None
    # A nut's name is also a measure ("une noisette de beurre"), but with no food after it, it is the nut.
    is_nut = term.foods[0].role == "nut" and not any(one.foods for one in sentence[place + 1 : place + 3])
    lies_under = term.foods[0].role == "bread" and place > 0 and is_noted(sentence[place - 1], words, "onto")
    if term.otherwise and not is_nut and not lies_under:
        return None
    # "Cake tin", "egg-shaped" and "cheese mixture" name something else.
    if after and (
        after[0].foods
        or after[0].kind in ("absent", "part")
        or is_noted(after[0], words, "thing")
        or is_noted(after[0], words, "section")
    ):
        return None
    food = food_of(term, None)
    # Each food of a list puts the verb further off.
    reach = FARTHEST_CUE + sum(bool(other.foods) for other in sentence[max(0, place - FARTHEST_CUE) : place])
    before = sentence[max(0, place - reach) : place][::-1]
    if _is_cued(food, sentence, place, before, words):
        return food
    # A food with an allergen that the list lacks cannot be made from the list, so naming it is enough.
    is_new = food.role in NOT_IMITATED and "group" not in food.tags
    is_new = is_new and (food.role in NEVER_MADE or not food.contains <= held)
    # Other languages' names are too often ordinary words as well: "cuajada", "rouelle".
    is_plain = words.code == ENGLISH or " ".join(term.words) in vocabulary(ENGLISH).names
    is_verb = "do" in step_words(words.code).cues.get(" ".join(term.words), ())  # "Cream everything well."
    return food if is_new and is_plain and not is_verb and not _is_set_apart(before, words) else None


def _is_served_with(sentence: list[Term], place: int, words: Vocabulary) -> bool:
    before = sentence[max(0, place - FARTHEST_CUE) : place]
    return bool(before) and before[-1].kind == "with" and any(is_noted(one, words, "serving") for one in before)


def _is_cued(food: Food, sentence: list[Term], place: int, before: list[Term], words: Vocabulary) -> bool:
    """Tell whether a word of the sentence adds the food. `before` runs backwards from it."""
    cue = next((n for n, other in enumerate(before) if other.kind == "with" or is_noted(other, words, "adding")), None)
    if cue is not None and _reaches(before, cue, words):
        # "Stir in" adds a food, but a bare "in" may only say where something is put.
        is_in = before[cue].words == ("in",) and not any(
            is_noted(one, words, "adding") for one in before[cue + 1 :][:1]
        )
        plain_cue = is_noted(before[cue], words, "adding") or (words.code == ENGLISH and not is_in)
    elif _added_by_a_later_verb(sentence, place, words):
        cue, plain_cue = len(before), True
    else:
        return False
    pointed_at = any(is_noted(other, words, "pointing") for other in before[: min(cue, 3)])
    served = any(is_noted(other, words, "serving") or other.kind == "garnish" for other in sentence[:place])
    return food.role in BOUGHT or (not pointed_at and (served or plain_cue))


def _is_set_apart(before: list[Term], words: Vocabulary) -> bool:
    """Tell whether the food is only compared with, or ruled out, by the terms before it."""
    clause = takewhile(lambda other: other.kind != "colon", before)
    return any(other.kind in ("for", "without") or is_noted(other, words, "comparing") for other in clause)


def _reaches(before: list[Term], cue: int, words: Vocabulary) -> bool:
    """Whether the word that adds governs the food. `before` runs backwards from the food."""
    if any(other.kind == "for" for other in before[:cue]):
        return False
    if any(is_noted(other, words, "comparing") or other.kind == "without" for other in before[: cue + 3]):
        return False
    # A comma goes on only a list of foods: the "in" of "In a bowl, cream the butter" adds nothing.
    return not any(later.kind == "comma" and not earlier.foods for later, earlier in pairwise(before[: cue + 1]))


def _added_by_a_later_verb(sentence: list[Term], place: int, words: Vocabulary) -> bool:
    """German and Dutch put the verb last: "Eier und Zucker unterrühren"."""
    if _is_set_apart(sentence[max(0, place - 3) : place], words):
        return False
    for earlier, later in pairwise(sentence[place : place + FARTHEST_CUE + 1]):
        if is_noted(later, words, "added"):
            return True
        if later.kind == "comma" and not earlier.foods:
            break
    return False


def _optional(sentence: list[Term], place: int, words: Vocabulary) -> bool:
    if any(term.kind in ("or", "slash") for term in sentence[max(0, place - 2) : place + 2]):
        return True
    hedges = (
        at
        for at, term in enumerate(sentence)
        if term.kind in ("optional", "garnish") or is_noted(term, words, "serving") or is_noted(term, words, "hedging")
    )
    # Other languages may put the verb, and so the hedge, at the far end of the sentence.
    return any(words.code != ENGLISH or _qualifies(sentence, at, place, words) for at in hedges)


def _qualifies(sentence: list[Term], at: int, place: int, words: Vocabulary) -> bool:
    """Tell whether the hedge `at` is about the food in `place`, and not about another of the sentence."""
    hedge, between = sentence[at], sentence[min(at, place) + 1 : max(at, place)]
    opens = at == 0 or sentence[at - 1].kind in ("comma", "and", "colon")
    if hedge.words == ("optional",) and at > 0:
        # It is said of one food: "an optional sprig of mint", or "mint (optional)".
        ahead = takewhile(lambda one: one.kind not in ("comma", "and", "colon", "with"), sentence[at + 1 :])
        leads = any(one.foods for one in ahead) and not sentence[at - 1].foods
        return leads == (at < place) and not any(one.foods for one in between)
    if at < place:
        # The "if you like" of "add nuts if you like, and the eggs" is over before the eggs.
        return opens or hedge.kind != "optional" or not any(one.foods for one in sentence[:at])
    # "Stir in the cheese and serve" leaves no choice, and a hedge reaches back no further than its own verb.
    is_verb = hedge.kind not in ("optional", "garnish") and is_noted(hedge, words, "serving") and opens
    return not is_verb and not any(one.kind == "with" or is_noted(one, words, "adding") for one in between)
