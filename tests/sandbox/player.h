// Playing the sandbox as a shell does, in a paused, empty world of 200×100 at four points a cell.
#pragma once

#include "sandbox/native.h"
#include "stage.h"

extern sandbox *box;

int start_playing(void **state);
int stop_playing(void **state);

#define PLAY_TEST(test) cmocka_unit_test_setup_teardown(test, start_playing, stop_playing)

// Shows frames at a display's rate, and returns all their news.
int show_frames(int count, double rate);
void step_ticks(int count);

bool open_text(const char *name, const char *text);
void use(const char *tool, const char *material, int radius);
void press_key(const char *key, int modifiers);

// These take positions in cells.
void point_at(int x, int y, int buttons);
void drag(int x, int y, int to_x, int to_y, int buttons);
void click(int x, int y);
const char *matter_at(int x, int y);

int get(sandbox_value value);
int64_t cells_of(const char *material);
uint64_t hash_now(void);
void assert_says(sandbox_text text, const char *part);

// A copy of the last export that was kept.
enum { MOST_KEPT = 1 << 20 };
extern uint8_t kept[MOST_KEPT];
extern size_t kept_size;
void keep_export(sandbox_file file);

// The exported replay gives the world on the stage.
void assert_replays(void);
