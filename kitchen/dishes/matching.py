"""Whether a recipe is the dish that was asked for.

A title is the dish when it has the request's words and the same head: the word that says what the thing is.
"Red Lentil Soup" is lentil soup; "Pizza Dough" is dough, and "Brownie Cookies" are cookies.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise, product

from kitchen.dishes.lexicon import Phrase, lexicon, phrases_in
from kitchen.dishes.titles import (
    DISH_ROLES,
    FOOD_ROLES,
    LONGEST_TITLE,
    Clause,
    Part,
    Word,
    read_part,
    read_title,
    read_words,
    split_at_and,
    stems_of,
)
from kitchen.words import fold, stems

MOST_ALTERNATIVES = 24
LEAST_SCORE = 0.1
DOUBTFUL_BELOW = 0.9
# How far a word that was not asked for takes a recipe from the plain dish.
COST = {"praise": 0.005, "place": 0.04, "manner": 0.05, "cut": 0.02, "meat": 0.1, "other": 0.1, "diet": 0.15, "": 0.06}
COST_OF_ANOTHER_DISH = 0.25
COST_OF_THE_USUAL = 0.02

JOINTS = frozenset({"and", "or", "e"})
# Named dishes that follow their noun, in the Italian way: "Lasagna Bolognese" is a lasagna.
TRAILING_NAMES = frozenset(
    {"bolognese", "carbonara", "alfredo", "primavera", "marinara", "margherita", "florentine", "caprese", "pomodoro"}
    | {"arrabbiata", "puttanesca", "amatriciana", "vongole", "pesto", "pastor", "asada", "carnita", "teriyaki"}
)
# Each is an ingredient as often as a dish, so "Chili and Lime Chicken" is not two dishes.
ALSO_INGREDIENTS = frozenset({"chili", "curry", "pesto", "caramel", "toffee", "fudge", "oatmeal", "cookie", "kimchi"})
# What follows one of these is only imitated: a mock apple pie has no apples.
IMITATIONS = frozenset({"mock", "faux", "fake"})
# A cake cut or baked in one of these shapes is still that cake.
PORTIONS = frozenset({"bar", "square", "slice", "bite", "loaf", "roll", "traybake"})
# Pasta that is finished in one of these is still pasta.
OVEN_DISHES = frozenset({"bake", "casserole", "gratin", "skillet"})
STARCHES = frozenset({"pasta", "noodle", "gnocchi"})
BROAD_FAMILIES = frozenset({"soup", "stew", "curry", "pasta", "noodle", "dumpling", "salad", "cocktail", "cookie"})
UNSPACED_SCRIPT = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]")


@dataclass(frozen=True, slots=True)
class Request:
    needed: Clause
    """The words that a title must have."""
    heads: frozenset[str]
    name: Phrase
    """The named dish among the words, if there is one."""
    kinds: frozenset[str]
    """Words that may follow the head: "soup", for minestrone."""
    words: frozenset[str]
    """Every word, needed or not."""


def match(dish: str, title: str, ingredients: Sequence[str] = ()) -> float:
    """0 when the recipe is not that dish; else up to 1, the plain dish scoring above a variation of it.

    The title may be the words of a URL's slug. Ingredient lines, when given, settle a doubtful title.
    """
    if UNSPACED_SCRIPT.search(dish):
        return _match_unspaced(dish, title)
    request, parts = read_request(dish), read_title(title)
    if not request.needed or not parts:
        return 0.0
    score = _match_parts(request, parts, ingredients)
    if 0 < score < DOUBTFUL_BELOW and _lacks_essentials(request, ingredients):
        return 0.0
    return round(score, 3)


def search_words(dish: str) -> list[list[str]]:
    """Alternatives, each of stems that a title must all have. They cast wider than `match`, which then chooses."""
    request, known = read_request(dish), lexicon()
    unsaid = known.unsaid.get(request.name[1:]) or known.unsaid.get(request.name)
    needed = [word.stem for word in request.needed if word.stem != unsaid]
    if not needed:
        return []
    spelled = (sum(choice, ()) for choice in product(*_choices(needed)))
    as_typed = [tuple(stems(dish[:LONGEST_TITLE]))] if any(word.translated for word in request.needed) else []
    translated = [other for other, name in known.translations.items() if list(name) == needed]
    alternatives = [*islice(spelled, MOST_ALTERNATIVES), *as_typed, *translated]
    unique = dict.fromkeys(tuple(word for word in each if word not in JOINTS) for each in alternatives)
    return [list(each) for each in unique][:MOST_ALTERNATIVES]


@lru_cache(maxsize=256)
def read_request(dish: str) -> Request:
    part = read_part(re.sub(r"(?<=\w)\s*+\([^()]*+\)", "", fold(dish[:LONGEST_TITLE])))
    everything = (*part.main, *sum(part.made_with, ()))
    said = tuple(word for word in everything if word.stem not in JOINTS)
    telling = tuple(word for word in said if word.role != "praise" or word.in_name) or said
    name = _last_name(everything)
    kinds = lexicon().dishes.get(name, frozenset())
    # "Minestrone soup" asks for no more than "minestrone" does, but "pesto sauce" is not "pesto pasta".
    needed = tuple(word for word in telling if word.stem not in kinds or word.stem in name or word.role == "meat")
    in_main = [word for word in part.main if word in needed] or list(needed)
    nouns = [word for word in in_main if word.role in DISH_ROLES] or in_main
    head = nouns[0] if nouns and nouns[0].translated else in_main[-1] if in_main else None
    heads = {head.stem} if head else set()
    if len(nouns) > 1 and nouns[-1].stem in TRAILING_NAMES:
        heads.add(nouns[-2].stem)
    return Request(needed, frozenset(heads), name, kinds, frozenset(stems_of(said)))


def _last_name(clause: Clause) -> Phrase:
    """The named dish that the words end in, not counting words for its kind."""
    names, dishes = stems_of(clause), lexicon().dishes
    for start, end in phrases_in(names, dishes):
        name = names[start:end]
        if all(word.stem in dishes[name] or word.role == "praise" for word in clause[end:]):
            return name
    return ()


def _choices(needed: list[str]) -> list[list[Phrase]]:
    """For each stretch of the words, every English name for it."""
    others: dict[Phrase, list[Phrase]] = {}
    for other, name in lexicon().synonyms.items():
        others.setdefault(tuple(word for word in name if word not in JOINTS), []).append(other)
    ends: dict[int, int] = {}
    for start, end in phrases_in(needed, others):
        ends.setdefault(start, end)
    choices, start = [], 0
    while start < len(needed):
        phrase = tuple(needed[start : ends.get(start, start + 1)])
        choices.append([phrase, *others.get(phrase, [])])
        start += len(phrase)
    return choices


def _match_unspaced(dish: str, title: str) -> float:
    """Chinese, Japanese, Korean and Thai titles do not keep to spaces, so the name need only be there."""
    name, text = "".join(stems(dish)), "".join(stems(title[:LONGEST_TITLE]))
    return max(LEAST_SCORE, len(name) / len(text)) if name and name in text else 0.0


def _match_parts(request: Request, parts: Sequence[Part], ingredients: Sequence[str]) -> float:
    """The first part names the dish. A later one counts when it explains a name that we can't place."""
    # "Brownies (Vegan)" has its description in a later part.
    notes = tuple(word for part in parts for word in part.main if word.role in ("diet", "manner", "place"))
    scores = [_match_part(request, part, notes, ingredients) for part in parts]
    for place, (part, score) in enumerate(zip(parts, scores, strict=True)):
        if score:
            return score * (0.9 if place else 1)
        names_a_dish = any(word.role in DISH_ROLES for word in part.main)
        # The chicken of "Chicken Makhana - Butter Chicken" is only a food, and the whole name is still to come.
        only_a_food = len(request.name) > 1 and not names_a_dish
        if request.heads & set(stems_of(part.main)) and not only_a_food and not _is_kind_of(request, part.main):
            return 0.0
        if names_a_dish:
            glosses = [each for later, each in zip(parts, scores, strict=True) if later.bracketed]
            return max(glosses, default=0.0) * 0.7
    return 0.0


