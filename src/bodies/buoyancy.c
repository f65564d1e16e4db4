// Gravity, buoyancy and drag. Gases do nothing to a body.
//
// Each row of a body displaces whatever liquid stands beside that row. The row counts from its
// first cell to its last, less the liquid between, so a stone hull floats until it is filled.
// Powder that lies on a body adds to its mass, and so does the liquid in a vessel that is out of
// the water. Where the liquid stands higher on one side, it tilts the body and pushes it away.
// Drag acts on the velocity against the flow.
#include "bodies/body.h"
#include "bodies/displace.h"
#include "bodies/flow.h"
#include "bodies/motion.h"
#include "bodies/picture.h"
#include "bodies/rank_lanes.h"

static const double TERMINAL_SPEED = SPEED_MOST / 2.0;

// For each tick, and for each unit of displaced mass: the drag of a slow body, of a fast one, and
// that of making waves as it bobs.
static const double VISCOUS_DRAG = 0.03, FORM_DRAG = 0.7, WAVE_DRAG = 0.9;

// Slight damping, so that swinging and rolling come to an end.
static const double AIR_DRAG = 0.0005, ROLLING_DRAG = 0.004;

// More drag on a body that only creeps through a liquid, which brings it to rest.
static const double CREEP_SPEED = 0.2, CREEP_DRAG = 0.08;

// The picture of a smaller body is too coarse to say which way it would tip.
static const double LEAST_TIPPING_RADIUS = 2.5;

// A body that would lose its balance at the least tilt is given one, so no post floats upright.
// This is how far its metacenter is below its center by then, as a share of its radius.
static const double TOP_HEAVY = 0.15, TIPPING_PUSH = 0.01;

// A picture is out by a few cells, whose torque would rock a body for ever. So still liquid holds
// it against this many cells' worth, at its radius.
static const double TILT_GRIP = 2;

// The level moves in whole cells, so it is still level with a step of this many.
static const double LEVEL_STEP = 1;

// A sleeping body wakes in a flow of this speed, if the drag is also this share of its weight.
static const double WAKING_FLOW = 0.06, WAKING_DRAG = 0.2;

// A body floats calmly below these speeds. In a faster flow, the uneven surface is a wave.
static const double CALM_SPEED = 0.6, CALM_FLOW = 0.08;

// For a smaller body, it is quicker to see first whether any loose matter is near.
static const double MOST_SCANNED_RADIUS = 64;

// What liquid and loose matter do to a body. Positions are those of its picture.
typedef struct immersion {
    double displaced, correction;
    ash_point moment; // Of both, about the world's origin.
    double waterline; // The mass that one more cell of depth would displace.
    double righting;  // The second moment of that, about its middle.
    double step;      // How much more liquid is beside its rows on the right than on the left,
    double lean;      // and the moment of that.
    double span;      // The widths of those rows, summed in the same way.
    double draft;     // The mass of a column of the liquid, as deep as the body lies.
    ash_load load;
    double lift; // The mass of the liquid that a cell of the load displaces,
    int surface; // from this row down.
} immersion;

typedef struct beside {
    double liquid; // The mass of a cell of it.
    double excess; // On the right, over that on the left.
} beside;

typedef struct sample {
    double mass;
    int cells;
} sample;

// The two cells past one end of a row, as far as they are fluid. The grid's padding can be read,
// and nothing here branches, since what lies beside a body in a heap cannot be predicted.
ASH_SPECIALIZED sample sample_beside(const ash_bodies *bodies, int x, int y, int side, bool under) {
    const ash_grid *grid = bodies->env->grid;
    sample sum = {0, 0};
    int fluid = 1, open = 0;
    _Pragma("GCC unroll 2") for (int far = 1; far <= 2; far++) {
        const ptrdiff_t at = grid_index(grid, x + far * side, y);
        const int rank = grid_rank(grid, at);
        fluid &= ((unsigned)(x + far * side) < (unsigned)grid->width) & (rank < RANK_POWDER);
        sum.cells += fluid;
        open += fluid & (rank <= RANK_AIR);
        // What is falling past presses on nothing.
        const int presses = fluid & (rank > RANK_AIR) &
                            ((grid->plane[PLANE_MOTION][at] & MOTION_SPEED) <= SPEED_HARD - 2);
        sum.mass += presses * material_mass(bodies, grid_material(grid, at));
    }
    // Under the surface, one cell of air is only a bubble.
    sum.cells -= (open == 1) & under;
    return sum;
}

