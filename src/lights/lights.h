// What a world keeps of light: its lighting, a game's lights, flashes and backdrops.
//
// These are plain lists in world positions, which no tick touches. What changes with time is worked
// out from the tick when it is needed. paint/light_field.h turns them into light.
#pragma once

#include "bodies/bodies.h"
#include "characters/characters.h"

#define WHITE ((ash_color){255, 255, 255, 255})
#define DEFAULT_LIGHT_TRAITS                                                                       \
    { .color = {255, 255, 255, 255}, .brightness = 1, .reach = 100 }

enum { MOST_BRIGHTNESS = 4, MOST_FADE_TICKS = 100000000, MAX_FLASHES = 16 };

typedef struct ash_lamp {
    ash_point at; // In the world, or on its carrier.
    ash_body body;
    ash_character character;
    ash_light_traits traits;
    ash_light handle;
    char name[ASH_BODY_NAME_SIZE];
} ash_lamp;

// A light that dies away over `ticks` from `start`.
typedef struct ash_flash {
    ash_point at;
    int64_t start;
    int ticks;
    float reach;
    ash_color color;
} ash_flash;

// A part of the wall behind the cells. It shows `colors`, or else `cells`, or else `material`.
typedef struct ash_backdrop {
    ash_shape shape; // A stamp's cells are the backdrop's own.
    ash_color *colors;
    ash_material material;
    int cover_width, cover_height; // A rect or stamp repeats over this much.
    float shade;
    uint64_t digest; // Of all the rest, so that a repaint can tell when the wall has changed.
} ash_backdrop;

typedef struct ash_lights {
    // The lighting fades from one to the other. Until a command sets it, it is the definition's.
    bool lighting_set;
    ash_lighting from, to;
    int64_t fade_start;
    int fade_ticks;

    ASH_ARRAY(ash_lamp) lamps; // In the order of their handles.
    ash_light last_handle;
    ASH_ARRAY(ash_flash) flashes;
    ASH_ARRAY(ash_backdrop) backdrops; // From the back.
    int first_horizon;                 // It follows from the world's definition, and is not state.
} ash_lights;

// lighting.c

ash_lighting ash_lighting_at(const ash_lights *lights, const ash_world_def *def, int64_t tick);
void ash_lighting_change(ash_lights *lights, const ash_world_def *def, int64_t tick,
                         const ash_lighting_order *order);

// Whether light must be traced. Otherwise all is fully lit, and only glow is added.
bool ash_lights_are_needed(const ash_lights *lights, const ash_world_def *def, int64_t tick);

// lights.c

// Carries out a command that makes, changes or removes a light.
ash_status ash_lights_apply(ash_lights *lights, const ash_characters *characters,
                            const ash_command *command, uint64_t *made, ash_error *error);

ash_lamp *ash_lights_find(const ash_lights *lights, ash_light handle);
ash_lamp *ash_lights_named(const ash_lights *lights, const char *name);

// A lamp's place in the grid, and the direction in which it points. False if its carrier is gone.
bool ash_lamp_locate(const ash_lamp *lamp, const ash_characters *characters, ash_point *at,
                     ash_point *direction);

// Adds a flash, in place of the oldest if there are too many. False if memory runs out.
bool ash_lights_flash(ash_lights *lights, ash_flash flash, const ash_allocator *allocator);

// What the ranges of their members cannot say of a save's lights.
bool ash_lights_are_sound(const ash_lights *lights, int material_count);

void ash_lights_free(ash_lights *lights, const ash_allocator *allocator);

// backdrops.c

ash_status ash_backdrop_add(ash_lights *lights, const ash_command *command,
                            const ash_allocator *allocator, ash_error *error);
void ash_backdrop_free(ash_backdrop *backdrop, const ash_allocator *allocator);
bool ash_backdrop_is_sound(const ash_backdrop *backdrop, int material_count);
ash_bounds ash_backdrop_bounds(const ash_backdrop *backdrop);

static inline bool backdrop_repeats(const ash_backdrop *backdrop) {
    return backdrop->shape.kind == ASH_SHAPE_RECT || backdrop->shape.kind == ASH_SHAPE_STAMP;
}
