/* How anything that reads or writes a file says what went wrong. */
#ifndef FORMATS_IO_FAULT_H
#define FORMATS_IO_FAULT_H

#include <stdbool.h>

/* From best to worst: of several verdicts, the greatest stands. */
typedef enum {
    VERDICT_OK,
    VERDICT_INCOMPLETE,
    VERDICT_DIVERGED,
    VERDICT_UNSUPPORTED,
    VERDICT_CORRUPT,
    VERDICT_ERROR,
} verdict_t;

typedef struct {
    verdict_t verdict;
    char text[2048]; /* "file: place: cause"; may hold anything that a user typed */
} fault_t;

#define PRINTF_LIKE(format_index, first_index) \
    __attribute__((format(printf, format_index, first_index)))

/* Records a fault, unless one at least as bad is already there. */
void fault_set(fault_t *fault, verdict_t verdict, const char *format, ...) PRINTF_LIKE(3, 4);

/* Records, in the same way, a fault that was kept apart. */
void fault_pass_on(fault_t *fault, const fault_t *cause);

/* For `return FAIL(...)` in a function that returns whether it succeeded. */
#define FAIL(fault, ...) (fault_set(fault, VERDICT_ERROR, __VA_ARGS__), false)
#define FAIL_AS(fault, verdict, ...) (fault_set(fault, verdict, __VA_ARGS__), false)
#define FAIL_WITH(fault, cause) (fault_pass_on(fault, cause), false)

/* Whether what has been read so far can be used. */
static inline bool fault_is_benign(const fault_t *fault)
{
    return fault->verdict <= VERDICT_INCOMPLETE;
}

const char *verdict_name(verdict_t verdict);
int verdict_exit_status(verdict_t verdict);

#endif
