// A world's size and settings. Each has one row in ash_def_record, which its default, its check,
// scenes, saves and the hash all follow.
#pragma once

#include "base/schema.h"
#include "world/state.h"

// The rows after the width and height, which a scene gives together as `size`.
#define EACH_SETTING(setting)                                                                      \
    for (const ash_member *(setting) = ash_def_record.members + 2; (setting)->name; (setting)++)

// Copies the size too, but not the materials or how the world is run.
void ash_copy_settings(ash_world_def *to, const ash_world_def *from);

ash_status ash_check_settings(const ash_world_def *def, ash_error *error);

// A setting's key in a scene, for a struct that has its ash_world_def at `def_offset`.
ash_key ash_setting_key(const ash_member *setting, size_t def_offset);
