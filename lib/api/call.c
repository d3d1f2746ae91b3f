#include "lib/api/call.h"

#include "formats/io/file_paths.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    api_job_t *job;
    void *handle;
    const void *argument;
    fault_t fault;
    bool has_succeeded;
} call_t;

static const chicane_status_t statuses[] = {[VERDICT_OK] = CHICANE_END,
                                            [VERDICT_INCOMPLETE] = CHICANE_INCOMPLETE,
                                            [VERDICT_DIVERGED] = CHICANE_DIVERGED,
                                            [VERDICT_UNSUPPORTED] = CHICANE_UNSUPPORTED,
                                            [VERDICT_CORRUPT] = CHICANE_CORRUPT,
                                            [VERDICT_ERROR] = CHICANE_ERROR};

verdict_t api_verdict(chicane_status_t failure)
{
    verdict_t verdict = VERDICT_OK;
    while (verdict != VERDICT_ERROR && statuses[verdict] != failure)
        verdict++;
    return verdict;
}

bool api_check_reserved(const int64_t reserved[8], fault_t *fault)
{
    for (size_t i = 0; i < 8; i++) {
        if (reserved[i] != 0)
            return FAIL_AS(fault, VERDICT_UNSUPPORTED, "libchicane %s lacks an option that is set",
                           CHICANE_VERSION);
    }
    return true;
}

bool api_open_recording(output_t *output, const char *path, unsigned flags, fault_t *fault)
{
    if (!(flags & CHICANE_REPLACE) && path_is_file(path))
        return FAIL(fault, "%s: already exists; pass CHICANE_REPLACE to replace it", path);
    return output_open(output, path, OUTPUT_BINARY | (flags & CHICANE_REPLACE ? OUTPUT_REPLACE : 0),
                       fault);
}

const char *chicane_version(void)
{
    return CHICANE_VERSION;
}

static chicane_status_t report(chicane_error_t *error, chicane_status_t status, const char *message)
{
    if (error != NULL) {
        error->status = status;
        error->message[0] = '\0';
        if (status > CHICANE_END)
            snprintf(error->message, sizeof error->message, "%s", message);
    }
    return status;
}

static chicane_status_t report_no_memory(chicane_error_t *error)
{
    return report(error, CHICANE_NO_MEMORY, "out of memory");
}

chicane_status_t api_succeed(chicane_error_t *error)
{
    return report(error, CHICANE_OK, "");
}

static void run_job(void *context)
{
    call_t *call = context;
    call->has_succeeded = call->job(call->handle, call->argument, &call->fault);
}

chicane_status_t api_call(api_job_t *job, void *handle, const void *argument,
                          chicane_error_t *error)
{
    /* Member by member, since clearing the fault's text would cost as much as a tick. */
    call_t call;
    call.job = job;
    call.handle = handle;
    call.argument = argument;
    call.fault.verdict = VERDICT_OK;
    call.fault.text[0] = '\0';
    /* The host's locale may have a decimal comma. This changes only this thread's, for the call. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (plain == NULL)
        return report_no_memory(error);
    locale_t host = uselocale(plain);
    const bool had_memory = memory_try(handle, run_job, &call);
    uselocale(host);
    freelocale(plain);
    if (!had_memory)
        return report_no_memory(error);
    return report(error, call.has_succeeded ? CHICANE_OK : statuses[call.fault.verdict],
                  call.fault.text);
}

void *api_create(size_t size_bytes, api_job_t *job, const void *argument, chicane_error_t *error)
{
    void *handle = calloc(1, size_bytes);
    if (handle == NULL) {
        report_no_memory(error);
    } else if (api_call(job, handle, argument, error) != CHICANE_OK) {
        api_destroy(handle);
        handle = NULL;
    }
    return handle;
}

void api_destroy(void *handle)
{
    if (handle != NULL)
        memory_scope_release(handle);
    free(handle);
}
