"""Restaurants drawn by a seed, with recipes kept as plain numbers so that a test can do its own sums."""

import random
from datetime import date, time, timedelta

from kitchen.recipe import Recipe
from restaurant.forecasting import Backtest, DayForecast
from restaurant.organisations.profile import Profile
from restaurant.planning.gathering import without_one_off
from restaurant.planning.scenarios import Service
from restaurant.planning.snapshot import Actual, Snapshot, Trade
from restaurant.records.kinds import WEEKDAYS, ItemSales, LinkedRecipe, Lot, MenuItem, Reservation, StockItem, Supplier

FOODS = ("Chicken breast", "Prawns", "Ground almonds", "Spinach", "Potatoes", "Butter", "Onions", "Carrots", "Rice")
ALLERGIES = {"Allergic to prawns": "Prawns", "Nut allergy": "Ground almonds", "Dairy allergy": "Butter"}
BASE = "House sauce"
IN_BASE = {"Onions": 0.5, "Carrots": 0.2}
"""Kilograms in a litre."""
SAUCE = Recipe(BASE, ("1 kg onions", "400 g carrots"), (), yields="2 l")
NAMES = ("Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse", "Hazel")
SCENARIOS = ("", "rush", "quick", "spike", "make_do")
DAYS = 28


def _recipes(draw):
    """By dish, the kilograms of each food and the litres of the base in a portion."""
    recipes = {}
    for name in NAMES[: draw.randint(3, len(NAMES))]:
        amounts = {food: draw.choice((0.015, 0.06, 0.12, 0.2)) for food in draw.sample(FOODS, draw.randint(1, 3))}
        recipes[f"{name} Plate"] = amounts | ({BASE: draw.choice((0.1, 0.25))} if draw.random() < 0.5 else {})
    return recipes


def _dish(name, amounts):
    lines = tuple(
        f"{amount * 1000:g} {'ml' if food == BASE else 'g'} {food.lower()}" for food, amount in amounts.items()
    )
    return MenuItem(name, 12, linked=LinkedRecipe(name, Recipe(name, lines, ()), 1, (SAUCE,) * (BASE in amounts)))


def _sales(draw, item, covers, freak):
    rate = draw.choice((0.01, 0.05, 0.2, 0.4))
    daily = [float(sum(draw.random() < rate for _ in range(covers))) for _ in range(DAYS)]
    daily[0] = daily[0] or 1.0
    place, size = draw.choice((3, 14, DAYS - 2, DAYS - 1)), max(daily) * 6 + 30
    if draw.random() < 0.2 and freak:
        daily[place] = size
    sold = ItemSales(item.key, item.name, "", sum(daily), None, sum(daily) / covers / DAYS, tuple(daily))
    return without_one_off(sold)


def _stock(draw, food, day, today, suppliers):
    size = draw.choice((0.05, 0.4, 1.5, 4, 12, 40, 40))
    dates = draw.sample((-1, 0, 1, 2, 5, 30, 60), draw.choice((0, 1, 1, 1, 2, 2, 3)))
    item = StockItem(
        food,
        0,
        "kg",
        reorder_level=draw.choice((None, 0.5, 2)),
        unit_cost=draw.choice((1, 4)),
        supplier=draw.choice([*(one.name for one in suppliers), "Market"]),
        pack_size=draw.choice((None, 0.454, 1, 2.5, 10)),
        counted_on=draw.choice((None, today)),
    )
    return item.holding(Lot(round(size * draw.uniform(0.3, 1), 2), day + timedelta(ahead)) for ahead in dates)


def _bookings(draw, day, menu):
    for hour in draw.sample((17, 18, 19, 20), draw.randint(0, 3)):
        ordered = draw.sample(menu, draw.choice((0, 1, 2)))
        yield Reservation(
            day,
            draw.choice((2, 6, 14)),
            time(hour, 30),
            draw.choice(("confirmed", "confirmed", "confirmed", "cancelled")),
            note=draw.choice(("", "", *ALLERGIES)),
            pre_order=", ".join(f"{draw.randint(1, 8)} {item.name}" for item in ordered),
        )


def made_up_kitchen(seed, freak=True):
    """Give a snapshot and its recipes. Without `freak` it is the same restaurant, less its one very large orders."""
    draw = random.Random(seed)
    day = date(2025, 3, 3) + timedelta(draw.randrange(14))
    today, covers = day - timedelta(draw.choice((0, 0, 1, 3))), draw.choice((12, 30))
    closed = tuple(draw.sample([one for one in range(7) if one != day.weekday()], draw.choice((0, 1, 2))))
    recipes = _recipes(draw)
    menu = [*(_dish(*pair) for pair in recipes.items()), *[MenuItem("Mystery Plate", 9)] * (draw.random() < 0.4)]
    suppliers = tuple(
        Supplier(name, ", ".join(draw.sample(WEEKDAYS, draw.randint(1, 4))), draw.randint(0, 2))
        for name in ("Hill Farm", "Quay Traders")
    )
    stock = [_stock(draw, food, day, today, suppliers) for food in FOODS]
    stock += [StockItem(BASE, draw.choice((0.3, 2, 20)), "l")] * (draw.random() < 0.3)

    def open_days(first, count):
        days = (first + timedelta(step) for step in range(count))
        return tuple(Actual(one, covers) for one in days if one.weekday() not in closed)

    trade = Trade(
        noun=draw.choice(("covers", "orders")),
        history_days=60,
        recent=open_days(today - timedelta(42), 42),
        outlook=DayForecast(day, covers, covers * 0.7, covers * 1.4, 0.0),
        backtest=Backtest(28, 0.12, 0.14),
        arrivals=((17, 1), (18, 3), (19, 4), (20, 2)),
        times_from="sales",
        mix=tuple(_sales(draw, item, covers, freak) for item in menu),
        mix_covers=(covers,) * DAYS,
        ahead=open_days(day + timedelta(1), 14),
    )
    snapshot = Snapshot(
        Service("custom", "Dinner", day, time(18), time(22), SCENARIOS[seed % len(SCENARIOS)]),
        Profile(seats=80, closed_days=closed),
        today,
        tuple(_bookings(draw, day, menu)),
        tuple(menu),
        tuple(stock),
        trade,
        suppliers=suppliers,
    )
    return snapshot, recipes
