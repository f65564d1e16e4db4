// Finds the cells that touch something they act on, and hands a random few of them to the scalar
// rules. What must happen often to look right is done here: ageing, and flames clinging to fuel and
// spawning more flames. Odd and even rows take turns, each doing two ticks' work.
#include "rules/lanes.h"
#include "rules/queue_sizes.h"
#include "rules/sweep.h"
#include "rules/visit.h"

enum {
    TURN_TICKS = 2,
    SPAWN_ODDS = 230, // In 256, that a flame on burning fuel spawns another above itself.
};
_Static_assert((int)CATCH_TICKS_LOOSE == (int)TURN_TICKS, "loose fuel may catch on every turn");

// A local copy of the grid's pointers, which the compiler knows that no store to a plane changes.
typedef struct planes {
    uint8_t *of[PLANE_COUNT];
    ash_plane_set in_use;
    ptrdiff_t stride;
} planes;

// The cells of one chunk's row that the scalar rules should see, a bit each.
typedef struct fire_cells {
    uint64_t catching, burning;
    uint64_t prompt; // See ash_visit_prompt_cells.
} fire_cells;

ASH_INLINE planes plane_pointers_of(const ash_grid *grid) {
    planes copy = {.in_use = grid->planes, .stride = grid->stride};
    memcpy(copy.of, grid->plane, sizeof copy.of);
    return copy;
}

ASH_INLINE mask lanes_tagged(vec tag, int field, int value) {
    return vec_is(tag & (int8_t)field, value);
}

ASH_INLINE mask lanes_burning(vec tag) {
    return vec_under(tag, 0);
}

// Keeps TAG_BURNING only where there is TAG_FUEL too, by shifting that bit up onto it.
ASH_INLINE vec burning_only_if_fuel(vec tag) {
    return tag & (vec)((uvec16)tag << 3);
}

ASH_INLINE mask once_in(vec rolls, int ticks) {
    return rolls_one_in(rolls, ticks / TURN_TICKS);
}

// Returns the lanes whose life is over.
ASH_INLINE mask age(uint8_t *lives, vec rolls, mask ageing, mask unfed) {
    const vec slowly = vec_keep(ageing & once_in(rolls, AGE_TICKS), vec_splat(1));
    const vec life = vec_sub_saturated(vec_load(lives),
                                       vec_select(ageing & unfed, vec_splat(TURN_TICKS), slowly));
    vec_store(lives, life);
    return ageing & vec_is(life, 0);
}

ASH_INLINE void copy_up(const planes *p, int plane, ptrdiff_t at, mask lanes, vec value) {
    uint8_t *const above = p->of[plane] + at - p->stride;
    vec_store(above, vec_select(lanes, value, vec_load(above)));
}

ASH_INLINE void cling_and_spawn(const planes *p, ptrdiff_t at, mask flame, mask held, mask spawns) {
    const vec let_go = vec_load(p->of[PLANE_MOTION] + at) & ~vec_keep(flame, vec_splat(GAS_HELD));
    vec_store(p->of[PLANE_MOTION] + at, let_go | vec_keep(held, vec_splat(GAS_HELD)));
    if (at < p->stride || !mask_any(spawns)) return; // The world's top row has no room above.

    spawns &= vec_is(vec_load(p->of[PLANE_RANK] + at - p->stride), RANK_AIR);
    ASH_UNROLLED
    for (int plane = 0; plane < PLANE_CORE_COUNT; plane++)
        copy_up(p, plane, at, spawns, plane == PLANE_MOTION ? let_go : vec_load(p->of[plane] + at));
    EACH_OPTIONAL_PLANE(plane, p->in_use & ~(unsigned)PLANES_MARKS)
        copy_up(p, plane, at, spawns, vec_load(p->of[plane] + at));
}

// Returns the flames that are not on burning fuel.
ASH_INLINE mask find_fire(const planes *p, ptrdiff_t at, int lane, const vec rolls[2],
                          fire_cells *found) {
    const uint8_t *const tags = p->of[PLANE_TAG] + at;
    const vec tag = vec_load(tags), left = vec_load(tags - 1), right = vec_load(tags + 1);
    const vec above = vec_load(tags - p->stride), below = vec_load(tags + p->stride);
    const vec any_side = left | right | above | below;
    const mask flame = lanes_flame(tag);
    if (!mask_any(lanes_burning(any_side | tag))) return flame;

    const mask airy = ~vec_has_any(left & right & above & below & tag, TAG_SEALS);
    const mask due = once_in(rolls[1], CATCH_TICKS_SOLID) |
                     vec_under(vec_load(p->of[PLANE_RANK] + at), RANK_BODY);
    const mask unlit = lanes_tagged(tag, TAG_BURNING | TAG_FUEL, TAG_FUEL);
    found->catching |= mask_bits(unlit & lanes_burning(any_side) & airy & due) << lane;

    const mask maybe_wet = flame & lanes_tagged(any_side, TAG_SEALS | TAG_FUEL, TAG_SEALS);
    found->burning |=
        mask_bits((lanes_burning(tag) & ~flame & once_in(rolls[1], VISIT_TICKS)) | maybe_wet)
        << lane;
    if (!mask_any(flame)) return flame;

    const mask fed =
        flame & lanes_burning(burning_only_if_fuel(left) | burning_only_if_fuel(right) |
                              burning_only_if_fuel(below));
    cling_and_spawn(p, at, flame, flame & vec_has_any(any_side, TAG_FUEL),
                    fed & rolls_pass(rolls[0], vec_splat(SPAWN_ODDS)));
    return flame & ~fed;
}

