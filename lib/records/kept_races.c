#include "lib/records/kept_races.h"

#include "engine/race/race.h"
#include "engine/state/timing.h"
#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "formats/io/platform.h"
#include "formats/io/time_text.h"
#include "formats/io/user_folders.h"
#include "formats/replay/file_list.h"
#include "formats/replay/setup_codec.h"
#include "lib/records/records_internal.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define EXTENSION ".replay"

enum { COPY_LIMIT_MIB = 1024 };

PRINTF_LIKE(1, 2) static race_text_t formatted(const char *format, ...)
{
    race_text_t result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

static void add_folder(kept_races_t *kept, const char *name, bool is_best)
{
    char *folder = home_data_path(name);
    file_list_t list = {0};
    if (folder != NULL)
        file_list_add(&list, folder, WANTS_REPLAYS);
    kept->races = memory_resize(kept->races, (kept->count + list.count + 1) * sizeof *kept->races);
    for (const listed_file_t *file = list.files; list.count != 0 && file < list.files + list.count;
         file++) {
        struct stat status;
        if (stat(file->path, &status) == 0 && S_ISREG(status.st_mode))
            kept->races[kept->count++] =
                (kept_race_t){memory_format("%s", file->path), status.st_mtim, .is_best = is_best};
    }
    file_list_free(&list);
    memory_free(folder);
}

static int newest_first(const void *left, const void *right)
{
    const kept_race_t *a = left;
    const kept_race_t *b = right;
    if (a->saved.tv_sec != b->saved.tv_sec)
        return a->saved.tv_sec > b->saved.tv_sec ? -1 : 1;
    /* A best is written just after the race that set it. */
    if (a->is_best != b->is_best)
        return a->is_best ? -1 : 1;
    if (a->saved.tv_nsec != b->saved.tv_nsec)
        return a->saved.tv_nsec > b->saved.tv_nsec ? -1 : 1;
    return strcmp(b->path, a->path);
}

kept_races_t kept_races_list(void)
{
    kept_races_t kept = {0};
    add_folder(&kept, "replays", false);
    add_folder(&kept, "bests", true);
    qsort(kept.races, kept.count, sizeof *kept.races, newest_first);
    return kept;
}

void kept_races_free(kept_races_t *kept)
{
    for (size_t i = 0; i < kept->count; i++) {
        memory_free(kept->races[i].path);
        memory_free(kept->races[i].facts);
    }
    memory_free(kept->races);
    *kept = (kept_races_t){0};
}

race_text_t event_text(const setup_t *setup)
{
    const event_t *event = &setup->event;
    char stage[TRACK_NAME_WORDS];
    track_name_text(stage, setup->track.stages[event->stage].name);
    if (event->mode != MODE_TRIAL)
        return event->stage == 0 ? formatted("%s", mode_names[event->mode])
                                 : formatted("%s from %s", mode_names[event->mode], stage);
    const char *course = setup->track.header->stage_count > 1 ? stage : "time trial";
    if (event->laps == 0)
        return formatted("%s, no end", course);
    return formatted("%s, %d lap%s", course, (int)event->laps, event->laps > 1 ? "s" : "");
}

static race_text_t progress_text(const setup_t *setup, const state_t *state, int32_t car)
{
    const length_t lap = race_lap_length(setup, race_lap_stage(state, setup, car));
    const int64_t distance = clamp32(race_lap_distance(state, setup, car), 0, lap - 1);
    return formatted("%s %d, %d%%", setup->event.mode == MODE_TRIAL ? "lap" : "stage",
                     (int)state->cars[car].timing.laps + 1, (int)(distance * 100 / lap));
}

static void describe(race_facts_t *facts, const replay_t *replay)
{
    const setup_t *setup = &replay->setup;
    const entrant_t *entrant = &setup->entrants[setup->own_car];
    const timing_t *timing = &replay->state.cars[setup->own_car].timing;
    const medals_t medals = medals_for(setup);
    facts->is_assisted = setup_is_assisted(setup);
    track_name_text(facts->track.text, setup->track.header->name);
    facts->event = event_text(setup);
    facts->car = formatted("%s", entrant->model);
    facts->driver = formatted("%s", entrant->driver);
    facts->has_finished = timing->status == STATUS_FINISHED;
    facts->medal = medal_won(&medals, facts->has_finished ? timing_result(timing) : 0);
    facts->result = facts->has_finished ? formatted("%s", time_text(timing_result(timing)).text)
                                        : progress_text(setup, &replay->state, setup->own_car);
}

/* A message begins with the path, which the list has no room for. */
static const char *cause_of(const fault_t *fault, const char *path)
{
    const size_t length = strlen(path);
    return strncmp(fault->text, path, length) == 0
               ? fault->text + length + strspn(fault->text + length, ": ")
               : fault->text;
}

const race_facts_t *kept_race_facts(kept_race_t *race)
{
    if (race->facts != NULL)
        return race->facts;
    race_facts_t *facts = race->facts = memory_zeroed(1, sizeof *facts);
    fault_t fault = {0};
    replay_t *replay = replay_open(race->path, REPLAY_TRUSTING, &fault);
    facts->medal = MEDAL_NONE;
    if (replay != NULL) {
        const int64_t last_tick = reader_peek_last_tick(&replay->reader);
        if (replay_seek(replay, last_tick >= 0 ? last_tick : MAX_TICKS, &fault))
            replay_check_rest(replay, &fault);
        describe(facts, replay);
    }
    facts->can_be_played = replay != NULL && fault_is_benign(&fault);
    snprintf(facts->problem, sizeof facts->problem, "%.255s", cause_of(&fault, race->path));
    replay_close(replay);
    return facts;
}

static int stem_length(const char *name)
{
    return (int)(strlen(name) - (path_has_extension(name, EXTENSION) ? strlen(EXTENSION) : 0));
}

race_text_t kept_race_name(const kept_race_t *race)
{
    const char *name = path_last_name(race->path);
    return formatted("%.*s", stem_length(name), name);
}

bool kept_race_has_own_name(const kept_race_t *race)
{
    return !race->is_best && fnmatch("[0-9]*-[01][0-9]-[0-3][0-9]-[0-9]*-[0-9]*-[0-9]*",
                                     kept_race_name(race).text, 0) != 0;
}

static bool check_is_closed(const char *path, fault_t *fault)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    const bool is_locked = descriptor >= 0 && platform_is_locked(descriptor);
    if (descriptor >= 0)
        close(descriptor);
    return !is_locked || FAIL(fault, "that race is still being recorded");
}

