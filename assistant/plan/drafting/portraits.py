"""What is worth telling of each recipe. Its character tells it all, and the verdict what bears on the choice."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from assistant.plan.drafting.descriptions import description_of
from assistant.plan.drafting.evidence import Said, finding_evidence
from assistant.plan.drafting.formulas import is_usual, leaning_of, own_ratios, word_of
from assistant.plan.drafting.mainstays import (
    LEAST_SHARE,
    bulky_lines,
    goes_without_saying,
    is_only_in,
    kind_of,
    main_lines,
    parts_of,
    titled_lines,
)
from assistant.plan.drafting.naming import diet_of, is_in_title, name_with_its_kin, offers_a_choice, sure_name, title_of
from kitchen.analysis.lines import Line
from kitchen.comparison.body import is_cooking
from kitchen.comparison.columns import Column, seconds_of
from kitchen.comparison.demands import demands_of
from kitchen.comparison.findings import Contrast, Finding, shows_sign, speaks_of
from kitchen.comparison.food_sets import are_opposites, food_set
from kitchen.comparison.methods import WAYS, choices_of, way_of
from kitchen.comparison.phrases import does, filled, listed
from kitchen.comparison.side_by_side import Comparison
from kitchen.comparison.styles import style_of
from kitchen.comparison.tastes import (
    Flavour,
    chilli_lines,
    eaten_lines,
    is_without,
    plain_flavours,
    seasoning_lines,
    worded_flavours,
)
from kitchen.draft import Evidence
from kitchen.table import Table
from kitchen.words import stems

MOST_FOODS, MOST_DOINGS, MOST_PARTS = 3, 2, 2
LEAST_WEIGHT, DECIDING, HEAVY = 5, 7, 9
"""Of a topic: to be in a character, to earn a word or be praised, and to be told though any cook knows it."""
EVERYDAY = frozenset({"rising", "fat", "sweet", "flour", "stock", "salt", "egg", "bread", "thickener", "drink"})
"""The roles of foods that say nothing of a dish unless it tastes of them."""
SORTED = frozenset({"meat", "seafood", "cheese", "pulse", "heat"})
"""The roles of foods whose sort is news even when the title names the food."""
A_PINCH = 0.001
"""The share of a dish's weight under which a spice does not describe it."""
MOST_OF_IT = 0.25
"""The share of a dish's weight that makes a food other than meat its main ingredient."""
_A_CUT = re.compile(r" (?:fill?ets?|pieces|meat|mince)$")
_ONLY_A_FOOD = re.compile(r"(?:add|use|blend in|cook with|season with|start from|make the dressing with) \{food\}")


@dataclass(frozen=True, slots=True)
class Feature:
    text: str
    evidence: tuple[Evidence, ...]
    word: str = ""
    """What it makes the dish, as "chewy", where that is sure."""
    lines: tuple[Line, ...] = ()
    flavour: Flavour | None = None
    effect: str = ""
    """What comes of it, where nothing in the recipe pulls the other way. It follows "which"."""
    alone: bool = False
    """No other recipe shows a sign of doing it, or of having it."""
    slight: bool = False
    """It is not worth telling without what comes of it."""


@dataclass(frozen=True, slots=True)
class Portrait:
    foods: tuple[Feature, ...] = ()
    """Its main ingredient, and what it alone has. What its title names is left out."""
    tastes: tuple[Feature, ...] = ()
    parts: tuple[Feature, ...] = ()
    doings: tuple[Feature, ...] = ()
    """Each text follows "it"."""
    style: Feature | None = None
    """Which sort of the dish it is."""
    leaning: Said | None = None
    """How its batter or dough stands out."""
    unlike: str = ""
    """The one recipe that lacks its foods, where none is its alone."""
    described: Said | None = None
    """What its author says that it is like."""

    def in_short(self) -> "Portrait":
        """For the verdict: its first part, and the one thing that it does which tells the most."""
        doings = sorted(self.doings, key=lambda one: (not one.word, not one.effect, not one.alone))
        return replace(self, parts=self.parts[:1], doings=tuple(doings[:1]))

    def without(self, lines: set[Line]) -> "Portrait":
        """What is left of it when these lines are swapped. A changed recipe may turn out otherwise."""

        def kept(features: Iterable[Feature]) -> tuple[Feature, ...]:
            return tuple(one for one in features if lines.isdisjoint(one.lines))

        gone = {word for line in lines for word in stems(f"{kind_of(line)} {line.ingredient.food}")}
        doings = (replace(one, word="", effect="") for one in kept(self.doings) if gone.isdisjoint(stems(one.text)))
        style = self.style if self.style and kept([self.style]) and gone.isdisjoint(stems(self.style.text)) else None
        left = Portrait(kept(self.foods), kept(self.tastes), kept(self.parts), tuple(doings), style, None, self.unlike)
        return left if lines else self


