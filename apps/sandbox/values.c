#include "sandbox/values.h"

#include "sandbox/autosave.h"
#include "sandbox/character.h"
#include "sandbox/classic_fire.h"
#include "sandbox/gallery.h"
#include "sandbox/lighting.h"
#include "sandbox/message.h"
#include "sandbox/palette.h"
#include "sandbox/recast.h"
#include "sandbox/state.h"
#include "sandbox/stroke.h"
#include "sandbox/tools.h"

const char *const VALUE_NAMES[SANDBOX_VALUE_COUNT] = {
    [SANDBOX_TOOL] = "tool",
    [SANDBOX_MATERIAL] = "material",
    [SANDBOX_BRUSH_RADIUS] = "brush_radius",
    [SANDBOX_AS_BODY] = "as_body",
    [SANDBOX_REPLACE] = "replace",
    [SANDBOX_PAUSED] = "paused",
    [SANDBOX_SPEED] = "speed",
    [SANDBOX_WIND] = "wind",
    [SANDBOX_DAYLIGHT] = "daylight",
    [SANDBOX_THERMAL] = "thermal",
    [SANDBOX_FLOW_VIEW] = "flow_view",
    [SANDBOX_OVERLAY] = "overlay",
    [SANDBOX_TOUCH_SCREEN] = "touch_screen",
    [SANDBOX_FLAME_HEIGHT] = "flame_height",
    [SANDBOX_FIRE_SOURCE] = "fire_source",
    [SANDBOX_FIRE_CLASSIC] = "fire_classic",
    [SANDBOX_FIRE_PALETTE] = "fire_palette",
    [SANDBOX_NEW_WIDTH] = "new_width",
    [SANDBOX_NEW_HEIGHT] = "new_height",
    [SANDBOX_SHOWS_FIRE] = "shows_fire",
    [SANDBOX_SCENE] = "scene",
    [SANDBOX_UNDO_STEPS] = "undo_steps",
    [SANDBOX_REDO_STEPS] = "redo_steps",
    [SANDBOX_HEALTH] = "health",
    [SANDBOX_ZOOM] = "zoom",
    [SANDBOX_TICK] = "tick",
    [SANDBOX_WORLD_WIDTH] = "world_width",
    [SANDBOX_WORLD_HEIGHT] = "world_height",
    [SANDBOX_PICTURE_WIDTH] = "picture_width",
    [SANDBOX_PICTURE_HEIGHT] = "picture_height",
    [SANDBOX_CHANGED_X] = "changed_x",
    [SANDBOX_CHANGED_Y] = "changed_y",
    [SANDBOX_CHANGED_WIDTH] = "changed_width",
    [SANDBOX_CHANGED_HEIGHT] = "changed_height",
    [SANDBOX_PLACE_X] = "place_x",
    [SANDBOX_PLACE_Y] = "place_y",
    [SANDBOX_PLACE_WIDTH] = "place_width",
    [SANDBOX_PLACE_HEIGHT] = "place_height",
    [SANDBOX_MARK_COUNT] = "mark_count",
    [SANDBOX_MESSAGE_IS_ERROR] = "message_is_error",
    [SANDBOX_EXPORT_SIZE] = "export_size",
    [SANDBOX_EXPORT_WIDTH] = "export_width",
    [SANDBOX_EXPORT_HEIGHT] = "export_height",
    [SANDBOX_EARLIER_REPLAYS] = "earlier_replays",
    [SANDBOX_AUTOSAVES_WAITING] = "autosaves_waiting",
    [SANDBOX_CLIP_FRAMES] = "clip_frames",
    [SANDBOX_ERROR_LINE] = "error_line",
};

