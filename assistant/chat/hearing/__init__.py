"""Chat's first step: hear a dish in what someone typed, or refuse. It has no tools, and queues and saves nothing."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from assistant.chat.hearing.answers import yes_or_no
from assistant.chat.hearing.clauses import request_in
from assistant.chat.hearing.cravings import Craving, read_craving
from assistant.chat.hearing.sentences import DESCRIBING, OUTSIDE_NAMES, Reading, other_dishes, read_sentence, tokens_in
from assistant.chat.hearing.topics import WHAT_I_DO, other_topic, without_praise
from assistant.chat.hearing.wishing import Wished, read_wishes
from assistant.chat.wording import in_words, listed
from kitchen.food.avoiding import listed_names
from kitchen.food.lookup import name_words
from kitchen.table import MAX_SERVINGS
from kitchen.wishes import NO_WISHES, Wishes
from trivet.errors import BadInput
from trivet.text import one_line

if TYPE_CHECKING:
    from trivet.models import Models

__all__ = ["LONGEST_DISH", "LONGEST_MESSAGE", "Heard", "chosen_dish", "clean_dish", "hear_prompt", "yes_or_no"]

LONGEST_MESSAGE = 500
LONGEST_DISH = 120
IN_A_HURRY = re.compile(r"(?i)\b(?:something (?:quick|fast)|in a (?:hurry|rush)|(?:in|under|than) \d+ ?min\w*)\b")


@dataclass(frozen=True, slots=True)
class Heard:
    kind: Literal["dish", "unsure", "refusal"]
    dish: str
    """Empty in a refusal."""
    refusal: str = ""
    wishes: Wishes = NO_WISHES
    lasting: Wishes = NO_WISHES
    """Those that are not only a part of the dish's name, and so hold for the next dish too."""
    notes: str = ""
    """Sentences on what was asked and cannot be kept, each followed by a space."""
    craving: Craving | None = None
    """Set when the message asks for ideas."""

    @property
    def reply(self) -> str:
        return self.notes + self.sentence

    @property
    def sentence(self) -> str:
        in_name = read_wishes(self.dish).wishes if self.wishes else NO_WISHES
        unsaid = self.lasting if in_words(in_name | self.lasting) == in_words(self.wishes | NO_WISHES) else self.wishes
        wishes = f" ({in_words(unsaid)})" * bool(unsaid)
        if self.kind == "dish":
            return f"Shall I find three recipes for {self.dish}{wishes}?"
        if self.kind == "unsure":
            return f"I don't know “{self.dish}” as a dish. Search for this anyway{wishes}?"
        return self.refusal

    def adding(self, earlier: Wishes) -> "Heard":
        return replace(self, wishes=earlier | self.wishes, lasting=earlier | self.lasting)


def hear_prompt(
    text: object, models: "Models | None" = None, earlier: Wishes = NO_WISHES, open_dish: str = ""
) -> Heard:
    """A message that has only wishes adds them to the `earlier` ones, and asks again about `open_dish`.

    Raises BadInput unless the message is text of 1 to 500 characters. A model's failure is never an error.
    """
    message = _clean(text, "message", LONGEST_MESSAGE)
    if yes_or_no(message) is not None:
        return Heard("refusal", "", WHAT_I_DO).adding(earlier)
    request = request_in(without_praise(message))
    wished, asked = read_wishes(message), read_wishes(request)
    refusal = other_topic(request)
    if refusal and (other_topic(asked.plain) or not asked.wishes.without):
        return _other_talk(refusal, wished).adding(earlier)
    # The "vegan" of what was eaten yesterday is no wish, but an allergy counts wherever it stands.
    heard = Heard("refusal", "", "", asked.wishes | wished.lasting, wished.lasting, _notes(wished))
    if craving := read_craving(asked.plain, bool(heard.wishes)):
        return replace(heard, refusal=WHAT_I_DO, craving=craving, lasting=heard.wishes).adding(earlier)
    if (heard.wishes or heard.notes) and _says_no_more(asked.plain):
        return _only_wishes(replace(heard, lasting=heard.wishes).adding(earlier), open_dish)
    reading = read_sentence(asked.rest)
    if not reading.sure and models is not None and models.has("fast"):
        from assistant.chat.hearing.second_opinion import ask_model

        reading = ask_model(models, asked.rest) or reading
    return _with_dish(heard, reading, asked).adding(earlier)


