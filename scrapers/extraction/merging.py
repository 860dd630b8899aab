"""Merge two readings of a page, taking each field from the fuller one."""

from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import pairwise

from kitchen.recipe import Recipe, Section
from kitchen.recipe_text.line_shapes import NUMBER, length
from kitchen.recipe_text.vocabulary import PART_NAMES, words
from scrapers.extraction.aligning import (
    fullness,
    lacks_units,
    new_lines,
    told_in,
    with_serving_part,
    with_shown_amounts,
    with_shown_lines,
)
from scrapers.extraction.visible_lines import share, stems


def merge(stated: Recipe, shown: Recipe) -> Recipe:
    """`stated` is trusted, except where it is empty or `shown` is plainly the same thing in full."""
    if _has_better_ingredients(stated, shown):
        stated = replace(stated, ingredients=shown.ingredients, sections=shown.sections)
    else:
        stated = with_shown_lines(with_serving_part(stated, shown), shown.ingredients)
        stated = with_shown_amounts(stated, shown.ingredients)
        stated = replace(stated, sections=stated.sections or _anchored_sections(stated, shown))
    if _has_better_directions(stated, shown):
        stated = replace(stated, directions=_without_asides(stated.directions, shown.directions))
    return fill_gaps(stated, shown)


def is_side_dish(stated: Recipe, shown: Recipe) -> bool:
    """The data holds only a dressing or a sauce, under the title of the larger recipe that the page shows."""
    ours, theirs = stated.ingredients, shown.ingredients
    if (
        not ours
        or not shown.directions
        or _measured(theirs) < 4
        or len(new_lines(ours, theirs)) < max(3, len(ours) / 2)
    ):
        return False
    if any(told_in(stated.directions, shown.directions)) or len(new_lines(theirs, ours)) * 2 < _measured(ours):
        return False
    title = stems(stated.title)
    fits = [share(title, stems(" ".join((*one.ingredients, *one.directions)))) for one in (stated, shown)]
    return fits[1] > fits[0] or (fits[1] == fits[0] and len(theirs) >= 1.5 * len(ours))


def is_one_part(stated: Recipe, shown: Recipe) -> bool:
    """The data holds one part of the page's list, such as the dressing, under that part's own name."""
    if len(shown.ingredients) < len(stated.ingredients) + 2 or not stated.ingredients or not shown.directions:
        return False
    others = new_lines(stated.ingredients, shown.ingredients)
    if len(others) < 2 or len(new_lines(shown.ingredients, stated.ingredients)) * 2 > len(stated.ingredients):
        return False
    ours, theirs = stems(stated.title), stems(shown.title)
    foods = stems(" ".join(others)) - stems(" ".join(stated.ingredients))
    if not ours or not theirs - ours or ours & foods:
        return False
    names_other_foods = bool(theirs & foods)
    if is_named_as_a_part(stated, shown):
        return names_other_foods or words(stated.title)[-1] not in words(shown.title)
    return names_other_foods and not ours & theirs


def is_named_as_a_part(stated: Recipe, shown: Recipe) -> bool:
    """Its title ends in a word such as "dressing", or as a heading in the page's list does."""
    last = words(stated.title)[-1:]
    return last in PART_NAMES or any(words(section.title)[-1:] == last for section in shown.sections)


def around_its_part(whole: Recipe, part: Recipe) -> Recipe:
    """The page's recipe, with the part's steps first if only the data has them."""
    if part.directions and not any(told_in(part.directions, whole.directions)):
        is_reworded = share(stems(" ".join(part.directions)), stems(" ".join(whole.directions))) > 0.6
        if not is_reworded:
            whole = replace(
                whole, directions=(f"{part.title}:", *part.directions, f"{whole.title}:", *whole.directions)
            )
    return fill_gaps(whole, _without_figures(part))


def _without_figures(side: Recipe) -> Recipe:
    return replace(side, yields="", prep_minutes=None, cook_minutes=None, total_minutes=None, nutrition=())


def is_another_recipe(stated: Recipe, shown: Recipe, page: Sequence[str]) -> bool:
    """The page shows a whole recipe, and neither the name, the steps nor most of the foods of the one in its data."""
    if not shown.directions or _measured(shown.ingredients) < 4 or any(told_in(stated.directions, page)):
        return False
    is_named = share(stems(stated.title), stems(" ".join(page))) == 1
    return not is_named and len(new_lines(shown.ingredients, stated.ingredients)) * 2 > len(stated.ingredients)


def with_side_dish(main: Recipe, side: Recipe, name: str) -> Recipe:
    """Give the page's recipe with the data's as its last part. The data's yield and times are only the side's."""
    sections = (*main.sections, Section(name, len(main.ingredients)))
    directions = (*main.directions, *[f"{name}:"] * bool(side.directions), *side.directions)
    whole = replace(main, ingredients=(*main.ingredients, *side.ingredients), sections=sections, directions=directions)
    return fill_gaps(whole, _without_figures(side))


def _without_asides(ours: Sequence[str], theirs: Sequence[str]) -> tuple[str, ...]:
    """Where the data has the whole method in one piece, the page only shows where its steps end. The rest are tips."""
    told = told_in(theirs, ours)
    interleaved = any(this < following for this, following in pairwise(told))
    if len(ours) != 1 or _is_cut_short(ours) or sum(told) < 3 or not interleaved or not all(told_in(ours, theirs)):
        return tuple(theirs)
    return tuple(step for step, is_told in zip(theirs, told, strict=True) if is_told or step.endswith(":"))