const char *const TEXT_NAMES[SANDBOX_TEXT_COUNT] = {
    [SANDBOX_SEARCH] = "search",       [SANDBOX_FIRE_TEXT] = "fire_text",
    [SANDBOX_MESSAGE] = "message",     [SANDBOX_TITLE] = "title",
    [SANDBOX_HINT] = "hint",           [SANDBOX_READOUT] = "readout",
    [SANDBOX_STATS] = "stats",         [SANDBOX_EXPORT_NAME] = "export_name",
    [SANDBOX_EXPORT_ID] = "export_id", [SANDBOX_EXPORT_REPLACES] = "export_replaces",
    [SANDBOX_WORLD_ID] = "world_id",
};

double sandbox_get(const sandbox *box, sandbox_value value) {
    const classic_fire *b = &box->classic;
    const output *out = &box->output;
    const area view = box->picture.view, changed = box->picture.changed;
    const point place = camera_to_stage(&box->camera, (point){view.x, view.y});
    switch (value) {
    case SANDBOX_TOOL: return box->tool;
    case SANDBOX_MATERIAL: return box->material;
    case SANDBOX_BRUSH_RADIUS: return box->radius;
    case SANDBOX_AS_BODY: return box->as_body;
    case SANDBOX_REPLACE: return box->replace;
    case SANDBOX_PAUSED: return box->paused;
    case SANDBOX_SPEED: return box->speed;
    case SANDBOX_WIND: return b->fire ? b->def.wind : ash_world_wind(box->world);
    case SANDBOX_DAYLIGHT: return daylight_of(box);
    case SANDBOX_THERMAL: return box->thermal;
    case SANDBOX_FLOW_VIEW: return box->flow_view;
    case SANDBOX_OVERLAY: return box->overlay;
    case SANDBOX_TOUCH_SCREEN: return box->input.has_touched;
    case SANDBOX_FLAME_HEIGHT: return b->def.flame_height;
    case SANDBOX_FIRE_SOURCE: return b->source_on;
    case SANDBOX_FIRE_CLASSIC: return b->def.classic;
    case SANDBOX_FIRE_PALETTE: return b->palette_index;
    case SANDBOX_NEW_WIDTH: return new_world_size(box).x;
    case SANDBOX_NEW_HEIGHT: return new_world_size(box).y;
    case SANDBOX_SHOWS_FIRE: return b->fire != NULL;
    case SANDBOX_SCENE: return b->fire ? gallery_index_of_fire(b->def.kind) : box->level->scene;
    case SANDBOX_UNDO_STEPS: return b->fire ? 0 : box->history.past;
    case SANDBOX_REDO_STEPS: return b->fire ? 0 : box->history.count - box->history.past;
    case SANDBOX_HEALTH: return character_health(box);
    case SANDBOX_ZOOM: return box->camera.zoom;
    case SANDBOX_TICK: return (double)ash_world_tick(box->world);
    case SANDBOX_WORLD_WIDTH: return box->camera.world.x;
    case SANDBOX_WORLD_HEIGHT: return box->camera.world.y;
    case SANDBOX_PICTURE_WIDTH: return view.width;
    case SANDBOX_PICTURE_HEIGHT: return view.height;
    case SANDBOX_CHANGED_X: return changed.x - view.x;
    case SANDBOX_CHANGED_Y: return changed.y - view.y;
    case SANDBOX_CHANGED_WIDTH: return changed.width;
    case SANDBOX_CHANGED_HEIGHT: return changed.height;
    case SANDBOX_PLACE_X: return place.x;
    case SANDBOX_PLACE_Y: return place.y;
    case SANDBOX_PLACE_WIDTH: return view.width * camera_scale(&box->camera);
    case SANDBOX_PLACE_HEIGHT: return view.height * camera_scale(&box->camera);
    case SANDBOX_MARK_COUNT: return box->mark_count;
    case SANDBOX_MESSAGE_IS_ERROR: return box->message.is_error;
    case SANDBOX_EXPORT_SIZE: return (double)out->size;
    case SANDBOX_EXPORT_WIDTH: return out->width;
    case SANDBOX_EXPORT_HEIGHT: return out->height;
    case SANDBOX_EARLIER_REPLAYS: return count_earlier_replays(box);
    case SANDBOX_AUTOSAVES_WAITING: return autosaves_waiting(box);
    case SANDBOX_CLIP_FRAMES: return box->clip.count;
    case SANDBOX_ERROR_LINE: return box->editor.error_line;
    default: return 0;
    }
}

