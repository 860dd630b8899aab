"""A recipe from pasted text: a note, a message, or a whole web page that was selected and copied.

It goes by the usual headings, and without them by what each line is.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise, takewhile

from kitchen.recipe import Recipe
from kitchen.recipe_text.facts import with_facts
from kitchen.recipe_text.jotted import first_jotted, is_only_a_food, is_order
from kitchen.recipe_text.line_kinds import heading_of, instructs, is_promotion, is_section, lean, names_food, role_of
from kitchen.recipe_text.line_shapes import (
    NUMBER,
    is_numbered,
    is_sentence,
    is_title_case,
    starts_with_number,
)
from kitchen.recipe_text.marks import BULLET, STEP_NUMBER
from kitchen.recipe_text.pasted_layout import after_equipment, strays_in, with_headings
from kitchen.recipe_text.pasted_lines import LABELLED, plain_lines, states_a_fact
from kitchen.recipe_text.pasted_list import is_part, read_list
from kitchen.recipe_text.pasted_message import SIGNATURE_MARK, subject_of, without_message, without_replies
from kitchen.recipe_text.pasted_title import NOTE_LINES, RUNNING_HEAD, is_note, is_talk, title_of
from kitchen.recipe_text.pasted_wraps import Layout, ends_a_step, is_past_the_bullets
from kitchen.recipe_text.tidying import (
    TOO_MANY_LINES,
    is_too_long,
    split_run_on,
    tidy_steps,
    with_sections,
)
from kitchen.recipe_text.unused_lines import unused_lines
from kitchen.recipe_text.vocabulary import (
    ADVICE,
    CONTROLS,
    ENDINGS,
    FACT_WORDS,
    INGREDIENTS,
    PARTS,
    PROSE,
    UNITS,
    VERBS,
    counts_no_food,
    words,
)
from kitchen.time_words import is_time_word
from trivet.errors import BadInput, TooLarge

MAX_CHARACTERS = 100_000
MAX_LINES = 1000
"""Of text. Each is searched for foods, so this bounds the wait."""
NO_RECIPE = "Trivet found no ingredients in that text. Put each on its own line, under a line that says “Ingredients”."
ADDRESS = re.compile(r"(?:\w+: )?(https?://\S+)")
OVEN_NOTE = re.compile(r"\d{3} ?°?(?:[CFcf]? for \d|[CFcf],? [\d-]+ ?(?:min|h))")
OVEN_ON = re.compile(r"\D{0,30}[1-4]\d[05] ?(?:°|[CFcf]\b|deg|\.?$)")
"""A step that may stand over the list: "Preheat the oven to 200C"."""
OVEN_HEAT = re.compile(r"oven(?: at| to|:)? [1-4]\d[05] ?°? ?[CF]?(?: fan)?(?: ?[/(].{1,25})?", re.IGNORECASE)
"""The same with no verb: "Oven 160C"."""
MAX_PARTS = 20


@dataclass(frozen=True, slots=True)
class Paste:
    recipe: Recipe
    unused: tuple[str, ...]
    """Every line that found no place in the recipe, in order."""


@dataclass(frozen=True, slots=True)
class _Part:
    """One list with its own method, such as the pastry's."""

    name: str
    listed: Sequence[str]
    method: Sequence[str]


def read_pasted(text: str, source_url: str = "") -> Recipe:
    """Raises BadInput when there are no ingredients. The title is empty when the text has none."""
    return read_paste(text, source_url).recipe