def _is_kind_of(request: Request, main: Clause) -> bool:
    nouns = [word.stem for word in main if word.role != "praise"]
    return bool(nouns) and nouns[-1] in request.heads


def _match_part(request: Request, part: Part, notes: Clause, ingredients: Sequence[str]) -> float:
    head_fit = _head_fit(request, part.main)
    if not head_fit or _misleads(request, part.main):
        return _match_by_kind(request, part) or _match_in_clause(request, part)
    word_fit = _word_fit(request, part, notes, ingredients)
    if not word_fit:
        return 0.0
    extras = {word for word in (*part.main, *notes) if word.stem not in request.words | request.kinds | JOINTS}
    cost = sum(_cost_of(word, request) for word in extras) + 0.06 * len(part.made_with)
    cost += 0.02 * len(request.words - set(stems_of(part.main)))
    return max(LEAST_SCORE, head_fit * word_fit * (1 - cost))


def usual_in(request: Request) -> frozenset[str]:
    """What the dish is usually made with. Nothing is usual once a request names a food or a diet of its own."""
    plain = tuple(word.stem for word in request.needed if word.role not in ("place", "manner") or word.in_name)
    return lexicon().usual.get(plain, frozenset())


def _cost_of(word: Word, request: Request) -> float:
    """Bolognese is what a lasagna has anyway, and minestrone is one soup among others, as tomato soup is."""
    if word.stem in usual_in(request):
        return COST_OF_THE_USUAL
    if word.role == "name" and lexicon().families.get((word.stem,)) in request.heads:
        return COST["other"]
    return COST.get(word.role, COST_OF_ANOTHER_DISH)


