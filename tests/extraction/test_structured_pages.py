import html
import json
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from kitchen.recipe import Recipe, Section
from scrapers.extraction import NoRecipe, read_page
from tests.support.recipe_pages import INGREDIENTS, SHOWN, STEPS, items, page, script, soup

URL = "https://potluck.example/soups/lentil"


def lists(recipe):
    return recipe.ingredients, recipe.directions


def test_every_field_is_read_and_the_source_is_the_address_fetched():
    data = soup(
        url="https://elsewhere.example/theirs",
        author={"@id": "#ada"},
        image={"@type": "ImageObject", "url": "../soup.jpg"},
        recipeYield=["4", "4 bowls"],
        prepTime="PT10M",
        cookTime=["00:45:00", "PT45M"],
        nutrition={"calories": "310 kcal", "fatContent": ""},
        aggregateRating={"ratingValue": "9,2", "bestRating": 10, "ratingCount": "1,204"},
        keywords="soup, Vegan, Soup",
    )
    head = """<link rel="canonical" href="https://elsewhere.example/theirs">
        <meta property="og:site_name" content="Pot Luck"><meta property="og:locale" content="en_GB">"""
    graph = {"@graph": [{"@id": "#ada", "@type": "Person", "name": "Ada"}, data]}
    assert read_page(page(head=head + script(graph)), URL) == Recipe(
        "Lentil Soup",
        INGREDIENTS,
        STEPS,
        yields="4 bowls",
        prep_minutes=10,
        cook_minutes=45,
        nutrition=(("calories", "310 kcal"),),
        keywords=("soup", "Vegan"),
        language="en",
        author="Ada",
        site="Pot Luck",
        source_url=URL,
        picture_url="https://potluck.example/soup.jpg",
        rating=4.6,
        rating_count=1204,
    )


BREAKAGES = {
    "spare commas": lambda text: text.replace('"]', '",]'),
    "missing comma": lambda text: text.replace('", "recipeIngredient', '"\n "recipeIngredient'),
    "stray quote": lambda text: text.replace('"name"', '"description": "Use a 9" pan, or "any" pot", "name"'),
    "bad escape": lambda text: text.replace('"name"', '"description": "Ada\\\'s", "name"'),
    "comments": lambda text: f"//<![CDATA[\n{text[:1]} /* hello */ {text[1:]};\n//]]>",
    "cut off": lambda text: text[:-2],
    "two objects": lambda text: '{"@type": "WebSite"}' + text,
    "escaped as HTML": html.escape,
}


@pytest.mark.parametrize("breakage", BREAKAGES)
def test_broken_json_is_forgiven(breakage):
    assert lists(read_page(page(head=script(BREAKAGES[breakage](json.dumps(soup())))))) == (INGREDIENTS, STEPS)


@pytest.mark.parametrize(
    ("scope", "key", "person"),
    [
        ('itemscope itemtype="http://schema.org/Recipe"', "itemprop", "itemscope"),
        ('vocab="https://schema.org/" typeof="Recipe"', "property", 'typeof="Person"'),
    ],
)
def test_microdata_and_rdfa(scope, key, person):
    body = f"""<div {scope}><p {key}="author" {person}><b {key}="name">Ada</b></p><b {key}="name">Red Soup</b>
        <time {key}="cookTime" datetime="PT20M">a while</time><img {key}="image" src="/a.jpg">
        {items(INGREDIENTS, attributes=f'{key}="recipeIngredient"')}
        <div {key}="recipeInstructions">{items(STEPS)}</div></div>"""
    recipe = read_page(page(body), URL)
    assert lists(recipe) == (INGREDIENTS, STEPS)
    assert (recipe.title, recipe.author, recipe.cook_minutes) == ("Red Soup", "Ada", 20)
    assert recipe.picture_url == "https://potluck.example/a.jpg"


STATE = {
    "title": "Lentil Soup",
    "ingredients": [{"amount": 200, "unit": {"name": "g"}, "ingredient": {"name": "red lentils"}}, *INGREDIENTS[1:]],
    "steps": [{"text": step} for step in STEPS],
}
FLATTENED = [["Reactive", 1], {"title": 2, "ingredients": 3, "steps": 4}, "Lentil Soup", [5, 6, 7, 8], [9, 10, 11]]
STATES = {
    "Next.js": f'<script id="__NEXT_DATA__" type="application/json">{json.dumps({"props": STATE})}</script>',
    "Next.js stream": f"<script>self.__next_f.push({json.dumps([1, '7:' + json.dumps(['$', soup()])])})</script>",
    "Redux": f"<script>window.__STATE__ = {json.dumps({'recipe': STATE})};</script>",
    "Inertia": f'<div data-page="{html.escape(json.dumps({"props": STATE}))}"></div>',
    "Nuxt": f'<script type="application/json">{json.dumps([*FLATTENED, *INGREDIENTS, *STEPS])}</script>',
}


