// Smooth noise that rises with the flames, changes as it rises, and can repeat in time.
//
// One long strip of smooth noise is made once. A row of the field is a blend of four windows on
// it, which a hash places at the corners of a lattice: one axis travels with the flames and wraps
// for a loop, and the other stands still. So a row costs four multiplications a cell.
#pragma once

#include <stdint.h>

enum { NOISE_PLACES = 2048, NOISE_TAPS = 4 };

typedef struct fire_noise {
    float *strip;   // Repeats after NOISE_PLACES, and is one row longer.
    float tall;     // Of a feature, in rows.
    float lifespan; // How many rows a feature rises before it has become another.
} fire_noise;

// Where the field is at one step.
typedef struct noise_moment {
    uint64_t key;
    int64_t time;
    int period;  // 0 for none.
    float speed; // Rows a step.
    float slant; // Columns to the right for each row up.
} noise_moment;

// The field along a row is the sum of the weighted windows, about -1 to 1 times its strength.
typedef struct noise_row {
    const float *windows[NOISE_TAPS];
    float weights[NOISE_TAPS];
} noise_row;

// Makes the strip, for rows of `length`, with features that are `wide` columns across.
void ash_noise_fill(const fire_noise *noise, int length, float wide, uint64_t key);

// `altitude` counts rows upwards, from 0.
noise_row ash_noise_row(const fire_noise *noise, const noise_moment *moment, int altitude,
                        float strength);
