/* What `diff --laps` prints for a person. Times are in seconds. */
#include "cli/diff/diff.h"
#include "cli/output/message.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_COSTLY_CORNERS = 5 };

typedef struct {
    char text[48];
} cell_t;

static cell_t seconds_cell(millis_t time_ms)
{
    cell_t cell = {"-"};
    if (time_ms != NO_TIME)
        snprintf(cell.text, sizeof cell.text, "%.3f", time_ms / 1000.0);
    return cell;
}

static cell_t delta_cell(const millis_t times_ms[2])
{
    cell_t cell;
    snprintf(cell.text, sizeof cell.text, "%+.3f", ((double)times_ms[1] - times_ms[0]) / 1000);
    return cell;
}

static cell_t rounded_cell(double value, const char *unit)
{
    cell_t cell = {"-"};
    if (!isnan(value))
        snprintf(cell.text, sizeof cell.text, "%.0f%s", round(value), unit);
    return cell;
}

static bool is_throttle_judged(cornering_t cornering)
{
    return cornering.has_stuck_throttle && !isnan(cornering.throttle_m);
}

static cell_t throttle_cell(cornering_t cornering)
{
    cell_t cell = rounded_cell(cornering.throttle_m, " m");
    if (is_throttle_judged(cornering))
        snprintf(cell.text, sizeof cell.text, "~%.0f m", round(cornering.throttle_m));
    return cell;
}

static cell_t corner_cell(const corner_t *corner)
{
    static const char *const sides[] = {" left", "", " right"};
    cell_t cell = {"-"};
    if (corner != NULL && corner->radius_m > 0)
        snprintf(cell.text, sizeof cell.text, "T%" PRId32 "%s, R%.0f", corner->number,
                 sides[corner->side + 1], corner->radius_m);
    else if (corner != NULL)
        snprintf(cell.text, sizeof cell.text, "T%" PRId32 "%s", corner->number,
                 sides[corner->side + 1]);
    return cell;
}

static const char *lap_remark(const lap_t *lap, const course_summary_t *summary)
{
    if (lap->kind != LAP_WHOLE)
        return lap->kind == LAP_OUT ? "  out lap" : "  cut off";
    if (lap->is_pit)
        return "  pit lap";
    return lap == summary->best ? "  best" : "";
}

static void print_lap_row(const lap_t *lap, const course_summary_t *summary)
{
    const bool has_gap = lap->kind == LAP_WHOLE && summary->best != NULL && lap != summary->best;
    printf("  %5" PRId32 " %9s %9s", lap->number, seconds_cell(lap->time_ms).text,
           has_gap ? delta_cell((millis_t[]){summary->best->time_ms, lap->time_ms}).text : "");
    for (size_t i = 0; i < summary->course->sector_count; i++) {
        const millis_t time_ms = lap->course != NULL ? lap_sector_time(lap, i) : NO_TIME;
        const bool is_best = summary->counted_laps > 1 && lap_counts(lap) && time_ms != NO_TIME &&
                             time_ms == summary->best_sectors_ms[i];
        printf(" %8s%c", seconds_cell(time_ms).text, is_best ? '*' : ' ');
    }
    printf("%s\n", lap_remark(lap, summary));
}

/* Laps with no course, and files with no lap, are listed under the first. */
static void print_outing(const outing_t *outing, const course_summary_t *summary, bool is_first)
{
    bool has_heading = false;
    if (outing->lap_count == 0 && is_first)
        print_line(stdout, "  %s: no laps were found", outing->file);
    for (size_t i = 0; i < outing->lap_count; i++) {
        const lap_t *lap = &outing->laps[i];
        if (lap->course != NULL ? lap->course != summary->course : !is_first)
            continue;
        if (!has_heading && outing->lap_origin == LAPS_NOT_FOUND)
            print_line(stdout, "  %s: no laps were found", outing->file);
        else if (!has_heading)
            print_line(stdout, "  %s: laps from %s", outing->file, outing_lap_origin_text(outing));
        has_heading = true;
        print_lap_row(lap, summary);
    }
}

static void print_statistics(const course_summary_t *summary)
{
    printf("  %5s %9s %9s", "Ideal", seconds_cell(summary->ideal_ms).text,
           delta_cell((millis_t[]){summary->best->time_ms, summary->ideal_ms}).text);
    for (size_t i = 0; i < summary->course->sector_count; i++)
        printf(" %8s*", seconds_cell(summary->best_sectors_ms[i]).text);
    printf("\n\n  Over %zu whole laps: mean %s s, median %s s, standard deviation %s s\n",
           summary->counted_laps, seconds_cell(summary->mean_ms).text,
           seconds_cell(summary->median_ms).text, seconds_cell(summary->deviation_ms).text);
}

static void print_corner_heading(const char *first, const char *second, const char *last)
{
    printf("  %-17s %7s %15s %12s %15s\n", "", "", "Brakes at", "Lowest km/h", "Throttle at");
    printf("  %-17s %7s %7s %7s %6s %5s %7s %7s %8s\n", "Corner", "At", first, second, first,
           second, first, second, last);
}

static void print_corner(course_section_t section, const cornering_t both[2], cell_t last)
{
    printf("  %-17s %7s %7s %7s %6s %5s %7s %7s %8s\n", corner_cell(section.corner).text,
           rounded_cell(section.corner != NULL ? section.corner->entry_m : 0, " m").text,
           rounded_cell(both[0].brake_m, " m").text, rounded_cell(both[1].brake_m, " m").text,
           rounded_cell(both[0].lowest_mps * 3.6, "").text,
           rounded_cell(both[1].lowest_mps * 3.6, "").text, throttle_cell(both[0]).text,
           throttle_cell(both[1]).text, last.text);
}

