#include "cli/options/options.h"
#include "cli/output/message.h"
#include "formats/io/memory.h"
#include "formats/io/platform.h"

#include <errno.h>
#include <libgen.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Resolves argv[0] as the shell did. Returns a path to be freed, or NULL. */
static char *find_program(const char *invoked_as)
{
    if (strchr(invoked_as, '/') != NULL)
        return realpath(invoked_as, NULL);
    char *found = NULL;
    for (const char *folder = getenv("PATH"); folder != NULL && found == NULL;) {
        const int length = (int)strcspn(folder, ":");
        char *path = memory_format("%.*s%s%s", length, folder, length != 0 ? "/" : "", invoked_as);
        found = access(path, X_OK) == 0 ? realpath(path, NULL) : NULL;
        free(path);
        folder = folder[length] == ':' ? folder + length + 1 : NULL;
    }
    return found;
}

/* Free the result. */
static char *find_sibling(const char *name, const char *invoked_as)
{
    char *self = platform_program_path();
    if (self == NULL)
        self = find_program(invoked_as);
    char *path = self != NULL ? memory_format("%s/chicane-%s", dirname(self), name)
                              : memory_format("chicane-%s", name);
    free(self);
    return path;
}

pid_t subprogram_start(const char *name, char *argv[], int messages, fault_t *fault)
{
    extern char **environ;
    char *path = find_sibling(name, argv[0]);
    pid_t child = 0;
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error == 0) {
        error = posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
        error = error != 0 ? error : posix_spawnp(&child, path, &actions, NULL, argv, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    if (error != 0)
        fault_set(fault, VERDICT_ERROR, "%s: %s", path, strerror(error));
    free(path);
    return error == 0 ? child : 0;
}

void subprogram_run(const char *name, char *argv[])
{
    char *path = find_sibling(name, argv[0]);
    argv[0] = path;
    execvp(path, argv);
    message_say("%s: %s", path, strerror(errno));
    free(path);
}

verdict_t subprogram_run_command(const char *name, const arguments_t *arguments)
{
    arguments_expect_files(arguments, 1, 1);
    char *words[MAX_GIVEN_OPTIONS + 4] = {(char *)arguments->invoked_as};
    const size_t count = arguments->given_count;
    for (size_t i = 0; i < count; i++) {
        const given_t *given = &arguments->given[i];
        words[1 + i] =
            memory_format("--%s%s%s", given->name, *given->value != '\0' ? "=" : "", given->value);
    }
    words[1 + count] = "--";
    words[2 + count] = arguments->operands[0];
    subprogram_run(name, words);
    for (size_t i = 0; i < count; i++)
        free(words[1 + i]);
    return VERDICT_ERROR;
}
