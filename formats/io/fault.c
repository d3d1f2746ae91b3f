#include "formats/io/fault.h"

#include <stdarg.h>
#include <stdio.h>

static const struct {
    const char *name;
    int exit_status;
} verdicts[] = {
    [VERDICT_OK] = {"ok", 0},
    [VERDICT_INCOMPLETE] = {"incomplete", 3},
    [VERDICT_DIVERGED] = {"diverged", 1},
    [VERDICT_UNSUPPORTED] = {"unsupported", 4},
    [VERDICT_CORRUPT] = {"corrupt", 4},
    [VERDICT_ERROR] = {"error", 2},
};

void fault_set(fault_t *fault, verdict_t verdict, const char *format, ...)
{
    if (verdict <= fault->verdict)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->text, sizeof fault->text, format, arguments);
    va_end(arguments);
    fault->verdict = verdict;
}

void fault_pass_on(fault_t *fault, const fault_t *cause)
{
    fault_set(fault, cause->verdict, "%s", cause->text);
}

const char *verdict_name(verdict_t verdict)
{
    return verdicts[verdict].name;
}

int verdict_exit_status(verdict_t verdict)
{
    return verdicts[verdict].exit_status;
}
