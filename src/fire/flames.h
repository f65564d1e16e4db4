// The default rule, whose flames scale with the frame.
//
// The classic rules move heat one row a step and cool it at random, which in a tall frame averages
// out to a gradient. Here heat is advected upwards by a noisy velocity field, and cooled by noise
// that rises with it. Both are scaled to the flames' length. Each cell samples its heat upstream:
// doom takes one cell near that point at random, and blur interpolates the four around it.
//
// The grid stays a few hundred rows tall whatever the frame, so the flames look and move the same
// at every size. A sweep is one update of the whole grid. Heat rises at least one row in each, so
// after as many sweeps as there are rows, nothing of an earlier state is left.
#pragma once

#include "ashfall/fire.h"
#include "base/simd.h"
#include "fire/noise.h"
#include "fire/row_random.h"

enum {
    FLAMES_ROWS_BELOW = 2, // Under the plane, for the bottom edge's source.
    FLAMES_OCTAVES = 3,
};

#define FLAMES_FULL_HEAT 65535.0f

typedef struct fire_flames {
    uint16_t *now, *next;  // Heat in 16 bits, with the stride of ash_fire.heat.
    int now_top, next_top; // Each plane is cold above this row.
    fire_noise octaves[FLAMES_OCTAVES];
    float length;       // A flame's length, in rows.
    int sweeps;         // How many sweeps make one step.
    float speed;        // How many rows heat rises in a sweep, on average.
    float source_level; // Fades between 0 and 1 when the source is switched.
} fire_flames;

// Chooses ash_fire.zoom for a frame's size.
int ash_flames_zoom(const ash_fire_def *def);

// Recomputes the speed and the noise, after a change to the flames' height or the source's shape.
void ash_flames_configure(ash_fire *fire);

void ash_flames_step(ash_fire *fire);
void ash_flames_settle(ash_fire *fire);

// One row of a sweep. Speeds are in cells a sweep, and heat is out of FLAMES_FULL_HEAT.
typedef struct flames_row {
    const uint16_t *from; // The whole plane.
    uint16_t *to;
    uint8_t *shown;
    const uint8_t *fuel; // NULL if the row has none.
    int y, width, stride;
    float wind, rise, max_rise, cooling;
    float buoyancy;           // Extra rise for each unit of heat.
    float cooling_per_heat;   // Extra cooling for each unit of heat.
    float noise_drag;         // Rise that is lost for each unit of cooling noise.
    float min_cooling_factor; // Cooling is scaled by 1 + noise, but by at least about this.
    noise_row sway[FLAMES_OCTAVES], cooling_noise[FLAMES_OCTAVES];
    uint16_t heat_per_fuel;    // The heat that each unit of fuel gives the flames.
    uint16_t source_level;     // How brightly the fuel itself shows, out of 256.
    uint16_t fuel_dimming;     // How much fuel dims for each degree that its cell has cooled.
    uint16_t flame_brightness; // How brightly flames show among the fuel, out of 256.
    bool jittered;             // For doom: one sample at a random offset.
    fire_row_random randoms;
} flames_row;

// Returns whether any of the row is warm.
typedef bool ash_flames_row_kernel(const flames_row *row);
ASH_DECLARE_KERNEL(ash_flames_row_kernel, ash_flames_row);
