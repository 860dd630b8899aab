"""Recipe pages for the scanning benchmark: set in Chromium, then spoiled as phones and scanners spoil them."""

import html
import io
import re
import tomllib
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image
from playwright.sync_api import Page

STOCK = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
STYLE = """
body { margin: 0; padding: 2.5em; width: 38em; background: #fdfcf7; color: #1a1a1a }
h1 { font-size: 1.9em; margin: .6em 0 .4em } h2 { font-size: 1.15em } li { break-inside: avoid }
ul { list-style: none; padding: 0 } ol { padding-left: 1.5em } ol li { margin-bottom: .5em } b { font-weight: inherit }
.photo { display: none; background: repeating-conic-gradient(#a52 0 9deg, #dc8 13deg, #471 27deg) }
.blurb { font-style: italic } footer { font-size: .8em; margin-top: 2em }
"""


@dataclass(frozen=True)
class Sample:
    kind: str
    title: str
    ingredients: list[str]
    steps: int
    photo: bytes


def make_sample(browser: Page, seed: int) -> Sample:
    random = Random(seed)
    layout = list(STOCK["layouts"])[seed % len(STOCK["layouts"])]
    typed = random.random() < 0.25
    patterns = random.sample(STOCK[random.choice(("us", "us", "metric"))], random.randint(7, 13))
    lines = [_filled(pattern, typed, random) for pattern in patterns]
    title, steps = random.choice(STOCK["titles"]), random.sample(STOCK["steps"], 4)
    items = "".join(re.sub(r"^([\d¼-¾⅐-⅞/ .]+ )?(.*)", r"<li><b>\1</b><span>\2</span>", html.escape(x)) for x in lines)
    browser.set_content(f"""<style>html {{ font: 16px/{random.uniform(1.2, 1.55)} "{random.choice(STOCK["fonts"])}" }}
        {STYLE}{STOCK["layouts"][layout]}</style><article><h1>{title}</h1><div class=photo></div>
        <p class=facts>{random.choice(STOCK["facts"])}<p class=blurb>{random.choice(STOCK["blurbs"])}</p><main>
        <div class=list><h2>Ingredients</h2><ul>{items}</ul></div>
        <div><h2>Method</h2><ol><li>{"<li>".join(steps)}</ol></div></main></article><footer>{seed + 11}</footer>""")
    page = Image.open(io.BytesIO(browser.locator("body").screenshot())).convert("RGB")
    return Sample(layout, title, lines, len(steps), _photographed(page, random))


def _filled(pattern: str, typed: bool, random: Random) -> str:
    fraction = random.choice("½½½¼¼¾¾⅓⅔⅛")
    if typed:
        fraction = unicodedata.normalize("NFKC", fraction).replace("⁄", "/")
        pattern = re.sub(r"(?<=[1}])\{f\}", " {f}", pattern)
    return pattern.format(f=fraction, n=random.randint(2, 6), g=random.choice((50, 75, 85, 110, 125, 175, 200, 450)))


def _photographed(page: Image.Image, random: Random) -> bytes:
    """Bent, tilted, shaded, blurred, grainy, and with letters from 10 to 32 pixels an em."""
    width, height = page.size
    ys, xs = np.mgrid[:height, :width].astype(np.float32)
    bend = random.choice((0, 0, 0.02, 0.04)) * height * (xs / width - 0.3) ** 2 * (ys / height - 0.4) * 4
    bent = cv2.remap(np.asarray(page), xs, ys + bend, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    tilt, angle = random.choice((0.005, 0.03, 0.06)), random.gauss(0, 0.06)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    moved = (corners + [[random.uniform(-tilt, tilt) * width for _ in "xy"] for _ in corners]) @ turn
    moved = (moved - moved.min(axis=0) + width * random.uniform(0.02, 0.15)).astype(np.float32)
    size = tuple(int(side) + 40 for side in moved.max(axis=0))
    photo = cv2.warpPerspective(bent, cv2.getPerspectiveTransform(corners, moved), size, borderValue=(110, 85, 60))
    scale = random.choice((0.36, 0.45, 0.55, 0.75, 1))
    photo = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    noise = np.random.default_rng(random.randrange(2**32))
    light = cv2.resize(noise.uniform(random.uniform(0.4, 0.9), 1, (4, 4)), photo.shape[1::-1])
    shadow = np.s_[: int(len(light) * random.random()), : int(light.shape[1] * random.random())]
    light[shadow] = light[shadow] * random.choice((1, 0.65))
    photo = cv2.GaussianBlur(photo * light[..., None], (0, 0), random.uniform(0.3, 0.45 + scale))
    spoiled = Image.fromarray(np.clip(photo + noise.normal(0, 4, photo.shape), 0, 255).astype(np.uint8))
    saved = io.BytesIO()
    spoiled.rotate(random.choice((0,) * 9 + (90, 180, 270)), expand=True).save(saved, "JPEG", quality=75)
    return saved.getvalue()
