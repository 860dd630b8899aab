from dataclasses import replace

import pytest

from kitchen.choosing import choose, judge
from kitchen.choosing.plainness import name_for_table
from kitchen.languages import known_languages
from kitchen.recipe import Recipe
from kitchen.table import Table

VEGETARIAN = Table(diet="vegetarian")
BAKE = "Layer everything in a dish. Bake at 180 C for 40 minutes."


def recipe(site, title, lines, steps=BAKE, language=""):
    steps = (steps,) if steps else ()
    return Recipe(title, tuple(lines.split("; ")), steps, language=language, source_url=f"https://{site}.test/{title}")


def sites(dish, recipes, table=Table(), count=3, beside=()):
    choice = choose([judge(dish, one, table) for one in recipes], count, beside)
    return "".join(one.recipe.source_url[8] for one in choice.chosen)


LASAGNA = recipe("a", "Lasagna", "12 lasagna sheets; 500 g minced beef; 700 g passata; 250 g mozzarella; 1 onion")
CHILI = recipe("a", "Chili", "500 g minced beef; 400 g kidney beans; 1 onion; 2 tsp cumin", "Simmer for 1 hour.")


def test_the_plain_dish_comes_before_a_twist_and_one_built_on_another_dish():
    campfire = recipe("b", "Campfire Lasagna", "9 lasagna sheets; 1 lb minced beef; 2 cups marinara; 2 cups ricotta")
    ravioli = recipe("c", "Lasagna", "600 g cheese ravioli; 400 g minced beef; 3 cups marinara; 200 g mozzarella")
    assert sites("lasagna", [campfire, ravioli, LASAGNA]) == "abc"
    assert judge("lasagna", ravioli).drawback == "it calls for ravioli, which is a dish of its own"
    assert judge("campfire lasagna", campfire).drawback == ""


def test_a_relative_with_a_name_of_its_own_comes_after_a_flavoured_one():
    batter, steps = "200 g flour; 300 ml milk", "Whisk, and fry for 3 minutes."
    torn = recipe("a", "Pancakes (Kaiserschmarrn)", f"{batter}; 4 eggs; 50 g raisins", steps)
    banana = recipe("b", "Banana Pancakes", f"{batter}; 1 egg; 2 bananas; 2 tsp baking powder", steps)
    assert sites("pancakes", [torn, banana]) == "ba"


def test_a_sweet_that_borrows_a_savoury_name_is_another_dish_unless_it_is_asked_for():
    sweet = recipe("b", "Bread Lasagna", "8 slices bread; 120 g sugar; 500 ml milk; 3 eggs; 2 apples")
    assert not judge("lasagna", sweet).is_dish
    assert judge("chocolate lasagna", replace(sweet, title="Chocolate Lasagna")).is_dish


def test_ingredients_tell_the_typical_one_where_titles_do_not():
    base = "g cream cheese; 3 eggs; 150 g sugar; 200 g digestive biscuits"
    boozy = recipe("a", "Cheesecake", f"600 {base}; 120 ml Irish cream")
    plain = [
        recipe("b", "Cheesecake", f"900 {base}; 1 cup sour cream; 1 tsp vanilla"),
        recipe("c", "Cheesecake", f"500 {base}; 80 g butter; 2 tbsp flour"),
    ]
    choice = choose([judge("cheesecake", one) for one in (boozy, *plain)], 1)
    assert choice.chosen[0].recipe in plain
    assert choice.passed[0][1] == "few of the others rely on anything like its Irish cream"
    named = replace(boozy, title="Baileys Cheesecake")
    assert judge("cheesecake", named).drawback == "it is named for Irish cream"
    assert judge("Baileys cheesecake", named).drawback == ""


def test_a_language_that_is_read_outweighs_a_plainer_title():
    norwegian = recipe(
        "a", "Butter chicken", "600 g kyllingfilet; 2 ss smør; 1 løk; 3 dl fløte", "Stek i 10 min.", "nb"
    )
    lines = "600 g chicken thighs; 50 g butter; 400 g passata; 200 ml cream"
    english = recipe("b", "Chicken Makhana - Mild Indian Butter Chicken", lines, "Simmer for 20 minutes.")
    assert sites("butter chicken", [norwegian, english]) == "ba"
    assert sites("butter chicken", [norwegian, english], Table(languages=("no", "en"))) == "ab"


