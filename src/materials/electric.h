// What a material does in a circuit, as src/electricity reads it.
#pragma once

#include "ashfall/materials.h"

typedef enum ash_electric_role {
    ELECTRIC_CONDUCTOR,
    ELECTRIC_SOURCE,
    ELECTRIC_INPUT,    // Takes current and passes none on. Gates read it.
    ELECTRIC_CROSSING, // Passes current straight through, so that two wires cross in it.
} ash_electric_role;

// What works a switch.
typedef enum ash_trigger {
    TRIGGER_FLIP,
    TRIGGER_INPUT,
    TRIGGER_ALL_INPUTS,
    TRIGGER_TOUCH,
    TRIGGER_LIQUID,
    TRIGGER_HEAT,
    TRIGGER_CLOCK,
} ash_trigger;

typedef enum ash_pumping { PUMPS_NONE, PUMPS_UP, PUMPS_DOWN, PUMPS_LEFT, PUMPS_RIGHT } ash_pumping;

extern const char *const ash_role_words[], *const ash_trigger_words[], *const ash_pumping_words[];

// A switch is a solid, so it keeps its state in the speed bits of its motion byte.
enum {
    SWITCH_THROWN = 2, // It is closed, or open if it is inverted.
    SWITCH_ARMED = 4,  // It toggles, and its trigger was on when it last looked.
    SWITCH_MOTION = SWITCH_THROWN | SWITCH_ARMED,
};

enum { MAX_ARC = 128 }; // In cells.

static inline bool trigger_is_inputs(int trigger) {
    return trigger == TRIGGER_INPUT || trigger == TRIGGER_ALL_INPUTS;
}
