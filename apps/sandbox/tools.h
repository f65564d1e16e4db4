// The table of tools, and the tools that need only a few lines.
#pragma once

#include "sandbox/list_item.h"
#include "sandbox/sandbox.h"

#include <ashfall/ashfall.h>

enum { MAX_RADIUS = 64 };

typedef enum tool_id {
    TOOL_BRUSH,
    TOOL_ERASE,
    TOOL_LINE,
    TOOL_RECTANGLE,
    TOOL_FILL,
    TOOL_PICKER,
    TOOL_IGNITE,
    TOOL_TAP,
    TOOL_GRAB,
    TOOL_HEAT,
    TOOL_COOL,
    TOOL_BLAST,
    TOOL_FAN,
    TOOL_STIR,
    TOOL_LAMP,
    TOOL_SELECT,
    TOOL_JOINT,
    TOOL_WIRE,
    TOOL_SPELL,
    TOOL_COUNT
} tool_id;

// Any of its functions may be NULL.
typedef struct tool {
    list_item item;
    bool uses_material, uses_radius;
    const list_item *options;
    int option_count;
    void (*press)(sandbox *box);
    void (*drag)(sandbox *box); // From the stroke's `last` to its `at`.
    void (*hold)(sandbox *box); // Before each tick.
    void (*release)(sandbox *box);
} tool;

extern const tool TOOLS[TOOL_COUNT];

// The radius within which a tool acts, in cells.
int tool_radius(const sandbox *box, tool_id id);

// Drops the selection too, if it is another tool.
void switch_tool(sandbox *box, tool_id id);

// Also switches to the last tool that draws, if the present one uses no material.
void choose_material(sandbox *box, ash_material material);

// Chooses the material under the pointer.
void pick_material(sandbox *box);
