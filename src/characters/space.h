// Where a character's box fits among terrain, bodies and powder.
#pragma once

#include "characters/characters.h"

// What stands in a character's way, from the least to the most firm.
typedef enum ash_obstacle {
    OBSTACLE_NONE,
    OBSTACLE_POWDER,
    OBSTACLE_BODY,
    OBSTACLE_TERRAIN
} ash_obstacle;

// The world as one character meets it, since its masks may let it through some bodies.
typedef struct ash_space {
    const ash_grid *grid;
    const ash_bodies *bodies;
    const ash_character_traits *traits;
    bool no_ghosts; // See ash_characters.
} ash_space;

#define SPACE(characters, actor)                                                                   \
    (&(const ash_space){(characters)->env->grid, (characters)->bodies, &(actor)->traits,           \
                        (characters)->no_ghosts})

ash_obstacle ash_firmest_in(const ash_space *space, ash_bounds area);
int ash_powder_in(const ash_grid *grid, ash_bounds area);

// A speck is a crumb of terrain that hangs by itself, as fire and acid leave them, and stops no
// character. This lists the up to RUBBLE_CELLS cells of the one at a place, and returns how many.
int ash_speck_at(const ash_grid *grid, int x, int y, ash_offset *cells);

// How many cells a box can go along one axis, up to `most`, before it meets `least` or firmer.
int ash_room_for(const ash_space *space, ash_bounds box, int dx, int dy, int most,
                 ash_obstacle least);

// Moves a character, across and then down, as far as it can go. False if it was stopped.
bool ash_actor_slide(const ash_space *space, ash_actor *actor, ash_point way, ash_obstacle least);

// Of the bodies that it meets and that show a cell in an area, the one in the lowest slot; or NULL.
ash_rigid *ash_body_in(const ash_space *space, ash_bounds area);
bool ash_body_shows_in(const ash_rigid *body, ash_bounds area);

// The row or column just outside one side of a box.
static inline ash_bounds bounds_beside(ash_bounds a, int dx, int dy) {
    if (dx) a.left = a.right = dx < 0 ? a.left - 1 : a.right + 1;
    if (dy) a.top = a.bottom = dy < 0 ? a.top - 1 : a.bottom + 1;
    return a;
}

static inline int sign_of(double value) {
    return (value > 0) - (value < 0);
}
