"""What a guest's words complain about, by rules. The words themselves are in topics.toml."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from kitchen.dishes.lexicon import lexicon, phrases_in
from kitchen.food.lookup import foods_in
from kitchen.words import stems

FOOD_QUALITY, SAFETY, OTHER = "food quality", "food safety", "other"
POOR_RATING, GOOD_RATING = 2, 4
LONGEST_QUOTE = 280

SHORTHAND = re.compile(r"<([a-z]+)>")
SENTENCE = re.compile(r"(?<=[.!?])\s+|\n+")
CLAUSE = re.compile(
    r"[;:(),]|\.{2,}|--+| [-–—]+ |\b(?:(?<!anything )but|though|although|however|yet(?! to)|whereas|while|because|"
    r"and (?=(?:the|our|my|we|i|they|it|he|she|their|there)\b))\b"
)
NOT = re.compile(r"n['’]t\b|(?:(?<=\bdid)|(?<=\bwas)|(?<=\bwere)|(?<=\bis)|(?<=\bdo)|(?<=\bdoes)|(?<=\bcould))nt\b")
NEGATORS = (
    r"not(?! only| to mention)|no|never|nor|neither|without|hardly|barely|nothing|nobody|far from|cannot|none|less|"
    r"yet to|anything but"
)
# A fault is denied by a word some way before it, as in "not pushy or rushed". Praise is denied only from close by.
FAULT_DENIED = re.compile(rf"\b(?:{NEGATORS})\b(?: [\w'-]+){{0,4}}(?: n?or(?: [\w'-]+){{0,3}})? $|\bnot mean\b")
ILLNESS_DENIED = re.compile(
    r"\b(?:not|never|no|nobody|no one|(?:none|neither) of us|without)(?: ever| once| has| have)* $"
)
PRAISE_DENIED = re.compile(
    r"\b(?:not|never|hardly|far from|less than)"
    r"(?: (?:very|that|all that|too|so|particularly|exactly|really|especially|terribly|at all|even|properly|the|be))* $"
)
BETWEEN = re.compile(
    r"(?: (?:here|there|tonight|itself|overall|was|were|is|are|has|have|had|been|be|can|gets?|got|felt|seemed|tasted|"
    r"looked|just|so|very|too|quite|pretty|rather|also|still|both|all|a|bit|little|not|that|at best|beyond|\w+ly|"
    r"(?:and|or) \w+|\w+ (?:and|or)))* "
)
"""What may stand between a thing and the verdict on it."""
OBJECT = re.compile(r"^ (?:(?:with|by|in) (?:the|our|my|their) )?")
"""What may stand between a verdict and the thing after it: "disappointed with the food"."""
LONGEST_SENTENCE = 2000
DISH_WORDS = 3
LONG_SENTENCE, LONG_WITH_PRAISE = 15, 12
"""In words. A longer sentence is often about several things, so it must name what it finds fault with."""


@dataclass(frozen=True, slots=True)
class Complaint:
    topic: str
    quote: str
    """The guest's own sentence."""


@dataclass(frozen=True, slots=True)
class Fault:
    topic: str
    is_sure: bool
    """An unsure fault is quoted only when a poor rating bears it out."""


def _lead_up(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - 90) : found.start()]


def _pattern(written: str | list[str], words: dict[str, str]) -> re.Pattern[str]:
    either = written if isinstance(written, str) else "|".join(written)
    return re.compile(rf"\b(?:{SHORTHAND.sub(lambda name: f'(?:{words[name[1]]})', either)})\b")


