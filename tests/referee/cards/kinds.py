"""The rules that Power Cards are played as, and the families of them that the rulebook speaks of."""

TAKE_POINTS = "Take 200 Points"
TAKE_CARDS = "Take 5 Cards"
MINUS = "Minus 200 Points"
SALT = "Salt in Your Wounds"
POLARITY = "Reverse Polarity"
JOKING = "You Must Be Joking"
TRUMP = "Not a Chance"
DISCARD = "Discard 5 Cards"
COMPOSED = "a composed mode"
NOTHING = "nothing"  # the model of a card that takes no answer

REGULAR_PENALTIES = {TAKE_POINTS, TAKE_CARDS}
MINUS_SCORES = {MINUS, "untouchable minus"}
ALIENS = {"Alien Abduction", "Alien Probe"}
COMBINABLE = REGULAR_PENALTIES | ALIENS | {"Annihilator", "Collect All FaceEaters"}
GROUP_ATTACKS = {"Conformity", "Politician"}
TICKING = {"Addiction", "Grim Reaper", "Plague"}
AFFLICTIONS = TICKING | {"Lobotomizer", "Nerve Gas", "Possession"}
TIED_TO_A_MOMENT = {"Steal the Turn", "Steal the Joker", "Last Chance"}
ONE_TARGET = (
    COMBINABLE
    | AFFLICTIONS
    | TIED_TO_A_MOMENT
    | {"Body Snatcher", "Feeding Frenzy", "Pug of Doom", "Skip the Turn", "Soul-Snatcher"}
)
AGAINST_EVERYONE = {"Terminator", "void", "Zombification"}
ATTACKS = ONE_TARGET | GROUP_ATTACKS | AGAINST_EVERYONE
MOVES_CARDS = {
    TAKE_CARDS,
    "Body Snatcher",
    "Collect All FaceEaters",
    "Possession",
    "Steal the Joker",
    "Last Chance",
}
UNDOABLE = ATTACKS - MOVES_CARDS - AGAINST_EVERYONE - {"Steal the Turn"}
STEALS = {"Steal the Discard", "Steal the Minus Score"}
REVERSES = {"Reverse Penalty", "Reverse and Double Penalty"}
REDIRECTIONS = REVERSES | {"Hand of Fate"}
ONLY_ANSWERS = {TRUMP, JOKING, SALT, POLARITY, "Cancel", "Negotiator"} | STEALS | REDIRECTIONS
ONE_CARD_ONLY = {"Cancel", "Reverse Penalty", "Immunity", "cure"} | STEALS  # of a combination
