"""What is known of one direction. Every span is a place in `Step.text`."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from kitchen.food.base import Food
from kitchen.measures.amounts import Amount, Span
from kitchen.measures.temperatures import Temperature
from kitchen.measures.timers import Timer

Extent = Literal["all", "stated", "share", "rest", "some"]
"""How much of a line a step takes: all of it, "15 g of", "half of", "the remaining", or a part that is not known."""

Subject = Literal["lines", "part", "dish", "equipment"]


@dataclass(frozen=True, slots=True)
class Use:
    """One step's taking from one ingredient line. A later mention of what is already in the pot is not a use."""

    line: int
    """Its place in `Recipe.ingredients`."""
    extent: Extent
    amount: Amount | None
    """For the recipe as written. None when the line gives no amount or the text does not settle the share."""
    share: Fraction | None
    """The part of the line that this is, from 0 to 1, where it is known."""
    spans: tuple[Span, ...]
    """The words that name it: "butter", or "dry ingredients"."""
    name: str = ""
    """What to call it: the line's words for its food, or the step's for a part of that, such as "lemon juice"."""
    written: str = ""
    """The step's own words for a stated amount."""
    again: bool = False
    """Another use already counts this much: "half the pasta", after a step that cooked all of it."""


@dataclass(frozen=True, slots=True)
class StatedAmount:
    """An amount that grows with the recipe. Times, heats, pans and amounts for each piece are not among them."""

    span: Span
    """It takes in dual units and sums, as in "1 cup (120 g)", and for a count, the thing counted."""
    amount: Amount
    food: Food | None = None
    also: tuple[Amount, ...] = ()
    """The same amount in the other units that the step gives."""
    paired: bool = False
    """The step gives it again in other units after the food's name, so converting it would say one thing twice."""
    line: int | None = None
    share: Fraction | None = None
    """The line that it is taken from, and how much of that line it is."""
    by_eye: bool = False
    """It is a volume that has no sure weight: what a step yields, or another form of the food than the list has."""


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    """A key of `kitchen/analysis/steps/data/actions.txt`, such as `bake`, `fry`, `chill`, `melt` or `cream`."""
    span: Span
    """The words that it rests on, from its verb to its time."""
    subject: Subject = "dish"
    """What it is done to: named `lines`, a named `part`, the `dish` as far as it is made, or `equipment` (the oven)."""
    lines: tuple[int, ...] = ()
    """The lines that it is done to, when the subject is `lines`."""
    part: str = ""
    """The part in the step's own word ("dough"), when the subject is `part`."""
    time: Timer | None = None
    """For "overnight" it is 8 to 12 hours, with that word as its text."""
    each_side: bool = False
    """The time is for each side, or for each batch."""
    temperature: Temperature | None = None
    """For baking and roasting with none of their own, the one that the oven was last set to, placed in that step."""
    flame: str = ""
    """`low`, `medium-low`, `medium`, `medium-high` or `high`; empty when the step does not say."""
    waiting: bool = False
    """The cook can walk away."""
    way: int = 0
    """0 when the recipe gives no other way; 1 for the first of several ways, and 2 for any later one."""
    optional: bool = False
    """It can be left out: a tip, a way to store or reheat, or something done "if you like"."""

    @property
    def alternative(self) -> bool:
        """It is one of several ways, and the recipe can be made by another."""
        return self.way > 0


@dataclass(frozen=True, slots=True)
class Step:
    index: int
    """Its place in `Recipe.directions`."""
    text: str
    heading: bool = False
    """It only names what follows, as "For the sauce:" does, and has no uses or actions."""
    part: str = ""
    """The `Line.part` that it works on, where that is known."""
    uses: tuple[Use, ...] = ()
    """In the order of the text. A line is there more than once only for amounts that the step states apart."""
    amounts: tuple[StatedAmount, ...] = ()
    actions: tuple[Action, ...] = ()
    language: str = ""
    for_each: tuple[StatedAmount, ...] = ()
    """Amounts of a listed food for one piece. They convert as the list does, and do not grow."""
