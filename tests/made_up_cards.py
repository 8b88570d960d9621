"""Cards with made-up intervals, for testing what is said of them."""

from msgspec.structs import replace

from faceeater.analysis.impact import CardWorth, Evidence, Margins
from faceeater.analysis.impact.summary import Banned, Dealt, ImpactSummary, Strongest
from faceeater.simcore.stats.estimates import Estimate


def between(low, high, scale=0.01, games=5000):
    return Estimate((low + high) / 2 * scale, low * scale, high * scale, games)


def card(name, played, dealt=(0, 0.5), lead=(-10, 10), games=5000):
    """Win shares in percentage points. The verdict is the one that `impact` would give."""
    first, wins = between(*dealt, games=games), between(*played, games=games)
    nil, ahead = between(-10, 10, 1), between(*lead, 1)
    worth = {
        "dealt": Dealt(win_share=first, score=nil, lead=nil, simultaneous=first),
        "banned": Banned(
            win_share=wins,
            score=nil,
            lead=nil,
            simultaneous=wins,
            when_held=wins,
            score_when_held=nil,
            lead_when_held=ahead,
        ),
    }
    rest = {
        "rank": 1,
        "type": "power",
        "copies": 1,
        "removed": None,
        "use": None,
        "under": {},
        "flips": False,
    }
    unjudged = CardWorth(card=name, verdict="", reason="", strongest=None, **worth, **rest)
    evidence = Evidence(unjudged.effects())
    how, measure = evidence.strongest(Margins())
    strongest = Strongest(**vars(evidence.effects[how, measure]), experiment=how, measure=measure, margin=0)
    return replace(
        unjudged,
        verdict=evidence.verdict(Margins()),
        open=evidence.still_open(Margins()),
        strongest=strongest,
    )


def impact(*cards, **changes):
    unused = dict.fromkeys(ImpactSummary.__struct_fields__)
    given = {
        "margin": 0.05,
        "points_margin": 300,
        "dead_margin": 0.01,
        "policy": "own",
        "also_under": ["other"],
    }
    return ImpactSummary(**unused | given | {"cards": [*cards, card("B", (2, 3))]} | changes)
