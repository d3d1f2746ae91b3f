/* Many ghosts: how they are held, ranked, followed, thinned and labelled. */
#include "engine/art/font.h"
#include "engine/hud/hud.h"
#include "engine/math/random.h"
#include "formats/io/memory.h"
#include "lib/ghosts/field_builder.h"
#include "lib/render/typesetter.h"
#include "ports/megacd/model/mcd.h"
#include "ports/pc/model/pc.h"
#include "tests/support/recording.h"

#include <stdlib.h>

#define BENDS   \
    BARE_TRACK( \
        "{straight: 200}, {left: 300, radius: 120}, {straight: 200}, {right: 200, radius: 150}")
#define LOOP_THE_LOOP \
    STUNT_TRACK("straight, straight, straight, straight, loop, straight, straight, finish")

enum { FIELD = 24 };

START_TEST(packed_rows_give_back_any_values)
{
    enum { WIDTH = 5, MOST = 200 };
    static int64_t given[MOST][WIDTH];
    const int32_t count = (int32_t[]){1, 2, 63, 64, 65, MOST}[_i];
    uint32_t random = 7;
    packed_rows_t rows = {.width = WIDTH};
    for (int32_t i = 0; i < count; i++) {
        given[i][0] = INT32_MIN;
        given[i][1] = random_below(&random, 2) != 0 ? INT32_MAX : INT32_MIN;
        given[i][2] = INT32_MAX - (int64_t)i * i * 100000;
        given[i][3] = random_below(&random, 9) - 37 * i;
        given[i][4] = (int32_t)random;
        packed_rows_add(&rows, given[i]);
    }
    packed_rows_finish(&rows);
    for (int32_t i = count - 1; i >= 0; i--) {
        int64_t row[WIDTH];
        packed_rows_get(&rows, (size_t)i, row);
        ck_assert_mem_eq(row, given[i], sizeof row);
    }
    packed_rows_free(&rows);
}
END_TEST

START_TEST(no_two_ghosts_have_one_colour_and_neighbours_are_far_apart)
{
    for (int32_t a = 1; a < MAX_GHOSTS; a++) {
        int32_t alike = 0;
        for (int32_t b = 0; b < a; b++)
            alike += ghost_set_paint(a) == ghost_set_paint(b);
        ck_assert_int_eq(alike, 0);
        const colour_t own = ghost_set_paint(a);
        const colour_t last = ghost_set_paint(a - 1);
        ck_assert_int_gt(abs32((int32_t)colour_red(own) - (int32_t)colour_red(last)) +
                             abs32((int32_t)colour_green(own) - (int32_t)colour_green(last)) +
                             abs32((int32_t)colour_blue(own) - (int32_t)colour_blue(last)),
                         90);
    }
}
END_TEST

typedef struct {
    replay_t *replay; /* of one more amateur */
    ghost_set_t set;
    millis_t times[FIELD + 1];
    field_builder_t *builder;
    fault_t fault;
} crowd_t;

static void crowd_start(crowd_t *crowd, const char *track, int32_t width)
{
    *crowd = (crowd_t){.builder = field_builder_create(width, 360)};
    for (int32_t i = FIELD; i >= 0; i--) {
        fixture_t *race = fixture_start(track, (event_t){.mode = MODE_TRIAL, .laps = 1, .seed = i});
        snprintf(race->setup.entrants[0].driver, MAX_NAME_BYTES, "Seed %d", (int)i);
        const char *path = recording_of(race, AI_AMATEUR, MAX_TICKS);
        ck_assert_int_eq(race->timing->status, STATUS_FINISHED);
        crowd->times[i] = timing_result(race->timing);
        if (i == FIELD)
            crowd->replay = replay_open(path, REPLAY_TRUSTING, &crowd->fault);
        else
            ck_assert(ghost_set_add(&crowd->set, path, &race->setup, &crowd->fault));
        fixture_free(race);
    }
}