static void choose_tool(sandbox *box, tool_id id) {
    if (sandbox_enabled(box, SANDBOX_TOOLS, (int)id)) switch_tool(box, id);
}

bool slider_edit_is_open(const sandbox *box) {
    const slider_edit *last = &box->slider_edit;
    return last->history_changes == box->history.changes &&
           !(box->clock.now >= last->time + SLIDER_EDIT_MS);
}

static bool begin_slider_edit(sandbox *box) {
    stroke_end(box);
    if (!slider_edit_is_open(box) && !push_undo_step(box)) return false;
    box->slider_edit = (slider_edit){box->history.changes, NAN};
    return true;
}

static void set_wind(sandbox *box, double wind) {
    if (box->classic.fire) {
        classic_fire_set(box, SANDBOX_WIND, wind);
        return;
    }
    const float wanted = (float)clamp(wind, -1, 1);
    // The world rounds the wind to 255ths.
    if (fabsf(wanted - ash_world_wind(box->world)) < 0.5F / 255) return;
    if (begin_slider_edit(box) && ash_set_wind(box->world, wanted) == ASH_OK) mark_edited(box);
}

static void change_daylight(sandbox *box, double daylight) {
    box->news |= NEW_VIEW;
    if (!box->classic.fire && begin_slider_edit(box) && set_daylight(box, clamp(daylight, 0, 1)))
        mark_edited(box);
}

void sandbox_set(sandbox *box, sandbox_value value, double number) {
    if (isnan(number)) return;
    const bool on = number != 0;
    box->news |= value == SANDBOX_THERMAL || box->stroke.active ? NEW_VIEW : SANDBOX_NEW_STATUS;
    switch (value) {
    case SANDBOX_TOOL: choose_tool(box, (tool_id)clamp(number, 0, TOOL_COUNT - 1)); break;
    case SANDBOX_MATERIAL:
        choose_material(box,
                        (ash_material)clamp(number, 0, ash_materials_count(materials_of(box)) - 1));
        break;
    case SANDBOX_BRUSH_RADIUS: box->radius = (int)round(clamp(number, 0, MAX_RADIUS)); break;
    case SANDBOX_AS_BODY: box->as_body = on; break;
    case SANDBOX_REPLACE: box->replace = on; break;
    case SANDBOX_PAUSED: box->paused = on; break;
    case SANDBOX_SPEED: box->speed = clamp(number, 0.125, 8); break;
    case SANDBOX_WIND: set_wind(box, number); break;
    case SANDBOX_DAYLIGHT: change_daylight(box, number); break;
    case SANDBOX_THERMAL: box->thermal = on; break;
    case SANDBOX_FLOW_VIEW: box->flow_view = on; break;
    case SANDBOX_OVERLAY: box->overlay = on; break;
    case SANDBOX_TOUCH_SCREEN: box->input.has_touched = on; break;
    case SANDBOX_NEW_WIDTH:
    case SANDBOX_NEW_HEIGHT: new_world_resize(box, value, number); break;
    default: classic_fire_set(box, value, number); break;
    }
}

