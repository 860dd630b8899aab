"""One language's names of foods, and the other words that its ingredient lines use."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from sys import intern
from typing import NamedTuple

from kitchen.food.base import Food, foods_by_key, key_of, rows
from kitchen.food.data_files import DATA, entries, files_in, lines_of, sections_of
from kitchen.food.tokens import words_of
from kitchen.measures.units import own_spellings
from kitchen.words import fold, stem

ENGLISH = "en"
SHORTEST_STEM = 3
# These sections say something more of a word that may also stand in another.
_STEP_NOTES = ("adding", "added", "comparing", "pointing", "article", "serving", "hedging", "thing")
_LINE_NOTES = ("label", "section", "unchanged", "vague", "supposing", "more", "washing", "mixture", "replacing", "onto")
_CLAIM_NOTES = ("other",)
_MENTION_NOTES = ("likening", "figurative", "doing", "eaten", "spoiled")
_NOTES = (*_LINE_NOTES, *_CLAIM_NOTES, *_STEP_NOTES, *_MENTION_NOTES)


class Meaning(NamedTuple):
    kind: str
    """`food`, or the first word of a section of the language's words: `plain`, `or`, `form`, `free`, ..."""
    value: str = ""
    """The rest of that heading: `dried` for a form."""
    foods: tuple[Food, ...] = ()
    """One food; or two, for a name that means the first by the spoon and the second in bulk."""


PLAIN = Meaning("plain")


