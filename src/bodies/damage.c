// How bodies respond to the grid's rules and to commands: sleeping ones wake, and damaged ones are
// measured again, split or shatter.
//
// Dirty chunks only say where to look. What is done depends on the cells alone, and all bodies
// are read before any is changed, so a world that never sleeps comes out the same.
#include "bodies/body.h"
#include "bodies/broadphase.h"
#include "bodies/displace.h"
#include "bodies/joints.h"
#include "bodies/motion.h"
#include "bodies/picture.h"
#include "bodies/share.h"
#include "bodies/support.h"

// How far outside a body the cells may lie that it rests on, or floats in.
enum { SURROUNDINGS = 4 };

// Fewer cells than this do not shatter.
enum { LEAST_BRITTLE_CELLS = 24 };

// Fallen terrain that is long and thin snaps, brittle or not: at this speed of impact for a
// strength up to that of wood, and at more for a greater one.
static const double SNAPPING_SPEED = 5, SNAPPING_STRENGTH = 35, LEAST_SNAPPING_RADIUS = 16;

static bool is_uncovered(const ash_bodies *bodies, const ash_rigid *body) {
    for (size_t i = 0; i < body->hidden.count; i++)
        if (grid_rank_or_edge(bodies->env->grid, body->hidden.items[i].x, body->hidden.items[i].y) <
            RANK_BODY)
            return true;
    return false;
}

static bool is_disturbed(const ash_bodies *bodies, const ash_rigid *body) {
    for (size_t i = 0; i < body->contact_cache.count; i++) {
        const ash_cached_contact *cached = &body->contact_cache.items[i];
        if (cached->x < 0) continue;
        const int rank = grid_rank_or_edge(bodies->env->grid, cached->x, cached->y);
        if (rank < RANK_POWDER || rank == RANK_BODY) return true;
    }
    return ash_body_is_off_balance(bodies, body);
}

static bool is_near_dirty(const ash_bodies *bodies, const ash_rigid *body) {
    ash_bounds box = bounds_grown(body->extent, SURROUNDINGS);
    if (body->state.load != 0) box.top -= DEEPEST_LOAD;
    box = bounds_shared(box, grid_bounds(bodies->env->grid));
    const ash_columns *awake = bodies->scratch->awake.items;
    for (int band = box.top / CHUNK_HEIGHT; band <= box.bottom / CHUNK_HEIGHT; band++)
        for (int column = box.left / CHUNK_WIDTH; column <= box.right / CHUNK_WIDTH; column++)
            if (columns_has(&awake[band], column)) return true;
    return false;
}

static void inspect(const ash_bodies *bodies, size_t item) {
    ash_body_changes *const changes = &bodies->scratch->changed_bodies.items[item];
    ash_rigid *const body = &bodies->slots.items[changes->slot];
    if (item + 1 < bodies->scratch->changed_bodies.count) {
        prefetch_places(&bodies->slots.items[changes[1].slot].shown);
        prefetch_runs(&bodies->slots.items[changes[1].slot].runs);
        prefetch_cells(&bodies->slots.items[changes[1].slot]);
    }
    body->pending.uncovered = is_uncovered(bodies, body);
    if (body->state.asleep && !body->state.traits.kinematic && !body_waits(bodies, body) &&
        is_disturbed(bodies, body))
        body_wake(body);
    changes->count = ash_body_find_changes(bodies->env->grid, body, true,
                                           bodies->scratch->changed_indices.items + changes->first);
}

