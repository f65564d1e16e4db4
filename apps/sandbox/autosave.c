#include "sandbox/autosave.h"

#include "sandbox/message.h"
#include "sandbox/output.h"
#include "sandbox/state.h"
#include "sandbox/stopwatch.h"
#include "sandbox/summary.h"

#include <stdlib.h>
#include <string.h>

enum {
    AFTER_EDIT_MS = 750,
    EVERY_MS = 10000,
    STEPS_A_FRAME = 3,     // Calls of ash_save_writer_prepare.
    PLAY_TIME_FACTOR = 20, // Play runs this many times as long between saves as the last one took.
};

typedef struct pending_autosave {
    struct pending_autosave *next;
    char id[SANDBOX_ID_SIZE], replaces[SANDBOX_ID_SIZE];
    bool exported;
    ash_snapshot *snapshot; // Until `save` has been written.
    ash_buffer save;
    uint8_t summary[SANDBOX_SUMMARY_SIZE];
} pending_autosave;

void mark_edited(sandbox *box) {
    document *d = box->level->document;
    d->changed = d->unsaved = true;
    box->autosave.edited = box->clock.now;
    box->news |= NEW_VIEW;
}

void mark_played(sandbox *box) {
    const document *d = box->level->document;
    if (d->changed || d->id[0]) mark_edited(box);
}

static bool same_view(const view_settings *a, const view_settings *b) {
    return a->pose.center.x == b->pose.center.x && a->pose.center.y == b->pose.center.y &&
           a->pose.zoom == b->pose.zoom && a->speed == b->speed && a->paused == b->paused &&
           a->thermal == b->thermal && a->overlay == b->overlay && a->flow_view == b->flow_view;
}

void capture_view(sandbox *box) {
    document *d = box->level->document;
    const view_settings view = {box->camera.pose, box->speed,   box->paused,
                                box->thermal,     box->overlay, box->flow_view};
    if (box->classic.fire || same_view(&view, &d->view)) return;
    d->view = view;
    mark_played(box);
}

void restore_view(sandbox *box) {
    const view_settings *view = &box->level->document->view;
    camera_set_pose(&box->camera, view->pose);
    box->speed = view->speed;
    box->paused = view->paused;
    box->thermal = view->thermal;
    box->flow_view = view->flow_view;
    box->overlay = view->overlay;
    box->news |= NEW_VIEW;
}

bool sandbox_same_world(const char *id, const char *other) {
    const size_t length = strcspn(id, ".");
    return length && length == strcspn(other, ".") && !strncmp(id, other, length);
}

// The link to the autosave with an id, or else the NULL link at the queue's end.
static pending_autosave **find_pending(sandbox *box, const char *id) {
    pending_autosave **link = &box->autosave.pending;
    while (*link && strcmp((*link)->id, id) != 0) link = &(*link)->next;
    return link;
}

static void remove_pending(sandbox *box, pending_autosave **link) {
    pending_autosave *removed = *link;
    *link = removed->next;
    if (box->output.summary == removed->summary) box->output.summary = NULL;
    ash_buffer_free(&removed->save);
    free(removed);
}

static void drop_draft(sandbox *box) {
    pending_autosave *draft = box->autosave.draft;
    if (draft) ash_snapshot_destroy(draft->snapshot);
    free(draft);
    box->autosave.draft = NULL;
}

void reset_autosave_writer(sandbox *box) {
    if (box->autosave.draft) box->level->document->unsaved = true;
    drop_draft(box);
    ash_save_writer_destroy(box->autosave.writer);
    box->autosave.writer = NULL;
}

void free_autosaves(sandbox *box) {
    drop_draft(box);
    ash_save_writer_destroy(box->autosave.writer);
    while (box->autosave.pending) remove_pending(box, &box->autosave.pending);
}

// The new autosave takes the place of the document's last one, if that is still in the queue.
static void enqueue(sandbox *box, pending_autosave *added) {
    autosaver *a = &box->autosave;
    document *d = box->level->document;
    pending_autosave **last = find_pending(box, d->id);
    const char *stored = *last && !(*last)->exported ? (*last)->replaces : d->id;
    format_text(added->replaces, sizeof added->replaces, "%s", d->is_copy ? "" : stored);
    if (*last) remove_pending(box, last);
    if (!d->number) d->number = ++a->documents;
    format_text(d->id, sizeof d->id, "%s-%d.%d", a->session, d->number, ++a->revisions);
    memcpy(added->id, d->id, sizeof added->id);
    d->is_copy = false;
    *find_pending(box, d->id) = added;
    box->news |= SANDBOX_AUTOSAVE_DUE;
}

