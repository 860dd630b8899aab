"""Blend three ideas of the trade by their recent errors, and take the band from the blend's own past errors."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from restaurant.forecasting.bookings import booked_covers, booking_signal
from restaurant.forecasting.calendar import Days, Numbers, describe, holiday_name
from restaurant.forecasting.process import SEASONAL, STEADY, USUAL, Process
from restaurant.forecasting.values import Backtest, Booking, DayForecast, Forecast
from trivet.errors import BadInput

WINDOW = timedelta(380)
"""A little over a year, so that last year's same date counts."""
MAX_DAYS = 366
HORIZONS = np.arange(1, 8)
WARM_UP = 14
"""Open days before forecasts of the past are good enough to learn from."""
BACKTEST_DAYS = 56
BLEND_SPAN, BLEND_SHARPNESS = 40, 10
BAND_SPAN = 90
USUAL_MISS, USUAL_MISS_DAYS = 0.2, 3
"""What the band assumes on the log scale, and how many days of real errors that assumption is worth."""
BAND = (0.095, 0.905)
"""A little wider than 80%, since the quantiles are themselves estimates."""


@cache
def _threads() -> ThreadpoolController:
    return ThreadpoolController()


def _recency(ages: Numbers, span: float) -> Numbers:
    return np.asarray(np.exp(-(ages - ages.min()) / span))


def _blend(forecasts: Numbers, known: Numbers, days: Days) -> Numbers:
    """`forecasts` is by idea, day and horizon. Each day's weights come from errors at least a week old."""
    count = len(known)
    errors = np.abs(forecasts[:, :count] - known[:, None]).mean(axis=2)
    errors[:, :WARM_UP] = 0
    growth = _recency((days.number[count - 1] - days.number[:count]).astype(float), BLEND_SPAN)
    running = np.cumsum(errors * growth, axis=1) + USUAL_MISS * USUAL_MISS_DAYS * growth
    settled = np.searchsorted(days.number[:count], days.number - HORIZONS[-1], "right") - 1
    settled[count:] = count - 1
    recent = running[:, np.maximum(settled, 0)]
    weights = (recent.min(axis=0) / recent) ** BLEND_SHARPNESS
    return np.asarray((forecasts * weights[:, :, None]).sum(axis=0) / weights.sum(axis=0)[:, None])


def _band(blend: Numbers, known: Numbers, days: Days) -> Numbers:
    """The low and high offsets of each coming day, on the log scale."""
    count = len(known)
    misses = (known[:, None] - blend[:count])[WARM_UP:]
    ahead = days.number[count:] - days.number[count - 1]
    widening = np.sqrt(1 + np.clip(ahead - HORIZONS[-1], 0, 120) / 90)
    if len(misses) < HORIZONS[-1]:
        return np.outer(widening, [-1.6 * USUAL_MISS, 1.6 * USUAL_MISS])
    weights = _recency((days.number[count - 1] - days.number[WARM_UP:count]).astype(float), BAND_SPAN)
    sizes = np.abs(misses).mean(axis=1) + 1e-6
    # Some weekdays are harder to foresee than others; each one's own record is pulled towards that of all.
    past_weekdays, typical = days.weekday[WARM_UP:count], np.average(sizes, weights=weights)
    spread = (np.bincount(past_weekdays, sizes * weights, 7) + 8 * typical) / (
        np.bincount(past_weekdays, weights, 7) + 8
    )
    scaled = (misses / spread[past_weekdays, None]).ravel()
    edges = np.quantile(scaled, BAND, weights=np.repeat(weights, len(HORIZONS)), method="inverted_cdf")
    edges = np.array([min(edges[0], 0), max(edges[1], 0)]) * (1 + USUAL_MISS_DAYS / len(misses))
    return np.outer(spread[days.weekday[count:]] * widening, edges)


def plain_mean(history: Mapping[date, float], day: date) -> float | None:
    """The yardstick: the mean of the last eight same weekdays, within half a year."""
    same = [history[earlier] for week in range(1, 27) if (earlier := day - timedelta(weeks=week)) in history][:8]
    return sum(same) / len(same) if same else None


def _backtest(history: Mapping[date, float], predicted: Numbers) -> Backtest:
    tested = list(zip(history, predicted, strict=True))[WARM_UP:][-BACKTEST_DAYS:]
    scored = [(history[day], guess, plain) for day, guess in tested if (plain := plain_mean(history, day)) is not None]
    if len(scored) < HORIZONS[-1]:
        return Backtest(len(scored), None, None)
    total = sum(actual for actual, _, _ in scored)
    error = sum(float(np.abs(guess - actual).mean()) for actual, guess, _ in scored)
    return Backtest(len(scored), error / total, sum(abs(plain - actual) for actual, _, plain in scored) / total)


def _weekday_effects(covers: Numbers, days: Days) -> Numbers:
    recent, weekdays = covers[-84:], days.weekday[: len(covers)][-84:]
    counts = np.bincount(weekdays, minlength=7)
    return np.where(counts, np.bincount(weekdays, recent, 7) / np.maximum(counts, 1) / recent.mean() - 1, 0)


def _usable(history: Mapping[date, float], coming: Sequence[date]) -> dict[date, float]:
    if not 0 < len(coming) <= MAX_DAYS:
        raise BadInput(f"A forecast is for 1 to {MAX_DAYS} days.")
    open_days = sorted(day for day, covers in history.items() if day < coming[0] and covers > 0)
    if not open_days:
        raise BadInput(f"There is no record of covers before {coming[0]} to forecast from.")
    return {day: history[day] for day in open_days if open_days[-1] - day <= WINDOW}


def blended_forecast(
    history: Mapping[date, float], wanted: Sequence[date], country: str, bookings: Sequence[Booking]
) -> Forecast:
    coming = sorted(set(wanted))
    history = _usable(history, coming)
    past, covers = list(history), np.array(list(history.values()), dtype=float)
    days, count = describe([*past, *coming], country), len(past)
    # The offset keeps a nearly empty day from looking like a catastrophe on the log scale.
    offset = float(np.median(covers[:56])) / 2
    known = np.log(covers + offset)
    origins = np.searchsorted(days.number[:count], days.number[:, None] - HORIZONS, "right") - 1
    origins[count:] = count - 1
    # These matrices are small: more threads only wait for each other, for long on a busy machine.
    with _threads().limit(limits=1):
        process = Process(days, known, booking_signal(bookings, past, coming, 2 * offset))
        process.discount_outliers()
        blend = _blend(
            np.stack([process.forecasts(trade, origins) for trade in (STEADY, USUAL, SEASONAL)]), known, days
        )
    middle = blend[count:, :1]
    figures = np.exp(np.hstack([middle, middle + _band(blend, known, days)])) - offset
    figures = np.maximum(figures, [covers.min() / 2, 0, covers.min()])
    booked, effects = booked_covers(bookings), _weekday_effects(covers, days)
    forecasts = []
    for day, (expected, low, high) in zip(coming, figures.tolist(), strict=True):
        if booked[day] > expected:
            expected, low, high = booked[day], max(low, 0.85 * booked[day]), high + booked[day] - expected
        effect, holiday = float(effects[day.weekday()]), holiday_name(day, country)
        forecasts.append(DayForecast(day, expected, low, high, effect, holiday, booked[day]))
    return Forecast(tuple(forecasts), _backtest(history, np.exp(blend[:count]) - offset), count, past[-1])
