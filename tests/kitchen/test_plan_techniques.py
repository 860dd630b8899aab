"""Tips on a technique carry to any dish, a borrowed amount keeps its proportion, and a note says which to follow."""

import pytest

from kitchen.table import Table
from tests.kitchen.cookbook import changed
from tests.kitchen.test_plan_improvements import changes, recipe

CAKE = recipe(
    "Chocolate cake",
    "250 g flour; 300 g sugar; 60 g cocoa powder; 2 tsp baking powder; 1 tsp salt; 2 eggs; 240 ml boiling water",
    "Sift the flour, sugar, cocoa, baking powder and salt together. / Beat in the eggs, then the boiling water. "
    "/ Bake for 35 minutes, until a skewer comes out clean.",
)
CASES = {
    "searing-pan": (
        "Sunday pot roast",
        "1.5 kg chuck roast; 2 tbsp oil; 2 onions; 500 ml beef stock; 1 tsp salt",
        "Heat the oil in a skillet and sear the beef all over. / Put it in the slow cooker with the onions, stock and "
        "salt. / Cook on low for 8 hours.",
        "Scrape the pan as the stock boils in it.",
    ),
    "searing-pan-spices": (
        "Slow cooker lamb with apricots",
        "1 kg lamb shoulder; 2 tsp ground cumin; 100 g dried apricots; 400 ml stock; 1 tsp salt",
        "Brown the lamb in a frying pan. / Add the lamb, cumin, apricots, stock and salt to the slow cooker. "
        "/ Cook for 6 hours.",
        "Toast the cumin first.",
    ),
    "wiped-marinade": (
        "Garlic soy flank steak",
        "700 g flank steak; 4 tbsp soy sauce; 2 tbsp brown sugar; 3 cloves garlic",
        "Marinate the steak in the soy sauce, sugar and garlic overnight. / Grill the steak for 5 minutes per side.",
        "Pat it dry as it leaves the bag.",
    ),
    "rested-roast": (
        "Mustard pork tenderloin",
        "1 pork tenderloin; 2 tbsp mustard; 1 tsp salt",
        "Coat the pork with the mustard and salt. / Roast for 25 minutes. / Serve immediately.",
        "Let it rest a while.",
    ),
    "toasted-crumbs": (
        "Oven chicken goujons",
        "500 g chicken breast; 1 egg; 100 g panko; 1 tsp salt",
        "Salt the chicken, dip it in the egg and roll it in the panko. / Bake for 18 minutes.",
        "Use toasted panko.",
    ),
    "fried-paste": (
        "Thai red prawns",
        "1 tbsp oil; 1 onion; 3 tbsp red curry paste; 400 ml coconut milk; 300 g prawns; 1 tbsp fish sauce",
        "Fry the onion in the oil. / Stir in the curry paste, coconut milk and fish sauce. / Simmer the prawns in it.",
        "The paste should smell fragrant.",
    ),
    "sealed-pot": (
        "Instant Pot beef tips",
        "1 kg stewing beef; 1 tbsp oil; 500 ml beef stock; 1 tsp salt",
        "Press sauté, and brown the beef in the oil. / Add the stock and salt. / Lock the lid and cook for 30 minutes.",
        "Deglaze it well.",
    ),
    "thawed-spinach": (
        "Hot spinach dip",
        "300 g frozen spinach, thawed; 200 g cream cheese; 1 tsp salt",
        "Mix the spinach, cream cheese and salt. / Bake for 20 minutes.",
        "Squeeze the leaves well.",
    ),
    "softened-peppers": (
        "Stuffed peppers",
        "4 bell peppers; 300 g cooked rice; 100 g feta; 1 tsp salt",
        "Mix the rice, feta and salt. / Spoon it into the peppers. / Bake for 25 minutes.",
        "You may blanch the peppers.",
    ),
    "cold-start": (
        "Garlic mash",
        "1 kg potatoes; 50 g butter; 2 cloves garlic; 1 tsp salt",
        "Cook the potatoes and garlic in boiling water for 20 minutes. / Mash with the butter and salt.",
        "Cold water is best.",
    ),
    "stacked-flatbreads": (
        "Yoghurt flatbreads",
        "300 g flour; 250 g yoghurt; 1 tsp salt",
        "Mix the flour, yoghurt and salt to a dough, and roll it thin. / Cook in a dry pan for 2 minutes on each side.",
        "Stack them up.",
    ),
    "salted-icing": (
        "Vanilla cupcakes",
        "150 g self-raising flour; 150 g sugar; 250 g unsalted butter; 3 eggs; 200 g icing sugar",
        "Beat the flour, sugar, eggs and half the butter. / Bake until a skewer is clean. "
        "/ For the buttercream, beat the other butter with the icing sugar.",
        "Add a little salt.",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_technique_is_offered_only_to_a_recipe_that_has_no_word_of_it(name):
    title, lines, steps, word = CASES[name]
    assert f"tip-{name}" in changes(recipe(title, lines, steps))[0]
    assert f"tip-{name}" not in changes(recipe(title, lines, f"{steps} {word}"))[0]


def test_a_note_names_the_words_that_it_overrules():
    _, steps = changes(recipe(*CASES["rested-roast"][:3]))
    assert "Change: Once the meat is done" in steps and "Follow this, and not the recipe’s “Serve immediately”" in steps


def test_coffee_takes_the_place_of_the_water_on_the_list():
    assert changes(CAKE)[0]["tip-hot-coffee"].lines == ((6, ("240 ml hot coffee",)),)


def test_a_borrowed_amount_is_the_lenders_for_the_food_that_it_goes_with():
    lines = "{} g stewing beef; 1 onion; 500 ml red wine; 1 tsp salt"
    steps = "Brown the beef and onion{}. / Add the wine and salt, and simmer for 2 hours."
    base = recipe("Beef stew", lines.format(1500), steps.format(""))
    lender = recipe("Beef stew", lines.format(500) + "; 1 tbsp tomato paste", steps.format(" with the paste"), "Range")
    assert [text for _, text in changes(base, lender)[0]["borrow-tomato-paste"].added] == ["3 tbsp tomato paste"]


@pytest.mark.parametrize(("people", "offered"), [(2, True), (8, False), (None, False)])
def test_freezing_is_offered_only_for_far_more_than_the_table_eats(people, offered):
    lines, steps = "500 g flour; 7 g yeast; 300 ml milk; 1 tsp salt", "Knead, rise and shape. / Bake for 20 minutes."
    found, _ = changes(changed(recipe("Dinner rolls", lines, steps), yields="12 rolls"), table=Table(people))
    assert ("tip-spare-rolls" in found) == offered
