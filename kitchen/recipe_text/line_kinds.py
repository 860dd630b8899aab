"""What a line is: an ingredient, a step, a heading, the name of a part, a fact such as "Serves 4", or clutter."""

import re
from functools import lru_cache
from typing import Literal

from kitchen.food.lookup import foods_in
from kitchen.recipe_text.line_shapes import (
    NUMBER,
    amount_strength,
    is_bare_amount,
    is_numbered,
    is_sentence,
    length,
    starts_with_number,
)
from kitchen.recipe_text.marks import STEP_NUMBER, unbulleted
from kitchen.recipe_text.vocabulary import (
    ADVERTS,
    APPEALS,
    DIRECTIONS,
    ENDINGS,
    FACT_WORDS,
    FACTS,
    INGREDIENTS,
    LOOSE_OPENINGS,
    NUTRIENT_NAMES,
    NUTRIENT_WORDS,
    PARTS,
    PROSE,
    SIGN_OFFS,
    UNITS,
    VERBS,
    Words,
    counts_no_food,
    words,
)
from kitchen.time_words import is_time_word

BARE_STEP_NUMBER = re.compile(r"\d{1,2} ?(?=[A-ZÀ-Ý][a-zà-ÿ]|[A-Z]{3})")
CLUTTER = re.compile(r"www\.|https?:|\.(?:com|org|net|co\.uk)\b|©|all rights reserved|^page \d|^\d+ of \d+$", re.I)
FACT = re.compile(
    r"^\W*+(?:serves|servings?|makes|yields?|(?:prep|preparation|cook|cooking|total|active)(?: time)?|ready in)\b"
    r"\W*+(?:about |approx\W*+)?[\d¼-¾]",
    re.IGNORECASE,
)
SOCIAL = re.compile(r"(?:#\w++ ?){2,}+$|(?:follow|tag) @\w", re.IGNORECASE)
DAY = re.compile(r"day \d:?", re.IGNORECASE)
"""The heading of one day's steps."""
JUDGED = 300
"""A line is judged by this many characters from its start."""

Heading = Literal["ingredients", "directions", "notes", ""]
Role = Literal["ingredient", "step", ""]
_FACT_LABELS = frozenset(label for phrases in FACTS.values() for label in phrases.known)
_NUTRIENT_LABELS = frozenset(label for phrases in NUTRIENT_NAMES.values() for label in phrases.known)


def is_amount_only(text: str) -> bool:
    return is_bare_amount(unbulleted(text))


def names_food(text: str) -> bool:
    return bool(foods_in(text[:JUDGED], english=False))


def heading_of(text: str) -> Heading:
    """Which of the usual headings a line is: "Ingredients (serves 4)", "METHOD", "Notes:"."""
    said = words(re.split(r"[(:]|\b(?:for|für|pour|para) \d", text)[0])
    if text[:1].islower() and text.endswith((".", ",")):
        return ""
    if said in INGREDIENTS:
        return "ingredients"
    if said in DIRECTIONS and not FACT.match(text):
        return "directions"
    return "notes" if said in ENDINGS and not text[:1].islower() and not starts_with_number(text) else ""


def is_section(text: str) -> bool:
    """ "For the glaze" or "Topping:"."""
    said = words(text)
    if not 0 < len(said) <= 6 or NUMBER.search(text):
        return False
    commands = VERBS.open(said) and not {"la", "le", "les"}.intersection(said)  # "Pour" is French for "for".
    opens = PARTS.open(said) and text[0].isupper() and not commands
    return text.endswith(":") or (opens and not text.endswith((",", ".")))


def is_fact(text: str) -> bool:
    """Whether a line gives a yield, a time or nutrition, or is the label of one: "Serves 4", "Protein 12 g"."""
    if length(text) > JUDGED or is_numbered(text):
        return False
    said = words(text)
    if FACT.match(text) and not re.match(r"(?:Cook|cook) \d.{12}", text):
        return True
    if NUMBER.search(text) and _gives_nutrition(text, said):
        return True
    if text.endswith((".", ",")) or (PARTS.open(said) and is_section(text)) or not 0 < len(said) <= 12:
        return False
    if words(NUMBER.split(text, maxsplit=1)[0]) in _FACT_LABELS or (PARTS.open(said) and FACTS["yields"].close(said)):
        return True
    if said in _NUTRIENT_LABELS and not names_food(text):
        return True
    is_a_label = not text[:1].islower() and all((word,) in FACT_WORDS or is_time_word(word) for word in said)
    return is_a_label and not DAY.fullmatch(text)


def _gives_nutrition(text: str, said: Words) -> bool:
    if UNITS.open(said) and said[0] not in ("g", "mg"):
        return False
    nutrients = sum((word,) in NUTRIENT_WORDS for word in set(said))
    if nutrients > 1 and not is_sentence(text) and (nutrients * 4 > len(said) or not names_food(text)):
        return True
    labelled = len(said) <= 8 and words(NUMBER.split(text, maxsplit=1)[0]) in _NUTRIENT_LABELS
    bare = len(said) <= 2 and (nutrients or said[-1:] in _NUTRIENT_LABELS)
    return bool(labelled or bare) and not names_food(text)