def read_paste(text: str, source_url: str = "") -> Paste:
    """As `read_pasted`, with the lines that it did not use."""
    if len(text) > MAX_CHARACTERS or sum(bool(line.strip()) for line in text.splitlines()) > MAX_LINES:
        raise TooLarge(f"Paste at most {MAX_CHARACTERS:,} characters on {MAX_LINES:,} lines. Select just the recipe.")
    everything = plain_lines(text)
    source_url = source_url or next((found[1] for line in everything if (found := ADDRESS.fullmatch(line))), "")
    body = without_message(everything if (own := without_replies(text)) == text else plain_lines(own))
    lines = [line for line in body if not ADDRESS.fullmatch(line) and not _is_control(line)]
    head, parts = _parts(_list_first(with_headings(lines)))
    parts = [*map(_with_strays_listed, parts)]
    lists = [read_list(part.listed) for part in parts]
    if len(head) > 1 and (OVEN_HEAT.fullmatch(head[-1]) or (OVEN_ON.match(head[-1]) and is_order(head[-1]))):
        lists[0].steps.insert(0, head.pop())
    ingredients, sections = with_sections(
        line for part, listed in zip(parts, lists, strict=True) for line in _under(part.name, listed.lines)
    )
    if not ingredients:
        raise BadInput(NO_RECIPE)
    title = title_of(head, lines, source_url, subject_of(everything))
    story = _unwrapped(head) if is_note(head) else []
    description = " ".join(line for line in story if is_sentence(line) and line != title)
    methods = [
        _under(part.name * (len(parts) > 1), [*listed.steps, *_steps(part.method), *listed.notes])
        for part, listed in zip(parts, lists, strict=True)
    ]
    recipe = Recipe(title, ingredients, tuple(chain(*methods)), sections, description, source_url=source_url)
    if is_too_long(recipe):
        raise TooLarge(TOO_MANY_LINES)
    facts = [line for part in parts for line in (*filter(states_a_fact, part.listed), *_facts_among(part.method))]
    facts += [line.partition(" ")[2] for line in lines if NUMBER.search(line) and _opens_ingredients(line)]
    recipe = with_facts(recipe, [*head[-30:], *facts])
    told = [line for line in everything if not _is_scaffold(line) and not (source_url and line.endswith(source_url))]
    return Paste(recipe, unused_lines(told, recipe))


def _with_strays_listed(part: _Part) -> _Part:
    steps = [*takewhile(lambda line: not _heads_advice(line) and not _ends_the_recipe(line), part.method)]
    strays = strays_in(steps, part.listed) if part.listed else []
    method = [line for at, line in enumerate(part.method) if at not in strays]
    return replace(part, listed=[*part.listed, *(steps[at] for at in strays)], method=method)


def _is_control(line: str) -> bool:
    if is_promotion(line) and not _ends_the_recipe(line):
        return True
    return (words(line) in CONTROLS and not is_numbered(line)) or bool(re.fullmatch(r"([\d½.]+x ?)+", line))


def _is_scaffold(line: str) -> bool:
    """A heading that the recipe's own layout stands in for."""
    is_label = _opens_ingredients(line) and (INGREDIENTS.open(words(line)) or heading_of(line) == "ingredients")
    return line == SIGNATURE_MARK or is_label or (_is_heading(line, "directions") and "(" not in line)


def _unwrapped(head: Sequence[str]) -> list[str]:
    lines: list[str] = []
    for line in head:
        if lines and len(lines[-1]) > 45 and line[0].islower() and not is_sentence(lines[-1]):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return lines


def _under(name: str, lines: Sequence[str]) -> list[str]:
    return [f"{name}:", *lines] if name and lines else list(lines)


def _list_first(lines: Sequence[str]) -> Sequence[str]:
    """Move the method under the list, where a text has only one of each and gives the method first."""
    methods = [at for at, line in enumerate(lines) if _is_heading(line, "directions")]
    lists = [at for at, line in enumerate(lines) if _opens_ingredients(line)]
    if not methods and len(lists) == 1:
        methods = [at for at, line in enumerate(lines[: lists[0]]) if STEP_NUMBER.match(line)][:1]
    if len(methods) != 1 or len(lists) != 1:
        return lines
    method, listed = lines[methods[0] : lists[0]], [*takewhile(lambda line: not _heads_advice(line), lines[lists[0] :])]
    if not any(role_of(line) == "step" for line in method[1:3]) or any(
        map(is_sentence, _split_list(listed[1:])[1][:1])
    ):
        return lines
    return [*lines[: methods[0]], *listed, *method, *lines[lists[0] + len(listed) :]]


