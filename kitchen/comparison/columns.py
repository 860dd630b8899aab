"""One recipe of a plan, with what is needed to compare it and to judge whether it can be followed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from kitchen.analysis import Analysis, analyse
from kitchen.analysis.cups import packed_in_cups
from kitchen.analysis.lines import Line
from kitchen.analysis.steps import Action, Step
from kitchen.comparison.body import Body, Place, body_of, cooking_place, first_uses, is_cooking
from kitchen.comparison.facts import is_plain, site_name
from kitchen.comparison.families import Family, families_of, is_a_cross
from kitchen.comparison.food_sets import food_set, with_capitals
from kitchen.comparison.timing import SENTENCE_END, Overrun, is_firm, overrun_of
from kitchen.food.base import Food
from kitchen.food.terms import Term, mentions_in
from kitchen.food.vocabulary import ENGLISH
from kitchen.measures.temperatures import temperatures_in
from kitchen.measures.timers import timers_in
from kitchen.recipe import LEFT_OUT_MARK, Recipe, StoredRecipe
from kitchen.table import Lesson

LABELS = "ABC"
MOST_UNKNOWN = 0.3
"""The share of a list's lines that may be unknown before the recipe counts as unread."""
LARGEST_SERVING, LARGEST_SLICE = 1100, 400
"""In grams, as bought. A larger "serving" of a bread or a cake is a whole loaf."""
A_MAIN_FOOD = 100
"""In grams."""
_COUNT = r"(?:\d|(?:one|two|three|four|five|six|eight|nine|ten|twelve|dozen)\b)"
_A_SIZE = re.compile(
    r"\b(?:serves|servings|serving size|portions|feeds?|yields?|people|persons?|guests|dozen)\b"
    rf"|\b(?:makes?|serve|get|enough for|dinner for|into|among|between) (?:[a-z.]{{1,13}} ){{0,2}}{_COUNT}"
)
_FINISHING = re.compile(
    r"bak(?!ing (?:powder|soda))|oven|roast|grill|broil|°|degrees|\d ?[cf]\b|cooker|crock|pressure|instant pot|air.?fr"
    r"|microwav|steam|stove|skillet las|one.(?:pot|pan)|chill|fridge|refrigerat|freez|serv|enjoy|ingredients|everything"
)
"""Any sign that a dish which is usually baked gets finished in some way, or that the steps sum up the list."""
_TRAILING = re.compile(r"(?i)^(?:of|leaves|raw) | (?:of|any|with|and|or|from) | (?:frozen|fresh|ripe|\w+ed)$")


@dataclass(frozen=True, slots=True)
class Sentence:
    step: int
    start: int
    text: str
    lower: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True, eq=False)
