/* What must hold of every picture in a whole race on a console. */
#include "engine/frame/frame.h"
#include "engine/math/random.h"
#include "formats/io/memory.h"
#include "ports/machines/model/renderer.h"
#include "ports/megacd/model/mcd.h"
#include "tests/support/fixture.h"

#include <stdlib.h>

enum { PIXELS = CONSOLE_WIDTH * CONSOLE_HEIGHT };

static colour_t pixels[PIXELS];
static const picture_t picture = {pixels, CONSOLE_WIDTH, CONSOLE_HEIGHT};

static bool is_level(machine_t machine, uint32_t value)
{
    static const uint8_t measured[] = {0, 52, 87, 116, 144, 172, 206, 255};
    return machine == MACHINE_32X ? value % 8 == value / 32
                                  : memchr(measured, (int)value, sizeof measured) != NULL;
}

static int32_t count_colours(machine_t machine, uint32_t frame)
{
    static uint16_t last_seen[1 << 24];
    int32_t count = 0;
    for (const colour_t *pixel = pixels; pixel < pixels + PIXELS; pixel++) {
        if (last_seen[*pixel] == frame)
            continue;
        last_seen[*pixel] = (uint16_t)frame;
        count++;
        if (!is_level(machine, colour_red(*pixel)) || !is_level(machine, colour_green(*pixel)) ||
            !is_level(machine, colour_blue(*pixel)))
            ck_abort_msg("the machine cannot show %06X", (unsigned)*pixel);
    }
    return count;
}

static void drive(fixture_t *race, ai_t *ai, ticks_t ticks)
{
    for (ticks_t i = 0; i < ticks && !race_is_over(&race->state); i++) {
        const input_t input = ai_drive(ai, &race->setup, &race->state);
        race_step(&race->state, &race->setup, &input);
    }
}

static renderer_t new_renderer(machine_t machine)
{
    return renderer_start(machine, memory_zeroed(1, renderer_bytes(machine, 0, 0)));
}

START_TEST(a_whole_race_keeps_to_the_machines_colours_and_rate)
{
    static const struct {
        int32_t least_colours, most_colours, video_frames, most_slow_percent;
    } limits[] = {[MACHINE_32X] = {50, 256, 2, 5}, [MACHINE_MEGACD] = {20, 61, 5, 5}};
    const machine_t machine = (machine_t)_i;
    fixture_t *race = fixture_start(NULL, (event_t){.mode = MODE_ARCADE,
                                                    .difficulty = DIFFICULTY_NORMAL,
                                                    .seed = 1,
                                                    .traffic = 3,
                                                    .traffic_most = 7});
    const renderer_t renderer = new_renderer(machine);
    const frame_spec_t shot = {&race->setup, &race->state, .after = &race->state};
    ai_t ai;
    ai_start(&ai, AI_PLANNER, &race->setup, 0);
    ticks_t slow_ticks = 0;
    for (uint32_t frame = 1; !race_is_over(&race->state); frame++) {
        const budget_t budget = renderer_draw(&renderer, &shot, &picture, &TELEVISION_NTSC);
        const int32_t colours = count_colours(machine, frame);
        assert_between(colours, limits[machine].least_colours, limits[machine].most_colours);
        ck_assert_int_le(budget.video_frames, limits[machine].video_frames + 1);
        slow_ticks += budget.video_frames > limits[machine].video_frames ? budget.video_frames : 0;
        drive(race, &ai, budget.video_frames);
    }
    ck_assert_int_eq(race->timing->status, STATUS_FINISHED);
    ck_assert_int_le(slow_ticks * 100, race->state.race.tick * limits[machine].most_slow_percent);
    free(renderer.scene);
    fixture_free(race);
}
END_TEST

