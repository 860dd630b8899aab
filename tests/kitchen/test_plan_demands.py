"""Waits, equipment, faults of a source, tips and sizes: each said where its words show it, and not otherwise."""

from dataclasses import replace
from fractions import Fraction

import pytest

from assistant.plan.drafting import write_draft
from kitchen.comparison.defects import unlisted_foods, unused_lines
from kitchen.comparison.demands import demands_of
from kitchen.comparison.families import families
from kitchen.comparison.side_by_side import compare
from kitchen.comparison.tips import tips
from kitchen.comparison.waits import waits_of
from kitchen.plan import Plan, Prompt, Slot
from kitchen.portions import Portion
from kitchen.table import Table
from kitchen.version.version import version_for
from kitchen.wishes import Wishes
from tests.kitchen.cookbook import FUDGY, ICED, PLAIN, STEW, SWEET, changed, stored
from tests.kitchen.test_comparison import figures
from tests.kitchen.test_version import version


def column(recipe, *more_steps):
    recipe = changed(recipe, directions=(*recipe.recipe.directions, *more_steps))
    return compare([recipe], Table(), recipe.recipe.title).columns[0]


@pytest.mark.parametrize(
    ("step", "waits"),
    [
        ("Cool for 1 hour, then refrigerate for 4 hours or up to 2 days.", [("cooling", 1), ("chilling", 4)]),
        ("Leave to marinate in the fridge overnight.", [("marinating", 8)]),
        ("Keeps in the fridge for 48 hours.", []),
        ("I like to chill it overnight.", []),
        ("Freeze for 2 hours for a more solid slice.", []),
        ("Let it cool, then bake for 2 hours.", []),
    ],
)
def test_only_a_wait_that_the_recipe_insists_on_counts(step, waits):
    assert [(one.kind, one.seconds / 3600) for one in waits_of(column(FUDGY, step)) if one.seconds] == waits


@pytest.mark.parametrize(
    ("step", "needed"),
    [("Churn it in an ice cream maker.", True), ("Churn it in an ice cream maker, if you have one.", False)],
)
def test_equipment_that_is_a_choice_is_not_called_for(step, needed):
    assert bool(demands_of(column(FUDGY, step)).tools) == needed


def test_a_list_and_steps_that_disagree_are_pointed_out_and_lose_the_verdict():
    spare = changed(STEW, ingredients=(*STEW.recipe.ingredients, "2 tsp smoked paprika"))
    assert [line.text for line in unused_lines(column(spare))] == ["2 tsp smoked paprika"]
    assert not unused_lines(column(spare, "Add the spices."))
    assert [one.words for one in unlisted_foods(column(STEW, "Stir in the cheddar."))] == ["cheddar"]
    draft = write_draft("beef stew", [spare, replace(changed(STEW, site="Range"), id="whole")], Table())
    assert draft.base_id == "whole" and not any("paprika" in point.text for point in draft.advice)
    assert "lists smoked paprika, but no step names it" in write_draft("beef stew", [spare], Table()).advice[0].text


def test_every_tip_is_about_a_known_kind_of_dish():
    kinds = {kind for family in families() for kind in family.kinds}
    assert len(tips()) > 25 and all(
        tip.kinds <= kinds and {"at", "unless", "why"} <= tip.facts.keys() for tip in tips()
    )


def test_a_tip_quotes_its_lender_and_reaches_the_step_that_it_is_about():
    said = "Stop when a skewer comes out with moist crumbs."
    lender = changed(ICED, directions=(*ICED.recipe.directions, said))
    yours = version(FUDGY, others=[lender], ticked=("tip-brownie-done",))
    assert [(one.recipe_id, one.quote) for one in yours.made[0].evidence] == [("iced", said)]
    assert yours.recipe.directions[-2].startswith("Tip for the next step: Start checking the tin")
    assert "tip-brownie-done" not in [change.id for change in version(lender, others=[FUDGY]).changes]


def test_a_herb_that_both_others_use_reaches_the_list_and_the_steps():
    herbed = changed(STEW, ingredients=(*STEW.recipe.ingredients, "2 tbsp fresh parsley"))
    one, two = (replace(changed(herbed, site=name), id=name) for name in ("Larder", "Range"))
    recipe = version(STEW, others=[one, two], ticked=("borrow-parsley",)).recipe
    assert "parsley" in recipe.ingredients[-1] and recipe.directions[-1].endswith("as you serve it.")
    assert "borrow-parsley" not in [change.id for change in version(STEW, others=[one]).changes]


def test_a_swap_that_may_hold_an_allergen_gives_way_to_one_that_does_not():
    fish = stored("fish", ["400 g cod", "2 tbsp butter"], ["Melt the butter and fry the cod."], title="Cod")
    assert version(fish, Table(allergies=("milk",))).recipe.ingredients[1] == "2 tbsp vegan butter"
    recipe = version(fish, Table(allergies=("milk", "tree nuts"))).recipe
    assert (recipe.ingredients[1], recipe.directions[0]) == ("2 tbsp olive oil", "Heat the olive oil and fry the cod.")


