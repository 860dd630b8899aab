"""The edits by which a line, and the steps that name its food, come to speak of a stand-in."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from kitchen.analysis.lines import Line
from kitchen.comparison.columns import Column
from kitchen.comparison.food_sets import with_capitals
from kitchen.comparison.phrases import capital
from kitchen.comparison.timing import sentence_at
from kitchen.food.base import Food
from kitchen.food.data_files import entries
from kitchen.food.lookup import foods_in
from kitchen.food.terms import Term
from kitchen.ingredients import parse_ingredient
from kitchen.measures.scaling import scale_line
from kitchen.version.changes import Edit
from kitchen.version.cues import after, meatless
from kitchen.version.swap_table import is_measured
from kitchen.words import stems

_MELT = re.compile(r"\b([Mm]elt(?:ed)?) (?:[\w/½]+ ){0,4}$")
_RENDERED = re.compile(r"(?i)\b(?:(?:bacon|pancetta|sausage|rendered) (?:fat|grease|drippings)|drippings)\b")
_OF_RAW_MEAT = re.compile(r"(?i)\b(?:(?:ground|minced|lean|raw|boneless|skinless),? ){1,3}$")
_OF_CUT_MEAT = re.compile(r"(?i)\b(?:(?:cooked|leftover|shredded|chopped|diced|cubed|sliced|pulled|raw) ){1,3}$")
_CUT_UP = re.compile(r" (?:pieces|cubes|chunks|strips|meat)\b")
_AGREES = re.compile(r" (is|has)\b")
_OF_A_MIXTURE = re.compile(r"-| (?:mixture|mix|filling)\b")
_CUT = re.compile(r"shredded|chopped|diced|cubed|sliced|cut\b")
_COOKS = re.compile(r"\b(?:cook|fry|brown(?! sugar)|saut[eé]|sear|bake|grill|griddle|roast|simmer)\b")
_TIMED = re.compile(r"\b(?:min|until (?!you))")
_AS_IT = re.compile(r"\b(?:as|until|once|when) ((?:the )?)$")
_OBJECT = re.compile(r" (?:the|a|an|your|one(?! at a| by one)|two|both|it|them)\b")
_OPENS = re.compile(r"(?:^|[,.:;] |\b(?:[Tt]hen|to) )$")
_AND_VERB = re.compile(r" and (?:lightly )?(?:flour|line|dust) (?:an?|the|your|two) (?!other|rest|remaining)")
_ADVERB = re.compile(r"(?i)(?:lightly|generously|grease and|need to) $")
CLAIM = re.compile(r"(?:vegan|vegetarian|\b\w{1,20}[- ]free) ")
_OR_BEFORE = re.compile(r"(?: \(or |,? or |/)(?:the |any )?(?:[A-Z][a-z]{2,12} )?$")
_OR_AFTER = re.compile(r"(?: or |/)")
_FLOURED = re.compile(
    r"\b(?:(?:lightly|well|generously)[ -])?floured ((?:work ?)?(?:surface|board|counter(?:top)?|top))\b"
)
_SIZE = re.compile(r"(?i)\b(?:(?<![/\d])\d{1,2}[- ]inch|burrito-sized|bricks?|unbaked)\b")
_MORE = re.compile(r"(?i)(?:\bplus|\+) (?:more|extra|additional)\b(?![ -]virgin)|\bor more(?=\)| as| if| to|$)")
_WEIGHT = re.compile(r"(?<=\()\d{2,4} ?(?:g|grams|ml)(?=[),])")
_HANDLING = re.compile(r"ed\b|^(?:at|for|to|plus|cold|frozen|warm|lukewarm|hot|cut|room)\b")
_LESS_SALT = re.compile(
    r"(?i)\b(?:(?:low(?:er)?|reduced|less)[- ](?:sodium|salt)|salt[- ]reduced|no[- ]salt[- ]added|unsalted)\b"
)
_SALTY = re.compile(r"\b(?:stock|broth|bouillon|tamari|soy sauce)\b")
_STATE = re.compile(
    r"\b(?:cold|frozen(?= \w{0,9} ?butter)|warm|lukewarm|hot(?= milk| cream)|grated|shredded|melted|softened)\b"
)
_BARE_AMOUNT = re.compile(
    r"(?<!\()~ ?\d+(?: ?(?:g|ml)\b)?(?=$| or )"
    r"|(?:\bplus|\+) [\d½¼¾/ ]+ (?:tsp|tbsp|t\w+spoons?|cups?|g|ml)\b(?: or more)?(?: if needed)?(?=\)|$| for )"
)
_SHAPE = re.compile(r" (?=(?:balls?|patty|patties|burgers?)\b)")
_SHAPED = re.compile(r"burgers|patt(?:y|ies)|balls")
_HEATS_A_PAN = re.compile(r"\b(?:pan|skillet|griddle)\b.{0,60}\bheat\b|heat\b.{0,60}\b(?:pan|skillet|griddle)\b")
AT_THE_PAN = "pan: "
_TOOLS = frozenset({"chopper", "grinder", "thermometer", "mallet", "knife", "grater"})
_MAKES_ANOTHER = {"flour": ("taste", "flavor", "flavour"), "nut": ("butter",)}
_PIECES = frozenset({"cubes", "slices", "crumbs", "strips", "pieces", "chunks"})


def as_salty(line: Line, name: str) -> str:
    """The recipe's salt was set for its low-sodium stock, so the stand-in must be one too."""
    said = _LESS_SALT.search(line.text) if _SALTY.search(name) and not _LESS_SALT.search(name) else None
    return f"{said[0].lower()} {name}" if said else name