def evidence_of(features: Iterable[Feature]) -> tuple[Evidence, ...]:
    return tuple(quote for one in features for quote in one.evidence)


def is_a_bake(column: Column) -> bool:
    """Its texture comes of its formula."""
    return "parts" in column.family.kinds and "savoury" not in column.family.kinds


@lru_cache(maxsize=8)
def portrait_of(column: Column, comparison: Comparison, table: Table) -> Portrait:
    if column.unread:
        return Portrait()
    found = _findings(column, comparison)
    # "It adds cashews" is told among the foods.
    deciding = [one.line for one, _ in found if one.line and _ONLY_A_FOOD.fullmatch(one.trait.does)]
    doings = [_doing(one, contrast, comparison, table) for one, contrast in found if _is_news(one, contrast)]
    style = _style(column)
    doings = [one for one in doings if one.effect or one.word or not one.slight][:MOST_DOINGS]
    doings += _way(column, comparison, doings)
    doings = [one for one in doings if not (style and _repeats(one, style))]
    parts = [*_parts(column, comparison)][:MOST_PARTS]
    # "It presses in a crust of crumbs" adds nothing to "a graham cracker crust".
    nouns = {part.text.partition(" of ")[0].split()[-1] for part in parts}
    doings = [one for one in doings if one.word or nouns.isdisjoint(one.text.split())]
    tastes = [one for one in _tastes(column, comparison) if not (style and one.word in style.text)]
    described = description_of(column, comparison.dish, style.text if style else "")
    quoted = described[0] if described else ""
    tastes = [one for one in tastes if one.word.removesuffix("y") not in quoted]
    told = " ".join(one.text for one in (*doings, *tastes, style) if one).lower() + quoted.lower()
    apart = {line for one in parts if not one.text.endswith(("sauce", "dressing")) for line in one.lines}
    lines, others = _telling_lines(column, comparison, deciding, apart), _others(column, comparison)
    foods, unlike = _foods(column, comparison, others, lines, parts, told), ""
    leaning = leaning_of(column, comparison)
    twins = [one for one in others if style and (its := style_of(one)) and its.text == style.text]
    distinct = any(one.alone for one in foods) if twins else style or foods
    if not (distinct or described or tastes or parts or doings or leaning) and others[1:]:
        # With nothing else to choose it by, a difference from one of the others will do.
        alike = (one for one in (*twins, *others) if _are_alike(column, [one]))
        pairs = ((one, _foods(column, comparison, [one], lines, parts, told)) for one in alike)
        unlike, foods = next(((one.called, own) for one, own in pairs if own), ("", foods))
    parts = [one for one in parts if one.text.split()[-1] not in quoted]
    return Portrait(foods, tuple(tastes), tuple(parts), tuple(doings), style, leaning, unlike, described)


def _others(column: Column, comparison: Comparison) -> list[Column]:
    return [one for one in comparison.columns if one is not column]


def _are_alike(column: Column, others: list[Column]) -> bool:
    return bool(column.family.name) and any(one.family is column.family for one in others)


