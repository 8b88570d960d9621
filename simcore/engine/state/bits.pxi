# Masks. A regular card is bit 4 * position + colour, so each rank is one nibble. Positions 1 to 13
# are 2 to ace; position 0 is the ace at the foot of a sequence. A "rank mask" marks a nibble's
# lowest bit, and "rank counts" keep a small number in each nibble.

from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef extern from "bits.h" nogil:
    ctypedef unsigned long long KindSet  # really 128 bits: one per kind of card
    const uint64_t EACH_RANK
    int lowest_bit(uint64_t bits) noexcept
    int highest_bit(uint64_t bits) noexcept
    int lowest_kind(KindSet kinds) noexcept
    int pop_kind(KindSet* kinds) noexcept
    KindSet kind_bit(int kind) noexcept
    KindSet kinds_if(KindSet kinds, int condition) noexcept
    uint64_t bits_if(uint64_t bits, int condition) noexcept
    void wipe(void* start, size_t size) noexcept
    bint rarely(bint condition) noexcept


cdef inline uint64_t bit(int index) noexcept nogil:
    return (<uint64_t>1) << index


cdef inline uint64_t real_ranks() noexcept nogil:
    return EACH_RANK & (bit(56) - bit(4))


cdef inline int rank_at(int position) noexcept nogil:
    return position if position else ACE


cdef inline uint64_t faces_of_rank(int rank) noexcept nogil:
    return (<uint64_t>15) << (4 * rank)


cdef inline uint64_t faces_of(uint64_t ranks) noexcept nogil:
    return ranks * 15


cdef inline uint64_t ranks_of(uint64_t faces) noexcept nogil:
    faces |= faces >> 2
    return (faces | faces >> 1) & EACH_RANK


cdef inline uint64_t at_least(uint64_t counts, int least) noexcept nogil:
    """The rank mask of the nibbles that hold `least` or more, for `least` in 0 .. 15."""
    cdef uint64_t low = counts & (7 * EACH_RANK)
    if least <= 8:
        return ((low + (8 - least) * EACH_RANK) | counts) >> 3 & EACH_RANK
    return ((low + (16 - least) * EACH_RANK) & counts) >> 3 & EACH_RANK


cdef inline int count_ranks(uint64_t ranks) noexcept nogil:
    return <int>((ranks * EACH_RANK) >> 60)


cdef inline int count_of(uint64_t counts, int rank) noexcept nogil:
    return <int>(counts >> (4 * rank) & 15)


cdef inline uint64_t window_counts(uint64_t ranks, int length) noexcept nogil:
    """At each position, how many of the `length` positions from there up are in `ranks`."""
    cdef uint64_t counts = 0
    cdef int step
    for step in range(length):
        counts += ranks >> (4 * step)
    return counts


cdef inline int pop_bit(uint64_t* bits) noexcept nogil:
    cdef int index = lowest_bit(bits[0])
    bits[0] &= bits[0] - 1
    return index


cdef inline int pop_card(KindSet* kinds) noexcept nogil:
    """Takes the first kind out of a set, as a card."""
    return FIRST_KIND + pop_kind(kinds)


cdef inline int sum_ranks(uint64_t counts) noexcept nogil:
    cdef uint64_t each_byte = 0x0101010101010101ULL
    return <int>(((counts & 15 * each_byte) + (counts >> 4 & 15 * each_byte)) * each_byte >> 56)
