/* Shapes: small patterns, each run alone once to see whether it repeats, and remembered by its cells. */
#ifndef VGALIFE_SHAPES_H
#define VGALIFE_SHAPES_H

#include "pane.h"

/* Cells that are farther apart than this share no neighbor. */
enum { TOUCH = 2 };
enum { MOST_SHAPES = 1 << 15, MOST_ROWS = 1 << 18, MOST_PERIOD = 512, MOST_SAMPLES = 3 };

/* Cells that touch the top and left edges. Bit 0 of a row is its leftmost cell. */
typedef struct {
    int height;
    uint64_t rows[PANE];
} Picture;

/* Rows as in a picture, of which only those in `box` count. The cells may lie anywhere. */
typedef struct {
    Box box;
    uint64_t rows[PANE];
} Patch;

typedef struct Shape Shape;

struct Shape {
    const uint64_t *rows;
    int height;
    /* After `period` generations it has moved by (dx, dy). 0 if it does not repeat, or needs more room. */
    int period, dx, dy;
    /* Around every generation of one period, from the picture's corner. */
    Box reach;
    /* If it falls into parts that never touch and do the same alone: those. Otherwise none. */
    Shape **parts;
    int part_count;
    /* For the search: how often it was left, and by which soups first. */
    int count, sample_count, samples[MOST_SAMPLES];
};

typedef struct {
    const Stepper *stepper;
    int count, rows_used, parts_used;
    Shape shapes[MOST_SHAPES];
    uint64_t rows[MOST_ROWS];
    Shape *parts[MOST_SHAPES];
    uint16_t slots[2 * MOST_SHAPES]; /* a hash table of 1 + the index */
} Shapes;

/* NULL if there is no room for a new one. */
Shape *shape_of(Shapes *shapes, const Picture *picture);

/* Whether another soup might find no room. */
bool shapes_crowded(const Shapes *shapes);
void shapes_clear(Shapes *shapes);

/* The shape's cells that many generations on, and where its picture's corner lies among them. */
void shape_phase(const Shapes *shapes, const Shape *shape, int generations, Pane *pane, int *x, int *y);

/* Grows `found` from a cell of `cells` to all that are linked to it by steps of at most `reach`, 1 or 2. */
void flood(const uint64_t cells[PANE], int x, int y, int reach, Patch *found);

/* Those of the cells that are in the patch. False if there are none. */
bool cut_out(const uint64_t cells[PANE], const Patch *patch, Picture *picture);

#endif