def chosen_dish(text: object) -> Heard:
    """Take a name as it is: it was tapped among suggestions, or heard before."""
    dish = clean_dish(text)
    return Heard("dish", dish, wishes=read_wishes(dish).wishes)


def clean_dish(text: object) -> str:
    """A dish's name on one line. Raises BadInput unless it is text of at most 120 characters, with a letter in it."""
    dish = _clean(text, "dish name", LONGEST_DISH)
    if not any(letter.isalpha() for letter in dish):
        raise BadInput("The dish name has no letters in it. Name a dish, such as pancakes.")
    return dish


def _clean(text: object, what: str, longest: int) -> str:
    if not isinstance(text, str):
        raise BadInput(f"The {what} must be text.")
    # Far too long is refused before any work is done on it.
    line = one_line(text) if len(text) <= longest * 10 else text
    if len(line) > longest:
        raise BadInput(f"The {what} is too long: {len(line):,} characters, and the limit is {longest}.")
    if not line:
        raise BadInput(f"The {what} is empty. Name a dish, such as pancakes.")
    return line


def _other_talk(refusal: str, wished: Wished) -> Heard:
    """Of talk about something else, only the allergies are kept."""
    allergies = wished.allergies
    noted = f"Noted: {in_words(allergies)}. " * bool(allergies)
    return Heard("refusal", "", noted + refusal, allergies, allergies, _allergy_notes(wished))


def _says_no_more(text: str) -> bool:
    return all(
        token.role in {*OUTSIDE_NAMES, *DESCRIBING, "joint"} or token.key in ("forgot", "btw", "sorry")
        for token in tokens_in(text)
    )


def _only_wishes(heard: Heard, open_dish: str) -> Heard:
    if open_dish:
        chosen = chosen_dish(open_dish)
        return replace(heard, kind="dish", dish=chosen.dish, wishes=heard.wishes | chosen.wishes)
    return replace(heard, refusal=f"Noted: {in_words(heard.wishes)}. " * bool(heard.wishes) + WHAT_I_DO)


def _with_dish(heard: Heard, reading: Reading, asked: Wished) -> Heard:
    dish, text = reading.dish, asked.plain
    if not dish or len(dish) > LONGEST_DISH:
        kept = replace(heard.lasting, servings=None)  # A taxi can be for three people too.
        noted = f"Noted: {in_words(kept)}. " * bool(kept)
        return replace(heard, wishes=kept, lasting=kept, refusal=f"{noted}I didn't hear a dish in that. {WHAT_I_DO}")
    named = {token.key for token in tokens_in(dish)}
    others = [token for token in tokens_in(text) if token.key not in named and len(token.key) > 2]
    diets = " ".join(token.text for token in others if token.role == "diet")
    notes = heard.notes + f"I can't check recipes for “{diets}”. " * bool(diets)
    if IN_A_HURRY.search(text) and not IN_A_HURRY.search(dish):
        notes += "I can't search by time, but the plan shows each recipe's stated time. "
    if more := other_dishes(asked.rest, dish):
        notes += f"You also mention {listed(more)}, but I plan one dish at a time. "
    # An allergen that no rule placed may still have been meant as a warning.
    for token in others:
        avoided = listed_names().get(name_words(token.text))
        if avoided and not set(avoided.allergens) <= set(heard.wishes.allergies):
            notes += f"You mention {token.text}. If I should leave that out, say “without {token.text}”. "
    return replace(heard, kind="dish" if reading.sure else "unsure", dish=dish, notes=notes)


def _allergy_notes(wished: Wished) -> str:
    named = [f"“{name}”" for name in wished.unknown_allergies if name]
    unknown = (
        f"I don't know {listed(named, 'or')} as an allergy and can't check for that, so read each recipe yourself. "
    )
    unnamed = "You mention an allergy, but I couldn't tell to what. Say it like this: “I am allergic to sesame”. "
    return unknown * bool(named) + unnamed * ("" in wished.unknown_allergies)


def _notes(wished: Wished) -> str:
    unknown = listed([f"“{name}”" for name in wished.unknown], "or")
    return (
        _allergy_notes(wished)
        + f"I can't check recipes for {unknown}. " * bool(unknown)
        + f"A plan is for 1 to {MAX_SERVINGS} people, so I left out your number. " * wished.too_many
    )
