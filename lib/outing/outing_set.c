#include "lib/outing/outing_set.h"

#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/loggers/channel_roles.h"
#include "lib/outing/alignment.h"
#include "lib/outing/circuit_check.h"
#include "lib/outing/log_laps.h"
#include "lib/outing/race_outing.h"

#include <string.h>

/* Lines that are nearer than this along the track are one line, and each file keeps its own times.
 */
#define SAME_LINE_M 10.0

lap_settings_t lap_settings_for_car(const lap_settings_t *settings, int32_t car)
{
    lap_settings_t own = *settings;
    own.choices.has_car = car != OWN_CAR;
    own.choices.car = car;
    return own;
}

void lap_settings_warn(const lap_settings_t *settings, const fault_t *warning)
{
    if (settings->warn != NULL)
        settings->warn(warning);
}

static void choose_name(outing_t *outing)
{
    if (*outing->origin.driver != '\0')
        memcpy(outing->name, outing->origin.driver, sizeof outing->name);
    else
        snprintf(outing->name, sizeof outing->name, "%.*s", (int)path_stem_length(outing->file),
                 path_last_name(outing->file));
}

static bool check_line(const outing_t *outing, const lap_settings_t *settings, fault_t *fault)
{
    return settings->line.point_count == 0 || outing->is_on_earth ||
           FAIL(fault, "%s: has no latitudes and longitudes, which --line needs", outing->file);
}

const char *lap_settings_first_given(const lap_settings_t *settings)
{
    const bool has_columns = log_choices_name_columns(&settings->choices);
    if (has_columns || settings->ignores_marks)
        return has_columns ? "--column" : "--ignore-marks";
    return settings->line.point_count != 0 ? "--line" : NULL;
}

bool lap_settings_suit_race(const lap_settings_t *settings, const char *name, fault_t *fault)
{
    const char *option = lap_settings_first_given(settings);
    return option == NULL ||
           FAIL(fault, "%s: is one of our own races, and %s is only for a log", name, option);
}

static bool read_race(outing_t *outing, series_t *series, const lap_settings_t *settings,
                      fault_t *fault)
{
    const log_choices_t *choices = &settings->choices;
    outing->ghost = memory_zeroed(1, sizeof *outing->ghost);
    if (!lap_settings_suit_race(settings, series->name, fault) ||
        !ghost_read(outing->ghost, series, choices->has_car ? choices->car : OWN_CAR, fault))
        return false;
    if (outing->ghost->last_tick - outing->ghost->first_tick >= MAX_OUTING_SAMPLES)
        return FAIL(fault, "%s: has more than the limit of %d ticks for analysis", outing->file,
                    MAX_OUTING_SAMPLES);
    race_outing_fill(outing);
    return true;
}

static bool read_log(outing_t *outing, const outing_set_t *set, const lap_settings_t *settings,
                     fault_t *fault)
{
    const channel_log_t *log = outing->log;
    const geo_point_t *zero = NULL;
    for (size_t i = 0; i < set->count && zero == NULL; i++)
        zero = set->outings[i]->is_on_earth ? &set->outings[i]->zero : NULL;
    counters_t counters = {0};
    const bool ok = log_traces_read(outing, &counters, zero, fault) &&
                    check_line(outing, settings, fault) &&
                    log_laps_find(outing, &counters, settings, fault);
    counters_free(&counters);
    outing->origin = log->origin;
    if (ok && log->warning.verdict != VERDICT_OK)
        lap_settings_warn(settings, &log->warning);
    const fault_t garbling = channel_log_garbled_warning(log);
    if (ok && garbling.verdict != VERDICT_OK)
        lap_settings_warn(settings, &garbling);
    return ok;
}

static bool has_own_line(const outing_t *outing)
{
    return outing->lap_origin != LAPS_NOT_FOUND && outing->lap_origin < LAPS_FROM_PATH;
}

