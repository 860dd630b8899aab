"""The pick leaves the first recipe only for a reason that the verdict gives, and a character tells what defines it."""

from dataclasses import replace

import pytest

from assistant.plan.critic import check
from assistant.plan.drafting import write_draft
from kitchen.table import Table
from tests.kitchen.cookbook import FUDGY, ICED, changed, stored

STEPS = ["Brown the beef with the onion.", "Add the tomatoes and simmer for 20 minutes."]


def chili(name, *more, steps=STEPS, title="Chili", **facts):
    lines = ["500 g minced beef", "1 onion", "400 g canned tomatoes", "1 tsp salt", *more]
    return stored(name, lines, steps, title=title, site=name, **facts)


def drafted(dish, *recipes, table=Table()):
    draft = write_draft(dish, recipes, table)
    assert not check(draft, recipes, table)
    return draft


@pytest.mark.parametrize("facts", [{"rating": 5.0, "rating_count": 4000}, {"total_minutes": 30}])
def test_one_slight_edge_does_not_move_the_pick(facts):
    assert drafted("chili", chili("Hob", total_minutes=60), chili("Range", **facts)).base_id == "Hob"


@pytest.mark.parametrize(("count", "pick"), [(2, "Hob"), (200, "Range")])
def test_a_poor_rating_counts_by_how_many_gave_it(count, pick):
    draft = drafted("chili", chili("Hob", rating=3.2, rating_count=count), chili("Range"))
    assert draft.base_id == pick
    assert ("It is rated 3.2 out of 5 by 200" in draft.verdict.text) == (pick == "Range")


def test_the_verdict_tells_what_moved_the_pick():
    smoked = chili("Hob", steps=[*STEPS, "Move it to a smoker for 20 minutes."])
    pick, other = drafted("chili", smoked, chili("Range")).verdict.text.splitlines()
    assert pick.startswith("Cook the one from Range (B).") and "calls for a smoker" in other
    assert "Unlike Hob (A), it does not need a smoker." in pick


def test_a_recipe_is_offered_with_what_it_needs_for_the_table():
    rich = chili("Range", "2 tsp cayenne", "40 g butter", steps=[*STEPS, "Stir in the cayenne and the butter."])
    verdict = drafted("chili", chili("Hob"), rich, table=Table(allergies=("milk",))).verdict.text
    assert verdict.splitlines()[0].endswith("Trivet noticed nothing in it that your table avoids.")
    assert "Choose it if you like it spicy. For your table, change the butter." in verdict


def test_a_stated_time_that_no_step_explains_is_no_reason():
    verdict = drafted("chili", chili("Hob", total_minutes=35), chili("Range", total_minutes=2100)).verdict.text
    assert "35 hours" not in verdict


def test_a_character_gives_the_result_its_cause_and_the_icing():
    fudgy, iced = (one.text for one in drafted("brownies", FUDGY, ICED).characters)
    assert "melts chocolate into the batter, so expect a fudgy result" in fudgy
    assert "walnuts" in iced and "comes with icing" in iced and "chewier" not in iced


def test_a_bake_for_a_diet_gets_its_facts_and_no_word():
    keto = replace(changed(FUDGY, title="Low-carb brownies"), id="keto")
    text = drafted("brownies", keto).characters[0].text
    assert "melts chocolate" in text and "fudgy" not in text


def test_the_sugar_of_a_dough_does_not_make_it_sweet():
    lines = ["500 g flour", "320 ml water", "30 g sugar", "7 g yeast", "10 g salt"]
    loaf = stored("loaf", lines, ["Knead it all.", "Bake for 35 minutes."], title="White bread")
    assert "sweet" not in drafted("bread", loaf).characters[0].text


@pytest.mark.parametrize(
    ("step", "way"),
    [
        ("Bake the chicken for 35 minutes, then broil it for 2 minutes.", "cooks the chicken in the oven"),
        ("Set the oven rack high. Broil the chicken for 12 minutes.", "broils the chicken"),
    ],
)
def test_a_last_browning_is_not_the_way_of_cooking(step, way):
    thighs = stored("thighs", ["800 g chicken thighs", "1 tsp salt"], [step], title="Chicken thighs")
    assert way in drafted("chicken thighs", thighs).characters[0].text


def test_when_none_suits_the_verdict_points_to_a_stand_in():
    pork = stored("pork", ["1.5 kg pork shoulder", "200 g ketchup"], ["Bake the pork for 4 hours."], "Pulled pork")
    verdict = drafted("pulled pork", pork, table=Table(diet="vegetarian")).verdict.text
    assert verdict.startswith("No recipe here suits your table as written.") and "jackfruit" in verdict
