/* Makes a kept race into another kind of file, with `chicane export` running beside the window. */
#ifndef CLI_GAME_RACE_EXPORT_H
#define CLI_GAME_RACE_EXPORT_H

#include "formats/io/fault.h"

#include <stdio.h>
#include <sys/types.h>

typedef enum { RACE_AS_VIDEO, RACE_AS_GHOST, RACE_AS_PAGE } race_export_kind_t;

/* Zero it to begin. */
typedef struct {
    pid_t process;  /* 0 unless one is under way */
    FILE *messages; /* its standard error, while it is */
    char *path;     /* of the latest, to be freed */
} race_export_t;

/* The file goes among the user's videos or exports, under `name` or the first free one like it. */
bool race_export_start(race_export_t *job, race_export_kind_t kind, const char *replay_path,
                       const char *name, bool uses_mph, fault_t *fault);

/* The same with any arguments, of which one must give the job's path as the output. */
bool race_export_run(race_export_t *job, char *arguments[], fault_t *fault);

/* Returns true once, when it has ended, and prints what it said. The file is then there, or else
 * `fault` has the reason. */
bool race_export_has_ended(race_export_t *job, bool waits, fault_t *fault);

#endif