static frame_spec_t crowd_frame(const crowd_t *crowd, view_t view, int32_t followed_ghost)
{
    frame_spec_t spec = {&crowd->replay->setup, &crowd->replay->state, &crowd->replay->state,
                         .view = view, .followed_ghost = followed_ghost};
    field_builder_fill(crowd->builder, &crowd->set, &spec);
    return spec;
}

static void crowd_end(crowd_t *crowd)
{
    field_builder_free(crowd->builder);
    ghost_set_free(&crowd->set);
    replay_close(crowd->replay);
}

static int32_t place_by_time(const crowd_t *crowd, int32_t seed)
{
    int32_t place = 1;
    for (int32_t i = 0; i <= FIELD; i++)
        place += crowd->times[i] < crowd->times[seed];
    return place;
}

START_TEST(the_ranking_is_in_order_throughout_and_ends_as_the_results)
{
    crowd_t crowd;
    crowd_start(&crowd, BENDS, 640);
    const int32_t followed = 7 * _i;
    do {
        const ghost_field_t *field = crowd_frame(&crowd, VIEW_CHASE, followed).ghosts;
        int32_t followed_rows = field->ranking[0].is_followed;
        for (int32_t row = 1; row < field->ranking_count; row++) {
            followed_rows += field->ranking[row].is_followed;
            ck_assert_int_gt(field->ranking[row].place, field->ranking[row - 1].place);
            if (field->ranking[row].gap != NO_GAP)
                ck_assert_int_ge(field->ranking[row].gap, max32(field->ranking[row - 1].gap, 0));
        }
        ck_assert_int_eq(followed_rows, 1);
    } while (replay_next(crowd.replay, &crowd.fault));
    const ghost_field_t *field = crowd_frame(&crowd, VIEW_CHASE, followed).ghosts;
    millis_t best = INT32_MAX;
    for (int32_t i = 0; i <= FIELD; i++)
        best = min32(best, crowd.times[i]);
    for (const ranking_row_t *row = field->ranking; row < field->ranking + field->ranking_count;
         row++) {
        const int32_t seed = (int32_t)strtol(row->name + strlen("Seed "), NULL, 10);
        ck_assert_int_eq(row->place, place_by_time(&crowd, seed));
        ck_assert_int_eq(row->gap, row->place > 1 ? crowd.times[seed] - best : NO_GAP);
        ck_assert_int_eq(row->is_followed, seed == FIELD - followed);
    }
    crowd_end(&crowd);
}
END_TEST

START_TEST(gaps_are_the_same_whichever_drive_is_the_replay)
{
    const char *paths[2];
    fault_t fault = {0};
    for (int32_t i = 0; i < 2; i++) {
        fixture_t *race = fixture_start(BENDS, (event_t){.mode = MODE_TRIAL, .laps = 1});
        paths[i] = recording_of(race, i == 0 ? AI_PLANNER : AI_AMATEUR, MAX_TICKS);
        fixture_free(race);
    }
    millis_t gaps[2];
    for (int32_t i = 0; i < 2; i++) {
        crowd_t crowd = {replay_open(paths[i], REPLAY_TRUSTING, &fault),
                         .builder = field_builder_create(640, 360)};
        ck_assert(ghost_set_add(&crowd.set, paths[1 - i], &crowd.replay->setup, &fault));
        ghost_set_add_cars(&crowd.set, paths[i]);
        ck_assert(replay_seek(crowd.replay, SECONDS(14), &fault));
        const ghost_field_t *field = crowd_frame(&crowd, VIEW_CHASE, 1 - i).ghosts;
        ck_assert(field->ranking[1].is_followed);
        gaps[i] = field->ranking[1].gap;
        ck_assert_int_eq(field->gap, gaps[i]);
        crowd_end(&crowd);
    }
    ck_assert_int_gt(gaps[0], 0);
    ck_assert_int_eq(gaps[0], gaps[1]);
}
END_TEST

