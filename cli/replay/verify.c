#include "cli/output/message.h"
#include "cli/output/report.h"
#include "cli/replay/commands.h"
#include "cli/replay/per_file_report.h"
#include "formats/replay/replay.h"

#include <inttypes.h>

static void verify_one(FILE *out, const char *path, const arguments_t *arguments, fault_t *fault)
{
    const replay_mode_t mode =
        option_given(arguments, "paranoid") ? REPLAY_PARANOID : REPLAY_VERIFYING;
    replay_t *replay = fault->verdict == VERDICT_OK ? replay_open(path, mode, fault) : NULL;
    while (replay != NULL && replay_next(replay, fault))
        continue;
    /* Damage further on is the worse verdict. */
    if (replay != NULL && fault->verdict == VERDICT_DIVERGED)
        replay_check_rest(replay, fault);
    const int64_t ticks = replay != NULL ? replay->tick : 0;
    if (option_given(arguments, "json")) {
        json_t *object = json_verdict(path, fault);
        json_object_set_new(object, "ticks", json_integer(ticks));
        json_object_set_new(object, "first_bad_tick",
                            json_tick(replay != NULL ? replay->first_bad_tick : NO_TICK));
        json_print_line(out, object);
    } else if (fault_is_benign(fault)) {
        print_line(out, "%s: %s, %" PRId64 " ticks", path, verdict_name(fault->verdict), ticks);
    } else {
        print_line(out, "%s: %s", path, verdict_name(fault->verdict));
    }
    replay_close(replay);
}

verdict_t replay_verify(const arguments_t *arguments)
{
    return per_file_report_run(arguments, verify_one);
}
