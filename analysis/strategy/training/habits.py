"""How a policy uses each card, in words, from watching a table of it beside a table of another."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from faceeater.analysis.experiment.runner import engine_for
from faceeater.analysis.experiment.trainings import turns
from faceeater.simcore.engine.events import Event
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.scenario.policy import DEFAULT_POLICY, Policy
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import simultaneous_level, wilson

GAMES = 800
CONFIRMED_PER_WATCHED = 40  # games: to watch one takes far longer than to play it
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
    names = _power_cards(scenario)
    level = simultaneous_level(10 * len(names))
    return [Habit(name, _text(own[name], usual[name], level, DEFAULT_POLICY)) for name in names]


def changed_habits(scenario: Scenario, before: Policy, after: Policy, games: int) -> list[Habit]:
    """The scenario's new and edited cards, then those that `after` clearly plays otherwise, the most first.

    At most so many `games` of each are watched, and fewer of a slow policy.
    """
    tables = [scenario.changed({"policies": policy}) for policy in (after, before)]
    games = max(min(games, GAMES, *(engine_for(table).games_per_second_hint for table in tables)), 1)
    own, usual = (_watch(table, games) for table in tables)
    names = _power_cards(scenario)
    level = simultaneous_level(10 * len(names))
    sizes = {name: max(size for size, _ in _differences(own[name], usual[name], level)) for name in names}
    printed = set(PRINTED_CARDS)
    edited = {card.name for card in scenario.cards if card not in printed}
    told = sorted((n for n in names if sizes[n] or n in edited), key=lambda n: (n not in edited, -sizes[n]))
    return [Habit(name, _text(own[name], usual[name], level, before.name)) for name in told]


def _power_cards(scenario: Scenario) -> list[str]:
    return [card.name for card in scenario.cards if card.is_power and card.copies and not card.blank]


@lru_cache(maxsize=8)
def _watch(scenario: Scenario, games: int) -> dict[str, _Uses]:
    engine = engine_for(scenario)
    uses: dict[str, _Uses] = defaultdict(_Uses)
    for _, turn in turns(scenario, range(games)):
        counts = engine.play(SEED, turn).cards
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


def _text(own: _Uses, usual: _Uses, level: float, other: str) -> str:
    if own.fate.total() < FEWEST:
        return f"It held this only {own.fate.total()} times, too few to tell."
    played = own.fate["at all"]
    ways = [_mostly(counts) for counts in (own.when, own.whom) if counts.total() >= max(FEWEST, played / 2)]
    text = f"Plays {_share(own.fate, 'at all')} of {own.fate.total():,} held"
    unlike = [words for _, words in _differences(own, usual, level) if words]
    if own == usual:
        return f"{', '.join([text, *ways])}."
    if not unlike:
        return f"{', '.join([text, *ways])}. No large difference from {other} shows."
    return f"{', '.join([text, *ways])}. Beside {other}, it plays it {'; and '.join(unlike)}."


def _mostly(counts: Counter[str]) -> str:
    (first, count), *others = counts.most_common()
    share = wilson(count, counts.total()).low
    if share > 0.5:
        return f"{'nearly always' if share > 0.85 else 'mostly'} {first}"
    return f"most often {first} or {others[0][0]}"


def _differences(own: _Uses, usual: _Uses, level: float) -> list[tuple[float, str]]:
    pairs = (own.fate, usual.fate), (own.when, usual.when), (own.whom, usual.whom)
    return [_difference(mine, theirs, level) for mine, theirs in pairs]


def _difference(mine: Counter[str], theirs: Counter[str], level: float) -> tuple[float, str]:
    """The way that it is surest to use more, or else less, and the gap, if the intervals lie well apart."""
    if min(mine.total(), theirs.total()) < FEWEST:
        return 0, ""

    def gap(way: str, more: Counter[str], less: Counter[str]) -> float:
        return wilson(more[way], more.total(), level).low - wilson(less[way], less.total(), level).high

    ways = [way for way in mine | theirs if way]
    for word, more, less in (("more", mine, theirs), ("less", theirs, mine)):
        clear = [way for way in ways if gap(way, more, less) > 0]
        shifts = {way: more[way] / more.total() - less[way] / less.total() for way in clear}
        if shifts and shifts[way := max(shifts, key=shifts.__getitem__)] >= LEAST_DIFFERENCE:
            how = f"{word} often" if way == "at all" else f"{word} often {way}"
            return shifts[way], f"{how}, {_share(mine, way)} against {_share(theirs, way)}"
    return 0, ""


def _share(counts: Counter[str], way: str) -> str:
    share = wilson(counts[way], counts.total())
    return f"{share.value:.0%} ({100 * share.low:.0f} to {100 * share.high:.0f})"
