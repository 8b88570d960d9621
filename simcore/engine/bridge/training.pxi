# Games played to learn from, or to hear the critic on. `Engine` is the typed face.

NETWORK = {
    "width": WIDTH, "random_rows": RANDOM_ROWS, "shared_rows": SHARED_ROWS, "card_rows": CARD_ROWS, "sure": SURE
}


cdef class TrajectoryRoom(Workspace):
    cdef Trajectory* trajectory

    cdef void load(self, const int16_t[:, ::1] weights, int learners, practised) except *:
        cdef int kind
        if weights.shape[0] != card_row(FIRST_KIND + self.rules.setup.kinds, 0) or weights.shape[1] != WIDTH:
            raise ValueError("These weights were laid out for another deck.")
        self.trajectory = self.game.trajectory = <Trajectory*>malloc(sizeof(Trajectory))
        if self.trajectory == NULL:
            raise MemoryError
        self.trajectory.game, self.trajectory.weights, self.trajectory.learners = self.game, &weights[0, 0], learners
        memset(&self.trajectory.practice, 0, sizeof(Practice))
        for kind in range(self.rules.setup.kinds):
            if kind in practised:
                self.trajectory.practice.practised[self.trajectory.practice.kinds] = FIRST_KIND + kind
                self.trajectory.practice.kinds += 1

    def __dealloc__(self):
        free(self.trajectory)


def learn_games(
    Rules rules, uint64_t seed, uint64_t first, uint64_t end, const int16_t[:, ::1] weights, int learners,
    dict method, practised, int32_t[:, ::1] gradient,
):
    """Adds what the seats in `learners` and the critic learn from these games to `gradient`.

    With kinds of card to be `practised`, the games are practice.
    """
    cdef TrajectoryRoom room = TrajectoryRoom(rules)
    cdef uint64_t key, game = first
    room.load(weights, learners, practised)
    room.trajectory.method = method
    with nogil:
        for game in range(first, end):
            key = game_key(seed, game)
            start_trajectory(room.trajectory, subkey(key, 0))  # the rounds' keys start at 1
            play_game(room.game, key, NULL, 0)
            if is_practice(room.trajectory):
                learn_from_practice(room.game, &gradient[0, 0])
            else:
                learn_from_game(room.game, &gradient[0, 0])
            if room.memory.interrupted:
                break
    room.raise_if_interrupted(seed, game)


def try_cards(
    Rules rules, uint64_t seed, uint64_t first, const int16_t[:, ::1] weights, dict method, practised,
    int64_t[:, ::1] gains,
):
    """Adds to `gains`, by game and kind, what the `practised` cards gain when every seat plays its best."""
    cdef TrajectoryRoom room = TrajectoryRoom(rules)
    cdef uint64_t key, index = 0
    room.load(weights, (1 << rules.setup.players) - 1, practised)
    room.trajectory.method = method
    room.trajectory.method.leaning, room.trajectory.practice.is_trial = 0, True
    with nogil:
        for index in range(<uint64_t>gains.shape[0]):
            key = game_key(seed, first + index)
            start_trajectory(room.trajectory, subkey(key, 0))
            play_game(room.game, key, NULL, 0)
            add_gains(room.game, &gains[index, 0])
            if room.memory.interrupted:
                break
    room.raise_if_interrupted(seed, first + index)


def judge_game(Rules rules, uint64_t seed, uint64_t game, const int16_t[:, ::1] weights):
    """One game's raw events, and between its exchanges the events told so far with each seat's chance."""
    cdef TrajectoryRoom room = TrajectoryRoom(rules, checked=True, told=True)  # checked, so that every seat is watched
    cdef const Frame* frame
    cdef int index, seat
    room.load(weights, 0, ())
    start_trajectory(room.trajectory, 0)
    with nogil:
        play_game(room.game, game_key(seed, game), NULL, 0)
    room.raise_if_interrupted(seed, game)
    predictions = []
    for index in range(room.trajectory.count):
        frame = &room.trajectory.frames[index]
        if frame.events >= 0:
            chances = [frame.prediction.chances[WINNING][seat] for seat in range(rules.setup.players)]
            predictions.append((frame.events, chances))
    return room.events(), predictions


def use_wide_vectors(bint wanted):
    """Turns the processor's wider instructions off, or on again. No result depends on them."""
    global uses_wide_vectors
    uses_wide_vectors = wanted and has_wide_vectors()
