"""Finding the part of a message that makes the request, among parts that only give its background."""

import re

from assistant.chat.hearing.sentences import names_food, read_sentence
from assistant.chat.hearing.topics import other_topic

BREAK = re.compile(
    r"(?<=[,;.!?])\s+|(?<!\s)\s++[-–—]\s+|(?<!\s)\s++(?=(?:but|so|and (?:now|today|tonight|i|we|want|would))\b)"
    r"|(?<=\w yesterday)\s+|(?<=\w last night)\s+|(?<=\w last week)\s+",
    re.IGNORECASE,
)
PAST = re.compile(
    r"\b(?:yesterday|last (?:night|week|weekend|time|month|year|\w+day)|ago|earlier|already|the other day"
    r"|(?:i|we|they|he|she)(?:['’]ve| have| just)? (?:had|ate|made|cooked|baked|tried|ordered|bought|eaten))\b",
    re.IGNORECASE,
)
REQUEST = re.compile(
    r"(?:(?:but|so|and|now|today|tonight|just|please|instead|then)\W+)*(?:(?:i|we)(?:['’]?d| would| will|['’]ll)? )?"
    r"(?:(?:want|like|love|need|rather|prefer|going|have)(?: to)? |wanna "
    r"|let['’]?s |(?:how )?(?:do|can) (?:i|we|you) |how to )?"
    r"(?:(?:make|cook|bake)\b|(?:find|give|show|get) .*\brecipes?\b|recipes? for)",
    re.IGNORECASE,
)
WANTS = re.compile(r"\b(?:want|like|make|cook|bake|recipe|let['’]?s)\b", re.IGNORECASE)
WISHING = re.compile(r"(?:so )?(?:i|we)(?:['’]d| would)? (?:want|like|love|fancy|feel like)\b", re.IGNORECASE)
CHANGE_OF_MIND = re.compile(
    r"\b(?:actually|no,? wait|wait,? no|scratch that|on second thoughts?|i mean[t]?|or rather|make that)\b",
    re.IGNORECASE,
)


def request_in(message: str) -> str:
    """The message less what was eaten before, what was taken back, and other talk that leads up to a request."""
    *earlier, last = CHANGE_OF_MIND.split(message)
    if earlier and names_food(earlier[-1]) and read_sentence(last).sure and not other_topic(earlier[-1]):
        return last
    clauses = [clause for clause in BREAK.split(message) if clause]
    if len(clauses) < 2:
        return message
    for place, clause in enumerate(clauses[1:], 1):
        if REQUEST.match(clause) and other_topic(message) and not other_topic(after := " ".join(clauses[place:])):
            if read_sentence(after).sure:
                return after
            if re.search(r"\b(?:it|them|some|one|own)\b", clause) and (past := PAST.sub("", clauses[0])) != clauses[0]:
                return f"cook {past}"
    small_talk = WISHING.match(clauses[-1]) and not (names_food(" ".join(clauses[:-1])) or other_topic(message))
    if small_talk and read_sentence(clauses[-1]).sure and not read_sentence(message).dish:
        return clauses[-1]
    present = " ".join(clause for clause in clauses if not PAST.search(clause))
    asks_again = re.search(r"\b(?:again|it|that|them|the same)\b", present, re.IGNORECASE) and not names_food(present)
    if not present or present == " ".join(clauses) or other_topic(message):
        return message
    return f"cook {PAST.sub(',', message)}" if asks_again and WANTS.search(present) else present
