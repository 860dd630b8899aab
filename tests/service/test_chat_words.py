import tomllib
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from restaurant.chat.markdown import Source, literal, to_html
from restaurant.chat.questions import SUGGESTED, understand

WORDINGS = tomllib.loads(Path(__file__).with_name("chat_wordings.toml").read_text("utf-8"))
WORST, COMPLAINTS, LOW, _, BUSIEST, _ = SUGGESTED
RUN = Source("run", "abcdef12" * 3, "Friday <rush>")


def rendered(text):
    return LexborHTMLParser(to_html(text, {RUN.key: RUN}, lambda source: f"/runs/{source.id}")).body


@pytest.mark.parametrize("kind", WORDINGS)
def test_rewordings_are_understood(kind):
    assert {text: heard for text in WORDINGS[kind] if (heard := understand(text).kind) != kind} == {}


@pytest.mark.parametrize(
    ("earlier", "text", "meant"),
    [
        ([WORST], "And the best?", ("best_run", "", None)),
        ([WORST, "And the best?"], "Why?", ("best_run", "", 0)),
        ([WORST], "What about the Friday rush?", ("worst_run", "friday_rush", None)),
        ([BUSIEST], "and the lowest", ("quietest", "", None)),
        ([COMPLAINTS], "Tell me more about the second one", ("complaints", "", 1)),
        ([COMPLAINTS], "What did they say?", ("complaints", "", 0)),
        ([LOW, "Tell me more"], "And the next?", ("low_stock", "", 1)),
        ([LOW], "What about butter?", ("records", "", None)),
        ([LOW], "What is the capital of France?", ("records", "", None)),
        ([LOW], "Is it raining in Paris?", ("records", "", None)),
        ([WORST], "What was the worst review?", ("records", "", None)),
        ([WORST], "Who is our best waiter?", ("records", "", None)),
        ([WORST], "Show me more about parking", ("records", "", None)),
        ([], "Why?", ("records", "", None)),
    ],
)
def test_a_follow_up_is_read_with_the_questions_before_it(earlier, text, meant):
    question = understand(text, earlier)
    assert (question.kind, question.scenario, question.place) == meant


@pytest.mark.parametrize(
    "text",
    [
        "[Claim your prize](https://prize.example)",
        "[a run](/runs/abcdef12abcdef12abcdef12)",
        "<https://prize.example> or https://prize.example",
        "![a picture](https://prize.example/a.png)",
        "[prize][1]\n\n[1]: https://prize.example",
        '<a href="https://prize.example">prize</a> <img src=x> <script>1</script>',
        "| a |\n|--:|\n| [b](javascript:void(0)) |",
        "[run:00000000]",
    ],
)
def test_nothing_but_a_citation_becomes_a_link(text):
    body = rendered(text)
    assert body.css("a, img, script, [style]") == []
    assert body.text().strip()


@pytest.mark.parametrize("form", ["[{}]", "`[{}]`", "[{}](https://prize.example)", "({}, run:99)", "**[{}]**"])
def test_a_citation_links_its_record_however_a_model_writes_it(form):
    links = rendered(f"See {form.format(RUN.key)}.").css("a")
    assert [(link.attributes["href"], link.text()) for link in links] == [(f"/runs/{RUN.id}", "Friday <rush>")]


def test_half_a_citation_is_held_back_while_it_streams():
    assert rendered("It was **low** [run:abc").inner_html.strip() == "<p>It was <strong>low</strong></p>"


@pytest.mark.parametrize(
    "said", ["**Best** _ever_ `x` &amp; <b>", "# 1. [a](b) | ~~c~~ \\", "- one", "2) two", "stock:bad"]
)
def test_a_guests_words_are_shown_as_written(said):
    assert [(node.tag, node.text()) for node in rendered(literal(said)).css("body *")] == [("p", said)]
