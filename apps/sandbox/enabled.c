// Which tools, actions and values have a use at the moment.
#include "sandbox/state.h"

static bool is_action_enabled(const sandbox *box, sandbox_action action) {
    switch (action) {
    case SANDBOX_DO_UNDO: return box->stroke.active || sandbox_get(box, SANDBOX_UNDO_STEPS) > 0;
    case SANDBOX_DO_REDO: return sandbox_get(box, SANDBOX_REDO_STEPS) > 0;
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
    default: return true;
    }
}

bool sandbox_enabled(const sandbox *box, sandbox_list list, int index) {
    if (index < 0 || index >= sandbox_count(box, list)) return false;
    switch (list) {
    case SANDBOX_TOOLS: return !box->classic.fire || index == TOOL_BRUSH || index == TOOL_ERASE;
    case SANDBOX_ACTIONS: return is_action_enabled(box, (sandbox_action)index);
    case SANDBOX_VALUES: return is_value_enabled(box, (sandbox_value)index);
    default: return true;
    }
}