def test_a_dish_asked_for_in_another_language_may_be_answered_in_it():
    german = recipe("a", "Käsekuchen", "500 g Quark; 3 Eier; 150 g Zucker; 200 g Mehl", "60 Minuten backen.", "de")
    assert judge("Käsekuchen", german).sound
    assert judge("cheesecake", german).drawback == "it seems to be in another language"


def test_what_the_eaters_can_have_comes_first_and_its_diet_is_no_variation():
    beans = recipe("b", "Smoky Three Bean Chili", "800 g black beans; 400 g tomatoes; 1 onion", "Simmer for 1 hour.")
    assert sites("chili", [CHILI, beans]) == "ab"
    assert sites("chili", [CHILI, beans], VEGETARIAN) == "ba"
    assert judge("chili", replace(beans, title="Vegan Chili"), VEGETARIAN).worth == 1


@pytest.mark.parametrize("steps", [(), ("Chop the onion and open the beans.",), ("Fry the beef, then…",)])
def test_steps_must_finish_the_dish(steps):
    assert judge("chili", CHILI).sound
    assert not judge("chili", replace(CHILI, directions=steps)).sound


def test_of_two_plain_recipes_the_one_made_another_way_is_taken():
    def cookies(site, butter, sugar, how):
        lines = f"300 g flour; {butter}; {sugar}; 1 egg; 1 tsp baking soda"
        return recipe(site, "Cookies", lines, f"{how} Stir in the egg, flour and soda. Bake at 180 C for 12 minutes.")

    first = cookies("a", "150 g butter", "170 g sugar", "Cream the butter and sugar.")
    alike = cookies("b", "155 g soft butter", "6 oz white sugar", "Cream together the butter and the sugar.")
    other = cookies("c", "260 g butter, melted", "340 g caster sugar", "Whisk the melted butter with the sugar.")
    assert sites("cookies", [alike, other], count=1, beside=[first]) == "c"


def test_a_copy_is_never_chosen_and_the_floor_says_when_to_read_on():
    copy = replace(CHILI, source_url=f"{CHILI.source_url}?utm_source=x")
    choice = choose([judge("chili", one) for one in (CHILI, copy, LASAGNA)])
    assert [reason for _, reason in choice.passed] == [
        "it is the same recipe as “Chili”",
        "Trivet did not recognise it as this dish",
    ]
    assert choice.floor < 0 < 1 < choose([judge("chili", CHILI)], 1).floor


@pytest.mark.parametrize(
    ("dish", "table", "name"),
    [
        ("chili", VEGETARIAN, "vegetarian chili"),
        ("brownies", VEGETARIAN, ""),
        ("vegan chili", VEGETARIAN, ""),
        ("brownies", Table(diet="vegan", allergies=("gluten", "milk")), "vegan gluten-free brownies"),
        ("chili", Table(), ""),
    ],
)
def test_the_diet_goes_into_the_search_where_titles_speak_of_it(dish, table, name):
    assert name_for_table(dish, table) == name


def test_a_browsers_tags_become_languages():
    assert known_languages(["nb-NO", "nn", "en_GB", "*", "tlh"]) == ("no", "en")


def test_a_teaser_that_keeps_its_steps_elsewhere_is_not_sound():
    teaser = replace(LASAGNA, directions=("Boil the sheets for 5 minutes.", "Subscribe to see the full recipe."))
    assert judge("lasagna", teaser).drawback == "as Trivet read it, it keeps the rest of its steps elsewhere"
    assert (judge("lasagna", teaser).sound, judge("lasagna", LASAGNA).sound) == (False, True)


