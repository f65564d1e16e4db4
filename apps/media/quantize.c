#include "media/quantize.h"

#include "media/fail.h"
#include "media/picture.h"

#include <math.h>
#include <stdlib.h>

enum { ALL_COLORS = 1 << 24, REFINING_ROUNDS = 3 };

bool quantizer_init(quantizer *colors, ash_error *error) {
    *colors = (quantizer){.slots = calloc(ALL_COLORS, sizeof(uint32_t)),
                          .seen = calloc(ALL_COLORS, sizeof(uint32_t))};
    return (colors->slots && colors->seen) || fail_for_memory(error);
}

void quantizer_free(quantizer *colors) {
    free(colors->slots);
    free(colors->seen);
}

void quantizer_count(quantizer *colors, uint32_t rgb, uint32_t pixels) {
    uint32_t *slot = &colors->slots[rgb];
    if (!*slot) colors->seen[colors->seen_count++] = rgb;
    *slot = *slot > UINT32_MAX - pixels ? UINT32_MAX : *slot + pixels;
}

typedef struct moments {
    double weight, sums[3], squares[3];
} moments;

// Less than proportional to its count, so that a wide sky leaves entries for small, bright things.
static void add_color(moments *total, const quantizer *colors, uint32_t rgb) {
    const double root = sqrt(colors->slots[rgb]);
    const double weight = root * sqrt(root);
    total->weight += weight;
    for (int channel = 0; channel < 3; channel++) {
        const double value = channel_of(rgb, channel);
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

/// A stretch of the seen colors that one entry stands for.
typedef struct box {
    int start, end;
    uint32_t mean;
    int widest_channel;
    double cut;   ///< The mean in that channel.
    double error; ///< What cutting there stands to gain; 0 for a single color.
} box;

static box measure(const quantizer *colors, int start, int end) {
    moments total = {0};
    for (int i = start; i < end; i++) add_color(&total, colors, colors->seen[i]);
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
static int partition(uint32_t *seen, const box *part) {
    int middle = part->start;
    for (int i = part->start; i < part->end; i++) {
        const uint32_t rgb = seen[i];
        if (channel_of(rgb, part->widest_channel) >= part->cut) continue;
        seen[i] = seen[middle];
        seen[middle++] = rgb;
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

// With the entry in the low byte of its distance, the search is a minimum, which vectorizes.
static int nearest_entry(const quantizer *colors, uint32_t rgb) {
    int best = INT32_MAX;
    for (int i = 0; i < colors->palette_count; i++) {
        const int candidate = color_distance(rgb, colors->palette[i]) << 8 | i;
        best = candidate < best ? candidate : best;
    }
    return best & 0xFF;
}

// A round of k-means: each entry moves to the middle of the colors that are nearest to it.
static void refine(quantizer *colors) {
    moments totals[MAX_PALETTE_COLORS] = {0};
    for (int i = 0; i < colors->seen_count; i++)
        add_color(&totals[nearest_entry(colors, colors->seen[i])], colors, colors->seen[i]);
    for (int i = 0; i < colors->palette_count; i++)
        if (totals[i].weight > 0) colors->palette[i] = mean_color(&totals[i]);
}

void quantizer_choose(quantizer *colors) {
    if (!colors->seen_count) quantizer_count(colors, 0, 1);
    cut_boxes(colors);
    for (int round = 0; round < REFINING_ROUNDS; round++) refine(colors);
    for (int i = 0; i < colors->seen_count; i++)
        colors->slots[colors->seen[i]] = (uint32_t)nearest_entry(colors, colors->seen[i]);
}