START_TEST(a_crowd_is_painted_in_its_order_of_finishing)
{
    crowd_t crowd;
    crowd_start(&crowd, BENDS, 640);
    ghost_set_assign_paints(&crowd.set, &crowd.replay->setup.event);
    for (int32_t i = 0; i < FIELD; i++) {
        const millis_t time = crowd.times[FIELD - 1 - i];
        int32_t ahead = 0;
        for (int32_t other = 0; other < FIELD; other++)
            ahead += crowd.times[FIELD - 1 - other] < time + (other < i);
        ck_assert_uint_eq(crowd.set.ghosts[i].paint, ghost_set_paint(ahead));
    }
    crowd_end(&crowd);
}
END_TEST

START_TEST(amateurs_differ_by_seed_and_are_slower_than_the_planner)
{
    crowd_t crowd;
    crowd_start(&crowd, BENDS, 640);
    fixture_t *race = fixture_start(BENDS, (event_t){.mode = MODE_TRIAL, .laps = 1});
    fixture_autopilot(race, AI_PLANNER);
    const millis_t best = timing_result(race->timing);
    millis_t first = INT32_MAX;
    millis_t last = 0;
    for (int32_t i = 0; i <= FIELD; i++) {
        first = min32(first, crowd.times[i]);
        last = max32(last, crowd.times[i]);
    }
    assert_between(first, best + 1, best * 11 / 10);
    assert_between(last, first * 21 / 20, best * 13 / 10);
    fixture_free(race);
    crowd_end(&crowd);
}
END_TEST

START_TEST(ghosts_share_a_track_and_take_under_a_kilobyte_a_second)
{
    crowd_t crowd;
    crowd_start(&crowd, _i == 0 ? BENDS : LOOP_THE_LOOP, 640);
    for (const ghost_t *ghost = crowd.set.ghosts; ghost < crowd.set.ghosts + FIELD; ghost++) {
        ck_assert_ptr_eq(ghost->setup.track.words, crowd.set.track.words);
        ck_assert_uint_lt(ghost->rows.bytes.capacity, 1000 * ghost->rows.count / TICKS_PER_SECOND);
    }
    crowd_end(&crowd);
}
END_TEST

static void assert_alike_on_road(const state_t *inferred, const state_t *real)
{
    const angle_t turn =
        angle_wrap(inferred->road.cars[0].handling.heading - real->road.cars[0].handling.heading);
    const speed_t slip =
        inferred->road.cars[0].body.side_speed - real->road.cars[0].body.side_speed;
    /* The pitch of its engine is how far the crank turns, to within the rounding of the revs. */
    const ratio_t drift =
        (real->cars[0].drivetrain.crank - inferred->cars[0].drivetrain.crank + CRANK_PERIOD) %
        CRANK_PERIOD;
    ck_assert_int_le(drift, 256 * real->race.tick);
    assert_between(turn, -TURN / 200, TURN / 200);
    if (real->road.cars[0].handling.incident == INCIDENT_NONE &&
        real->road.cars[0].handling.bump_tick == 0)
        assert_between(slip, -KMH(20), KMH(20));
}

static void assert_alike_in_world(const state_t *inferred, const state_t *real)
{
    const stunt_car_t *own = &inferred->stunt.cars[0];
    const stunt_car_t *car = &real->stunt.cars[0];
    ck_assert_int_gt(vector_dot(basis_of(stunt_gaze(own)).up, basis_of(stunt_gaze(car)).up),
                     PERCENT(99));
    if (real->cars[0].timing.status == STATUS_RACING)
        assert_between(own->route.piece, car->route.piece - 1, car->route.piece + 1);
}

