"""The keys of cards and house rules, and the native verbs that only printed cards need."""

from dataclasses import dataclass

from faceeater.simcore.game import actions
from faceeater.simcore.game.actions import Action as A

TIMINGS = ("any_time", "own_turn", "before_draw", "answer")
NOTHING = "nothing"  # as answered_like: it cannot be answered
MODE_KEYS = ("timing", "only_if", "answered_like", "effects", "extra_effects")
CARD_KEYS = (
    "copies",
    "blank",
    "like",
    "numbers",
    *MODE_KEYS,
    "modes",
    "in_play",
    "points_in_hand",
    "title",
    "text",
    "why",
)
IN_PLAY_KEYS = ("when", "anyone", "once", "only_if", "effects")
RULE_KEYS = ("when", "only_if", "numbers", "effects", "enabled", "text", "why")


@dataclass(frozen=True)
class Native:
    """A verb that is a whole printed mode. It reads these of its card's numbers, by default the model's."""

    action: A
    model: str
    numbers: tuple[str, ...] = ()


NATIVE_VERBS = {
    "take_cards": Native(A.TAKE_CARDS, "Take 5 Cards", ("cards",)),
    "collect_faceeaters": Native(A.COLLECT, "Collect All FaceEaters", ("points", "points_if_none")),
    "pug_of_doom": Native(A.PUG, "Pug of Doom", ("points",)),
    "lobotomize": Native(A.LOBOTOMIZE, "Lobotomizer"),
    "nerve_gas": Native(A.GAS, "Nerve Gas"),
    "possess": Native(A.POSSESS, "Possession"),
    "feeding_frenzy": Native(A.FRENZY, "Feeding Frenzy"),
    "skip_the_turn": Native(A.SKIP, "Skip the Turn"),
    "steal_the_turn": Native(A.STEAL_TURN, "Steal the Turn"),
    "steal_the_joker": Native(A.STEAL_JOKER, "Steal the Joker"),
    "last_chance": Native(A.LAST_CHANCE, "Last Chance"),
    "terminate": Native(A.TERMINATE, "Terminator", ("points", "penalty")),
    "void_the_game": Native(A.VOID, "Extinction"),
    "zombify": Native(A.ZOMBIFY, "Zombification"),
    "untouchable_minus": Native(A.TRUMP_MINUS, "Not a Chance", ("points",)),
    "cosmic_chicken": Native(A.CHICKEN, "Cosmic Chicken", ("points", "cards")),
    "shed": Native(A.DISCARD, "Discard 5 Cards", ("cards",)),
    "mutate": Native(A.MUTATE, "Mutation"),
    "rejuvenate": Native(A.REJUVENATE, "Rejuvenator"),
    "future_shaft": Native(A.FUTURE_SHAFT, "Future Shaft"),
    "time_warp": Native(A.TIME_WARP, "Time Warp"),
    "escape": Native(A.ESCAPE, "Escape"),
    "immunity": Native(A.IMMUNITY, "Immunity"),
    "cure_death": Native(A.CURE_DEATH, "Rejuvenator"),
    "cancel": Native(A.CANCEL, "Cancel"),
    "cancel_gain": Native(A.CANCEL_GAIN, "Multi-Shaft"),
    "you_must_be_joking": Native(A.JOKING, "You Must Be Joking"),
    "not_a_chance": Native(A.TRUMP, "Not a Chance"),
    "negotiate": Native(A.NEGOTIATE, "Negotiator", ("points",)),
    "reverse": Native(A.REVERSE, "Reverse Penalty"),
    "reverse_and_double": Native(A.REVERSE_DOUBLE, "Reverse and Double Penalty", ("factor",)),
    "hand_of_fate": Native(A.FATE, "Hand of Fate"),
    "reverse_polarity": Native(A.FLIP, "Reverse Polarity"),
    "salt": Native(A.SALT, "Salt in Your Wounds", ("factor",)),
    "steal_the_minus": Native(A.STEAL_MINUS, "Steal the Minus Score"),
    "steal_the_discard": Native(A.STEAL_DISCARD, "Steal the Discard"),
}
# A card's `numbers` hold the penalty only when it is something else, so that printed numbers stay whole.
USUAL_PENALTY = "pool"

# The printed cards that ordinary verbs express. A mode in the shape of one is played as that action.
SHAPES = {
    "Take 200 Points": A.TAKE_POINTS,
    "Annihilator": A.ANNIHILATE,
    "Alien Probe": A.PROBE,
    "Alien Abduction": A.ABDUCT,
    "Conformity": A.GROUP_POINTS,
    "Politician": A.GROUP_POINTS,
    "Plague": A.AFFLICT,
    "Addiction": A.ADDICT,
    "Grim Reaper": A.REAP,
    "Body Snatcher": A.SWAP_HANDS,
    "Soul-Snatcher": A.SWAP_SCORES,
    "Minus 200 Points": A.MINUS,
}

# The printed cards that, named as a `timing`, give a moment that the plain timings do not.
PRINTED_TIMINGS = sorted(
    model
    for model, action in [*SHAPES.items(), *((verb.model, verb.action) for verb in NATIVE_VERBS.values())]
    if action in actions.WITH_A_MOMENT - actions.AGAINST_GAINS
)
