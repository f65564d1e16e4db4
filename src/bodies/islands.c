// Islands: groups of simulated bodies that are joined, or near enough to touch in this tick. Each
// is solved by itself, on any thread, and how well depends on nothing outside it.
#include "bodies/body.h"
#include "bodies/motion.h"
#include "bodies/scratch.h"

// A body that is by itself, and has no joint, needs fewer substeps.
enum { SUBSTEPS = 8, LONE_SUBSTEPS = 4 };

// Fewer manifolds and joints than this are not worth a thread.
enum { LEAST_SHARE = 100 };

static int root_of(ash_body_sim *sims, int slot) {
    while (sims[slot].parent != slot) slot = sims[slot].parent = sims[sims[slot].parent].parent;
    return slot;
}

static void connect(ash_body_sim *sims, int a, int b) {
    if (b == GROUND || !sims[a].movable || !sims[b].movable) return;
    const int first = root_of(sims, a), second = root_of(sims, b);
    sims[max_int(first, second)].parent = min_int(first, second);
}

bool ash_bodies_find_islands(ash_bodies *bodies) {
    ash_body_scratch *const scratch = bodies->scratch;
    ash_body_sim *const sims = scratch->sims.items;
    if (!RENEW(bodies, &scratch->islands, scratch->simulated.count)) return false;
    for (size_t i = 0; i < scratch->pairs.count; i++)
        connect(sims, scratch->pairs.items[i].slots[0], scratch->pairs.items[i].slots[1]);
    for (size_t i = 0; i < scratch->joint_ends.count; i += 2)
        connect(sims, scratch->joint_ends.items[i].slot, scratch->joint_ends.items[i + 1].slot);
    // A root is the lowest slot of its island, and so comes first.
    for (size_t i = 0; i < scratch->simulated.count; i++) {
        const int slot = scratch->simulated.items[i], root = root_of(sims, slot);
        if (root == slot) {
            sims[slot].island = (int)scratch->islands.count;
            scratch->islands.items[scratch->islands.count++] =
                (ash_island){.first = slot, .unsolved = true};
        }
        ash_island *const island = &scratch->islands.items[sims[root].island];
        if (root != slot) sims[island->last].next_member = slot;
        island->last = slot;
        sims[slot].island = sims[root].island;
        sims[slot].index = ++island->size;
    }
    return true;
}

static ash_float4 lanes_of(ash_pose pose) {
    return (ash_float4){(float)pose.at.x, (float)pose.at.y, (float)pose.angle, 0};
}

static ash_pose pose_of(ash_float4 lanes) {
    return (ash_pose){{lanes[LANE_X], lanes[LANE_Y]}, lanes[LANE_ANGLE]};
}

// A kinematic body may touch several islands, so each contact and joint gets a copy of it.
static int index_of(const ash_bodies *bodies, ash_solver *solver, int slot) {
    if (slot == GROUND) return 0;
    const ash_body_sim *sim = &bodies->scratch->sims.items[slot];
    if (sim->movable) return sim->index;
    const ash_body_state *state = &bodies->slots.items[slot].state;
    if (!state->traits.kinematic) return 0;
    solver->bodies[solver->body_count] = (ash_solver_body){.velocity = lanes_of(state->motion)};
    return solver->body_count++;
}

static void fill_solver(const ash_bodies *bodies, ash_island *island) {
    ash_solver *const solver = &island->solver;
    solver->bodies[0] = (ash_solver_body){0};
    solver->body_count = island->size + 1;
    EACH_IN_ISLAND(slot, bodies->scratch, island) {
        const ash_body_sim *sim = &bodies->scratch->sims.items[slot];
        ash_solver_body *const body = &solver->bodies[sim->index];
        const ash_pose gained = pose_moved(bodies->slots.items[slot].state.motion, sim->before, -1);
        *body = (ash_solver_body){.velocity = lanes_of(sim->before),
                                  .acceleration = lanes_of(gained),
                                  .inverse_mass = (float)(1 / sim->mass),
                                  .inverse_inertia = (float)(1 / sim->inertia)};
        body->velocity[LANE_INVERSE_INERTIA] = body->inverse_inertia;
    }
    for (int i = 0; i < solver->manifold_count; i++) {
        ash_manifold *const manifold = &solver->manifolds[solver->order[i]];
        manifold->index_a = index_of(bodies, solver, manifold->a);
        manifold->index_b = index_of(bodies, solver, manifold->b);
    }
    for (int i = 0; i < solver->joint_count; i++) {
        solver->joints[i].index_a = index_of(bodies, solver, solver->joints[i].a);
        solver->joints[i].index_b = index_of(bodies, solver, solver->joints[i].b);
    }
}