@dataclass(frozen=True, slots=True)
class Signs:
    bad: re.Pattern[str]
    good: re.Pattern[str]
    about: re.Pattern[str]
    unless: re.Pattern[str]
    excused: re.Pattern[str]
    named: re.Pattern[str]
    plain: re.Pattern[str]
    whole: re.Pattern[str]
    alone: bool
    always: bool

    @classmethod
    def of(cls, entry: dict[str, Any], words: dict[str, str]) -> "Signs":
        names = ("bad", "good", "about", "unless", "excused", "named", "plain", "whole")
        patterns = {name: _pattern(entry.get(name, "(?!)"), words) for name in names}
        return cls(**patterns, alone=entry.get("alone", False), always=entry.get("always", False))

    def faults(self, clause: str) -> list[re.Match[str]]:
        faults = [found for found in self.bad.finditer(clause) if not FAULT_DENIED.search(_lead_up(found))]
        faults += [found for found in self.good.finditer(clause) if PRAISE_DENIED.search(_lead_up(found))]
        return [] if faults and self.unless.search(clause) else faults


@dataclass(frozen=True, slots=True)
class Rules:
    general: Signs
    topics: dict[str, Signs]
    unreal: re.Pattern[str]
    forgiven: re.Pattern[str]
    aside: re.Pattern[str]
    mild: re.Pattern[str]
    worrying: re.Pattern[str]
    illness: re.Pattern[str]
    allergy: re.Pattern[str]
    taken_ill: re.Pattern[str]
    turning: re.Pattern[str]
    praise: re.Pattern[str]


@cache
def _rules() -> Rules:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    words = table["words"]
    topics = {topic: Signs.of(entry, words) for topic, entry in table["topics"].items()}
    doubts = {name: _pattern(pattern, words) for name, pattern in table["doubts"].items()}
    return Rules(Signs.of(table["general"], words), topics, **doubts)


def all_topics() -> list[str]:
    return [*_rules().topics, OTHER]


def topics_named(text: str) -> list[str]:
    """Give the topics that a text speaks of, whether or not it complains."""
    plain = text.lower()
    return [
        topic
        for topic, signs in _rules().topics.items()
        if topic in plain or signs.about.search(plain) or signs.bad.search(plain)
    ]


def _ends_in_a_dish(text: str) -> bool:
    words = text.split()[-DISH_WORDS:]
    ending = " ".join(words)
    return bool(words) and bool(
        foods_in(ending) or foods_in(words[-1]) or any(phrases_in(stems(ending), lexicon().dishes))
    )


def _judged(clause: str, verdict: re.Match[str]) -> str:
    """Give the topic of the thing that a general word such as "awful" is said of: it follows it, or comes before."""
    before, after = clause[: verdict.start()], clause[verdict.end() :]
    for topic, signs in _rules().topics.items():
        if signs.about.match(OBJECT.sub("", after)):
            return topic
    subjects = [
        (found.end(), topic)
        for topic, signs in _rules().topics.items()
        for found in signs.about.finditer(before)
        if BETWEEN.fullmatch(before[found.end() :][:120])
    ]
    if subjects:
        return max(subjects)[1]
    linked = re.search(r" (?:was|were|is|are|tasted)\b", before)
    if linked and BETWEEN.fullmatch(before[linked.start() :][:120]):
        return FOOD_QUALITY if _ends_in_a_dish(before[: linked.start()]) else OTHER
    return OTHER


def _topics_of(clause: str, is_content: bool) -> list[str]:
    rules = _rules()
    unreal = rules.unreal.search(clause)

    def stands(found: re.Match[str]) -> bool:
        is_mild = is_content and rules.mild.search(clause[: found.start()][-24:])
        return not is_mild and not (unreal and unreal.start() < found.start())

    if named := [topic for topic, signs in rules.topics.items() if any(map(stands, signs.faults(clause)))]:
        # A wait for a booked table is the booking's fault, not the kitchen's, and so is a booking that was ignored.
        return ["reservations"] if "reservations" in named else named
    return [_judged(clause, found) for found in rules.general.faults(clause) if stands(found)]


def _praises(clause: str) -> bool:
    return any(not FAULT_DENIED.search(_lead_up(found)) for found in _rules().praise.finditer(clause))


def _reports_illness(plain: str, is_content: bool) -> bool:
    rules = _rules()
    return not (is_content and rules.aside.search(plain)) and any(
        not ILLNESS_DENIED.search(_lead_up(found)) and not rules.unreal.search(CLAUSE.split(plain[: found.start()])[-1])
        for found in rules.taken_ill.finditer(plain)
    )


