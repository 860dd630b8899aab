"""Times, names and faults are told as their sources have them."""

from fractions import Fraction

import pytest

from assistant.plan.critic import check
from assistant.plan.drafting import write_draft
from kitchen.analysis import analyse
from kitchen.comparison.defects import other_recipes, unlisted_foods, unused_lines
from kitchen.comparison.side_by_side import compare
from kitchen.comparison.tastes import name_of
from kitchen.comparison.timing import overrun_of
from kitchen.portions import Portion
from kitchen.table import Table
from tests.kitchen.cookbook import stored

STEW = ["800 g stewing beef", "2 onions", "3 carrots", "300 ml red wine", "2 tbsp oil"]
STEPS = ["Brown the beef in the oil.", "Add the onions, carrots and wine, and simmer for 2 hours."]


def column(lines, steps=STEPS):
    return compare([stored("pot", lines, steps, title="Stew")], Table(), "stew").columns[0]


@pytest.mark.parametrize(
    ("steps", "minutes"),
    [
        (["Chill the beef for 25 minutes.", "Simmer it for 30 minutes."], 55),
        (["Simmer the beef for 30 minutes.", "Meanwhile, roast the carrots for 25 minutes."], None),
        (["Simmer the beef for 30 minutes.", "It keeps in the fridge for up to 3 days."], None),
    ],
)
def test_steps_gainsay_a_stated_time_only_when_they_follow_one_another(steps, minutes):
    over = overrun_of(analyse(stored("pot", STEW, steps, total_minutes=35).recipe))
    assert (over and over.minutes) == minutes


def test_a_pick_in_another_language_is_still_warned_of_its_time():
    lines = ["500 g Rindfleisch", "2 Zwiebeln", "3 Möhren", "200 ml Rotwein"]
    steps = ["Das Fleisch im Rotwein 5 Stunden marinieren.", "Alles 40 Minuten schmoren.", "Heiß servieren."]
    recipes = [stored("topf", lines, steps, title="Gulasch", total_minutes=60, language="de")]
    draft = write_draft("goulash", recipes, Table())
    assert "says 1 hour, but one step alone is longer: “Das Fleisch im Rotwein 5 Stunden" in draft.advice[0].text
    assert not check(draft, recipes, Table())


def test_a_technique_that_a_rival_shares_is_told_of_both():
    def fried(name, starch):
        steps = ["Coat the chicken.", "Deep-fry the chicken in the oil for 6 minutes."]
        return stored(name, ["600 g chicken thighs", starch, "1 l oil"], steps, title="Fried chicken", site=name)

    recipes = fried("Hob", "80 g cornstarch"), fried("Wok", "80 g flour"), fried("Range", "80 g potato starch")
    assert "crisper" in write_draft("fried chicken", recipes[:2], Table()).verdict.text
    told = write_draft("fried chicken", recipes, Table()).verdict.text.splitlines()
    assert ["crisper" in one for one in told] == [True, False, True]


@pytest.mark.parametrize("line", ["200 g fat-free natural yogurt", "2 cups plant based mini marshmallows"])
def test_a_food_is_called_by_the_words_of_its_line(line):
    one = column([line])
    assert name_of(one, one.lines[0]) in line


def test_faults_between_list_and_steps_are_found():
    assert [line.text for line in unused_lines(column([*STEW, "400 ml beef stock"]))] == ["400 ml beef stock"]
    assert [one.words for one in unlisted_foods(column(STEW, [*STEPS, "Stir in the brandy."]))] == ["brandy"]
    assert not unlisted_foods(column(STEW, [*STEPS, "If you like, stir in some brandy."]))
    assert [line.text for line in other_recipes(column([*STEW, "1 batch pesto"]))] == ["1 batch pesto"]


def test_a_scaled_list_writes_its_fractions_in_one_way():
    recipe = stored("mix", ["1 cup milk", "1/2 cup sugar"]).recipe
    assert Portion(recipe, Fraction(3, 2)).recipe.ingredients == ("1 1/2 cups milk", "3/4 cup sugar")


def test_a_name_keeps_the_word_that_makes_another_thing_of_the_food():
    one = column(["2 breaded chicken fillets"])
    assert name_of(one, one.lines[0]) == "breaded chicken fillets"
