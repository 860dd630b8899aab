"""What a plan tells people to do, in a form that code can check."""

from dataclasses import dataclass
from datetime import time
from typing import Literal

Priority = Literal["high", "medium", "low"]
PRIORITIES: tuple[Priority, ...] = ("high", "medium", "low")

Kind = Literal[
    "staff",  # `amount` people of the role `subject`
    "cap",  # take at most `amount` covers in the service
    "hold",  # seat at most `amount` guests at once
    "seat",  # `amount` guests from the waitlist, `at` that time
    "pace",
    "confirm",
    "cancel",  # the booking whose id is `subject`
    "brief",
    "prep",
    "push",  # this and the next three name a dish in `subject`
    "ease",
    "avoid",
    "price",  # `amount` is the change as a share of the price
    "restock",  # `amount` of the stock item `subject`, in its own unit
    "use_up",
    "discard",
    "skip_order",
]


@dataclass(frozen=True, slots=True)
class Action:
    kind: Kind
    node: str
    priority: Priority
    text: str
    why: str = ""
    subject: str = ""
    amount: float | None = None
    at: time | None = None
