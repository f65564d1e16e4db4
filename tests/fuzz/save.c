// A save with a few edits, loaded, stepped and painted.
//
// Random bytes would never get past the checksum and zlib. So the input picks one of some good
// saves and changes numbers of its state, bytes of its unpacked sections, or the file itself,
// which may be a journal.
#include "save/save.h"
#include "arrays.h"
#include "chaos.h"
#include "looks.h"

enum { SAMPLES = 8, ROOM = 1 << 19, MOST_EDITS = 4, STATE = 3 };

// Only some saves have a generator or pages.
static const char *const TAGS[] = {"HEAD", "MATS", "GENR", "STAT", "GRID", "PLAN", "PAGE"};

typedef struct section {
    size_t size; // 0 if the save lacks it.
    uint8_t bytes[ROOM];
} section;

// Random play leaves many lists of the state empty, and an empty list has no numbers to change.
static void fill_lists(ash_world *world, uint64_t random) {
    static const ash_command_kind kinds[] = {
        ASH_COMMAND_WELD,       ASH_COMMAND_SPRING,    ASH_COMMAND_SLIDER,
        ASH_COMMAND_MAKE_LIGHT, ASH_COMMAND_BACKDROP,  ASH_COMMAND_SHOOT,
        ASH_COMMAND_STIR,       ASH_COMMAND_LIGHTNING, ASH_COMMAND_BLAST};
    for (size_t i = 0; i < LENGTH(kinds); i++) {
        for (int tries = 0; tries < 8; tries++) {
            chaos_room room;
            const ash_command command = chaos_command(world, kinds[i], &random, &room);
            if (!ash_world_apply(world, &command, NULL)) break;
        }
    }
}

static ash_world *unpack_sample(int trial, section *sections) {
    ash_world_def def = chaos_def(trial);
    def.width = 63 + trial;
    def.height = 47;
    ash_world *const world = chaos_world(&def);
    ash_buffer save = {0};
    REQUIRE(!chaos_run(world, trial, 5 + 9 * trial));
    fill_lists(world, trial);
    // Cells in flight where the world does not run have a list of their own.
    if (trial == 5) REQUIRE(!ash_limit_simulation(world, (ash_region){64, 0, 1, 1}));
    REQUIRE(!ash_world_save(world, &save, NULL));
    const uint8_t *next = (const uint8_t *)save.data + HEAD_SIZE;
    for (size_t i = 0; i < LENGTH(TAGS); i++) {
        if (memcmp(next, TAGS[i], WORD) != 0) continue;
        const uLong packed = load_little(next + WORD, WORD);
        uLongf size = ROOM - MOST_EDITS * 16;
        REQUIRE(uncompress(sections[i].bytes, &size, next + SECTION_HEAD_SIZE, packed) == Z_OK);
        sections[i].size = size;
        next += SECTION_HEAD_SIZE + packed;
    }
    REQUIRE(next + WORD == (const uint8_t *)save.data + save.size);
    ash_buffer_free(&save);
    return world;
}

// Any member of `owner`, or of an item in its lists, which then becomes the owner.
static const ash_member *take_member(choices *from, const ash_record **record, void **owner) {
    const ash_member *all[256];
    int count = 0;
    EACH_MEMBER(member, *record) {
        const bool has_items = member_has_items(member) && member_list(member, *owner).count;
        for (int odds = has_items && *record == &ash_world_record ? 8 : 1; odds > 0; odds--)
            all[count++] = member;
    }
    const ash_member *member = all[take_below(from, count)];
    const ash_list list = member_has_items(member) ? member_list(member, *owner) : (ash_list){0};
    if (!list.count) return member;
    *owner = list.items + take_below(from, (int)list.count) * member->items->size;
    *record = member->items;
    return take_member(from, record, owner);
}

// Spoils `count` members of a world, writes its state, and puts them back.
static void spoil_and_write(choices *from, ash_world *world, int count, section *state) {
    if (count == 0) {
        const char *unloadable;
        const ash_saver saver = {ash_pack_start(&world->def.allocator), world->materials,
                                 &unloadable};
        ash_save_layout(&saver, &ash_world_record);
        ash_save_item(&saver, &ash_world_record, world);
        // It is small enough to be still in the window, unpacked.
        memcpy(state->bytes, saver.out->window, state->size = saver.out->filled);
        ash_buffer nothing = {0};
        ash_pack_finish(saver.out, &nothing, NULL);
        ash_buffer_free(&nothing);
        return;
    }
    void *owner = world;
    const ash_record *record = &ash_world_record;
    const ash_member *member = take_member(from, &record, &owner);
    char kept[ASH_BODY_NAME_SIZE];
    memcpy(kept, member_place(member, owner), member->size);
    // A number that sizes an array stays, or that array would be read past its end.
    const size_t length = array_lengths(record, owner);
    spoil_member(from, member, owner);
    if (array_lengths(record, owner) != length)
        memcpy(member_place(member, owner), kept, member->size);
    spoil_and_write(from, world, count - 1, state);
    memcpy(member_place(member, owner), kept, member->size);
}

