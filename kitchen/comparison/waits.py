"""The long waits that a recipe's English steps insist on, each with its length in the recipe's own words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from kitchen.analysis.steps.cues import action_traits
from kitchen.comparison.columns import Column, Sentence
from kitchen.measures.timers import Timer, timers_in

SHORTEST, NIGHT = 1800, 8 * 3600
"""In seconds."""
MOST_TOLD = 4
_WAITING = re.compile(
    r"(?<!from )(?<!from the )(?<!of the )\b(?!\w{1,12}ed\b)(?:(?P<marinating>marina[dt])|(?P<freezing>freez)"
    r"|(?P<chilling>chill(?:ing)?\b|refrigerat|fridge)|(?P<rising>ris(?:e|ing)\b|proof|prove\b|ferment)"
    r"|(?P<soaking>soak)|(?P<cooling>cool(?!ing rack)|turn (?:off the oven|the oven off))"
    r"|(?P<resting>(?<!the )rest(?:ing)?\b|sit\b|stand\b(?! mixer)|set (?:it |them )?aside))"
)
"""A word that ends in "ed" only describes a food, as in "the soaked beans"."""
_WORK = re.compile(r"\b(?:cook|bake|simmer|boil|roast|grill|smoke|churn|beat|knead|on (?:low|high))\b")
_CHOICE = re.compile(
    r"\b(?:if|unless|optional\w*|can|could|may|might|like to|prefer|recommend\w*|for (?:a |the )?(?:more|firmer|best)"
    r"|ideally|stor\w+(?!.{0,30}at least $)|keeps?|leftovers?|ahead|in advance|up to|within|no need|not|don['’]t|longer"
    r"|after|every|alternative\w*|avoid|thaw|defrost|no more than|max\w{0,4})\b"
    r"|^for [^:,]{0,30}(?:version|method|option|[a-z]{3}ier\b)|\bor\W{0,3}$"
)
"""Before a length, these make it a choice or a limit."""
_HEDGED = re.compile(
    r"\b(?:(?<!overnight )(?<!overnight, )if|optional\w*|for a more|firmer|before (?:stor|freez)\w+)\b"
)
_KEEPING = re.compile(
    r"\b(?:stor\w{1,4}|keeps?|kept|leftovers?|ahead|in advance|up to|within|days|weeks?|months?"
    r"|can|could|may|thaw|not|avoid|than)\b"
)
_LOOKING_BACK = re.compile(r"\b(?:once|while|has|have|been)\b[^,;]{0,40}$")
_OVERNIGHT = re.compile(r"\bover.?night\b")
_HOURS = re.compile(r"\b(?:several|a few) hours\b")
_UNTIMED = re.compile(
    r"\bcool\b[^,;]{0,40}?(?P<oven>\bin(?:side)? the (?:[\w-]{1,12} ){0,2}oven\b)"
    r"|\b(?:cool|chill) (?:down )?(?P<fully>completely|fully)\b"
    r"|\b(?:rise|prove|proof)\b[^,;]{0,40}?\buntil\b[^,;]{0,25}(?P<doubled>doubl)"
)
_UNTIMED_WORDS = {"oven": "in the oven", "fully": "completely", "doubled": "until doubled"}
_SLOW = ("in the oven", "until doubled")
_ROUGHLY = re.compile(r"\b(?:at least|a minimum of|about|around|approximately) $")
_OTHER_END = re.compile(
    r"(?!.{0,60}\b(?:then|before|every|while)\b)[^;]{0,30}?\b(?:or|to|preferably|ideally|about)\b[^;]{0,22}"
)
"""All that stands between the two ends of one wait: "2 hours, or preferably overnight"."""
_BETTER = re.compile(r"(?!.{0,60}\b(?:not|never)\b).{0,40}\bovernight (?:is|would be|works) (?:even )?(?:be[st]|ideal)")
_OR_MORE = re.compile(r",? or (?:more|longer)\b| \((?:ideally|preferably) \d{1,2}\+ hours\)")
_JOINT = re.compile(r",| or | and ")
_OR_SOAK = re.compile(r"\bor soak|\bsoak\w{0,3} or\b")
_THE_BOWL = re.compile(r"(?:chill|freeze) the (?:\w{1,12} ){0,3}bowl in the freezer")


@dataclass(frozen=True, slots=True)
class Wait:
    kind: str
    """Such as "chilling"."""
    seconds: int
    """The least that will do, or 0 when the recipe gives no time."""
    length: str
    """Such as "for at least 1 hour (or preferably overnight)", or "completely"."""
    quote: str
    step: int


@lru_cache(maxsize=32)
def waits_of(column: Column) -> tuple[Wait, ...]:
    """In the order of the steps. A step may tell of one wait twice, so only one of its sentences counts for a kind."""
    found = [wait for one in column.sentences if column.english for wait in _waits_in(one, column)]
    longest = {(one.step, one.kind): one for one in sorted(found, key=lambda one: one.seconds)}
    waits = [one for one in dict.fromkeys(found) if one.quote == longest[one.step, one.kind].quote]
    waits = [one for one in waits if not _is_summed_up(one.step, waits, column)]
    # Cooling with no time adds nothing to another cooling, unless it is in the oven.
    best = {one.kind: one for one in sorted(waits, key=lambda one: one.seconds)}
    return tuple(one for one in waits if one.seconds or one.length in _SLOW or best[one.kind] is one)


def possible_wait(column: Column) -> str:
    """The sentence of a wait that is longer than all the sure ones, and that only some cooks will need."""
    sure = max((one.seconds for one in waits_of(column)), default=0)
    lengths = (
        (seconds, one.text)
        for one in column.sentences
        if column.english and _WAITING.search(one.lower) and not _KEEPING.search(one.lower)
        for start, _, seconds in _lengths(one.lower)
        if _kind(one.lower[:start], column)
    )
    seconds, sentence = max(lengths, default=(0, ""))
    return sentence if seconds > max(sure, 60 * (column.recipe.minutes or 0), SHORTEST) else ""


def speaks_of_a_wait(sentence: str) -> bool:
    return bool(_WAITING.search(sentence.lower()))


def told(waits: Sequence[Wait]) -> str:
    """The longest few, as in "rising for 1 hour (in 2 separate steps) and chilling overnight"."""
    names = [f"{one.kind} {one.length}" for one in waits]
    longest = [*dict.fromkeys(name for _, name in sorted(zip(waits, names, strict=True), key=lambda p: -p[0].seconds))]
    counts = {name: names.count(name) for name in names if name in longest[:MOST_TOLD]}
    said = [name + f" (in {count} separate steps)" * (count > 1) for name, count in counts.items()]
    *first, last = said + ["other waits"] * (len(longest) > MOST_TOLD)
    comma = "; " if any("," in one for one in first) else ", "
    plain = len(first) == 1 and not _JOINT.search(first[0])
    return f"{comma.join(first)}{' ' if plain else comma}and {last}" if first else last


def _is_summed_up(step: int, waits: Sequence[Wait], column: Column) -> bool:
    """The step is a timetable: later steps repeat all its waits, and it has several, a night, or no food yet."""
    own = [(one.kind, one.seconds) for one in waits if one.step == step]
    if not {(one.kind, one.seconds) for one in waits if one.step > step}.issuperset(own):
        return False
    return len(own) > 1 or own[0][1] >= NIGHT or step < min(column.first_used.values(), default=(0, 0))[0]


def _waits_in(sentence: Sentence, column: Column) -> Iterator[Wait]:
    text, step = sentence.lower, column.analysis.steps[sentence.step]
    if not _WAITING.search(text) or _HEDGED.search(text) or "will do" in step.text:
        return
    reached = 0
    for start, end, seconds in _lengths(text):
        before, reached = text[reached:start], end
        owners = [one for one in step.actions if one.time and start <= one.time.place[0] - sentence.start < end]
        # "Store in the fridge for at least 6 hours" is no advice on keeping.
        owners *= not (before.startswith("store") and before.endswith("at least "))
        if any(one.optional or one.way > 1 or "heat" in action_traits()[one.name] for one in owners[:1]):
            continue
        if seconds >= SHORTEST and not _CHOICE.search(text, 0, start) and (kind := _kind(before, column)):
            rough = _ROUGHLY.search(before)
            words = text[start - len(rough[0]) if rough else start : end]
            words += ")" * (words.count("(") > words.count(")"))
            better = "night" not in words and _BETTER.match(step.text.lower(), sentence.start + end)
            words += ", or preferably overnight" * bool(better)
            length = words if _OVERNIGHT.match(words) else f"for {words}"
            yield Wait(kind + " the bowl" * bool(_THE_BOWL.search(text)), seconds, length, sentence.text, step.index)
    found = _UNTIMED.search(text)
    if not found or _CHOICE.search(text, 0, found.start()) or any(at > found.start() for at, _, _ in _lengths(text)):
        return
    optional = any(one.optional for one in step.actions if sentence.start <= one.span[0] < sentence.end)
    optional = optional or " or " in text[max(0, found.start() - 25) : found.start()]
    if not optional and (name := found.lastgroup) and (kind := _kind(text[: found.end()], column, found.start())):
        yield Wait(kind, 0, _UNTIMED_WORDS[name], sentence.text, step.index)


def _kind(before: str, column: Column, since: int = 0) -> str:
    """What the words before a length say that the wait is for. Empty if they only look back on one."""
    verbs = [*_WAITING.finditer(before, since)]
    if not verbs or _LOOKING_BACK.search(before, 0, verbs[-1].start()) or _WORK.search(before, verbs[-1].end()):
        return ""
    kinds = [one.lastgroup or "" for one in verbs]
    kind = next((one for one in ("marinating", "rising", "freezing", "chilling") if one in kinds), kinds[-1])
    return "" if kind == "soaking" and _OR_SOAK.search(column.method) else kind


def _lengths(text: str) -> list[tuple[int, int, int]]:
    """Where each starts and ends, and its least seconds. "4 hours, or up to overnight" is one."""
    nights = (Timer(NIGHT, place=one.span()) for one in _OVERNIGHT.finditer(text))
    hours = (Timer(2 * 3600, place=one.span()) for one in _HOURS.finditer(text))
    found: list[tuple[int, int, int]] = []
    for timer in sorted((*timers_in(text), *nights, *hours), key=lambda one: one.place):
        (start, end), seconds = timer.place, timer.seconds
        if found and _OTHER_END.fullmatch(text[found[-1][1] : start]):
            start, _, other = found.pop()
            seconds = min(seconds, other)
        more = _OR_MORE.match(text, end)
        found.append((start, more.end() if more else end, seconds))
    return found
