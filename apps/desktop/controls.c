// Controls for the sandbox's values, which both the bars and the panel have.
#include "desktop/app.h"

#include <math.h>

void value_switch(app *a, rect r, const char *label, sandbox_value value) {
    if (ui_switch(&a->ui, r, label, get(a, value))) sandbox_set(a->box, value, !get(a, value));
}

// The slider snaps to eighths, so that no wind is easy to find again.
void wind_slider(app *a, rect r) {
    const float wind = (float)sandbox_get(a->box, SANDBOX_WIND);
    float share = (wind + 1) / 2;
    if (!ui_slider(&a->ui, r, &share, 0.5F)) return;
    const float wanted = roundf((share * 2 - 1) * 8) / 8;
    if (fabsf(wanted - wind) > 0.01F) sandbox_set(a->box, SANDBOX_WIND, wanted);
}
