/* The free camera in both worlds, and the HUD's parts. */
#include "engine/hud/hud.h"
#include "engine/road/road.h"
#include "engine/road_model/road_layout.h"
#include "formats/io/memory.h"
#include "lib/render/machine_renderer.h"
#include "ports/pc/model/pc.h"
#include "tests/support/fixture.h"

static const char forked[] = "name: T\nstages:\n"
                             "- {name: A, time: 999, next: [B, C], road: [{straight: 96}, {right: "
                             "256, climb: 12}, {left: 256, climb: -20}]}\n"
                             "- {name: B, time: 999, road: [{left: 320, climb: 9}]}\n"
                             "- {name: C, time: 999, road: [{right: 320, climb: -9}]}\n";

static const char stunts[] = STUNT_TRACK(
    "straight, loop, straight, ramp, {model: ramp, reversed: yes, gap: yes}, "
    "bank-left-up, banked-right, {model: bank-right-up, reversed: yes}, corkscrew, finish");

typedef struct {
    fixture_t *race;
    ai_t ai;
    scene_t *scene;
    frame_spec_t spec;
} drive_t;

static drive_t drive_start(bool is_stunt, view_t view)
{
    drive_t drive = {is_stunt ? fixture_start_stunt(stunts, 1)
                              : fixture_start(forked, (event_t){.mode = MODE_ARCADE}),
                     .scene = scene_place(memory_zeroed(scene_bytes(&pc_detail), 1), &pc_detail)};
    drive.spec = (frame_spec_t){&drive.race->setup, &drive.race->state, &drive.race->state,
                                .view = view, .hud.is_hidden = true};
    ai_start(&drive.ai, AI_PLANNER, &drive.race->setup, 0);
    return drive;
}

/* Returns false once the race is over. */
static bool drive_on(drive_t *drive, ticks_t ticks)
{
    for (ticks_t tick = 0; tick < ticks; tick++)
        fixture_hold(drive->race, ai_drive(&drive->ai, &drive->race->setup, &drive->race->state),
                     1);
    scene_build(drive->scene, &drive->spec);
    return drive->race->timing->status == STATUS_RACING;
}

static void drive_free(const drive_t *drive)
{
    memory_free(drive->scene);
    fixture_free(drive->race);
}

/* A change of paint shows only where the car does. */
START_TEST(the_followed_car_is_in_the_picture_on_every_machine)
{
    const view_t view = (view_t)(VIEW_ORBIT + _i % 3);
    /* From overhead, a loop hides the car that is in it. */
    drive_t drive = drive_start(_i >= 3 * MACHINE_COUNT && view != VIEW_OVERHEAD, view);
    machine_renderer_t model =
        machine_renderer_open((machine_t)(_i / 3 % MACHINE_COUNT), 160, 90, TELEVISION_NTSC, NULL);
    while (drive_on(&drive, 170)) {
        uint64_t hashes[2];
        for (size_t i = 0; i < 2; i++) {
            drive.race->setup.entrants[0].trim.paint = i == 0 ? 0xFF00FF : 0x00FFFF;
            machine_renderer_draw(&model, &drive.spec);
            hashes[i] = picture_hash(&model.picture);
        }
        ck_assert_msg(hashes[0] != hashes[1], "not at tick %d", (int)drive.race->state.race.tick);
    }
    ck_assert_int_eq(drive.race->timing->status, STATUS_FINISHED);
    machine_renderer_close(&model);
    drive_free(&drive);
}
END_TEST

START_TEST(a_bearing_of_a_quarter_turn_sees_the_car_go_to_the_right)
{
    drive_t drive = drive_start(_i != 0, VIEW_CHASE);
    drive.spec.camera = &(free_camera_t){TURN / 4, DEGREES(10), 20 * METRE, .zoom = 2 * ONE};
    drive_on(&drive, 1);
    const sprite_t *car = drive.scene->sprites;
    ck_assert(car->is_subject);
    ck_assert_int_gt(drive.scene->stunt->turns[0].ahead.x, PERCENT(99));
    assert_between(car->z, 1980 * METRE / 100, 2020 * METRE / 100);
    assert_between(car->x, -METRE / 20, METRE / 20);
    assert_between(drive.scene->focal_length, PERCENT(199), 2 * ONE);
    drive_free(&drive);
}
END_TEST

