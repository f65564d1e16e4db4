// "My worlds" on the disk: ID.ash and ID.summary in a folder of the user's data. sandbox.h explains
// the ids. A thread does the writing, so that a slow disk drops no frames.
#pragma once

#include "sandbox/sandbox.h"

#include <ashfall/base.h>

#include <SDL.h>
#include <time.h>

typedef struct stored_world {
    char id[SANDBOX_ID_SIZE];
    time_t time;
} stored_world;

typedef struct store {
    sandbox *box;
    char *folder; // NULL if there is none.
    SDL_Thread *writer;
    SDL_atomic_t writer_done;
    struct write_job *jobs; // Only the writer thread may touch these while it runs.
    ash_error failure;      // Of the last batch of writes.
    stored_world *worlds;   // As of store_list, the newest first.
    int count;
} store;

void store_open(store *s, sandbox *box);

// Waits for the last write. Returns false if that failed.
bool store_close(store *s, ash_error *error);

// Starts to write the autosaves that wait in the sandbox.
void store_write(store *s);

// Tells the sandbox how the writes went, if they have ended.
void store_poll(store *s);

// Finds the newest revision of each world.
void store_list(store *s);

// As sandbox_preview.
const uint8_t *store_preview(const store *s, const char *id);

// These two list the worlds again, since another window may have stored a newer revision.
void store_resume(store *s, const char *id);
void store_delete(store *s, const char *id);
