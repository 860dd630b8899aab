"""A recipe as it bears on whoever is looking at it. A visitor with no login has no diet, allergies or lessons."""

from flask import g

from kitchen.analysis import Analysis, analyse
from kitchen.analysis.cautions import NO_GUARANTEE, Caution, cautions_for, gravest_of_each, looked_for, on_lines
from kitchen.comparison.cards import card_of
from kitchen.measures.yields import set_apart
from kitchen.recipe import Recipe
from kitchen.table import Table
from kitchen.wishes import NO_WISHES, Wishes
from webapp.context import visitor


def read_with(wishes: Wishes) -> None:
    """For the rest of this request, the reader's table has the wishes of the plan that it shows."""
    g.wishes = wishes


def reader_table() -> Table:
    user, wishes = visitor(), g.get("wishes", NO_WISHES)
    return wishes.at(user.table) if user else Table()


def cautions_of(recipe: Recipe) -> tuple[Caution, ...]:
    return cautions_for(recipe, reader_table())


def analysis_of(recipe: Recipe) -> Analysis:
    return analyse(recipe, reader_table().lessons)


FOR_TEMPLATES = {
    "cautions_of": cautions_of,
    "analysis_of": analysis_of,
    "card_of": lambda stored: card_of(stored, reader_table().lessons),
    "on_lines": on_lines,
    "set_apart": set_apart,
    "gravest_of_each": gravest_of_each,
    "looked_for": lambda: looked_for(reader_table()),
    "no_guarantee": NO_GUARANTEE,
}
