// The hash reads values and never padding, and leaves out how the world is run: threads,
// instruction set and sleep. It also leaves out sprite colors and user data, which affect nothing.
#include "grid/shape.h"
#include "world/world.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t hash_numbers(uint64_t hash, const int64_t *numbers, int count) {
    return XXH3_64bits_withSeed(numbers, (size_t)count * sizeof *numbers, hash);
}

static uint64_t hash_reals(uint64_t hash, const double *reals, int count) {
    for (int i = 0; i < count; i++) {
        const double same_zero = reals[i] + 0;
        hash = XXH3_64bits_withSeed(&same_zero, sizeof same_zero, hash);
    }
    return hash;
}

#define HASH_NUMBERS(hash, ...)                                                                    \
    hash_numbers(hash, (const int64_t[]){__VA_ARGS__}, ASH_COUNT_OF(((int64_t[]){__VA_ARGS__})))
#define HASH_REALS(hash, ...)                                                                      \
    hash_reals(hash, (const double[]){__VA_ARGS__}, ASH_COUNT_OF(((double[]){__VA_ARGS__})))

// For items with no padding.
#define HASH_ARRAY(hash, array)                                                                    \
    XXH3_64bits_withSeed((array).items, (array).count * sizeof *(array).items, hash)

static uint64_t hash_name(uint64_t hash, const char *name) {
    return XXH3_64bits_withSeed(name, strlen(name), hash);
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

static uint64_t hash_frame(uint64_t hash, ash_transform frame) {
    return HASH_REALS(hash, frame.turn.x, frame.turn.y, frame.shift.x, frame.shift.y);
}

static uint64_t hash_traits(uint64_t hash, ash_body_traits traits) {
    return HASH_NUMBERS(hash, traits.kinematic, traits.category, traits.mask);
}

static uint64_t hash_body(uint64_t hash, const ash_rigid *body) {
    const ash_body_state *is = &body->is;
    hash = HASH_NUMBERS(hash, is->generation, is->alive, is->asleep, is->held, is->width,
                        is->height, is->still_ticks);
    if (!is->alive) return hash;
    hash = hash_traits(hash_name(hash, is->name), is->traits);
    hash = HASH_REALS(hash, is->pose.at.x, is->pose.at.y, is->pose.angle, is->motion.at.x,
                      is->motion.at.y, is->motion.angle, is->grip.x, is->grip.y, is->goal.x,
                      is->goal.y, is->damage, is->displaced, is->plowed);
    hash = hash_frame(hash_frame(hash_frame(hash, is->drawn), is->drawn_for), is->rest);
    hash = XXH3_64bits_withSeed(body->cells, body_area(body) * sizeof *body->cells, hash);
    hash = HASH_ARRAY(HASH_ARRAY(hash, body->shown), body->hidden);
    for (size_t i = 0; i < body->touches.count; i++) {
        const ash_touch *touch = &body->touches.items[i];
        hash = HASH_NUMBERS(hash, (int64_t)touch->key, touch->x, touch->y);
        hash = HASH_REALS(hash, touch->push, touch->rub);
    }
    return hash;
}

static uint64_t hash_joint(uint64_t hash, const ash_link *joint) {
    for (const ash_joint_end *end = joint->ends; end < joint->ends + 2; end++) {
        hash = HASH_NUMBERS(hash, (int64_t)end->body, end->x, end->y);
        hash = HASH_REALS(hash, end->at.x, end->at.y);
    }
    hash = HASH_NUMBERS(hash, (int64_t)joint->handle, joint->rope);
    return HASH_REALS(hash, joint->length, joint->impulse.x, joint->impulse.y);
}

static uint64_t hash_bodies(uint64_t hash, const ash_bodies *bodies) {
    for (size_t i = 0; i < bodies->slots.count; i++)
        hash = hash_body(hash, &bodies->slots.items[i]);
    for (size_t i = 0; i < bodies->joints.count; i++)
        hash = hash_joint(hash, &bodies->joints.items[i]);
    return HASH_ARRAY(random_mix(hash, bodies->last_joint), bodies->wounds);
}

static uint64_t hash_body_order(const ash_body_order *order) {
    uint64_t hash = HASH_NUMBERS(0, (int64_t)order->target.handle, (int64_t)order->other.handle,
                                 (int64_t)order->joint, order->at_point);
    hash = hash_name(hash_name(hash, order->target.name), order->other.name);
    return HASH_REALS(hash_traits(hash, order->traits), order->x, order->y, order->other_x,
                      order->other_y, order->angle, order->spin, order->length);
}

static uint64_t hash_controls(uint64_t hash, const ash_character_traits *traits,
                              ash_character_input input) {
    return HASH_REALS(hash, traits->width, traits->height, traits->speed, traits->jump_height,
                      traits->strength, traits->health, input.move, input.dive, input.jump);
}

static uint64_t hash_actor(uint64_t hash, const ash_actor *actor) {
    hash = HASH_NUMBERS(hash, actor->generation, actor->alive, (int64_t)actor->ground,
                        actor->activity, actor->faces_left, actor->grounded, actor->rising);
    hash = hash_controls(hash_name(hash, actor->name), &actor->traits, actor->input);
    hash = HASH_REALS(hash, actor->at.x, actor->at.y, actor->velocity.x, actor->velocity.y,
                      actor->health, actor->stride);
    return XXH3_64bits_withSeed(actor->timers, sizeof actor->timers, hash);
}

// Only what the command reads, so that it hashes the same however it was written down.
static uint64_t hash_character_order(const ash_command *command) {
    const ash_character_order *order = &command->character;
    const bool has_traits = command_has_character_traits(command->kind);
    uint64_t hash = hash_name(order->target.handle, order->target.name);
    hash =
        hash_controls(hash, has_traits ? &order->traits : &(ash_character_traits){0}, order->input);
    return HASH_REALS(hash, order->x, order->y, order->amount);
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
                               float_bits(command->vy),
                               command->has_temperature,
                               float_bits(command->temperature),
                               float_bits(command->power)};
    const uint64_t order = command_is_for_character(command->kind)
                               ? hash_character_order(command)
                               : hash_body_order(&command->body);
    const uint64_t hash = hash_numbers(order, numbers, ASH_COUNT_OF(numbers));
    if (!shape->cells) return hash;
    return XXH3_64bits_withSeed(shape->cells, shape_stamp_size(shape) * sizeof *shape->cells, hash);
}

uint64_t ash_world_hash(const ash_world *world) {
    if (!world) return 0;
    const ash_world_def *def = &world->def;
    const int64_t numbers[] = {def->width,       def->height,   (int64_t)def->seed,
                               def->edges,       def->collapse, world->rules.wind,
                               world->grid.cues, world->tick,   (int64_t)world->commands_this_tick};
    uint64_t hash =
        hash_numbers(ash_materials_hash(world->materials), numbers, ASH_COUNT_OF(numbers));
    ash_grid_each_filled_chunk(&world->grid, hash_chunk, &hash);
    for (size_t i = 0; i < world->flight.count; i++)
        hash = hash_flyer(hash, &world->flight.items[i]);
    hash = hash_bodies(hash, &world->bodies);
    for (size_t i = 0; i < world->characters.slots.count; i++)
        hash = hash_actor(hash, &world->characters.slots.items[i]);

    // A sum, since the same commands can lie in a heap in many ways.
    uint64_t schedule = 0;
    for (size_t i = 0; i < world->schedule.heap.count; i++)
        schedule += hash_appointment(&world->schedule.heap.items[i]);
    return random_mix(hash, schedule);
}
