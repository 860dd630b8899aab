"""What a recipe's author says that the dish is like.

A description is untrusted, and mostly praise. So a quote has nothing but the words of descriptions.txt, the dish's own
name and foods that the recipe lists, and it comes from a whole sentence whose subject is the dish.
The starter cookbook is Trivet's own, so its note is quoted whole where no style says as much.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from assistant.plan.drafting.evidence import Said
from assistant.plan.forbidden_statements import forbidden_in
from kitchen.comparison.columns import Column
from kitchen.comparison.food_sets import blocks_of, words_for
from kitchen.comparison.phrases import listed
from kitchen.comparison.styles import style_of
from kitchen.draft import Evidence
from kitchen.food.data_files import entries
from kitchen.food.terms import mentions_in
from kitchen.words import stems

READ, LONGEST_QUOTE = 500, 130
"""In characters."""
A_PHRASE, MOST_WORDS = 5, 3
_LETTERS = {"textures": "S", "tastes": "S", "lesser": "L", "praise": "P", "degrees": "D", "things": "T", "links": "k"}
_GRAMMAR = {
    **dict.fromkeys(("this", "these", "my", "our"), "t"),
    **dict.fromkeys(("it", "they"), "i"),
    **dict.fromkeys(("is", "are", "'s", "'re", "-", "comes out", "come out", "bakes up", "bake up"), "="),
    **dict.fromkeys(("or", "if", "unless", "when", "only", "depending", "not", "than", "for", "to", "like"), "?"),
    **dict.fromkeys(("that", "which"), "w"),
    **dict.fromkeys(("has", "have", "features", "feature", "combines", "combine"), "h"),
    **dict.fromkeys(("and", "but", "yet", "&"), "&"),
    **dict.fromkeys(("a", "an", "the"), "a"),
    **dict.fromkeys(".!–—;:", "."),
    ",": ",",
    "recipe": "R",
}
"""A sentence is read as a letter a word. N is the dish's noun, n another word of its title, F a food, and x unknown."""
_SENTENCE_END = re.compile(r"(?<=[.!?…]) ")
_WORD = re.compile(r"['’](?:s|re)\b|(?:comes? out|bakes? up)\b|\w+(?:-\w+){0,4}|\S")
_CLAIM = re.compile(r"(?i)\d|free|vegan|vegetarian|\b(?:low|non|no|reduced|diet|lean|light|protein|instant|quick)")
_IS = re.compile(r"(?:(?:t[SLPDFTnNx,&]{0,9}?|[aSLPDFTnN,&]{0,9}?)N[nFTR]{0,2}(?:k[akSLnFT&]{1,6})?|[it]R?)[=h]")
_MORE = re.compile(r"[^?.=hw]{0,24}?&[=h]")
"""A second thing that is said of the same subject."""
_WITH = re.compile(r"[aPLSDnNFx&,]{1,12}?[,N]k(?=a?D?[SL][SLDF&,]{0,5}T)")
_TELLING = re.compile(
    r"[SLDTFNnak&,]{0,40}(?:[TFN](?=[.w]|,?&a?[Px=h]|,a?[Pxti])|S(?=\.))|[SLD&,]{0,9}S(?=\.|,?&?P|,[ti])"
)
"""It ends where a clause does, and never on an adjective whose noun is still to come."""
_ADJECTIVES = r"[SLPD,&]{1,12}"
_BEFORE_THE_NOUN = re.compile(rf"(?:t|^a?|^t=a)(?P<run>{_ADJECTIVES})[nF]{{0,3}}N{{1,2}}(?![FTnN])")
_AFTER_THE_VERB = re.compile(
    rf"(?P<run>{_ADJECTIVES}+)(?:(?<=[PL])|(?<=[,&])(?!\?)|(?=[.ki]))|a?(?P<named>{_ADJECTIVES})[nF]{{0,3}}N[^FT]"
)
_OPENING = re.compile(r"[^k]{0,9}N|D?S(?:kaT|[SLD&,]{0,9}\.|[^=h.]{0,20},[ti])")
_TITLE_END = re.compile(r"(?i) (?:with|in|on|for|from|recipe)\b|[,:(\[{|]| [-–] ")


@dataclass(frozen=True, slots=True)
class _Reading:
    text: str
    words: tuple[re.Match[str], ...]
    letters: str
    first: bool
    """It opens the description, and so is about the dish even if it does not name it."""

    def span(self, start: int, end: int) -> str:
        return self.text[self.words[start].start() : self.words[end - 1].end()]

    def senses(self, start: int, end: int) -> list[str]:
        return [self.words[at][0].lower() for at in range(start, end) if self.letters[at] == "S"]


@cache
def _words() -> dict[str, frozenset[str]]:
    return {name: frozenset(entries(", ".join(lines))) for name, _, lines in blocks_of("descriptions.txt")}


@cache
def _vocabulary() -> dict[str, str]:
    return {word: _LETTERS[name] for name, words in _words().items() for word in words} | _GRAMMAR


