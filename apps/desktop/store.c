#include "desktop/store.h"

#include "desktop/file_io.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

typedef struct write_job {
    struct write_job *next;
    char id[SANDBOX_ID_SIZE], replaces[SANDBOX_ID_SIZE];
    ash_error error;
    uint8_t summary[SANDBOX_SUMMARY_SIZE];
    size_t size;
    uint8_t save[];
} write_job;

static const char *path_of(const store *s, const char *id, const char *extension,
                           char path[PATH_MAX]) {
    SDL_snprintf(path, PATH_MAX, "%s%s%s", s->folder, id, extension);
    return path;
}

static void report(const store *s, const char *what, const char *path) {
    char message[PATH_MAX + 256];
    SDL_snprintf(message, sizeof message, "%s %s: %s.", what, path, strerror(errno));
    sandbox_report_error(s->box, message);
}

// Version 0.1.0 had one autosave, in the folder above.
static void adopt_old_autosave(const store *s, const char *session) {
    char old[PATH_MAX], id[SANDBOX_ID_SIZE], path[PATH_MAX];
    SDL_snprintf(id, sizeof id, "%s-0.0", session);
    if (rename(path_of(s, "../autosave", ".ash", old), path_of(s, id, ".ash", path)) != 0 &&
        errno != ENOENT)
        report(s, "My worlds cannot take in", old);
}

void store_open(store *s, sandbox *box) {
    *s = (store){.box = box, .folder = SDL_GetPrefPath("ashfall", "worlds")};
    char session[41];
    SDL_snprintf(session, sizeof session, "%llx%04x_%ld", (unsigned long long)time(NULL),
                 (unsigned)SDL_GetPerformanceCounter() & 0xFFFF, (long)getpid());
    sandbox_set_session(box, session);
    if (s->folder) {
        adopt_old_autosave(s, session);
    } else {
        sandbox_report_error(box, "There is no data folder to write in, so nothing is autosaved.");
    }
}

// A session's name ends in its process id. If that has been reused, the only cost is a spare copy.
static bool belongs_to_other_window(const char *id) {
    const char *mark = strchr(id, '_');
    const long process = mark ? strtol(mark + 1, NULL, 10) : 0;
    return process > 0 && process <= INT_MAX && process != getpid() && kill((pid_t)process, 0) == 0;
}

static bool remove_revision(const store *s, const char *id) {
    char path[PATH_MAX];
    if (remove(path_of(s, id, ".ash", path)) != 0 && errno != ENOENT) return false;
    remove(path_of(s, id, ".summary", path));
    return true;
}

// The save comes after its summary, because it is the save that puts a world in the list.
static int write_jobs(void *context) {
    store *s = context;
    char path[PATH_MAX];
    for (write_job *job = s->jobs; job; job = job->next) {
        const bool written =
            write_file(path_of(s, job->id, ".summary", path), job->summary, sizeof job->summary,
                       &job->error) &&
            write_file(path_of(s, job->id, ".ash", path), job->save, job->size, &job->error);
        if (!written || job->replaces[0]) remove_revision(s, written ? job->replaces : job->id);
    }
    SDL_AtomicSet(&s->writer_done, 1);
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT}); // Wakes the main loop.
    return 0;
}

static void finish_writing(store *s) {
    SDL_WaitThread(s->writer, NULL);
    s->writer = NULL;
    SDL_AtomicSet(&s->writer_done, 0);
    while (s->jobs) {
        write_job *job = s->jobs;
        s->jobs = job->next;
        if (job->error.status) s->failure = job->error;
        sandbox_autosave_done(s->box, job->id, job->error.status ? job->error.message : "");
        free(job);
    }
}

void store_poll(store *s) {
    if (SDL_AtomicGet(&s->writer_done)) finish_writing(s);
}

static write_job *take_job(sandbox *box) {
    const uint8_t *save = sandbox_export(box, SANDBOX_FILE_AUTOSAVE);
    const size_t size = (size_t)sandbox_get(box, SANDBOX_EXPORT_SIZE);
    const char *id = sandbox_get_text(box, SANDBOX_EXPORT_ID);
    write_job *job = calloc(1, sizeof *job + size);
    if (!job) {
        sandbox_autosave_done(box, id, "there is not enough memory");
        return NULL;
    }
    SDL_strlcpy(job->id, id, sizeof job->id);
    SDL_strlcpy(job->replaces, sandbox_get_text(box, SANDBOX_EXPORT_REPLACES),
                sizeof job->replaces);
    memcpy(job->summary, sandbox_export_summary(box), sizeof job->summary);
    memcpy(job->save, save, job->size = size);
    return job;
}