/* Over hills, a fork and the join of two stages; and through a loop, a jump and a corkscrew. */
START_TEST(the_camera_never_jumps)
{
    const bool is_stunt = _i < 3;
    drive_t drive = drive_start(is_stunt, (view_t)(VIEW_ORBIT + _i % 3));
    const scene_t *scene = drive.scene;
    length_t last_range = 0;
    angle_t last_bearing = 0;
    for (bool is_first = true; drive_on(&drive, 1); is_first = false) {
        const angle_t bearing = vector_bearing(scene->stunt->camera.ahead) + scene->heading;
        const int tick = (int)drive.race->state.race.tick;
        ck_assert(scene->sprites->is_subject);
        ck_assert_msg(is_first || abs32(scene->sprites->order - last_range) <
                                      (is_stunt ? METRE : METRE / 16),
                      "its range changes by %d cm at tick %d",
                      (int)((scene->sprites->order - last_range) * 100 / METRE), tick);
        ck_assert_msg(is_first ||
                          abs32(angle_wrap(bearing - last_bearing)) < DEGREES(is_stunt ? 5 : 1),
                      "it turns by %d degrees at tick %d",
                      (int)(angle_wrap(bearing - last_bearing) * 360 / TURN), tick);
        last_range = scene->sprites->order;
        last_bearing = bearing;
    }
    ck_assert(is_stunt || drive.race->handling->forks == 1);
    drive_free(&drive);
}
END_TEST

START_TEST(a_low_camera_stays_above_the_road)
{
    drive_t drive = drive_start(false, VIEW_CHASE);
    drive.spec.camera = &(free_camera_t){0, DEGREES(-10), 40 * METRE, .zoom = ONE};
    while (drive_on(&drive, 30)) {
        const stunt_scene_t *stunt = drive.scene->stunt;
        const vector_t up = basis_from_world(&stunt->camera, VECTOR_UP);
        const facet_t *nearest = stunt->facets;
        for (const facet_t *facet = nearest; facet < stunt->facets + stunt->facet_count; facet++) {
            if (facet->surface == SURFACE_TARMAC &&
                vector_length(facet->corners[0]) < vector_length(nearest->corners[0]))
                nearest = facet;
        }
        /* A facet's normal is toward the camera. */
        ck_assert_int_gt(vector_dot(nearest->normal, up), PERCENT(90));
    }
    drive_free(&drive);
}
END_TEST

/* Telemetry and glTF work a car's place out by other code. */
START_TEST(the_layout_agrees_with_the_cars_world_pose)
{
    static road_layout_t layout;
    drive_t drive = drive_start(false, VIEW_CHASE);
    const fixture_t *race = drive.race;
    track_cursor_t cursor = {0};
    while (drive_on(&drive, 25) && race->handling->legs == 0) {
        layout = (road_layout_t){&race->setup, *race->body, 640 * METRE, .has_hills = true};
        road_layout_trace(&layout, 0);
        const station_t *station = road_layout_find(&layout, race->body);
        ck_assert_ptr_nonnull(station);
        const vector_t place =
            road_layout_pose(station, race->body->distance - station->mark.distance,
                             race->body->offset)
                .place;
        const car_pose_t pose =
            road_car_pose(&cursor, &race->setup, &race->state.road.cars[0], race->state.race.tick);
        assert_between(place.x - pose.position[0], -METRE / 20, METRE / 20);
        assert_between(place.z - pose.position[2], -METRE / 20, METRE / 20);
    }
    ck_assert_int_eq(race->handling->legs, 1);
    drive_free(&drive);
}
END_TEST