@lru_cache(maxsize=16)
def description_of(column: Column, dish: str, told: str = "") -> Said | None:
    """A clause in the author's words, or else only the words for its texture and taste that `told` does not have."""
    written, title = column.recipe.introduction[:READ], column.recipe.title.lower()
    if not column.english or forbidden_in(written):
        return None
    if column.stored.kind == "starter" and written and not style_of(column):
        return f"The cookbook says: “{written}”", (Evidence(column.id, written),)
    sentences = (one for one in _SENTENCE_END.split(written) if not one.endswith("?") and _is_its_own(one, column))
    readings = [_read(one, column, dish) for one in sentences if any(map(_is_a_sense, _WORD.findall(one)))]
    said = set(_WORD.findall(told.lower()))
    titled, noun = said.union(title.split()), _TITLE_END.split(title)[0].strip(" !")
    them, have = ("them", "they have") if noun.endswith("s") and not noun.endswith(("ss", "us")) else ("it", "it has")
    for reading in readings:
        for having, start, end in _clauses(reading):
            quote, senses = reading.span(start, end), set(reading.senses(start, end))
            telling = senses - titled and end - start > (MOST_WORDS if len(senses) > 1 else A_PHRASE)
            if telling and len(quote) <= LONGEST_QUOTE and not _CLAIM.search(quote):
                lead = f"says that {have}" if having else f"describes {them} as"
                shown = quote if _keeps_its_capital(reading, start) else quote[0].lower() + quote[1:]
                return f"Its author {lead} “{shown}”.", (Evidence(column.id, quote),)
    runs = [(reading, *span) for reading in readings for span in _adjectives(reading)]
    words = [*dict.fromkeys(word for one, *span in runs for word in one.senses(*span) if word not in said)][:MOST_WORDS]
    if titled.issuperset(words) or (len(words) < 2 and _words()["textures"].isdisjoint(words)):
        return None
    quotes = (one.span(*span).strip(" ,") for one, *span in runs if one.senses(*span))
    return f"Its author calls {them} {listed(words)}.", tuple(Evidence(column.id, one) for one in quotes)


def _is_its_own(sentence: str, column: Column) -> bool:
    """ "It" is the dish only in a description that names the dish. Some are left over from another recipe."""
    if not sentence.startswith(("It", "They")):
        return True
    name = stems(_TITLE_END.split(column.recipe.title)[0])[-2:]
    return " ".join(name) in " ".join(stems(column.recipe.introduction[:READ]))


def _keeps_its_capital(reading: _Reading, start: int) -> bool:
    """Only the capital that opens a sentence goes, unless it is that of a name."""
    named = reading.words[0][0] in words_for("proper") or reading.words[1][0].istitle()
    return bool(start) or (named and reading.letters[0] not in "SDa")


def _is_a_sense(word: str) -> bool:
    return _vocabulary().get(word.lower()) == "S"


def _read(sentence: str, column: Column, dish: str) -> _Reading:
    title = column.recipe.title
    nouns = {*stems(dish)[-1:], *stems(_TITLE_END.split(title)[0])[-1:]}
    named, words = set(stems(title)), tuple(_WORD.finditer(sentence))
    own = [line.food for line in column.lines if line.food and not line.optional]
    foods = {
        at: any(one.is_a(food.key) or one.source == food.key for food in term.foods for one in own)
        for term in mentions_in(sentence)
        if not (nouns.intersection(stems(term.words[-1])) and _is_a_sense(term.words[0]))
        for at in range(term.start, term.end)
    }

    def letter(word: re.Match[str]) -> str:
        known, parts = _vocabulary().get(word[0].lower().replace("’", "'"), ""), stems(word[0])
        if len(parts) == 1 and parts[0] in nouns:
            return "N"
        # "Sweet" in "sweet potato" is no taste.
        if known and not (known == "S" and word.end() in foods):
            return known
        return "F" if foods.get(word.start()) else "n" if parts and named.issuperset(parts) else "x"

    return _Reading(sentence, words, "".join(map(letter, words)), column.recipe.description.startswith(sentence))


def _verbs(letters: str) -> Iterator[int]:
    """The place after each "is" or "has" whose subject is the dish."""
    if said := _IS.match(letters):
        yield said.end()
        if more := _MORE.match(letters, said.end()):
            yield more.end()


def _clauses(reading: _Reading) -> Iterator[tuple[bool, int, int]]:
    """What the dish is or has, or an opening with no verb that starts on the dish or its texture."""
    letters, verbs = reading.letters, [*_verbs(reading.letters)]
    for at in verbs:
        if found := _TELLING.match(letters, at):
            yield letters[at - 1] == "h", *found.span()
        link = _WITH.match(letters, at)
        if link and reading.words[link.end() - 1][0] == "with" and (found := _TELLING.match(letters, link.end())):
            yield True, *found.span()
    if not verbs and (found := _TELLING.match(letters)):
        ending = letters[found.end()]
        if (ending in ".," and _OPENING.match(letters)) or (ending == "." and reading.first and letters[0] in "SLDa"):
            yield False, *found.span()


def _adjectives(reading: _Reading) -> Iterator[tuple[int, int]]:
    """Those that stand before the dish's noun, or after "it is" with no noun of their own."""
    letters, verbs = reading.letters, [*_verbs(reading.letters)]
    for found in _BEFORE_THE_NOUN.finditer(letters):
        # "Dense cakes are a let-down" is about others.
        if found[0][0] == "t" or (not verbs and letters[found.end() : found.end() + 1] in ("k", "R", "w", ".")):
            yield found.span("run")
    for at in verbs:
        if letters[at - 1] == "=" and (after := _AFTER_THE_VERB.match(letters, at)):
            yield after.span("run" if after["run"] else "named")
