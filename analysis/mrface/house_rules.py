"""House rules compared on shared draws, and the one to recommend."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean

from faceeater.analysis.mrface.summary import MrFaceSummary, RulesAtTable, RuleTried
from faceeater.analysis.mrface.tally import RuleTally
from faceeater.simcore.mrface.game import Rules
from faceeater.simcore.stats.estimates import Estimate, simultaneous_level
from faceeater.simcore.stats.text import format_estimate

# A recommended rule may lengthen the average game by at most this share of its faces.
MAX_ADDED_PLAY = 0.10


def compare_rules(rules: Mapping[str, Rules], tallies: Sequence[RuleTally]) -> list[RuleTried]:
    """Each rule's draws and added faces; the first is the baseline.

    The intervals hold for all the rules at once, so they still hold for the one that is picked.
    """
    level = simultaneous_level(len(rules))
    baseline = next(iter(rules.values()))
    rows = []
    for (name, house), tally in zip(rules.items(), tallies, strict=True):
        added_faces = tally.faces.difference(level, same=house == baseline)
        if "sudden_death" not in house.tie_breaks + baseline.tie_breaks:  # every game is as long as the next
            added_faces = Estimate(added_faces.value, added_faces.value, added_faces.value, added_faces.n)
        change = tally.draws.difference(level, unit=1, same=house == baseline).clipped(-1, 1)
        rows.append(RuleTried(name, house.describe(), tally.draws.after.share(level), change, added_faces))
    return rows


def recommend(players: int, rules: Mapping[str, Rules], tallies: Sequence[RuleTally]) -> RulesAtTable:
    """The comparison at one table size, with the rule that leaves fewest draws for little added play."""
    rows = compare_rules(rules, tallies)
    best = _fewest_draws(rows, MAX_ADDED_PLAY * tallies[0].faces.before.value)
    free = _fewest_draws(rows, 0)
    fewest = _fewest_draws(rows, math.inf)
    if best is rows[0]:
        advice = f"Keep the rules: none that adds under {MAX_ADDED_PLAY:.0%} more faces clearly cuts draws."
    else:
        advice = (
            f'"{best.name}" ({best.description}) cuts draws from {_draws(rows[0])} to {_draws(best)}, '
            f"{_cost(best)}."
        )
    for other in (free, fewest):
        if other is not best and other is not rows[0]:
            advice += f' "{other.name}" leaves {_draws(other)}, {_cost(other)}.'
    return RulesAtTable(players, best.name, free.name, advice, rows)


def rule_for_the_box(mrface: MrFaceSummary) -> str:
    """One rule for all table sizes: of those that clearly cut draws at each, that which leaves fewest.

    The limit on added play holds for the mean of the table sizes.
    """
    tables, laps = mrface.house_rules, mrface.document["rules"]["laps"]
    draws = {
        name: fmean(table.rule(name).draw.value for table in tables)
        for name in (rule.name for rule in tables[0].rules)
        if all(table.rule(name).draw_change.high < 0 for table in tables)
        and fmean(t.rule(name).added_faces.value / (laps * t.players) for t in tables) <= MAX_ADDED_PLAY
    }
    return min(draws, key=draws.__getitem__, default=tables[0].rules[0].name)


def _fewest_draws(rows: Sequence[RuleTried], faces: float) -> RuleTried:
    """Among the rules that clearly cut draws and add at most `faces`; failing that, the baseline."""
    helpful = [row for row in rows if row.draw_change.high < 0 and row.added_faces.value <= faces]
    return min(helpful, key=lambda row: (row.draw.value, row.added_faces.value), default=rows[0])


def _draws(row: RuleTried) -> str:
    return format_estimate(row.draw, percent=True)


def _cost(row: RuleTried) -> str:
    faces = row.added_faces
    if faces.half_width:
        return f"for {format_estimate(faces, signed=True)} faces a game"
    return f"for {faces.value:+g} faces a game" if faces.value else "with no added play"
