// One tick of the circuits, and what current does to characters and motors.
#include "electricity/circuits.h"

#include "bodies/joints.h"

static void age_discharges(ash_circuits *c) {
    ash_discharges *const all = c->discharges;
    size_t kept = 0;
    for (size_t i = 0; i < all->sparks.count; i++)
        if (--all->sparks.items[i].ticks) all->sparks.items[kept++] = all->sparks.items[i];
    all->sparks.count = kept;
    kept = 0;
    for (size_t i = 0; i < all->arcs.count; i++)
        if (--all->arcs.items[i].ticks) all->arcs.items[kept++] = all->arcs.items[i];
    c->search_due |= kept < all->arcs.count;
    all->arcs.count = kept;
}

// The worst shock, in hit points a second, of the cells in a box and of the solids beside it.
static float shock_in(const ash_circuits *c, ash_bounds box) {
    const ash_bounds near = bounds_shared(bounds_grown(box, 1), grid_bounds(c->env->grid));
    float worst = 0;
    for (int y = near.top; y <= near.bottom; y++) {
        for (int x = near.left; x <= near.right; x++) {
            const ash_conductor *live = ash_live_conductor_at(c, x, y);
            if (!live) continue;
            const int outside = (x < box.left || x > box.right) + (y < box.top || y > box.bottom);
            if (outside == 0 || (outside == 1 && live->kind & KIND_SOLID))
                worst = larger(worst, conductor_props(c, live)->electric.shocks);
        }
    }
    return worst;
}

static void shock_characters(const ash_circuits *c) {
    EACH_ACTOR(actor, c->characters) {
        const double shock =
            c->live.count && !actor_waits(c->characters, actor) ? shock_in(c, actor_box(actor)) : 0;
        if (shock > 0)
            ash_actor_hurt(c->characters, actor, shock / ASH_TICKS_PER_SECOND, ASH_CAUSE_SHOCK);
    }
}

static bool terminal_is_live(const ash_circuits *c, const ash_joint_state *joint) {
    const ash_rigid *base = ash_bodies_find(c->bodies, joint->ends[1].body);
    ash_point at =
        plus(joint->ends[1].at, (ash_point){joint->traits.terminal_x, joint->traits.terminal_y});
    if (base) at = frame_apply(base->state.drawn, at);
    return ash_live_conductor_at(c, floor_int(at.x), floor_int(at.y));
}

static void power_motors(const ash_circuits *c) {
    for (size_t i = 0; i < c->bodies->joints.count; i++) {
        ash_joint_state *const joint = &c->bodies->joints.items[i];
        const bool powered = joint->traits.has_terminal && terminal_is_live(c, joint);
        if (powered != joint->powered) ash_joint_wake_ends(c->bodies, joint);
        joint->powered = powered;
    }
}

void ash_circuits_step(ash_circuits *c, int64_t tick) {
    c->current = false;
    if (ash_circuits_update(c)) {
        age_discharges(c);
        shock_characters(c);
        power_motors(c);
        ash_work_switches(c, tick);
        ash_work_devices(c, tick);
    }
    c->env->out_of_memory |= c->failed;
    c->current = false;
}
