"""What an ingredient line asks for: its foods, their alternatives, and the words that are not known."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile

from kitchen.food.base import NO_TAGS, Food, Tags, in_forms
from kitchen.food.completing import complete_names
from kitchen.food.lessons import taught
from kitchen.food.naming import Named, claimed, implied, name_phrase
from kitchen.food.phrases import OFFERS, Phrase, arranged, is_labelled, phrases_of
from kitchen.food.vocabulary import ENGLISH, Vocabulary, vocabulary
from kitchen.table import Lesson

MOST_PHRASES = 60
# Foods of these roles go into dishes. One of another role, named as a purpose, is the dish: "salt for pasta water".
PUT_IN = frozenset({"egg", "milk", "cream", "cheese", "fat", "nut", "seafood"})

Choice = tuple[Named, ...]
"""Things of which the cook needs any one. The recipe's first choice is first."""


@dataclass(frozen=True, slots=True)
class Resolved:
    wanted: tuple[Choice, ...] = ()
    """One for each thing that the line asks for: two for "salt and pepper"."""
    optional: bool = False
    garnish: bool = False
    divided: bool = False

    @property
    def food(self) -> Food | None:
        """The main food, or None when that is not known."""
        return self.wanted[0][0].food if self.wanted else None

    @property
    def foods(self) -> tuple[Food, ...]:
        """The first choice for each thing asked for, where it is known."""
        return tuple(choice[0].food for choice in self.wanted if choice[0].food)

    @property
    def named(self) -> tuple[Named, ...]:
        return tuple(one for choice in self.wanted for one in choice)

    @property
    def contains(self) -> Tags:
        return NO_TAGS.union(*(choice[0].contains for choice in self.wanted))

    @property
    def may_contain(self) -> Tags:
        """What depends on the brand, or on which alternative is used."""
        return NO_TAGS.union(*(one.contains | one.may_contain for one in self.named)) - self.contains

    @property
    def unknown(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(word for one in self.named for word in one.unknown))


@lru_cache(maxsize=1024)
def resolve(
    line: str,
    language: str = ENGLISH,
    amount: tuple[int, int] = (0, 0),
    spoon: bool | None = None,
    forms: Tags = NO_TAGS,
    lessons: tuple[Lesson, ...] = (),
) -> Resolved:
    """Read a line whose amount stands at `amount`. `spoon` and `forms` are what that amount says of the food."""
    words = vocabulary(language)
    written = phrases_of(line, amount, words, taught(lessons))
    kinds = {term.kind for phrase in written for term in phrase.terms} | {phrase.joint for phrase in written}
    optional = "optional" in kinds and _optional(written, words)
    garnish = "garnish" in kinds or (any(phrase.aside for phrase in written) and is_labelled(written, words))
    phrases = arranged(written[:MOST_PHRASES], words)
    complete_names(phrases, words)
    if "free" in kinds:
        _share_claims(phrases, words)
    wanted = _gathered(phrases, words, spoon, forms)
    # A line that names no food, such as "4 fillets", still stands for one.
    if len(written) > MOST_PHRASES or (not wanted and any(map(str.isalpha, line))):
        wanted.append([Named(None, 0, len(line), unknown=(line,))])
    return Resolved(tuple(map(tuple, wanted)), optional, garnish, "divided" in kinds)


def _share_claims(phrases: list[Phrase], words: Vocabulary) -> None:
    """In "gluten-free digestives or rich tea, or other GF cookies/biscuits" the "other" shows that all are so."""
    for place, phrase in enumerate(phrases):
        if phrase.joint != "or" or words.notes["other"].isdisjoint(phrase.words[:2]):
            continue
        for claim in phrase.of_kind("free"):
            earlier = [one for one in phrases[:place][::-1] if one.terms]
            between = list(takewhile(lambda one: one.joint == "or" and not one.of_kind("free"), earlier))
            opening = [term.value for one in earlier[len(between) :][:1] for term in one.of_kind("free")]
            slashed = [one for one in phrases[place + 1 : place + 2] if one.joint == "slash" and one.terms]
            for one in (*(between if claim.value in opening else ()), *slashed):
                one.terms.insert(0, claim._replace(start=one.terms[0].start, end=one.terms[0].start))


