"""The side-by-side table, and the times on the cards."""

import pytest

from kitchen.comparison.side_by_side import compare
from kitchen.table import Table
from tests.kitchen.cookbook import stored


def rows(*lists):
    recipes = [stored(f"r{at}", lines, title="Supper", yields="Serves 4") for at, lines in enumerate(lists)]
    return {row.name: row.cells for row in compare(recipes, Table()).rows}


def test_foods_under_near_names_share_a_row():
    found = rows(["500 ml beef stock", "2 tbsp olive oil"], ["1 stock cube", "1 tbsp sunflower oil"])
    assert set(found) == {"stock", "oil"}
    assert [cell.written for cell in found["stock"]] == [(("500 ml", "beef stock"),), (("1", "stock cube"),)]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("6 chicken thighs (about 900 g), patted dry", "6 chicken thighs (about 900 g)"),
        ("1 lb ground beef ($5.49)", "1 lb ground beef"),
        ("200 ml red wine (or more stock)", "200 ml red wine (or more stock)"),
        ("1 cup dark rye flour, plus 2 tbsp for the board", "1 cup dark rye flour, plus 2 tbsp for the board"),
    ],
)
def test_a_cell_keeps_every_amount_and_choice_of_its_line(line, shown):
    ((cell,),) = rows([line]).values()
    assert " ".join(cell.written[0]) == shown


def test_lines_that_are_not_known_stand_whole_in_one_row():
    found = rows(["1 onion", "3 tbsp bought zorblax", "1 quux"], ["2 onions"])
    assert [words for _, words in found["other lines"][0].written] == ["3 tbsp bought zorblax", "1 quux"]


def test_grams_are_given_only_where_two_recipes_measure_a_main_food():
    found = rows(["600 g beef", "40 g butter", "20 g garlic"], ["800 g beef", "10 g garlic"])
    assert [cell.grams for cell in found["beef"]] == [150, 200]
    assert not any(cell.grams for name in ("butter", "garlic") for cell in found[name])