START_TEST(a_followed_ghost_has_what_its_replay_had)
{
    fixture_t *race = _i == 0
                          ? fixture_start(NULL, (event_t){.mode = MODE_ARCADE})
                          : fixture_start(LOOP_THE_LOOP, (event_t){.mode = MODE_TRIAL, .laps = 1});
    const char *path = recording_of(race, AI_PLANNER, MAX_TICKS);
    fault_t fault = {0};
    ghost_set_t set = {0};
    ck_assert(ghost_set_add(&set, path, &race->setup, &fault));
    replay_t *replay = replay_open(path, REPLAY_TRUSTING, &fault);
    for (int64_t tick = 0; tick < 9000 && replay_seek(replay, tick, &fault); tick += 7) {
        const state_t blank = {.race = replay->state.race};
        frame_spec_t spec = {&replay->setup, &blank, &blank, .followed_ghost = 1};
        followed_drive_t drive;
        ghost_set_follow(&set, &spec, &drive);
        timing_t timing = replay->state.cars[0].timing;
        timing.score = 0;
        ck_assert_int_eq(spec.before->cars[0].timing.time_left, timing.time_left);
        ck_assert_mem_eq(&spec.before->cars[0].timing, &timing, sizeof timing);
        (_i == 0 ? assert_alike_on_road : assert_alike_in_world)(spec.before, &replay->state);
    }
    ck_assert_int_gt(replay->state.cars[0].timing.laps, 0);
    replay_close(replay);
    ghost_set_free(&set);
    fixture_free(race);
}
END_TEST

/* In the HUD's units, in a picture as high as the HUD; with the strokes and their outlines. */
static void find_box(int32_t box[4], const scene_t *scene, const hud_item_t *item, int32_t width)
{
    const int32_t focal_length = fixed_scale(HUD_HEIGHT, scene->focal_length);
    const int32_t length = font_text_width(item->text) * item->size / GLYPH_HEIGHT;
    const int32_t reach = item->size * 2 / 17 + HUD_PIXEL * 3 / 4;
    int32_t x = item->anchor * width / 2 + item->x;
    int32_t y = item->y;
    if (item->anchor == HUD_IN_SCENE) {
        x = scale_by(item->x, focal_length, ONE);
        y = fixed_scale(HUD_HEIGHT, scene->horizon) - scale_by(item->y, focal_length, ONE);
    }
    x -= length * (item->align + 1) / 2;
    memcpy(box, (int32_t[4]){x - reach, y - item->size - reach, x + length + reach, y + reach},
           4 * sizeof *box);
}

static bool is_ranking(const hud_item_t *item)
{
    return item->anchor == HUD_LEFT && item->size == 4 * HUD_PIXEL;
}

static int32_t count_overprints(const scene_t *scene, int32_t width)
{
    int32_t count = 0;
    for (const hud_item_t *own = scene->hud; own < scene->hud + scene->hud_count; own++) {
        if (own->kind != HUD_TEXT || (own->anchor != HUD_IN_SCENE && !is_ranking(own)))
            continue;
        for (const hud_item_t *other = scene->hud; other < own; other++) {
            int32_t a[4];
            int32_t b[4];
            find_box(a, scene, own, width);
            find_box(b, scene, other, width);
            count += other->kind == HUD_TEXT && !(is_ranking(own) && is_ranking(other)) &&
                     a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
        }
    }
    return count;
}

START_TEST(a_crowds_hud_has_the_gap_and_its_ranking_holds_together_in_a_square)
{
    crowd_t crowd;
    crowd_start(&crowd, BENDS, 360);
    scene_t *scene = scene_place(memory_zeroed(scene_bytes(&pc_detail), 1), &pc_detail);
    int32_t slowest = 0;
    for (int32_t i = 0; i < FIELD; i++)
        slowest = crowd.times[i] > crowd.times[slowest] ? i : slowest;
    ck_assert(replay_seek(crowd.replay, SECONDS(14), &crowd.fault));
    const frame_spec_t spec = crowd_frame(&crowd, VIEW_CHASE, FIELD - slowest);
    ck_assert_int_eq(spec.ghosts->ranking_count, RANKED_LEADERS + 1);
    scene->hud_count = 0;
    hud_add_gaps(scene, &spec);
    ck_assert_int_eq(scene->hud_count, 1);
    hud_add_ranking(scene, &spec);
    for (int32_t i = 0; i < scene->hud_count; i++)
        ck_assert_int_le(max32(scene->hud[i].y, scene->hud[i].y1), HUD_LOWER_Y);
    memory_free(scene);
    crowd_end(&crowd);
}
END_TEST

