#include "cli/commands.h"
#include "cli/values.h"
#include "media/fail.h"
#include "media/signals.h"

#include <ashfall/fire.h>

#include <string.h>

enum { EXIT_FAILED = 1, EXIT_WRONG_CALL = 2 };

typedef struct command {
    const char *name;
    const char *operand; ///< In brackets if it may be left out.
    command_set set;
    bool (*run)(const options *given, ash_error *error);
    const char *summary;
    const char *examples;
    void (*more_help)(void);
} command;

static void explain_scene(void) {
    puts("\nSCENE is a scene file, a save, or the name of a scene that 'ashfall scenes' lists.");
}

static void list_palettes(void) {
    fputs("\nPalettes:", stdout);
    for (int i = 0; ash_palette_name(i); i++) printf(" %s", ash_palette_name(i));
    puts("\nKeys: up and down for height, left and right for wind, space for the source,\n"
         "      c for the next palette, p to pause, r to restart, q to quit,\n"
         "      f for full screen in a window");
}

static const command COMMANDS[] = {
    {"play", "[SCENE]", FOR_PLAY, command_play,
     "Play in the sandbox, or watch a scene in the terminal",
     "  ashfall play\n"
     "  ashfall play volcano\n"
     "  ashfall play showcase --terminal\n"
     "  ashfall play cave.yaml --terminal --fps 30\n",
     explain_scene},
    {"render", "SCENE", FOR_RENDER, command_render, "Make a picture, animation or video of a scene",
     "  ashfall render showcase -o showcase.mp4\n"
     "  ashfall render cave.yaml --ticks 300 --scale 3 -o cave.gif\n"
     "  ashfall render cave.yaml --ticks 0 -o start.png\n"
     "  ashfall render cave.yaml --transparent -o frame-%04d.png\n",
     explain_scene},
    {"run", "SCENE", FOR_RUN, command_run, "Simulate a scene without a display, and report",
     "  ashfall run showcase\n"
     "  ashfall run cave.yaml --ticks 600 --json --cells\n",
     explain_scene},
    {"fire", "[doom|blur]", FOR_FIRE, command_fire, "Burn a classic fire, live or into a file",
     "  ashfall fire\n"
     "  ashfall fire --window\n"
     "  ashfall fire blur --text \"GAME OVER\" --loop -o over.gif\n"
     "  ashfall fire --size 1920x1080 --loop --transparent -o overlay.webm\n"
     "  ashfall fire --size 48x64 --frames 24 --loop --transparent -o torch.json\n"
     "  ashfall fire doom --classic --size 32x32 --frames 75 --matrix\n",
     list_palettes},
    {"materials", "[FILE]", FOR_MATERIALS, command_materials,
     "Check a material file, and list materials and reactions",
     "  ashfall materials\n"
     "  ashfall materials --yaml > mine.yaml\n"
     "  ashfall materials mine.yaml\n",
     NULL},
    {"scenes", "[NAME]", FOR_SCENES, command_scenes, "List the built-in scenes, or print one",
     "  ashfall scenes\n"
     "  ashfall scenes showcase > mine.yaml\n",
     NULL},
};

enum { COMMAND_COUNT = sizeof COMMANDS / sizeof *COMMANDS };

static void print_overview(FILE *stream) {
    fputs("Ashfall: falling sand and fire.\n\nUsage: ashfall COMMAND [OPTIONS]\n\n", stream);
    for (const command *c = COMMANDS; c < COMMANDS + COMMAND_COUNT; c++)
        fprintf(stream, "  %s %-*s %s\n", c->name, 17 - (int)strlen(c->name), c->operand,
                c->summary);
    fputs("\nExamples:\n", stream);
    for (const command *c = COMMANDS; c < COMMANDS + COMMAND_COUNT; c++)
        fprintf(stream, "%.*s\n", (int)strcspn(c->examples, "\n"), c->examples);
    fputs("\n'ashfall COMMAND --help' lists its options, and 'ashfall --version' the\n"
          "instruction sets.\n",
          stream);
}

static void print_help(const command *c) {
    printf("%s.\n\nUsage: ashfall %s %s [OPTIONS]\n\n", c->summary, c->name, c->operand);
    print_options(c->set);
    if (c->more_help) c->more_help();
    printf("\nExamples:\n%s", c->examples);
}

static void print_version(void) {
    char sets[64];
    list_instruction_sets(sets, sizeof sets);
    printf("ashfall %s\ninstruction sets: %s\n", ash_version(), sets);
}

static const command *find_command(const char *name, ash_error *error) {
    const char *names[COMMAND_COUNT + 2] = {"--help", "--version"};
    for (int i = 0; i < COMMAND_COUNT; i++) {
        if (!strcmp(name, COMMANDS[i].name)) return &COMMANDS[i];
        names[i + 2] = COMMANDS[i].name;
    }
    fail_unknown(error, ASH_ERROR_ARGUMENT, "command", name, names, COMMAND_COUNT + 2,
                 "see 'ashfall --help'");
    return NULL;
}

static bool dispatch(int count, char **arguments, ash_error *error) {
    const char *word = arguments[0];
    const bool asks_help = !strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help");
    if (!strcmp(word, "--version")) {
        print_version();
        return true;
    }
    if (asks_help && count == 1) {
        print_overview(stdout);
        return true;
    }
    const command *c = find_command(arguments[asks_help], error);
    options given = {.help = asks_help};
    if (!c || (!asks_help && !parse_options(count, arguments, c->set, &given, error))) return false;
    if (given.help) {
        print_help(c);
        return true;
    }
    if (!given.operand && c->operand[0] != '[')
        return fail(error, ASH_ERROR_ARGUMENT, "'%s' needs a %s; see 'ashfall %s --help'", c->name,
                    c->operand, c->name);
    return c->run(&given, error);
}

int main(int count, char **arguments) {
    ash_error error = {0};
    bool ok = count < 2 ? command_play(&(options){0}, &error)
                        : dispatch(count - 1, arguments + 1, &error);
    if (!ok && count < 2 && error.status == ASH_ERROR_UNSUPPORTED) {
        print_overview(stderr);
        return EXIT_WRONG_CALL;
    }
    reraise_stop_signal();
    if (ok && (fflush(stdout) != 0 || ferror(stdout)))
        ok = fail_to_write(&error, "to standard output");
    if (ok) return 0;
    fputs("ashfall: ", stderr);
    print_plain(error.message, stderr);
    fputc('\n', stderr);
    return error.status == ASH_ERROR_ARGUMENT ? EXIT_WRONG_CALL : EXIT_FAILED;
}
