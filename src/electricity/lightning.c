// The path of a bolt. It picks what is nearest below it, and a conductor counts as nearer than it
// is. So it finds tall things, and a rod guards what stands around it.
#include "electricity/arcs.h"

#include <stdlib.h>

// What a distance counts for, in hundredths, and the most that chance adds to that.
enum { TO_SOLID_CONDUCTOR = 60, TO_CHARACTER = 80, TO_OTHER_CONDUCTOR = 92, TO_OTHER = 100 };
enum { TO_CHANCE = 12 };

// How far to each side a bolt looks for a target.
enum { WIDEST_SEARCH = 256 };

enum { BOLT_ROUGHNESS = 56, BRANCH_SPACING = 11, LEAST_BRANCH = 7, BRANCH_LEVELS = 3 };

typedef struct target {
    ash_offset at;
    int64_t cost;
} target;

static void consider(target *best, ash_offset from, ash_offset at, int weight, ash_rng *rng) {
    const int64_t dx = at.x - from.x, dy = at.y - from.y;
    const int64_t scale = weight + rng_below(rng, TO_CHANCE);
    const int64_t cost = (dx * dx + dy * dy) * scale * scale;
    if (cost < best->cost) *best = (target){at, cost};
}

static int weight_of(const ash_env *env, int x, int y) {
    if (!grid_contains(env->grid, x, y)) return TO_OTHER;
    const ptrdiff_t at = grid_index(env->grid, x, y);
    if (!env->materials->properties[grid_material(env->grid, at)].electric.on) return TO_OTHER;
    return grid_rank(env->grid, at) >= RANK_BODY ? TO_SOLID_CONDUCTOR : TO_OTHER_CONDUCTOR;
}

static int ground_below(const ash_grid *grid, int x, int y) {
    while (spark_passes(grid, x, y)) y++;
    return y;
}

static ash_offset find_target(const ash_circuits *c, ash_offset from, ash_rng *rng) {
    const ash_grid *grid = c->env->grid;
    target best = {from, INT64_MAX};
    const int last = min_int(from.x + WIDEST_SEARCH, grid->width - 1);
    for (int x = max_int(from.x - WIDEST_SEARCH, 0); x <= last; x++) {
        const int y = ground_below(grid, x, from.y);
        // It strikes downwards, and not at a wall beside it.
        if (y - from.y >= abs(x - from.x))
            consider(&best, from, (ash_offset){x, y}, weight_of(c->env, x, y), rng);
    }
    EACH_ACTOR(actor, c->characters) {
        const ash_bounds box = actor_box(actor);
        const ash_offset head = {(box.left + box.right) / 2, box.top};
        if (grid_contains(grid, head.x, head.y) && head.y - from.y >= abs(head.x - from.x) &&
            ground_below(grid, head.x, from.y) > head.y)
            consider(&best, from, head, TO_CHARACTER, rng);
    }
    return best.at;
}

// Forks off the sparks from `first` up to `end`. Each branch is shorter and dimmer than its parent.
static void add_branches(const ash_spark_path *parent, size_t first, size_t end, int level) {
    ash_circuits *const c = parent->circuits;
    const ash_offset origin = c->env->grid->origin;
    for (size_t i = first; level < BRANCH_LEVELS && i + LEAST_BRANCH < end; i++) {
        if (rng_below(parent->rng, BRANCH_SPACING * (level ? 1 : 2))) continue;
        const ash_spark fork = c->discharges->sparks.items[i];
        const int most = min_int((int)(end - i) / 2, MAX_ARC);
        const int length = LEAST_BRANCH / 2 + rng_below(parent->rng, most);
        const int across = length * (2 + rng_below(parent->rng, 7)) / 8;
        ash_spark_path branch = {.circuits = c,
                                 .rng = parent->rng,
                                 .at = {fork.x - origin.x, fork.y - origin.y},
                                 .roughness = BOLT_ROUGHNESS,
                                 .brightness = parent->brightness * 9 / 16,
                                 .ticks = BOLT_TICKS};
        const size_t start = c->discharges->sparks.count;
        const int dx = rng_below(parent->rng, 2) ? across : -across;
        ash_trace_sparks(&branch, (ash_offset){branch.at.x + dx, branch.at.y + length});
        add_branches(&branch, start, c->discharges->sparks.count, level + 1);
    }
}

ash_strike ash_trace_bolt(ash_circuits *c, ash_offset from, ash_rng *rng) {
    const ash_grid *grid = c->env->grid;
    const ash_offset goal = find_target(c, from, rng);
    const size_t first = c->discharges->sparks.count;
    ash_spark_path path = {.circuits = c,
                           .rng = rng,
                           .at = from,
                           .roughness = BOLT_ROUGHNESS,
                           .brightness = UINT8_MAX,
                           .ticks = BOLT_TICKS};
    const bool arrived = ash_aim_sparks(&path, goal, BOLT_ROUGHNESS / 8);
    add_branches(&path, first, c->discharges->sparks.count, 0);
    const ash_offset at = arrived ? goal : path.obstacle;
    return (ash_strike){grid_contains(grid, at.x, at.y), at};
}
