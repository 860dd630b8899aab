"""The one food that a phrase names, with the allergens that its other words add or rule out."""

from dataclasses import dataclass, replace

from kitchen.food.base import NO_TAGS, Food, Tags, in_forms, with_claim
from kitchen.food.phrases import Phrase
from kitchen.food.terms import Term
from kitchen.food.vocabulary import ENGLISH, Vocabulary

_PLANTS = frozenset({"nut", "pulse", "grain", "flour"})
# A food of the first role, named after one of the others, may be made of it: "hemp milk" is not milk.
MADE_OF = {
    "milk": _PLANTS | {"milk", "fruit", "vegetable"},
    "cream": _PLANTS | {"milk"},
    "cheese": _PLANTS | {"milk"},
    "fat": _PLANTS | {"fruit", "vegetable", "meat"},
    "flour": _PLANTS | {"fruit", "vegetable"},
    "pasta": _PLANTS,
    "bread": frozenset({"flour", "pulse"}),
    "meat": frozenset({"protein", "pulse"}),
}
# Another food's name right before one of these gives its variety or its use: "beef tomato", "steak seasoning".
NAMED_AFTER = frozenset({"vegetable", "aromatic", "fruit", "herb", "pulse", "spice", "salt", "tool"})


@dataclass(frozen=True, slots=True)
class Named:
    """One thing that a line names."""

    food: Food | None
    """None when the base does not know what the thing is, though some of its words may be foods."""
    start: int
    end: int
    """The place of its words in the line."""
    contains: Tags = NO_TAGS
    may_contain: Tags = NO_TAGS
    unknown: tuple[str, ...] = ()
    """Its words that are not known, and so could be food."""
    respelled: bool = False

    def adding(self, contains: Tags, may_contain: Tags) -> "Named":
        if not contains and not may_contain:
            return self
        contains |= self.contains
        may_contain = (self.may_contain | may_contain) - contains
        return Named(self.food, self.start, self.end, contains, may_contain, self.unknown, self.respelled)


def food_of(term: Term, spoon: bool | None) -> Food:
    """`spoon` says whether the line measures by the spoon; None, that it gives no amount. "Peppers" are in bulk."""
    plural = term.words[-1].endswith("s")
    own_name = spoon is None and term.foods[-1].key == term.words[-1]
    return term.foods[-1 if spoon is False or plural or own_name else 0]


def name_phrase(phrase: Phrase, words: Vocabulary, spoon: bool | None, forms: Tags, weak: bool) -> Named | None:
    """None when the phrase names nothing. With `weak`, a word such as "chop" can be its food."""
    terms = _settled(phrase, weak)
    nouns = [term for term in terms if term.kind in ("food", "unknown", "part")]
    if not any(term.kind != "part" for term in nouns):
        vague = tuple(word for term in nouns for word in term.words if word in words.notes["vague"])
        return Named(None, nouns[0].start, nouns[-1].end, unknown=vague) if vague else None
    head, food = _head(nouns, terms, words, spoon)
    if food and head.value != "taught":
        food = _narrowed(food, head, terms, words, spoon)
        food = in_forms(food, forms | {term.value for term in terms if term.kind == "form"})
    unknown = [
        term for term in nouns if term.kind == "unknown" or (term is head and (not food or _is_vague(head, words)))
    ]
    said = [term for term in terms if term.kind not in ("number", "optional", "divided")]
    named = Named(
        food, said[0].start, said[-1].end, unknown=_spelled(unknown), respelled=any(t.respelled for t in terms)
    )
    named = named.adding(food.contains, food.may_contain) if food else named
    for place, term in enumerate(terms):
        if term.kind == "implies":
            named = implied(named, term)
        elif term.foods and (term is not head or not food):
            named = _modified(named, term, terms[place + 1 : place + 2], head, food_of(term, spoon))
    # The last word of "salami rolls" may be only their shape, or it may be bread.
    last = next((term for term in phrase.terms[:: 1 if words.head_first else -1] if term.foods), head)
    if last.otherwise and last.start != head.start and last.foods[0].role in ("bread", "prepared", "pasta"):
        named = named.adding(NO_TAGS, last.foods[0].contains)
    for term in terms:
        named = claimed(named, term.value) if term.kind == "free" else named
    return named


def _is_vague(term: Term, words: Vocabulary) -> bool:
    """A word such as "sauce" names food without saying which."""
    return term.value != "taught" and " ".join(term.words) in words.notes["vague"]


def _spelled(terms: list[Term]) -> tuple[str, ...]:
    """The words of each run of terms. Characters with no space between them are one word."""
    runs: list[str] = []
    for place, term in enumerate(terms):
        joined = place > 0 and terms[place - 1].end == term.start
        runs[len(runs) - joined :] = ["".join(runs[len(runs) - joined :]) + " ".join(term.words)]
    return tuple(runs)


