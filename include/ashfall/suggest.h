// "Did you mean": the library's own errors use it, and so can a host's.
#pragma once

#include "base.h"

/// The one of `names` that `word` is most likely a typo of, or NULL if none is close. Letter case
/// does not count, and entries that are NULL are skipped.
ASH_API const char *ash_suggest(const char *word, const char *const *names, int count);