def relined(line: Line, name: str) -> str:
    """The line's amount and how it is prepared stay, unless that names a brand or another food."""
    item = line.ingredient
    notes = [part.lower() if part.istitle() and " " not in part else part for part in entries(item.preparation)]
    notes += _STATE.findall(item.food.lower())[:1] if line.food and not _STATE.search(name) else []
    kept = [part for part in dict.fromkeys(notes) if part.islower() and len(part) < 45 and not foods_in(part)]
    kept = [part for part in kept if not re.search(r"\d|\b(?:or|if|such as|like|prefer\w*|note|see|use[ds]?)\b", part)]
    kept = [part for part in kept if _HANDLING.search(part) and part not in name.lower().split()]
    kept += ["optional"] * (item.optional and "optional" not in " ".join(kept))
    kept += _BARE_AMOUNT.findall(item.line, item.head[1])[:1]
    kept += ["plus extra"] * bool(_MORE.search(item.line) and not _MORE.search(" ".join(kept)))
    kept += [part for part in notes if item.quantity is None and part[:1].isdigit() and not foods_in(part)]
    kept += ["ground"] * (item.food.lower().startswith("ground ") and name.endswith(" seeds"))
    if name.endswith(" oil") and "coconut" not in name:
        kept = [part for part in kept if not re.match(r"melted|softened|cold|at room|room|cut\b", part)]
    amount = item.line[slice(*item.head)].strip(" ,:")
    if amount and line.resolved.named:
        sizes = _SIZE.findall(item.line, item.head[1], line.resolved.named[0].end)
        amount = " ".join([amount, *(f"({one})" if one[0].isdigit() else one for one in sizes if one not in name)])
    if "(" not in amount and item.unit not in ("g", "ml", None) and len(line.resolved.named) == 1:
        amount += "".join(f" ({one})" for one in _WEIGHT.findall(item.line, item.head[1])[:1])
    first, last = (item.food.lower().split() or [""])[0], item.food.lower().rpartition(" ")[2]
    amount += f" {first}" * (first in ("recipe", "batch") and bool(amount))
    name += f" {last}" * (last in _PIECES and last not in name and item.unit != last[:-1])
    name = name.removesuffix(f" {item.unit}s")
    name = name.removeprefix("canned ") if item.unit == "can" else name
    return ", ".join([f"{amount} {name}".strip(), *(part.rstrip(" *") for part in kept)])


