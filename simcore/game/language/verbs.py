"""The verbs, one row each. What a verb does in play is in its file in engine/verbs/."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from faceeater.simcore.game import limits
from faceeater.simcore.game.actions import Action as A
from faceeater.simcore.game.actions import Trait as T
from faceeater.simcore.game.language.words import (
    COUNTED_MOVES,
    FACE_KINDS,
    GROUPS,
    SEATS,
    SINGLE_SEATS,
    Move,
    Picker,
    Sort,
)

# A subject ("who", "me", "to", "attack", or words as they stand) and the rest.
# wording/effects.py fills the braces.
Words = tuple[str, str]


@dataclass(frozen=True)
class Key:
    """A key of a verb: one of some words, or else an amount, which `rebalance` may scale or cap."""

    field: str  # of an Effect
    meaning: str
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] = (0, 0)
    default: int | str | None = None
    optional: bool = False
    may_be_all: bool = False  # "all" is its upper bound

    @property
    def kind(self) -> str:
        """What a form would ask for: a seat, a word, an amount, a condition, a card or a switch."""
        if self.choices:
            return "seat" if self.field in ("who", "to") else "word"
        if self.default is False:
            return "switch"
        return {"only_if": "condition", "card": "card"}.get(self.field, "amount")

    def goes_without_saying(self, value: object) -> bool:
        return value == self.default and (self.kind != "amount" or self.default == self.bounds[1])


_CARD = Key("card", "Only copies of this Power Card, or cards of this rank.", default="")
_AFTER = Key(
    "after", "Work out its amounts and condition once the earlier effects have landed.", default=False
)
_OPTIONAL = Key("optional", "Its seat may refuse it. Later effects can ask about agreed.", default=False)
_ONLY_IF = Key("only_if", "A condition, without which this effect is left out.", default="")


@dataclass(frozen=True)
class Verb:
    meaning: str  # for `describe language`
    words: Words  # on a card
    keys: Mapping[str, Key] = field(default_factory=dict)
    check: Callable[[Mapping[str, Any]], tuple[str, str] | None] | None = None  # a faulty key, and why
    needs_turns: bool = False  # so it is senseless once a round is over
    picks_cards: bool = False  # so it may have `card`

    # TARGETED if it is an attack on another seat, CHANGES if it is for answers, and the most that a model
    # can allow it.
    traits: T = T(0)  # noqa: RUF009
    falls_on: str = "me"  # unless it has `who`
    two_seats: bool = False  # it is between the seat that it falls on and `to`, or `me`

    words_if: Mapping[tuple[str, str], Words] = field(default_factory=dict)  # by a key and its value
    fine_print: str = ""
    changes: str = (
        ""  # its seats' "cards", "scores", "turns" or "cards in play", which a later effect may ask about
    )
    starts_turn: bool = False
    ends_round: bool = False

    # Stored weights know it by its slot, so none may move. A verb that does what a printed action does has
    # that action's. Any other takes an unused number from 49 to 67; 65 is for a card that comes to nothing.
    slot: int | None = None
    timed_like: A | None = None  # the printed action whose setting says when a planned bot plays it
    timed_like_on_me: A | None = None
    milder: Mapping[str, str] = field(default_factory=dict)  # words for its keys, for `rebalance` to try

    # What the engine tells apart, each with the fields that differ. VERB_WHAT is for that value of `what`.
    forms: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    @property
    def all_keys(self) -> dict[str, Key]:
        """With those that many verbs share."""
        card = {"card": _CARD} if self.picks_cards else {}
        after = {} if T.CHANGES in self.traits else {"after": _AFTER}
        optional = {} if self.traits & (T.CHANGES | T.WHOLE_TABLE) else {"optional": _OPTIONAL}
        return {**self.keys, **card, **after, **optional, "only_if": _ONLY_IF}


def _check_take(keys: Mapping[str, Any]) -> tuple[str, str] | None:
    if keys["from"] == keys["to"] and keys.get("into", "table") == "table":
        return "", f'the cards would go from "{keys["from"]}" to "{keys["to"]}". Change from or to.'
    if keys.get("what") == "card" and keys["into"] == "table":
        return "into", "one card is no meld. Choose from: hand, back, pile."
    return None


def _check_peek(keys: Mapping[str, Any]) -> tuple[str, str] | None:
    if keys["who"] == keys["by"] != "everyone":
        return (
            "",
            f'"{keys["by"]}" would look at its own hand. To show a hand, say to whom, as in by = "target".',
        )
    return None


def _check_dig(keys: Mapping[str, Any]) -> tuple[str, str] | None:
    if keys["rest"] != "deck" and keys["from"] != "deck":
        return "rest", "only after a dig in the deck do the rest go anywhere. Leave it out."
    return None


def _check_forbid(keys: Mapping[str, Any]) -> tuple[str, str] | None:
    if keys["allow"] is not None and keys["move"] not in COUNTED_MOVES:
        counted = ", ".join(COUNTED_MOVES)
        return "allow", f'"{keys["move"]}" is forbidden or it is not. Only these are counted: {counted}.'
    return _check_duration(keys)


def _check_duration(keys: Mapping[str, Any]) -> tuple[str, str] | None:
    if keys["until"] and keys["turns"] != 1:
        return "turns", "it lasts for some turns, or until some moment. Keep turns or until."
    return None


def _check_remove(keys: Mapping[str, Any]) -> tuple[str, str] | None:
    chooses = keys["card"] or keys["pick"] or keys["kind"] != "any" or keys["cards"] != limits.MAX_CARDS_MOVED
    if chooses and not keys["who"]:
        return "", 'without "who" it removes only this card. Say whose cards, as in who = "me".'
    return None


def _check_swap(keys: Mapping[str, Any]) -> tuple[str, str] | None:
    if keys["what"] == "hands" and keys["limit"] is not None:
        return "limit", "a limit counts points, so it goes with totals or round_scores."
    return None


_WHO = Key("who", "Whom it falls on.", SEATS)
_WHO_ELSE = replace(_WHO, choices=(*SINGLE_SEATS[1:], *GROUPS))
_ONE_SEAT = replace(_WHO, choices=SINGLE_SEATS)
_POINTS = Key("points", "Signed points.", bounds=(-limits.MAX_EFFECT_POINTS, limits.MAX_EFFECT_POINTS))
_CARDS = Key("count", "How many cards.", bounds=(0, limits.MAX_CARDS_MOVED), default=1)
_TURNS = Key("count", "How many turns.", bounds=(0, limits.MAX_TURNS), default=1)
_KINDS = (*(sort.word for sort in Sort if sort < Sort.PLACED), *FACE_KINDS)
_ANY_KIND = Key("kind", "Which cards.", (*_KINDS, "placed"), default="any")
_WHICH_CARDS = {
    "cards": replace(_CARDS, may_be_all=True),
    "kind": replace(_ANY_KIND, choices=_KINDS),
    "pick": Key("pick", "Who chooses them.", tuple(picker.word for picker in Picker), default="random"),
}
_SWAP = {"who": _WHO_ELSE, "what": Key("what", "What changes hands.", ("hands", "totals", "round_scores"))}
_LIMIT = Key(
    "points", "The most points that change hands.", bounds=(0, limits.MAX_EFFECT_POINTS), optional=True
)
_UNTIL = Key("what", "In place of turns: when it ends.", ("next_turn", "round_end"), default="")
_CHOOSER = replace(_WHICH_CARDS["pick"], choices=("owner", "taker"), default="")
_INTO = Key("word", "Where they go.", ("pile", "deck", "deck_top", "deck_bottom"), default="pile")
_FROM_TO = {
    "from": replace(_WHO, meaning="Who loses the cards."),
    "to": Key("to", "Who gets them.", SINGLE_SEATS, default="me"),
}
_FORBID = {
    "who": _WHO,
    "move": Key("word", "What is forbidden.", tuple(move.word for move in Move)),
    "allow": Key("points", "How many a turn are still allowed.", bounds=(1, limits.MAX_TURNS), optional=True),
    "until": replace(_UNTIL, choices=("round_end",)),
}
_PILES = ("deck", "discards", "power_pile")
_LOOK = Key(
    "points",
    "How many cards from the top.",
    bounds=(0, limits.MAX_LOOK),
    default=limits.MAX_LOOK,
    may_be_all=True,
)

VERBS = {
    "score": Verb(
        "Adds the points, which may be negative, to a total.",
        ("who", "{score}"),
        {"who": _WHO, "points": _POINTS},
        traits=T.TARGETED | T.SALTABLE | T.FLIPPABLE | T.WARPABLE,
        changes="scores",
        slot=A.TAKE_POINTS,
        timed_like=A.TAKE_POINTS,
        timed_like_on_me=A.MINUS,
    ),
    "draw": Verb(
        "Draws from the deck.",
        ("who", "draw {cards_drawn}"),
        {"who": _WHO, "cards": _CARDS},
        traits=T.TARGETED | T.FLIPPABLE | T.DELAYS,
        changes="cards",
        slot=A.TAKE_CARDS,
        timed_like=A.TAKE_CARDS,
    ),
    "discard": Verb(
        "Sends cards to their piles.",
        ("who", "{discard} {cards_picked}{into}"),
        {"who": _WHO, **_WHICH_CARDS, "into": _INTO},
        picks_cards=True,
        traits=T.TARGETED | T.FLIPPABLE,
        changes="cards",
        slot=50,
    ),
    "take": Verb(
        "Moves cards from hand to hand.",
        ("to", "take {cards_taken}"),
        {**_FROM_TO, **_WHICH_CARDS, "kind": _ANY_KIND},
        check=_check_take,
        picks_cards=True,
        traits=T.TARGETED,
        two_seats=True,
        words_if={
            ("kind", "placed"): ("to", "take over {cards_in_play} in front of {who.object}{chosen}"),
            ("pick", "owner"): ("who", "give {to.object} {cards_given}"),
        },
        changes="cards",
        slot=51,
        forms={"take": {}, "give": {"slot": 66}},
    ),
    "take_meld": Verb(
        "Takes one of a seat's melds, or one card of it.",
        ("to", "{take_meld}"),
        {
            **_FROM_TO,
            "into": Key(
                "word", "Where it goes; back is to its owner's hand.", ("table", "hand", "back", "pile")
            ),
            "what": Key(
                "what", "A whole meld, or a card that one can spare.", ("meld", "card"), default="meld"
            ),
            "pick": replace(_CHOOSER, default="taker"),
        },
        check=_check_take,
        traits=T.TARGETED,
        two_seats=True,
        fine_print="a player is down as long as they have a meld",
        changes="cards",
        slot=63,
        forms={
            "take_meld": {},
            "take_meld_card": {"fine_print": "it must still be a meld of three without that card"},
        },
    ),
    "pass": Verb(
        "Everyone passes cards at once.",
        ("who", "pass {cards_passed}; nobody receives until all have passed"),
        {"to": Key("to", "Which way they go.", ("left", "right")), **_WHICH_CARDS},
        picks_cards=True,
        traits=T.WHOLE_TABLE,
        falls_on="everyone",
        changes="cards",
        slot=52,
    ),
    "swap": Verb(
        "Exchanges something with me; at most `limit` points change hands.",
        ("me", "exchange totals with {who.object}{in_turn}{limit}"),
        _SWAP | {"limit": _LIMIT},
        check=_check_swap,
        traits=T.TARGETED | T.WARPABLE,
        two_seats=True,
        words_if={
            ("what", "hands"): ("me", "exchange hands with {who.object}{in_turn}"),
            ("what", "round_scores"): (
                "me",
                "exchange this round's scores with {who.object}{in_turn}{limit}",
            ),
        },
        changes="scores",
        slot=A.SWAP_SCORES,
        timed_like=A.SWAP_SCORES,
        milder={"what": "round_scores"},
        forms={
            "swap_hands": {
                "keys": _SWAP,
                "traits": T.TARGETED | T.DELAYS,
                "changes": "cards",
                "slot": A.SWAP_HANDS,
                "timed_like": None,
                "milder": {},
            },
            "swap_totals": {},
            "swap_round_scores": {},
        },
    ),
    "skip": Verb(
        "Costs turns.",
        ("who", "lose {turns}{if_under_way}"),
        {"who": _WHO, "turns": _TURNS},
        needs_turns=True,
        traits=T.TARGETED | T.WARPABLE | T.LINGERS | T.DELAYS,
        changes="turns",
        slot=A.SKIP,
        timed_like=A.SKIP,
    ),
    "forbid": Verb(
        "Bars a move for some turns; or, in a rule with when = always, for as long as that holds.",
        ("who", "{forbidden}{for_turns}"),
        _FORBID | {"turns": _TURNS},
        check=_check_forbid,
        needs_turns=True,
        traits=T.TARGETED | T.LINGERS,
        slot=62,
        forms={"forbid": {}, "forbid_round_end": {"keys": _FORBID}},
    ),
    "extra_turn": Verb(
        "That seat takes a turn now, as by Steal the Turn; or after its own.",
        ("who", "take a turn at once, ending any under way, and play goes on from there"),
        {
            "who": replace(_ONE_SEAT, default="me"),
            "starts": Key("what", "When it is taken.", ("now", "after_turn"), default="now"),
        },
        needs_turns=True,
        starts_turn=True,
        slot=57,
        forms={
            "extra_turn": {},
            "extra_turn_after_turn": {
                "words": ("who", "take another turn after {present_turn}"),
                "starts_turn": False,
            },
        },
    ),
    "peek": Verb(
        "I see that hand; or some other seat does, or everyone.",
        ("to", "look at {hand}"),
        {"who": _WHO, "by": Key("to", "Who sees it.", (*SINGLE_SEATS, "everyone"), default="me")},
        check=_check_peek,
        traits=T.TARGETED,
        two_seats=True,
        slot=58,
        forms={"peek": {}, "peek_everyone": {"words": ("who", "{show_hand}"), "two_seats": False}},
    ),
    "afflict": Verb(
        "An Affliction that scores at each turn; without `turns`, for the round.",
        ("who", "are afflicted for {duration}: at the start of {each_turn}, {score_each_time}"),
        {"who": _WHO, "points": _POINTS, "turns": replace(_TURNS, default=None, optional=True)},
        needs_turns=True,
        traits=T.TARGETED | T.WARPABLE | T.LINGERS | T.AFFLICTION,
        slot=59,
        timed_like=A.AFFLICT,
    ),
    "shield": Verb(
        "Bars attacks on a seat until it has finished that many turns, or until some moment.",
        ("who", "are safe from attack until {turns_finished}"),
        {"who": _WHO, "turns": _TURNS, "until": _UNTIL},
        check=_check_duration,
        needs_turns=True,
        fine_print="no attack may choose a safe player, and group attacks pass them by; Terminator, "
        "Extinction, Zombification, Reverse Penalty and whatever is no attack, such as passing cards, "
        "still get through",
        slot=60,
        forms={
            "shield": {},
            "shield_next_turn": {
                "keys": {"who": _WHO, "until": _UNTIL},
                "words": ("who", "are safe from attack until {they.possessive} next turn starts"),
            },
            "shield_round_end": {
                "keys": {"who": _WHO, "until": _UNTIL},
                "words": ("who", "are safe from attack for the rest of the round"),
            },
        },
    ),
    "end_round": Verb(
        "Ends the round as if I had gone out.",
        ("the round", "ends as if {me.name} had gone out, and {they.possessive} hand counts nothing"),
        needs_turns=True,
        traits=T.WHOLE_TABLE,
        ends_round=True,
        slot=61,
        timed_like_on_me=A.TERMINATE,
    ),
    "dig": Verb(
        "Looks at the top cards of a pile, and takes some of them.",
        ("who", "{dig}"),
        {
            "from": Key("what", "Which pile.", _PILES),
            "look": _LOOK,
            "cards": _WHICH_CARDS["cards"],
            "kind": _WHICH_CARDS["kind"],
            "who": replace(_WHO, default="me"),
            "rest": Key(
                "word", "Where the deck's other cards go.", (*_INTO.choices, "reorder"), default="deck"
            ),
            "share": Key("flag", "They are face up, and every other seat takes as many.", default=False),
        },
        check=_check_dig,
        picks_cards=True,
        traits=T.LINGERS,  # so that cards which fetch one another cannot go on for ever
        changes="cards",
        slot=53,
        forms={f"dig_{pile}": {} for pile in _PILES},
    ),
    "shuffle": Verb("Shuffles the deck.", ("the deck", "is shuffled"), slot=64),
    "change_direction": Verb(
        "Play goes the other way round, until the round ends.",
        ("play", "changes direction for the rest of the round"),
        needs_turns=True,
        fine_print='"left", "right" and "clockwise" turn with it',
        slot=54,
    ),
    "place": Verb(
        "Lays this card face up before a seat, where its in_play rules hold. In in_play, moves it.",
        ("this card", "{is_placed}"),
        {
            "who": replace(_ONE_SEAT, meaning="Before whom it lies."),
            "stays": Key("flag", "It stays in play from round to round.", default=False),
        },
        traits=T.TARGETED,
        changes="cards in play",
        slot=55,
        timed_like=A.AFFLICT,
        timed_like_on_me=A.AFFLICT,
    ),
    "remove": Verb(
        "Spends the cards in play before a seat, the newest first. In in_play, without who, this card.",
        ("who", "{discard} {cards_in_play} in front of {they.object}{into}{chosen}"),
        {
            "who": replace(_WHO, default=""),
            "cards": replace(_CARDS, default=limits.MAX_CARDS_MOVED, may_be_all=True),
            "kind": replace(_ANY_KIND, choices=("any", "named_card")),
            "pick": _CHOOSER,
            "into": replace(_INTO, choices=(*_INTO.choices, "hand")),
        },
        check=_check_remove,
        picks_cards=True,
        traits=T.TARGETED,
        changes="cards in play",
        slot=56,
        forms={"remove": {}, "remove_itself": {"words": ("this card", "{is_removed}")}},
    ),
    "stop": Verb(
        "In an answer: stops the attack on me.",
        ("attack", "is stopped"),
        traits=T.CHANGES,
    ),
    "scale": Verb(
        "In an answer: changes the size of the attack on me.",
        ("attack", "{is_scaled}"),
        {"percent": Key("points", "Its new size.", bounds=(0, limits.MAX_PERCENT))},
        traits=T.CHANGES,
    ),
    "add": Verb(
        "In an answer: adds to the attack on me.",
        ("attack", "grows by {addition}"),
        {
            "what": Key("what", "What grows.", ("points", "cards", "turns")),
            "amount": Key("points", "By how much.", bounds=(0, limits.MAX_EFFECT_POINTS)),
        },
        traits=T.CHANGES,
        forms={"add_points": {}, "add_cards": {}, "add_turns": {}},
    ),
    "redirect": Verb(
        "In an answer: moves the attack on me to another seat.",
        ("attack", "moves to {to.object}{if_again}"),
        {"to": Key("to", "Its new victim.", SINGLE_SEATS[1:])},
        traits=T.CHANGES,
        words_if={("to", "attacker"): ("attack", "goes back to its sender{if_again}")},
    ),
}

# The verbs as the engine numbers them.
FORMS = {
    form: replace(verb, **differences)
    for name, verb in VERBS.items()
    for form, differences in (verb.forms or {name: {}}).items()
}
ANSWER_VERBS = tuple(name for name, verb in VERBS.items() if T.CHANGES in verb.traits)
