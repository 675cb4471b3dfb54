#include "arena.h"

#define TILE_BITS ((((uint64_t)1 << TILE) - 1) << STEP)
#define WEST_BITS ((((uint64_t)1 << STEP) - 1) << STEP)
#define EAST_BITS (WEST_BITS << (TILE - STEP))
/* The tiles along the edge stay asleep, so that reading 64 cells near life never leaves the arena. */
enum { EDGE_TILES = 3 };
#define EDGES (~(UINT64_MAX >> 2 * EDGE_TILES << EDGE_TILES))

static void flip_word(Plane *plane, unsigned strip, unsigned y, uint64_t bits) {
    if (!(bits = bits << STEP & TILE_BITS)) return;
    PLANE_WORD(plane, strip, y) ^= bits;
    uint64_t any = 0;
    for (int row = 0; row < BAND; row++) any |= (*plane)[strip][row][1 + y / BAND];
    (*plane)[strip][ANY_ROW][1 + y / BAND] = any;
}

void flip_cells(Plane *plane, unsigned x, unsigned y, uint64_t bits) {
    const unsigned strip = x / TILE, offset = x % TILE;
    flip_word(plane, strip, y, bits << offset);
    flip_word(plane, strip + 1, y, bits >> (TILE - offset));
    flip_word(plane, strip + 2, y, bits >> (TILE - offset) >> TILE);
}

bool find_cells(Plane *plane, Box within, Box *found) {
    const uint64_t wanted = UINT64_MAX >> (PANE - (within.right - within.left));
    const unsigned first = (unsigned)within.top / BAND, last = (unsigned)(within.bottom - 1) / BAND;
    uint64_t columns = 0, bands = 0;
    for (unsigned band = first; band <= last; band++) {
        const uint64_t any = read_band(plane, (unsigned)within.left, band, ANY_ROW) & wanted;
        columns |= any;
        bands |= (uint64_t)(any != 0) << (band - first);
    }
    if (!columns) return false;
    const Box box = box_of_rows(columns, BAND * __builtin_ctzll(bands), BAND * (64 - __builtin_clzll(bands)));
    *found = moved(box, within.left, BAND * (int)first);
    return true;
}

void arena_wake(Arena *arena, Box box) {
    TileSet *awake = arena_awake(arena);
    box = grown(box, STEP, STEP);
    for (int x = box.left / TILE; x <= (box.right - 1) / TILE; x++) {
        awake->strips |= (uint64_t)1 << x;
        for (int y = box.top / TILE; y <= (box.bottom - 1) / TILE; y++) awake->tiles[x] |= (uint64_t)1 << y;
    }
}

INLINE void load_pane(Pane *restrict pane, Plane *restrict plane, size_t x, size_t y) {
#pragma GCC unroll 8
    for (int row = 0; row < BAND; row++) {
        const uint64_t *west = &(*plane)[x - 1][row][y * TILE_BANDS],
                       *own = &(*plane)[x][row][y * TILE_BANDS];
        const uint64_t *east = &(*plane)[x + 1][row][y * TILE_BANDS];
#pragma GCC unroll 1
        for (int band = 0; band < PANE_BANDS; band++)
            pane->rows[row][band] = west[band] >> TILE | own[band] | east[band] << TILE;
    }
}

/* A change in the tile's first or last band is seen by the tiles above and below too. */
INLINE void wake_strip(TileSet *next, size_t x, size_t y, const uint64_t changes[3], uint64_t columns) {
    const uint64_t tiles = (uint64_t)((changes[0] & columns) != 0) |
                           (uint64_t)((changes[1] & columns) != 0) << 1 |
                           (uint64_t)((changes[2] & columns) != 0) << 2;
    next->tiles[x] |= tiles << (y - 1);
    next->strips |= (uint64_t)(tiles != 0) << x;
}

/* Copies four of the tile's bands out of the pane, from `band` on, and gives the changes in each. */
INLINE Half store_bands(const Pane *pane, Plane *restrict from, Plane *restrict to, size_t x, size_t y,
                        int band) {
    Half changed = {0}, any = {0};
#pragma GCC unroll 8
    for (int row = 0; row < BAND; row++) {
        const Half cells = HALF_AT(pane->rows[row][1 + band]) & TILE_BITS;
        changed |= cells ^ HALF_AT(TILE_WORD(from, x, y, row, band));
        any |= HALF_AT(TILE_WORD(to, x, y, row, band)) = cells;
    }
    HALF_AT(TILE_WORD(to, x, y, ANY_ROW, band)) = any;
    return changed;
}

