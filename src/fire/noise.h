// Smooth noise that rises with the flames, changes as it rises, and can repeat in time.
//
// One long strip of smooth noise is made once. A row of the field is a blend of four windows on
// it, which a hash places at the corners of a lattice: one axis travels with the flames and wraps
// for a loop, and the other stands still. So a row costs four multiplications a cell.
#pragma once

#include <stdint.h>

enum { NOISE_PLACES = 2048, NOISE_TAPS = 4 };

typedef struct fire_noise {
    float *strip; // Repeats after NOISE_PLACES, and is one row longer.
    float wide;   // Of a feature, in columns.
} fire_noise;

typedef struct noise_motion {
    uint64_t key;
    int64_t period; // 0 for none.
    float tall;     // Of a feature, in rows.
    float speed;    // Rows for each unit of time.
    float slant;    // Columns to the right for each row up.
} noise_motion;

// The field at one moment.
typedef struct noise_field {
    const float *strip;
    uint64_t key;
    int64_t wrap;  // Features in a loop.
    double passed; // Features that have passed altitude 0.
    float features_a_row, stages_a_row, slant;
} noise_field;

// The field along a row is the sum of the weighted windows, about -1 to 1 times its strength.
typedef struct noise_row {
    const float *windows[NOISE_TAPS];
    float weights[NOISE_TAPS];
} noise_row;

// Makes the strip, for rows of `length`.
void ash_noise_fill(const fire_noise *noise, int length, uint64_t key);

noise_field ash_noise_field(const fire_noise *noise, const noise_motion *motion, int64_t time);

// `altitude` counts rows upwards, from 0.
void ash_noise_row(noise_row *row, const noise_field *field, int altitude, float strength);
