// The velocity on the blocks' sides. The new flow is the one nearest to the old, with the forces
// added, where each side counts by its mass. Drag adds to a side's weight and not to its goal.
#include "currents/field.h"
#include "currents/tuning.h"
#include "rules/lanes.h"

#include <math.h>

// The compiler vectorizes these loops, whose arrays never overlap.
#define EACH_NODE(n, f) ASH_INDEPENDENT for (int(n) = 0, count_ = (f)->count; (n) < count_; (n)++)

static float overspeed_damping(float velocity) {
    return larger(fabsf(velocity) - SPEED_LIMIT, 0) * OVERSPEED_DAMPING;
}

// The momenta are left in `u_goal` and `v_goal`.
static void weigh_sides(const ash_field *field, float *u_goal, float *v_goal) {
    const ash_field f = *field;
    const ash_level level = f.levels[0];
    const int s = f.stride;
    const float wind = (float)f.currents->wind / STRONGEST_WIND;
    EACH_NODE(n, &f) f.left_aperture[n] = (uint8_t)min_int(f.aperture[n - 1], f.aperture[n]);
    EACH_NODE(n, &f) {
        const float rows = f.left_aperture[n], half = rows > 0 ? 0.5f : 0;
        const float mass = (f.density[n - 1] + f.density[n]) * half;
        const float grip = (f.wind_grip[n - 1] + f.wind_grip[n]) * half;
        const float rows_below = f.left_aperture[n + s];
        const float bed = (rows < BLOCK ? 1 : 1 - rows_below / BLOCK) * BED_DAMPING;
        const float drag = (f.resistance[n - 1] + f.resistance[n]) * half + grip +
                           larger(mass - AIR_DENSITY, 0) * bed +
                           mass * overspeed_damping(u_goal[n]);
        f.u_mass[n] = mass;
        level.down[n] = (mass + drag) * BLOCK / larger(rows, 1);
        u_goal[n] = (mass * u_goal[n] + grip * wind) * BLOCK;
    }
    EACH_NODE(n, &f) {
        const float open = ((f.aperture[n - s] == BLOCK) & (f.aperture[n] > 0)) ? 1 : 0;
        const float mass = (f.lower_mass[n - s] + f.density[n] - f.lower_mass[n]) * open;
        const float both = larger(f.density[n - s] + f.density[n], AIR_DENSITY);
        const float damping = (f.resistance[n - s] + f.resistance[n]) / both;
        f.v_mass[n] = mass;
        level.across[n] = mass * (1 + damping + overspeed_damping(v_goal[n]));
        v_goal[n] *= mass * BLOCK;
    }
}

void ASH_KERNEL(ash_set_up_equations)(ash_field *f) {
    float *const u_goal = f->levels->fixed, *const v_goal = f->stream;
    float *const forces = f->levels->residual;
    const ash_flow_node *const nodes = f->region->nodes;
    const int s = f->stride, count = region_node_count(f->region->tiles);
    ASH_INDEPENDENT
    for (int n = 0; n < count; n++) {
        u_goal[n] = (float)nodes[n].u / VELOCITY_STEPS;
        v_goal[n] = (float)nodes[n].v / VELOCITY_STEPS;
    }
    weigh_sides(f, u_goal, v_goal);
    EACH_NODE(n, f) forces[n] += (u_goal[n - s] - u_goal[n]) + (v_goal[n] - v_goal[n - 1]);
    for (int n = 0; n < count; n++) v_goal[n] = (float)nodes[n].stream / STREAM_STEPS;
}

