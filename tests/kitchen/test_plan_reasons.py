"""A reason for the pick holds against each rival that it names, and each recipe is told by what is sure."""

import random
import re

import pytest

from assistant.plan.critic import check
from assistant.plan.drafting import write_draft
from kitchen.comparison.cards import card_of
from kitchen.table import Table
from tests.kitchen.cookbook import changed, stored
from tests.kitchen.test_drafting import starter_recipes

BASE = ["500 g minced beef", "1 onion", "400 g canned tomatoes"]


def chili(name, *more, minutes=20, last="", title="Chili", **facts):
    steps = ["Brown the beef with the onion.", f"Add everything else and simmer for {minutes} minutes. {last}".strip()]
    return stored(name, [*BASE, *more], steps, title=title, site=name, total_minutes=minutes + 10, **facts)


def verdict(*recipes, dish="chili", table=Table()):
    draft = write_draft(dish, recipes, table)
    assert not check(draft, recipes, table)
    return draft.verdict.text


def test_quicker_names_only_the_rivals_that_it_holds_against():
    quick, slow = chili("Hob"), chili("Range", minutes=120)
    assert "much quicker than Range (B), at a stated 30 minutes" in verdict(quick, slow)
    assert "much quicker than Range (B), at" in verdict(quick, slow, chili("Wok", minutes=25))
    assert "It is much quicker" not in verdict(
        chili("Hob", minutes=50), chili("Range", minutes=150), chili("Wok", minutes=15)
    )


@pytest.mark.parametrize(
    "quick",
    [
        chili("Hob", last="Let it cool completely."),
        chili("Hob", "300 g cooked rice"),
        chili("Hob", prep_minutes=15, cook_minutes=20),
        chili("Hob", minutes=70),
    ],
    ids=["a wait", "cooked food", "parts over the total", "a small gap"],
)
def test_a_time_that_may_mislead_is_no_reason(quick):
    slow = chili("Range", minutes=120)
    assert "quicker" not in verdict(quick, slow) and "time is short" not in verdict(slow, quick)


def test_a_rating_is_a_merit_only_when_enough_people_gave_it():
    plain = chili("Range")
    assert "rated 5 out of 5 by 140" in verdict(chili("Hob", rating=5.0, rating_count=140), plain)
    pick, other = verdict(chili("Hob", rating=4.6, rating_count=140), chili("Wok", rating=4.7, rating_count=90)).split(
        "\n"
    )
    assert "rated" not in pick and "rated 4.7 out of 5 by 90" in other
    told = verdict(chili("Hob", rating=5.0, rating_count=3), plain)
    assert "rated" not in told


def test_the_foods_to_change_are_named_for_each_and_an_optional_one_is_not():
    recipes = chili("Hob", "30 g butter", "50 g cheddar (optional)"), chili("Range", "30 g butter")
    pick, other = verdict(*recipes, table=Table(allergies=("milk",))).splitlines()
    assert pick.startswith("Cook the one from Hob") and "change the butter." in pick and "change the butter." in other


def test_a_recipe_without_a_yield_loses_to_its_twin_only_for_a_household_with_a_size():
    recipes = changed(chili("Hob"), yields=""), chili("Range", yields="4 servings")
    assert verdict(*recipes, table=Table(6)).startswith("Cook the one from Range")
    assert verdict(*recipes).startswith("Cook the one from Hob")


def test_a_vegan_starts_from_the_vegetable_lasagna():
    rest, steps = ["250 g lasagne sheets", "700 g passata"], ["Layer everything, and bake for 40 minutes."]
    meat = stored("meat", ["500 g minced beef", *rest], steps, title="Lasagna")
    greens = stored("greens", ["500 g spinach", "2 eggs", *rest], steps, title="Spinach Lasagna")
    draft = write_draft("lasagna", [meat, greens], Table(diet="vegan"))
    assert draft.base_id == "greens" and "egg" in draft.verdict.text.splitlines()[0]


@pytest.mark.parametrize(
    ("line", "name", "untrue"),
    [
        ("400 g cherry or grape tomatoes", "tomatoes", "grape"),
        ("2 large red, yellow, or orange bell peppers", "pepper", "yellow"),
        ("300 ml half and half", "half and half", "half,"),
    ],
)
def test_one_of_a_line_s_choices_is_not_told_as_the_food(line, name, untrue):
    pasta = stored("pasta", ["200 g penne", line], ["Boil the penne, and add everything else."], title="Pasta")
    text = write_draft("pasta", [pasta], Table()).characters[0].text
    assert name in text and untrue not in text


@pytest.mark.parametrize(
    ("title", "told"),
    [
        ("The BEST Brisket Chili Recipe!", "“Brisket Chili”"),
        ("Easy and Quick Chili", "“Easy and Quick Chili”"),
        ("Chili. Safe for all allergies", "Or cook the one from Range (B)."),
    ],
)
def test_a_rival_is_introduced_by_its_title_if_that_is_a_name(title, told):
    assert told in verdict(chili("Hob"), chili("Range", title=title))


def test_a_soak_that_is_one_of_two_ways_is_no_wait():
    def told(first):
        steps = [first, "To soak, leave the cashews in water and soak for 4 hours.", "Blend them with the stock."]
        sauce = stored("sauce", ["150 g cashews", "300 ml vegetable stock"], steps, title="Cashew sauce")
        return card_of(sauce).more_time

    assert "soaking for 4 hours" in told("Rinse the cashews.") and "soaking" not in told("Boil or soak the cashews.")


