// What follows for bodies from the grid's rules and from commands: sleepers wake, and the damaged
// are measured anew, split or shatter.
//
// Dirty chunks only say where to look. What is done depends on the cells alone, and all bodies
// are read before any is changed, so a world that never sleeps comes out the same.
#include "bodies/parts.h"

// How far outside a body the cells lie that it leans on, or floats in.
enum { SURROUNDINGS = 4 };

// Fewer cells than this do not shatter.
enum { LEAST_BRITTLE_CELLS = 24 };

static bool is_uncovered(const ash_bodies *bodies, const ash_rigid *body) {
    for (size_t i = 0; i < body->hidden.count; i++)
        if (grid_rank_or_edge(bodies->grid, body->hidden.items[i].x, body->hidden.items[i].y) <
            RANK_BODY)
            return true;
    return false;
}

static bool is_disturbed(const ash_bodies *bodies, const ash_rigid *body) {
    for (size_t i = 0; i < body->touches.count; i++) {
        const ash_touch *touch = &body->touches.items[i];
        if (touch->x < 0) continue;
        const int rank = grid_rank_or_edge(bodies->grid, touch->x, touch->y);
        if (rank < RANK_POWDER || rank == RANK_BODY) return true;
    }
    return ash_body_is_off_balance(bodies, body);
}

static bool is_near_dirty(const ash_bodies *bodies, const ash_rigid *body) {
    ash_bounds box = bounds_grown(body->extent, SURROUNDINGS);
    if (body->is.load != 0) box.top -= DEEPEST_LOAD;
    box = bounds_shared(box, grid_bounds(bodies->grid));
    const ash_columns *awake = bodies->work->awake.items;
    for (int band = box.top / CHUNK_HEIGHT; band <= box.bottom / CHUNK_HEIGHT; band++)
        for (int column = box.left / CHUNK_WIDTH; column <= box.right / CHUNK_WIDTH; column++)
            if (columns_has(&awake[band], column)) return true;
    return false;
}

static void read_all(ash_bodies *bodies) {
    ash_chunks *const chunks = &bodies->grid->chunks;
    const ash_band_range range = ash_chunks_awake_range(chunks);
    if (range.last < range.first || !RENEW(bodies, &bodies->work->awake, chunks->band_count))
        return;
    for (int band = 0; band < chunks->band_count; band++)
        bodies->work->awake.items[band] = band >= range.first && band <= range.last
                                              ? ash_chunks_awake(chunks, band)
                                              : (ash_columns){{0}};
    EACH_BODY(body, bodies) {
        if (!is_near_dirty(bodies, body)) continue;
        body->news.uncovered = is_uncovered(bodies, body);
        if (body->is.asleep && !body->is.traits.kinematic && is_disturbed(bodies, body))
            body_wake(body);
        body->news.dirty = true;
    }
    EACH_BODY(body, bodies) {
        if (body->news.dirty) ash_body_read_back(bodies, body, ASH_CAUSE_CORROSION, false);
    }
}

static bool is_gone(const ash_bodies *bodies, const ash_rigid *body) {
    return bodies->grid->open && !body->is.traits.kinematic && !body->is.asleep &&
           !bounds_meet(frame_bounds(body_frame(body), body->build.box), grid_bounds(bodies->grid));
}

static bool shatters(const ash_rigid *body, double blow) {
    const ash_build *build = &body->build;
    if (build->shatter_speed == 0 || build->cells < LEAST_BRITTLE_CELLS ||
        body->is.traits.kinematic)
        return false;
    return blow >= build->shatter_speed ||
           body->is.damage >= build->shatter_damage * (build->health + body->is.damage);
}

static void act_on_news(ash_bodies *bodies, int slot) {
    ash_rigid *const body = &bodies->slots.items[slot];
    const ash_news news = body->news;
    body->news = (ash_news){0};
    if (news.damage > 0) {
        body->is.damage += news.damage;
        const ash_event event = {
            .kind = ASH_EVENT_BODY_DAMAGED, .cause = news.cause, .amount = (float)news.damage};
        ash_body_tell(bodies, body, event, news.harmed);
    }
    if (is_gone(bodies, body)) {
        ash_body_remove(bodies, body, ASH_CAUSE_EDGE);
        return;
    }
    if (news.lost) {
        const ash_bounds box = body->build.box;
        ash_body_rebuild(bodies, body, body_frame(body));
        if (!body->build.cells) {
            body->build.box = box;
            ash_body_remove(bodies, body, news.cause);
            return;
        }
        ash_body_outline(bodies, body);
    }
    if (news.uncovered) {
        // Neighbors in a heap trade a cell or two as they tremble, which is no reason to wake.
        if (body->is.asleep && body_is_buried(body)) body_wake(body);
        ash_body_plan_redraw(bodies, body, false);
        ash_bodies_redraw(bodies);
    }
    if ((news.damage > 0 || news.blow > 0) && shatters(body, news.blow)) {
        ash_body_burst(bodies, slot,
                       news.blow >= body->build.shatter_speed ? ASH_CAUSE_BLOW : news.cause);
        return;
    }
    if (news.cut) ash_body_split(bodies, slot, news.cause);
}

static void act_on_all(ash_bodies *bodies) {
    for (int slot = 0; slot < (int)bodies->slots.count; slot++)
        if (bodies->slots.items[slot].is.alive) act_on_news(bodies, slot);
}

void ash_bodies_settle(ash_bodies *bodies, const ash_rules *rules) {
    if (bodies->count) {
        read_all(bodies);
        act_on_all(bodies);
    }
    ash_bodies_collapse(bodies, rules);
    ash_joints_check(bodies);
}

static void notice(ash_bodies *bodies, ash_bounds region, ash_cause cause, bool heated) {
    // In the order of their slots, since reading may add to the flight.
    size_t first = bodies->slots.count, end = 0;
    EACH_BODY_IN(body, bodies, region) {
        const size_t slot = (size_t)body_slot(bodies, body);
        if (slot < first) first = slot;
        if (slot >= end) end = slot + 1;
    }
    bool any = false;
    for (size_t slot = first; slot < end; slot++) {
        ash_rigid *const body = &bodies->slots.items[slot];
        if (!body->is.alive || !bounds_meet(body->extent, region)) continue;
        ash_body_read_back(bodies, body, cause, heated);
        any |= body->news.lost || body->news.blow > 0;
    }
    if (!any) return;
    act_on_all(bodies);
    ash_joints_check(bodies);
}

void ash_bodies_notice(ash_bodies *bodies, ash_bounds region, ash_cause cause) {
    notice(bodies, region, cause, false);
}

void ash_bodies_notice_heat(ash_bodies *bodies, ash_bounds region) {
    notice(bodies, region, ASH_CAUSE_COMMAND, true);
}
