"""The largest game that the engine holds. Input past a limit is refused before it gets there."""

MIN_PLAYERS = 2
MAX_PLAYERS = 6
MAX_ROUNDS = 100
MAX_HAND_SIZE = 100
MAX_KINDS = 128  # Joker, FaceEaters and Power Cards, new ones included
MAX_COPIES = 64  # of one kind
MAX_JOKERS = 32
MAX_POWER_CARDS = 300  # all kinds together
MAX_POINTS = 100_000  # either sign, on one card or bonus
MAX_CARDS_MOVED = 100  # drawn or discarded by one card
MAX_FACTOR = 10
MAX_FUTURE = 8  # cards that a seat keeps by Future Shaft
MAX_CALLS = 16  # on one menu
MAX_CALLED_MELDS = 13
MAX_CALLED_SEQUENCES = 6  # straights and runs together
MIN_MELD_SIZE = 2  # in a call; melds beyond the call need three cards
MAX_MELD_SIZE = 13

MAX_MODES = 8  # of one card
MAX_EFFECTS = 6  # of one mode or house rule, and as many extra effects
MAX_NUMBERS = 16  # of one card or house rule
MAX_HOUSE_RULES = 16
MAX_TERMS = 64  # the numbers, names and operators of one expression
MAX_EXPRESSION_LENGTH = 1000  # characters
MAX_VALUE = 10**9  # either sign, of a number written in an expression, and of its result
MAX_EFFECT_POINTS = 10**6  # either sign
MAX_TURNS = 100
MAX_PERCENT = 1000
MAX_RULES_IN_PLAY = 4  # of one card
MAX_IN_PLAY = 32  # cards, before all seats together
MAX_DICE = 8  # written in one mode or rule
MAX_SIDES = 100
MAX_LOOK = 1000  # more than any pile holds
