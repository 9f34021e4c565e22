"""The words for refusals of a set-up or a change."""

from scorekeeper.games.refusal import N_

SENTENCES = {
    "duplicate_name": N_("There are two players called %(name)s. Give one of them another name."),
    "game_over": N_("This game is over. You can still correct an entry or undo."),
    "house_rules_too_long": N_("The house rules have %(length)s characters. The limit is %(limit)s."),
    "last_players": N_("The game cannot go on without %(name)s. End it instead."),
    "later_entry_impossible": N_(
        "Then the entry for %(names)s in round %(round)s could not have been played."
    ),
    "name_missing": N_("A name is missing."),
    "name_too_long": N_("“%(typed)s” is too long. The limit is %(limit)s characters."),
    "no_teams": N_("Only teams have members, and this game is not played in teams."),
    "not_a_list": N_("This must be a list."),
    "not_an_object": N_("This must be a JSON object."),
    "not_due": N_("It is not the turn of %(name)s."),
    "not_text": N_("“%(typed)s” must be text."),
    "nothing_to_redo": N_("There is nothing to redo."),
    "nothing_to_undo": N_("There is nothing to undo."),
    "rule_fixed": N_("This cannot change after the first entry."),
    "too_few_players": N_("That is too few players. This game needs at least %(least)s."),
    "too_many_changes": N_("This game is full: the limit is %(limit)s changes. Start a new one."),
    "too_many_members": N_("A team has at most %(limit)s members."),
    "too_many_players": N_("That is too many players. The limit here is %(limit)s."),
    "unknown_change": N_("There is no change “%(typed)s” in this game. Choose from: %(valid)s."),
    "unknown_entry": N_("There is no such entry."),
}