static void solve_island(void *data, int item, int worker) {
    (void)worker;
    const ash_bodies *bodies = data;
    ash_island *const island = &bodies->scratch->islands.items[item];
    ash_solver *const solver = &island->solver;
    if (!island->unsolved || (!solver->manifold_count && !solver->joint_count)) return;
    solver->substeps = island->size > 1 || solver->joint_count ? SUBSTEPS : LONE_SUBSTEPS;
    fill_solver(bodies, island);
    ash_solve(solver);
    EACH_IN_ISLAND(slot, bodies->scratch, island) {
        ash_body_sim *const sim = &bodies->scratch->sims.items[slot];
        sim->moved = pose_of(solver->bodies[sim->index].moved);
        sim->after = pose_of(solver->bodies[sim->index].velocity);
    }
}

static ash_island *island_of(const ash_body_scratch *scratch, const ash_manifold *manifold) {
    const ash_body_sim *a = &scratch->sims.items[manifold->a];
    return &scratch->islands
                .items[a->movable ? a->island : scratch->sims.items[manifold->b].island];
}

// Gives each island its manifolds, and its own part of the solver's memory.
static bool share_out(ash_bodies *bodies) {
    ash_body_scratch *const scratch = bodies->scratch;
    ash_manifold *const manifolds = scratch->colliders[0].manifolds.items;
    const size_t count = scratch->colliders[0].manifolds.count, islands = scratch->islands.count;
    if (!RENEW(bodies, &scratch->manifold_order, count + 1) ||
        !RENEW(bodies, &scratch->batches, count + 1) ||
        !RENEW(bodies, &scratch->solver_bodies,
               islands + scratch->simulated.count + count + scratch->solver_joints.count))
        return false;
    for (size_t i = 0; i < islands; i++) scratch->islands.items[i].solver.manifold_count = 0;
    for (size_t i = 0; i < count; i++) island_of(scratch, &manifolds[i])->solver.manifold_count++;
    for (size_t i = 0, first = 0, first_body = 0; i < islands; i++) {
        ash_island *const island = &scratch->islands.items[i];
        ash_solver *const solver = &island->solver;
        solver->manifolds = manifolds;
        solver->order = scratch->manifold_order.items + first;
        solver->batches = scratch->batches.items + first;
        solver->bodies = scratch->solver_bodies.items + first_body;
        first += (size_t)solver->manifold_count;
        first_body += (size_t)(1 + island->size + solver->manifold_count + solver->joint_count);
        solver->manifold_count = 0;
    }
    for (size_t i = 0; i < count; i++) {
        ash_solver *const solver = &island_of(scratch, &manifolds[i])->solver;
        solver->order[solver->manifold_count++] = (int)i;
    }
    return true;
}

bool ash_bodies_solve_islands(ash_bodies *bodies, size_t first_new) {
    ash_body_scratch *const scratch = bodies->scratch;
    const ash_collider *found = scratch->colliders;
    if (!share_out(bodies)) return false;
    for (size_t i = first_new; i < found->manifolds.count; i++)
        island_of(scratch, &found->manifolds.items[i])->unsolved = true;
    const size_t work = found->manifolds.count - first_new + scratch->solver_joints.count;
    ash_jobs_run(bodies->env->jobs, (int)(work / LEAST_SHARE), solve_island, bodies,
                 (int)scratch->islands.count);
    return true;
}
