"""What each node reports. "Covers" are whatever `ForecastBlock.noun` says, and shares run from 0 to 1."""

from dataclasses import dataclass
from datetime import date, time
from typing import Literal

from restaurant.planning.actions import Action, Priority
from restaurant.planning.snapshot import Actual, Theme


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


@dataclass(frozen=True, slots=True, kw_only=True)
class ComplaintBlock(Block):
    entries: int = 0
    complaining: int = 0
    rating: float | None = None
    first: date | None = None
    last: date | None = None
    themes: tuple[Theme, ...] = ()
    method: str = ""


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


@dataclass(frozen=True, slots=True)
class Order:
    name: str
    amount: float
    unit: str
    priority: Priority
    reason: str
    cost: float | None = None
    supplier: str = ""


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
