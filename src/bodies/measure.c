// Computing a body's mass properties, corners and hollows from its cells. A burning body loses
// some on every tick, so after the first time nothing here reads the cells themselves.
#include "bodies/body.h"
#include "bodies/rank_lanes.h"

// A narrower gap is only roughness. So are hollows whose open cells, which touch none of the
// body's, are fewer than a share of its own, unless they are roomy.
enum { LEAST_HOLLOW = 3, HOLLOW_SHARE = 8, ROOMY_HOLLOW = 60 };

// A disc is at least this many cells across, and lacks no more cells than a rim this thick has.
enum { LEAST_DISC = 5 };
static const double DISC_WEAR = 0.55;

// The sums' units. A mass is a float from 0.001 to 1000, so its two parts hold all its bits.
enum { COARSE_UNITS = 1 << 12, FINE_UNITS = 1 << 22, PROPERTY_UNITS = 1 << 30 };

static void add_moments(struct ash_moments *sum, int64_t mass, struct ash_moments cells) {
    sum->mass += mass * cells.mass;
    sum->x += mass * cells.x;
    sum->y += mass * cells.y;
    sum->squares += mass * cells.squares;
}

static int64_t in_units(float property) {
    return (int64_t)((double)property * PROPERTY_UNITS);
}

// Adds a run of cells of one material, or takes it out if `sign` is -1.
static void add_run(ash_body_sums *sum, const ash_material_props *props, ash_run run, int64_t y,
                    int sign) {
    const int64_t count = run.last - run.first + 1, cells = sign * count,
                  ends = run.first + run.last;
    const int64_t squares = count * (3 * ends * ends + count * count - 1) / 12 + count * y * y;
    const struct ash_moments moments = {cells, cells * ends / 2, cells * y, sign * squares};
    const int64_t mass = (int64_t)((double)props->body.mass * COARSE_UNITS * FINE_UNITS);
    add_moments(&sum->coarse, mass / FINE_UNITS, moments);
    add_moments(&sum->fine, mass % FINE_UNITS, moments);
    sum->cells += cells;
    sum->friction += cells * in_units(props->body.friction);
    sum->bounce += cells * in_units(props->body.bounce);
    sum->health += cells * (props->health ? props->health : 1);
    if (props->body.shatter_speed == 0) return;
    sum->brittle_cells += cells;
    sum->shatter_speed += cells * in_units(props->body.shatter_speed);
    sum->shatter_damage += cells * in_units(props->body.shatter_damage);
}

void ash_body_replace_cell(const ash_bodies *bodies, ash_rigid *body, int x, int y,
                           ash_grid_cell now) {
    ash_grid_cell *const cell = &body->cells[y * body->state.width + x];
    add_run(&body->sums, cell_props(bodies, *cell), (ash_run){x, x}, y, -1);
    *cell = now;
    if (cell_has_matter(now)) {
        add_run(&body->sums, cell_props(bodies, now), (ash_run){x, x}, y, 1);
    } else {
        sides_toggle(sides_row(body, y) + x, sides_pitch(body));
    }
}

static double whole_of(int64_t coarse, int64_t fine) {
    return ((double)coarse + (double)fine / FINE_UNITS) / COARSE_UNITS;
}

static double mean_of(int64_t sum, int64_t cells) {
    return (double)sum / (double)cells / PROPERTY_UNITS;
}

static void derive_from_sums(ash_body_derived *derived, const ash_body_sums *sum) {
    const double mass = whole_of(sum->coarse.mass, sum->fine.mass);
    const ash_point mean = {whole_of(sum->coarse.x, sum->fine.x) / mass,
                            whole_of(sum->coarse.y, sum->fine.y) / mass};
    derived->cells = (int)sum->cells;
    derived->mass = mass;
    derived->center = plus(mean, middle_of(0, 0));
    derived->inertia =
        whole_of(sum->coarse.squares, sum->fine.squares) - mass * (dot(mean, mean) - 1. / 6);
    // One cell is a disc to the solver, and would roll for ever.
    if (sum->cells == 1) derived->inertia *= 1e9;
    derived->friction = mean_of(sum->friction, sum->cells);
    derived->bounce = mean_of(sum->bounce, sum->cells);
    derived->health = (double)sum->health;
    if (2 * sum->brittle_cells <= sum->cells) return;
    derived->shatter_speed = mean_of(sum->shatter_speed, sum->brittle_cells);
    derived->shatter_damage = mean_of(sum->shatter_damage, sum->brittle_cells);
}

