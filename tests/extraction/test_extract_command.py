import gzip
import json
import plistlib
from email.message import EmailMessage

import pytest
from click.testing import CliRunner

from ops.commands.extract import command
from tests.support.recipe_pages import INGREDIENTS, SHOWN, page

PAGE = page(SHOWN.replace("Lentil Soup", "Lentil Soupé"))


def mhtml():
    message = EmailMessage()
    message.set_content(PAGE.decode(), subtype="html", cte="quoted-printable")
    message.add_related(b"GIF89a", "image", "gif")
    return message.as_bytes()


SAVED = {
    "plain": PAGE,
    "gzipped": gzip.compress(PAGE),
    "with a byte order mark": PAGE.decode().encode("utf-8-sig"),
    "by Notepad": PAGE.decode().encode("cp1252"),
    "by Chrome": mhtml(),
    "by Safari": plistlib.dumps({"WebMainResource": {"WebResourceData": PAGE}}, fmt=plistlib.FMT_BINARY),
}


def extract(folder, contents, *options):
    files = [folder / f"page-{number}" for number in range(len(contents))]
    for file, content in zip(files, contents, strict=True):
        if content is not None:
            file.write_bytes(content)
    return CliRunner().invoke(command, [*map(str, files), *options])


@pytest.mark.parametrize("how", SAVED)
def test_a_page_reads_the_same_however_it_was_saved(tmp_path, how):
    recipe = json.loads(extract(tmp_path, [SAVED[how]], "--json").stdout)
    assert (recipe["title"], recipe["ingredients"]) == ("Lentil Soupé", list(INGREDIENTS))


def test_each_failure_is_named_in_its_place_and_the_rest_go_on(tmp_path):
    result = extract(tmp_path, [None, b"", SAVED["gzipped"][:40], b"bplist00", b"<p>Hello", PAGE], "--json")
    *failures, recipe = map(json.loads, result.stdout.splitlines())
    for failure, cause in zip(failures, ["no such file", "empty", "cut short", "damaged", "no recipe"], strict=True):
        assert cause in failure["error"]
    assert (recipe["title"], result.exit_code) == ("Lentil Soupé", 1)


def test_people_get_the_recipe_as_text(tmp_path):
    assert "  - 1 litre stock\n\nDirections\n  1. Soften the onion" in extract(tmp_path, [PAGE]).stdout
