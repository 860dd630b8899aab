"""Covers for coming days, from a restaurant's own past. docs/forecasting.md has the method and its figures.

Importing this package loads neither numpy nor the holiday calendars; `forecast` does.
"""

from collections.abc import Mapping, Sequence
from datetime import date

from restaurant.forecasting.values import Backtest, Booking, DayForecast, Forecast

__all__ = ["Backtest", "Booking", "DayForecast", "Forecast", "forecast"]


def forecast(
    history: Mapping[date, float], days: Sequence[date], country: str = "", bookings: Sequence[Booking] = ()
) -> Forecast:
    """Covers on each of `days` if the restaurant opens, from the records before the first of them.

    A day that is missing from `history`, or is 0, counts as closed. `country` is an ISO code, perhaps with a region
    (`GB`, `DE-BW`). Raises BadInput for an unknown country, and when there is no earlier record.
    """
    from restaurant.forecasting.blend import blended_forecast

    return blended_forecast(history, days, country, bookings)
