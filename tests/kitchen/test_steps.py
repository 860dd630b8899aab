"""What each step uses, how its amounts scale, and what it has the cook do."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from kitchen.analysis import analyse
from kitchen.analysis.steps.cues import action_traits, groups, step_words
from kitchen.analysis.steps.resizing import step_text, use_text
from kitchen.food.vocabulary import languages
from kitchen.portions import Portion
from kitchen.recipe import Recipe


def read(lines, *steps, language="en"):
    return analyse(Recipe("Supper", tuple(lines.split("; ")), steps, language=language))


def shown(lines, *steps, language="en"):
    analysis = read(lines, *steps, language=language)
    return ["; ".join(use_text(use, analysis) for use in step.uses) for step in analysis.steps]


@pytest.mark.parametrize(
    ("line", "steps", "expected"),
    [
        ("50 g butter", ("Melt 15 g of the butter.", "Add the remaining butter."), ["15 g butter", "35 g butter"]),
        (
            "300 g cheddar",
            ("Add a third of the cheese.", "Add the rest of the cheese."),
            ["100 g cheddar", "200 g cheddar"],
        ),
        ("200 g cheddar", ("Add some of the cheese.", "Top with the remaining cheese."), ["cheddar", "cheddar"]),
        ("200 g feta", ("Add all but 50 g of the feta.", "Add the reserved feta."), ["150 g feta", "50 g feta"]),
        ("200 g feta", ("Add the feta, reserving 50 g.", "Add the remaining feta."), ["150 g feta", "50 g feta"]),
        ("200 g feta", ("Add the feta.", "Top with the remaining feta."), ["feta", "feta"]),
        ("1 cup milk", ("Warm 2 tbsp of the milk.", "Add the remaining milk."), ["2 tbsp milk", "14 tbsp milk"]),
        ("1 cup flour", ("Add 20 g of the flour.", "Add the remaining flour."), ["20 g flour", "flour"]),
        ("50 g butter", ("Grease a tin with butter.", "Melt the butter.", "Add the butter."), ["", "50 g butter", ""]),
        ("1 tsp salt", ("Season with salt.", "Add salt and stir."), ["salt", "salt"]),
        ("90 g feta", ("Add a third of the feta.", "Repeat.", "Add the remaining feta."), ["30 g feta", "", "feta"]),
        ("200 g flour", ("Sift the flour.", "Add half the flour mixture."), ["200 g flour", ""]),
        ("100 ml water", ("Boil 2 litres of water.", "Add the water."), ["", "100 ml water"]),
        ("1 tbsp soy sauce", ("Make the sauce in a pan.", "Add the soy sauce."), ["", "1 tbsp soy sauce"]),
    ],
)
def test_a_line_is_shared_out_and_an_unknown_share_has_no_amount(line, steps, expected):
    assert shown(line, *steps) == expected


def test_a_food_listed_twice_goes_by_its_part_whatever_the_order_of_the_steps():
    lines = "For the dough:; 100 g butter; 200 g flour; For the icing:; 30 g butter; 80 g icing sugar"
    assert shown(lines, "For the icing, beat the butter.", "Rub the butter into the flour.") == [
        "30 g butter",
        "100 g butter; 200 g flour",
    ]


def test_words_for_several_lines_place_them():
    lines = "200 g flour; 1 tsp baking powder; 2 carrots; 1 leek; For the sauce:; 1 tbsp honey; 2 tbsp vinegar"
    steps = ("Whisk the dry ingredients.", "Chop the vegetables.", "Mix all the sauce ingredients.")
    assert [[use.line for use in step.uses] for step in read(lines, *steps).steps] == [[0, 1], [2, 3], [5, 6]]


@pytest.mark.parametrize(
    ("language", "lines", "steps"),
    [
        ("de", "200 g Zucker; 3 Eier", ("Die Hälfte des Zuckers verrühren.", "Den restlichen Zucker zugeben.")),
        ("fr", "200 g de sucre; 3 oeufs", ("Ajoutez la moitié du sucre.", "Versez le sucre restant.")),
        ("sv", "200 g socker; 3 ägg", ("Tillsätt hälften av sockret.", "Häll i resten av sockret.")),
        ("pl", "200 g cukru; 3 jajka", ("Dodaj połowę cukru.", "Dodaj resztę cukru.")),
    ],
)
def test_shares_are_read_in_other_languages(language, lines, steps):
    found = read(lines, *steps, language=language).steps
    assert [[(use.line, use.amount.quantity) for use in step.uses] for step in found] == [[(0, 100)], [(0, 100)]]


BAKING = "1 cup (120 g) flour; 2 eggs; 100 g butter; 1 tsp salt; 1 tsp cumin"


@pytest.mark.parametrize(
    ("step", "doubled"),
    [
        ("Melt 15 g of the butter for 2 minutes.", "Melt 30 g of the butter for 2 minutes."),
        ("Reserve a 1/2 cup of pasta water.", "Reserve 1 cup of pasta water."),
        ("Beat 1 egg with 1 cup (120 g) flour.", "Beat 2 eggs with 2 cups (240 g) flour."),
        ("Add 1 tsp each salt and cumin.", "Add 2 tsp each salt and cumin."),
        ("Add 1 cup flour, 1/4 cup at a time.", "Add 2 cups flour, 1/4 cup at a time."),
        ("Bake in a 2-quart dish at 180C for 20 minutes.", None),
        ("Butter a 12 cup muffin tin and a 9 x 13 inch pan.", None),
        ("Use 1 tbsp of dough for each cookie.", None),
        ("Pour ¼ cup batter onto the griddle.", None),
        ("Put 2 eggs on each plate.", None),
        ("Top each bun with 10 g butter.", None),
        ("Shape into 60 g balls and cut into 8 pieces.", None),
    ],
)
def test_amounts_double_but_not_times_heats_pans_or_amounts_for_one_piece(step, doubled):
    assert step_text(read(BAKING, step).steps[0], Fraction(2)) == (doubled or step)


def test_a_step_converts_by_the_weight_that_its_line_gives():
    recipe = Recipe("Buns", ("2 cups (280 g) flour",), ("Add 1 cup of the flour and bake at 350°F.",))
    sized = Portion(recipe, Fraction(2), "metric").recipe
    assert (sized.ingredients, sized.directions) == (("560 g flour",), ("Add 280 g of the flour and bake at 175°C.",))


def timed(lines, *steps):
    return [action for step in read(lines, *steps).steps for action in step.actions if action.time]


def test_a_time_belongs_to_its_subject():
    step = "Over high heat, brown the turkey 8-10 minutes, add the tomatoes and cook, stirring, 1-2 minutes."
    turkey, tomatoes = timed("500 g ground turkey; 2 tomatoes", step)
    assert (turkey.name, turkey.lines, turkey.time.longest, turkey.flame) == ("brown", (0,), 600, "high")
    assert (tomatoes.lines, tomatoes.time.longest, tomatoes.waiting) == ((1,), 120, False)
    assert "brown the turkey 8-10 minutes" in step[slice(*turkey.span)]


def test_baking_takes_the_ovens_last_setting_and_waiting_is_told_from_work():
    steps = (
        "Heat the oven to 220°C. Knead for 5 minutes, then let the dough rise for 1 hour.",
        "Bake for 10 minutes, reduce the heat to 180°C and bake for 20 minutes, turning every 5 minutes.",
    )
    found = [(a.name, a.part, a.waiting, a.temperature and a.temperature.degrees) for a in timed(BAKING, *steps)]
    assert found == [
        ("knead", "", False, None),
        ("rise", "dough", True, None),
        ("bake", "", True, 220),
        ("bake", "", True, 180),
    ]


def test_other_ways_and_optional_steps_are_marked():
    steps = ("Simmer for 1 hour, or cook in a pressure cooker for 20 minutes.", "If you like, chill overnight.")
    found = [(action.name, action.way, action.optional) for action in timed("200 g lentils", *steps)]
    assert found == [("simmer", 1, False), ("pressure-cook", 2, False), ("chill", 0, True)]


FOODS = ("butter", "sugar", "flour", "feta", "rice", "almonds")
WAYS = (
    "the",
    "half the",
    "a third of the",
    "the remaining",
    "some of the",
    "20 g of the",
    "all but 10 g of the",
    "more",
)
VERBS = ("Add", "Melt", "Chop", "Stir in", "Reserve", "Top with")


def random_recipe(seed):
    chance = random.Random(seed)
    lines = tuple(f"{chance.randrange(20, 60) * 12} g {chance.choice(FOODS)}" for _ in range(4))
    steps = tuple(
        " ".join(
            f"{chance.choice(VERBS)} {chance.choice(WAYS)} {chance.choice(FOODS)} for {chance.randint(2, 9)} minutes."
            for _ in range(chance.randint(1, 3))
        )
        for _ in range(5)
    )
    return Recipe("Supper", lines, steps, language="en")


def test_uses_never_add_up_to_more_than_their_line_unless_the_text_states_so():
    measured = 0
    for seed in range(300):
        analysis = analyse(random_recipe(seed))
        uses = [use for step in analysis.steps for use in step.uses if use.amount and not use.again]
        totals = Counter()
        for use in uses:
            totals[use.line] += use.amount.quantity * (use.extent != "stated")
        measured += len(uses)
        assert all(total <= analysis.lines[line].ingredient.quantity for line, total in totals.items()), seed
    assert measured > 300


def test_doubling_and_then_halving_gives_the_steps_back():
    changed = 0
    for seed in range(100):
        recipe = random_recipe(seed)
        doubled = Portion(recipe, Fraction(2)).recipe
        changed += doubled.directions != recipe.directions
        assert Portion(doubled, Fraction(1, 2)).recipe.directions == recipe.directions, seed
    assert changed > 50


def test_any_jumble_of_words_is_read_and_every_span_lies_in_its_step():
    pieces = [
        *step_words("en").cues,
        *FOODS * 30,
        *["1/2", "0", "2 cups", "(", ")", ",", ".", ":", "5 min", "180C"] * 40,
    ]
    for seed in range(300):
        chance = random.Random(seed)
        texts = [" ".join(chance.choices(pieces, k=chance.randrange(25))) for _ in range(3)]
        analysis = read("0 g butter; 2 cups sugar; flour; 1 can rice", *texts)
        for step in analysis.steps:
            spans = [one.span for one in (*step.amounts, *step.actions)] + [s for use in step.uses for s in use.spans]
            assert all(0 <= start < end <= len(step.text) for start, end in spans), seed
            assert all(use_text(use, analysis, Fraction(3), "us") for use in step.uses), seed
            assert bool(step_text(step, Fraction(3), "metric")) == bool(step.text), seed


@pytest.mark.parametrize("language", languages())
def test_every_language_has_words_for_shares_and_names_only_known_actions(language):
    cues = step_words(language).cues.values()
    assert {"share", "rest", "some", "each"} <= {name for cue in cues for name in cue}
    assert {cue[kind] for cue in cues for kind in ("do", "means") if kind in cue} <= action_traits().keys()
    assert {cue["group"] for cue in cues if "group" in cue} <= groups().keys()


def test_greasing_a_pan_takes_none_of_what_is_measured():
    steps = ("Butter and flour two 8-inch pans.", "Cream the butter.", "Fold in the flour.")
    assert shown("100 g butter; 200 g flour", *steps) == ["", "100 g butter", "200 g flour"]


def test_a_share_after_in_is_not_a_way_to_cut():
    assert shown("100 ml oil; 1 onion", "Brown it in half the oil.", "Cut the onion in half.") == [
        "50 ml oil",
        "1 onion",
    ]


def test_the_spoonful_for_one_ball_stays_when_the_recipe_is_doubled():
    (step,) = read("200 g dates", "Roll 1 tablespoon of mixture into a ball.").steps
    assert step_text(step, Fraction(2)) == step.text


@pytest.mark.parametrize(("line", "grams"), [("1/2 jar pesto (95 g)", 95), ("1/2 can tomatoes (400 g)", 200)])
def test_a_weight_after_part_of_a_pack_is_of_the_part_or_the_pack_as_fits(line, grams):
    assert read(line).lines[0].grams == grams
