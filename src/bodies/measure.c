// Computing a body's mass properties, corners and hollows from its cells.
#include "bodies/body.h"
#include "bodies/sides.h"

// A narrower gap is only roughness. So are hollows that hold less than a share of the body's own
// cells, unless they are roomy.
enum { LEAST_HOLLOW = 3, HOLLOW_SHARE = 5, ROOMY_HOLLOW = 60 };

// A disc is at least this many cells across, and lacks no more cells than a rim this thick has.
enum { LEAST_DISC = 5 };
static const double DISC_WEAR = 0.55;

// Sums over cells, with their middles in the body's own coordinates.
typedef struct sums {
    double mass, moment;
    ash_point weighted;
    double friction, bounce, health;
    double brittle_cells, shatter_speed, shatter_damage;
} sums;

// Cells `first` to `last` of a row, all of one material.
static void add_run(sums *sum, const ash_material_props *props, int first, int last, int y) {
    const double cells = last - first + 1, mass = cells * props->body.mass;
    const ash_point middle = {(first + last + 1) * 0.5, y + 0.5};
    sum->mass += mass;
    sum->weighted = plus(sum->weighted, times(middle, mass));
    sum->moment += mass * (dot(middle, middle) + (cells * cells + 1) * (1. / 12));
    sum->friction += cells * props->body.friction;
    sum->bounce += cells * props->body.bounce;
    sum->health += cells * max_real(props->health, 1);
    if (props->body.shatter_speed == 0) return;
    sum->brittle_cells += cells;
    sum->shatter_speed += cells * props->body.shatter_speed;
    sum->shatter_damage += cells * props->body.shatter_damage;
}

// A corner can only lie at an end of a run of cells.
static void note_corner(ash_bodies *bodies, ash_rigid *body, int x, int y) {
    const int sides = sides_row(body, y)[x];
    const int left = (sides & FILLED_LEFT) != 0, right = (sides & FILLED_RIGHT) != 0;
    const int up = (sides & FILLED_UP) != 0, down = (sides & FILLED_DOWN) != 0;
    if (up & down) return;
    PUSH(bodies, &body->corners,
         (ash_corner){(int16_t)x, (int16_t)y, (int8_t)(left - right), (int8_t)(up - down)});
    const ash_field field = body_field(body);
    body->derived.has_diagonals =
        body->derived.has_diagonals || ring_diagonals(field_ring(&field, x, y));
}

static void add_row(ash_bodies *bodies, ash_rigid *body, sums *sum, ash_bounds within, int y) {
    const ash_grid_cell *const row = body->cells + (size_t)y * (size_t)body->state.width;
    ash_body_derived *const derived = &body->derived;
    int last_end = body->state.width;
    EACH_RUN(run, body, within, y) {
        for (int x = run.first; x <= run.last; x++) {
            const int first = x;
            const ash_material material = cell_material(row[x]);
            while (x < run.last && cell_material(row[x + 1]) == material) x++;
            add_run(sum, &bodies->env->materials->properties[material], first, x, y);
        }
        derived->cells += run.last - run.first + 1;
        derived->box = bounds_joined(derived->box, (ash_bounds){run.first, y, run.last, y});
        derived->hollow |= run.first - last_end > LEAST_HOLLOW;
        last_end = run.last;
        note_corner(bodies, body, run.first, y);
        if (run.last > run.first) note_corner(bodies, body, run.last, y);
    }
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

static bool find_spans(ash_bodies *bodies, ash_rigid *body) {
    const int width = body->state.width, height = body->state.height;
    if (!RENEW(bodies, &body->spans, width + height)) return false;
    ash_run *const rows = body->spans.items, *const columns = rows + height;
    for (int i = 0; i < width + height; i++) rows[i] = (ash_run){INT32_MAX, -1};
    for (int y = body->derived.box.top; y <= body->derived.box.bottom; y++) {
        EACH_RUN(run, body, body->derived.box, y) {
            rows[y] = (ash_run){min_int(rows[y].first, run.first), run.last};
            for (int x = run.first; x <= run.last; x++)
                columns[x] = (ash_run){min_int(columns[x].first, y), y};
        }
    }
    return true;
}

static bool is_roomy(const ash_rigid *body) {
    const ash_bounds box = body->derived.box;
    const int enough = min_int(body->derived.cells / HOLLOW_SHARE, ROOMY_HOLLOW);
    int room = -body->derived.cells;
    for (int y = box.top; y <= box.bottom && room < enough; y++)
        for (int x = box.left; x <= box.right; x++) room += body_encloses(body, x, y);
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

static void measure_within(ash_bodies *bodies, ash_rigid *body, ash_bounds within) {
    ash_body_derived *const derived = &body->derived;
    *derived = (ash_body_derived){.box = NO_BOUNDS};
    body->corners.count = 0;
    sums sum = {0};
    for (int y = within.top; y <= within.bottom; y++) add_row(bodies, body, &sum, within, y);
    if (!derived->cells) return;

    derived->mass = sum.mass;
    derived->center = times(sum.weighted, 1 / sum.mass);
    derived->inertia = sum.moment - sum.mass * dot(derived->center, derived->center);
    // One cell is a disc to the solver, and would roll for ever.
    if (derived->cells == 1) derived->inertia *= 1e9;
    derived->friction = sum.friction / derived->cells;
    derived->bounce = sum.bounce / derived->cells;
    derived->health = sum.health;
    if (2 * sum.brittle_cells > derived->cells) {
        derived->shatter_speed = sum.shatter_speed / sum.brittle_cells;
        derived->shatter_damage = sum.shatter_damage / sum.brittle_cells;
    }
    derived->radius = radius_of(body);
    derived->hollow = (derived->hollow || has_gap_in_a_column(body)) && find_spans(bodies, body) &&
                      is_roomy(body);
    derived->outline = outline_of(body);
}

void ash_body_measure(ash_bodies *bodies, ash_rigid *body) {
    const int width = body->state.width, height = body->state.height;
    if (!RENEW(bodies, &body->sides, sides_size(body))) {
        measure_within(bodies, body, NO_BOUNDS);
        return;
    }
    memset(body->sides.items, 0, sides_size(body));
    for (int y = 0; y < height; y++) {
        uint8_t *const row = sides_row(body, y);
        for (int x = 0; x < width; x++)
            if (cell_has_matter(body->cells[y * width + x])) sides_toggle(row + x, width + 1);
    }
    measure_within(bodies, body, (ash_bounds){0, 0, width - 1, height - 1});
}

void ash_body_rebuild(ash_bodies *bodies, ash_rigid *body, ash_transform frame) {
    // A body never gains cells.
    if (body->derived.cells) {
        measure_within(bodies, body, body->derived.box);
    } else {
        ash_body_measure(bodies, body);
    }
    if (!body->derived.cells) return;
    const ash_point center = frame_apply(frame, body->derived.center);
    body->state.motion.at = motion_at(body->state.motion, minus(center, body->state.pose.at));
    body->state.pose.at = center;
    body_wake(body);
}
