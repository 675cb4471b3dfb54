/* One generation of the tiles. The step from phase 1 is the mirror image of the step from phase 0. */
#include "tiles.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Lanes){__VA_ARGS__})
#endif

/* Vectors are counted toward the neighbors. */
INLINE int mirrored(int vector, const int phase) { return phase ? VECTORS - 1 - vector : vector; }

/* Vectors 4 and 5 are vectors 0 and 1 moved by a lane, with one row from the tile beyond. */
INLINE Lanes read_vector(const uint32_t *tile, const uint32_t *beyond, int vector, const int phase) {
    int word = mirrored(vector % VECTORS, phase) * LANES;
    Lanes own = load_lanes(tile + word);
    if (vector < VECTORS) return own;
    Lanes far = load_lanes(beyond + word);
    return phase ? SHUFFLE(far, own, 7, 8, 9, 10, 11, 12, 13, 14) : SHUFFLE(own, far, 1, 2, 3, 4, 5, 6, 7, 8);
}

INLINE void sum_vector(RowSums *sums, Phase *cells, TileIndex tile, const TileIndex *links, int vector,
                       const int phase) {
    Lanes own = read_vector((uint32_t *)cells[tile], (uint32_t *)cells[links[ALONG]], vector, phase);
    Lanes far =
        read_vector((uint32_t *)cells[links[ACROSS]], (uint32_t *)cells[links[DIAGONAL]], vector, phase);
    Lanes beside[3] = {own, phase ? own << 1 | far >> 31 : own >> 1 | far << 31,
                       phase ? own << 2 | far >> 30 : own >> 2 | far << 30};
    sum_row(sums, beside);
}

INLINE Changes step_tile(Phase *from, Phase *to, TileIndex tile, const TileIndex *links, const BitRule *rule,
                         const int phase) {
    RowSums sums[VECTORS + 2];
    Lanes changes[2] = {{0}, {0}};
    sum_vector(&sums[0], from, tile, links, 0, phase);
    sum_vector(&sums[1], from, tile, links, 1, phase);
#pragma GCC unroll 4
    for (int vector = 0; vector < VECTORS; vector++) {
        sum_vector(&sums[vector + 2], from, tile, links, vector + 2, phase);
        Lanes cells = next_cells(rule, &sums[vector], &sums[vector + 1], &sums[vector + 2]);
        uint32_t *words = to[tile][mirrored(vector, phase)];
        changes[vector >= VECTORS - 2] |= cells ^ load_lanes(words);
        STORE_LANES(words, cells);
    }
    changes[0] |= changes[1];
    return (Changes){fold_lanes(&changes[0]), changes[1][phase ? 0 : LANES - 1]};
}

/* The awake flags of a group as bits. It clears them. */
INLINE uint64_t take_awake(uint8_t *flags) {
    uint64_t awake = 0;
#ifdef __SSE2__
    for (int i = 0; i < GROUP; i += 16)
        awake |= (uint64_t)_mm_movemask_epi8(_mm_slli_epi64(_mm_load_si128((__m128i *)(flags + i)), 7)) << i;
#else
    for (int i = 0; i < GROUP; i += 8) {
        uint64_t eight;
        memcpy(&eight, flags + i, 8);
        awake |= (uint64_t)bytes_to_bits(eight) << i;
    }
#endif
    if (awake) memset(flags, 0, GROUP);
    return awake;
}

/* Stores go to places that are known before the tile is computed, and there are no branches to guess.
 * So the processor can start on the next tile while this one is still under way. */
INLINE void wake(uint8_t *flags, TileIndex tile, const TileIndex *links, Changes changes, const int phase) {
    flags[tile] |= changes.anywhere != 0;
    flags[links[ACROSS]] |= (changes.anywhere & shared_columns(phase)) != 0;
    flags[links[ALONG]] |= changes.at_edge != 0;
    flags[links[DIAGONAL]] |= (changes.at_edge & shared_columns(phase)) != 0;
}

/* Tiles can be added only between generations. */
__attribute__((cold, noinline)) static void want_neighbors(Tiles *tiles, TileIndex tile, Changes changes,
                                                           int worker) {
    tiles->places[tile].wants = (uint8_t)readers(changes, !store_phase(&tiles->store));
    tiles->places[tile].next = tiles->tallies[worker].wanting;
    tiles->tallies[worker].wanting = tile;
}