START_TEST(a_consoles_caption_is_wrapped_and_loses_nothing)
{
    static const char *const captions[][2] = {
        {"Vladimir takes the lead on the way into Turn 3",
         "Vladimir takes|the lead on the|way into Turn 3|"},
        {"aaaaaaaa bbbbbbbb cccccccc dddddddd eeeeeeee ffffffff ggggggggg",
         "aaaaaaaa bbbbbbb|b cccccccc ddddd|ddd eeeeeeee fff|fffff ggggggggg|"},
        {"一二三四五六七八九十一二", "一二三四五六七八九|十一二|"}};
    scene_t *scene = scene_place(memory_zeroed(scene_bytes(&mcd_detail), 1), &mcd_detail);
    hud_add_titles(scene, &(frame_spec_t){.caption = captions[_i][0]});
    char lines[2 * HUD_TEXT_BYTES] = "";
    for (int32_t i = scene->hud_count - 1; i >= 0; i--)
        snprintf(lines + strlen(lines), sizeof lines - strlen(lines), "%s|", scene->hud[i].text);
    ck_assert_str_eq(lines, captions[_i][1]);
    memory_free(scene);
}
END_TEST

static ratio_t opacity_of_label(const scene_t *scene, const char *name)
{
    for (const hud_item_t *item = scene->hud; item < scene->hud + scene->hud_count; item++) {
        if (item->anchor == HUD_IN_SCENE && strcmp(item->text, name) == 0)
            return ONE - item->transparency;
    }
    return 0;
}

/* A flicker is from clear to gone and back, or the other way, within an eighth of a second. */
START_TEST(labels_never_overprint_and_do_not_flicker)
{
    const int32_t width = _i % 2 == 0 ? 640 : 483;
    crowd_t crowd;
    crowd_start(&crowd, _i < 2 ? BENDS : LOOP_THE_LOOP, width);
    scene_t *scene = scene_place(memory_zeroed(scene_bytes(&pc_detail), 1), &pc_detail);
    struct {
        bool shows;
        int64_t since;
    } labels[FIELD] = {{0}};
    int32_t shown = 0;
    int32_t flickers = 0;
    int64_t last_tilt = -1;
    do {
        const frame_spec_t spec = crowd_frame(&crowd, _i % 2 == 0 ? VIEW_RAISED : VIEW_CHASE, 0);
        scene_build(scene, &spec);
        /* In a loop, labels sweep behind the HUD's messages. */
        if (scene->stunt != NULL && scene->stunt->camera.up.y < PERCENT(95))
            last_tilt = crowd.replay->tick;
        ck_assert_int_eq(count_overprints(scene, width * HUD_HEIGHT / 360), 0);
        for (int32_t i = 0; i < FIELD; i++) {
            const ratio_t opacity = opacity_of_label(scene, crowd.set.ghosts[i].name);
            shown += opacity == ONE;
            if (labels[i].shows ? opacity > PERCENT(25) : opacity < PERCENT(75))
                continue;
            flickers += labels[i].since > last_tilt &&
                        crowd.replay->tick - labels[i].since < SECONDS(1) / 8;
            labels[i].shows = !labels[i].shows;
            labels[i].since = crowd.replay->tick;
        }
    } while (replay_next(crowd.replay, &crowd.fault));
    ck_assert_int_gt(shown, crowd.replay->tick / 4);
    ck_assert_int_eq(flickers, 0);
    memory_free(scene);
    crowd_end(&crowd);
}
END_TEST