/* Palettes are kept from one picture to the next, and threads take frames in any order. */
START_TEST(a_change_of_stage_looks_the_same_whatever_was_drawn_before)
{
    const machine_t machine = _i % 2 == 0 ? MACHINE_32X : MACHINE_MEGACD;
    fixture_t *race =
        fixture_start("name: T\nstages:\n"
                      "- {name: A, time: 999, theme: meadow, next: [B], road: [{straight: 256}]}\n"
                      "- {name: B, time: 999, theme: volcano, road: [{straight: 320}]}\n",
                      (event_t){.mode = MODE_ARCADE});
    const frame_spec_t shot = {&race->setup, &race->state, &race->state,
                               .view = _i < 2 ? VIEW_CHASE : VIEW_SIDE};
    const renderer_t used = new_renderer(machine);
    ai_t ai;
    ai_start(&ai, AI_PLANNER, &race->setup, 0);
    for (; !race_is_over(&race->state); drive(race, &ai, 20)) {
        renderer_draw(&used, &shot, &picture, &TELEVISION_NTSC);
        const uint64_t hash = picture_hash(&picture);
        const renderer_t fresh = new_renderer(machine);
        renderer_draw(&fresh, &shot, &picture, &TELEVISION_NTSC);
        ck_assert_msg(picture_hash(&picture) == hash, "not at tick %d", (int)race->state.race.tick);
        free(fresh.scene);
    }
    ck_assert_int_eq(race->timing->status, STATUS_FINISHED);
    free(used.scene);
    fixture_free(race);
}
END_TEST

/* Returns how many blanks the upload took. */
static int32_t upload_unseen(mcd_upload_t *upload, mcd_vdp_t *vdp)
{
    static colour_t shown[PIXELS];
    mcd_scan(vdp, &(picture_t){shown, CONSOLE_WIDTH, CONSOLE_HEIGHT});
    int32_t blanks = 1;
    for (; !mcd_use_blank(upload, vdp, &TELEVISION_NTSC); blanks++) {
        ck_assert_int_lt(blanks, 8);
        mcd_scan(vdp, &picture);
        ck_assert_msg(memcmp(pixels, shown, sizeof shown) == 0, "blank %d shows", (int)blanks);
    }
    return blanks;
}

START_TEST(a_megacd_picture_stays_whole_while_the_next_arrives)
{
    static mcd_painter_t painter;
    static mcd_vdp_t vdp;
    static uint16_t word_ram[WORD_RAM_WORDS];
    fixture_t *race = fixture_start(
        NULL, (event_t){.mode = MODE_ARCADE, .traffic = MAX_TRAFFIC, .traffic_most = MAX_TRAFFIC});
    scene_t *scene = scene_place(memory_zeroed(1, scene_bytes(&mcd_detail)), &mcd_detail);
    uint32_t random = random_stream(3, 0);
    frame_spec_t shot = {&race->setup, &race->state, .after = &race->state};
    ai_t ai;
    ai_start(&ai, AI_PLANNER, &race->setup, 0);
    mcd_start(&painter, word_ram, &vdp);
    /* The start, and then the whole of a fork with the change of sky after it. */
    for (; race->handling->legs == 0 || race->body->distance < 300 * METRE;
         drive(race, &ai, race->state.race.tick == 200 ? 2800 : 4)) {
        if (random_below(&random, 10) == 0)
            shot.view = (view_t)random_below(&random, ROM_VIEW_COUNT);
        scene_build(scene, &shot);
        mcd_draw(&painter, scene);
        const int32_t allowed = mcd_budget(&painter, &shot, &TELEVISION_NTSC).video_frames;
        if (race->state.race.tick == 0)
            while (!mcd_use_blank(&painter.upload, &vdp, &TELEVISION_NTSC))
                continue;
        else
            ck_assert_int_le(upload_unseen(&painter.upload, &vdp), allowed);
    }
    free(scene);
    fixture_free(race);
}
END_TEST

void console_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_whole_race_keeps_to_the_machines_colours_and_rate, MACHINE_32X,
                        MACHINE_COUNT);
    tcase_add_loop_test(tests, a_change_of_stage_looks_the_same_whatever_was_drawn_before, 0, 4);
    tcase_add_test(tests, a_megacd_picture_stays_whole_while_the_next_arrives);
}
