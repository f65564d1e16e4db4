#include "save/journal.h"

#include "base/replace.h"

#include <errno.h>
#include <string.h>

// In the list, a piece is a word for its offset and one for its size.
enum { PIECE_SIZE = 2 * WORD, TAIL_SIZE = 2 * WORD, FREE_WASTE = 1 << 20 };

static bool has_word(FILE *file, uint32_t offset, uint32_t wanted) {
    uint8_t word[WORD];
    return fseek(file, (long)offset, SEEK_SET) == 0 && fread(word, WORD, 1, file) == 1 &&
           load_little(word, WORD) == wanted;
}

// Writing the file afresh once half of it is out of date at most doubles the cost of each save.
FILE *ash_journal_reopen(const ash_journal *journal, const char *path) {
    if (!journal->size || journal->size > 2 * (uint64_t)journal->save_size + FREE_WASTE ||
        journal->size > ASH_MAX_SAVE_SIZE / 2)
        return NULL;
    FILE *const file = ash_open_in_place(path);
    if (!file) return NULL;
    if (has_word(file, LENGTH_AT, journal->size) &&
        has_word(file, journal->size - WORD, journal->crc))
        return file;
    fclose(file);
    return NULL;
}

// Neither this nor the stream stops at a failure, so it is checked for once.
typedef struct appender {
    FILE *file;
    uint64_t size;
    uLong body_crc;
    const ash_allocator *allocator;
    ASH_ARRAY(uint32_t) pieces;
    int failure; // An errno.
} appender;

static uint32_t append(appender *a, const void *bytes, size_t size) {
    if (size > ASH_MAX_SAVE_SIZE - a->size) a->failure = EFBIG;
    if (!a->failure && fwrite(bytes, 1, size, a->file) != size) a->failure = errno;
    a->body_crc = crc32_z(a->body_crc, bytes, size);
    a->size += size;
    return (uint32_t)(a->size - size);
}

static void append_word(appender *a, uint64_t value) {
    uint8_t word[WORD];
    store_little(word, value, WORD);
    append(a, word, WORD);
}

static void list_piece(appender *a, uint32_t offset, size_t size) {
    const size_t count = a->pieces.count;
    if (!size) return;
    if (count && a->pieces.items[count - 2] + a->pieces.items[count - 1] == offset) {
        a->pieces.items[count - 1] += (uint32_t)size;
    } else if (ASH_RESERVE(a->allocator, &a->pieces, 2)) {
        a->pieces.items[a->pieces.count++] = offset;
        a->pieces.items[a->pieces.count++] = (uint32_t)size;
    } else {
        a->failure = ENOMEM;
    }
}

static void append_pieces(appender *a, const ash_buffer *rest, ash_save_parts *parts) {
    size_t at = 0;
    for (size_t i = 0; i < parts->now.count; i++) {
        ash_save_part *const part = &parts->now.items[i];
        list_piece(a, append(a, rest->data + at, part->at - at), part->at - at);
        if (!part->offset) part->offset = append(a, part->bytes, part->size);
        list_piece(a, part->offset, part->size);
        at = part->at;
        ash_release(&parts->allocator, part->bytes);
        part->bytes = NULL;
    }
    list_piece(a, append(a, rest->data + at, rest->size - at), rest->size - at);
    for (size_t i = 0; i < a->pieces.count; i++) append_word(a, a->pieces.items[i]);
    append_word(a, a->pieces.count / 2);
    ash_release(a->allocator, a->pieces.items);
}

// Closes the file. Returns 0, or an errno.
static int add_save(ash_journal *journal, FILE *file, const ash_buffer *rest,
                    ash_save_parts *parts) {
    appender a = {.file = file,
                  .size = journal->size ? journal->size : HEAD_SIZE,
                  .body_crc = journal->body_crc,
                  .allocator = &parts->allocator};
    if (fseek(file, (long)a.size, SEEK_SET) != 0) a.failure = errno;
    append_pieces(&a, rest, parts);
    uint8_t head[HEAD_SIZE] = ASH_SAVE_MAGIC;
    store_little(head + VERSION_AT, JOURNAL_VERSION, WORD);
    store_little(head + LENGTH_AT, a.size + WORD, WORD);
    const uLong crc =
        crc32_combine(crc32_z(0, head, HEAD_SIZE), a.body_crc, (z_off_t)(a.size - HEAD_SIZE));
    append_word(&a, crc);
    // A new file counts only once it is renamed, so its head need not wait for the rest.
    if (!a.failure && (!ash_flush_file(file, journal->size) || fseek(file, 0, SEEK_SET) != 0 ||
                       fwrite(head, HEAD_SIZE, 1, file) != 1))
        a.failure = errno;
    if (!ash_staging_close(file, !a.failure) && !a.failure) a.failure = errno;
    *journal = (ash_journal){(uint32_t)a.size,
                             (uint32_t)load_little((const uint8_t *)rest->data + LENGTH_AT, WORD),
                             (uint32_t)crc, (uint32_t)a.body_crc};
    return a.failure;
}

ash_status ash_journal_write(ash_journal *journal, FILE *file, const char *path,
                             const ash_buffer *rest, ash_save_parts *parts, ash_error *error) {
    ash_staging files = {0};
    const char *cause = NULL;
    if (!file) {
        *journal = (ash_journal){0};
        file = ash_staging_open(&files, path, &cause);
    }
    int failure = file ? add_save(journal, file, rest, parts) : 0;
    if (file && !failure && !ash_staging_commit(&files)) failure = errno;
    ash_staging_free(&files);
    if (file && !failure) return ASH_OK;
    *journal = (ash_journal){0};
    if (failure == ENOMEM) return ash_fail_memory(error);
    return ash_fail(error, ASH_ERROR_FILE, "cannot write \"%s\": %s", path,
                    file ? strerror(failure) : cause);
}

size_t ash_journal_size(const uint8_t *file, size_t size) {
    if (size < HEAD_SIZE || load_little(file + VERSION_AT, WORD) != JOURNAL_VERSION) return size;
    const uint64_t stated = load_little(file + LENGTH_AT, WORD);
    return stated >= HEAD_SIZE && stated < size ? (size_t)stated : size;
}

// Copies the pieces, unless `save` is NULL. Returns their size, or 0 if the list is not valid.
static size_t join(const uint8_t *file, size_t size, uint8_t *save) {
    if (size < HEAD_SIZE + TAIL_SIZE) return 0;
    const uint8_t *const tail = file + size - TAIL_SIZE;
    const uint64_t count = load_little(tail, WORD);
    if (count > (size - HEAD_SIZE - TAIL_SIZE) / PIECE_SIZE) return 0;
    size_t total = 0;
    for (const uint8_t *piece = tail - count * PIECE_SIZE; piece < tail; piece += PIECE_SIZE) {
        const uint64_t offset = load_little(piece, WORD), length = load_little(piece + WORD, WORD);
        if (offset + length > size || total + length > size) return 0;
        if (save) memcpy(save + total, file + offset, (size_t)length);
        total += (size_t)length;
    }
    return total;
}

uint8_t *ash_journal_join(ash_unpacker *in, const uint8_t *file, size_t *size) {
    const size_t total = join(file, *size, NULL);
    if (!total) ash_unpack_refuse(in, "its list of pieces does not fit it");
    uint8_t *const save = total ? ash_allocate(&in->allocator, total, 1) : NULL;
    if (!save) ash_unpack_fail_memory(in);
    if (save) *size = join(file, *size, save);
    return save;
}
