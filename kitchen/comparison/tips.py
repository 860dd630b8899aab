"""Techniques, warnings and tests of doneness that a recipe leaves out, with the words of another that gives them."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from kitchen.analysis.lines import Line
from kitchen.comparison.columns import Column, Sentence
from kitchen.comparison.food_sets import FoodSet, blocks_of, fields_of, food_set
from kitchen.comparison.methods import choices_of
from kitchen.comparison.ratios import ratios_of
from kitchen.food.data_files import entries
from kitchen.food.terms import mentions_in

LONGEST_QUOTE = 170
EXCESS = 1.25
SMALL, USUAL = 1, 2
"""The weight of housekeeping or a garnish, and of what helps. What changes the result has 3."""
_PLACES = ("add", "before", "first")
_FACTS = {*_PLACES, "says", "unless", "never", "titled", "also", "at", "earlier", "later"}
_FACTS |= {"needs", "about", "which", "ends", "why", "ample", "excess", "less"}
_FACTS |= {"does", "premise", "then", "cites", "hedged", "against", "rewords", "surplus", "buys", "hole"}
_FOODS = {"meat", "seafood", "cheese", "egg", "vegetable", "aromatic", "fruit", "nut", "herb", "milk", "cream"}
"""The roles of foods that a tip may name only if the recipe has them."""
_PREPARED = frozenset({"cooked", "canned", "smoked", "dried"})
_HEDGE = re.compile(r"\b(?:if you|optional\w*|no need|don['’]t (?:need|have|worry)|leftovers?|reheat (?!the oil))\b")

_DENIED = re.compile(r"(?:\bnot|n['’]t|\bnever|\bwithout) (?:\w{1,8} )?$")


@cache
def bounded(pattern: str) -> re.Pattern[str]:
    """In the data `.*` reaches 150 characters and a word has 20 letters, so that time grows only with the text."""
    for endless, limited in ((".*", ".{0,150}"), (r"\w*", r"\w{0,20}"), (r"\w+", r"\w{1,20}")):
        pattern = pattern.replace(endless, limited)
    # What rules a sentence out counts wherever it stands.
    return re.compile(pattern.replace("^(?!.{0,150}", "^(?!.*"))


@dataclass(frozen=True, slots=True, eq=False)
class Tip:
    name: str
    kinds: frozenset[str]
    title: str
    weight: int
    facts: dict[str, str]
    """By the first word of each line. docs/dish-families.md says what they mean."""

    @property
    def why(self) -> str:
        return self.facts["why"]

    @property
    def place(self) -> str:
        """`add` for after its step, `before` for ahead of it, or `first` for ahead of them all."""
        return next(one for one in _PLACES if one in self.facts)

    def foods(self, fact: str) -> FoodSet:
        return food_set(self.facts.get(fact, ""))

    def finds(self, fact: str, text: str) -> bool:
        return fact in self.facts and bool(bounded(self.facts[fact]).search(text))

    def allows(self, fact: str, text: str) -> bool:
        return fact not in self.facts or self.finds(fact, text)


@dataclass(frozen=True, slots=True)
class Lent:
    tip: Tip
    lender: Column | None
    """None when no other recipe does the very thing."""
    witness: Column | None
    """Whose words are quoted: the lender, or a recipe that gives only the reason."""
    quote: str
    places: tuple[Sentence, ...]
    """There are several only where a recipe gives several ways."""
    line: Line | None
    """The line that it needs."""

    def contrary(self, base: Column) -> str:
        """The base's words, from the tip's step on, that say the opposite."""
        later = (one for one in base.sentences if one.step >= self.places[0].step and "against" in self.tip.facts)
        found = ((one, bounded(self.tip.facts["against"]).search(one.lower)) for one in later)
        return next((one.text[slice(*words.span())] for one, words in found if words), "")

    def own_words(self, base: Column) -> str:
        """What in the base calls for the tip: the food that it prepares, or the sentence that it matched."""
        if "cites" in self.tip.facts:
            headings = (one.text for one in base.analysis.steps if one.heading)
            texts = (*(one.text for one in base.sentences), *headings, *(one.text for one in base.lines))
            if cited := next((one for one in texts if self.tip.finds("cites", one.lower())), ""):
                return cited
        if self.line and ("cites" in self.tip.facts or (self.tip.place == "first" and "then" not in self.tip.facts)):
            return self.line.text
        step = (one for one in base.sentences if one.step == self.places[0].step)
        matched = next((one for one in step if self.tip.finds("at", one.lower)), self.places[0])
        return (matched if "ends" in self.tip.facts else self.places[0]).text


def read_tips(*files: str) -> tuple[Tip, ...]:
    found = []
    for name, rest, lines in (block for file in files for block in blocks_of(file)):
        kinds, title, *weight = fields_of(rest)
        facts = dict(line.partition(" ")[::2] for line in lines)
        found.append(Tip(name, frozenset(entries(kinds)), title, int(weight[0]) if weight else USUAL, facts))
    return tuple(found)


@cache
def tips() -> tuple[Tip, ...]:
    found = read_tips("pitfalls.txt", "tips.txt", "methods.txt")
    for tip in found:
        if strange := tip.facts.keys() - _FACTS:
            raise ValueError(f"The tip “{tip.name}” has an unknown fact: {min(strange)}.")
    return found


@cache
def _for_kinds(kinds: frozenset[str]) -> tuple[Tip, ...]:
    return tuple(tip for tip in tips() if not tip.kinds or tip.kinds & kinds)


@lru_cache(maxsize=8)
def tips_for(base: Column, columns: tuple[Column, ...]) -> list[Lent]:
    """Each has a sure place in the base. Those that another recipe gives come first."""
    found, title = [], base.recipe.title.lower()
    for tip in _for_kinds(base.family.kinds) if base.english and not base.stops_short else ():
        if not tip.allows("titled", title):
            continue
        line = _needed(tip.foods("needs"), base) if "needs" in tip.facts else None
        if ("needs" in tip.facts and not line) or not (places := _places(tip, base)):
            continue
        if not _names_only_its_foods(tip, base) or not has_plenty(tip, base):
            continue
        lenders = (one for one in columns if one is not base and one.english and one.family is base.family)
        lenders = (one for one in lenders if not one.is_a_cross)
        # A quick sear is no witness for what comes before a long braise.
        lenders = (one for one in lenders if tip.allows("later", one.method))
        said = [(one, sentence) for one in lenders for sentence in _saying(tip, one)]
        doing = [pair for pair in said if _does(tip, pair[1])]
        witness, words = next(iter(doing or said * ("premise" in tip.facts)), (None, None))
        found.append(Lent(tip, witness if doing else None, witness, words.text if words else "", places, line))
    return sorted(found, key=lambda one: not one.lender)


def _names_only_its_foods(tip: Tip, base: Column) -> bool:
    text = tip.facts[tip.place]
    for term in mentions_in(text):
        fresh = [food for food in term.foods if food.role in _FOODS]
        listed = any(own.is_a(food.key) or own.family == food.family for food in fresh for own in base.listed)
        general = text[term.start : term.end].lower() in ("meat", "fish", "seafood", "fruit", "vegetables", "cheese")
        general = general and (not term.foods[0].contains or any(own.role == term.foods[0].role for own in base.listed))
        if fresh and not listed and not general and text[term.start : term.end].lower() not in base.wording:
            return False
    return True


def has_plenty(tip: Tip, base: Column) -> bool:
    """Its figure is past the middle of the usual range, or for `excess` far above that range."""
    if not (name := tip.facts.get("ample") or tip.facts.get("excess")):
        return True
    named = ((one.figures[0].value, one.lever.usual) for one in ratios_of([base]) if one.lever.name == name)
    over = (value >= (sum(usual) / 2 if "ample" in tip.facts else usual[1] * EXCESS) for value, usual in named)
    return not base.is_a_cross and any(over)


def _needed(foods: FoodSet, base: Column) -> Line | None:
    """A line that is sure to go in, and is not a fresh food that is bought cooked, canned or dried."""
    for line in base.lines:
        if line.food and line.food in foods and not line.optional and not line.garnish:
            prepared = any(one.forms & _PREPARED for one in line.food.lineage)
            if line.food.role not in _FOODS or not prepared:
                return line
    return None


def _places(tip: Tip, base: Column) -> tuple[Sentence, ...]:
    at = bounded(tip.facts["at"]).search
    places = [one for one in base.sentences if at(one.lower)] if tip.allows("also", base.wording) else []
    if not places or tip.finds("unless", base.method) or tip.finds("never", base.wording):
        return ()
    if base.left_out and ("hole" in tip.facts or tip.finds("unless", base.left_out)):
        return ()
    if "hole" in tip.facts and tip.finds("unless", base.recipe.description.lower()):
        return ()
    places = [one for one in places if _is_in_order(tip, base, one)]
    which, ways = tip.facts.get("which", ""), choices_of(base)
    if which and not (which == "each" and ways):
        places = places[:1] if which == "first" else places[-1:]
    if not places or (len(places) > 1 and not which) or _saying(tip, base):
        return ()
    if _HEDGE.search(places[0].lower) and "hedged" not in tip.facts:
        return ()
    # A sentence that went into one of several ways would be missing from the others.
    shared = (text for text in base.recipe.directions[: places[0].step + 1])
    if which != "each" and tip.place != "first" and any(text.startswith(one) for text in shared for _, one in ways):
        return ()
    return tuple({one.step: _whole(one, base, tip) for one in places}.values())


def _is_in_order(tip: Tip, base: Column, sentence: Sentence) -> bool:
    if "earlier" not in tip.facts and "later" not in tip.facts:
        return True
    at = base.sentences.index(sentence)
    earlier, later = ("\n".join(one.lower for one in part) for part in (base.sentences[:at], base.sentences[at + 1 :]))
    return tip.allows("earlier", earlier) and tip.allows("later", later)


def _whole(sentence: Sentence, base: Column, tip: Tip) -> Sentence:
    return [one for one in base.sentences if one.step == sentence.step][-1] if "ends" in tip.facts else sentence


def _saying(tip: Tip, column: Column) -> list[Sentence]:
    saying = (one for one in column.sentences if tip.finds("says", one.lower) and not _HEDGE.search(one.lower))
    return [one for one in saying if len(one.text) <= LONGEST_QUOTE]


def _does(tip: Tip, sentence: Sentence) -> bool:
    """The sentence does what the tip advises. It does not only give the reason, or say not to."""
    found = bounded(tip.facts["says"]).search(sentence.lower)
    if not found or (_DENIED.search(sentence.lower[: found.start()]) and not found[0].startswith("over")):
        return False
    return tip.finds("does", sentence.lower) if "does" in tip.facts else "premise" not in tip.facts
