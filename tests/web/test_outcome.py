import pytest

from tests.web.visitor import text_of


@pytest.mark.parametrize(("score", "said"), [(1, "Mit 1 Punkt"), (1.5, "Mit 1,5 Punkten")])
def test_the_winning_score_has_its_unit(visitor, score, said):
    pad = visitor.start("points", rounds="1")
    visitor.enter(pad, {"scores": [score, 0, 0]})
    assert f"{said} " in text_of(visitor.get(f"{pad}?lang=de"))


def test_someone_who_counts_alone_wins_against_nobody(visitor):
    pad = visitor.start("counter", players=["Ann"], start="1", ends_at_zero="true")
    visitor.enter(pad, {"seat": 0, "points": -1})
    text = text_of(visitor.get(pad))
    assert "Finished With 0 points" in text
    assert "Ann wins" not in text


@pytest.mark.parametrize(("lang", "said"), [("de", "Sieg für Ann & Cas!"), ("nl", "Winst voor Ann & Cas!")])
def test_a_winning_team_gets_no_singular_verb(visitor, lang, said):
    pad = visitor.start("keezen", ["Ann & Cas", "Ben & Dirk"], teams="true")
    visitor.enter(pad, {"winner": 0})
    text = text_of(visitor.get(f"{pad}?lang={lang}"))
    assert said in text
    assert not any(verb in text for verb in ("gewinnt", "hat gewonnen", "wint", "heeft gewonnen"))
