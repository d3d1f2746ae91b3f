#include "engine/frame/frame.h"
#include "engine/math/random.h"
#include "formats/io/memory.h"
#include "ports/machines/model/renderer.h"
#include "ports/pc/model/painter.h"
#include "tests/support/fixture.h"

#include <stdlib.h>

enum { WIDTH = CONSOLE_WIDTH, HEIGHT = CONSOLE_HEIGHT, PIXELS = WIDTH * HEIGHT };

enum { STAGES = 15 };

typedef struct {
    colour_t pixels[PIXELS];
} frame_t;

/* All of the machine's memory starts full of `dirt`. */
static renderer_t switch_on(machine_t machine, int dirt)
{
    const size_t size_bytes = renderer_bytes(machine, WIDTH, HEIGHT);
    return renderer_start(machine, memset(memory_zeroed(1, size_bytes), dirt, size_bytes));
}

static void draw_on(frame_t *frame, const renderer_t *renderer, const fixture_t *race, view_t view)
{
    renderer_draw(renderer, &(frame_spec_t){&race->setup, &race->state, &race->state, .view = view},
                  &(picture_t){frame->pixels, WIDTH, HEIGHT}, &TELEVISION_NTSC);
}

static void draw(frame_t *frame, machine_t machine, const fixture_t *race, view_t view)
{
    const renderer_t renderer = switch_on(machine, 0);
    draw_on(frame, &renderer, race, view);
    free(renderer.scene);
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
    static frame_t fresh;
    static frame_t used;
    const machine_t machine = (machine_t)(_i % MACHINE_COUNT);
    const int32_t stage = _i / MACHINE_COUNT;
    fixture_t *race = fixture_start(
        NULL,
        (event_t){.mode = stage % MODE_COUNT, .stage = stage, .cars = 4, .traffic = MAX_TRAFFIC});
    const renderer_t renderer = switch_on(machine, 0xA5);
    uint32_t random = random_stream((uint32_t)stage, 0);
    input_t input = FLAT_OUT;
    for (ticks_t tick = 0; tick < SECONDS(60); tick++) {
        fixture_fidget(&input, &random);
        fixture_hold(race, input, 1);
        if (tick % 700 == 0) {
            const view_t view = (view_t)random_below(&random, VIEW_COUNT);
            memset(&used, 0xA5, sizeof used);
            draw_on(&used, &renderer, race, view);
            draw(&fresh, machine, race, view);
            ck_assert(memcmp(&fresh, &used, sizeof fresh) == 0);
        }
    }
    free(renderer.scene);
    fixture_free(race);
}
END_TEST

START_TEST(no_two_stages_look_alike)
{
    static frame_t frames[STAGES];
    fixture_t *race = fixture_start(NULL, (event_t){.mode = MODE_TRIAL});
    fixture_launch(race, 0);
    for (int32_t stage = 0; stage < STAGES; stage++) {
        *race->body = (body_t){.stage = stage, .from_stage = stage, .distance = 600 * METRE};
        draw(&frames[stage], (machine_t)_i, race, VIEW_CHASE);
        for (int32_t other = 0; other < stage; other++)
            ck_assert_int_ge(difference(&frames[stage], &frames[other]), 12);
    }
    fixture_free(race);
}
END_TEST

START_TEST(the_picture_does_not_jump_where_stages_meet)
{
    static frame_t before;
    static frame_t after;
    const machine_t machine = (machine_t)(_i % MACHINE_COUNT);
    const int32_t mode = _i / MACHINE_COUNT;
    fixture_t *race = fixture_start(NULL, (event_t){.mode = mode});
    fixture_launch(race, 0);
    race->body->offset = mode == MODE_ARCADE ? 11 * METRE : 0;
    race->body->distance = course_end(&race->setup, course_stage(&race->setup, race->body)) - 1;
    draw(&before, machine, race, VIEW_CHASE);
    ck_assert(course_advance(&race->setup, race->body, 1));
    draw(&after, machine, race, VIEW_CHASE);
    ck_assert_int_le(difference(&before, &after), 2);
    fixture_free(race);
}
END_TEST

START_TEST(shapes_that_share_an_edge_leave_no_seam)
{
    void *memory = memory_zeroed(1, canvas_bytes(WIDTH, HEIGHT));
    static pc_painter_t painter = {.kernels = &scalar_kernels};
    painter.canvas = canvas_begin(WIDTH, HEIGHT, memory);
    /* The larger ones have to be cut before they are traced. */
    const int32_t size = 1 << 4 * _i;
    const point2d_t corners[] = {{-900 * size, -700 * size},
                                 {199999 * size, -333 * size},
                                 {177777 * size, 120001 * size},
                                 {-555 * size, 104444 * size},
                                 {-900 * size, -700 * size}};
    const pc_ink_t white = {COLOUR_WHITE, COLOUR_WHITE, .samples = ALL_SAMPLES};
    const pc_ink_t black = {.samples = ALL_SAMPLES};
    pc_paint_polygon(&painter, corners, 3, &white, MAX_POSITION);
    pc_paint_polygon(&painter, corners + 2, 3, &white, MAX_POSITION);
    pc_paint_polygon(&painter, corners, 4, &black, MAX_POSITION);
    size_t whites = 0;
    for (int32_t i = 0; i < PIXELS; i++) {
        const uint32_t pixel = canvas_pixel(&painter.canvas, i % WIDTH, i / WIDTH);
        whites += (pixel & COLOUR_WHITE) == COLOUR_WHITE && canvas_coverage(pixel) == SAMPLES;
    }
    ck_assert_uint_eq(whites, PIXELS);
    free(memory);
}
END_TEST

START_TEST(vector_and_plain_toolkits_give_the_same_pixels)
{
    fixture_t *race =
        fixture_start(NULL, (event_t){.mode = MODE_TRIAL, .stage = _i, .cars = 3, .traffic = 4});
    uint32_t random = random_stream(7, (uint32_t)_i);
    fixture_hold(race, FLAT_OUT, random_below(&random, 2000));
    fixture_compare_toolkits(race, _i, &random);
    fixture_free(race);
}
END_TEST

void picture_tests(TCase *tests)
{
    add_vector_tests(tests, vector_and_plain_toolkits_give_the_same_pixels, STAGES);
    tcase_add_loop_test(tests, a_frame_depends_on_nothing_but_the_state, 0, STAGES * MACHINE_COUNT);
    tcase_add_loop_test(tests, no_two_stages_look_alike, 0, MACHINE_COUNT);
    tcase_add_loop_test(tests, the_picture_does_not_jump_where_stages_meet, 0,
                        MODE_COUNT * MACHINE_COUNT);
    tcase_add_loop_test(tests, shapes_that_share_an_edge_leave_no_seam, 0, 3);
}
