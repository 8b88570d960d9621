"""What a reader needs beside a measure's value, to make sense of it."""

from collections.abc import Iterator, Mapping, Sequence

from faceeater.analysis.findings.words import plain_share, share
from faceeater.analysis.goals.readings import Measured
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate

_REMARKS = {
    "snowball": "Whoever ends a round starts the next.",
    "no_turn": "A player with no turn may still play Power Cards.",
    "decided_at": "Near 100%, a game stays open to its end, and earlier play settles little.",
}
# Another measure that completes the picture, where there is one table to tell of.
_COMPANIONS = {
    "snowball": ("goes_out_again", "They end that one too {} of the time."),
    "early_leader_wins": ("comebacks", "The player in last place before the final round wins {}."),
    "went_out": ("set_down", "By the end {} of players have set down."),
    "void": ("tied", "Ties are {}."),
}
_AGAINST_AN_EVEN_SHARE = ("snowball", "early_leader_wins", "pile_on")


def context(key: str, scenario: Scenario, tables: Sequence[Measured]) -> Iterator[str]:
    """Sentences about the measure `key` at these tables."""
    if key in _REMARKS:
        yield _REMARKS[key]
    if key in _COMPANIONS and len(tables) == 1:
        other, words = _COMPANIONS[key]
        yield words.format(share(tables[0].measures[other]))
    if key in _AGAINST_AN_EVEN_SHARE and len({table.game.players for table in tables}) == 1:
        yield f"An even share is {plain_share(1 / tables[0].game.players)}."
    if key == "pile_on":
        yield "Luck alone piles attacks up, and so does aiming at the leader."
    if key in ("snowball", "early_leader_wins") and not scenario.has("like seats"):
        yield "The seats differ in policy or starting score, which explains some of this."
    if key == "minutes":
        seconds = scenario.seconds
        yield (
            f"That assumes {seconds.round} seconds to deal and score, {seconds.turn} for a turn, "
            f"{seconds.card} for a Power Card and {seconds.exchange} to settle it. The range leaves out any "
            "error in those guesses: time a real game, and put its [seconds] in the scenario."
        )
    if key == "power_card_points":
        rest = "and the house rules move" if scenario.house_rules else "moves"
        yield f"The rummy (hands, FaceEaters and bonuses) {rest} the rest."
        if len(tables) == 1:
            measures = tables[0].measures
            largest = sources(measures)[0]
            name = MEASURES[largest].label.removeprefix("Points from ")
            yield f"The largest source is {name}, at {share(measures[largest])}."


def sources(measures: Mapping[str, Estimate]) -> list[str]:
    """The measures that split the points by their source, the largest first."""
    keys = [key for key in measures if key.startswith("points_from_")]
    return sorted(keys, key=lambda key: -measures[key].rank)
