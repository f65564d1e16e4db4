// The default rule: flames that suit the frame.
//
// The classic rules move heat one row a step and cool it at random, which at any great height
// averages out to a gradient. Here heat rides a turbulent updraft, through a cooling pattern that
// rises with it, and both are sized to the flames. Each cell looks upstream for its heat: doom
// takes one cell near that place at random, and blur averages the four around it.
//
// The grid stays a few hundred rows tall whatever the frame, so the flames look and move the same
// at every size. Heat always rises at least one row a sweep, so after as many sweeps as there are
// rows nothing of an earlier state is left.
#pragma once

#include "ashfall/fire.h"
#include "base/simd.h"
#include "fire/dice.h"
#include "fire/noise.h"

enum {
    FLAMES_ROWS_BELOW = 2, // Under the plane, for the bottom edge's source.
    FLAMES_OCTAVES = 3,
};

#define FLAMES_FULL_HEAT 65535.0f

typedef struct fire_flames {
    uint16_t *now, *next;  // Finer than the heat that is shown, with the same stride.
    int now_top, next_top; // Above these rows they are cold.
    fire_noise octaves[FLAMES_OCTAVES];
    float length; // Of a flame, in rows.
    int sweeps;   // Of the grid, in one step.
    float speed;  // Rows a sweep.
    float glow;   // From 0 to 1: follows the source's switch, so that a shape fades in and out.
} fire_flames;

// The zoom that gives a frame its grid.
int ash_flames_zoom(const ash_fire_def *def);

// Sizes the turbulence, after a change to the flames' height or the source's shape.
void ash_flames_tune(ash_fire *fire);

void ash_flames_step(ash_fire *fire);
void ash_flames_settle(ash_fire *fire);

// One row of a sweep. Speeds are in cells a sweep, and heat is out of FLAMES_FULL_HEAT.
typedef struct flames_row {
    const uint16_t *from; // The whole plane.
    uint16_t *to;
    uint8_t *shown;
    const uint8_t *fuel; // NULL if the row has none.
    int y, width, stride;
    float wind, rise, most_rise, cooling;
    float buoyancy;    // More rise for each unit of heat.
    float thinning;    // More cooling for each unit of heat.
    float lift;        // Less rise for each unit of chill.
    float least_chill; // The cooling is multiplied by 1 + chill, or by about this if it is more.
    noise_row sway[FLAMES_OCTAVES], chill[FLAMES_OCTAVES];
    uint16_t kindling; // The heat that each unit of fuel gives the flames.
    uint16_t glow;     // How brightly the fuel itself shows, out of 256.
    uint16_t shimmer;  // How much the fuel dims for each degree that the air over it has cooled.
    uint16_t veil;     // How brightly flames show among the fuel, out of 256.
    bool ragged;       // Doom's way, which rolls the dice.
    fire_dice dice;
} flames_row;

// Returns whether any of the row is warm.
typedef bool ash_flames_row_kernel(const flames_row *row);
ASH_DECLARE_KERNEL(ash_flames_row_kernel, ash_flames_row);
