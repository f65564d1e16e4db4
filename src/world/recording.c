#include "world/recording.h"

#include "base/error.h"
#include "world/world.h"

static ash_block *make_link(ash_block_heap *heap, const ash_block *before,
                            const ash_block *content) {
    ash_block *const link = ash_block_make(heap, LINK_CHILDREN, 0);
    if (!link) return NULL;
    link->children[LINK_BEFORE] = block_retain(before);
    link->children[LINK_CONTENT] = block_retain(content);
    return link;
}

ash_block *ash_recording_from(ash_block_heap *heap, const ash_snapshot *start) {
    return make_link(heap, NULL, (const ash_block *)start);
}

ash_block *ash_recording_link(const ash_world *world, const ash_block *timed) {
    return make_link(world->heap, world->recording, timed);
}

const ash_snapshot *ash_recording_start(const ash_block *newest) {
    while (newest->children[LINK_BEFORE]) newest = newest->children[LINK_BEFORE];
    return (const ash_snapshot *)newest->children[LINK_CONTENT];
}

ash_block *ash_recording_copy(ash_block_heap *heap, const ash_block *newest,
                              const ash_snapshot *start) {
    ash_block *copy = NULL, **place = &copy;
    for (const ash_block *link = newest; link; link = link->children[LINK_BEFORE]) {
        *place = link->children[LINK_BEFORE] ? make_link(heap, NULL, link->children[LINK_CONTENT])
                                             : ash_recording_from(heap, start);
        if (!*place) {
            ash_block_release(copy);
            return NULL;
        }
        place = &(*place)->children[LINK_BEFORE];
    }
    return copy;
}

int64_t ash_world_recorded_ticks(const ash_world *world) {
    if (!world || !world->recording) return 0;
    return world->tick - ash_snapshot_tick(ash_recording_start(world->recording));
}

static bool is_new(const ash_world *world) {
    return !world->tick && !world->commands_this_tick && !world->schedule.heap.count;
}

ash_status ash_world_start_recording(ash_world *world, ash_error *error) {
    if (!world) return ash_fail(error, ASH_ERROR_ARGUMENT, "the world is missing");
    // The start must not hold the old recording, or that would never be released.
    ash_block *const old = world->recording;
    world->recording = NULL;
    ash_snapshot *const start = is_new(world) ? NULL : ash_world_snapshot(world, NULL);
    ash_block *const first = start || is_new(world) ? ash_recording_from(world->heap, start) : NULL;
    ash_snapshot_destroy(start);
    world->recording = first ? first : old;
    if (!first) return ash_fail_memory(error);
    ash_block_release(old);
    world->def.record = true;
    return ASH_OK;
}

void ash_world_stop_recording(ash_world *world) {
    if (!world) return;
    block_replace(&world->recording, NULL);
    world->def.record = false;
}