def is_clutter(text: str) -> bool:
    return bool(CLUTTER.search(text)) or not (words(text) or NUMBER.search(text))


def is_promotion(text: str) -> bool:
    """Whether a line is an advert's label, a row of hashtags, or an appeal such as "Did you make this?"."""
    if length(text) > JUDGED:
        return False
    said = words(text)
    return said in ADVERTS or APPEALS.open(said) or bool(SOCIAL.match(text))


def is_sign_off(text: str) -> bool:
    """Such as "Have a lovely weekend!". A line with a number, or with a sentence of another kind, is not one."""
    if not SIGN_OFFS.open(words(text)) or length(text) > JUDGED or NUMBER.search(text):
        return False
    return all(SIGN_OFFS.open(said) for said in map(words, re.split(r"[.!?;] ", text)) if said)


def step_number(text: str) -> str:
    """The "3. " or "3 " that opens a step, or ""."""
    if found := STEP_NUMBER.match(text):
        return found[0] if is_numbered(text) else ""
    if found := BARE_STEP_NUMBER.match(text):
        said = words(text)
        opens = VERBS.open(said) and not UNITS.open(said) and (len(said) > 3 or "in" in said or not names_food(text))
        return found[0] if opens or (len(said) > 4 and said[0] in ("in", "when", "while", "once")) else ""
    return ""


def instructs(text: str) -> bool:
    return any((word,) in VERBS for word in words(text))


def role_of(line: str) -> Role:
    """Tell an ingredient from a step, for a whole line. A title, a label or a line in doubt gives "".

    Print breaks its lines anywhere, so the scanner takes `lean` alone and weighs it against the lines around.
    """
    bare = unbulleted(line)
    if "。" in bare:
        return "step"
    ends = 3 if is_sentence(bare) else 2 if bare.endswith((".", "!")) and " " in bare else 0
    if starts_with_number(bare):
        as_prose = ends / 3
        weight = lean(line) - as_prose
    else:
        as_prose = ends + 2 * (length(bare) > 70)
        if as_prose >= 3 and _opens_as_prose(bare):
            return "step"
        weight = lean(line) + amount_strength(bare) - as_prose
    if weight >= 1:
        return "ingredient"
    return "step" if weight < (0 if as_prose >= 3 else -1 if as_prose else -2.9) else ""


def _opens_as_prose(text: str) -> bool:
    """No food could make such a line an ingredient, which saves the costly search for one."""
    said = words(text[:JUDGED])
    return len(said) > 6 and not (LOOSE_OPENINGS.open(said) or UNITS.open(said) or STEP_NUMBER.match(text))


@lru_cache(maxsize=2048)
def lean(text: str) -> float:
    """Above zero for an ingredient and below it for prose; 4 either way is as good as sure."""
    bare = unbulleted(text[:JUDGED])
    if step_number(bare):
        return -5
    bare = STEP_NUMBER.sub("", bare, count=1) if STEP_NUMBER.match(bare) else bare
    return max(-5, min(5, _as_ingredient(bare) - _as_prose(bare)))


def _as_ingredient(text: str) -> float:
    said = words(text)
    food = names_food(text)
    if starts_with_number(text):
        if counts_no_food(said) or re.match(r"[\d -]+(?:°|degrees|seconds)", text):
            return -2
        return (4.5 if UNITS.open(said) else 2 if said else 0) + 1.5 * food
    if not said:
        return 0
    short = len(said) <= 6
    return (
        1.5 * (amount_strength(text) == 2 and short)
        + (1.2 if short else 0.4) * food
        + 1.3 * (LOOSE_OPENINGS.open(said) and food)
        + 2 * (UNITS.open(said) and food)
    )


def _as_prose(text: str) -> float:
    said = words(re.sub(r"\(.*?(?:\)|$)", "", text))
    commands = (
        VERBS.open(said) and text[:1].isupper() and len(said) > 1 and not (LOOSE_OPENINGS.open(said) and "of" in said)
    )
    return (
        (3 if len(said) > 3 else 1.5) * commands
        + 1.1 * sum((word,) in PROSE or (len(word) > 3 and is_time_word(word)) for word in said)
        + 0.6 * sum((word,) in VERBS for word in said[1:])
        + 2 * bool(re.search(r"[^\W\d]{5}[.!?] [A-Z][a-z]|; \w+ \w+ \w", text))
        + (0.2 if starts_with_number(text) else 0.45) * max(0, _word_count(said) - 6)
    )


def _word_count(said: Words) -> float:
    """Where each character is given as a word, two make about one."""
    return sum(0.5 if len(word) == 1 and word > "\u0e00" else 1 for word in said)