@pytest.mark.parametrize("framework", STATES)
def test_a_recipe_in_a_frameworks_state(framework):
    assert lists(read_page(page(STATES[framework]))) == (INGREDIENTS, STEPS)


def test_a_recipe_in_the_state_of_an_unrelated_page_is_not_taken():
    with pytest.raises(NoRecipe):
        read_page(page(STATES["Redux"], title="About us"))


def test_of_several_recipes_the_one_in_the_title_wins():
    assert read_page(page(head=script([soup(name="Garlic Bread"), soup()]))).title == "Lentil Soup"


@pytest.mark.parametrize(
    "poorer",
    [
        {"recipeIngredient": ["red lentils", "onion", "olive oil", "stock"]},
        {"recipeIngredient": " ".join(INGREDIENTS)},
        {"recipeIngredient": []},
        {"recipeInstructions": [f"{step[:20]}…" for step in STEPS]},
        {"recipeInstructions": STEPS[:1]},
        {"recipeInstructions": " ".join(STEPS)},
        {"recipeInstructions": "You will love it!"},
    ],
)
def test_the_page_wins_over_poorer_data(poorer):
    assert lists(read_page(page(SHOWN, script(soup(**poorer))))) == (INGREDIENTS, STEPS)


@pytest.mark.parametrize("box", ['<div class="wprm-recipe-ingredients-container">', "<div>"])
def test_sections_that_only_the_page_shows_are_kept(box):
    body = f"{box}<h3>Ingredients</h3>{items(INGREDIENTS[:2])}<h4>To finish</h4>{items(INGREDIENTS[2:])}</div>"
    recipe = read_page(page(body, script(soup())))
    assert (recipe.ingredients, recipe.sections) == (INGREDIENTS, (Section("To finish", 2),))


class PotLuckRules:
    def __init__(self, html, url):
        pass

    def title(self):
        return "Soup by the rules"

    def __getattr__(self, name):
        return lambda: 1 / 0


@pytest.mark.parametrize(
    ("url", "title"), [(URL, "Soup by the rules"), ("", "Soup by the rules"), ("https://copy.example/", "Lentil Soup")]
)
def test_site_rules_follow_the_fetched_address_and_their_failures_are_filled_in(monkeypatch, url, title):
    from recipe_scrapers import SCRAPERS

    monkeypatch.setitem(SCRAPERS, "potluck.example", PotLuckRules)
    recipe = read_page(page(SHOWN, f'<link rel="canonical" href="{URL}">'), url)
    assert (recipe.title, recipe.source_url, lists(recipe)) == (title, url, (INGREDIENTS, STEPS))


def test_site_rules_that_give_a_list_as_one_text_are_read_by_its_lines(monkeypatch):
    from recipe_scrapers import SCRAPERS

    class OneText(PotLuckRules):
        def ingredient_groups(self):
            return [SimpleNamespace(purpose=None, ingredients="\n".join(INGREDIENTS))]

    monkeypatch.setitem(SCRAPERS, "potluck.example", OneText)
    assert lists(read_page(page(SHOWN), URL)) == (INGREDIENTS, STEPS)


def test_a_site_that_the_library_knows_is_read():
    recipe = read_page(page(head=script(soup(**{"@context": "https://schema.org"}))), "https://www.allrecipes.com/x")
    assert lists(recipe) == (INGREDIENTS, STEPS)


def test_a_parts_name_stays_a_heading_on_a_site_that_the_library_knows():
    steps = [{"@type": "HowToStep", "text": step} for step in STEPS]
    part = {"@type": "HowToSection", "name": "Make the soup", "itemListElement": steps}
    data = soup(**{"@context": "https://schema.org", "recipeInstructions": [part]})
    assert read_page(page(head=script(data)), "https://www.allrecipes.com/x").directions == ("Make the soup:", *STEPS)


def test_threads_do_not_mix_pages():
    titles = [f"Soup {number}" for number in range(40)]
    with ThreadPoolExecutor(8) as pool:
        assert [
            each.title for each in pool.map(read_page, (page(SHOWN, script(soup(name=t))) for t in titles))
        ] == titles
