// Smooth noise that rises with the flames, changes as it rises, and can repeat in time.
//
// One long strip of 1D noise is computed once. A row of the 2D field blends four windows into that
// strip, one for each corner of a lattice cell, at offsets that a hash picks. One axis of the
// lattice counts features (bumps of the noise), moves up with the flames, and wraps in a loop. The
// other counts stages of altitude and stands still, so a feature changes shape as it rises. A row
// costs four multiplications a cell.
#pragma once

#include <stdint.h>

enum { NOISE_PERIOD = 2048, NOISE_TAPS = 4 };

typedef struct fire_noise {
    float *strip;        // Repeats after NOISE_PERIOD, and is one row longer.
    float feature_width; // In columns.
} fire_noise;

typedef struct noise_motion {
    uint64_t key;
    int64_t period;       // The time after which the field repeats; 0 for never.
    float feature_height; // In rows.
    float speed;          // Rows for each unit of time.
    float slant;          // Columns to the right for each row up.
} noise_motion;

// The field at one moment.
typedef struct noise_field {
    const float *strip;
    uint64_t key;
    int64_t wrap;  // Features in a loop.
    double passed; // Features that have passed altitude 0.
    float features_per_row, stages_per_row, slant;
} noise_field;

// The field along a row is the sum of the weighted windows, about -1 to 1 times its strength.
typedef struct noise_row {
    const float *windows[NOISE_TAPS];
    float weights[NOISE_TAPS];
} noise_row;

// Fills the strip, for rows of `length` cells.
void ash_noise_fill(const fire_noise *noise, int length, uint64_t key);

noise_field ash_noise_field(const fire_noise *noise, const noise_motion *motion, int64_t time);

// `altitude` counts rows upwards, from 0.
void ash_noise_row(noise_row *row, const noise_field *field, int altitude, float strength);
