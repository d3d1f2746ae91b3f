#include "engine/math/random.h"
#include "engine/scene/shot.h"
#include "formats/io/memory.h"
#include "ports/pc/model/canvas.h"
#include "ports/pc/model/pc.h"
#include "tests/unit/fixture.h"

#include <stdlib.h>

enum { WIDTH = 160, HEIGHT = 90, PIXELS = WIDTH * HEIGHT };

typedef struct {
    colour_t pixels[PIXELS];
} frame_t;

/* Every buffer starts full of `dirt`. */
static frame_t draw(const fixture_t *race, view_t view, int dirt)
{
    frame_t frame;
    scene_t *scene = memory_zeroed(1, sizeof *scene);
    void *workspace = memory_zeroed(1, pc_workspace_bytes(WIDTH, HEIGHT));
    memset(&frame, dirt, sizeof frame);
    memset(scene, dirt, sizeof *scene);
    memset(workspace, dirt, pc_workspace_bytes(WIDTH, HEIGHT));
    scene_build(scene, &(shot_t){&race->setup, &race->state, &race->state, .view = view});
    pc_draw(&(picture_t){frame.pixels, WIDTH, HEIGHT}, scene, workspace);
    free(scene);
    free(workspace);
    return frame;
}

/* The mean difference of a colour component, from 0 to 255. */
static int32_t difference(const frame_t *a, const frame_t *b)
{
    int32_t sum = 0;
    for (size_t i = 0; i < PIXELS; i++) {
        for (unsigned shift = 0; shift < 24; shift += 8)
            sum += abs32((int32_t)(a->pixels[i] >> shift & 0xFF) -
                         (int32_t)(b->pixels[i] >> shift & 0xFF));
    }
    return sum / (3 * PIXELS);
}

START_TEST(a_frame_depends_on_nothing_but_the_state)
{
    fixture_t *race = fixture_start(
        NULL, (event_t){.mode = _i % MODE_COUNT, .stage = _i, .cars = 4, .traffic = MAX_TRAFFIC});
    uint32_t random = random_stream((uint32_t)_i, 0);
    input_t input = FLAT_OUT;
    for (ticks_t tick = 0; tick < SECONDS(60); tick++) {
        fixture_fidget(&input, &random);
        fixture_hold(race, input, 1);
        if (tick % 700 == 0) {
            const view_t view = (view_t)random_below(&random, VIEW_COUNT);
            const frame_t clean = draw(race, view, 0);
            const frame_t dirty = draw(race, view, 0xA5);
            ck_assert(memcmp(&clean, &dirty, sizeof clean) == 0);
        }
    }
    fixture_free(race);
}
END_TEST

START_TEST(no_two_stages_look_alike)
{
    enum { STAGES = 15 };
    static frame_t frames[STAGES];
    fixture_t *race = fixture_start(NULL, (event_t){.mode = MODE_TRIAL});
    fixture_launch(race, 0);
    for (int32_t stage = 0; stage < STAGES; stage++) {
        *race->body = (body_t){.stage = stage, .from_stage = stage, .distance = 600 * METRE};
        frames[stage] = draw(race, VIEW_CHASE, 0);
        for (int32_t other = 0; other < stage; other++)
            ck_assert_int_ge(difference(&frames[stage], &frames[other]), 12);
    }
    fixture_free(race);
}
END_TEST

START_TEST(the_picture_does_not_jump_where_stages_meet)
{
    fixture_t *race = fixture_start(NULL, (event_t){.mode = _i});
    fixture_launch(race, 0);
    race->body->offset = _i == MODE_ARCADE ? 11 * METRE : 0;
    race->body->distance = course_end(&race->setup, course_stage(&race->setup, race->body)) - 1;
    const frame_t before = draw(race, VIEW_CHASE, 0);
    ck_assert(course_advance(&race->setup, race->body, 1));
    const frame_t after = draw(race, VIEW_CHASE, 0);
    ck_assert_int_le(difference(&before, &after), 2);
    fixture_free(race);
}
END_TEST

START_TEST(shapes_that_share_an_edge_leave_no_seam)
{
    frame_t frame;
    void *memory = memory_zeroed(1, canvas_bytes(WIDTH, HEIGHT));
    canvas_t canvas;
    canvas_begin(&canvas, &(picture_t){frame.pixels, WIDTH, HEIGHT}, memory);
    const position_t corners[] = {
        {-900, -700}, {99999, -333}, {77777, 50001}, {-555, 44444}, {-900, -700}};
    const ink_t white = {COLOUR_WHITE, COLOUR_WHITE, .clip_y = MAX_POSITION,
                         .samples = ALL_SAMPLES};
    const ink_t black = {.clip_y = MAX_POSITION, .samples = ALL_SAMPLES};
    canvas_fill_polygon(&canvas, corners, 3, &white);
    canvas_fill_polygon(&canvas, corners + 2, 3, &white);
    canvas_fill_polygon(&canvas, corners, 4, &black);
    size_t whites = 0;
    for (size_t i = 0; i < PIXELS; i++)
        whites += frame.pixels[i] == COLOUR_WHITE;
    ck_assert_uint_eq(whites, PIXELS);
    free(memory);
}
END_TEST

void picture_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_frame_depends_on_nothing_but_the_state, 0, 15);
    tcase_add_test(tests, no_two_stages_look_alike);
    tcase_add_loop_test(tests, the_picture_does_not_jump_where_stages_meet, 0, MODE_COUNT);
    tcase_add_test(tests, shapes_that_share_an_edge_leave_no_seam);
}
