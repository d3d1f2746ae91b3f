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

int records_lock(fault_t *fault)
{
    char *path = home_prepare("lock", fault);
    if (path == NULL)
        return -1;
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0 || !platform_lock(lock, true)) {
        fault_set(fault, VERDICT_ERROR, "%s: %s", path, strerror(errno));
        if (lock >= 0)
            close(lock);
        lock = -1;
    }
    memory_free(path);
    return lock;
}

bool records_enter(record_result_t *result, const setup_t *setup, const timing_t *timing,
                   const bytes_t *inputs, fault_t *fault)
{
    *result = (record_result_t){0};
    const int lock = records_lock(fault);
    if (lock < 0)
        return false;
    const bool ok =
        (timing->status != STATUS_FINISHED ||
         records_enter_time(result, setup, timing, inputs, fault)) &&
        (!timing_has_countdown(&setup->event) || records_enter_score(result, setup, timing, fault));
    close(lock);
    return ok;
}