def _foods(
    column: Column, comparison: Comparison, others: list[Column], lines: list[Line], parts: list[Feature], told: str
) -> tuple[Feature, ...]:
    """A food is told as its main ingredient, unless all have that, or as one that the others go without."""
    titled = titled_lines(column, comparison) if title_of(column) else []
    bulk = [one for one in bulky_lines(column)[:1] if (one.grams or 0) >= MOST_OF_IT * column.grams]
    mains = _meats(column) or bulk * (not others and not is_a_bake(column))
    foods: dict[str, Feature] = {}
    for line in dict.fromkeys((*mains, *lines)):
        main = line in mains
        shared = bool(others) and all(line.food in one.listed for one in others)
        if kind_of(line) in foods or shared or not (main or is_only_in(column, line, others)):
            continue
        name = sure_name(column, line)
        if not name or any(line in one.lines and kind_of(line) in one.text for one in parts):
            continue
        titular = line in titled or is_in_title(column, kind_of(line))
        given_away = column.english and titular and line.food and line.food.role not in SORTED
        known = given_away or is_in_title(column, name) or name.lower() in told
        known = known or (main and " or " not in name and is_in_title(column, _A_CUT.sub("", name).split()[-1]))
        known = known or (mains == [line] and _is_expected(line, name, column, comparison))
        foods[kind_of(line)] = Feature(name * (not known), _quoted(column, [line]), lines=(line,), alone=not main)
    # Beside a food that the title names, another that it alone has is a side ingredient. So is one that is slight.
    leading = [*bulky_lines(column), *(one.lines[0] for one in plain_flavours(column)), *chilli_lines(column)]
    leading = titled if any(kind_of(one) not in map(kind_of, mains) for one in titled) else [*titled, *leading]
    named = [one for one in foods.values() if one.text and (not one.alone or one.lines[0] in leading)]
    # One food that the others lack is no character if it is a spoonful, or if they are other dishes.
    own = [one for one in named if one.alone]
    if len(own) == 1 and not (_are_alike(column, others) and (own[0].lines[0].grams or 0) > LEAST_SHARE * column.grams):
        named.remove(own[0])
    # Two choices in one list would run together.
    named = [one for one in named if one not in [each for each in named if " or " in each.text][1:]]
    return (*(one for one in named if not one.alone), *[one for one in named if one.alone][:MOST_FOODS])


def _is_expected(meat: Line, name: str, column: Column, comparison: Comparison) -> bool:
    """The dish is named for this meat, or every recipe has it. A cut is news beside another cut."""
    others, kind = _others(column, comparison), set(stems(kind_of(meat)))
    theirs = [[line for line in _meats(one) if kind_of(line) == kind_of(meat)] for one in others]
    asked = kind <= set(stems(comparison.dish))
    if set(stems(name)) == kind:
        return asked or (bool(others) and all(theirs))
    plain = " or " not in name and not (meat.food and meat.food.forms & {"smoked", "canned"})
    return asked and plain and all(line.food == meat.food for lines in theirs for line in lines)


def _meats(column: Column) -> list[Line]:
    """Meat in a filling is no main food, but to name only the peppers beside it would hide it."""
    meats = (one for one in column.lines if one.food and one.food.role in ("meat", "seafood") and not one.optional)
    return main_lines(column) or [one for one in meats if (one.grams or 0) > LEAST_SHARE * column.grams]


def _style(column: Column) -> Feature | None:
    if not (styled := style_of(column)):
        return None
    return Feature(styled.text, tuple(Evidence(column.id, one) for one in styled.quotes), lines=styled.lines)


def _repeats(doing: Feature, style: Feature) -> bool:
    shared = {word for word in set(stems(doing.text)) & set(stems(style.text)) if len(word) > 3} - {"with", "that"}
    return bool(shared) or not set(doing.evidence).isdisjoint(style.evidence)


def _quoted(column: Column, lines: Iterable[Line]) -> tuple[Evidence, ...]:
    return tuple(Evidence(column.id, line.text) for line in lines)


def _parts(column: Column, comparison: Comparison) -> Iterator[Feature]:
    """A bare "streusel" is not told where another recipe speaks of one, and would seem to have none or has the same.

    Whipped cream that is folded in does not come with it.
    """
    others = _others(column, comparison)
    found = sorted(parts_of(column, comparison.dish), key=lambda part: (" of " in part[0], "filling" not in part[0]))
    for text, lines in found:
        bare = re.sub("^an? ", "", text)
        silent = (one for one in others if all(bare not in its for its, _ in parts_of(one, comparison.dish)))
        sort = " ".join(word for word in bare.split()[:-1] if word != "base") or bare
        common = bool(others) and all(bare in one.wording for one in others)
        folded = re.search(rf"fold[^.]{{0,40}}{re.escape(bare)}", column.method)
        titled = is_in_title(column, sort) and not ("filling" in bare and "cake" in column.family.kinds)
        if not (titled or common or folded) and not any(bare in one.wording for one in silent):
            yield Feature(text, _quoted(column, lines), lines=tuple(lines))