def _parts(lines: Sequence[str]) -> tuple[list[str], list[_Part]]:
    """The lines before the recipe, and its parts. Most recipes have one, with no name."""
    start = _start_of_ingredients(lines)
    # The fullest list may be a later part's. Step back over the parts before it.
    for earlier in reversed([at + 1 for at in range(start - 1) if _opens_ingredients(lines[at])][-MAX_PARTS:]):
        listed, method = _split_list(lines[earlier : start + 2])
        if not any(map(_looks_listed, listed)) or (_next_part(method) is None and not _part_name(lines, start)):
            break
        if any(map(_ends_the_recipe, lines[earlier:start])) or set(listed[:2]) <= set(lines[start : start + 9]):
            break
        start = earlier
    head = [line for line in lines[:start] if not _opens_ingredients(line)]
    name, rest, parts = _part_name(lines, start), lines[start:], list[_Part]()
    while True:
        listed, method = _split_list(rest)
        found = _next_part(method) if len(parts) < MAX_PARTS else None
        parts.append(_Part(name, listed, method[: found[0]] if found else method))
        if not found:
            break
        name, rest = _part_name(method, found[1]) or method[found[0]].removesuffix(":"), method[found[1] :]
        name = "" if _opens_ingredients(name) else name
    first = parts[0].name
    if head and first == head[-1].removesuffix(":"):
        # A line over "Ingredients" is a part's name only if it says "For the", or stands under a title among parts.
        if PARTS.open(words(first)) or (len(parts) > 1 and len(head) > 1):
            return head[:-1], parts
        parts[0] = replace(parts[0], name="")
    return head, parts


def _part_name(lines: Sequence[str], start: int) -> str:
    """The name over the list that starts here: "For the pastry" above "Ingredients", or as part of that line."""
    if not start or not _opens_ingredients(lines[start - 1]):
        return ""
    own = lines[start - 1].removesuffix(":").partition(" ")[2]
    if PARTS.open(words(own)) and not NUMBER.search(own):
        return own[0].upper() + own[1:]
    above = lines[start - 2] if start > 1 else ""
    is_name = is_part(above) or (0 < len(words(above)) < 4 and above[0].isupper() and role_of(above) != "step")
    return above.removesuffix(":") if is_name and not NUMBER.search(above) and not above.endswith(".") else ""


def _next_part(method: Sequence[str]) -> tuple[int, int] | None:
    """Where a method ends because another list begins, and where that list's lines start."""
    for at, line in enumerate(method):
        if _ends_the_recipe(line):
            return None
        following = method[at + 1 : at + 4]
        if _opens_ingredients(line) and any(map(_looks_listed, following)):
            named_above = at and _part_name(method, at + 1) == method[at - 1].removesuffix(":")
            return at - bool(named_above), at + 1
        measured = len(following) > 1 and all(
            NUMBER.search(one) and role_of(one) == "ingredient" for one in following[:2]
        )
        if measured and is_part(line) and not heading_of(line) and not any(map(states_a_fact, following[:2])):
            return at, at + 1
    return None


def _opens_ingredients(line: str) -> bool:
    """A page may run on: "Ingredients for the cake"."""
    said = words(line.partition("(")[0])
    runs_on = len(said) < 6 and INGREDIENTS.open(said) and not is_sentence(line) and not is_numbered(line)
    # "For the soup you need:" opens the list. "Now for the wet ingredients:" is only a part of one.
    leads_in = line.endswith(":") and len(said) > 3 and INGREDIENTS.close(said) and said[-1:] not in INGREDIENTS
    return runs_on or leads_in or heading_of(line) == "ingredients"


