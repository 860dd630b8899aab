"""Where a page shows the steps that its data gives. It finds them without reading the rest of the page."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from kitchen.recipe_text.vocabulary import ENDINGS, words
from scrapers.extraction.outline import HEADING_TAGS, Line, Outline

PROBE = re.compile(r"\w{1,20}+(?: \w{1,20}+){2,3}|\w{6,12}")
LABEL = re.compile(r"^([^:.]{3,90}): (?=\S)")
CARD = re.compile("instruction|direction")
MOST_PLACES = 6
MOST_LEVELS = 7
NEIGHBOURS = 3
"""How many elements before the first step, and after the last, may be steps too."""
SHORTEST_STEP = 7
MOST_CHARACTERS = 30_000
LISTS = ("ol", "ul")


def lines_around(steps: Sequence[str], tree: LexborHTMLParser) -> list[Line]:
    """The page's lines from just before the first step to just after the last. Empty if they hold nothing more."""
    # A step such as "Enjoy!" is too short to be looked for, so the one next to it stands in.
    first, last = (next(filter(None, map(_probes, ends)), []) for ends in (steps[:2], steps[:-4:-1]))
    if not first or not last:
        return []
    nodes = _showing(first, tree) or (_showing(first := _probes(steps[1]), tree) if len(steps) > 2 else [])
    first, last = [*map(_squashed, first)], [*map(_squashed, last)]
    size = len(_squashed("".join(map(without_label, steps))))
    holders = {found.mem_id: found for node in nodes if (found := _holder(node, last, size))}.values()
    # A post may tell the steps, at length or in short, before its card gives them. The card is the recipe.
    cards = [holder for holder in holders if CARD.search(holder.attrs.sget("class"))]
    regions = [_region(holder, first, last) for holder in cards or holders]
    texts = ["".join(map(_text, region)) for region in regions]
    shown = min(texts, key=len, default="")
    labels = (_squashed(label[1]) for label in map(LABEL.match, steps) if label)
    size += sum(len(label) + 1 for label in labels if label in shown)
    return Outline(*regions[texts.index(shown)]).lines if size + SHORTEST_STEP <= len(shown) <= MOST_CHARACTERS else []


def without_label(step: str) -> str:
    """The data may give a step a name that the page does not show, or shows as a heading over it."""
    return LABEL.sub("", step)


def _showing(probes: Sequence[str], tree: LexborHTMLParser) -> list[LexborNode]:
    selector = ", ".join(f':is(li, p, div, span):lexbor-contains("{probe}")' for probe in probes)
    return tree.css(selector)[:MOST_PLACES] if probes else []


def _probes(step: str) -> list[str]:
    """A link or a bold word may break any one stretch of a step, so there are two."""
    found = PROBE.findall(without_label(step)[:400])
    return sorted(found, key=len)[-2:]


def _squashed(text: str) -> str:
    return "".join(text.split())


def _text(node: LexborNode) -> str:
    return _squashed(node.text())


def _holder(node: LexborNode, last: Sequence[str], size: int) -> LexborNode | None:
    """The nearest element around the first step that has the last one too."""
    outer = node.parent
    for _ in range(MOST_LEVELS):
        if outer is None or outer.tag == "html":
            break
        text = _text(outer)
        if 2 * len(text) > size and any(probe in text for probe in last):
            return outer
        outer = outer.parent
    return None


def _region(holder: LexborNode, first: Sequence[str], last: Sequence[str]) -> list[LexborNode]:
    if parts := _parts_beside(holder):
        return parts
    if holder.tag in LISTS:
        return [holder, *_sequel(holder)]
    children = [child for child in holder.iter() if child.tag not in ("script", "style", "-comment")]
    texts = [*map(_text, children)]
    starts = [at for at, text in enumerate(texts) if any(probe in text for probe in first)]
    ends = [at for at, text in enumerate(texts) if any(probe in text for probe in last)]
    if not starts or not ends:
        return [holder]
    return [*children[max(0, starts[0] - NEIGHBOURS) : ends[-1] + 1], *_sequel(children[ends[-1]])]


def _parts_beside(holder: LexborNode) -> list[LexborNode]:
    """A card gives each part of its method a box or list item of one class. Its data may have only one of them."""
    for box in filter(None, (holder, holder.parent)):
        names = box.attrs.sget("class")
        if box.parent and box.tag not in LISTS and (box.tag == "li" or CARD.search(names)):
            parts = [each for each in box.parent.iter() if each.tag == box.tag and each.attrs.sget("class") == names]
            if len(parts) > 1:
                return parts
    return []


def _sequel(node: LexborNode) -> Iterator[LexborNode]:
    """The elements after a step, up to a heading such as "Notes"."""
    for each in islice(later_elements(node), NEIGHBOURS):
        if each.tag not in ("p", *LISTS, *HEADING_TAGS, node.tag) or ENDINGS.open(words(each.text().lstrip()[:60])):
            return
        yield each


def later_elements(node: LexborNode) -> Iterator[LexborNode]:
    following = node.next
    while following:
        if following.tag not in ("-text", "-comment", "script", "style"):
            yield following
        following = following.next
