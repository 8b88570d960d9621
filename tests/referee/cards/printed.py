"""The referee's own card table, read from the rulebook's index, and the printed cards' definitions."""

from referee.cards.kinds import (
    DISCARD,
    JOKING,
    MINUS,
    NOTHING,
    ONLY_ANSWERS,
    POLARITY,
    SALT,
    TAKE_CARDS,
    TAKE_POINTS,
    TRUMP,
)

# Each card's copies and numbers.
PRINTED = {
    "Joker": (8, {"points": 50}),
    "Single FaceEater": (2, {"points": 100}),
    "Double FaceEater": (2, {"points": 200}),
    "Triple FaceEater": (2, {"points": 300}),
    "Quadruple FaceEater": (2, {"points": 400}),
    "Addiction": (1, {"points": 50}),
    "Alien Abduction": (1, {"points": 200}),
    "Alien Probe": (1, {"points": 100}),
    "Annihilator": (1, {"points": 500, "points_if_down": 250}),
    "Body Snatcher": (1, {}),
    "Cancel": (3, {}),
    "Collect All FaceEaters": (1, {"points": 100, "points_if_none": 250}),
    "Conformity": (1, {"points": 300}),
    "Cosmic Chicken": (1, {"points": -500, "cards": 3}),
    "Discard 5 Cards": (3, {"cards": 5}),
    "Environmental Disaster": (1, {"points": 200}),
    "Escape": (1, {"cards": 5}),
    "Extinction": (1, {"points": -250}),
    "Feeding Frenzy": (1, {}),
    "Future Shaft": (1, {}),
    "Grim Reaper": (1, {"points": 150}),
    "Hand of Fate": (1, {}),
    "Immunity": (1, {}),
    "Last Chance": (1, {"cards": 5}),
    "Lobotomizer": (1, {}),
    "Minus 50 Points": (1, {"points": -50}),
    "Minus 100 Points": (2, {"points": -100}),
    "Minus 200 Points": (2, {"points": -200}),
    "Multi-Escape": (1, {"points": 500, "cards": 5}),
    "Multi-Shaft": (1, {"points": 200, "cards": 5}),
    "Multi-Steal": (1, {}),
    "Mutation": (1, {}),
    "Negotiator": (1, {"points": 500}),
    "Nerve Gas": (1, {}),
    "Not a Chance": (1, {"points": -500}),
    "Parasite": (1, {"points": 50}),
    "Plague": (1, {"points": 100}),
    "Politician": (1, {"points": 200, "own_points": -200}),
    "Possession": (1, {}),
    "Pug of Doom": (1, {"points": 500}),
    "Rejuvenator": (1, {}),
    "Reverse Penalty": (4, {}),
    "Reverse and Double Penalty": (1, {"factor": 2}),
    "Reverse Polarity": (1, {}),
    "Salt in Your Wounds": (1, {"factor": 3}),
    "Skip the Turn": (1, {}),
    "Soul-Snatcher": (1, {}),
    "Steal the Discard": (1, {}),
    "Steal the Joker": (1, {}),
    "Steal the Minus Score": (1, {}),
    "Steal the Turn": (1, {}),
    "Take 5 Cards": (4, {"cards": 5}),
    "Take 10 Cards": (1, {"cards": 10}),
    "Take 50 Points": (1, {"points": 50}),
    "Take 100 Points": (2, {"points": 100}),
    "Take 200 Points": (2, {"points": 200}),
    "Televangelist": (1, {"points": 100, "own_points": -300}),
    "Terminator": (1, {"points": -200, "penalty": "pool"}),
    "Time Warp": (1, {}),
    "You Must Be Joking": (3, {}),
    "Zombification": (1, {}),
}


def on(who, do="score", **keys):
    return {"do": do, "who": who, **keys}


