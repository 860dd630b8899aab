"""When to start the pick. All of it is quoted, so it needs no knowledge of the dish."""

from collections.abc import Iterator

from assistant.plan.drafting.evidence import Weighed, point_of
from kitchen.comparison.cards import overlong_step
from kitchen.comparison.columns import Column
from kitchen.comparison.waits import NIGHT, told, waits_of
from kitchen.draft import Evidence
from kitchen.measures.timers import write_minutes

HOUR, HALF_A_DAY = 3600, 4 * 3600
"""In seconds. The second is of the hours in which one cooks."""
LATE = 1.25
"""A wait and a cooking that take this many times the stated time make a point."""


def time_points(base: Column) -> Iterator[Weighed]:
    """A wait that a recipe's stated time has no room for is the surest way to a late dinner."""
    waits, stated = waits_of(base), base.recipe.minutes
    total = sum(wait.seconds for wait in waits)
    says = f"{base.called} says {write_minutes(stated)}, but" if stated else ""
    if quote := overlong_step(base):
        yield 9.5, point_of(f"Allow more time. {says} one step alone is longer: “{quote}”.", [Evidence(base.id, quote)])
        return
    if stated:
        late = total >= 60 * stated or bool(base.overrun and base.overrun.minutes >= LATE * stated)
    else:
        # The cook reads the first step before anything else.
        late = total >= HALF_A_DAY or any(wait.step > base.sentences[0].step for wait in waits if wait.seconds)
    if late and total >= HOUR:
        start = "early" if total < HALF_A_DAY else "in the morning" if total < NIGHT else "the day before"
        night = total >= HALF_A_DAY or any(word in wait.length for wait in waits for word in ("preferably", "ideally"))
        steps = f"{says} its steps" if stated else f"The steps of {base.called}"
        said = f"Start {start}{', or the day before' * (night and total < NIGHT)}. {steps} include {told(waits)}."
        yield 9.5, point_of(said, [Evidence(base.id, wait.quote) for wait in waits])
