// Marks: the outlines that are drawn over the picture, at the screen's own resolution.
#pragma once

#include "sandbox/sandbox.h"

enum { MAX_MARKS = 16384 };

void make_marks(sandbox *box);
