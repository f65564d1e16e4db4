// Listing each island's joints for the solver. An assembly, which is bodies that are joined to each
// other, is walked breadth first. That keeps joined rows near each other in its block's matrix.
#include "bodies/body.h"
#include "bodies/joints.h"
#include "bodies/motion.h"
#include "bodies/scratch.h"

// A row that would reach further back than this starts a new block, or a net or a hub of many
// joints would cost the cube of their number.
enum { WIDEST_LINE = 40 };

// The parts of an assembly lose this share of their speed relative to it on each tick, as to
// friction in its joints. It ends the swinging of a lantern, and does not slow a cart.
static const double SWING_DAMPING = 0.011;

static const double GRIP_STIFFNESS = 0.35, GRIP_STRENGTH = 12 * BODY_GRAVITY, FASTEST_PULL = 8;

bool ash_bodies_link_joints(ash_bodies *bodies) {
    ash_body_scratch *const scratch = bodies->scratch;
    if (!RENEW(bodies, &scratch->joint_ends, 2 * bodies->joints.count)) return false;
    scratch->joint_ends.count = 2 * bodies->joints.count;
    for (int end = (int)scratch->joint_ends.count; end-- > 0;) {
        const ash_rigid *body =
            joint_is_parked(bodies, &bodies->joints.items[end / 2])
                ? NULL
                : ash_bodies_find(bodies, bodies->joints.items[end / 2].ends[end % 2].body);
        ash_joint_link *const link = &scratch->joint_ends.items[end];
        *link = (ash_joint_link){.slot = body ? body_slot(bodies, body) : GROUND, .next = -1};
        if (!body) continue;
        link->next = scratch->sims.items[link->slot].first_end;
        scratch->sims.items[link->slot].first_end = end;
    }
    return true;
}

static bool is_movable(const ash_body_scratch *scratch, int slot) {
    return slot != GROUND && scratch->sims.items[slot].movable;
}

static ash_joint_pose pose_of(const ash_bodies *bodies, const ash_joint_state *joint, int a,
                              int b) {
    const ash_body_sim *sims = bodies->scratch->sims.items;
    const ash_pose first = bodies->slots.items[a].state.pose;
    const ash_point from = frame_apply(sims[a].now, joint->ends[0].at);
    const ash_point to =
        b == GROUND ? joint->ends[1].at : frame_apply(sims[b].now, joint->ends[1].at);
    const ash_pose second = b == GROUND ? (ash_pose){to, 0} : bodies->slots.items[b].state.pose;
    return (ash_joint_pose){minus(from, first.at), minus(to, second.at), minus(to, from),
                            first.angle, second.angle};
}

// The first row of the block that acts on a body, which becomes `row` if there is none yet.
static int first_row_on(ash_body_scratch *scratch, int slot, int block, int row) {
    if (!is_movable(scratch, slot)) return row;
    ash_body_sim *const sim = &scratch->sims.items[slot];
    if (sim->first_row < block) sim->first_row = row;
    return sim->first_row;
}

// `block` is the first row of the block in hand.
static void add_joint(ash_bodies *bodies, ash_joint_state *state, ash_joint_rows *write_rows, int a,
                      int b, int *block) {
    ash_body_scratch *const scratch = bodies->scratch;
    if (!RESERVE(bodies, &scratch->solver_joints, 1) ||
        !RESERVE(bodies, &scratch->rows, MOST_JOINT_ROWS))
        return;
    const int row = (int)scratch->rows.count;
    int first =
        min_int(first_row_on(scratch, a, *block, row), first_row_on(scratch, b, *block, row));
    if (row - first > WIDEST_LINE) {
        *block = row;
        first = min_int(first_row_on(scratch, a, row, row), first_row_on(scratch, b, row, row));
    }
    ash_solver_joint *const joint = &scratch->solver_joints.items[scratch->solver_joints.count++];
    *joint = (ash_solver_joint){.state = state,
                                .write_rows = write_rows,
                                .a = a,
                                .b = b,
                                .start = pose_of(bodies, state, a, b),
                                .first_row = row,
                                .starts_block = *block == row};
    ash_joint_row rows[MOST_JOINT_ROWS];
    joint->row_count = write_rows(state, &joint->start, rows);
    for (int i = 0; i < joint->row_count; i++)
        scratch->rows.items[scratch->rows.count++] = (ash_solver_row){.first = first};
}

static int write_grip_rows(const ash_joint_state *grip, const ash_joint_pose *pose,
                           ash_joint_row *rows) {
    ash_pin_rows(pose, rows);
    for (int i = 0; i < 2; i++) {
        rows[i].speed = clamp_real(-GRIP_STIFFNESS * rows[i].error, -FASTEST_PULL, FASTEST_PULL);
        rows[i].error = 0;
        rows[i].high = grip->traits.motor_force;
        rows[i].low = -rows[i].high;
    }
    return 2;
}

// A body is dragged by a joint that lasts for one tick.
static void add_grip(ash_bodies *bodies, int slot, int *block) {
    ash_body_scratch *const scratch = bodies->scratch;
    const ash_body_state *state = &bodies->slots.items[slot].state;
    ash_joint_state *const grip = &scratch->grips.items[scratch->grips.count++];
    *grip = (ash_joint_state){.ends = {{.at = state->grip}, {.at = state->goal}},
                              .traits.motor_force =
                                  (float)(GRIP_STRENGTH * scratch->sims.items[slot].mass)};
    add_joint(bodies, grip, write_grip_rows, slot, GROUND, block);
}

