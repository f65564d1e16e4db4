#include "sandbox/document.h"

#include <stdlib.h>

document *document_retain(document *d) {
    d->references++;
    return d;
}

void document_release(document *d) {
    if (d && !--d->references) free(d);
}
