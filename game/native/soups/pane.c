#include "pane.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

typedef Half Halves[BAND][2];

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Half){__VA_ARGS__})
#endif

/* Rows -1 and BAND come from the next band. At the pane's top and bottom they are spoiled anyway. */
INLINE Half row_at(Halves rows, int y, int half) {
    if (y < 0) return SHUFFLE(rows[BAND - 1][!half], rows[BAND - 1][half], 3, 4, 5, 6);
    if (y == BAND) return SHUFFLE(rows[0][half], rows[0][!half], 1, 2, 3, 4);
    return rows[y][half];
}

INLINE void sum_half(RowSums *sums, Halves rows, int y, int half) {
    const Half row = row_at(rows, y, half);
    sum_row(sums, (Lanes[]){(Lanes)(row << 1), (Lanes)row, (Lanes)(row >> 1)});
}

INLINE void step_by_counts(const BitRule *rule, Halves from, Halves to, int half) {
    RowSums sums[BAND + 2];
    sum_half(&sums[0], from, -1, half);
    sum_half(&sums[1], from, 0, half);
#pragma GCC unroll 8
    for (int y = 0; y < BAND; y++) {
        sum_half(&sums[y + 2], from, y + 1, half);
        to[y][half] = (Half)next_cells(rule, &sums[y], &sums[y + 1], &sums[y + 2]);
    }
}

INLINE void step_by_table(const Lookup *lookup, Halves from, Halves to, int half) {
    Sides sides[BAND + 2];
    uint32_t next[BAND][LANES];
#pragma GCC unroll 10
    for (int y = -1; y <= BAND; y++) {
        const Half row = row_at(from, y, half);
        STORE_LANES(sides[y + 1].left, (Lanes)(row << 1));
        STORE_LANES(sides[y + 1].right, (Lanes)(row >> 1));
    }
    for (int y = 0; y < BAND; y += LOOKUP_ROWS) lookup->rows(lookup, sides + y, ALL_LANES, next + y);
    for (int y = 0; y < BAND; y++) to[y][half] = (Half)load_lanes(next[y]);
}

INLINE void add_to_trace(Pane *restrict trace, const Pane *restrict pane) {
    for (int y = 0; trace && y < BAND; y++)
        for (int half = 0; half < 2; half++)
            ((Half *)trace->rows[y])[half] |= ((const Half *)pane->rows[y])[half];
}

INLINE void advance_halves(const Stepper *stepper, Pane *pane, int generations, Pane *trace,
                           const Method method) {
    Pane spare, *from = pane, *to = &spare;
    add_to_trace(trace, from);
    for (; generations; generations--) {
        Half(*before)[2] = (Half(*)[2])from->rows, (*after)[2] = (Half(*)[2])to->rows;
#pragma GCC unroll 2
        for (int half = 0; half < 2; half++) {
            if (method == BY_TABLE)
                step_by_table(&stepper->lookup, before, after, half);
            else
                step_by_counts(method == BY_LIFE ? NULL : &stepper->counts, before, after, half);
        }
        add_to_trace(trace, to);
        Pane *done = to;
        to = from;
        from = done;
    }
    if (from != pane) *pane = *from;
}

#define DEFINE_ADVANCE(target, name, method)                                                    \
    target static void name(const Stepper *stepper, Pane *pane, int generations, Pane *trace) { \
        advance_halves(stepper, pane, generations, trace, method);                              \
    }

DEFINE_ADVANCE(, life_plain, BY_LIFE)
DEFINE_ADVANCE(, counts_plain, BY_COUNTS)
DEFINE_ADVANCE(, table_plain, BY_TABLE)
DEFINE_ADVANCE(AVX2, life_avx2, BY_LIFE)
DEFINE_ADVANCE(AVX2, counts_avx2, BY_COUNTS)
DEFINE_ADVANCE(AVX2, table_avx2, BY_TABLE)
DEFINE_ADVANCE(AVX512, counts_avx512, BY_COUNTS)

#ifdef __x86_64__
/* Truth tables of three inputs. */
enum { ODD = 0x96, MAJORITY = 0xE8 };

#define LOGIC _mm512_ternarylogic_epi64

