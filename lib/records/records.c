#include "engine/state/timing.h"
#include "formats/io/memory.h"
#include "formats/io/platform.h"
#include "formats/io/user_folders.h"
#include "lib/records/records_internal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

void records_set_aside(const char *path)
{
    char *aside = memory_format("%s.%lld.unreadable", path, (long long)time(NULL));
    rename(path, aside);
    memory_free(aside);
}

bool records_enter(record_result_t *result, const setup_t *setup, const timing_t *timing,
                   const bytes_t *inputs, fault_t *fault)
{
    *result = (record_result_t){0};
    char *path = home_prepare("lock", fault);
    if (path == NULL)
        return false;
    /* The system releases the lock however the program ends. */
    const int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    bool ok =
        (lock >= 0 && platform_lock(lock, true)) || FAIL(fault, "%s: %s", path, strerror(errno));
    if (ok && timing->status == STATUS_FINISHED)
        ok = records_enter_time(result, setup, timing, inputs, fault);
    if (ok && timing_has_countdown(&setup->event))
        ok = records_enter_score(result, setup, timing, fault);
    if (lock >= 0)
        close(lock);
    memory_free(path);
    return ok;
}
