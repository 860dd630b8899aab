"""What each node reports. "Covers" are whatever `ForecastBlock.noun` says, and shares run from 0 to 1."""

from dataclasses import dataclass
from datetime import date, time
from typing import Literal

from restaurant.planning.actions import Action, Priority
from restaurant.planning.phrases import all_of, exactly, listed, quantity
from restaurant.planning.snapshot import Actual, Quote, Theme
from restaurant.records.kinds import Lot

MOST_NAMED = 5


@dataclass(frozen=True, slots=True, kw_only=True)
class Block:
    status: Literal["ok", "no_data", "stopped", "failed"] = "ok"
    summary: str = ""
    worded_by: str = "rules"
    """Or the model that wrote the summary."""
    notes: tuple[str, ...] = ()
    """What was assumed, and what is missing."""
    risks: tuple[str, ...] = ()
    actions: tuple[Action, ...] = ()


@dataclass(frozen=True, slots=True)
class Hour:
    at: time
    covers: float
    in_service: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class ForecastBlock(Block):
    noun: str = "covers"
    covers: int = 0
    """In the service's hours."""
    low: int = 0
    high: int = 0
    day_covers: int = 0
    """In the whole day: compare these with actuals."""
    day_low: int = 0
    day_high: int = 0
    band: float = 0.8
    share: float = 1.0
    """Of the day that falls in the service."""
    weekday_effect: float = 0.0
    holiday: str = ""
    booked: int = 0
    peak_hour: time | None = None
    peak_covers: int = 0
    hours: tuple[Hour, ...] = ()
    past: tuple[Actual, ...] = ()
    history_days: int = 0
    error: float | None = None
    plain_error: float | None = None
    needs: tuple[str, ...] = ()
    """When the gate stops the run: the data that would let it through."""
    uplift: float = 0.0
    """How far a scenario has raised the covers above the forecast, as a share of it."""
    whole_day: bool = False
    """The records have no times, so `covers` is the whole day's and not the service's."""
    peak_party: int = 0
    """Guests in large parties that come in the peak hour. `peak_covers` and `hours` allow for them."""
    busy_from: time | None = None
    """The first busy hour. A late party can move the peak, but does not put off the usual rush."""


@dataclass(frozen=True, slots=True)
class Slot:
    at: time
    booked: int
    seated: int
    """Booked guests and walk-ins who would like a seat: it can pass the number of seats."""


@dataclass(frozen=True, slots=True)
class Crew:
    role: str
    needed: int
    needed_at_high: int
    available: int
    covers_each: int


@dataclass(frozen=True, slots=True)
class Party:
    at: time | None
    size: int
    note: str = ""
    waiting: bool = False
    """It is on the waitlist, and has no table."""

    @property
    def label(self) -> str:
        return f"{'waiting ' * self.waiting}party of {self.size}{f' at {self.at:%H:%M}' if self.at else ''}"

    @property
    def line(self) -> str:
        return f"{self.label.capitalize()}{', only if it gets a table' * self.waiting}: {self.note}"


