"""Small pieces of wording that the nodes share."""

import math
from collections.abc import Iterable
from datetime import date


def plural(count: float, noun: str) -> str:
    """`noun` is given in the plural."""
    return f"{count:,.0f} {noun.removesuffix('s') if round(count) == 1 else noun}"


def listed(names: Iterable[str], most: int = 3) -> str:
    shown = list(names)
    if len(shown) > most:
        shown = [*shown[:most], "others"]
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def all_of(names: Iterable[str]) -> str:
    """For causes and stops, where a name left out would mislead."""
    shown = list(names)
    return listed(shown, len(shown))


def day_name(day: date) -> str:
    return f"{day:%a %-d %b}"


def quantity(amount: float, unit: str) -> str:
    is_rough = amount >= (100 if unit else 10)
    is_exact = amount == round(amount, 2) and amount * 4 % 1 == 0
    figure = f"{amount:,.{0 if is_rough else 3 if amount < 0.1 else 2 if amount < 1 or is_exact else 1}f}"
    return _with_unit(figure, unit)


def exactly(amount: float, unit: str) -> str:
    """For an amount that someone is to order or make, which must read the same wherever it is printed."""
    return _with_unit(f"{amount:,.3f}", unit)


def _with_unit(figure: str, unit: str) -> str:
    figure = figure.rstrip("0").rstrip(".") if "." in figure else figure
    if unit[:1].isdigit():
        return f"{figure} x {unit}"
    return f"{figure} {unit}".strip()


def rounded_up(amount: float, unit: str) -> float:
    """To something that can be ordered: tenths of a large unit such as a kilogram, and whole pints or pieces."""
    steps = 10 if unit in ("kg", "l", "lb", "gallon") else 1
    return math.ceil(round(amount * steps, 6)) / steps
