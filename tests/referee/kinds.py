"""The families of Power Cards that the rules speak of, by printed name."""

TAKE_POINTS = {"Take 50 Points", "Take 100 Points", "Take 200 Points"}
TAKE_CARDS = {"Take 5 Cards", "Take 10 Cards"}
REGULAR_PENALTIES = TAKE_POINTS | TAKE_CARDS
MINUS_CARDS = {"Minus 50 Points", "Minus 100 Points", "Minus 200 Points"}
ALIENS = {"Alien Abduction", "Alien Probe"}
COMBINABLE = REGULAR_PENALTIES | ALIENS | {"Annihilator", "Collect All FaceEaters"}
KICKBACKS = {"Politician", "Televangelist"}
GROUP_ATTACKS = KICKBACKS | {"Conformity", "Environmental Disaster"}
TICKING = {"Addiction", "Grim Reaper", "Parasite", "Plague"}
AFFLICTIONS = TICKING | {"Lobotomizer", "Nerve Gas", "Possession"}
TIED_TO_A_MOMENT = {"Steal the Turn", "Steal the Joker", "Last Chance"}
ONE_TARGET = (
    COMBINABLE
    | AFFLICTIONS
    | TIED_TO_A_MOMENT
    | {"Body Snatcher", "Feeding Frenzy", "Pug of Doom", "Skip the Turn", "Soul-Snatcher"}
)
AGAINST_EVERYONE = {"Terminator", "void", "Zombification"}
STEALS = {"Steal the Discard", "Steal the Minus Score"}
REVERSES = {"Reverse Penalty", "Reverse and Double Penalty"}
REDIRECTIONS = REVERSES | {"Hand of Fate"}

SALT = "Salt in Your Wounds"
POLARITY = "Reverse Polarity"
JOKING = "You Must Be Joking"
TRUMP = "Not a Chance"
DISCARD = "Discard 5 Cards"

MODES = {
    "Escape": {"Escape", DISCARD},
    "Extinction": {"points", "void"},
    "Future Shaft": {"Future Shaft", "Time Warp"},
    "Last Chance": {"Last Chance", "Escape", DISCARD},
    "Multi-Escape": {"Escape", "Immunity", "Negotiator", JOKING, DISCARD},
    "Multi-Shaft": {"Cancel", "Take 5 Cards", "Take 200 Points"},
    "Multi-Steal": STEALS | {"Steal the Joker", "Steal the Turn"},
    "Rejuvenator": {"Rejuvenator", "cure"},
    TRUMP: {TRUMP, "points"},
}


def modes(card, players, last_round):
    """What a card may be played as."""
    found = set(MODES.get(card.printed, {card.printed}))
    if card.printed in ALIENS:
        found.add("Alien Invasion")
    if card.printed == "Future Shaft":
        found = {"Time Warp" if last_round else "Future Shaft"}
    if players == 2 and found & {"Feeding Frenzy", "Negotiator"}:
        found = found - {"Feeding Frenzy", "Negotiator"} | {JOKING}
    return found