// Every source that has copied nothing yet, and a few other solids.
ASH_INLINE mask lanes_maybe_unset_source(const planes *p, ptrdiff_t at, vec tag) {
    const mask visited = lanes_tagged(tag, TAG_ALWAYS_VISITED, TAG_ALWAYS_VISITED);
    if (!mask_any(visited)) return visited;
    return visited & vec_is(vec_load(p->of[PLANE_LIFE] + at), -1) &
           vec_over(vec_load(p->of[PLANE_RANK] + at), RANK_BODY);
}

// A vector writes nothing that another in its row reads, so the result is the same for any vector
// width.
ASH_INLINE fire_cells burn_and_age(const ash_sweep *sweep, const planes *p, ash_queue_word row,
                                   bool has_fire) {
    fire_cells found = {0};
    const ptrdiff_t start = sweep_index(sweep, row.place);
    const uint8_t *const age_rolls = sweep_rolls(sweep, row.place, STREAM_AGEING),
                         *const visit_rolls = sweep_rolls(sweep, row.place, STREAM_VISITS);
    EACH_VECTOR_WITH(lane, row.bits) {
        const ptrdiff_t at = start + lane;
        const vec rolls[2] = {vec_load(age_rolls + lane), vec_load(visit_rolls + lane)};
        const vec tag = vec_load(p->of[PLANE_TAG] + at);
        const bool near_fire = has_fire && mask_any(vec_has_any(tag, TAG_FUEL | TAG_BURNING));
        const mask unfed = near_fire ? find_fire(p, at, lane, rolls, &found) : lanes_flame(tag);
        const mask ageing = lanes_tagged(tag, TAG_ALWAYS_VISITED, TAG_AGES);
        found.prompt |= mask_bits(age(p->of[PLANE_LIFE] + at, rolls[0], ageing, unfed) |
                                  lanes_maybe_unset_source(p, at, tag))
                        << lane;
    }
    return found;
}

// The cells that may react. One that falls fast does not, and its speed keeps its chunk awake.
ASH_INLINE mask lanes_reactive(const planes *p, ptrdiff_t at, vec tag) {
    const vec speed = vec_load(p->of[PLANE_MOTION] + at) & MOTION_SPEED;
    return vec_has_any(tag, TAG_REACTS) &
           (vec_under(speed, SPEED_HARD - 2) | vec_has_any(tag, TAG_AGES));
}

// Those of a chunk's `cells` that touch other matter, or that are visited wherever they are.
ASH_INLINE uint64_t touching_other_matter(const planes *p, ptrdiff_t at, uint64_t cells) {
    // With a second material byte, the first alone cannot rule a neighbor out.
    if (planes_have(p->in_use, PLANE_MATERIAL_HIGH)) return cells;
    const ptrdiff_t sides[] = {-1, 1, -p->stride, p->stride};
    uint64_t alone = 0;
    EACH_VECTOR(lane) {
        const uint8_t *const materials = p->of[PLANE_MATERIAL] + at + lane;
        const vec own = vec_load(materials);
        vec reasons = vec_load(p->of[PLANE_TAG] + at + lane) & TAG_AGES;
        ASH_UNROLLED
        for (int i = 0; i < 4; i++) {
            const vec other = vec_load(materials + sides[i]);
            reasons |= vec_min(other, other ^ own); // Zero for air and for its own kind.
        }
        alone |= mask_bits(vec_is(reasons, 0)) << lane;
    }
    return cells & ~alone;
}

// Stops early once it is clear that the chunk is active. Under a short band, it reads the margin.
ASH_INLINE vec tags_in_chunk(const ash_sweep *sweep, const planes *p, int column) {
    const uint8_t *tags = p->of[PLANE_TAG] + sweep->origin + column * CHUNK_WIDTH;
    vec all = {0};
    for (int row = 0; row < sweep->row_count && !mask_any(vec_has_any(all, TAG_ALWAYS_VISITED));
         row += 4) {
        ASH_UNROLLED
        for (int i = 0; i < 4; i++, tags += p->stride)
            EACH_VECTOR(lane) all |= vec_load(tags + lane);
    }
    return all;
}

ASH_INLINE bool is_near_fire(const ash_sweep *sweep, const planes *p, int column) {
    const uint8_t *tags = p->of[PLANE_TAG] + sweep->origin + column * CHUNK_WIDTH - p->stride;
    vec all = {0};
    for (int row = -1; row <= sweep->row_count; row++, tags += p->stride)
        EACH_VECTOR(lane) all |= vec_load(tags + lane - 1) | vec_load(tags + lane + 1);
    return mask_any(lanes_burning(all));
}

