"""Finds the places on the table's melds in which a step's cards could all lie."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from faceeater.simcore.engine.refusals import Refusal, rule_for
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.call_words import MeldKind
from faceeater.simcore.judge.forks import MAX_SEARCH
from faceeater.simcore.judge.readings import ACE, JOKER, LOW_ACE, distance, means
from faceeater.simcore.judge.situation import Step
from faceeater.simcore.judge.table import IllegalStepError, JudgedTable, Placement, Span, index_of

MAX_PLACINGS = 32  # of one lay-off, kept in case a later step needs another

Written = tuple[int, str]  # a card, and what it is said to stand for
Cards = tuple[Written, ...]


class LayOff:
    """Takes the cards one by one, each with any others that must bridge the gap to it."""

    def __init__(self, table: JudgedTable, step: Step) -> None:
        self.table, self.step = table, step
        self.spans = tuple(Span(**meld) for meld in table["melds"])
        self.numbers = [number for number in range(len(self.spans)) if step.onto in (None, number + 1)]
        written = zip(table.encode(step.melds[0].cards), step.melds[0].meanings, strict=True)
        self.cards = tuple(sorted(written, key=lambda card: card == (JOKER, "")))  # Jokers take what is left
        self.mutations = table["mutations"]
        self.tried: set[object] = set()
        self.stuck = self.cards  # the fewest that have been left to place
        self.most_effort = table.forks.effort + MAX_SEARCH

    def choose(self) -> list[Placement]:
        """One of the placings that leave different tables; by default the likeliest."""
        table, spans = self.table, [self.spans[number] for number in self.numbers]
        table.laid_off += self.cards
        if misfits := self._out_of_reach(spans, self.cards, mutated=self.mutations > 0):
            could_be = set().union(*(table.spans[number] for number in self.numbers))
            if hopeless := self._out_of_reach(could_be, table.laid_off, table.has_mutated):
                raise self._refused(hopeless[0], shortfall=0)
            raise self._refused(misfits[0], shortfall=1 + len(misfits))
        placings = (
            placing
            for mutations in range(self.mutations + 1)  # a Mutation only if needed
            for placing in self._place(self.cards, self.spans, [], mutations)
        )
        ways = list(islice(placings, MAX_PLACINGS))
        ran_out = table.forks.effort > self.most_effort
        if not ways and ran_out:
            raise InputError('these cards can be laid in too many ways. Split the step, or add "onto".')
        if not ways:
            raise self._refused(self.stuck[0][0], shortfall=1)
        table.forks.has_more |= ran_out or len(ways) == MAX_PLACINGS
        return table.forks.choose(ways)

    def _out_of_reach(self, spans: Iterable[Span], bridges: Sequence[Written], mutated: bool) -> list[int]:
        """The step's cards that fit none of these melds, even with all of `bridges` to themselves."""
        naturals = {card for card in bridges if card[0] != JOKER}
        jokers = sum(card == JOKER for card, _ in bridges)
        unplaced = dict.fromkeys(self.cards)
        for span in spans:
            for end in _ends(span):
                gaps = 0
                for at in end:
                    self.table.forks.effort += 1 + len(naturals) + len(unplaced)
                    unplaced = {card: None for card in unplaced if not _fits(card, span, at, mutated)}
                    gaps += not any(_fits(card, span, at, mutated) for card in naturals)
                    if gaps > jokers:
                        break
        return [card for card, _ in unplaced]

    def _place(
        self, waiting: Cards, spans: tuple[Span, ...], done: list[Placement], mutations: int
    ) -> Iterator[list[Placement]]:
        """The placings of the waiting cards that use just so many Mutations."""
        position = (waiting, spans, mutations, sum(distance(card, at) > 0 for card, _, at, *_ in done))
        if position in self.tried:
            return
        self.tried.add(position)
        if not waiting:
            yield from [] if mutations else [done]
            return
        self.stuck = min(self.stuck, waiting, key=len)
        for number, path in self._paths(waiting[0], spans, mutations > 0):
            span = spans[number]
            grown = span._replace(low=min(span.low, path[-1]), high=max(span.high, path[-1]))
            for bridge, rest in self._bridges(waiting[1:], span, path[:-1], mutations > 0):
                laid = [
                    (card, number, at, 0, span.kind, span.colour, False)
                    for (card, _), at in zip((*bridge, waiting[0]), path, strict=True)
                ]
                left = mutations - sum(distance(card, at) > 0 for card, _, at, *_ in laid)
                if left >= 0 and not self.table.refusal_of_laying(self.step, done + laid):
                    yield from self._place(
                        rest, (*spans[:number], grown, *spans[number + 1 :]), done + laid, left
                    )

    def _paths(self, card: Written, spans: Sequence[Span], mutated: bool) -> list[tuple[int, range]]:
        """Each meld and positions beyond it in the last of which the card fits, the shortest first."""
        self.table.forks.effort += ACE * len(self.numbers)
        paths = [
            (number, end[: gap + 1])
            for number in self.numbers
            for end in _ends(spans[number])
            for gap, at in enumerate(end[:1] if card == (JOKER, "") else end)
            if _fits(card, spans[number], at, mutated)
        ]
        return sorted(paths, key=lambda path: len(path[1]))

    def _bridges(self, cards: Cards, span: Span, gap: range, mutated: bool) -> Iterator[tuple[Cards, Cards]]:
        """Each choice of cards to fill a gap, and those left over; none once the effort is spent."""
        self.table.forks.effort += len(cards)
        if self.table.forks.effort > self.most_effort:
            return
        if not gap:
            yield (), cards
            return
        for card in dict.fromkeys(cards):
            if _fits(card, span, gap[0], mutated):
                index = cards.index(card)
                for bridge, rest in self._bridges(cards[:index] + cards[index + 1 :], span, gap[1:], mutated):
                    yield (card, *bridge), rest

    def _refused(self, card: int, shortfall: int) -> IllegalStepError:
        """The card fits nowhere, unless the seat may lay off nothing at all."""
        step, refusal = self.step, Refusal.DOES_NOT_PLAY.value
        for number in self.numbers[:1]:
            at = next(at for end in _ends(self.spans[number]) for at in end)
            refusal = self.table.refusal_of_laying(step, [(card, number, at, 0, 0, 0, False)]) or refusal
        if refusal == Refusal.DOES_NOT_PLAY and not self.table["down"][index_of(step.seat)]:
            refusal = Refusal.NOT_DOWN
        rule = rule_for(refusal, step.seat, self.table.names[card])
        if step.verb == "meld" and refusal == Refusal.DOES_NOT_PLAY:
            rule = f"{rule_for(Refusal.MELD_TOO_SHORT, None, None)} As a lay-off, {rule}"
        return IllegalStepError(step, rule, shortfall if refusal == Refusal.DOES_NOT_PLAY else 0)


def _ends(span: Span) -> list[range]:
    """The positions beyond each end of a meld, the nearest first."""
    if span.kind == MeldKind.SET:
        return [range(span.low, span.low + 1)]
    return [range(span.high + 1, ACE + 1), range(span.low - 1, LOW_ACE - 1, -1)]


def _fits(written: Written, span: Span, position: int, mutated: bool) -> bool:
    """By rank and colour alone. The engine has the last word."""
    card, meaning = written
    if distance(card, position) > mutated:
        return False
    if span.kind == MeldKind.RUN and card != JOKER and card % 4 != span.colour:
        return False
    return not meaning or means(meaning, span.kind, position, span.colour)
