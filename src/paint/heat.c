#include "paint/heat.h"

#include "base/numbers.h"

typedef struct stop {
    int celsius;
    int channel[4];
} stop;

// Each ramp spans every temperature.
static const stop GLOW[] = {
    {ASH_MIN_TEMPERATURE, {0, 0, 0, 0}},
    {ASH_ROOM_TEMPERATURE + (GLOW_FAINT << 8) / HEAT_STEPS, {0, 0, 0, 0}},
    {560, {56, 2, 0, 90}},
    {720, {92, 8, 0, 175}},
    {960, {128, 22, 0, 185}},
    {1240, {160, 56, 2, 180}},
    {1500, {190, 104, 16, 185}},
    {1900, {215, 156, 60, 200}},
    {2600, {235, 205, 150, 210}},
    {ASH_MAX_TEMPERATURE, {235, 235, 240, 220}},
};

static const stop THERMAL[] = {
    {ASH_MIN_TEMPERATURE, {236, 252, 255, 255}},
    {-100, {130, 230, 255, 255}},
    {-20, {40, 130, 250, 255}},
    {0, {36, 76, 190, 255}},
    {ASH_ROOM_TEMPERATURE, {62, 60, 96, 255}},
    {50, {104, 44, 150, 255}},
    {100, {170, 40, 150, 255}},
    {300, {232, 52, 72, 255}},
    {700, {255, 130, 20, 255}},
    {1300, {255, 220, 60, 255}},
    {2200, {255, 255, 220, 255}},
    {ASH_MAX_TEMPERATURE, {255, 255, 255, 255}},
};

static void fill_ramp(ash_pixel *tints, const stop *from) {
    for (int i = 0; i < TINT_COUNT; i++) {
        const int celsius = ASH_MIN_TEMPERATURE + i * TINT_STEPS / HEAT_STEPS;
        while (celsius > from[1].celsius) from++;
        const int part = celsius - from->celsius, whole = from[1].celsius - from->celsius;
        int channel[4];
        for (int c = 0; c < 4; c++)
            channel[c] = from->channel[c] + (from[1].channel[c] - from->channel[c]) * part / whole;
        tints[i] = pixel_pack(channel[0], channel[1], channel[2], channel[3]);
    }
}

void ash_tints_fill(ash_tints *tints) {
    fill_ramp(tints->glow, GLOW);
    fill_ramp(tints->thermal, THERMAL);
}
