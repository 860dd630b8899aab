"""From the lines of a scan to its recipes."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from kitchen.recipe import Recipe
from scanner import clues
from scanner.lines import Line
from scanner.prose import ingredients_in_prose
from scanner.results import ScannedLine, ScannedRecipe
from scanner.roles import PROMINENT, Cast, cast_lines
from scanner.wrapping import ingredients_of, paragraphs_of
from scrapers.extraction.facts import with_facts
from scrapers.extraction.vocabulary import words


def find_recipes(lines: list[Line]) -> tuple[list[ScannedRecipe], list[str]]:
    """The recipes, and the text that found no place in one. `lines` are in reading order, page after page."""
    cast = cast_lines(lines) if lines else []
    recipes, unused = [], []
    parts = _parts(cast)
    for title, part in parts:
        recipe, rest = _recipe(title, part)
        is_tail = title is None and len(parts) > 1 and not _count(part, "ingredient")
        if _is_recipe(recipe, part) and not is_tail:
            recipes.append(recipe)
            unused += rest
        else:
            unused += [paragraph.text for paragraph in paragraphs_of([each.line for each in part])]
    return recipes, unused


def _count(part: list[Cast], role: str) -> int:
    return sum(each.role == role for each in part)


def _is_recipe(recipe: ScannedRecipe, part: list[Cast]) -> bool:
    foods = sum(clues.names_food(line.text) or clues.lean(line.text) > 4 for line in recipe.ingredients)
    method = " ".join(recipe.directions)
    verbs = {word for word in words(method) if (word,) in clues.VERBS}
    cooks = len(verbs) >= 3 and sum(clues.names_food(sentence) for sentence in re.split("[.;]", method)) >= 2
    labelled = any(each.role == "label" and clues.heading_of(each.line.text) == "ingredients" for each in part)
    return foods >= 2 or cooks or (labelled and len(recipe.ingredients) > 1)


def _parts(cast: list[Cast]) -> list[tuple[Cast | None, list[Cast]]]:
    """Each recipe's title and lines. A new one starts at a heading, once the one before has its method."""
    headings = [index for index, each in enumerate(cast) if _may_be_title(each)]
    starts, title = [0], None
    for place, index in enumerate(headings):
        before = cast[starts[-1] : index]
        title = _title_of(before)
        ahead = cast[index + 1 : next((later for later in headings[place + 1 :] if later > index + 3), len(cast))]
        listed = [each.role for each in before if each.role == "ingredient" or _is_method(each)]
        if listed[-1:] != ["prose"] and not (title and _is_alike(title, cast[index]) and "prose" in listed):
            continue
        lists_next = _count(ahead, "ingredient") > 1 and ("ingredient" in listed or any(map(_is_method, ahead)))
        as_grand = not title or cast[index].prominence > title.prominence * 0.5
        alike = _is_alike(title, cast[index]) if title else "ingredient" not in listed
        if (lists_next and as_grand) or (alike and any(map(_is_method, ahead))):
            starts.append(index)
    parts = [cast[start:end] for start, end in pairwise([*starts, len(cast)])]
    return [(_title_of(part), part) for part in parts]


def _may_be_title(each: Cast) -> bool:
    return each.role == "heading" and each.prominence >= PROMINENT and not clues.is_section(each.line.text)


def _is_method(each: Cast) -> bool:
    return each.role == "prose" and clues.instructs(each.line.text) and clues.lean(each.line.text) < -2


def _is_alike(one: Cast, other: Cast) -> bool:
    same_size = 0.8 < one.line.box.height / other.line.box.height < 1.25
    return same_size and one.line.text.isupper() == other.line.text.isupper() and not clues.instructs(other.line.text)


def _title_of(part: list[Cast]) -> Cast | None:
    """The most prominent heading, best one that names food and stands shortly before the ingredients."""
    first = next((index for index, each in enumerate(part) if each.role == "ingredient" or _is_method(each)), len(part))

    def merit(index: int) -> float:
        each = part[index]
        return each.prominence + 1.5 * clues.names_food(each.line.text) - 3 * (index > first)

    best = max((index for index, each in enumerate(part) if _may_be_title(each)), key=merit, default=None)
    return part[best] if best is not None and merit(best) >= PROMINENT else None


def _recipe(title: Cast | None, part: list[Cast]) -> tuple[ScannedRecipe, list[str]]:
    ingredients: list[ScannedLine] = []
    directions: list[Line] = []
    description, unused, heading, label = [], [], "", ""
    for role, run in groupby((each for each in part if each is not title), key=lambda each: each.role):
        lines = [each.line for each in run]
        if role == "ingredient" and (label != "notes" or sum(clues.lean(line.text) > 4 for line in lines) > 1):
            ingredients += [_scanned(line, heading if not n else "") for n, line in enumerate(ingredients_of(lines))]
        elif role in ("prose", "ingredient"):
            for paragraph in paragraphs_of(lines):
                if label != "notes" and _is_step(paragraph.text, label, bool(ingredients)):
                    directions += [replace(paragraph, text=f"{heading}:", doubt="")] if heading and directions else []
                    directions.append(paragraph)
                elif title and not ingredients and not directions and len(words(paragraph.text)) > 3:
                    description.append(paragraph.text)
                else:
                    unused.append(paragraph.text)
                heading = ""
        else:
            label = clues.heading_of(lines[-1].text) if role == "label" else "" if role == "heading" else label
            unused += [line.text for line in lines if role == "fact" or words(line.text.partition(":")[2])]
        heading = lines[-1].text.rstrip(":. ") if role == "heading" and (ingredients or label) else ""
        heading = lines[-1].text.rstrip(":. ") if role == "heading" and clues.is_section(lines[-1].text) else heading
    facts = with_facts(Recipe("", (), ()), [each.line.text for each in part if each.role in ("fact", "label")])
    steps = [_scanned(replace(step, text=_unnumbered(step.text))) for step in directions]
    recipe = ScannedRecipe(
        title=title.line.text.rstrip(".:, ") if title else "",
        ingredients=tuple(ingredients or ingredients_in_prose(steps)),
        steps=tuple(step for step in steps if step.text),
        description=" ".join(description),
        yields=facts.yields,
        prep_minutes=facts.prep_minutes,
        cook_minutes=facts.cook_minutes,
        total_minutes=facts.total_minutes,
        page=(title or part[0]).line.page if part else 0,
    )
    return recipe, unused


def _is_step(text: str, label: str, after_ingredients: bool) -> bool:
    said = words(text)
    if clues.step_number(text) or (label == "directions" and len(said) > 1):
        return True
    sentences = [words(sentence) for sentence in re.split(r"[.;,] ", text)]
    commands = sum(map(clues.VERBS.open, sentences))
    if after_ingredients:
        return commands > 0 or (len(said) > 5 and text.endswith((".", "。")))
    return commands * 3 >= len(sentences) and clues.lean(text) < 0


def _unnumbered(text: str) -> str:
    text = clues.unbulleted(text)
    return text[len(clues.step_number(text)) :].strip()


def _scanned(line: Line, section: str = "") -> ScannedLine:
    return ScannedLine(line.text, bool(line.doubt), line.doubt, section, line.page, line.crop)
