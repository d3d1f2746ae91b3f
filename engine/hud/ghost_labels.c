/* Names over ghosts. The leaders choose their room first, and then those nearest the followed car.
 * A label fades as it comes near an earlier one, and has gone before they touch. */
#include "engine/art/font.h"
#include "engine/hud/hud.h"

enum {
    LABEL_SIZE = 4,
    LABEL_LIFT = CENTIMETRES(165),
    LABEL_RANGE = 140 * METRE,
    LEADER_RANGE = 400 * METRE,
    LEADERS = 3,
    MOST_LABELS = 12,
    MARGIN = 3 * HUD_PIXEL / 2, /* takes in the stroke and its outline */
    FADE_ACROSS = 6 * HUD_PIXEL,
    FADE_DOWN = 3 * HUD_PIXEL,
    MOST_OBSTACLES = 160,
};

/* In the HUD's units, from the middle of the picture's top edge. */
typedef struct {
    int32_t left, top, right, bottom;
} box_t;

typedef struct {
    box_t box;
    int32_t strength;
} claim_t;

typedef struct {
    const ghost_field_t *field;
    int32_t half_width, height, focal_length, horizon; /* in the HUD's units */
    claim_t claims[MOST_OBSTACLES + MAX_GHOSTS];
    int32_t claim_count;
    int32_t room; /* for more labels, where each takes ONE */
} layout_pass_t;

/* As the PC model frames a picture, and scales the HUD down in a narrow one. */
static void measure_picture(layout_pass_t *pass, const scene_t *scene)
{
    const int32_t across = pass->field->picture_width;
    const int32_t down = pass->field->picture_height;
    const int32_t width = max32(scale_by(HUD_HEIGHT, across, down), HUD_MIN_WIDTH);
    pass->half_width = width / 2;
    pass->height = max32(scale_by(HUD_MIN_WIDTH, down, across), HUD_HEIGHT);
    const int32_t framed = clamp32(pass->height, width * 5 / 18, width);
    pass->focal_length = scale_by(framed, scene->focal_length, ONE);
    pass->horizon = (pass->height - framed) * 2 / 3 + scale_by(framed, scene->horizon, ONE);
}

static box_t box_of_text(const char *text, int32_t x, int32_t y, int32_t size, int32_t align)
{
    const int32_t width = font_text_room(text) * size / GLYPH_HEIGHT;
    const int32_t left = x - width * (align + 1) / 2;
    return (box_t){left - MARGIN, y - size - MARGIN, left + width + MARGIN, y + MARGIN};
}

static box_t box_of_item(const layout_pass_t *pass, const hud_item_t *item)
{
    const int32_t x = item->anchor * pass->half_width;
    const int32_t y = item->y > HUD_LOWER_Y ? pass->height - HUD_HEIGHT : 0;
    const int32_t reach = item->size / 2 + MARGIN;
    if (item->kind == HUD_TEXT)
        return box_of_text(item->text, x + item->x, y + item->y, item->size, item->align);
    return (box_t){x + min32(item->x, item->x1) - reach, y + min32(item->y, item->y1) - reach,
                   x + max32(item->x, item->x1) + reach, y + max32(item->y, item->y1) + reach};
}

static hud_string_t name_of(const ghost_frame_t *ghost)
{
    hud_string_t name = {0};
    hud_string_add_name(&name, ghost->name, HUD_NAME_CHARACTERS);
    return name;
}

/* In focal lengths from the middle of the horizon. */
static vector_t foot_of(const ghost_frame_t *ghost)
{
    return (vector_t){scale_by(ghost->place.x, ONE, ghost->place.z),
                      scale_by(ghost->place.y + LABEL_LIFT, ONE, ghost->place.z), ONE};
}

static ratio_t overlap(const box_t *a, const box_t *b)
{
    const int32_t across = max32(a->left - b->right, b->left - a->right);
    const int32_t down = max32(a->top - b->bottom, b->top - a->bottom);
    if (across >= FADE_ACROSS || down >= FADE_DOWN)
        return 0;
    return min32(fixed_share(FADE_ACROSS - across, FADE_ACROSS),
                 fixed_share(FADE_DOWN - down, FADE_DOWN));
}

/* With nothing in its way. It is gone while its car is level with the followed one, since its turn
 * changes there. */
static ratio_t opacity_alone(const ghost_frame_t *ghost, length_t range)
{
    if (ghost->visibility == 0 || ghost->place.z < METRE)
        return 0;
    return min32(min32(ghost->visibility * 3 / 2, fixed_share(range - ghost->place.z, range / 4)),
                 fixed_share(abs32(ghost->lead) - METRE / 2, 2 * METRE));
}

