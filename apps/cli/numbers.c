#include "cli/numbers.h"

#include <stdio.h>

enum { BATCH = 4096, MAX_DIGITS = 5 };

void print_numbers(const uint16_t *numbers, int count, char separator) {
    char text[BATCH * (MAX_DIGITS + 1)];
    for (int start = 0; start < count; start += BATCH) {
        const int end = start + BATCH < count ? start + BATCH : count;
        // Digits come lowest first, so the text is written from its end.
        char *out = text + sizeof text;
        for (int i = end - 1; i >= start; i--) {
            unsigned number = numbers[i];
            for (; number >= 10; number /= 10) *--out = (char)('0' + number % 10);
            *--out = (char)('0' + number);
            *--out = separator;
        }
        if (start == 0) out++;
        fwrite(out, 1, (size_t)(text + sizeof text - out), stdout);
    }
}
