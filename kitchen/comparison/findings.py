"""Whether a recipe has a trait: yes, with the words that show it; surely not; or it cannot be told."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from kitchen.analysis.lines import Line
from kitchen.analysis.steps import Action, Step
from kitchen.comparison.body import is_cooking
from kitchen.comparison.columns import Column, seconds_of
from kitchen.comparison.food_sets import FoodSet, hints_of
from kitchen.comparison.timing import is_firm, sentence_at
from kitchen.comparison.traits import Topic, Trait, topics
from kitchen.comparison.weighing import is_outweighed
from kitchen.food.base import food_named, kinds_of

_HEDGE = re.compile(
    r"(?i)\b(?:no|not|never|without|don['’]t|optional\w*|if you|if using|you (?:can|could|may)|instead|skip)\b"
)
_A_CHOICE = re.compile(
    r"\b(?:no need|(?:do not|don['’]t|never) (?!over|splash)|optional\w*|if you|if using|if desired"
    r"|you (?:can|could|may)|instead|alternative\w*|leftovers?)\b"
)
_OFFERED = re.compile(r"(?i)\bif you(?:['’]d| would)? (?:like|want|prefer|wish)|\boptional(?:ly)?[:,)]|\balternatively")
"""What follows these words in a step may be left out."""
_DENIED = re.compile(r"(?i)\b(?:not|never|without|don['’]t|no need)\b")
_MELTING = re.compile(r"(?i)melt|microwave|saucepan|double boiler|simmer")
_OTHER_PARTS = ("dough", "batter", "salad", "mixture", "")


@dataclass(frozen=True, slots=True)
class Finding:
    column: Column
    trait: Trait
    quotes: tuple[str, ...] = ()
    line: Line | None = None
    action: Action | None = None


@dataclass(frozen=True, slots=True)
class Contrast:
    topic: Topic
    findings: tuple[Finding, ...]
    """At most one for a recipe."""
    without: tuple[Column, ...]
    """The recipes that surely have none of the topic's traits."""
    doubtful: tuple[Column, ...]
    """Those that show some sign of a trait that was found only in others."""

    def of(self, column: Column) -> Finding | None:
        return next((finding for finding in self.findings if finding.column is column), None)

    def divides(self, columns: Sequence[Column]) -> bool:
        """These recipes were not all found to do the same thing. Saying nothing of it counts as one thing."""
        return len({own.trait.does if (own := self.of(column)) else "" for column in columns}) > 1

    @property
    def differs(self) -> bool:
        several = len({finding.trait.does for finding in self.findings}) > 1
        return not self.doubtful and (several or bool(self.findings and self.without and not self.topic.either))

    def sets_apart(self, finding: Finding) -> bool:
        """No recipe that does otherwise has so much as a hint of this as well."""
        others = (one.column for one in self.findings if one.trait.does != finding.trait.does)
        return self.differs and not any(shows_sign(finding.trait, column) for column in others)


def contrasts_of(columns: Sequence[Column]) -> tuple[Contrast, ...]:
    found = []
    kinds = frozenset[str]().union(*(column.family.kinds for column in columns))
    for topic in (one for one in topics() if not kinds.isdisjoint(one.kinds)):
        about = [column for column in columns if not topic.kinds.isdisjoint(column.family.kinds)]
        about = [column for column in about if not column.is_a_cross]
        firsts = (next(filter(None, (_find(trait, column) for trait in topic.traits)), None) for column in about)
        findings = tuple(filter(None, firsts))
        if findings:
            rest = [column for column in about if all(finding.column is not column for finding in findings)]
            taken = {finding.trait for finding in findings}
            doubtful = tuple(column for column in rest if any(shows_sign(trait, column) for trait in taken))
            # Where every recipe takes one way or another, one whose sentence was not understood may take the same.
            if topic.either and any(trait.reads or "do" in trait.words for trait in taken) and _is_all_method(topic):
                doubtful = tuple(column for column in rest if column.english)
            doubtful += tuple(one for one in columns if one not in about and any(_find(trait, one) for trait in taken))
            doubtful += tuple(one.column for one in findings if _may_do_more(one, taken, topic))
            sure = [column for column in rest if all(_can_tell(trait, column) for trait in taken)]
            found.append(Contrast(topic, findings, tuple(one for one in sure if one not in doubtful), doubtful))
    return tuple(found)


