/* `diff --laps`: where time was won and lost. */
#include "cli/diff/diff.h"
#include "cli/options/clip_options.h"
#include "cli/options/lap_options.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "formats/io/file_paths.h"
#include "formats/io/output.h"
#include "lib/laps/lap_analysis_json.h"
#include "lib/laps/lap_report.h"

#include <string.h>

static void check_usage(const arguments_t *arguments)
{
    const char *page = option_text(arguments, "output");
    option_excludes(arguments, "laps", (const char *[]){"ignore", "tolerance", NULL});
    if (page != NULL && strcmp(page, "-") == 0 && option_given(arguments, "json"))
        usage_error("--json and -o - would both write to standard output");
    if (page != NULL && strcmp(page, "-") != 0 && !path_has_extension(page, ".html") &&
        !path_has_extension(page, ".htm"))
        usage_error("%s: with --laps, -o writes a page, so its name must end in .html", page);
}

/* An option that is given once for all sides, or once for each; or NULL. */
static const char *option_for_side(const arguments_t *arguments, const char *name, size_t side,
                                   size_t side_count)
{
    const size_t count = option_count(arguments, name);
    if (count > 1 && count != side_count)
        usage_error("--%s can be given once for %s, or once for each", name,
                    side_count == 2 ? "both" : "all");
    return count > 0 ? option_nth(arguments, name, side % count) : NULL;
}

/* There is a side for each file, and two for one file alone. */
typedef struct {
    file_list_t list;
    size_t count;
    int32_t cars[MAX_OUTINGS], laps[MAX_OUTINGS];
} sides_t;

static void choose_sides(sides_t *sides, const arguments_t *arguments)
{
    for (int i = 0; i < arguments->operand_count; i++)
        file_list_add(&sides->list, arguments->operands[i], WANTS_ANY_DRIVE);
    if (sides->list.count > MAX_OUTINGS)
        usage_error("more files than the limit of %d", MAX_OUTINGS);
    sides->count = sides->list.count == 1 ? 2 : sides->list.count;
    for (size_t side = 0; side < sides->count; side++) {
        const char *car = option_for_side(arguments, "follow", side, sides->count);
        const char *lap = option_for_side(arguments, "lap", side, sides->count);
        sides->cars[side] =
            car != NULL ? (int32_t)option_parse_number("follow", car, 0, MAX_CARS - 1) : OWN_CAR;
        sides->laps[side] = lap != NULL ? lap_from_text(lap) : NO_LAP_CHOSEN;
    }
}

static bool is_one_drive(const sides_t *sides)
{
    return sides->list.count == 1 && sides->cars[0] == sides->cars[1];
}

static bool read_files(lap_analysis_t *analysis, const sides_t *sides, lap_settings_t settings,
                       fault_t *fault)
{
    for (size_t side = 0; side < (is_one_drive(sides) ? 1 : sides->count); side++) {
        const listed_file_t *file = &sides->list.files[side % sides->list.count];
        if (file->problem != NULL)
            return FAIL(fault, "%s: %s", file->path, file->problem);
        settings.choices.has_car = sides->cars[side] != OWN_CAR;
        settings.choices.car = sides->cars[side];
        if (!outing_set_add(&analysis->set, file->path, &settings, fault))
            return false;
    }
    lap_analysis_measure(analysis);
    return true;
}

static bool compare(lap_analysis_t *analysis, const sides_t *sides, bool has_lap_for_each,
                    fault_t *fault)
{
    lap_comparison_t *comparison = &analysis->comparison;
    outing_t *const *outings = analysis->set.outings;
    if (is_one_drive(sides) && outings[0]->log != NULL && sides->laps[1] == NO_LAP_CHOSEN)
        return lap_analysis_compare_if_any(analysis, fault);
    if (is_one_drive(sides))
        return lap_comparison_of_one(
            comparison, outings[0],
            (int32_t[]){has_lap_for_each ? sides->laps[0] : NO_LAP_CHOSEN, sides->laps[1]}, fault);
    if (sides->count == 2)
        return lap_comparison_of_two(comparison, (const outing_t *[]){outings[0], outings[1]},
                                     sides->laps, fault);
    return lap_comparison_of_many(comparison, &analysis->set, sides->laps, fault);
}

static bool write_page(const char *path, unsigned flags, const lap_analysis_t *analysis,
                       fault_t *fault)
{
    output_t output;
    if (!output_open(&output, path, flags, fault))
        return false;
    lap_report_write(output.file, analysis);
    return output_close(&output, true, fault);
}

verdict_t diff_laps(const arguments_t *arguments)
{
    check_usage(arguments);
    const char *page = option_text(arguments, "output");
    const unsigned flags = option_output_flags(arguments);
    const lap_settings_t settings = lap_settings_from_options(arguments);
    static sides_t sides;
    choose_sides(&sides, arguments);

    fault_t fault = {0};
    lap_analysis_t analysis = {0};
    const bool ok = (page == NULL || output_is_free(page, flags, &fault)) &&
                    read_files(&analysis, &sides, settings, &fault) &&
                    compare(&analysis, &sides, option_count(arguments, "lap") > 1, &fault) &&
                    (page == NULL || write_page(page, flags, &analysis, &fault));
    if (option_given(arguments, "json")) {
        json_t *object = json_verdict(NULL, &fault);
        json_object_del(object, "file");
        json_object_update_new(object,
                               ok ? lap_analysis_json(&analysis) : json_pack("{s:n}", "delta_ms"));
        json_print_line(stdout, object);
    } else if (ok && (page == NULL || strcmp(page, "-") != 0)) {
        diff_print_laps(&analysis);
    }
    lap_analysis_free(&analysis);
    file_list_free(&sides.list);
    return message_report(&fault, VERDICT_OK);
}