class Vocabulary:
    """Each table is keyed by words joined with spaces: exactly as written, and loosely for inflected forms."""

    def __init__(self, code: str, names: Iterable[tuple[str, Food]]) -> None:
        self.code = code
        sections = list(sections_of(DATA / "words" / f"{code}.txt"))
        grammar = {entry for heading, entry in sections if heading == "grammar"}
        self.head_first, self.compounds = "head first" in grammar, "compounds" in grammar
        self.links = ("", *(entry for heading, entry in sections if heading == "links"))
        self._endings = sorted((fold(e) for heading, e in sections if heading == "endings"), key=len, reverse=True)
        self.loose = lru_cache(maxsize=2048)(self._loose)
        self.reach: dict[str, int] = {}
        """The most words in any entry, by the loose form of the word, and of the two words, that it starts from."""
        self.word = lru_cache(maxsize=4096)(lambda word: self.look_up([word]))
        """`look_up` for one word."""
        self.names: dict[str, Meaning] = {}
        self.loose_names: dict[str, Meaning | None] = {}
        """Only the loose forms that do not mean what `names` has for them."""
        self.words: dict[str, Meaning] = {}
        self.loose_words: dict[str, Meaning] = {}
        self.notes = {note: {" ".join(words_of(e)) for heading, e in sections if heading == note} for note in _NOTES}
        self.verbs = {entry: foods_by_key()[heading[5:]] for heading, entry in sections if heading.startswith("verb ")}
        """Words that add a food without naming it as one: "floured"."""
        self._add_names(names)
        self._add_words(sections)

    def _loose(self, word: str) -> str:
        return stem.__wrapped__(fold(word)) if self.code == ENGLISH else self.root(word)

    def root(self, word: str) -> str:
        """The folded word without its ending. "Chop", "chopped" and "chopping" share one."""
        word = fold(word)
        word = next(
            (word[: -len(e)] for e in self._endings if word.endswith(e) and len(word) - len(e) >= SHORTEST_STEM), word
        )
        if self.code == ENGLISH and len(word) > SHORTEST_STEM and (word[-1] in "ey" or word[-1] == word[-2]):
            return word[:-1] + ("i" if word[-1] == "y" else "")
        return word

    def _keys(self, entry: str) -> tuple[str, str]:
        words = words_of(entry)
        loose = [intern(self.loose(word)) for word in words]
        if len(words) > 1:
            first, second = loose[:2] if self.head_first else loose[:-3:-1]
            for edge in (first, f"{first} {second}"):
                self.reach[edge] = max(self.reach.get(edge, 1), len(words))
        exact, loosely = intern(" ".join(words)), " ".join(loose)
        return exact, exact if loosely == exact else loosely

    def _add_names(self, names: Iterable[tuple[str, Food]]) -> None:
        meanings: dict[str, Meaning] = {}
        marked: dict[str, dict[str, Food]] = {}
        for name, food in names:
            if "@" in name:
                marked.setdefault(key_of(name), {})[name.partition("@")[2]] = food
                continue
            meaning = meanings.get(food.key) or meanings.setdefault(food.key, Meaning("food", "", (food,)))
            exact, loose = self._keys(name)
            self.names.setdefault(exact, meaning)
            # A loose form that two foods share means neither.
            known = self.loose_names.get(loose, self.names.get(loose, meaning))
            if known is not meaning or loose not in self.names:
                self.loose_names[loose] = meaning if known is meaning else None
        for name, foods in marked.items():
            exact, loose = self._keys(name)
            unmarked = self.names[exact].foods[0] if exact in self.names else next(iter(foods.values()))
            both = Meaning("food", "", (foods.get("spoon", unmarked), foods.get("bulk", unmarked)))
            self.names[exact] = self.loose_names[loose] = both

    def _add_words(self, sections: list[tuple[str, str]]) -> None:
        units = [("plain", name) for name in own_spellings(self.code)]
        said = [pair for pair in sections if pair[0].split()[0] not in ("grammar", "endings", "links", "verb", *_NOTES)]
        for heading, entry in sorted([*said, *units], key=lambda pair: pair[0] == "plain"):
            kind, _, value = heading.partition(" ")
            meaning = PLAIN if kind == "plain" else Meaning(kind, value)
            exact, _ = self._keys(entry)
            self.words.setdefault(exact, meaning)
            # An inflected joint is only a word: "toed" is not "to".
            if " " not in exact:
                inflects = kind in ("form", "free", "implies", "part", "optional") and self.code != ENGLISH
                # "Shred" ends as if it were inflected, so its root is also taken from a form that is.
                for root in {self.root(exact), self.root(exact + "".join(self._endings[-1:]))}:
                    self.loose_words.setdefault(intern(root), meaning if inflects else PLAIN)

    def name(self, words: Sequence[str]) -> Meaning | None:
        """The food that exactly these words name, in any inflection."""
        return self.names.get(" ".join(words)) or self._loosely(words)

    def _loosely(self, words: Sequence[str]) -> Meaning | None:
        loose = " ".join(map(self.loose, words))
        return self.loose_names.get(loose, self.names.get(loose))

    def look_up(self, words: Sequence[str]) -> tuple[Meaning | None, Meaning | None]:
        """What the words are as a name, and as other words. An exact word outranks an inflected name."""
        exact = " ".join(words)
        name, word = self.names.get(exact), self.words.get(exact)
        if name or word:
            return name, word
        name = self._loosely(words)
        if len(words) > 1:
            return name, None
        if name:
            # An inflected word that could be either is a food only where no other is named: kleine, Kleie.
            return name, self.words.get(self.loose(exact)) if self.code == ENGLISH else self.loose_words.get(
                self.root(exact)
            )
        return None, self.loose_words.get(self.root(exact))


@cache
def languages() -> tuple[str, ...]:
    """The codes of the languages that the base has, English first."""
    with_words = {file.name for file in files_in("words")}
    return (ENGLISH, *(file.name.removesuffix(".txt") for file in files_in("names") if file.name in with_words))


def written_names(code: str) -> Iterable[tuple[str, Food]]:
    foods = foods_by_key()
    if code == ENGLISH:
        return ((name, foods[key_of(row.names[0])]) for row in rows() for name in row.names)
    split = (line.partition("|") for line in lines_of(DATA / "names" / f"{code}.txt"))
    return ((name, foods[key.strip()]) for key, _, names in split for name in entries(names))


@cache
def vocabulary(code: str) -> Vocabulary:
    """A language is loaded when it is first read. `code` is one of `languages()`."""
    return Vocabulary(code, written_names(code))
