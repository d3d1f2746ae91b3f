#include "lib/records/record_book.h"

#include "engine/hud/draw.h"
#include "engine/state/timing.h"
#include "formats/ghost/ghost_row.h"
#include "formats/io/memory.h"
#include "formats/io/user_folders.h"
#include "formats/replay/file_list.h"
#include "formats/replay/setup_codec.h"
#include "formats/track/track_memory.h"
#include "lib/records/records_internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_row(record_book_t *book, const record_row_t *row)
{
    for (size_t i = 0; row->rivalry != 0 && i < book->count; i++) {
        record_row_t *other = &book->rows[i];
        if (other->kind == row->kind && other->rivalry == row->rivalry) {
            const bool is_quicker = row->figure < other->figure;
            memory_free(is_quicker ? other->path : row->path);
            *other = is_quicker ? *row : *other;
            return;
        }
    }
    book->rows = memory_grow(book->rows, &book->capacity, book->count + 1, sizeof *row);
    book->rows[book->count++] = *row;
}

static record_row_t row_of(record_kind_t kind, const setup_t *setup, const char *what)
{
    const event_t *event = &setup->event;
    record_row_t row = {kind, event->mode, .stage = event->stage};
    hud_string_t text = {0};
    hud_string_add(&text, what);
    if (!records_ignore_difficulty(event)) {
        hud_string_add(&text, ", ");
        hud_string_add(&text, difficulty_names[event->difficulty]);
        row.difficulty = event->difficulty;
    }
    if (event->cars > 1) {
        hud_string_add(&text, ", ");
        hud_string_add_number(&text, event->cars, 1);
        hud_string_add(&text, " cars");
    }
    snprintf(row.what, sizeof row.what, "%s", text.text);
    snprintf(row.car, sizeof row.car, "%s", setup->entrants[0].model);
    snprintf(row.driver, sizeof row.driver, "%s", setup->entrants[0].driver);
    return row;
}

static void add_lap(record_book_t *book, const setup_t *setup, millis_t time)
{
    record_row_t row = row_of(RECORD_LAP, setup, "best lap");
    row.figure = time;
    row.rivalry = records_lap_hash(setup);
    add_row(book, &row);
}

static void add_race(record_book_t *book, const char *path, uint64_t track)
{
    replay_t *replay = replay_open(path, REPLAY_VERIFYING, &(fault_t){0});
    if (replay != NULL && track_hash(&replay->setup.track) == track &&
        records_replay_counts(replay)) {
        const setup_t *setup = &replay->setup;
        const timing_t *timing = &replay->summary.timings[0];
        const bool is_trial = setup->event.mode == MODE_TRIAL;
        char laps[32];
        snprintf(laps, sizeof laps, "%d lap%s", (int)setup->event.laps,
                 setup->event.laps > 1 ? "s" : "");
        record_row_t row = row_of(RECORD_RACE, setup, is_trial ? laps : "best time");
        row.figure = timing_result(timing);
        row.laps = setup->event.laps;
        row.medals = medals_for(setup);
        row.path = memory_format("%s", path);
        row.rivalry = records_hash_at(
            setup, records_ignore_difficulty(&setup->event) ? 0 : setup->event.difficulty);
        add_row(book, &row);
        if (is_trial)
            add_lap(book, setup, timing->best_lap);
    }
    replay_close(replay);
}

/* A ghost has only its own stage of the track. */
static bool is_on_track(const ghost_t *ghost, const track_t *track)
{
    setup_t single_car;
    setup_t race = ghost->setup;
    if (race.event.mode != MODE_TRIAL || race.event.stage >= track->header->stage_count ||
        track_is_stunt(track) != setup_is_stunt(&race))
        return false;
    race.track = *track;
    ghost_setup_from_race(&single_car, &race, 0);
    const bool is_same = track_hash(&single_car.track) == track_hash(&ghost->setup.track);
    track_free(&single_car.track);
    return is_same;
}

static void add_lap_ghost(record_book_t *book, const char *path, const track_t *track)
{
    ghost_t ghost;
    fault_t fault = {0};
    if (ghost_load(&ghost, path, OWN_CAR, &fault) && fault.verdict == VERDICT_OK &&
        is_on_track(&ghost, track) && ghost_lap_time(&ghost, ghost.first_lap) != NO_TIME) {
        record_row_t row = row_of(RECORD_LAP, &ghost.setup, "best lap");
        row.figure = ghost_lap_time(&ghost, ghost.first_lap);
        /* The ghost has forgotten its rivals, but its name is their race's lap hash. */
        row.rivalry = strtoull(strrchr(path, '/') + 1, NULL, 16);
        add_row(book, &row);
    }
    ghost_free(&ghost);
}

