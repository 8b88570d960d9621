"""How a policy uses each card, in words, from watching a table of it beside a table of `balanced`."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from faceeater.analysis.experiment.runner import engine_for
from faceeater.simcore.engine.events import Event
from faceeater.simcore.scenario.policy import DEFAULT_POLICY, Policy
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import simultaneous_level, wilson

GAMES = 800
SEED = 1
FEWEST = 30  # cards or plays, for anything to be said of them
LEAST_DIFFERENCE = 0.15

AT_THE_DEAL, OWN_TURN, OTHER_TURN = "at the deal", "on its own turn", "in another's turn"
ANNOUNCED = {
    "joker": "as a Joker is shown",
    "set_down": "as someone sets down",
    "out": "as the round ends",
    "stall": "as the round ends",
}
AS_ANSWER = "as an answer"
LEADER, ITSELF, IN_TURN, OTHER = (
    "on the leading opponent",
    "on itself",
    "on a player in turn who is not leading",
    "on an opponent who is not leading",
)


@dataclass(frozen=True)
class Habit:
    """What a policy does with one card."""

    card: str
    text: str


@dataclass
class _Uses:
    """Counts of one card, by the words for what became of it, when, and on whom."""

    fate: Counter[str] = field(default_factory=Counter)
    when: Counter[str] = field(default_factory=Counter)
    whom: Counter[str] = field(default_factory=Counter)


def habits(scenario: Scenario, policy: Policy, games: int = GAMES) -> list[Habit]:
    """For each Power Card: how often, when and on whom it is played, and how `balanced` clearly differs."""
    own = _watch(scenario.changed({"policies": policy}), games)
    usual = _watch(scenario.changed({"policies": DEFAULT_POLICY}), games)
    names = [card.name for card in scenario.cards if card.is_power and card.copies and not card.blank]
    return [Habit(name, _text(own[name], usual[name], simultaneous_level(10 * len(names)))) for name in names]


@lru_cache(maxsize=8)
def _watch(scenario: Scenario, games: int) -> dict[str, _Uses]:
    engine = engine_for(scenario)
    uses: dict[str, _Uses] = defaultdict(_Uses)
    counts = engine.play(SEED, range(games)).cards
    for card, played, unused in zip(scenario.cards, counts["played"], counts["unused"], strict=True):
        uses[card.name].fate.update({"at all": int(played), "": int(unused)})
    for game in range(games):
        _count(
            engine.events(SEED, game), list(scenario.rules.starting_scores) or [0] * scenario.players, uses
        )
    return uses


def _count(events: Iterable[Event], totals: list[int], uses: dict[str, _Uses]) -> None:
    moment, turn = AT_THE_DEAL, None
    for event in events:
        seat = event["seat"]
        match event["event"]:
            case "round":
                moment, turn = AT_THE_DEAL, None
            case "turn" | "set_down" | "meld" | "lay_off":
                moment, turn = OWN_TURN, seat
            case "turn_end":
                moment, turn = OTHER_TURN, None
            case "announce":
                moment = ANNOUNCED[event["what"]]
            case "round_over":
                moment = ANNOUNCED["out"]
            case "score":
                totals[seat - 1] = event["total"]
            case "answer":
                uses[event["card"]].when[AS_ANSWER] += 1
            case "play":
                for card in (event["card"], *(other["card"] for other in event["with"])):
                    uses[card].when[OTHER_TURN if moment == OWN_TURN and seat != turn else moment] += 1
                if on := event["on"]:
                    leads = totals[on - 1] == min(totals[: seat - 1] + totals[seat:])
                    whom = ITSELF if on == seat else LEADER if leads else IN_TURN if on == turn else OTHER
                    uses[event["card"]].whom[whom] += 1


def _text(own: _Uses, usual: _Uses, level: float) -> str:
    if own.fate.total() < FEWEST:
        return f"It held this only {own.fate.total()} times, too few to tell."
    played = own.fate["at all"]
    ways = [_mostly(counts) for counts in (own.when, own.whom) if counts.total() >= max(FEWEST, played / 2)]
    text = f"Plays {_share(own.fate, 'at all')} of {own.fate.total():,} held"
    pairs = (own.fate, usual.fate), (own.when, usual.when), (own.whom, usual.whom)
    unlike = [words for mine, theirs in pairs if (words := _difference(mine, theirs, level))]
    if own == usual:
        return f"{', '.join([text, *ways])}."
    if not unlike:
        return f"{', '.join([text, *ways])}. No large difference from {DEFAULT_POLICY} shows."
    return f"{', '.join([text, *ways])}. Beside {DEFAULT_POLICY}, it plays it {'; and '.join(unlike)}."


def _mostly(counts: Counter[str]) -> str:
    (first, count), *others = counts.most_common()
    share = wilson(count, counts.total()).low
    if share > 0.5:
        return f"{'nearly always' if share > 0.85 else 'mostly'} {first}"
    return f"most often {first} or {others[0][0]}"


def _difference(mine: Counter[str], theirs: Counter[str], level: float) -> str:
    """The way that it is surest to use more, or failing that less, if the intervals lie well apart."""
    if min(mine.total(), theirs.total()) < FEWEST:
        return ""

    def gap(way: str, more: Counter[str], less: Counter[str]) -> float:
        return wilson(more[way], more.total(), level).low - wilson(less[way], less.total(), level).high

    ways = [way for way in mine | theirs if way]
    for word, more, less in (("more", mine, theirs), ("less", theirs, mine)):
        clear = [way for way in ways if gap(way, more, less) > 0]
        shifts = {way: more[way] / more.total() - less[way] / less.total() for way in clear}
        if shifts and shifts[way := max(shifts, key=shifts.__getitem__)] >= LEAST_DIFFERENCE:
            how = f"{word} often" if way == "at all" else f"{word} often {way}"
            return f"{how}, {_share(mine, way)} against {_share(theirs, way)}"
    return ""


def _share(counts: Counter[str], way: str) -> str:
    share = wilson(counts[way], counts.total())
    return f"{share.value:.0%} ({100 * share.low:.0f} to {100 * share.high:.0f})"
