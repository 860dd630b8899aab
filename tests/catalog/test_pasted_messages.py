import pytest

from kitchen.recipe_text.pasted import read_paste, read_pasted


@pytest.mark.parametrize(
    ("listed", "steps"),
    [
        ("1 cup lentils|1 onion", "rinse lentils and boil 20 min|fry onion in ghee|tip into lentils"),
        ("1 lb ground beef|chili powder", "brown the beef|dump in everything else"),
        ("3 eggs|knob of butter", "beat eggs|butter in pan"),
        ("2 peppers|sour cream|roast chicken|dip|brown sugar", "cook peppers w spices"),
        ("chicken thighs|new potatoes|paprika", "chuck everything in a tin|roast at 200 for 45 mins"),
        ("1 kg Kartoffeln|1 Zwiebel|Öl zum Braten", "Kartoffeln kochen und schälen|Zwiebel würfeln"),
        ("4 patatas|aceite de oliva|pan para servir", "pelar y cortar las patatas|freír a fuego lento"),
    ],
)
def test_jotted_steps_are_told_from_the_list(listed, steps):
    recipe = read_pasted(f"Quick supper|{listed}|{steps}".replace("|", "\n"))
    assert ("|".join(recipe.ingredients), "|".join(recipe.directions)) == (listed, steps)


@pytest.mark.parametrize(
    "wrapped",
    [
        "4 eggs (at room temperature, or the\nbatter may split)",
        "25 g Parmesan, plus more to\nserve",
        "1 shallot, finely\nchopped",
        "3 tablespoons extra-virgin olive\noil",
        "30 g pine nuts\nor walnuts",
        "3 leeks, sliced into rings as thick as your\nfinger",
    ],
)
def test_a_wrapped_ingredient_is_one_line(wrapped):
    recipe = read_pasted(f"Supper\n2 potatoes\n{wrapped}\nFry the lot for ten minutes.")
    assert recipe.ingredients == ("2 potatoes", wrapped.replace("\n", " "))


def test_wrapped_steps_and_notes_are_whole():
    listed = "500 g fennel\nNote: small ones are best, and there is no\nneed to peel them\n2 tbsp oil"
    paste = read_paste(f"Fennel\n{listed}\nHeat the oil and brown the fen-\nnel all over. Serve with\nParmesan.")
    assert (paste.recipe.ingredients, paste.unused) == (("500 g fennel", "2 tbsp oil"), ())
    assert paste.recipe.directions == (
        "Heat the oil and brown the fennel all over. Serve with Parmesan.",
        "Note: small ones are best, and there is no need to peel them",
    )


def test_a_mails_subject_is_the_title_and_the_rest_of_it_is_listed_as_unused():
    top = ("From: Jo <jo@example.org>", "Date: Tue, 5 Nov 2024 at 09:14", "Subject: Re: baked apples")
    foot = ("Jo", "Jo Smith | Accounts")
    paste = read_paste("\n".join((*top, "4 apples", "75 g sugar", "Bake the apples until soft.", "\n--\n".join(foot))))
    assert (paste.recipe.title, paste.recipe.ingredients) == ("baked apples", ("4 apples", "75 g sugar"))
    assert (paste.recipe.directions, paste.unused) == (("Bake the apples until soft.",), (*top, *foot))


def test_a_line_is_not_used_just_because_a_step_has_its_word():
    paste = read_paste("Ingredients\n2 eggs\n100 g flour\nEquipment\nwhisk\nMethod\nWhisk it all together.")
    assert paste.unused == ("Equipment", "whisk")


@pytest.mark.parametrize(
    ("listed", "steps"),
    [
        ("1 cup rice|1 onion|salt", "Onion goes in first|Rice and water in, lid on"),
        ("2 pears|50 g butter", "Smear pears with butter|Bake 20 min"),
        ("4 parsnips|olive oil", "In a big tray toss everything"),
        ("1 mango|200 ml kefir", "Everything in the blender"),
        ("1 fennel bulb|1 lemon", "Thinly slice fennel|Dress it"),
        ("200 g flour|80 g butter|half the butter in cubes|flour for the tin|oil to coat the pan", "Rub together"),
    ],
)
def test_a_jotted_step_need_not_open_with_a_known_verb(listed, steps):
    recipe = read_pasted(f"Quick supper|{listed}|{steps}".replace("|", "\n"))
    assert ("|".join(recipe.ingredients), "|".join(recipe.directions)) == (listed, steps)


def test_a_step_that_is_jotted_between_amounts_leaves_the_list():
    recipe = read_pasted("Peas\n1 cup split peas\n3 cups water\nboil till soft\n2 tbsp ghee\nstir it in")
    assert recipe.ingredients == ("1 cup split peas", "3 cups water", "2 tbsp ghee")
    assert recipe.directions == ("boil till soft", "stir it in")


def test_lighting_the_oven_over_the_list_is_the_first_step():
    paste = read_paste("Buns\nPreheat oven to 220C\n200 g flour\n50 g butter\nRub together and bake.")
    assert (paste.recipe.directions, paste.unused) == (("Preheat oven to 220C", "Rub together and bake."), ())
