"""The rules that take a dish's name out of a sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from assistant.chat.hearing.vocabulary import (
    RAREST,
    english_count,
    is_gibberish,
    is_mistyped_english,
    mend,
    mend_name,
    vocabulary,
)
from kitchen.dishes.lexicon import lexicon, phrases_in
from kitchen.dishes.titles import read_words
from kitchen.words import WORD, fold, stem, stems, words

LONGEST_NAME = 12
"""In words."""
TOKEN = re.compile(rf"{WORD.pattern}(?:['’]{WORD.pattern})*|&|[.,;:!?()]|\s[-–—]\s")
EDIBLE = frozenset({"name", "dish", "sauce", "meat", "other", "food"})
DESCRIBING = frozenset({"praise", "manner", "place", "diet"})
COOKED = {"fry": "fried", "roast": "roast", "smoke": "smoked", "braise": "braised", "scramble": "scrambled"} | {
    verb: f"{verb}ed" for verb in ("grill", "boil", "poach", "steam", "sear", "broil")
}
COOKING_VERB = re.compile(
    rf"(?:\b(?:to|i|you|we|let'?s) |^(?=\w+ an? ))({'|'.join(COOKED)}) (?:(?:an?|some|the|my) )?",
    re.IGNORECASE | re.ASCII,
)
FOREIGN_JOINTS = frozenset({"de", "di", "du", "al", "alla", "au", "aux", "con", "mit", "und"})
DOUBTFUL = frozenset({"unknown", "foreign", "rare", "english", "thing"})
QUESTION_WORDS = frozenset(
    {"what", "whats", "which", "where", "when", "is", "are", "does", "did", "has", "was", "will"}
)
OUTSIDE_NAMES = frozenset({"filler", "ask", "cook", "negation", "stop"})


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    """As typed, or as mended."""
    role: str
    """A role in the kitchen's lexicon or a heading of talk.txt.

    Otherwise `thing`, `english`, `rare`, `foreign`, `unknown` or `stop`.
    """
    before: str = " "
    mended: bool = False

    @property
    def key(self) -> str:
        return "".join(words(self.text))


Name = Sequence[Token]


@dataclass(frozen=True, slots=True)
class Reading:
    dish: str = ""
    """Empty when the sentence names nothing that could be food."""
    sure: bool = False


def tokens_in(text: str) -> list[Token]:
    return _name_phrases(_mend_names(list(_tokens(text))))


def names_food(text: str) -> bool:
    return any(token.role in EDIBLE for token in tokens_in(text))


def read_sentence(text: str) -> Reading:
    tokens = tokens_in(COOKING_VERB.sub(_as_dish, text))
    parts = {token.role for token in tokens}
    names = list(_names(tokens))
    if not names:
        return Reading()
    name = max(names, key=_promise)
    strays = [
        token for other in names if other is not name for token in other if token.role in ("english", "thing", "rare")
    ]
    to_cook = "cook" in parts or _follows(tokens, name, ("make", "making"))
    # "My dog ate chocolate" and "play some salsa" have a food in them, and ask for none.
    in_passing = "thing" in parts or ("ask" not in parts and (len(strays) > 1 or tokens[0].key in QUESTION_WORDS))
    if strays and not to_cook and (in_passing or not is_dish(name)):
        return Reading()
    if _is_thing(name) or len(name) > LONGEST_NAME or (not to_cook and _only_mentions(tokens, name)):
        return Reading()
    if any(token.role in EDIBLE for token in name):
        return _read_food(name, to_cook)
    return Reading(_written(name)) if _could_be_food(name, tokens, strays) else Reading()


def other_dishes(text: str, dish: str) -> list[str]:
    """The known dishes that a sentence names apart from this one, and does not turn down."""
    names = [_written(name) for name in _names(tokens_in(text)) if _is_only_a_dish(name)]
    heard = set(stems(dish))
    return list(dict.fromkeys(name for name in names if not (set(stems(name)) <= heard or heard <= set(stems(name)))))


def _is_only_a_dish(name: Name) -> bool:
    return is_dish(name[-1:]) and not any(token.role in DOUBTFUL for token in name)


def _as_dish(verb: re.Match[str]) -> str:
    """Whoever asks how to poach an egg wants poached egg."""
    return f" cook {COOKED[verb[1].lower()]} "


def _tokens(text: str) -> Iterator[Token]:
    end = 0
    for found in TOKEN.finditer(text):
        token = Token(found[0], "", "-" if text[end : found.start()] == "-" else " ")
        end = found.end()
        role = _role(token.text)
        if (
            role in ("unknown", "rare")
            and (mended := mend(token.key)) != token.key
            and _may_mend(token.key, role, mended)
        ):
            yield Token(mended, _role(mended), token.before, mended=True)
        elif role == "unknown" and is_mistyped_english(token.key):
            yield replace(token, role="english")
        else:
            yield replace(token, role=role)


def _may_mend(word: str, role: str, mended: str) -> bool:
    """A word in the dictionary, however rare, is taken for a slip only when it is a dish short of a letter."""
    if role == "unknown":
        # A short piece of a foreign name is mended only beside the rest of it.
        return len(word) > 5 or _role(mended) not in DOUBTFUL
    return len(mended) > len(word) > 4 and _role(mended) in EDIBLE


def _role(text: str) -> str:
    known, key = vocabulary(), "".join(words(text))
    if not key:
        return "stop"
    if part := known.talk.get(fold(text).replace("'", "")) or known.talk.get(key):
        return part
    role = "food" if key in known.foods else read_words(text)[-1].role
    if role not in EDIBLE and (stem(key),) in known.things:
        return "thing"
    if role:
        return role
    count = english_count(key)
    if count:
        return "english" if count > RAREST else "rare"
    return "foreign" if key in known.spellings else "unknown"


def _mend_names(tokens: list[Token]) -> list[Token]:
    """Mend a word by its neighbours: "pad tai", "friend rice"."""
    for size in (3, 2):
        for start in range(len(tokens) - size + 1):
            span = tokens[start : start + size]
            if not any(token.role in DOUBTFUL or token.mended or (size > 2 and token.role in EDIBLE) for token in span):
                continue
            name = mend_name(" ".join(token.key for token in span))
            meant = re.split("[ -]", name)
            if len(meant) != size or tuple(stems(name)) not in lexicon().dishes:
                continue
            for place, (token, word) in enumerate(zip(span, meant, strict=True), start):
                if stems(word) != stems(token.text) and (token.role in DOUBTFUL or token.mended or size > 2):
                    tokens[place] = Token(word, _role(word), token.before, mended=True)
    return tokens


def _name_phrases(tokens: list[Token]) -> list[Token]:
    """A name of several words overrules its words: the "the" of "toad in the hole" is no filler."""
    known = lexicon()
    owners = [place for place, token in enumerate(tokens) for _ in stems(token.text) or [""]]
    keys = [key for token in tokens for key in stems(token.text) or [""]]
    spans = [(span, known.roles[tuple(keys[slice(*span)])]) for span in phrases_in(keys, known.roles)]
    for others in (known.synonyms, known.translations):
        spans += [(span, read_words(" ".join(keys[slice(*span)]))[-1].role) for span in phrases_in(keys, others)]
    spans += [(span, "thing") for span in phrases_in(keys, vocabulary().things)]
    for (start, end), role in sorted(spans, key=lambda each: each[0][1] - each[0][0]):
        if end - start > 1 and role:
            for place in owners[start:end]:
                tokens[place] = replace(tokens[place], role=role)
    return tokens


def _names(tokens: list[Token]) -> Iterator[Name]:
    """Each run of words between the words of the request, unless it is being turned down."""
    unwanted = False
    for outside, group in groupby(_rejoin(tokens), key=lambda token: token.role in OUTSIDE_NAMES):
        run = list(group)
        if outside:
            for token in run:
                turns = token.role == "stop" or token.key in ("but", "so", "how", "what")
                unwanted = token.role == "negation" or (unwanted and not turns)
            unwanted |= run[-1].key == "instead"
            continue
        while run and (run[0].role == "joint" or (run[0].key.isdigit() and not _counts_parts(run))):
            del run[0]
        while run and run[-1].role == "joint":
            del run[-1]
        if run and not unwanted:
            yield run
        unwanted &= not run


def _counts_parts(run: Name) -> bool:
    """The 7 of "7 layer dip" belongs to the name; the 12 of "12 muffins" does not."""
    return len(run) > 2 and run[1].key in ("layer", "bean", "cheese", "spice", "minute", "ingredient")


def _rejoin(tokens: list[Token]) -> Iterator[Token]:
    """Some words of a request also turn up inside names: "pasta bake", "breakfast burrito", "ham, egg and chips"."""
    stop = Token("", "stop")
    for before, token, after in zip([stop, *tokens], tokens, [*tokens[1:], stop], strict=False):
        between_foods = before.role in ("meat", "other") and after.role in ("meat", "other")
        is_course = token.key in ("breakfast", "dessert") and after.role in EDIBLE and before.key != "for"
        is_count = token.key in ("two", "three", "four", "five") and after.role == "other"
        if token.key == "bake" and before.role in EDIBLE:
            yield replace(token, role="dish")
        elif is_course or is_count:
            yield replace(token, role="manner")
        elif token.text == "," and between_foods:
            yield Token(",", "joint", before="")
        elif token.key == "a" and words(after.text)[:1] in (["la"], ["l"]):
            yield replace(token, role="joint")
        else:
            yield token


def _promise(name: Name) -> tuple[bool, bool, bool, bool]:
    roles = {token.role for token in name}
    edible = bool(roles & EDIBLE) and not _is_thing(name)
    return edible and is_dish(name), edible, bool(roles & {"unknown", "foreign", "rare"}), not roles <= DESCRIBING


def is_dish(name: Name) -> bool:
    return any(token.role in ("name", "dish") for token in name)


def _main(name: Name) -> Name:
    """Up to the first "with" or "in"."""
    ends = [place for place, token in enumerate(name) if token.role == "joint" and token.key in ("with", "in", "on")]
    return name[: ends[0]] if ends else name


def _only_mentions(tokens: list[Token], name: Name) -> bool:
    """Talk about a food ("my dog ate chocolate") is not asking for it ("what about pancakes?")."""
    said = [token.key for token in tokens if token not in name and token.role != "stop"]
    if not said or any(token.role == "ask" for token in tokens):
        return False
    if said[0] in ("my", "your", "he", "she", "it", "its", "they") or said[-1] in ("is", "are", "was"):
        return True
    return said[0] in QUESTION_WORDS and not {"about", "goes", "we", "you"} & set(said[1:2]) and not is_dish(name[-1:])


def _is_thing(name: Name) -> bool:
    """A pizza oven is an oven, and a computer chip is no food for all that chips are."""
    main = _main(name)
    nouns = [token for token in main if token.role not in DESCRIBING or token.key in ("pan", "pot", "mug", "grill")]
    if not nouns:
        return False
    if nouns[-1].role == "thing" or (nouns[-1].role == "manner" and nouns[-1].key != "pot"):
        return True
    if nouns[-1].role == "english" and nouns[-1].key.endswith("ing") and len(nouns[-1].key) > 5:
        return True
    if nouns[-1].key == "skillet" and not any(token.role in EDIBLE for token in main):
        return True
    return any(token.role == "thing" for token in main) and not any(token.role in EDIBLE - {"food"} for token in main)


def _follows(tokens: list[Token], name: Name, verbs: Sequence[str]) -> bool:
    place = next((place for place, token in enumerate(tokens) if token is name[0]), 0)
    return any(token.key in verbs for token in tokens[max(0, place - 4) : place])


def _read_food(name: Name, to_cook: bool) -> Reading:
    main = _main(name)
    plain = [token for token in main if token.role in ("english", "thing")]
    foods = [token for token in main if token.role in EDIBLE]
    if not to_cook and not is_dish(main) and len(plain) > len(foods) + (main[-1].role in EDIBLE):
        return Reading()
    if not to_cook and plain and not foods:
        return Reading()
    # With a plain word in front it is still that dish; with one behind, it may be something else altogether.
    strange = [token for token in main if token.role in ("english", "thing", "rare", "unknown")]
    return Reading(_written(name), sure=bool(foods) and (not strange or main[-1].role in ("name", "dish")))


def _could_be_food(name: Name, tokens: list[Token], strays: list[Token]) -> bool:
    """For a name without one word that we know as food."""
    roles = [token.role for token in name]
    for_recipe = any(token.key in ("recipe", "recipes", "cook", "bake") for token in tokens)
    if any(is_gibberish(token.key) for token in name if token.role == "unknown") or (strays and not for_recipe):
        return False
    if for_recipe:
        return not set(roles) <= DESCRIBING | {"joint"}
    strange = sum(role in ("unknown", "foreign") for role in roles)
    if any(token.key in FOREIGN_JOINTS for token in name):
        return len(name) <= 6
    if strange:
        return strange >= roles.count("english") and len(name) <= 6
    # "Sunday roast", "breakfast bowls": each word could be a dish's, though none need be.
    return roles[-1] in ("shape", "cut") and len(roles) > 1 and set(roles[:-1]) <= {"manner", "place", "diet"}


def _written(name: Name) -> str:
    return "".join(token.before + token.text for token in name).lstrip(" -")