static const char *hint(const sandbox *box) {
    const bool keyboard = !box->input.has_touched && !camera_is_narrow(&box->camera);
    if (box->classic.fire) return box->classic.fuel ? "" : "Draw to burn a shape of your own.";
    if (character_health(box) == 0)
        return keyboard ? "The character has died. Press P to respawn."
                        : "The character has died. Tap Respawn.";
    if (box->selection.is_pasting)
        return keyboard ? "Click to put it down." : "Drag it into place, and let go.";
    const tool *t = &TOOLS[box->tool];
    if (!box->has_tried_tool && (t->options || box->tool == TOOL_SELECT))
        return t->options ? t->options[box->options[box->tool]].about : t->item.about;
    if (box->has_drawn || box->tool != TOOL_BRUSH) return "";
    if (!keyboard) return "Drag to pour. Pinch to zoom.";
    return box->character.handle
               ? "Drag to pour, right-drag to erase, and steer the character with A, D and W."
               : "Drag to pour, right-drag to erase, and turn the wheel for the brush's size.";
}

const char *sandbox_get_text(const sandbox *box, sandbox_text text) {
    switch (text) {
    case SANDBOX_SEARCH: return box->search;
    case SANDBOX_FIRE_TEXT: return box->classic.text;
    case SANDBOX_MESSAGE: return box->message.text;
    case SANDBOX_TITLE:
        if (!box->classic.fire) return box->level->title;
        return gallery_item(gallery_index_of_fire(box->classic.def.kind)).label;
    case SANDBOX_HINT: return hint(box);
    case SANDBOX_READOUT: return box->readout;
    case SANDBOX_STATS: return box->stats;
    case SANDBOX_EXPORT_NAME: return box->output.name;
    case SANDBOX_EXPORT_ID: return box->output.id;
    case SANDBOX_EXPORT_REPLACES: return box->output.replaces;
    case SANDBOX_WORLD_ID: return box->level->document->id;
    default: return "";
    }
}

void sandbox_set_text(sandbox *box, sandbox_text text, const char *words) {
    box->news |= SANDBOX_NEW_STATUS;
    if (text == SANDBOX_MESSAGE) show_message(box, "%s", words);
    if (text == SANDBOX_FIRE_TEXT) classic_fire_set_text(box, words);
    if (text != SANDBOX_SEARCH) return;
    format_text(box->search, sizeof box->search, "%s", words);
    list_materials(box);
}

static void write_readout(sandbox *box) {
    char *const text = box->readout;
    const size_t size = sizeof box->readout;
    const cell at = cell_under_pointer(box);
    const ash_cell there = ash_world_cell(box->world, at.x, at.y);
    text[0] = '\0';
    if (!box->input.over || box->classic.fire || there.material == ASH_NO_MATERIAL) return;
    const ash_character_info c = ash_character_get(box->world, box->character.handle);
    if (area_contains((area){c.left, c.top, c.width, c.height}, at)) {
        format_text(text, size, "%s, %s%s, %d health", c.name[0] ? c.name : "character",
                    ash_activity_name(c.activity), c.burning ? ", burning" : "",
                    (int)ceilf(c.health));
        return;
    }
    format_text(text, size, "%s%s%s", ash_materials_info(materials_of(box), there.material).label,
                ash_body_at(box->world, at.x, at.y) ? " body" : "",
                there.burning ? ", burning" : "");
    if (there.material != ASH_AIR)
        append_text(text, size, ", %d °C", (int)roundf(there.temperature));
}

static void write_stats(sandbox *box) {
    box->stats[0] = '\0';
    if (!box->overlay) return;
    format_text(box->stats, sizeof box->stats,
                "Tick time\t%.2f ms\nPaint time\t%.2f ms\nSize\t%d × %d", box->clock.tick_ms,
                box->clock.paint_ms, (int)box->camera.world.x, (int)box->camera.world.y);
    if (box->classic.fire) return;
    const ash_world_stats stats = ash_world_get_stats(box->world);
    append_text(box->stats, sizeof box->stats,
                "\nTick\t%lld\nAwake chunks\t%d\nCells in flight\t%d\nBodies awake\t%d of %d",
                (long long)ash_world_tick(box->world), stats.awake_chunks, stats.flying_cells,
                stats.awake_bodies, stats.bodies);
}

void write_status(sandbox *box) {
    write_readout(box);
    write_stats(box);
}
