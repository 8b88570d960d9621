/* The learned player's arithmetic: one hidden layer for each seat, in integers.

   Each feature names a row of weights. A seat's hidden layer is the clipped sum of the table's rows and its own.
   An option's score is a sum of one or more terms, each a seat's hidden layer times the sum of the term's rows.
   The loops are compiled once for each instruction set, and give the same integers under all. */
#include <stdint.h>

enum {
    WIDTH = 32,      /* weights in a row */
    POINT = 8,       /* a weight has this many bits after the point, and a score twice as many */
    CEILING = 1023,  /* of a weight's size, and of a hidden unit */
    UNIT_BITS = 6,
    UNIT = 1 << UNIT_BITS, /* a term's scale when it counts once */
    SEATS = 6,
    LIST_ROWS = 31,
    BATCH = 5,       /* rows that are summed at a go, so that the length of a list is easier to foresee */
    LIST_ROOM = 35,  /* whole batches: past its count, a list has row 0 */
    TERM_ROWS = 4,
    SCORE_TERMS = 1024,
};

typedef struct { uint16_t count, rows[LIST_ROOM]; } RowList;
typedef struct { uint16_t rows[TERM_ROWS], option, seat; int32_t scale; } ScoreTerm; /* row 0 is all zeros */
typedef struct {
    int options, term_count;
    int seats; /* a bit for each seat that a term names */
    RowList table, own[SEATS];
    ScoreTerm terms[SCORE_TERMS]; /* last, so that a copy can stop at those in use */
} Features;

/* Sums are spelled as vectors, because compilers vectorise a loop over a list of rows badly. */
typedef int16_t Shorts __attribute__((vector_size(32), aligned(2), may_alias));
typedef int32_t Ints __attribute__((vector_size(32), aligned(4), may_alias));
typedef union { int16_t at[WIDTH]; Shorts part[2]; } Row;
typedef union { int32_t at[WIDTH]; Ints part[4]; } WideRow;

#define INLINE static inline __attribute__((always_inline))
#define EACH(index, count) for (int index = 0; index < count; index++)

INLINE void add_rows(Shorts *sum, const Row *restrict weights, const RowList *list) {
    const uint16_t *rows = list->rows;
    do {
        EACH(row, BATCH) EACH(i, 2) sum[i] += weights[rows[row]].part[i];
    } while ((rows += BATCH) < list->rows + list->count);
}

INLINE void find_hidden(Row *restrict hidden, const Row *restrict weights, const Features *features) {
    Shorts table[2] = {{0}, {0}};
    add_rows(table, weights, &features->table);
    for (int seats = features->seats; seats; seats &= seats - 1) {
        int seat = __builtin_ctz(seats);
        Shorts sum[2] = {table[0], table[1]};
        add_rows(sum, weights, &features->own[seat]);
        EACH(i, 2) {
            Shorts over = (sum[i] & ~(sum[i] >> 15)) - (int16_t)CEILING;
            hidden[seat].part[i] = (over & (over >> 15)) + (int16_t)CEILING;
        }
    }
}

INLINE void sum_term(Row *restrict sum, const Row *restrict weights, const uint16_t *rows) {
    EACH(i, 2) sum->part[i] = weights[rows[0]].part[i] + weights[rows[1]].part[i] + weights[rows[2]].part[i]
                              + weights[rows[3]].part[i];
}

INLINE void forward(const Row *restrict weights, const Features *features, int64_t *restrict scores) {
    Row hidden[SEATS], sum;
    int64_t score = 0;
    find_hidden(hidden, weights, features);
    for (int index = 0, option = 0; index < features->term_count; index++) {
        const ScoreTerm *term = &features->terms[index];
        int32_t product = 0;
        sum_term(&sum, weights, term->rows);
        EACH(i, WIDTH) product += hidden[term->seat].at[i] * sum.at[i];
        score = (score & -(int64_t)(term->option == option)) + (int64_t)product * term->scale;
        option = term->option;
        scores[option] = score >> UNIT_BITS;
    }
}

INLINE void add_to_rows(WideRow *restrict gradient, const uint16_t *rows, int count, const WideRow *change) {
    EACH(row, count) if (rows[row]) EACH(i, 4) gradient[rows[row]].part[i] += change->part[i];
}

INLINE void backward(const Row *restrict weights, const Features *features, const int *errors,
                     WideRow *restrict gradient) {
    const int half = 1 << (POINT - 1);
    Row hidden[SEATS], sum;
    WideRow hidden_gradient[SEATS], table = {{0}}, change;
    find_hidden(hidden, weights, features);
    EACH(seat, SEATS) EACH(i, 4) hidden_gradient[seat].part[i] = table.part[0];
    for (const ScoreTerm *term = features->terms; term < features->terms + features->term_count; term++) {
        int32_t error = errors[term->option] * term->scale / UNIT;
        if (!error) continue;
        sum_term(&sum, weights, term->rows);
        EACH(i, WIDTH) change.at[i] = (error * hidden[term->seat].at[i] + half) >> POINT;
        EACH(i, WIDTH) hidden_gradient[term->seat].at[i] += (error * sum.at[i] + half) >> POINT;
        add_to_rows(gradient, term->rows, TERM_ROWS, &change);
    }
    for (int seats = features->seats; seats; seats &= seats - 1) {
        int seat = __builtin_ctz(seats);
        const int16_t *units = hidden[seat].at;
        EACH(i, WIDTH) change.at[i] = hidden_gradient[seat].at[i] & -((units[i] > 0) & (units[i] < CEILING));
        EACH(i, 4) table.part[i] += change.part[i];
        add_to_rows(gradient, features->own[seat].rows, features->own[seat].count, &change);
    }
    add_to_rows(gradient, features->table.rows, features->table.count, &table);
}

#ifdef __x86_64__
#define WIDE __attribute__((target("avx2")))
#define has_wide_vectors() __builtin_cpu_supports("avx2")
#else
#define WIDE
#define has_wide_vectors() 0
#endif

static int uses_wide_vectors;

WIDE static void wide_forward(const Row *weights, const Features *features, int64_t *scores) {
    forward(weights, features, scores);
}

WIDE static void wide_backward(const Row *weights, const Features *features, const int *errors, WideRow *gradient) {
    backward(weights, features, errors, gradient);
}

static void score_options(const int16_t *weights, const Features *features, int64_t *scores) {
    if (uses_wide_vectors) wide_forward((const Row *)weights, features, scores);
    else forward((const Row *)weights, features, scores);
}

/* Adds to `gradient` how each weight moves the scores, with each option's counted `errors[option]` times. */
static void add_gradient(const int16_t *weights, const Features *features, const int *errors, int32_t *gradient) {
    if (uses_wide_vectors) wide_backward((const Row *)weights, features, errors, (WideRow *)gradient);
    else backward((const Row *)weights, features, errors, (WideRow *)gradient);
}

#undef INLINE
#undef EACH
#undef WIDE
