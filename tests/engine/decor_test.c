/* The scenery and supports of stunt tracks, which are drawn only. */
#include "engine/frame/frame.h"
#include "engine/stunt_scene/decor_layout.h"
#include "formats/builtin/builtin.h"
#include "formats/io/memory.h"
#include "formats/track_loader/track_file.h"
#include "lib/render/machine_renderer.h"
#include "tests/support/fixture.h"

static const char *const tracks[] = {"funfair", "skyway", "ridge-run"};

/* Every cell of a track, and of a border round it. */
typedef struct {
    track_t track;
    size_t count;
    decor_cell_t *cells;
} decor_t;

static decor_t lay_out(const char *name_or_path)
{
    enum { BORDER = 2 };
    decor_t decor = {0};
    fault_t fault = {0};
    ck_assert_msg(track_file_load(&decor.track, name_or_path, &fault), "%s", fault.text);
    const world_t *world = &decor.track.world;
    const int32_t width = world->header->width + 2 * BORDER;
    const int32_t count = width * (world->header->depth + 2 * BORDER);
    decor.count = (size_t)count;
    decor.cells = memory_zeroed(decor.count, sizeof *decor.cells);
    for (int32_t i = 0; i < count; i++)
        decor_lay_out(&decor.cells[i], world, &decor.track.stages[0].theme, i % width - BORDER,
                      i / width - BORDER);
    return decor;
}

static void decor_free(decor_t *decor)
{
    track_free(&decor->track);
    free(decor->cells);
}

static length_t distance_to_beam(const decor_t *decor, vector_t point, bool only_leg_tops)
{
    length_t least = INT32_MAX;
    for (const decor_cell_t *cell = decor->cells; cell < decor->cells + decor->count; cell++) {
        for (const decor_beam_t *beam = cell->beams; beam < cell->beams + cell->beam_count;
             beam++) {
            const vector_t from = vector_sub(point, beam->ends[0]);
            const vector_t span = vector_sub(beam->ends[1], beam->ends[0]);
            const vector_t gap =
                vector_move(from, span, only_leg_tops ? 0 : -vector_share_along(from, span));
            if ((!only_leg_tops || beam->kind == BEAM_LEG) && vector_is_within(gap, least))
                least = vector_length(gap);
        }
    }
    return least;
}

static void assert_scenery_is_clear_of(const decor_t *decor, vector_t point)
{
    for (const decor_cell_t *cell = decor->cells; cell < decor->cells + decor->count; cell++) {
        for (const decor_prop_t *prop = cell->props; prop < cell->props + cell->prop_count;
             prop++) {
            const vector_t gap = vector_sub(prop->place, point);
            const bool is_in_the_way =
                prop->is_solid
                    ? vector_is_within(vector_level(gap), decor_prop_spread(prop) + 16 * METRE)
                    : vector_is_within(gap, 8 * METRE);
            if (is_in_the_way)
                ck_abort_msg("a %s at %d, %d", art_describe(prop->art)->name,
                             (int)(point.x / METRE), (int)(point.z / METRE));
        }
    }
}

START_TEST(the_route_is_clear_and_all_of_it_is_held_up)
{
    decor_t decor = lay_out(tracks[_i]);
    const world_t *world = &decor.track.world;
    int32_t raised = 0;
    for (route_mark_t mark = {0}; mark.piece < world->header->counts.pieces; mark.piece++) {
        const route_piece_t *piece = &world->pieces[mark.piece];
        for (mark.step = 0; mark.step < route_step_count(piece); mark.step++) {
            const route_step_t step = route_step(world, mark);
            for (length_t gone = 0; gone < step.length; gone += 3 * METRE) {
                const vector_t at = vector_move(step.from.at, step.direction, gone);
                assert_scenery_is_clear_of(&decor, at);
                /* A ball that holds the car and the chase camera, and rests on the road. */
                ck_assert_int_ge(
                    distance_to_beam(&decor, vector_move(at, step.from.up, 3 * METRE), false),
                    3 * METRE);
                surface_hit_t below;
                if (step.is_gap ||
                    world_cast(&below, world, vector_move(at, VECTOR_UP, -2 * METRE),
                               vector_negate(VECTOR_UP), 8 * METRE) ||
                    at.y < world->tiles[piece->tile].height * HEIGHT_UNIT + 2 * METRE)
                    continue;
                raised++;
                ck_assert_msg(distance_to_beam(&decor, at, true) < 40 * METRE,
                              "nothing holds up %d, %d, %d", (int)(at.x / METRE),
                              (int)(at.y / METRE), (int)(at.z / METRE));
            }
        }
    }
    ck_assert_int_gt(raised, 40);
    decor_free(&decor);
}
END_TEST