static void begin_draft(sandbox *box) {
    autosaver *a = &box->autosave;
    const double started = stopwatch_ms();
    const ash_world_def def = ash_world_get_def(box->world);
    ash_error error = {ASH_ERROR_MEMORY, 0, OUT_OF_MEMORY};
    drop_draft(box);
    if (!a->writer) a->writer = ash_save_writer_create(&def, &error);
    a->draft = a->writer ? calloc(1, sizeof *a->draft) : NULL;
    if (a->draft && (a->draft->snapshot = ash_world_snapshot(box->world, &error))) {
        write_summary(box, a->draft->summary);
    } else {
        drop_draft(box);
        show_error(box, "The autosave failed: %s", error.message);
    }
    box->level->document->unsaved = false;
    a->last = box->clock.now;
    a->took_ms = stopwatch_ms() - started;
}

static void finish_draft(sandbox *box) {
    autosaver *a = &box->autosave;
    ash_error error;
    if (ash_save_writer_write(a->writer, a->draft->snapshot, &a->draft->save, &error) == ASH_OK) {
        ash_snapshot_destroy(a->draft->snapshot);
        enqueue(box, a->draft);
        a->draft = NULL;
    } else {
        drop_draft(box);
        show_error(box, "The autosave failed: %s", error.message);
    }
}

static void advance_draft(sandbox *box) {
    autosaver *a = &box->autosave;
    const double started = stopwatch_ms();
    bool ready = false;
    for (int i = 0; i < STEPS_A_FRAME && !ready; i++)
        ready = ash_save_writer_prepare(a->writer, a->draft->snapshot);
    if (ready) finish_draft(box);
    a->took_ms += stopwatch_ms() - started;
}

void autosave_now(sandbox *box) {
    capture_view(box);
    const document *d = box->level->document;
    if (d->changed && d->unsaved) begin_draft(box);
    const double started = stopwatch_ms();
    if (box->autosave.draft) finish_draft(box);
    box->autosave.took_ms += stopwatch_ms() - started;
}

static double next_save_time(const sandbox *box) {
    const autosaver *a = &box->autosave;
    const document *d = box->level->document;
    if (a->draft) return -INFINITY;
    if (!d->changed || !d->unsaved || box->stroke.active) return INFINITY;
    if (box->clock.hidden) return -INFINITY;
    const double regular = a->last + EVERY_MS;
    const double soon = fmax(a->edited, a->last) + AFTER_EDIT_MS;
    const double wanted = a->edited >= a->last || box->paused ? fmin(soon, regular) : regular;
    return fmax(wanted, a->last + a->took_ms * PLAY_TIME_FACTOR);
}

double autosave_time(const sandbox *box) {
    return fmin(next_save_time(box), box->autosave.retry_at);
}

static void work_on_autosave(sandbox *box) {
    if (box->clock.hidden || box->paused) {
        autosave_now(box);
    } else if (box->autosave.draft) {
        advance_draft(box);
    } else {
        begin_draft(box);
    }
}

void autosave_if_due(sandbox *box) {
    capture_view(box);
    if (box->clock.now >= next_save_time(box)) work_on_autosave(box);
    if (box->clock.now < box->autosave.retry_at) return;
    box->autosave.retry_at = INFINITY;
    if (autosaves_waiting(box)) box->news |= SANDBOX_AUTOSAVE_DUE;
}

int autosaves_waiting(const sandbox *box) {
    int count = 0;
    for (const pending_autosave *p = box->autosave.pending; p; p = p->next) count += !p->exported;
    return count;
}

const uint8_t *export_autosave(sandbox *box) {
    free_output(box);
    pending_autosave *p = box->autosave.pending;
    while (p && p->exported) p = p->next;
    if (!p) return NULL;
    p->exported = true;
    output *out = &box->output;
    out->size = p->save.size;
    out->summary = p->summary;
    memcpy(out->id, p->id, sizeof out->id);
    memcpy(out->replaces, p->replaces, sizeof out->replaces);
    return (const uint8_t *)p->save.data;
}

const uint8_t *sandbox_export_summary(const sandbox *box) {
    return box->output.summary;
}

void sandbox_set_session(sandbox *box, const char *session) {
    format_text(box->autosave.session, sizeof box->autosave.session, "%s", session);
}

void sandbox_autosave_done(sandbox *box, const char *id, const char *problem) {
    autosaver *a = &box->autosave;
    pending_autosave **link = find_pending(box, id);
    if (*problem && !a->failing)
        show_error(box, "The autosave failed, so use Save to keep your world: %s", problem);
    if (!*problem && a->failing) show_message(box, "The autosave works again.");
    a->failing = *problem;
    if (!*link) return;
    if (*problem) {
        (*link)->exported = false;
        a->retry_at = box->clock.now + EVERY_MS;
    } else {
        remove_pending(box, link);
    }
}

void sandbox_forget(sandbox *box, const char *id) {
    for (pending_autosave **link = &box->autosave.pending; *link;) {
        if (sandbox_same_world((*link)->id, id)) {
            remove_pending(box, link);
        } else {
            link = &(*link)->next;
        }
    }
    document *d = box->level->document;
    if (!sandbox_same_world(d->id, id)) return;
    drop_draft(box);
    d->id[0] = '\0';
    d->changed = false;
}