// Finds the rows of chunks with cells that are due to react, and those with any of `active_tags`.
ASH_INLINE void queue_rows(ash_sweep *sweep, const planes *p, int active_tags, ash_queue *reactive,
                           ash_queue *active) {
    uint8_t columns[MAX_CHUNK_COLUMNS];
    int count = 0;
    for (int i = 0; i < sweep->column_count; i++) {
        const vec tags = tags_in_chunk(sweep, p, columns[count] = sweep->columns[i]);
        columns_add_if(&sweep->inert, columns[count],
                       !mask_any(vec_has_any(tags, TAG_BURNING | TAG_ALWAYS_VISITED)));
        count +=
            mask_any(vec_has_any(tags, TAG_ALWAYS_VISITED)) ||
            (mask_any(vec_has_any(tags, active_tags)) && is_near_fire(sweep, p, columns[count]));
    }
    for (int row = (int)(sweep->rules->tick % TURN_TICKS); row < sweep->row_count;
         row += TURN_TICKS) {
        const ptrdiff_t start = sweep_index(sweep, row * PLACE_ROW);
        const uint8_t *rolls = sweep_rolls(sweep, row * PLACE_ROW, STREAM_VISITS);
        for (int i = 0; i < count; i++) {
            const int x = columns[i] * CHUNK_WIDTH;
            uint64_t due = 0, active_bits = 0;
            EACH_VECTOR(lane) {
                const ptrdiff_t at = start + x + lane;
                const vec tag = vec_load(p->of[PLANE_TAG] + at);
                due |= mask_bits(lanes_reactive(p, at, tag) &
                                 once_in(vec_load(rolls + x + lane), VISIT_TICKS))
                       << lane;
                active_bits |= mask_bits(vec_has_any(tag, active_tags)) << lane;
            }
            queue_add(reactive, due, row * PLACE_ROW + x);
            queue_add(active, active_bits, row * PLACE_ROW + x);
        }
    }
}

void ASH_KERNEL(ash_contact)(ash_sweep *sweep) {
    const planes p = plane_pointers_of(sweep->grid);
    const bool has_fire = sweep->grid->heat_flags & HEAT_FLAG_FIRE;
    enum { QUEUES = 6, ROWS = CHUNK_HEIGHT / TURN_TICKS };
    _Static_assert(QUEUES * ROWS <= QUEUE_WORDS_PER_CHUNK, "the queues must fit the scratch");
    const int most = ROWS * sweep->column_count;
    ash_queue_word *spare = sweep->scratch->words;
    ash_queue reactive = queue_make(&spare, most), active = queue_make(&spare, most);
    queue_rows(sweep, &p, has_fire ? TAG_FUEL | TAG_BURNING | TAG_AGES : TAG_AGES, &reactive,
               &active);

    ash_queue reacting = queue_make(&spare, most), catching = queue_make(&spare, most);
    ash_queue burning = queue_make(&spare, most), prompt = queue_make(&spare, most);
    EACH_WORD(row, reactive)
        queue_add(&reacting, touching_other_matter(&p, sweep_index(sweep, row->place), row->bits),
                  row->place);
    EACH_WORD(row, active) {
        const fire_cells found = burn_and_age(sweep, &p, *row, has_fire);
        queue_add(&catching, found.catching, row->place);
        queue_add(&burning, found.burning, row->place);
        queue_add(&prompt, found.prompt, row->place);
    }
    if (queue_has_any(catching)) ash_catch_cells(sweep, catching);
    if (queue_has_any(burning)) ash_burn_cells(sweep, burning);
    if (queue_has_any(reacting)) ash_react_cells(sweep, reacting);
    if (queue_has_any(prompt)) ash_visit_prompt_cells(sweep, prompt);
}

ASH_INLINE bool could_change(ash_sweep *sweep, const planes *p, int place) {
    const ptrdiff_t at = sweep_index(sweep, place);
    uint64_t reactive = 0;
    EACH_VECTOR(lane) {
        const vec tag = vec_load(p->of[PLANE_TAG] + at + lane);
        if (mask_any(lanes_burning(tag) | lanes_tagged(tag, TAG_ALWAYS_VISITED, TAG_AGES)))
            return true;
        reactive |= mask_bits(lanes_reactive(p, at + lane, tag)) << lane;
    }
    return reactive && ash_any_could_react(sweep, place, touching_other_matter(p, at, reactive));
}

void ASH_KERNEL(ash_mark_reactive_dirty)(ash_sweep *sweep) {
    const planes p = plane_pointers_of(sweep->grid);
    for (int i = 0; i < sweep->column_count; i++) {
        const int x = sweep->columns[i] * CHUNK_WIDTH;
        if (columns_has(&sweep->inert, sweep->columns[i])) continue;
        for (int row = 0; row < sweep->row_count && !sweep_is_dirty(sweep, x); row++)
            sweep_mark_dirty_if(sweep, x, could_change(sweep, &p, row * PLACE_ROW + x));
    }
}