START_TEST(only_boats_are_in_water_and_legs_reach_the_ground)
{
    decor_t decor = lay_out(tracks[_i]);
    const world_t *world = &decor.track.world;
    const uint16_t sides = decor.track.stages[0].theme.water_sides;
    int32_t solids = 0;
    surface_hit_t hit;
    for (const decor_cell_t *cell = decor.cells; cell < decor.cells + decor.count; cell++) {
        for (const decor_prop_t *prop = cell->props; prop < cell->props + cell->prop_count;
             prop++) {
            if (!prop->is_solid)
                continue;
            solids++;
            ck_assert(world_cast(&hit, world, vector_move(prop->place, VECTOR_UP, 200 * METRE),
                                 vector_negate(VECTOR_UP), 201 * METRE));
            assert_between(hit.distance, 200 * METRE - 16, 200 * METRE + 16);
            const bool is_at_sea = sides == SIDE_LEFT && min32(prop->place.x, prop->place.z) < 0;
            ck_assert_int_eq(is_at_sea ? SURFACE_WATER : hit.surface,
                             prop->art == ART_BOAT ? SURFACE_WATER : SURFACE_GRASS);
        }
        for (const decor_beam_t *beam = cell->beams; beam < cell->beams + cell->beam_count; beam++)
            ck_assert(beam->kind != BEAM_LEG ||
                      (world_cast(&hit, world, vector_move(beam->ends[1], VECTOR_UP, METRE / 8),
                                  vector_negate(VECTOR_UP), METRE / 4) &&
                       surface_is_land(hit.surface)));
    }
    ck_assert_int_gt(solids, (int32_t)decor.count);
    decor_free(&decor);
}
END_TEST

START_TEST(a_loop_off_the_route_and_a_users_own_model_have_supports)
{
    decor_t decor = lay_out(scratch_text(STUNT_TRACK(
        "hump, finish, {at: [8, 10], model: loop}") "models: [{name: hump, lanes: {section: road, "
                                                    "path: [{straight: 32, climb: 9, ease: both}, "
                                                    "{straight: 32, climb: -9, ease: both}]}}]\n"));
    const vector_t loop_top = {8 * CELL_LENGTH + 32 * METRE, 56 * METRE, 11 * CELL_LENGTH};
    const vector_t hump_top = {4 * CELL_LENGTH + 32 * METRE, 9 * METRE,
                               19 * CELL_LENGTH + 32 * METRE};
    ck_assert_int_lt(distance_to_beam(&decor, loop_top, true), 16 * METRE);
    ck_assert_int_lt(distance_to_beam(&decor, hump_top, true), 20 * METRE);
    decor_free(&decor);
}
END_TEST

START_TEST(each_theme_has_a_landscape_of_its_own)
{
    int32_t themes = 0;
    for (const builtin_t *each = builtins; each->kind != NULL; each++) {
        if (strcmp(each->kind, "theme") != 0)
            continue;
        char text[256];
        snprintf(text, sizeof text,
                 STUNT_TRACK("straight, finish") "theme: {base: %s, colours: {road: '#123456'}}\n",
                 each->name);
        fixture_t *race = fixture_start_stunt(text, 1);
        ck_assert_str_eq(landscape_of(&race->setup.track.stages[0].theme)->name, each->name);
        fixture_free(race);
        themes++;
    }
    ck_assert_int_eq(themes, 15);
}
END_TEST