def _match_by_kind(request: Request, part: Part) -> float:
    """Whoever asks for chicken curry is well served by chicken korma, and for salmon by salmon teriyaki."""
    nouns = [word for word in part.main if word.role in DISH_ROLES]
    if request.name or not nouns:
        return 0.0
    family = lexicon().families.get(_last_name(part.main))
    missing = set(stems_of(request.needed)) - set(stems_of(part.main))
    if family in BROAD_FAMILIES and missing == request.heads == {family}:
        return 0.4
    if missing or [word.role for word in request.needed] != ["meat"]:
        return 0.0
    is_a_meal = nouns[-1].role in ("name", "dish") and nouns[-1].stem != "broth" and family != "sauce"
    return 0.7 if family == "meat" else 0.3 if is_a_meal else 0.0


def _match_in_clause(request: Request, part: Part) -> float:
    """The name may be in the clause, with only its kind in front: "Spaghetti alla Carbonara"."""
    nouns = [word.stem for word in part.main if word.role not in ("praise", "place")]
    if not (nouns and part.made_with and set(nouns) <= request.kinds and request.heads <= TRAILING_NAMES):
        return 0.0
    return 0.98 * _match_part(request, Part(part.made_with[0], part.made_with[1:]), (), ())


def _head_fit(request: Request, main: Clause) -> float:
    """How surely the title is about the request's head, judged by the words on either side of it."""
    places = [place for place, word in enumerate(main) if word.stem in request.heads]
    if not places:
        return 0.0
    head, before, after = main[places[-1]], main[: places[-1]], main[places[-1] + 1 :]
    rivals = [word for word in before if word.role in DISH_ROLES and word.stem not in request.words | request.kinds]
    if any(word.stem not in ALSO_INGREDIENTS for word in rivals) and head.stem in TRAILING_NAMES:
        return 0.0
    if after and after[0].stem in JOINTS and not after[0].in_name:
        return _fit_beside(request, head, after)
    return min((_fit_before(request, head, word) for word in after), default=1.0)


def _fit_beside(request: Request, head: Word, after: Clause) -> float:
    """For a head followed by "and": "Meatloaf and Gravy" is meatloaf, but "Meatball and Kale Soup" is soup."""
    rest = [word for word in after if word.stem not in request.words | JOINTS and word.role != "praise"]
    if all(word.role in ("manner", "diet", "place") for word in rest):
        return 1.0
    if head.role not in DISH_ROLES or (head.stem in ALSO_INGREDIENTS and not head.plural):
        return 0.0
    lasts = [thing[-1] for thing in split_at_and(after)]
    return 0.0 if any(word.role in ("name", "dish", "shape") for word in lasts) else 0.6


