// Slots and handles.
#include "bodies/body.h"
#include "bodies/broadphase.h"
#include "bodies/motion.h"
#include "bodies/packing.h"
#include "bodies/picture.h"
#include "bodies/scratch.h"
#include "bodies/sides.h"

#include <string.h>

bool ash_bodies_create_scratch(ash_bodies *bodies) {
    if (bodies->scratch) return true;
    ash_body_scratch *const scratch = ash_allocate(bodies->env->allocator, 1, sizeof *scratch);
    if (scratch &&
        ash_broadphase_init(&scratch->broadphase, bodies->env->grid, bodies->env->allocator)) {
        bodies->scratch = scratch;
        return true;
    }
    ash_release(bodies->env->allocator, scratch);
    bodies->env->out_of_memory = true;
    return false;
}

static void release_all(const ash_bodies *bodies, void *const *blocks, int count) {
    for (int i = 0; i < count; i++) ash_release(bodies->env->allocator, blocks[i]);
}

void ash_body_free(const ash_bodies *bodies, ash_rigid *body) {
    ash_broadphase_remove(bodies, body);
    void *const blocks[] = {body->cells,
                            body->colors,
                            body->shown.items,
                            body->hidden.items,
                            body->contact_cache.items,
                            body->corners.items,
                            body->sides.items,
                            body->rows.items,
                            body->bottom_rows.items,
                            body->runs.items,
                            body->previous_runs.items,
                            body->spans.items};
    release_all(bodies, blocks, ASH_COUNT_OF(blocks));
    ash_block_release(body->packed);
    *body = (ash_rigid){.state.generation = body->state.generation};
}

static void free_scratch(const ash_bodies *bodies, ash_body_scratch *scratch) {
    for (int i = 0; i < MOST_COLLIDERS; i++) {
        const ash_collider *collider = &scratch->colliders[i];
        void *const lists[] = {collider->contacts.items, collider->edges.items,
                               collider->terrain_corners.items, collider->manifolds.items};
        release_all(bodies, lists, ASH_COUNT_OF(lists));
    }
    void *const blocks[] = {scratch->sims.items,
                            scratch->sorted.items,
                            scratch->pairs.items,
                            scratch->joint_ends.items,
                            scratch->simulated.items,
                            scratch->assembly.items,
                            scratch->character_contacts.items,
                            scratch->islands.items,
                            scratch->grips.items,
                            scratch->solver_bodies.items,
                            scratch->manifold_order.items,
                            scratch->leaders.items,
                            scratch->batches.items,
                            scratch->solver_joints.items,
                            scratch->rows.items,
                            scratch->lines.items,
                            scratch->redraws.items,
                            scratch->displaced.items,
                            scratch->vacancies.items,
                            scratch->changes.items,
                            scratch->changed_bodies.items,
                            scratch->changed_indices.items,
                            scratch->flyers_by_column.items,
                            scratch->broadphase.heads,
                            scratch->awake.items,
                            scratch->runs.items,
                            scratch->cell_bytes.items,
                            scratch->found.items,
                            scratch->strips.items,
                            scratch->stack.items,
                            scratch->removed.items,
                            scratch->pieces.items,
                            scratch->marks,
                            scratch};
    release_all(bodies, blocks, ASH_COUNT_OF(blocks));
}

void ash_bodies_free(ash_bodies *bodies) {
    if (!bodies->env) return;
    for (size_t i = 0; i < bodies->slots.count; i++) ash_body_free(bodies, &bodies->slots.items[i]);
    if (bodies->scratch) free_scratch(bodies, bodies->scratch);
    void *const blocks[] = {bodies->slots.items, bodies->joints.items, bodies->edits.items};
    release_all(bodies, blocks, ASH_COUNT_OF(blocks));
    *bodies = (ash_bodies){.env = bodies->env};
}

static bool allocate_cells(ash_bodies *bodies, ash_rigid *body, bool colored) {
    body->cells = ash_allocate(bodies->env->allocator, body_area(body), sizeof *body->cells);
    if (colored)
        body->colors = ash_allocate(bodies->env->allocator, body_area(body), sizeof *body->colors);
    if (body->cells && (body->colors || !colored) &&
        RESERVE(bodies, &body->sides, sides_size(body)) &&
        RESERVE(bodies, &body->spans, body->state.width + body->state.height))
        return true;
    ash_body_free(bodies, body);
    bodies->env->out_of_memory = true;
    return false;
}

