"""A change to a recipe, and making it. The stored recipe is never touched."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter
from typing import Literal

from kitchen.comparison.columns import Column, sentences
from kitchen.draft import Evidence
from kitchen.measures.amounts import Span
from kitchen.measures.scaling import rewrite
from kitchen.recipe import Recipe, Section

# While a step is edited, these stand where a food was taken out, and before each food that stays.
_GONE, _KEPT = "\ue000", "\ue001"
LEFT_OUT = "(left out)"
APART, APART_HEADING = -1, "Added to the recipe"
"""The place of a new line that belongs to no part of the list for sure, and the heading that it goes under."""
_BEFORE = r"(?:(?:the|some|your|all|a few|half|of|remaining|rest|more|extra|fresh|[a-z]{2,12}ed|[a-z]{2,12}ly) ){0,5}"
_AMOUNT = r"(?:(?:[\d½¼¾⅓⅔][\d½¼¾⅓⅔/ ]{0,6} \w{1,12}|[Aa] (?:dollop|sprinkle|handful|spoonful|scoop)) (?=of ))?"
_GAP = re.compile(
    rf"(?<![\w'’]){_AMOUNT}{_BEFORE}{_GONE}(?: ?{_GONE})*"
    r"(?: \(if (?:using|desired)\)|,? if (?:using|desired|you['’]re using(?: them| it)?))?"
)
_POINTS_BACK = re.compile(r"\w+ (?:it|them)\b")
_SHARED_OF = re.compile(rf"of {_GONE}(?:,| and| or) {_KEPT}")
_NEW_CLAUSE = r"then|add|stir|mix|fold|pour|(?!half|all|both|of)\w+ (?:with|in|on|the)\b"
_TIDYING = (
    (rf", {_GONE}(?:, {_GONE})*,? and {_GONE}", f" and {_GONE}"),
    (rf"{_GONE}(?:(?:,|,? and|,? or) {_GONE})+", _GONE),
    (rf", {_GONE}(?=,| and | or )", ""),
    (rf", ({_BEFORE}{_KEPT}[^,.{_KEPT}]{{1,30}}?),? and {_GONE}(?! (?:are|is)\b)", r" and \1"),
    (rf"(\bwith [^.]{{1,80}}), (the (?:(?! and )[^,.]){{1,30}}?),? and {_GONE}(?=[.!]|$)", r"\1 and \2"),
    (rf",? (?:and|or) {_GONE}(?! (?:are|is)\b)", ""),
    (rf"{_GONE}(?:,? and|,? or|,(?! and | or )) (?=(?:[\w½¼¾/-]+ ){{0,3}}{_KEPT})(?!{_NEW_CLAUSE})", ""),
    (rf"(?:,? and|,? then|,)+ (?:\w+ ){{1,3}}{_GONE}(?: (?:on|over) (?:the )?top)?(?=[.,!]|$| and )", ""),
    (rf"^(?:\w+ ){{1,3}}{_GONE}(?: (?:on|over) (?:the )?top)?(?:,? and|,? then)+ ", ""),
)


@dataclass(frozen=True, slots=True)
class Edit:
    step: int
    span: Span
    text: str | None
    """None takes the food named there out of its sentence."""

    def overlaps(self, other: "Edit") -> bool:
        return self.step == other.step and self.span[0] < other.span[1] and other.span[0] < self.span[1]


@dataclass(frozen=True, slots=True)
class Note:
    """Words that stand beside a step, and make sense alone."""

    step: int
    text: str
    leads: bool
    """It is to be read first, so it comes before the step."""
    alters: bool
    """It is a change, and not only a tip."""
    at: int = 0
    """Where in the step it applies, which orders the notes of one step."""


@dataclass(frozen=True, slots=True)
class Change:
    id: str
    """It stays the same for as long as the recipes do, so that a tick can be remembered."""
    kind: Literal["swap", "borrowing"]
    title: str
    why: str
    evidence: tuple[Evidence, ...]
    lines: tuple[tuple[int, tuple[str, ...]], ...] = ()
    """Each line's index, and what stands in its place: nothing, or one line or more."""
    added: tuple[tuple[int, str], ...] = ()
    """New lines, each after the line of that index."""
    edits: tuple[Edit, ...] = ()
    first_step: str = ""
    source_id: str = ""
    """The recipe that a borrowing comes from."""
    notes: tuple[Note, ...] = ()
    stand_in: str = ""
    """What a swap brings in. It is empty when a food is only left out."""
    headings: tuple[Edit, ...] = ()
    """Edits to the titles of the list's sections, each with its section's index for a step."""
    offered: bool = False
    """It only takes a choice that the line itself offers, so it is no advice."""


@dataclass(frozen=True, slots=True)
class Changed:
    recipe: Recipe
    lines: frozenset[int] = frozenset()
    steps: frozenset[int] = frozenset()
    """Those of the new recipe that differ from the original."""