def _optional(phrases: list[Phrase], words: Vocabulary) -> bool:
    """Tell whether "optional" is said of the whole line, and not of a later food: "rice, with nuts if you like".

    Nor is the food optional in "pasta (gluten-free if preferred)" or "honey, plus more if desired".
    """
    first = next((phrase for phrase in phrases if phrase.names), None)
    of_another = False
    for phrase in phrases:
        adds = (
            phrase.joint == "with"
            or (phrase.joint == "and" and phrase.measured)
            or (phrase.aside and phrase.joint not in OFFERS)
        )
        of_another = (of_another and bool(phrase.joint)) or (phrase is not first and adds and bool(phrase.names))
        if first and phrase is not first and (phrase.aside or phrase.joint) and _varies_it(phrase, first, words):
            of_another = True
        if phrase.of_kind("optional") and not of_another:
            return True
    return False


def _varies_it(phrase: Phrase, first: Phrase, words: Vocabulary) -> bool:
    if not phrase.terms or phrase.terms[0].start < first.terms[-1].start or phrase.terms[0].kind == "optional":
        return False
    more = phrase.joint != "for" and not words.notes["more"].isdisjoint(phrase.words)
    return more or bool(phrase.of_kind("free"))


def _gathered(phrases: list[Phrase], words: Vocabulary, spoon: bool | None, forms: Tags) -> list[list[Named]]:
    wanted: list[list[Named]] = []
    for place, phrase in enumerate(phrases):
        if not wanted:
            named = None if phrase.bearing == "without" else name_phrase(phrase, words, spoon, forms, weak=True)
            wanted += [[named]] if named else []
        elif phrase.bearing == "for":
            if tags := _brought_along(phrase, words):
                wanted[-1] = [one.adding(NO_TAGS, tags) for one in wanted[-1]]
        elif phrase.bearing == "without":
            continue
        elif named := name_phrase(
            phrase, words, None if phrase.measured else spoon, NO_TAGS, _stands_alone(phrase, phrases[place - 1])
        ):
            _add(wanted, named, phrase, words, _is_gloss(phrase, phrases[place + 1 : place + 2]))
        else:
            # Basil that is "washed, dried" is still fresh.
            dried = len(phrase.terms) == 1 and phrase.terms[0].value == "dried"
            if not dried or all(words.notes["washing"].isdisjoint(one.words) for one in phrases[:place]):
                _qualify(wanted[-1], phrase, phrases[place + 1 : place + 2], words)
    return wanted


def _brought_along(phrase: Phrase, words: Vocabulary) -> Tags:
    """The allergens of a food after "to", "for" or "on" that may go in: "feel free to add walnuts", "eggs on toast".

    "For the cream" is another line's, and "to replace butter" and "the size of walnuts" name what is not there.
    """
    if not phrase.of_kind("food"):
        return NO_TAGS
    said = {*phrase.lead, *phrase.words}
    if any(not said.isdisjoint(words.notes[note]) for note in ("pointing", "comparing", "replacing")):
        return NO_TAGS
    laid_on = not words.notes["onto"].isdisjoint(phrase.lead) and said.isdisjoint(words.notes["thing"])
    named = name_phrase(phrase, words, None, NO_TAGS, weak=laid_on and len(phrase.terms) == 1)
    goes_in = laid_on or phrase.measured or any(term.foods[0].role in PUT_IN for term in phrase.names)
    return named.contains | named.may_contain if named and goes_in else NO_TAGS


def _stands_alone(phrase: Phrase, before: Phrase) -> bool:
    """Tell whether a word that is not always a food is one here: "chicken or steak", "1 lemon and 1 orange"."""
    said = [term for term in phrase.terms if term.kind != "number"]
    joined = phrase.joint in ("and", *OFFERS) and any(
        term.foods for term in before.terms[-1:] if not term.otherwise or len(before.terms) == 1 or before.measured
    )
    return joined and bool(said) and bool(said[-1].foods) and (len(said) == 1 or phrase.measured)


def _is_gloss(phrase: Phrase, following: list[Phrase]) -> bool:
    """Brackets with only a name or a figure explain the food and offer nothing: "chocolate (70% cocoa solids)"."""
    alone = phrase.aside and not phrase.joint and not any(other.joint and other.terms for other in following)
    return alone and (phrase.measured or all(term.kind in ("food", "form", "part") for term in phrase.terms))


