/* The arena: a fixed square of tiles in which one soup runs, a step of eight generations at a time.
 *
 * A tile is the middle 48x48 of a pane, so its pane has enough margin for a whole step. A tile sleeps
 * while its pane is as it was a step ago, so all that has a period of 1, 2, 4 or 8 costs nothing.
 */
#ifndef VGALIFE_ARENA_H
#define VGALIFE_ARENA_H

#include "pane.h"

enum { STEP = BAND, TILE = PANE - 2 * STEP, TILE_BANDS = TILE / BAND, TILES = 64 };

/* A strip is a column of tiles, laid out as one tall pane. Cell (x, y) is bit STEP + x % TILE of
 * [x / TILE][y % BAND][1 + y / BAND]. The margins of a word are 0. A further row, ANY_ROW, is the others
 * ORed. */
enum { ANY_ROW = BAND };
typedef uint64_t Plane[TILES][BAND + 1][TILES * TILE_BANDS + 2];

/* Bit y of tiles[x] is a tile, and `strips` has a bit for each x that may have any. */
typedef struct {
    uint64_t strips, tiles[TILES];
} TileSet;

#define FOR_EACH_BIT(index, bits)                                                                           \
    for (uint64_t index##_rest = (bits), index; index##_rest && (index = __builtin_ctzll(index##_rest), 1); \
         index##_rest &= index##_rest - 1)
#define FOR_EACH_TILE(x, y, set)    \
    FOR_EACH_BIT (x, (set)->strips) \
        FOR_EACH_BIT (y, (set)->tiles[x])

typedef struct {
    const Stepper *stepper;
    int generation;
    TileSet awake[2]; /* these two by the parity of the step */
    Plane cells[2];
    /* The tiles that have ever been awake. No other has had a cell in its pane. */
    TileSet touched;
    int touched_count;
    Box touched_box; /* in cells */
    /* What arena_trace leaves: its first generation, and all of them ORed. */
    Plane start, trace;
} Arena;

INLINE int arena_parity(const Arena *arena) { return arena->generation / STEP % 2; }
INLINE Plane *arena_now(Arena *arena) { return &arena->cells[arena_parity(arena)]; }
INLINE Plane *arena_before(Arena *arena) { return &arena->cells[!arena_parity(arena)]; }
INLINE TileSet *arena_awake(Arena *arena) { return &arena->awake[arena_parity(arena)]; }

/* A tile's words: `row` is below BAND, and `band` below TILE_BANDS. */
#define TILE_WORD(plane, x, y, row, band) ((*(plane))[x][row][1 + (y)*TILE_BANDS + (band)])

#define PLANE_WORD(plane, strip, y) ((*(plane))[strip][(unsigned)(y) % BAND][1 + (unsigned)(y) / BAND])

/* From x on, 64 cells of one row of a band. */
INLINE uint64_t read_band(Plane *plane, unsigned x, unsigned band, unsigned row) {
    const unsigned strip = x / TILE, offset = x % TILE;
    const uint64_t own = (*plane)[strip][row][1 + band] >> STEP,
                   next = (*plane)[strip + 1][row][1 + band] >> STEP;
    const uint64_t far = (*plane)[strip + 2][row][1 + band] >> STEP;
    return own >> offset | (next | far << TILE) << (TILE - offset);
}

/* The 64 cells that start at (x, y). */
INLINE uint64_t read_cells(Plane *plane, unsigned x, unsigned y) {
    return read_band(plane, x, y / BAND, y % BAND);
}

/* Flips those of the 64 cells from (x, y) on that have a bit. It wakes nothing. */
void flip_cells(Plane *plane, unsigned x, unsigned y, uint64_t bits);

/* The box of the live cells within one of at most 64 columns, or false. Both count as reaching up and down
 * to whole bands. */
bool find_cells(Plane *plane, Box within, Box *found);

/* Wakes every tile whose pane shows some of the box. */
void arena_wake(Arena *arena, Box box);

/* False, with nothing done, if life has come near the arena's edge. */
bool arena_step(Arena *arena);

/* Does that many steps, and fills `start` and `trace`. False as for arena_step. */
bool arena_trace(Arena *arena, int steps);

/* A hash of the live cells. */
uint64_t arena_hash(Arena *arena);

/* Makes it empty, at generation 0. */
void arena_clear(Arena *arena);

#endif
