import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kitchen.dishes.lexicon import read_sections
from kitchen.dishes.matching import match, search_words
from kitchen.words import fold, stems


def pairs(table):
    return [(dish, title) for dish, titles in table.items() for title in titles]


THE_DISH = {
    "pancakes": ["Pancake", "Fluffy Pancakes Recipe | A Kitchen", "How to Make Pancakes", "Omas Pfannkuchen"],
    "pizza": ["Pizza Margherita", "Pizza with Figs", "Sheet Pan Pizza for a Crowd", "pizza-recipe-1234"],
    "chili": ["Chilli con carne", "30-Minute Turkey Chili", "3 Bean Chili", "Chili, My Way"],
    "lentil soup": ["Red Lentil Soup", "Lentil and Bacon Soup", "Soupe de lentilles", "Linsensuppe"],
    "pea soup": ["Quick Weeknight Split Pea Soup"],
    "lasagna": ["Lasagne alla Bolognese", "Lasagna Bolognese", "Gemüselasagne", "Sunday Cooking: Lasagna"],
    "carbonara": ["Spaghetti alla Carbonara", "Carbonara Pasta", "Rigatoni Carbonara"],
    "spaghetti carbonara": ["Carbonara", "Pasta Carbonara"],
    "minestrone": ["Minestrone Soup"],
    "minestrone soup": ["Winter Minestrone"],
    "butter chicken": ["Murgh Makhani", "Butter Chicken Curry", "Slow Cooker Butter Chicken"],
    "mac and cheese": ["Macaroni Cheese", "Baked Mac 'n' Cheese", "Mac & Cheese with Bacon"],
    "jalapeno dip": ["Jalapeño Dip"],
    "beef stroganoff": ["Classic Stroganoff"],
    "fried rice": ["Better Than Takeout Fried Rice", "Egg-Fried Rice"],
    "banana bread": ["Banana Nut Bread", "Bananenbrot", "Banana Loaf"],
    "vegan brownies": ["Brownies (Vegan)", "Plant-Based Brownies"],
    "easy brownies": ["Brownies", "Melt-in-Your-Mouth Brownies", "Brownie Bars"],
    "cookies": ["Brownie Cookies"],
    "shrimp curry": ["Goan Prawn Curry", "Curry de crevettes"],
    "meatloaf": ["Meat Loaf and Gravy"],
    "roast chicken": ["Lemon Roasted Chicken Thighs"],
    "toad in the hole": ["Toad-in-the-Hole with Onion Gravy"],
    "potato salad": ["Olivye (Russian Potato Salad)", "Kartoffelsalat"],
    "bobotie": ["Cape Malay Bobotie"],
    "zwieback": ["Homemade Zwieback"],
    "soup": ["Minestrone"],
    "chicken curry": ["Chicken Korma", "Curry Chicken"],
    "salmon": ["Salmon Teriyaki", "Baked Salmon Fillets"],
    "cheesecake": ["Lime Cheesecake Bars", "From Scratch Cheesecake", "Summer Sings in This Peach Cheesecake"],
    "борщ": ["Борщ с говядиной"],
    "麻婆豆腐": ["簡単な麻婆豆腐"],
}
SOMETHING_ELSE = {
    "pizza": ["Pizza Dough", "Pizzateig", "Pâte à pizza", "Sauce for Pizza", "Fruit Pizza", "Pizza Crust (Best Pizza)"],
    "chili": ["Chili Oil", "Chili Crisp", "Chili and Lime Chicken", "Noodles with Chili", "Chili Chicken"],
    "brownies": ["Brownie Cookies", "25 Best Brownies", "Brownie Recipes", "Brownies vs Blondies", "Brownie Thingies"],
    "pancakes": ["Pancake Mix", "Potato Pancakes", "What to Serve with Pancakes", "Syrup (for Pancakes)"],
    "lasagna": ["Lasagna Soup", "How to Freeze Lasagna"],
    "cake": ["Crab Cakes", "Cake Pops"],
    "butter chicken": ["Peanut Butter Chicken", "Garlic Butter Chicken", "Chicken with Butter", "Butter Chicken Pizza"],
    "tomato soup": ["Lentil Soup with Tomatoes", "Tomato Soup Cake"],
    "bolognese": ["Lasagna Bolognese"],
    "vegan pancakes": ["Buttermilk Pancakes"],
    "beef stroganoff": ["Mushroom Stroganoff"],
    "meatballs": ["Meatball and Kale Soup"],
    "fried rice": ["Fried Chicken with Rice"],
    "cookies": ["Carrot Cake - Kim's Cookies"],
    "potato salad": ["Sweet Potato Salad"],
    "soup": ["Beef Bourguignon"],
    "coffee cake": ["Layer Cake with Coffee Frosting"],
    "eggs": ["Peanut Blossoms (No Eggs)"],
    "chicken": ["Chicken Stock", "Chicken Seasoning"],
    "": ["Pancakes"],
    "pie": ["", "???"],
}


