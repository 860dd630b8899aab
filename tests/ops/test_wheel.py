"""The built wheel, installed away from the checkout."""

import json
import re
import subprocess
import sys
import sysconfig
import tomllib
import zipfile

import pytest
import requests

from ops.programs import program
from tests.support.stack import ROOT, launch_stack, or_skip


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


def install(wheel, venv):
    """It borrows this environment's libraries, which hold no Trivet."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    (next(venv.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    options = ["--quiet", "--no-deps", "--no-index", "--no-compile"]
    subprocess.run([venv / "bin" / "python", "-m", "pip", "install", *options, wheel], cwd=venv, check=True)
    return str(venv / "bin" / "trivet")


def test_it_holds_every_file_of_every_package(wheel):
    packages = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["root_packages"]
    wanted = {
        str(path.relative_to(ROOT))
        for package in (*packages, "prompts")
        for path in (ROOT / package).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }
    held = set(zipfile.ZipFile(wheel).namelist())
    assert wanted - held == set()
    assert {"celeryconfig.py", "prompts/assistant_agent.md", "storage/migrations/env.py"} <= held
    assert {"restaurant/demo.toml", "prompts/service_chat.md", "webapp/templates/service/run.html"} <= wanted


def test_it_serves_pages_and_plans_from_the_starter_cookbook(wheel, settings, tmp_path):
    or_skip(program, settings, "redis-server")
    or_skip(program, settings, "tesseract")
    trivet = install(wheel, tmp_path / "venv")
    for name in ("tasks", "celeryconfig", "assistant"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('A module of the working folder was imported.')")
    stack = launch_stack(tmp_path, command=(trivet,), PYTHONPATH="")
    try:
        stack.wait_until_ready()
        page = requests.get(stack.url, timeout=60)
        style = re.search(r'href="(/static/[^"]+\.css[^"]*)"', page.text)[1]
        assert "{" in requests.get(stack.url + style, timeout=60).text
        ran = stack.manage("plan", "pancakes", "--json")
    finally:
        stack.stop()
    assert ran.returncode == 0, ran.stderr
    assert [recipe["origin"] for recipe in json.loads(ran.stdout)["recipes"]] == ["starter"] * 3
