"""Commented scenario and policy files to start from."""

import textwrap
from dataclasses import asdict
from itertools import groupby

import tomli_w

from faceeater.simcore.game.limits import MAX_PLAYERS, MIN_PLAYERS
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.scenario.excerpts import toml_for
from faceeater.simcore.scenario.goals import SUBJECTS, Goals
from faceeater.simcore.scenario.policy import Policy, preset_names
from faceeater.simcore.scenario.policy_settings import SETTINGS, TIMINGS, Setting
from faceeater.simcore.scenario.scenario import Scenario

ABOUT_KEYS = {
    "name": "The scenario's label in results. When absent, it is called after its file.",
    "players": f"{MIN_PLAYERS} to {MAX_PLAYERS}; 4 by default.",
    "calls": "One call, or a menu from which each round's caller picks one.",
    "policies": "One for all seats, or one a seat: a preset, a file or a table. By default, balanced.",
    "games": 'Such as 1e6 or "250k". When absent, each command has its own default.',
    "seed": "The same seed plays the same games. When absent, a fresh one is drawn and shown.",
    "rules": "The numbers of the game that are not on a card, and some optional rules.",
    "rulings": "Switches for what the rulebook leaves open.",
    "cards": "Changes to the deck, and new cards.",
    "card_list": "A spreadsheet of cards. The file's own [cards] win over it.",
    "only_cards": "The Power Cards in the deck. All others get 0 copies. Jokers and FaceEaters stay.",
    "house_rules": "Effects that happen by themselves, at some moment of the game.",
    "seconds": "How long people take over each action, for the measure `minutes`. It changes no game.",
    "goals": "The line between sound and faulty. It changes no game.",
}
_RULES = {
    "rounds_per_game": "",
    "hand_size": "The first player gets two more.",
    "first_down_bonus": "Points are signed: what they add to a score. The lowest total wins.",
    "invasion_points": "For each opponent, in an Alien Invasion.",
}
ABOUT_GOALS = (
    'The line between sound and faulty; it changes no game. These are the defaults, and "any" drops one. For '
    "cards and seats, % is a share of a fair chance: 20% is 5 pp at four players."
)
_CARD_EXAMPLES = """\
# Changes to the deck. Remove the leading # to use one; `faceeater describe cards` lists each card's keys.

# [cards.Annihilator]
# points = 300

# [cards."Soul-Snatcher"]
# blank = true  # stays in the deck and does nothing

# [cards.Cancel]
# copies = 5  # 0 removes it

# [cards."Take 300 Points"]  # a new card that behaves like a printed one
# like = "Take 200 Points"
# points = 300
# copies = 1

# Cards and house rules of your own; `faceeater describe language` lists the words.

# [cards.Leech]
# effects = [{ do = "score", who = "target", points = 100 }, { do = "score", who = "me", points = -100 }]

# [house_rules.Consolation]
# when = "round_start"
# only_if = "round > 1"
# effects = [{ do = "draw", who = "trailer", cards = 2 }]
"""
ABOUT_OPTIONAL_RULES = {
    "call_order": ('"in_order"', "Round n takes the nth call. When absent, the caller chooses."),
    "target_score": ("2000", "The game ends early, after a round in which some total reaches this."),
    "power_cards_per_turn": ("2", "How many exchanges a seat may open from one of its turns to the next."),
    "truce_turns": ("1", "No attack on a seat until it has finished this many turns of the round."),
    "turns_before_out": ("1", "The round cannot end until every seat has finished this many turns."),
    "starting_scores": ("[0, 0, 0, 0]", "One total for each seat, as a handicap."),
}


