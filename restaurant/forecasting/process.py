"""A Gaussian process on log covers: a drifting level, a drifting weekly shape, and effects of the calendar.

With the days in order, one Cholesky factor holds the forecast of every day from every earlier day. So the backtest, the
blend and the band cost no further fits. All sizes are standard deviations on the log scale; all spans are days.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from restaurant.forecasting.calendar import FRIDAY, Days, Numbers

NOISE = 0.36
REGULAR = 0.05
"""A trade that changes by less than this from week to week, a canteen's say, is taken nearer its word."""
WEEKDAY, WEEKDAY_SPAN = 0.45, 1500
MIDWEEK, HOLIDAY, EVE, FESTIVE, PAY_DAY, SAME_DATE, BOOKINGS = 0.3, 0.15, 0.12, 0.18, 0.15, 0.1, 0.3
USUAL_FESTIVE_LIFT, USUAL_PAY_DAY_LIFT = 0.08, 0.07
OUTLIER = 1.2
"""A miss beyond this many typical misses weighs less and less."""
SLUMP = 1.5
"""A slump counts as an outlier sooner than a rush: it is often a short day or a gap in the records."""


@dataclass(frozen=True)
class Trade:
    """One idea of how a restaurant's level moves."""

    drift: float
    mood: float
    """Ups and downs of a few weeks."""
    season: float = 0.0
    """A smooth swing, whose slope carries on."""


STEADY, USUAL, SEASONAL = Trade(0.15, 0.05), Trade(0.25, 0.1), Trade(0.25, 0.1, season=0.8)


class Process:
    """Over the `known` past days and the days to forecast, which follow them in `days`."""

    def __init__(self, days: Days, known: Numbers, bookings: Numbers) -> None:
        self.count = len(known)
        self.lag = np.abs(days.number[:, None] - days.number)
        self.spans = np.arange(self.lag.max() + 1)
        self.prior = np.median(known[:28]) + USUAL_FESTIVE_LIFT * days.festive + USUAL_PAY_DAY_LIFT * days.month_phase
        self.known = known - self.prior[: self.count]
        effects = np.column_stack(
            [
                MIDWEEK * days.acts_like[:, :FRIDAY].sum(axis=1),
                HOLIDAY * days.holiday,
                EVE * days.eve,
                FESTIVE * days.festive,
                PAY_DAY * days.month_phase,
                BOOKINGS * bookings,
            ]
        )
        self.calendar = (WEEKDAY**2 * np.exp(-self.spans / WEEKDAY_SPAN)).take(self.lag)
        self.calendar *= days.acts_like @ days.acts_like.T
        self.calendar += effects @ effects.T
        self.calendar[days.date_of_year[:, None] == days.date_of_year] += SAME_DATE**2
        self.noise = np.full(len(days.number), (NOISE * self._irregularity(known)) ** 2)

    def _irregularity(self, known: Numbers) -> float:
        later, earlier = np.nonzero(np.tril(self.lag[: self.count, : self.count] == 7))
        if len(later) < 14:
            return 1
        return float(np.clip(np.abs(known[later] - known[earlier]).mean() / REGULAR, 0.1, 1))

    def _factor(self, trade: Trade) -> tuple[Numbers, Numbers]:
        """The factor's columns of the known days, and those days' standardised surprises."""
        spans, size = self.spans, len(self.lag)
        level = 1 + trade.drift**2 * np.exp(-spans / 200) + trade.mood**2 * np.exp(-spans / 20)
        level += trade.season**2 * (1 + spans / 50) * np.exp(-spans / 50)
        # The observations ride along as a last row, which the factorisation turns into the surprises.
        joint = np.zeros((size + 1, size + 1))
        np.add(self.calendar, level.take(self.lag), out=joint[:size, :size])
        joint[range(size), range(size)] += self.noise
        joint[size, : self.count] = self.known
        joint[size, size] = 1e12
        factor = np.linalg.cholesky(joint).astype(np.float64, copy=False)
        return factor[:size, : self.count], factor[size, : self.count]

    def discount_outliers(self) -> None:
        """Each day is judged by the days before it, so that the backtest stays honest."""
        _, surprises = self._factor(USUAL)
        misses = np.abs(surprises) / max(float(np.median(np.abs(surprises))) / 0.6745, 1e-6)
        self.noise[: self.count] *= np.maximum(1, misses * np.where(surprises < 0, SLUMP, 1) / OUTLIER) ** 1.5

    def forecasts(self, trade: Trade, origins: NDArray[np.int64]) -> Numbers:
        """`origins[day, k]` is the last known day to forecast `day` from, or -1 for none."""
        factor, surprises = self._factor(trade)
        running = np.cumsum(factor * surprises, axis=1)
        reached = np.where(origins >= 0, np.take_along_axis(running, origins, axis=1), 0)
        return np.asarray(reached + self.prior[:, None])
