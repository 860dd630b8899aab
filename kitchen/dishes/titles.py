"""The grammar of a recipe's title: its parts, each part's clauses, and what each word is doing there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from kitchen.dishes.lexicon import LONGEST_PHRASE, Phrase, lexicon, phrases_in
from kitchen.time_words import ANY_WORD
from kitchen.words import fold, singular, stem, words

LONGEST_TITLE = 300

DISH_ROLES = frozenset({"name", "dish", "sauce", "shape"})
FOOD_ROLES = frozenset({"meat", "other"})

# What follows one of these says what the dish is made of or comes with: "Risotto with Peas", "Soupe de poisson".
MADE_WITH = frozenset(
    {"with", "w", "in", "of", "on", "over", "featuring", "using", "de", "di", "du", "del", "della", "do", "da", "d"}
    | {"au", "aux", "al", "alla", "alle", "allo", "all", "ai", "con", "com", "avec", "mit", "met", "med", "z", "с"}
)
# What follows one of these is no part of the dish: "Dough for Pizza", "Pancakes without Eggs".
ASIDES = frozenset(
    {"for", "from", "by", "without", "like", "that", "to", "you", "youll", "i", "at", "than", "as", "is", "are", "but"}
    | {
        "para",
        "pour",
        "per",
        "fur",
        "voor",
        "till",
        "til",
        "sans",
        "senza",
        "sem",
        "ohne",
        "zonder",
        "von",
        "van",
        "aus",
    }
)
BREAK = re.compile(r"(\s[-–—~/•·»]+\s|[|:;()\[\]{}!?–—]|\b(?:aka|a\.k\.a\.?)\s)")
# The preposition in these opens no clause.
IDIOMS = re.compile(r"\bmelt.in.(?:your|the).mouth|\bbone.in\b|\ball.in.one\b|\bfrom.scratch\b")
CREAM_OF = re.compile(r"\bcream.of\b(?=.{1,60}\bsoup)")
OWNER = re.compile(r"\b(\w++)['’]s\b")
LEAD_IN = re.compile(
    r"^\W*+(?:how (?:to|i|do you) (?:make|cook|bake|prepare)|(?:\w+ ){0,2}(?:recipe (?:for|of)|way to (?:make|cook))"
    r"|.* (?:in|with) (?:this|these)"
    r"|(?:recette|receta|receita|ricetta|rezept|recept|przepis) (?:de|du|des|di|della|fur|voor|pa"
    r"|na)|como (?:hacer|fazer))\b"
)
ARTICLE = re.compile(
    r"\w \b(?:recipes|ideas|recetas|recettes|rezepte|ricette|recepten|receitas)\b|\b(?:round-? ?up"
    r"|vs|versus|review|ranked)\b"
    r"|\b(?:ways to|what to|what is|what are|what goes|types of|kinds of|history of|mistakes"
    r"|taste test|side dishes|sides for)\b"
    r"|\bhow (?:long|to (?:store|freeze|reheat|thicken|fix|serve|eat))\b|\b(?:can you|where to|calories in)\b"
)
COUNT = re.compile(
    r"^\W*(?:(?:the|our|my|top|best) )*(?:[4-9]|[1-9]\d\d?)\+? "
    rf"(?!(?:(?:{ANY_WORD})\b"
    r"|ingredient|step|layer|bean|spice"
    r"|cheese|grain|veg|clove|calorie|inch|up\b|star|can\b|cup|egg\b))(?:\S+ )*?\w+[^\Ws']s\b"
)


@dataclass(frozen=True, slots=True)
class Word:
    stem: str
    """In English, where the lexicon has a translation."""
    role: str = ""
    """As in `Lexicon.roles`; empty for a word that it does not know."""
    plural: bool = False
    translated: bool = False
    in_name: bool = False
    """Part of a dish's name of several words, as "and" is of "fish and chips"."""


Clause = tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class Part:
    """A stretch of a title between brackets, dashes or colons."""

    main: Clause
    made_with: tuple[Clause, ...] = ()
    asides: tuple[Clause, ...] = ()
    bracketed: bool = False


def stems_of(clause: Clause) -> Phrase:
    return tuple(word.stem for word in clause)


@lru_cache(maxsize=2048)
def read_title(title: str) -> tuple[Part, ...]:
    """No parts for the title of a round-up or an article."""
    pieces = BREAK.split(fold(title[:LONGEST_TITLE]))
    if ARTICLE.search(pieces[0]) or COUNT.search(pieces[0]):
        return ()
    openers = ["", *pieces[1::2]]
    parts = [
        _part_of(_with_sayings(text), opener.strip() in ("(", "[", "{"))
        for opener, text in zip(openers, pieces[::2], strict=True)
    ]
    return tuple(part for part in parts if part.main or part.made_with or part.asides)


def read_part(text: str, bracketed: bool = False) -> Part:
    return _part_of(_words_of(text), bracketed)


def _words_of(text: str) -> list[Word]:
    return read_words(CREAM_OF.sub("cream", LEAD_IN.sub("", text)).replace(",", " and "))


