import pytest

from kitchen.recipe import Section
from scrapers.extraction import NoRecipe, page_text, read_page
from tests.support.recipe_pages import INGREDIENTS, SHOWN, STEPS, items, page, script, soup

CELLS = [("200 g", "red lentils"), ("1", "onion, chopped"), ("2 tbsp", "olive oil"), ("1 litre", "stock")]
PARAGRAPHS = "".join(f"<p>{step}</p>" for step in STEPS)
METHOD = f"<h2>Method</h2>{items(STEPS, 'ol')}"


def cells(template):
    return "".join(template.format(*row) for row in CELLS)


LAYOUTS = {
    "headings": SHOWN,
    "no headings": items(INGREDIENTS) + PARAGRAPHS,
    "line breaks": f"<p><b>You will need</b><br>{'<br>'.join(INGREDIENTS)}</p>{PARAGRAPHS}",
    "one paragraph": f"<p>Ingredients: {', '.join(INGREDIENTS)}.</p>{METHOD}",
    "table": f"<table>{cells('<tr><td>{}</td><td>{}</td></tr>')}</table>{METHOD}",
    "rows of boxes": f"<div>{cells('<div><div>{}</div><div>{}</div></div>')}</div>{METHOD}",
    "grid": f"<h2>Ingredients</h2><div>{cells('<p>{}</p><div>{}</div>')}</div>{METHOD}",
    "spans": f"<ul>{cells('<li><span class=sr-only>Tick</span><span>{}</span><span>{}</span>')}</ul>{METHOD}",
    "tabs": items(["Ingredients", "Method"]) + items(INGREDIENTS) + items(STEPS, "ol"),
    "shown twice": f"<div>{items(INGREDIENTS)}</div><div>{items(INGREDIENTS)}</div>{METHOD}",
    "with equipment": f"{items(INGREDIENTS)}<h3>Equipment</h3>{items(['1 large pan', '1 blender'])}{METHOD}",
    "card": f"""<div class="tasty-recipes-ingredients">{items(INGREDIENTS)}</div>
        <div class="tasty-recipes-instructions">{PARAGRAPHS}</div><p>Follow us for more of the same.</p>""",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    body = f"""<nav>{items(["Home", "10 soups"])}</nav><article><p>We ate this all through a long, wet winter.</p>
        {LAYOUTS[layout]}<h2>Notes</h2><p>It keeps for three days in the fridge.</p></article>
        <div id="comments"><p>I used 2 cups of lentils and more stock.</p></div>"""
    recipe = read_page(page(body))
    assert (recipe.title, recipe.ingredients, recipe.directions) == ("Lentil Soup", INGREDIENTS, STEPS)


def test_a_glaze_is_one_section_with_one_ingredient():
    recipe = read_page(page(items([*INGREDIENTS, "Glaze:", "2 tbsp honey"]) + METHOD))
    assert (recipe.sections, recipe.ingredients[4:]) == ((Section("Glaze", 4),), ("2 tbsp honey",))


def test_yield_times_and_nutrition_come_from_their_labels():
    facts = "<p>Serves 4 | Prep time: 10 min</p><dl><dt>Cook time</dt><dd>1 hr 5 min</dd></dl>"
    recipe = read_page(page(f"{facts}{SHOWN}<h2>Nutrition</h2><p>Calories: 310 kcal, Protein: 14 g</p>"))
    assert (recipe.yields, recipe.prep_minutes, recipe.cook_minutes) == ("4 servings", 10, 65)
    assert recipe.nutrition == (("calories", "310 kcal"), ("proteinContent", "14 g"))


LANGUAGES = {
    "cp1251": (
        "Щи",
        "Ингредиенты",
        ("Капуста — 300 г", "Морковь — 1 шт", "Соль"),
        "Приготовление",
        "Нарежьте капусту и морковь, варите час.",
    ),
    "shift_jis": (
        "卵焼き",
        "材料（2人分）",
        ("卵 3個", "砂糖 大さじ1", "塩 少々"),
        "作り方",
        "卵と砂糖と塩を混ぜて焼く。",
    ),
    "iso-8859-2": (
        "Żurek",
        "Składniki",
        ("500 ml zakwasu", "2 ząbki czosnku", "sól"),
        "Przygotowanie",
        "Zagotuj zakwas z czosnkiem i posól.",
    ),
    "utf-16": (
        "Rührei",
        "Zutaten für 2",
        ("4 Eier", "1 EL Butter", "Salz"),
        "So geht’s",
        "Die Eier mit Salz in der Butter stocken lassen.",
    ),
}


@pytest.mark.parametrize("declared_in", ["header", "page"])
@pytest.mark.parametrize("encoding", LANGUAGES)
def test_languages_and_charsets(encoding, declared_in):
    title, needs, ingredients, method, step = LANGUAGES[encoding]
    body = f"<h1>{title}</h1><h2>{needs}</h2>{items(ingredients)}<h2>{method}</h2><p>{step}</p>"
    head = f'<meta charset="{encoding}">' if declared_in == "page" else ""
    recipe = read_page(page(body, head, title, encoding), charset="" if head else encoding)
    assert (recipe.title, recipe.ingredients, recipe.directions) == (title, ingredients, (step,))


@pytest.mark.parametrize("label", ["iso-8859-1", "no-such-charset", "base64"])
def test_utf8_outranks_a_wrong_label(label):
    assert read_page(page(SHOWN.replace("Lentil Soup", "Lentil Soupé")), charset=label).title == "Lentil Soupé"


NOT_RECIPES = {
    "article": page(f"<h1>Why we love soup</h1>{PARAGRAPHS}{items(['It is warm', 'It is cheap'])}"),
    "shop": page(f"<h1>Jars</h1>{items(['250 ml jar', '500 ml jar', '1 l jar'])}<p>We deliver all over the land.</p>"),
    "round-up": page(SHOWN.replace("h1", "h2") * 3, title="12 Best Soup Recipes"),
    "round-up with data": page(head=script([soup(name=name) for name in "ABC"]), title="12 Soup Recipes"),
    "round-up posing as a recipe": page(head=script(soup(name="9 Soup Ideas", recipeIngredient=["See the links"]))),
    "empty data": page(head=script({"@type": "Recipe", "name": "Soup"})),
    "nothing": b"",
}


@pytest.mark.parametrize("kind", NOT_RECIPES)
def test_pages_without_a_recipe_are_refused(kind):
    with pytest.raises(NoRecipe):
        read_page(NOT_RECIPES[kind])


def test_a_number_in_the_title_does_not_make_a_round_up():
    assert read_page(page(SHOWN.replace("h1", "p"), title="30 Minute Soup, the Best")).ingredients == INGREDIENTS


@pytest.mark.parametrize(
    ("piece", "times", "cause"),
    [
        (b"x", 9_000_000, "8 MB"),
        (b"<br>", 200_001, "200,000 tags"),
        (b"<x-y>", 20_000, "deep"),
        (b"<b>", 301, "unclosed"),
        (b"%PDF", 1, "a PDF"),
    ],
)
def test_limits_are_named(piece, times, cause):
    with pytest.raises(NoRecipe, match=cause):
        read_page(piece * times)


def test_a_tag_with_endless_attributes_is_refused():
    with pytest.raises(NoRecipe, match="attributes"):
        read_page(b"<p " + b"a=1 " * 6000 + b">")


def test_deep_markup_and_deep_data_do_not_hide_the_recipe():
    deep = script('{"Recipe":' * 5000) + "<div>" * 3000
    assert read_page(page(SHOWN + deep)).ingredients == INGREDIENTS


def test_page_text_is_what_a_reader_sees():
    body = "<nav>Home</nav><h1>Soup</h1><script>x()</script><p>Stir <b>well</b>.<br>Eat.</p>"
    assert page_text(page(body)) == "Soup\nStir well.\nEat."
