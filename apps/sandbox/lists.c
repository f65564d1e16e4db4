// One way to read every list.
#include "sandbox/actions.h"
#include "sandbox/choices.h"
#include "sandbox/classic_fire.h"
#include "sandbox/gallery.h"
#include "sandbox/palette.h"
#include "sandbox/state.h"
#include "sandbox/tools.h"

#include <strings.h>

static const list_item GESTURES[] = {
    {"draw", "Use the tool", "Left button", NULL},
    {"erase", "Erase", "Right button", NULL},
    {"hold", "Use the tool by key", "Enter", "While it is down, the arrows drag."},
    {"aim", "Move the pointer", "Ctrl+arrows", NULL},
    {"size", "Brush size", "Wheel", NULL},
    {"zoom", "Zoom", "Ctrl+wheel", "Or the horizontal wheel, or a pinch."},
    {"pan", "Pan", "Middle drag", "Or Ctrl and drag, Shift and arrows, or two fingers."},
    {"pick", "Pick a material", "Alt+click", "Or a click of the middle button."},
    {"cancel", "Cancel a stroke", "Esc", NULL},
    {"walk", "Walk", "A D", "Or the left and right arrows."},
    {"jump", "Jump, or swim up", "W", "Or the up arrow."},
    {"dive", "Dive", "S", "Or the down arrow."},
};

static const list_item TOUCH_GESTURES[] = {
    {"draw", "Use the tool", "One finger", "Hold it still to pour."},
    {"zoom", "Zoom and pan", "Two fingers", "The percentage shows the whole world again."},
    {"cancel", "Cancel a stroke", "Second finger", "Put it down at once, or else use Undo."},
    {"walk", "Walk, jump and dive", "Walk", "It shows the buttons, or puts them away."},
};

// Some of the colors of the library's thermal view.
static const struct {
    const char *label;
    uint8_t color[3];
} LEGEND[] = {
    {"−100", {130, 230, 255}}, {"0", {36, 76, 190}},         {"20", {62, 60, 96}},
    {"100", {170, 40, 150}},   {"300", {232, 52, 72}},       {"700", {255, 130, 20}},
    {"1300", {255, 220, 60}},  {"2200 °C", {255, 255, 220}},
};

int sandbox_count(const sandbox *box, sandbox_list list) {
    switch (list) {
    case SANDBOX_TOOLS: return TOOL_COUNT;
    case SANDBOX_MATERIALS: return ash_materials_count(materials_of(box));
    case SANDBOX_MATCHES: return box->match_count;
    case SANDBOX_SCENES: return gallery_count();
    case SANDBOX_PALETTES: return classic_fire_palette_count(&box->classic);
    case SANDBOX_ACTIONS: return SANDBOX_ACTION_COUNT;
    case SANDBOX_GESTURES: return COUNT_OF(GESTURES);
    case SANDBOX_VALUES: return SANDBOX_VALUE_COUNT;
    case SANDBOX_TEXTS: return SANDBOX_TEXT_COUNT;
    case SANDBOX_TOUCH_GESTURES: return COUNT_OF(TOUCH_GESTURES);
    case SANDBOX_LEGEND: return box->thermal && !box->classic.fire ? COUNT_OF(LEGEND) : 0;
    case SANDBOX_OPTIONS: return option_count(box);
    case SANDBOX_NEW_WORLD: return NEW_WORLD_CHOICE_COUNT;
    default: return 0;
    }
}

static const char *item_field(sandbox *box, list_item e, sandbox_field field) {
    if (field == SANDBOX_LABEL && !e.label) {
        format_label(box->item, sizeof box->item, e.name);
        return box->item;
    }
    const char *text = field == SANDBOX_NAME    ? e.name
                       : field == SANDBOX_LABEL ? e.label
                       : field == SANDBOX_ABOUT ? e.about
                       : field == SANDBOX_KEYS  ? e.keys
                                                : NULL;
    return text ? text : "";
}

static const char *palette_field(sandbox *box, int index, sandbox_field field) {
    ash_palette palette;
    const list_item e = {.name = classic_fire_palette(&box->classic, index, &palette)};
    if (field != SANDBOX_COLORS) return item_field(box, e, field);
    box->item[0] = '\0';
    for (int i = 0; i < palette.count; i++) add_color(box, palette.colors[i]);
    return box->item;
}

static const char *legend_field(sandbox *box, int index, sandbox_field field) {
    const char *const label = LEGEND[index].label;
    if (field != SANDBOX_COLORS)
        return item_field(box, (list_item){label, label, NULL, NULL}, field);
    box->item[0] = '\0';
    add_color(box, LEGEND[index].color);
    return box->item;
}

const char *sandbox_item(sandbox *box, sandbox_list list, int index, sandbox_field field) {
    if (index < 0 || index >= sandbox_count(box, list)) return "";
    switch (list) {
    case SANDBOX_TOOLS: return item_field(box, TOOLS[index].item, field);
    case SANDBOX_MATERIALS: return material_field(box, index, field);
    case SANDBOX_MATCHES:
        if (field == SANDBOX_GROUP) return match_group(box, index);
        return material_field(box, box->matches[index], field);
    case SANDBOX_SCENES:
        if (field == SANDBOX_GROUP) return gallery_is_fire(index) ? "fires" : "scenes";
        return item_field(box, gallery_item(index), field);
    case SANDBOX_PALETTES: return palette_field(box, index, field);
    case SANDBOX_ACTIONS: return item_field(box, ACTIONS[index], field);
    case SANDBOX_GESTURES: return item_field(box, GESTURES[index], field);
    case SANDBOX_TOUCH_GESTURES: return item_field(box, TOUCH_GESTURES[index], field);
    case SANDBOX_LEGEND: return legend_field(box, index, field);
    case SANDBOX_OPTIONS: return item_field(box, option_item(box, index), field);
    case SANDBOX_NEW_WORLD:
        if (field == SANDBOX_GROUP) return new_world_group(index);
        return item_field(box, new_world_item(index), field);
    case SANDBOX_VALUES: return item_field(box, (list_item){.name = VALUE_NAMES[index]}, field);
    default: return item_field(box, (list_item){.name = TEXT_NAMES[index]}, field);
    }
}

int sandbox_find(sandbox *box, sandbox_list list, const char *name) {
    for (int i = 0; i < sandbox_count(box, list); i++)
        if (!strcasecmp(name, sandbox_item(box, list, i, SANDBOX_NAME))) return i;
    return -1;
}
