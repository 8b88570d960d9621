"""The Mr. Face loop. `engine.py` is its typed face."""

from libc.limits cimport INT_MIN
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy, memset

include "../engine/random.pxi"
include "state.pxi"
include "cards.pxi"
include "face.pxi"
include "game.pxi"

SIZES = {
    "seats": MAX_SEATS,
    "cards": THEME_CARDS,
    "rivals": RIVALS,
    "tie_breaks": MAX_TIE_BREAKS,
    "columns": DECK_SHORT + 1,
    "shift_unit": SHIFT_UNIT,
    "shift_step": SHIFT_STEP,
    "shift_steps": SHIFT_STEPS,
}


cdef class Loop:
    """Plays games under one setup. It never changes, so threads may share it."""

    cdef Setup setup

    def __init__(self, dict setup):
        self.setup = setup

    def play(self, uint64_t seed, const int64_t[::1] games, int32_t[:, ::1] rows, int32_t[:, ::1] points):
        """Fill one row of `rows` and of `points` per game, with the GIL released."""
        cdef GameState state
        cdef Py_ssize_t index
        with nogil:
            for index in range(games.shape[0]):
                set_up(&self.setup, &state, seed, games[index])
                play_game(&self.setup, &state, &rows[index, 0])
                memcpy(&points[index, 0], state.points, self.setup.players * sizeof(int))

    def final_table(self, uint64_t seed, uint64_t game):
        """Where every card lies, and what every seat did, when a game ends."""
        cdef GameState state
        cdef int32_t row[DECK_SHORT + 1]
        set_up(&self.setup, &state, seed, game)
        play_game(&self.setup, &state, row)
        players = self.setup.players
        return {
            "deck": cards_of(&state.deck),
            "discards": cards_of(&state.discards),
            "hands": [cards_of(&state.hands[seat]) for seat in range(players)],
            "point_cards": [cards_of(&state.point_cards[seat]) for seat in range(players)],
            "counters_left": state.counters_left,
            "points": list(state.points)[:players],
            "as_maker": list(state.as_maker)[:players],
            "as_guesser": list(state.as_guesser)[:players],
            "decoys_picked": list(state.decoys_picked)[:players],
        }


cdef list cards_of(const Pile* pile):
    return [pile.cards[index] for index in range(pile.size)]
