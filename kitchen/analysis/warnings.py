"""What in a recipe goes against a household's diet or allergies.

Only words are read, never labels, so finding nothing does not mean that a recipe is safe.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from kitchen.analysis import Analysis, analyse
from kitchen.analysis.lines import Line
from kitchen.food.avoiding import avoided_as, has_food
from kitchen.food.base import NO_TAGS, Food, Tags
from kitchen.food.naming import Named
from kitchen.food.resolving import Choice
from kitchen.food.terms import mentions_in
from kitchen.food.vocabulary import ENGLISH
from kitchen.ingredients import parse_ingredient
from kitchen.recipe import Recipe
from kitchen.table import ALLERGENS, Table

FLESH = frozenset({"meat", "fish", "crustaceans", "molluscs"})
AVOIDED = {
    "pescatarian": frozenset({"meat", "rennet"}),
    "vegetarian": FLESH | {"rennet"},
    "vegan": FLESH | {"rennet", "milk", "eggs", "animal"},
}
ALLERGY_WEIGHT = 60
DIET_WEIGHTS = dict.fromkeys(FLESH, 40) | {"milk": 20, "eggs": 20, "rennet": 5, "animal": 5}
UNWANTED_WEIGHT = 40
UNCHECKED_WEIGHT = 6
MOST_UNCHECKED_WEIGHT = 48
_NO_FOODS = frozenset({*DIET_WEIGHTS, *ALLERGENS})
_NO_NAME = re.compile(r"(?i)^(?:(?:your|choice|favou?rite|preferred|of|de|di|batch|quantity|recipe|serving) ){1,4}")
_OPENS_KINDS = re.compile(r" ?(?:\(\d[\w ./]{0,20}\)? ?)?\({1,2} ?")
"""A bracket of varieties may follow the weight, or stand inside its bracket."""


@dataclass(frozen=True, slots=True)
class Cause:
    """One food that raises a concern."""

    words: str
    """The food in the recipe's own words."""
    quote: str
    """The ingredient line or the step that it stands in."""
    tags: Tags
    certain: bool
    optional: bool
    line: int | None = None
    step: int | None = None


@dataclass(frozen=True, slots=True)
class Clash:
    what: str
    """An allergen, a diet, or a key in `Table.without`."""
    lines: tuple[str, ...]
    """The ingredient lines and steps that raise it."""
    optional: bool = False
    """The recipe calls every one of them optional."""
    causes: tuple[Cause, ...] = ()
    """The weightiest is first."""

    @property
    def allergy(self) -> bool:
        return self.what in ALLERGENS

    @property
    def unwanted(self) -> bool:
        """It is about a food that the table does without."""
        return not self.allergy and self.what not in AVOIDED

    @property
    def certain(self) -> bool:
        """False when it depends on the brand, so that the label decides."""
        return any(cause.certain for cause in self.causes)

    @property
    def weight(self) -> int:
        return max((_weight(self.what, cause) for cause in self.causes), default=0)


@dataclass(frozen=True, slots=True)
class Pick:
    """A line that offers alternatives, of which one suits the table better than the first."""

    line: int
    quote: str
    use: str
    instead_of: str
    avoids: tuple[tuple[str, bool], ...] = ()
    """Each concern that the first raises and this one eases, and whether the first is sure to raise it."""


@dataclass(frozen=True, slots=True)
class Option:
    """An alternative or an example that the cook can pass over, and that has an allergen of the table's."""

    allergen: str
    cause: Cause
    instead: str = ""
    """What else the line allows. It is empty where that is no like for like."""


@dataclass(frozen=True, slots=True)
class Warnings:
    clashes: tuple[Clash, ...] = ()
    """Allergies first, then the diet, then unwanted foods. They take it that each of `picks` is followed."""
    picks: tuple[Pick, ...] = ()
    unchecked: tuple[Line, ...] = ()
    options: tuple[Option, ...] = ()
    """They do not count against the recipe."""

    @property
    def rules_out(self) -> bool:
        """Something that is not optional goes against the table whatever its brand. Rennet alone does not count."""
        causes = (cause for clash in self.clashes for cause in clash.causes)
        return any(cause.certain and not cause.optional and cause.tags != {"rennet"} for cause in causes)

    @property
    def weight(self) -> int:
        """For ranking, lowest first. Meat outweighs rennet, and a line that could not be read is not a good sign."""
        unread = min(
            MOST_UNCHECKED_WEIGHT,
            UNCHECKED_WEIGHT * sum(not line.food and not line.optional for line in self.unchecked),
        )
        return sum(clash.weight for clash in self.clashes) + unread


