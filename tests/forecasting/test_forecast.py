import random
from datetime import date, timedelta

import pytest

from benchmarks.trade import made_up_trade
from restaurant.forecasting import Booking, forecast
from restaurant.forecasting.blend import plain_mean
from trivet.errors import BadInput

FIRST = date(2025, 1, 6)


def week_from(day):
    return [day + timedelta(ahead) for ahead in range(7)]


def rolling(trade, origins):
    """Each forecast day with what happened and what the eight-week mean said."""
    for number in origins:
        days = week_from(FIRST + timedelta(number))
        for day in forecast(trade, days).days:
            yield day, trade[day.day], plain_mean(trade, day.day)


def test_it_follows_a_seasonal_trade_that_the_mean_lags():
    results = list(rolling(made_up_trade(1, FIRST, 500, season=0.7), range(120, 480, 18)))
    error = sum(abs(day.covers - actual) for day, actual, _ in results)
    assert error < 0.7 * sum(abs(plain - actual) for _, actual, plain in results)


def test_the_band_holds_about_four_days_in_five():
    results = [row for seed in range(4) for row in rolling(made_up_trade(seed, FIRST, 250), range(90, 240, 10))]
    assert 0.74 < sum(day.low <= actual <= day.high for day, actual, _ in results) / len(results) < 0.86


def test_records_from_the_first_wanted_day_on_are_not_used():
    trade, days = made_up_trade(2, FIRST, 200), week_from(FIRST + timedelta(100))
    assert forecast(trade, days) == forecast({day: covers for day, covers in trade.items() if day < days[0]}, days)


def test_a_closed_day_is_missing_and_not_zero():
    trade, days = made_up_trade(3, FIRST, 140), week_from(FIRST + timedelta(140))
    with_zeros = {day: covers * (day.weekday() != 0) for day, covers in trade.items()}
    result = forecast(with_zeros, days)
    assert result == forecast({day: covers for day, covers in trade.items() if day.weekday() != 0}, days)
    assert result.days[0].covers > 20
    assert result.days[5].weekday_effect > 0.25


def test_one_wild_day_hardly_moves_it():
    trade, days = made_up_trade(4, FIRST, 140), week_from(FIRST + timedelta(140))
    calm, wild = (forecast(history, days).days[0].covers for history in (trade, {**trade, days[0] - timedelta(7): 900}))
    assert wild == pytest.approx(calm, rel=0.1)


def test_a_holiday_monday_is_busier_and_named():
    trade, memorial_day = made_up_trade(5, FIRST, 140), date(2025, 5, 26)
    (plain,), (holiday,) = (forecast(trade, [memorial_day], country).days for country in ("", "US"))
    assert holiday.holiday == "Memorial Day" and holiday.covers > 1.1 * plain.covers


def test_bookings_on_hand_move_it_and_set_its_floor():
    dice, day = random.Random(6), FIRST + timedelta(140)
    parties = {past: dice.choice((2, 4, 10, 30)) for past in made_up_trade(6, FIRST, 140)}
    trade = {past: covers + parties[past] for past, covers in made_up_trade(6, FIRST, 140).items()}
    book = [Booking(past, covers, past - timedelta(3)) for past, covers in parties.items()]
    thin, full, packed = (forecast(trade, [day], "", [*book, Booking(day, n, FIRST)]).days[0] for n in (2, 30, 300))
    assert thin.covers + 15 < full.covers
    assert (packed.booked, packed.covers) == (300, 300) and packed.low <= 300 <= packed.high


@pytest.mark.parametrize("length", [1, 2, 8, 15, 22, 60])
@pytest.mark.parametrize("gap", [0, 3000])
def test_short_flat_or_old_history_still_gives_an_ordered_band(length, gap):
    result = forecast({FIRST + timedelta(n): 40 for n in range(length)}, week_from(FIRST + timedelta(length + gap)))
    assert all(0 <= day.low <= day.covers <= day.high and 30 < day.covers < 55 for day in result.days)
    assert (result.backtest.error is None) == (length < 21)


def test_no_history_and_an_unknown_country_are_named():
    with pytest.raises(BadInput, match="no record"):
        forecast({FIRST: 10}, [FIRST])
    with pytest.raises(BadInput, match="Narnia"):
        forecast({FIRST: 10}, [FIRST + timedelta(1)], "Narnia")


def test_a_trade_that_never_varies_is_forecast_as_it_is():
    week = (40, 40, 45, 50, 100, 120, 60)
    result = forecast({FIRST + timedelta(n): week[n % 7] for n in range(56)}, week_from(FIRST + timedelta(56)))
    assert [day.covers for day in result.days] == pytest.approx(week, rel=0.03)
