/* How each model draws a track's own objects. */
#include "formats/io/bytes.h"
#include "formats/io/memory.h"
#include "formats/road_track/theme.h"
#include "ports/megacd/model/mcd.h"
#include "ports/megacd/model/own_art.h"
#include "tests/support/fixture.h"

#include <stdlib.h>

#define SIGN_TRACK(paint, rows)                              \
    "name: T\nobjects: {name: it, words: HI, paint: '" paint \
    "'}\nstages: {name: A, scenery: [" rows "], road: {straight: 900}}\n"
#define SIGNS "{object: it, every: 32, first: 32, offset: 0}"

enum { PIXELS = CONSOLE_WIDTH * CONSOLE_HEIGHT };

typedef struct {
    colour_t pixels[PIXELS];
    budget_t budget;
} drawing_t;

static renderer_t start(machine_t machine)
{
    return renderer_start(machine,
                          memory_zeroed(1, renderer_bytes(machine, CONSOLE_WIDTH, CONSOLE_HEIGHT)));
}

/* NULL is the built-in track. */
static void draw(drawing_t *drawing, const renderer_t *renderer, const char *yaml, view_t view)
{
    fixture_t *race = fixture_start(yaml, (event_t){0});
    race->body->distance = 44 * METRE;
    const frame_spec_t spec = {&race->setup, &race->state, &race->state, .view = view,
                               .hud.is_hidden = true};
    drawing->budget =
        renderer_draw(renderer, &spec, &(picture_t){drawing->pixels, CONSOLE_WIDTH, CONSOLE_HEIGHT},
                      &TELEVISION_NTSC);
    fixture_free(race);
}

static void draw_afresh(drawing_t *drawing, machine_t machine, const char *yaml, view_t view)
{
    const renderer_t renderer = start(machine);
    draw(drawing, &renderer, yaml, view);
    free(renderer.scene);
}

static int32_t count_turned_red(const drawing_t *before, const drawing_t *after)
{
    int32_t count = 0;
    for (size_t i = 0; i < PIXELS; i++) {
        const colour_t pixel = after->pixels[i];
        count += pixel != before->pixels[i] && colour_red(pixel) > 2 * colour_green(pixel);
    }
    return count;
}

static drawing_t first, second;

START_TEST(a_sign_shows_in_its_colour_and_is_paid_for)
{
    const machine_t machine = (machine_t)_i;
    for (int is_free = 0; is_free < 2; is_free++) {
        const view_t view = is_free ? VIEW_SIDE : VIEW_CHASE;
        draw_afresh(&first, machine, SIGN_TRACK("#e02020", ""), view);
        draw_afresh(&second, machine, SIGN_TRACK("#e02020", "{object: it, every: 8, offset: 0}"),
                    view);
        ck_assert_int_gt(count_turned_red(&first, &second), 200);
        if (machine != MACHINE_PC)
            ck_assert_int_gt(second.budget.cycles, first.budget.cycles);
    }
}
END_TEST

START_TEST(a_picture_does_not_depend_on_the_track_before)
{
    static const char *const tracks[] = {SIGN_TRACK("#e02020", SIGNS), SIGN_TRACK("#2020e0", SIGNS),
                                         NULL, SIGN_TRACK("#e02020", SIGNS)};
    const renderer_t renderer = start((machine_t)_i);
    for (size_t i = 0; i < COUNT_OF(tracks); i++) {
        draw(&first, &renderer, tracks[i], VIEW_CHASE);
        draw_afresh(&second, (machine_t)_i, tracks[i], VIEW_CHASE);
        ck_assert_mem_eq(first.pixels, second.pixels, sizeof first.pixels);
    }
    free(renderer.scene);
}
END_TEST

START_TEST(the_megacd_keeps_the_stamps_that_a_track_uses)
{
    static const char rows[] = "{object: %s, every: 32, first: 32, offset: 0}";
    for (int32_t art = ART_PALM + _i; art < ART_COUNT; art += 4) {
        if (!art_is_scenery(art))
            continue;
        char row[100];
        char yaml[400];
        snprintf(row, sizeof row, rows, art_describe(art)->name);
        snprintf(yaml, sizeof yaml, SIGN_TRACK("#e02020", "%s"), row);
        draw_afresh(&first, MACHINE_MEGACD, yaml, VIEW_CHASE);
        snprintf(yaml, sizeof yaml,
                 "name: T\nstages: {name: A, scenery: [%s], road: {straight: 900}}\n", row);
        draw_afresh(&second, MACHINE_MEGACD, yaml, VIEW_CHASE);
        ck_assert_mem_eq(first.pixels, second.pixels, sizeof first.pixels);
    }
}
END_TEST

static void add_text(bytes_t *bytes, char *text)
{
    bytes_add(bytes, text, strlen(text));
    memory_free(text);
}

START_TEST(every_object_has_a_bitmap_when_word_ram_is_fullest)
{
    static mcd_own_art_t own_art;
    static uint16_t word_ram[WORD_RAM_WORDS];
    bytes_t yaml = {0};
    add_text(&yaml, memory_format("name: T\nobjects:\n"));
    for (int i = 0; i < MAX_OWN_OBJECTS; i++)
        add_text(&yaml, memory_format("- {name: s%d, words: '%d', turn: 40}\n", i, i));
    add_text(&yaml, memory_format("stages:\n- name: A\n  road:\n"));
    for (int32_t art = 0; art < ART_COUNT; art++) {
        if (art_is_scenery(art))
            add_text(&yaml, memory_format("  - {straight: 16, scenery: {object: %s}}\n",
                                          art_describe(art)->name));
    }
    bytes_add(&yaml, "", 1);
    fixture_t *race = fixture_start((const char *)yaml.data, (event_t){0});
    const atlas_t *atlas =
        mcd_own_art_load(&own_art, word_ram, &(scene_t){.track = &race->setup.track});
    for (size_t i = 0; i < MAX_OWN_OBJECTS; i++)
        ck_assert_int_eq(atlas->first_poses[i + 1] - atlas->first_poses[i], 2);
    for (size_t i = (size_t)MOST_STAMPS * STAMP_WORDS; i < WORD_RAM_MAPS; i++)
        ck_assert_uint_eq(word_ram[i], 0);
    bytes_free(&yaml);
    fixture_free(race);
}
END_TEST

void own_art_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_sign_shows_in_its_colour_and_is_paid_for, 0, MACHINE_COUNT);
    tcase_add_loop_test(tests, a_picture_does_not_depend_on_the_track_before, 0, MACHINE_COUNT);
    tcase_add_loop_test(tests, the_megacd_keeps_the_stamps_that_a_track_uses, 0, 4);
    tcase_add_test(tests, every_object_has_a_bitmap_when_word_ram_is_fullest);
}
