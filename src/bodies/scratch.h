// The bodies' working memory. Only the broadphase holds anything from one call to the next.
#pragma once

#include "bodies/broadphase.h"
#include "bodies/contacts.h"
#include "bodies/strips.h"

enum { MOST_COLLIDERS = 16 };

typedef struct ash_body_scratch {
    ash_broadphase broadphase;

    // For motion.h.
    ASH_ARRAY(ash_body_sim) sims;
    ASH_ARRAY(ash_sort_entry) sorted;
    ASH_ARRAY(ash_pair) pairs;
    ASH_ARRAY(ash_joint_link) joint_ends;
    ASH_ARRAY(int) simulated, assembly; // Slots.
    ASH_ARRAY(ash_character_contact) character_contacts;
    ASH_ARRAY(ash_island) islands;
    ASH_ARRAY(ash_joint_state) grips;
    ash_collider colliders[MOST_COLLIDERS];

    // For solver.h. Each island has a part of each.
    ASH_ARRAY(ash_solver_body) solver_bodies;
    ASH_ARRAY(int) manifold_order, leaders;
    ASH_ARRAY(ash_batch_room) batches;
    ASH_ARRAY(ash_solver_joint) solver_joints;
    ASH_ARRAY(ash_solver_row) rows;
    ASH_ARRAY(double) lines;

    // For picture.h and displace.h.
    ASH_ARRAY(struct ash_redraw) redraws;
    ASH_ARRAY(struct ash_displaced) displaced;
    ASH_ARRAY(struct ash_displaced) vacancies;
    ASH_ARRAY(struct ash_changed_place) changes;
    ASH_ARRAY(struct ash_body_changes) changed_bodies;
    ASH_ARRAY(uint32_t) changed_indices;
    ASH_ARRAY(int) flyers_by_column;
    ASH_ARRAY(ash_columns) awake;

    // For splitting bodies, and for support.h.
    ASH_ARRAY(struct ash_cell_run) runs;
    ASH_ARRAY(uint8_t) cell_bytes; // One for each cell of a body.
    ash_coord_list found;
    ash_strip_list strips, stack, removed;
    ASH_ARRAY(ash_piece) pieces;
    ash_marks *marks; // For all the world, and all zero between searches.
} ash_body_scratch;