static void move_to_line(outing_t *outing, const outing_t *leader, const lap_settings_t *settings)
{
    const planar_t apart = planar_sub(outing->line.middle, leader->line.middle);
    const bool had_own_line = has_own_line(outing);
    if (outing == leader || outing->is_race || !outings_share_places(outing, leader) ||
        (had_own_line && (outing->line.half_width_m == 0 ||
                          (fabs(planar_dot(apart, leader->line.ahead)) < SAME_LINE_M &&
                           fabs(planar_cross(apart, leader->line.ahead)) < 5 * SAME_LINE_M))))
        return;
    fault_t warning = {0};
    fault_set(&warning, VERDICT_ERROR,
              "%s: its line is %.0f m from that of %s, at which its laps are timed instead",
              outing->file, sqrt(planar_dot(apart, apart)), leader->file);
    if (log_laps_move_line(outing, &leader->line) && had_own_line)
        lap_settings_warn(settings, &warning);
}

/* Laps can be compared only from one line: the first file's that has its own, else the first found.
 */
static void share_line(const outing_set_t *set, const lap_settings_t *settings)
{
    outing_t *newest = set->outings[set->count - 1];
    const outing_t *leader = NULL;
    for (size_t i = 0; i < set->count; i++) {
        const outing_t *outing = set->outings[i];
        if (outing->line.half_width_m > 0 && outing->lap_origin != LAPS_FROM_OTHER_FILE &&
            (leader == NULL || (has_own_line(outing) && !has_own_line(leader))))
            leader = outing;
    }
    for (size_t i = 0; leader != NULL && i < set->count; i++) {
        if (leader == newest || set->outings[i] == newest)
            move_to_line(set->outings[i], leader, settings);
    }
}

static void append(outing_set_t *set, outing_t *outing)
{
    choose_name(outing);
    set->outings = memory_grow(set->outings, &set->capacity, set->count + 1, sizeof(outing_t *));
    set->outings[set->count++] = outing;
}

bool outing_set_adopt(outing_set_t *set, log_source_t *source, const lap_settings_t *settings,
                      fault_t *fault)
{
    outing_t *outing = memory_zeroed(1, sizeof *outing);
    outing->file =
        memory_format("%s", source->log != NULL ? source->log->name : source->race->name);
    outing->log = source->log;
    source->log = NULL;
    const bool ok = (set->count < MAX_OUTINGS ||
                     FAIL(fault, "%s: is past the limit of %d files", outing->file, MAX_OUTINGS)) &&
                    (outing->log != NULL ? read_log(outing, set, settings, fault)
                                         : read_race(outing, source->race, settings, fault)) &&
                    (set->count == 0 || outings_check_circuit(set->outings[0], outing, fault));
    log_source_close(source);
    if (!ok) {
        outing_free(outing);
        return false;
    }
    append(set, outing);
    share_line(set, settings);
    return true;
}

void outing_set_of_ghost(outing_set_t *set, ghost_t *ghost)
{
    outing_t *outing = memory_zeroed(1, sizeof *outing);
    outing->file = memory_format("%s", ghost->file);
    outing->ghost = ghost;
    race_outing_fill(outing);
    append(set, outing);
}

bool outing_set_add(outing_set_t *set, const char *path, const lap_settings_t *settings,
                    fault_t *fault)
{
    log_source_t source = {0};
    if (log_source_open(&source, path, &settings->choices, fault))
        return outing_set_adopt(set, &source, settings, fault);
    log_source_close(&source);
    return false;
}

void outing_set_free(outing_set_t *set)
{
    for (size_t i = 0; i < set->count; i++)
        outing_free(set->outings[i]);
    for (size_t i = 0; i < set->course_count; i++) {
        memory_free(set->courses[i]->corners);
        memory_free(set->courses[i]);
    }
    memory_free(set->outings);
    memory_free(set->courses);
    *set = (outing_set_t){0};
}
