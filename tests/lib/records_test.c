/* What the menus read from the user's folder: kept races, records and tracks. */
#include "engine/state/timing.h"
#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/io/user_folders.h"
#include "formats/io/user_text.h"
#include "formats/replay/setup_codec.h"
#include "lib/race/content_list.h"
#include "lib/race/session.h"
#include "lib/records/kept_races.h"
#include "lib/records/record_book.h"
#include "tests/support/fixture.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define TWO_STAGES                                                        \
    "name: Twin\nstages: [{name: A, next: B, road: [{straight: 400}]},\n" \
    "  {name: B, road: [{left: 200, radius: 200}]}]\n"

typedef struct {
    char folder[32];
    char *track, *replay;
    race_session_t session;
    fault_t fault;
} home_t;

static void put_file(const char *name, const char *text)
{
    char *path = home_prepare(name, &(fault_t){0});
    ck_assert(
        output_write(path, 0, &(bytes_t){(uint8_t *)text, .size = strlen(text)}, &(fault_t){0}));
    memory_free(path);
}

static home_t *home_open(void)
{
    home_t *home = memory_zeroed(1, sizeof *home);
    snprintf(home->folder, sizeof home->folder, "/tmp/chicane-home-XXXXXX");
    setenv("XDG_DATA_HOME", mkdtemp(home->folder), 1);
    put_file("tracks/twin.yaml", TWO_STAGES);
    home->track = home_data_path("tracks/twin.yaml");
    return home;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void home_close(home_t *home)
{
    race_session_free(&home->session);
    nftw(home->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    memory_free(home->track);
    memory_free(home->replay);
    memory_free(home);
}

typedef struct {
    const char *name; /* of its replay; or NULL */
    int32_t mode, difficulty;
    ticks_t wait, last_tick;
    bool is_unranked;
} drive_t;

/* Flat out, after a wait on the grid. Returns its time. */
static millis_t drive(home_t *home, drive_t how)
{
    race_session_t *session = &home->session;
    race_settings_t settings = {race_request_empty(),
                                .driver = how.is_unranked ? DRIVER_AI : DRIVER_LIVE,
                                .last_tick = how.last_tick != 0 ? how.last_tick : USUAL};
    memory_free(home->replay);
    settings.replay_path = home->replay =
        how.name != NULL ? home_prepare(how.name, &home->fault) : NULL;
    settings.request.track = home->track;
    settings.request.mode = how.mode;
    settings.request.laps = how.mode == MODE_TRIAL ? 1 : USUAL;
    settings.request.traffic = 0;
    settings.request.difficulty = how.difficulty;
    settings.request.seats[0].name = "Ada";
    race_session_free(session);
    ck_assert_msg(race_session_plan(session, &settings, &home->fault) &&
                      race_session_begin(session, &home->fault),
                  "%s", home->fault.text);
    while (!race_session_is_over(session)) {
        const input_t input = {
            .throttle = session->state.race.tick < GREEN_LIGHT_TICK + how.wait ? 0 : PEDAL_MAX};
        race_session_step(session, &input, 0, 1, &home->fault);
    }
    ck_assert(race_session_end(session, true, &home->fault));
    if (how.name != NULL) {
        const struct timespec saved = {.tv_sec = 1000000 - how.wait};
        utimensat(AT_FDCWD, home->replay, (struct timespec[2]){saved, saved}, 0);
    }
    return timing_result(&session->state.cars[0].timing);
}

/* As the last release did, whatever the other difficulties hold. */
static millis_t store_best(home_t *home, int32_t difficulty, ticks_t wait)
{
    const millis_t time =
        drive(home, (drive_t){"own.replay", MODE_TRIAL, difficulty, wait, .is_unranked = true});
    char name[64];
    snprintf(name, sizeof name, "bests/%016llx.replay",
             (unsigned long long)setup_hash(&home->session.setup));
    char *path = home_prepare(name, &home->fault);
    ck_assert_int_eq(rename(home->replay, path), 0);
    memory_free(path);
    return time;
}

START_TEST(the_quickest_lone_trial_is_the_best_at_every_difficulty)
{
    home_t *home = home_open();
    store_best(home, DIFFICULTY_EASY, 90);
    const millis_t quickest = store_best(home, DIFFICULTY_HARD, 30);
    store_best(home, DIFFICULTY_HARDEST, 60);
    drive(home, (drive_t){"replays/slow.replay", MODE_TRIAL, _i, .wait = 45});
    const setup_t *setup = &home->session.setup;
    ck_assert(!home->session.record_result.is_best);
    ck_assert_int_eq(home->session.record_result.best_before, quickest);

    /* A ghost has another track than its race, since the other stage is left out. */
    ghost_t ghost;
    ghost_set_t set = {0};
    ck_assert(ghost_load(&ghost, home->replay, OWN_CAR, &home->fault));
    ck_assert(setup_hash(&ghost.setup) != ghost.setup_hash);
    for (int32_t i = 0; i < 2; i++) {
        const ghost_t *best = records_add_best_ghost(&set, ALIAS_BEST, ghost.setup_hash,
                                                     i == 0 ? setup : &ghost.setup, &home->fault);
        ck_assert_str_eq(best->name, "Best");
        ck_assert_int_eq(timing_result(&best->timing), quickest);
    }
    ghost_set_free(&set);
    ghost_free(&ghost);

    const millis_t time = drive(home, (drive_t){.mode = MODE_TRIAL, .difficulty = _i});
    home->session.setup.event.difficulty = DIFFICULTY_HARD;
    ck_assert_int_eq(records_best_time(setup), time);
    home_close(home);
}
END_TEST

START_TEST(the_book_has_one_best_of_each_kind_and_named_scores)
{
    home_t *home = home_open();
    race_session_t *session = &home->session;
    store_best(home, DIFFICULTY_EASY, 90);
    const millis_t lap = drive(home, (drive_t){.mode = MODE_TRIAL, .difficulty = DIFFICULTY_HARD});
    drive(home, (drive_t){.mode = MODE_ARCADE, .wait = 200});
    record_result_t earlier = session->record_result;
    const millis_t race = drive(home, (drive_t){.mode = MODE_ARCADE});
    ck_assert(earlier.score_place == 1 && session->record_result.score_place == 1);
    ck_assert(records_name_score(&earlier, &session->setup, "Bo \"B\"", &home->fault));
    ck_assert_int_eq(earlier.score_place, 2);

    record_book_t book = record_book_open(&session->setup.track, session->setup.entrants);
    name_list_t rows = {0};
    for (size_t i = 0; i < book.count; i++)
        text_list_add_clause(&rows, book.rows[i].what);
    ck_assert_str_eq(rows.text,
                     "arcade; best time, easy; score 1, easy; score 2, easy; 1 A; 1 lap; best lap");
    ck_assert(book.rows[1].figure == race && book.rows[5].figure == lap &&
              book.rows[6].figure == lap);
    ck_assert_str_eq(book.rows[2].driver, "Ada");
    ck_assert_str_eq(book.rows[3].driver, "Bo \"B\"");
    record_book_free(&book);
    home_close(home);
}
END_TEST

START_TEST(kept_races_come_newest_first_with_how_far_they_got_or_what_is_wrong)
{
    home_t *home = home_open();
    drive(home, (drive_t){"replays/a.replay", MODE_TRIAL, .wait = 9, .is_unranked = true});
    drive(home, (drive_t){"replays/2026-01-02-030405-77-1.replay", MODE_TRIAL, .wait = 5,
                          .last_tick = 400});
    drive(home, (drive_t){"replays/cut.replay", MODE_ARCADE, .is_unranked = true});
    struct stat status;
    ck_assert(stat(home->replay, &status) == 0 && truncate(home->replay, status.st_size - 20) == 0);
    utimensat(AT_FDCWD, home->replay, (struct timespec[2]){status.st_mtim, status.st_mtim}, 0);
    put_file("replays/junk.replay", "not a replay");
    kept_races_t kept = kept_races_list();
    kept_race_t *races = kept.races;
    ck_assert(kept.count == 4 && races[0].facts == NULL);
    ck_assert(!kept_race_facts(&races[0])->can_be_played);
    ck_assert(races[0].facts->problem[0] != '\0' && strchr(races[0].facts->problem, '/') == NULL);
    ck_assert(kept_race_facts(&races[1])->can_be_played && races[1].facts->problem[0] != '\0');
    ck_assert(!kept_race_facts(&races[2])->has_finished && !kept_race_has_own_name(&races[2]));
    assert_contains(races[2].facts->result.text, "lap 1, ");
    ck_assert(kept_race_facts(&races[3])->has_finished && kept_race_has_own_name(&races[3]));
    ck_assert_str_eq(races[3].facts->event.text, "A, 1 lap");
    ck_assert_str_eq(races[3].facts->problem, "");
    kept_races_free(&kept);
    home_close(home);
}
END_TEST

START_TEST(renaming_replaces_nothing_and_leaves_a_best_in_its_place)
{
    static const char *const refused[] = {"taken", " taken.replay", "", "  ", "../up", ".hidden"};
    home_t *home = home_open();
    const millis_t time = drive(home, (drive_t){"replays/own.replay", .mode = MODE_TRIAL});
    put_file("replays/taken.replay", "");
    kept_races_t kept = kept_races_list();
    const kept_race_t *best = &kept.races[kept.races[1].is_best];
    const kept_race_t *own = &kept.races[2];
    for (size_t i = 0; i < 2 * COUNT_OF(refused); i++) {
        fault_t fault = {0};
        ck_assert_ptr_null(kept_race_rename(i % 2 == 0 ? own : best, refused[i / 2], &fault));
        ck_assert_int_eq(fault.verdict, VERDICT_ERROR);
    }
    char *renamed = kept_race_rename(own, " My lap ", &home->fault);
    char *copied = kept_race_rename(best, "Copy", &home->fault);
    assert_contains(renamed, "/replays/My lap.replay");
    ck_assert(path_is_file(renamed) && !path_is_file(own->path) && path_is_file(copied));
    ck_assert_int_eq(records_best_time(&home->session.setup), time);
    ck_assert(kept_race_delete(best, &home->fault) && !kept_race_delete(best, &home->fault));
    ck_assert_int_eq(records_best_time(&home->session.setup), 0);
    memory_free(renamed);
    memory_free(copied);
    kept_races_free(&kept);
    home_close(home);
}
END_TEST

START_TEST(yesterday_goes_by_the_calendar)
{
    const time_t new_year = 1798761600;        /* 2027-01-01 00:00 */
    const time_t after_short_day = 1774826400; /* 2026-03-30 00:20, in summer time */
    setenv("TZ", "GMT0BST,M3.5.0/1,M10.5.0", 1);
    tzset();
    ck_assert_str_eq(date_text(new_year, new_year + 60).text, "today 00:00");
    ck_assert_str_eq(date_text(new_year - 60, new_year).text, "yesterday 23:59");
    ck_assert_str_eq(date_text(new_year - 86460, new_year).text, "2026-12-30 23:59");
    ck_assert_str_eq(date_text(after_short_day - 86400, after_short_day).text, "2026-03-28 23:20");
    unsetenv("TZ");
}
END_TEST

START_TEST(tracks_go_by_their_names_and_no_two_alike)
{
    home_t *home = home_open();
    put_file("tracks/a.yaml", "name: grand tour\n");
    put_file("tracks/b.yaml", "name: [");
    put_file("tracks/c.yaml", "name: Grand Tour\n");
    content_list_t list = content_list_open("track", "grand-tour");
    name_list_t titles = {0};
    for (size_t i = 0; i < list.count; i++)
        text_list_add(&titles, list.items[i].title);
    ck_assert_str_eq(
        titles.text,
        "Grand Tour, Funfair, Ridge Run, Skyway, grand tour (2), b, Grand Tour (3), Twin");
    ck_assert_int_eq(content_list_find(&list, home->track), 7);
    ck_assert_int_eq(content_list_find(&list, "gone.yaml"), 0);
    content_list_free(&list);
    home_close(home);
}
END_TEST

void records_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_quickest_lone_trial_is_the_best_at_every_difficulty, 0,
                        DIFFICULTY_COUNT);
    tcase_add_test(tests, the_book_has_one_best_of_each_kind_and_named_scores);
    tcase_add_test(tests, kept_races_come_newest_first_with_how_far_they_got_or_what_is_wrong);
    tcase_add_test(tests, renaming_replaces_nothing_and_leaves_a_best_in_its_place);
    tcase_add_test(tests, yesterday_goes_by_the_calendar);
    tcase_add_test(tests, tracks_go_by_their_names_and_no_two_alike);
}