def test_soups_of_different_foods_are_called_different_dishes():
    def soup(food):
        steps = ["Simmer everything for 20 minutes."]
        return stored(food, [f"500 g {food}", "1 l water"], steps, title=f"{food} soup", site=food)

    assert "These are different dishes" in verdict(soup("Carrot"), soup("Mushroom"), dish="soup")
    assert "different" not in verdict(chili("Hob"), chili("Range"))


@pytest.mark.parametrize("seed", range(4))
def test_every_recipe_is_mentioned(seed):
    rng = random.Random(seed)
    pool = [one for dish in ("pancakes", "brownies", "chili", "risotto") for one in starter_recipes(dish)]
    table = rng.choice([Table(), Table(4, "vegetarian"), Table(allergies=("milk",))])
    text = write_draft("dinner", rng.sample(pool, 3), table).verdict.text
    assert {*"ABC"} == {"".join(found) for found in re.findall(r"\(([ABC])\)|Recipe ([ABC])", text)}
    assert not re.search(r"\bswaps\b|than is usual|no good reason", text)


def test_gluten_free_flour_goes_into_the_batter_that_has_eggs_to_hold_it():
    def pancakes(name, *more):
        lines = ["150 g plain flour", "250 ml milk", "2 tsp baking powder", *more]
        return stored(name, lines, ["Whisk everything.", "Fry for 2 minutes a side."], title="Pancakes", site=name)

    told = verdict(pancakes("Hob"), pancakes("Range", "2 eggs"), dish="pancakes", table=Table(allergies=("gluten",)))
    assert told.startswith("Cook the one from Range (B).") and "take the changes for your table better" in told


def test_a_rating_is_no_reason_for_a_dish_that_must_change():
    recipes = chili("Hob", "200 g cheddar", rating=5.0, rating_count=140), chili("Range", "200 g cheddar")
    assert "rated" in verdict(*recipes) and "rated" not in verdict(*recipes, table=Table(allergies=("milk",)))


def test_a_recipe_that_suits_beats_one_that_loses_most_of_its_substance():
    dairy = ["600 ml whipping cream", "300 g condensed milk"], ["Whip everything, and freeze for 6 hours."]
    coconut = ["800 ml coconut milk", "150 g sugar"], ["Blend everything.", "Churn it in an ice cream maker."]
    recipes = [
        stored("Hob", *dairy, title="Ice cream", site="Hob", rating=5.0, rating_count=200),
        stored("Range", *coconut, title="Coconut ice cream", site="Range"),
    ]
    told = verdict(*recipes, dish="ice cream", table=Table(allergies=("milk",)))
    assert told.startswith("Cook the one from Range (B).") and "it needs no swaps for your table" in told


def test_a_size_or_a_wait_is_a_reason_only_when_it_is_sure():
    four, six = chili("Hob", yields="4 servings"), chili("Range", yields="6 servings")
    assert "Unlike Range (B), it already serves 4." in verdict(four, six, table=Table(4))
    assert "table of" not in verdict(four, chili("Range", yields="4-6 servings"), table=Table(4))
    waiting = chili("Range", last="Chill it for 3 hours.")
    assert "it has no long wait" in verdict(four, waiting)
    assert "no long wait" not in verdict(chili("Hob", last="Leave it to cool."), waiting)


def test_a_long_wait_is_told_in_the_verdict_of_the_recipe_that_has_it():
    pick, other = verdict(chili("Hob"), chili("Range", last="Chill for at least 6 hours.")).splitlines()
    assert "chilling for at least 6 hours" in other and "6 hours" not in pick


def test_a_card_quotes_a_wait_that_only_some_cooks_need_but_not_a_word_on_keeping():
    needed = card_of(chili("Hob", last="Chill for 6 hours if your pot is deep.")).more_time
    assert needed.endswith("“Chill for 6 hours if your pot is deep”")
    assert not card_of(chili("Hob", last="You can chill it for up to 48 hours.")).more_time


def test_a_food_of_a_step_that_can_be_skipped_is_no_hole_in_the_list():
    honey = "Add the honey and stir."
    assert "leaves out" in verdict(chili("Hob"), chili("Range", last=honey))
    assert "leaves out" not in verdict(chili("Hob"), chili("Range", last=f"{honey} You can skip this step."))


def test_when_none_suits_the_base_is_not_one_that_is_named_for_what_must_go():
    steps = ["Mix everything.", "Bake for 30 minutes."]
    rolls = stored("rolls", ["8 croissants", "3 eggs", "200 ml milk"], steps, title="Croissant Casserole")
    beans = ["600 g green beans", "1 can cream of mushroom soup", "100 g French fried onions"]
    recipes = rolls, stored("beans", beans, steps, title="Green Bean Casserole")
    assert write_draft("casserole", recipes, Table(allergies=("gluten",))).base_id == recipes[1].id


def test_a_warning_of_traces_is_never_told_as_nothing_noticed():
    told = verdict(chili("Hob", "50 g dark chocolate"), chili("Range"), table=Table(allergies=("tree nuts",)))
    with_traces, without = sorted(told.splitlines(), key=lambda paragraph: "Hob" not in paragraph[:30])
    assert "Read its warnings" in with_traces and "noticed nothing" in without


def test_a_site_whose_name_reads_as_a_claim_keeps_its_paragraph():
    recipes = chili("Hob"), changed(chili("Range", title="Smoky Chili"), site="Keep It Nut Free")
    pick, other = verdict(*recipes).splitlines()
    assert other.startswith("Or cook Smoky Chili (B)") and "Nut Free" not in pick + other


def test_a_line_with_a_choice_that_matters_to_an_allergy_is_not_left_out_of_the_verdict():
    told = verdict(chili("Hob", "100 ml milk", "30 g butter or margarine"), table=Table(allergies=("milk",)))
    assert "change the milk, and read its warnings" in told