// The liquid beside a row, or `otherwise` if solids hide it.
static beside liquid_beside(const ash_bodies *bodies, ash_shown_row row, int y, double otherwise) {
    static const double SHARE[] = {0, 1, 0.5};
    const sample left = sample_beside(bodies, row.first, y, -1, otherwise > 0);
    const sample right = sample_beside(bodies, row.last, y, 1, otherwise > 0);
    const int cells = left.cells + right.cells;
    const double mean = (left.mass + right.mass) / max_int(cells, 1);
    const double excess = right.mass * SHARE[right.cells] - left.mass * SHARE[left.cells];
    return (beside){mean + !cells * otherwise, (left.cells * right.cells != 0) * excess};
}

static void add_row(const ash_bodies *bodies, immersion *sum, ash_shown_row row, int y,
                    double liquid) {
    const int width = row.last - row.first + 1;
    sum->displaced += width * liquid;
    sum->moment =
        plus(sum->moment, times((ash_point){row.first + width * 0.5, y + 0.5}, width * liquid));
    for (int x = row.first; row_has_gaps(row) && x <= row.last; x++) {
        const ptrdiff_t at = grid_index(bodies->env->grid, x, y);
        const int rank = grid_rank(bodies->env->grid, at);
        if (rank <= RANK_AIR || rank == RANK_BODY) continue;
        const double mass = rank < RANK_POWDER
                                ? material_mass(bodies, grid_material(bodies->env->grid, at))
                                : liquid;
        sum->displaced -= mass;
        sum->moment = minus(sum->moment, times(middle_of(x, y), mass));
    }
}

// Adds what has landed on a cell of the body, less the liquid that it displaces.
static void add_column(const ash_bodies *bodies, const ash_rigid *body, immersion *sum, int x,
                       int y) {
    const ash_grid *grid = bodies->env->grid;
    const int last = max_int(body->extent.top - min_int(2 * body_width(body), DEEPEST_LOAD), 0);
    double mass = 0;
    while (--y >= last) {
        const ptrdiff_t at = grid_index(grid, x, y);
        const int rank = grid_rank(grid, at);
        const bool wet = y >= sum->surface,
                   held = body->derived.hollow && !wet && y >= body->extent.top;
        if (!rank_falls(rank) || (rank < RANK_POWDER && !held) || !has_landed(grid, at)) break;
        mass += max_real(material_mass(bodies, grid_material(grid, at)) - (wet ? sum->lift : 0), 0);
    }
    const double arm = x + 0.5 - frame_apply(body->state.drawn, body->derived.center).x;
    sum->load.mass += mass;
    sum->load.moment += mass * arm;
    sum->load.inertia += mass * arm * arm;
}

static void add_load(const ash_bodies *bodies, const ash_rigid *body, immersion *sum) {
    const ash_grid *grid = bodies->env->grid;
    for (size_t i = 0; i < body->rows.count; i++) {
        const ash_shown_row row = body->rows.items[i];
        const int y = body->extent.top + (int)i;
        const int8_t lightest =
            body->derived.hollow && y <= sum->surface ? RANK_AIR + 1 : RANK_POWDER;
        for (int left = row.first; row.cells && left <= row.last; left += VEC_LANES) {
            const ptrdiff_t at = grid_index(grid, left, y);
            const vec over = lanes_at(grid, PLANE_RANK, at - grid->stride);
            const vec bears = (over >= lightest) & (over < RANK_BODY) &
                              (lanes_at(grid, PLANE_RANK, at) == RANK_BODY);
            for (uint64_t bits = lanes_bits(bears, row.last - left + 1); bits;) {
                const int x = left + take_lowest_bit(&bits);
                if (body_shows(body, x, y)) add_column(bodies, body, sum, x, y);
            }
        }
    }
}

// How much lower than its picture the body really is, at a place in that picture.
static double sag_at(const ash_rigid *body, ash_transform now, ash_point place) {
    return body_true_place(body, now, place).y - place.y;
}

// Whole rows would make buoyancy go in steps, and a body would hop between two of them for ever.
static void add_waterline(const ash_rigid *body, ash_transform now, immersion *sum,
                          ash_shown_row row, int y, double step) {
    const double width = row.last - row.first + 1, middle = row.first + width / 2;
    const double left = sag_at(body, now, (ash_point){row.first, y});
    const double right = sag_at(body, now, (ash_point){row.last + 1, y});
    const double mass = step * width * (left + right) / 2;
    sum->correction += mass;
    sum->moment.x += mass * middle + step * width * width * (right - left) / 12;
    sum->moment.y += mass * y;
    sum->waterline += step * width;
    sum->righting += step * width * width * width / 12;
}

