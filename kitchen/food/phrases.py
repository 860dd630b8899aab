"""Cutting an ingredient line into phrases at its commas, brackets and joints, and telling how each bears on it.

A line's first food is its main one. "And" and commas add foods, "or" offers another in its place, "with" and "in"
name what comes along with it, and brackets and "such as" name what it might be. Brackets that list a
mixture's parts name what is in it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

from kitchen.food.lessons import Taught
from kitchen.food.terms import Term, terms_of
from kitchen.food.tokens import Token, tokens_of
from kitchen.food.vocabulary import Vocabulary
from kitchen.table import ALLERGENS

OFFERS = ("or", "slash")
PAUSES = ("comma", "colon", "stop")
JOINTS = frozenset({"and", "like", "with", "for", "without", "garnish", *OFFERS, *PAUSES})
_PLURAL_MARK = re.compile(r"(?<=[^\W\d])\((?:e?[snr]|[ex]|ar)\)")


@dataclass(slots=True)
class Phrase:
    joint: str
    """The kind of term that leads into it. It is empty at the start of the line or of a bracket."""
    aside: bool
    """It stands in brackets."""
    terms: list[Term] = field(default_factory=list)
    bearing: str = "and"
    """`and`, `or`, `like`, `with`, `for` (a purpose) or `without`."""
    lead: tuple[str, ...] = ()
    """The words of its joint."""

    def of_kind(self, *kinds: str) -> list[Term]:
        return [term for term in self.terms if term.kind in kinds]

    @property
    def names(self) -> list[Term]:
        """The terms that can only be foods."""
        return [term for term in self.terms if term.foods and not term.otherwise]

    @property
    def measured(self) -> bool:
        return any(term.kind == "number" for term in self.terms)

    @property
    def words(self) -> list[str]:
        return [word for term in self.terms for word in term.words]


def phrases_of(line: str, amount: tuple[int, int], words: Vocabulary, lessons: Taught) -> list[Phrase]:
    """The phrases outside brackets come first, read as if the brackets were not there."""
    phrases: list[Phrase] = []
    for number, tokens in enumerate(_streams(line, amount)):
        phrases.append(Phrase("", number > 0))
        for term in _with_conditions(terms_of(tokens, words, lessons, forgive=True), words):
            last = phrases[-1]
            if term.kind not in JOINTS:
                last.terms.append(term)
            # In "or use ghee" the second joint adds nothing.
            elif last.terms or last.joint not in ("or", "without") or term.kind not in ("like", "with", "or"):
                phrases.append(Phrase(term.kind, number > 0, lead=term.words))
    return phrases


def _with_conditions(terms: list[Term], words: Vocabulary) -> list[Term]:
    """The butter of "salt (if butter is unsalted)" is another line's, and a bare "if using" means optional."""
    for place, term in enumerate(terms):
        if term.words[0] not in words.notes["supposing"] or term.kind != "plain":
            continue
        rest = list(takewhile(lambda later: later.kind not in PAUSES, terms[place + 1 :]))
        if len(rest) == 1 and rest[0].kind == "like":
            terms[place + 1] = rest[0]._replace(kind="optional")
        led = bool(rest) and (rest[0].kind == "like" or rest[0].words[0] in words.notes["pointing"])
        if len(rest) > led and rest[led].foods:
            terms[place + 1 + led] = rest[led]._replace(otherwise=None).as_word()
        elif len(rest) > 1 and rest[0].kind == "unknown" and rest[0].words[0] in ALLERGENS:
            terms[place + 1] = rest[0]._replace(kind="plain")  # "If gluten is not a concern."
    return terms


def _streams(line: str, amount: tuple[int, int]) -> Iterator[list[Token]]:
    outside: list[Token] = []
    asides: list[list[Token]] = []
    depth = 0
    for token in tokens_of(_PLURAL_MARK.sub(lambda mark: " " * len(mark[0]), line) if "(" in line else line):
        if token.kind in ("open", "close"):
            if depth:
                asides[-1].append(token._replace(kind="stop"))
            elif token.kind == "open":
                asides.append([])
            depth = max(0, depth + (1 if token.kind == "open" else -1))
        elif depth:
            asides[-1].append(token)
        else:
            outside.append(token._replace(text="#", kind="number") if amount[0] <= token.start < amount[1] else token)
    yield outside
    yield from asides


def arranged(phrases: list[Phrase], words: Vocabulary) -> list[Phrase]:
    """The phrases from the first food on, each with its bearing."""
    phrases = _with_lead_joined(_out_of_brackets(_without_label(phrases, words), words))
    for place in range(1, len(phrases)):
        phrases[place].bearing = _bearing(phrases[place], phrases[place - 1], phrases[place + 1 :])
    for part in _parts_of_a_mixture(phrases, words):
        part.bearing = "with" if part.bearing == "like" else part.bearing
    return phrases