INLINE void step_tile(Arena *arena, size_t x, size_t y, const int parity) {
    Plane *restrict from = &arena->cells[parity], *restrict to = &arena->cells[!parity];
    Pane pane;
    load_pane(&pane, from, x, y);
    arena->stepper->advance(arena->stepper, &pane, STEP, NULL);
    const Half upper = store_bands(&pane, from, to, x, y, 0),
               lower = store_bands(&pane, from, to, x, y, TILE_BANDS - 4);
    const Half both = upper | lower;
    const uint64_t changes[3] = {upper[0], both[0] | both[1] | both[2] | both[3], lower[3]};
    wake_strip(&arena->awake[!parity], x - 1, y, changes, WEST_BITS);
    wake_strip(&arena->awake[!parity], x, y, changes, TILE_BITS);
    wake_strip(&arena->awake[!parity], x + 1, y, changes, EAST_BITS);
}

INLINE void step_tiles(Arena *arena) {
    const int parity = arena_parity(arena);
    TileSet *awake = &arena->awake[parity];
    FOR_EACH_BIT (x, awake->strips) {
        FOR_EACH_BIT (y, awake->tiles[x]) step_tile(arena, x, y, parity);
        awake->tiles[x] = 0;
    }
    awake->strips = 0;
}

static void step_plain(Arena *arena) { step_tiles(arena); }
AVX2 static void step_avx2(Arena *arena) { step_tiles(arena); }
AVX512 static void step_avx512(Arena *arena) { step_tiles(arena); }

/* Adds the tiles that are awake to those touched. False if one lies along the edge. */
static bool touch(Arena *arena) {
    const TileSet *awake = arena_awake(arena);
    bool inside = !(awake->strips & EDGES);
    arena->touched.strips |= awake->strips;
    FOR_EACH_BIT (x, awake->strips) {
        FOR_EACH_BIT (y, awake->tiles[x] & ~arena->touched.tiles[x]) {
            const Box tile = moved((Box){0, 0, TILE, TILE}, (int)x * TILE, (int)y * TILE);
            arena->touched_box = arena->touched_count++ ? joined(arena->touched_box, tile) : tile;
            inside &= !(EDGES >> y & 1);
        }
        arena->touched.tiles[x] |= awake->tiles[x];
    }
    return inside;
}

bool arena_step(Arena *arena) {
    if (!touch(arena)) return false;
    (void (*[])(Arena *)){step_plain, step_avx2, step_avx512}[arena->stepper->kernel](arena);
    arena->generation += STEP;
    return true;
}

static void trace_tile(Arena *arena, size_t x, size_t y, bool first) {
    Pane pane, trace = {0};
    load_pane(&pane, arena_now(arena), x, y);
    uint64_t any = 0;
    for (int row = 0; row < BAND; row++)
        for (int band = 0; band < PANE_BANDS; band++) any |= pane.rows[row][band];
    if (!any) return;
    for (int row = 0; first && row < BAND; row++)
        for (int band = 0; band < TILE_BANDS; band++)
            TILE_WORD(&arena->start, x, y, row, band) = pane.rows[row][1 + band] & TILE_BITS;
    arena->stepper->advance(arena->stepper, &pane, STEP, &trace);
    for (int row = 0; row < BAND; row++)
        for (int band = 0; band < TILE_BANDS; band++)
            TILE_WORD(&arena->trace, x, y, row, band) |= trace.rows[row][1 + band] & TILE_BITS;
}

bool arena_trace(Arena *arena, int steps) {
    for (int step = 0; step < steps; step++) {
        if (!touch(arena)) return false;
        FOR_EACH_TILE (x, y, &arena->touched) trace_tile(arena, x, y, step == 0);
        arena_step(arena);
    }
    return true;
}

uint64_t arena_hash(Arena *arena) {
    Plane *now = arena_now(arena);
    uint64_t sum = 0;
    FOR_EACH_TILE (x, y, &arena->touched) {
        for (int band = 0; band < TILE_BANDS; band++) {
            if (!TILE_WORD(now, x, y, ANY_ROW, band)) continue;
            uint64_t hash = mixed(0, (x * TILES + y) * TILE_BANDS + (uint64_t)band);
            for (int row = 0; row < BAND; row++) hash = mixed(hash, TILE_WORD(now, x, y, row, band));
            sum += hash;
        }
    }
    return sum;
}

void arena_clear(Arena *arena) {
    touch(arena);
    Plane *const planes[] = {&arena->cells[0], &arena->cells[1], &arena->start, &arena->trace};
    FOR_EACH_TILE (x, y, &arena->touched)
        for (size_t plane = 0; plane < sizeof planes / sizeof *planes; plane++)
            for (int row = 0; row <= ANY_ROW; row++)
                memset(&TILE_WORD(planes[plane], x, y, row, 0), 0, TILE_BANDS * sizeof(uint64_t));
    *arena_awake(arena) = arena->touched = (TileSet){0};
    arena->generation = arena->touched_count = 0;
}