@pytest.mark.parametrize(("dish", "title"), pairs(THE_DISH))
def test_accepts_the_dish(dish, title):
    assert 0 < match(dish, title) <= 1


@pytest.mark.parametrize(("dish", "title"), pairs(SOMETHING_ELSE))
def test_refuses_something_else(dish, title):
    assert match(dish, title) == 0


def test_the_plain_dish_ranks_above_its_variations():
    titles = [
        "Brownies",
        "The Best Brownies",
        "Walnut Brownies",
        "Vegan Beet Brownies",
        "Keto Raspberry Cheesecake Brownies",
    ]
    scores = [match("brownies", title) for title in titles]
    assert scores == sorted(set(scores), reverse=True)


def test_ingredients_supply_a_meat_that_the_title_leaves_out():
    assert match("beef lasagna", "Classic Lasagna", ["500 g minced beef", "12 lasagna sheets"]) > 0
    assert match("beef lasagna", "Classic Lasagna", ["1 cup beef stock", "12 lasagna sheets"]) == 0


def test_ingredients_settle_a_doubtful_title():
    assert match("chili", "Pickled Garlic Chilies", ["10 chilies", "1 cup vinegar"]) == 0
    assert match("chili", "Smoky Garlic Chili", ["1 lb beef", "1 cup beans"]) > 0


def test_every_listed_dish_matches_its_own_name():
    names = [name.replace("(", "").replace(")", "") for _, names in read_sections("dishes.txt") for name in names]
    assert [name for name in names if match(name, name.title()) < 0.9] == []


@pytest.mark.parametrize(
    ("dish", "title"),
    [
        ("easy mac and cheese", "Macaroni Cheese"),
        ("prawn curry", "Shrimp Curry"),
        ("butter chicken", "Murgh Makhani"),
        ("jalapeno", "Jalapeño Dip"),
        ("beef stroganoff", "Stroganoff"),
        ("Tomatensuppe", "Tomatensuppe"),
    ],
)
def test_search_words_find_a_title_under_another_name(dish, title):
    assert any(set(words) <= set(stems(title)) for words in search_words(dish))


def test_words_have_one_form():
    assert fold("Crème BRÛLÉE, Smørrebrød") == "creme brulee, smorrebrod"
    assert stems("Shepherd’s Pies & Chillies") == stems("shepherds pie and chili")
    assert stems("cookies berries tomatoes quiches hummus") == ["cookie", "berry", "tomato", "quiche", "hummus"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text(max_size=40), st.text(max_size=80))
def test_any_text_gets_a_score_in_range(dish, title):
    assert 0 <= match(dish, title) <= 1
    assert all(search_words(dish))


@pytest.mark.parametrize(
    ("dish", "title"),
    [
        ("rice pudding", "Old-Fashioned Rice Pudding"),
        ("muffins", "My Go-To One-Bowl Muffins"),
        ("meatballs", "Uncle Piet's Friday Night Meatballs"),
        ("tomato soup", "Cream of Tomato Soup"),
        ("old fashioned", "Old Fashioned Cocktail"),
        ("mock apple pie", "Mock Apple Pie"),
    ],
)
def test_sayings_and_owners_leave_the_dish_plain(dish, title):
    assert match(dish, title) > 0.95


def test_an_imitation_is_not_the_dish_but_a_flavoured_one_is():
    assert match("cherry pie", "Mock Cherry Pie") == match("mashed potatoes", "Faux Mashed Potatoes") == 0
    assert 0 < match("bolognese", "Kimchi Bolognese") < 0.9
    assert 0 < match("celery soup", "Cream of Celery Soup") < 0.95
    assert match("pie", "Shepherd's Pie") == 0
