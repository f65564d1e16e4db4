// The Wire tool.
#pragma once

#include "sandbox/geometry.h"
#include "sandbox/list_item.h"
#include "sandbox/sandbox.h"

enum { WIRE_OPTION_COUNT = 5 };

// The parts that a click places. Their names are those of materials.
extern const list_item WIRE_OPTIONS[WIRE_OPTION_COUNT];

// The start, the corner and the end of the wire that is being dragged.
void wire_route(const sandbox *box, cell route[3]);

void wire_release(sandbox *box);
