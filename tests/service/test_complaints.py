import pytest
from click.testing import CliRunner

from benchmarks import complaints as benchmark
from restaurant.feedback.topics import complaints_in, topics_faulted

OCCASION = "We came for my mother's birthday last Saturday, all six of us, and"


def topics(text, rating=None):
    return {one.topic for one in complaints_in(text, rating)} - {"other"}


@pytest.mark.parametrize(
    ("said", "topic"),
    [
        ("the waiter was rude.", "staff attitude"),
        ("our waitress never came back.", "staff attitude"),
        ("the manager refused to speak to us.", "staff attitude"),
        ("the soup was cold.", "cold food"),
        ("we had to wait an hour for our mains.", "slow service"),
        ("the bill was wrong.", "billing"),
        ("there was a hair in the soup.", "food safety"),
        ("my niece had an allergic reaction.", "food safety"),
        ("they had lost our booking.", "reservations"),
        ("we saw a cockroach.", "cleanliness"),
        ("we were disappointed with the food.", "food quality"),
    ],
)
def test_a_plain_complaint_is_found_in_a_short_or_a_long_sentence(said, topic):
    assert topics(said) == topics(f"{OCCASION} {said}") == {topic}


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("Great food, but overpriced.", "price"),
        ("The waiter was friendly but slow.", "slow service"),
        ("The steak was awful.", "food quality"),
        (f"{OCCASION} the cake was lovely, but there was a hair in it.", "food safety"),
    ],
)
def test_praise_hides_neither_a_short_complaint_nor_one_about_safety(text, topic):
    assert topics(text) == {topic}


@pytest.mark.parametrize(
    ("said", "topic"),
    [
        ("the lamb was excellent, though the service was slow.", "slow service"),
        ("the service was a little slow.", "slow service"),
        ("we shared an expensive bottle.", "price"),
    ],
)
def test_an_unsure_fault_is_quoted_only_with_a_poor_rating(said, topic):
    text = f"{OCCASION} {said}"
    assert topics(text) == topics(text, 3) == set()
    assert topics(text, 2) == topics_faulted(text) == {topic}


@pytest.mark.parametrize(
    "text",
    [
        "I have yet to have a bad meal.",
        "The staff are anything but rude.",
        "Some people say that the service is slow.",
        "The last place we tried had awful service.",
        "The most expensive dish is ten pounds.",
        "Delivery takes only 20 minutes.",
        "The waiter threw in a free pudding.",
        "The owner refused to let us pay for the coffee.",
        "We never had to flag down a waiter.",
        "I forgot my wallet.",
        "I like the smaller portions.",
        "The burnt ends were heavenly.",
        "I didn't find the two girls on the counter rude.",
        "Other takeaways are greasy.",
        "They sent paneer, and lamb instead of beef as we asked.",
        "We had to reheat the lot the next day and it was still good.",
        "The box was half empty before we got home.",
        "I took someone else's advice.",
        "Open late.",
        "The chips were hard to resist.",
    ],
)
def test_words_of_blame_that_blame_nothing_here_are_no_complaint(text):
    assert topics(text) == set()


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("Late as usual.", "slow service"),
        ("Quoted 25 minutes, arrived after 80.", "slow service"),
        ("Had to reheat the lot.", "cold food"),
        ("Sent beef instead of pork.", "wrong order"),
        ("No chutney in the bag.", "wrong order"),
        ("We paid for two naans but never got them.", "wrong order"),
        ("Asked for no olives and it came with olives.", "wrong order"),
        ("Barely any prawns.", "portion size"),
        ("The carton was only half full.", "portion size"),
        ("The pork was all gristle.", "food quality"),
        ("Dreadful customer service.", "staff attitude"),
        ("She put the phone down on me.", "staff attitude"),
        ("Still waiting on our refund.", "billing"),
        ("The waiter didn't clean the spill.", "staff attitude"),
    ],
)
def test_a_takeaways_short_complaints_are_found(text, topic):
    assert topics(text) == {topic}


def test_an_outright_verdict_stands_beside_praise_of_something_else_only():
    assert topics(f"{OCCASION} the lamb was great, but the service was awful.") == {"staff attitude"}
    assert topics(f"{OCCASION} the lamb was great, but the portions were tiny.") == {"portion size"}
    assert topics(f"{OCCASION} the staff were lovely, but one waiter was clueless.") == set()
    assert topics(f"{OCCASION} the lamb was great, but the portions were a bit small.") == set()


def test_a_short_wait_told_in_passing_is_not_quoted():
    assert topics(f"{OCCASION} we waited 15 minutes over a drink.") == set()


def test_the_benchmark_seals_a_quarter_and_never_prints_it(tmp_path):
    parts = [benchmark.part_of(f"Review number {number}.") for number in range(2000)]
    assert 450 < parts.count("sealed") < 550
    refused = CliRunner().invoke(benchmark.main, ["--reviews", str(tmp_path), "--part", "sealed", "--misses"])
    assert refused.exit_code == 2
    assert "never printed" in refused.output
