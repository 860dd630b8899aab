"""The words of vocabulary.toml, ready for matching."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files

from kitchen.time_words import is_time_word

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, kana and Han: each character counts as a word.
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+")
_ACCENTS = re.compile("[\u0300-\u036f'’]")

Words = tuple[str, ...]


def words(text: str) -> Words:
    """In lower case, without accents, digits or punctuation."""
    return _short_words(text) if len(text) < 400 else _words(text)


@lru_cache(maxsize=2048)
def _short_words(text: str) -> Words:
    """Each rule that judges a line asks for its words again."""
    return _words(text)


def _words(text: str) -> Words:
    if text.isascii():
        return tuple(_WORD.findall(text.lower().replace("'", "")))
    return tuple(_WORD.findall(_ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))))


class Phrases:
    def __init__(self, known: frozenset[Words]) -> None:
        self.known = known
        self.firsts = frozenset(phrase[0] for phrase in known)

    @classmethod
    def listed(cls, text: str) -> "Phrases":
        return cls(frozenset(filter(None, map(words, text.split(",")))))

    def __contains__(self, said: Words) -> bool:
        return said in self.known

    def open(self, said: Words) -> bool:
        if not said or said[0] not in self.firsts:
            return False
        return any(said[:length] in self.known for length in range(1, min(len(said), 7) + 1))

    def close(self, said: Words) -> bool:
        return any(said[-length:] in self.known for length in range(1, min(len(said), 7) + 1))


_LISTS = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))

INGREDIENTS = Phrases.listed(_LISTS["ingredients"])
DIRECTIONS = Phrases.listed(_LISTS["directions"])
ENDINGS = Phrases.listed(_LISTS["endings"])
ADVICE = Phrases.listed(_LISTS["advice"])
CONTROLS = Phrases.listed(_LISTS["controls"])
ADVERTS = Phrases.listed(_LISTS["adverts"])
APPEALS = Phrases.listed(_LISTS["appeals"])
READER_TALK = Phrases.listed(_LISTS["reader_talk"])
POINTERS = Phrases.listed(_LISTS["pointers"])
PARTS = Phrases.listed(_LISTS["parts"])
UNITS = Phrases.listed(_LISTS["units"])
LOOSE_AMOUNTS = Phrases.listed(_LISTS["loose_amounts"])
_NOT_FOODS = Phrases.listed(_LISTS["not_foods"])
ROUND_UPS = Phrases.listed(_LISTS["round_ups"])
TILL_WORDS = Phrases.listed(_LISTS["till_words"])
MENU_WORDS = Phrases.listed(_LISTS["menu_words"])
VERBS = Phrases.listed(_LISTS["verbs"])
ORDERS = Phrases(VERBS.known | Phrases.listed(_LISTS["orders"]).known)
OBJECTS = Phrases.listed(_LISTS["objects"])
STEP_OPENINGS = Phrases.listed(_LISTS["step_openings"])
REMAINDERS = Phrases.listed(_LISTS["remainders"])
FAREWELLS = Phrases.listed(_LISTS["farewells"])
SIGN_OFFS = Phrases.listed(_LISTS["sign_offs"])
PART_NAMES = Phrases.listed(_LISTS["part_names"])
PART_OPENINGS = Phrases.listed(_LISTS["part_openings"])
SERVING = Phrases.listed(_LISTS["serving"])
UNFINISHED = Phrases.listed(_LISTS["unfinished"])
PROSE = Phrases.listed(_LISTS["prose"])
LOOSE_OPENINGS = Phrases.listed(_LISTS["loose_openings"])
DANGLING = Phrases.listed(_LISTS["dangling"])
TRAILING = Phrases.listed(_LISTS["trailing"])
PREPARED = Phrases.listed(_LISTS["prepared"])
FACT_WORDS = Phrases.listed(_LISTS["fact_words"])
NUTRIENT_WORDS = Phrases.listed(_LISTS["nutrient_words"])
FACTS = {name: Phrases.listed(text) for name, text in _LISTS["facts"].items()}
NUTRIENT_NAMES = {name: Phrases.listed(text) for name, text in _LISTS["nutrients"].items()}


def counts_no_food(said: Words) -> bool:
    """Whether the words after a number show that it counts minutes, calories, reviews or the like."""
    return bool(said) and (is_time_word(said[0]) or _NOT_FOODS.open(said))
