"""A recipe's warnings in the words that every page, reply and command shows. Nothing here ever says "safe"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from kitchen.analysis import Analysis, analyse
from kitchen.analysis.lines import Line
from kitchen.analysis.mentioned import DISHES, Mentioned
from kitchen.analysis.warnings import AVOIDED, Cause, Clash, Option, Pick, concerns_of, warnings_for
from kitchen.draft import Step
from kitchen.food.avoiding import avoided_name
from kitchen.food.terms import mentions_in
from kitchen.food.tokens import WORD
from kitchen.food.vocabulary import ENGLISH
from kitchen.recipe import Recipe
from kitchen.table import ALLERGENS, Table

Level = Literal["contains", "may contain", "choice", "not checked"]
LEVELS: tuple[Level, ...] = ("contains", "may contain", "choice", "not checked")
NO_GUARANTEE = "Trivet reads only a recipe’s words. It can miss things and cannot see your packets, so read the labels."
NUTS = ("tree nuts", "peanuts")
MOST_NAMED = 12
LONGEST_NAME = 80


@dataclass(frozen=True, slots=True)
class Mention:
    """A food in the author's words, and where it stands."""

    words: str
    place: str
    """As a reader counts, without headings: "line 3" or "step 2"."""
    quote: str
    """The whole line or step."""
    line: int | None = None
    step: int | None = None
    """Indexes into the recipe's ingredients and directions."""
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Caution:
    level: Level
    about: str
    """The allergen, the diet or the unwanted food. It is empty for a choice and for what was not checked."""
    heading: str
    """Short enough for a card: "Contains peanuts", "May not be vegan", "Not checked"."""
    mentions: tuple[Mention, ...]
    advice: str = ""
    optional: bool = False
    """The recipe calls every one of its mentions optional."""
    who: tuple[str, ...] = ()
    """The names of the eaters that it bears on. It is empty for someone who eats alone."""

    @property
    def for_whom(self) -> str:
        *first, last = self.who or ("",)
        return f"for {', '.join(first)}{' and ' * bool(first)}{last}" if last else ""

    @property
    def label(self) -> str:
        asides = ", ".join(filter(None, (self.for_whom, "optional" * self.optional)))
        return self.heading + f" ({asides})" * bool(asides)

    @property
    def text(self) -> str:
        named = [f"{one.words} ({one.place}{', optional' * one.optional})" for one in self.mentions[:MOST_NAMED]]
        named += [f"{len(self.mentions) - MOST_NAMED} more"] * (len(self.mentions) > MOST_NAMED)
        heading = self.heading + f" ({self.for_whom})" * bool(self.who)
        return f"{heading}{': ' * bool(named)}{', '.join(named)}. {self.advice}".strip()


def cautions_for(recipe: Recipe, table: Table) -> tuple[Caution, ...]:
    """The gravest come first. It is empty for a table with no diet and no allergies."""
    if not concerns_of(table):
        return ()
    found, places = warnings_for(recipe, table), _Places(analyse(recipe, table.lessons))
    cautions = [caution for clash in found.clashes for caution in _of_clash(clash, places, table)]
    cautions += _of_traces(
        places, table, {one.line for caution in cautions if caution.about in NUTS for one in caution.mentions}
    )
    cautions += _of_bought(cautions, places, table)
    for pick in found.picks:
        instead = places.line(pick.line, f"in place of {pick.instead_of}")
        who = _who_must_choose(recipe, table, pick.line)
        heading = f"Choose {_short(pick.use)}"
        cautions.append(Caution("choice", "", heading, (instead,), _why_not(pick), instead.optional, who))
    cautions += _of_options(found.options, places, table)
    cautions += _of_mentions(cautions, places, table)
    if found.unchecked:
        unknown = (places.line(line.index, _not_known(line, places.analysis.language)) for line in found.unchecked)
        partly = any(line.food for line in found.unchecked)
        advice = "Check for yourself what that adds." if partly else "Trivet does not know what is in that."
        cautions.append(_caution("not checked", "", "Not checked", unknown, advice))
    if not recipe.ingredients:
        cautions.append(Caution("not checked", "", "Not checked", (), "This recipe has no list of ingredients."))
    return _in_order(cautions)


def _why_not(pick: Pick) -> str:
    def fault(what: str, sure: bool) -> str:
        if what in AVOIDED:
            return f"{'is not' if sure else 'may not be'} {what}"
        return f"{'contains' if sure else 'may contain'} {_name(what)}"

    faults = " and ".join(fault(*one) for one in pick.avoids)
    return f"The first choice {faults}." * bool(faults)


