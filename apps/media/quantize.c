#include "media/quantize.h"

#include "media/fail.h"
#include "media/picture.h"

#include <math.h>
#include <stdlib.h>

enum { ALL_COLORS = 1 << 24, REFINING_ROUNDS = 3 };

bool quantizer_init(quantizer *colors, ash_error *error) {
    *colors = (quantizer){.slots = calloc(ALL_COLORS, sizeof(uint32_t)),
                          .seen = calloc(ALL_COLORS, sizeof(seen_color))};
    return (colors->slots && colors->seen) || fail_for_memory(error);
}

void quantizer_free(quantizer *colors) {
    free(colors->slots);
    free(colors->seen);
}

void quantizer_count(quantizer *colors, uint32_t rgb, uint32_t pixels) {
    uint32_t *slot = &colors->slots[rgb];
    if (!*slot) colors->seen[colors->seen_count++].rgb = rgb;
    *slot = *slot > UINT32_MAX - pixels ? UINT32_MAX : *slot + pixels;
}

typedef struct moments {
    double weight, sums[3], squares[3];
} moments;

static void add_color(moments *total, seen_color color) {
    const double weight = color.weight;
    total->weight += weight;
    for (int channel = 0; channel < 3; channel++) {
        const double value = channel_of(color.rgb, channel);
        total->sums[channel] += weight * value;
        total->squares[channel] += weight * value * value;
    }
}

static uint32_t mean_color(const moments *total) {
    uint32_t rgb = 0;
    for (int channel = 0; channel < 3; channel++)
        rgb = rgb << 8 | (uint32_t)lround(total->sums[channel] / total->weight);
    return rgb;
}

/// A range of `seen` that one palette entry represents.
typedef struct box {
    int start, end;
    uint32_t mean;
    int widest_channel;
    double cut;   ///< The mean in that channel.
    double error; ///< The weighted squared error in that channel; 0 for a single color.
} box;

static box measure(const quantizer *colors, int start, int end) {
    moments total = {0};
    for (int i = start; i < end; i++) add_color(&total, colors->seen[i]);
    box result = {.start = start, .end = end, .mean = mean_color(&total)};
    for (int channel = 0; channel < 3 && end - start > 1; channel++) {
        const double mean = total.sums[channel] / total.weight;
        const double error =
            channel_weight(channel) * (total.squares[channel] - mean * total.sums[channel]);
        if (error <= result.error) continue;
        result.widest_channel = channel;
        result.cut = mean;
        result.error = error;
    }
    return result;
}

// Moves the colors below the cut to the front, and returns where the others start.
static int partition(seen_color *seen, const box *part) {
    int middle = part->start;
    for (int i = part->start; i < part->end; i++) {
        const seen_color color = seen[i];
        if (channel_of(color.rgb, part->widest_channel) >= part->cut) continue;
        seen[i] = seen[middle];
        seen[middle++] = color;
    }
    return middle;
}

// Cuts the box with the largest error in two, until the palette is full or every color has its own.
static void cut_boxes(quantizer *colors) {
    box boxes[MAX_PALETTE_COLORS] = {measure(colors, 0, colors->seen_count)};
    int count = 1;
    for (; count < MAX_PALETTE_COLORS; count++) {
        box *worst = boxes;
        for (int i = 1; i < count; i++)
            if (boxes[i].error > worst->error) worst = &boxes[i];
        if (worst->error <= 0) break;
        const int middle = partition(colors->seen, worst);
        boxes[count] = measure(colors, middle, worst->end);
        *worst = measure(colors, worst->start, middle);
    }
    colors->palette_count = count;
    for (int i = 0; i < count; i++) colors->palette[i] = boxes[i].mean;
}

// The palette sorted by brightness. A search for the nearest entry goes outwards from the color's
// own brightness, and stops where that difference alone rules out anything nearer.
typedef struct sorted_palette {
    int count;
    struct sorted_color {
        int brightness, entry;
        uint32_t rgb;
    } colors[MAX_PALETTE_COLORS];
    uint8_t first_from[MAX_BRIGHTNESS + 1]; ///< The first index at least this bright, or `count`.
} sorted_palette;

static int compare_brightness(const void *a, const void *b) {
    const struct sorted_color *first = a, *second = b;
    const int difference = first->brightness - second->brightness;
    return difference ? difference : first->entry - second->entry;
}

static void sort_palette(sorted_palette *sorted, const quantizer *colors) {
    sorted->count = colors->palette_count;
    for (int i = 0; i < sorted->count; i++)
        sorted->colors[i] =
            (struct sorted_color){brightness_of(colors->palette[i]), i, colors->palette[i]};
    qsort(sorted->colors, (size_t)sorted->count, sizeof *sorted->colors, compare_brightness);
    for (int brightness = 0, i = 0; brightness <= MAX_BRIGHTNESS; brightness++) {
        while (i < sorted->count && sorted->colors[i].brightness < brightness) i++;
        sorted->first_from[brightness] = (uint8_t)i;
    }
}

static int nearest_entry(const sorted_palette *sorted, uint32_t rgb) {
    const int brightness = brightness_of(rgb);
    int best = INT32_MAX; // The distance << 8, plus the entry.
    for (int direction = -1; direction <= 1; direction += 2) {
        for (int i = sorted->first_from[brightness] - (direction < 0); i >= 0 && i < sorted->count;
             i += direction) {
            const struct sorted_color *color = &sorted->colors[i];
            const int gap = color->brightness - brightness;
            if (gap * gap > TOTAL_WEIGHT * (best >> 8)) break;
            const int candidate = color_distance(rgb, color->rgb) << 8 | color->entry;
            best = candidate < best ? candidate : best;
        }
    }
    return best & 0xFF;
}

// A round of k-means: each entry moves to the middle of the colors that are nearest to it.
static void refine(quantizer *colors) {
    sorted_palette sorted;
    sort_palette(&sorted, colors);
    moments totals[MAX_PALETTE_COLORS] = {0};
    for (int i = 0; i < colors->seen_count; i++)
        add_color(&totals[nearest_entry(&sorted, colors->seen[i].rgb)], colors->seen[i]);
    for (int i = 0; i < colors->palette_count; i++)
        if (totals[i].weight > 0) colors->palette[i] = mean_color(&totals[i]);
}

void quantizer_choose(quantizer *colors) {
    if (!colors->seen_count) quantizer_count(colors, 0, 1);
    seen_color *const end = colors->seen + colors->seen_count;
    for (seen_color *color = colors->seen; color < end; color++) {
        // The count to the power 3/4, so that a wide sky leaves entries for small, bright things.
        const double root = sqrt(colors->slots[color->rgb]);
        color->weight = (float)(root * sqrt(root));
    }
    cut_boxes(colors);
    for (int round = 0; round < REFINING_ROUNDS; round++) refine(colors);
    sorted_palette sorted;
    sort_palette(&sorted, colors);
    for (const seen_color *color = colors->seen; color < end; color++)
        colors->slots[color->rgb] = (uint32_t)nearest_entry(&sorted, color->rgb);
}