// Mixes a side's velocity with what flows in from the left, right, above and below, in blocks a
// tick. Each counts by its density, or water would take on the speed of the air beside it. What
// comes from a closed side is at rest; if that did not count, eddies would gain energy by walls.
ASH_INLINE float advected(const float *velocity, const float *density, int stride, float volume,
                          const float inflows[4]) {
    const int steps[4] = {-1, 1, -stride, stride};
    float stays = volume;
    ASH_UNROLLED
    for (int i = 0; i < 4; i++) stays -= larger(inflows[i], 0);
    stays = larger(stays, 0);
    float mass = stays * density[0] + 1e-9f, change = 0;
    ASH_UNROLLED
    for (int i = 0; i < 4; i++) {
        const float other = density[steps[i]];
        const float arrives = larger(inflows[i], 0) * (other > 0 ? other : density[0]);
        const float sharpens =
            SHARPENING / 2 * stays * fabsf(inflows[i]) * smaller(density[0], other);
        mass += arrives;
        change += (arrives - sharpens) * (velocity[steps[i]] - velocity[0]);
    }
    return velocity[0] + change / mass;
}

static inline int16_t kept_velocity(float velocity) {
    return (int16_t)(int)(smaller(larger(velocity, -FASTEST_FLOW), FASTEST_FLOW) * VELOCITY_STEPS);
}

static void advect_slab(void *field, int slab, int worker) {
    (void)worker;
    const ash_field f = *(const ash_field *)field;
    const ash_bounds blocks = slab_blocks(&f, slab);
    const int s = f.stride;
    // The outermost slabs take the ring round the region too.
    const int first = slab + 1 < f.slabs.count ? field_index(&f, blocks.left - 1, blocks.top) : 0;
    const int end = slab ? field_index(&f, blocks.left - 1, blocks.bottom + 1)
                         : region_node_count(f.region->tiles);
    // Falling liquid takes its momentum down with it.
    ash_flow_node *const nodes = f.region->nodes;
    const float most_stream = (float)(INT32_MAX / 2);
    ASH_INDEPENDENT
    for (int n = first; n < end; n++) {
        const float *const p = f.stream + n, *const fall = f.fall_speed + n;
        const float falls_past = (fall[-1] + fall[0]) * BLOCK;
        const float falls_in = (fall[-s - 1] + fall[-s]) * BLOCK;
        // The stream function at the middles of the edges round the left side and the top.
        const float half = 0.5f / (BLOCK * BLOCK);
        const float a = p[-1] + p[0], b = p[0] + p[1], c = p[s - 1] + p[s], d = p[s] + p[s + 1];
        const float into_u[4] = {(c - a) * half, (b - d) * half,
                                 (a - b + larger(falls_past, falls_in)) * half, (d - c) * half};
        const float e = p[-s] + p[0], g = p[1 - s] + p[1], h = p[0] + p[s], k = p[1] + p[s + 1];
        const float into_v[4] = {(h - e) * half, (g - k) * half,
                                 (e - g + 2 * BLOCK * fall[-s]) * half, (k - h) * half};
        const float u_open = f.u_mass[n] > 0 ? 1 : 0, v_open = f.v_mass[n] > 0 ? 1 : 0;
        const float volume = (float)f.left_aperture[n] / BLOCK;
        nodes[n].u = kept_velocity(advected(f.u + n, f.u_mass + n, s, volume, into_u) * u_open);
        nodes[n].v = kept_velocity(advected(f.v + n, f.v_mass + n, s, 1, into_v) * v_open);
        nodes[n].stream =
            (int32_t)smaller(larger(f.stream[n] * STREAM_STEPS, -most_stream), most_stream);
    }
    ASH_KERNEL(ash_entrain)(&f, blocks);
}

void ASH_KERNEL(ash_advect)(ash_field *field) {
    const ash_field f = *field;
    EACH_NODE(n, &f) {
        const float u_open = f.u_mass[n] > 0 ? 1 : 0, v_open = f.v_mass[n] > 0 ? 1 : 0;
        f.u[n] = (f.stream[n + f.stride] - f.stream[n]) / larger(f.left_aperture[n], 1) * u_open;
        f.v[n] = (f.stream[n] - f.stream[n + 1]) / BLOCK * v_open;
    }
    slabs_run(&f.slabs, f.currents->rules->jobs, advect_slab, field);
}
