"""Steps as people jot them, with no heading, capital letter or full stop to tell them from the ingredients."""

import re
from collections.abc import Sequence
from itertools import pairwise

from kitchen.food.lookup import foods_in
from kitchen.recipe_text.line_kinds import JUDGED, names_food
from kitchen.recipe_text.line_shapes import NUMBER, starts_with_number
from kitchen.recipe_text.marks import unbulleted
from kitchen.recipe_text.vocabulary import (
    DANGLING,
    LOOSE_OPENINGS,
    OBJECTS,
    ORDERS,
    PARTS,
    PROSE,
    REMAINDERS,
    STEP_OPENINGS,
    TRAILING,
    UNFINISHED,
    UNITS,
    VERBS,
    Words,
    words,
)
from kitchen.time_words import is_time_word

LEAD_IN = re.compile(
    r"^(?:(?:and|then|now|just|you|first|next|dann|danach|puis|luego|poi"
    r"|(?:final|gent|slow|quick|careful|gradual|thin|fine|rough|light)ly),? )+",
    re.IGNORECASE,
)
PURPOSE = frozenset({"to", "for", "zum", "zu", "pour", "a", "para", "per", "da", "om", "te", "att", "til", "do", "для"})
"""Before a verb at the end of a line, one of these says what a food is for: "oil, to fry"."""
PLACES = frozenset({"in", "into", "on", "over", "with", "w", "at", "last", "first", "overnight", "through"})
OVEN = re.compile(r"\b[1-4]\d[05] ?°?[CFcf]?,? (?:for )?\d+ ?(?:min|h)")
LOOK_BACK = 30


def first_jotted(listed: Sequence[str]) -> int:
    """Where the steps begin among lines that were taken for ingredients, or their number if none is a step."""
    measured = [at for at, line in enumerate(listed) if _is_measured(line)]
    if measured and not names_food(listed[measured[-1]]):
        # Under two orders, a measure of no food is a step too: "250g balls".
        since = max(measured[-2] + 1 if len(measured) > 1 else 1, measured[-1] - LOOK_BACK)
        if sum(map(is_order, listed[since : measured[-1]])) > 1:
            measured.pop()
    for at in range(measured[-1] + 1 if measured else 1, len(listed)):
        above = listed[max(0, at - LOOK_BACK) : at]
        if _is_a_step(listed[at], above) and not _finishes(listed[at - 1], listed[at]):
            # A lone word such as "dip" is in more doubt, so one food under it is enough to keep it in the list.
            needed = min(2, len(words(listed[at])))
            following = listed[at + 1 : at + 1 + needed]
            if len(following) < needed or not all(is_only_a_food(line, above) for line in following):
                return at
    return len(listed)


def is_step_in_a_list(line: str, above: Sequence[str]) -> bool:
    """Such as "melt the butter", with more amounts under it. There it takes a word of prose to be sure.

    "Serve with rice" stays, since it may be the list's only word of that food.
    """
    said = words(_first_clause(line))
    if len(said) < 2 or said[0] in ("to", "for") or said[1] == "with" or above[-1].count("(") > above[-1].count(")"):
        return False
    is_prose = any((word,) in PROSE or word in ("till", "til") for word in said) or said[1] in ("in", "into")
    return is_prose and not _finishes(above[-1], line) and _is_a_step(line, above[-LOOK_BACK:])


def _is_a_step(line: str, above: Sequence[str]) -> bool:
    """An order, or a line that no list would have though it opens with no known verb."""
    if is_order(line, above):
        return True
    bare = unbulleted(line[:JUDGED]).partition("(")[0]
    said = words(bare)
    if len(said) < 2 or starts_with_number(bare) or bare.endswith(":") or PARTS.open(said):
        return False
    return STEP_OPENINGS.open(said) or _has_a_verb_within(words(_first_clause(bare))) or _uses_the_list(bare, above)


def _first_clause(line: str) -> str:
    return re.split("[,(;]| [-–] ", line[:JUDGED])[0]


def _has_a_verb_within(said: Words) -> bool:
    """Such as "In a big tray toss everything", but not "oil to coat the pan"."""
    has_an_order = any((verb,) in VERBS and (following,) in OBJECTS for verb, following in pairwise(said))
    return has_an_order and PURPOSE.isdisjoint(said[2:]) and said[1] not in ("to", "for") and "if" not in said


def _uses_the_list(bare: str, above: Sequence[str]) -> bool:
    """It says where foods go that the list has given already: "Rice and water in, lid on"."""
    said = words(_first_clause(bare))
    if any((word,) in REMAINDERS or word in ("for", "of", "from", "aus", "von") for word in said) or NUMBER.search(
        bare
    ):
        return False
    if not any(word in PLACES or (word,) in PROSE for word in said[1:]):
        return False
    foods = {food.family for food in foods_in(bare) if not food.is_a("water")}
    return bool(foods) and foods <= {food.family for line in above for food in foods_in(line[:JUDGED])}


