// Setting up small worlds and measuring them, through the public interface alone.
#pragma once

#include "ashfall/ashfall.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#define assert_between(value, low, high)                                                           \
    do {                                                                                           \
        const double checked = (double)(value);                                                    \
        if (!(checked >= (low) && checked <= (high)))                                              \
            fail_msg("%s is %g, not from %g to %g", #value, checked, (double)(low),                \
                     (double)(high));                                                              \
    } while (0)

// How many random trials to run: `usual` times ASHFALL_TEST_EFFORT, rounded up.
int trial_count(int usual);

// Walled, with no collapse.
ash_world_def stage_def(int width, int height, uint64_t seed);
ash_world *stage_from(const ash_world_def *def);
ash_world *stage(int width, int height, uint64_t seed);

// With more materials, as the text of a material file.
ash_world *stage_with(const char *materials, int width, int height, uint64_t seed);

void put(ash_world *world, const char *material, ash_shape shape);
void put_burning(ash_world *world, const char *material, ash_shape shape);

// Fills the shape's air on every tick from now, for this many.
void pour(ash_world *world, const char *material, ash_shape shape, int ticks);

void run(ash_world *world, int ticks);
bool is_asleep(const ash_world *world);

// Returns how many ticks it took, and fails past `limit`.
int run_until_asleep(ash_world *world, int limit);

bool is(const ash_world *world, int x, int y, const char *material);

// In the grid and in flight.
int count(const ash_world *world, const char *material);
int count_burning(const ash_world *world);

// In the grid only.
int count_in(const ash_world *world, const char *material, int x, int y, int width, int height);

// Where a material lies in the grid.
typedef struct extent {
    int cells;
    int left, top, right, bottom;
    double mean_x, mean_y;
} extent;
extent extent_of(const ash_world *world, const char *material);

// The highest row of a column that holds the material, or the world's height.
int top_of(const ash_world *world, const char *material, int x);

ash_body_def body_def(const ash_world *world, const char *material, ash_shape shape);
ash_body body_from(ash_world *world, const ash_body_def *def);
ash_body body_of(ash_world *world, const char *material, ash_shape shape);

// A cup that is open at the top, with walls this thick.
ash_body cup_of(ash_world *world, const char *material, ash_shape rect, int wall);

// Steps once, and returns the sum of the amounts of the events of a kind; `last` may be NULL.
double step_for(ash_world *world, ash_event_kind kind, ash_event *last);

// From 0 to `limit` - 1.
int random_below(uint64_t *state, int limit);
