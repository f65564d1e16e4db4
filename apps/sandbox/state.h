// The sandbox's struct. Each of its parts is explained in that part's header.
#pragma once

#include "sandbox/autosave.h"
#include "sandbox/camera.h"
#include "sandbox/character.h"
#include "sandbox/classic_fire.h"
#include "sandbox/clip.h"
#include "sandbox/clock.h"
#include "sandbox/editor.h"
#include "sandbox/history.h"
#include "sandbox/input.h"
#include "sandbox/marks.h"
#include "sandbox/message.h"
#include "sandbox/new_world.h"
#include "sandbox/output.h"
#include "sandbox/picture.h"
#include "sandbox/selection.h"
#include "sandbox/stroke.h"
#include "sandbox/values.h"

struct sandbox {
    int threads;
    level *level;
    ash_world *world; // The level's.
    history history;
    camera camera;
    area live; // The world's live area, when the camera last knew of it.
    frame_clock clock;
    input input;
    stroke stroke;
    player_character character;
    classic_fire classic;
    autosaver autosave;
    slider_edit slider_edit;
    struct attachment *attachments;
    output output;
    message message;
    stage_picture picture;
    selection selection;
    clip clip;
    editor editor;
    unsigned table_changes; // Counts the times that the stage has had another world's materials.

    // The player's settings.
    tool_id tool;
    tool_id drawing_tool;    // The last tool that used a material.
    int options[TOOL_COUNT]; // The one that is chosen, for each tool that has some.
    new_world new_world;
    ash_material material;
    int radius;
    bool as_body, replace, paused, thermal, flow_view, overlay;
    double speed;
    bool has_tried_tool; // Since it or its option was chosen, so it needs no hint.
    bool has_drawn;      // So the first hint is no longer needed.

    // The palette.
    char search[128];
    uint8_t phases[ASH_MAX_MATERIALS];
    ash_material matches[ASH_MAX_MATERIALS];
    int match_count, basic_count;

    // What waits for the shell to read it.
    int request; // A sandbox_action, or -1.
    int news;    // sandbox_news bits.
    double marks[MAX_MARKS][SANDBOX_MARK_SIZE];
    int mark_count;
    char readout[256], stats[384];
    char item[4096]; // The text that sandbox_item last built.
};

enum { NEW_VIEW = SANDBOX_NEW_PICTURE | SANDBOX_NEW_STATUS };

static inline const ash_materials *materials_of(const sandbox *box) {
    return ash_world_get_def(box->world).materials;
}

static inline area world_area(const sandbox *box) {
    const ash_world_def def = ash_world_get_def(box->world);
    if (def.endless) return area_between((cell){0, 0}, (cell){0, 0}, ASH_MAX_COORDINATE);
    return (area){0, 0, def.width, def.height};
}

static inline cell cell_under_pointer(const sandbox *box) {
    return cell_of(camera_to_world(&box->camera, box->input.at));
}