def _finishes(above: str, line: str) -> bool:
    """Such as "cut in half" under a lemon, or "serve" under "plus more to"."""
    said, last = words(line), words(above)[-1:]
    is_a_note = TRAILING.open(said) and said[1:2] in TRAILING
    is_the_rest = above[-1].isalpha() and not NUMBER.search(above[-4:]) and (last in UNFINISHED or last == ("to",))
    return line[0].islower() and (is_a_note or is_the_rest)


def is_only_a_food(line: str, above: Sequence[str] = ()) -> bool:
    bare = unbulleted(line)
    return len(words(bare)) <= 4 and names_food(bare) and not bare.endswith((".", ":")) and not _is_a_step(bare, above)


def is_order(line: str, above: Sequence[str] = ()) -> bool:
    """Such as "fry onion in ghee". "Roast chicken" is a food, unless chicken is among the lines `above`."""
    bare = LEAD_IN.sub("", unbulleted(line[:JUDGED]))
    said = words(bare.partition("(")[0])
    if not said or bare.endswith(":"):
        return False
    if starts_with_number(bare):
        return is_time_word(said[0]) and len(said) > 1 and not names_food(bare)
    is_a_link = said[:1] in DANGLING or said[:1] in UNITS or TRAILING.open(said)
    if said[1:2] == ("of",) or (is_a_link and not ORDERS.open(said)):
        return _ends_in_a_verb(said, bare)
    has_an_object = said[1:2] in OBJECTS and said[:1] not in OBJECTS and "," not in bare.split()[0]
    if (has_an_object and not LOOSE_OPENINGS.open(said)) or _has_an_order_later(bare):
        return True
    listed = set(words(" ".join(each[:JUDGED] for each in above)))
    if ORDERS.open(said):
        return _goes_on_as_an_order(said, bare, listed)
    # "Butter in pan" and "sizzle in oil" speak of a food that the list has given.
    is_known = said[0] in listed or (not names_food(said[0]) and said[2:3] in {(word,) for word in listed})
    return (is_known and said[1:2] in {("in",), ("into",)}) or _ends_in_a_verb(said, bare)


def _has_an_order_later(bare: str) -> bool:
    """Such as "Butter a dish. Put everything in." and "Oven 220, 35 min"."""
    later = re.search(r"[a-z]{3}\. ([A-Z].*)", bare.partition("(")[0])
    return bool(later and ORDERS.open(words(later[1]))) or (bool(OVEN.search(bare)) and not names_food(bare))


def _is_measured(line: str) -> bool:
    said = words(line)
    return starts_with_number(line) and bool(said) and not is_time_word(said[0]) and not re.search(r"\d{3} ?°", line)


def _goes_on_as_an_order(said: Words, bare: str, listed: set[str]) -> bool:
    """Many verbs also begin the name of a food: roast beef, brown sugar, mince."""
    if len(said) == 1:
        return not names_food(bare)
    if any(map(is_time_word, said[1:])) and NUMBER.search(bare):
        return True
    if _is_one_food(bare):
        return False
    if "," in bare.split()[0] and names_food(said[0]):
        return False
    head = words(re.split(r",| (?:to|for|or) ", bare)[0])
    has_grammar = any(word in PLACES or (word,) in PROSE or (word,) in OBJECTS for word in head[1:])
    foods = [word for word in head[1:] if names_food(word)]
    is_listed = all(any(word[:4] == other[:4] for other in listed) for word in foods)
    if names_food(said[0]):
        return has_grammar or (bool(foods) and is_listed and (len(head) > 2 or said[:1] in VERBS))
    return has_grammar or is_listed or len(head) > 3


def _is_one_food(text: str) -> bool:
    """Its first word changes which food it names, as in "brown sugar"."""
    first, _, rest = text.partition(" ")
    foods = foods_in(text)
    is_in_the_name = bool(foods) and foods != foods_in(rest) and len(foods) >= len(foods_in(rest))
    return is_in_the_name and not names_food(first)


def _ends_in_a_verb(said: Words, bare: str) -> bool:
    """German jots its steps so: "alles verrühren"."""
    is_infinitive = (
        len(said) > 1 and said[-1].endswith(("en", "eln", "ern")) and said[-1:] in ORDERS and said[-1] != "soften"
    )
    return is_infinitive and PURPOSE.isdisjoint(said[-3:-1]) and not PARTS.open(said) and "," not in bare
