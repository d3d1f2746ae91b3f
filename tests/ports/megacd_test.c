/* What the Mega-CD's drawing code promises, whatever the scene. */
#include "formats/io/memory.h"
#include "ports/megacd/model/mcd.h"
#include "tests/support/fixture.h"

#include <stdlib.h>

enum { PIXELS = CONSOLE_WIDTH * CONSOLE_HEIGHT };

static mcd_painter_t painter;
static mcd_vdp_t vdp;
static uint16_t word_ram[WORD_RAM_WORDS];

static scene_t *start_painter(void)
{
    mcd_start(&painter, word_ram, &vdp);
    return scene_place(memory_zeroed(1, scene_bytes(&mcd_detail)), &mcd_detail);
}

static void draw(scene_t *scene, const fixture_t *race, view_t view)
{
    scene_build(scene, &(frame_spec_t){&race->setup, &race->state, &race->state, .view = view,
                                       .hud.is_hidden = true});
    mcd_draw(&painter, scene);
    while (!mcd_use_blank(&painter.upload, &vdp, &TELEVISION_NTSC))
        continue;
}

static fixture_t *start_on_straight(int32_t cars)
{
    fixture_t *race = fixture_start(BARE_TRACK("{straight: 2000}"),
                                    (event_t){.cars = cars, .traffic_most = MAX_TRAFFIC});
    fixture_launch(race, KMH(100));
    race->body->distance = 500 * METRE;
    race->body->offset = 0;
    memset(race->state.road.traffic, 0, sizeof race->state.road.traffic);
    return race;
}

static void park(fixture_t *race, size_t slot, int32_t vehicle, length_t ahead, length_t offset)
{
    traffic_t *traffic = &race->state.road.traffic[slot];
    *traffic = (traffic_t){*race->body, {.vehicle = vehicle}};
    traffic->body.distance += ahead;
    traffic->body.offset = offset;
}

static int32_t count_changed_pixels(const colour_t before[])
{
    static colour_t pixels[PIXELS];
    mcd_scan(&vdp, &(picture_t){pixels, CONSOLE_WIDTH, CONSOLE_HEIGHT});
    int32_t count = 0;
    for (size_t i = 0; i < PIXELS; i++)
        count += pixels[i] != before[i];
    return count;
}

/* In the next lane, from 30 m ahead until its nose is about to leave the picture. */
START_TEST(a_vehicle_shows_all_the_way_past)
{
    static const struct {
        view_t view;
        length_t last_nose;
    } views[] = {{VIEW_CHASE, 0}, {VIEW_RAISED, 2 * METRE}, {VIEW_COCKPIT, 7 * METRE}};
    static colour_t empty[PIXELS];
    const view_t view = views[_i].view;
    fixture_t *race = start_on_straight(1);
    scene_t *scene = start_painter();
    draw(scene, race, view);
    mcd_scan(&vdp, &(picture_t){empty, CONSOLE_WIDTH, CONSOLE_HEIGHT});
    for (int32_t vehicle = VEHICLE_SALOON; vehicle < VEHICLE_COUNT; vehicle++) {
        const length_t half_length = vehicle == VEHICLE_TRUCK ? CENTIMETRES(480) : 2 * METRE;
        int32_t side = 1;
        for (length_t ahead = 30 * METRE; ahead + half_length >= views[_i].last_nose;
             ahead -= ahead > 12 * METRE ? 2 * METRE : METRE / 2, side = -side) {
            park(race, 0, vehicle, ahead, side * 4 * METRE);
            draw(scene, race, view);
            ck_assert_msg(count_changed_pixels(empty) >= 100, "vehicle %d is missing at %d cm",
                          (int)vehicle, (int)(ahead / CENTIMETRES(1)));
        }
    }
    free(scene);
    fixture_free(race);
}
END_TEST

/* More than the scenery's limit of them, and several times what there are tiles for. */
START_TEST(every_vehicle_in_a_jam_gets_tiles)
{
    fixture_t *race = start_on_straight(MAX_CARS);
    scene_t *scene = start_painter();
    for (length_t gap = METRE; gap <= 4 * METRE; gap += METRE / 2) {
        for (int32_t i = 0; i < MAX_TRAFFIC; i++)
            park(race, (size_t)i, VEHICLE_TRUCK, 4 * METRE + i * gap, (i % 3 - 1) * 3 * METRE);
        for (int32_t i = 1; i < MAX_CARS; i++) {
            race->state.road.cars[i].body = *race->body;
            race->state.road.cars[i].body.distance += 2 * METRE + i * gap;
            race->state.road.cars[i].body.offset = (i % 2 * 2 - 1) * 2 * METRE;
        }
        painter.car_tiles = (mcd_car_tiles_t){0};
        draw(scene, race, VIEW_CHASE);
        ck_assert_int_eq(painter.stats.objects, MAX_CARS + MAX_TRAFFIC);
        ck_assert_int_eq(painter.stats.objects_dropped, 0);
        ck_assert_int_le(painter.dynamic_tiles, PAGE_TILES);
        ck_assert_int_le(painter.stats.sprites, FRAME_SPRITES);
    }
    free(scene);
    fixture_free(race);
}
END_TEST

/* The largest flip that the limits allow waits for a blank of its own, and then fits it. */
START_TEST(the_largest_flip_fits_a_blank)
{
    mcd_upload_t *upload = &painter.upload;
    dma_queue_clear(&upload->hidden);
    dma_queue_clear(&upload->at_flip);
    dma_queue_add(&upload->hidden, 0, word_ram, 1000);
    for (int32_t row = 1; row < HUD_ROWS; row++)
        dma_queue_add(&upload->at_flip, 0, word_ram, SCREEN_COLUMNS);
    dma_queue_add(&upload->at_flip, 0, word_ram, CAR_TILES * TILE_WORDS);
    dma_queue_add(&upload->at_flip, 0, word_ram, FRAME_SPRITES * SPRITE_WORDS);
    ck_assert(!mcd_use_blank(upload, &vdp, &TELEVISION_NTSC));
    ck_assert_int_eq(upload->at_flip.done, 0);
    ck_assert(mcd_use_blank(upload, &vdp, &TELEVISION_NTSC));
    ck_assert_int_eq(upload->at_flip.done, upload->at_flip.count);
}
END_TEST

void megacd_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_vehicle_shows_all_the_way_past, 0, 3);
    tcase_add_test(tests, every_vehicle_in_a_jam_gets_tiles);
    tcase_add_test(tests, the_largest_flip_fits_a_blank);
}