def implied(named: Named, term: Term) -> Named:
    """The thing with what a word such as "breaded" adds. Its heading is like `[implies gluten may eggs milk]`."""
    contains, _, may_contain = term.value.partition("may ")
    return named.adding(frozenset(contains.split()), frozenset(may_contain.split()))


def claimed(named: Named, claim: str) -> Named:
    """The thing as the claim leaves it: gluten-free pasta has no gluten, whatever else it is."""
    whole = (named.food or Food("", "", "")).holding(named.contains, named.may_contain)
    after = with_claim(whole, claim)
    return replace(named, food=named.food and after, contains=after.contains, may_contain=after.may_contain)


def _settled(phrase: Phrase, weak: bool) -> list[Term]:
    """Leave as foods only the names that are meant as foods: not "nut" in "nut-free", nor "chop" beside "onion"."""
    terms = list(phrase.terms)
    for place, term in enumerate(terms[:-1]):
        if term.foods and terms[place + 1].kind == "absent" and terms[place + 1].start - term.end <= 1:
            later = any(other.foods or other.kind == "unknown" for other in terms[place + 2 :])
            terms[place] = term._replace(otherwise=None).as_word() if later or phrase.joint or phrase.aside else term
    if weak and not any(term.foods and not term.otherwise for term in terms):
        last = max((place for place, term in enumerate(terms) if term.foods), default=-1)
        return [term.as_word() if term.otherwise and place != last else term for place, term in enumerate(terms)]
    return [term.as_word() if term.otherwise else term for term in terms]


def _head(nouns: list[Term], terms: list[Term], words: Vocabulary, spoon: bool | None) -> tuple[Term, Food | None]:
    """The term that says what the thing is, and its food. Of "cheddar cheese" it is the narrower name."""
    ordered = nouns if words.head_first else nouns[::-1]
    if words.code != ENGLISH:
        # Other languages put adjectives on either side, so a word that is not known cannot be taken for the head.
        ordered = [term for term in ordered if term.kind != "unknown" or _joined(term, nouns)] or ordered
    whole = next((term for term in ordered if term.kind != "part"), ordered[0])
    if whole is not ordered[0] and whole.foods and _taken_from(ordered[0], whole, terms):
        ordered = ordered[ordered.index(whole) :]
    head = ordered[0]
    if not head.foods or (head.otherwise and any(term.kind == "unknown" for term in nouns)):
        return head, None
    food = food_of(head, spoon)
    for term in ordered[1:]:
        narrower = next((other for other in term.foods if any(other.is_a(one.key) for one in head.foods)), None)
        if narrower:
            return term, narrower
    return head, food


def _taken_from(part: Term, name: Term, terms: list[Term]) -> bool:
    """In "jus d'un citron" the cook takes the juice from a lemon. "Blueberry powder" is bought as it is."""
    between = terms[terms.index(part) + 1 : terms.index(name)]
    return (
        (name.foods[0].role == "fruit" and part.start < name.start)
        or len(between) > 1
        or any(t.kind == "number" for t in between)
    )


def _joined(term: Term, nouns: list[Term]) -> bool:
    return any(other is not term and other.start == term.start for other in nouns)


def _narrowed(food: Food, head: Term, terms: list[Term], words: Vocabulary, spoon: bool | None) -> Food:
    """A word that stands apart from the name can still pick a kind: "brown soft sugar" is brown sugar."""
    for term in terms:
        if term is not head and term.kind in ("plain", "form", "food"):
            for spelling in ((*term.words, *head.words), (*head.words, *term.words)):
                found = words.name(spelling)
                if found and (kind := food_of(term._replace(foods=found.foods), spoon)).is_a(food.key):
                    food = kind
    return food


def _modified(named: Named, term: Term, following: list[Term], head: Term, other: Food) -> Named:
    """Add what another food's name in the phrase says: the milk of "cheese bread"."""
    food = named.food
    if food and (food.is_a(other.key) or other.is_a(food.key)):
        return named
    beside = following == [head] or (head.start <= term.start and term.start - head.end <= 5)
    if (
        term.otherwise
        or head.kind == "unknown"
        or (following and following[0].kind == "resembling")
        or (food and beside and food.role in NAMED_AFTER)
    ):
        return named.adding(NO_TAGS, other.contains | other.may_contain)
    if food and beside and other.role in MADE_OF.get(food.role, ()) and food.contains - other.contains:
        doubted = replace(
            named,
            food=None,
            contains=named.contains - food.contains,
            unknown=(*named.unknown, " ".join((*term.words, *head.words))),
        )
        return doubted.adding(other.contains, food.contains | other.may_contain)
    return named.adding(other.contains, other.may_contain)
