#include "lib/search/search.h"
#include "cli/options/clip_options.h"
#include "cli/output/interrupt.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "cli/output/progress.h"
#include "cli/replay/commands.h"
#include "formats/io/output.h"
#include "formats/replay/summary_json.h"
#include "lib/clock/pace.h"

#include <inttypes.h>
#include <string.h>

enum {
    USUAL_TRIES = 5000,
    SAVING_SHARE = 100, /* saving takes at most one part in this many of the time */
};

/* Keeps the best drive in the output, so that a kill loses little. */
typedef struct {
    const char *path;
    unsigned flags;
    millis_t time; /* of what is there; the source's until anything is */
    double next_s;
} saver_t;

static bool save(saver_t *saver, const search_source_t *source, const search_result_t *result,
                 fault_t *fault)
{
    if (result->timing.line_time == saver->time)
        return true;
    const double start_s = clock_seconds();
    if (!search_drive_write(&result->drive, source, saver->path, saver->flags, fault))
        return false;
    saver->flags |= OUTPUT_REPLACE;
    saver->time = result->timing.line_time;
    saver->next_s = start_s + (clock_seconds() - start_s) * SAVING_SHARE;
    return true;
}

static bool run(search_t *search, const search_source_t *source, int64_t tries, saver_t *saver,
                fault_t *fault)
{
    const search_result_t *result = search_result(search);
    const bool is_stream = output_is_stream(saver->path);
    char unit[64] = "";
    progress_t progress = progress_start(unit, tries);
    bool ok = true;
    interrupt_catch(false);
    while (ok && search_step(search)) {
        if (interrupt_has_come())
            search_cut_short(search);
        if (!is_stream && clock_seconds() >= saver->next_s)
            ok = save(saver, source, result, fault);
        snprintf(unit, sizeof unit, "tries, %s gained",
                 time_text(source->timing.line_time - result->timing.line_time).text);
        progress_show(&progress, result->tries);
    }
    progress_clear(&progress);
    return ok && save(saver, source, result, fault);
}

static void say_result(const search_source_t *source, const search_result_t *result,
                       const char *path)
{
    const millis_t before = source->timing.line_time;
    const millis_t gain = before - result->timing.line_time;
    if (gain == 0) {
        message_say("found nothing faster than the %s of %s in %" PRId64
                    " tries, so %s is not written",
                    time_text(before).text, source->name, result->tries, path);
        return;
    }
    message_say("%s: %s after %" PRId64 " tries, which is %s (%.2f%%) faster than %s", path,
                time_text(result->timing.line_time).text, result->tries, time_text(gain).text,
                100.0 * gain / before, source->name);
    if (result->timing.penalty > source->timing.penalty ||
        result->timing.resets > source->timing.resets)
        message_say("%s: that includes penalties of %s, and resets: %" PRId32, path,
                    time_text(result->timing.penalty).text, result->timing.resets);
}

static void print_json(const search_source_t *source, const search_result_t *result,
                       const char *path, const fault_t *worst)
{
    const timing_t *timing = &result->timing;
    const millis_t gain = source->timing.line_time - timing->line_time;
    json_t *object = json_verdict(gain > 0 ? path : NULL, worst);
    json_object_update_new(
        object, json_pack("{so sb si si si si si si sI sI sb}", "source", json_text(source->name),
                          "improved", gain > 0, "car_number", source->car, "source_ms",
                          source->timing.line_time, "time_ms", timing->line_time, "gain_ms", gain,
                          "penalty_ms", timing->penalty, "resets", timing->resets, "tries",
                          (json_int_t)result->tries, "simulated_ticks", (json_int_t)result->ticks,
                          "stopped", interrupt_has_come()));
    json_print_line(stdout, object);
}

/* Says what is wrong with each, and keeps the worst of that in `worst`. */
static bool read_sources(search_source_t *source, const arguments_t *arguments, fault_t *worst)
{
    option_limit_repeats(arguments, "follow", 1, NULL);
    const int32_t car = (int32_t)option_number(arguments, "follow", 0, MAX_CARS - 1, OWN_CAR);
    file_list_t list = file_list_from_operands(arguments, WANTS_REPLAYS, NULL);
    for (size_t i = 0; i < list.count; i++)
        option_protect_input(arguments, "output", list.files[i].path);
    for (size_t i = 0; i < list.count; i++) {
        fault_t fault = {0};
        const listed_file_t *file = &list.files[i];
        if (file->problem != NULL)
            fault_set(&fault, VERDICT_ERROR, "%s: %s", file->path, file->problem);
        else
            search_source_offer(source, file->path, car, &fault);
        if (message_report(&fault, worst->verdict) != worst->verdict)
            *worst = fault;
    }
    file_list_free(&list);
    return fault_is_benign(worst) && source->name != NULL;
}

static search_settings_t settings_from_options(const arguments_t *arguments)
{
    return (search_settings_t){.tries =
                                   option_number(arguments, "tries", 1, INT32_MAX, USUAL_TRIES),
                               .seed = (uint32_t)option_number(arguments, "seed", 0, UINT32_MAX, 1),
                               .thread_count = thread_count_from_options(arguments),
                               .allows_penalties = option_given(arguments, "allow-penalties"),
                               .allows_resets = option_given(arguments, "allow-resets")};
}

static saver_t saver_from_options(const arguments_t *arguments)
{
    const char *path = option_text(arguments, "output");
    if (path == NULL)
        usage_error("-o is needed");
    if (strcmp(path, "-") == 0 && option_given(arguments, "json"))
        usage_error("--json and -o - would both write to standard output");
    return (saver_t){path, .flags = option_output_flags(arguments)};
}

verdict_t replay_search(const arguments_t *arguments)
{
    saver_t saver = saver_from_options(arguments);
    search_settings_t settings = settings_from_options(arguments);
    const race_time_t from = race_time_from_option(arguments, "from", 0, false);
    const race_time_t to = race_time_from_option(arguments, "to", MAX_TICKS, false);
    if (!race_times_may_be_in_order(from, to))
        usage_error("--to must come after --from");

    search_source_t source = {0};
    search_t *search = NULL;
    fault_t reading = {0};
    fault_t fault = {0};
    if (read_sources(&source, arguments, &reading) && search_source_check(&source, &fault) &&
        output_is_free(saver.path, saver.flags, &fault)) {
        settings.from = race_time_tick(from, source.ticks);
        settings.to = race_time_tick(to, source.ticks);
        saver.time = source.timing.line_time;
        search = search_create(&source, &settings, &fault);
    }
    const bool ok = search != NULL && run(search, &source, settings.tries, &saver, &fault);
    const verdict_t verdict = message_report(&fault, reading.verdict);
    const fault_t *worst = verdict == fault.verdict ? &fault : &reading;
    if (ok && option_given(arguments, "json"))
        print_json(&source, search_result(search), saver.path, worst);
    else if (ok)
        say_result(&source, search_result(search), saver.path);
    else if (option_given(arguments, "json"))
        json_print_line(stdout, json_verdict(NULL, worst));
    search_free(search);
    search_source_free(&source);
    return verdict;
}
