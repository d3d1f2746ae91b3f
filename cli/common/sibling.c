#include "cli/common/sibling.h"

#include "cli/common/message.h"
#include "formats/io/memory.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void sibling_run(const char *name, char *argv[])
{
    char *self = realpath("/proc/self/exe", NULL);
    if (self == NULL && strchr(program_invocation_name, '/') != NULL)
        self = realpath(program_invocation_name, NULL);
    char *path = self != NULL ? memory_format("%s/chicane-%s", dirname(self), name)
                              : memory_format("chicane-%s", name);
    argv[0] = path;
    execvp(path, argv);
    message_say("%s: %s", path, strerror(errno));
    free(path);
    free(self);
}
