#include "sandbox/history.h"

#include <stdlib.h>
#include <string.h>

// WebAssembly never gives memory back, and often runs on a phone.
enum { MAX_BYTES = (sizeof(size_t) > 4 ? 256 : 128) << 20, BYTES_PER_CELL = 12 };

level *level_create(ash_world *world, const char *title, int scene, ash_error *error) {
    level *l = malloc(sizeof *l);
    document *doc = l ? calloc(1, sizeof *doc) : NULL;
    ash_snapshot *start = doc ? ash_world_snapshot(world, error) : NULL;
    if (!start) {
        if (!doc) *error = (ash_error){ASH_ERROR_MEMORY, 0, OUT_OF_MEMORY};
        free(doc);
        free(l);
        ash_world_destroy(world);
        return NULL;
    }
    *l = (level){.world = world,
                 .start = start,
                 .document = document_retain(doc),
                 .scene = scene,
                 .references = 1};
    format_text(l->title, sizeof l->title, "%s", title);
    return l;
}

void earlier_replay_release(earlier_replay *replay) {
    while (replay && !--replay->references) {
        earlier_replay *previous = replay->previous;
        ash_buffer_free(&replay->text);
        free(replay);
        replay = previous;
    }
}

void level_release(level *l) {
    if (!l || --l->references) return;
    document_release(l->document);
    earlier_replay_release(l->earlier_replay);
    ash_snapshot_destroy(l->start);
    ash_world_destroy(l->world);
    free(l);
}

undo_step undo_step_take(level *l, ash_error *error) {
    ash_snapshot *snapshot = ash_world_snapshot(l->world, error);
    if (!snapshot) return (undo_step){0};
    l->references++;
    return (undo_step){l, snapshot, document_retain(l->document)};
}

void undo_step_free(undo_step *m) {
    ash_snapshot_destroy(m->snapshot);
    document_release(m->document);
    level_release(m->level);
    *m = (undo_step){0};
}

// A level's steps are consecutive, so each level is counted once. The grid of any level but the
// newest counts too, since only the history keeps it alive.
static uint64_t bytes_held(const history *h) {
    uint64_t bytes = 0;
    for (int i = 0; i < h->count; i++) {
        const level *l = h->steps[i].level;
        const bool newest = i + 1 == h->count;
        if (!newest && l == h->steps[i + 1].level) continue;
        const ash_world_def def = ash_world_get_def(l->world);
        bytes += ash_world_history_size(l->world);
        if (!newest) bytes += (uint64_t)def.width * (uint64_t)def.height * BYTES_PER_CELL;
    }
    return bytes;
}

static void drop_oldest(history *h) {
    undo_step_free(h->steps);
    h->past = --h->count;
    memmove(h->steps, h->steps + 1, (size_t)h->count * sizeof *h->steps);
}

void history_add(history *h, undo_step m) {
    while (h->count > h->past) undo_step_free(&h->steps[--h->count]);
    if (h->count == MAX_STEPS) drop_oldest(h);
    h->steps[h->count] = m;
    h->changes++;
    h->past = ++h->count;
    while (h->count > 1 && bytes_held(h) > MAX_BYTES) drop_oldest(h);
}

undo_step *history_step(history *h, int direction) {
    return &h->steps[direction < 0 ? h->past - 1 : h->past];
}

bool history_move(history *h, level **present, int direction, ash_error *error) {
    undo_step *step = history_step(h, direction);
    undo_step left = undo_step_take(*present, error);
    if (!left.level) return false;
    if (ash_world_restore(step->level->world, step->snapshot, error) != ASH_OK) {
        ash_world_restore(left.level->world, left.snapshot, NULL);
        undo_step_free(&left);
        return false;
    }
    level_release(*present);
    *present = step->level;
    document_release(step->level->document);
    step->level->document = step->document;
    ash_snapshot_destroy(step->snapshot);
    *step = left;
    h->past += direction;
    h->changes++;
    return true;
}

void history_drop_newest(history *h) {
    if (h->count > 1) undo_step_free(&h->steps[h->past = --h->count]);
}

void history_clear(history *h) {
    while (h->count) undo_step_free(&h->steps[--h->count]);
    h->past = 0;
    h->changes++;
}
