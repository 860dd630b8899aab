"""Plain lines from text fields, which sites fill with HTML, entities and entities of entities."""

import html
import re

from trivet.text import one_line

MAX_FIELD_CHARACTERS = 100_000

_BREAK = re.compile(r"</?(?:br|p|div|li|[uod]l|h[1-6]|tr|table|section|blockquote|hr)(?:[\s/][^<>]*)?>", re.IGNORECASE)
# Only real tag names, so that "heat to <180 and >160" and "<your favourite herb>" stay as written.
_INLINE = re.compile(
    r"</?(?:a|abbr|b|big|center|cite|code|del|em|fig\w+|font|i|iframe|img|input|ins|label|mark|meta|nobr|noscript"
    r"|o:p|picture|s|small|source|span|strike|strong|su[bp]|t[dh]|tbody|thead|time|u|video|wbr|\w++-[\w-]++)"
    r"(?:\s[^<>]*)?/?>|<!--[^<>]*-->",
    re.IGNORECASE,
)
_BOLD = re.compile(r"<(?:b|strong|h[2-6])>")
_BOLD_NAME = re.compile(r"\s*+<(b|strong|h[2-6])>([^<>\d¼-¾:]{2,50}):?</\1>\s*+")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]\w{1,30});")
_GARBLED = re.compile("[ÂÃ][\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|â[€…][^\x00-\x7f]")


def tidy(text: str) -> str:
    """One line, with UTF-8 that was once misread as Windows-1252 ("Â½ cup") put right."""
    if text.isascii():
        return " ".join(text.split()) if text.isprintable() else one_line(text)
    text = (
        re.sub("(?<![A-Z])Â ", " ", _GARBLED.sub(_ungarble, text))
        if "Â" in text or "Ã" in text or "â" in text
        else text
    )
    return one_line(text.replace("\xad", "")).replace(" ⁄ ", "⁄")


def _ungarble(garbled: re.Match[str]) -> str:
    try:
        return b"".join(each.encode("cp1252", "ignore") or each.encode("latin-1") for each in garbled[0]).decode()
    except UnicodeError:
        return garbled[0]


def plain_lines(text: str) -> list[str]:
    text = text[:MAX_FIELD_CHARACTERS]
    for _ in range(3):
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "<" in text:
        text = _INLINE.sub("", _BREAK.sub("\n", text))
    return [line for line in map(tidy, text.splitlines()) if line]


def plain(text: str) -> str:
    return " ".join(plain_lines(text))


def with_bold_headings(items: list[object]) -> list[object]:
    """A name in bold over plain ingredients gets a heading's colon, unless the list sets its foods in bold too."""
    bold = {at: item for at, item in enumerate(items) if isinstance(item, str) and "<" in item and _BOLD.search(item)}
    names = {at: found[2] for at, item in bold.items() if (found := _BOLD_NAME.fullmatch(item))}
    if not bold or len(names) < len(bold) or any(at + 1 in bold or at + 1 == len(items) for at in bold):
        return items
    return [f"{names[at].strip()}:" if at in names else item for at, item in enumerate(items)]