def for_poultry(line: Line, name: str, pulses: bool) -> str:
    """A count of pieces becomes their weight, and of what is done to them only the cutting stays."""
    item = line.ingredient
    weight = f"{max(1, round((line.grams or 0) / 25)) * 25} g"
    amount = item.line[slice(*item.head)].strip(" ,:") if is_measured(line) else weight
    cuts = [part for part in entries(item.preparation) if _CUT.match(part) and not foods_in(part)]
    return ", ".join([f"{amount} {name}", *(["drained"] if pulses else cuts[:1]), *["optional"] * item.optional])


def mentions_of(column: Column, line: Line, going: frozenset[int]) -> Iterator[tuple[int, Term]]:
    """Where the steps name a line's food, in words that no line that stays could answer to."""
    food = line.food
    staying = [one.food for one in column.lines if one.index not in going and one.index != line.index and one.food]

    def means(named: Food, other: Food) -> bool:
        general = named.key == other.role == "cheese"  # It covers the fresh ones too, though they are no kind of it.
        return general or other.is_a(named.key) or (named.is_a(other.key) and "group" not in other.tags)

    above = {one.key for one in food.lineage} if food else set()
    # The steps may call it by the line's example: "cheese (I used Jack)".
    above |= {one.food.key for one in line.resolved.named if food and one.food and one.food.is_a(food.key)}

    def fits(named: Food) -> bool:
        return (
            named.key.removeprefix("cooked ") in above
            or named.key in above
            or (food is not None and named.role == food.role and means(named, food))
        )

    for step, terms in zip(column.analysis.steps, column.mentions, strict=True):
        for term in terms if food and not step.heading else ():
            # "The chicken pieces" are the breasts, once those are cut up.
            cut_up = term.words[-1] in _PIECES and " ".join(term.words[:-1]) in above
            if not (cut_up or any(map(fits, term.foods))) or is_made_by_then(column, step.index, term):
                continue
            spans = (span for use in step.uses if use.line == line.index for span in use.spans)
            placed = any(start < term.end and term.start < end for start, end in spans)
            shared = any(means(named, other) for named in term.foods for other in staying)
            verb = not _is_verb(step.text, term) and (_takes_object(step.text, term) or (term.otherwise and not placed))
            rivals = any(
                use.line != line.index and term.start < b and a < term.end for use in step.uses for a, b in use.spans
            )
            if not verb and (not shared or (placed and not rivals)) and (placed or not rivals):
                yield step.index, term


def is_made_by_then(column: Column, step: int, term: Term) -> bool:
    """Once the steps have spoken of their pastry cream, "the cream" may be that."""
    if len(term.words) > 1 or term.foods[0].role != "cream":
        return False
    earlier = (one for at in range(step + 1) for one in column.mentions[at] if at < step or one.start < term.start)
    others = (one.foods[0] for one in earlier if one.words[1:] == term.words)
    return any(food not in column.listed and food.role != "cream" for food in others)


def renamed(column: Column, line: Line, name: str, going: frozenset[int]) -> Iterator[Edit]:
    """A broad word that still fits, as "the cheese" does, is left alone. A claim goes before the author's own word."""
    new, claim = parse_ingredient(f"1 cup {name}", "en").known, CLAIM.match(name)
    for index, term in mentions_of(column, line, going):
        text = column.recipe.directions[index]
        written = text[term.start : term.end]
        if not column.english:  # Its grammar is not known, so the author's word stays.
            yield Edit(index, (term.end, term.end), f" [{name}]")
        elif _is_verb(text, term):
            yield Edit(index, (term.end, term.end), f" (with {name})")
        elif claim or not (new and any("group" in named.tags and new.is_a(named.key) for named in term.foods)):
            said = with_claim_on(claim[0], written, name, line) if claim else name
            starts = written[0].isupper() and sentence_at(text, term.start)[0] == term.start
            if not _names_another_thing(column, text, term):
                yield Edit(index, (term.start, term.end), capital(said) if starts else said)


def with_claim_on(claim: str, written: str, name: str, line: Line) -> str:
    """The step keeps as much of its own word as is still true: "gluten-free pasta", "each gluten-free bun"."""
    said, named, food = stems(written), stems(name), line.food
    last = written.lower().split()[-1]
    still_true = {*named, *stems(food.role if food and (food.role != "cheese" or food.is_a("cheese")) else "")}
    if (said[0] in named and said[-1] in named) or (said[0] in still_true and (len(said) == 1 or last in _PIECES)):
        return claim + (with_capitals(written, food) if food else written)
    return claim + last if said[-1:] == stems(name.removeprefix(claim))[:1] else name


