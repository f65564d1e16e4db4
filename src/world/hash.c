// The hash reads values and never padding, and leaves out how the world is run: threads,
// instruction set and sleep.
#include "grid/shape.h"
#include "world/world.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t hash_numbers(uint64_t hash, const int64_t *numbers, int count) {
    return XXH3_64bits_withSeed(numbers, (size_t)count * sizeof *numbers, hash);
}

static int64_t float_bits(float value) {
    const float same_zero = value + 0;
    uint32_t bits;
    memcpy(&bits, &same_zero, sizeof bits);
    return bits;
}

static void hash_chunk(const ash_grid *grid, ash_bounds chunk, void *context) {
    uint8_t bytes[PLANE_COUNT * CHUNK_HEIGHT * CHUNK_WIDTH];
    size_t size = 0;
    for (int p = 0; p < grid->plane_count; p++)
        for (int y = chunk.top; y <= chunk.bottom; y++, size += CHUNK_WIDTH)
            memcpy(bytes + size, grid->plane[p] + grid_index(grid, chunk.left, y), CHUNK_WIDTH);
    uint64_t *const hash = context;
    *hash = random_at(random_mix(*hash, XXH3_64bits(bytes, size)), chunk.left, chunk.top);
}

static uint64_t hash_flyer(uint64_t hash, const ash_flyer *flyer) {
    const int64_t numbers[] = {flyer->x, flyer->y, flyer->vx, flyer->vy};
    hash = hash_numbers(hash, numbers, ASH_COUNT_OF(numbers));
    return XXH3_64bits_withSeed(flyer->grain.plane, sizeof flyer->grain.plane, hash);
}

static uint64_t hash_appointment(const ash_appointment *due) {
    const ash_command *command = &due->command;
    const ash_shape *shape = &command->shape;
    const int64_t numbers[] = {(int64_t)due->order,
                               due->timing.tick,
                               due->timing.every,
                               due->timing.until,
                               command->kind,
                               shape->kind,
                               shape->x,
                               shape->y,
                               shape->width,
                               shape->height,
                               shape->end_x,
                               shape->end_y,
                               shape->radius,
                               command->material,
                               command->burning,
                               command->only_air,
                               float_bits(command->density),
                               float_bits(command->vx),
                               float_bits(command->vy)};
    const uint64_t hash = hash_numbers(0, numbers, ASH_COUNT_OF(numbers));
    if (!shape->cells) return hash;
    return XXH3_64bits_withSeed(shape->cells, shape_stamp_size(shape) * sizeof *shape->cells, hash);
}

uint64_t ash_world_hash(const ash_world *world) {
    if (!world) return 0;
    const ash_world_def *def = &world->def;
    const int64_t numbers[] = {def->width,
                               def->height,
                               (int64_t)def->seed,
                               def->edges,
                               def->collapse,
                               world->tick,
                               (int64_t)world->commands_this_tick};
    uint64_t hash =
        hash_numbers(ash_materials_hash(world->materials), numbers, ASH_COUNT_OF(numbers));
    ash_grid_each_filled_chunk(&world->grid, hash_chunk, &hash);
    for (size_t i = 0; i < world->flight.count; i++)
        hash = hash_flyer(hash, &world->flight.items[i]);

    // A sum, since the same commands can lie in a heap in many ways.
    uint64_t schedule = 0;
    for (size_t i = 0; i < world->schedule.heap.count; i++)
        schedule += hash_appointment(&world->schedule.heap.items[i]);
    return random_mix(hash, schedule);
}