// `anchor` is a body that holds the assembly and cannot be moved, GROUND, or `members[0]` if none.
static void damp_swing(ash_bodies *bodies, const int *members, size_t count, int anchor) {
    const ash_body_sim *sims = bodies->scratch->sims.items;
    ash_point common = {0, 0};
    if (anchor == members[0]) {
        double mass = 0;
        for (size_t i = 0; i < count; i++) {
            common = plus(common, times(sims[members[i]].before.at, sims[members[i]].mass));
            mass += sims[members[i]].mass;
        }
        common = times(common, 1 / mass);
    } else if (anchor != GROUND) {
        common = bodies->slots.items[anchor].state.motion.at;
    }
    for (size_t i = 0; i < count; i++) {
        ash_pose *const motion = &bodies->slots.items[members[i]].state.motion;
        motion->at =
            minus(motion->at, times(minus(sims[members[i]].before.at, common), SWING_DAMPING));
        if (sims[members[i]].swings) motion->angle -= sims[members[i]].before.angle * SWING_DAMPING;
    }
}

static void add_assembly(ash_bodies *bodies, int start) {
    ash_body_scratch *const scratch = bodies->scratch;
    int *const members = scratch->assembly.items;
    int block = (int)scratch->rows.count, anchor = start;
    size_t count = 1;
    members[0] = start;
    scratch->sims.items[start].queued = true;
    for (size_t next = 0; next < count; next++) {
        const int slot = members[next];
        if (bodies->slots.items[slot].state.held) add_grip(bodies, slot, &block);
        EACH_JOINT_END(end, scratch, slot) {
            ash_joint_link *const ends = &scratch->joint_ends.items[end & ~1];
            ash_joint_state *const joint = &bodies->joints.items[end / 2];
            const int other = ends[~end & 1].slot;
            scratch->sims.items[slot].driven |= joint_motor_speed(joint) != 0;
            const ash_point arm =
                minus(joint->ends[end & 1].at, bodies->slots.items[slot].derived.center);
            scratch->sims.items[slot].swings |= dot(arm, arm) > 1;
            if (ends->listed) continue;
            ends->listed = true;
            add_joint(bodies, joint, ash_joint_class_of(joint->kind)->write_rows, ends[0].slot,
                      ends[1].slot, &block);
            if (!is_movable(scratch, other)) {
                anchor = other;
            } else if (!scratch->sims.items[other].queued) {
                scratch->sims.items[other].queued = true;
                members[count++] = other;
            }
        }
    }
    damp_swing(bodies, members, count, anchor);
}

static bool lay_out_lines(ash_bodies *bodies) {
    ash_body_scratch *const scratch = bodies->scratch;
    ash_solver_row *const rows = scratch->rows.items;
    size_t size = 0;
    for (int i = 0; i < (int)scratch->rows.count; i++) size += (size_t)(i - rows[i].first + 1);
    if (!RENEW(bodies, &scratch->lines, size)) return false;
    for (int i = 0; i < (int)scratch->rows.count; i++) {
        rows[i].line = scratch->lines.items + scratch->lines.count;
        scratch->lines.count += (size_t)(i - rows[i].first + 1);
    }
    return true;
}

bool ash_bodies_list_joints(ash_bodies *bodies) {
    ash_body_scratch *const scratch = bodies->scratch;
    size_t held = 0;
    for (size_t i = 0; i < scratch->simulated.count; i++)
        held += bodies->slots.items[scratch->simulated.items[i]].state.held;
    scratch->solver_joints.count = scratch->rows.count = 0;
    if (!held && !bodies->joints.count) return true;
    if (!RENEW(bodies, &scratch->grips, held) ||
        !RENEW(bodies, &scratch->assembly, scratch->simulated.count))
        return false;
    for (size_t i = 0; i < scratch->islands.count; i++) {
        ash_island *const island = &scratch->islands.items[i];
        const size_t before = scratch->solver_joints.count;
        EACH_IN_ISLAND(slot, scratch, island) {
            const ash_body_sim *sim = &scratch->sims.items[slot];
            if (sim->movable && !sim->queued &&
                (sim->first_end >= 0 || bodies->slots.items[slot].state.held))
                add_assembly(bodies, slot);
        }
        island->solver.joint_count = (int)(scratch->solver_joints.count - before);
    }
    for (size_t i = 0, first = 0; i < scratch->islands.count && scratch->solver_joints.count; i++) {
        ash_solver *const solver = &scratch->islands.items[i].solver;
        solver->joints = scratch->solver_joints.items + first;
        solver->rows = scratch->rows.items;
        first += (size_t)solver->joint_count;
    }
    return lay_out_lines(bodies);
}

void ash_bodies_keep_joint_impulses(ash_bodies *bodies) {
    const ash_body_scratch *scratch = bodies->scratch;
    for (size_t i = 0; i < scratch->islands.count; i++) {
        const ash_solver *solver = &scratch->islands.items[i].solver;
        for (int j = 0; j < solver->joint_count; j++) {
            const ash_solver_joint *joint = &solver->joints[j];
            joint->state->force = joint->force;
            for (int row = 0; row < joint->row_count; row++)
                joint->state->impulses[row] =
                    solver->rows[joint->first_row + row].last * solver->substeps;
        }
    }
}
