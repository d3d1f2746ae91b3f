/* The 32X's video chip, and the drawing code's short cuts. */
#include "engine/frame/frame.h"
#include "engine/math/random.h"
#include "engine/road/vehicle_specs.h"
#include "engine/road_scene/road_scene.h"
#include "formats/io/memory.h"
#include "ports/32x/model/mars.h"
#include "ports/32x/model/spans.h"
#include "tests/support/fixture.h"

#include <stdlib.h>

static mars_vdp_t vdp;
static colour_t screen[CONSOLE_HEIGHT][CONSOLE_WIDTH];

static void scan(void)
{
    mars_scan(&vdp, &(picture_t){(colour_t *)screen, CONSOLE_WIDTH, CONSOLE_HEIGHT});
}

static uint16_t written(size_t word)
{
    return vdp.buffers[1 - vdp.shown][word];
}

START_TEST(a_line_shows_the_words_that_its_table_entry_names)
{
    mars_vdp_reset(&vdp);
    vdp.palette[1] = 0x001F;
    vdp.palette[2] = 0x03E0;
    vdp.palette[3] = 0xFC00; /* the top bit is priority, and no colour */
    vdp.palette[0] = 0x4210;
    mars_write_word(&vdp, 0x3000, 0x0102);
    mars_write_word(&vdp, 0x3001, 0x0300);
    mars_write_word(&vdp, 0x3000 + 160, 0x0003);
    mars_write_word(&vdp, 7, 0x3000);
    mars_write_word(&vdp, 8, 0x3000);
    mars_write_word(&vdp, 223, 0x3001);
    mars_swap(&vdp);
    scan();
    const colour_t wanted[] = {0xFF0000, 0x00FF00, 0x0000FF, 0x848484};
    ck_assert_mem_eq(screen[7], wanted, sizeof wanted);
    ck_assert_mem_eq(screen[8], screen[7], sizeof screen[7]);
    ck_assert_mem_eq(screen[223], &screen[7][2], sizeof(colour_t[CONSOLE_WIDTH - 2]));
    ck_assert_uint_eq(screen[223][319], 0x0000FF);
}
END_TEST

START_TEST(only_the_hidden_buffer_takes_writes)
{
    mars_vdp_reset(&vdp);
    vdp.palette[1] = 0x7FFF;
    mars_write_word(&vdp, 0, 0x100);
    mars_write_word(&vdp, 0x100, 0x0101);
    const colour_t wanted[] = {0, COLOUR_WHITE, 0};
    for (size_t i = 0; i < COUNT_OF(wanted); i++, mars_swap(&vdp)) {
        scan();
        ck_assert_uint_eq(screen[0][0], wanted[i]);
    }
}
END_TEST

START_TEST(zero_bytes_are_dropped_except_in_a_plain_word)
{
    mars_vdp_reset(&vdp);
    mars_write_word(&vdp, 500, 0x1122);
    mars_overwrite_word(&vdp, 500, 0x0033);
    ck_assert_uint_eq(written(500), 0x1133);
    mars_overwrite_word(&vdp, 500, 0x4400);
    mars_overwrite_word(&vdp, 500, 0);
    ck_assert_uint_eq(written(500), 0x4433);
    mars_write_byte(&vdp, 1000, 0);
    mars_write_byte(&vdp, 1001, 0);
    ck_assert_uint_eq(written(500), 0x4433);
    mars_write_byte(&vdp, 1000, 0x55);
    ck_assert_uint_eq(written(500), 0x5533);
    mars_write_word(&vdp, 500, 0x0066);
    ck_assert_uint_eq(written(500), 0x0066);
}
END_TEST

START_TEST(a_fill_wraps_inside_its_page)
{
    mars_vdp_reset(&vdp);
    mars_fill(&vdp, 0x2FE, 4, 7);
    for (size_t word = 0x1F0; word < 0x310; word++)
        ck_assert_uint_eq(written(word),
                          word == 0x2FE || word == 0x2FF || word == 0x200 || word == 0x201 ? 7 : 0);
}
END_TEST

