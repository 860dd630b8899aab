"""Writing a stand-in that has been decided on into the list and the steps."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from kitchen.analysis.lines import Line
from kitchen.comparison.columns import Column
from kitchen.comparison.food_sets import with_capitals
from kitchen.food.base import Food, Tags, food_id
from kitchen.food.lookup import foods_in
from kitchen.measures.scaling import scale_line
from kitchen.version.changes import Change, Edit
from kitchen.version.cues import unbrowned
from kitchen.version.omissions import quoted
from kitchen.version.rewording import (
    CLAIM,
    as_pulses,
    as_salty,
    dusted,
    for_no_meat,
    for_poultry,
    halved_in_steps,
    mentions_of,
    other_choices,
    relined,
    renamed,
    rendered,
    unmelted,
    with_method,
)
from kitchen.version.swap_table import FLAX, Row

WITH, FIRST = " + ", "first: "
_ONE_BY_ONE = re.compile(
    r",? \(?(?:one|1) at a time\)?"
    r"(?:,? (?:and )?\w{3,10} (?:\w{1,8} ){0,4}(?:after|between) each(?: addition| one)?)?"
)
_OF_AN_EGG = re.compile(r"\b([Aa]n )?(?:(?:lightly )?beaten |room[- ]temperature )?$")
_A_SHARE = re.compile(r"(?i)batch|recipe|quantity")


@dataclass(frozen=True, slots=True)
class StandIn:
    """What a line is to become. It comes from a row of the table, or else it is a `food` that the line offers."""

    line: Line
    name: str
    why: str
    row: Row | None = None
    food: Food | None = None
    narrows: bool = False
    """The line's first choice stays, and only its others go."""
    chancy: bool = False


def written(column: Column, one: StandIn, avoided: Tags, going: frozenset[int]) -> Change:
    """`going` are all the lines that go against the table."""
    if not one.row:
        return _offered(column, one, avoided)
    return _flax(column, one, going) if one.row.instead == FLAX else _by_row(column, one, one.row, avoided, going)


def _change(column: Column, one: StandIn, title: str, texts: tuple[str, ...], edits: list[Edit]) -> Change:
    lines = ((one.line.index, texts),)
    return Change(food_id(title), "swap", title, one.why, quoted(column, one.line), lines, (), tuple(edits))


def _by_row(column: Column, one: StandIn, row: Row, avoided: Tags, going: frozenset[int]) -> Change:
    line = one.line
    name, _, extra = one.name.partition(WITH)
    made = line.food is not None and "buttery" in line.food.tags and column.analysis.is_home_made(line)
    text = relined(line, as_salty(line, name))
    if made and _A_SHARE.match(line.ingredient.food):  # A share of another recipe is no amount to buy.
        text = f"ready-made {name}, as needed"
    edits = list(renamed(column, line, name.split(" soured ")[0], going))
    edits += other_choices(column, line, avoided, edits)
    if "gluten-free" in name and line.food and line.food.role in ("flour", "bread"):
        edits += dusted(column)
    if row.instead.startswith("half "):
        text = scale_line(text, Fraction(1, 2))
        edits += halved_in_steps(column, line)
    if name.endswith(" oil") and "coconut" not in name:
        edits += unmelted(column, edits)
    if extra:
        fats = list(rendered(column, extra))
        edits = [it for it in edits if all(it.step != fat.step or it.span[0] != fat.span[0] for fat in fats)] + fats
    if line.food and line.food.role == "meat" and column.english:
        pulses = any(food.role == "pulse" for food in foods_in(name))
        edits = list(as_pulses(column, for_no_meat(column, edits), name)) if pulses else for_no_meat(column, edits)
        text = for_poultry(line, name, pulses) if "weighed" in row.where else text
    if name.startswith(("vegan", "dairy-free")) and line.food and line.food.role == "cheese" and column.english:
        edits += unbrowned(column) if "cream" not in name and "ricotta" not in name else ()
    first = row.method.removeprefix(FIRST) if row.method.startswith(FIRST) else ""
    if row.method and not first:
        edits = with_method(column, edits, row.method)
    change = _change(column, one, _use(name, column, line), (text, *[f"{extra}, for frying"] * bool(extra)), edits)
    bought = f"The {name} is bought ready made, so skip anything that the steps say about making it."
    return replace(change, first_step=bought if made else first, stand_in=name)


def _use(name: str, column: Column, line: Line) -> str:
    """ "Use vegan butter" says what it is for, but "Use vegan cheese" does not say for which."""
    claim, word, food = CLAIM.match(name), column.word_for(line), line.food
    if food and column.english and word.split()[0].lower() not in line.text.lower() and food.role in line.text.lower():
        word = food.role  # The food base's name is not the author's.
    plain = name.removeprefix(claim[0]) if claim else ""
    told = plain and word.endswith(plain) and (word == plain or not food or plain != food.role)
    return f"Use {name}" + f" for the {word}" * (not told)


def _flax(column: Column, one: StandIn, going: frozenset[int]) -> Change:
    line, steps = one.line, column.analysis.steps
    count = line.ingredient.quantity or Fraction(1)
    edits = []
    for index, term in mentions_of(column, line, going):
        counted = (it.span[0] for it in steps[index].amounts if it.span[0] <= term.start < it.span[1])
        one_by_one = _ONE_BY_ONE.match(steps[index].text, term.end)
        start = next(counted, term.start)
        before = _OF_AN_EGG.search(steps[index].text, max(0, start - 30), start)
        article = before and before[1]
        span = before.start() if before else start, one_by_one.end() if one_by_one else term.end
        edits.append(Edit(index, span, "the " * bool(article) + "soaked flaxseed"))
    lines = (scale_line("1 tbsp ground flaxseed", count), scale_line("3 tbsp water, for the flaxseed", count))
    first = "Stir the ground flaxseed into its water, and leave it for 10 minutes to thicken."
    title = f"Use soaked flaxseed for the {column.word_for(line)}"
    return replace(_change(column, one, title, lines, edits), first_step=first, stand_in="soaked flaxseed")


def _offered(column: Column, one: StandIn, avoided: Tags) -> Change:
    """A step that offers both loses the one, and any other that names the first choice is reworded."""
    line, name = one.line, one.name
    called = with_capitals(name, one.food) if one.food else name
    edits = other_choices(column, line, avoided, ())
    if one.narrows:
        return replace(_change(column, one, f"Keep to {called}", (relined(line, name),), edits), offered=True)
    if one.food and line.food and one.food.role == line.food.role:
        edits += [it for it in renamed(column, line, name, frozenset()) if not any(map(it.overlaps, edits))]
    change = _change(column, one, _use(called, column, line), (relined(line, as_salty(line, name)),), edits)
    return replace(change, stand_in=name, offered=True)
