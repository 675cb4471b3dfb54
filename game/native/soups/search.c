/* Runs soups until they are proved to have settled, and counts the shapes that they leave.
 *
 * The proof: every ship of the fleet is on its way out, and the rest is regions that stay more than two
 * cells apart, each of which repeats when it runs alone. A soup with no such proof is left to the judge.
 */
#include "ships.h"

enum {
    IN_DOUBT = -1,
    LIFT_STEPS = 4,
    /* 120 generations are a multiple of most periods. */
    HASH_STEPS = 15,
    MOST_PANES_TRIED = 4,
    MOST_OBJECTS = 1 << 14,
    /* These stay well inside the judge's limits for a search, so that it would decide the same soups. */
    MOST_STEPS = 8192,
    MOST_TOUCHED = 400,
    MOST_WORK = 1 << 20,
};

typedef struct {
    Stepper stepper;
    Arena arena;
    Shapes shapes;
    Fleet fleet;
    /* What the present soup has left. */
    int left_count;
    Shape *left[MOST_OBJECTS];
    /* The shapes that have a count. */
    int counted_count;
    Shape *counted[MOST_SHAPES];
} Searcher;

/* The arena at every HASH_STEPS-th step, since a ship was last lifted or put back. */
typedef struct {
    uint64_t hashes[MOST_STEPS / HASH_STEPS + 1];
    int count;
    int period; /* in steps, once a hash has come again */
} History;

static void remember(History *history, uint64_t hash) {
    for (int earlier = 0; earlier < history->count; earlier++)
        if (history->hashes[earlier] == hash) history->period = (history->count - earlier) * HASH_STEPS;
    history->hashes[history->count++] = hash;
}

/* Steps until the arena seems to repeat, with the fleet on its way out. Gives the steps of that period, or 0,
 * and a generation from which it has repeated. */
static int settle(Searcher *searcher, int *since, StopFlag stop) {
    Arena *arena = &searcher->arena;
    Fleet *fleet = &searcher->fleet;
    History history;
    history.count = history.period = 0;
    for (int step = 1, work = 0; step < MOST_STEPS && !stop_requested(stop); step++) {
        work += arena->touched_count;
        if (!arena_step(arena) || arena->touched_count > MOST_TOUCHED || work > MOST_WORK) return 0;
        if (!history.period) {
            if (!arena_awake(arena)->strips)
                history.period = 1;
            else if (step % HASH_STEPS == 0)
                remember(&history, arena_hash(arena));
            *since = arena->generation - history.period * STEP;
        }
        if (history.period && fleet_has_left(fleet, arena, arena->generation)) return history.period;
        const bool lifted = step % LIFT_STEPS == 0 && lift_ships(fleet, arena, &searcher->shapes);
        if (land_ships(fleet, arena, &searcher->shapes) || lifted) history.count = history.period = 0;
    }
    return 0;
}

static bool leave(Searcher *searcher, Shape *shape) {
    if (searcher->left_count == MOST_OBJECTS) return false;
    if (!shape->part_count) searcher->left[searcher->left_count++] = shape;
    for (int part = 0; part < shape->part_count; part++)
        if (!leave(searcher, shape->parts[part])) return false;
    return true;
}

/* Floods the trace from a cell, in a pane whose corner it chooses. False if the region fits in none. */
static bool find_region(Arena *arena, int x, int y, Patch *region, int *left, int *top) {
    Box box = {x, y, x + 1, y + 1};
    for (int tries = 0; tries < MOST_PANES_TRIED; tries++) {
        *left = (box.left + box.right - PANE) / 2;
        *top = (box.top + box.bottom - PANE) / 2;
        uint64_t rows[PANE];
        for (int row = 0; row < PANE; row++) rows[row] = read_cells(&arena->trace, *left, *top + row);
        flood(rows, x - *left, y - *top, TOUCH, region);
        if (has_room(region->box)) return true;
        box = moved(region->box, *left, *top);
    }
    return false;
}

/* Takes the region with this cell out of the trace. False unless it repeats in place within `generations`. */
static bool take_region(Searcher *searcher, int x, int y, int generations) {
    Arena *arena = &searcher->arena;
    Patch region;
    int left, top;
    if (!find_region(arena, x, y, &region, &left, &top)) return false;
    uint64_t rows[PANE];
    for (int row = region.box.top; row < region.box.bottom; row++) {
        flip_cells(&arena->trace, left, top + row, region.rows[row]);
        rows[row] = read_cells(&arena->start, left, top + row);
    }
    Picture picture;
    Shape *shape = cut_out(rows, &region, &picture) ? shape_of(&searcher->shapes, &picture) : NULL;
    if (!shape || !shape->period || shape->period > generations || shape->dx || shape->dy) return false;
    return leave(searcher, shape);
}

