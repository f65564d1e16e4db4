#include "bodies/packing.h"

#include "bodies/body.h"

#define RELEASE_LIST(list) (ash_release(allocator, (list).items), memset(&(list), 0, sizeof(list)))

static void release_unpacked(const ash_bodies *bodies, ash_rigid *body) {
    const ash_allocator *allocator = bodies->env->allocator;
    ash_release(allocator, body->cells);
    body->cells = NULL;
    RELEASE_LIST(body->corners);
    RELEASE_LIST(body->sides);
    RELEASE_LIST(body->spans);
}

void ash_body_pack(const ash_bodies *bodies, ash_rigid *body) {
    const ash_allocator *allocator = bodies->env->allocator;
    if (body->packed || body->shown.count || body->hidden.count) return;
    body->packed = ash_cell_runs_pack(body->cells, body_area(body), bodies->heap);
    if (!body->packed) return;
    release_unpacked(bodies, body);
    RELEASE_LIST(body->shown);
    RELEASE_LIST(body->hidden);
    RELEASE_LIST(body->runs);
    RELEASE_LIST(body->previous_runs);
    RELEASE_LIST(body->rows);
    RELEASE_LIST(body->bottom_rows);
}

// Gives a packed body its cells as well, and measures it. A failure changes nothing.
static bool expand(ash_bodies *bodies, ash_rigid *body) {
    ash_env *const env = bodies->env;
    if (!(body->cells = ash_allocate(env->allocator, body_area(body), sizeof *body->cells)))
        return false;
    ash_cell_reader reader = body_cell_reader(body);
    for (size_t i = 0; i < body_area(body); i++) body->cells[i] = next_cell(&reader);
    const ash_body_derived before = body->derived;
    const bool was_short = env->out_of_memory;
    env->out_of_memory = false;
    ash_body_measure(bodies, body);
    const bool measured = !env->out_of_memory;
    env->out_of_memory = was_short;
    if (measured) return true;
    body->derived = before;
    release_unpacked(bodies, body);
    return false;
}

bool ash_body_unpack(ash_bodies *bodies, ash_rigid *body) {
    if (body->packed && !expand(bodies, body)) return false;
    block_replace(&body->packed, NULL);
    return true;
}

void ash_body_measure_packed(ash_bodies *bodies, ash_rigid *body) {
    if (!body->packed) {
        ash_body_measure(bodies, body);
    } else if (expand(bodies, body)) {
        release_unpacked(bodies, body);
    } else {
        body->derived.cells = 0;
        bodies->env->out_of_memory = true;
    }
}

void ash_bodies_pack_parked(const ash_bodies *bodies) {
    EACH_BODY(body, bodies) {
        if (!body->packed && !bounds_meet(body_bounds(body), grid_bounds(bodies->env->grid)))
            ash_body_pack(bodies, body);
    }
}

bool ash_bodies_unpack_in(ash_bodies *bodies, ash_bounds area) {
    // Rounding may give a body other bounds in the other grid's positions.
    area = bounds_grown(area, 1);
    EACH_BODY(body, bodies) {
        if (body->packed && bounds_meet(body_bounds(body), area) && !ash_body_unpack(bodies, body))
            return false;
    }
    return true;
}