def _is_all_method(topic: Topic) -> bool:
    return all(trait.reads or {"do", "says"} & set(trait.words) or "melts" in trait.foods for trait in topic.traits)


def _may_do_more(finding: Finding, taken: set[Trait], topic: Topic) -> bool:
    """A topic's earlier traits outrank its later ones, so a hint of one puts the finding in doubt."""
    earlier = (trait for trait in topic.traits[: topic.traits.index(finding.trait)] if trait in taken)
    return any(trait.does != finding.trait.does and shows_sign(trait, finding.column) for trait in earlier)


def speaks_of(column: Column, words: tuple[str, ...]) -> bool:
    """One of the words is anywhere in its text, be that a tip or another way."""
    return _has_any(column.wording, words)


def _has_any(lower: str, words: tuple[str, ...]) -> bool:
    return any(word in lower for word in words) and bool(_any_of(words).search(lower))


def lacks(column: Column, foods: FoodSet) -> bool:
    """Every line is known, and neither a line nor a step has anything that could be one of these."""
    return column.known and not _hints_at(column, foods)


def _hints_at(column: Column, foods: FoodSet) -> bool:
    if any(map(foods.could_be, column.listed)):
        return True
    # Reading the steps for their foods is slow, and a step seldom names one without a word of its usual name.
    named = not column.english or bool(foods.roles) or any(word in column.method for word in _words_of(foods))
    return named and any(food in foods for food in column.spoken_of)


@cache
def _words_of(foods: FoodSet) -> frozenset[str]:
    """The start of the last word of each food's name, its kinds included."""
    found, waiting = set(), [food_named(key) for key in foods.keys]
    while waiting:
        food = waiting.pop()
        found.add(food.key.lower().split()[-1][:4])
        waiting += kinds_of(food)
    return frozenset(found)


def _is_ruled_out(trait: Trait, column: Column) -> bool:
    if "nowhere" in trait.words and _has_any(column.method, trait.words["nowhere"]):
        return True
    if "lacks" in trait.foods and not _lacks_in_body(column, trait.foods["lacks"], trait):
        return True
    return "unmelted" in trait.foods and bool(_melting(column, trait.foods["unmelted"]))


def _find(trait: Trait, column: Column) -> Finding | None:
    finding, foods = Finding(column, trait), trait.foods
    if trait.reads:
        if not (quote := _read(trait, trait.reads, column)):
            return None
        finding = replace(finding, quotes=(quote,))
    for test in ("has", "also"):
        if test in foods:
            line = _listed(foods[test], trait, column, weighed=test == "has")
            if not line or ("chief" in trait.flags and is_outweighed(line, column)):
                return None
            finding = replace(finding, quotes=(*finding.quotes, line.text), line=finding.line or line)
    if _is_ruled_out(trait, column):
        return None
    if "melts" in foods:
        quote = _melting(column, foods["melts"])
        return replace(finding, quotes=(quote,)) if quote else None
    if "says" in trait.words:
        if not (quote := _said(trait, column)):
            return None
        finding = replace(finding, quotes=(*finding.quotes, quote))
    if names := trait.words.get("do"):
        # What cooks a custard comes after its eggs have gone in.
        since = column.first_used.get(finding.line.index, (0, 0)) if finding.line and "on" not in foods else (0, 0)
        named = ((step, act) for step, act in column.actions if act.name in names and step.index >= since[0])
        done = next(((step, act) for step, act in named if _is_done(trait, column, step, act)), None)
        if not done:
            return None
        quotes = dict.fromkeys((*finding.quotes, *quotes_for(column, *done, heat="heat" in trait.ranges)))
        finding = replace(finding, quotes=tuple(quotes), action=done[1])
    return finding


def quotes_for(column: Column, step: Step, action: Action, heat: bool = False) -> Iterator[str]:
    """The sentence of an action, and with `heat` the one that set the oven for it."""
    yield step.text[sentence_at(step.text, action.span[0])[0] : sentence_at(step.text, action.span[1] - 1)[1]]
    setting = next(((s, a) for s, a in column.actions if heat and a.temperature == action.temperature), None)
    if setting and setting[1] is not action:
        yield from quotes_for(column, *setting)


