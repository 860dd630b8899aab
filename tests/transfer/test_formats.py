import gzip
import json
import random

import pytest

from household.transfer import archive
from household.transfer.incoming import Incoming, Unreadable
from kitchen.recipe import Section
from tests.transfer.samples import encoded, paprika, photo, read, zipped
from trivet.errors import BadInput, TooLarge

RED, BLUE = photo("red"), photo("blue")
MEAL_MASTER = f"""Mail headers come first.
---------- Recipe via Meal-Master (tm) v8.05

      Title: Leek Pie
 Categories: Pies, None
      Yield: 4 servings

{"      2 c  Leeks,":41}      1 T  Butter
{"           -sliced":41}    1/2 t  Salt

-----------------------CRUST-----------------------
    200 g  Flour

  Soften the leeks
  in the butter.

  Bake.
-----
"""
COOKLANG = """---
title: Dal
tags: [quick, lentils]
source: {name: Gran, url: https://example.org/dal}
time: {prep: 5 min}
---
== Base ==
Rinse @red lentils{1 / 2%cup}(picked over) in a #large pan{}, -- not a sieve
add @salt and @water{=1%l}. [- no
stock -] Boil for ~{20%minutes}.

> Keeps for
> three days.

Add more @salt, @?chilli and @./Sauces/Tarka{2%tbsp}. Eat @ noon.
"""
MEALIE = {
    "name": "Pilaf",
    "slug": "pilaf",
    "recipeServings": 4.0,
    "recipeIngredient": [
        {"quantity": 1, "note": "1/2 cup rice", "unit": None, "food": None},
        {"quantity": 1.5, "unit": {"name": "cup", "pluralName": "cups"}, "food": {"name": "stock"}, "note": "hot"},
        {"title": "To serve", "quantity": 0, "food": {"name": "dill"}},
    ],
    "recipeInstructions": [{"title": "Rice", "text": "Simmer **gently**."}],
    "notes": [{"title": "Tip", "text": "Rest it."}],
    "orgURL": "https://example.org/pilaf",
}
TANDOOR = {
    "name": "Tea",
    "working_time": 5,
    "steps": [
        {
            "instruction": "Boil {{ ingredients[1] }}.",
            "ingredients": [
                {"is_header": True, "note": "Pot"},
                {"amount": 250.0, "unit": {"name": "ml"}, "food": {"name": "water"}},
                {"amount": 1, "no_amount": True, "unit": {"name": "g"}, "food": {"name": "sugar"}},
            ],
        }
    ],
}
MELA = {"title": "Toast", "ingredients": "# Base\n1 slice [bread](https://example.org)", "instructions": "Toast it."}
SCHEMA = {"@type": "Recipe", "name": "Egg", "recipeIngredient": ["1 egg"], "recipeInstructions": ["Boil."]}


def test_paprika_brings_marks_and_the_large_photo():
    marks = {"rating": 4, "on_favorites": 1, "categories": ["Bread"], "notes": "Hot pan.", "nutritional_info": "Fat: 2"}
    photos = {"photo_data": encoded(RED), "photo_large": "b", "photos": [{"filename": "b", "data": encoded(BLUE)}]}
    [found] = read(paprika(**marks, **photos))
    assert (found.rating, found.starred, found.tags, found.note) == (4, True, ("Bread",), "Hot pan.")
    assert found.picture == BLUE
    assert (found.recipe.sections, found.recipe.nutrition) == ((Section("Dough", 0),), (("fatContent", "2 g"),))


def test_mealie_placeholder_quantity_is_not_added_to_the_note():
    [found] = read(zipped({"recipes/pilaf/pilaf.json": MEALIE, "recipes/pilaf/images/original.webp": RED}))
    assert found.recipe.ingredients == ("1/2 cup rice", "1 1/2 cups stock, hot", "dill")
    assert found.recipe.directions == ("Rice:", "Simmer gently.")
    assert (found.recipe.yields, found.note, found.picture) == ("4 servings", "Tip: Rest it.", RED)
    assert found.recipe.source_url == "https://example.org/pilaf"