def _not_known(line: Line, language: str) -> str:
    """Where the food is known, only the other words are in doubt: the "untied" of a pork shoulder."""
    if not line.food:
        return line.ingredient.food or line.text
    written = {word.lower(): word for word in WORD.findall(line.text)}
    words = ", ".join(written.get(word, word) for word in line.resolved.unknown)
    name = line.ingredient.food
    is_a_name = name and (language != ENGLISH or any(term.foods for term in mentions_in(name, language)))
    return f"“{words}” in the line for {name if is_a_name else line.food.key}"


def on_lines(cautions: Iterable[Caution], lines: Sequence[int]) -> tuple[Caution, ...]:
    """What the cautions say of these ingredient lines alone."""
    kept = ((caution, tuple(one for one in caution.mentions if one.line in lines)) for caution in cautions)
    return tuple(
        replace(caution, mentions=own, optional=all(one.optional for one in own)) for caution, own in kept if own
    )


def gravest_of_each(cautions: Iterable[Caution]) -> tuple[Caution, ...]:
    """One caution for each allergen or diet, for a place with little room."""
    first: dict[str, Caution] = {}
    for caution in _in_order(cautions):
        first.setdefault(caution.about or caution.heading, caution)
    return tuple(first.values())


def looked_for(table: Table) -> str:
    """What a table's warnings are about: "peanuts, milk and what is not vegetarian"."""
    concerns = sorted(concerns_of(table), key=lambda what: what == table.diet)
    *first, last = [f"what is not {what}" if what == table.diet else _name(what) for what in concerns] or [""]
    return f"{', '.join(first)} and {last}" if first else last


def _name(what: str) -> str:
    return what if what in ALLERGENS else avoided_name(what)


def _in_order(cautions: Iterable[Caution]) -> tuple[Caution, ...]:
    """What the cook can leave out comes after what the label decides."""
    return tuple(sorted(cautions, key=lambda one: (not one.about, one.optional, LEVELS.index(one.level))))


@dataclass(frozen=True, slots=True)
class _Places:
    analysis: Analysis

    def line(self, index: int, words: str) -> Mention:
        lines = self.analysis.lines
        number = sum(not line.heading for line in lines[: index + 1])
        return Mention(_short(words), f"line {number}", lines[index].text, line=index, optional=lines[index].optional)

    def of(self, cause: Cause) -> Mention:
        if cause.step is None and (cause.line is None or self.analysis.lines[cause.line].heading):
            return Mention(_short(cause.words), "a heading", cause.quote)
        if cause.step is None:
            return self.line(cause.line or 0, cause.words)
        number = 1 + sum(not Step(text).heading for text in self.analysis.recipe.directions[: cause.step])
        return Mention(_short(cause.words), f"step {number}", cause.quote, step=cause.step, optional=cause.optional)


def _short(words: str) -> str:
    return words if len(words) <= LONGEST_NAME else f"{words[: LONGEST_NAME - 1]}…"


def _caution(level: Level, about: str, heading: str, mentions: Iterable[Mention], advice: str = "") -> Caution:
    listed = tuple(dict.fromkeys(mentions))
    return Caution(level, about, heading, listed, advice, all(one.optional for one in listed))


def _who(table: Table, what: str, causes: Iterable[Cause]) -> tuple[str, ...]:
    """Name everyone whom these foods go against: beef that is not vegan does not suit a pescatarian either."""
    tags = {tag for cause in causes for tag in cause.tags}
    if what in AVOIDED:
        return tuple(one.name for one in table.eaters if not tags.isdisjoint(AVOIDED.get(one.diet, ())))
    own = ((one.name, Table(allergies=one.allergies, without=one.without)) for one in table.eaters)
    return tuple(name for name, theirs in own if what in concerns_of(theirs))


def _who_must_choose(recipe: Recipe, table: Table, line: int) -> tuple[str, ...]:
    own = (
        (one.name, Table(None, one.diet, one.allergies, lessons=table.lessons, without=one.without))
        for one in table.eaters
    )
    return tuple(name for name, theirs in own if any(pick.line == line for pick in warnings_for(recipe, theirs).picks))


def _of_options(options: Sequence[Option], places: _Places, table: Table) -> Iterator[Caution]:
    """What is sure and what depends on the brand are told apart."""
    for allergen, certain in dict.fromkeys((one.allergen, one.cause.certain) for one in options):
        causes = [one.cause for one in options if (one.allergen, one.cause.certain) == (allergen, certain)]
        heading = f"An option {'has' if certain else 'may have'} {allergen}"
        others = dict.fromkeys(one.instead for one in options if one.cause in causes)
        advice = f"Use {' and '.join(others)} instead." if all(others) else "The recipe can do without that."
        caution = _caution("choice", "", heading, map(places.of, causes), advice)
        yield replace(caution, who=_who(table, allergen, causes))


