#include "lib/staging/lineup.h"

#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "lib/ghosts/ghost_files.h"
#include "lib/records/records.h"

#include <inttypes.h>
#include <string.h>

enum { USUAL_GHOSTS = 3 };

static lineup_member_t *add_member(lineup_t *lineup, staged_drive_t drive)
{
    lineup->members =
        memory_grow(lineup->members, &lineup->capacity, lineup->count + 1, sizeof *lineup->members);
    lineup->members[lineup->count] = (lineup_member_t){.drive = drive};
    return &lineup->members[lineup->count++];
}

static void set_name(staged_drive_t *drive, const char *name)
{
    const size_t length = text_fitting_length(name, MAX_NAME_BYTES);
    snprintf(drive->name, sizeof drive->name, "%.*s", (int)length, text_is_utf8(name) ? name : "");
}

static void name_by_lap(staged_drive_t *drive)
{
    snprintf(drive->name, sizeof drive->name, "Lap %" PRId32, drive->laps->number);
}

/* A label has room for few letters, so the words that both names begin with are left out. */
static const char *distinct_part(const char *name, const char *other)
{
    const char *part = name;
    for (size_t i = 0; name[i] != '\0' && name[i] == other[i]; i++)
        part = strchr("-_ ./", name[i]) != NULL && name[i + 1] != '\0' ? name + i + 1 : part;
    return part;
}

/* By its driver, unless the other has the same; and then by its file. */
static void name_against(staged_drive_t *drive, const outing_t *other)
{
    const outing_t *outing = drive->outing;
    if (strcmp(outing->name, other->name) != 0) {
        set_name(drive, *outing->origin.driver != '\0' ? outing->name
                                                       : distinct_part(outing->name, other->name));
        return;
    }
    set_name(drive, distinct_part(outing->file, other->file));
    char *dot = strrchr(drive->name, '.');
    if (dot != NULL && dot != drive->name)
        *dot = '\0';
}

static bool check_positions(const outing_t *outing, const char *use, fault_t *fault)
{
    return outing_has_positions(outing) ||
           FAIL(fault, "%s: has no positions, so %s", outing->file, use);
}

static bool choose_laps_for_file(lineup_t *lineup, const outing_t *outing, fault_t *fault)
{
    const lap_t *first = outing->laps;
    const lap_t *end = outing->laps + outing->lap_count;
    if (outing_find_lap(outing, BEST_LAP, fault) == NULL)
        return false;
    while (first->kind != LAP_WHOLE)
        first++;
    size_t count = 1;
    while (first + count < end && first[count].kind == LAP_WHOLE &&
           first[count].start_s < first[count - 1].end_s + 0.1)
        count++;
    add_member(lineup, staged_drive_of_laps(first, count));
    return true;
}

static bool choose_car(lineup_t *lineup, const staging_request_t *request, int32_t number,
                       fault_t *fault)
{
    const outing_t *outing = lineup->outings.outings[0];
    const lap_t *lap = number != 0 ? outing_find_lap(outing, number, fault) : NULL;
    if (lap != NULL)
        add_member(lineup, staged_drive_of_laps(lap, 1));
    else if (number == 0 && request->purpose != STAGING_FOR_GHOST)
        add_member(lineup, staged_drive_of_outing(outing));
    else if (number != 0 || !choose_laps_for_file(lineup, outing, fault))
        return false;
    staged_drive_t *drive = &lineup->members->drive;
    drive->is_for_file = request->purpose != STAGING_FOR_FILM;
    set_name(drive, outing->name);
    if (lap != NULL && !drive->is_for_file && *outing->origin.driver == '\0')
        name_by_lap(drive);
    else if (lineup->outings.count > 1)
        name_against(drive, lineup->outings.outings[1]);
    return true;
}

static bool is_in_lineup(const lineup_t *lineup, const lap_t *lap)
{
    for (size_t i = 0; i < lineup->count; i++) {
        if (lineup->members[i].drive.laps == lap)
            return true;
    }
    return false;
}

