#include "fire/noise.h"

#include "base/numbers.h"
#include "base/random.h"

static float ease(float t) {
    return t * t * (3 - 2 * t);
}

static float knot(uint64_t key, int index, int knots) {
    return (float)(random_mix(key, (uint64_t)(index % knots)) >> 48) / 32768 - 1;
}

void ash_noise_fill(const fire_noise *noise, int length, float wide, uint64_t key) {
    const int knots = clamp_int((int)(NOISE_PLACES / wide), 4, NOISE_PLACES);
    for (int x = 0; x < NOISE_PLACES + length; x++) {
        const int place = x % NOISE_PLACES * knots, index = place / NOISE_PLACES;
        const float t = (float)(place % NOISE_PLACES) / NOISE_PLACES;
        const float a = knot(key, index, knots), b = knot(key, index + 1, knots);
        const float c = knot(key, index + 2, knots), d = knot(key, index + 3, knots);
        // A Catmull-Rom curve from b to c.
        const float cubic = 3 * (b - c) + d - a, square = 2 * a - 5 * b + 4 * c - d;
        noise->strip[x] = b + t * (c - a + t * (square + t * cubic)) / 2;
    }
}

noise_row ash_noise_row(const fire_noise *noise, const noise_moment *moment, int altitude,
                        float strength) {
    // A loop passes a whole number of features, and at least two, so that something changes.
    double features_a_step = (double)moment->speed / noise->tall;
    int64_t wrap = INT64_MAX;
    if (moment->period) {
        wrap = (int64_t)(features_a_step * moment->period + 0.5);
        if (wrap < 2) wrap = 2;
        features_a_step = (double)wrap / moment->period;
    }
    const double above_any_altitude = 1 << 16;
    const double travel = above_any_altitude + (double)moment->time * features_a_step -
                          (double)altitude / noise->tall;
    const float age = (float)altitude / noise->lifespan;
    const int64_t feature = (int64_t)travel;
    const int stage = (int)age;
    const float along = ease((float)(travel - (double)feature)), up = ease(age - (float)stage);
    const int lean = (int)((float)altitude * moment->slant);

    noise_row row;
    for (int tap = 0; tap < NOISE_TAPS; tap++) {
        const int next = tap & 1, later = tap >> 1;
        const uint64_t hash = random_at(moment->key, (int)((feature + next) % wrap), stage + later);
        row.windows[tap] = noise->strip + (hash - (uint64_t)lean) % NOISE_PLACES;
        row.weights[tap] = strength * (next ? along : 1 - along) * (later ? up : 1 - up);
    }
    return row;
}