def _of_mentions(told: Sequence[Caution], places: _Places, table: Table) -> list[Caution]:
    """What is only named. No warning about another food covers it, since the cook may swap that food away."""
    cautions = []
    for what, tags in concerns_of(table).items():
        own = [caution for caution in told if caution.about == what]
        if what not in ALLERGENS and what not in AVOIDED:
            continue
        causes = [
            Cause(one.words, one.quote, held, False, False, one.line, one.step)
            for one in places.analysis.mentioned
            if (held := one.contains & tags - {"rennet"}) and not _is_covered(one, own)
        ]
        if causes:
            heading = f"Mentions {what}" if what in ALLERGENS else f"Mentions food that is not {what}"
            advice = "Trivet cannot tell whether that goes in, so read the recipe there."
            caution = _caution("may contain", what, heading, map(places.of, causes), advice)
            cautions.append(replace(caution, who=_who(table, what, causes)))
    return cautions


def _is_covered(named: Mentioned, own: Sequence[Caution]) -> bool:
    """It is warned of already, or is likely to be the steps' name for listed foods that are: "the chicken pieces"."""
    warned = [one for caution in own for one in caution.mentions]
    sure = [caution.about for caution in own if caution.level == "contains"]
    if named.step is None:
        return bool(sure) or any((one.line, one.step) == (named.line, None) for one in warned)
    if any(one.step is not None and named.words.lower() in one.words.lower() for one in warned):
        return True
    return bool(sure) and sure[0] in AVOIDED and named.role in (*DISHES, "meat")


def _of_traces(places: _Places, table: Table, warned: set[int | None]) -> list[Caution]:
    """Chocolate and biscuits are often made beside nuts, though they have none in them."""
    allergy = next((one for one in NUTS if one in table.allergies), "")
    lines = [
        line
        for line in (places.analysis.lines if allergy else ())
        if line.food and "traces" in line.food.tags and line.index not in warned
        if not re.search(r"(?i)nut[- ]free", line.text)
    ]
    if not lines:
        return []
    mentions = (places.line(line.index, line.ingredient.food) for line in lines)
    caution = _caution("may contain", allergy, "May have traces of nuts", mentions, "Check the label.")
    who = tuple(one.name for one in table.eaters if not set(NUTS).isdisjoint(one.allergies))
    return [replace(caution, who=who)]


def _of_bought(told: Sequence[Caution], places: _Places, table: Table) -> list[Caution]:
    """A line for what another part makes can be bought all the same, and then has what bought ones have."""
    cautions = []
    for allergen in (one for one in concerns_of(table) if one in ALLERGENS):
        warned = {one.line for caution in told if caution.about == allergen for one in caution.mentions}
        lines = (places.analysis.lines[index] for index in sorted(places.analysis.made_here - warned))
        causes = [
            Cause(line.ingredient.food, line.text, frozenset({allergen}), False, line.optional, line.index)
            for line in lines
            if allergen in line.resolved.contains | line.resolved.may_contain
        ]
        if causes:
            advice = "Make that as the recipe says, or check the label."
            heading = f"May contain {allergen} if bought"
            caution = _caution("may contain", allergen, heading, map(places.of, causes), advice)
            cautions.append(replace(caution, who=_who(table, allergen, causes)))
    return cautions


def _of_clash(clash: Clash, places: _Places, table: Table) -> Iterator[Caution]:
    certain = {places.of(cause): cause for cause in clash.causes if cause.certain}
    possible = [cause for cause in clash.causes if places.of(cause) not in certain]
    named = clash.allergy or clash.unwanted
    if certain:
        only_rennet = all(cause.tags == {"rennet"} for cause in certain.values())
        heading = f"Contains {_name(clash.what)}" if named else f"Not {'strictly ' * only_rennet}{clash.what}"
        caution = _caution("contains", clash.what, heading, certain, "That is made with animal rennet." * only_rennet)
        yield replace(caution, who=_who(table, clash.what, (cause for cause in clash.causes if cause.certain)))
    if possible:
        heading = f"May contain {_name(clash.what)}" if named else f"May not be {clash.what}"
        made = any(
            one.line is not None and places.analysis.is_home_made(places.analysis.lines[one.line]) for one in possible
        )
        advice = "Check the label, or the recipe for what you make yourself." if made else "Check the label."
        caution = _caution("may contain", clash.what, heading, map(places.of, possible), advice)
        yield replace(caution, who=_who(table, clash.what, possible))