static void add_usual_ghosts(lineup_t *lineup)
{
    const lap_t *own = lineup->members->drive.laps;
    const outing_t *outing = own->outing;
    for (size_t i = 0; i < USUAL_GHOSTS; i++) {
        const lap_t *best = NULL;
        for (const lap_t *lap = outing->laps; lap < outing->laps + outing->lap_count; lap++) {
            if (lap->kind == LAP_WHOLE && !lap->is_pit && laps_share_road(lap, own) &&
                !is_in_lineup(lineup, lap) && (best == NULL || lap->time_ms < best->time_ms))
                best = lap;
        }
        if (best != NULL)
            name_by_lap(&add_member(lineup, staged_drive_of_laps(best, 1))->drive);
    }
}

static bool is_whole_race(const staged_drive_t *drive)
{
    return drive->outing->is_race && drive->laps_before != 0 && drive->lap_count > 1;
}

/* Against a whole race, another is raced whole. Otherwise it is its best lap. */
static bool add_rival(lineup_t *lineup, const outing_t *outing, fault_t *fault)
{
    const staged_drive_t own = lineup->members->drive;
    staged_drive_t whole = staged_drive_of_outing(outing);
    const lap_t *best = outing_best_lap(outing, own.laps_before == 0 ? own.laps->course : NULL);
    if (own.lap_count == 0)
        return FAIL(fault, "%s: has no lap for a ghost to start with", own.outing->file);
    if (outing != own.outing && is_whole_race(&own) && is_whole_race(&whole)) {
        staged_drive_start_with(&whole, &own);
        name_against(&add_member(lineup, whole)->drive, own.outing);
        return true;
    }
    if (best == NULL)
        return FAIL(fault, "%s: has no whole lap of this road to be a ghost", outing->file);
    staged_drive_t *drive = &add_member(lineup, staged_drive_of_laps(best, 1))->drive;
    if (outing == own.outing)
        name_by_lap(drive);
    else
        name_against(drive, own.outing);
    return true;
}

/* What each ghost's file is: an outing, or NULL for a ghost that was staged already. */
static bool open_ghost(const outing_t **outing, lineup_t *lineup, const listed_file_t *file,
                       const lap_settings_t *settings, fault_t *fault)
{
    log_source_t source = {0};
    fault_t own = {0};
    lap_settings_t its = *settings;
    its.choices.has_car = false;
    *outing = NULL;
    if (file->problem != NULL)
        return FAIL(fault, "%s: %s", file->path, file->problem);
    bool ok = log_source_open(&source, file->path, &its.choices, &own);
    const ghost_file_t *ghost = ok && source.race != NULL ? source.race->ghost : NULL;
    if (ok && (ghost == NULL || !entrant_is_logged(ghost->setup.entrants))) {
        ok = outing_set_adopt(&lineup->outings, &source,
                              source.log != NULL ? &its : &(lap_settings_t){0}, &own);
        *outing = ok ? lineup->outings.outings[lineup->outings.count - 1] : NULL;
        ok = ok && check_positions(*outing, "it cannot be a ghost", &own);
    }
    log_source_close(&source);
    if (ok && own.verdict != VERDICT_OK)
        lap_settings_warn(settings, &own);
    return ok || FAIL_AS(fault, own.verdict > VERDICT_INCOMPLETE ? own.verdict : VERDICT_ERROR,
                         "%s", own.text);
}

static bool list_ghosts(lineup_t *lineup, const staging_request_t *request, fault_t *fault)
{
    file_list_t *files = &lineup->files;
    for (size_t i = 0; i < request->ghost_count; i++) {
        if (records_alias(request->ghosts[i]) == NULL) {
            const size_t first = files->count;
            ghost_files_list(files, request->ghosts[i], lineup->outings.outings[0]->file, true);
            if (files->count == first)
                return FAIL(fault, "%s: there is no other replay, ghost or log in this folder",
                            request->ghosts[i]);
            continue;
        }
        files->files =
            memory_grow(files->files, &files->capacity, files->count + 1, sizeof *files->files);
        files->files[files->count++] = (listed_file_t){0};
    }
    return files->count <= MAX_GHOSTS ||
           FAIL(fault, "that makes %zu ghosts, and the limit is %d", files->count, MAX_GHOSTS);
}

/* A file that was named must be usable. A folder's is left out with a warning. */
static bool leave_out(const listed_file_t *file, const fault_t *reason,
                      const lap_settings_t *settings, fault_t *fault)
{
    fault_t warning = {0};
    if (!file->is_from_folder)
        return FAIL_WITH(fault, reason);
    fault_set(&warning, VERDICT_INCOMPLETE, "left out: %s", reason->text);
    lap_settings_warn(settings, &warning);
    return true;
}

