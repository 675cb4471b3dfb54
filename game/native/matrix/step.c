/* One generation of a matrix. */
#include "matrix.h"

INLINE void sum_words(RowSums *sums, const uint32_t *words) {
    Lanes cells = load_lanes(words);
    Lanes beside[3] = {cells << 1 | load_lanes(words - 1) >> 31, cells,
                       cells >> 1 | load_lanes(words + 1) << 31};
    sum_row(sums, beside);
}

/* Walks down a patch with the sums of three rows in registers, and notes whom its changes wake. */
INLINE void step_patch(const Matrix *matrix, const BitRule *rule, int band, int column, Wakes *wakes) {
    const int phase = store_phase(&matrix->store), top = band_top(matrix, band);
    const int64_t stride = matrix->stride;
    const uint32_t *from = matrix_row(matrix, phase, top) + column * LANES;
    uint32_t *to = matrix_row(matrix, !phase, top) + column * LANES;
    const Column *masks = &matrix->columns[column];
    const Lanes inside = load_lanes(masks->inside), old_top = load_lanes(to);
    const uint32_t *new_top = to;

    RowSums above, row, below;
    sum_words(&above, from - stride);
    sum_words(&row, from);
    Lanes changes = {0}, row_changes = {0};
#pragma GCC unroll 2
    for (int rows = band_bottom(matrix, band) - top; rows > 0; rows--, to += stride) {
        sum_words(&below, from += stride);
        Lanes cells = next_cells(rule, &above, &row, &below) & inside;
        row_changes = cells ^ load_lanes(to);
        changes |= row_changes;
        STORE_LANES(to, cells);
        above = row;
        row = below;
    }

    changes &= inside;
    if (!fold_lanes(&changes)) return;
    Lanes at_left = changes & load_lanes(masks->first), at_right = changes & load_lanes(masks->last);
    Lanes at_top = (old_top ^ load_lanes(new_top)) & inside, at_bottom = row_changes & inside;
    uint64_t self = (uint64_t)1 << column;
    uint64_t woken = self | patches_left(matrix, at_left[0] ? self : 0) |
                     patches_right(matrix, fold_lanes(&at_right) ? self : 0);
    wakes->above |= fold_lanes(&at_top) ? woken : 0;
    wakes->level |= woken;
    wakes->below |= fold_lanes(&at_bottom) ? woken : 0;
}

INLINE uint64_t awake_patches(const Matrix *matrix, int phase, int band) {
    const Band *bands = matrix->bands;
    int last = matrix->band_count - 1;
    uint64_t awake = bands[band].wakes[phase].level;
    if (band > 0 || matrix->wraps) awake |= bands[band > 0 ? band - 1 : last].wakes[phase].below;
    if (band < last || matrix->wraps) awake |= bands[band < last ? band + 1 : 0].wakes[phase].above;
    return awake;
}

INLINE void step_bands(Matrix *matrix, int first, int end, int worker) {
    const int phase = store_phase(&matrix->store);
    const BitRule *rule = &matrix->store.rules[phase];
    const uint64_t edge_columns = 1 | (uint64_t)1 << (matrix->column_count - 1);
    for (int index = first; index < end; index++) {
        Band *band = &matrix->bands[index];
        uint64_t awake = awake_patches(matrix, phase, index);
        /* The first generation has no earlier one to be compared with, so nothing sleeps after it. */
        Wakes wakes = {0, matrix->store.age ? 0 : awake, 0};
        for (uint64_t rest = awake; rest; rest &= rest - 1) {
            if (rule->is_life)
                step_patch(matrix, NULL, index, __builtin_ctzll(rest), &wakes);
            else
                step_patch(matrix, rule, index, __builtin_ctzll(rest), &wakes);
            matrix->tallies[worker].patches++;
        }
        band->wakes[!phase] = wakes;
        if (!awake) continue;
        band->used |= awake;
        band->dirty |= awake;
        matrix->tallies[worker].touched_bands += !band->touched;
        band->touched = 1;
        matrix->tallies[worker].edge_bands +=
            awake & edge_columns || !index || index == matrix->band_count - 1;
        if (matrix->wraps && awake & edge_columns) matrix_wrap_sides(matrix, !phase, index);
    }
}

AVX2 static void step_bands_avx2(void *matrix, uint32_t first, uint32_t end, int worker) {
    step_bands(matrix, (int)first, (int)end, worker);
}

static void step_bands_plain(void *matrix, uint32_t first, uint32_t end, int worker) {
    step_bands(matrix, (int)first, (int)end, worker);
}

/* Each band in use is in three planes, and may be in the bitmaps before and after. */
static int over_the_cap(const Matrix *matrix) {
    int64_t bands = matrix->tallies[0].touched_bands + matrix->tallies[1].touched_bands;
    return bands * 5 * SIDE * matrix->stride * (int64_t)sizeof(uint32_t) > matrix->store.settings.memory;
}

int64_t matrix_step(Store *store, SecondThread *second) {
    Matrix *matrix = (Matrix *)store;
    for (int worker = 0; worker < WORKERS; worker++)
        matrix->tallies[worker].patches = matrix->tallies[worker].edge_bands = 0;
    second_thread_share(second, store->settings.avx2 ? step_bands_avx2 : step_bands_plain, matrix,
                        (uint32_t)matrix->band_count);
    store->age++;
    int edges_stirred = matrix->tallies[0].edge_bands || matrix->tallies[1].edge_bands;
    if (edges_stirred) matrix_join_edges(matrix, store_phase(store));
    matrix_look_for_cycle(matrix);
    if (over_the_cap(matrix)) return NO_MEMORY;
    int64_t patches = matrix->tallies[0].patches + matrix->tallies[1].patches;
    /* Looking through the bands and the seams is work too. */
    return patches ? patches * LANES + (matrix->band_count + edges_stirred * matrix->stitch_count) / 8 : 0;
}