static char *path_for_name(const kept_race_t *race, const char *typed, fault_t *fault)
{
    const char *name = typed + strspn(typed, " ");
    int length = stem_length(name);
    while (length > 0 && name[length - 1] == ' ')
        length--;
    if (length == 0 || length > MAX_RACE_NAME_BYTES)
        fault_set(fault, VERDICT_ERROR, "a name takes from 1 to %d bytes", MAX_RACE_NAME_BYTES);
    else if (name[0] == '.' || strchr(name, '/') != NULL)
        fault_set(fault, VERDICT_ERROR, "a name cannot begin with a dot or have a / in it");
    if (fault->verdict != VERDICT_OK)
        return NULL;
    if (!race->is_best)
        return memory_format("%.*s/%.*s" EXTENSION, (int)(strrchr(race->path, '/') - race->path),
                             race->path, length, name);
    char *relative = memory_format("replays/%.*s" EXTENSION, length, name);
    char *path = home_prepare(relative, fault);
    memory_free(relative);
    return path;
}

static bool copy(const kept_race_t *race, const char *path, fault_t *fault)
{
    bytes_t contents = {0};
    const bool ok = input_load(&contents, race->path, COPY_LIMIT_MIB, fault) &&
                    output_write(path, OUTPUT_BINARY, &contents, fault);
    if (ok)
        utimensat(AT_FDCWD, path, (struct timespec[2]){race->saved, race->saved}, 0);
    bytes_free(&contents);
    return ok;
}

static bool move(const kept_race_t *race, const char *path, fault_t *fault)
{
    if (!check_is_closed(race->path, fault))
        return false;
    if (!platform_rename_if_free(race->path, path))
        return FAIL(fault, "%s: %s", path, strerror(errno));
    unlink(race->path); /* where it has been left as a second name */
    return true;
}

char *kept_race_rename(const kept_race_t *race, const char *name, fault_t *fault)
{
    char *path = path_for_name(race, name, fault);
    if (path == NULL || strcmp(path, race->path) == 0)
        return path;
    if (access(path, F_OK) == 0)
        fault_set(fault, VERDICT_ERROR, "another race has that name");
    else if ((race->is_best ? copy : move)(race, path, fault))
        return path;
    memory_free(path);
    return NULL;
}

bool kept_race_delete(const kept_race_t *race, fault_t *fault)
{
    const int lock = race->is_best ? records_lock(fault) : -1;
    const bool ok = (!race->is_best || lock >= 0) && check_is_closed(race->path, fault) &&
                    (unlink(race->path) == 0 || FAIL(fault, "%s: %s", race->path, strerror(errno)));
    if (lock >= 0)
        close(lock);
    return ok;
}

static bool is_same_day(const struct tm *a, const struct tm *b)
{
    return a->tm_year == b->tm_year && a->tm_yday == b->tm_yday;
}

race_text_t date_text(time_t then, time_t now)
{
    struct tm date;
    struct tm today;
    race_text_t result = {0};
    if (localtime_r(&then, &date) == NULL || localtime_r(&now, &today) == NULL)
        return result;
    /* By the calendar, since a day need not have 24 hours. */
    struct tm yesterday = {.tm_year = today.tm_year,
                           .tm_mon = today.tm_mon,
                           .tm_mday = today.tm_mday - 1,
                           .tm_hour = 12,
                           .tm_isdst = -1};
    mktime(&yesterday);
    if (is_same_day(&date, &today) || is_same_day(&date, &yesterday))
        return formatted("%s %02d:%02d", is_same_day(&date, &today) ? "today" : "yesterday",
                         date.tm_hour, date.tm_min);
    strftime(result.text, sizeof result.text, "%Y-%m-%d %H:%M", &date);
    return result;
}
