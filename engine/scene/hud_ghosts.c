/* Ghosts' names, and the gaps to them. */
#include "engine/scene/hud_draw.h"

enum { NAME_CHARACTERS = 10, GAP_Y = 47, LIST_Y = 62, LIST_PITCH = 8, TAG_RANGE = 130 * METRE };

static hud_ink_t ink_of(const phantom_t *phantom)
{
    return (hud_ink_t){(colour_t)phantom->trim.paint, (colour_t)phantom->trim.paint};
}

static hud_ink_t ink_of_gap(millis_t gap)
{
    return gap > 0 ? INK_RED : INK_GREEN;
}

void hud_add_name_tag(scene_t *scene, const phantom_t *phantom, const sprite_t *car)
{
    const length_t y = car->y + CENTIMETRES(170);
    if (car->z > TAG_RANGE || abs32(car->x) >= car->z)
        return;
    phrase_t name = {0};
    phrase_add_name(&name, phantom->name, NAME_CHARACTERS);
    hud_item_t *tag = hud_text(scene, HUD_MIDDLE, 0, 0, 4, ink_of(phantom), name.text);
    if (tag == NULL)
        return;
    tag->anchor = HUD_IN_SCENE;
    tag->x = toward(side_of(car->x), fixed_share(abs32(car->x), car->z));
    tag->y = toward(side_of(y), fixed_share(abs32(y), car->z));
}

static void add_list(scene_t *scene, const shot_t *shot)
{
    for (int32_t i = 0; i < shot->phantom_count; i++) {
        const phantom_t *phantom = &shot->phantoms[i];
        phrase_t line = {0};
        phrase_add_name(&line, phantom->name, NAME_CHARACTERS);
        if (phantom->gap != NO_GAP && i > 0) {
            phrase_add(&line, " ");
            phrase_add_gap(&line, phantom->gap);
        }
        hud_text(scene, HUD_LEFT, HUD_MARGIN, LIST_Y + LIST_PITCH * i, 5, ink_of(phantom),
                 line.text);
    }
}

void hud_add_gaps(scene_t *scene, const shot_t *shot)
{
    if (shot->phantom_count == 0)
        return;
    const phantom_t *first = shot->phantoms;
    phrase_t line = {0};
    if (scene->detail->has_plain_hud) {
        phrase_add_name(&line, first->name, NAME_CHARACTERS);
        phrase_add(&line, " ");
    } else {
        add_list(scene, shot);
    }
    /* The start lights and the result may be in its place. */
    if (first->gap == NO_GAP || shot->before->cars[shot->car].timing.status != STATUS_RACING ||
        shot->before->race.tick < GREEN_LIGHT_TICK + SECONDS(1))
        return;
    phrase_add_gap(&line, first->gap);
    hud_text(scene, HUD_MIDDLE, 0, GAP_Y, 7, ink_of_gap(first->gap), line.text);
}

void phrase_add_split_gap(phrase_t *phrase, const shot_t *shot)
{
    if (shot->phantom_count == 0 || shot->phantoms->split_gap == NO_GAP)
        return;
    phrase_add(phrase, "  ");
    phrase_add_gap(phrase, shot->phantoms->split_gap);
}