def test_a_mealie_backup_is_joined_from_its_tables():
    key, folder = "a" * 32, "aaaaaaaa-aaaa-aaaa-aaaa-aaaaaaaaaaaa"
    database = {
        "recipes": [{"id": key, "name": "Rice"}],
        "recipes_ingredients": [
            {"recipe_id": key, "position": 1, "quantity": 1, "note": "salt"},
            {"recipe_id": key, "position": 0, "quantity": 200, "unit_id": "u", "food_id": "f"},
        ],
        "ingredient_units": [{"id": "u", "name": "g"}],
        "ingredient_foods": [{"id": "f", "name": "rice"}],
        "recipe_instructions": [{"recipe_id": key, "text": "Boil."}],
        "tags": [{"id": "t", "name": "Plain"}],
        "recipes_to_tags": [{"recipe_id": key, "tag_id": "t"}],
        "users_to_recipes": [{"recipe_id": key, "rating": 5, "is_favorite": True}],
    }
    older = {"data/groups/export.zip": zipped({"pilaf.json": MEALIE})}
    [found] = read(zipped({"database.json": database, f"data/recipes/{folder}/images/original.webp": RED, **older}))
    assert (found.recipe.ingredients, found.recipe.directions) == (("200 g rice", "salt"), ("Boil.",))
    assert (found.tags, found.rating, found.starred, found.picture) == (("Plain",), 5, True, RED)


def test_tandoor_fills_its_templates():
    [found] = read(zipped({"7.zip": zipped({"recipe.json": TANDOOR, "image.png": RED})}))
    assert found.recipe.grouped_ingredients() == [("Pot", ("250 ml water", "sugar"))]
    assert (found.recipe.directions, found.picture) == (("Boil 250 ml water.",), RED)


def test_mela_loses_its_markdown():
    [found] = read(MELA | {"favorite": True, "images": [encoded(RED)], "link": "A neighbour"})
    assert found.recipe.grouped_ingredients() == [("Base", ("1 slice bread",))]
    assert (found.starred, found.picture, found.recipe.site) == (True, RED, "A neighbour")


@pytest.mark.parametrize("document", [SCHEMA, [SCHEMA], {"@graph": [{"@type": "WebSite", "name": "x"}, SCHEMA]}])
def test_schema_org_in_its_usual_wrappers(document):
    assert [found.recipe.ingredients for found in read(document)] == [("1 egg",)]


def test_copy_me_that():
    page = """<div class = "recipe"><div id="name">Slaw</div><img class="recipeImage" src="images/s.jpg">
    <span id="starred">Is starred.</span><span id="ratingValue">3</span><ul id="recipeIngredients">
    <div class="recipeIngredient_subheader">Base</div><li class="recipeIngredient">1
    cabbage</li></ul><ol id="recipeInstructions"><li class="instruction">Shred.</li></ol></div>"""
    [found] = read(zipped({"recipes.html": page, "images/s.jpg": RED}))
    assert found.recipe.grouped_ingredients() == [("Base", ("1 cabbage",))]
    assert (found.recipe.directions, found.starred, found.rating, found.picture) == (("Shred.",), True, 3, RED)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_meal_master_reads_down_each_column(encoding):
    [found] = read(MEAL_MASTER.replace("\n", "\r\n").encode(encoding))
    assert found.recipe.grouped_ingredients() == [
        ("", ("2 cups Leeks, sliced", "1 tbsp Butter", "1/2 tsp Salt")),
        ("Crust", ("200 g Flour",)),
    ]
    assert (found.recipe.directions, found.tags) == (("Soften the leeks in the butter.", "Bake."), ("Pies",))


def test_cooklang():
    [found] = read(zipped({"Indian/dal.cook": COOKLANG, "Indian/dal.jpg": RED, "README.md": "Use @salt{1%g}."}))
    recipe = found.recipe
    assert recipe.ingredients == (
        "1/2 cup red lentils, picked over",
        "salt",
        "1 l water",
        "chilli (optional)",
        "2 tbsp Tarka",
    )
    assert recipe.directions == (
        "Base:",
        "Rinse red lentils in a large pan, add salt and water. Boil for 20 minutes.",
        "Add more salt, chilli and Tarka. Eat @ noon.",
    )
    assert (recipe.title, recipe.site, recipe.prep_minutes) == ("Dal", "Gran", 5)
    assert (found.tags, found.note, found.picture) == (("quick", "lentils"), "Keeps for three days.", RED)


@pytest.mark.parametrize("separator", ",;\t|")
def test_csv_is_read_by_its_headers(separator):
    rows = ["My recipes", "Method~Favourite~Recipe name~Ingredients", 'Stir.~yes~Crème~"1 egg\n2 figs"', "~~~"]
    [found] = read("\n".join(rows).replace("~", separator).encode("cp1252"))
    assert (found.recipe.title, found.recipe.ingredients, found.starred) == ("Crème", ("1 egg", "2 figs"), True)


