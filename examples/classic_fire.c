// A classic fire inside your own buffer, which here is then printed to the terminal.
#include <ashfall/fire.h>

#include <stdio.h>

enum { SCREEN_WIDTH = 78, SCREEN_HEIGHT = 40, LEFT = 4, TOP = 2 };

static uint8_t screen[SCREEN_HEIGHT][SCREEN_WIDTH][4]; // Red, green, blue and alpha.

// Each character is two pixels, one above the other.
static void print_screen(void) {
    for (int y = 0; y < SCREEN_HEIGHT; y += 2) {
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            const uint8_t *upper = screen[y][x], *lower = screen[y + 1][x];
            printf("\033[38;2;%d;%d;%d;48;2;%d;%d;%dm▀", upper[0], upper[1], upper[2], lower[0],
                   lower[1], lower[2]);
        }
        puts("\033[0m");
    }
}

int main(void) {
    ash_fire_def def = ash_default_fire_def();
    def.width = SCREEN_WIDTH - 2 * LEFT;
    def.height = SCREEN_HEIGHT - 2 * TOP;
    def.wind = 0.2F;
    ash_error error;
    ash_fire *fire = ash_fire_create(&def, &error);
    if (!fire) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    ash_fire_settle(fire); // Otherwise it starts cold.

    // A game does this once a frame. The stride is the screen's, so the fire fills a part of it.
    ash_fire_step(fire);
    const ash_status status =
        ash_fire_paint(fire, ASH_FIRE_OPAQUE, screen[TOP][LEFT], sizeof screen[0]);

    print_screen();
    ash_fire_destroy(fire);
    return status == ASH_OK ? 0 : 1;
}
