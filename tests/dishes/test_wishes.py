"""What chat hears besides the dish."""

import pytest

from assistant.chat.hearing import hear_prompt
from assistant.chat.hearing.answers import answer_in
from assistant.chat.suggesting import ideas, suggest
from kitchen.analysis import analyse
from kitchen.table import Table
from kitchen.wishes import NO_WISHES, Wishes

NUTS = ("peanuts", "tree nuts")


@pytest.mark.parametrize(
    ("text", "dish", "wishes"),
    [
        ("Brownies without nuts for 6", "Brownies", Wishes(6, "", NUTS, ("nuts",))),
        ("I am allergic to nuts, make me brownies", "brownies", Wishes(allergies=NUTS)),
        ("Quick gluten-free lasagna", "Quick gluten-free lasagna", Wishes(allergies=("gluten",))),
        ("allergic to eggs, milk and soy. chocolate cake", "chocolate cake", Wishes(allergies=("milk", "eggs", "soy"))),
        ("allergic to nuts, fish and chips", "fish and chips", Wishes(allergies=NUTS)),
        ("allergic to nuts, banana bread please", "banana bread", Wishes(allergies=NUTS)),
        ("pad thai, my daughter has a severe peanut allergy", "pad thai", Wishes(allergies=("peanuts",))),
        ("paella, I'm allergic to shrimp", "paella", Wishes(None, "", ("crustaceans",), ("prawn",))),
        ("the kids hate onions. chili for 2 adults and 3 kids", "chili", Wishes(5, without=("onion",))),
        ("lasagna for my vegetarian friend", "lasagna", Wishes(diet="vegetarian")),
        ("I'm not allergic to nuts, make baklava", "baklava", NO_WISHES),
        ("no bake cheesecake for 7pm", "no bake cheesecake", NO_WISHES),
        ("a recipe for 7 layer dip", "7 layer dip", NO_WISHES),
        ("We had vegan pizza yesterday, today I want tacos", "tacos", NO_WISHES),
        ("best rated banana bread", "banana bread", NO_WISHES),
        ("the restaurant is closed so let's make pizza", "pizza", NO_WISHES),
    ],
)
def test_keeps_the_wishes_beside_the_dish(text, dish, wishes):
    heard = hear_prompt(text)
    assert (heard.kind, heard.dish, heard.wishes) == ("dish", dish, wishes)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("brownies without nuts for 6", "brownies (without peanuts or tree nuts, for 6 people)?"),
        ("allergic to nightshades and eggs, make me a curry", "I don't know “nightshades” as an allergy"),
        ("I have allergies, brownies please", "couldn't tell to what"),
        ("brownies please, nuts are a worry for us", "say “without nuts”"),
        ("how long do I bake brownies? I'm allergic to sesame", "Noted: without sesame."),
        ("banana bread for 6, no nuts, and something quick", "I can't search by time"),
        ("tacos for 500 people", "1 to 50 people"),
    ],
)
def test_says_what_it_kept_and_what_it_could_not(text, said):
    assert said in hear_prompt(text).reply


def test_wishes_add_up_over_a_conversation_but_a_dishs_name_does_not_last():
    first = hear_prompt("I'm allergic to sesame")
    second = hear_prompt("vegan pancakes", None, first.lasting)
    third = hear_prompt("yes but for 6", None, second.lasting, second.dish)
    assert (third.dish, third.wishes) == ("vegan pancakes", Wishes(6, "vegan", ("sesame",)))
    assert hear_prompt("beef stew", None, third.lasting).wishes == Wishes(6, "", ("sesame",))


def test_answers_to_the_question_about_ones_own_recipes():
    texts = ("Yes, search for more", "no, use mine", "don't search", "don't use mine", "more pizza")
    assert [answer_in(text) for text in texts] == ["yes", "mine", "no", None, None]


def test_ideas_have_the_food_and_suit_the_table():
    heard = hear_prompt("Something vegetarian with leeks")
    found = suggest(None, "", heard.wishes.at(Table(allergies=("milk",))), heard.craving)
    assert (heard.kind, sorted(found.others)) == ("refusal", ["braised leeks", "leek and potato soup"])
    assert [hear_prompt(text).craving for text in ("suggest a movie", "chicken for dinner")] == [None, None]


def test_every_idea_is_a_dish_of_known_foods():
    assert [line.text for idea in ideas() for line in analyse(idea.recipe).lines if not line.checked] == []
    names = [idea.recipe.title for idea in ideas()]
    assert [name for name in names if hear_prompt(name).kind != "dish"] == []
