/* Tools that have commands of their own, as `replay` has `verify`. */
#include "cli/options/options.h"
#include "cli/output/message.h"
#include "formats/io/user_text.h"

#include <string.h>

static void print_commands(const char *tool, const command_t commands[])
{
    printf("Usage: %s COMMAND [OPTION]... [FILE]...\n\nCommands:\n", tool);
    for (const command_t *command = commands; command->name != NULL; command++)
        printf("  %-9s%.*s\n", command->name, (int)strcspn(command->manual->about, "\n"),
               command->manual->about);
    printf("\nEach command has its own --help.\n\nExamples:\n");
    for (const command_t *command = commands; command->name != NULL; command++)
        fputs(command->manual->examples, stdout);
}

int commands_main(const char *tool, const command_t commands[], int argc, char *argv[])
{
    message_start(tool);
    name_list_t names = {""};
    for (const command_t *command = commands; command->name != NULL; command++)
        text_list_add(&names, command->name);

    bool wants_help = false;
    bool wants_version = false;
    /* Options may come before the command too. */
    for (int at = 1; at < argc; at++) {
        for (const command_t *command = commands; command->name != NULL; command++) {
            if (strcmp(argv[at], command->name) != 0)
                continue;
            memmove(argv + 2, argv + 1, (size_t)(at - 1) * sizeof *argv);
            argv[1] = argv[0];
            const arguments_t arguments = arguments_parse(command->manual, argc - 1, argv + 1);
            return message_finish(command->run(&arguments));
        }
        if (argv[at][0] != '-' && (at == 1 || argv[at - 1][0] != '-'))
            usage_error("unknown command '%s'; choose from %s", argv[at], names.text);
        wants_help |= strcmp(argv[at], "--help") == 0 || strcmp(argv[at], "-h") == 0;
        wants_version |= strcmp(argv[at], "--version") == 0;
    }
    if (wants_help)
        print_commands(tool, commands);
    else if (wants_version)
        puts("chicane " CHICANE_VERSION);
    else
        usage_error("a command is needed; choose from %s", names.text);
    return message_finish(VERDICT_OK);
}