START_TEST(a_span_paints_its_own_pixels)
{
    static mars_painter_t painter = {.vdp = &vdp};
    uint32_t random = random_stream(1, 0);
    for (int32_t round = 0; round < 300; round++) {
        const int32_t line = random_below(&random, CONSOLE_HEIGHT);
        const int32_t left = random_below(&random, CONSOLE_WIDTH);
        const int32_t right = left + 1 + random_below(&random, CONSOLE_WIDTH - left);
        mars_vdp_reset(&vdp);
        mars_start(&vdp);
        (round % 2 == 0 ? mars_paint_span : mars_write_span)(&painter, line, left, right,
                                                             mars_pair(1, 2));
        int32_t wrong = 0;
        for (int32_t i = 0; i < CONSOLE_WIDTH * CONSOLE_HEIGHT; i++) {
            const int32_t x = i - line * CONSOLE_WIDTH;
            const int32_t pair =
                written(mars_first_word(i / CONSOLE_WIDTH) + (size_t)i % CONSOLE_WIDTH / 2);
            wrong +=
                (i % 2 == 0 ? pair >> 8 : pair & 0xFF) != (x >= left && x < right ? 1 + i % 2 : 0);
        }
        ck_assert_int_eq(wrong, 0);
    }
}
END_TEST

/* A sprite that is not quite opaque covers nothing, and is woven as one that is. */
static void make_nothing_cover(scene_t *scene)
{
    for (int32_t i = 0; i < scene->sprite_count + scene->backdrop_count; i++) {
        sprite_t *sprite = i < scene->sprite_count ? &scene->sprites[i]
                                                   : &scene->backdrop[i - scene->sprite_count];
        sprite->opacity = min32(sprite->opacity, ONE - 1);
    }
}

START_TEST(leaving_out_what_is_covered_changes_no_pixel)
{
    static mars_painter_t painter = {.vdp = &vdp};
    fixture_t *race = fixture_start(NULL, (event_t){.mode = MODE_TRIAL, .traffic = MAX_TRAFFIC});
    scene_t *scene = scene_place(memory_zeroed(1, scene_bytes(&mars_detail)), &mars_detail);
    uint32_t random = random_stream(2, 0);
    int32_t words_saved = 0;
    mars_vdp_reset(&vdp);
    mars_start(&vdp);
    fixture_launch(race, 0);
    for (int32_t round = 0; round < 900; round++) {
        *race->body = (body_t){.stage = round % 15,
                               .from_stage = round % 15,
                               .distance = random_below(&random, 16000) * (METRE / 8),
                               .offset = (random_below(&random, 400) - 200) * (METRE / 16)};
        scene_build(scene,
                    &(frame_spec_t){&race->setup, &race->state, &race->state, .hud.is_hidden = true,
                                    .view = (view_t)random_below(&random, ROM_VIEW_COUNT)});
        mars_draw(&painter, scene);
        words_saved -=
            painter.stats.blitted.words[BLIT_PIXELS] + painter.stats.blitted.words[BLIT_SQUARES];
        mars_swap(&vdp);
        make_nothing_cover(scene);
        mars_draw(&painter, scene);
        words_saved +=
            painter.stats.blitted.words[BLIT_PIXELS] + painter.stats.blitted.words[BLIT_SQUARES];
        ck_assert_msg(memcmp(vdp.buffers[0], vdp.buffers[1], sizeof vdp.buffers[0]) == 0,
                      "round %d", (int)round);
    }
    ck_assert_int_gt(words_saved, 900 * 500);
    free(scene);
    fixture_free(race);
}
END_TEST

static sprite_t *find_sprite(const scene_t *scene, int32_t art)
{
    for (int32_t i = 0; i < scene->sprite_count; i++) {
        if (scene->sprites[i].art == art)
            return &scene->sprites[i];
    }
    ck_abort_msg("the scene has no art %d", (int)art);
    return NULL;
}