def _names_another_thing(column: Column, text: str, term: Term) -> bool:
    """As the first word of "bread pudding" does, in a recipe of that name. Nor is a "flour taste" a food."""
    word = re.match(r" [a-z]{3,20}", text[term.end : term.end + 21].lower())
    last_two = " ".join(column.recipe.title.lower().split()[-2:])
    joined = word and (text[term.start : term.end].lower() + word[0] == last_two or word[0][1:] in _TOOLS)
    another = word and word[0][1:] in _MAKES_ANOTHER.get(term.foods[0].role, ())
    return bool(joined or another) or _is_the_layered_dish(column, text, term)


def _is_the_layered_dish(column: Column, text: str, term: Term) -> bool:
    """Once its layers are built, the title's "lasagna" is the dish and not its sheets."""
    if term.foods[0].role != "pasta" or len(term.words) > 1 or " " not in term.foods[0].key:
        return False
    steps = column.recipe.directions
    before = " ".join((*steps[: steps.index(text)], text[: term.start])).lower()
    some = before.endswith((" of ", " with ", " more ", " remaining ", " of the "))
    return text[term.start : term.end].lower() in column.recipe.title.lower() and "layer" in before and not some


def is_no_food(column: Column, text: str, term: Term) -> bool:
    """It is a verb, as in "cream the sugar", or a part of another name."""
    verb = term.foods[0].role not in ("fat", "flour") and _takes_object(text, term)
    return bool(verb or term.otherwise) or _names_another_thing(column, text, term)


def other_choices(column: Column, line: Line, avoided: frozenset[str], made: Sequence[Edit]) -> list[Edit]:
    """A step's "cream or milk" must not go on offering a choice of the line's that the table avoids."""
    unfit = {one.food.family for one in line.resolved.named if one.food and one.contains & avoided}
    unfit = unfit if len(line.resolved.named) > 1 else set()
    listed = (one.food for one in column.lines if one is not line and one.food and one.food.contains & avoided)
    unfit -= {food.family for food in listed}
    edits = []
    for index, terms in enumerate(column.mentions if unfit and column.english else ()):
        text = column.recipe.directions[index]
        for term in terms:
            if term.foods[0].family not in unfit or not term.foods[0].contains & avoided or term.otherwise:
                continue
            if any(one.step == index and one.span[0] <= term.end and term.start <= one.span[1] for one in made):
                continue
            before = _OR_BEFORE.search(text, max(0, term.start - 24), term.start)
            if before and ("(" not in before[0] or text.startswith(")", term.end)):
                edits.append(Edit(index, (before.start(), term.end + ("(" in before[0])), ""))
            elif following := _OR_AFTER.match(text, term.end):
                edits.append(Edit(index, (term.start, following.end()), ""))
    return edits


def dusted(column: Column) -> Iterator[Edit]:
    """A "floured board" would bring the wheat back."""
    for index, text in enumerate(column.recipe.directions):
        for found in _FLOURED.finditer(text):
            yield Edit(index, found.span(), f"{found[1]} dusted with gluten-free flour")


def _takes_object(text: str, term: Term) -> bool:
    """As in "cream the sugar" and "in a bowl, cream together"."""
    opens = text.startswith(" together", term.end) and _OPENS.search(text[: term.start][-12:])
    return bool(opens or _OBJECT.match(text, term.end))


def _is_verb(text: str, term: Term) -> bool:
    """As in "butter the tin" and "grease and lightly flour"."""
    greasing = term.foods[0].role in ("fat", "flour")
    return greasing and bool(
        _OBJECT.match(text, term.end)
        or _AND_VERB.match(text, term.end)
        or _ADVERB.search(text[max(0, term.start - 20) : term.start])
    )


def halved_in_steps(column: Column, line: Line) -> Iterator[Edit]:
    for step in column.analysis.steps:
        for stated in step.amounts if any(use.line == line.index for use in step.uses) else ():
            if stated.food == line.food and stated.amount.unit:
                half = scale_line(f"{step.text[slice(*stated.span)]} flour", Fraction(1, 2)).removesuffix(" flour")
                yield Edit(step.index, stated.span, half)


