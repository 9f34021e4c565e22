import csv
import io

import pytest

from scorekeeper.record.spreadsheet import Headings, sheet_as_csv
from tests.playing import Pad

HEADINGS = Headings("Round", "%(name)s (round)", "%(name)s (total)")


def cells(pad, separator=","):
    text = sheet_as_csv(pad.record, HEADINGS, separator).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


@pytest.mark.parametrize(
    ("separator", "row"), [(",", "1,-85,-85,1100.5,1100.5"), (";", "1;-85;-85;1100,5;1100,5")]
)
def test_numbers_stay_numbers_under_either_decimal_mark(separator, row):
    record = Pad("points", ("Jürgen", "Zoë")).enter(scores=[-85, 1100.5]).record
    heading = "Round,Jürgen (round),Jürgen (total),Zoë (round),Zoë (total)".replace(",", separator)
    assert sheet_as_csv(record, HEADINGS, separator) == f"\ufeff{heading}\r\n{row}\r\n".encode()


@pytest.mark.parametrize("name", ["=1+1", "+31", "-85", "@Ann", "＝1+1"])
def test_a_name_like_a_formula_stays_text(name):
    assert cells(Pad("points", (name,)))[0][1:] == [f"'{name} (round)", f"'{name} (total)"]


@pytest.mark.parametrize("separator", ",;")
def test_a_name_with_separators_and_quotes_stays_in_its_cell(separator):
    assert cells(Pad("points", ('a;b,"c" %s',)), separator)[0][1] == 'a;b,"c" %s (round)'


def test_a_bust_a_skip_and_a_turn_to_come_differ():
    pad = Pad("zehntausend").enter(points=0).change("skip")
    assert cells(pad)[1] == ["1", "0", "0", "", "0", "", ""]


def test_lives_are_counted_down():
    assert cells(Pad("eenendertigen", ("Ann", "Ben")).enter(losers=[1]))[1] == ["1", "0", "3", "-1", "2"]


def test_a_game_of_keezen_is_one_row_however_many_deals_it_took():
    pad = (
        Pad("keezen", ("Ann", "Ben"), games_to_win=2).enter(next_deal=True).enter(home=[1, 4]).enter(winner=0)
    )
    assert cells(pad)[1:] == [["1", "0", "0", "1", "1"], ["2", "1", "1", "0", "1"]]
