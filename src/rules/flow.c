// Plans the sideways steps of powder and liquid: off a ledge, away from a hard landing, or onwards
// in a glide, which is a sideways speed of one cell a tick.
#include "rules/side_moves.h"

// Chances in 256, for each tick.
enum {
    LIQUID_FRICTION = 12, // That a glide ends. A material's drag adds to this and the next.
    POWDER_FRICTION = 40,
    AIR_FRICTION = 24,
    // If every cell of a wall of water stepped out at once, it would come off in sheets.
    LIQUID_HESITATION = 80,
    POWDER_SPLASH_ODDS = 40, // Of being thrown up by a hard landing.
    LIQUID_SPLASH_ODDS = 96,
    DEEP_SPLASH_ODDS = 32, // From inside a lump of liquid.
};

// Levelling one liquid against another is costly and hard to see, so it is tried less often.
enum { LEVEL_TICKS = 8, FLOWING_LEVEL_TICKS = 4 };

// Liquid counts as deep if the same liquid lies this many rows above it.
enum { SHEET_DEPTH = 3 };

// How each cell of a vector is moving, and what it could move into.
typedef struct cell_states {
    vec motion, weight;
    mask heavy;                 // Powder or liquid that no siphon holds.
    mask landed;                // Has just landed hard.
    mask resting;               // Not falling, and on something that it cannot displace.
    mask moving;                // Gliding, or has just landed hard.
    mask open_left, open_right; // Could displace the neighbor on that side.
} cell_states;

ASH_INLINE cell_states cell_states_of(const row_vector *s, mask held) {
    cell_states f = {.motion = vec_load(s->motion), .heavy = lanes_fall(s->rank) & ~held};
    const vec speed = f.motion & MOTION_SPEED;
    f.weight = vec_select(f.heavy, s->rank & RANK_WEIGHT, vec_splat(INT8_MIN));
    f.landed = vec_is(speed, SPEED_LANDED);
    f.resting = (f.landed | (f.heavy & vec_is(speed, 0))) &
                ~vec_less(vec_load(s->ranks + s->stride), f.weight);
    f.moving = f.landed | (f.heavy & vec_has_any(f.motion, MOTION_GLIDE));
    f.open_left = vec_less(s->left, f.weight);
    f.open_right = vec_less(s->right, f.weight);
    return f;
}

// The cells that act in this tick. The more drag a material has, the less often it does.
ASH_INLINE mask lanes_beat_drag(const row_vector *s, vec drag, vec least) {
    return ~rolls_pass(vec_load(s->rolls[0]), vec_max(drag, least)) &
           ~rolls_pass(vec_load(s->rolls[1]), drag);
}

ASH_INLINE mask lanes_falling(vec motion) {
    return vec_over((motion + 1) & MOTION_SPEED, 1); // SPEED_LANDED wraps around.
}

// Deep liquid at rest pushes on through a sheet of its own kind that falls past it. Otherwise the
// sheet would dam it, and it would stand at a cliff's edge like a wall.
ASH_INLINE void push_sheets(const row_vector *s, int lane, mask deep, facing *sheets) {
    const mask due = deep & lanes_beat_drag(s, lanes_drag(vec_load(s->motion)), vec_splat(0));
    add_facing(sheets, lane,
               due & vec_equal(s->left, s->rank) & lanes_falling(vec_load(s->motion - 1)),
               due & vec_equal(s->right, s->rank) & lanes_falling(vec_load(s->motion + 1)));
}

// Grains that step onto a slope, or that land hard on a heap that is too steep.
ASH_INLINE mask lanes_tumble(const row_vector *s, int heading, mask stepping, mask landed) {
    // A thin floor or a column of liquid is no slope, though there may be air further down.
    const vec ahead = vec_load(s->ranks + s->stride + heading);
    stepping &= lanes_open(ahead) | (vec_over(ahead, RANK_POWDER) & vec_under(ahead, RANK_BODY));
    return (stepping & lanes_open(vec_load(s->ranks + 2 * (s->stride + heading)))) |
           (landed & lanes_open(vec_load(s->ranks + 4 * (s->stride + heading))));
}

ASH_INLINE vec splash_odds(mask liquid, mask on_top, mask at_side) {
    const vec of_liquid =
        vec_select(on_top | at_side, vec_splat(LIQUID_SPLASH_ODDS), vec_splat(DEEP_SPLASH_ODDS));
    return vec_select(liquid, of_liquid, vec_keep(on_top, vec_splat(POWDER_SPLASH_ODDS)));
}

// Clears the hard landing and the old glide. A cell that steps glides on, unless friction stops it.
ASH_INLINE void update_motion(const row_vector *s, const cell_states *f, mask left, mask right) {
    const vec on_ground =
        lanes_drag(f->motion) + vec_select(vec_under(s->rank, RANK_POWDER),
                                           vec_splat(LIQUID_FRICTION), vec_splat(POWDER_FRICTION));
    const mask stops = rolls_pass(vec_load(s->rolls[2]),
                                  vec_select(f->resting, on_ground, vec_splat(AIR_FRICTION)));
    const vec spent = vec_select(f->landed, vec_splat(MOTION_GLIDE | MOTION_SPEED),
                                 vec_keep(f->heavy, vec_splat(MOTION_GLIDE)));
    vec_store(s->motion, (f->motion & ~spent) | vec_keep(~stops, glide_bits(left, right)));
}

typedef struct flow_plan {
    row_plan row;
    facing tumbles;
    uint64_t splashes;
} flow_plan;