# A rule is what a card is played as, named after a card that follows it. These can be said in verbs.
HIT, TICK, SKIP = (
    on("target", points="points"),
    on("target", "afflict", points="points"),
    on("target", "skip", turns=1),
)
IN_VERBS = {
    TAKE_POINTS: [HIT],
    MINUS: [on("me", points="points")],
    "Addiction": [TICK, SKIP],
    "Alien Abduction": [HIT, SKIP],
    "Alien Probe": [on("target", points="points * players")],
    "Annihilator": [on("target", points="points_if_down if target.down else points")],
    "Body Snatcher": [on("target", "swap", what="hands")],
    "Conformity": [on("opponents", points="points")],
    "Grim Reaper": [TICK],
    "Plague": [TICK],
    "Politician": [on("opponents", points="points"), on("me", points="own_points")],
    "Soul-Snatcher": [on("target", "swap", what="totals")],
}
NATIVE_VERBS = {
    "cancel": "Cancel",
    "cancel_gain": "Cancel",
    "collect_faceeaters": "Collect All FaceEaters",
    "cosmic_chicken": "Cosmic Chicken",
    "cure_death": "cure",
    "escape": "Escape",
    "feeding_frenzy": "Feeding Frenzy",
    "future_shaft": "Future Shaft",
    "hand_of_fate": "Hand of Fate",
    "immunity": "Immunity",
    "last_chance": "Last Chance",
    "lobotomize": "Lobotomizer",
    "mutate": "Mutation",
    "negotiate": "Negotiator",
    "nerve_gas": "Nerve Gas",
    "not_a_chance": TRUMP,
    "possess": "Possession",
    "pug_of_doom": "Pug of Doom",
    "rejuvenate": "Rejuvenator",
    "reverse": "Reverse Penalty",
    "reverse_and_double": "Reverse and Double Penalty",
    "reverse_polarity": POLARITY,
    "salt": SALT,
    "shed": DISCARD,
    "skip_the_turn": "Skip the Turn",
    "steal_the_discard": "Steal the Discard",
    "steal_the_joker": "Steal the Joker",
    "steal_the_minus": "Steal the Minus Score",
    "steal_the_turn": "Steal the Turn",
    "take_cards": TAKE_CARDS,
    "terminate": "Terminator",
    "time_warp": "Time Warp",
    "untouchable_minus": "untouchable minus",
    "void_the_game": "void",
    "you_must_be_joking": JOKING,
    "zombify": "Zombification",
}
VERB_OF = {rule: verb for verb, rule in reversed(NATIVE_VERBS.items())}
SAME_RULE = {
    "Environmental Disaster": "Conformity",
    "Minus 50 Points": MINUS,
    "Minus 100 Points": MINUS,
    "Parasite": "Plague",
    "Take 10 Cards": TAKE_CARDS,
    "Take 50 Points": TAKE_POINTS,
    "Take 100 Points": TAKE_POINTS,
    "Televangelist": "Politician",
}


def definition(rule):
    if rule in VERB_OF:
        return {"effects": [{"do": VERB_OF[rule]}]}
    timing = rule if rule == "Soul-Snatcher" else "any_time"
    return {"effects": IN_VERBS[rule], "answered_like": rule, "timing": timing}


def modes_named(*rules):
    return {rule: definition(rule) for rule in rules}


MODES = {
    "Escape": modes_named("Escape", DISCARD),
    "Extinction": {"points": definition(MINUS), "void": definition("void")},
    "Last Chance": modes_named("Last Chance", "Escape", DISCARD),
    "Multi-Escape": modes_named(JOKING, "Immunity", "Negotiator", "Escape", DISCARD),
    "Multi-Shaft": modes_named(TAKE_POINTS, TAKE_CARDS) | {"Cancel": {"effects": [{"do": "cancel_gain"}]}},
    "Multi-Steal": modes_named(
        "Steal the Minus Score", "Steal the Discard", "Steal the Joker", "Steal the Turn"
    ),
    "Rejuvenator": modes_named("Rejuvenator", "cure"),
    TRUMP: {TRUMP: definition(TRUMP), "points": definition("untouchable minus")},
}


def printed_modes(name):
    return MODES.get(name) or {name: definition(SAME_RULE.get(name, name))}


def rules_of(name):
    return [
        mode.get("answered_like") or NATIVE_VERBS[mode["effects"][0]["do"]]
        for mode in printed_modes(name).values()
    ]


def model_of(name, is_answer):
    """`answered_like` means the first of its modes that answers, or that opens an exchange."""
    rules = [NOTHING] if name == NOTHING else rules_of(name)
    return next((rule for rule in rules if (rule in ONLY_ANSWERS) == is_answer), rules[0])
