import json

import pytest
from click.testing import CliRunner

from ops.commands.ingredients import command


def run(text, *options):
    result = CliRunner().invoke(command, ["--json", *options], input=text)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def test_scale_multiplies_both_quantities_and_keeps_the_unit():
    status, (row,) = run("2-3 T honey\n", "--scale", "1/2")
    assert (status, row["quantity"], row["quantity_max"], row["unit"], row["food"]) == (0, 1, 1.5, "tbsp", "honey")
    assert (row["text"], row["original"]) == ("1–1½ T honey", "2-3 T honey")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_each_line_is_answered_however_the_file_was_saved(encoding):
    _, rows = run("½ jalapeño\r\n\r\nsalt".encode(encoding))
    assert [(row["quantity"], row["food"]) for row in rows] == [(0.5, "jalapeño"), (None, ""), (None, "salt")]


def test_a_line_that_is_too_long_fails_alone():
    status, rows = run(f"{'x' * 2000}\n1 egg\n")
    assert (status, "limit is 1000" in rows[0]["error"], rows[1]["food"]) == (1, True, "egg")


@pytest.mark.parametrize("scale", ["0", "-1", "nan", "1/0", "2 cups", "1e999"])
def test_a_bad_scale_is_refused_with_examples(scale):
    result = CliRunner().invoke(command, [f"--scale={scale}"], input="1 egg")
    assert (result.exit_code, "such as 2, 0.5 or 1/3" in result.output) == (2, True)


def test_colour_codes_from_a_pipe_are_not_read_as_amounts():
    _, (row,) = run("\x1b[01;31m\x1b[K2 cups\x1b[m\x1b[K flour\n")
    assert (row["quantity"], row["unit"], row["food"]) == (2, "cup", "flour")
