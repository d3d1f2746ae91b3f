/* Ghosts' names, and the gaps to them. */
#include "engine/hud/hud.h"

enum { NAME_CHARACTERS = 10, GAP_Y = 47, LIST_Y = 62, LIST_PITCH = 8, TAG_RANGE = 130 * METRE };

static hud_ink_t ink_of(const ghost_frame_t *ghost)
{
    return (hud_ink_t){(colour_t)ghost->trim.paint, (colour_t)ghost->trim.paint};
}

static hud_ink_t ink_of_gap(millis_t gap)
{
    return gap > 0 ? INK_RED : INK_GREEN;
}

void hud_add_name_tag(scene_t *scene, const ghost_frame_t *ghost, const sprite_t *car)
{
    const length_t y = car->y + CENTIMETRES(170);
    if (car->z > TAG_RANGE || abs32(car->x) >= car->z)
        return;
    hud_string_t name = {0};
    hud_string_add_name(&name, ghost->name, NAME_CHARACTERS);
    hud_item_t *tag = hud_text(scene, HUD_MIDDLE, 0, 0, 4, ink_of(ghost), name.text);
    if (tag == NULL)
        return;
    tag->anchor = HUD_IN_SCENE;
    tag->x = toward(side_of(car->x), fixed_share(abs32(car->x), car->z));
    tag->y = toward(side_of(y), fixed_share(abs32(y), car->z));
}

static void add_list(scene_t *scene, const frame_spec_t *spec)
{
    for (int32_t i = 0; i < spec->ghost_frame_count; i++) {
        const ghost_frame_t *ghost = &spec->ghost_frames[i];
        hud_string_t line = {0};
        hud_string_add_name(&line, ghost->name, NAME_CHARACTERS);
        if (ghost->gap != NO_GAP && i > 0) {
            hud_string_add(&line, " ");
            hud_string_add_gap(&line, ghost->gap);
        }
        hud_text(scene, HUD_LEFT, HUD_MARGIN, LIST_Y + LIST_PITCH * i, 5, ink_of(ghost), line.text);
    }
}

void hud_add_gaps(scene_t *scene, const frame_spec_t *spec)
{
    if (spec->ghost_frame_count == 0)
        return;
    const ghost_frame_t *first = spec->ghost_frames;
    hud_string_t line = {0};
    if (scene->detail->has_plain_hud) {
        hud_string_add_name(&line, first->name, NAME_CHARACTERS);
        hud_string_add(&line, " ");
    } else {
        add_list(scene, spec);
    }
    /* The start lights and the result may be in its place. */
    if (first->gap == NO_GAP || spec->before->cars[spec->car].timing.status != STATUS_RACING ||
        spec->before->race.tick < GREEN_LIGHT_TICK + SECONDS(1))
        return;
    hud_string_add_gap(&line, first->gap);
    hud_text(scene, HUD_MIDDLE, 0, GAP_Y, 7, ink_of_gap(first->gap), line.text);
}

void hud_string_add_split_gap(hud_string_t *string, const frame_spec_t *spec)
{
    if (spec->ghost_frame_count == 0 || spec->ghost_frames->split_gap == NO_GAP)
        return;
    hud_string_add(string, "  ");
    hud_string_add_gap(string, spec->ghost_frames->split_gap);
}