def _is_heading(line: str, kind: str) -> bool:
    return (
        heading_of(line) == kind and not is_numbered(line) and not states_a_fact(line) and not LABELLED.fullmatch(line)
    )


def _looks_listed(line: str) -> bool:
    if states_a_fact(line) or OVEN_NOTE.match(line) or OVEN_HEAT.fullmatch(line):
        return False
    role = role_of(line)
    opens = BULLET.match(line) or (
        starts_with_number(line) and not is_numbered(line) and not counts_no_food(words(line))
    )
    return (role == "ingredient" and bool(NUMBER.search(line))) or (role != "step" and bool(opens))


def _start_of_ingredients(lines: Sequence[str]) -> int:
    """A page may say "Ingredients" in its menu and in its story too: the heading with most amounts under it counts."""
    headings = [at + 1 for at, line in enumerate(lines) if _opens_ingredients(line)][:50]
    if headings:
        return max(headings, key=lambda at: sum(map(_looks_listed, _split_list(lines[at : at + 9])[0])))
    listed = [at for at, line in enumerate(lines) if _looks_listed(line)]
    if not listed:
        return _start_of_bare_foods(lines)
    # The first line is a title, as in "5 Minute Fudge", if the list does not go straight on from it in the same style.
    titled = listed[:1] == [0] and len(listed) > 1 and not UNITS.open(words(lines[0])) and is_title_case(lines[0])
    start = next(iter(listed[titled:]), len(lines))
    if (later := after_equipment(lines, start)) > start:
        return later
    while 1 < start < len(lines) and (is_part(lines[start - 1]) or _names_a_food(lines[start - 1])):
        if all(map(is_talk, _unwrapped(lines[: start - 1]))) and not is_part(lines[start - 1]):
            break  # Only a message stands over it, so it is the title.
        start -= 1
    return start


def _start_of_bare_foods(lines: Sequence[str]) -> int:
    """A list with no amounts counts only if steps follow it. Otherwise it may be for shopping."""
    runs = (at for at in range(min(len(lines) - 3, NOTE_LINES)) if all(map(is_only_a_food, lines[at : at + 3])))
    start = next(runs, len(lines))
    start += start == 0 and (" " in lines[0] or lines[0][0].isupper() != lines[1][0].isupper()) if lines else 0
    return start if any(is_order(line) for line in lines[start:]) else len(lines)


def _names_a_food(line: str) -> bool:
    return len(line) < 40 and not is_sentence(line) and names_food(line)


