"""A scaled amount as a kitchen can measure it: 4 teaspoons for 1.33 tablespoons, and 3 onions for 2.67."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor

from kitchen.measures.amounts import Amount
from kitchen.measures.units import METRIC, in_unit, kind_of, write_amount

CLOSE = Fraction(3, 100)
"""An amount that rounding moves by no more than this share keeps its unit."""
SMALLER: dict[str, tuple[str, float]] = {"cup": ("tbsp", 1), "tbsp": ("tsp", 3), "lb": ("oz", 2), "oz": ("g", 0.5)}
SMALLER |= {"pint": ("cup", 2), "quart": ("cup", 2), "gallon": ("quart", 1)}
"""The unit to go down to, and the amount below which that is worth it."""
INDIVISIBLE = frozenset({"clove", "sprig", "leaf"})
_EIGHTH, _QUARTER, _HALF, _ONE = Fraction(1, 8), Fraction(1, 4), Fraction(1, 2), Fraction(1)
_PARTS = tuple(Fraction(twelfths, 12) for twelfths in (0, 3, 4, 6, 8, 9, 12))
_SLIVERS = (Fraction(1, 32), Fraction(1, 16), _EIGHTH)
_EIGHTHS_BESIDE_GRAMS = re.compile(
    r"(?<=[\d ]g)(?: ?\((?:\d ?)?(?:[⅛⅜⅝⅞]|[1357]/8) ?oz\)| ?/ ?(?:\d ?)?(?:[⅛⅜⅝⅞]|[1357]/8) ?oz\b)"
)
_SPOONS_IN_A_RANGE = re.compile(r" \+ \d tbsp(?=[–-](?:scant |generous )?[\d½¾])")


def uncluttered(text: str) -> str:
    """Grams need no eighths of an ounce beside them, and one end of a range of cups needs no spoons."""
    return _SPOONS_IN_A_RANGE.sub("", _EIGHTHS_BESIDE_GRAMS.sub("", text))


def as_a_rough_range(amount: Amount) -> Amount:
    """665–830 g is 650–850 g, since a range is no exact weight. One too narrow for that stays."""
    if not amount.quantity_max or amount.unit not in ("g", "ml") or amount.quantity < 30:
        return amount
    step = Fraction(
        5 if amount.quantity < 100 else 10 if amount.quantity < 250 else 25 if amount.quantity < 500 else 50
    )
    low, high = _in_steps(amount.quantity, step), _in_steps(amount.most, step)
    return Amount(low, amount.unit, high) if high - low > step else amount


def measurable(amount: Amount, other_unit: bool = True) -> Amount:
    """The nearest amount that spoons, cups, scales or a knife can give. It is never zero.

    With `other_unit` it may be in a smaller unit.
    """
    low, high = (_nearest(value, amount.unit) for value in (amount.quantity, amount.most))
    smaller, below = SMALLER.get(amount.unit or "", ("", 0))
    # A range is rough already, so it does not go down to a great many spoons.
    if amount.quantity_max and amount.most > {"cup": _HALF, "tbsp": Fraction(2)}.get(amount.unit or "", amount.most):
        rough = (
            _part_of_one(one) if amount.unit == "cup" else _in_steps(one, _HALF)
            for one in (amount.quantity, amount.most)
        )
        low, high = rough
        return replace(amount, quantity=low, quantity_max=high if high > low else None)
    off = abs(low - amount.quantity) > CLOSE * low or abs(high - amount.most) > CLOSE * high
    # 2½ tablespoons are near enough to 8 teaspoons, and are fewer to count.
    if amount.unit == "tbsp" and 2 < amount.quantity < below and not amount.quantity_max and off:
        return replace(amount, quantity=_in_steps(amount.quantity, _HALF))
    if (
        other_unit
        and amount.quantity < below
        and (off or not all(_has_a_measure(one, amount.unit) for one in (low, high)))
    ):
        return measurable(in_unit(amount, smaller) or amount)
    return replace(amount, quantity=low, quantity_max=high if high > low else None)


def in_cups_and_spoons(amount: Amount) -> tuple[Amount, ...]:
    """1⅞ cups as 1¾ cups and 2 tablespoons. Up to half a cup, and what a set of cups measures, stay as they are."""
    cups = in_unit(amount, "cup") if amount.unit in ("cup", "tbsp") and not amount.quantity_max else None
    if not cups or cups.quantity <= _HALF:
        return (amount,)
    nearest = _part_of_one(cups.quantity)
    if cups.quantity > 3 or abs(nearest - cups.quantity) <= _SLIVERS[0]:
        return (Amount(nearest, "cup"),)
    quarters, spoons = divmod(_in_steps(cups.quantity * 16, _ONE), 4)
    return (Amount(Fraction(quarters, 4), "cup"), Amount(spoons, "tbsp"))[: 2 if spoons else 1]


def in_whole_pieces(amount: Amount) -> Amount:
    """4½ spring onions are 4 to 5. Under two, a half is worth cutting, as it is of a stick of butter."""
    if kind_of(amount.unit) != "piece" or amount.unit == "stick" or amount.quantity < 2:
        return amount
    if not amount.quantity_max and amount.quantity % 1 != _HALF:
        return amount
    low, high = Fraction(floor(amount.quantity)), Fraction(ceil(amount.most))
    return Amount(low, amount.unit, high if high > low else None)


def write_handy(amount: Amount) -> str:
    return " + ".join(map(write_amount, in_cups_and_spoons(amount)))


def _has_a_measure(value: Fraction, unit: str | None) -> bool:
    if unit == "tbsp":
        return value % (_HALF if value < 2 else _QUARTER) == 0
    return value % _QUARTER == 0 if unit == "lb" else value % 1 in _PARTS


def _nearest(value: Fraction, unit: str | None) -> Fraction:
    kind = kind_of(unit)
    if value.denominator == 1:
        return value
    if unit in METRIC:
        return _metric(value, unit)
    if kind == "dash" or (unit in INDIVISIBLE and value != _HALF):
        return _in_steps(value, _ONE)
    if kind not in ("mass", "volume"):
        halves_below = 2 if kind == "piece" and value % 1 != _HALF else 5
        return _part_of_one(value) if value < 1 else _in_steps(value, _HALF if value < halves_below else _ONE)
    if value < _EIGHTH:
        return _closest(value, _SLIVERS) if value > _SLIVERS[0] * 3 / 4 else value
    if unit == "tbsp" and value > 4:
        return _in_steps(value, _HALF if value < 12 else _ONE)
    if value % (_EIGHTH if value < 2 or unit == "cup" else _QUARTER) == 0:
        return value
    if unit == "tsp":
        return _in_steps(value, _EIGHTH if value < _HALF else _QUARTER if value < 6 else _HALF)
    if unit == "oz" and value < 2:
        return _in_steps(value, _EIGHTH)
    if unit in ("tbsp", "oz", "fl oz", "lb") and value > 1:
        return _in_steps(value, _QUARTER if value < 3 or unit == "lb" else _HALF if value < 8 else _ONE)
    return _part_of_one(value)


def _metric(value: Fraction, unit: str | None) -> Fraction:
    if value < Fraction(1, 10) or (value < 10 and value % _QUARTER == 0):
        return value
    if unit in ("kg", "l"):
        return _in_steps(value, Fraction(1, 100) if value < 1 else Fraction(1, 20))
    step = Fraction(1, 10) if value < 5 else _HALF if value < 10 else _ONE if value < 100 else Fraction(5)
    return _in_steps(value, step)


def _part_of_one(value: Fraction) -> Fraction:
    whole = floor(value)
    return _closest(value, (whole + part or _EIGHTH for part in _PARTS))


def _closest(value: Fraction, marks: Iterable[Fraction]) -> Fraction:
    return min(marks, key=lambda mark: (abs(mark - value), -mark))


def _in_steps(value: Fraction, step: Fraction) -> Fraction:
    return max(1, floor(value / step + _HALF)) * step