START_TEST(ghosts_fade_and_do_not_pop_and_a_console_gets_few)
{
    const detail_t *detail = _i == 0 ? &pc_detail : &mcd_detail;
    crowd_t crowd;
    crowd_start(&crowd, BENDS, 640);
    scene_t *scene = scene_place(memory_zeroed(scene_bytes(detail), 1), detail);
    ratio_t last[FIELD] = {0};
    int32_t most = 0;
    ratio_t greatest_step = 0;
    do {
        const frame_spec_t spec = crowd_frame(&crowd, VIEW_RAISED, 0);
        scene_build(scene, &spec);
        int32_t count = 0;
        for (int32_t i = 0; i < scene->sprite_count; i++)
            count += scene->sprites[i].is_ghost;
        most = max32(most, count);
        for (int32_t i = 0; i < FIELD; i++) {
            const ratio_t visibility = spec.ghosts->frames[i].visibility;
            if (crowd.replay->tick > 0)
                greatest_step = max32(greatest_step, abs32(visibility - last[i]));
            last[i] = visibility;
        }
    } while (replay_next(crowd.replay, &crowd.fault));
    assert_between(most, _i == 0 ? 10 : 3, _i == 0 ? FIELD : 8);
    ck_assert_int_le(greatest_step, PERCENT(50));
    memory_free(scene);
    crowd_end(&crowd);
}
END_TEST

static int32_t ink_of(const lettering_t *image)
{
    int32_t sum = 0;
    for (int32_t i = 0; i < image->width * image->height; i++)
        sum += image->ink[i];
    return sum;
}

START_TEST(only_what_our_font_lacks_is_lettered_and_each_character_as_itself)
{
    static const char *const texts[] = {"Zoé +1.5", "\xff\x01", "Ω",  "Λ",  "Ж", "Л",
                                        "一",       "三",       "龍", "김", "이"};
    static const detail_t detail = {.hud_items = COUNT_OF(texts)};
    scene_t *scene = scene_place(memory_zeroed(scene_bytes(&detail), 1), &detail);
    scene->typesetter = typesetter_create(1280, 720, false);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        hud_text(scene, HUD_LEFT, 0, 20, 10, INK_WHITE, texts[i]);
    scene_letter(scene);
    ck_assert(scene->hud[0].lettering == 0 && scene->hud[1].lettering == 0);
    int32_t inks[COUNT_OF(texts)];
    for (size_t i = 2; i < COUNT_OF(texts); i++) {
        const lettering_t *image = scene_lettering(scene, &scene->hud[i]);
        ck_assert_ptr_nonnull(image);
        ck_assert_int_le(image->width - 2 * image->margin,
                         (font_text_room(texts[i]) + 1) * 10 * 720 / 224 / GLYPH_HEIGHT + 1);
        inks[i] = ink_of(image);
    }
    /* Boxes would all be alike. These have one, three and sixteen strokes. */
    ck_assert(inks[2] != inks[3] && inks[4] != inks[5]);
    ck_assert(inks[6] > 0 && inks[7] > 2 * inks[6] && inks[8] > inks[7]);
    typesetter_free(scene->typesetter);
    memory_free(scene);
}
END_TEST

void field_tests(TCase *tests)
{
    tcase_add_loop_test(tests, packed_rows_give_back_any_values, 0, 6);
    tcase_add_test(tests, no_two_ghosts_have_one_colour_and_neighbours_are_far_apart);
    tcase_add_loop_test(tests, the_ranking_is_in_order_throughout_and_ends_as_the_results, 0, 2);
    tcase_add_test(tests, gaps_are_the_same_whichever_drive_is_the_replay);
    tcase_add_test(tests, a_crowd_is_painted_in_its_order_of_finishing);
    tcase_add_test(tests, a_crowds_hud_has_the_gap_and_its_ranking_holds_together_in_a_square);
    tcase_add_loop_test(tests, a_consoles_caption_is_wrapped_and_loses_nothing, 0, 3);
    tcase_add_test(tests, amateurs_differ_by_seed_and_are_slower_than_the_planner);
    tcase_add_loop_test(tests, ghosts_share_a_track_and_take_under_a_kilobyte_a_second, 0, 2);
    tcase_add_loop_test(tests, a_followed_ghost_has_what_its_replay_had, 0, 2);
    tcase_add_loop_test(tests, labels_never_overprint_and_do_not_flicker, 0, 4);
    tcase_add_loop_test(tests, ghosts_fade_and_do_not_pop_and_a_console_gets_few, 0, 2);
    tcase_add_test(tests, only_what_our_font_lacks_is_lettered_and_each_character_as_itself);
}