@dataclass(frozen=True, slots=True)
class Allergy:
    """One party's allergies and diets against the menu. Each dish is in just one of the four lists."""

    party: Party
    avoids: tuple[str, ...]
    unread: tuple[str, ...] = ()
    """What the note names that is not known as a food."""
    contains: tuple[str, ...] = ()
    may_contain: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()
    none_found: tuple[str, ...] = ()
    pre_ordered: tuple[str, ...] = ()
    """Dishes of its pre-order that are not among `none_found`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ReservationBlock(Block):
    priority: Priority = "low"
    seats: int | None = None
    bookings: int = 0
    booked: int = 0
    pending: int = 0
    """Bookings. `booked`, `walk_ins` and `waitlist` count guests."""
    walk_ins: int = 0
    waitlist: int = 0
    slots: tuple[Slot, ...] = ()
    peak_seated: int = 0
    peak_booked: int = 0
    occupancy: float | None = None
    """At the peak."""
    turns: float | None = None
    seatable: int | None = None
    """How many of the covers the room can take."""
    sitting_minutes: int = 0
    busiest_from: time | None = None
    busiest_to: time | None = None
    parties: tuple[Party, ...] = ()
    """Those that are large, waiting or have a note."""
    crew: tuple[Crew, ...] = ()
    allergies: tuple[Allergy, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class ComplaintBlock(Block):
    entries: int = 0
    complaining: int = 0
    rating: float | None = None
    first: date | None = None
    last: date | None = None
    themes: tuple[Theme, ...] = ()
    method: str = ""
    unsorted: tuple[Quote, ...] = ()


@dataclass(frozen=True, slots=True)
class Dish:
    name: str
    sold: int
    """In the latest weeks of sales."""
    portions: int
    """Expected in the service."""
    portions_high: int
    price: float | None = None
    margin: float | None = None
    """Price less ingredients, for one portion."""
    possible: int | None = None
    """Portions that its share of the stock allows."""
    batches: float | None = None
    """How many times its recipe makes `portions_high`."""
    reason: str = ""
    ingredient: str = ""
    """The stock item that `reason` is about."""
    pre_ordered: int = 0
    """These are part of `portions`."""
    not_for: tuple[str, ...] = ()
    """For a dish to push, the parties that are not to be offered it."""
    at_peak: int = 0
    """How many of `portions_high` fall in the peak hour, pre-orders aside."""
    minutes: int | None = None
    """Its recipe's time, where it is pushed for being quick."""


@dataclass(frozen=True, slots=True)
class BasePrep:
    name: str
    unit: str
    expected: float
    need: float
    """At the top of its band."""
    on_hand: float | None
    make: float
    batches: float
    """How many times its recipe `make` is."""
    dishes: tuple[str, ...] = ()
    lacks: str = ""
    """The ingredients that are short, with no more coming. `make` is within what there is of them."""
    is_dish: bool = False
    """It is sold by itself too, and those portions are not in `make`."""
    awaits: tuple[str, ...] = ()
    """What has to be bought before all of it can be made or served."""
    make_without: float = 0.0
    """How much to make if none of that is bought."""

    def _written(self, amount: float) -> str:
        return exactly(amount, self.unit or ("portion" if amount == 1 else "portions"))

    @property
    def written(self) -> str:
        return self._written(self.make)

    @property
    def caveat(self) -> str:
        """What goes with `written`, wherever that is printed."""
        if self.awaits:
            less = f"only {self._written(self.make_without)}" if self.make_without else "none"
            foods = all_of(self.awaits).lower()
            if self.awaits[1:]:
                return f"Make {less} at first: the rest waits for more {foods}."
            return f"Make {less} until you have more {foods}."
        return f"You are short of {self.lacks.lower()}, so make no more." if self.lacks else ""


