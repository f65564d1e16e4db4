// The fill tool. Gases count as air, so that a wisp of smoke leaves no hole.
#pragma once

#include "sandbox/sandbox.h"

void fill_region(sandbox *box);
