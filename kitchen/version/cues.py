"""The signs that steps give for when a food is done, where a stand-in will not show them."""

import re
from collections.abc import Iterator, Sequence

from kitchen.comparison.columns import Column, Sentence
from kitchen.version.changes import Edit

DONENESS = re.compile(
    r"(?i)(?:browned and )?(?:no longer pink|no pink remains|(?:fully |completely )?cooked through)"
    r"(?: in(?:side| the (?:center|centre|middle)))?"
    r"(?: and (?:browned|cooked through|no longer pink|(?:the |its )?juices run clear))?"
)
_DRAINED = re.compile(
    r"(?i)(?:drain|spoon off|pour off|discard|skim)\b[\w ]{0,30}\b(?:fat|grease)\b(?:(?!and)[\w ,]){0,40}\.?"
)
_NOT_BROWNED = re.compile(r"simmer|bake|sauce|golden|brown and")
_OF_A_CRUST = re.compile(r"crust|pastry|bread|sandwich|tortilla|dough")
_COLOUR = re.compile(r"\b(?:until|till)\b.{0,80}\b(?:golden|brown(?:s|ed|ing)?)\b")
_IN_THE_OVEN = re.compile(r"\b(?:bake|broil|grill|oven)")
_LOOK = (
    r"(?:melted|melty|bubbly|bubbling|golden|brown(?:ed)?|hot|light(?:ly)?|nicely|just|slightly|fully|completely"
    r"|(?:start|beginn)ing to|in spots|on top)"
)
_LOOKS = re.compile(rf" (?:is|has|turns) {_LOOK}(?:(?:,? and |, |[ -]){_LOOK}){{0,7}}(?=[.,;!]| \(| and the | about|$)")
PALE = "Vegan cheese colours little, so do not cook it for longer to brown it."


def after(sentence: Sentence, words: str) -> Edit:
    """Another sentence follows this one."""
    stop = "" if sentence.text.rstrip(")").endswith((".", "!")) else "."
    return Edit(sentence.step, (sentence.end, sentence.end), f"{stop} {words}")


def meatless(column: Column, edits: Sequence[Edit]) -> Iterator[Edit]:
    """A stand-in for meat is never pink, and has no fat to drain."""
    for one in column.sentences:
        text = column.recipe.directions[one.step]
        # "Cooked through" may be said of something else, but nothing else is pink.
        if "pink" in one.lower or any(edit.step == one.step for edit in edits):
            done = "hot through" if _NOT_BROWNED.search(one.lower) else "browned"
            for cue in DONENESS.finditer(text, one.start, one.end):
                until = max(one.start, text.rfind("until", one.start, cue.start()))
                said_of = [term for term in column.mentions[one.step] if until <= term.start < cue.start()]
                if "pink" in cue[0] or all(term.foods[0].role == "meat" for term in said_of):
                    yield Edit(one.step, cue.span(), done)
        if _DRAINED.fullmatch(one.text):
            yield Edit(one.step, (max(0, one.start - 1), one.end), "")


def unbrowned(column: Column) -> Iterator[Edit]:
    """Where it is plainly the cheese that is to brown, it need only melt. Where it may be, a sentence follows."""
    cheeses = [[term for term in terms if term.foods[0].role == "cheese"] for terms in column.mentions]
    for one in column.sentences:
        if not (cue := _COLOUR.search(one.lower)):
            continue
        text = column.recipe.directions[one.step]
        ends = (term.end for term in cheeses[one.step] if cue.start() < term.start - one.start < cue.end())
        looks = [found for end in ends if (found := _LOOKS.match(text, end))]
        if looks and looks[-1].end() >= one.start + cue.end():
            yield Edit(one.step, looks[-1].span(), " has melted")
        elif _IN_THE_OVEN.search(one.lower) and not _OF_A_CRUST.search(one.lower):
            before = [term for term in cheeses[one.step] if term.start < one.end]
            if before or (one.step and cheeses[one.step - 1]):
                yield after(one, PALE)
