#include "cli/options/options.h"
#include "cli/output/message.h"
#include "formats/io/memory.h"
#include "formats/io/platform.h"

#include <errno.h>
#include <libgen.h>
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

void subprogram_run(const char *name, char *argv[])
{
    char *self = platform_program_path();
    if (self == NULL)
        self = find_program(argv[0]);
    char *path = self != NULL ? memory_format("%s/chicane-%s", dirname(self), name)
                              : memory_format("chicane-%s", name);
    argv[0] = path;
    execvp(path, argv);
    message_say("%s: %s", path, strerror(errno));
    free(path);
    free(self);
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
