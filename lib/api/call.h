/* What every call of the public API does on its way in and out. */
#ifndef LIB_API_CALL_H
#define LIB_API_CALL_H

#include "formats/io/fault.h"
#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "lib/include/chicane/chicane.h"

/* Returns false, with no fault, for CHICANE_END. */
typedef bool api_job_t(void *handle, const void *argument, fault_t *fault);

/* Runs a job in the C locale, and in the memory scope that is its handle's first member. */
chicane_status_t api_call(api_job_t *job, void *handle, const void *argument,
                          chicane_error_t *error);

/* For a call that had no need of a job. */
chicane_status_t api_succeed(chicane_error_t *error);

/* Members that a later version may use must be zero, so that they are not silently passed over. */
bool api_check_reserved(const int64_t reserved[8], fault_t *fault);

/* Opens a file to record into, replacing one only with CHICANE_REPLACE. */
bool api_open_recording(output_t *output, const char *path, unsigned flags, fault_t *fault);

/* For a tool that has called the API. */
verdict_t api_verdict(chicane_status_t failure);

/* A zeroed handle of that size on which the job has succeeded; or NULL. */
void *api_create(size_t size_bytes, api_job_t *job, const void *argument, chicane_error_t *error);

/* Releases a handle and all that is in its scope. */
void api_destroy(void *handle);

#endif
