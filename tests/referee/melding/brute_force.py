"""Every way to lay cards, tried one by one."""

from collections import Counter
from itertools import combinations, product

from referee.cards.deck import COLOURS, RANKS, is_regular, rank_of
from referee.melding.calls import KINDS
from referee.melding.melds import SMALLEST_EXTRA_MELD, Meld, stretches, taken_ranks


def sets_in(hand, size):
    for rank in RANKS:
        alike = sorted(card for card in hand.elements() if rank_of(card) == rank)
        for jokers in range(min(hand["Joker"], size - 1) + 1):
            for cards in sorted(set(combinations(alike, size - jokers))):
                yield (rank,) * size, None, [*cards, *["Joker"] * jokers]


def sequences_in(hand, size, colour, ace):
    wild = ["Joker"] if hand["Joker"] else []
    by_rank = {rank: [rank + each for each in colour or COLOURS if rank + each in hand] for rank in RANKS}
    for ranks in stretches(size, ace):
        held = [by_rank[rank] for rank in ranks]
        if held.count([]) > hand["Joker"]:
            continue
        for cards in product(*(choices + wild for choices in held)):
            if cards.count("Joker") <= min(hand["Joker"], size - 1):
                yield ranks, colour, list(cards)


class Search:
    """What one seat could lay under a call. Hands are Counters, and `melds` is all that is on the table."""

    def __init__(self, seat, call, rulings):
        self.seat, self.call, self.rulings = seat, call, rulings
        self.ace = rulings["ace"]
        # The melds with the fewest ways come first, so that dead ends show early.
        self.needed = sorted(
            call.needed, key=lambda need: (("set", "run", "straight").index(need[0]), -need[1])
        )

    def new_melds(self, hand, melds, kind, size):
        """Each (meld, cards) of one kind and size that the seat may add."""
        if sum(meld.owner == self.seat and meld.kind == kind for meld in melds) >= self.call.limits[kind]:
            return
        taken = taken_ranks(melds, self.seat, self.rulings["distinct_sets"])
        if kind == "set":
            found = (option for option in sets_in(hand, size) if option[0][0] not in taken)
        else:
            colours = COLOURS if kind == "run" else [None]
            found = (option for colour in colours for option in sequences_in(hand, size, colour, self.ace))
        for ranks, colour, cards in found:
            yield Meld(self.seat, kind, ranks, colour), cards

    def openings(self, hand, melds, needed=None, after=()):
        """Each (hand, melds) left by meeting the call exactly. A longer meld is one of these, laid off on."""
        needed = list(self.needed) if needed is None else needed
        if not needed:
            yield hand, melds
            return
        for meld, cards in self.new_melds(hand, melds, *needed[0]):
            if tuple(cards) >= after:  # like melds are tried in one order only
                floor = tuple(cards) if needed[1:2] == needed[:1] else ()
                yield from self.openings(hand - Counter(cards), (*melds, meld), needed[1:], floor)

    def moves(self, hand, melds):
        """Each (hand, melds) that one lay-off or one further meld leaves a seat that is down."""
        for number, meld in enumerate(melds):
            for card in hand:
                for end in meld.ends_for(card, self.ace):
                    longer = meld.extended(end, self.ace)
                    yield hand - Counter([card]), (*melds[:number], longer, *melds[number + 1 :])
        for kind in KINDS:
            for meld, cards in self.new_melds(hand, melds, kind, SMALLEST_EXTRA_MELD):
                yield hand - Counter(cards), (*melds, meld)

    def outcomes(self, hand, melds, down):
        """Every hand that the seat could be left with once down."""
        hand = Counter({card: count for card, count in hand.items() if is_regular(card) or card == "Joker"})
        seen = set()

        def explore(hand, melds):
            position = (frozenset(hand.items()), frozenset(Counter(melds).items()))
            if position not in seen:
                seen.add(position)
                yield hand
                for move in self.moves(hand, melds):
                    yield from explore(*move)

        for start in [(hand, tuple(melds))] if down else self.openings(hand, tuple(melds)):
            yield from explore(*start)

    def fewest_left(self, hand, melds, down):
        """The smallest hand that laying can leave, or None if the seat cannot set down."""
        sizes = set()
        for left in self.outcomes(hand, melds, down):
            sizes.add(left.total())
            if not left:
                break
        return min(sizes, default=None)
