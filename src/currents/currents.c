#include "currents/activity.h"
#include "currents/field.h"
#include "currents/passage.h"

// The field sees weights from 0.7 to 1.5 of water's, in their true order. A wider range would only
// slow the solver, and make the steps of a surface at rest count as a slope.
static uint8_t weight_of(float mass) {
    return (uint8_t)(WEIGHT_STEPS * (mass < 0.7f ? 0.7f : mass < 1 ? mass : 1.5f - 0.5f / mass));
}

void ash_currents_init(ash_currents *currents) {
    const ash_materials *materials = currents->rules->materials;
    currents->dust_rank = RANK_POWDER;
    for (int i = materials->count - 1; i >= 0; i--) {
        const int rank = (int)materials->properties[i].rank;
        const float mass = materials->properties[i].body.mass;
        // Dust is the powder that is lighter than water.
        if (rank_phase(rank) == ASH_POWDER && mass < 1)
            currents->dust_rank = max_int(currents->dust_rank, rank);
        if (rank_is_liquid(rank)) currents->liquid_weights[rank] = weight_of(mass);
    }
}

void ash_currents_free(ash_currents *currents) {
    for (size_t i = 0; i < currents->regions.count; i++)
        ash_release(currents->allocator, currents->regions.items[i].nodes);
    void *const arrays[] = {currents->regions.items,      currents->wanted.items,
                            currents->field_memory.items, currents->runs.items,
                            currents->passages.items,     currents->replaced.items};
    for (int i = 0; i < ASH_COUNT_OF(arrays); i++) ash_release(currents->allocator, arrays[i]);
}

static bool step_region(ash_currents *currents, ash_flow_region *region, int64_t tick) {
    const ash_simd simd = currents->rules->simd;
    ash_field field;
    if (!ash_field_init(&field, currents, region, tick)) return false;
    ASH_PICK_KERNEL(simd, ash_find_forces)(&field);
    ash_admit_wind(&field);
    ASH_PICK_KERNEL(simd, ash_set_up_equations)(&field);
    if (!ash_find_obstacles(&field)) return false;
    ASH_PICK_KERNEL(simd, ash_solve_stream)(&field);
    ASH_PICK_KERNEL(simd, ash_advect)(&field);
    const bool whole = ASH_PICK_KERNEL(simd, ash_carry)(&field);
    ash_note_dirty_bands(&currents->rules->grid->chunks, field.bands);
    return whole;
}

bool ash_currents_step(ash_currents *currents, int64_t tick) {
    if (!currents->enabled) return true;
    bool whole = tick % REGION_TICKS != 0 || ash_update_regions(currents);
    whole &= ash_put_placeholders(currents);
    for (size_t i = 0; i < currents->regions.count; i++)
        whole &= step_region(currents, &currents->regions.items[i], tick);
    ash_remove_placeholders(currents);
    return whole;
}
