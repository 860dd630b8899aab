"""Made-up daily covers, for the forecast's benchmark and tests."""

import math
import random
from datetime import date, timedelta

WEEK = (0.7, 0.8, 0.9, 1.0, 1.4, 1.6, 1.1)


def made_up_trade(seed: int, first: date, days: int, size: float = 60, season: float = 0.0) -> dict[date, float]:
    """A weekly shape on a wandering level, with noise and a few short days. `season` is the yearly swing, up to 1."""
    dice, level, covers = random.Random(seed), 0.0, {}
    for day in (first + timedelta(number) for number in range(days)):
        level = 0.98 * level + dice.gauss(0, 0.02)
        swing = 1 + season * math.sin(day.toordinal() * 2 * math.pi / 365.25)
        luck = dice.lognormvariate(level, 0.15) * (0.3 if dice.random() < 0.02 else 1)
        covers[day] = float(max(1, round(size * swing * WEEK[day.weekday()] * luck)))
    return covers
