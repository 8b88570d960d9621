"""The editors of the table, the rules and the goals."""

from dataclasses import asdict
from typing import Any

from faceeater.analysis.findings.layout import defined
from faceeater.analysis.findings.players import PLAYERS
from faceeater.analysis.findings.words import word
from faceeater.simcore.game.calls import PRINTED_CALLS, parse_call
from faceeater.simcore.game.limits import MAX_PLAYERS, MIN_PLAYERS
from faceeater.simcore.game.rules import CALL_ORDERS, SECONDS_FOR, Rules
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.game.wording.rules import rule_sentences
from faceeater.simcore.measures.catalogue import MEASURES, SEAT_GAP
from faceeater.simcore.reading.words import about, match
from faceeater.simcore.scenario.draft import read_players
from faceeater.simcore.scenario.goals import SUBJECTS, Goals, edit_goals
from faceeater.simcore.scenario.policy import load_policy, preset_names
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.scenario.templates import ABOUT_GOALS
from faceeater.web.forms.fields import Editor, Field, Group
from faceeater.web.forms.sheets import ON, Sheet, as_text, list_at
from faceeater.web.wording import label_of

SIZES = [str(size) for size in range(MIN_PLAYERS, MAX_PLAYERS + 1)]


class TableEditor(Editor):
    """How many play, and how. Only a built-in player can be chosen, never a file."""

    key, title = "table", "the table"

    def sheet(self) -> Sheet:
        first, *others = dict.fromkeys(self.scenario.policies)
        return {
            "players": str(self.scenario.players),
            "policies": first.name if first.is_preset and not others else "",
        }

    def form(self, sheet: Sheet) -> Group:
        own = {} if self.sheet()["policies"] else {"": self.scenario.policy_names}
        quick = (name for name in preset_names() if not load_policy(name).settings["search.rollouts"])
        policies = own | {name: f"{name}: {PLAYERS[name]}" for name in quick}
        fields = [
            Field("players", "Players", sheet.get("players", ""), choices={"": {n: n for n in SIZES}}),
            Field("policies", "Who plays", sheet.get("policies", ""), choices={"": policies}),
        ]
        return Group("", "", fields, "row")

    def applied(self, sheet: Sheet) -> Scenario:
        sized = self.scenario.at_size(read_players(sheet.get("players")))
        if not sheet.get("policies"):
            return sized
        with about("policies"):
            return sized.changed({"policies": match(sheet["policies"], preset_names(), "player")})


