# What the engine knows of a verb. Its row in game/language/verbs.py gives the data, and its file in verbs/ the code.

ctypedef int64_t (*Harm)(const View* view, const SeatEffect* effect) noexcept nogil


cdef struct Verb:
    bint two_seats
    bint has_points  # `points` is what the seat scores, once or at each tick
    bint has_limit  # `points` is the most of something instead: never below 0, and endless if not written
    bint ticks  # its `cards` are how long it lasts, which no answer changes
    Harm harm  # what it costs the seat that it falls on, in points; negative for a gain

    # Each of the rest may be NULL.
    # Finishes the effect that it makes on a seat. False if that comes to nothing.
    bint (*finish)(const WrittenEffect* written, const Scope* scope, SeatEffect* effect) noexcept nogil
    # What Reverse Polarity makes of it, once its points are turned round.
    void (*flip)(SeatEffect* effect) noexcept nogil
    # Its value to a bot through other seats. Without it, a second seat gains what the first loses.
    int64_t (*side_value)(const View* view, const SeatEffect* effect, int rival) noexcept nogil
    # Its whole value, in place of `harm` and `side_value`, where those would each do the same long work.
    int64_t (*value)(const View* view, const SeatEffect* effect, int rival) noexcept nogil
    # The price of a card that is kept for it, from its harm at an ordinary table. Without it, that harm.
    int64_t (*price)(int64_t harm) noexcept nogil
    # What a bot must gain by it now, since a better moment may come; as `side_value`, in two-hundredths.
    int64_t (*patience)(const View* view, const SeatEffect* effect, int rival) noexcept nogil
    # In place of all these, for a verb that only changes an attack: adds itself to the answer.
    void (*answer)(const WrittenEffect* written, const Scope* scope, Play* answer) noexcept nogil


cdef Verb VERBS[DO_NOTHING + 1]
for _form, _row in FORMS.items():
    TRAITS[<int>VERB_CODES[_form]] = _row.traits
    VERBS[<int>VERB_CODES[_form]].two_seats = _row.two_seats
    VERBS[<int>VERB_CODES[_form]].has_points = "points" in _row.keys
    VERBS[<int>VERB_CODES[_form]].has_limit = "limit" in _row.keys or "look" in _row.keys


cdef void define_verb(int verb, Landing landing, Harm harm):
    LANDINGS[verb], VERBS[verb].harm = landing, harm


cdef void do_nothing(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    pass


cdef int64_t harm_of_nothing(const View* view, const SeatEffect* effect) noexcept nogil:
    return 0


define_verb(DO_NOTHING, do_nothing, harm_of_nothing)
TRAITS[DO_NOTHING] = WARPABLE