static immersion find_buoyancy(const ash_bodies *bodies, const ash_rigid *body, ash_transform now) {
    immersion sum = {.surface = INT32_MAX};
    double above = 0;
    size_t lowest = 0;
    for (size_t i = 0; i < body->rows.count; i++) {
        const ash_shown_row row = body->rows.items[i];
        if (!row.cells) continue;
        const int y = body->extent.top + (int)i;
        const beside sides = liquid_beside(bodies, row, y, above);
        const double liquid = sides.liquid, width = row.last - row.first + 1;
        sum.step += sides.excess;
        sum.draft += liquid;
        sum.span += sides.excess * width;
        sum.lean += sides.excess * width * width * (1. / 12);
        if (sum.displaced == 0 && liquid > 0 && (i == 0 || !body->rows.items[i - 1].cells))
            above = liquid_beside(bodies, row, max_int(y - 1, 0), liquid).liquid;
        if (liquid > 0 && sum.surface > y) sum.surface = above > 0 ? 0 : y;
        sum.lift = max_real(sum.lift, liquid);
        if (liquid > 0) add_row(bodies, &sum, row, y, liquid);
        if (liquid != above) add_waterline(body, now, &sum, row, y, liquid - above);
        above = liquid;
        lowest = i;
    }
    // A very light body may be shown just above the liquid that it floats on.
    const int under = body->extent.top + (int)lowest + 1;
    if (above == 0 && body->shown.count && body->rows.count && under < bodies->env->grid->height) {
        const double liquid = liquid_beside(bodies, body->rows.items[lowest], under, 0).liquid;
        immersion more = sum;
        if (liquid > 0) add_waterline(body, now, &more, body->rows.items[lowest], under, liquid);
        if (more.correction > sum.correction) sum = more;
    }
    return sum;
}

static immersion immerse(const ash_bodies *bodies, const ash_rigid *body, ash_transform now) {
    // A body that was wet is not worth the scan either.
    const ash_phases_seen near =
        body->derived.radius < MOST_SCANNED_RADIUS && body->state.displaced <= 0
            ? phases_in(bodies->env->grid, bounds_grown(body->extent, 2))
            : (ash_phases_seen){.liquid = true};
    immersion sum =
        near.liquid ? find_buoyancy(bodies, body, now) : (immersion){.surface = INT32_MAX};
    if (near.liquid || near.powder) add_load(bodies, body, &sum);
    return sum;
}

bool ash_body_is_off_balance(const ash_bodies *bodies, const ash_rigid *body) {
    const immersion sum = immerse(bodies, body, body->state.drawn);
    const double slight = min_real(body->derived.mass / 4, body_width(body) * 0.8);
    // A body that stands on something takes more load to tip.
    const bool stands = body->contact_cache.count && body->state.displaced <= 0;
    return fabs(sum.displaced - body->state.displaced) > slight ||
           fabs(sum.load.mass - body->state.load) > (stands ? body->derived.mass / 2 : slight);
}

static void tip_if_top_heavy(ash_rigid *body, const immersion *sum, ash_point arm,
                             double displaced) {
    const double metacenter = arm.y - sum->righting / displaced;
    if (metacenter < TOP_HEAVY * body->derived.radius || fabs(arm.x) > 1 ||
        body->contact_cache.count || displaced < body->derived.mass / 2)
        return;
    body->state.motion.angle += (arm.x > 0 ? -TIPPING_PUSH : TIPPING_PUSH) / body->derived.radius;
}

// The mass of liquid whose speed a body takes on in a tick. A thin paddle meets more than its bulk
// would say.
static double drag_on(const ash_rigid *body, double displaced, double draft, ash_point slip) {
    const double met =
        max_real(displaced * length_of(slip) / sqrt(body->derived.cells), draft * fabs(slip.x));
    return displaced * VISCOUS_DRAG + FORM_DRAG * met;
}

bool ash_body_is_swept(const ash_bodies *bodies, const ash_rigid *body) {
    const ash_point flow = ash_body_flow(bodies, body);
    const double speed = length_of(flow), displaced = body->state.displaced;
    const double weight = BODY_GRAVITY * (body->derived.mass + body->state.load - displaced);
    return speed > WAKING_FLOW &&
           (!body->contact_cache.count ||
            drag_on(body, displaced, displaced / body_width(body), flow) * speed >
                WAKING_DRAG * weight);
}

