#include "base/vec_wide.h"
#include "fire/flames.h"

typedef uint16_t heat_lanes __attribute__((vector_size(VEC_WORDS * sizeof(uint16_t))));

static const float lane_numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

ASH_INLINE fvec clamped(fvec v, float low, float high) {
    return fvec_min(fvec_max(v, fvec_splat(low)), fvec_splat(high));
}

ASH_INLINE fvec noise_at(const noise_row *row, int x) {
    fvec taps[NOISE_TAPS];
    for (int t = 0; t < NOISE_TAPS; t++)
        taps[t] = (fvec)vec_load(row->windows[t] + x) * row->weights[t];
    return (taps[0] + taps[1]) + (taps[2] + taps[3]);
}

ASH_INLINE fvec turbulence(const noise_row octaves[FLAMES_OCTAVES], int x) {
    return noise_at(&octaves[0], x) + noise_at(&octaves[1], x) + noise_at(&octaves[2], x);
}

ASH_INLINE fvec load_heat(const uint16_t *from) {
    heat_lanes heat;
    memcpy(&heat, from, sizeof heat);
    return fvec_from_ints(__builtin_convertvector(heat, ivec32));
}

// One byte of each word, as a number from -0.5 to 0.5.
ASH_INLINE fvec jitter(uvec32 bytes, int byte) {
    return (fvec_from_ints((ivec32)(bytes >> 8 * byte & 0xFF)) - 127.5f) * (1.0f / 256);
}

ASH_INLINE fvec blend_pair(uvec32 pair, fvec fraction) {
    const fvec left = fvec_from_ints((ivec32)(pair & 0xFFFF));
    return left + (fvec_from_ints((ivec32)(pair >> 16)) - left) * fraction;
}

// The heat at column `across`, `down` rows below this one.
ASH_INLINE fvec sample(const flames_row *row, fvec across, fvec down, bool jittered) {
    across = clamped(across, 0, (float)(row->width - 1));
    down = clamped(down, 1, row->max_rise);
    const ivec32 x = fvec_to_ints(across), y = fvec_to_ints(down);
    const ivec32 index = (y + row->y) * row->stride + x;
    const uvec32 upper_pair = vec_gather_pairs(row->from, index);
    if (jittered) return fvec_from_ints((ivec32)(upper_pair & 0xFFFF));
    const fvec fraction = across - fvec_from_ints(x);
    const fvec upper = blend_pair(upper_pair, fraction);
    const fvec lower = blend_pair(vec_gather_pairs(row->from + row->stride, index), fraction);
    return upper + (lower - upper) * (down - fvec_from_ints(y));
}

ASH_INLINE void advect(const flames_row *row, bool jittered) {
    const uint16_t *below = row->from + (row->y + 1) * row->stride;
    for (int x = 0; x < row->width; x += VEC_WORDS) {
        const fvec cooling_noise = turbulence(row->cooling_noise, x);
        // The exact column is summed first, so that rounding is the same at any vector width.
        fvec across = (fvec)vec_load(lane_numbers) + (float)x - row->wind;
        across += turbulence(row->sway, x);
        fvec down =
            row->rise + load_heat(below + x) * row->buoyancy - cooling_noise * row->noise_drag;
        // The minimum cooling is noisy too, or the tallest flames would have flat tops.
        const fvec fine_noise = 1 + 3 * noise_at(&row->cooling_noise[FLAMES_OCTAVES - 1], x);
        fvec cooling = fvec_max(1 + cooling_noise,
                                fvec_max(fine_noise, fvec_splat(0.4f)) * row->min_cooling_factor);
        if (jittered) {
            const uvec32 bytes = (uvec32)(vec_load(row->randoms.first + 4 * x) ^
                                          vec_load(row->randoms.second + 4 * x));
            across += 0.5f + jitter(bytes, 0);
            down += 0.5f + jitter(bytes, 1) * 2;
            cooling *= 1 + jitter(bytes, 2) * 2;
        }
        fvec heat = sample(row, across, down, jittered);
        heat -= cooling * (row->cooling + heat * row->cooling_per_heat);
        const heat_lanes result =
            __builtin_convertvector(fvec_to_ints(clamped(heat, 0, FLAMES_FULL_HEAT)), heat_lanes);
        memcpy(row->to + x, &result, sizeof result);
    }
}

static bool show(uint8_t *restrict shown, const uint16_t *restrict heat, int width) {
    uint16_t any_heat = 0;
    for (int x = 0; x < width; x++) {
        any_heat |= heat[x];
        shown[x] = (uint8_t)(heat[x] >> 8);
    }
    return any_heat != 0;
}

// Fuel shows hotter than the flames that it gives off, which keeps a shape legible inside them.
static void burn_fuel(const flames_row *row) {
    uint16_t *restrict heat = row->to;
    uint8_t *restrict shown = row->shown;
    const uint8_t *restrict fuel = row->fuel;
    const uint16_t heat_per_fuel = row->heat_per_fuel, source_level = row->source_level;
    const uint16_t fuel_dimming = row->fuel_dimming, flame_brightness = row->flame_brightness;
    const uint16_t max_dimming = 48;
    for (int x = 0, width = row->width; x < width; x++) {
        const uint16_t given = (uint16_t)(fuel[x] * heat_per_fuel);
        const uint16_t fed = heat[x] > given ? heat[x] : given;
        const uint16_t dimming = (uint16_t)(((uint16_t)(fed - heat[x]) >> 4) * fuel_dimming) >> 4;
        const uint16_t fuel_brightness =
            (uint16_t)(255 - (dimming < max_dimming ? dimming : max_dimming));
        const uint16_t behind = (uint16_t)(shown[x] * flame_brightness) >> 8;
        const uint16_t cover = (uint16_t)(fuel[x] * source_level) >> 8;
        heat[x] = fed;
        shown[x] = (uint8_t)((uint16_t)(fuel_brightness * cover + behind * (256 - cover)) >> 8);
    }
}

bool ASH_KERNEL(ash_flames_row)(const flames_row *row) {
    const flames_row copy = *row; // A local copy, so that stores cannot alias it.
    if (row->jittered)
        advect(&copy, true);
    else
        advect(&copy, false);
    const bool warm = show(row->shown, row->to, row->width);
    if (row->fuel) burn_fuel(row);
    return warm || row->fuel;
}
