"""Ratios, traits and the table, against figures worked out by hand."""

import pytest

from kitchen.comparison.families import families
from kitchen.comparison.side_by_side import compare
from kitchen.comparison.traits import topics
from kitchen.ingredients import parse_ingredient
from kitchen.table import Table
from kitchen.version.swap_table import FLAX, LEAVE_OUT, NO_SWAP, swap_rows
from tests.kitchen.cookbook import FUDGY, ICED, PLAIN, STEW, SWEET, changed, stored


def figures(dish, *recipes):
    ratios = compare(recipes, Table(), dish).ratios
    return {one.lever.name: {figure.column.id: figure.value for figure in one.figures} for one in ratios}


def found(dish, recipe):
    return {one.trait.does for contrast in compare([recipe], Table(), dish).contrasts for one in contrast.findings}


def test_the_data_of_families_traits_and_swaps_is_whole():
    kinds = {kind for family in families() for kind in family.kinds}
    assert sum(bool(family.levers) for family in families()) >= 40
    for family in families():
        assert family.names and family.needs
        for lever in family.levers:
            assert 0 < lever.usual[0] < lever.usual[1] and family.backbone_name
            assert not lever.meaning or lever.meaning.endswith(".")
    for topic in topics():
        assert topic.kinds <= kinds, topic.name
        for trait in topic.traits:
            assert "{food}" not in trait.does or "has" in trait.foods, trait.does
            assert "{time}" not in trait.does or "minutes" in trait.ranges, trait.does
            assert trait.effect or not trait.loan, trait.does
            assert not trait.loan or trait.loan.where in ("with", "first", "mixed", "cooked", "last")
    tests = "under most over minor untitled main weighed whole has lacks said unsaid line not-line not-title part"
    tests += " near not-near fries title accompanies"
    for row in swap_rows():
        for test in row.where:
            if test.split()[0] not in tests.split():
                assert set(test.removeprefix("not ").split(", ")) <= kinds, test
        if row.instead.removeprefix("? ") not in (FLAX, LEAVE_OUT, NO_SWAP):
            for name in row.instead.removeprefix("? ").removeprefix("half ").replace("{food}", "biscuits").split(" + "):
                line = parse_ingredient(f"1 cup {name}", "en")
                assert line.known and not line.resolved.unknown, row.instead


@pytest.mark.parametrize("headed", [True, False])
def test_fat_takes_in_the_oil_and_sugar_leaves_out_the_icing(headed):
    lines = tuple(line for line in ICED.recipe.ingredients if headed or not line.endswith(":"))
    weighed = figures("brownies", changed(ICED, ingredients=lines))
    assert weighed["fat"]["iced"] == pytest.approx((70 * 0.81 + 80 * 0.92) / 3, rel=0.03)
    assert weighed["sugar"]["iced"] == pytest.approx(100, rel=0.02)


@pytest.mark.parametrize("line", ["100 g zorblax", "100 g butter", "60 g protein powder"])
def test_an_unknown_or_a_repeated_line_leaves_no_figure(line):
    assert "fat" in figures("brownies", FUDGY)
    assert "fat" not in figures("brownies", changed(FUDGY, ingredients=(*FUDGY.recipe.ingredients, line)))


def test_meat_is_compared_by_the_head_and_the_written_amounts_stay():
    double = stored("double", ["1250 g stewing beef", "4 onions", "1 l beef stock"], title="Stew", yields="Serves 8")
    assert figures("stew", STEW, double)["meat"] == {"stew": 150, "double": 156.25}
    comparison = compare([STEW, double], Table(), "stew")
    beef = next(row for row in comparison.rows if row.name == "beef")
    assert comparison.basis.name == "a serving"
    assert [(cell.written[0][0], cell.grams) for cell in beef.cells] == [("600 g", 150), ("1250 g", 156.25)]


@pytest.mark.parametrize(("line", "state"), [("50 g raisins", "absent"), ("50 g zorblax", "unknown")])
def test_a_food_is_said_to_be_absent_only_when_every_line_was_read(line, state):
    odd = changed(PLAIN, ingredients=(*PLAIN.recipe.ingredients, line))
    nuts = next(row for row in compare([odd, SWEET], Table(), "cookies").rows if row.name == "walnut")
    assert nuts.cells[0].state == state


def test_a_name_alone_does_not_make_a_family():
    crab = stored("crab", ["400 g crab", "1 egg", "50 g flour"], title="Crab cakes")
    assert compare([crab], Table(), "crab cakes").columns[0].family.name == ""
    assert compare([FUDGY], Table(), "something nice").columns[0].family.name == "brownie"


@pytest.mark.parametrize(
    ("step", "chills"),
    [
        ("Chill the dough for 2 hours.", True),
        ("If you like, chill the dough for 2 hours.", False),
        ("Refrigerate the dough for up to 3 days.", False),
    ],
)
def test_a_choice_or_a_limit_is_not_a_technique(step, chills):
    first, _, last = SWEET.recipe.directions
    assert ("chill the dough for {time}" in found("cookies", changed(SWEET, directions=(first, step, last)))) == chills


def test_one_of_several_ways_is_not_the_recipe_s_way():
    first = STEW.recipe.directions[0]
    one_way = changed(STEW, directions=(first, "Simmer for 2 hours."))
    several = changed(STEW, directions=(first, "Simmer for 2 hours. Alternatively, bake for 3 hours."))
    assert "simmer for {time}" in found("stew", one_way) - found("stew", several)


def test_a_line_that_allows_either_has_neither_for_certain():
    def curry(line):
        return found("curry", stored("curry", [line, "1 onion"], title="Curry"))

    assert "use {food}" in curry("500 g chicken thighs") - curry("500 g chicken thighs or chicken breasts")
