/* Any logger's file, or another game's replay. XML after a MoTeC log is put beside it, as its .ldx.
 */
#include "formats/io/memory.h"
#include "formats/series/series.h"
#include "lib/export/writers.h"
#include "lib/laps/lap_analysis_json.h"
#include "lib/laps/lap_report.h"
#include "tests/fuzz/harness.h"

#include <string.h>
#include <unistd.h>

static void put_ldx(const uint8_t *data, size_t size)
{
    static const char start[] = "<?xml";
    unlink("input.ldx");
    for (size_t at = 1; at + strlen(start) <= size; at++) {
        if (memcmp(data + at, start, strlen(start)) == 0) {
            FILE *file = memory_require(fopen("input.ldx", "wb"));
            fwrite(data + at, 1, size - at, file);
            fclose(file);
            return;
        }
    }
}

static void analyse(lap_analysis_t *analysis, FILE *nowhere, bool writes_report)
{
    static const int32_t numbers[2] = {NO_LAP_CHOSEN, NO_LAP_CHOSEN};
    outing_t *const *outings = analysis->set.outings;
    fault_t fault = {0};
    lap_analysis_measure(analysis);
    const bool is_compared =
        analysis->set.count == 1
            ? lap_comparison_of_one(&analysis->comparison, outings[0], numbers, &fault)
            : lap_comparison_of_two(&analysis->comparison,
                                    (const outing_t *[]){outings[0], outings[1]}, numbers, &fault);
    if (is_compared)
        json_write(nowhere, lap_analysis_json(analysis));
    if (is_compared && writes_report)
        lap_report_write(nowhere, analysis);
}

static void check_import(const outing_t *outing, const char *path, verdict_t verdict)
{
    fault_t fault = {0};
    series_t *series = series_open(path, &fault);
    const bool is_of_logger = series != NULL && series->kind == SERIES_LOGGER;
    while (is_of_logger && series_next(series, &fault))
        continue;
    series_close(series);
    /* An import reads every column, so it may stop at a bad cell that the laps do not need. */
    if (!is_of_logger || (verdict == VERDICT_OK && fault.verdict != VERDICT_OK))
        return;
    outing_set_t set = {0};
    harness_insist(
        outing_set_add(&set, harness_import(path, false), &(lap_settings_t){0}, &(fault_t){0}) &&
            set.outings[0]->lap_count == outing->lap_count,
        "an import has as many laps as its source");
    for (size_t i = 0; i < outing->lap_count; i++)
        harness_insist(set.outings[0]->laps[i].time_ms == outing->laps[i].time_ms,
                       "an import has its source's lap times");
    outing_set_free(&set);
}

static void export_rows(const char *path, size_t choice)
{
    export_settings_t settings = {choice % 2 ? EXPORT_CSV : EXPORT_JSON_LINES,
                                  {.lap = choice % 3 ? 0 : BEST_LAP, .car = OWN_CAR},
                                  .replaces_any = true};
    const export_job_t job = {&settings, path, .output = "/dev/null"};
    series_close(export_log_rows(&job, &settings.range, &(fault_t){0}));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static FILE *nowhere;
    if (nowhere == NULL)
        nowhere = memory_require(fopen("/dev/null", "w"));
    const char *path = harness_named_file("input.ld", data, size);
    put_ldx(data, size);
    lap_analysis_t analysis = {0};
    fault_t fault = {0};
    const bool is_read = outing_set_add(&analysis.set, path, &(lap_settings_t){0}, &fault);
    harness_insist(is_read || fault.verdict != VERDICT_OK, "a refusal has a reason");
    /* Each costs more than all the reading, so they take turns. */
    const size_t turn = size % 4;
    if (is_read && turn == 0)
        check_import(analysis.set.outings[0], path, fault.verdict);
    if (is_read && turn == 1)
        export_rows(path, size / 4);
    if (is_read && turn == 2)
        outing_set_add(&analysis.set, path, &(lap_settings_t){.ignores_marks = true}, &fault);
    if (is_read)
        analyse(&analysis, nowhere, turn == 3);
    lap_analysis_free(&analysis);
    return 0;
}
