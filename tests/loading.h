// What the tests of material files, scene files and images share.
#pragma once

#include "ashfall/ashfall.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

// A file that must be refused, at this line and with these words in the message.
typedef struct refusal {
    const char *text;
    int line;
    const char *words;
} refusal;

static inline void assert_says(const ash_error *error, const char *file, int line,
                               const char *words) {
    char place[64];
    snprintf(place, sizeof place, "%s:%d: ", file, line);
    if (error->line != line || strncmp(error->message, place, strlen(place)) != 0 ||
        !strstr(error->message, words)) {
        fail_msg("expected %s...%s, not %s", place, words, error->message);
    }
}

// Text that grows; the caller frees it.
typedef struct text_buffer {
    char *text;
    size_t size, capacity;
} text_buffer;

static inline void append(text_buffer *p, const void *bytes, size_t size) {
    if (p->size + size >= p->capacity) {
        p->capacity = 2 * (p->size + size) + 1;
        char *grown = realloc(p->text, p->capacity);
        if (!grown) abort();
        p->text = grown;
    }
    memcpy(p->text + p->size, bytes, size);
    p->size += size;
    p->text[p->size] = '\0';
}

__attribute__((format(printf, 2, 3))) static inline void print(text_buffer *p, const char *format,
                                                               ...) {
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    const int size = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    append(p, line, (size_t)size);
}

// Files in memory, for ash_file_reader. A NULL path ends them.
typedef struct memory_file {
    const char *path, *bytes;
    size_t size; // 0 for text.
} memory_file;

static inline const void *read_memory_file(const char *path, size_t *size, void *context) {
    for (const memory_file *file = context; file && file->path; file++) {
        if (strcmp(file->path, path) != 0) continue;
        *size = file->size ? file->size : strlen(file->bytes);
        return file->bytes;
    }
    return NULL;
}

static inline ash_scene *load_scene(const char *text, memory_file *memory_files, ash_error *error) {
    const ash_scene_def def = {.files = {read_memory_file, memory_files}};
    return ash_scene_load_text(text, strlen(text), "test.yaml", NULL, &def, error);
}

static inline void assert_scene_refused(refusal bad, memory_file *memory_files) {
    ash_error error = {0};
    if (load_scene(bad.text, memory_files, &error)) fail_msg("this was accepted: %s", bad.text);
    assert_says(&error, "test.yaml", bad.line, bad.words);
}

// Starts a world from a scene that was just loaded, and destroys the scene.
static inline ash_world *start_loaded(ash_scene *scene, ash_error *error) {
    ash_world *world = scene ? ash_scene_start(scene, NULL, error) : NULL;
    if (!world) fail_msg("%s", error->message);
    ash_scene_destroy(scene);
    return world;
}

static inline ash_world *start_scene(const char *text, memory_file *memory_files) {
    ash_error error;
    return start_loaded(load_scene(text, memory_files, &error), &error);
}

// The picture has rows that end in "|", and each cell's initial, with "." for air and "#" for wall.
static inline void assert_picture(const ash_world *world, const char *picture) {
    const ash_world_def def = ash_world_get_def(world);
    text_buffer seen = {0};
    for (int y = 0; y < def.height; y++) {
        for (int x = 0; x < def.width; x++) {
            const char *name =
                ash_materials_name(def.materials, ash_world_cell(world, x, y).material);
            append(&seen, !strcmp(name, "air") ? "." : !strcmp(name, "wall") ? "#" : name, 1);
        }
        append(&seen, "|", 1);
    }
    assert_string_equal(seen.text, picture);
    free(seen.text);
}

// An allocator that fails once, at the allocation that `countdown` reaches, and tracks its blocks.
typedef struct failing_allocator {
    int countdown, live;
} failing_allocator;

static inline void *failing_allocate(size_t size, void *context) {
    failing_allocator *r = context;
    if (r->countdown-- == 0) return NULL;
    r->live++;
    return calloc(1, size);
}

static inline void failing_release(void *memory, void *context) {
    ((failing_allocator *)context)->live--;
    free(memory);
}

// Fails each of the allocations that loading a scene makes, in turn.
static inline void assert_survives_out_of_memory(const char *text, memory_file *memory_files) {
    for (int failing = 0;; failing++) {
        failing_allocator r = {.countdown = failing};
        const ash_scene_def def = {.allocator = {failing_allocate, failing_release, &r},
                                   .files = {read_memory_file, memory_files}};
        ash_error error = {0};
        ash_scene *scene = ash_scene_load_text(text, strlen(text), NULL, NULL, &def, &error);
        const bool all_granted = r.countdown >= 0;
        assert_int_equal(scene != NULL, all_granted);
        assert_int_equal(error.status, all_granted ? ASH_OK : ASH_ERROR_MEMORY);
        ash_scene_destroy(scene);
        assert_int_equal(r.live, 0);
        if (all_granted) return;
    }
}
