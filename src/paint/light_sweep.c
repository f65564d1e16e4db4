// Carries emitted light down and up a lattice, along six slopes at once.
//
// At each row, a slope's light moves sideways by a weighted mean of three nodes. The mean's spread
// joins the slopes into an even fan, and softens shadows. To bound its reach, each band's own light
// is swept from nothing, and then carried through the next band, in which it fades out.
#include "base/vec_wide.h"
#include "paint/light_nodes.h"

// What is left after a row along each pair of slopes, in 64ths: about a tenth is lost for each
// node's distance. Light also loses a fixed amount, so that a faint one ends soon.
static const uint16_t KEPT[SWEEP_SLOPES / 2] = {58, 57, 56};
enum { FIXED_LOSS = 2 };

enum { FULL_SHARE = 65536 / 8 }; // A node's light is the sum of eight passes.

typedef struct sweep {
    const ash_lattice *lattice;
    int channels, step; // Down the rows is a step of 1, and up is -1.
    uint32_t *from, *to;
    ptrdiff_t pitch;
    int last_lit; // The last row of the target that this band's light can reach.
} sweep;

// Weighs them as 4:2:1:1.
ASH_INLINE uvec16 mean_of(uvec16 a, uvec16 b, uvec16 c, uvec16 d) {
    return vec16_average(a, vec16_average(b, vec16_average(c, d)));
}

// From the node behind a slope, from straight on, and from ahead. In sixteenths their weights are
// 5:8:3, 8:7:1 and 13:3:0, which give slopes of 0.13, 0.44 and 0.81.
ASH_INLINE uvec16 slope_mean(int pair, uvec16 behind, uvec16 straight, uvec16 ahead) {
    if (pair == 0) return mean_of(straight, behind, ahead, vec16_average(behind, ahead));
    if (pair == 1) return mean_of(behind, straight, straight, vec16_average(straight, ahead));
    return mean_of(behind, behind, straight, vec16_average(behind, straight));
}

// Moves the light into a row, adds `share` of it to the nodes', and sends it on. Returns whether
// any is left.
ASH_INLINE bool sweep_row(const sweep *s, int row, int first, int end, bool emits, int share) {
    const ash_lattice *lattice = s->lattice;
    const ptrdiff_t start = (ptrdiff_t)row * lattice->pitch, pitch = s->pitch;
    const uint32_t *passage = lattice->passage + start;
    const uint32_t *onward = s->step > 0 ? passage : passage - lattice->pitch;
    const uint32_t *emission = lattice->emission[s->channels] + start, *from = s->from;
    uint32_t *const light = lattice->light[s->channels] + start, *const to = s->to;
    const uint32_t across = lattice->open_across, along = lattice->open_along;
    const int channels = s->channels;
    uvec16 any = {0};
    for (int x = first; x < end; x += VEC_WORDS) {
        const uvec16 from_left = words_with(passage + x - 1, across);
        const uvec16 from_right = words_with(passage + x, across);
        const uvec16 passed =
            ~stopped_by(load_pairs(passage + x), channels) & words_with(onward + x, along);
        const uvec16 emitted = emits ? load_pairs(emission + x) : (uvec16){0};
        uvec16 sum = {0};
#pragma GCC unroll 6
        for (int slope = 0; slope < SWEEP_SLOPES; slope++) {
            const uint32_t *old = from + slope * pitch + x;
            const uvec16 sides[2] = {load_pairs(old - 1) & from_left,
                                     load_pairs(old + 1) & from_right};
            uvec16 here = vec16_sub_saturated(
                slope_mean(slope / 2, sides[slope % 2], load_pairs(old), sides[1 - slope % 2]),
                (uvec16){0} + FIXED_LOSS);
            if (emits) here = at_most(here + emitted, MOST_RADIANCE);
            sum += here;
            store_pairs(to + slope * pitch + x,
                        vec16_multiply_high(here, (passed >> 6) * KEPT[slope / 2]));
        }
        any |= sum;
        if (share) store_pairs(light + x, load_pairs(light + x) + scaled(sum, share));
    }
    return any_light(any);
}

static bool any_emission(const uint32_t *emission, int first, int end) {
    uvec16 any = {0};
    for (int x = first; x < end; x += VEC_WORDS) any |= load_pairs(emission + x);
    return any_light(any);
}

static int place_in_band(const sweep *s, int row) {
    const int place = (s->lattice->first_row + row) & (SWEEP_BAND - 1);
    return s->step > 0 ? place : SWEEP_BAND - 1 - place;
}

// Sweeps the rows from `row` to `last`: with their own emission, or else with the light that the
// band before left. Returns whether any light is left.
static bool sweep_band(sweep *s, int row, int last, bool emits, bool lit) {
    const ash_lattice *lattice = s->lattice;
    const ash_bounds target = lattice->target;
    for (; (last - row) * s->step >= 0 && (lit || emits); row += s->step) {
        // Light moves at most one node sideways in each row.
        const int spread = (s->last_lit - row) * s->step;
        const int first = max_int(target.left - spread, lattice->inside.left) & -VEC_WORDS;
        const int end = min_int(target.right + spread, lattice->inside.right) + 1;
        if (!lit &&
            !any_emission(lattice->emission[s->channels] + row * lattice->pitch, first, end))
            continue;
        const int rest = emits ? SWEEP_BAND : SWEEP_BAND - place_in_band(s, row);
        const int share = row < target.top || row > target.bottom
                              ? 0
                              : FULL_SHARE * min_int(rest, SWEEP_BAND / 2) / (SWEEP_BAND / 2);
        lit = emits ? sweep_row(s, row, first, end, true, share)
                    : sweep_row(s, row, first, end, false, share);
        uint32_t *const written = s->to;
        s->to = s->from;
        s->from = written;
    }
    return lit;
}

static int nearer(const sweep *s, int row, int other) {
    return s->step > 0 ? min_int(row, other) : max_int(row, other);
}

static void sweep_one_way(sweep *s) {
    const ash_bounds target = s->lattice->target, inside = s->lattice->inside;
    const int step = s->step, near = step > 0 ? target.top : target.bottom;
    const int far =
        nearer(s, step > 0 ? target.bottom : target.top, step > 0 ? inside.bottom : inside.top);
    bool lit = false;
    for (int start = near - step * (place_in_band(s, near) + SWEEP_BAND); (far - start) * step >= 0;
         start += step * SWEEP_BAND) {
        const int first = step > 0 ? max_int(start, inside.top) : min_int(start, inside.bottom);
        const int last = nearer(s, start + step * (SWEEP_BAND - 1), far);
        sweep_band(s, first, last, false, lit);
        memset(s->from - 1, 0, SWEEP_SLOPES * (size_t)s->pitch * sizeof *s->from);
        s->last_lit = nearer(s, start + step * (2 * SWEEP_BAND - 1), far);
        lit = sweep_band(s, first, last, true, false);
    }
}

void ASH_KERNEL(ash_light_sweep)(const ash_light_field *field, int which) {
    const ash_lattice *lattice = which / 2 ? &field->transposed : &field->upright;
    const ptrdiff_t size = (ptrdiff_t)SWEEP_SLOPES * field->radiance_pitch;
    uint32_t *const rows = field->radiance + which * (2 * size + NODE_PADDING);
    clear_light(lattice, which % 2);
    for (int step = -1; step <= 1; step += 2)
        sweep_one_way(
            &(sweep){lattice, which % 2, step, rows, rows + size, field->radiance_pitch, 0});
}
