#include "cli/options/staging_options.h"

#include "cli/options/ghost_options.h"
#include "cli/options/lap_options.h"
#include "cli/output/message.h"

const option_t staging_options[] = {
    {"no-ghosts", 0, NULL, "show a log's --lap without its other quick laps"},
    OPTION_OWN_TRACK,
    {0},
};

staging_request_t staging_request_from_options(const arguments_t *arguments,
                                               const lap_settings_t *laps)
{
    static ghost_list_t ghosts;
    const bool has_no_ghosts = option_given(arguments, "no-ghosts");
    option_excludes(arguments, "no-ghosts", (const char *[]){"ghost", NULL});
    if (has_no_ghosts && !option_given(arguments, "lap"))
        usage_error("--no-ghosts is only for --lap");
    ghosts = ghost_list_from_options(arguments);
    return (staging_request_t){laps,         STAGING_FOR_FILM, ghosts.names,
                               ghosts.count, has_no_ghosts,    option_text(arguments, "track")};
}

bool staging_open_from_options(staging_t *staging, const arguments_t *arguments,
                               clip_range_t *range, fault_t *fault)
{
    const lap_settings_t laps = lap_settings_from_options(arguments);
    const staging_request_t request = staging_request_from_options(arguments, &laps);
    if (!staging_open(staging, arguments->operands[0], &request, range, fault))
        return false;
    const series_t *series = staging->series;
    if (series->replay == NULL)
        return FAIL(fault, "%s: this is %s, and a replay is needed", series->name,
                    series_kind_name(series));
    return staging->is_of_log ||
           ghost_set_from_options(&staging->ghosts, arguments, series->replay, fault);
}