def _own_lines(column: Column, trait: Trait) -> Sequence[Line]:
    if "anywhere" in trait.flags:
        return column.lines
    sure = [line for line in column.body.lines if line.index not in column.body.doubtful]
    return sure if column.body.settled or not ("settled" in trait.flags or "topped" in column.family.kinds) else ()


def _listed(foods: FoodSet, trait: Trait, column: Column, weighed: bool) -> Line | None:
    """A line counts only if every alternative that it allows is one of these foods."""
    least, most = trait.ranges.get("grams", (0, float("inf"))) if weighed else (0, float("inf"))
    named_in_words = "{food}" in trait.does or "grams" in trait.ranges
    lines = [
        line
        for line in _own_lines(column, trait)
        if not line.optional and line.checked and (line.food in foods or len(line.resolved.wanted) > 1)
        if any(
            all(named.food in foods for named in choice)
            for choice in line.resolved.wanted[: 1 if named_in_words else 3]
        )
    ]
    fitting = [line for line in lines if least <= (line.grams or 0) <= most and line.ingredient.quantity is not None]
    return max(fitting, key=lambda line: line.grams or 0, default=None)


def _lacks_in_body(column: Column, foods: FoodSet, trait: Trait) -> bool:
    """Butter in the icing does not make a butter cake."""
    if not column.body.parted or "anywhere" in trait.flags:
        return lacks(column, foods)
    own = (named.food for line in column.body.lines for named in line.resolved.named if named.food)
    return column.known and column.body.settled and not any(map(foods.could_be, own))


def _melting(column: Column, foods: FoodSet) -> str:
    """The words that melt the largest line of a food in the dish's body."""
    lines = [line for line in column.body.lines if line.food in foods and line.grams]
    if not lines or not column.body.settled:
        return ""
    main = max(lines, key=lambda line: line.grams or 0)
    if main.index in column.body.doubtful and len(lines) > 1 and main.food and main.food.role == "fat":
        return ""
    if (
        column.english
        and re.search(r"(?i)(?<!not )\bmelted\b", main.text)
        and " or " not in main.ingredient.preparation
    ):
        return main.text
    for step, action in column.actions:
        early = not column.cooked_at or (step.index, action.span[0]) < column.cooked_at
        if (
            action.name == "melt"
            and early
            and not action.optional
            and {line.index for line in lines} & set(action.lines)
        ):
            return next(quotes_for(column, step, action))
    # "Add the butter and the chocolate, and warm until melted" has no verb for it.
    if column.english and (place := column.first_used.get(main.index)):
        text = column.recipe.directions[place[0]]
        sentence = text[slice(*sentence_at(text, place[1]))]
        if re.search(r"(?i)\buntil (?:\w+ ){0,3}melted\b", sentence) and not _HEDGE.search(sentence):
            return sentence
    return ""


@cache
def _any_of(phrases: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, phrases))})(?:s|d|ed|ing)?\b", re.I)


def _read(trait: Trait, pattern: re.Pattern[str], column: Column) -> str:
    unsaid = trait.words.get("unsaid", ())
    for one in column.sentences if column.english and pattern.search(column.method) else ():
        if pattern.search(one.lower) and not _A_CHOICE.search(one.lower) and not _has_any(one.lower, unsaid):
            actions = column.analysis.steps[one.step].actions
            chosen = any(act.optional or act.alternative for act in actions if one.start <= act.span[0] < one.end)
            chosen = chosen and not one.lower.startswith("reheat the oil")  # It is not about leftovers.
            if not chosen and not _OFFERED.search(column.recipe.directions[one.step], 0, one.start):
                return one.text
    return ""


def _said(trait: Trait, column: Column) -> str:
    for text in column.recipe.directions if column.english and speaks_of(column, trait.words["says"]) else ():
        for found in _any_of(trait.words["says"]).finditer(text):
            sentence = text[slice(*sentence_at(text, found.start()))]
            unsaid, names = trait.words.get("unsaid"), trait.words.get("names")
            if _OFFERED.search(text, 0, found.start()):
                continue
            if _HEDGE.search(sentence) or (unsaid and _any_of(unsaid).search(sentence)):
                continue
            if not names or _any_of(names).search(sentence):
                return sentence
    return ""