ash_rigid *ash_body_add(ash_bodies *bodies, int width, int height, bool colored) {
    if (bodies->count == ASH_MAX_BODIES || !ash_bodies_create_scratch(bodies)) return NULL;
    // The lowest free slot, so that which one it is follows from the state alone.
    size_t slot = bodies->first_free;
    while (slot < bodies->slots.count && bodies->slots.items[slot].state.alive) slot++;
    bodies->first_free = slot;
    if (slot == bodies->slots.count && !RESERVE(bodies, &bodies->slots, 1)) return NULL;

    ash_rigid *const body = &bodies->slots.items[slot];
    body->state.width = width;
    body->state.height = height;
    if (!allocate_cells(bodies, body, colored)) return NULL;
    bodies->slots.count += slot == bodies->slots.count;
    bodies->count++;
    body->state.alive = true;
    body->state.generation++;
    body->extent = NO_BOUNDS;
    return body;
}

void ash_body_discard(ash_bodies *bodies, ash_rigid *body) {
    const size_t slot = (size_t)body_slot(bodies, body);
    ash_body_free(bodies, body);
    slot_set_parked(bodies, slot, false);
    bodies->count--;
    if (slot < bodies->first_free) bodies->first_free = slot;
}

void ash_body_remove(ash_bodies *bodies, ash_rigid *body, ash_cause cause) {
    ash_body_emit(bodies, body, (ash_event){.kind = ASH_EVENT_BODY_DESTROYED, .cause = cause},
                  body->state.pose.at);
    ash_bodies_wake_near(bodies, frame_bounds(body->state.drawn_for, body->derived.box));
    ash_body_erase(bodies, body);
    ash_body_discard(bodies, body);
}

void ash_body_emit(ash_bodies *bodies, const ash_rigid *body, ash_event event, ash_point where) {
    event.subject = body_handle(bodies, body);
    event.user = body->state.traits.user;
    event.x = (float)where.x;
    event.y = (float)where.y;
    PUSH(bodies, bodies->env->events, event);
}

ash_rigid *ash_bodies_find(const ash_bodies *bodies, ash_body handle) {
    const size_t slot = handle_slot(handle);
    if (slot >= bodies->slots.count) return NULL;
    ash_rigid *const body = &bodies->slots.items[slot];
    return body->state.alive && body_handle(bodies, body) == handle ? body : NULL;
}

ash_rigid *ash_bodies_named(const ash_bodies *bodies, const char *name) {
    ash_rigid *largest = NULL;
    EACH_BODY(body, bodies) {
        if (strcmp(body->state.name, name) != 0) continue;
        if (!largest || body->derived.cells > largest->derived.cells) largest = body;
    }
    return largest;
}

ash_rigid *ash_bodies_referred_to(const ash_bodies *bodies, const ash_body_ref *ref) {
    return ref_is_by_name(ref) ? ash_bodies_named(bodies, ref->name)
                               : ash_bodies_find(bodies, ref->handle);
}

bool ash_body_refresh(ash_bodies *bodies, ash_rigid *body, bool cells_changed) {
    if (!body->state.alive) {
        ash_body_free(bodies, body);
        return true;
    }
    if (cells_changed) ash_body_measure_packed(bodies, body);
    // A body that could not be measured has no mass or shape, and so must not stay.
    if (body->derived.cells &&
        (!body->shown.count || RENEW(bodies, &body->runs, body->shown.count + 1))) {
        ash_body_outline(bodies, body);
    } else {
        ash_body_free(bodies, body);
    }
    const bool out_of_memory = bodies->env->out_of_memory;
    bodies->env->out_of_memory = false;
    return !out_of_memory;
}

void ash_bodies_refresh(ash_bodies *bodies) {
    bodies->count = 0;
    bodies->first_free = 0;
    memset(bodies->parked, 0, sizeof bodies->parked);
    EACH_BODY(body, bodies) {
        bodies->count++;
        slot_set_parked(bodies, body_index, bodies->env->endless && bounds_are_empty(body->extent));
    }
    size_t kept = 0;
    for (size_t i = 0; i < bodies->joints.count; i++) {
        const ash_joint_end *ends = bodies->joints.items[i].ends;
        if (ash_bodies_find(bodies, ends[0].body) &&
            (!ends[1].body || ash_bodies_find(bodies, ends[1].body)))
            bodies->joints.items[kept++] = bodies->joints.items[i];
    }
    bodies->joints.count = kept;
}
