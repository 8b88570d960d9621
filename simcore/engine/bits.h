/* Bit tricks that Cython cannot spell. They need no more than the baseline instruction set. */
#include <stdint.h>
#include <string.h>

#if !defined(__SIZEOF_INT128__)
#error "faceeater needs GCC or Clang for a 64-bit system; on Windows, install its wheel."
#endif

typedef unsigned __int128 KindSet;

static inline int lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
static inline int highest_bit(uint64_t bits) { return 63 ^ __builtin_clzll(bits); }
static inline KindSet kind_bit(int kind) { return (KindSet)1 << kind; }

static inline int lowest_kind(KindSet kinds) {
    return (uint64_t)kinds ? lowest_bit((uint64_t)kinds) : 64 + lowest_bit((uint64_t)(kinds >> 64));
}

/* Takes the lowest kind out. By halves, since GCC moves a 128-bit sum through memory. */
static inline int pop_kind(KindSet *kinds) {
    const int low = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__, high = !low, kind = lowest_kind(*kinds);
    union { KindSet all; uint64_t half[2]; } rest = {*kinds};
    if (rest.half[low]) rest.half[low] &= rest.half[low] - 1;
    else rest.half[high] &= rest.half[high] - 1;
    *kinds = rest.all;
    return kind;
}

/* All of `kinds` or none, without a branch. */
static inline KindSet kinds_if(KindSet kinds, int condition) { return kinds & -(KindSet)(condition != 0); }
static inline uint64_t bits_if(uint64_t bits, int condition) { return bits & -(uint64_t)(condition != 0); }

/* Zeros by the C library. Told a size of some hundred bytes, GCC uses an instruction that is slow to start. */
static inline void wipe(void *start, size_t size) {
    __asm__("" : "+r"(size));
    memset(start, 0, size);
}

#define EACH_RANK 0x1111111111111111ULL
#define rarely(condition) __builtin_expect(!!(condition), 0)
