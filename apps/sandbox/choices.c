#include "sandbox/choices.h"

#include "sandbox/actions.h"
#include "sandbox/state.h"

// The Select tool's options are actions. Another tool's are modes, of which one is chosen.
static bool are_actions(const sandbox *box) {
    return box->tool == TOOL_SELECT;
}

int option_count(const sandbox *box) {
    if (box->classic.fire) return 0;
    return are_actions(box) ? SANDBOX_DO_MIRROR + 1 - SANDBOX_DO_COPY
                            : TOOLS[box->tool].option_count;
}

list_item option_item(const sandbox *box, int index) {
    return are_actions(box) ? ACTIONS[SANDBOX_DO_COPY + index] : TOOLS[box->tool].options[index];
}

bool sandbox_chosen(const sandbox *box, sandbox_list list, int index) {
    if (!sandbox_enabled(box, list, index)) return false;
    if (list == SANDBOX_NEW_WORLD) return new_world_chosen(box, index);
    if (list != SANDBOX_OPTIONS) return false;
    if (!are_actions(box)) return box->options[box->tool] == index;
    return SANDBOX_DO_COPY + index == SANDBOX_DO_PASTE && box->selection.is_pasting;
}

void sandbox_choose(sandbox *box, sandbox_list list, int index) {
    if (!sandbox_enabled(box, list, index)) return;
    box->news |= SANDBOX_NEW_STATUS;
    if (list == SANDBOX_NEW_WORLD) new_world_choose(box, index);
    if (list != SANDBOX_OPTIONS) return;
    if (are_actions(box)) {
        sandbox_do(box, (sandbox_action)(SANDBOX_DO_COPY + index));
    } else {
        box->options[box->tool] = index;
        box->has_tried_tool = false;
    }
}