bool lineup_choose(lineup_t *lineup, log_source_t *source, const staging_request_t *request,
                   int32_t lap, fault_t *fault)
{
    if (!outing_set_adopt(&lineup->outings, source, request->laps, fault) ||
        !check_positions(lineup->outings.outings[0],
                         "there is no road to lay; 'chicane export --overlay' draws its "
                         "instruments alone",
                         fault))
        return false;
    if (!list_ghosts(lineup, request, fault))
        return false;
    const listed_file_t *files = lineup->files.files;
    const size_t count = lineup->files.count;
    const outing_t *rivals[MAX_GHOSTS];
    bool is_open[MAX_GHOSTS];
    for (size_t i = 0; i < count; i++) {
        fault_t own = {0};
        rivals[i] = lineup->outings.outings[0];
        is_open[i] =
            files[i].path == NULL || open_ghost(&rivals[i], lineup, &files[i], request->laps, &own);
        if (!is_open[i] && !leave_out(&files[i], &own, request->laps, fault))
            return false;
    }
    outing_set_measure(&lineup->outings);
    bool ok = choose_car(lineup, request, lap, fault);
    for (size_t i = 0; ok && i < count; i++) {
        fault_t own = {0};
        if (is_open[i] && rivals[i] == NULL)
            add_member(lineup, (staged_drive_t){0})->ghost_path = files[i].path;
        else if (is_open[i] && !add_rival(lineup, rivals[i], &own))
            ok = leave_out(&files[i], &own, request->laps, fault);
    }
    if (ok && count != 0 && lineup->count == 1)
        return FAIL(fault, "%s: no file in this folder can be a ghost of %s", request->ghosts[0],
                    lineup->outings.outings[0]->file);
    if (ok && lap != 0 && request->purpose == STAGING_FOR_FILM && request->ghost_count == 0 &&
        !request->has_no_ghosts)
        add_usual_ghosts(lineup);
    return ok;
}

static bool open_car(outing_set_t *set, const char *path, const lap_settings_t *settings,
                     int32_t car)
{
    lap_settings_t own = lap_settings_for_car(settings, car);
    own.warn = NULL;
    if (!outing_set_add(set, path, &own, &(fault_t){0})) {
        outing_set_free(set);
        return false;
    }
    outing_set_measure(set);
    return true;
}

/* It shares the followed car's clock, and has its own laps. */
static staged_drive_t drive_beside(const staged_drive_t *followed, const outing_t *outing,
                                   int32_t car)
{
    staged_drive_t drive = staged_drive_of_outing(outing);
    drive.laps_before = followed->laps_before;
    drive.zero_s = followed->zero_s;
    drive.from_s = followed->from_s;
    drive.to_s = followed->to_s;
    drive.is_for_file = followed->is_for_file;
    snprintf(drive.name, sizeof drive.name, "Car %" PRId32, car);
    return drive;
}

void lineup_add_other_cars(lineup_t *lineup, const lap_settings_t *settings)
{
    const staged_drive_t *followed = &lineup->members->drive;
    const char *path = followed->outing->file;
    for (int32_t car = 0; path_is_file(path); car++) {
        outing_set_t set = {0};
        if (car == (settings->choices.has_car ? settings->choices.car : 0))
            continue;
        if (!open_car(&set, path, settings, car))
            return;
        if (lineup->other_count == COUNT_OF(lineup->others)) {
            fault_t warning = {0};
            fault_set(&warning, VERDICT_INCOMPLETE, "%s: only %d of its cars can be shown", path,
                      MAX_CARS);
            lap_settings_warn(settings, &warning);
            outing_set_free(&set);
            return;
        }
        lineup->other_outings[lineup->other_count] = set;
        lineup->others[lineup->other_count++] = drive_beside(followed, set.outings[0], car);
    }
}

void lineup_free(lineup_t *lineup)
{
    for (size_t i = 0; i < lineup->other_count; i++) {
        driven_path_free(&lineup->others[i].path);
        outing_set_free(&lineup->other_outings[i]);
    }
    for (size_t i = 0; i < lineup->count; i++)
        driven_path_free(&lineup->members[i].drive.path);
    memory_free(lineup->members);
    outing_set_free(&lineup->outings);
    file_list_free(&lineup->files);
    *lineup = (lineup_t){0};
}
