#include "sandbox/recast.h"

#include "sandbox/levels.h"
#include "sandbox/message.h"
#include "sandbox/state.h"
#include "sandbox/stroke.h"

#include <stdlib.h>

static int64_t recording_start_tick(const ash_world *world) {
    return ash_world_tick(world) - ash_world_recorded_ticks(world);
}

// After a restart the recording starts at the beginning again, and the earlier replays do not
// apply.
earlier_replay *last_earlier_replay(const sandbox *box) {
    earlier_replay *last = box->level->earlier_replay;
    return last && last->end_tick == recording_start_tick(box->world) ? last : NULL;
}

int count_earlier_replays(const sandbox *box) {
    int count = 0;
    for (const earlier_replay *r = last_earlier_replay(box); r; r = r->previous) count++;
    return count;
}

static bool inherit_replay(const sandbox *box, level *next, ash_error *error) {
    next->earlier_replay = last_earlier_replay(box);
    if (next->earlier_replay) next->earlier_replay->references++;
    if (recording_start_tick(next->world) == recording_start_tick(box->world)) return true;
    earlier_replay *added = malloc(sizeof *added);
    *error = (ash_error){ASH_ERROR_MEMORY, 0, OUT_OF_MEMORY};
    if (!added) return false;
    *added = (earlier_replay){
        .previous = next->earlier_replay, .end_tick = ash_world_tick(box->world), .references = 1};
    next->earlier_replay = added;
    return ash_world_write_recording(box->world, &added->text, error) == ASH_OK;
}

static bool inherit_start(const sandbox *box, level *next, const ash_materials *materials,
                          ash_error *error) {
    ash_world_def def = ash_world_get_def(box->world);
    def.threads = 1;
    ash_world *then = ash_world_create(&def, error);
    ash_world *recast = then && ash_world_restore(then, box->level->start, error) == ASH_OK
                            ? ash_world_recast(then, materials, error)
                            : NULL;
    ash_snapshot_destroy(next->start);
    next->start = recast ? ash_world_snapshot(recast, error) : NULL;
    ash_world_destroy(recast);
    ash_world_destroy(then);
    return next->start;
}

bool change_materials(sandbox *box, const ash_materials *materials, const char *name) {
    stroke_end(box);
    ash_error error;
    ash_world *world = ash_world_recast(box->world, materials, &error);
    level *next = world ? level_create(world, box->level->title, box->level->scene, &error) : NULL;
    if (!next || !inherit_start(box, next, materials, &error) ||
        !inherit_replay(box, next, &error)) {
        level_release(next);
        return show_error(box, "%s: %s", name, error.message);
    }
    document_release(next->document);
    next->document = document_retain(box->level->document);
    return enter_level(box, next);
}
