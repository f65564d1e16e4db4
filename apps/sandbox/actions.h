// What buttons and shortcuts do.
#pragma once

#include "sandbox/list_item.h"
#include "sandbox/sandbox.h"

extern const list_item ACTIONS[SANDBOX_ACTION_COUNT];
