// Slots and handles.
#include "bodies/parts.h"

#include <string.h>

bool ash_bodies_open_workshop(ash_bodies *bodies) {
    if (bodies->work) return true;
    ash_workshop *const work = ash_allocate(bodies->allocator, 1, sizeof *work);
    if (work && ash_finder_open(&work->finder, bodies->grid, bodies->allocator)) {
        bodies->work = work;
        return true;
    }
    ash_release(bodies->allocator, work);
    bodies->starved = true;
    return false;
}

static void release_all(const ash_bodies *bodies, void *const *blocks, int count) {
    for (int i = 0; i < count; i++) ash_release(bodies->allocator, blocks[i]);
}

void ash_body_free(const ash_bodies *bodies, ash_rigid *body) {
    ash_body_unfile(bodies, body);
    void *const blocks[] = {body->cells,        body->colors,        body->shown.items,
                            body->hidden.items, body->touches.items, body->corners.items,
                            body->rows.items,   body->soles.items,   body->spare.items,
                            body->spans.items};
    release_all(bodies, blocks, ASH_COUNT_OF(blocks));
    *body = (ash_rigid){.is.generation = body->is.generation};
}

static void free_workshop(const ash_bodies *bodies, ash_workshop *work) {
    ash_solver_free(&work->solver, bodies->allocator);
    void *const blocks[] = {work->movers.items,
                            work->sorted.items,
                            work->pairs.items,
                            work->hinged.items,
                            work->next_joint.items,
                            work->props.items,
                            work->meetings.items,
                            work->terrain_corners.items,
                            work->redraws.items,
                            work->evictees.items,
                            work->vacancies.items,
                            work->changes.items,
                            work->finder.heads,
                            work->awake.items,
                            work->labels.items,
                            work->cell_bytes.items,
                            work->found.items,
                            work->strips.items,
                            work->stack.items,
                            work->removed.items,
                            work->pieces.items,
                            work->marks,
                            work};
    release_all(bodies, blocks, ASH_COUNT_OF(blocks));
}

void ash_bodies_free(ash_bodies *bodies) {
    for (size_t i = 0; i < bodies->slots.count; i++) ash_body_free(bodies, &bodies->slots.items[i]);
    if (bodies->work) free_workshop(bodies, bodies->work);
    void *const blocks[] = {bodies->slots.items, bodies->joints.items, bodies->edits.items};
    release_all(bodies, blocks, ASH_COUNT_OF(blocks));
    *bodies = (ash_bodies){.grid = bodies->grid,
                           .materials = bodies->materials,
                           .flight = bodies->flight,
                           .events = bodies->events,
                           .allocator = bodies->allocator};
}

static bool allocate_cells(ash_bodies *bodies, ash_rigid *body, bool colored) {
    body->cells = ash_allocate(bodies->allocator, body_area(body), sizeof *body->cells);
    if (colored)
        body->colors = ash_allocate(bodies->allocator, body_area(body), sizeof *body->colors);
    if (body->cells && (body->colors || !colored)) return true;
    ash_body_free(bodies, body);
    bodies->starved = true;
    return false;
}

ash_rigid *ash_body_add(ash_bodies *bodies, int width, int height, bool colored) {
    if (bodies->count == ASH_MAX_BODIES || !ash_bodies_open_workshop(bodies)) return NULL;
    // The lowest free slot, so that which one it is follows from the state alone.
    size_t slot = bodies->first_free;
    while (slot < bodies->slots.count && bodies->slots.items[slot].is.alive) slot++;
    bodies->first_free = slot;
    if (slot == bodies->slots.count && !RESERVE(bodies, &bodies->slots, 1)) return NULL;

    ash_rigid *const body = &bodies->slots.items[slot];
    body->is.width = width;
    body->is.height = height;
    if (!allocate_cells(bodies, body, colored)) return NULL;
    bodies->slots.count += slot == bodies->slots.count;
    bodies->count++;
    body->is.alive = true;
    body->is.generation++;
    body->extent = NO_BOUNDS;
    return body;
}

void ash_body_discard(ash_bodies *bodies, ash_rigid *body) {
    const size_t slot = (size_t)body_slot(bodies, body);
    ash_body_free(bodies, body);
    bodies->count--;
    if (slot < bodies->first_free) bodies->first_free = slot;
}

void ash_body_remove(ash_bodies *bodies, ash_rigid *body, ash_cause cause) {
    ash_body_tell(bodies, body, (ash_event){.kind = ASH_EVENT_BODY_DESTROYED, .cause = cause},
                  body->is.pose.at);
    ash_bodies_wake_near(bodies, frame_bounds(body->is.drawn_for, body->build.box));
    ash_body_erase(bodies, body);
    ash_body_discard(bodies, body);
}

void ash_body_tell(ash_bodies *bodies, const ash_rigid *body, ash_event event, ash_point where) {
    event.subject = body_handle(bodies, body);
    event.user = body->is.traits.user;
    event.x = (float)where.x;
    event.y = (float)where.y;
    PUSH(bodies, bodies->events, event);
}

ash_rigid *ash_bodies_find(const ash_bodies *bodies, ash_body handle) {
    const size_t slot = handle & ((1u << SLOT_BITS) - 1);
    if (slot >= bodies->slots.count) return NULL;
    ash_rigid *const body = &bodies->slots.items[slot];
    return body->is.alive && body_handle(bodies, body) == handle ? body : NULL;
}

ash_rigid *ash_bodies_named(const ash_bodies *bodies, const char *name) {
    ash_rigid *largest = NULL;
    EACH_BODY(body, bodies) {
        if (strcmp(body->is.name, name) != 0) continue;
        if (!largest || body->build.cells > largest->build.cells) largest = body;
    }
    return largest;
}

bool ash_body_refresh(ash_bodies *bodies, ash_rigid *body, bool cells_changed) {
    if (!body->is.alive) {
        ash_body_free(bodies, body);
        return true;
    }
    if (cells_changed) ash_body_measure(bodies, body);
    ash_body_outline(bodies, body);
    const bool starved = bodies->starved;
    bodies->starved = false;
    return !starved;
}

void ash_bodies_refresh(ash_bodies *bodies) {
    bodies->count = 0;
    bodies->first_free = 0;
    EACH_BODY(body, bodies) bodies->count++;
}