def _fit_before(request: Request, head: Word, word: Word) -> float:
    """Whether the head is still the head with this word after it."""
    if word.stem in request.words | request.kinds | JOINTS or word.role in ("praise", "place", "diet"):
        return 1.0
    if word.role == "cut":
        return 1.0 if head.role in ("meat", "cut") or request.name[-2:-1] else 0.0
    if word.role == "manner":
        return 0.0 if word.stem == "pot" and head.role not in DISH_ROLES else 0.9
    if word.stem in TRAILING_NAMES and head.role in DISH_ROLES | {"other"} and head.stem not in ALSO_INGREDIENTS:
        return 1.0
    if word.stem in OVEN_DISHES and head.stem in STARCHES:
        return 0.7
    if word.role in DISH_ROLES:
        return 0.4 if word.stem in PORTIONS and (request.kinds | request.heads) & {"cake", "bar"} else 0.0
    if word.role in FOOD_ROLES:
        if head.stem == "curry":
            return 0.7
        # English puts the head last, and never makes a plural of the words before it.
        return 0.9 if word.translated or head.plural or (head.translated and head.role in DISH_ROLES) else 0.0
    return 0.0 if word.plural and not head.plural and not head.translated else 0.8


def _misleads(request: Request, main: Clause) -> bool:
    """Whether a word of the request is only imitated, or only ends another name: the butter of "peanut butter"."""
    names = stems_of(main)
    if any(word in IMITATIONS - request.words and following in request.words for word, following in pairwise(names)):
        return True
    for start, end in phrases_in(names, lexicon().lookalikes):
        phrase = names[start:end]
        if phrase[-1] in request.words and not request.words.issuperset(phrase) and names.count(phrase[-1]) == 1:
            return True
    # "Butter chicken" is a name, not any chicken with butter.
    name = request.name
    is_idiom = len(name) == 2 and all(lexicon().roles.get((word,)) in FOOD_ROLES for word in name)
    return is_idiom and not any(phrases_in(names, {name}))


def _word_fit(request: Request, part: Part, notes: Clause, ingredients: Sequence[str]) -> float:
    """Whether the request's other words are in the title, or can be taken as read."""
    found = {*stems_of(part.main), *stems_of(notes)}
    found |= {
        word.stem for clause in (*part.made_with, *part.asides) for word in clause if word.role in ("manner", "diet")
    }
    if "vegan" in found:
        found |= {"vegetarian"}
    missing = [word for word in request.needed if word.stem not in found]
    if not missing:
        return 1.0
    other_foods = [word for word in part.main if word.role in FOOD_ROLES and word.stem not in request.words]
    # "Soup with Tomatoes" is tomato soup, but "Lentil Soup with Tomatoes" is not.
    if set(stems_of(tuple(missing))) <= _made_with(request, part) and (not other_foods or request.name):
        return 0.85
    if len(missing) > 1 or any(word.role == "meat" for word in other_foods) or found & {"vegan", "vegetarian"}:
        return 0.0
    if missing[0].stem == lexicon().unsaid.get(request.name[1:]):
        return 0.0 if missing[0].role == "place" and other_foods and not request.kinds & {"curry"} else 0.85
    # "Lasagna" is beef lasagna if it has beef in it; not every cake with some lemon in it is lemon cake.
    if missing[0].role == "meat" and missing[0].stem not in request.name and request.name and not other_foods:
        return 0.7 if missing[0].stem in _foods_in(ingredients) else 0.0
    return 0.0


def _made_with(request: Request, part: Part) -> set[str]:
    """The words of the "with" clauses, but for trimmings: a cake with coffee frosting is not coffee cake."""
    things = [thing for clause in part.made_with for thing in split_at_and(clause)]
    kept = [thing for thing in things if thing[-1].role not in DISH_ROLES or thing[-1].stem in request.words]
    return {word.stem for thing in kept for word in thing}


def _foods_in(ingredients: Sequence[str]) -> set[str]:
    """Leaves out stock and the like: chicken broth does not make a chicken dish."""
    lines = (stems_of(tuple(read_words(line[:LONGEST_TITLE]))) for line in ingredients[:100])
    return {word for line in lines if not {"stock", "broth", "bouillon"} & set(line) for word in line}


def _lacks_essentials(request: Request, ingredients: Sequence[str]) -> bool:
    essentials = lexicon().essentials.get(request.name)
    if not essentials or not ingredients:
        return False
    # Only an English list can be judged: the lexicon translates too few ingredients.
    english = {"cup", "tablespoon", "teaspoon", "tbsp", "tsp", "ounce", "chopped", "oil", "sugar"}
    foods = _foods_in(ingredients)
    return bool(foods & english) and not foods & essentials