def _parts_of_a_mixture(phrases: list[Phrase], words: Vocabulary) -> Iterator[Phrase]:
    """The foods listed in brackets or after a colon, when all of them go in.

    They do when each has an amount, when "and" joins them, or when the line calls them a mixture.
    """
    for start, first in enumerate(phrases):
        if not (first.joint == "colon" or (first.aside and not first.joint)):
            continue
        listed = [first, *takewhile(lambda later: later.joint, phrases[start + 1 :])]
        joints = {one.joint for one in listed if one.terms}
        parts = [one for one in listed if one.names]
        if len(parts) < 2 or not joints <= {"", "and", "like", *PAUSES}:
            continue
        mixed = any(not words.notes["mixture"].isdisjoint(one.words) for one in (phrases[0], *listed))
        if all(one.measured for one in parts) or ("like" not in joints and (mixed or "and" in joints)):
            yield from listed


def _without_label(phrases: list[Phrase], words: Vocabulary) -> list[Phrase]:
    """Drop the "For the sauce:" of "For the sauce: 2 tbsp butter"."""
    colon = next((n for n, phrase in enumerate(phrases) if phrase.joint == "colon" and not phrase.aside), 0)
    titled = any(p.joint in ("for", "garnish") or words.notes["section"].intersection(p.words) for p in phrases[:colon])
    if titled and any(phrase.names or phrase.of_kind("unknown") for phrase in phrases[colon:]):
        return [replace(phrases[colon], joint=""), *phrases[colon + 1 :]]
    return phrases


def _out_of_brackets(phrases: list[Phrase], words: Vocabulary) -> list[Phrase]:
    """Where only a label stands outside them, brackets hold the line itself: "Toppings (salsa, sour cream)"."""
    inside = [phrase for phrase in phrases if phrase.aside]
    if sum(bool(phrase.names) for phrase in inside) < 2 or sum(not phrase.joint for phrase in inside) > 1:
        return phrases
    outside = [term for phrase in phrases if not phrase.aside for term in phrase.terms]
    bare = is_labelled(phrases, words) or all(term.kind in ("plain", "optional") for term in outside)
    return [replace(phrase, aside=False) for phrase in inside] if bare else phrases


def is_labelled(phrases: list[Phrase], words: Vocabulary) -> bool:
    """Outside its brackets the line says only "Toppings" or the like."""
    said = (
        word for one in phrases if not one.aside for term in one.terms if term.kind != "optional" for word in term.words
    )
    return " ".join(said) in words.notes["label"]


def _with_lead_joined(phrases: list[Phrase]) -> list[Phrase]:
    """Make one phrase of all that leads up to the first food: "boneless, skinless thighs"."""
    first = Phrase("", False)
    for place, phrase in enumerate(phrases):
        begun = bool(first.terms) and first.terms[-1].kind != "number"
        if phrase.aside or (begun and phrase.joint in OFFERS and phrase.names):
            return [first, *phrases[place:]]
        ruled_out = phrase.joint == "without" and phrase.terms and phrase.terms[0].foods
        first.terms += phrase.terms[1:] if ruled_out else phrase.terms
        later = phrases[place + 1 :]
        if first.names or first.of_kind("unknown") or any(_is_meant(term, later) for term in first.of_kind("food")):
            return [first, *later]
    return [first]


def _is_meant(term: Term, later: list[Phrase]) -> bool:
    """Orange is a food in "orange, peeled", and a colour in "orange or red peppers"."""
    if term.foods[0].contains or not later or later[0].aside or not later[0].names:
        return True
    is_part = term.otherwise is not None and term.otherwise.kind == "part"
    return not is_part and later[0].joint not in ("comma", *OFFERS)


def _keeps_its_food(phrase: Phrase) -> bool:
    """Of "prawns shells removed" only the shells go."""
    gone = phrase.terms[: phrase.terms.index(phrase.of_kind("removed")[0])]
    is_part = len(gone) > 1 and (gone[-1].otherwise or gone[-1]).kind == "part"
    return bool(phrase.names) and (is_part or (phrase.joint == "and" and phrase.measured and not phrase.aside))


def _bearing(phrase: Phrase, before: Phrase, later: list[Phrase]) -> str:
    joint, running = phrase.joint, before.bearing
    if phrase.of_kind("removed") and joint in ("", "and", *PAUSES) and not _keeps_its_food(phrase):
        return "without"
    if joint in OFFERS:
        return running if running in ("without", "with", "like") and before.terms else "or"
    if joint == "and" and running == "for" and phrase.aside and not phrase.measured and not (later and later[0].terms):
        return "for"
    if joint == "and":
        return running if running in ("with", "like") and before.terms and not phrase.measured else "and"
    if joint == "comma" and running in ("like", "or"):
        return running
    if joint == "comma" and not phrase.aside:
        ending = next((other.joint for other in later if other.joint != "comma"), "")
        return "or" if ending == "or" and not phrase.measured and phrase.names else "and"
    return "like" if joint in ("", *PAUSES) else "for" if joint == "garnish" else joint