static void print_costly_corners(const course_summary_t *summary)
{
    printf("\n  Where most time goes: the mean of those laps, against the best through each\n");
    print_corner_heading("best", "mean", "Loss");
    for (size_t i = 0; i < summary->section_count && i < MOST_COSTLY_CORNERS; i++) {
        const section_summary_t *costly = &summary->sections[i];
        const cornering_t both[] = {lap_cornering(costly->quickest, costly->section), costly->mean};
        print_corner(costly->section, both, delta_cell((millis_t[]){0, costly->mean_loss_ms}));
    }
}

static void print_course(const outing_set_t *set, const course_summary_t *summary)
{
    const course_t *course = summary->course;
    print_line(stdout, "%s%s%.0f m, %zu corner%s", course->name,
               course->name[0] != '\0' ? ", " : "", course->length_m, course->corner_count,
               course->corner_count == 1 ? "" : "s");
    if (course->reference->outing->traces[TRACE_SPEED] == NULL)
        printf("With no speed or positions logged, places and sectors are only shares of time\n");
    printf("  %5s %9s %9s", "Lap", "Time", "Gap");
    for (size_t i = 0; i < course->sector_count; i++)
        printf("%s %*s%zu", i > 0 ? " " : "", i < 9 ? 7 : 6, "S", i + 1);
    putchar('\n');
    for (size_t i = 0; i < set->count; i++)
        print_outing(set->outings[i], summary, course == set->courses[0]);
    if (summary->counted_laps > 1)
        print_statistics(summary);
    if (summary->counted_laps > 2 && course->corner_count > 1)
        print_costly_corners(summary);
    putchar('\n');
}

static void print_split(const char *label, const millis_t times_ms[2])
{
    printf("  %-10s %9s %9s %9s\n", label, seconds_cell(times_ms[0]).text,
           seconds_cell(times_ms[1]).text, delta_cell(times_ms).text);
}

static void print_pair(const lap_pair_t *pair)
{
    const lap_t *a = pair->laps[0];
    const lap_t *b = pair->laps[1];
    putchar('\n');
    if (!lap_pair_shares_course(pair))
        print_line(stdout, "A's lap %" PRId32 ", %s; B's lap %" PRId32 ", %s", a->number,
                   a->course->name, b->number, b->course->name);
    else if (a->number != b->number)
        print_line(stdout, "A's lap %" PRId32 " and B's lap %" PRId32, a->number, b->number);
    else
        print_line(stdout, "Lap %" PRId32 "%s%s", b->number, b->course->name[0] != '\0' ? ", " : "",
                   b->course->name);
    printf("  %-10s %9s %9s %9s\n", "Split", "A", "B", "B - A");
    millis_t times_ms[2];
    for (size_t sector = 0; sector < MAX_SECTORS; sector++) {
        cell_t label;
        snprintf(label.text, sizeof label.text, "sector %zu", sector + 1);
        if (lap_pair_split(pair, sector, times_ms))
            print_split(label.text, times_ms);
    }
    print_split(pair->is_whole ? "lap" : "so far", pair->times_ms);
    if (!lap_pair_shares_course(pair))
        return;
    putchar('\n');
    print_corner_heading("A", "B", "B - A");
    bool is_any_stuck = false;
    for (size_t i = 0, count = lap_pair_section_count(pair); i < count; i++) {
        const pair_section_t both = lap_pair_section(pair, i);
        print_corner(both.section, both.cornering, delta_cell(both.times_ms));
        is_any_stuck |=
            is_throttle_judged(both.cornering[0]) || is_throttle_judged(both.cornering[1]);
    }
    if (is_any_stuck)
        printf("  ~ The logged throttle is stuck, so this is judged from the speed\n");
}

static void mention_missing_pedal(const outing_set_t *set, trace_kind_t pedal, const char *name,
                                  const char *place)
{
    const char *file = NULL;
    size_t count = 0;
    for (size_t i = 0; i < set->count; i++) {
        float *const *traces = set->outings[i]->traces;
        if (traces[pedal] == NULL && traces[TRACE_SPEED] != NULL && count++ == 0)
            file = set->outings[i]->file;
    }
    if (count == 0)
        return;
    cell_t others = {""};
    if (count > 1)
        snprintf(others.text, sizeof others.text, " and %zu more", count - 1);
    print_line(stdout, "With no %s in %s%s, %s is judged from the speed", name, file, others.text,
               place);
}

void diff_print_laps(const lap_analysis_t *analysis)
{
    const lap_comparison_t *comparison = &analysis->comparison;
    for (size_t i = 0; i < analysis->set.course_count; i++)
        print_course(&analysis->set, &analysis->summaries[i]);
    if (comparison->pair_count == 0) {
        printf("There are no two whole laps to compare.\n");
        return;
    }
    for (size_t side = 0; side < 2; side++) {
        const outing_t *outing = comparison->outings[side];
        print_line(stdout, "%c: %s%s%s, from %s", side == 0 ? 'A' : 'B', outing->name,
                   outing->origin.car[0] != '\0' ? " in the " : "", outing->origin.car,
                   outing->file);
    }
    mention_missing_pedal(&analysis->set, TRACE_BRAKE, "brake", "braking");
    mention_missing_pedal(&analysis->set, TRACE_THROTTLE, "throttle", "the return to it");
    for (size_t i = 0; i < comparison->pair_count; i++)
        print_pair(&comparison->pairs[i]);
    printf("\nA %s s, B %s s: B - A is %s s%s\n", seconds_cell(comparison->times_ms[0]).text,
           seconds_cell(comparison->times_ms[1]).text, delta_cell(comparison->times_ms).text,
           comparison->is_whole ? "" : ", as far as both went");
}
