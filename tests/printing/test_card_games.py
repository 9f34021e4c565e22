"""The blocks of the card games under their house rules."""

NAMES = ["Ann", "Ben", "Cas", "Dee", "Eva", "Fay", "Gus", "Hal"]
TEAMS = [{"name": "Us", "members": ["Ann", "Cas"]}, {"name": "Them", "members": ["Ben", "Dee"]}]


def text_in(block):
    return " ".join(page.text for page in block.pages)


def test_a_keezen_block_takes_eight_players(printed):
    text = text_in(printed("keezen", player=NAMES, scoring="championship"))
    assert all(name in text for name in NAMES)
    assert "A win, pawns included 18" in text


def test_a_played_championship_shows_its_running_totals(played, printed):
    entries = [{"home": [6, 8]}, {"home": [5, 6], "time_up": True}]
    text = text_in(
        printed(played("keezen", TEAMS, entries, rules={"teams": True, "scoring": "championship"}))
    )
    assert {"12", "26", "22", "38"} <= set(text.split())


def test_a_duizenden_block_lists_the_values_of_the_table(printed):
    text = text_in(printed("duizenden", values="X:50,KH:15"))
    assert "Joker 50" in text
    assert "king of hearts 15" in text


def test_an_eenendertigen_block_has_unter_and_ober(printed):
    assert "K O U 10 = 10" in text_in(printed("eenendertigen", german_suits="true"))


def test_no_border_cuts_through_the_wins_of_a_folded_keezen_block(printed):
    (page,) = printed("keezen", player=NAMES[:3]).pages
    assert len(page.field_widths) == 3
