import pytest

from tests.web.visitor import text_of


@pytest.mark.parametrize(
    ("game", "rule", "usual", "changed"),
    [
        (
            "zehntausend",
            "confirm_all=always",
            "Yes, unless you play with confirming",
            "you have to: one more",
        ),
        (
            "zehntausend",
            "confirm_all=one_throw",
            "Yes, unless you play with confirming",
            "Only if it took you",
        ),
        ("zehntausend", "ending=at_once", "Whoever still has a turn", "where the game ends at once"),
        ("zehntausend", "minimum=600", "You may bank now", "You have to throw on."),
        ("duizenden", "fixed_jokers=true", "Yes, by putting the real card", "Not at your table"),
        ("eenendertigen", "three_aces=true", "They are 30.5", "At your table they are 32"),
        (
            "eenendertigen",
            "shove=true",
            "Only if you play with shoving",
            "Yes, because you play with shoving",
        ),
        ("eenendertigen", "swimming=false", "Can a swimmer still win?", "You play without swimming"),
        ("keezen", "squares=64", "two straight pieces", "A Keezen board for four"),
    ],
)
def test_a_rules_page_answers_by_the_rules_chosen(visitor, game, rule, usual, changed):
    by_default, chosen = (text_of(visitor.get(f"/{game}/rules?{query}")) for query in ("", rule))
    assert (usual in by_default, changed in by_default) == (True, False)
    assert (usual in chosen, changed in chosen) == (False, True)


def test_the_sentences_of_two_house_rules_have_a_space_between_them(visitor):
    page = visitor.get("/eenendertigen/rules?higher_triple=true&german_suits=true")
    assert "the higher rank wins. The cards are Eichel" in text_of(page)
