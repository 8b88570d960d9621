"""Whether a card, or a whole hand, could be laid this turn.

Trying every order of laying can take hours, so this chooses where melds lie, and then finds cards to
fill them. A *place* is a rank and, in a run, a colour. A *stretch* is some places, and whether a natural card
must lie in one of them.
"""

from collections import Counter

from referee.cards.deck import COLOURS, RANKS, colour_of, is_regular, rank_of
from referee.melding.calls import KINDS
from referee.melding.melds import SMALLEST_EXTRA_MELD, Meld, stretches, taken_ranks


def places_in(meld):
    return [(rank, meld.colour) for rank in meld.ranks]


def fits(card, place):
    rank, colour = place
    return card == "Joker" or (rank_of(card) == rank and colour in (None, colour_of(card)))


def filled(places, hand):
    """Each hand that filling these places can leave."""
    if not places:
        yield hand
        return
    for card in hand:
        if fits(card, places[0]):
            yield from filled(places[1:], hand - Counter([card]))


class Ways:
    def __init__(self, seat, hand, call, rulings):
        self.seat, self.hand, self.call, self.rulings = seat, hand, call, rulings

    def lay(self, card, melds, down):
        """The card lies in a called meld, or in a further one, or ends a chain of lay-offs on the table's.

        A chain on a new meld needs no trying: its last cards would make that meld by themselves.
        """
        needed = [] if down else sorted(self.call.needed, key=lambda need: -need[1])
        cards = self.hand - Counter([card])
        rest = Rest(Counter(filter(is_regular, cards.elements())), cards["Joker"])
        for meld in melds:
            for chain, _ in self.chains(meld):
                if fits(card, chain[-1]) and self.open(rest, [(chain[:-1], False)], melds, needed):
                    return True
        return any(
            self.open(rest, [(places, card == "Joker")], [*melds, meld], others)
            for meld, places, others in self.starts(card, melds, needed)
        )

    def lay_all(self, melds, down, spare):
        """Whether all but `spare` of the hand's cards, which are regular ones and Jokers, could be laid."""
        needed = [] if down else list(self.call.needed)
        naturals = Counter(filter(is_regular, self.hand.elements()))
        uses = {
            card: len(list(self.uses(card, self.hand - Counter([card]), melds, needed))) for card in naturals
        }
        order, seen = sorted(naturals, key=uses.get), set()

        def search(hand, melds, needed, spare):
            position = (frozenset(hand.items()), frozenset(Counter(melds).items()), tuple(needed), spare)
            if spare < 0 or position in seen:
                return False
            seen.add(position)
            card = next((card for card in order if card in hand), "Joker")
            if card not in hand:
                return not needed
            rest = hand - Counter([card])
            laid = any(search(*after, spare) for after in self.uses(card, rest, melds, needed))
            return laid or search(rest, melds, needed, spare - 1)

        return search(self.hand, list(melds), needed, spare)

    def uses(self, card, rest, melds, needed):
        """Each (hand, melds, melds needed) left by laying this card, with as few others as that takes."""
        for number, meld in enumerate(melds):
            for chain, longer in self.chains(meld):
                for left in filled(chain[:-1], rest) if fits(card, chain[-1]) else ():
                    yield left, [*melds[:number], longer, *melds[number + 1 :]], needed
        for meld, places, others in self.starts(card, melds, needed) if card != "Joker" else ():
            for left in filled(places, rest):
                yield left, [*melds, meld], others

    def starts(self, card, melds, needed):
        """Each new meld in which the card has a place, its other places, and the melds still needed."""
        for kind, size, others in self.new_melds(melds, needed):
            for meld in self.shapes(melds, kind, size):
                places = places_in(meld)
                for at, place in enumerate(places[:1] if kind == "set" else places):
                    if fits(card, place):
                        yield meld, places[:at] + places[at + 1 :], others

    def chains(self, meld):
        """The places that lay-offs at one end would fill, up to each in turn, and the meld that they make."""
        ace = self.rulings["ace"]
        for end in meld.openings(ace):
            longer, chain = meld, []
            while end in longer.openings(ace) and not (chain and meld.kind == "set"):
                chain = [*chain, (longer.openings(ace)[end], meld.colour)]
                longer = longer.extended(end, ace)
                yield chain, longer

    def new_melds(self, melds, needed):
        """Each kind and size of meld that the seat may start, and what the call then still needs."""
        for kind, size in dict.fromkeys(needed):
            at = needed.index((kind, size))
            yield kind, size, needed[:at] + needed[at + 1 :]
        for kind in KINDS:
            own = sum(meld.owner == self.seat and meld.kind == kind for meld in melds)
            if own + sum(wanted == kind for wanted, _ in needed) < self.call.limits[kind]:
                yield kind, SMALLEST_EXTRA_MELD, needed

    def shapes(self, melds, kind, size):
        if kind == "set":
            taken = taken_ranks(melds, self.seat, self.rulings["distinct_sets"])
            return [Meld(self.seat, kind, (rank,) * size) for rank in RANKS if rank not in taken]
        colours = COLOURS if kind == "run" else [None]
        ladders = stretches(size, self.rulings["ace"])
        return [Meld(self.seat, kind, ranks, colour) for ranks in ladders for colour in colours]

    def open(self, rest, chosen, melds, needed, after=()):
        """Whether the cards fill the stretches chosen, and the melds needed as well."""
        if not rest.fills([place for places, _ in chosen for place in places]):
            return False
        if not needed:
            return anchors(rest.naturals, [places for places, anchored in chosen if anchored])
        for meld in self.shapes(melds, *needed[0]):
            if (order := (meld.ranks, meld.colour or "")) >= after:  # like melds are tried in one order only
                floor = order if needed[1:2] == needed[:1] else ()
                if self.open(rest, [*chosen, (places_in(meld), True)], [*melds, meld], needed[1:], floor):
                    return True
        return False


class Rest:
    """The hand, less the card asked about."""

    def __init__(self, naturals, jokers):
        self.naturals, self.jokers = naturals, jokers
        self.by_rank = Counter(map(rank_of, naturals.elements()))

    def fills(self, places):
        """Runs take the cards of their colours first, and Jokers go where no natural card is left."""
        wanted = Counter()
        for (rank, colour), count in Counter(places).items():
            wanted[rank] += min(count, self.naturals[rank + colour]) if colour else count
        return (wanted & self.by_rank).total() + self.jokers >= len(places)


def anchors(naturals, melds):
    """Whether each meld can have a natural card of its own.

    That costs no further Joker, since any matching of cards to places can be grown into a largest one.
    """
    return not melds or any(
        anchors(naturals - Counter([card]), melds[1:])
        for card in naturals
        if any(fits(card, place) for place in melds[0])
    )
