import json
import subprocess
import sys

import pytest

from tests.serving import clean_environment


def run(*arguments):
    command = [sys.executable, "-m", "scorekeeper", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=clean_environment(), check=False)


def test_value_says_how_the_dice_add_up():
    done = run("value", "zehntausend", "1", "3", "3", "3", "5", "6")
    assert done.stdout == "450 points (1 = 100, 3-3-3 = 300, 5 = 50)\nNot scoring: 6\n"


def test_value_takes_rules_and_prints_the_apis_json():
    answer = json.loads(
        run("value", "zehntausend", "222233", "--rule", "scoring=plus_thousand", "--json").stdout
    )
    assert (answer["points"], answer["unused"]) == (1200, [3, 3])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["value", "yahtzee", "1"], "Choose from: zehntausend"),
        (["value", "zehntausend", "17"], "“7” is not on a die"),
        (["value", "zehntausend", "1", "--rule", "scoring=x"], "scoring: “x” is not one of: doubling"),
        (["value", "zehntausend", "1", "--rule", "extend"], "KEY=VALUE"),
        (["value", "points", "1"], "no dice or cards"),
        (["value"], "Missing argument"),
        (["dance"], "No such command"),
    ],
)
def test_a_mistake_gets_one_line_and_a_failing_exit(arguments, message):
    done = run(*arguments)
    assert done.returncode != 0
    assert (done.stdout, len(done.stderr.splitlines())) == ("", 1)
    assert message in done.stderr
