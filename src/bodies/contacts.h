// The narrowphase: where bodies touch each other and the world, or will within the tick.
//
// Every shape can be collided by its cells. Two boxes have a quicker way, and a disc has a smooth
// outline. The points that are found are reduced to a few manifolds.
#pragma once

#include "bodies/motion.h"

// Points that are further apart than this, and do not close within the tick, make no contact.
#define CONTACT_NEAR 0.45

#define TERRAIN_FRICTION 0.7

typedef struct ash_contact {
    ash_point on_a, on_b; // In the world.
    ash_point normal;     // The way that `a` is pushed.
    double gap;
    uint64_t feature; // Below 1 << FEATURE_BITS; 0 if it is not to be cached.
    int32_t x, y;     // The cell of terrain or powder that it touches, or -1.
} ash_contact;

// A straight part of an outline.
typedef struct ash_edge {
    ash_point from, way;
    int x, y; // Its cell.
} ash_edge;

// One thread's share of the narrowphase. Only the stepping thread may allocate, so on another a
// collider that runs out of room says so, and its share is done again.
typedef struct ash_collider {
    const ash_bodies *bodies;
    bool may_allocate, out_of_room;
    bool first; // False when contacts are sought again, for bodies whose paths have changed.
    int a, b;   // The slots in hand. `b` may be GROUND.
    ASH_ARRAY(ash_contact) contacts;
    ASH_ARRAY(ash_edge) edges;
    ash_corner_list terrain_corners;
    ASH_ARRAY(ash_manifold) manifolds;
} ash_collider;

#define COLLIDER_RESERVE(collider, array, more)                                                    \
    ((array)->count + (more) <= (array)->capacity ||                                               \
     ((collider)->may_allocate && RESERVE((collider)->bodies, array, more)) ||                     \
     !((collider)->out_of_room = true))

#define COLLIDER_PUSH(collider, array, ...)                                                        \
    (COLLIDER_RESERVE(collider, array, 1)                                                          \
         ? (void)((array)->items[(array)->count++] = (__VA_ARGS__))                                \
         : (void)0)

// The features of contacts that are not between two cells. Those of cells have FEATURE_CELLS.
enum {
    FEATURE_FEET = 1,
    FEATURE_BANKS = FEATURE_FEET + 2,
    FEATURE_BOXES = FEATURE_BANKS + 4,
    FEATURE_DISC = FEATURE_BOXES + 2,
    FEATURE_CHARACTERS = FEATURE_DISC + 9,
    FEATURE_BITS = 40,
};
#define FEATURE_CELLS ((uint64_t)1 << 36)

// A contact's key in the cache of one of its bodies.
static inline uint64_t contact_key(int other, uint64_t feature) {
    return (uint64_t)(other - GROUND) << FEATURE_BITS | feature;
}

// How deep a path must cut into something to make a contact.
static inline double collider_graze(const ash_collider *collider) {
    return collider->first ? 0.05 : 0.25;
}

// These add to the collider's contacts. The last two are false if they leave the pair to its cells.
void ash_collide_cells(ash_collider *collider);
bool ash_collide_boxes(ash_collider *collider);
bool ash_collide_disc(ash_collider *collider);

// Adds a manifold of one or two contacts, in order along their tangent, and warm-starts it.
// `manifold` has its kind, friction, bounce and greatest impulse.
void ash_add_manifold(ash_collider *collider, ash_manifold manifold, const ash_contact *contacts,
                      int count);

// These add manifolds for what holds body `a` up with no more than a certain force.
void ash_collide_powder(ash_collider *collider);
void ash_collide_surface(ash_collider *collider);
void ash_collide_characters(ash_collider *collider);

// The share of a motion that the body can make without entering the terrain.
double ash_free_share(ash_collider *collider, int slot, ash_pose motion);

// Adds to the manifolds of the first collider, in an order that no thread count changes.
void ash_bodies_find_contacts(ash_bodies *bodies, bool first);

// Replaces the contact caches of the bodies that were solved, and notes their impacts.
void ash_bodies_keep_contacts(ash_bodies *bodies);
