# The memory for one game at a time. Each call into the engine has a `Workspace` of its own.

cdef class Workspace:
    cdef Game* games  # the game itself, three for `search`, and one for the peeking check
    cdef Game* game
    cdef Tally tally
    cdef Tally spare_tally
    cdef Memory memory
    cdef Audit audit
    cdef Log log
    cdef Ledger ledger
    cdef Pairing pairing
    cdef Lifts lifts
    cdef Rules rules
    cdef object failure  # of a policy's Python function

    def __cinit__(self, Rules rules, bint checked=False, bint peeking=False, bint told=False):
        cdef int index, count = 5 if rules.setup.remembers or peeking else 1
        self.rules = rules
        self.game = self.games = <Game*>malloc(count * sizeof(Game))
        if self.games == NULL:
            raise MemoryError
        for index in range(count):
            memset(&self.games[index], 0, <char*>&self.games[0].table.steps[1] - <char*>self.games)
            self.games[index].tally = &self.spare_tally if index else &self.tally
        seat_players(self.game, rules.setup)
        if rules.setup.remembers:
            self.game.memory, self.memory.workspace = &self.memory, <void*>self
            self.memory.blind, self.memory.imagined = &self.games[1], &self.games[2]
            self.memory.playout = &self.games[3]
        if checked or peeking:
            self.game.audit = &self.audit
            self.audit.rearranged = &self.games[4] if peeking else NULL
        if rules.setup.paired_size:
            self.game.pairing = &self.pairing
        if told:
            self.game.log = &self.log

    def __dealloc__(self):
        free(self.games)
        free(self.log.events)
        free(self.ledger.entries)
        free(self.lifts.rounds)

    cdef void count_lifts(self) except *:
        self.lifts.rounds = <RoundLifts*>malloc(self.game.setup.rounds * sizeof(RoundLifts))
        if self.lifts.rounds == NULL:
            raise MemoryError
        self.game.lifts = &self.lifts

    cdef int raise_if_interrupted(self, uint64_t seed, uint64_t game) except -1:
        if self.failure is not None:
            raise self.failure.at(seed, game) if hasattr(self.failure, "at") else self.failure
        return -1 if self.memory.interrupted else 0

    def events(self):
        """The log so far, as (what, seat, card, four details)."""
        cdef const Event* event
        cdef size_t index
        if self.log.out_of_memory:
            raise MemoryError
        told = []
        for index in range(self.log.count):
            event = &self.log.events[index]
            a, b, c, d = event.details[0], event.details[1], event.details[2], event.details[3]
            told.append((event.what, event.seat, event.card, a, b, c, d))
        return told


cdef class Rules:
    """A compiled scenario."""

    cdef Setup* setup
    cdef Arena arena
    cdef list weights  # by seat; the Setup points into them
    cdef list python_players  # by seat, for those that decide in Python

    def __cinit__(self, dict plan):
        self.setup = <Setup*>malloc(sizeof(Setup))
        if self.setup == NULL:
            raise MemoryError
        self.arena = Arena()
        compile_setup(self.setup, plan, self.arena)
        self.weights = [policy["weights"] for policy in plan["policies"]]
        self.python_players = [policy["python"] for policy in plan["policies"]]

    def __dealloc__(self):
        free(self.setup)
