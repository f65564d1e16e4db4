// The Joint tool.
#pragma once

#include "sandbox/geometry.h"
#include "sandbox/list_item.h"
#include "sandbox/sandbox.h"

#include <ashfall/bodies.h>

enum { JOINT_OPTION_COUNT = 5, MAX_LISTED_JOINTS = 4096 };

extern const list_item JOINT_OPTIONS[JOINT_OPTION_COUNT];

void joint_release(sandbox *box);

// Returns how many it has written.
int list_joints(const sandbox *box, ash_joint joints[MAX_LISTED_JOINTS]);