/* Returns how far the label shows. */
static ratio_t claim_room(layout_pass_t *pass, const ghost_frame_t *ghost, length_t range)
{
    int32_t strength = 2 * min32(opacity_alone(ghost, range), pass->room);
    if (strength <= 0)
        return 0;
    const vector_t foot = foot_of(ghost);
    const box_t box = box_of_text(name_of(ghost).text, scale_by(foot.x, pass->focal_length, ONE),
                                  pass->horizon - scale_by(foot.y, pass->focal_length, ONE),
                                  LABEL_SIZE * HUD_PIXEL, HUD_MIDDLE);
    const int32_t inside = min32(pass->half_width - max32(-box.left, box.right),
                                 min32(box.top, pass->height - box.bottom));
    strength = min32(strength, 2 * fixed_share(inside + FADE_ACROSS, 2 * FADE_ACROSS));
    for (int32_t i = 0; i < pass->claim_count && strength > 0; i++)
        strength = min32(strength, strength_left_by(pass->claims[i].strength,
                                                    overlap(&box, &pass->claims[i].box)));
    if (strength > 0)
        pass->claims[pass->claim_count++] = (claim_t){box, strength};
    pass->room -= strength_visibility(strength);
    return strength_visibility(strength);
}

static void lay_out(ratio_t shown[], layout_pass_t *pass, const uint16_t standings[])
{
    const ghost_field_t *field = pass->field;
    const int32_t obstacles = pass->claim_count;
    pass->room = MOST_LABELS * ONE;
    for (int32_t i = 0; i < min32(LEADERS, field->count); i++)
        shown[standings[i]] = claim_room(pass, &field->frames[standings[i]], LEADER_RANGE);
    /* Of those ahead, the nearest is the last in the standings; of those behind, the first. */
    for (int32_t i = field->count - 1; i >= LEADERS; i--) {
        if (field->frames[standings[i]].lead > 0)
            shown[standings[i]] = claim_room(pass, &field->frames[standings[i]], LABEL_RANGE);
    }
    for (int32_t i = LEADERS; i < field->count; i++) {
        if (field->frames[standings[i]].lead <= 0)
            shown[standings[i]] = claim_room(pass, &field->frames[standings[i]], LABEL_RANGE);
    }
    pass->claim_count = obstacles;
}

/* A label that loses its room has gone by the half second, before another comes to take it. */
static ratio_t cross_fade(ratio_t from, ratio_t to, ratio_t share)
{
    const ratio_t kept = min32(from, to);
    return kept + fixed_mul(from - kept, fixed_share(ONE / 2 - share, ONE / 4)) +
           fixed_mul(to - kept, fixed_share(share - ONE / 2, ONE / 4));
}

static void add_label(scene_t *scene, const ghost_frame_t *ghost, ratio_t opacity)
{
    hud_item_t *label =
        hud_text(scene, HUD_MIDDLE, 0, 0, LABEL_SIZE, hud_ink_of_paint((colour_t)ghost->trim.paint),
                 name_of(ghost).text);
    if (label == NULL)
        return;
    label->anchor = HUD_IN_SCENE;
    label->x = foot_of(ghost).x;
    label->y = foot_of(ghost).y;
    label->transparency = (int16_t)(ONE - opacity);
}

void hud_add_labels(scene_t *scene, const frame_spec_t *spec)
{
    const ghost_field_t *field = spec->ghosts;
    if (!HAS_GHOSTS || field == NULL || !scene->detail->has_name_tags ||
        !hud_shows(&spec->hud, HUD_PART_LABELS))
        return;
    layout_pass_t pass;
    pass.field = field;
    measure_picture(&pass, scene);
    pass.claim_count = min32(scene->hud_count, MOST_OBSTACLES);
    for (int32_t i = 0; i < pass.claim_count; i++)
        pass.claims[i] = (claim_t){box_of_item(&pass, &scene->hud[i]), FULL_STRENGTH};
    ratio_t shown[2][MAX_GHOSTS] = {{0}};
    lay_out(shown[0], &pass, field->standings[0]);
    lay_out(shown[1], &pass, field->standings[1]);
    for (int32_t i = 0; i < field->count; i++) {
        const ratio_t opacity = cross_fade(shown[0][i], shown[1][i], field->standings_share);
        if (opacity > 0)
            add_label(scene, &field->frames[i], opacity);
    }
}
