#include "rules/noise.h"

#include <string.h>

enum { KNOT_SPACING = 16, KNOT_COUNT = NOISE_PERIOD / KNOT_SPACING, WAVE_HEIGHT = 60 };

// Every byte comes equally often, so a threshold gives exactly its odds.
static void shuffle_white(uint8_t *white, ash_rng *rng) {
    for (int i = 0; i < NOISE_PERIOD; i++) {
        const int other = rng_below(rng, i + 1);
        white[i] = white[other];
        white[other] = (uint8_t)i;
    }
}

// The second half is the first upside down, so the waves favor neither side.
static void shape_waves(int8_t *smooth, ash_rng *rng) {
    int knots[KNOT_COUNT + 1];
    for (int k = 0; k < KNOT_COUNT / 2; k++) {
        knots[k] = (k % 2 ? 1 : -1) * (WAVE_HEIGHT - rng_below(rng, WAVE_HEIGHT * 5 / 4));
        knots[k + KNOT_COUNT / 2] = -knots[k];
    }
    knots[KNOT_COUNT] = knots[0];
    for (int i = 0; i < NOISE_PERIOD; i++) {
        const int k = i / KNOT_SPACING, along = i % KNOT_SPACING;
        smooth[i] =
            (int8_t)((knots[k] * (KNOT_SPACING - along) + knots[k + 1] * along) / KNOT_SPACING);
    }
}

void ash_noise_init(ash_noise *noise, uint64_t seed) {
    ash_rng rng = {random_mix(seed, UINT64_MAX - 1)};
    shuffle_white(noise->white, &rng);
    shape_waves(noise->smooth, &rng);
    for (size_t at = NOISE_PERIOD; at < sizeof noise->white; at += NOISE_PERIOD) {
        memcpy(noise->white + at, noise->white, NOISE_PERIOD);
        memcpy(noise->smooth + at, noise->smooth, NOISE_PERIOD);
    }
}
