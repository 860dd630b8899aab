"""Reading the books into a snapshot. Nothing dated on or after the service's day is read, but for its bookings."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, timedelta

from restaurant.forecasting import Booking, forecast
from restaurant.organisations.profile import Profile
from restaurant.planning.ledger import DAY_END, read_ledger
from restaurant.planning.scenarios import Service, clock, minute_of
from restaurant.planning.snapshot import Actual, Snapshot, Trade
from restaurant.records.books import Books
from restaurant.records.kinds import ItemSales, MenuItem, Reservation, dishes_by_key

SHOWN_DAYS = 42
BOOKINGS_BACK = timedelta(weeks=26)
ENOUGH_BOOKINGS = 20
DAYS_AHEAD = 14
OPEN_WITHIN = timedelta(35)
ONE_OFF_PORTIONS, ONE_OFF_TIMES = 10, 5
SETTLED_DAYS = 7
"""A very large day is no launch if the dish sold this many open days before it, or as many have passed since."""


def _book(books: Books, first: date, day: date, today: date) -> list[Reservation]:
    return books.reservations(first, day, as_of=day if day < today else None)


def take_snapshot(books: Books, service: Service, profile: Profile, today: date) -> Snapshot:
    """Guests' names are left out: no node needs them."""
    bookings = tuple(replace(one, name="", reference="") for one in _book(books, service.day, service.day, today))
    menu = tuple(books.menu())
    ledger = read_ledger(
        books, menu, min((service.day, service.span.start if service.day == today else 0), (today, DAY_END))
    )
    sold = ledger.sold_until
    return Snapshot(
        service,
        profile,
        today,
        bookings,
        menu,
        ledger.stock,
        voices=None,
        suppliers=tuple(books.suppliers()),
        sold_until=(sold[0], DAY_END) if sold and sold[0] < today else sold,
        deliveries=ledger.pending,
    )


def read_trade(books: Books, snapshot: Snapshot) -> Trade:
    day = snapshot.service.day
    history = books.history(day)
    if history.basis != "covers":  # Today's sales may be only half a day's.
        history = replace(history, days={past: sold for past, sold in history.days.items() if past != snapshot.today})
    if not history.days:
        return Trade()
    standing = [one for one in _book(books, day - BOOKINGS_BACK, day, snapshot.today) if one.stands]
    bookings = [Booking(one.day, one.size, one.made_on) for one in standing if history.noun == "covers"]
    ahead = forecast(
        history.days, [day + timedelta(step) for step in range(DAYS_AHEAD + 1)], snapshot.profile.country, bookings
    )
    by_sales = books.by_hour(day.weekday(), day)
    if len(by_sales) == 1 and 0 in by_sales:  # dates that were saved with a time of midnight
        by_sales = {}
    arrivals = by_sales or _booked_hours([one for one in standing if one.day < day], day.weekday())
    daily, last = books.daily_mix(day, history), max(history.days)
    open_on = {past.weekday() for past in history.days if last - past < OPEN_WITHIN}
    return Trade(
        noun=history.noun,
        history_days=len(history.days),
        recent=tuple(Actual(*pair) for pair in list(history.days.items())[-SHOWN_DAYS:]),
        outlook=ahead.days[0],
        backtest=ahead.backtest,
        arrivals=tuple(arrivals.items()),
        times_from="sales" if by_sales else "bookings" if arrivals else "",
        mix=_by_dish(books.item_mix(day, history=history), list(daily.values()), snapshot.menu, books.withdrawn()),
        mix_covers=tuple(history.days[past] for past in daily),
        ahead=tuple(Actual(one.day, one.covers) for one in ahead.days[1:] if one.day.weekday() in open_on),
    )


def _by_dish(
    mix: Sequence[ItemSales], days: Sequence[dict[str, float]], menu: Sequence[MenuItem], withdrawn: Collection[str]
) -> tuple[ItemSales, ...]:
    """Add up the sales that a dish has under each of its names, and leave out those of deleted dishes."""
    dishes, groups = dishes_by_key(menu), dict[str, list[ItemSales]]()
    for one in mix:
        if one.key in dishes or one.key not in withdrawn:
            groups.setdefault(dishes[one.key].key if one.key in dishes else one.key, []).append(one)
    merged = (
        ItemSales(
            key,
            dishes[key].name if key in dishes else same[0].name,
            same[0].category,
            sum(one.quantity for one in same),
            None if any(one.revenue is None for one in same) else sum(one.revenue or 0 for one in same),
            sum(one.per_cover for one in same),
            tuple(float(sum(sold.get(one.key, 0) for one in same)) for sold in days),
        )
        for key, same in groups.items()
    )
    return tuple(sorted(map(without_one_off, merged), key=lambda one: -one.quantity))


def without_one_off(sales: ItemSales) -> ItemSales:
    """A catering order or a slip at the till counts as the dish's next best day. A launch is left as it is."""
    daily = sales.daily
    if not daily:
        return sales
    peak = daily.index(most := max(daily))
    before, after = daily[:peak], daily[peak + 1 :]
    is_established = any(sold > 0 for sold in before[: max(0, peak + 1 - SETTLED_DAYS)]) or len(after) >= SETTLED_DAYS
    usual, rest = max((1.0, *before, *after)), max(0.0, sum(before + after))
    if not is_established or most < max(ONE_OFF_PORTIONS, ONE_OFF_TIMES * usual):
        return sales
    per_cover = sales.per_cover * (rest + usual) / (rest + most)
    return replace(sales, per_cover=per_cover, daily=(*before, usual, *after), had_one_off=True)


def _booked_hours(past: list[Reservation], weekday: int) -> dict[int, float]:
    timed = [(minute_of(one.at) // 60 * 60, one.size) for one in past if one.at and one.day.weekday() == weekday]
    guests: Counter[int] = Counter()
    for minute, size in sorted(timed) if len(timed) >= ENOUGH_BOOKINGS else ():
        guests[clock(minute).hour] += size
    return {hour: float(count) for hour, count in guests.items()}