def test_the_fat_of_a_swapped_bacon_is_swapped_too():
    lines = ["100 g bacon", "500 g potatoes", "500 ml milk"]
    steps = ["Fry the bacon.", "Cook the potatoes in the bacon fat, then simmer in the milk."]
    recipe = version(stored("soup", lines, steps, title="Chowder"), Table(diet="vegetarian")).recipe
    assert recipe.ingredients[:2] == ("100 g vegetarian bacon", "vegetable oil, for frying")
    assert "in the vegetable oil" in recipe.directions[1]


def test_a_fat_that_the_figure_would_leave_out_leaves_no_figure():
    rice = stored("rice", ["300 g risotto rice", "50 g butter", "1 l water"], title="Risotto")
    nutty = changed(PLAIN, ingredients=(*PLAIN.recipe.ingredients, "150 g ground almonds"))
    assert "butter and oil" in figures("risotto", rice) and "fat" in figures("cookies", PLAIN)
    assert not figures("cookies", nutty)
    dal = stored("dal", ["300 g red lentils", "50 g ghee"], title="Dal")
    assert figures("dal", dal) and not figures(
        "dal", changed(dal, ingredients=(*dal.recipe.ingredients, "200 g bacon"))
    )


def test_calories_are_shown_in_one_unit_and_only_for_a_yield_that_can_be_believed():
    def estimated(*recipes):
        return [one.id for one in compare(recipes, Table()).estimated]

    assert estimated(PLAIN, SWEET, STEW) == ["plain", "sweet"]
    assert estimated(STEW) and not estimated(changed(STEW, yields="50 servings"), changed(STEW, yields="1 serving"))


@pytest.mark.parametrize(
    ("step", "scaled"),
    [
        ("Divide the dough into 8 equal pieces.", "Divide the dough into 12 equal pieces."),
        ("Shape into 5 balls.", "Shape into 7 or 8 balls."),
        ("Cut each roll into 8 pieces.", "Cut each roll into 8 pieces."),
        ("Divide into 2 parts.", "Divide into 2 parts."),
        ("Grease a 9-inch cake pan.", "Grease a 9-inch cake pan (about 11 inches at this size)."),
        ("Set them 2 inches apart on the pan.", "Set them 2 inches apart on the pan."),
    ],
)
def test_a_count_is_scaled_or_marked(step, scaled):
    assert Portion(changed(PLAIN, directions=(step,)).recipe, Fraction(3, 2)).recipe.directions == (scaled,)


def test_a_metric_reader_gets_centimetres_and_celsius():
    steps = ("Bake at 375°F in a 9 x 13 inch pan.", "Warm it to 140 degrees.")
    assert Portion(changed(PLAIN, directions=steps).recipe, units="metric").recipe.directions == (
        "Bake at 190°C in a 9 x 13 inch (23 × 33 cm) pan.",
        "Warm it to 140 degrees Fahrenheit (60°C).",
    )


def test_a_number_that_was_asked_for_is_kept_to_and_a_household_s_is_explained():
    tray = changed(FUDGY, yields="16 servings", directions=("Line a 9-inch square pan.", *FUDGY.recipe.directions))

    def yours(wishes):
        prompt = Prompt("plan", "ana", "brownies", "chat", "plan", table=Table(6), wishes=wishes)
        draft = write_draft("brownies", [tray], Table(6))
        return version_for(Plan(prompt, "ready", 1, (Slot(0, "web", tray),), draft))

    asked, usual = yours(Wishes(6)), yours(Wishes())
    assert asked.portion.servings == 6 and "about 6 inches" in asked.size_note and "part of an egg" in asked.size_note
    assert usual.portion.servings == 16 and usual.size_note.startswith("It is kept at full size")


def test_the_ratios_of_a_cross_between_two_bakes_make_no_point():
    def told(title):
        lines = tuple(line.replace("100 g sugar", "250 g sugar") for line in PLAIN.recipe.ingredients)
        rich = replace(changed(PLAIN, title=title, ingredients=lines, site="Range"), id="rich")
        return any("of sugar" in point.text for point in write_draft("cookies", [PLAIN, rich], Table()).advice)

    assert told("Butter Cookies") and not told("Brownie Cookies")


def test_burgers_are_counted_by_the_head_and_meatballs_are_not():
    def factor(yields):
        return version(stored("mince", ["500 g minced beef"], title="Burgers", yields=yields), Table(6)).portion.factor

    assert (factor("4 burgers"), factor("40 meatballs")) == (Fraction(3, 2), 1)


def test_a_sweet_bake_of_no_known_family_is_not_cut_down():
    yours = version(changed(FUDGY, title="Sunday treat", yields="Serves 12"), Table(6))
    assert not yours.base.family.name and yours.portion.factor == 1