void store_write(store *s) {
    finish_writing(s);
    write_job **end = &s->jobs;
    while (s->folder && sandbox_get(s->box, SANDBOX_AUTOSAVES_WAITING) > 0 &&
           (*end = take_job(s->box)))
        end = &(*end)->next;
    if (!s->jobs) return;
    s->failure = (ash_error){0};
    s->writer = SDL_CreateThread(write_jobs, "autosave", s);
    if (!s->writer) write_jobs(s);
}

bool store_close(store *s, ash_error *error) {
    finish_writing(s);
    SDL_free(s->folder);
    free(s->worlds);
    *error = s->failure;
    return !s->failure.status;
}

static long revision_of(const char *id) {
    const char *dot = strrchr(id, '.');
    return dot ? strtol(dot + 1, NULL, 10) : 0;
}

static int newest_first(const void *a, const void *b) {
    const stored_world *x = a, *y = b;
    if (x->time != y->time) return x->time < y->time ? 1 : -1;
    const long first = revision_of(x->id), second = revision_of(y->id);
    return (first < second) - (first > second);
}

static bool read_entry(const store *s, const char *name, stored_world *world) {
    const char *dot = strrchr(name, '.');
    char path[PATH_MAX];
    struct stat about;
    if (name[0] == '.' || !dot || strcmp(dot, ".ash") != 0 ||
        stat(path_of(s, name, "", path), &about) != 0)
        return false;
    SDL_snprintf(world->id, sizeof world->id, "%.*s", (int)(dot - name), name);
    world->time = about.st_mtime;
    return true;
}

static int find_world(const store *s, const char *id) {
    for (int i = 0; i < s->count; i++)
        if (sandbox_same_world(s->worlds[i].id, id)) return i;
    return -1;
}

void store_list(store *s) {
    finish_writing(s);
    struct dirent **found = NULL;
    const int files = s->folder ? scandir(s->folder, &found, NULL, NULL) : 0;
    free(s->worlds);
    s->worlds = files > 0 ? calloc((size_t)files, sizeof *s->worlds) : NULL;
    int revisions = s->count = 0;
    for (int i = 0; i < files; i++) {
        revisions += s->worlds && read_entry(s, found[i]->d_name, &s->worlds[revisions]);
        free(found[i]);
    }
    free(found);
    if (!s->worlds) return;
    qsort(s->worlds, (size_t)revisions, sizeof *s->worlds, newest_first);
    // A crash between a write and its deletion leaves two revisions of one world.
    for (int i = 0; i < revisions; i++)
        if (find_world(s, s->worlds[i].id) < 0) s->worlds[s->count++] = s->worlds[i];
}

static void *read_part(const store *s, const char *id, const char *extension, size_t *size) {
    char path[PATH_MAX];
    *size = 0;
    return read_file(path_of(s, id, extension, path), size);
}

const uint8_t *store_preview(const store *s, const char *id) {
    const uint8_t *pixels = NULL;
    for (int i = 0; i < 2 && !pixels; i++) {
        size_t size;
        void *bytes = read_part(s, id, i ? ".ash" : ".summary", &size);
        pixels = sandbox_preview(s->box, bytes, size);
        SDL_free(bytes);
    }
    return pixels;
}

void store_resume(store *s, const char *id) {
    store_list(s);
    const int index = find_world(s, id);
    if (index >= 0) id = s->worlds[index].id;
    char path[PATH_MAX];
    size_t size, summary_size;
    void *summary = read_part(s, id, ".summary", &summary_size);
    void *save = read_file(path_of(s, id, ".ash", path), &size);
    if (index > 0) utime(path, NULL); // The next start opens the newest file.
    if (save) {
        sandbox_resume(s->box, id, save, size, summary, summary_size, belongs_to_other_window(id));
    } else {
        report(s, "Cannot read", path);
    }
    SDL_free(save);
    SDL_free(summary);
}

void store_delete(store *s, const char *id) {
    store_list(s);
    sandbox_forget(s->box, id);
    for (int index; (index = find_world(s, id)) >= 0; store_list(s)) {
        if (remove_revision(s, s->worlds[index].id)) continue;
        report(s, "Cannot delete a world from", s->folder);
        return;
    }
}
