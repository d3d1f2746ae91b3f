/* A round's map, and the picture at the head of its pages. Each is named by what it is drawn from,
 * so rounds share them and a later run keeps them. */
#include "engine/drivers/ai.h"
#include "engine/race/race.h"
#include "formats/io/memory.h"
#include "formats/media/png_file.h"
#include "lib/map/map.h"
#include "lib/render/frame_composer.h"
#include "lib/site/site_model.h"

#include <inttypes.h>
#include <xxhash.h>

enum { BANNER_WIDTH = 1920, BANNER_HEIGHT = 600, BANNER_TICK = GREEN_LIGHT_TICK + SECONDS(3) };

static bool is_needed(const site_t *site, const site_path_t *name)
{
    return !site_folder_has(site->folder, name->text) &&
           (site->settings.forces || !site_folder_keep(site->folder, name->text));
}

static void put_picture(const site_t *site, const site_path_t *name, const picture_t *picture)
{
    bytes_t file = {0};
    png_file_encode(&file, picture);
    site_folder_put(site->folder, name->text, &file);
}

static void put_map(const site_t *site, const site_path_t *name, const setup_t *setup)
{
    const track_t *track = &setup->track;
    const bool is_trial = setup->event.mode == MODE_TRIAL;
    const picture_t map = setup_is_stunt(setup)
                              ? map_draw_stunt(track)
                              : map_draw_road(track, is_trial ? setup->event.stage : 0,
                                              is_trial ? 1 : track->header->stage_count);
    put_picture(site, name, &map);
    memory_free(map.pixels);
}

/* The AI drives the round's car, alone, so that the picture shows no one's entry. */
static void put_banner(const site_t *site, const site_path_t *name, const setup_t *round)
{
    /* The car is to the right, clear of the title. */
    static const free_camera_t camera = {
        DEGREES(6), DEGREES(5), 10 * METRE, PERCENT(140), {CENTIMETRES(-420), CENTIMETRES(130), 0}};
    setup_t setup = *round;
    setup.event.cars = setup.event.players = 1;
    setup.event.seed = setup.event.traffic = setup.event.traffic_most = 0;
    setup.entrants[0].driver[0] = '\0';
    state_t state;
    ai_t ai;
    race_start(&state, &setup);
    ai_start(&ai, AI_PLANNER, &setup, 0);
    for (ticks_t tick = 0; tick < BANNER_TICK; tick++)
        race_step(&state, &setup, (input_t[MAX_CARS]){ai_drive(&ai, &setup, &state)});
    frame_composer_t composer = {.settings = {{MACHINE_PC},
                                              1,
                                              BANNER_WIDTH,
                                              BANNER_HEIGHT,
                                              TELEVISION_NTSC,
                                              .hud = {.is_hidden = true}}};
    frame_spec_t spec = render_settings_frame_spec(&composer.settings, &setup, &state, 0);
    spec.camera = &camera;
    frame_composer_draw(&composer, &spec);
    put_picture(site, name, &composer.picture);
    frame_composer_free(&composer);
}

void site_put_pictures(const site_t *site, site_round_t *round)
{
    const setup_t *setup = round->setup;
    const entrant_t *car = &setup->entrants[0];
    const number_t course[] = {setup->event.mode, setup->event.stage};
    const number_t looks[] = {car->trim.body, car->trim.paint};
    uint64_t hash = XXH3_64bits_withSeed(
        setup->track.words, setup->track.word_count * sizeof(uint16_t), site->build_hash);
    hash = XXH3_64bits_withSeed(course, sizeof course, hash);
    round->map = site_path("pictures/%016" PRIx64 "-map.png", hash);
    hash = XXH3_64bits_withSeed(looks, sizeof looks, hash);
    hash = XXH3_64bits_withSeed(&car->chassis, sizeof car->chassis, hash);
    hash = XXH3_64bits_withSeed(car->gears, sizeof car->gears, hash);
    round->banner = site_path("pictures/%016" PRIx64 "-banner.png", hash);
    if (is_needed(site, &round->map))
        put_map(site, &round->map, setup);
    if (is_needed(site, &round->banner))
        put_banner(site, &round->banner, setup);
}
