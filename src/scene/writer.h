// Writing scene files.
#pragma once

#include "base/emit.h"
#include "world/timed_command.h"

// One entry in braces, for a command as ash_timed_command_pack packed it. Its ticks count from
// `start`.
void ash_write_entry(ash_text *text, const ash_materials *materials, const ash_timed_command *timed,
                     int64_t start);
