/* A pane: 64x64 cells that are stepped many generations at a time, in registers.
 *
 * Its rows are stored as eight bands of eight. A vector holds the same row of every band, so the rows above
 * and below it are whole vectors too. Each generation spoils one more cell along every edge.
 */
#ifndef VGALIFE_PANE_H
#define VGALIFE_PANE_H

#include <stdbool.h>

#include "../bits/store.h"

enum { PANE = 64, BAND = 8, PANE_BANDS = PANE / BAND };

/* Row y is rows[y % BAND][y / BAND], and bit 0 is its leftmost cell. */
typedef struct {
    _Alignas(CACHE_LINE) uint64_t rows[BAND][PANE_BANDS];
} Pane;

#define PANE_ROW(pane, y) ((pane)->rows[(unsigned)(y) % BAND][(unsigned)(y) / BAND])

/* The same row of four bands. */
typedef uint64_t Half __attribute__((vector_size(32), may_alias));
typedef uint64_t LooseHalf __attribute__((vector_size(32), aligned(8), may_alias));

#define HALF_AT(word) (*(LooseHalf *)&(word))

/* `right` and `bottom` lie just outside. */
typedef struct {
    int left, top, right, bottom;
} Box;

INLINE Box grown(Box box, int across, int down) {
    return (Box){box.left - across, box.top - down, box.right + across, box.bottom + down};
}

INLINE Box moved(Box box, int dx, int dy) {
    return (Box){box.left + dx, box.top + dy, box.right + dx, box.bottom + dy};
}

INLINE int least(int one, int other) { return one < other ? one : other; }
INLINE int most(int one, int other) { return one > other ? one : other; }

INLINE Box joined(Box one, Box other) {
    return (Box){least(one.left, other.left), least(one.top, other.top), most(one.right, other.right),
                 most(one.bottom, other.bottom)};
}

INLINE bool overlap(Box one, Box other) {
    return one.left < other.right && other.left < one.right && one.top < other.bottom &&
           other.top < one.bottom;
}

/* The box of rows `top` to `bottom`, where `columns` is all of them ORed and is not 0. */
INLINE Box box_of_rows(uint64_t columns, int top, int bottom) {
    return (Box){__builtin_ctzll(columns), top, PANE - __builtin_clzll(columns), bottom};
}

/* Whether two empty cells lie along every edge of the pane, so that the next generation is not spoiled. */
INLINE bool has_room(Box box) {
    return least(box.left, box.top) >= 2 && most(box.right, box.bottom) <= PANE - 2;
}

INLINE uint64_t mixed(uint64_t hash, uint64_t word) {
    hash = (hash + word) * 0x9E3779B97F4A7C15u;
    return hash ^ hash >> 29;
}

typedef struct Stepper Stepper;

/* Unless `trace` is NULL, every generation is ORed into it, the first and the last too. */
typedef void Advance(const Stepper *stepper, Pane *pane, int generations, Pane *trace);

/* A two-state rule without B0, and the quickest way to step it on this processor. */
struct Stepper {
    Advance *advance;
    Kernel kernel;
    BitRule counts;
    Lookup lookup;
};

void stepper_init(Stepper *stepper, const Settings *settings);

/* All zeros if the pane is empty. */
Box pane_bounds(const Pane *pane);

#endif