// The drag acts at `arm`, the middle of what is wet, and so a river turns a wheel.
static void drag_in_liquid(ash_rigid *body, const ash_body_sim *sim, const immersion *sum,
                           ash_point flow, ash_point arm, double share) {
    ash_pose *const motion = &body->state.motion;
    const ash_point slip = minus(motion_at(*motion, arm), flow);
    const double displaced = sum->displaced + sum->correction, give = share / sim->mass;
    const double waves = WAVE_DRAG * sqrt(max_real(sum->waterline, 0) * give * BODY_GRAVITY);
    const double drag = drag_on(body, displaced, sum->draft, slip) * give,
                 turns = sim->mass / sim->inertia;
    const ash_point change = times(slip, -drag / (1 + drag * (1 + turns * dot(arm, arm))));
    motion->at = plus(motion->at, change);
    motion->at.y = flow.y + (motion->at.y - flow.y) * (1 + drag) / (1 + drag + waves);
    motion->angle += turns * cross(arm, change);
    motion->angle /= 1 + drag + waves / 2 + displaced * give * fabs(motion->angle);
}

static void float_in_liquid(ash_rigid *body, ash_body_sim *sim, const immersion *sum,
                            ash_point flow) {
    ash_pose *const motion = &body->state.motion;
    const double displaced = sum->displaced + sum->correction;
    const ash_point middle = body_true_place(body, sim->now, times(sum->moment, 1 / displaced));
    ash_point arm = minus(middle, body->state.pose.at);
    const double rise = sum->lift > 0 ? sum->step / sum->lift : 0;
    const double sloped = 1 - LEVEL_STEP / max_real(fabs(rise), LEVEL_STEP);
    const double run = sloped > 0 ? max_real(sum->span / sum->step, body_width(body) / 2.0) : 1;
    const double slope = clamp_real(sloped * rise / run, -1, 1);
    // The liquid has to move too, which keeps a very light body from leaping.
    const double share = sim->mass / (sim->mass + displaced / 2);
    const double wet = displaced / sim->mass * share;
    motion->at.x -= BODY_GRAVITY * wet * slope;
    motion->at.y += body_gravity(body) * share - BODY_GRAVITY * wet;
    if (body->derived.radius > LEAST_TIPPING_RADIUS) {
        motion->angle -= BODY_GRAVITY * (displaced * (arm.x - arm.y * slope) + sloped * sum->lean) /
                         sim->inertia * share;
        tip_if_top_heavy(body, sum, arm, displaced);
    } else {
        arm = (ash_point){0, 0};
    }
    drag_in_liquid(body, sim, sum, flow, no_longer_than(arm, body->derived.radius), share);
    const double grip =
        TILT_GRIP * BODY_GRAVITY * sum->lift * body->derived.radius * share / sim->inertia;
    if (length_of(flow) < WAKING_FLOW) motion->angle -= clamp_real(motion->angle, -grip, grip);
    // Contacts and joints must move that liquid too, or a load would weigh more than it does.
    sim->mass /= share;
    sim->inertia /= share;
}

static void slow_to_rest(ash_rigid *body, ash_point flow) {
    ash_pose *const motion = &body->state.motion;
    const ash_point slip = minus(motion->at, flow);
    motion->angle *= 1 - ROLLING_DRAG;
    if (length_of(slip) + fabs(motion->angle) * body->derived.radius < CREEP_SPEED)
        *motion =
            (ash_pose){plus(flow, times(slip, 1 - CREEP_DRAG)), motion->angle * (1 - CREEP_DRAG)};
}

void ash_body_accelerate(const ash_bodies *bodies, ash_rigid *body, ash_body_sim *sim) {
    ash_pose *const motion = &body->state.motion;
    const double slowed =
        body->derived.mass / (body->derived.mass + body->state.plowed) * (1 - AIR_DRAG);
    *motion = (ash_pose){times(motion->at, slowed), motion->angle * slowed};
    const ash_point flow =
        body->state.displaced > 0 ? ash_body_flow(bodies, body) : (ash_point){0, 0};
    sim->calm = body->state.displaced > 0 && fabs(motion->at.y) <= CALM_SPEED &&
                length_of(flow) <= CALM_FLOW && !is_submerged(bodies->env->grid, body, 1);
    if (body->state.displaced > 0) slow_to_rest(body, flow);
    body->state.plowed = 0;

    const immersion sum = immerse(bodies, body, sim->now);
    body->state.displaced = sum.displaced;
    body->state.load = sum.load.mass;
    sim->mass = body->derived.mass + sum.load.mass;
    sim->inertia = body->derived.inertia + sum.load.inertia;
    sim->waterline = sum.waterline;
    motion->angle += BODY_GRAVITY * sum.load.moment / sim->inertia;
    if (sum.displaced + sum.correction > 1e-6) {
        float_in_liquid(body, sim, &sum, flow);
    } else {
        const double most = max_real(fabs(motion->at.y), TERMINAL_SPEED);
        motion->at.y = clamp_real(motion->at.y + body_gravity(body), -most, most);
    }
}