static bool take_census(Searcher *searcher, int steps) {
    Arena *arena = &searcher->arena;
    searcher->left_count = 0;
    const int start = arena->generation;
    if (!arena_trace(arena, steps) || !fleet_has_left(&searcher->fleet, arena, start)) return false;
    FOR_EACH_TILE (x, y, &arena->touched)
        for (int row = (int)y * TILE; row < ((int)y + 1) * TILE; row++)
            for (uint64_t word; (word = PLANE_WORD(&arena->trace, x, row));)
                if (!take_region(searcher, (int)x * TILE + __builtin_ctzll(word) - STEP, row, steps * STEP))
                    return false;
    for (int ship = 0; ship < searcher->fleet.count; ship++)
        if (!leave(searcher, searcher->fleet.ships[ship].shape)) return false;
    return true;
}

static void tally(Searcher *searcher, int soup) {
    for (int index = 0; index < searcher->left_count; index++) {
        Shape *shape = searcher->left[index];
        if (!shape->count++) searcher->counted[searcher->counted_count++] = shape;
        const int samples = shape->sample_count;
        if (samples < MOST_SAMPLES && (!samples || shape->samples[samples - 1] != soup))
            shape->samples[shape->sample_count++] = soup;
    }
}

/* Soups as [soup][row][word], where bit 0 of a row's first word is its leftmost cell. */
typedef struct {
    const uint32_t *words;
    int32_t count, height, width; /* the width is in words */
} Batch;

static void pour(Arena *arena, const Batch *batch, int soup) {
    const uint32_t *words = batch->words + (size_t)soup * (size_t)(batch->height * batch->width);
    /* A small soup starts in the middle of one tile. */
    const int left = TILES / 2 * TILE + 16, top = TILES / 2 * TILE + (TILE - batch->height) / 2;
    for (int y = 0; y < batch->height; y++)
        for (int word = 0; word < batch->width; word++)
            flip_cells(arena_now(arena), left + 32 * word, top + y, *words++);
    arena_wake(arena, (Box){left, top, left + 32 * batch->width, top + batch->height});
}

/* `memory` must be zeros, with a cache line to spare. */
EXPORT int64_t search_size(void) { return sizeof(Searcher) + CACHE_LINE; }

EXPORT Searcher *search_open(void *memory, const Settings *settings) {
    Searcher *searcher = align_to_cache_line(memory);
    stepper_init(&searcher->stepper, settings);
    searcher->arena.stepper = searcher->shapes.stepper = &searcher->stepper;
    return searcher;
}

/* Gives each soup a generation by which it had settled, or IN_DOUBT. Returns how many it did, which are
 * fewer than all after a stop, or if it has to forget its shapes. Call search_collect after each run. */
EXPORT int32_t search_run(Searcher *searcher, const Batch *batch, int32_t *settled, StopFlag stop) {
    if (shapes_crowded(&searcher->shapes)) shapes_clear(&searcher->shapes);
    int soup = 0;
    for (; soup < batch->count && !shapes_crowded(&searcher->shapes) && !stop_requested(stop); soup++) {
        pour(&searcher->arena, batch, soup);
        const int steps = settle(searcher, &settled[soup], stop);
        if (steps && take_census(searcher, steps))
            tally(searcher, soup);
        else
            settled[soup] = IN_DOUBT;
        arena_clear(&searcher->arena);
        searcher->fleet.count = 0;
    }
    return soup;
}

/* A shape that was left, for Python. */
typedef struct {
    const uint64_t *rows;
    int32_t height, period, count, sample_count, samples[MOST_SAMPLES];
} Found;

/* Takes up to `most` shapes off the tally, and returns how many. Their rows last until the next run. */
EXPORT int32_t search_collect(Searcher *searcher, Found *found, int32_t most) {
    int count = 0;
    for (; count < most && searcher->counted_count; count++) {
        Shape *shape = searcher->counted[--searcher->counted_count];
        found[count] = (Found){shape->rows, shape->height, shape->period, shape->count,
                               .sample_count = shape->sample_count};
        memcpy(found[count].samples, shape->samples, sizeof shape->samples);
        shape->count = shape->sample_count = 0;
    }
    return count;
}
