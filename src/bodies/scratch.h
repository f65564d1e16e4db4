// The bodies' working memory. Only the broadphase holds anything from one call to the next.
#pragma once

#include "bodies/broadphase.h"
#include "bodies/solver.h"
#include "bodies/strips.h"

typedef struct ash_body_scratch {
    ash_broadphase broadphase;

    // For motion.h.
    ash_solver solver;
    int awake_bodies;
    ASH_ARRAY(struct ash_body_sim) sims;
    ASH_ARRAY(struct ash_sort_entry) sorted;
    ASH_ARRAY(struct ash_pair) pairs;
    ASH_ARRAY(uint64_t) jointed_pairs; // Pairs of slots that a joint keeps from colliding.
    ASH_ARRAY(int) next_joint;
    ASH_ARRAY(struct ash_character_contact) character_contacts;
    ASH_ARRAY(struct ash_contact_info) contact_infos;
    ash_corner_list terrain_corners;

    // For picture.h and displace.h.
    ASH_ARRAY(struct ash_redraw) redraws;
    ASH_ARRAY(struct ash_displaced) displaced;
    ASH_ARRAY(struct ash_displaced) vacancies;
    ASH_ARRAY(struct ash_changed_place) changes;
    ASH_ARRAY(ash_columns) awake;

    // For splitting bodies, and for support.h.
    ASH_ARRAY(uint32_t) labels;
    ASH_ARRAY(uint8_t) cell_bytes; // One for each cell of a body.
    ash_coord_list found;
    ash_strip_list strips, stack, removed;
    ASH_ARRAY(ash_piece) pieces;
    ash_marks *marks; // For all the world, and all zero between searches.
} ash_body_scratch;
