// Solid nodes that are side by side make one obstacle, which has one value of the stream function.
// The largest is held at zero, and the others are islands, which the flow may pass on both sides.
#include "currents/field.h"

// The weight of an edge inside an island. It changes no solution, but tells the multigrid cycle
// that the island's nodes go together.
static const float STIFFNESS = 2;

static int obstacle_of(ash_node_run *runs, int run) {
    while (runs[run].obstacle != run) run = runs[run].obstacle = runs[runs[run].obstacle].obstacle;
    return run;
}

static void join(ash_node_run *runs, int one, int other) {
    one = obstacle_of(runs, one);
    other = obstacle_of(runs, other);
    runs[max_int(one, other)].obstacle = min_int(one, other);
}

// Writes a 1 for each solid node of the row that starts at `n`.
static void mark_solid(const ash_field *f, int n, int count, uint8_t *restrict solid) {
    const uint8_t *const below = f->aperture + n, *const above = below - f->stride;
    for (int i = 0; i < count; i++)
        solid[i] = !node_is_free(above[i - 1], above[i], below[i - 1], below[i]);
}

static bool find_runs(const ash_field *f) {
    ash_currents *const currents = f->currents;
    const int count = bounds_columns(f->blocks) + 1;
    uint8_t *const solid = f->support, *const end = solid + count;
    int above = 0; // The first run that may touch the next one found.
    for (int row = f->blocks.top; row <= f->blocks.bottom + 1; row++) {
        if (!ASH_RESERVE(currents->allocator, &currents->runs, (size_t)count)) return false;
        ash_node_run *const runs = currents->runs.items;
        const int start = field_index(f, f->blocks.left, row);
        mark_solid(f, start, count, solid);
        *end = 0;
        for (uint8_t *at = solid; (at = memchr(at, 1, (size_t)(end - at)));) {
            const int own = (int)currents->runs.count++, first = start + (int)(at - solid);
            const int length = (int)strlen((const char *)at);
            runs[own] = (ash_node_run){.first = first, .count = length, .obstacle = own};
            at += length;
            while (runs[above].first + runs[above].count <= first - f->stride) above++;
            for (int i = above; runs[i].first < first + length - f->stride; i++) join(runs, i, own);
        }
    }
    return true;
}

// Moves the weights of a node's edges to its neighbors' `fixed`.
static void hold_at_zero(const ash_field *f, const ash_node_run *run) {
    const ash_level *const level = f->levels;
    const int first = run->first, end = first + run->count, s = f->stride;
    level->fixed[first - 1] += level->across[first - 1];
    level->fixed[end] += level->across[end - 1];
    level->across[first - 1] = 0;
    for (int n = first; n < end; n++) {
        level->across[n] = 0;
        level->fixed[n - s] += level->down[n - s];
        level->fixed[n + s] += level->down[n];
        level->down[n - s] = level->down[n] = 0;
    }
}

static void stiffen(const ash_field *f, const ash_node_run *run) {
    const bool in_last_row = run->first >= field_index(f, f->blocks.left, f->blocks.bottom + 1);
    for (int n = run->first; n < run->first + run->count; n++) {
        if (n > run->first) f->levels->across[n - 1] = STIFFNESS;
        if (!f->left_aperture[n] && !in_last_row) f->levels->down[n] = STIFFNESS;
    }
}

// Gives each run its obstacle, and returns the largest.
static int size_obstacles(ash_node_run *runs, int count) {
    int largest = 0;
    for (int i = 0; i < count; i++) {
        const int obstacle = runs[i].obstacle = obstacle_of(runs, i);
        runs[obstacle].size += runs[i].count;
        if (runs[obstacle].size > runs[largest].size) largest = obstacle;
    }
    return largest;
}

bool ash_find_obstacles(ash_field *f) {
    f->currents->runs.count = 0;
    if (!find_runs(f)) return false;
    ash_node_run *const runs = f->runs = f->currents->runs.items;
    const int count = (int)f->currents->runs.count, largest = size_obstacles(runs, count);

    // The largest obstacle may be another than on the last tick.
    const float zero = f->stream[count ? runs[largest].first : f->stride + 1];
    for (int n = 0; zero != 0 && n < f->count; n++) f->stream[n] -= zero;

    memset(f->levels->fixed, 0, (size_t)f->count * sizeof(float));
    for (int i = 0; i < count; i++) {
        if (runs[i].obstacle == largest) {
            hold_at_zero(f, &runs[i]);
        } else {
            stiffen(f, &runs[i]);
            f->run_count = i + 1;
        }
    }
    for (ash_node_run *run = runs; run < runs + count; run++) {
        if (run->obstacle != largest) continue;
        memset(f->levels->fixed + run->first, 0, (size_t)run->count * sizeof(float));
        run->count = 0;
    }
    return true;
}

void ash_average_islands(const ash_field *f, float *values) {
    ash_node_run *const runs = f->runs, *const end = runs + f->run_count;
    for (ash_node_run *run = runs; run < end; run++) {
        float sum = run->sum = 0;
        for (int i = 0; i < run->count; i++) sum += values[run->first + i];
        runs[run->obstacle].sum += sum;
    }
    for (const ash_node_run *run = runs; run < end; run++) {
        const float mean = runs[run->obstacle].sum / (float)runs[run->obstacle].size;
        for (int i = 0; i < run->count; i++) values[run->first + i] = mean;
    }
}