def _tastes(column: Column, comparison: Comparison) -> Iterator[Feature]:
    """A word is withheld when another recipe may have as much of the taste and goes without the word."""
    others = _others(column, comparison)
    flavours, sure = worded_flavours(column), []
    for flavour in flavours:
        silent = (one for one in others if all(its.taste is not flavour.taste for its in worded_flavours(one)))
        if all(is_without(one, flavour) for one in silent) and sure_name(column, flavour.lines[0]):
            sure.append(flavour)
    # To call it only creamy would hide its heat.
    hidden = any(one.taste.word == "hot" and one not in sure for one in flavours)
    for flavour in () if hidden else (one for one in sure if not is_in_title(column, one.taste.adjective)):
        lines = tuple(line for line in flavour.lines if sure_name(column, line))
        names = listed(name_with_its_kin(column, line) for line in lines)
        yield Feature(names, _quoted(column, lines), flavour.taste.adjective, lines, flavour)


def _telling_lines(column: Column, comparison: Comparison, deciding: list[Line], apart: set[Line]) -> list[Line]:
    """Its meat, the foods of its title, its tastes and its chillies, then its bulk and its seasonings.

    `deciding` are those that a trait names, and `apart` those of a part that is told as a whole.
    """
    tastes = [one.lines[0] for one in plain_flavours(column)]
    bulky = bulky_lines(column)
    # The cocoa of a batter is news even where its icing has more.
    kinds = {kind_of(line) for line in tastes if line in apart}
    lesser = [*(one for one in eaten_lines(column) if kind_of(one) in kinds), *deciding, *bulky]
    lesser += (one for one in seasoning_lines(column) if one.food and one.food.role not in ("spice", "heat"))
    leading = [] if main_lines(column) or is_a_bake(column) else bulky[:2]
    chillies = [line for line in chilli_lines(column) if line in eaten_lines(column) and "powder" not in line.text][:1]
    rest = [
        line
        for line in (*leading, *tastes[:2], *chillies, *tastes[2:], *lesser)
        if line.food and line not in apart and not goes_without_saying(line, column, comparison.dish)
        if line.food.role not in EVERYDAY or (line in tastes and line.food.role != "sweet")
        if not (line.grams and line.grams < A_PINCH * column.grams and line.food.role in ("spice", "heat"))
        if line.food.role != "confection" or (line in column.body.lines and line in tastes)
    ]
    return [*_meats(column), *titled_lines(column, comparison), *rest]


def _findings(column: Column, comparison: Comparison) -> list[tuple[Finding, Contrast]]:
    """The weightiest first, in the same order for every recipe, so that what two share is told of both."""

    def tells(finding: Finding) -> bool:
        """An oven's heat is no character, equipment has a sentence of its own, and one choice is not the recipe.

        Only in a bake is it sure which lines are the mixture, and so what that goes without.
        """
        tools = (tool.name for tool, _ in demands_of(column).tools)
        told = "heat" not in finding.trait.ranges and not any(name.split()[-1] in finding.trait.does for name in tools)
        chosen = finding.line and "{food}" in finding.trait.does and offers_a_choice(finding.line)
        denial = " no " in finding.trait.does and not is_a_bake(column)
        return told and not denial and not chosen and not _is_one_stage(finding)

    weighty = (one for one in comparison.contrasts if one.topic.weight >= LEAST_WEIGHT and column.english)
    found = [(own, one) for one in weighty if (own := one.of(column)) and tells(own)]
    return sorted(found, key=lambda pair: -pair[1].topic.weight)


def _is_one_stage(finding: Finding) -> bool:
    """A stew that simmers for an hour, and then for 40 minutes, does not simmer for an hour."""
    own = finding.action
    if not own or "{time}" not in finding.trait.does or not is_cooking(own.name):
        return False
    others = (one for _, one in finding.column.actions if one is not own and one.name == own.name)
    return any(4 * seconds_of(one) > seconds_of(own) for one in others)


