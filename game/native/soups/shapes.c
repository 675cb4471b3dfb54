#include "shapes.h"

void flood(const uint64_t cells[PANE], int x, int y, int reach, Patch *found) {
    uint64_t *rows = found->rows, columns = (uint64_t)1 << x;
    int top = y, bottom = y + 1;
    memset(rows, 0, sizeof found->rows);
    rows[y] = columns;
    /* The rows that have gained cells, and have yet to pass that on. */
    for (uint64_t fresh = (uint64_t)1 << y; fresh;) {
        const int from = __builtin_ctzll(fresh);
        fresh &= fresh - 1;
        const uint64_t row = rows[from], near = row | row << 1 | row >> 1 | row << reach | row >> reach;
        for (int to = most(from - reach, 0); to <= least(from + reach, PANE - 1); to++) {
            const uint64_t gained = cells[to] & near & ~rows[to];
            rows[to] |= gained;
            fresh |= (uint64_t)(gained != 0) << to;
        }
        columns |= row;
        top = least(top, from);
        bottom = most(bottom, from + 1);
    }
    found->box = box_of_rows(columns, top, bottom);
}

bool cut_out(const uint64_t cells[PANE], const Patch *patch, Picture *picture) {
    int top = patch->box.top, bottom = patch->box.bottom;
    while (top < bottom && !(cells[top] & patch->rows[top])) top++;
    if (top == bottom) return false;
    while (!(cells[bottom - 1] & patch->rows[bottom - 1])) bottom--;
    uint64_t columns = 0;
    for (int y = top; y < bottom; y++) columns |= cells[y] & patch->rows[y];
    picture->height = bottom - top;
    for (int y = top; y < bottom; y++)
        picture->rows[y - top] = (cells[y] & patch->rows[y]) >> __builtin_ctzll(columns);
    return true;
}

/* Draws the shape in the middle of an empty pane, and gives its box there. */
static Box center(const Shape *shape, Pane *pane) {
    uint64_t columns = 0;
    for (int y = 0; y < shape->height; y++) columns |= shape->rows[y];
    const Box own = box_of_rows(columns, 0, shape->height);
    const Box box = moved(own, (PANE - own.right) / 2, (PANE - own.bottom) / 2);
    *pane = (Pane){0};
    for (int y = 0; y < shape->height; y++) PANE_ROW(pane, box.top + y) = shape->rows[y] << box.left;
    return box;
}

void shape_phase(const Shapes *shapes, const Shape *shape, int generations, Pane *pane, int *x, int *y) {
    const Box box = center(shape, pane);
    shapes->stepper->advance(shapes->stepper, pane, generations, NULL);
    *x = box.left;
    *y = box.top;
}

static bool shows(const Pane *pane, Box box, const Shape *shape) {
    if (box.bottom - box.top != shape->height) return false;
    for (int y = 0; y < shape->height; y++)
        if (PANE_ROW(pane, box.top + y) >> box.left != shape->rows[y]) return false;
    return true;
}

/* Runs the pane until it shows the shape again. An empty pane has no room, so a death ends it too. */
static void find_period(const Stepper *stepper, Shape *shape, Pane *pane, Box start, Pane *trace) {
    Pane earlier = *pane;
    Box box = start, reach = start;
    for (int age = 1; age <= MOST_PERIOD && has_room(box); age++) {
        stepper->advance(stepper, pane, 1, trace);
        box = pane_bounds(pane);
        reach = joined(reach, box);
        if (shows(pane, box, shape)) {
            shape->period = age;
            shape->dx = box.left - start.left;
            shape->dy = box.top - start.top;
            shape->reach = moved(reach, -start.left, -start.top);
            return;
        }
        /* It has turned into something else that repeats. */
        if (!memcmp(pane, &earlier, sizeof earlier)) return;
        if (!(age & (age - 1))) earlier = *pane;
    }
}

/* Whether the cells in this piece of a trace, left alone, stay inside it. Nothing else touches the piece, so
 * then they do just what they did in company. */