INLINE void step_groups(Tiles *tiles, uint32_t first, uint32_t end, int worker, const BitRule *rule,
                        const int phase) {
    Phase *from = tiles->cells[phase], *to = tiles->cells[!phase];
    TileIndex(*all_links)[LINKS] = tiles->links[phase];
    uint8_t *next = tiles->awake[worker ? SECOND_THREAD_FLAGS : !phase];
    for (uint32_t group = first; group < end; group++) {
        uint64_t awake = take_awake(tiles->awake[phase] + group * GROUP);
        if (awake) tiles->tallies[worker].tiles += __builtin_popcountll(awake);
        for (; awake; awake &= awake - 1) {
            TileIndex tile = group * GROUP + (TileIndex)__builtin_ctzll(awake), links[LINKS];
            for (int link = 0; link < LINKS; link++) links[link] = all_links[tile][link];
            Changes changes = step_tile(from, to, tile, links, rule, phase);
            wake(next, tile, links, changes, !phase);
            if (next[0]) {
                next[0] = 0;
                want_neighbors(tiles, tile, changes, worker);
            }
        }
    }
}

INLINE void step_any_groups(Tiles *tiles, uint32_t first, uint32_t end, int worker) {
    const BitRule *rules = tiles->store.rules;
    if (store_phase(&tiles->store) == 0) {
        if (rules[0].is_life)
            step_groups(tiles, first, end, worker, NULL, 0);
        else
            step_groups(tiles, first, end, worker, &rules[0], 0);
    } else {
        if (rules[1].is_life)
            step_groups(tiles, first, end, worker, NULL, 1);
        else
            step_groups(tiles, first, end, worker, &rules[1], 1);
    }
}

AVX2 static void step_groups_avx2(void *tiles, uint32_t first, uint32_t end, int worker) {
    step_any_groups(tiles, first, end, worker);
}

static void step_groups_plain(void *tiles, uint32_t first, uint32_t end, int worker) {
    step_any_groups(tiles, first, end, worker);
}

static void merge_flags(uint8_t *restrict flags, uint8_t *restrict more, uint32_t count) {
    for (uint32_t tile = 0; tile < count; tile++) flags[tile] |= more[tile];
    memset(more, 0, count);
}

int64_t tiles_step(Store *store, SecondThread *second) {
    Tiles *tiles = (Tiles *)store;
    uint32_t groups = (tiles->end + GROUP - 1) / GROUP;
    second_thread_share(second, store->settings.avx2 ? step_groups_avx2 : step_groups_plain, tiles, groups);
    store->age++;
    if (tiles->tallies[1].tiles)
        merge_flags(tiles->awake[store_phase(store)], tiles->awake[SECOND_THREAD_FLAGS], tiles->end);
    int64_t stepped = 0;
    for (int worker = 0; worker < WORKERS; worker++) {
        for (TileIndex tile = tiles->tallies[worker].wanting; tile; tile = tiles->places[tile].next)
            if (!tiles_wake_neighbors(tiles, tile, tiles->places[tile].wants)) return NO_MEMORY;
        stepped += tiles->tallies[worker].tiles;
        tiles->tallies[worker].wanting = 0;
        tiles->tallies[worker].tiles = 0;
    }
    tiles_sweep(tiles);
    /* Looking through the flags is work too. */
    return stepped ? stepped + groups / 8 : 0;
}

void tiles_unstagger(const Tiles *tiles, TileIndex tile, Phase square) {
    const TileIndex *links = tiles->links[1][tile];
    Phase *cells = tiles->cells[1];
    for (int vector = 1; vector < VECTORS; vector++)
        for (int lane = 0; lane < LANES; lane++)
            square[vector][lane] =
                cells[tile][vector - 1][lane] << 1 | cells[links[ACROSS]][vector - 1][lane] >> 31;
    const int last = VECTORS - 1;
    square[0][0] = cells[links[ALONG]][last][LANES - 1] << 1 | cells[links[DIAGONAL]][last][LANES - 1] >> 31;
    for (int lane = 1; lane < LANES; lane++)
        square[0][lane] = cells[tile][last][lane - 1] << 1 | cells[links[ACROSS]][last][lane - 1] >> 31;
}
