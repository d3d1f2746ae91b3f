#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "cli/replay/commands.h"
#include "formats/journal/journal.h"
#include "lib/api/call.h"

#include <inttypes.h>

static void verify_one(FILE *out, const char *path, const arguments_t *arguments, fault_t *fault)
{
    chicane_verification_t result = {0, -1};
    chicane_error_t error;
    const unsigned flags = option_given(arguments, "paranoid") ? CHICANE_PARANOID : 0;
    if (fault->verdict == VERDICT_OK && chicane_verify(path, flags, &result, &error) != CHICANE_OK)
        fault_set(fault, api_verdict(error.status), "%s", error.message);
    const int64_t ticks = result.last_good_tick;
    if (option_given(arguments, "json")) {
        json_t *object = json_verdict(path, fault);
        json_object_set_new(object, "ticks", json_integer(ticks));
        json_object_set_new(
            object, "first_bad_tick",
            json_tick(result.first_bad_tick >= 0 ? result.first_bad_tick : NO_TICK));
        json_print_line(out, object);
    } else if (fault_is_benign(fault)) {
        print_line(out, "%s: %s, %" PRId64 " ticks", path, verdict_name(fault->verdict), ticks);
    } else {
        print_line(out, "%s: %s", path, verdict_name(fault->verdict));
    }
}

verdict_t replay_verify(const arguments_t *arguments)
{
    return per_file_report_run(arguments, WANTS_REPLAYS, verify_one);
}
