/* The export of a drive as the report of `diff --laps`. */
#include "lib/export/writers.h"
#include "lib/laps/lap_report.h"
#include "lib/records/records.h"

#include <string.h>
#include <sys/stat.h>

static const char *reference_name(const export_settings_t *settings)
{
    for (size_t i = 0; i < settings->parameter_count; i++) {
        if (strcmp(settings->parameters[i].name, "ghost") == 0)
            return settings->parameters[i].value;
    }
    return NULL;
}

/* Adds the drive that --ghost names, if there is one. What "best", "best-lap" or a folder stands
 * for depends on the race. */
static bool add_reference(outing_set_t *set, const export_settings_t *settings, fault_t *fault)
{
    const outing_t *own = set->outings[0];
    const char *name = reference_name(settings);
    struct stat status;
    if (name == NULL)
        return true;
    if (records_alias(name) == NULL && (stat(name, &status) != 0 || !S_ISDIR(status.st_mode)))
        return outing_set_add(set, name, &settings->laps, fault);
    if (own->ghost == NULL)
        return FAIL(fault, "%s: for the report of a log, --ghost must name one file", own->file);
    ghost_set_t ghosts = {0};
    const bool ok =
        settings->load_reference(settings->context, &ghosts, own->ghost, fault) &&
        (ghosts.count == 0 || outing_set_add(set, ghosts.ghosts[0].file, &settings->laps, fault));
    ghost_set_free(&ghosts);
    return ok;
}

static bool add_own(outing_set_t *set, const export_job_t *job, fault_t *fault)
{
    const int32_t car = job->settings->range.car;
    const lap_settings_t settings = lap_settings_for_car(&job->settings->laps, car);
    if (!outing_set_add(set, job->input, &settings, fault))
        return false;
    const ghost_t *ghost = set->outings[0]->ghost;
    return ghost == NULL || export_has_car(ghost->file, ghost->car, car, fault);
}

/* A drive alone needs no second lap. */
static bool compare(lap_analysis_t *analysis, int32_t lap, fault_t *fault)
{
    outing_t *const *outings = analysis->set.outings;
    if (analysis->set.count > 1)
        return lap_comparison_of_two(&analysis->comparison,
                                     (const outing_t *[]){outings[1], outings[0]},
                                     (int32_t[]){lap, lap}, fault);
    if (lap == NO_LAP_CHOSEN)
        return lap_analysis_compare_if_any(analysis, fault);
    fault_t unpaired = {0};
    return lap_comparison_of_one(&analysis->comparison, outings[0], (int32_t[]){NO_LAP_CHOSEN, lap},
                                 &unpaired) ||
           lap_comparison_of_one(&analysis->comparison, outings[0], (int32_t[]){lap, lap}, fault);
}

void export_report(const export_job_t *job, fault_t *fault)
{
    const int32_t lap = job->settings->range.lap;
    lap_analysis_t analysis = {0};
    output_t output;
    if (add_own(&analysis.set, job, fault) && add_reference(&analysis.set, job->settings, fault)) {
        lap_analysis_measure(&analysis);
        if (compare(&analysis, lap != 0 ? lap : NO_LAP_CHOSEN, fault) &&
            export_job_open_output(&output, job, fault)) {
            lap_report_write(output.file, &analysis);
            output_close(&output, true, fault);
        }
    }
    lap_analysis_free(&analysis);
}
