// Traces one lamp. How much of it a node sees is the mean of two nodes in the row before, between
// which the line to the lamp passes. Four wedges of such rows make up the circle.
#include "base/vec_wide.h"
#include "bodies/geometry.h"
#include "paint/light_nodes.h"

// A lamp as one lattice has it, in nodes.
typedef struct source {
    const ash_lattice *lattice;
    float at[2], direction[2]; // Across, then along.
    float origin[2];           // Of its shadows.
    int corner[2];             // The node before the origin.
    bool seen[2][2];           // By the four nodes round the origin, in rows.
    bool takes_diagonals;
    float reach;
    float outer, inner; // Cosines of the cone's edge, each times its own size.
    bool has_cone;
    uvec16 color[2];
} source;

enum { COLOR_ONE = 2 * FIELD_ONE }; // The falloff is halved, to fit in 16 bits.

ASH_INLINE fvec magnitude(fvec v) {
    return fvec_max(v, -v);
}

ASH_INLINE fvec from_0_to_1(fvec v) {
    return fvec_min(fvec_max(v, (fvec){0}), fvec_splat(1));
}

ASH_INLINE uvec16 share_of(fvec v) {
    return pairs_of(v * 65535, v * 65535);
}

// Half the light at some distance from the lamp, with no shadow.
ASH_INLINE fvec falloff(const source *s, fvec dx, float dy) {
    const fvec squared = dx * dx + (dy * dy + 0.01f);
    const fvec out = squared * (1 / (s->reach * s->reach)), rest = from_0_to_1(1 - out);
    const fvec light = rest * rest * (0.3f + 0.42f / (1 + 14 * out));
    if (!s->has_cone) return light;
    const fvec ahead = dx * s->direction[0] + dy * s->direction[1];
    const fvec within =
        from_0_to_1((ahead * magnitude(ahead) / squared - s->outer) * (1 / (s->inner - s->outer)));
    return light * fvec_max(within * within * (3 - 2 * within), from_0_to_1(1 - squared * 0.25f));
}

typedef struct wedge_row {
    int row, distance; // In rows from the first of the wedge.
    int step;
    const uint32_t *from[2];
    uint32_t *to[2];
} wedge_row;

// Returns what some nodes of a row send on to the next.
ASH_INLINE uvec16 trace_nodes(const source *s, const wedge_row *w, int x, fvec columns) {
    const ash_lattice *lattice = s->lattice;
    const ptrdiff_t at = (ptrdiff_t)w->row * lattice->pitch + x;
    const uint32_t *passage = lattice->passage + at;
    const fvec dx = columns - s->origin[0], aside = magnitude(dx);
    const float ahead = ((float)w->row - s->origin[1]) * (float)w->step;
    // The nodes at the ends of a row have none behind them.
    const ivec32 is_end = magnitude(columns - ((float)s->corner[0] + 0.5f)) > (float)w->distance;
    uvec16 slant = share_of(from_0_to_1(aside * (1 / (ahead + 0.001f)))) | (uvec16)is_end;
    if (!w->distance) slant = (uvec16){0};
    const uvec16 on_right = (uvec16)(columns > (float)s->corner[0]);
    const uvec16 from_left = on_right & words_with(passage - 1, lattice->open_across);
    const uvec16 from_right = ~on_right & words_with(passage, lattice->open_across);
    const uvec16 onward =
        words_with(w->step > 0 ? passage : passage - lattice->pitch, lattice->open_along);
    const bool wanted = w->row >= lattice->target.top && w->row <= lattice->target.bottom;
    uvec16 shown = {0}, any = {0};
    if (wanted)
        shown = share_of(falloff(s, columns - s->at[0], (float)w->row - s->at[1])) &
                (uvec16)(s->takes_diagonals ? aside <= ahead : aside < ahead);
    for (int c = 0; c < 2; c++) {
        const uint32_t *old = w->from[c] + x;
        const uvec16 beside =
            (load_pairs(old - 1) & from_left) | (load_pairs(old + 1) & from_right);
        const uvec16 here = dimmed(load_pairs(old), slant) + vec16_multiply_high(beside, slant);
        const uvec16 sent = dimmed(here, stopped_by(load_pairs(passage), c)) & onward;
        store_pairs(w->to[c] + x, sent);
        any |= sent;
        if (!wanted) continue;
        uint32_t *const light = lattice->light[c] + at;
        const uvec16 added = at_most(vec16_multiply_high(here, shown), FIELD_MOST);
        store_pairs(light, at_most(load_pairs(light) + added, FIELD_MOST));
    }
    return any;
}

static void trace_wedge(const ash_light_field *field, const source *s, int step) {
    const ash_bounds target = s->lattice->target;
    const int pitch = field->radiance_pitch, corner = s->corner[0];
    const int most = (int)s->reach + LAMP_ESCAPE / NODE_STEP + 2;
    const int left = min_int(max_int(target.left, corner - most), corner);
    const int right = max_int(min_int(target.right, corner + most), corner + 1);
    uint32_t *rows[2] = {field->radiance, field->radiance + 2 * pitch};
    const int start = (left & -VEC_WORDS) - 1;
    for (int i = 0; i < 4; i++)
        memset(rows[0] + i * pitch + start, 0, (size_t)(right + VEC_WORDS + 1 - start) * 4);
    fvec lanes;
    for (int i = 0; i < VEC_WORDS; i++) lanes[i] = (float)i;
    for (int i = 0; i < 4; i++)
        if (s->seen[step > 0][i % 2])
            rows[0][i / 2 * pitch + corner + i % 2] = ((uvec32)s->color[i / 2])[0];

    wedge_row w = {.row = s->corner[1] + (step > 0), .step = step};
    const int far = step > 0 ? target.bottom : target.top;
    for (; (far - w.row) * step >= 0 && w.distance <= most; w.row += step, w.distance++) {
        for (int c = 0; c < 2; c++) {
            w.from[c] = rows[w.distance % 2] + c * pitch;
            w.to[c] = rows[1 - w.distance % 2] + c * pitch;
        }
        uvec16 any = {0};
        const int last = min_int(corner + 1 + w.distance, right);
        for (int x = max_int(corner - w.distance, left) & -VEC_WORDS; x <= last; x += VEC_WORDS)
            any |= trace_nodes(s, &w, x, lanes + (float)x);
        if (!any_light(any)) return;
    }
}