@dataclass(frozen=True, slots=True)
class Ration:
    """An ingredient that a busy service is short of."""

    name: str
    unit: str
    available: float
    need: float
    portions: tuple[tuple[str, int], ...]
    """Each dish that needs it and is still on, with its `Dish.possible`. The largest come first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class MenuBlock(Block):
    """Its `risks` are the watch-outs, and `avoid` is the 86 list."""

    items: int = 0
    rarely_sold: int = 0
    top: tuple[Dish, ...] = ()
    weak: tuple[Dish, ...] = ()
    push: tuple[Dish, ...] = ()
    ease: tuple[Dish, ...] = ()
    avoid: tuple[Dish, ...] = ()
    prep: tuple[Dish, ...] = ()
    strategy: str = ""
    bases: tuple[BasePrep, ...] = ()
    to_order: tuple[str, ...] = ()
    """Dishes that have sold lately, but too rarely to prep for."""
    rations: tuple[Ration, ...] = ()
    pre_ordering: tuple[Party, ...] = ()
    """The parties whose pre-orders are on the prep list."""

    @property
    def sold_out(self) -> list[str]:
        """The dishes that are not off, but whose share of the stock is nothing or only their pre-orders."""
        ahead = {dish.name: dish.pre_ordered for dish in self.prep}
        shares = (share for ration in self.rations for share in ration.portions)
        return list(dict.fromkeys(name for name, count in shares if count <= ahead.get(name, 0)))


@dataclass(frozen=True, slots=True)
class StockLine:
    name: str
    unit: str
    need: float
    """At the top of the band."""
    on_hand: float | None
    """What may still be used. None if it is not counted."""
    short: float = 0.0
    reorder_level: float | None = None
    use_by: date | None = None
    spare: float = 0.0
    """What will be left after the expected service; all of it once past its date."""
    spare_value: float | None = None
    dishes: tuple[str, ...] = ()
    expected: float = 0.0
    low: float = 0.0
    """With `need`, the ingredient's own band."""
    stops: tuple[str, ...] = ()
    """The dishes that cannot be made without it."""
    for_prep: float = 0.0
    """What the prep list takes if every dish on it is busy."""
    ending: tuple[Lot, ...] = ()
    """The lots on the shelf that may pass their date unsold."""
    unsold: tuple[Lot, ...] = ()
    """In a line of `spoilage`, the parts of `spare` by their dates."""

    def by_dates(self, lots: tuple[Lot, ...]) -> str:
        return listed((f"{quantity(lot.quantity, self.unit)} by {lot.use_by:%-d %B}" for lot in lots), len(lots))


@dataclass(frozen=True, slots=True)
class Order:
    name: str
    amount: float
    unit: str
    priority: Priority
    reason: str
    cost: float | None = None
    supplier: str = ""
    packs: int | None = None
    pack_size: float | None = None
    order_by: date | None = None
    arrives: date | None = None
    lasts_until: date | None = None
    """The day of the supplier's next delivery."""
    for_service: bool = False
    """The service is short without it."""
    needed_by: date | None = None
    """For a purchase that bridges the days until the supplier comes, the first day that needs it."""
    ending: tuple[Lot, ...] = ()
    """The lots on the shelf that may pass their date unsold, when that is why more must come."""
    short: float = 0.0
    """For a purchase that also bridges later days, the part that this service is short of."""
    wasted: StockLine | None = None
    """What will pass its date before it is needed, which is why more must come."""

    @property
    def in_packs(self) -> str:
        return f"{self.packs} × {exactly(self.pack_size, self.unit)}" if self.pack_size else ""

    @property
    def total(self) -> str:
        return exactly(self.amount, self.unit)

    @property
    def written(self) -> str:
        return f"{self.total} ({self.in_packs})" if self.in_packs else self.total

    @property
    def aside(self) -> str:
        """Its `reason` in a few words, for a line of the brief."""
        parts = [f"{quantity(self.short, self.unit)} for this service"] if self.short else []
        parts += [f"needed from {self.needed_by:%a %-d}"] if self.needed_by else []
        dated = ((quantity(lot.quantity, self.unit), lot.use_by) for lot in self.ending)
        return "; ".join([*parts, *(f"{amount} in stock ends {day:%a %-d}" for amount, day in dated if day)])


@dataclass(frozen=True, slots=True)
class PurchaseOrder:
    supplier: str
    """Empty for what is to be bought wherever it can be had."""
    lines: tuple[Order, ...]
    cost: float | None = None
    order_by: date | None = None
    arrives: date | None = None
    contact: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class InventoryBlock(Block):
    counted: int = 0
    needs: tuple[StockLine, ...] = ()
    shortages: tuple[StockLine, ...] = ()
    low: tuple[StockLine, ...] = ()
    """At or under the reorder level already."""
    overstock: tuple[StockLine, ...] = ()
    spoilage: tuple[StockLine, ...] = ()
    expired: tuple[StockLine, ...] = ()
    restock: tuple[Order, ...] = ()
    restock_cost: float | None = None
    purchase_orders: tuple[PurchaseOrder, ...] = ()
    unknown: tuple[str, ...] = ()
    """Dishes that will sell and have no recipe, so that what they use is not known."""
    oldest_count: date | None = None