class Column:
    stored: StoredRecipe
    label: str
    """A, B or C, by its place on the plan."""
    name: str
    """Its site or its title, whichever is short and tells it apart. Empty if neither does."""
    analysis: Analysis
    family: Family

    @property
    def id(self) -> str:
        return self.stored.id

    @property
    def recipe(self) -> Recipe:
        return self.stored.recipe

    @property
    def called(self) -> str:
        return f"{self.name} ({self.label})" if self.name else f"Recipe {self.label}"

    @property
    def offered(self) -> str:
        """What follows "cook" or "take". A site's name alone would read as a dish."""
        return f"the one from {self.called}" if self.name and self.name != self.recipe.title else self.called

    @property
    def english(self) -> bool:
        return self.analysis.language == ENGLISH

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """Those that ask for something to eat."""
        wanted = (line for line in self.analysis.lines if line.resolved.wanted)
        return tuple(line for line in wanted if not (line.food and line.food.role == "tool"))

    @cached_property
    def body(self) -> Body:
        return body_of(self.analysis, self.family)

    @cached_property
    def known(self) -> bool:
        """Every line is understood, so that a food that is not listed is not there."""
        return bool(self.lines) and all(line.food and line.checked for line in self.lines)

    @cached_property
    def unread(self) -> bool:
        unknown = sum(not line.food for line in self.lines)
        return not self.lines or unknown > MOST_UNKNOWN * len(self.lines)

    @cached_property
    def listed(self) -> frozenset[Food]:
        """Every food of the list, alternatives included."""
        return frozenset(named.food for line in self.lines for named in line.resolved.named if named.food)

    @cached_property
    def mentions(self) -> tuple[tuple[Term, ...], ...]:
        """The foods that each step names."""
        analysis = self.analysis
        return tuple(tuple(mentions_in(text, analysis.language, analysis.lessons)) for text in self.recipe.directions)

    @cached_property
    def spoken_of(self) -> frozenset[Food]:
        return frozenset(food for terms in self.mentions for term in terms for food in term.foods)

    @cached_property
    def actions(self) -> tuple[tuple[Step, Action], ...]:
        return tuple((step, action) for step in self.analysis.steps for action in step.actions)

    @cached_property
    def first_used(self) -> dict[int, Place]:
        return first_uses(self.analysis)

    @cached_property
    def cooked_at(self) -> Place | None:
        return cooking_place(self.analysis, self.family, self.body.lines)

    @cached_property
    def servings(self) -> float | None:
        """The people that it says it feeds, unless its weight of food makes that hard to believe."""
        made = self.analysis.made
        if not made or made.kind != "servings":
            return None
        count = float(made.amount.middle)
        most = LARGEST_SLICE if {"baked", "parts"} <= self.family.kinds else LARGEST_SERVING
        return count if self.grams / count <= most else None

    @cached_property
    def may_say_its_size(self) -> bool:
        """Its description, notes or steps may say how much it makes, whatever its yield has."""
        return not self.english or bool(_A_SIZE.search(f"{self.wording} {self.recipe.description.lower()}"))

    @cached_property
    def left_out(self) -> str:
        """What its page has by its steps that was not taken for a step, in lower case. It may fill any hole in them."""
        return self.recipe.description.partition(LEFT_OUT_MARK)[2].partition("”]")[0].lower()

    @cached_property
    def serves_pieces(self) -> bool:
        """It has one small tortilla for each of its "servings", which are then tacos and not people."""
        wraps = (line for line in self.lines if line.food in food_set("$small wraps"))
        counted = any(line.ingredient.quantity == self.servings for line in wraps)
        return bool(self.servings) and counted and "burrito" not in self.recipe.title.lower()

    @property
    def made_here(self) -> frozenset[int]:
        return self.analysis.made_here

    @cached_property
    def packed(self) -> frozenset[int]:
        """The lines that a step presses into a cup, so that their weight cannot be told."""
        return packed_in_cups(self.analysis.steps) if "measuring cup" in self.method else frozenset()

    @cached_property
    def is_a_cross(self) -> bool:
        return is_a_cross(self.recipe.title, self.family)

    @cached_property
    def stops_short(self) -> str:
        """Why its steps cannot be followed to the end, as words that follow its name; empty if they seem whole."""
        written = self.recipe.directions
        if written and self._stops_before_the_oven():
            return "never says how to bake it"
        if written and written[-1].endswith(".") and not written[-1].endswith("...") and any(map(timers_in, written)):
            return ""  # Most recipes end here, which spares research the reading of their steps.
        texts = [step.text for step in self.analysis.steps if not step.heading]
        if not texts:
            return "gives no directions"
        if (self.analysis.steps[-1].heading and self.recipe.directions[-1].endswith(":")) or texts[-1].endswith(
            ("…", "...")
        ):
            return "breaks off before the end of its steps"
        raw = any(line.food and line.food.role == "flour" and (line.grams or 0) > 50 for line in self.lines)
        if self.english and raw and not self.left_out and self.family.name and "unbaked" not in self.family.kinds:
            heated = any(is_cooking(action.name) for _, action in self.actions)
            if not heated and not any(map(timers_in, texts)) and not any(map(temperatures_in, texts[1:])):
                return "never says how to cook it"
        return ""

    def _stops_before_the_oven(self) -> bool:
        """It is a baked dish with no word of finishing it, and two or more of its main foods are in no step."""
        if not self.english or "baked" not in self.family.kinds or "unbaked" in self.family.kinds:
            return False
        if _FINISHING.search(f"{self.recipe.title.lower()} {self.method}") or any(
            map(temperatures_in, self.recipe.directions)
        ):
            return False
        mains = (line for line in self.lines if (line.grams or 0) >= A_MAIN_FOOD and not line.optional)
        return sum(line.index not in self.first_used and not line.garnish for line in mains) > 1

    @cached_property
    def wording(self) -> str:
        """All its text in lower case, for telling quickly that a word is nowhere in it."""
        recipe = self.recipe
        return "\n".join(
            (recipe.title, *recipe.ingredients, *(one.title for one in recipe.sections), self.method)
        ).lower()

    @cached_property
    def method(self) -> str:
        """All its steps in lower case."""
        return "\n".join(self.recipe.directions).lower()

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """Those of its steps, without the headings."""
        found = []
        for step in self.analysis.steps:
            at = 0
            for text in () if step.heading else sentences(step.text):
                at = step.text.index(text, at)
                found.append(Sentence(step.index, at, text, text.lower()))
                at += len(text)
        return tuple(found)

    @cached_property
    def grams(self) -> float:
        """The weight of all the lines that could be weighed."""
        return sum(float(line.grams or 0) for line in self.lines)

    @cached_property
    def overrun(self) -> Overrun | None:
        return overrun_of(self.analysis)

    @cached_property
    def minutes(self) -> int | None:
        """Its stated time, unless the times in its own steps add up to clearly more."""
        timed = sum(seconds_of(action) for step, action in self.actions if is_firm(step, action))
        stated = self.recipe.minutes
        return stated if stated and stated * 66 >= timed and not self.overrun else None

    @cached_property
    def _words(self) -> dict[int, str]:
        return {}

    def word_for(self, line: Line) -> str:
        """A line's food in the author's English where that is a plain name, else in the food base's."""
        if line.index not in self._words:
            self._words[line.index] = self._word_for(line)
        return self._words[line.index]

    def _word_for(self, line: Line) -> str:
        written, food = line.ingredient.food, line.food
        if not food:
            return written.lower()
        terms = mentions_in(written) if self.english else []
        own = next((written[term.start : term.end] for term in terms if food in term.foods), "")
        own = own.partition(" with ")[0]
        # In "coconut or Greek yoghurt" the author's word is only half of the name.
        if len(line.resolved.named) > 1 and own.lower() in food.key.split()[:-1]:
            return food.key
        if not own and self.english and re.fullmatch(r"[^\W\d]+(?:[ -][^\W\d]+){0,2}", written):
            own = written
        # The base's "low-fat yoghurt" is not what "fat-free natural yogurt" says, but "yogurt" is.
        if not own and not all(word[:4] in line.text.lower() for word in food.key.lower().split()):
            broader = (term for term in terms if any(food.is_a(one.key) for one in term.foods))
            own = next((written[term.start : term.end] for term in broader), "")
        # One word of the author's gives way only to a fuller name that has it: "paprika" to "smoked paprika".
        fuller = " " not in own and own.lower() in food.key.split()[1:] and food.key.split()[0] in line.text.lower()
        return with_capitals(food.key if fuller or not own else own, food)

    def as_written(self, line: Line) -> str:
        """The author's own words for a line's food, where they are English and all known."""
        written = line.ingredient.food
        plain = re.fullmatch(r"[^\W\d]+(?:[ -][^\W\d]+){0,3}", written) and written in line.ingredient.line
        if self.english and line.food and line.checked and plain and not _TRAILING.search(written):
            return with_capitals(written, line.food)
        return self.word_for(line)


def seconds_of(action: Action) -> int:
    return action.time.seconds if action.time else 0


def sentences(text: str) -> list[str]:
    return SENTENCE_END.split(text)


def read_columns(dish: str, recipes: Sequence[StoredRecipe], lessons: tuple[Lesson, ...] = ()) -> tuple[Column, ...]:
    sites = [site_name(stored.recipe) if stored.kind == "web" else "" for stored in recipes]
    titles = [stored.recipe.title for stored in recipes]
    analyses = [analyse(stored.recipe, lessons) for stored in recipes]
    families, columns = families_of(dish, analyses), []
    for place, (label, stored, site, title) in enumerate(zip(LABELS, recipes, sites, titles, strict=False)):
        by_title = title if titles.count(title) == 1 and is_plain(title) else ""
        name = site if site and sites.count(site) == 1 else by_title
        columns.append(Column(stored, label, name, analyses[place], families[place]))
    return tuple(columns)
