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
    ash_transform now, next;  // `next` is where its present motion would take it.
    ash_pose before, after;   // Its motion before this tick's forces, and after the solver.
    ash_pose expected, moved; // The move that contacts were sought for, and the solver's.
    double travel;            // How far the latest of those takes its fastest cell.
    double share;             // Of the solver's move, that terrain leaves it.
    double mass, inertia;     // With its load.
    double waterline;         // The mass of liquid that a cell more of depth would displace.
    ash_hit hit;

    int pairs, first_pair, first_end, first_character_contact; // Lists end in -1.
    int reach;         // How much further it spreads the trial; 0 if it is not simulated.
    int parent;        // In the union-find of islands.
    int island, index; // Its island, and its place there, counted from 1.
    int next_member;   // Of the island.
    int first_row;     // Of the joints' rows that act on it.
    bool queued;       // For a walk through the pairs or joints.
    bool on_trial;     // It is simulated, and was asleep.
    bool movable;      // It is simulated, and is not stuck in terrain.
    bool driven;       // By a motor, which keeps it awake.
    bool swings;       // It has a joint away from its center, as a wheel has not.
    bool redirected;   // Its move is not the one that contacts were first sought for.
    bool near_terrain;
    bool calm; // It floats in liquid that is still.
} ash_body_sim;

typedef struct ash_pair {
    int slots[2]; // The lower first.
    int next[2];  // The next pair of each.
} ash_pair;

// One end of a joint. Those of joint N are 2N and 2N + 1.
typedef struct ash_joint_link {
    int slot, next; // `next` is on the same body.
    bool listed;    // In the first end: the solver has the joint.
} ash_joint_link;

// An island of up to this many bodies is solved with more care.
enum { SMALL_ISLAND = 100 };

typedef struct ash_island {
    int first, last, size; // Of its members.
    bool unsolved;
    int manifolds;
    int leader, next; // The island whose solver takes it, and the next that this takes, or -1.
    int offset;       // Of its bodies' indices in that solver.
    ash_solver solver;
} ash_island;

static inline int pair_other(const ash_pair *pair, int slot) {
    return pair->slots[pair->slots[0] == slot];
}

#define EACH_PAIR(pair, scratch, slot)                                                             \
    for (int(pair) = (scratch)->sims.items[slot].first_pair; (pair) >= 0;                          \
         (pair) =                                                                                  \
             (scratch)->pairs.items[pair].next[(scratch)->pairs.items[pair].slots[1] == (slot)])

#define EACH_JOINT_END(end, scratch, slot)                                                         \
    for (int(end) = (scratch)->sims.items[slot].first_end; (end) >= 0;                             \
         (end) = (scratch)->joint_ends.items[end].next)

#define EACH_IN_ISLAND(slot, scratch, island)                                                      \
    for (int(slot) = (island)->first; (slot) >= 0; (slot) = (scratch)->sims.items[slot].next_member)

// A place at which a character holds a body up in this tick.
typedef struct ash_character_contact {
    int slot;
    int number; // The same from tick to tick.
    ash_point place;
    double gap, max_impulse; // As for a contact.
    int next;                // Under the same body, or -1.
} ash_character_contact;

// A body in one band of rows.
typedef struct ash_sort_entry {
    int key, last_key; // The band, with the first and the last column that it may reach.
    int top, bottom;
    int slot;
    int next_unburied; // Further on in the sorted list.
    bool buried;
} ash_sort_entry;

// Powder that is further above a body than this rests on the powder around it.
enum { DEEPEST_LOAD = 32 };

// Whether the liquid around a sleeping body, or the load on it, has changed enough to move it.
bool ash_body_is_off_balance(const ash_bodies *bodies, const ash_rigid *body);

// One tick of gravity, buoyancy and drag. Sets the sim's mass, inertia, waterline and calm.
void ash_body_accelerate(const ash_bodies *bodies, ash_rigid *body, ash_body_sim *sim);

// The stages of a tick, in order. Those that return bool are false for want of memory.
bool ash_bodies_link_joints(ash_bodies *bodies);
void ash_bodies_find_pairs(ash_bodies *bodies);
bool ash_bodies_choose_simulated(ash_bodies *bodies);
bool ash_bodies_find_islands(ash_bodies *bodies);
bool ash_bodies_list_joints(ash_bodies *bodies);

// Solves the islands that are unsolved, or have a manifold from `first_new` on.
bool ash_bodies_solve_islands(ash_bodies *bodies, size_t first_new);
void ash_bodies_keep_joint_impulses(ash_bodies *bodies);

// Puts a body that has just moved to sleep, or wakes it.
void ash_body_settle(ash_rigid *body, const ash_body_sim *sim, int island_size);

// Characters hold bodies up through contacts that last for one tick.
void ash_bodies_clear_character_contacts(ash_bodies *bodies);
void ash_bodies_add_character_contact(ash_bodies *bodies, ash_character_contact contact);
