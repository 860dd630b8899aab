"""The function behind each look-up of lookups.toml, and the answer that they give together."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from restaurant.chat.answers import bookings, guests, menu, patterns, rankings, runs, sales, stock
from restaurant.chat.answers.writing import Declined, looks_back, paragraphs, some
from restaurant.chat.choosing import SPOKEN, is_plain, lookups
from restaurant.chat.evidence import Evidence
from restaurant.chat.markdown import literal
from restaurant.chat.periods import COMPARES
from restaurant.chat.qualifiers import AS_IT_STANDS, TRADE, WASTED, unfollowed, unused
from restaurant.chat.questions import Question
from restaurant.feedback.topics import speaks_of_illness

NOT_UNDERSTOOD = (
    "I did not understand that. I can look up this restaurant’s sales, covers, menu, bookings, stock, suppliers, "
    "plans, feedback and procedures. Try “What did we take last week?” or “Who is booked tonight?”"
)
LONGEST_PAIR = 800
LOOKUPS: dict[str, Callable[[Question, Evidence], str]] = {
    look_up.__name__: look_up
    for look_up in (
        *(sales.takings, sales.covers, sales.orders, sales.spend, sales.sold, sales.sellers),
        *(patterns.weekday, patterns.record_day, patterns.hour, patterns.trend),
        *(menu.price, menu.menu, menu.margin, menu.allergens, menu.recipe, menu.settings),
        *(bookings.bookings, bookings.booking_notes, bookings.large_parties, bookings.lost_bookings),
        *(stock.stock_level, stock.stock_now, stock.expiring, stock.stock_value, stock.supplier, stock.deliveries),
        *(runs.forecast, runs.staff, runs.prep, runs.plan),
        *(rankings.run_score, rankings.low_stock, rankings.highlights, rankings.scenario_forecast, rankings.improve),
        *(guests.rating, guests.praise, guests.complaints, guests.feedback, guests.procedure, guests.procedure_list),
    )
}
TOTALS = ("takings", "covers", "orders")
COMPARING = r"compar\w+|versus|vs|up or down"
"""With these words, a total alone is no answer."""
GUESTS_SAYING = r"(complain(ed|ing|ts)|moan\w*|grumbl\w+|whing\w+) about"
"""This asks what guests wrote, even when a procedure has the same subject."""
IN_A_DISH = r"(ITEM|FOOD|DISH) (is |are |is there |are there )?in (the |our |an? )?DISH"
"""This asks for a recipe, though it names something on the shelf."""
IS_OFF = (
    r"^(what|which dish(es)?|(is |are |was |were )?(there )?any(thing| dish| dishes)) "
    r"(is |are |was |were |will be |came |went |did we take )?(taken )?off(?! (of|the) )"
)
"""In a kitchen this asks for the dishes that are taken off."""
ANYONE = r"^(has|have|did|was|were|any) (\w+ ){0,3}(any(one|body)|guests?|customers?|people|diners?|reports?)"
"""With a word for illness, this asks what guests wrote."""
OF_STAFF_OR_STEPS = r"staff|team|rota|shift|off sick|(call|phon|r[ai]ng)\w* in|if|procedures?|polic(y|ies)"
UNDATED = ("procedure", "feedback", "price", "menu", "recipe", "allergens")


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    answered: bool = True


def _finding(name: str, question: Question, evidence: Evidence) -> tuple[list[str], str]:
    """Give the parts of the question that a look-up did not use, and its answer, which begins by naming them."""
    if question.when.unread and name not in UNDATED:
        raise Declined(
            f"I did not understand {question.when.unread}. Give days, such as “last week” or “3 to 9 March”."
        )
    if name in AS_IT_STANDS and question.says(WASTED):
        raise Declined("Trivet keeps no record of what was thrown away. I can say what is past or near its date.")
    if narrowed := unfollowed(question, name):
        raise Declined(f"I cannot narrow that by “{literal(narrowed)}”. Ask without it for the whole figure.")
    evidence.looked_up = name
    text = LOOKUPS[name](question, evidence)
    shown = " ".join([text, *(one.label for one in evidence.sources.values() if one.cited in text)])
    if not (parts := unused(question, name, shown, evidence.today)):
        return [], text
    about = lookups()[evidence.looked_up].about
    lead = f"This takes no account of {some(parts, 4)}. What I looked up: {about[0].lower()}{about[1:]}."
    return parts, paragraphs(lead, text)


def _compares_weekdays(question: Question) -> bool:
    if len(question.when.weekdays) < 2 or not question.ideas.isdisjoint({"command", "unheld"}):
        return False
    if not question.lookups:
        return question.says(COMPARES) and all(
            is_plain(word) or word in SPOKEN or re.fullmatch(COMPARES, word) for word in question.said
        )
    chosen = set(question.lookups)
    return chosen == {"trend", "weekday"} or (
        question.says(COMPARES) and chosen <= {*TRADE} - {"hour", "spend", "sellers"}
    )


def _meant(question: Question) -> tuple[str, ...]:
    """The chooser's look-ups, unless the question's own form shows that it means another."""
    chosen, names = question.lookups, question.names
    if question.says(COMPARING):
        chosen = tuple(dict.fromkeys("trend" if one in TOTALS else one for one in chosen))
    if _compares_weekdays(replace(question, lookups=chosen)):
        return ("weekday",)  # Saturdays are set against Fridays, not against last week.
    if "command" in question.ideas:
        return chosen
    if question.says(IS_OFF) and not question.says("stock|fridges?|walk in|dates?"):
        return ("prep",)
    if question.says(ANYONE) and speaks_of_illness(question.text) and not question.says(OF_STAFF_OR_STEPS):
        return ("feedback",)
    if (
        question.says(IN_A_DISH)
        and {*chosen} <= {"stock_level", "stock_now", "price"}
        and not question.says(r"cost\w*")
    ):
        return ("recipe",)
    if names.dishes and question.says("(can|could) (we|i) (still )?(make|cook)") and {*chosen} <= {*TRADE}:
        return ("stock_level",)
    is_only_base = names.bases and not (names.dishes or names.stock)
    if is_only_base and question.when.mentions and question.says("how (much|many)") and not looks_back(question):
        return ("prep",)  # A base is neither priced nor sold.
    return chosen


def look_up(question: Question, evidence: Evidence) -> Answer:
    """Of two look-ups, the one that uses more of the question answers. Both do if they use it all and are short."""
    found, declined = [], []
    question = replace(question, lookups=_meant(question))
    for name in question.lookups:
        try:
            found.append(_finding(name, question, evidence))
        except Declined as reason:
            declined.append(str(reason))
            if not found:
                break
    if found:
        both = paragraphs(*dict.fromkeys(text for parts, text in found if not parts))
        return Answer(both if 0 < len(both) <= LONGEST_PAIR else min(found, key=lambda one: len(one[0]))[1])
    is_open = not question.lookups and bool(question.said) and "command" not in question.ideas
    if is_open and bookings.is_named(question, evidence):
        return look_up(replace(question, lookups=("bookings",)), evidence)
    if is_open and (question.says(GUESTS_SAYING) or guests.is_about_a_site(question, evidence)):
        return look_up(replace(question, lookups=("feedback",)), evidence)
    if is_open and (text := guests.closest_procedure(question, evidence)):
        return Answer(paragraphs("I did not understand that, but this procedure may help.", text))
    return Answer(declined[0] if declined else NOT_UNDERSTOOD, answered=False)
