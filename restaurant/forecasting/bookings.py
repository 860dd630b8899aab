"""Bookings on hand, as a sign of how a day will go."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

import numpy as np

from restaurant.forecasting.calendar import Numbers
from restaurant.forecasting.values import Booking

FEWEST_BOOKED_DAYS = 10


def booked_covers(bookings: Sequence[Booking]) -> Counter[date]:
    booked: Counter[date] = Counter()
    for booking in bookings:
        booked[booking.day] += booking.covers
    return booked


def booking_signal(bookings: Sequence[Booking], past: Sequence[date], coming: Sequence[date], scale: float) -> Numbers:
    """For each past and coming day, how far its bookings stand above the usual for its weekday.

    Past days count only what was booked as far ahead as the first coming day is now. Where the records don't say when
    bookings were made, a thin book may simply be unfinished, so it can raise the forecast but not lower it.
    """
    lead, signal = (coming[0] - past[-1]).days, np.zeros(len(past) + len(coming))
    early = [one for one in bookings if one.day >= coming[0] or not one.made_on or (one.day - one.made_on).days >= lead]
    booked = booked_covers(early)
    booked_days = [day for day in past if booked[day]]
    if len(booked_days) < FEWEST_BOOKED_DAYS:
        return signal
    days = [*past, *coming]
    sizes = np.log1p(np.array([booked[day] for day in days]) / scale)
    weekdays = np.array([day.weekday() for day in days])
    # Outside the span of the booking records, no booking means no record.
    recorded = np.array([booked_days[0] <= day <= max(booked) for day in days])
    for weekday in range(7):
        same = recorded & (weekdays == weekday)
        if same[: len(past)].any():
            signal[same] = sizes[same] - sizes[: len(past)][same[: len(past)]].mean()
    if not all(one.made_on for one in bookings):
        signal[len(past) :] = np.maximum(signal[len(past) :], 0)
    return signal * 3