static bool is_clear(const ash_light_field *field, int x, int y) {
    return !field_bit(field, field->opaque, x, y);
}

static bool is_clear_between(const ash_light_field *field, int x, int y, int to_x, int to_y) {
    for (int row = min_int(y, to_y); row <= max_int(y, to_y); row++)
        for (int column = min_int(x, to_x); column <= max_int(x, to_x); column++)
            if (!is_clear(field, column, row)) return false;
    return true;
}

// Marks the nodes round a cell that it can see, and returns how many there are.
static int look_around(const ash_light_field *field, source *s, int x, int y) {
    int count = 0;
    for (int i = 0; i < 4; i++) {
        const int node_x = (x / NODE_STEP + i % 2) * NODE_STEP;
        const int node_y = (y / NODE_STEP + i / 2) * NODE_STEP;
        count += s->seen[i / 2][i % 2] = (is_clear_between(field, x, y, x, node_y) &&
                                          is_clear_between(field, x, node_y, node_x, node_y)) ||
                                         (is_clear_between(field, x, y, node_x, y) &&
                                          is_clear_between(field, node_x, y, node_x, node_y));
    }
    s->corner[0] = x / NODE_STEP;
    s->corner[1] = y / NODE_STEP;
    return count;
}

// A lamp inside a body or a wall shines from the nearest clear cell, which for a cone is ahead.
static bool find_opening(const ash_light_field *field, const source *s, int *x, int *y) {
    static const int ways[][2] = {{0, -1}, {1, 0}, {-1, 0}, {0, 1}};
    for (int distance = 0; distance <= LAMP_ESCAPE; distance++) {
        for (int i = 0; i < (s->has_cone ? 1 : ASH_COUNT_OF(ways)); i++) {
            const int dx =
                s->has_cone ? (int)(s->direction[0] * (float)distance) : ways[i][0] * distance;
            const int dy =
                s->has_cone ? (int)(s->direction[1] * (float)distance) : ways[i][1] * distance;
            if (!is_clear(field, *x + dx, *y + dy)) continue;
            *x += dx;
            *y += dy;
            return true;
        }
    }
    return false;
}

// Shadows spread from the nodes that see the lamp, so where some do not, from among the rest.
static bool find_origin(const ash_light_field *field, source *s, int x, int y) {
    const bool in_clear = is_clear(field, x, y);
    const int count = find_opening(field, s, &x, &y) ? look_around(field, s, x, y) : 0;
    if (!count) return false;
    for (int axis = 0; axis < 2; axis++) {
        const int further = s->seen[1][1] + (axis ? s->seen[1][0] : s->seen[0][1]);
        const int sixteenths = further * 16 / count;
        const float among = (float)s->corner[axis] + (float)sixteenths / 16;
        s->origin[axis] = count == 4 && in_clear ? s->at[axis] : among;
    }
    return true;
}

static source transposed(const ash_light_field *field, const source *s) {
    source turned = *s;
    turned.lattice = &field->transposed;
    turned.takes_diagonals = false;
    for (int i = 0; i < 2; i++) {
        turned.at[i] = s->at[1 - i];
        turned.direction[i] = s->direction[1 - i];
        turned.origin[i] = s->origin[1 - i];
        turned.corner[i] = s->corner[1 - i];
        turned.seen[i][1 - i] = s->seen[1 - i][i];
    }
    return turned;
}

static float signed_square_cosine(float angle) {
    const double cosine = turn_of(min_real(angle, PI)).x;
    return (float)(cosine * fabs(cosine));
}

// Places are in 16ths of a cell, so that their differences are exact wherever the field starts.
static float in_nodes(int cell, float place) {
    const int sixteenths = floor_int(((double)place - floor_int(place)) * 16);
    return (float)(cell * 16 + sixteenths) / (16 * NODE_STEP);
}

void ASH_KERNEL(ash_light_trace)(const ash_light_field *field, const ash_beam *beam) {
    const int x = floor_int(beam->x) - field->cells.left, y = floor_int(beam->y) - field->cells.top;
    uint32_t color[3];
    for (int c = 0; c < 3; c++) color[c] = (uint32_t)(beam->color[c] * COLOR_ONE);
    source s = {.lattice = &field->upright,
                .at = {in_nodes(x, beam->x), in_nodes(y, beam->y)},
                .direction = {beam->direction[0], beam->direction[1]},
                .takes_diagonals = true,
                .reach = beam->reach / NODE_STEP,
                .outer = signed_square_cosine(beam->cone * 0.6f + 0.02f) - 0.001f,
                .inner = signed_square_cosine(beam->cone * 0.35f),
                .has_cone = beam->cone > 0 && beam->cone < 2 * PI,
                .color = {splat_pair(color[0], color[2]), splat_pair(color[1], 0)}};
    if (!find_origin(field, &s, x, y)) return;
    const source turned = transposed(field, &s);
    for (int step = -1; step <= 1; step += 2) {
        trace_wedge(field, &s, step);
        trace_wedge(field, &turned, step);
    }
}