def _split_list(lines: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """The ingredients, and what follows them."""
    unheaded = True
    for at, line in enumerate(lines):
        if _is_heading(line, "directions"):
            return list(takewhile(lambda line: not _is_heading(line, "notes"), lines[:at])), lines[at + 1 :]
        if unheaded and _opens_ingredients(line) and any(map(is_sentence, lines[max(0, at - 2) : at])):
            # Its steps have no heading, and the next "Method" is the next part's.
            listed, method = _split_unheaded(lines[:at])
            if method:
                return listed, lines[len(listed) :]
            unheaded = False
    return _split_unheaded(lines)


def _split_unheaded(lines: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    end = next((at for at in range(len(lines)) if _opens_method(lines[at : at + 3])), len(lines))
    end = first_jotted(lines[:end])
    if 2 < end < len(lines) and lines[end][0].islower() and is_past_the_bullets(lines[:end]):
        end -= 1
    while 0 < end < len(lines) and is_part(lines[end - 1]):
        end -= 1
    return lines[:end], lines[end:]


def _opens_method(lines: Sequence[str]) -> bool:
    """A wordy line in the middle of the list, such as "salt, if you like it that way", does not end it."""
    line, *following = lines
    if _is_timed_step(line) and not any(states_a_fact(each) or _looks_listed(each) for each in following[:1]):
        return True
    if role_of(line) != "step" or is_part(line) or states_a_fact(line) or _is_labelled_advice(line, following):
        return False
    if is_numbered(line) or (is_sentence(line) and lean(line) <= -3 and not starts_with_number(line)):
        return True
    is_in_list = BULLET.match(line) and following and BULLET.match(following[0]) and role_of(following[0]) != "step"
    roles = [role_of(each) for each in following]
    return not is_in_list and roles[:1] != ["ingredient"] and roles != ["", "ingredient"]


def _is_labelled_advice(line: str, following: Sequence[str]) -> bool:
    """Such as "Note: use small ones", with more of the list under it."""
    labelled = LABELLED.fullmatch(line)
    return labelled is not None and words(labelled[1]) in ADVICE and any(map(_looks_listed, following))


def _is_timed_step(line: str) -> bool:
    """ "Cook 12 minutes" gives an order. "Cook: 12 minutes" and "Cook time 12 minutes" are labels."""
    said = words(line)
    if OVEN_NOTE.match(line):
        return True
    return states_a_fact(line) and VERBS.open(said) and said[1:2] != ("time",) and not re.search("[:：|]", line)


def _facts_among(method: Sequence[str]) -> list[str]:
    """Under "Prep 10 min", a line such as "Cook 20 min" is a label like it."""
    return [
        line
        for above, line in zip(["", *method], method, strict=False)
        if states_a_fact(line) and (not _is_timed_step(line) or words(above)[:1] == ("prep",))
    ]


def _steps(method: Sequence[str]) -> tuple[str, ...]:
    lines: list[str] = []
    method = [line for line in method if not RUNNING_HEAD.fullmatch(line) or instructs(line) or _is_heat(line)]
    layout, facts = Layout(method), set(_facts_among(method))
    for above, line in pairwise(["", *takewhile(lambda line: not _ends_the_recipe(line), method)]):
        if _heads_advice(line):
            lines.append(f"{line.removesuffix(':')}:")
        elif lines and not is_part(line) and ends_a_step(above, lines[-1], line, layout):
            lines[-1] += f" {line}"
        elif line not in facts and not _is_heading(line, "directions") and not _is_credit(line):
            lines.append(f"{line}:" if is_section(line) and not line.endswith(":") and _is_for_the(line) else line)
    return tidy_steps(split_run_on(lines))


def _is_heat(line: str) -> bool:
    """ "OVEN 350" and "40 MINS" have the shape of a page's number beside its chapter."""
    return any((word,) in PROSE or len(word) == 1 or is_time_word(word) for word in words(line))


def _is_credit(line: str) -> bool:
    """Such as "Source: Gran" or "Tags: soup"."""
    labelled = LABELLED.fullmatch(line)
    return labelled is not None and words(labelled[1]) in ENDINGS and words(labelled[1]) not in ADVICE


def _is_for_the(line: str) -> bool:
    return words(line)[:2] == ("for", "the") and "," not in line


def _heads_advice(line: str) -> bool:
    """Such as "Tips" or "Storage and reheating"."""
    pieces = re.split(r" (?:and|&) |[,/]", line) if len(line) < 60 and not line.endswith(".") else []
    return bool(pieces) and not is_numbered(line) and all(words(piece) in ADVICE for piece in pieces)


def _ends_the_recipe(line: str) -> bool:
    """Such as "Comments (12)" or "Did you make this?". Advice does not end it, nor does "Share out the cheese"."""
    said = words(line.partition("(")[0])
    if not ENDINGS.open(said) or len(said) > 8 or line.endswith(".") or is_numbered(line) or BULLET.match(line):
        return False
    if ADVICE.open(said) or (LABELLED.fullmatch(line) and not states_a_fact(line)):
        return False
    by_a_phrase = any(said[:length] in ENDINGS for length in range(2, len(said) + 1))
    is_label = len(said) < 3 or is_title_case(line) or all((word,) in FACT_WORDS for word in said[1:])
    return by_a_phrase or states_a_fact(line) or (is_label and not names_food(line.partition(" ")[2]))
