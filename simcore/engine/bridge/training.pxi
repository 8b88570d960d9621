# Games played to learn from, or to hear the critic on. `Engine` is the typed face.

NETWORK = {
    "width": WIDTH, "random_rows": RANDOM_ROWS, "shared_rows": SHARED_ROWS, "card_rows": CARD_ROWS, "sure": SURE
}


cdef class TapedRoom(Room):
    cdef Tape* tape

    cdef void load(self, const int16_t[:, ::1] weights, int pupils) except *:
        if weights.shape[0] != card_row(FIRST_KIND + self.rules.setup.kinds, 0) or weights.shape[1] != WIDTH:
            raise ValueError("These weights were laid out for another deck.")
        self.tape = self.game.tape = <Tape*>malloc(sizeof(Tape))
        if self.tape == NULL:
            raise MemoryError
        self.tape.game, self.tape.weights, self.tape.pupils = self.game, &weights[0, 0], pupils

    def __dealloc__(self):
        free(self.tape)


def learn_games(
    Rules rules, uint64_t seed, uint64_t first, uint64_t end, const int16_t[:, ::1] weights, int pupils, dict method,
    int32_t[:, ::1] slopes,
):
    """Adds what the seats in `pupils` and the critic learn from these games to `slopes`."""
    cdef TapedRoom room = TapedRoom(rules)
    cdef uint64_t key, game = first
    room.load(weights, pupils)
    room.tape.method = method
    with nogil:
        for game in range(first, end):
            key = game_key(seed, game)
            start_tape(room.tape, subkey(key, 0))  # the rounds' keys start at 1
            play_game(room.game, key, NULL, 0)
            learn_from_tape(room.game, &slopes[0, 0])
            if room.memory.interrupted:
                break
    room.raise_if_interrupted(seed, game)


def judge_game(Rules rules, uint64_t seed, uint64_t game, const int16_t[:, ::1] weights):
    """One game's raw events, and between its exchanges the events told so far with each seat's chance."""
    cdef TapedRoom room = TapedRoom(rules, checked=True, told=True)  # checked, so that every seat is watched
    cdef const Frame* frame
    cdef int index, seat
    room.load(weights, 0)
    start_tape(room.tape, 0)
    with nogil:
        play_game(room.game, game_key(seed, game), NULL, 0)
    room.raise_if_interrupted(seed, game)
    verdicts = []
    for index in range(room.tape.count):
        frame = &room.tape.frames[index]
        if frame.events >= 0:
            chances = [frame.verdict.chances[WINNING][seat] for seat in range(rules.setup.players)]
            verdicts.append((frame.events, chances))
    return room.events(), verdicts


def use_wide_vectors(bint wanted):
    """Turns the processor's wider instructions off, or on again. No result depends on them."""
    global uses_wide_vectors
    uses_wide_vectors = wanted and has_wide_vectors()