def concerns_of(table: Table) -> dict[str, Tags]:
    """Each allergy, the diet and each unwanted food, with the tags that go against it. A food's tag is its key.

    An unwanted food that stands for allergens, such as eggs or nuts, is looked for as those allergens.
    """
    unwanted = [avoided_as(key) for key in table.without]
    allergens = (*table.allergies, *(allergen for avoided in unwanted for allergen in avoided.allergens))
    concerns = {allergen: frozenset({allergen}) for allergen in allergens}
    concerns |= {table.diet: AVOIDED[table.diet]} if table.diet in AVOIDED else {}
    return concerns | {avoided.food: frozenset({avoided.food}) for avoided in unwanted if not avoided.allergens}


@lru_cache(maxsize=64)
def avoided_tags(table: Table) -> Tags:
    """The tags of all the table's concerns together."""
    return frozenset[str]().union(*concerns_of(table).values())


@lru_cache(maxsize=64)
def warnings_for(recipe: Recipe, table: Table) -> Warnings:
    """It is empty for a table that rules nothing out."""
    concerns = concerns_of(table)
    if not concerns:
        return Warnings()
    analysis = analyse(recipe, table.lessons)
    picks, used = [], []
    options: list[Option] = []
    for line in analysis.lines:
        for choice in line.resolved.wanted:
            best = _best(choice, line, concerns, analysis)
            used.append((line, best))
            options += _options(choice, best, line, concerns, analysis)
            if best is not choice[0] and not _only_says_which(choice, line, concerns, analysis):
                use, instead_of = _in_place_of(best, choice[0], line, analysis), _words(choice[0], line, analysis)
                avoids = tuple(_eased(choice[0], best, line, concerns, analysis))
                picks.append(Pick(line.index, line.text, use, instead_of, avoids))
    avoided = avoided_tags(table)
    unfit = [(line, named) for line, named in used if _held(named, line, avoided, analysis)]
    unfit = [(line, named) for line, named in unfit if named.contains & avoided or not _is_kept_back(line, analysis)]
    found = (
        _clash(what, [*_listed(unfit, tags, analysis), *_in_steps(analysis, tags)]) for what, tags in concerns.items()
    )
    unchecked = dict.fromkeys(line for line, named in used if named.unknown)
    return Warnings(tuple(filter(None, found)), tuple(picks), tuple(unchecked), tuple(options))


def _is_kept_back(line: Line, analysis: Analysis) -> bool:
    """ "Reserved crumbs from the sauce" have no label to check, where the list has a part called that."""
    start, _, source = line.text.lower().partition(" from ")
    parts = {one.part.lower().removeprefix("for ").removeprefix("the ") for one in analysis.lines} - {""}
    return start.startswith("reserved ") and source.removeprefix("the ") in parts


def _in_place_of(best: Named, other: Named, line: Line, analysis: Analysis) -> str:
    """Words for the better thing that tell it from the other."""
    use = _words(best, line, analysis)
    if use == _words(other, line, analysis):  # The choice is a claim on the label: "oat flour (gluten-free if needed)".
        claim = line.ingredient.line[best.start : best.end].lower()
        return f"another {use}" if use.lower() in claim else f"{claim} {use}"
    if best.food and other.food and best.food in other.food.lineage[1:]:
        return use if re.match(r"(?i)any|other|another", use) else f"another {use}"
    return use


def _only_says_which(choice: Choice, line: Line, concerns: dict[str, Tags], analysis: Analysis) -> bool:
    """In "starch (tapioca or cornstarch)" there is nothing to choose, since each thing on offer will do."""
    first, *kinds = choice
    if len(kinds) < 2 or not _OPENS_KINDS.fullmatch(line.ingredient.line[first.end : kinds[0].start]):
        return False
    causes = (_held(one, line, tags, analysis) for tags in concerns.values() for one in kinds)
    sure = any(first.contains & tags for tags in concerns.values())
    return not sure and not any(one.unknown for one in kinds) and not any(causes)


