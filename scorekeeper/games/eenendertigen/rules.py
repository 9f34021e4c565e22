"""The house rules of Eenendertigen."""

from dataclasses import dataclass

from scorekeeper.games.refusal import N_
from scorekeeper.games.rulebook import RuleBook, choice, number, toggle

MOST_PLAYERS = {32: 8, 52: 16}  # By deck.


@dataclass(frozen=True)
class Rules:
    lives: int = number(
        3, label=N_("Lives"), help=N_("What everyone starts with."), least=1, most=9, main=True, fixed=True
    )
    swimming: bool = toggle(
        True, label=N_("Swimming"), help=N_("With no lives left you swim, and are out at your next loss.")
    )
    deck: int = choice(
        32,
        label=N_("Deck"),
        help=N_("7 to ace is enough for 8 players, and the whole pack for 16."),
        options={32: N_("32 cards"), 52: N_("52 cards")},
    )
    three_aces: bool = toggle(
        False,
        label=N_("Three aces"),
        help=N_("Three aces are worth 32, and every other player loses a life."),
        main=True,
    )
    thirty_one_beats_all: bool = toggle(
        False, label=N_("31 beats all"), help=N_("When someone shows 31, everyone with less loses a life.")
    )
    shove: bool = toggle(
        False, label=N_("Shoving"), help=N_("You may let your turn go by without swapping or knocking.")
    )


RULEBOOK = RuleBook(Rules)
