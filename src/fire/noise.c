#include "fire/noise.h"

#include "base/numbers.h"
#include "base/random.h"

static float smoothstep(float t) {
    return t * t * (3 - 2 * t);
}

static float knot(uint64_t key, int index, int knots) {
    return (float)(random_mix(key, (uint64_t)(index % knots)) >> 48) / 32768 - 1;
}

void ash_noise_fill(const fire_noise *noise, int length, uint64_t key) {
    const int knots = clamp_int((int)((float)NOISE_PERIOD / noise->feature_width), 4, NOISE_PERIOD);
    for (int x = 0; x < NOISE_PERIOD + length; x++) {
        const int position = x % NOISE_PERIOD * knots, index = position / NOISE_PERIOD;
        const float t = (float)(position % NOISE_PERIOD) / (float)NOISE_PERIOD;
        const float a = knot(key, index, knots), b = knot(key, index + 1, knots);
        const float c = knot(key, index + 2, knots), d = knot(key, index + 3, knots);
        // A Catmull-Rom curve from b to c.
        const float cubic = 3 * (b - c) + d - a, square = 2 * a - 5 * b + 4 * c - d;
        noise->strip[x] = b + t * (c - a + t * (square + t * cubic)) / 2;
    }
}

noise_field ash_noise_field(const fire_noise *noise, const noise_motion *motion, int64_t time) {
    const int above_any_altitude = 1 << 16;
    const float heights_in_a_lifetime = 2.5f;
    double features_per_step = (double)motion->speed / motion->feature_height;
    int64_t wrap = INT64_MAX;
    if (motion->period) {
        // A loop passes a whole number of features, and at least two, so that something changes.
        wrap = (int64_t)(features_per_step * (double)motion->period + 0.5);
        if (wrap < 2) wrap = 2;
        features_per_step = (double)wrap / (double)motion->period;
    }
    return (noise_field){
        .strip = noise->strip,
        .key = motion->key,
        .wrap = wrap,
        .passed = above_any_altitude + (double)time * features_per_step,
        .features_per_row = 1 / motion->feature_height,
        .stages_per_row = 1 / (motion->feature_height * heights_in_a_lifetime),
        .slant = motion->slant,
    };
}

void ash_noise_row(noise_row *row, const noise_field *field, int altitude, float strength) {
    const double travel = field->passed - (double)altitude * field->features_per_row;
    const float age = (float)altitude * field->stages_per_row;
    const int64_t feature = (int64_t)travel;
    const int stage = (int)age;
    const float along = smoothstep((float)(travel - (double)feature)),
                up = smoothstep(age - (float)stage);
    const int lean = (int)((float)altitude * field->slant);
    const int64_t first = feature % field->wrap, second = first + 1 < field->wrap ? first + 1 : 0;
    for (int tap = 0; tap < NOISE_TAPS; tap++) {
        const int next = tap & 1, later = tap >> 1;
        const uint64_t hash = random_at(field->key, (int)(next ? second : first), stage + later);
        row->windows[tap] = field->strip + (hash - (uint64_t)lean) % NOISE_PERIOD;
        row->weights[tap] = strength * (next ? along : 1 - along) * (later ? up : 1 - up);
    }
}
