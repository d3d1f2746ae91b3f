/* `chicane TOOL` runs the program chicane-TOOL from its own folder. */
#include "cli/options/options.h"
#include "cli/output/message.h"
#include "formats/io/user_text.h"

#include <string.h>

static const struct {
    const char *name, *about;
} tools[] = {
    {"race", "Drive a race, or let the AI or a file drive, and record it."},
    {"replay", "Describe, verify, play, rank, improve, repair, convert or import replays."},
    {"render", "Draw frames of a replay."},
    {"diff", "Find where two races part, or where time was won and lost."},
    {"export", "Turn a replay into video, telemetry, a ghost, a web page or a 3D scene."},
    {"track", "List the built-in content, and build, check, map or import tracks."},
    {"serve", "Referee a race between players on a network."},
};

enum { TOOL_COUNT = sizeof tools / sizeof tools[0] };

static void print_help(void)
{
    puts("Usage: chicane TOOL [ARGUMENT]...\nRecord, verify, draw and export deterministic "
         "races.\n\nTools:");
    for (size_t i = 0; i < TOOL_COUNT; i++)
        printf("  %-9s%s\n", tools[i].name, tools[i].about);
    puts("\nEach tool has its own --help, and a manual page such as chicane-race(1).\n\nExamples:\n"
         "  chicane race --driver ai --ticks 600 -o run.replay\n"
         "  chicane replay verify run.replay\n"
         "  chicane export run.replay --to 2 -o run.mp4");
}

int main(int argc, char *argv[])
{
    message_start("chicane");
    if (argc == 3 && strcmp(argv[1], "help") == 0) {
        argv[1] = argv[2];
        argv[2] = "--help";
    }
    name_list_t names = {""};
    for (size_t i = 0; i < TOOL_COUNT; i++) {
        text_list_add(&names, tools[i].name);
        if (argc > 1 && strcmp(argv[1], tools[i].name) == 0) {
            argv[1] = argv[0];
            subprogram_run(tools[i].name, argv + 1);
            return message_finish(VERDICT_ERROR);
        }
    }
    if (argc < 2)
        usage_error("a tool is needed; choose from %s", names.text);
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        strcmp(argv[1], "help") == 0)
        print_help();
    else if (strcmp(argv[1], "--version") == 0)
        puts("chicane " CHICANE_VERSION);
    else
        usage_error("unknown tool '%s'; choose from %s", argv[1], names.text);
    return message_finish(VERDICT_OK);
}