def fill_gaps(recipe: Recipe, other: Recipe) -> Recipe:
    gaps = [field.name for field in fields(recipe) if field.name != "sections" and not getattr(recipe, field.name)]
    return replace(recipe, **{name: getattr(other, name) for name in gaps})


def has_thin_ingredients(recipe: Recipe) -> bool:
    lines = recipe.ingredients
    return len(lines) < 3 or _measured(lines) * 2 < len(lines)


def has_poor_lines(recipe: Recipe) -> bool:
    return has_thin_ingredients(recipe) or lacks_units(recipe.ingredients)


def has_thin_directions(recipe: Recipe) -> bool:
    """Few, cut short, or silent about most of the ingredients."""
    steps = recipe.directions
    if len(steps) < 3 or _is_cut_short(steps):
        return True
    return share(stems(" ".join(recipe.ingredients)), stems(" ".join(steps))) < 0.2


def _is_cut_short(steps: Sequence[str]) -> bool:
    return any(step.endswith(("...", "…", "[…]")) for step in steps)


def _measured(lines: Sequence[str]) -> int:
    return sum(NUMBER.search(line) is not None for line in lines)


def _size(lines: Sequence[str]) -> int:
    return sum(map(length, lines))


def _has_better_ingredients(stated: Recipe, shown: Recipe) -> bool:
    ours, theirs = stated.ingredients, shown.ingredients
    if not ours or not theirs:
        return bool(theirs)
    said, seen = stems(" ".join(ours)), stems(" ".join(theirs))
    if share(said, seen) < 0.7:
        return _measured(ours) == 0 and _measured(theirs) >= max(3, len(ours))
    gain = _measured(theirs) - _measured(ours)
    if len(ours) >= len(theirs) + 3 and min(share(said, seen), share(seen, said)) > 0.95:
        return True  # The same words, in data that breaks its lines at commas or gives a part twice.
    if has_thin_ingredients(stated):
        return gain >= 2 and (len(ours) < 3 or len(theirs) < 2 * len(ours))
    if len(ours) == len(theirs):
        # The same lines, with the amounts or the notes ("peeled and grated") that the data leaves out.
        return (
            gain >= 2
            or sum(map(fullness, theirs)) >= sum(map(fullness, ours)) + 3
            or (share(seen, said) < 0.8 and gain >= 0)
        )
    # Data that has only some of a list's parts. A page that repeats the same foods under each step adds no part.
    is_first_part = gain >= 3 and share(said, stems(" ".join(theirs[: len(ours)]))) > 0.9
    is_a_part = gain >= 3 and share(said, seen) > 0.9 and len(new_lines(ours, theirs)) >= max(3, 0.4 * gain)
    return len(theirs) < 3 * len(ours) and (is_first_part or is_a_part)


def _has_better_directions(stated: Recipe, shown: Recipe) -> bool:
    ours, theirs = stated.directions, shown.directions
    if not ours or not theirs:
        return bool(theirs)
    said, seen = stems(" ".join(ours)), stems(" ".join(theirs))
    page = " ".join(words(" ".join(theirs)))
    if all(" ".join(words(step)[:12][:-1]) in page for step in ours):
        if _is_cut_short(ours) and not _is_cut_short(theirs):
            return _size(theirs) > _size(ours)
        if len(ours) == 1 < len(theirs) and (share(seen, said) > 0.9 or _without_asides(ours, theirs) != theirs):
            return True  # The same words, in steps.
        steps = [step for step in theirs if not step.endswith(":")]
        if len(steps) == len(ours) and _size(steps) > 1.3 * _size(ours):
            return True  # Each step in the data is only the beginning of the page's.
        return len(theirs) >= 2 * len(ours) and _size(theirs) > 1.6 * _size(ours)
    foods = stems(" ".join(stated.ingredients))
    only_titles = _size(ours) < 40 * len(ours) and len(theirs) >= len(ours) and _size(theirs) > 4 * _size(ours)
    return (
        (len(ours) == 1 or only_titles)
        and share(foods, seen) > 0.2 + share(foods, said)
        and _size(theirs) > 2 * _size(ours)
    )


def _anchored_sections(stated: Recipe, shown: Recipe) -> tuple[Section, ...]:
    """The page's headings, each placed before the stated line that is most like the line it stands over."""
    if not shown.sections:
        return ()
    lines = [stems(line) for line in stated.ingredients]
    placed: list[Section] = []
    for section in shown.sections:
        first = stems(shown.ingredients[section.start])
        fits = {
            at: share(first, lines[at]) + share(lines[at], first) - abs(at - section.start) * 0.15
            for at in range(placed[-1].start + 1 if placed else 0, len(lines))
        }
        at = max(fits, key=fits.__getitem__, default=None)
        if at is None or fits[at] < 0.8:
            return ()
        # A page that sets the food of a line in bold seems to have a heading there.
        title, above = stems(section.title), shown.ingredients[max(0, section.start - 1)]
        if not (at and title and title <= lines[at - 1] and not title <= stems(above)):
            placed.append(Section(section.title, at))
    return tuple(placed)