def _is_done(trait: Trait, column: Column, step: Step, action: Action) -> bool:
    if action.optional or action.alternative or action.subject == "equipment":
        return False
    # "Do not boil" and "no need to chill" have the verb too.
    if _DENIED.search(step.text, max(0, action.span[0] - 16), action.span[0] + 12):
        return False
    if "minutes" in trait.ranges:
        least, most = trait.ranges["minutes"]
        if not is_firm(step, action) or not least <= seconds_of(action) / 60 <= most:
            return False
    if "heat" in trait.ranges:
        least, most = trait.ranges["heat"]
        if not (action.temperature and action.temperature.certain and least <= action.temperature.celsius <= most):
            return False
        # A sponge's oven is not a filling's.
        if not column.cooked_at or (step.index, action.span[1]) < column.cooked_at:
            return False
        if len({round(one.temperature.celsius / 10) for _, one in column.actions if one.temperature}) > 1:
            return False
    return _is_on(trait, column, step, action) and _is_in_order(trait, column, (step.index, action.span[0]))


def _is_on(trait: Trait, column: Column, step: Step, action: Action) -> bool:
    own = column.body.lines if column.body.settled else column.lines
    objects = [line for line in own if line.index in action.lines]
    if "of" in trait.flags:
        in_body = not step.part or any(line.part == step.part for line in own)
        whole = action.subject == "dish" or (action.subject == "part" and action.part in _OTHER_PARTS)
        mixed = any(line.food in column.family.backbone and _used_by(column, line, step, action) for line in own)
        return in_body and whole and mixed
    if "with" in trait.foods and not any(
        line.food in trait.foods["with"] and any(use.line == line.index for use in step.uses) for line in own
    ):
        return False
    if "on" not in trait.foods or any(line.food in trait.foods["on"] for line in objects):
        return True
    in_the_pot = any(line.food in trait.foods["on"] and _used_by(column, line, step, action) for line in own)
    return "or" in trait.flags and action.subject == "dish" and in_the_pot


def _used_by(column: Column, line: Line, step: Step, action: Action) -> bool:
    return line.index in column.first_used and column.first_used[line.index] < (step.index, action.span[1])


def _is_in_order(trait: Trait, column: Column, place: tuple[int, int]) -> bool:
    if "before" in trait.flags:
        return column.cooked_at is not None and place < column.cooked_at
    if "after" not in trait.flags:
        return True
    stage = trait.flags["after"]
    ends = [
        (step.index, action.span[0])
        for step, action in column.actions
        if is_cooking(action.name) and not action.optional
        if {"bake": action.name == "bake", "braising": seconds_of(action) >= 3600}.get(stage, True)
    ]
    return bool(ends) and place > (ends[-1] if stage in ("bake", "all") else ends[0])


def shows_sign(trait: Trait, column: Column) -> bool:
    """It may have the trait in words that were not understood, or in a lesser form."""
    if speaks_of(column, trait.words.get("hint", ())):
        return True
    if trait.reads:
        return False
    if "says" in trait.words:
        return speaks_of(column, trait.words["says"])
    if "melts" in trait.foods:
        return _may_melt(column, trait.foods["melts"])
    if "listed" in trait.flags:
        return any(food in trait.foods["has"] for food in column.listed)
    if "has" in trait.foods:
        return _hints_at(column, trait.foods["has"])
    if "do" in trait.words:
        like = [(step, action) for step, action in column.actions if action.name in trait.words["do"]]
        if "heat" in trait.ranges:
            least, most = trait.ranges["heat"]
            heats = [action.temperature.celsius for _, action in like if action.temperature]
            return not heats or any(least <= heat <= most for heat in heats)
        if "minutes" in trait.ranges and like:
            return any(_is_in_order(trait, column, (step.index, action.span[0])) for step, action in like)
        return bool(like) or speaks_of(column, tuple(word for name in trait.words["do"] for word in hints_of(name)))
    if "lacks" in trait.foods:
        return not any(food in trait.foods["lacks"] for food in column.listed)
    return not column.known


def _may_melt(column: Column, foods: FoodSet) -> bool:
    """A line or a step that speaks of melting or heating also names the food, or the steps cannot be read."""
    texts = (*column.recipe.ingredients, *column.recipe.directions)
    melting = (text.lower() for text in texts if _MELTING.search(text))
    return not column.english or any(key in text for text in melting for key in foods.keys)


def _can_tell(trait: Trait, column: Column) -> bool:
    if trait.reads:
        return False
    if "has" in trait.foods and "says" not in trait.words:
        return column.known
    return column.english and not column.stops_short and not column.unread
