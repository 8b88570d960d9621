"""The language's operators, facts, seats and moments, each with what `describe language` says of it."""

from enum import IntEnum

from faceeater.simcore.game.numbered import Numbered

# Comparisons, AND, OR and NOT give 1 or 0. CHOOSE takes the condition, then the two values.
Op = IntEnum(
    "Op",
    """CONSTANT TABLE_FACT ROLL TURNED CARD MOST LEAST ABOVE BELOW TIED SEAT SEAT_FACT NEGATIVE NOT CHOOSE
    ADD SUBTRACT MULTIPLY DIVIDE MIN MAX LESS AT_MOST MORE AT_LEAST EQUAL UNEQUAL AND OR""",
)


class TableFact(Numbered):
    ROUND = "This round's number, from 1."
    ROUNDS = "The rounds in a game."
    PLAYERS = "The table's size."
    POOL = "What all hands count together. Hidden."
    PENDING = "In an answer, or when attacked: the points of the attack on me."
    MOVED = "With after = true: the cards that the earlier effects have moved."
    HELD = "The copies of this card: in points_in_hand, in that hand; in in_play, before its holder."
    TURNS_IN_PLAY = "In in_play: the turns that its holders have finished since the card came into play."
    AGREED = "After an optional effect: whether the seat agreed to it; or, of several asked, how many did."
    LAID = "At melded: the cards of the new meld."
    LAID_POINTS = "At melded: what the new meld's cards count in a hand."


class SeatFact(Numbered):
    """The hidden ones come last."""

    TOTAL = "Its total, this round's score included."
    ROUND_SCORE = "What it has scored this round."
    CARDS = "The cards in its hand."
    MELDS = "The melds that it has started."
    DOWN = "1 if it has set down, else 0."
    TURNS = "The turns that it has finished this round."
    PLACED = "The cards in play before it; as in me.placed(Pudding), those of one kind."
    POWER_CARDS = "The Power Cards in its hand. Hidden."
    JOKERS = "The Jokers in its hand. Hidden."
    FACEEATERS = "The FaceEaters in its hand. Hidden."
    HAND_POINTS = "What its hand would count. Hidden."
    NAMED_RANK = "The cards in its hand of a rank that the player names. Hidden."
    NAMED_CARD = "The copies in its hand of a Power Card that the player names. Hidden."
    HOLDS = "As in me.holds(red): the cards in its hand of a kind, a rank or a name. Hidden."


class CardFact(Numbered):
    IS = "As in card.is(red): 1 if it is of that kind, rank or name, else 0."
    RANK = "From 2 to 14, with the ace high; 0 if it has none."
    POINTS = "What it counts in a hand."


class Who(Numbered):
    """The groups come last."""

    ME = "The card's player; in a house rule, the seat concerned, or else the round's first player."
    TARGET = "An opponent whom the player chooses."
    LEFT = "The next to play after me."
    RIGHT = "The seat before me."
    LEADER = "The lowest total; of equals, the first clockwise from left."
    TRAILER = "The highest total; of equals, the first clockwise from left."
    ATTACKER = "In an answer, or when attacked: whoever sent the attack."
    HOLDER = "In in_play: the seat before which the card lies."
    OWNER = "In in_play: whoever played the card."
    EACH = "In an expression: the seat that the effect is falling on."
    OPPONENTS = "Everyone but me."
    EVERYONE = "Every seat."


class When(Numbered):
    GAME_START = "After the first deal."
    ROUND_START = "After each deal."
    TURN_START = "At the start of a turn, after its Afflictions."
    SET_DOWN = "Once a player has laid the called melds."
    GOING_OUT = "Once a player has gone out."
    ROUND_END = "After the hands are scored."
    TURN_END = "Once a turn is over, unless the round is."
    ATTACKED = "Once an attack has landed on me."
    TARGETED = "As an attack is about to land on me. The rule may stop, scale, add to or redirect it."
    PLAYED = "Once a Power Card with which I opened an exchange is through."
    PICKED_UP = "Once I have taken the top discard."
    MELDED = "For each new meld that I lay."
    LAID_OFF = "For each card that I lay off."
    DISCARDED = "After my turn's discard."
    ALWAYS = "At every instant: to forbid a move, or to keep a hand face up."
    DRAWN = "As this card comes to my hand, which it leaves at once."
    DEALT = "In place of drawn, at the deal. Without such a rule, the card is replaced and shuffled back."


class Move(Numbered):
    """What may be forbidden, as a card says it."""

    DRAW = "make the turn's draw"
    TAKE_DISCARD = "take the top discard"
    SET_DOWN = "set down"
    MELD = "meld or lay off"
    LAY_OFF = "lay off"
    GO_OUT = "go out or end the round"
    PLAY = "play Power Cards, except as answers"
    ANSWER = "answer with Power Cards"
    NEW_MELD = "lay a new meld"


class Spot(Numbered):
    """Where an effect sends cards, as a card says it."""

    PILE = ""
    DECK = "into the deck, which is shuffled"
    DECK_TOP = "on top of the deck"
    DECK_BOTTOM = "under the deck"
    HAND = "into {} hand"
    REORDER = "back in any order"
    TABLE = ""
    BACK = "back into {} hand"


class Sort(Numbered):
    """An effect's `kind`, with the noun for one such card."""

    ANY = "card"
    REGULAR = "regular card"
    JOKER = "Joker"
    FACEEATER = "FaceEater"
    POWER = "Power Card"
    NAMED_RANK = "card of that rank"
    NAMED_CARD = "card of that name"
    PLACED = "card in play"


class Picker(Numbered):
    RANDOM = "Nobody chooses."
    OWNER = "Whoever holds the cards."
    TAKER = "The player, or whoever receives the cards."


SINGLE_SEATS = tuple(who.word for who in Who if who < Who.EACH)
GROUPS = tuple(who.word for who in Who if who > Who.EACH)
SEATS = (*SINGLE_SEATS, *GROUPS)
TABLE_FACTS = tuple(fact.word for fact in TableFact)
SEAT_FACTS = tuple(fact.word for fact in SeatFact)
HIDDEN_FACTS = SEAT_FACTS[SeatFact.POWER_CARDS :]
MOMENTS = tuple(moment.word for moment in When)
NAMED = (Sort.NAMED_RANK.word, Sort.NAMED_CARD.word)  # each is a kind, and a fact of a seat
COLOUR_WORDS = ("red", "green", "blue", "yellow")
FACE_KINDS = (*COLOUR_WORDS, "face")  # kinds of regular card
CARD_FACTS = tuple(fact.word for fact in CardFact)
EXTREMES = {
    "most": "As in most.cards: the highest that any seat has of a fact.",
    "least": "As in least.cards: the lowest.",
}
RANKINGS = {
    "above": "As in above.cards: how many seats have more than each.",
    "below": "As in below.cards: how many seats have less than each.",
    "tied": "As in tied.cards: how many seats have as much as each, itself included.",
}
SUBJECTS = {
    "card": "As in card.is(Joker): the card that is answered, or that brought the moment about.",
    "turned": "As in turned.is(red): the deck's top card, which is turned up and goes to its pile.",
}
# The moves of which a few may be allowed: what a seat then does, with what, and when.
COUNTED_MOVES = {
    "draw": ("draw", "card", "in the turn's draw"),
    "meld": ("lay", "card", "a turn"),
    "lay_off": ("lay off", "card", "a turn"),
    "play": ("play", "Power Card", "a turn, besides answers"),
}
ON_ARRIVAL = (When.DRAWN.word, When.DEALT.word)