/* It is beside the followed car or just ahead, anywhere on the track and from any view. */
START_TEST(a_near_vehicle_shows_whenever_its_middle_is_in_the_picture)
{
    static mars_painter_t painter = {.vdp = &vdp};
    fixture_t *race = fixture_start(NULL, (event_t){.mode = MODE_TRIAL, .traffic_most = 1});
    scene_t *scene = scene_place(memory_zeroed(1, scene_bytes(&mars_detail)), &mars_detail);
    traffic_t *traffic = &race->state.road.traffic[0];
    uint32_t random = random_stream(4, 0);
    int32_t seen = 0;
    mars_vdp_reset(&vdp);
    mars_start(&vdp);
    fixture_launch(race, 0);
    for (int32_t round = 0; round < 1500; round++) {
        const length_t ahead = (random_below(&random, 160) - 16) * (METRE / 8);
        *race->body = (body_t){.stage = round % 15,
                               .from_stage = round % 15,
                               .distance = (64 + random_below(&random, 8000)) * (METRE / 8)};
        *traffic = (traffic_t){.body = *race->body};
        traffic->plan.vehicle = 1 + random_below(&random, VEHICLE_COUNT - 1);
        traffic->body.distance += ahead;
        traffic->body.offset = (random_below(&random, 80) - 40) * (METRE / 8);
        if (abs32(traffic->body.offset) < CAR_HALF_WIDTH + vehicle_of(traffic)->half_width &&
            ahead < CAR_HALF_LENGTH + vehicle_of(traffic)->half_length)
            continue;
        scene_build(scene,
                    &(frame_spec_t){&race->setup, &race->state, &race->state, .hud.is_hidden = true,
                                    .view = (view_t)random_below(&random, ROM_VIEW_COUNT)});
        sprite_t *vehicle = find_sprite(scene, scene_traffic_art(traffic));
        mars_draw(&painter, scene);
        if (vehicle->z < PROJECTOR_NEAR || vehicle->opacity < ONE)
            continue;
        const int32_t scale = projector_scale(&painter.projector, vehicle->z);
        if (abs32(projector_span(vehicle->x, scale)) >= CONSOLE_WIDTH / 2 * FINE ||
            projector_fine_y(&painter.projector, vehicle->y, scale) >= CONSOLE_HEIGHT * FINE)
            continue;
        mars_swap(&vdp);
        vehicle->opacity = 0;
        mars_draw(&painter, scene);
        ck_assert_msg(memcmp(vdp.buffers[0], vdp.buffers[1], sizeof vdp.buffers[0]) != 0,
                      "round %d", (int)round);
        seen++;
    }
    ck_assert_int_gt(seen, 1000);
    free(scene);
    fixture_free(race);
}
END_TEST

/* The AI's arcade race on the default track, with each of eight seeds. */
START_TEST(a_race_has_30_pictures_a_second_in_95_percent_of_its_frames)
{
    static mars_painter_t painter = {.vdp = &vdp};
    fixture_t *race = fixture_start(NULL, (event_t){.mode = MODE_ARCADE,
                                                    .difficulty = DIFFICULTY_NORMAL,
                                                    .seed = _i,
                                                    .traffic = 3,
                                                    .traffic_most = 7});
    scene_t *scene = scene_place(memory_zeroed(1, scene_bytes(&mars_detail)), &mars_detail);
    ai_t ai;
    ai_start(&ai, AI_PLANNER, &race->setup, 0);
    ticks_t slow_ticks = 0;
    for (ticks_t due = 0; !race_is_over(&race->state);) {
        if (race->state.race.tick == due) {
            vdp.traffic = (mars_traffic_t){0};
            scene_build(scene, &(frame_spec_t){&race->setup, &race->state, .after = &race->state});
            mars_draw(&painter, scene);
            const int32_t frames = mars_budget(&painter, 1, &TELEVISION_NTSC).video_frames;
            slow_ticks += frames > 2 ? frames : 0;
            due += frames;
        }
        const input_t input = ai_drive(&ai, &race->setup, &race->state);
        race_step(&race->state, &race->setup, &input);
    }
    ck_assert_int_gt(race->state.race.tick, SECONDS(60));
    ck_assert_int_le(slow_ticks * 100, race->state.race.tick * 5);
    free(scene);
    fixture_free(race);
}
END_TEST

void mars_tests(TCase *tests)
{
    tcase_add_test(tests, a_line_shows_the_words_that_its_table_entry_names);
    tcase_add_test(tests, only_the_hidden_buffer_takes_writes);
    tcase_add_test(tests, zero_bytes_are_dropped_except_in_a_plain_word);
    tcase_add_test(tests, a_fill_wraps_inside_its_page);
    tcase_add_test(tests, a_span_paints_its_own_pixels);
    tcase_add_test(tests, leaving_out_what_is_covered_changes_no_pixel);
    tcase_add_test(tests, a_near_vehicle_shows_whenever_its_middle_is_in_the_picture);
    tcase_add_loop_test(tests, a_race_has_30_pictures_a_second_in_95_percent_of_its_frames, 1, 9);
}