static uint64_t hash_of(machine_renderer_t *model, const fixture_t *race)
{
    machine_renderer_draw(
        model, &(frame_spec_t){&race->setup, &race->state, &race->state, .view = VIEW_RAISED});
    return picture_hash(&model->picture);
}

/* The second track has its road in the first's cells, and the third is far from both. */
START_TEST(a_picture_does_not_depend_on_those_before_it)
{
    static const char *const texts[] = {
        STUNT_TRACK("straight, loop, finish"), STUNT_TRACK("wide-right, finish"),
        "name: T\ntiles: [{at: [35, 51], model: start}, loop, finish]\n"};
    machine_renderer_t used = machine_renderer_open((machine_t)_i, 160, 90, TELEVISION_NTSC, NULL);
    for (size_t i = 0; i < 2 * COUNT_OF(texts); i++) {
        fixture_t *race = fixture_start_stunt(texts[i / 2], 1);
        race->stunt->body.x += (int32_t)(i % 2) * 31 * CELL_LENGTH;
        machine_renderer_t fresh =
            machine_renderer_open((machine_t)_i, 160, 90, TELEVISION_NTSC, NULL);
        ck_assert_uint_eq(hash_of(&used, race), hash_of(&fresh, race));
        machine_renderer_close(&fresh);
        fixture_free(race);
    }
    machine_renderer_close(&used);
}
END_TEST

/* Of the sprite at a place in the world; none if there is no such sprite. */
static ratio_t opacity_at(const scene_t *scene, int32_t art, vector_t place)
{
    const vector_t seen =
        basis_from_world(&scene->stunt->camera, vector_sub(place, scene->stunt->eye));
    for (const sprite_t *sprite = scene->sprites; sprite < scene->sprites + scene->sprite_count;
         sprite++) {
        if (sprite->art == art && sprite->x == seen.x && sprite->z == seen.z)
            return sprite->opacity;
    }
    return 0;
}

START_TEST(a_tree_fades_in_from_afar_and_out_before_a_car_reaches_it)
{
    fixture_t *race = fixture_start_stunt(STUNT_TRACK("{model: straight, count: 3}, finish"), 1);
    decor_cell_t cell;
    decor_lay_out(&cell, &race->setup.track.world, &race->setup.track.stages[0].theme, 4, 18);
    const decor_prop_t *tree = cell.props;
    while (tree->art != ART_TREE)
        ck_assert(++tree < cell.props + cell.prop_count);
    scene_t *scene = scene_place(memory_zeroed(1, scene_bytes(&pc_detail)), &pc_detail);
    stunt_scene_set_shape(scene->stunt_storage, 16, 9);
    ratio_t last = 0;
    ratio_t most = 0;
    race->stunt->body.x = tree->place.x;
    for (length_t gap = MOST_DECOR_RANGE; gap >= 0;
         gap -= gap > 30 * METRE ? 8 * METRE : METRE / 2) {
        race->stunt->body.z = tree->place.z + gap;
        scene_build(scene, &(frame_spec_t){&race->setup, &race->state, &race->state,
                                           .hud.is_hidden = true});
        const ratio_t opacity = opacity_at(scene, ART_TREE, tree->place);
        ck_assert_int_le(abs32(opacity - last), PERCENT(10));
        ck_assert(gap > 4 * METRE || opacity == 0);
        last = opacity;
        most = max32(most, opacity);
    }
    ck_assert_int_eq(most, ONE);
    free(scene);
    fixture_free(race);
}
END_TEST

void decor_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_route_is_clear_and_all_of_it_is_held_up, 0, COUNT_OF(tracks));
    tcase_add_loop_test(tests, only_boats_are_in_water_and_legs_reach_the_ground, 0,
                        COUNT_OF(tracks));
    tcase_add_test(tests, a_loop_off_the_route_and_a_users_own_model_have_supports);
    tcase_add_test(tests, each_theme_has_a_landscape_of_its_own);
    tcase_add_loop_test(tests, a_picture_does_not_depend_on_those_before_it, 0, MACHINE_COUNT);
    tcase_add_test(tests, a_tree_fades_in_from_afar_and_out_before_a_car_reaches_it);
}
