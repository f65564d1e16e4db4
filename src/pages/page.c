#include "pages/page.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static const uint64_t ONES = 0x0101010101010101u;

uint64_t ash_page_hash(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}

static uint64_t word_at(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// TAG_SHADE in each of eight cells that is not air.
static uint64_t shade_mask(const ash_page_cells *cells, int at) {
    const uint64_t ranks = word_at(cells->plane[PLANE_RANK] + at);
    return ((((ranks & 127 * ONES) + 127 * ONES) | ranks) >> 7 & ONES) * TAG_SHADE;
}

static int find_kind(ash_page_packer *packer, ash_packed_page *head, ash_grid_cell cell) {
    uint64_t key = 0;
    for (int p = 0; p < PLANE_COUNT; p++) key = (key + cell.plane[p]) * 0x9E3779B97F4A7C15u;
    for (size_t slot = (size_t)(key >> 40);; slot++) {
        uint16_t *const entry = &packer->table[slot % ASH_COUNT_OF(packer->table)];
        if (!*entry) {
            packer->kinds[head->kinds++] = cell;
            *entry = (uint16_t)head->kinds;
        }
        if (!memcmp(&packer->kinds[*entry - 1], &cell, sizeof cell)) return *entry - 1;
    }
}

static void add_run(ash_page_packer *packer, ash_packed_page *head, const ash_page_cells *cells,
                    int first, int last) {
    ash_grid_cell cell;
    for (int p = 0; p < PLANE_COUNT; p++) cell.plane[p] = cells->plane[p][first];
    cell.plane[PLANE_TAG] &= (uint8_t)~TAG_SHADE;
    const int bits = find_kind(packer, head, cell) | (last - first) << 12;
    packer->runs[head->runs++] =
        (ash_page_run){{(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16)}};
}

// A byte for each of eight cells, which is not zero where the cell before it is of another kind.
static uint64_t run_starts(const ash_page_cells *cells, int at) {
    uint64_t starts = 0;
    for (int p = 0; p < PLANE_COUNT; p++) {
        const uint8_t *const these = cells->plane[p] + at;
        const uint64_t before = at ? word_at(these - 1) : word_at(these) << 8 | *these;
        starts |= (word_at(these) ^ before) & (p == PLANE_TAG ? ~(TAG_SHADE * ONES) : UINT64_MAX);
    }
    return starts;
}

static void find_runs(ash_page_packer *packer, ash_packed_page *head, const ash_page_cells *cells) {
    memset(packer->table, 0, sizeof packer->table);
    int first = 0;
    for (int at = 0; at < PAGE_AREA; at += 8) {
        uint64_t starts = run_starts(cells, at);
        for (int next = at; starts; starts >>= 8, next++) {
            if (!(starts & 0xFF)) continue;
            add_run(packer, head, cells, first, next - 1);
            first = next;
        }
    }
    add_run(packer, head, cells, first, PAGE_AREA - 1);
}

// Keeps how a row's shades differ from page_shades. False if they do not.
static bool pack_shades(const ash_page_cells *cells, int at, int x, int y, uint8_t *kept) {
    uint64_t words[SHADE_ROW_SIZE / 8] = {0}, any = 0;
    for (int i = 0; i < PAGE_SIDE; i += 8) {
        const uint64_t shades = word_at(cells->plane[PLANE_TAG] + at + i) ^ page_shades(x + i, y);
        any |= words[i / 16] |= (shades & shade_mask(cells, at + i)) << (i & 8) / 2;
    }
    memcpy(kept, words, sizeof words);
    return any;
}

ash_block *ash_page_pack(const ash_page_cells *cells, int column, int row, ash_page_packer *packer,
                         ash_block_heap *heap) {
    ash_packed_page head = {0};
    find_runs(packer, &head, cells);
    size_t shaded = 0;
    for (int y = 0; y < PAGE_SIDE; y++) {
        if (!pack_shades(cells, y * PAGE_SIDE, column * PAGE_SIDE, row * PAGE_SIDE + y,
                         packer->shades[shaded]))
            continue;
        head.shaded_rows |= (uint64_t)1 << y;
        shaded++;
    }
    ash_block *const block = ash_block_make(heap, 0, packed_size(&head));
    if (!block) return NULL;
    const ash_packed_page *packed = memcpy(block_bytes(block), &head, sizeof head);
    memcpy(packed_kinds(packed), packer->kinds, head.kinds * sizeof *packer->kinds);
    memcpy(packed_runs(packed), packer->runs, head.runs * sizeof *packer->runs);
    memcpy(packed_shades(packed), packer->shades, shaded * SHADE_ROW_SIZE);
    return block;
}

static void unpack_plane(const ash_packed_page *packed, int plane, uint8_t *bytes) {
    const ash_grid_cell *kinds = packed_kinds(packed);
    const ash_page_run *runs = packed_runs(packed);
    const uint8_t common = kinds[0].plane[plane];
    memset(bytes, common, PAGE_AREA);
    bool varies = false;
    for (uint32_t i = 1; i < packed->kinds; i++) varies |= kinds[i].plane[plane] != common;
    for (uint32_t i = 0; varies && i < packed->runs; bytes += run_length(runs[i++])) {
        const uint8_t value = kinds[run_kind(runs[i])].plane[plane];
        if (value != common) memset(bytes, value, (size_t)run_length(runs[i]));
    }
}

void ash_page_unpack(const ash_packed_page *packed, int column, int row, ash_page_cells *cells) {
    for (int p = 0; p < PLANE_COUNT; p++) unpack_plane(packed, p, cells->plane[p]);
    const uint8_t *kept = packed_shades(packed);
    for (int y = 0; y < PAGE_SIDE; y++) {
        const bool shaded = packed->shaded_rows >> y & 1;
        for (int x = 0, at = y * PAGE_SIDE; x < PAGE_SIDE; x += 8, at += 8) {
            uint64_t shades = page_shades(column * PAGE_SIDE + x, row * PAGE_SIDE + y);
            if (shaded) shades ^= word_at(kept + (x & ~15) / 2) >> (x & 8) / 2;
            const uint64_t tags =
                word_at(cells->plane[PLANE_TAG] + at) | (shades & shade_mask(cells, at));
            memcpy(cells->plane[PLANE_TAG] + at, &tags, sizeof tags);
        }
        if (shaded) kept += SHADE_ROW_SIZE;
    }
}

bool ash_packed_page_is_sound(const ash_packed_page *packed) {
    int covered = 0;
    for (uint32_t i = 0; i < packed->runs && covered <= PAGE_AREA; i++) {
        if ((uint32_t)run_kind(packed_runs(packed)[i]) >= packed->kinds) return false;
        covered += run_length(packed_runs(packed)[i]);
    }
    return covered == PAGE_AREA;
}