def _add(wanted: list[list[Named]], named: Named, phrase: Phrase, words: Vocabulary, gloss: bool) -> None:
    choice = wanted[-1]
    if phrase.bearing == "and" and not _about_the_same(named, choice[0], phrase):
        if len(choice) == 1 and not words.head_first and _follows_a_flavour(phrase):
            wanted[-1] = [_merged(replace(named, start=choice[0].start), choice[0], certain=True)]
        else:
            wanted.append([named])
    elif gloss and _is_all_of(phrase, named, choice[-1]):
        # "Soba (100% buckwheat)" has no wheat in it, though it may come from the same mill.
        doubted = replace(choice[-1], contains=NO_TAGS)
        choice[-1] = doubted.adding(named.contains, choice[-1].contains | named.may_contain)
    elif phrase.bearing == "or" or (phrase.bearing == "like" and _is_another(named, choice[-1], gloss)):
        choice.append(named)
    else:
        certain = phrase.bearing != "like" and not phrase.of_kind("optional")
        first = 0 if certain and not phrase.aside else len(choice) - 1
        choice[first:] = [_merged(one, named, certain) for one in choice[first:]]


def _is_all_of(phrase: Phrase, named: Named, thing: Named) -> bool:
    """Tell whether a gloss says what the whole of a pasta or a flour is made from."""
    roles = (thing.food and thing.food.role, named.food and named.food.role)
    is_all = phrase.words[0] == "100" and len(phrase.terms) == 2
    return is_all and roles[0] in ("pasta", "flour") and roles[1] in ("grain", "pulse", "flour")


def _follows_a_flavour(phrase: Phrase) -> bool:
    """In "garlic and herb goat cheese" two names in a row follow "and", so the garlic is part of the cheese."""
    if phrase.joint != "and" or phrase.measured or len(phrase.names) < 2:
        return False
    flavour, head = phrase.names[-2:]
    apart = not flavour.foods[0].is_a(head.foods[0].key) and "seasoning" not in head.foods[0].tags
    return apart and head.start - flavour.end <= 1


def _qualify(choice: list[Named], phrase: Phrase, following: list[Phrase], words: Vocabulary) -> None:
    """Apply a phrase that names no food: "dried", "breaded", "gluten-free", or "gluten-free if needed"."""
    for term in phrase.of_kind("implies"):
        choice[0] = implied(choice[0], term)
    claims = phrase.of_kind("free")
    after = choice[0]
    for claim in claims:
        after = claimed(after, claim.value)
    if len(choice) == 1 and _is_outright(phrase, following, words):
        forms = frozenset(term.value for term in phrase.of_kind("form")) - {"cooked"}
        choice[0] = replace(after, food=after.food and in_forms(after.food, forms))
    elif after != choice[0]:
        choice.append(replace(after, start=claims[0].start, end=claims[-1].end))


def _is_outright(phrase: Phrase, following: list[Phrase], words: Vocabulary) -> bool:
    """Tell whether a note states what the food is, and does not merely offer it."""
    if phrase.joint not in ("", "comma", "stop") or phrase.bearing == "or":
        return False
    if phrase.of_kind("free") and any(
        _makes_an_offer(other, words) and other.aside == phrase.aside for other in following
    ):
        return False
    return all(
        term.kind in ("free", "form") or " ".join(term.words) in words.notes["unchanged"] for term in phrase.terms
    )


def _makes_an_offer(after: Phrase, words: Vocabulary) -> bool:
    """What follows a claim can show that it is for some cooks only: "vegan: use oil", "gluten-free, if needed"."""
    hedged = bool(after.of_kind("optional")) or not words.notes["hedging"].isdisjoint(after.words)
    return after.joint in ("for", "colon", *OFFERS) or (bool(after.joint) and hedged)


def _about_the_same(named: Named, last: Named, phrase: Phrase) -> bool:
    """After a comma or "and", "yolks separated" and "more milk" are not new foods, though "1 egg yolk" is."""
    if not named.food:
        return not phrase.measured and not phrase.names and phrase.joint == "comma"
    if not last.food:
        return False
    one, other = named.food, last.food
    related = one.is_a(other.key) or other.is_a(one.key) or other.is_a(one.source) or one.is_a(other.source)
    return one.key == other.key or (related and phrase.joint == "comma" and not phrase.measured)


def _is_another(named: Named, last: Named, gloss: bool) -> bool:
    """An example that is a food of the same role can be used in the main one's place. A gloss must be a kind of it."""
    if not named.food or not last.food or last.food.is_a(named.food.key):
        return False
    return named.food.role == last.food.role and (not gloss or named.food.is_a(last.food.key))


def _merged(named: Named, other: Named, certain: bool) -> Named:
    """Take what comes along with a thing, or is said of it, as a part of it."""
    if named.food and other.food and named.food.is_a(other.food.key):
        other = replace(other, contains=other.contains - other.food.contains, may_contain=NO_TAGS)
    named = replace(named, unknown=named.unknown + other.unknown)
    if certain:
        return named.adding(other.contains, other.may_contain)
    return named.adding(NO_TAGS, other.contains | other.may_contain)