def _faults_in(sentence: str, rating: float | None) -> list[Fault]:
    rules = _rules()
    plain = NOT.sub(" not", " ".join(sentence[:LONGEST_SENTENCE].lower().split()))
    clauses, is_content = CLAUSE.split(plain), (rating or 0) >= GOOD_RATING
    if is_content and rules.aside.search(plain):
        clauses = [clause for clause in clauses if SAFETY in _topics_of(rules.aside.sub("", clause), is_content)]
    found = [
        (topic, clause)
        for clause in clauses
        for topic in _topics_of(clause, is_content)
        if topic == OTHER or not rules.topics[topic].excused.search(plain)
    ]
    found += [
        (topic, plain)
        for topic, signs in rules.topics.items()
        if (told := signs.whole.search(plain)) and not rules.unreal.search(plain[: told.end()])
        if not _praises(plain[told.end() :])
    ]
    if _reports_illness(plain, is_content):
        found.append((SAFETY, plain))
    if found and rules.forgiven.search(plain):
        found = [(topic, clause) for topic, clause in found if topic == SAFETY]
    praises = bool(found) and any(map(_praises, clauses))
    is_short = len(sentence.split()) <= (LONG_WITH_PRAISE if praises else LONG_SENTENCE)
    is_alone = len({topic for topic, _ in found} - {OTHER}) == 1

    def is_sure(topic: str, clause: str) -> bool:
        signs = rules.topics.get(topic)
        if is_short or not signs or signs.always:
            return True
        if rules.mild.search(clause):
            return False
        if signs.plain.search(clause) and not any(signs.about.search(one) and _praises(one) for one in clauses):
            return True
        if praises:
            return False
        return is_alone and bool(signs.named.search(clause)) if signs.alone else bool(signs.named.search(plain))

    return [Fault(topic, is_sure(topic, clause)) for topic, clause in found]


def topics_faulted(text: str, rating: float | None = None) -> set[str]:
    """Give every topic that a text may complain of, including those that are too unsure to quote."""
    return {fault.topic for sentence in SENTENCE.split(text) for fault in _faults_in(sentence, rating)}


def _shortened(sentence: str) -> str:
    return sentence if len(sentence) <= LONGEST_QUOTE else sentence[:LONGEST_QUOTE].rsplit(" ", 1)[0] + "…"


def speaks_of_illness(text: str) -> bool:
    return bool(_rules().illness.search(text.lower()))


def speaks_of_health(text: str) -> bool:
    return speaks_of_illness(text) or bool(_rules().allergy.search(text.lower()))


def worth_reading(text: str, rating: float | None = None) -> str:
    """Give the start of a comment that may well complain, whatever the rules found in it, or else nothing."""
    rules, plain = _rules(), NOT.sub(" not", " ".join(text[:LONGEST_SENTENCE].lower().split()))
    if rating is None:
        is_doubtful = not _praises(plain) or bool(rules.turning.search(plain) or topics_faulted(text))
    else:
        is_doubtful = rating < GOOD_RATING
    is_worrying = speaks_of_health(plain) or rules.worrying.search(plain)
    return _shortened(" ".join(text.split())) if is_doubtful or is_worrying else ""


def complaints_in(text: str, rating: float | None = None) -> list[Complaint]:
    """One for each topic. A poor rating whose words fit no topic, in another language perhaps, is `other`."""
    sentences = [sentence.strip() for sentence in SENTENCE.split(text) if sentence.strip()]
    is_poor = rating is not None and rating <= POOR_RATING
    quotes: dict[str, str] = {}
    for sentence in sentences:
        for fault in _faults_in(sentence, rating):
            if fault.is_sure or is_poor:
                quotes.setdefault(fault.topic, _shortened(sentence))
    if len(quotes) > 1 or (rating or 0) >= GOOD_RATING:
        quotes.pop(OTHER, None)
    if not quotes and sentences and is_poor:
        quotes[OTHER] = _shortened(sentences[0])
    return [Complaint(topic, quote) for topic, quote in quotes.items()]
