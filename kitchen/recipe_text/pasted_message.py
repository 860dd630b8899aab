"""The mail or chat message around a pasted recipe: its headers, greeting, farewell and signature."""

import re
from collections import Counter
from collections.abc import Sequence

from kitchen.recipe_text.jotted import is_order
from kitchen.recipe_text.line_kinds import is_sign_off, names_food, role_of
from kitchen.recipe_text.line_shapes import NUMBER, is_sentence
from kitchen.recipe_text.marks import SENDER
from kitchen.recipe_text.vocabulary import FAREWELLS, INGREDIENTS, UNITS, words

HEADER = re.compile(
    r"(?:from|to|cc|date|sent|subject|von|an|betreff|gesendet|datum|objet|envoyé|asunto|oggetto) ?: .*"
    r"|-* ?(?:begin )?(?:forwarded|original) message:? ?-*|on .{5,120} wrote:",
    re.IGNORECASE,
)
SUBJECT = re.compile(
    r"(?:(?:subject|betreff|objet|asunto|oggetto|fwd?|re|aw|wg) ?: )++(?:recipe(?: for|:| -) )?(.+)", re.IGNORECASE
)
STAMP = re.compile(
    r"(?:[^\W\d][\w.'’]{0,20}+ ?){1,3}+(?:[,—–] )?(?:(?:today|yesterday) )?(?:at )?\[?\d\d?:\d\d ?[AP]M\]?"
    r"|page \d+(?: of \d+)?",
    re.IGNORECASE,
)
"""Who wrote a chat message and when, or a page's number."""
HELLO = re.compile(r"(?:hi|hey|hello|dear|hallo|salut|hola|ciao)(?:(?: \w+){0,2}[,!]|(?: \w+)?$)", re.IGNORECASE)
SENT_FROM = re.compile(r"sent from my .{1,30}|x+", re.IGNORECASE)
OFFER = re.compile(r"(?:(?:do you )?want|would you like|need|shall i|should i) [^.!?]{1,150}\?\W{0,4}", re.IGNORECASE)
"""A closing question, such as "Want a vegan version?". One that goes on to its answer is a tip."""
POSTSCRIPT = re.compile(r"p\.? ?s\b", re.IGNORECASE)
GIVER = re.compile(r"From(?: [A-Z][a-z]++){1,3}(?:,(?: \w++){0,2} \d{4})?")
SIGNATURE_MARK = "--"
GOODBYE_LINES = 4
SIGNATURE_LINES = 7
HEADER_LINES = 14


def subject_of(lines: Sequence[str]) -> str:
    return next((found[1] for line in lines[:HEADER_LINES] if (found := SUBJECT.fullmatch(line))), "")


def without_replies(text: str) -> str:
    """A copied chat without what the others say to the one who gives the recipe, unless they add to it."""
    lines, written, sender = text.splitlines(), Counter[str](), ""
    for line in lines:
        sender = found[1] if (found := SENDER.match(line)) else sender
        written[sender] += len(SENDER.sub("", line))
    if len(written.keys() - {""}) < 2:
        return text
    author = max(written, key=written.__getitem__)
    return "\n".join(line for line in lines if not _is_reply(line, author))


def _is_reply(line: str, author: str) -> bool:
    if not (found := SENDER.match(line)) or found[1] == author:
        return False
    said = line[found.end() :].strip()
    has_an_amount = NUMBER.match(said) or (any((word,) in UNITS for word in words(said)) and names_food(said))
    return "?" in said or not (is_order(said) or has_an_amount)


def without_message(lines: Sequence[str]) -> list[str]:
    top = lines[:HEADER_LINES]
    headers = [line for line in top if HEADER.fullmatch(line) or SUBJECT.fullmatch(line)]
    # One "From: Gran" may be a credit, and it is listed as unused either way.
    body = [line for line in _without_signature(lines) if line not in headers and not _is_stamp(line)]
    if len(body) > 1 and HELLO.match(body[0]) and not (body[0].endswith(":") and INGREDIENTS.close(words(body[0]))):
        # "Hello Dolly" over its list is a title.
        is_title = NUMBER.search(body[1]) or words(body[1]) in INGREDIENTS or body[1].endswith(":")
        body = body if is_title and not body[0].endswith(",") else body[1:]
    senders = {word for line in headers if words(line)[0] in ("from", "von") for word in words(line)[1:]}
    end = next((at for at, line in enumerate(body) if at and POSTSCRIPT.match(line)), len(body))
    return [*_without_farewell(body[:end], senders), *_without_farewell(body[end:], senders)]


def _without_farewell(body: list[str], senders: set[str]) -> list[str]:
    for at in range(max(1, len(body) - GOODBYE_LINES), len(body)):
        if _is_farewell(body[at]) and all(len(one.split()) < 3 or _is_farewell(one) for one in body[at:]):
            return body[:at]
    is_signed = body and 0 < len(words(body[-1])) < 3 and senders.issuperset(words(body[-1]))
    return body[:-1] if is_signed else body


def _is_stamp(line: str) -> bool:
    return bool(STAMP.fullmatch(line)) and not is_order(line) and not line[0].islower()


def _without_signature(lines: Sequence[str]) -> list[str]:
    """Two dashes may also be a rule between a list and its steps, so what follows must not look like either."""
    for at in range(max(1, len(lines) - SIGNATURE_LINES), len(lines)):
        if lines[at] == SIGNATURE_MARK and not any(
            is_sentence(one) or is_order(one) or role_of(one) == "ingredient" for one in lines[at:]
        ):
            lines = lines[:at]
            break
    return [line for line in lines if line != SIGNATURE_MARK]


def _is_farewell(line: str) -> bool:
    """Such as "Love, Gran xx". "Best served hot" goes on with no name."""
    if SENT_FROM.fullmatch(line) or OFFER.fullmatch(line) or GIVER.fullmatch(line) or is_sign_off(line):
        return True
    said = [word for word in re.findall(r"[^\W\d_]+", line[:80]) if word.strip("xX")]
    unnamed = said[:-1] if len(said) > 1 and (said[-1][0].isupper() or f", {said[-1]}" in line) else said
    return any(words(" ".join(each)) in FAREWELLS for each in (said, unnamed)) and not NUMBER.search(line)