// Draws in the ends of a row's or a column's span to the cells that are left.
static void shrink_span(ash_run *span, const uint8_t *sides, ptrdiff_t step) {
    while (span->first <= span->last && sides[span->first * step] < FILLED_HERE) span->first++;
    while (span->first <= span->last && sides[span->last * step] < FILLED_HERE) span->last--;
    if (span->first > span->last) *span = (ash_run){INT32_MAX, -1};
}

// Returns the box around the cells, which are all within the old one.
static ash_bounds shrink_spans(ash_rigid *body, ash_bounds old) {
    ash_run *const rows = body->spans.items, *const columns = rows + body->state.height;
    ash_bounds box = NO_BOUNDS;
    for (int x = old.left; x <= old.right; x++)
        shrink_span(&columns[x], sides_row(body, 0) + x, sides_pitch(body));
    for (int y = old.top; y <= old.bottom; y++) {
        shrink_span(&rows[y], sides_row(body, y), 1);
        if (rows[y].last >= 0)
            box = bounds_joined(box, (ash_bounds){rows[y].first, y, rows[y].last, y});
    }
    return box;
}

static void add_corner(ash_bodies *bodies, ash_rigid *body, int x, int y) {
    const int sides = sides_row(body, y)[x];
    const int left = (sides & FILLED_LEFT) != 0, right = (sides & FILLED_RIGHT) != 0;
    const int up = (sides & FILLED_UP) != 0, down = (sides & FILLED_DOWN) != 0;
    PUSH(bodies, &body->corners,
         (ash_corner){(int16_t)x, (int16_t)y, (int8_t)(left - right), (int8_t)(up - down)});
    const ash_field field = body_field(body);
    body->derived.has_diagonals |= ring_diagonals(field_ring(&field, x, y)) != 0;
}

// Lists a row's corners. True if the row has a gap that is wide enough for a hollow.
static bool find_corners(ash_bodies *bodies, ash_rigid *body, int y) {
    enum { SIDEWAYS = FILLED_LEFT | FILLED_RIGHT, UPRIGHT = FILLED_UP | FILLED_DOWN };
    const ash_run span = body->spans.items[y];
    const uint8_t *const row = sides_row(body, y);
    uint64_t gaps = 0;
    for (int left = span.first; left <= span.last; left += VEC_LANES) {
        const vec sides = vec_load(row + left);
        const vec corners = (sides >= FILLED_HERE) & ((sides & SIDEWAYS) != SIDEWAYS) &
                            ((sides & UPRIGHT) != UPRIGHT);
        for (uint64_t bits = lanes_bits(corners, span.last - left + 1); bits;)
            add_corner(bodies, body, left + take_lowest_bit(&bits), y);
        _Static_assert(LEAST_HOLLOW == 3, "a cell and its sides tell of three");
        gaps |= lanes_bits((sides & (FILLED_HERE | SIDEWAYS)) == 0, span.last - left + 1);
    }
    return gaps;
}

static double radius_of(const ash_rigid *body) {
    double furthest = 0;
    for (size_t i = 0; i < body->corners.count; i++) {
        const ash_corner corner = body->corners.items[i];
        const ash_point arm = minus(middle_of(corner.x, corner.y), body->derived.center);
        furthest = max_real(furthest, dot(arm, arm));
    }
    return sqrt(furthest) + 0.5;
}

// With no gap in any row, a hollow can only open to the side.
static bool has_gap_in_a_column(const ash_rigid *body) {
    const ash_field field = body_field(body);
    for (size_t i = 0; i < body->corners.count; i++) {
        const ash_corner corner = body->corners.items[i];
        int y = corner.y + 1;
        while (y <= body->derived.box.bottom && !field_has(&field, corner.x, y)) y++;
        if (y <= body->derived.box.bottom && y - corner.y > LEAST_HOLLOW) return true;
    }
    return false;
}