START_TEST(scenery_round_the_camera_is_not_drawn)
{
    drive_t drive = drive_start(false, VIEW_CHASE);
    fixture_free(drive.race);
    drive.race = fixture_start("name: T\nstages: [{name: A, scenery: [{object: villa, side: right, "
                               "every: 8, offset: 4}], road: [{straight: 640}]}]\n",
                               (event_t){0});
    drive.spec =
        (frame_spec_t){&drive.race->setup, &drive.race->state, &drive.race->state,
                       .camera = &(free_camera_t){TURN / 4, DEGREES(5), 16 * METRE, .zoom = ONE}};
    drive.race->body->distance = 200 * METRE;
    scene_build(drive.scene, &drive.spec);
    int32_t near = 0;
    int32_t solid = 0;
    for (const sprite_t *sprite = drive.scene->sprites;
         sprite < drive.scene->sprites + drive.scene->sprite_count; sprite++) {
        const bool is_near = sprite->art == ART_VILLA && sprite->order < 6 * METRE;
        ck_assert(!is_near || sprite->opacity == 0);
        near += is_near;
        solid += sprite->art == ART_VILLA && sprite->opacity == ONE;
    }
    ck_assert_int_gt(near, 0);
    ck_assert_int_gt(solid, 0);
    drive_free(&drive);
}
END_TEST

static const hud_item_t *find_text(const scene_t *scene, const char *text)
{
    for (const hud_item_t *item = scene->hud; item < scene->hud + scene->hud_count; item++) {
        if (item->kind == HUD_TEXT && strcmp(item->text, text) == 0)
            return item;
    }
    return NULL;
}

START_TEST(each_part_of_the_hud_can_be_left_out)
{
    static const struct {
        hud_part_t part;
        const char *text;
    } parts[] = {{HUD_PART_TIMES, "SCORE"},
                 {HUD_PART_SPEED, "KM/H"},
                 {HUD_PART_MAP, "STAGE 1"},
                 {HUD_PART_MESSAGES, "A"}};
    drive_t drive = drive_start(false, VIEW_CHASE);
    drive.spec.hud = (hud_style_t){.hidden_parts = (uint8_t)parts[_i].part};
    drive_on(&drive, 1);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        ck_assert_int_eq(find_text(drive.scene, parts[i].text) == NULL, (int)i == _i);
    drive_free(&drive);
}
END_TEST

START_TEST(the_name_stands_above_the_caption_even_with_no_hud)
{
    drive_t drive = drive_start(false, VIEW_CHASE);
    snprintf(drive.race->setup.entrants[0].driver, sizeof drive.race->setup.entrants[0].driver,
             "Ada");
    drive.spec.hud.shows_name = true;
    drive.spec.caption =
        _i == 0 ? "Turn 3" : "A caption that is too long to go between the instruments";
    drive_on(&drive, 1);
    const hud_item_t *caption = find_text(drive.scene, drive.spec.caption);
    ck_assert_int_eq(drive.scene->hud_count, 2);
    ck_assert_int_lt(find_text(drive.scene, "Ada")->y, caption->y - caption->size);
    drive_free(&drive);
}
END_TEST

START_TEST(a_split_screens_hud_is_larger_and_keeps_to_its_edges)
{
    drive_t drive = drive_start(false, VIEW_CHASE);
    drive.spec.hud = (hud_style_t){.is_enlarged = true};
    drive_on(&drive, 1);
    ck_assert_int_eq(find_text(drive.scene, "SCORE")->size, 8 * HUD_PIXEL);
    assert_between(find_text(drive.scene, "SCORE")->y, 22 * HUD_PIXEL, 23 * HUD_PIXEL);
    assert_between(find_text(drive.scene, "KM/H")->y, 187 * HUD_PIXEL, 188 * HUD_PIXEL);
    drive_free(&drive);
}
END_TEST

void free_camera_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_followed_car_is_in_the_picture_on_every_machine, 0,
                        6 * MACHINE_COUNT);
    tcase_add_loop_test(tests, a_bearing_of_a_quarter_turn_sees_the_car_go_to_the_right, 0, 2);
    tcase_add_loop_test(tests, the_camera_never_jumps, 0, 4);
    tcase_add_test(tests, a_low_camera_stays_above_the_road);
    tcase_add_test(tests, the_layout_agrees_with_the_cars_world_pose);
    tcase_add_test(tests, scenery_round_the_camera_is_not_drawn);
    tcase_add_loop_test(tests, each_part_of_the_hud_can_be_left_out, 0, 4);
    tcase_add_loop_test(tests, the_name_stands_above_the_caption_even_with_no_hud, 0, 2);
    tcase_add_test(tests, a_split_screens_hud_is_larger_and_keeps_to_its_edges);
}