def _with_sayings(text: str) -> list[Word]:
    """A title's words, with a saying such as "tried and true" and an owner such as "Aunt May's" as praise."""
    said = _words_of(text)
    spans = [span for span in phrases_in(stems_of(tuple(said)), lexicon().sayings) if not _is_a_name(said, *span)]
    owners = set(map(stem, OWNER.findall(text)))
    for end, word in enumerate(said, 1):
        if word.stem in owners and not word.role and not word.in_name:
            has_first_name = end > 1 and not said[end - 2].role and said[end - 2].stem not in MADE_WITH | ASIDES
            spans.append((end - 1 - has_first_name, end))
    idle = {place for span in spans for place in range(*span)}
    return [replace(word, role="praise", in_name=False) if at in idle else word for at, word in enumerate(said)]


def _is_a_name(said: list[Word], start: int, end: int) -> bool:
    """An old fashioned is a cocktail, unless another dish or a food follows."""
    kinds = lexicon().dishes.get(stems_of(tuple(said[start:end])))
    if kinds is None:
        return any(word.in_name for word in said[start:end])
    return not any(word.role in DISH_ROLES | FOOD_ROLES and word.stem not in kinds for word in said[end:])


def _part_of(said: list[Word], bracketed: bool) -> Part:
    main: list[Word] = []
    made_with: list[list[Word]] = []
    asides: list[list[Word]] = []
    clause = main
    for word in said:
        opens = word.stem in MADE_WITH or word.stem in ASIDES or (word.stem == "no" and bracketed)
        if not opens or word.in_name or word.role:
            clause.append(word)
        elif main and word.stem in ("than", "in", "of") and all(earlier.role == "praise" for earlier in main):
            main.clear()  # "Better than Takeout Fried Rice" has not named its dish yet.
        else:
            clause = []
            (made_with if word.stem in MADE_WITH and not asides else asides).append(clause)
    return Part(tuple(main), tuple(map(tuple, made_with)), tuple(map(tuple, asides)), bracketed)


def read_words(text: str) -> list[Word]:
    """Each word under the lexicon's own name for it, with its role."""
    plain = IDIOMS.sub(" ", fold(text))
    pieces = [(stem(piece), singular(piece) != piece) for word in words(plain) for piece in _split_compound(word)]
    renamed = list(_rename(pieces))
    names = [word.stem for word in renamed]
    known = lexicon()
    roles, in_name = [""] * len(names), [False] * len(names)
    # Shorter phrases first, so that a longer one has the last say: "hot" is a manner, but not in "hot dog".
    for start, end in sorted(phrases_in(names, known.roles), key=lambda span: span[1] - span[0]):
        role = known.roles[tuple(names[start:end])]
        if role == "name" and end - start > 1:
            in_name[start:end] = [True] * (end - start)
            roles[end - 1] = role
        else:
            roles[start:end] = [role] * (end - start)
    return [
        Word(word.stem, role or ("praise" if word.stem.isdigit() else ""), word.plural, word.translated, named)
        for word, role, named in zip(renamed, roles, in_name, strict=True)
    ]


def _rename(pieces: list[tuple[str, bool]]) -> Iterator[Word]:
    known = lexicon()
    names = [name for name, _ in pieces]
    start = 0
    while start < len(names):
        for end in range(min(len(names), start + LONGEST_PHRASE), start, -1):
            phrase = tuple(names[start:end])
            renamed = known.synonyms.get(phrase) or known.translations.get(phrase)
            if renamed or phrase in known.dishes or end == start + 1:
                break
        name = renamed or phrase
        for place, each in enumerate(name, 1):
            yield Word(each, plural=pieces[end - 1][1] and place == len(name), translated=phrase in known.translations)
        start = end


@lru_cache(maxsize=4096)
def _split_compound(word: str) -> tuple[str, ...]:
    """German, Dutch and the Nordic languages write "tomato soup" as one word."""
    if len(word) < 7 or _role(word):
        return (word,)
    for cut in range(3, len(word) - 2):
        first, last = word[:cut], word[cut:]
        role = _role(last)
        if role not in DISH_ROLES:
            continue
        # The first half often ends in a joining sound: Tomate-n-suppe, morot-s-kaka.
        if known := next((form for form in (first, first[:-1], first[:-2]) if len(form) > 2 and _role(form)), ""):
            return known, last
        if len(last) > 3 and ((stem(last),) in lexicon().translations or (role == "name" and len(last) > 5)):
            return first, last
    return (word,)


def _role(word: str) -> str:
    known, phrase = lexicon(), (stem(word),)
    renamed = known.synonyms.get(phrase) or known.translations.get(phrase)
    return known.roles.get(renamed, "other") if renamed else known.roles.get(phrase, "")


def split_at_and(clause: Clause) -> list[Clause]:
    """The things in a clause: two in "Meatloaf and Gravy", one in "Fish and Chips"."""
    groups = groupby(clause, key=lambda word: word.stem in ("and", "or") and not word.in_name)
    return [tuple(group) for is_joint, group in groups if not is_joint]