static void read_all(ash_bodies *bodies) {
    ash_chunks *const chunks = &bodies->env->grid->chunks;
    const ash_band_range range = ash_chunks_awake_range(chunks);
    if (range.last < range.first || !RENEW(bodies, &bodies->scratch->awake, chunks->band_count))
        return;
    for (int band = 0; band < chunks->band_count; band++)
        bodies->scratch->awake.items[band] = band >= range.first && band <= range.last
                                                 ? ash_chunks_awake(chunks, band)
                                                 : (ash_columns){{0}};
    ash_body_scratch *const scratch = bodies->scratch;
    size_t places = 0;
    scratch->changed_bodies.count = 0;
    EACH_NEAR_BODY(body, bodies) {
        if (!is_near_dirty(bodies, body)) continue;
        PUSH(bodies, &scratch->changed_bodies,
             (ash_body_changes){.slot = body_slot(bodies, body), .first = places});
        places += body->shown.count;
    }
    if (!RENEW(bodies, &scratch->changed_indices, places + 1)) return;
    ash_bodies_share(bodies, threads_for(bodies, 2 * places), inspect,
                     scratch->changed_bodies.count);
    for (size_t i = 0; i < scratch->changed_bodies.count; i++) {
        const ash_body_changes changes = scratch->changed_bodies.items[i];
        ash_body_read_back(bodies, &bodies->slots.items[changes.slot],
                           scratch->changed_indices.items + changes.first, changes.count,
                           ASH_CAUSE_CORROSION, false);
    }
}

static bool is_gone(const ash_bodies *bodies, const ash_rigid *body) {
    return bodies->env->grid->open && !body->state.traits.kinematic && !body->state.asleep &&
           !bounds_meet(frame_bounds(body_frame(body), body->derived.box),
                        grid_bounds(bodies->env->grid));
}

static bool shatters(const ash_rigid *body, double impact) {
    const ash_body_derived *derived = &body->derived;
    if (derived->shatter_speed == 0 || derived->cells < LEAST_BRITTLE_CELLS ||
        body->state.traits.kinematic)
        return false;
    return impact >= derived->shatter_speed ||
           body->state.damage >= derived->shatter_damage * (derived->health + body->state.damage);
}

static bool snaps(const ash_bodies *bodies, const ash_rigid *body, double impact) {
    const double radius = body->derived.radius;
    if (impact < SNAPPING_SPEED || !body->state.was_terrain || body->state.traits.kinematic ||
        radius < LEAST_SNAPPING_RADIUS || body->derived.cells > radius * radius)
        return false;
    double strength = 0;
    for (size_t i = 0; i < body_area(body); i++)
        if (cell_has_matter(body->cells[i]))
            strength += (double)cell_props(bodies, body->cells[i])->blast.strength;
    return impact >= SNAPPING_SPEED * sqrt(strength / body->derived.cells / SNAPPING_STRENGTH);
}

// A body that was made small stays one to the end.
static bool is_worn_out(const ash_rigid *body, ash_cause cause) {
    return cause_wears(cause) && body->derived.cells <= CRUMBLY_CELLS &&
           (body->state.was_terrain || body_area(body) > (size_t)2 * CRUMBLY_CELLS) &&
           !body->state.traits.kinematic;
}

static void apply_damage(ash_bodies *bodies, ash_rigid *body) {
    const ash_body_pending pending = body->pending;
    if (pending.damage > 0) {
        body->state.damage += pending.damage;
        const ash_event event = {.kind = ASH_EVENT_BODY_DAMAGED,
                                 .cause = pending.cause,
                                 .amount = (float)pending.damage};
        ash_body_emit(bodies, body, event, pending.damage_point);
    }
    if (is_gone(bodies, body)) {
        ash_body_remove(bodies, body, ASH_CAUSE_EDGE);
        return;
    }
    if (pending.lost) {
        const ash_bounds box = body->derived.box;
        ash_body_rebuild(bodies, body, body_frame(body));
        if (!body->derived.cells) {
            body->derived.box = box;
            ash_body_remove(bodies, body, pending.cause);
            return;
        }
        if (is_worn_out(body, pending.cause)) {
            ash_body_crumble(bodies, body, pending.cause);
            return;
        }
        if (!bounds_cover(body->derived.box, box)) ash_body_outline(bodies, body);
    }
    if (pending.uncovered) {
        // Bodies in a heap cover and uncover a cell or two as they jitter, which is no reason to
        // wake.
        if (body->state.asleep && body_is_buried(body)) body_wake(body);
        ash_body_plan_redraw(bodies, body, false);
    }
}