static bool stays_inside(const Stepper *stepper, const uint64_t cells[PANE], const Patch *piece, int period) {
    Pane pane, trace = {0};
    for (int y = 0; y < PANE; y++) PANE_ROW(&pane, y) = cells[y] & piece->rows[y];
    stepper->advance(stepper, &pane, period, &trace);
    uint64_t outside = 0;
    for (int y = 0; y < PANE; y++) outside |= PANE_ROW(&trace, y) & ~piece->rows[y];
    return !outside;
}

static bool keeps_pace(const Shape *part, const Shape *whole) {
    return part && part->period && part->dx * whole->period == whole->dx * part->period &&
           part->dy * whole->period == whole->dy * part->period;
}

/* Leaves the shape whole if a piece needs another, as a table needs its block. The judge sorts those out. */
static void find_parts(Shapes *shapes, Shape *shape, const Pane *start, const Pane *trace) {
    uint64_t cells[PANE], rest[PANE];
    for (int y = 0; y < PANE; y++) cells[y] = PANE_ROW(start, y), rest[y] = PANE_ROW(trace, y);
    Shape *parts[PANE];
    int count = 0;
    for (int y = 0; y < PANE; y++) {
        while (rest[y]) {
            Patch piece;
            Picture picture;
            flood(rest, __builtin_ctzll(rest[y]), y, 1, &piece);
            if (!count && !memcmp(rest, piece.rows, sizeof rest)) return;
            if (count == PANE || !cut_out(cells, &piece, &picture)) return;
            if (!stays_inside(shapes->stepper, cells, &piece, shape->period)) return;
            if (!keeps_pace(parts[count++] = shape_of(shapes, &picture), shape)) return;
            for (int row = y; row < piece.box.bottom; row++) rest[row] &= ~piece.rows[row];
        }
    }
    if (shapes->parts_used + count > MOST_SHAPES) return;
    shape->parts = memcpy(shapes->parts + shapes->parts_used, parts, (size_t)count * sizeof *parts);
    shapes->parts_used += shape->part_count = count;
}

static void study(Shapes *shapes, Shape *shape) {
    Pane start, trace = {0};
    const Box box = center(shape, &start);
    Pane pane = start;
    find_period(shapes->stepper, shape, &pane, box, &trace);
    if (shape->period) find_parts(shapes, shape, &start, &trace);
}

Shape *shape_of(Shapes *shapes, const Picture *picture) {
    const size_t slot_count = sizeof shapes->slots / sizeof *shapes->slots;
    const size_t bytes = (size_t)picture->height * sizeof(uint64_t);
    uint64_t hash = 0;
    for (int y = 0; y < picture->height; y++) hash = mixed(hash, picture->rows[y]);
    size_t slot = hash % slot_count;
    for (; shapes->slots[slot]; slot = (slot + 1) % slot_count) {
        Shape *known = &shapes->shapes[shapes->slots[slot] - 1];
        if (known->height == picture->height && !memcmp(known->rows, picture->rows, bytes)) return known;
    }
    if (shapes->count == MOST_SHAPES || shapes->rows_used + picture->height > MOST_ROWS) return NULL;
    Shape *shape = &shapes->shapes[shapes->count++];
    *shape =
        (Shape){memcpy(shapes->rows + shapes->rows_used, picture->rows, bytes), .height = picture->height};
    shapes->rows_used += picture->height;
    shapes->slots[slot] = (uint16_t)shapes->count;
    study(shapes, shape);
    return shape;
}

bool shapes_crowded(const Shapes *shapes) {
    return most(shapes->count, shapes->parts_used) > MOST_SHAPES / 8 * 7 ||
           shapes->rows_used > MOST_ROWS / 8 * 7;
}

void shapes_clear(Shapes *shapes) {
    shapes->count = shapes->rows_used = shapes->parts_used = 0;
    memset(shapes->slots, 0, sizeof shapes->slots);
}
