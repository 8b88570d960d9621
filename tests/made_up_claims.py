"""Claims about a measure, from made-up intervals."""

from faceeater.analysis.findings.measures import RECORDS, claims
from faceeater.analysis.goals.readings import Measured, read_goals
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate

POLICIES = OWN, OTHER = "balanced", "casual"


def claims_from(measures, scenario=None, *, reach=0.001, games=5000):
    """`measures` gives each key a value for the scenario's own table, and perhaps one for another."""
    scenario = scenario or Scenario()
    seated = [scenario, scenario.changed({"policies": OTHER})][: max(map(len, measures.values()))]
    tables = []
    for place, game in enumerate(seated):
        values = dict.fromkeys(RECORDS, 0.01) | {key: each[place] for key, each in measures.items()}
        found = {key: Estimate(x, x - reach, x + reach, games) for key, x in values.items()}
        tables.append(Measured(game, found))
    return claims(scenario, tables, read_goals(scenario.goals, tables))


def claim(key, *values, scenario=None, **sample):
    return claims_from({key: values}, scenario, **sample)[key]
