#include "cli/game/race_export.h"

#include "cli/options/options.h"
#include "cli/output/message.h"
#include "engine/math/units.h"
#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/io/user_folders.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const struct {
    const char *folder, *format, *extension;
} kinds[] = {
    [RACE_AS_VIDEO] = {"videos", "mp4", "mp4"},
    [RACE_AS_GHOST] = {"exports", "ghost", "ghost"},
    [RACE_AS_PAGE] = {"exports", "player", "html"},
};

static char *choose_path(race_export_kind_t kind, const char *name, fault_t *fault)
{
    char *path = NULL;
    for (int number = 1; number == 1 || (path != NULL && access(path, F_OK) == 0); number++) {
        const char *folder = kinds[kind].folder;
        const char *extension = kinds[kind].extension;
        char *relative = number == 1
                             ? memory_format("%s/%s.%s", folder, name, extension)
                             : memory_format("%s/%s-%d.%s", folder, name, number, extension);
        free(path);
        path = home_prepare(relative, fault);
        free(relative);
    }
    return path;
}

bool race_export_run(race_export_t *job, char *arguments[], fault_t *fault)
{
    job->messages = tmpfile();
    if (job->messages == NULL)
        return FAIL(fault, "cannot make a temporary file: %s", strerror(errno));
    job->process = subprogram_start("export", arguments, fileno(job->messages), fault);
    if (job->process == 0)
        fclose(job->messages);
    return job->process != 0;
}

bool race_export_start(race_export_t *job, race_export_kind_t kind, const char *replay_path,
                       const char *name, bool uses_mph, fault_t *fault)
{
    if (job->process != 0)
        return FAIL(fault, "the last export has not ended yet");
    free(job->path);
    job->path = choose_path(kind, name, fault);
    if (job->path == NULL)
        return false;
    char *words[] = {memory_format("chicane"),
                     memory_format("--format=%s", kinds[kind].format),
                     memory_format("--output=%s", job->path),
                     memory_format("%s", replay_path),
                     kind == RACE_AS_VIDEO && uses_mph ? memory_format("--units=mph") : NULL,
                     NULL};
    const bool ok = race_export_run(job, words, fault);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        free(words[i]);
    return ok;
}

/* The exporter's own last word is the reason, whatever a library has said before it. */
static void pass_on_messages(const race_export_t *job, fault_t *fault)
{
    static const char prefix[] = "chicane export: ";
    char line[sizeof fault->text];
    char reason[sizeof line] = "the export was stopped";
    rewind(job->messages);
    while (fgets(line, sizeof line, job->messages) != NULL) {
        fputs(line, stderr);
        if (strncmp(line, prefix, strlen(prefix)) == 0)
            snprintf(reason, sizeof reason, "%s", line + strlen(prefix));
    }
    if (!path_is_file(job->path))
        fault_set(fault, VERDICT_ERROR, "Not exported: %.*s", (int)strcspn(reason, "\n"), reason);
}

bool race_export_has_ended(race_export_t *job, bool waits, fault_t *fault)
{
    pid_t ended = 0;
    if (waits && job->process != 0)
        message_say("waiting for the export to end");
    while (job->process != 0 && (ended = waitpid(job->process, NULL, waits ? 0 : WNOHANG)) < 0 &&
           errno == EINTR)
        continue;
    if (ended == 0)
        return false;
    job->process = 0;
    pass_on_messages(job, fault);
    fclose(job->messages);
    return true;
}