static bool is_roomy(const ash_rigid *body) {
    const ash_bounds box = body->derived.box;
    const int enough = clamp_int(body->derived.cells / HOLLOW_SHARE, 1, ROOMY_HOLLOW);
    int room = 0;
    for (int y = box.top; y <= box.bottom && room < enough; y++) {
        const uint8_t *const sides = sides_row(body, y);
        for (int x = box.left; x <= box.right; x++) room += !sides[x] & body_encloses(body, x, y);
    }
    return room >= enough;
}

// A disc stays one while it has lost only a few cells of its rim.
static ash_outline_kind outline_of(const ash_rigid *body) {
    const ash_bounds box = body->derived.box;
    const int width = box.right - box.left + 1, height = box.bottom - box.top + 1;
    if (body->derived.cells == width * height) return OUTLINE_BOX;
    const double radius = width * 0.5;
    if (width != height || width < LEAST_DISC || body->derived.hollow ||
        body->derived.cells < PI * (radius - DISC_WEAR) * (radius - DISC_WEAR))
        return OUTLINE_CELLS;
    const ash_point middle = {box.left + radius, box.top + radius};
    for (size_t i = 0; i < body->corners.count; i++) {
        const double far =
            length_of(minus(middle_of(body->corners.items[i].x, body->corners.items[i].y), middle));
        if (far > radius + 0.1 || far < radius - 2.5) return OUTLINE_CELLS;
    }
    return OUTLINE_DISC;
}

static void derive(ash_bodies *bodies, ash_rigid *body, ash_bounds within) {
    ash_body_derived *const derived = &body->derived;
    *derived = (ash_body_derived){.box = shrink_spans(body, within)};
    body->corners.count = 0;
    if (!body->sums.cells) return;
    derive_from_sums(derived, &body->sums);
    bool has_gap = false;
    for (int y = derived->box.top; y <= derived->box.bottom; y++)
        has_gap |= find_corners(bodies, body, y);
    derived->radius = radius_of(body);
    derived->hollow = (has_gap || has_gap_in_a_column(body)) && is_roomy(body);
    derived->outline = outline_of(body);
}

static void add_row(const ash_bodies *bodies, ash_rigid *body, int y) {
    const int width = body->state.width;
    const ash_grid_cell *const row = body->cells + (ptrdiff_t)y * width;
    uint8_t *const sides = sides_row(body, y);
    for (int x = 0, first = 0; x < width; x++) {
        if (!cell_has_matter(row[x])) {
            first = x + 1;
            continue;
        }
        sides_toggle(sides + x, sides_pitch(body));
        if (x + 1 < width && cell_has_matter(row[x + 1]) &&
            cell_material(row[x + 1]) == cell_material(row[x]))
            continue;
        add_run(&body->sums, cell_props(bodies, row[x]), (ash_run){first, x}, y, 1);
        first = x + 1;
    }
}

void ash_body_measure(ash_bodies *bodies, ash_rigid *body) {
    const int width = body->state.width, height = body->state.height;
    body->sums = (ash_body_sums){0};
    body->derived = (ash_body_derived){.box = NO_BOUNDS};
    if (!RENEW(bodies, &body->sides, sides_size(body)) ||
        !RENEW(bodies, &body->spans, width + height))
        return;
    memset(body->sides.items, 0, sides_size(body));
    for (int y = 0; y < height; y++) add_row(bodies, body, y);
    for (int i = 0; i < width + height; i++)
        body->spans.items[i] = (ash_run){0, (i < height ? width : height) - 1};
    derive(bodies, body, (ash_bounds){0, 0, width - 1, height - 1});
}

void ash_body_rebuild(ash_bodies *bodies, ash_rigid *body, ash_transform frame) {
    // A body never gains cells.
    if (body->derived.cells) {
        derive(bodies, body, body->derived.box);
    } else {
        ash_body_measure(bodies, body);
    }
    if (!body->derived.cells) return;
    const ash_point center = frame_apply(frame, body->derived.center);
    body->state.motion.at = motion_at(body->state.motion, minus(center, body->state.pose.at));
    body->state.pose.at = center;
    body_wake(body);
}