def _eased(
    first: Named, best: Named, line: Line, concerns: dict[str, Tags], analysis: Analysis
) -> Iterator[tuple[str, bool]]:
    for what, tags in concerns.items():
        before, after = (_held(one, line, tags, analysis) for one in (first, best))
        if _worst(what, before, line) > _worst(what, after, line):
            yield what, any(certain for _, certain in before)


def _worst(what: str, held: list[tuple[Tags, bool]], line: Line) -> int:
    return max((_weight(what, Cause("", line.text, tags, sure, line.optional)) for tags, sure in held), default=0)


def _options(
    choice: Choice, best: Named, line: Line, concerns: dict[str, Tags], analysis: Analysis
) -> Iterator[Option]:
    """What the other things on offer add to the best. A first choice that is passed over is told of by its `Pick`."""
    for named in (one for one in choice[1:] if not is_the_dish(one, analysis)):
        # A doubt about the corn tortillas does not cover the wheat of the flour ones.
        added = (named.contains | named.may_contain - best.may_contain) - best.contains
        for allergen in ALLERGENS:
            if allergen in added and allergen in concerns:
                causes = _listed([(line, named)], concerns[allergen], analysis)
                is_claim = best is not choice[0] and best.food == choice[0].food
                instead = _in_place_of(best, choice[0] if is_claim else named, line, analysis)
                instead = re.sub(r"^another (?!kind)", "another kind of ", instead)
                instead = instead.lower() if analysis.language == ENGLISH and instead[1:].islower() else instead
                alike = best.food and named.food and best.food.role == named.food.role
                yield from (Option(allergen, cause, instead if alike else "") for cause in causes)


def is_the_dish(named: Named, analysis: Analysis) -> bool:
    """The "cheesecake" of "biscuits (for a firmer cheesecake, use more)" is not on offer."""
    if not named.food or named.food.role not in ("confection", "prepared"):
        return False
    return any(named.food in term.foods for term in mentions_in(analysis.recipe.title, analysis.language))


def _best(choice: Choice, line: Line, concerns: dict[str, Tags], analysis: Analysis) -> Named:
    """An alternative must be known to be preferred."""
    if len(choice) == 1 or not _held(choice[0], line, NO_TAGS.union(*concerns.values()), analysis):
        return choice[0]

    def harm(named: Named) -> int:
        """Only the worst cause of each concern counts: one cheese suits a vegan no better than another."""
        return sum(_worst(what, _held(named, line, tags, analysis), line) for what, tags in concerns.items())

    return min((choice[0], *(named for named in choice[1:] if named.food and not named.unknown)), key=harm)


def _words(named: Named, line: Line, analysis: Analysis) -> str:
    """Where the line's words for a thing are only a part of its name ("chicken" of the stock), the name is made up."""
    written = line.ingredient.line[named.start : named.end]
    if line.ingredient.line[: named.start].rstrip()[-1:].isnumeric():  # A later amount's unit: "or 2 cups rice".
        later = parse_ingredient(f"1 {written}", analysis.language, analysis.lessons)
        written = later.food if later.unit and later.food else written
    # The line's own name for its food has no "of" or "brick" before it.
    own = line.ingredient.food
    written = own if written.endswith(f" {own}") or own.endswith(f"-{written}") else written
    several = len(line.resolved.named) > 1
    alone = parse_ingredient(written, analysis.language, analysis.lessons).known if several else named.food
    if not named.food or (alone and alone.key == named.food.key):
        return _NO_NAME.sub("", written)
    # The "Swiss" of "Swiss or Gruyère cheese" shares the last word.
    shared = " ".join([written, *line.ingredient.line[: line.resolved.named[-1].end].split()[-1:]])
    fits = analysis.language == ENGLISH and parse_ingredient(shared, ENGLISH, analysis.lessons).known == named.food
    return _NO_NAME.sub("", shared) if fits and line.resolved.named[-1] is not named else named.food.key


def _listed(used: list[tuple[Line, Named]], tags: Tags, analysis: Analysis) -> Iterator[Cause]:
    for line, named in used:
        for held, certain in _held(named, line, tags, analysis):
            for words in _raisers(named, line, held, analysis):
                yield Cause(words, line.text, held, certain, line.optional, line=line.index)


