"""What the calendar says about a day's trade."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

import holidays
import numpy as np
from numpy.typing import NDArray

from trivet.errors import BadInput

Numbers = NDArray[np.float64]

FRIDAY, SATURDAY, SUNDAY = 4, 5, 6
HOLIDAY_LIKENESS, EVE_LIKENESS = 0.8, 0.6
DAY = timedelta(1)


@cache
def holidays_of(country: str) -> Mapping[date, str]:
    if not country:
        return {}
    code, _, region = country.strip().upper().partition("-")
    try:
        return holidays.country_holidays(code, subdiv=region or None, language="en_US")
    except (NotImplementedError, TypeError):
        raise BadInput(f"{country!r} is not a known country. Use an ISO code such as US, GB or DE-BW.") from None


def holiday_name(day: date, country: str) -> str:
    calendar = holidays_of(country)
    return calendar.get(day) or (f"Eve of {calendar[day + DAY]}" if day + DAY in calendar else "")


@dataclass(frozen=True)
class Days:
    number: NDArray[np.int64]
    weekday: NDArray[np.int64]
    acts_like: Numbers
    """A row of seven weights per day. They let a holiday borrow from weekends before any holiday has been seen."""
    holiday: Numbers
    eve: Numbers
    festive: Numbers
    """The party weeks of December."""
    month_phase: Numbers
    """From -0.5 on the 1st to 0.5 at the month's end: trade follows pay days."""
    date_of_year: NDArray[np.int64]


@cache
def _traits(day: date, country: str) -> tuple[float, ...]:
    calendar, weekday = holidays_of(country), day.weekday()
    is_holiday, is_eve = day in calendar, day + DAY in calendar
    day_off, lie_in = is_holiday or weekday >= SATURDAY, is_eve or weekday in (FRIDAY, SATURDAY)
    like = {(True, True): SATURDAY, (True, False): SUNDAY, (False, True): FRIDAY}.get((day_off, lie_in), weekday)
    likeness = HOLIDAY_LIKENESS if is_holiday else EVE_LIKENESS
    weights = [likeness * (other == like) + (1 - likeness) * (other == weekday) for other in range(7)]
    festive = day.month == 12 and 8 <= day.day <= 30
    return (*weights, is_holiday, is_eve, festive, (day.day - 15.5) / 30, day.month * 32 + day.day)


def describe(days: Sequence[date], country: str) -> Days:
    traits = np.array([_traits(day, country) for day in days])
    number = np.array([day.toordinal() for day in days])
    holiday, eve, festive, month_phase, date_of_year = traits[:, 7:].T
    return Days(number, (number - 1) % 7, traits[:, :7], holiday, eve, festive, month_phase, date_of_year.astype(int))
