"""Small pieces of English."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from kitchen.columns import Column
from kitchen.comparison import Comparison
from kitchen.draft import Point
from kitchen.rows import Cell, Part, Row
from kitchen.scaling import plural
from kitchen.units import kind_of


def listed(items: Iterable[str], joint: str = "and") -> str:
    *first, last = list(dict.fromkeys(items)) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def names(columns: Iterable[Column]) -> str:
    return listed(column.called for column in columns)


def they(columns: Sequence[Column], verb: str) -> str:
    """The recipes and a verb that agrees with them: "A chills the dough", "A and B chill the dough"."""
    if len(columns) > 1:
        return f"{names(columns)} {verb}"
    first, space, rest = verb.partition(" ")
    return f"{names(columns)} {({'have': 'has', 'do': 'does', 'go': 'goes'}).get(first) or plural(first)}{space}{rest}"


def everyone(comparison: Comparison) -> str:
    return "Both" if len(comparison.columns) == 2 else "All three"


def point(text: str, columns: Iterable[Column]) -> Point:
    return Point(text, tuple(dict.fromkeys(column.id for column in sorted(columns, key=lambda column: column.label))))


def at(comparison: Comparison, places: Iterable[int]) -> list[Column]:
    return [comparison.columns[place] for place in places]


def kinds(cell: Cell) -> str:
    return listed(part_name(part) for part in cell.parts[:3])


def part_name(part: Part) -> str:
    return part.name if part.key else part.name.lower()


def how_much(cell: Cell) -> str:
    """Such as "200 g" or "100 g sugar and 50 g brown sugar"."""
    if len(cell.parts) == 1:
        return cell.parts[0].text
    return listed(f"{part.text} {part.name}".strip() for part in cell.parts)


def times_as_much(ratio: Fraction, row: Row) -> str:
    steps = ((1.65, "about one and a half times"), (1.9, "nearly twice"), (2.15, "twice"), (2.7, "more than twice"))
    steps_above = ((3.5, "about three times"), (4.5, "about four times"))
    multiple = next((words for limit, words in (*steps, *steps_above) if ratio < limit), "several times")
    counted = all(
        kind_of(amount.unit) == "piece" for cell in row.cells for part in cell.parts for amount in part.amounts
    )
    return f"{multiple} as {'many' if counted and row.name.endswith('s') else 'much'} {row.name}"