def _held(named: Named, line: Line, tags: Tags, analysis: Analysis) -> list[tuple[Tags, bool]]:
    """Of the tags, those that a thing is sure to have, and then those that it may have."""
    contains, may = _unwanted(named.food, tags, line.ingredient.line[named.start : named.end])
    has, may_have = _holding(named, line, analysis)
    if line.index in analysis.made_here:
        contains, may = NO_TAGS, contains | may
    return [one for one in ((has & tags | contains, True), (may_have & tags | may, False)) if one[0]]


def _holding(named: Named, line: Line, analysis: Analysis) -> tuple[Tags, Tags]:
    """What a thing has and may have, once it is known how the recipe comes by it."""
    has, may = named.contains, named.may_contain
    if part := analysis.parts_made.get(line.index):
        # What another part makes has what that part's lines have. If it may be bought after all, the label decides.
        within = NO_TAGS.union(*(one.resolved.contains for one in part))
        bought = not all(one.checked for one in part) or re.search(r"(?i)\bor\b|bought|\bjar", line.text)
        return (has | may) & within, (has | may) - within if bought else NO_TAGS
    if named.food and "buttery" in named.food.tags and analysis.is_home_made(line):
        return has | may & {"milk"}, may - {"milk"}
    if named.food and named.food.role == "egg" and may:
        # An egg wash that is spelled out has only what is named.
        others = [term.foods[0] for term in mentions_in(line.ingredient.line, analysis.language)]
        if any(food.key == "water" for food in others):
            return has, may & NO_TAGS.union(*(food.contains for food in others))
    return has, may


def _raisers(named: Named, line: Line, held: Tags, analysis: Analysis) -> list[str]:
    """The foods to blame. Of "chicken, marinated in soy sauce" it is the sauce that has the gluten."""
    own, text = _words(named, line, analysis), line.ingredient.line
    if named.food and held <= named.food.contains:
        return [own]
    others = [
        text[term.start : term.end]
        for term in mentions_in(text, analysis.language, analysis.lessons)
        if term.foods[0].contains & held and not term.otherwise
        if not any(one.start < term.end and term.start < one.end for one in line.resolved.named)
    ]
    innocent = others and named.food and not held & (named.food.contains | named.food.may_contain)
    return others if innocent else [*others, own]


def _in_steps(analysis: Analysis, tags: Tags) -> Iterator[Cause]:
    for use in analysis.unlisted:
        contains, may = _unwanted(use.food, tags, use.words)
        for held, certain in ((use.food.contains & tags | contains, True), (use.food.may_contain & tags | may, False)):
            if held:
                yield Cause(use.words, analysis.recipe.directions[use.step], held, certain, use.optional, step=use.step)


def _unwanted(food: Food | None, tags: Tags, words: str) -> tuple[Tags, Tags]:
    """Of the tags that are keys of foods, those that this food has and those that it may have."""
    if not food or tags <= _NO_FOODS:
        return NO_TAGS, NO_TAGS
    found = {key: has_food(food, key, words) for key in tags - _NO_FOODS}
    return frozenset(key for key in found if found[key]), frozenset(key for key in found if found[key] is None)


def _clash(what: str, causes: list[Cause]) -> Clash | None:
    if not causes:
        return None
    lines = tuple(dict.fromkeys(cause.quote for cause in causes))
    ordered = sorted(causes, key=lambda cause: -_weight(what, cause))
    return Clash(what, lines, all(cause.optional for cause in causes), tuple(ordered))


def _weight(what: str, cause: Cause) -> int:
    full = ALLERGY_WEIGHT if what in ALLERGENS else max(DIET_WEIGHTS.get(tag, UNWANTED_WEIGHT) for tag in cause.tags)
    return 1 if cause.optional else full if cause.certain else full // 5


def allergens_in(line: str) -> tuple[str, ...]:
    """Those that a line contains or may contain, its alternatives included, in the order of ALLERGENS."""
    resolved = parse_ingredient(line).resolved
    return tuple(allergen for allergen in ALLERGENS if allergen in resolved.contains | resolved.may_contain)


def clashes(recipe: Recipe, table: Table) -> list[Clash]:
    """Allergies first, then the diet. Empty means only that no known word was found."""
    return list(warnings_for(recipe, table).clashes)


def clash_weight(recipe: Recipe, table: Table) -> int:
    """For ranking, lowest first: an allergy outweighs the diet, and what is optional counts little."""
    return warnings_for(recipe, table).weight