class RulesEditor(Editor):
    key, title = "rules", "the rules"

    def sheet(self) -> Sheet:
        scenario = self.scenario
        rules = {f"rules.{key}": _rule_text(value) for key, value in scenario.rules.written().items()}
        rulings = {f"rulings.{key}": word(value) for key, value in scenario.rulings.items()}
        seconds = {f"seconds.{key}": str(value) for key, value in asdict(scenario.seconds).items()}
        calls = [{"text": call.text} for call in scenario.calls]
        return {"name": scenario.name, "calls": calls, **rules, **rulings, **seconds}

    def form(self, sheet: Sheet) -> Group:
        def field(path: str, label: str = "") -> Field:
            return Field(path, label or label_of(path.partition(".")[2]), sheet.get(path, ""))

        calls = [
            Group(
                f"calls.{place}",
                f"Call {place}",
                [
                    Field(
                        f"calls.{place}.text",
                        "As spoken",
                        call["text"],
                        suggestions=PRINTED_CALLS,
                        is_wide=True,
                    )
                ],
                "item",
            )
            for place, call in enumerate(sheet.get("calls", ()), 1)
        ]
        rules = []
        for key, text in rule_sentences(self.scenario.rules).items():
            rules.append(rule := field(f"rules.{key}"))
            rule.hint, rule.placeholder = text, _rule_text(getattr(Rules, key)) or "none"
            if key == "call_order":
                rule.choices = {"": {order: order.replace("_", " ") for order in CALL_ORDERS}}
        rulings = []
        for each in RULINGS:
            rulings.append(ruling := field(f"rulings.{each.key}", each.question))
            ruling.choices, ruling.is_wide = {"": {word(v): text for v, text in each.meanings.items()}}, True
        seconds = [field(f"seconds.{key}", f"Seconds for each {key}") for key in SECONDS_FOR]
        for action, hint in zip(seconds, SECONDS_FOR.values(), strict=True):
            action.hint = hint
        parts = [
            Group("", "", [field("name", "Name of your game")], "row"),
            Group("rules", "The numbers", rules),
            Group("calls", "The calls", calls, adds={"calls": "Add a call"}),
            Group("rulings", "Rulings: what the rulebook leaves open", rulings, "closed"),
            Group(
                "seconds", "How long people take", seconds, "closed", "This changes only a game's minutes."
            ),
        ]
        return Group("", "", parts, "row")

    def applied(self, sheet: Sheet) -> Scenario:
        """A rule that is left empty is as printed."""
        tables: dict[str, dict[str, str]] = {"rules": {}, "rulings": {}, "seconds": {}}
        for path in self.sheet():
            table, _, key = path.partition(".")
            if key and sheet.get(path, "").strip():
                tables[table][key] = sheet[path]
        for place, call in enumerate(sheet.get("calls", ()), 1):
            with about(f"calls.{place}.text"):
                parse_call(call["text"])
        calls = [call["text"] for call in sheet.get("calls", ())]
        keys: dict[str, Any] = {
            **vars(self.scenario),
            **tables,
            "name": sheet.get("name", ""),
            "calls": calls,
        }
        return Scenario(**keys)

    def completed(self, sheet: Sheet) -> Sheet:
        calls = list_at(sheet, "calls")
        unused = (text for text in PRINTED_CALLS if {"text": text} not in calls)
        for call in (call for call in calls if "text" not in call):
            call["text"] = next(unused, "")
        return sheet


class GoalsEditor(Editor):
    key, title = "goals", "the goals"

    def sheet(self) -> Sheet:
        stated = self.scenario.goals.to_dict()
        sizes = {f"goals.players.{size}": ON for size in stated.pop("players", ())}
        return sizes | {f"goals.{key}": bound for key, bound in stated.items()}

    def form(self, sheet: Sheet) -> Group:
        def field(key: str) -> Field:
            subject, measure = SUBJECTS[key], (MEASURES | {SEAT_GAP.key: SEAT_GAP}).get(key)
            hint, path = defined(measure) if measure else "", f"goals.{key}"
            usual = subject.default.replace("<=", "at most").replace(">=", "at least")
            return Field(path, subject.label, sheet.get(path, ""), hint=hint, placeholder=usual)

        paths = {size: f"goals.players.{size}" for size in SIZES}
        sizes = [
            Field(path, f"{size} players", sheet.get(path, ""), "switch") for size, path in paths.items()
        ]
        usual = Goals().in_force
        how = f"{ABOUT_GOALS} Write a bound as “at most 10%”, “at least 2%” or “15 to 25”."
        parts = [
            Group("goals.players", "Table sizes", sizes, hint="The goals must also hold at those ticked."),
            Group("", "What the game should keep to", list(map(field, usual)), hint=how),
            Group("", "Other measures", [field(key) for key in SUBJECTS if key not in usual], "fold"),
        ]
        return Group("", "", parts, "row")

    def applied(self, sheet: Sheet) -> Scenario:
        """Goals and sizes that were there keep their order."""
        now = self.scenario.goals
        keys = dict.fromkeys([*(goal.key for goal in now.stated), *SUBJECTS])
        stated = {key: sheet[f"goals.{key}"] for key in keys if sheet.get(f"goals.{key}", "").strip()}
        sizes = [
            n for n in dict.fromkeys([*map(str, now.players), *SIZES]) if sheet.get(f"goals.players.{n}")
        ]
        with about("goals"):
            goals = edit_goals(Goals(), {"players": sizes, **stated})
        return Scenario.from_draft(vars(self.scenario) | {"goals": goals})


def _rule_text(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, tuple) else as_text(value)
