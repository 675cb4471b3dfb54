#include "ships.h"

#include <math.h>
#include <stdlib.h>

/* The arena's cells can spread by STEP in a step. A ship needs a little more CLEARANCE to be lifted than to
 * be out of DANGER, or it would be put back at once. */
enum { DANGER = STEP + TOUCH, CLEARANCE = DANGER + 4 };
enum { ODD_SHIP_GENERATIONS = 512 };

/* The box around the whole period that the ship is in. */
static Box reach_at(const Ship *ship, int generation) {
    const Shape *shape = ship->shape;
    const int periods = (generation - ship->since) / shape->period;
    return moved(shape->reach, ship->x + periods * shape->dx, ship->y + periods * shape->dy);
}

/* A box that holds something forever, if it moves evenly at this speed. */
typedef struct {
    Box box;
    double across, down;
} Course;

static Course course_of(const Ship *ship, int generation) {
    const Shape *shape = ship->shape;
    const Box box = grown(reach_at(ship, generation), abs(shape->dx), abs(shape->dy));
    return (Course){box, (double)shape->dx / shape->period, (double)shape->dy / shape->period};
}

/* Narrows a span of time to that in which speed * time lies between low and high. */
static void narrow(double span[2], double speed, int low, int high) {
    if (speed == 0) {
        if (low > 0 || high < 0) span[1] = -1;
        return;
    }
    const double since = (speed > 0 ? low : high) / speed, until = (speed > 0 ? high : low) / speed;
    if (since > span[0]) span[0] = since;
    if (until < span[1]) span[1] = until;
}

/* The boxes' far edges lie outside them, and that spare cell outweighs any rounding. */
static bool may_meet(Course one, Course other) {
    const Box near = grown(other.box, TOUCH, TOUCH);
    double span[2] = {0, INFINITY};
    narrow(span, one.across - other.across, near.left - one.box.right, near.right - one.box.left);
    narrow(span, one.down - other.down, near.top - one.box.bottom, near.bottom - one.box.top);
    return span[0] <= span[1];
}

/* A cell of the tile that was born in the last step. */
static bool find_newborn(Arena *arena, size_t x, size_t y, Box *cell) {
    Plane *now = arena_now(arena), *before = arena_before(arena);
    for (int row = 0; row < BAND; row++)
        for (int band = 0; band < TILE_BANDS; band++) {
            const uint64_t born = TILE_WORD(now, x, y, row, band) & ~TILE_WORD(before, x, y, row, band);
            if (!born) continue;
            const int left = (int)x * TILE + __builtin_ctzll(born) - STEP,
                      top = (int)y * TILE + band * BAND + row;
            *cell = (Box){left, top, left + 1, top + 1};
            return true;
        }
    return false;
}

/* Grows the box until it has empty space all around. False if it gets too large for a ship. */
static bool isolate(Plane *plane, Box *box) {
    for (;;) {
        const Box around = grown(*box, CLEARANCE, CLEARANCE), before = *box;
        if (around.right - around.left > PANE || box->bottom - box->top >= PANE) return false;
        find_cells(plane, around, box);
        if (!memcmp(box, &before, sizeof before)) return true;
    }
}

static bool has_free_course(const Fleet *fleet, const Ship *ship) {
    const Course course = course_of(ship, ship->since);
    for (int other = 0; other < fleet->count; other++)
        if (may_meet(course, course_of(&fleet->ships[other], ship->since))) return false;
    return true;
}

/* The cells in a box that `isolate` gave. */
static void copy_picture(Plane *plane, Box *box, Picture *picture) {
    const uint64_t wanted = ~(UINT64_MAX << (box->right - box->left));
    while (!(read_cells(plane, box->left, box->top) & wanted)) box->top++;
    while (!(read_cells(plane, box->left, box->bottom - 1) & wanted)) box->bottom--;
    picture->height = box->bottom - box->top;
    for (int y = 0; y < picture->height; y++)
        picture->rows[y] = read_cells(plane, box->left, box->top + y) & wanted;
}

/* Whether the same picture lay near the box a step ago, as it does for a glider. */
static bool looks_as_before(Arena *arena, Box box, const Picture *picture) {
    Box found;
    Picture earlier;
    if (!find_cells(arena_before(arena), grown(box, STEP, STEP), &found)) return false;
    if (found.right - found.left != box.right - box.left || found.bottom - found.top > PANE) return false;
    copy_picture(arena_before(arena), &found, &earlier);
    return earlier.height == picture->height &&
           !memcmp(earlier.rows, picture->rows, (size_t)earlier.height * sizeof(uint64_t));
}

static void lift(Fleet *fleet, Arena *arena, Shapes *shapes, Box box) {
    Picture picture;
    copy_picture(arena_now(arena), &box, &picture);
    const bool any_period = fleet->has_odd_ships || arena->generation % ODD_SHIP_GENERATIONS == 0;
    if (!any_period && !looks_as_before(arena, box, &picture)) return;
    const Ship ship = {shape_of(shapes, &picture), box.left, box.top, arena->generation};
    if (!ship.shape || !(ship.shape->dx || ship.shape->dy) || !has_free_course(fleet, &ship)) return;
    fleet->ships[fleet->count++] = ship;
    fleet->has_odd_ships |= STEP % ship.shape->period != 0;
    for (int y = 0; y < picture.height; y++)
        flip_cells(arena_now(arena), box.left, box.top + y, picture.rows[y]);
    arena_wake(arena, box);
}

bool lift_ships(Fleet *fleet, Arena *arena, Shapes *shapes) {
    const int before = fleet->count;
    FOR_EACH_TILE (x, y, arena_awake(arena)) {
        Box box;
        if (fleet->count < MOST_SHIPS && find_newborn(arena, x, y, &box) && isolate(arena_now(arena), &box))
            lift(fleet, arena, shapes, box);
    }
    return fleet->count > before;
}

static void land(const Ship *ship, Arena *arena, const Shapes *shapes) {
    const Shape *shape = ship->shape;
    const Box reach = reach_at(ship, arena->generation);
    Pane pane;
    int x, y;
    shape_phase(shapes, shape, (arena->generation - ship->since) % shape->period, &pane, &x, &y);
    const Box shown = moved(shape->reach, x, y);
    for (int row = 0; row < shown.bottom - shown.top; row++)
        flip_cells(arena_now(arena), reach.left, reach.top + row,
                   PANE_ROW(&pane, shown.top + row) >> shown.left);
    arena_wake(arena, reach);
}

static bool in_danger(const Ship *ship, Arena *arena) {
    const Box way = joined(reach_at(ship, arena->generation), reach_at(ship, arena->generation + STEP));
    Box zone = grown(way, DANGER, DANGER), found;
    if (!overlap(zone, arena->touched_box)) return false;
    return zone.right - zone.left > PANE || find_cells(arena_now(arena), zone, &found);
}

bool land_ships(Fleet *fleet, Arena *arena, const Shapes *shapes) {
    const int before = fleet->count;
    for (int index = fleet->count - 1; index >= 0; index--) {
        if (!in_danger(&fleet->ships[index], arena)) continue;
        land(&fleet->ships[index], arena, shapes);
        fleet->ships[index] = fleet->ships[--fleet->count];
    }
    return fleet->count < before;
}

bool fleet_has_left(const Fleet *fleet, const Arena *arena, int generation) {
    for (int index = 0; index < fleet->count; index++)
        if (may_meet(course_of(&fleet->ships[index], generation), (Course){.box = arena->touched_box}))
            return false;
    return true;
}
