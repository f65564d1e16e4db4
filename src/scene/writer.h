// Writing scene files.
#pragma once

#include "base/emit.h"
#include "world/errand.h"

// One entry in braces, for an errand as ash_errand_keep left it. Its ticks count from `start`.
void ash_write_entry(ash_text *text, const ash_materials *materials, const ash_errand *errand,
                     int64_t start);