def _is_news(finding: Finding, contrast: Contrast) -> bool:
    """It is more than a food, and would not be taken for a difference that may be none."""
    trait = finding.trait
    doubted = any(shows_sign(trait, one) for one in contrast.doubtful)
    if _ONLY_A_FOOD.fullmatch(trait.does) or doubted:
        return False
    sharing = sum(one.trait is trait for one in contrast.findings)
    shared = sharing > 1 and sharing == len(contrast.without) + len(contrast.findings)
    return not shared and (contrast.topic.weight >= HEAVY or bool(trait.effect or trait.merit))


def _doing(finding: Finding, contrast: Contrast, comparison: Comparison, table: Table) -> Feature:
    column, trait = finding.column, finding.trait
    others = _others(column, comparison)
    theirs = [own for one in others if (own := contrast.of(one))]
    like = [one for one in others if not one.english or shows_sign(trait, one)]
    like += [one.column for one in theirs if one.trait is trait or (trait.word and one.trait.word == trait.word)]
    like += [one for one in others if trait.word and speaks_of(one, (trait.word,)) and is_in_title(one, trait.word)]
    # The word goes to all that may claim it, or to none.
    earning = {one.column for one in (finding, *theirs) if one.trait.word == trait.word and _earns(one, comparison)}
    deciding = contrast.topic.weight >= DECIDING
    return Feature(
        does(filled(trait.does, finding, table.units)),
        tuple(finding_evidence(finding)),
        trait.word * (deciding and earning.issuperset((column, *like))),
        tuple(line for line in column.lines if line.text in finding.quotes),
        effect=trait.effect * (contrast.topic.weight > LEAST_WEIGHT and _has_its_effect(finding)),
        alone=deciding and not like,
        slight="slight" in trait.flags,
    )


def _has_its_effect(finding: Finding) -> bool:
    """In a bake, a texture comes of the formula as much as of the method."""
    column = finding.column
    if diet_of(column) or column.is_a_cross:
        return False
    if not is_a_bake(column):
        return True
    ratios, titled = own_ratios(column), column.recipe.title.lower().split()
    word = finding.trait.word
    agree = all(is_usual(one) or (word and word_of(one) == word) for one in ratios)
    return bool(ratios or not word) and agree and not any(are_opposites(word, one) for one in titled)


def _earns(finding: Finding, comparison: Comparison) -> bool:
    """It is a plain bake of its family, its amounts are known and usual, and nothing in it pulls the other way."""
    column = finding.column
    if not is_a_bake(column) or not column.known or diet_of(column) or column.is_a_cross:
        return False
    usual = len(own_ratios(column)) > 1 and all(map(is_usual, own_ratios(column)))
    pulls = [own.trait.word for one in comparison.contrasts if (own := one.of(column))]
    pulls += column.recipe.title.lower().split()
    return usual and not any(are_opposites(finding.trait.word, word) for word in pulls)


def _way(column: Column, comparison: Comparison, doings: list[Feature]) -> Iterator[Feature]:
    """How it cooks its main food. The stove goes without saying, and so does what the title says."""
    if choices := choices_of(column):
        places = listed(way.place for way, _ in choices)
        evidence = tuple(Evidence(column.id, quote) for _, quote in choices)
        yield Feature(f"gives methods for {places}", evidence, alone=True)
    elif (own := way_of(column)) and own.name in ("oven", "broiler", "grill", "air fryer"):
        way = WAYS[own.name]
        if not any(re.search(way.hint, text) for text in (column.recipe.title.lower(), *(one.text for one in doings))):
            others = _others(column, comparison)
            alone = all(one.english and not re.search(way.hint, one.method) for one in others)
            family = own.line.food.family if own.line.food else ""
            food = family if family and family in own.line.text.lower() else column.word_for(own.line)
            # In a dish that is not named for it, the food may be only a part of what goes into the oven.
            if is_in_title(column, food) and own.line.food not in food_set("$mince"):
                evidence = (Evidence(column.id, own.quote),)
                yield Feature(does(way.does.format(f"the {food}")), evidence, lines=(own.line,), alone=alone)
