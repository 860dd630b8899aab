from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Booking:
    """One that stands: not cancelled."""

    day: date
    covers: int
    made_on: date | None = None


@dataclass(frozen=True, slots=True)
class DayForecast:
    day: date
    covers: float
    """The median: as likely too high as too low. Order stock from `high`."""
    low: float
    high: float
    """With `low`, an 80% band."""
    weekday_effect: float
    """This weekday against the average open day: 0.25 is a quarter busier."""
    holiday: str = ""
    """Such as "Boxing Day" or "Eve of Boxing Day"."""
    booked: int = 0


@dataclass(frozen=True, slots=True)
class Backtest:
    """How the same method did on the latest open days, each forecast from 1 to 7 days before it."""

    days: int
    error: float | None
    """The sum of absolute errors over the sum of covers (WAPE). None with too little history to tell."""
    plain_error: float | None
    """That of the mean of the last eight same weekdays."""


@dataclass(frozen=True, slots=True)
class Forecast:
    days: tuple[DayForecast, ...]
    backtest: Backtest
    history_days: int
    """Open days that it rests on."""
    last_day: date
