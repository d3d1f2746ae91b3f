#include "cli/game/driving_aids.h"

#include "cli/game/help_page.h"
#include "engine/race/race.h"
#include "formats/io/output.h"
#include "formats/io/user_folders.h"
#include "lib/ui/label.h"

#include <stdlib.h>
#include <unistd.h>

enum { LEARNT_SPEED = KMH(60), LEARNT_TICK = GREEN_LIGHT_TICK + SECONDS(2) };

/* An empty file of this name says that the lesson has been given. */
static const char *lesson_name(const game_session_t *game)
{
    return game->viewport.is_split ? "taught/split-screen" : "taught/driving";
}

void driving_aids_begin(game_session_t *game)
{
    char *path = home_data_path(lesson_name(game));
    game->teaches_driving = path != NULL && access(path, F_OK) != 0;
    free(path);
}

/* If that cannot be noted, the next race only shows it again. */
static void end_lesson(game_session_t *game)
{
    fault_t ignored = {0};
    char *path = home_prepare(lesson_name(game), &ignored);
    if (path != NULL)
        output_write(path, OUTPUT_REPLACE, &(bytes_t){0}, &ignored);
    free(path);
    game->teaches_driving = false;
}

static hud_rect_t area_of(const game_session_t *game, int32_t seat)
{
    const hud_rect_t whole = {0, 0, overlay_width(&game->overlay), OVERLAY_HEIGHT};
    if (!game->viewport.is_split)
        return whole;
    return viewport_is_side_by_side(&game->viewport.settings)
               ? (hud_rect_t){seat * whole.width / 2, 0, whole.width / 2, whole.height}
               : (hud_rect_t){0, seat * whole.height / 2, whole.width, whole.height / 2};
}

/* A seat's device, unless its keys were used last, or the device cannot do this. */
static help_text_t controls_of(const game_session_t *game, int32_t seat, const help_line_t *line)
{
    const bindings_t *keys = seat == 0 ? &game->settings.keys : &game->settings.second_keys;
    const help_text_t on_device = help_device_controls(game, seat, line);
    const bool prefers_keys = game->has_used_keys_last && !game->viewport.is_split;
    return *on_device.text != '\0' && !prefers_keys ? on_device : help_keys(game, keys, line, 1);
}

static void show_lesson(game_session_t *game, const frame_spec_t *spec, int32_t seat)
{
    static const help_line_t lines[] = {
        {"ACCELERATE", .actions = {HELP_KEY(THROTTLE)}},
        {"BRAKE", .actions = {HELP_KEY(BRAKE)}},
        {"STEER", .actions = {HELP_KEY(LEFT), HELP_KEY(RIGHT)}},
        {"GEAR DOWN / UP", .actions = {HELP_KEY(SHIFT_DOWN), HELP_KEY(SHIFT_UP)}}};
    enum { ROW_HEIGHT = 9, PADDING = 5 };
    const int32_t size = game->viewport.is_split ? TEXT_SMALL : TEXT_USUAL;
    const int32_t count =
        (int32_t)COUNT_OF(lines) - !spec->setup->entrants[spec->car + seat].trim.manual;
    const hud_rect_t area = area_of(game, seat);
    help_text_t controls[COUNT_OF(lines)];
    int32_t width = 0;
    for (int32_t i = 0; i < count; i++) {
        controls[i] = controls_of(game, seat, &lines[i]);
        width = max32(width, label_width(lines[i].meaning, size) + 4 * size +
                                 label_width(controls[i].text, size));
    }
    /* Beside the car and below the times; for a lone driver, across from the ghosts' ranking. */
    width = min32(width + 2 * PADDING, area.width - HUD_MARGIN);
    const int32_t margin = HUD_MARGIN - PADDING;
    const hud_rect_t panel = {area.x +
                                  (game->viewport.is_split ? margin : area.width - margin - width),
                              area.y + area.height * 44 / 100, width, count * ROW_HEIGHT + PADDING};
    overlay_panel(&game->overlay, panel);
    for (int32_t i = 0; i < count; i++) {
        const hud_rect_t row = {panel.x + PADDING, panel.y + PADDING / 2 + i * ROW_HEIGHT,
                                panel.width - 2 * PADDING, ROW_HEIGHT};
        label_show(&game->overlay, row, (label_style_t){size, INK_WHITE, HUD_LEFT}, "%s",
                   lines[i].meaning);
        label_show(&game->overlay, row, (label_style_t){size, INK_GOLD, HUD_RIGHT}, "%s",
                   *controls[i].text != '\0' ? controls[i].text : "-");
    }
}

static void show_way_back(game_session_t *game, const frame_spec_t *spec, int32_t seat)
{
    angle_t turn = 0;
    if (!route_find_way_back(spec->setup, spec->before, spec->car + seat, &turn))
        return;
    const hud_rect_t area = area_of(game, seat);
    const int32_t y = area.y + (area.height < OVERLAY_HEIGHT ? 68 : 86);
    const help_text_t reset = controls_of(game, seat, &(help_line_t){.actions = {HELP_KEY(RESET)}});
    route_arrow_show(&game->overlay, (overlay_point_t){area.x + area.width / 2, y}, turn);
    if (*reset.text != '\0')
        label_show(&game->overlay, (hud_rect_t){area.x, y + 13, area.width, 9},
                   (label_style_t){TEXT_USUAL, INK_WHITE, HUD_MIDDLE}, "PRESS %s TO BE PUT BACK",
                   reset.text);
}

/* One for two players lies across the line between them. */
static overlay_point_t map_corner(const game_session_t *game)
{
    enum { TOP = HUD_LOWER_Y / HUD_PIXEL + 2 };
    const int32_t width = overlay_width(&game->overlay);
    if (!game->viewport.is_split)
        return (overlay_point_t){width - HUD_MARGIN - ROUTE_MAP_SIDE, TOP};
    return (overlay_point_t){viewport_is_side_by_side(&game->viewport.settings)
                                 ? (width - ROUTE_MAP_SIDE) / 2
                                 : width * 3 / 4 - ROUTE_MAP_SIDE,
                             (OVERLAY_HEIGHT - ROUTE_MAP_SIDE) / 2};
}

void driving_aids_show(game_session_t *game, const frame_spec_t *spec)
{
    const int32_t seats = game->viewport.is_split ? MAX_SEATS : 1;
    const bool is_stunt = spec->setup->event.simulation == SIMULATION_STUNT;
    bool has_learnt = spec->before->race.tick >= LEARNT_TICK;
    for (int32_t seat = 0; seat < seats; seat++) {
        has_learnt &=
            race_motion(spec->before, spec->setup, spec->car + seat).speed >= LEARNT_SPEED;
        if (game->teaches_driving && !spec->hud.is_hidden)
            show_lesson(game, spec, seat);
        if (is_stunt && hud_shows(&spec->hud, HUD_PART_MESSAGES))
            show_way_back(game, spec, seat);
    }
    if (game->teaches_driving && has_learnt)
        end_lesson(game);
    if (is_stunt && hud_shows(&spec->hud, HUD_PART_MAP))
        route_map_show(&game->overlay, &game->route_map, spec, seats, map_corner(game));
}
