#include "engine/frame/frame.h"
#include "engine/math/random.h"
#include "formats/io/memory.h"
#include "ports/machines/model/renderer.h"
#include "ports/pc/model/painter.h"
#include "ports/pc/vector/vector.h"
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
    void *memory = memory_zeroed(1, pc_list_bytes(3, HEIGHT));
    pc_list_t list = pc_list_begin(3, WIDTH, HEIGHT, memory);
    static canvas_t canvas;
    static pc_painter_t painter = {.kernels = &scalar_kernels, .canvas = &canvas};
    painter.list = &list;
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
    ck_assert_int_eq(list.item_count, 3);
    uint32_t *texels = memory_zeroed(image_texel_count(WIDTH, HEIGHT), sizeof *texels);
    const pc_image_t image = pc_list_to_image(&painter, WIDTH, texels);
    size_t whites = 0;
    for (int32_t i = 0; i < PIXELS; i++) {
        const uint32_t pixel = image_texel(&image, i % WIDTH, i / WIDTH);
        whites += (pixel & COLOUR_WHITE) == COLOUR_WHITE && canvas_coverage(pixel) == SAMPLES;
    }
    ck_assert_uint_eq(whites, PIXELS);
    free(texels);
    free(memory);
    painter.list = NULL;
}
END_TEST

/* One piece of art, seen by a level camera over nothing. */
typedef struct {
    canvas_t canvas;
    image_cache_t cache;
    pc_painter_t painter;
    pc_list_t list;
    theme_t theme;
    scene_t scene;
    void *list_memory;
    uint32_t *texels;
} studio_t;

enum { STUDIO_SIDE = 128 };

static studio_t *studio_open(size_t cached_texels)
{
    studio_t *studio = memory_zeroed(1, sizeof *studio);
    theme_set_colour(&studio->theme, THEME_FOLIAGE, 0x38A048);
    studio->scene = (scene_t){.sky = {&studio->theme, &studio->theme, 0}, .light = 0xE0C8B4};
    studio->cache.texels = memory_zeroed(cached_texels, sizeof(uint32_t));
    studio->cache.texel_capacity = cached_texels;
    studio->list_memory = memory_zeroed(1, pc_list_bytes(IMAGE_ITEMS, STUDIO_SIDE));
    studio->texels = memory_zeroed(image_texel_count(STUDIO_SIDE, STUDIO_SIDE), sizeof(uint32_t));
    studio->painter = (pc_painter_t){&scalar_kernels,
                                     STUDIO_SIDE,
                                     STUDIO_SIDE,
                                     &studio->list,
                                     &studio->canvas,
                                     &studio->cache,
                                     memory_zeroed(1, pc_list_bytes(IMAGE_ITEMS, MAX_IMAGE_SIDE)),
                                     &studio->scene,
                                     {.centre = {STUDIO_SIDE / 2 * SUBPIXELS, 100 * SUBPIXELS},
                                      .focal_length = 1000 * SUBPIXELS},
                                     .haze = 0xC0D0E0};
    return studio;
}

static void studio_close(studio_t *studio)
{
    free(studio->painter.image_list_memory);
    free(studio->texels);
    free(studio->list_memory);
    free(studio->cache.texels);
    free(studio);
}

/* Each channel's sum over what was drawn, and the middle of that, in pixels. */
typedef struct {
    double sums[4], x, y;
    bool is_impostor;
} likeness_t;

static likeness_t likeness_of(studio_t *studio, const sprite_t *sprite, bool is_mesh)
{
    pc_painter_t *painter = &studio->painter;
    studio->list = pc_list_begin(IMAGE_ITEMS, STUDIO_SIDE, STUDIO_SIDE, studio->list_memory);
    pc_instance_t instance;
    if (!is_mesh)
        pc_paint_sprite(painter, sprite, NULL, MAX_POSITION);
    else if (pc_place_sprite(&instance, painter, sprite, NULL, MAX_POSITION))
        pc_paint_mesh(painter, &instance, false);
    likeness_t likeness = {.is_impostor = studio->list.item_count == 1};
    const pc_image_t image = pc_list_to_image(painter, STUDIO_SIDE, studio->texels);
    for (int32_t i = 0; i < STUDIO_SIDE * STUDIO_SIDE; i++) {
        const int32_t x = i % STUDIO_SIDE;
        const int32_t y = i / STUDIO_SIDE;
        const uint32_t texel = image_texel(&image, x, y);
        for (size_t channel = 0; channel < 4; channel++)
            likeness.sums[channel] += texel >> 8 * channel & 0xFF;
        likeness.x += x * (double)(texel >> SHARE_SHIFT);
        likeness.y += y * (double)(texel >> SHARE_SHIFT);
    }
    likeness.x /= likeness.sums[3];
    likeness.y /= likeness.sums[3];
    return likeness;
}

