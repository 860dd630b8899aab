"""The names of dishes and ways of cooking, read once from the text files in this folder, and the base's foods.

A file has `[headings]`, each followed by entries separated by commas or line ends. A # starts a comment line.
"""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from kitchen.dishes.lexicon.foods import food_roles
from kitchen.words import stems

Phrase = tuple[str, ...]
"""A name as stems."""

LONGEST_PHRASE = 5
SECTION = re.compile(r"^\[(.*?)\]([^\[]*)", re.MULTILINE)
COMMENT = re.compile(r"^#.*", re.MULTILINE)
UNSAID = re.compile(r"\((\w+)\) (.+)")


def read_sections(file: str, package: str = __name__) -> Iterator[tuple[str, list[str]]]:
    """Each heading with its entries, as written."""
    text = COMMENT.sub("", files(package).joinpath(file).read_text("utf-8"))
    for heading, body in SECTION.findall(text):
        yield heading, [entry.strip() for entry in re.split("[,\n]", body) if entry.strip()]


def phrases_in(words: Sequence[str], known: Container[Phrase]) -> Iterator[tuple[int, int]]:
    """The start and end of every known phrase among the words: leftmost first, and of those the longest first."""
    for start in range(len(words)):
        for end in range(min(len(words), start + LONGEST_PHRASE), start, -1):
            if tuple(words[start:end]) in known:
                yield start, end


@dataclass(frozen=True, slots=True)
class Lexicon:
    synonyms: dict[Phrase, Phrase]
    translations: dict[Phrase, Phrase]
    dishes: dict[Phrase, frozenset[str]]
    """Each named dish, with the words for its kind: minestrone is a soup."""
    families: dict[Phrase, str]
    """The one kind that a named dish is an example of."""
    unsaid: dict[Phrase, str]
    """The word that a name implies: beef, for stroganoff."""
    roles: dict[Phrase, str]
    """What a word or phrase is: a heading of forms.txt or describers.txt, `meat` or `other`, or `name` for a dish."""
    lookalikes: frozenset[Phrase]
    sayings: frozenset[Phrase]
    """What a title may say without changing the dish: "tried and true"."""
    essentials: dict[Phrase, frozenset[str]]
    usual: dict[Phrase, frozenset[str]]
    """What the plain dish is made with: beef, for lasagna."""


@cache
def lexicon() -> Lexicon:
    synonyms = _other_names("synonyms.txt")
    dishes: dict[Phrase, frozenset[str]] = {}
    families: dict[Phrase, str] = {}
    unsaid = {}
    for heading, entries in read_sections("dishes.txt"):
        kinds = frozenset(stems(heading))
        for entry in entries:
            name = _phrase(entry)
            dishes[name] = dishes.get(name, frozenset()) | kinds
            if heading:
                families.setdefault(name, stems(heading.split(",")[0])[-1])
            if UNSAID.match(entry):
                families[name[1:]] = families[name]
                dishes[name[1:]], unsaid[name[1:]] = kinds, name[0]
    roles = {
        _phrase(entry): role
        for file in ("describers.txt", "forms.txt")
        for role, entries in read_sections(file)
        for entry in entries
    }
    # Both are far more often said of a dish ("roast chicken", "tender ribs") than they are one.
    roles |= {("roast",): "manner", ("tender",): "cut"}
    roles |= dict.fromkeys(dishes, "name")
    roles |= food_roles(roles)
    return Lexicon(
        synonyms=synonyms,
        translations=_other_names("translations.txt"),
        dishes=dishes,
        families=families,
        unsaid=unsaid,
        roles={phrase: role for phrase, role in roles.items() if role != "everyday"},
        lookalikes=phrases_of("lookalikes.txt"),
        sayings=phrases_of("sayings.txt"),
        essentials=_words_by_dish("essentials.txt"),
        usual=_words_by_dish("usual.txt"),
    )


@cache
def phrases_of(file: str) -> frozenset[Phrase]:
    return frozenset(_phrase(entry) for _, entries in read_sections(file) for entry in entries)


def _phrase(text: str) -> Phrase:
    return tuple(stems(text))


def _words_by_dish(file: str) -> dict[Phrase, frozenset[str]]:
    return {_phrase(dish): frozenset(stems(" ".join(entries))) for dish, entries in read_sections(file)}


def _other_names(file: str) -> dict[Phrase, Phrase]:
    return {_phrase(other): _phrase(name) for name, others in read_sections(file) for other in others}
