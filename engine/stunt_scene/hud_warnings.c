/* What the HUD says of crashes, penalties and leaving the route. */
#include "engine/hud/hud.h"
#include "engine/stunt/lap_progress.h"
#include "engine/stunt_scene/build.h"

bool stunt_scene_add_warning(scene_t *scene, const frame_spec_t *spec)
{
    if (spec->before->cars[spec->car].timing.status != STATUS_RACING ||
        entrant_is_logged(&spec->setup->entrants[spec->car]))
        return false;
    const stunt_car_t *car = &spec->before->stunt.cars[spec->car];
    const ticks_t tick = spec->before->race.tick;
    const char *warning = car->route.wrong_way >= WRONG_WAY_TICKS ? "WRONG WAY" : NULL;
    warning = car->route.astray >= ASTRAY_TICKS ? "OFF THE ROUTE" : warning;
    if (stunt_has_crashed(car)) {
        hud_text(scene, HUD_MIDDLE, 0, HUD_HEADLINE_Y, 14, INK_RED,
                 car->ride.condition == CONDITION_SUNK ? "SPLASH!" : "CRASH!");
    } else if (car->route.penalty_tick != 0 && tick - car->route.penalty_tick < HUD_MESSAGE_TICKS) {
        hud_string_t string = {0};
        hud_string_add_gap(&string, spec->before->cars[spec->car].timing.penalty);
        hud_text(scene, HUD_MIDDLE, 0, HUD_HEADLINE_Y, 10, INK_RED, "PENALTY");
        hud_text(scene, HUD_MIDDLE, 0, HUD_DETAIL_Y, 9, INK_WHITE, string.text);
    } else if (warning == NULL) {
        return false;
    } else if (hud_blinks_on(tick)) {
        hud_text(scene, HUD_MIDDLE, 0, HUD_HEADLINE_Y, 10, INK_RED, warning);
    }
    return true;
}