/* The lowest and the second bit of each sum of three cells in a row. */
typedef struct {
    __m512i low, high;
} Triples;

AVX512 INLINE Triples triples_of(__m512i row) {
    const __m512i left = _mm512_add_epi64(row, row), right = _mm512_srli_epi64(row, 1);
    return (Triples){LOGIC(left, right, row, ODD), LOGIC(left, right, row, MAJORITY)};
}

/* A 3x3 holds ones + 2 * (carry + twos) + 4 * fours cells. The last three tables were found by trying all:
 * together they ask whether that is 3, or 4 with the cell itself. */
AVX512 INLINE __m512i next_life(Triples above, Triples own, Triples below, __m512i cells) {
    const __m512i ones = LOGIC(above.low, own.low, below.low, ODD);
    const __m512i carry = LOGIC(above.low, own.low, below.low, MAJORITY);
    const __m512i twos = LOGIC(above.high, own.high, below.high, ODD);
    const __m512i fours = LOGIC(above.high, own.high, below.high, MAJORITY);
    return LOGIC(ones, LOGIC(carry, twos, fours, 0x94), LOGIC(carry, twos, cells, 0x82), 0x42);
}

/* Life is what most searches run, and here its whole pane is eight registers. */
AVX512 static void life_avx512(const Stepper *stepper, Pane *pane, int generations, Pane *trace) {
    (void)stepper;
    __m512i rows[BAND];
#pragma GCC unroll 8
    for (int y = 0; y < BAND; y++) rows[y] = _mm512_load_si512(pane->rows[y]);
    for (;; generations--) {
#pragma GCC unroll 8
        for (int y = 0; y < BAND; y++)
            if (trace) _mm512_store_si512(trace->rows[y], rows[y] | _mm512_load_si512(trace->rows[y]));
        if (!generations) break;
        Triples sums[BAND + 2];
#pragma GCC unroll 8
        for (int y = 0; y < BAND; y++) sums[y + 1] = triples_of(rows[y]);
        const Triples first = sums[1], last = sums[BAND];
        sums[0] = (Triples){_mm512_alignr_epi64(last.low, last.low, PANE_BANDS - 1),
                            _mm512_alignr_epi64(last.high, last.high, PANE_BANDS - 1)};
        sums[BAND + 1] = (Triples){_mm512_alignr_epi64(first.low, first.low, 1),
                                   _mm512_alignr_epi64(first.high, first.high, 1)};
#pragma GCC unroll 8
        for (int y = 0; y < BAND; y++) rows[y] = next_life(sums[y], sums[y + 1], sums[y + 2], rows[y]);
    }
#pragma GCC unroll 8
    for (int y = 0; y < BAND; y++) _mm512_store_si512(pane->rows[y], rows[y]);
}
#else
#define life_avx512 life_plain
#endif

void stepper_init(Stepper *stepper, const Settings *settings) {
    Advance *const by_method[][3] = {
        [BY_LIFE] = {life_plain, life_avx2, life_avx512},
        [BY_COUNTS] = {counts_plain, counts_avx2, counts_avx512},
        [BY_TABLE] = {table_plain, table_avx2, table_avx2},
    };
    stepper->kernel = settings->kernel;
    stepper->advance =
        by_method[prepare_rule(settings, 0, &stepper->counts, &stepper->lookup)][settings->kernel];
}

Box pane_bounds(const Pane *pane) {
    uint64_t bands[PANE_BANDS] = {0}, columns = 0;
    for (int row = 0; row < BAND; row++)
        for (int band = 0; band < PANE_BANDS; band++) bands[band] |= pane->rows[row][band];
    unsigned used = 0;
    for (int band = 0; band < PANE_BANDS; band++) {
        columns |= bands[band];
        used |= (unsigned)(bands[band] != 0) << band;
    }
    if (!used) return (Box){0};
    int top = BAND * __builtin_ctz(used), bottom = BAND * (32 - __builtin_clz(used));
    while (!PANE_ROW(pane, top)) top++;
    while (!PANE_ROW(pane, bottom - 1)) bottom--;
    return box_of_rows(columns, top, bottom);
}
