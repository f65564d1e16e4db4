// Down a block's side, the stream function changes only over the rows that are open, and across the
// block it is linear. So it is exactly constant on a floor, and the flow reaches down to that.
#include "currents/contours.h"

#include "base/vec.h"

#include <math.h>

// Rounding the nodes to bytes makes a slope a little steeper.
static const float ROUNDING_ROOM = 1.05f;

// Any slower, and no byte would differ from its neighbor's.
static const float SLOWEST_FLOW = 1.0f / (CONTOUR * BLOCK);

// A row of one block, with 8 bits of fraction.
typedef uint16_t block_row __attribute__((vector_size(2 * BLOCK)));
typedef uint8_t block_bytes __attribute__((vector_size(BLOCK)));

ash_substeps ASH_KERNEL(ash_plan_substeps)(const ash_field *field) {
    const ash_field f = *field;
    const int s = f.stride;
    // Floats that are not negative have the order of their bits.
    int32_t most_bits = 0;
    for (int n = 0; n < f.count; n++) {
        const float left = fabsf(f.u[n]), right = fabsf(f.u[n + 1]);
        const float top = fabsf(f.v[n]), bottom = fabsf(f.v[n + s]);
        // A floor that is higher on one side bends the flow.
        const float rows_left = f.left_aperture[n], rows_right = f.left_aperture[n + 1];
        const float bend =
            left * rows_left * (BLOCK - rows_left) + right * rows_right * (BLOCK - rows_right);
        const float speed =
            (left > right ? left : right) + (top > bottom ? top : bottom) + bend / (BLOCK * BLOCK);
        int32_t bits;
        memcpy(&bits, &speed, sizeof bits);
        bits &= -(f.flags[n] / BLOCK_NEAR_MATTER & 1);
        most_bits = bits > most_bits ? bits : most_bits;
    }
    float fastest;
    memcpy(&fastest, &most_bits, sizeof fastest);
    fastest *= ROUNDING_ROOM;
    if (!(fastest > SLOWEST_FLOW && fastest < INFINITY)) return (ash_substeps){0};
    // Past the limit, the whole region is slowed for this tick.
    if (fastest >= FASTEST_FLOW) return (ash_substeps){FASTEST_FLOW, CONTOUR / fastest};
    const int count = (int)fastest + 1;
    return (ash_substeps){count, CONTOUR / (float)count};
}

// How much of a side's change has happened by each row, in 256ths, for each aperture.
#define SHARE(row, rows) ((row) >= (rows) ? 256 : (row)*256 / ((rows) + !(rows)))
#define RAMP(rows)                                                                                 \
    {                                                                                              \
        0, SHARE(1, rows), SHARE(2, rows), SHARE(3, rows), SHARE(4, rows), SHARE(5, rows),         \
            SHARE(6, rows), SHARE(7, rows)                                                         \
    }
static const uint32_t RAMPS[BLOCK + 1][BLOCK] = {RAMP(0), RAMP(1), RAMP(2), RAMP(3), RAMP(4),
                                                 RAMP(5), RAMP(6), RAMP(7), RAMP(8)};

// A side's values for each row, with 8 bits of fraction. They wrap round.
typedef struct side {
    uint32_t row[BLOCK];
} side;

ASH_INLINE uint32_t node_value(const ash_field *f, float scale, int n) {
    return (uint32_t)(int32_t)(f->stream[n] * scale);
}

ASH_INLINE side side_at(const ash_field *f, float scale, int n) {
    const uint32_t top = node_value(f, scale, n),
                   change = node_value(f, scale, n + f->stride) - top;
    const uint32_t *const ramp = RAMPS[f->left_aperture[n]];
    side values;
    for (int y = 0; y < BLOCK; y++) values.row[y] = top * 256 + 128 + change * ramp[y];
    return values;
}

ASH_INLINE void trace_blocks(const ash_field *f, float scale, int n, int rows,
                             uint8_t (*corners)[CHUNK_WIDTH + BLOCK]) {
    const block_row counting = {0, 1, 2, 3, 4, 5, 6, 7};
    side left = side_at(f, scale, n);
    for (int x = 0; x < CHUNK_WIDTH; x += BLOCK) {
        const side right = side_at(f, scale, ++n);
        for (int y = 0; y < rows; y++) {
            const uint16_t slope = (uint16_t)((right.row[y] - left.row[y]) / BLOCK);
            const block_row row = (counting * slope + (uint16_t)left.row[y]) >> 8;
            const block_bytes bytes = __builtin_convertvector(row, block_bytes);
            memcpy(&corners[y][x], &bytes, sizeof bytes);
        }
        left = right;
    }
    for (int y = 0; y < rows; y++) corners[y][CHUNK_WIDTH] = (uint8_t)(left.row[y] >> 8);
}

bool ASH_KERNEL(ash_trace_contours)(const ash_field *f, float scale, int column, int band,
                                    ash_contours *contours) {
    const int first = field_index(f, column * TILE_BLOCKS, band * BLOCK_ROWS);
    const uint32_t corner = node_value(f, scale, first);
    uint32_t differs = 0;
    for (int row = 0; row <= BLOCK_ROWS; row++)
        for (int i = 0; i <= TILE_BLOCKS; i++)
            differs |= node_value(f, scale, first + row * f->stride + i) ^ corner;
    if (!differs) return false;
    for (int row = 0; row < BLOCK_ROWS; row++)
        trace_blocks(f, scale, first + row * f->stride, BLOCK, contours->corners + row * BLOCK);
    trace_blocks(f, scale, first + BLOCK_ROWS * f->stride, 1, contours->corners + CHUNK_HEIGHT);
    return true;
}
