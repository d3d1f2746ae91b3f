/* Settings by name, as they come from a link, the page's plan or one of its controls. */
#include "formats/io/user_text.h"
#include "lib/player/player.h"

#include <math.h>
#include <string.h>

static bool set_model(player_t *player, const char *value)
{
    const int machine = text_find_name(machine_names, value);
    if (machine < 0)
        return false;
    viewport_clear(&player->viewport);
    player->viewport.settings.machines[0] = (machine_t)machine;
    return true;
}

/* Nobody can drive by the views that are for filming. */
static bool set_view(player_t *player, const char *value)
{
    render_settings_t *settings = &player->viewport.settings;
    const int count = player->run != NULL ? VIEW_TV : VIEW_COUNT;
    const int view = strcmp(value, "next") == 0 ? ((int)settings->view + 1) % count
                                                : text_find_name(view_names, value);
    if (view < 0 || view >= count)
        return false;
    settings->view = (view_t)view;
    return true;
}

static bool set_subject(player_t *player, const char *value)
{
    subject_t subject = {OWN_CAR, 0};
    if (player->race == NULL || !subject_from_text(&subject, value))
        return false;
    subject.car = subject.car == OWN_CAR ? player->race->setup->own_car : subject.car;
    if (subject.car >= player->race->setup->event.cars || subject.ghost > player->ghosts.count)
        return false;
    player->subject = subject;
    return true;
}

static bool set_time(player_t *player, const char *value)
{
    watched_race_t *race = player->race;
    race_time_t time;
    if (race == NULL)
        return false;
    const double tick =
        race_time_from_end(&time, value, false)
            ? (double)race_time_tick(time, race->first_tick + race->playback.last_tick)
            : ticks_from_text(value);
    if (isnan(tick))
        return false;
    playback_seek(&race->playback, tick - race->first_tick);
    return true;
}

static bool set_hud(player_t *player, const char *value)
{
    hud_style_t *hud = &player->viewport.settings.hud;
    hud_style_t style = {.uses_mph = hud->uses_mph};
    if (!hud_style_from_text(&style, value))
        return false;
    *hud = style;
    return true;
}

static bool set_units(player_t *player, const char *value)
{
    const int units = text_find_name((const char *[]){"kmh", "mph", NULL}, value);
    if (units >= 0)
        player->viewport.settings.hud.uses_mph = units != 0;
    return units >= 0;
}

static bool set_tune(player_t *player, const char *value)
{
    const int tune = text_find_name(tune_names, value);
    if (tune >= 0)
        player->tune = tune;
    return tune >= 0;
}

bool player_set(player_t *player, const char *name, const char *value)
{
    static const struct {
        const char *name;
        bool (*set)(player_t *player, const char *value);
    } settings[] = {{"model", set_model}, {"view", set_view},   {"follow", set_subject},
                    {"t", set_time},      {"units", set_units}, {"hud", set_hud},
                    {"tune", set_tune}};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (strcmp(name, settings[i].name) == 0)
            return settings[i].set(player, value);
    }
    return false;
}