def with_changes(base: Column, changes: Sequence[Change]) -> Changed:
    recipe = base.recipe
    replaced = {index: texts for change in changes for index, texts in change.lines}
    lines: list[str] = []
    starts = []
    for index, text in enumerate(recipe.ingredients):
        starts.append(len(lines))
        lines += replaced.get(index, (text,))
        lines += dict.fromkeys(new for change in changes for after, new in change.added if after == index)
    # The swaps' notes are one step, and the very first, which is where the warnings look for them.
    lead = " ".join(dict.fromkeys(one.first_step for one in changes if one.first_step and one.kind == "swap"))
    steps = list(filter(None, [lead, *(one.first_step for one in changes if one.kind != "swap")]))
    for index, text in enumerate(recipe.directions):
        edits = [edit for change in changes for edit in change.edits if edit.step == index]
        notes = sorted((one for change in changes for one in change.notes if one.step == index), key=attrgetter("at"))
        steps += _with_notes(_edited(base, index, edits) if edits else text, notes, base)
    ends = [*(one.start for one in recipe.sections[1:]), len(starts)]
    kept = (
        _retitled(one, [edit for change in changes for edit in change.headings if edit.step == place])
        for place, (one, end) in enumerate(zip(recipe.sections, ends, strict=False))
        if any(replaced.get(index, True) for index in range(one.start, min(end, len(starts))))
    )
    titles = {starts[one.start]: one.title for one in kept}
    sections = tuple(Section(title, start) for start, title in titles.items() if start < len(lines))
    if apart := [new for change in changes for after, new in change.added if after == APART]:
        sections += (Section(APART_HEADING, len(lines)),)
        lines += dict.fromkeys(apart)
    # The source's nutrition was for its own list.
    nutrition = () if any(change.lines or change.added for change in changes) else recipe.nutrition
    return Changed(
        replace(recipe, ingredients=tuple(lines), directions=tuple(steps), sections=sections, nutrition=nutrition),
        frozenset(place for place, text in enumerate(lines) if text not in recipe.ingredients),
        frozenset(place for place, text in enumerate(steps) if text not in recipe.directions),
    )


def _retitled(section: Section, edits: Sequence[Edit]) -> Section:
    return replace(section, title=rewrite(section.title, [(one.span, one.text or "") for one in edits]))


def _with_notes(text: str, notes: Sequence[Note], base: Column) -> list[str]:
    """A note that leads is a step of its own, unless the author refers to steps by number."""
    if not notes:
        return [text] * bool(text)
    leading = [] if re.search(r"\bsteps? \d", base.method) else [one for one in notes if one.leads]
    first = [f"{'Change to' if one.alters else 'Tip for'} the next step: {one.text}" for one in leading[:1]]
    marked = {one: f"{'Change' if one.alters else 'Tip'}: {one.text}" for one in notes}
    before = [" ".join([*first, *(marked[one] for one in leading[1:])])] if leading else []
    after = [marked[one] for one in notes if one not in leading]
    stop = "." * bool(text and after and not text.rstrip(')”"').endswith((".", "!", "?")))
    return [*before, *filter(None, [" ".join([text + stop, *after]).strip()])]


def _edited(base: Column, index: int, edits: Sequence[Edit]) -> str:
    text = base.recipe.directions[index].translate({ord(_GONE): " ", ord(_KEPT): " "})
    gone = [edit.span for edit in edits if edit.text is None]
    marks = [(edit.span, _GONE if edit.text is None else edit.text) for edit in dict.fromkeys(edits)]
    if not gone:
        return _said_once(rewrite(text, marks), edits)
    kept = (term.start for term in base.mentions[index])
    marks += [((at, at), _KEPT) for at in kept if not any(start <= at < end for start, end in gone)]
    names = iter([text[slice(*span)] for span in sorted(set(gone))])
    marked = sentences(rewrite(text, marks))
    whole = [_without(sentence, [next(names, "") for _ in range(sentence.count(_GONE))]) for sentence in marked]
    # "Thin it out" cannot follow a sentence that has gone.
    if any(not one and _POINTS_BACK.match(after) for one, after in pairwise(whole)):
        return f"{text} {LEFT_OUT}"
    return " ".join(filter(None, whole)).replace(_KEPT, "")


def _said_once(text: str, edits: Sequence[Edit]) -> str:
    """With lard for the butter, "the butter or lard" is "the lard"."""
    names = (edit.text for edit in edits if edit.text and edit.text[0].isalpha())
    for name in {re.escape(one) for one in names if text.lower().count(one.lower()) > 1}:
        in_brackets = rf" \((?:or )?{name}(?: {name})*\)"
        again = rf"\b({name})(?:{in_brackets}|(?:,|,? or|,? and) (?:the |\w+ed )?{name}\b(?! (?:mixture|powder|sauce)))"
        text = re.sub(again, r"\1", text, flags=re.I)
    return text


def _without(sentence: str, names: list[str]) -> str:
    """Close the gap that a food leaves. A sentence that was only about that food goes too."""
    if _GONE not in sentence:
        return sentence
    # The "of" of "a sprinkle of sesame or dukkah" is the dukkah's too.
    tidy = _GAP.sub(lambda gap: "of " * bool(_SHARED_OF.match(sentence, gap.start())) + _GONE, sentence)
    for pattern, instead in _TIDYING:
        tidy = re.sub(pattern, instead, tidy)
    # "Add the nuts and chop them" is still about the nuts.
    if _GONE not in tidy and (_KEPT in tidy or not re.search(r"\b(?:chop|grind|crush|toast) them\b", tidy)):
        return tidy[:1].upper() + tidy[1:]
    if not re.search(rf"{_KEPT}|\b(?:and|then)\b|;", tidy):
        return ""
    return re.sub(_GONE, lambda _: f"{names.pop(0)} {LEFT_OUT}", sentence)
