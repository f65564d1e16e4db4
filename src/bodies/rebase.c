#include "bodies/rebase.h"

#include "bodies/body.h"
#include "bodies/broadphase.h"
#include "bodies/joints.h"
#include "bodies/picture.h"
#include "bodies/scratch.h"

enum { CONTACT_REACH = 2 };

void ash_bodies_erase_if(ash_bodies *bodies, ash_picture_test *test, const void *context) {
    EACH_NEAR_BODY(body, bodies) {
        if (test(body_bounds(body), context)) ash_body_erase(bodies, body);
    }
}

static void translate_body(ash_body_state *state, ash_point by) {
    state->pose.at = plus(state->pose.at, by);
    state->drawn.shift = plus(state->drawn.shift, by);
    state->drawn_for.shift = plus(state->drawn_for.shift, by);
    state->rest.shift = plus(state->rest.shift, by);
    if (state->held) state->goal = plus(state->goal, by);
}

void ash_bodies_translate(ash_bodies *bodies, ash_offset by) {
    const ash_point way = {by.x, by.y};
    EACH_BODY(body, bodies) {
        translate_body(&body->state, way);
        if (slot_is_parked(bodies, body_index)) continue;
        slot_set_parked(bodies, body_index, true);
        ash_broadphase_remove(bodies, body);
        body->extent = NO_BOUNDS;
        body->rows.count = body->bottom_rows.count = 0;
    }
    for (size_t i = 0; i < bodies->joints.count; i++) {
        ash_joint_end *const end = &bodies->joints.items[i].ends[1];
        if (!end->body)
            *end = (ash_joint_end){0, plus(end->at, way), -1, -1, end->outside || end->x >= 0};
    }
}

static void translate_places(const ash_shown_list *places, ash_offset by) {
    for (size_t i = 0; i < places->count; i++) {
        places->items[i].x = (uint16_t)(places->items[i].x + by.x);
        places->items[i].y = (uint16_t)(places->items[i].y + by.y);
    }
}

static uint64_t corner_bits(const ash_cached_contact *contact) {
    return (uint64_t)contact->y << 16 | (uint64_t)contact->x;
}

// The key of a contact with a corner of the terrain ends with that corner.
static void translate_contact(const ash_grid *grid, ash_cached_contact *contact, ash_offset by) {
    if (contact->x < 0) return;
    const bool has_corner = (uint32_t)contact->key == corner_bits(contact);
    contact->x += by.x;
    contact->y += by.y;
    if (!grid_contains(grid, contact->x, contact->y)) {
        contact->x = contact->y = -1;
    } else if (has_corner) {
        contact->key = contact->key >> 32 << 32 | corner_bits(contact);
    }
}

// A body near the edge may have rested on it, and loses its contacts with the terrain that leaves.
void ash_bodies_translate_pictures(ash_bodies *bodies, ash_bounds kept, ash_offset by) {
    EACH_NEAR_BODY(body, bodies) {
        if (!bounds_cover(kept, bounds_grown(body_bounds(body), CONTACT_REACH))) body_wake(body);
        translate_places(&body->shown, by);
        translate_places(&body->hidden, by);
        for (size_t i = 0; i < body->contact_cache.count; i++)
            translate_contact(bodies->env->grid, &body->contact_cache.items[i], by);
    }
}

void ash_bodies_show(ash_bodies *bodies) {
    EACH_BODY(body, bodies) {
        if (!bounds_meet(body_bounds(body), grid_bounds(bodies->env->grid))) continue;
        if (body->shown.count || body->hidden.count) {
            ash_body_outline(bodies, body);
        } else {
            // It is drawn as it was last, so that it fits the gap that it left.
            PUSH(bodies, &bodies->scratch->redraws,
                 (ash_redraw){.slot = body_slot(bodies, body), .before = body->state.drawn});
        }
    }
    if (bodies->count) ash_bodies_redraw(bodies);
    for (size_t i = 0; i < bodies->joints.count; i++) {
        ash_joint_end *const end = &bodies->joints.items[i].ends[1];
        if (end->outside) *end = ash_joint_end_on_world(bodies, end->at);
    }
}