static void break_up(ash_bodies *bodies, int slot) {
    ash_rigid *const body = &bodies->slots.items[slot];
    if (!body->state.alive) return;
    const ash_body_pending pending = body->pending;
    body->pending = (ash_body_pending){0};
    if (bodies->env->endless && bounds_are_empty(body->extent)) ash_body_outline(bodies, body);
    if ((pending.damage > 0 || pending.impact > 0) && shatters(body, pending.impact)) {
        ash_body_break_into_shards(bodies, slot,
                                   pending.impact >= body->derived.shatter_speed ? ASH_CAUSE_BLOW
                                                                                 : pending.cause);
        return;
    }
    if (snaps(bodies, body, pending.impact)) {
        ash_body_break_into_shards(bodies, slot, ASH_CAUSE_BLOW);
        return;
    }
    if (pending.cut) ash_body_split(bodies, slot, pending.cause);
}

static void apply_all_pending(ash_bodies *bodies) {
    EACH_NEAR_BODY(body, bodies) apply_damage(bodies, body);
    ash_bodies_redraw(bodies);
    EACH_UNPARKED_SLOT(slot, bodies) break_up(bodies, (int)slot);
}

void ash_bodies_finish_tick(ash_bodies *bodies, const ash_rules *rules) {
    if (bodies->count) {
        read_all(bodies);
        apply_all_pending(bodies);
        ash_bodies_free_trapped_flyers(bodies);
    }
    ash_bodies_collapse(bodies, rules);
    ash_joints_check(bodies);
}

#define EACH_SLOT_OF(slot, set, words)                                                             \
    for (size_t word_ = 0; word_ < (words); word_++)                                               \
        for (uint64_t bits_ = (set)[word_], slot;                                                  \
             bits_ && ((slot) = 64 * word_ + (uint64_t)take_lowest_bit(&bits_), true);)

// It takes no longer for the bodies that are elsewhere, since every shot that hits one calls it.
static void read_back_region(ash_bodies *bodies, ash_bounds region, ash_cause cause, bool heated) {
    // A set keeps them in the order of their slots, since reading may add to the flight.
    uint64_t near[ASH_MAX_BODIES / 64];
    const size_t words = (bodies->slots.count + 63) / 64;
    memset(near, 0, words * sizeof *near);
    EACH_BODY_IN(body, bodies, region) {
        const int slot = body_slot(bodies, body);
        near[slot / 64] |= (uint64_t)1 << slot % 64;
    }
    bool any = false;
    EACH_SLOT_OF(slot, near, words) {
        ash_rigid *const body = &bodies->slots.items[slot];
        if (!RENEW(bodies, &bodies->scratch->changed_indices, body->shown.count + 1)) continue;
        uint32_t *const indices = bodies->scratch->changed_indices.items;
        ash_body_read_back(bodies, body, indices,
                           ash_body_find_changes(bodies->env->grid, body, false, indices), cause,
                           heated);
        any |= body->pending.lost || body->pending.impact > 0 || body->pending.damage > 0;
    }
    if (!any) return;
    EACH_SLOT_OF(slot, near, words) apply_damage(bodies, &bodies->slots.items[slot]);
    ash_bodies_redraw(bodies);
    EACH_SLOT_OF(slot, near, words) break_up(bodies, (int)slot);
    ash_joints_check(bodies);
}

void ash_bodies_read_back(ash_bodies *bodies, ash_bounds region, ash_cause cause) {
    read_back_region(bodies, region, cause, false);
}

void ash_bodies_read_back_heat(ash_bodies *bodies, ash_bounds region) {
    read_back_region(bodies, region, ASH_CAUSE_COMMAND, true);
}
