// Down a block's side, the stream function changes only over the rows that are open, and across the
// block it is linear. So it is exactly constant on a floor, and the flow reaches down to that.
#include "currents/contours.h"

#include "rules/lanes.h"

#include <math.h>

// The values have 16 bits, and wrap round. A contour is 16 at the nodes, and each of the two
// interpolations multiplies that by BLOCK.
enum { NODE_STEPS = 16, FRACTION_BITS = 10 };

// Floats that are not negative have the order of their bits.
ASH_INLINE int32_t speed_bits(const ash_field *f, int n) {
    const float left = fabsf(f->u[n]), right = fabsf(f->u[n + 1]);
    const float top = fabsf(f->v[n]), bottom = fabsf(f->v[n + f->stride]);
    // A floor that is higher on one side bends the flow.
    const float rows_left = f->left_aperture[n], rows_right = f->left_aperture[n + 1];
    const float bend =
        left * rows_left * (BLOCK - rows_left) + right * rows_right * (BLOCK - rows_right);
    const float speed = larger(left, right) + larger(top, bottom) + bend / (BLOCK * BLOCK);
    int32_t bits;
    memcpy(&bits, &speed, sizeof bits);
    return bits;
}

float ASH_KERNEL(ash_find_speeds)(const ash_field *field) {
    const ash_field f = *field;
    int32_t *const speeds = (int32_t *)f.direction, top_bits = 0;
    ASH_INDEPENDENT
    for (int n = 0; n < f.count; n++) {
        speeds[n] = speed_bits(&f, n);
        top_bits = max_int(top_bits, speeds[n] & -(f.flags[n] / BLOCK_NEAR_MATTER & 1));
    }
    float *chunk_speed = f.chunk_speeds, top;
    for (int row = f.blocks.top; row <= f.blocks.bottom; row += BLOCK_ROWS) {
        for (int column = f.blocks.left; column <= f.blocks.right; column += TILE_BLOCKS) {
            const int32_t *const own = speeds + field_index(&f, column, row);
            int32_t bits = 0;
            for (int i = 0; i < TILE_BLOCKS; i++)
                bits = max_int(bits, max_int(own[i], own[i + f.stride]));
            memcpy(chunk_speed++, &bits, sizeof bits);
        }
    }
    memcpy(&top, &top_bits, sizeof top);
    return top;
}

void ASH_KERNEL(ash_round_stream)(const ash_field *field, float scale) {
    const ash_field f = *field;
    ASH_INDEPENDENT
    for (int n = 0; n < f.count; n++) {
        const int32_t top = (int32_t)(f.stream[n] * (scale * NODE_STEPS));
        const int32_t bottom = (int32_t)(f.stream[n + f.stride] * (scale * NODE_STEPS));
        const float change = (int16_t)((uint32_t)bottom - (uint32_t)top);
        f.heights[n] = (uint16_t)((uint32_t)top * BLOCK);
        f.slopes[n] = (uint16_t)(int32_t)(change * BLOCK / larger(f.left_aperture[n], 1));
    }
}

bool ASH_KERNEL(ash_has_contours)(const ash_field *f, int column, int band) {
    const uint16_t *const heights =
        f->heights + field_index(f, column * TILE_BLOCKS, band * BLOCK_ROWS);
    int differs = 0;
    for (int row = 0; row <= BLOCK_ROWS; row++)
        for (int i = 0; i <= TILE_BLOCKS; i++) differs |= heights[row * f->stride + i] ^ *heights;
    return differs;
}

// The left sides of a chunk's blocks in one row, and the next. Each value is there four times,
// which fills the lanes of its block.
typedef struct sides {
    uint64_t top[TILE_BLOCKS + 1], slope[TILE_BLOCKS + 1], rows[TILE_BLOCKS + 1];
} sides;

// Some blocks' sides, on the way down them.
typedef struct side_walk {
    uvec16 value, slope, bottom;
    vec rows;
} side_walk;

ASH_INLINE side_walk walk_from(const sides *s, int block) {
    return (side_walk){(uvec16)vec_load(s->top + block), (uvec16)vec_load(s->slope + block),
                       (uvec16)vec_load(s[1].top + block), vec_load(s->rows + block)};
}

ASH_INLINE void walk_to(side_walk *w, int row) {
    w->value =
        (uvec16)vec_select(vec_over(w->rows, row), (vec)(w->value + w->slope), (vec)w->bottom);
}

// A lane of 16 bits works out two corners.
ASH_INLINE vec corners_between(uvec16 left, uvec16 right, uint16_t phase, uint16_t spacing) {
    typedef uint64_t words __attribute__((vector_size(VEC_LANES)));
    const uvec16 columns = (uvec16)((words){0} + 0x0006000400020000u);
    const uvec16 slope = (right - left) * spacing;
    const uvec16 even = (left * BLOCK + phase) * spacing + slope * columns;
    return (vec)(even >> 8 | ((even + slope) & 0xFF00)) & CONTOUR_BITS;
}

void ASH_KERNEL(ash_trace_contours)(const ash_field *f, int column, int band, int passes,
                                    int substep, ash_contours *contours) {
    // In this order, substeps that follow each other have the contours of one longer pass.
    static const uint8_t REMAINDERS[FASTEST_FLOW] = {0, 8, 4, 12, 2, 10, 6, 14,
                                                     1, 9, 5, 13, 3, 11, 7, 15};
    // Steps of the golden ratio spread the ticks' contours evenly between each other.
    const int fraction = (uint16_t)((uint64_t)f->tick * 40503) >> (16 - FRACTION_BITS);
    const uint16_t phase = (uint16_t)(fraction + (REMAINDERS[substep] << FRACTION_BITS));
    const uint16_t spacing = (uint16_t)(FASTEST_FLOW / passes);
    sides s[BLOCK_ROWS + 1];
    for (int row = 0; row <= BLOCK_ROWS; row++) {
        const int n = field_index(f, column * TILE_BLOCKS, band * BLOCK_ROWS + row);
        for (int i = 0; i <= TILE_BLOCKS; i++) {
            s[row].top[i] = f->heights[n + i] * (uint64_t)0x0001000100010001u;
            if (row == BLOCK_ROWS) continue;
            s[row].slope[i] = f->slopes[n + i] * (uint64_t)0x0001000100010001u;
            s[row].rows[i] = f->left_aperture[n + i] * (uint64_t)0x0101010101010101u;
        }
    }
    for (int x = 0; x < CHUNK_WIDTH; x += VEC_LANES) {
        for (int row = 0; row < BLOCK_ROWS; row++) {
            side_walk left = walk_from(&s[row], x / BLOCK),
                      right = walk_from(&s[row], x / BLOCK + 1);
            for (int y = 0; y < BLOCK + row; y++) {
                uint8_t *const corners = &contours->corners[row * BLOCK + y][x];
                vec_store(corners, corners_between(left.value, right.value, phase, spacing));
                const int last = (right.value[VEC_LANES / 2 - 1] * BLOCK + phase) & UINT16_MAX;
                corners[VEC_LANES] = (uint8_t)(last * spacing >> 8 & CONTOUR_BITS);
                walk_to(&left, y + 1);
                walk_to(&right, y + 1);
            }
        }
    }
}