ASH_INLINE void plan_lanes(const row_vector *s, int lane, flow_plan *plan) {
    const cell_states f = cell_states_of(s, lanes_held(vec_load(s->motion)));
    const vec above = vec_load(s->ranks - s->stride), late_roll = vec_load(s->rolls[2]);
    const mask liquid = vec_under(s->rank, RANK_POWDER),
               at_side = lanes_open(s->left) | lanes_open(s->right);
    const mask acts =
        lanes_beat_drag(s, lanes_drag(f.motion), vec_keep(liquid, vec_splat(LIQUID_HESITATION)));
    const mask splashes =
        f.landed & acts & rolls_pass(late_roll, splash_odds(liquid, lanes_open(above), at_side));
    plan->splashes |= mask_bits(splashes) << lane;

    const uint8_t *const below = s->ranks + s->stride;
    const mask may_left =
        f.resting & f.open_left & (f.landed | vec_less(vec_load(below - 1), f.weight));
    const mask may_right =
        f.resting & f.open_right & (f.landed | vec_less(vec_load(below + 1), f.weight));
    const mask active = may_left | may_right | f.moving;
    plan->row.active |= mask_bits(active);

    const mask pooled = f.resting & liquid;
    const mask ends_left = pooled & f.open_left & vec_equal(s->right, s->rank);
    const mask ends_right = pooled & f.open_right & vec_equal(s->left, s->rank);
    const mask stranded = pooled & ~(active | vec_has_any(f.motion, MOTION_CLINGS));
    add_facing(&plan->row.run_ends, lane, ends_left | (stranded & vec_is(s->left, RANK_AIR)),
               ends_right | (stranded & vec_is(s->right, RANK_AIR)));
    plan->row.levels_now |=
        mask_bits(pooled & acts & (at_side | rolls_one_in(late_roll, LEVEL_TICKS))) << lane;

    // A run's end with more liquid on top of it does not step; level.c moves cells there instead.
    const mask pressed = (ends_left | ends_right) & ~f.landed & vec_equal(above, s->rank);
    const mask glides_left = f.open_left & vec_has_any(f.motion, MOTION_LEFT);
    const mask glides_right = f.open_right & vec_has_any(f.motion, MOTION_RIGHT);
    const mask starts = acts & ~(glides_left | glides_right | splashes | pressed);
    const mask prefers_left = vec_has_any(vec_load(s->rolls[0]), 1);
    const mask left = glides_left | (starts & may_left & (prefers_left | ~may_right));
    const mask right = glides_right | (starts & may_right & ~left);
    add_facing(&plan->row.steps, lane, left, right);

    const mask grains = f.resting & ~liquid & ~splashes;
    if (mask_any(grains))
        add_facing(&plan->tumbles, lane,
                   grains & lanes_tumble(s, -1, left, f.landed & prefers_left & ~right),
                   grains & lanes_tumble(s, 1, right, f.landed & ~prefers_left & ~left));
    update_motion(s, &f, left, right);
}

// Finds the rows with a cell that may move, and those with liquid that rests deep under more.
ASH_INLINE void sort_rows(const ash_sweep *sweep, ash_queue rows, ash_queue *loose,
                          ash_queue *deep) {
    EACH_WORD(row, rows) {
        uint64_t loose_bits = 0, deep_bits = 0;
        const row_vector start = chunk_row_at(sweep, row->place);
        EACH_VECTOR_WITH(lane, row->bits) {
            const row_vector s = row_vector_at(start, lane);
            const cell_states f = cell_states_of(&s, (mask){0});
            const mask covered = vec_equal(vec_load(s.ranks - SHEET_DEPTH * s.stride), s.rank);
            loose_bits |= mask_bits((f.resting & (f.open_left | f.open_right)) | f.moving) << lane;
            deep_bits |= mask_bits(f.resting & vec_under(s.rank, RANK_POWDER) & covered) << lane;
        }
        queue_add(loose, loose_bits, row->place);
        queue_add(deep, deep_bits, row->place);
    }
}

void ASH_KERNEL(ash_plan_flow)(ash_sweep *sweep, ash_queue rows, ash_queue_word *spare,
                               ash_side_moves *moves) {
    ash_queue loose = queue_make(&spare, queue_words(rows)),
              deep = queue_make(&spare, queue_words(rows));
    sort_rows(sweep, rows, &loose, &deep);
    EACH_WORD(row, deep) {
        facing sheets = {{0}};
        const row_vector start = chunk_row_at(sweep, row->place);
        EACH_VECTOR_WITH(lane, row->bits) {
            const row_vector s = row_vector_at(start, lane);
            push_sheets(&s, lane, mask_from_bits(row->bits >> lane), &sheets);
        }
        queue_facing(&moves->sheets, sheets, UINT64_MAX, row->place);
    }
    EACH_WORD(row, loose) {
        const int place = row->place;
        flow_plan plan = {0};
        const row_vector start = chunk_row_at(sweep, row->place);
        EACH_VECTOR_WITH(lane, row->bits) {
            const row_vector s = row_vector_at(start, lane);
            plan_lanes(&s, lane, &plan);
        }
        plan.row.steps.way[LEFTWARDS] &= ~plan.tumbles.way[LEFTWARDS];
        plan.row.steps.way[RIGHTWARDS] &= ~plan.tumbles.way[RIGHTWARDS];
        // Levelling on every tick would flatten a current's waves before they could swing.
        if (columns_has(&sweep->work->flowing, place_x(place) / CHUNK_WIDTH) &&
            (sweep->row_keys[place_row(place)] >> 60) % FLOWING_LEVEL_TICKS)
            plan.row.levels_now = 0;
        queue_row_plan(sweep, place, &plan.row, moves);
        queue_facing(&moves->tumbles, plan.tumbles, UINT64_MAX, place);
        queue_add(&moves->splashes, plan.splashes, place);
    }
}
