"""What a recipe asks of a cook beyond its list: equipment and an oven. Each rests on a quoted sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from kitchen.analysis.steps.cues import action_traits
from kitchen.comparison.columns import Column, seconds_of
from kitchen.comparison.food_sets import DATA, fields_of
from kitchen.comparison.timing import is_firm
from kitchen.comparison.waits import waits_of
from kitchen.food.data_files import entries, lines_of

_ANOTHER_WAY = re.compile(
    r"\b(?:if|or(?! until)|too|also|optional\w*|can|could|may|alternative\w*|instead|without|no need|not|don['’]t"
    r"|either|method|version|recommend\w*)\b"
)
_DOES_WITHOUT = re.compile(r"\b(?:no|not|without|don['’]t|instead|alternative\w*)\b")


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    """With its article."""
    words: tuple[str, ...]
    rarity: int
    """From 1, for what many kitchens have, to 3."""
    unless: tuple[str, ...]
    """With one of these in the steps, the recipe may have a way without it."""


@dataclass(frozen=True, slots=True)
class Demands:
    tools: tuple[tuple[Tool, str], ...] = ()
    """Each with its sentence, the rarest first."""
    oven: str = ""
    """The sentence that cooks something in the oven, if the recipe gives no other way."""

    @property
    def rarity(self) -> int:
        return max((tool.rarity for tool, _ in self.tools), default=0)


@cache
def tools() -> tuple[Tool, ...]:
    rows = map(fields_of, lines_of(DATA / "equipment.txt"))
    return tuple(
        Tool(name, tuple(entries(words)), int(rarity), tuple(entries(unless))) for name, words, rarity, unless in rows
    )


@lru_cache(maxsize=32)
def demands_of(column: Column) -> Demands:
    """Nothing is known of a recipe that is not in English."""
    if not column.english:
        return Demands()
    needed = [(tool, quote) for tool in tools() if (quote := _needing(tool, column))]
    return Demands(tuple(sorted(needed, key=lambda pair: -pair[0].rarity)), _in_the_oven(column))


def also_mentioned(column: Column, columns: Sequence[Column]) -> Iterator[tuple[Tool, str]]:
    """Rare equipment that another recipe needs, and that this one names less firmly and gives no way around."""
    theirs = dict.fromkeys(tool for one in columns for tool, _ in demands_of(one).tools if tool.rarity > 1)
    own = {tool for tool, _ in demands_of(column).tools}
    for tool in theirs:
        if tool not in own and column.english and not any(word in column.method for word in tool.unless):
            naming = [one for one in column.sentences if any(word in one.lower for word in tool.words)]
            if naming and not any(_DOES_WITHOUT.search(one.lower) for one in naming):
                yield tool, naming[0].text


def leaves_out_waits(column: Column) -> bool:
    """Waits may overlap, so this is said only when one of them alone fills the stated time."""
    stated = column.recipe.minutes
    return bool(stated and any(wait.seconds >= stated * 60 for wait in waits_of(column)))


def _needing(tool: Tool, column: Column) -> str:
    if not any(word in column.method for word in tool.words) or any(word in column.method for word in tool.unless):
        return ""
    naming = [one for one in column.sentences if any(word in one.lower for word in tool.words)]
    return "" if not naming or any(_offers_another_way(one.lower) for one in naming) else naming[0].text


def _offers_another_way(sentence: str) -> bool:
    """ "If your machine's instructions differ" is no way to do without the machine."""
    return bool(_ANOTHER_WAY.search(re.sub(r"\([^()]*instructions[^()]*\)", "", sentence)))


def _in_the_oven(column: Column) -> str:
    if any(action.way for _, action in column.actions if "heat" in action_traits()[action.name]):
        return ""
    for step, action in column.actions:
        if action.name in ("bake", "roast") and action.temperature and is_firm(step, action) and seconds_of(action):
            around = (one for one in column.sentences if one.step == step.index and one.end > action.span[0])
            return next((one.text for one in around), "")
    return ""
