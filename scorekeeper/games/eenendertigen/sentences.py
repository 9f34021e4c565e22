"""The messages for Eenendertigen's refusals and notices."""

from scorekeeper.games.refusal import N_

SENTENCES = {
    "card_twice": N_("The deck has %(card)s only once."),
    "impossible_value": N_("No hand from %(deck)s cards is worth %(points)s."),
    "knocker_off": N_("At this table it does not matter who knocked."),
    "last_one_in": N_("%(name)s is the last one in, and cannot go out. Bring someone else back first."),
    "longest_swim": N_("Most rounds survived while swimming: %(names)s, with %(count)s."),
    "losers_missing": N_("Who lost this round?"),
    "most_thirty_ones": N_("Showed 31 most often: %(names)s, with %(count)s."),
    "most_three_aces": N_("Showed three aces most often: %(names)s, with %(count)s."),
    "not_in_deck": N_("%(card)s is not in a deck of %(deck)s cards."),
    "one_has_three_aces": N_("Only one player can have three aces. Who was it?"),
    "one_way_a_round": N_("Send only one of: %(valid)s."),
    "rounds_played": N_("Rounds played: %(count)s."),
    "score_missing": N_("What is the hand of %(name)s worth?"),
    "thirty_one_missing": N_("Who showed 31?"),
    "thirty_one_off": N_("At this table only the lowest hand loses to 31. Who had it?"),
    "three_aces_off": N_("At this table three aces count like any three of a rank. Who had the lowest hand?"),
    "three_in_hand": N_("A hand has three cards, not %(count)s."),
    "three_on_table": N_("The table has three cards, not %(count)s."),
    "too_many_lives": N_("Nobody can have more than %(limit)s lives."),
    "void_round": N_("That would put everyone out, so the round does not count. Deal again."),
    "which_triple_lowest": N_("Whose three of a rank are lowest?"),
}
