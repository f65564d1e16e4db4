#include "sandbox/message.h"

#include "sandbox/state.h"

#include <stdlib.h>
#include <string.h>

enum { MESSAGE_MS = 3000, ERROR_MS = 9000, MS_PER_LETTER = 30 };

static void set_message(sandbox *box, bool is_error, const char *format, va_list values) {
    char words[sizeof box->message.text]; // The old message may be part of the new.
    vformat_text(words, sizeof words, format, values);
    memcpy(box->message.text, words, strlen(words) + 1);
    box->message.is_error = is_error;
    box->message.is_fresh = true;
    box->news |= SANDBOX_NEW_MESSAGE | SANDBOX_NEW_STATUS;
}

void show_message(sandbox *box, const char *format, ...) {
    va_list values;
    va_start(values, format);
    set_message(box, false, format, values);
    va_end(values);
}

bool show_error(sandbox *box, const char *format, ...) {
    va_list values;
    va_start(values, format);
    set_message(box, true, format, values);
    va_end(values);
    return false;
}

void clear_message(sandbox *box) {
    if (box->message.text[0]) show_message(box, "%s", "");
}

void sandbox_report_error(sandbox *box, const char *words) {
    show_error(box, "%s", words);
}

void *allocate(sandbox *box, size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) show_error(box, OUT_OF_MEMORY);
    return memory;
}

// A message's time starts with the first frame that shows it.
void expire_message(sandbox *box) {
    if (box->message.is_fresh) {
        box->message.until = box->clock.now + (box->message.is_error ? ERROR_MS : MESSAGE_MS) +
                             (double)strlen(box->message.text) * MS_PER_LETTER;
    } else if (box->clock.now >= box->message.until) {
        clear_message(box);
    }
    box->message.is_fresh = false;
}