def scenario_template(scenario: Scenario) -> str:
    """A scenario file that states and explains every key."""
    name = scenario.differences().get("name")
    rules = scenario.rules.to_dict()
    preset_list = ", ".join(preset_names())
    policies = scenario.differences().get("policies", [scenario.policies[0].name])
    parts = [
        "# A FaceEater scenario. Every key is optional, and command-line options win over this file.\n",
        _optional("name", name, '"House rules"', ABOUT_KEYS["name"]),
        _entry("players", scenario.players, ABOUT_KEYS["players"]),
        _entry("calls", [c.text for c in scenario.calls], ABOUT_KEYS["calls"]),
        _optional("games", scenario.games, "200_000", ABOUT_KEYS["games"]),
        _optional("seed", scenario.seed, "1", ABOUT_KEYS["seed"]),
        # Last, because a policy of the user's own is written as a table.
        _entry("policies", policies, f"{ABOUT_KEYS['policies']} The presets are {preset_list}."),
        "[rules]\n"
        + "".join(
            _entry(key, rules[key], _RULES.get(key, "")) for key in rules if key not in ABOUT_OPTIONAL_RULES
        ),
        "".join(
            _optional(key, rules.get(key), *explained) for key, explained in ABOUT_OPTIONAL_RULES.items()
        ),
        commented(ABOUT_KEYS["seconds"]) + tomli_w.dumps({"seconds": asdict(scenario.seconds)}),
        commented(ABOUT_GOALS) + "[goals]\n" + _goal_entries(scenario),
        "[rulings]",
    ]
    for ruling in RULINGS:
        values = ", ".join(str(value).lower() for value in ruling.values)
        parts.append(_entry(ruling.key, scenario.rulings[ruling.key], f"{ruling.question} ({values})"))
    edits = {key: table for key in ("cards", "house_rules") if (table := scenario.to_dict().get(key))}
    return "\n".join([*parts, toml_for(edits) if edits else _CARD_EXAMPLES])


def _goal_entries(scenario: Scenario) -> str:
    stated = scenario.goals.to_dict()
    entries = [_optional("players", stated.get("players"), "[2, 3, 4, 5, 6]", "The table sizes to judge.")]
    for key in dict.fromkeys([*Goals().in_force, *stated]):
        if key != "players":
            entries.append(_optional(key, stated.get(key), f'"{SUBJECTS[key].default}"', SUBJECTS[key].label))
    return "".join(entries)


def policy_template(policy: Policy) -> str:
    """A policy file that states and explains every setting."""
    parts = [
        "# A FaceEater policy. Every key is optional. Without a name, it is called after its file.\n"
        '# To start from a preset or another file, keep only your changes and add: extends = "aggressive"\n'
        + commented(f"Timings, from eager to patient: {', '.join(TIMINGS)}.")
    ]
    tables = list(dict.fromkeys(["", *map(_table, SETTINGS)]))
    for table, settings in groupby(sorted(SETTINGS, key=lambda s: tables.index(_table(s))), _table):
        entries = (
            _entry(s.key.rpartition(".")[2], policy.settings[s.key], f"{s.meaning} ({allowed_values(s)})")
            for s in settings
        )
        parts.append(f"[{table}]\n" * bool(table) + "".join(entries))
    cards = tomli_w.dumps(dict(policy.cards)) or '# "Soul-Snatcher" = "hold until last round"\n'
    return "\n".join([*parts, f"[cards]\n# A timing for one card wins over the settings above.\n{cards}"])


def allowed_values(setting: Setting) -> str:
    """What a policy setting accepts, in a few words."""
    if setting.choices == TIMINGS:
        return "a timing"
    return ", ".join(setting.choices) or "{:,} to {:,}".format(*setting.bounds)


def _table(setting: Setting) -> str:
    return setting.key.rpartition(".")[0]


def commented(text: str) -> str:
    return "".join(f"# {line}\n" for line in textwrap.wrap(text, 100))


def _entry(key: str, value: object, comment: str = "") -> str:
    return commented(comment) + tomli_w.dumps({key: value})


def _optional(key: str, value: object, example: str, comment: str) -> str:
    return f"{commented(comment)}# {key} = {example}\n" if value is None else _entry(key, value, comment)