def unmelted(column: Column, edits: list[Edit]) -> list[Edit]:
    """Oil is heated where butter was melted."""
    found = ((edit, _MELT.search(column.recipe.directions[edit.step], 0, edit.span[0])) for edit in edits)
    verbs = {"melt": "heat", "Melt": "Heat"}
    return [Edit(edit.step, verb.span(1), verbs.get(verb[1], "warm")) for edit, verb in found if verb]


def for_no_meat(column: Column, edits: list[Edit]) -> list[Edit]:
    """A stand-in for meat is never pink, has no fat to drain, and its long name is said once in a sentence."""
    made: list[Edit] = []
    seen: set[tuple[int, int]] = set()
    for edit in edits:
        text = column.recipe.directions[edit.step]
        place = edit.step, sentence_at(text, edit.span[0])[0]
        if edit.text and (raw := _OF_RAW_MEAT.search(text, max(0, edit.span[0] - 24), edit.span[0])):
            edit = Edit(
                edit.step, (raw.start(), edit.span[1]), capital(edit.text) if raw[0][0].isupper() else edit.text
            )
        again = _AS_IT.search(text, 0, edit.span[0]) if place in seen else None
        if edit.text and edit.text[0].islower() and _SHAPE.match(text, edit.span[1]):  # "The beef ball" is "the ball".
            made.append(Edit(edit.step, (edit.span[0], edit.span[1] + 1), ""))
            continue
        made.append(Edit(edit.step, (again.start(1), edit.span[1]), "it") if again else edit)
        seen.add(place)
    return [*made, *meatless(column, edits)]


def as_pulses(column: Column, edits: list[Edit], name: str) -> Iterator[Edit]:
    """Beans are many and are not cut up: "the shredded chicken is" becomes "the beans are"."""
    for edit in edits:
        text, (start, end) = column.recipe.directions[edit.step], edit.span
        if (edit.text or "").lower() != name:
            yield edit
            continue
        cut, pieces = _OF_CUT_MEAT.search(text, max(0, start - 30), start), _CUT_UP.match(text, end)
        start, end = cut.start() if cut else start, pieces.end() if pieces else end
        said = name.removeprefix("cooked ").removesuffix("s" * bool(_OF_A_MIXTURE.match(text, end)))
        yield Edit(edit.step, (start, end), capital(said) if sentence_at(text, start)[0] == start else said)
        if verb := _AGREES.match(text, end):
            yield Edit(edit.step, verb.span(1), "are" if verb[1] == "is" else "have")


def with_method(column: Column, edits: list[Edit], sentence: str) -> list[Edit]:
    """What a stand-in needs is said after the first sentence that times it, which names it or follows one that does.

    What is marked `AT_THE_PAN` is said earlier, where the pan for that cooking is heated.
    """
    places = [(edit.step, edit.span[0]) for edit in edits if edit.text]
    said = column.sentences
    naming = {
        at for at, one in enumerate(said) for step, start in places if step == one.step and one.start <= start < one.end
    }
    near = (one for at, one in enumerate(said) if at in naming or at - 1 in naming)
    shaped = (one for one in said if _SHAPED.search(one.lower))
    cooks = [one for one in (*near, *shaped) if _COOKS.search(one.lower)]
    cooking = next((one for one in cooks if _TIMED.search(one.lower)), cooks[-1] if cooks else None)
    if not cooking or not column.english:
        return edits
    if sentence.startswith(AT_THE_PAN):
        heating = [one for one in said[: said.index(cooking) + 1] if _HEATS_A_PAN.search(one.lower)]
        cooking, sentence = heating[-1] if heating else cooking, sentence.removeprefix(AT_THE_PAN)
    return [*edits, after(cooking, sentence)]


def rendered(column: Column, oil: str) -> Iterator[Edit]:
    """Oil stands in for the fat that a meat would have given off."""
    for index, text in enumerate(column.recipe.directions):
        yield from (Edit(index, found.span(), oil) for found in _RENDERED.finditer(text))