static void add_times(record_book_t *book, const track_t *track)
{
    const uint64_t hash = track_hash(track);
    char *folders[] = {home_data_path("bests"), home_data_path("best-laps")};
    file_list_t list = {0};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (folders[i] != NULL)
            file_list_add(&list, folders[i], WANTS_GHOSTS_TOO);
        memory_free(folders[i]);
    }
    for (size_t i = 0; i < list.count; i++) {
        if (list.files[i].is_ghost)
            add_lap_ghost(book, list.files[i].path, track);
        else if (list.files[i].problem == NULL)
            add_race(book, list.files[i].path, hash);
    }
    file_list_free(&list);
}

static void add_scores(record_book_t *book, uint64_t track, event_t event)
{
    for (event.difficulty = 0; event.difficulty < DIFFICULTY_COUNT; event.difficulty++) {
        high_scores_t scores;
        records_read_scores_of(&scores, track, &event, &(fault_t){0});
        for (int32_t i = 0; i < (int32_t)scores.count; i++) {
            const high_score_t *entry = &scores.entries[i];
            record_row_t row = {RECORD_SCORE,
                                event.mode,
                                event.stage,
                                .figure = entry->score,
                                .difficulty = event.difficulty,
                                .place = i + 1};
            snprintf(row.what, sizeof row.what, "score %d, %s", (int)row.place,
                     difficulty_names[event.difficulty]);
            snprintf(row.car, sizeof row.car, "%d stage%s", (int)entry->stages,
                     entry->stages != 1 ? "s" : "");
            snprintf(row.driver, sizeof row.driver, "%s", entry->name);
            add_row(book, &row);
        }
    }
}

static void add_heading(record_book_t *book, const setup_t *setup)
{
    const event_t *event = &setup->event;
    record_row_t row = {RECORD_HEADING, event->mode, event->stage, .medals = medals_for(setup)};
    char stage[TRACK_NAME_WORDS];
    bool is_wanted = row.medals.times[MEDAL_GOLD] != 0;
    for (size_t i = 0; i < book->count; i++)
        is_wanted |= book->rows[i].mode == event->mode && book->rows[i].stage == event->stage;
    track_name_text(stage, setup->track.stages[event->stage].name);
    if (event->mode != MODE_TRIAL)
        snprintf(row.what, sizeof row.what, "%s%s%s", mode_names[event->mode],
                 event->stage != 0 ? " from " : "", event->stage != 0 ? stage : "");
    else if (setup->track.header->stage_count > 1)
        snprintf(row.what, sizeof row.what, "%d %s", (int)event->stage + 1, stage);
    else
        snprintf(row.what, sizeof row.what, "time trial");
    if (is_wanted)
        add_row(book, &row);
}

static int in_book_order(const void *left, const void *right)
{
    const record_row_t *a = left;
    const record_row_t *b = right;
    const int32_t differences[] = {(a->mode == MODE_TRIAL) - (b->mode == MODE_TRIAL),
                                   a->mode - b->mode,
                                   a->stage - b->stage,
                                   (int32_t)a->kind - (int32_t)b->kind,
                                   a->laps - b->laps,
                                   a->difficulty - b->difficulty,
                                   a->place - b->place,
                                   (a->figure > b->figure) - (a->figure < b->figure)};
    size_t i = 0;
    while (i + 1 < COUNT_OF(differences) && differences[i] == 0)
        i++;
    return differences[i];
}

record_book_t record_book_open(const track_t *track, const entrant_t *car)
{
    const uint64_t hash = track_hash(track);
    record_book_t book = {0};
    setup_t setup = {
        .event = {.laps = 1, .players = 1, .traffic_most = MAX_TRAFFIC}, {*car}, .track = *track};
    event_t *event = &setup.event;
    add_times(&book, track);
    for (event->mode = 0; event->mode < MODE_COUNT; event->mode++) {
        for (event->stage = 0; event->stage < track->header->stage_count; event->stage++) {
            if (timing_has_countdown(event))
                add_scores(&book, hash, *event);
            add_heading(&book, &setup);
        }
    }
    if (book.count != 0)
        qsort(book.rows, book.count, sizeof *book.rows, in_book_order);
    return book;
}

void record_book_free(record_book_t *book)
{
    for (size_t i = 0; i < book->count; i++)
        memory_free(book->rows[i].path);
    memory_free(book->rows);
    *book = (record_book_t){0};
}