def test_a_set_does_not_repeat_one_variation():
    def soup(site, title, lines):
        return recipe(site, title, f"1 onion; 1 l vegetable stock; {lines}", "Simmer for 20 minutes.")

    found = [
        soup("a", "Broccoli Soup", "500 g broccoli; 100 ml cream; 20 g butter"),
        soup("b", "Broccoli Soup", "2 heads broccoli; 2 potatoes; 2 tbsp olive oil; 3 cloves garlic"),
        soup("c", "Carrot Soup", "600 g carrots; 100 ml cream; 2 sticks celery; 1 tsp cumin"),
    ]
    assert sites("soup", found, count=2) == "ac"
    assert dict(choose([judge("soup", one) for one in found], 2).passed).popitem()[1].endswith("one with broccoli")


def test_the_usual_meat_makes_the_plain_dish_unless_the_table_does_without_it():
    greens = recipe("b", "Spinach Lasagna", "12 lasagna sheets; 500 g spinach; 700 g passata; 250 g ricotta")
    ragu = replace(LASAGNA, title="Lasagna Bolognese")
    assert sites("lasagna", [greens, ragu]) == "ab"
    assert sites("lasagna", [replace(greens, title="Lasagna"), ragu], Table(allergies=("peanuts",))) == "ab"
    assert sites("lasagna", [ragu, greens], VEGETARIAN) == "ba"
    assert judge("spinach lasagna", greens).worth == 1


def test_one_variation_does_not_become_the_dish_by_being_found_often():
    def soup(site, title, lines):
        return recipe(site, title, f"1 onion; 1 l vegetable stock; {lines}", "Simmer for 20 minutes.")

    found = [
        soup("a", "Broccoli Soup", "500 g broccoli; 100 ml cream; 20 g butter"),
        soup("b", "Broccoli Cheese Soup", "2 heads broccoli; 200 g cheddar; 2 tbsp flour; 300 ml milk"),
        soup("c", "Easy Broccoli Soup", "400 g broccoli; 2 potatoes; 2 tbsp olive oil; 3 cloves garlic"),
        soup("d", "Minestrone Soup", "2 carrots; 400 g tomatoes; 2 sticks celery; 80 g macaroni"),
    ]
    assert "d" in sites("soup", found, count=2)


def test_a_recipe_named_for_a_meat_that_nobody_eats_is_left_out_unless_it_was_asked_for():
    tuna = recipe("a", "Tuna Pasta", "300 g penne; 200 g tuna; 400 g tomatoes")
    bake = recipe("b", "Spinach Pasta Bake", "300 g penne; 200 g spinach; 150 g cheddar")
    assert sites("pasta", [tuna, bake]) == "ab"
    assert sites("pasta", [tuna, bake], VEGETARIAN) == "b"
    assert judge("pasta", tuna, VEGETARIAN).drawback == "it is a dish of tuna, which you do not eat"
    assert sites("tuna pasta", [tuna], VEGETARIAN) == "a"


def test_one_recipe_named_for_a_meat_is_better_than_an_empty_plan():
    lines = "500 g minced beef; 400 g kidney beans; 1 onion; 2 tsp cumin"
    found = [recipe("a", "Beef Chili", lines), recipe("b", "Smoky Beef Chili", "1 kg minced beef; 3 peppers; 2 leeks")]
    assert sites("chili", found, VEGETARIAN) == "a"
    assert sites("chili", found, VEGETARIAN, beside=[CHILI]) == ""


def test_a_vegan_gets_the_lasagna_with_no_meat_to_replace_first():
    green = recipe("b", "Roasted Vegetable Lasagna", "12 lasagna sheets; 3 courgettes; 400 g ricotta; 2 cups marinara")
    assert sites("lasagna", [LASAGNA, green], Table(diet="vegan")) == "ba"


def test_a_sweet_is_no_answer_to_a_broad_savoury_word():
    sweet = recipe("a", "Cinnamon Roll Casserole", "300 g flour; 200 g sugar; 3 eggs; 200 ml milk; 2 tsp cinnamon")
    assert not judge("casserole", sweet).is_dish
    assert judge("cinnamon roll casserole", sweet).is_dish
