// Which tools, actions and values have a use at the moment.
#include "sandbox/state.h"

static bool is_action_enabled(const sandbox *box, sandbox_action action) {
    switch (action) {
    case SANDBOX_DO_UNDO: return box->stroke.active || sandbox_get(box, SANDBOX_UNDO_STEPS) > 0;
    case SANDBOX_DO_REDO: return sandbox_get(box, SANDBOX_REDO_STEPS) > 0;
    case SANDBOX_DO_COPY:
    case SANDBOX_DO_CUT: return has_selection(box);
    case SANDBOX_DO_PASTE: return box->selection.clipboard && !box->classic.fire;
    case SANDBOX_DO_TURN:
    case SANDBOX_DO_MIRROR: return has_selection(box) || box->selection.is_pasting;
    case SANDBOX_DO_EXPORT_CLIP: return box->clip.count > 1;
    case SANDBOX_DO_EDIT_MATERIALS:
    case SANDBOX_DO_RESPAWN:
    case SANDBOX_DO_AS_BODY:
    case SANDBOX_DO_TIME_OF_DAY:
    case SANDBOX_DO_THERMAL:
    case SANDBOX_DO_FLOW_VIEW:
    case SANDBOX_DO_SAVE:
    case SANDBOX_DO_EXPORT_REPLAY: return !box->classic.fire;
    default: return true;
    }
}

static bool is_value_enabled(const sandbox *box, sandbox_value value) {
    switch (value) {
    case SANDBOX_AS_BODY:
    case SANDBOX_REPLACE:
    case SANDBOX_DAYLIGHT:
    case SANDBOX_THERMAL:
    case SANDBOX_FLOW_VIEW: return !box->classic.fire;
    case SANDBOX_WIND:
    case SANDBOX_FLAME_HEIGHT: return !box->classic.fire || !box->classic.def.classic;
    case SANDBOX_NEW_WIDTH:
    case SANDBOX_NEW_HEIGHT: return !new_world_is_endless(box);
    default: return true;
    }
}

bool sandbox_enabled(const sandbox *box, sandbox_list list, int index) {
    if (index < 0 || index >= sandbox_count(box, list)) return false;
    switch (list) {
    case SANDBOX_TOOLS: return !box->classic.fire || index == TOOL_BRUSH || index == TOOL_ERASE;
    case SANDBOX_ACTIONS: return is_action_enabled(box, (sandbox_action)index);
    case SANDBOX_VALUES: return is_value_enabled(box, (sandbox_value)index);
    case SANDBOX_OPTIONS:
        return box->tool != TOOL_SELECT ||
               is_action_enabled(box, (sandbox_action)(SANDBOX_DO_COPY + index));
    case SANDBOX_NEW_WORLD: return new_world_enabled(box, index);
    default: return true;
    }
}
