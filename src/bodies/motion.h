// One tick of motion: forces, islands and contacts.
#pragma once

#include "bodies/bodies.h"
#include "bodies/solver.h"

// The hardest impact that a body has had in this tick.
typedef struct ash_hit {
    double speed;
    ash_point where;
    int other;
} ash_hit;

// Loose matter that lies on a body. Its moments are about the body's center.
typedef struct ash_load {
    double mass, moment, inertia;
} ash_load;

// What one tick's simulation keeps for each body's slot.
typedef struct ash_body_sim {
    ash_transform now, next; // `next` is where its present motion would take it.
    int island;              // Its parent in the islands' union-find.
    int next_member;         // Of the island, or -1. These lists start at the island's own slot.
    int first_pair, first_joint; // Of the island.
    int first_character_contact;
    bool active;          // In the island's slot: it has to be solved.
    bool stuck;           // It is mostly inside terrain, and does not move.
    bool redirected;      // Its motion has changed since contacts were sought.
    bool blocked;         // Terrain cut its move short.
    double mass, inertia; // With its load.
    double waterline;     // The mass of liquid that a cell more of depth would displace.
    double joint_inertia; // Inertia that its joints add.
    ash_hit hit;
    size_t next_cached;
} ash_body_sim;

typedef struct ash_pair {
    int a, b;
    int next; // Of the island, or -1.
} ash_pair;

// A place at which a character holds a body up in this tick.
typedef struct ash_character_contact {
    int slot;
    int number; // The same from tick to tick.
    ash_point place;
    double gap, max_impulse; // As for a contact.
    int next;                // Under the same body, or -1.
} ash_character_contact;

typedef struct ash_sort_entry {
    ash_bounds reach;
    int slot, pairs;
    int next_unburied; // Further on in the sorted list.
    bool buried;
} ash_sort_entry;

// Cache keys of contacts that are not between two cells. Those of cell contacts start at 1 << 36. A
// contact with key 0 is not cached.
enum { KEY_LEFT_FOOT = 1, KEY_RIGHT_FOOT, KEY_BANKS, KEY_CHARACTERS = KEY_BANKS + 4 };

// What the engine keeps about a contact, beside what the solver does.
typedef struct ash_contact_info {
    int owner, other; // Slots. `other` is GROUND for terrain and powder.
    ash_cached_contact cached;
    ash_point where;
    double speed, bounce;
    bool with_powder; // Powder cushions an impact.
    bool never_hits;  // With a liquid's surface or a character: no event, and no bounce.
    bool keeps_awake; // With a character, which can leave without waking the body.
} ash_contact_info;

// Powder that is further above a body than this rests on the powder around it.
enum { DEEPEST_LOAD = 32 };

// Whether the liquid around a sleeping body, or the load on it, has changed enough to move it.
bool ash_body_is_off_balance(const ash_bodies *bodies, const ash_rigid *body);

// One tick of gravity, buoyancy and drag. Sets the sim's mass, inertia and waterline.
void ash_body_accelerate(const ash_bodies *bodies, ash_rigid *body, ash_body_sim *sim);

// `first` is false when contacts are sought again for a changed motion.
void ash_collide_pair(ash_bodies *bodies, int a, int b, bool first);
void ash_collide_terrain(ash_bodies *bodies, int slot, bool first);
void ash_collide_powder(ash_bodies *bodies, int slot);
void ash_collide_characters(ash_bodies *bodies, int slot);
void ash_collide_surface(ash_bodies *bodies, int slot);

// Gives a contact to the solver, warm-started from the last tick. It pushes `owner` along `normal`.
void ash_contact_add(ash_bodies *bodies, ash_contact_info info, ash_contact contact);

// The share of a motion that the body can make without entering the terrain.
double ash_free_share(ash_bodies *bodies, int slot, ash_pose motion);

// Groups the bodies that may touch in this tick, and wakes each group that has a reason to move.
bool ash_bodies_find_islands(ash_bodies *bodies);

// Characters hold bodies up through contacts that last for one tick.
void ash_bodies_clear_character_contacts(ash_bodies *bodies);
void ash_bodies_add_character_contact(ash_bodies *bodies, ash_character_contact contact);
