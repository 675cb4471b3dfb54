/* The fleet: ships that are lifted out of the arena, so that their tiles can sleep.
 *
 * Nothing is guessed. A ship is lifted only if it can never meet another of the fleet, and it is put back
 * before any step in which the arena's cells could reach it.
 */
#ifndef VGALIFE_SHIPS_H
#define VGALIFE_SHIPS_H

#include "arena.h"
#include "shapes.h"

enum { MOST_SHIPS = 256 };

/* The shape's corner was at (x, y) in the generation `since`. */
typedef struct {
    Shape *shape;
    int x, y, since;
} Ship;

typedef struct {
    int count;
    Ship ships[MOST_SHIPS];
    /* Whether any soup has made a ship whose period does not divide a step. Those take long to look for, so
     * until then that is seldom done. */
    bool has_odd_ships;
} Fleet;

/* Looks in each tile that is awake for a ship with empty space around it. True if it lifted any. */
bool lift_ships(Fleet *fleet, Arena *arena, Shapes *shapes);

/* Call it before every step. True if it put any back. */
bool land_ships(Fleet *fleet, Arena *arena, const Shapes *shapes);

/* Whether no ship will ever come near the tiles that have been touched, from that generation on. */
bool fleet_has_left(const Fleet *fleet, const Arena *arena, int generation);

#endif
