// Turns a light field's sweeps and lamps into the light of each node.
#include "base/vec_wide.h"
#include "paint/light_nodes.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `at` is declared.
#define EACH_RUN(at, lattice, nodes)                                                               \
    for (int at##_row = (nodes).top; at##_row <= (nodes).bottom; at##_row++)                       \
        for (int at = at##_row * (lattice)->pitch + ((nodes).left & -VEC_WORDS);                   \
             (at) <= at##_row * (lattice)->pitch + (nodes).right; (at) += VEC_WORDS)
// NOLINTEND(bugprone-macro-parentheses)

enum { DEEPEST_SHADE = 65536 * 5 / 8 }; // Of the ambient light, inside terrain.

static void add_transposed_light(const ash_light_field *field) {
    const ash_lattice *to = &field->upright, *from = &field->transposed;
    for (int c = 0; c < 2; c++)
        transpose(to->light[c], to->pitch, from->light[c], from->pitch, from->target, true);
}

// Cells emit a deepened hue, which would leave things of any other color black.
ASH_INLINE fvec paler(fvec hue) {
    return 0.06f + hue * (1.6f - 0.66f * hue);
}

// The eye sees faint light as brighter than it is. Daylight comes to 1 where half the sky is open.
static void map_tones(const ash_light_field *field) {
    const ash_lattice *lattice = &field->upright;
    EACH_RUN(at, lattice, lattice->target) {
        const uvec16 red_blue = load_pairs(lattice->light[0] + at);
        const uvec16 green_sky = load_pairs(lattice->light[1] + at);
        const fvec red = low_halves(red_blue), blue = high_halves(red_blue);
        const fvec green = low_halves(green_sky), sky = high_halves(green_sky);
        const fvec peak = fvec_max(fvec_max(red, green), fvec_max(blue, fvec_splat(0.5f)));
        const fvec level =
            (peak - 0.5f) * (0.62f * FIELD_ONE / (peak + 110) + 1.0f * FIELD_ONE / (peak + 1900));
        const fvec to_hue = 1 / peak;
        const fvec direct = high_halves(load_pairs(field->exposure + at)) * (0.4f / 65536);
        const fvec day = fvec_min(direct + 1.15f * sky / (sky + 4500), fvec_splat(1));
        store_pairs(lattice->light[0] + at,
                    pairs_of(paler(red * to_hue) * level, paler(blue * to_hue) * level));
        store_pairs(lattice->light[1] + at,
                    pairs_of(paler(green * to_hue) * level, day * (float)FIELD_ONE));
    }
}

static void add_lamps(const ash_light_field *field) {
    const ash_beam_list *beams = &field->beams;
    const ash_bounds target = field->upright.target, cells = field->cells;
    const ash_bounds lit = {
        cells.left + target.left * NODE_STEP, cells.top + target.top * NODE_STEP,
        cells.left + target.right * NODE_STEP, cells.top + target.bottom * NODE_STEP};
    bool any = false;
    for (size_t i = 0; i < beams->count; i++) {
        if (!beams->items[i].traced || !bounds_meet(beam_bounds(&beams->items[i]), lit)) continue;
        for (int c = 0; c < 2 && !any; c++) clear_light(&field->transposed, c);
        any = true;
        ASH_KERNEL(ash_light_trace)(field, &beams->items[i]);
    }
    if (any) add_transposed_light(field);
}

// Blurs the light along open links and within terrain, which hides the lattice.
static void soften(const ash_lattice *lattice, const uint32_t *from, uint32_t *to, bool down) {
    const int step = down ? lattice->pitch : 1;
    const uint32_t flag = down ? OPEN_DOWN : OPEN_RIGHT;
    const ash_bounds nodes = bounds_grown(lattice->target, -SOAK_NODES - down);
    EACH_RUN(at, lattice, nodes) {
        const uvec16 own = load_pairs(from + at),
                     opaque = words_with(lattice->passage + at, NODE_OPAQUE);
        const uvec16 before = (load_pairs(from + at - step) - own) &
                              (opaque | words_with(lattice->passage + at - step, flag));
        const uvec16 after = (load_pairs(from + at + step) - own) &
                             (opaque | words_with(lattice->passage + at, flag));
        store_pairs(to + at, (4 * own + before + after) / 4);
    }
}

// For lanes below 32,768.
ASH_INLINE uvec16 brighter(uvec16 a, uvec16 b) {
    return a + b - vec16_min(a, b);
}

// Opaque nodes take a share of their neighbors' light. Only opaque cells will show it.
static void soak(const ash_lattice *lattice, int channels) {
    static const uint16_t shares[SOAK_NODES] = {56000, 38000, 33000, 27000};
    _Static_assert(SOAK_NODES % 2 == 0, "the light must end in the plane that it starts in");
    uint32_t *const planes[2] = {lattice->light[channels], lattice->emission[channels]};
    const int pitch = lattice->pitch;
    for (int pass = 0; pass < SOAK_NODES; pass++) {
        const uint32_t *from = planes[pass % 2];
        const ash_bounds nodes = bounds_grown(lattice->target, -1 - pass);
        EACH_RUN(at, lattice, nodes) {
            const uint32_t *own = from + at;
            const uvec16 beside = brighter(load_pairs(own - 1), load_pairs(own + 1));
            const uvec16 over = brighter(load_pairs(own - pitch), load_pairs(own + pitch));
            const uvec16 taken = scaled(brighter(beside, over), shares[pass]) &
                                 words_with(lattice->passage + at, NODE_OPAQUE);
            store_pairs(planes[1 - pass % 2] + at,
                        at_most(brighter(load_pairs(own), taken), FIELD_MOST));
        }
    }
}

// Blurs the count of open cells in place, which moves it SHADE_NODES up and to the left.
static void blur_openness(const ash_light_field *field, ash_bounds nodes) {
    const ash_lattice *lattice = &field->upright;
    nodes = bounds_grown(nodes, SHADE_NODES);
    for (int pass = 0; pass < 6; pass++) {
        const int radius = 1 << pass / 2, step = pass % 2 ? radius : radius * lattice->pitch;
        *(pass % 2 ? &nodes.right : &nodes.bottom) -= 2 * radius;
        EACH_RUN(at, lattice, nodes) {
            uint32_t *const own = field->exposure + at;
            const uvec16 ends = vec16_average(load_pairs(own), load_pairs(own + 2 * step));
            store_pairs(own, vec16_average(ends, load_pairs(own + step)));
        }
    }
}

static channel_pairs pairs_for(ash_color color, float level) {
    const float gain = level * FIELD_ONE / 255;
    return (channel_pairs){splat_pair((uint32_t)(color.r * gain), (uint32_t)(color.b * gain)),
                           splat_pair((uint32_t)(color.g * gain), 0)};
}

ASH_INLINE uvec16 both_halves(uvec32 low) {
    return (uvec16)(low | low << 16);
}

// Bends strong light down in all channels alike, so that lights that overlap keep their hue.
ASH_INLINE channel_pairs cast_light(const ash_lattice *lattice, int at) {
    const uvec16 red_blue = load_pairs(lattice->light[0] + at);
    const uvec16 green = load_pairs(lattice->light[1] + at) & splat_pair(UINT16_MAX, 0);
    const uvec16 most = brighter(brighter(red_blue, green), (uvec16)((uvec32)red_blue >> 16));
    const uvec16 peak = both_halves((uvec32)most & 0xFFFF);
    const uvec16 lost = (peak - at_most(peak, FIELD_ONE * 7 / 8)) * 5 / 2;
    return (channel_pairs){dimmed(red_blue, lost), dimmed(green, lost)};
}

// Lamps and fires count for less where it is light already.
ASH_INLINE uvec16 bytes_of(uvec16 base, uvec16 cast) {
    const uvec16 even = at_most(base, FIELD_ONE);
    const uvec16 light = even + dimmed(cast, even * 10);
    return at_most((light + FIELD_ONE / LIT_ONE / 2) / (FIELD_ONE / LIT_ONE), UINT8_MAX);
}

static void add_ambient(const ash_light_field *field, ash_bounds nodes) {
    const ash_lattice *lattice = &field->upright;
    const ash_lighting *now = &field->lighting;
    const channel_pairs ambient = pairs_for(now->ambient_color, now->ambient);
    channel_pairs sky = pairs_for(now->sky_color, now->sky);
    sky.green_other |= splat_pair(0, (uint32_t)(now->sky * FIELD_ONE));
    EACH_RUN(at, lattice, nodes) {
        const uvec32 open =
            (uvec32)vec_load(field->exposure + at - SHADE_NODES * (lattice->pitch + 1));
        const uvec16 most = (uvec16){0} + (65536 - DEEPEST_SHADE) / 2;
        const uvec16 shade = 2 * (most - vec16_min(both_halves(open & 0xFFFF) / 2, most));
        const channel_pairs cast = cast_light(lattice, at);
        const uvec16 day = both_halves((uvec32)vec_load(lattice->light[1] + at) >> 16);
        const uvec16 unlit = at_most(FIELD_ONE - day, FIELD_ONE - 1) * (65536 / FIELD_ONE);
        const uvec16 red_blue =
            bytes_of(dimmed(ambient.red_blue, shade) + dimmed(sky.red_blue, unlit), cast.red_blue);
        const uvec16 green = bytes_of(
            dimmed(ambient.green_other, shade) + dimmed(sky.green_other, unlit), cast.green_other);
        store_pairs(field->nodes + at, red_blue | green << 8);
    }
}

void ASH_KERNEL(ash_light_finish)(const ash_light_field *field) {
    const ash_bounds nodes = bounds_grown(field->upright.target, -1 - SOAK_NODES);
    add_transposed_light(field);
    map_tones(field);
    add_lamps(field);
    ash_fill_crevices(field);
    const ash_lattice *lattice = &field->upright;
    for (int c = 0; c < 2; c++) {
        soak(lattice, c);
        soften(lattice, lattice->light[c], lattice->emission[c], false);
        soften(lattice, lattice->emission[c], lattice->light[c], true);
    }
    if (field->lighting.ambient > 0) blur_openness(field, nodes);
    add_ambient(field, nodes);
}