def test_csv_as_people_paste_and_spreadsheets_write_it():
    [found] = read('```csv\ntitle,ingredients,prep\nFi\0g,"2 days ahead:\n1 fig",1.0E+01\n```\n')
    assert (found.recipe.title, found.recipe.prep_minutes) == ("Fig", 10)
    assert found.recipe.grouped_ingredients() == [("2 days ahead", ("1 fig",))]


def test_csv_names_the_line_of_an_unclosed_quote():
    good, bad = read('title,ingredients\nEgg,1 egg\nFig,"1 fig\nNut,1 nut\n')
    assert (good.recipe.title, bad.name) == ("Egg", "Line 3")


def test_bad_recipes_are_reported_and_the_rest_come_in():
    members = {"a": paprika()[:30], "b": paprika(""), "c.json": '{"name": ', "d": paprika("Good"), "__MACOSX/._d": "x"}
    assert [type(found) for found in read(zipped(members))] == [Unreadable, Unreadable, Unreadable, Incoming]


def test_a_field_of_any_shape_spoils_at_most_its_recipe():
    chance = random.Random(5)
    shapes = [
        None,
        True,
        -1,
        1e400,
        "",
        "\ud800",
        [],
        [[]],
        [None, 3],
        {},
        {"name": {}},
        [{"title": [], "amount": "x"}],
    ]
    for _ in range(400):
        document = chance.choice([MEALIE, TANDOOR, MELA, SCHEMA, json.loads(gzip.decompress(paprika()))])
        extra = ["tags", "image", "images", "photos", "rating", "nutrition", "trivet", "categories"]
        spoiled = document | {name: chance.choice(shapes) for name in chance.sample([*document, *extra], 3)}
        assert read([spoiled, SCHEMA])[-1].recipe.title == "Egg"


@pytest.mark.parametrize(
    ("data", "error", "cause"),
    [
        (b"Dear diary", BadInput, "No recipes"),
        (random.Random(1).randbytes(4000) + b" @salt{1}", BadInput, "No recipes"),
        (zipped({"a": paprika()})[:60], BadInput, "damaged"),
        (b"[" * 200_000, BadInput, "nested too deeply"),
        (zipped({"a": b"0" * 21_000_000}), TooLarge, "100 times"),
        (gzip.compress(b"0" * 21_000_000), TooLarge, "100 times"),
        (zipped({"a": zipped({"b": zipped({"c": zipped({})})})}), TooLarge, "3 deep"),
    ],
    ids=["prose", "binary", "cut", "deep json", "zip bomb", "gzip bomb", "nesting"],
)
def test_a_whole_file_is_refused_with_its_cause(data, error, cause):
    with pytest.raises(error, match=cause):
        read(data)


def test_too_many_entries_are_refused():
    with pytest.raises(TooLarge, match="50,000 files"):
        read(zipped({f"{number}/": b"" for number in range(archive.MAX_ENTRIES + 1)}))


def test_paths_in_a_file_never_reach_the_disk(tmp_path, monkeypatch):
    (inner := tmp_path / "inner").mkdir()
    (private := tmp_path / "private.png").write_bytes(RED)
    monkeypatch.chdir(inner)
    found = read(zipped({"../a.json": SCHEMA | {"image": str(private)}, f"{tmp_path}/b.json": SCHEMA}))
    assert [each.picture for each in found] == [b"", b""]
    assert set(tmp_path.rglob("*")) == {inner, private}


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_damaged_line_of_json_lines_spoils_only_itself(place):
    lines = [json.dumps(SCHEMA)] * 2
    lines.insert(place, json.dumps(SCHEMA)[:40])
    found = read("\r\n".join(lines))
    assert f"line {place + 1}," in found.pop(place).reason
    assert [each.recipe.title for each in found] == ["Egg", "Egg"]


def test_a_stranger_among_recipes_is_reported_but_a_pages_other_nodes_are_not():
    egg, stranger = read([SCHEMA, {"name": "Soup", "stuff": "leeks"}, {"@type": "Person", "name": "Gran"}])
    assert (egg.recipe.title, type(stranger), stranger.name) == ("Egg", Unreadable, "Soup")


def test_a_file_on_disk_may_be_larger_than_an_upload(monkeypatch):
    monkeypatch.setattr(archive, "MAX_FILE_BYTES", 10)
    assert read(SCHEMA)[0].recipe.title == "Egg"
    with pytest.raises(TooLarge, match="trivet import"):
        archive.check_size(11)