START_TEST(an_impostor_has_its_meshs_size_place_and_colour_at_every_distance)
{
    static const int32_t arts[] = {ART_PALM, ART_TREE, ART_CACTUS, ART_ROADSTER};
    studio_t *studio = studio_open(1 << 22);
    uint32_t random = random_stream(11, (uint32_t)_i);
    int32_t impostors = 0;
    /* From a radius of five pixels: any smaller, and the mesh has too few samples to judge by. */
    const mesh_t *own = &meshes[arts[_i]];
    for (length_t z = 200 * own->bounds.radius * own->step; z > 140 * METRE; z -= z / 24) {
        sprite_t sprite = {arts[_i],
                           .z = z,
                           .scale = {ONE, ONE, ONE},
                           .theme = &studio->theme,
                           .opacity = ONE,
                           .haze = PERCENT(20),
                           .paint = 0x2A72D8};
        sprite.yaw = random_below(&random, TURN);
        sprite.roll = random_below(&random, DEGREES(20));
        sprite.scale[0] *= random_below(&random, 2) * 2 - 1;
        const likeness_t mesh = likeness_of(studio, &sprite, true);
        const likeness_t drawn = likeness_of(studio, &sprite, false);
        impostors += drawn.is_impostor;
        for (size_t channel = 0; channel < 4; channel++)
            ck_assert_double_eq_tol(drawn.sums[channel] / mesh.sums[channel], 1, 0.12);
        ck_assert_double_eq_tol(drawn.x, mesh.x, 0.35);
        ck_assert_double_eq_tol(drawn.y, mesh.y, 0.5);
    }
    ck_assert_int_ge(impostors, 8);
    studio_close(studio);
}
END_TEST

START_TEST(with_no_room_for_images_the_mesh_is_drawn)
{
    studio_t *studio = studio_open(1);
    const sprite_t sprite = {ART_PALM, .z = 400 * METRE, .scale = {ONE, ONE, ONE},
                             .theme = &studio->theme, .opacity = ONE};
    const likeness_t drawn = likeness_of(studio, &sprite, false);
    ck_assert(studio->cache.has_overflowed && !drawn.is_impostor);
    ck_assert_double_eq(drawn.sums[3], likeness_of(studio, &sprite, true).sums[3]);
    studio_close(studio);
}
END_TEST

/* So many frames fill the cache of so small a picture several times over. */
START_TEST(a_picture_is_the_same_whatever_the_image_cache_held)
{
    static frame_t fresh;
    static frame_t used;
    fixture_t *race = fixture_start(NULL, (event_t){.mode = MODE_TRIAL, .traffic = MAX_TRAFFIC});
    renderer_t renderer = switch_on(MACHINE_PC, 0x5A);
    renderer.kernels = vector_kernels();
    fixture_launch(race, 0);
    for (int32_t i = 0; i < 20 * STAGES; i++) {
        *race->body =
            (body_t){.stage = i % STAGES, .from_stage = i % STAGES, .distance = i * 7 * METRE};
        const view_t view = (view_t)(i % VIEW_COUNT);
        draw_on(&used, &renderer, race, view);
        if (i % 16 == 15) {
            draw(&fresh, MACHINE_PC, race, view);
            ck_assert(memcmp(&fresh, &used, sizeof fresh) == 0);
        }
    }
    free(renderer.scene);
    fixture_free(race);
}
END_TEST

/* Beside a tilted horizon, haze once came in blocks of 16 pixels. */
START_TEST(the_plain_fades_smoothly_into_a_tilted_horizon)
{
    static frame_t frame;
    static const detail_t detail = {.facets = 1};
    theme_t theme = {0};
    theme_set_colour(&theme, THEME_HORIZON, COLOUR_WHITE);
    scene_t *scene = scene_place(memory_zeroed(1, scene_bytes(&detail)), &detail);
    stunt_scene_t *stunt = scene->stunt = scene->stunt_storage;
    const angle_t roll = DEGREES(30 + 55 * _i);
    scene_set_sky(scene, (theme_blend_t){&theme, &theme, 0});
    scene->focal_length = 3 * ONE;
    scene->horizon = ONE / 2;
    stunt->eye = (vector_t){0, 30 * METRE, 0};
    stunt->camera =
        basis_facing((vector_t){0, 0, -ONE}, (vector_t){fixed_sin(roll), fixed_cos(roll), 0});
    stunt->range = pc_detail.stunt_range;
    stunt->haziness = PERCENT(30);
    void *workspace = memory_zeroed(1, pc_workspace_bytes(WIDTH, HEIGHT));
    pc_start(workspace);
    pc_draw(&(picture_t){frame.pixels, WIDTH, HEIGHT}, scene, &scalar_kernels, workspace);
    int32_t steepest = 0;
    colour_t darkest = COLOUR_WHITE;
    for (size_t i = 0; i + 1 < PIXELS; i++) {
        darkest = frame.pixels[i] < darkest ? frame.pixels[i] : darkest;
        if ((i + 1) % WIDTH != 0)
            steepest = max32(steepest, abs32((int32_t)colour_red(frame.pixels[i]) -
                                             (int32_t)colour_red(frame.pixels[i + 1])));
    }
    ck_assert_uint_lt(colour_red(darkest), 64);
    ck_assert_int_le(steepest, 45);
    free(workspace);
    free(scene);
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
    tcase_add_loop_test(tests, an_impostor_has_its_meshs_size_place_and_colour_at_every_distance, 0,
                        4);
    tcase_add_test(tests, with_no_room_for_images_the_mesh_is_drawn);
    tcase_add_test(tests, a_picture_is_the_same_whatever_the_image_cache_held);
    tcase_add_loop_test(tests, the_plain_fades_smoothly_into_a_tilted_horizon, 0, 3);
    tcase_add_loop_test(tests, no_two_stages_look_alike, 0, MACHINE_COUNT);
    tcase_add_loop_test(tests, the_picture_does_not_jump_where_stages_meet, 0,
                        MODE_COUNT * MACHINE_COUNT);
    tcase_add_loop_test(tests, shapes_that_share_an_edge_leave_no_seam, 0, 3);
}
