#include "lib/laps/lap_analysis.h"

#include "formats/io/memory.h"

void lap_analysis_measure(lap_analysis_t *analysis)
{
    const outing_set_t *set = &analysis->set;
    outing_set_measure(&analysis->set);
    analysis->summaries = memory_zeroed(set->course_count + 1, sizeof *analysis->summaries);
    for (size_t i = 0; i < set->course_count; i++)
        analysis->summaries[i] = course_summary_make(set, set->courses[i]);
}

bool lap_analysis_compare_if_any(lap_analysis_t *analysis, fault_t *fault)
{
    const outing_set_t *set = &analysis->set;
    fault_t unpaired = {0};
    return lap_comparison_of_one(&analysis->comparison, set->outings[0],
                                 (int32_t[]){NO_LAP_CHOSEN, NO_LAP_CHOSEN}, &unpaired) ||
           (set->course_count > 0 && set->courses[0]->reference->reached_m > 0) ||
           FAIL(fault, "%s: has no lap, nor a stretch of road from a line on",
                set->outings[0]->file);
}

const course_summary_t *lap_analysis_quickest(const lap_analysis_t *analysis)
{
    const course_summary_t *quickest = NULL;
    for (size_t i = 0; i < analysis->set.course_count; i++) {
        const course_summary_t *summary = &analysis->summaries[i];
        if (summary->best != NULL &&
            (quickest == NULL || summary->best->time_ms < quickest->best->time_ms))
            quickest = summary;
    }
    return quickest;
}

void lap_analysis_free(lap_analysis_t *analysis)
{
    lap_comparison_free(&analysis->comparison);
    for (size_t i = 0; analysis->summaries != NULL && i < analysis->set.course_count; i++)
        course_summary_free(&analysis->summaries[i]);
    memory_free(analysis->summaries);
    outing_set_free(&analysis->set);
}

const char *lap_kind_name(const lap_t *lap)
{
    if (lap->kind == LAP_WHOLE)
        return lap->is_pit ? "pit" : "whole";
    return lap->kind == LAP_OUT ? "out" : "cut_off";
}
