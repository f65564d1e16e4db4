// For the tests of stored saves. The build gives each the path of its own as FIXTURE.
#pragma once

#include "stage.h"

static int open_fixture(void **world) {
    ash_error error;
    *world = ash_world_load_file(FIXTURE, NULL, &error);
    if (!*world) print_error("%s\n", error.message);
    return !*world;
}

static int close_fixture(void **world) {
    ash_world_destroy(*world);
    return 0;
}

#define assert_near(value, expected) assert_between(value, (expected)-1e-3, (expected) + 1e-3)
