// A small game: dig and burn your way out of a cave, to the flag on the right.
// A and D walk, Space jumps, the left button digs, the right one throws fire, and R starts again.
#include <ashfall/ashfall.h>

#include <SDL.h>
#include <math.h>
#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 180, SCALE = 3, EXIT_X = 295, SHOVEL_REACH = 4, TORCH_REACH = 30 };

static const char LEVEL[] = "size: [320, 180]\n"
                            "draw:\n"
                            "  - {material: stone, rect: [0, 120, 320, 60]}\n"
                            "  - {material: stone, line: [0, 70, 190, 105], thickness: 150}\n"
                            "  - {material: soil, line: [35, 130, 125, 122], thickness: 56}\n"
                            "  - {material: sand, circle: [88, 102, 9]}\n"
                            "  - {material: air, line: [28, 134, 42, 134], thickness: 32}\n"
                            "  - {material: air, line: [145, 112, 190, 108], thickness: 52}\n"
                            "  - {material: air, line: [190, 110, 320, 107], thickness: 26}\n"
                            "  - {material: water, line: [142, 138, 158, 138], thickness: 16}\n"
                            "  - {material: air, rect: [132, 126, 38, 11]}\n"
                            "  - {material: wood, rect: [218, 92, 3, 32], only_air: true}\n"
                            "  - {material: oil, rect: [221, 114, 16, 10], only_air: true}\n"
                            "  - {material: wood, rect: [237, 92, 3, 32], only_air: true}\n"
                            "  - {material: wood, rect: [178, 110, 9, 9], body: crate}\n"
                            "  - {material: wall, rect: [303, 100, 1, 22]}\n"
                            "  - {material: gold, rect: [304, 100, 8, 5]}\n"
                            "  - {character: hero, at: [30, 148]}\n";

typedef struct game {
    ash_world *world;
    ash_character hero;
    long long dug;
    const char *ending; // NULL while it is being played.
} game;

static void require(bool done, const char *cause) {
    if (done) return;
    fprintf(stderr, "cave: %s\n", cause);
    exit(1);
}

static game start(void) {
    ash_error error;
    ash_scene *scene = ash_scene_load_text(LEVEL, sizeof LEVEL - 1, "level", NULL, NULL, &error);
    require(scene, error.message);
    ash_world *world = ash_scene_start(scene, NULL, &error);
    require(world, error.message);
    ash_scene_destroy(scene);
    return (game){.world = world, .hero = ash_character_named(world, "hero")};
}

static void use_tools(game *g, const ash_character_info *hero) {
    int pointer_x, pointer_y;
    const Uint32 buttons = SDL_GetMouseState(&pointer_x, &pointer_y);
    const float x = hero->x, y = hero->y - (float)hero->height / 2;
    const float angle = atan2f((float)pointer_y / SCALE - y, (float)pointer_x / SCALE - x);
    const float dx = cosf(angle), dy = sinf(angle);
    if (buttons & SDL_BUTTON_LMASK && ash_world_tick(g->world) % 6 == 0) {
        const ash_material soft[] = {ash_material_named(g->world, "soil"),
                                     ash_material_named(g->world, "sand")};
        ash_filter filter = ash_default_filter(ASH_MATCH_FIRM);
        filter.materials = soft;
        filter.material_count = 2;
        const ash_shape bite =
            ash_circle((int)(x + dx * SHOVEL_REACH), (int)(y - 1 + dy * SHOVEL_REACH), 7);
        g->dug += ash_dig(g->world, bite, &filter, NULL);
    }
    if (buttons & SDL_BUTTON_RMASK) { // The flame stops at the first thing in its way.
        const ash_ray_hit hit =
            ash_world_cast_ray(g->world, x, y, x + dx * TORCH_REACH, y + dy * TORCH_REACH, NULL);
        const float reach = hit.hit ? hit.distance : TORCH_REACH;
        ash_ignite(g->world, ash_circle((int)(x + dx * reach), (int)(y + dy * reach), 3));
    }
}

static void play_tick(game *g) {
    const ash_character_info hero = ash_character_get(g->world, g->hero);
    if (!g->ending && hero.health == 0) g->ending = "You died. R starts again.";
    if (!g->ending && hero.x > EXIT_X) g->ending = "You are free! R starts again.";

    ash_character_input input = {0};
    if (!g->ending) {
        const Uint8 *keys = SDL_GetKeyboardState(NULL);
        input.move = (float)(keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A]);
        input.jump = keys[SDL_SCANCODE_SPACE];
        use_tools(g, &hero);
    }
    ash_character_steer(g->world, g->hero, input);
    require(ash_world_step(g->world) == ASH_OK, "out of memory");
}

static void show(const game *g, SDL_Window *window, SDL_Renderer *renderer, SDL_Texture *texture) {
    void *pixels;
    int stride;
    require(SDL_LockTexture(texture, NULL, &pixels, &stride) == 0, SDL_GetError());
    const ash_view view = ash_default_view(g->world);
    ash_world_paint(g->world, &view, pixels, (size_t)stride);
    SDL_UnlockTexture(texture);
    SDL_RenderCopy(renderer, texture, NULL, NULL);
    SDL_RenderPresent(renderer);

    char title[160];
    snprintf(title, sizeof title, "Cave: health %.0f, dug %lld. %s",
             ceilf(ash_character_get(g->world, g->hero).health), g->dug,
             g->ending ? g->ending : "A, D and Space move. Left button: dig. Right button: burn.");
    SDL_SetWindowTitle(window, title);
}

// Returns false when the player quits.
static bool read_events(game *g) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
        if (key != SDLK_r) continue;
        ash_world_destroy(g->world);
        *g = start();
    }
    return true;
}

int main(int count, char **arguments) {
    (void)count, (void)arguments; // SDL wants this form of main.
    SDL_Window *window;
    SDL_Renderer *renderer;
    require(SDL_CreateWindowAndRenderer(WIDTH * SCALE, HEIGHT * SCALE, 0, &window, &renderer) == 0,
            SDL_GetError());
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STREAMING, WIDTH, HEIGHT);
    game g = start();
    // The world takes 60 ticks a second, however long a frame takes. After a stall it skips ahead.
    for (Uint64 played = 0; read_events(&g); SDL_Delay(1)) {
        const Uint64 due = SDL_GetTicks64() * ASH_TICKS_PER_SECOND / 1000;
        if (due == played) continue;
        for (played = due - SDL_min(due - played, 4); played < due; played++) play_tick(&g);
        show(&g, window, renderer, texture);
    }
    ash_world_destroy(g.world);
    SDL_Quit();
    return 0;
}
