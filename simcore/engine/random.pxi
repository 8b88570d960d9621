# Keyed random streams. The generator is SplitMix64 (Steele, Lea and Flood, 2014): one word of
# state, so that every (seed, game, round, purpose) can have a stream of its own for nothing.

from libc.stdint cimport uint64_t

cdef extern from *:
    """
    static inline uint64_t high_product(uint64_t a, uint64_t b) {
        return (uint64_t)(((unsigned __int128)a * b) >> 64);
    }
    """
    uint64_t high_product(uint64_t a, uint64_t b) noexcept nogil


cdef struct Stream:
    uint64_t state


cdef inline uint64_t scramble(uint64_t word) noexcept nogil:
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL
    return word ^ (word >> 31)


cdef inline uint64_t subkey(uint64_t key, uint64_t index) noexcept nogil:
    """The key of one game within a seed, of one round within a game, and so on."""
    return scramble(key + (index + 1) * 0x9E3779B97F4A7C15ULL)


cdef inline uint64_t game_key(uint64_t seed, uint64_t game) noexcept nogil:
    return subkey(scramble(seed), game)


cdef inline uint64_t next_word(Stream* stream) noexcept nogil:
    stream.state += 0x9E3779B97F4A7C15ULL
    return scramble(stream.state)


cdef inline int below(Stream* stream, int bound) noexcept nogil:
    """Uniform on 0 .. bound - 1, to within bound / 2**64."""
    return <int>high_product(next_word(stream), bound)