static void edit(section *s, choices *from) {
    static const double reals[] = {0, -1, 1e-300, 1e-20, 64, 1e4, 1e6, -1e6, 3e9, 1e30, 1e300};
    if (!s->size) return;
    const int kind = take_below(from, 8);
    const size_t at = take_bytes(from, 3) % s->size;
    const uint8_t value = (uint8_t)take_bytes(from, 1);
    uint8_t *const place = s->bytes + at;
    const double real = reals[value % LENGTH(reals)];
    if (kind == 0) {
        // Makes the number that starts here longer, and so far larger.
        const size_t more = 1 + value % 9;
        memmove(place + more, place, s->size - at);
        memset(place, value | 0x80, more);
        s->size += more;
    } else if (kind == 1 && s->size > 1) {
        memmove(place, place + 1, --s->size - at);
    } else if (kind == 2) {
        memcpy(place, &real, sizeof real);
    } else if (kind == 3) {
        *place = value;
    } else {
        *place = (*place & 0x80) | ((kind < 6 ? value : *place + value % 5 - 2) & 0x7F);
    }
}

// Unpacked, which is the quickest that zlib can do.
static size_t pack(const section *sections, uint8_t *file, size_t room) {
    size_t size = HEAD_SIZE;
    memcpy(file, ASH_SAVE_MAGIC, VERSION_AT);
    store_little(file + VERSION_AT, SAVE_VERSION, WORD);
    for (size_t i = 0; i < LENGTH(TAGS); i++) {
        if (!sections[i].size) continue;
        uLongf packed = room - size - SECTION_HEAD_SIZE - WORD;
        REQUIRE(compress2(file + size + SECTION_HEAD_SIZE, &packed, sections[i].bytes,
                          sections[i].size, Z_NO_COMPRESSION) == Z_OK);
        memcpy(file + size, TAGS[i], WORD);
        store_little(file + size + WORD, packed, WORD);
        size += SECTION_HEAD_SIZE + packed;
    }
    store_little(file + LENGTH_AT, size + WORD, WORD);
    return size + WORD;
}

static void seal(uint8_t *file, size_t size) {
    store_little(file + size - WORD, crc32_z(0, file, size - WORD), WORD);
}

// Makes a save into a journal that holds it in two pieces, and may spoil the list of those.
static size_t wrap_in_journal(choices *from, uint8_t *file, size_t size) {
    memmove(file + HEAD_SIZE, file, size);
    const size_t cut = take_bytes(from, 2) % size;
    uint64_t list[] = {HEAD_SIZE, cut, HEAD_SIZE + cut, size - cut, 2};
    const size_t spoiled = take_below(from, 2 * LENGTH(list));
    if (spoiled < LENGTH(list)) list[spoiled] += (uint64_t)take_int(from);
    size += HEAD_SIZE;
    for (size_t i = 0; i < LENGTH(list); i++, size += WORD)
        store_little(file + size, list[i], WORD);
    store_little(file + VERSION_AT, JOURNAL_VERSION, WORD);
    store_little(file + LENGTH_AT, size += WORD, WORD);
    seal(file, size);
    return size + take_below(from, 2); // With what an unfinished save has added.
}

// In memory of its exact size, so that reading past its end is seen.
static uint8_t *make_file(choices *from, size_t *size) {
    static const int favored[] = {0, 1, 2, 3, 3, 3, 4, 4, 5, 5, 6, 6, 6};
    static section samples[SAMPLES][LENGTH(TAGS)], sections[LENGTH(TAGS)];
    static ash_world *worlds[SAMPLES];
    static uint8_t file[2 * sizeof sections];
    const int sample = take_below(from, SAMPLES), harm = take_below(from, 32);
    if (!worlds[sample]) worlds[sample] = unpack_sample(sample, samples[sample]);
    for (size_t i = 0; i < LENGTH(TAGS); i++)
        memcpy(&sections[i], &samples[sample][i],
               offsetof(section, bytes) + samples[sample][i].size);
    const int edits = 1 + take_below(from, MOST_EDITS);
    if (harm < 16) spoil_and_write(from, worlds[sample], edits, &sections[STATE]);
    for (int i = 0; harm >= 16 && i < edits; i++)
        edit(&sections[favored[take_below(from, LENGTH(favored))]], from);
    *size = pack(sections, file, sizeof file);
    if (harm == 31)
        store_little(file + LENGTH_AT, *size = WORD + take_bytes(from, 2) % *size, WORD);
    if (harm == 30) file[take_bytes(from, 2) % *size] ^= 1 + take_below(from, 255);
    if (harm == 29) file[take_below(from, 2 * HEAD_SIZE)] = take_bytes(from, 1);
    if (harm != 28) seal(file, *size);
    for (int i = 0; i < 2 && take_below(from, 8) == 7; i++)
        *size = wrap_in_journal(from, file, *size);
    return memcpy(malloc(*size), file, *size);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    size_t file_size;
    uint8_t *const file = make_file(&(choices){data, data + size}, &file_size);
    ash_world_def def = ash_default_world_def();
    def.allocator = modest_allocator();
    ash_error error = {0};
    ash_world *const world = ash_world_load(file, file_size, &def, &error);
    free(file);
    if (!world) {
        require_explained(&error);
        return 0;
    }
    // A blast and a line of air wake and cut most of what was loaded.
    if (size % 2) ash_blast(world, 32, 30, 20);
    if (size % 3 == 0) ash_draw(world, ash_line(0, 46, 70, 20, 0), ASH_AIR);
    if (size % 5 < 3) ash_set_focus(world, (float)(size % 5) * 70 - 40, 20, NULL);
    play_out(world, 5, false);
    return 0;
}
