"""How long a recipe says that it takes, and whether the times in its own steps bear that out, in any language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kitchen.analysis import Analysis
from kitchen.analysis.steps import Action, Step
from kitchen.analysis.steps.cues import action_traits
from kitchen.food.vocabulary import ENGLISH
from kitchen.measures.timers import Timer, timers_in

SLACK, LEAST_OVER = 1.1, 8
"""The steps must take this many times the stated time, and this many minutes more, to gainsay it."""
MOST_OF_IT = 0.75
"""A step with this share of all the time is named alone."""
LONG, A_DAY = 1800, 86400
"""In seconds. A time with no known verb counts from the first; from the second it is likely to be about keeping."""
SENTENCE_END = re.compile(r"(?<=[.!?])(?<!approx\.)(?<!\bmin\.)(?<!tbsp\.)(?<!tsp\.)(?<!\boz\.)\s+(?=[^a-z\d])")
_ON_CONDITION = re.compile(r"(?i)\bif\b")
_AT_MOST = re.compile(r"(?i)\b(?:up to|no (?:more|longer) than|within|maximum|max|ahead|in advance|keeps?|stored?)\b")
_AT_LEAST = re.compile(r"(?i)\b(?:at least|a minimum of) $")
_ASIDE = re.compile(
    r"(?i)(?:^|\. )\(?(?:meanwhile|while|at the same time|in the meantime|I (?:like|prefer) to|check at"
    r"|for the \w{1,12} version|for (?:an? (?:\w{3,12}er|more)|(?:the )?best))\b"
)
"""What follows in the step is done during something else, or is the author's liking."""
_OR_ELSE = re.compile(r"(?i)\bor (?:\w{1,12} ){0,3}$")


@dataclass(frozen=True, slots=True)
class Overrun:
    minutes: int
    quotes: tuple[str, ...]
    """The one step that takes this long, or a wait and a cooking that do together."""


def overrun_of(analysis: Analysis) -> Overrun | None:
    """None when the recipe states no time, or its steps fit into it.

    Only the longest wait and the longest cooking are added, since two of a kind are often alternatives or a repeat.
    """
    stated = analysis.recipe.minutes
    timed = sum(one.time.seconds for step in analysis.steps for one in step.actions if one.time) if stated else 0
    if not stated or (analysis.language == ENGLISH and timed <= 60 * stated):
        return None
    longest = {kind: (step, timer) for kind, step, timer in sorted(_timed(analysis), key=lambda one: one[2].seconds)}
    pair = [longest[kind] for kind in ("wait", "cooking") if kind in longest]
    single = sorted(longest.values(), key=lambda one: one[1].seconds)[-1:]
    both, most = (sum(timer.seconds for _, timer in timed) // 60 for timed in (pair, single))
    alone = most >= both or most > max(stated, MOST_OF_IT * both)
    if max(both, most) <= max(SLACK * stated, stated + LEAST_OVER):
        return None
    told = single if alone else pair
    quotes = tuple(step.text[slice(*sentence_at(step.text, timer.place[0]))] for step, timer in told)
    return Overrun(most if alone else both, quotes)


def _timed(analysis: Analysis) -> Iterator[tuple[str, Step, Timer]]:
    for step in analysis.steps:
        for action in step.actions:
            start = action.time.place[0] if action.time else 0
            if not action.time or not is_firm(step, action) or _ASIDE.search(step.text, 0, start):
                continue
            if not _OR_ELSE.search(step.text, max(0, start - 45), start):
                traits = action_traits()[action.name]
                waits = "waiting" in traits or analysis.language != ENGLISH
                yield "cooking" if "heat" in traits else "wait" if waits else "unknown", step, action.time
        # Fewer verbs are known in other languages, and the last step is where advice on keeping stands.
        if analysis.language != ENGLISH and step is not analysis.steps[-1]:
            owned = {one.time.place for one in step.actions if one.time}
            loose = (one for one in timers_in(step.text) if one.place not in owned and LONG <= one.seconds < A_DAY)
            yield from (("unknown", step, timer) for timer in loose)


def is_firm(step: Step, action: Action) -> bool:
    """It has a time, and that is neither a choice, a limit nor advice on keeping."""
    if not action.time or action.optional or action.way > 1 or action.subject == "equipment":
        return False
    start, end = sentence_at(step.text, action.time.place[0])
    if _ON_CONDITION.search(step.text, start, end):
        return False
    return not _is_a_limit(step.text, action.time)


def _is_a_limit(text: str, timer: Timer) -> bool:
    """It is the longest that something may be left or kept. "Store for at least 6 hours" is no such thing."""
    start, _ = sentence_at(text, timer.place[0])
    if _is_a_minimum(text, timer):
        return False
    return bool(_AT_MOST.search(text, start, timer.place[1]) or _AT_MOST.match(text, timer.place[1] + 1))


def _is_a_minimum(text: str, timer: Timer) -> bool:
    return bool(_AT_LEAST.search(text, max(0, timer.place[0] - 15), timer.place[0]))


def sentence_at(text: str, place: int) -> tuple[int, int]:
    start = 0
    for gap in SENTENCE_END.finditer(text):
        if gap.start() > place:
            return start, gap.start()
        start = gap.end()
    return start, len(text)
