"""Commented scenario and policy files to start from."""

import textwrap
from itertools import groupby

import tomli_w

from faceeater.simcore.game.limits import MAX_PLAYERS, MIN_PLAYERS
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.scenario.policy import Policy, preset_names
from faceeater.simcore.scenario.policy_settings import SETTINGS, TIMINGS, Setting
from faceeater.simcore.scenario.scenario import Scenario

_RULES = {
    "rounds_per_game": "",
    "hand_size": "The first player gets two more.",
    "first_down_bonus": "Points are signed: what they add to a score. The lowest total wins.",
    "invasion_points": "For each opponent, in an Alien Invasion.",
}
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
"""


def scenario_template(scenario: Scenario) -> str:
    """A scenario file that states and explains every key."""
    name = scenario.differences().get("name")
    preset_list = ", ".join(preset_names())
    policies = scenario.differences().get("policies", [scenario.policies[0].name])
    parts = [
        "# A FaceEater scenario. Every key is optional, and command-line options win over this file.\n",
        _optional("name", name, '"House rules"', "When absent, the scenario is called after its file."),
        _entry("players", scenario.players, f"{MIN_PLAYERS} to {MAX_PLAYERS}."),
        _entry("calls", [c.text for c in scenario.calls], "With several, each round's caller picks one."),
        _optional("games", scenario.games, "200_000", "When absent, each command has its own default."),
        _optional("seed", scenario.seed, "1", "When absent, a fresh one is drawn and shown."),
        # Last, because a policy of the user's own is written as a table.
        _entry("policies", policies, f"One for all seats, or one a seat: a file, or one of {preset_list}."),
        "[rules]\n" + "".join(_entry(k, v, _RULES.get(k, "")) for k, v in scenario.rules.to_dict().items()),
        "[rulings]",
    ]
    for ruling in RULINGS:
        values = ", ".join(str(value).lower() for value in ruling.values)
        parts.append(_entry(ruling.key, scenario.rulings[ruling.key], f"{ruling.question} ({values})"))
    edits = {key: table for key in ("cards", "house_rules") if (table := scenario.to_dict().get(key))}
    return "\n".join([*parts, tomli_w.dumps(edits) if edits else _CARD_EXAMPLES])


def policy_template(policy: Policy) -> str:
    """A policy file that states and explains every setting."""
    parts = [
        "# A FaceEater policy. Every key is optional. Without a name, it is called after its file.\n"
        '# To start from a preset or another file, keep only your changes and add: extends = "aggressive"\n'
        + _comment(f"Timings, from eager to patient: {', '.join(TIMINGS)}.")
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


def _comment(text: str) -> str:
    return "".join(f"# {line}\n" for line in textwrap.wrap(text, 100))


def _entry(key: str, value: object, comment: str = "") -> str:
    return _comment(comment) + tomli_w.dumps({key: value})


def _optional(key: str, value: object, example: str, comment: str) -> str:
    return f"{_comment(comment)}# {key} = {example}\n" if value is None else _entry(key, value, comment)
