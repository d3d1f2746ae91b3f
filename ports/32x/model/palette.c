/* Mixes the stage's palette: its light, its tints and its haze, and those of the stages in view. */
#include "ports/32x/model/painter.h"

enum { HAZY = PERCENT(40) };

const length_t mars_bank_ends[GROUND_BANKS] = {24 * METRE,  48 * METRE,  80 * METRE,  120 * METRE,
                                               176 * METRE, 256 * METRE, 368 * METRE, 512 * METRE};

static void mix_base_colours(uint16_t *colours, const pigment_t *bases, int32_t count,
                             const tints_t *tints, colour_t haze, ratio_t haziness)
{
    for (int32_t i = 0; i < count; i++)
        colours[i] = mars_colour(colour_mix(pigment_colour(&bases[i], tints), haze, haziness));
}

void mars_find_next_themes(mars_painter_t *painter)
{
    const scene_t *scene = painter->scene;
    for (size_t road = 0; road < NEXT_THEMES; road++)
        painter->next_themes[road] =
            scene->stunt != NULL ? scene->sky.to
                                 : scene->slices[scene->slice_count - 1].roads[road].theme.from;
}

static void mix_objects(mars_painter_t *painter, colour_t haze)
{
    const scene_t *scene = painter->scene;
    uint16_t *palette = painter->palette;
    sprite_t sample = {
        .paint = scene->subject_paint, .theme = scene->sky.to, .lamps = scene->night / 2};
    tints_t tints = scene_tints(scene, &sample);
    mix_base_colours(&palette[INK_LIT], &mars_base_colours[INK_LIT], INK_COUNT - INK_LIT, &tints,
                     haze, 0);
    mix_base_colours(&palette[COLOUR_HAZY_LIT], &mars_base_colours[INK_LIT], INK_GLOWING - INK_LIT,
                     &tints, haze, HAZY);
    mix_base_colours(&palette[COLOUR_HAZY_THEMED], &mars_base_colours[INK_THEMED], THEMED_INKS,
                     &tints, haze, HAZY);
    tints.lamps = ONE;
    mix_base_colours(&palette[COLOUR_LAMP_ON], &mars_base_colours[INK_LAMP], 1, &tints, haze, 0);
    for (size_t i = 0; i < NEXT_THEMES; i++) {
        sample.theme = painter->next_themes[i];
        tints = scene_tints(scene, &sample);
        mix_base_colours(&palette[COLOUR_NEXT_THEMES + i * THEMED_INKS],
                         &mars_base_colours[INK_THEMED], THEMED_INKS, &tints, haze, 0);
    }
}

static void mix_ground_bank(uint16_t *colours, const scene_t *scene, const slice_t *slice,
                            int32_t road, colour_t haze)
{
    static const struct {
        theme_colour_t which;
        ratio_t brightness;
    } sources[GROUND_COLOURS] = {
        {THEME_GROUND, ONE},       {THEME_GROUND, PERCENT(91)}, {THEME_ROAD, ONE},
        {THEME_ROAD, PERCENT(91)}, {THEME_LINE, ONE},           {THEME_KERB, ONE},
        {THEME_SHOULDER, ONE},     {THEME_WATER, ONE},          {THEME_WATER, PERCENT(126)},
    };
    const ratio_t presence = scene->presence[road];
    for (size_t i = 0; i < GROUND_COLOURS; i++) {
        const ratio_t brightness = sources[i].brightness;
        colour_t colour = theme_blend_colour(&slice->roads[road].theme, sources[i].which);
        if (brightness != ONE)
            colour = colour_shade(colour, brightness);
        if (presence != ONE && i < GROUND_WATER) {
            const colour_t land = theme_blend_colour(&slice->roads[1 - road].theme, THEME_GROUND);
            colour = colour_mix(i == GROUND_LAND + 1 ? colour_shade(land, brightness) : land,
                                colour, presence);
        }
        colours[i] = mars_colour(colour_mix(colour, haze, slice->haze));
    }
}

/* Each bank has the colours of the middle of its stretch, however the slices fall. */
static slice_t slice_at(const scene_t *scene, length_t z)
{
    const slice_t *near = scene->slices;
    while (near + 2 < scene->slices + scene->slice_count && near[1].z <= z)
        near++;
    const ratio_t share = fixed_share(z - near->z, near[1].z - near->z);
    slice_t slice = *near;
    slice.haze = fixed_mix(near->haze, near[1].haze, share);
    for (size_t road = 0; road < 2; road++) {
        theme_blend_t *theme = &slice.roads[road].theme;
        const theme_blend_t *next = &near[1].roads[road].theme;
        theme->to = next->from == theme->from ? next->to : theme->to;
        theme->share =
            fixed_mix(theme->share, next->from == theme->from ? next->share : ONE, share);
    }
    return slice;
}

static void mix_ground(mars_painter_t *painter, colour_t haze)
{
    for (int32_t bank = 0; bank < GROUND_BANKS; bank++) {
        const int32_t first = painter->projector.has_fork ? bank & ~1 : bank;
        const int32_t last = painter->projector.has_fork ? bank | 1 : bank;
        const slice_t slice =
            slice_at(painter->scene,
                     ((first != 0 ? mars_bank_ends[first - 1] : 0) + mars_bank_ends[last]) / 2);
        mix_ground_bank(&painter->palette[COLOUR_GROUND + bank * GROUND_COLOURS], painter->scene,
                        &slice, bank - first, haze);
    }
}

static void mix_backdrop(mars_painter_t *painter, colour_t haze)
{
    static const ratio_t haziness[4] = {PERCENT(12), PERCENT(50), 0, PERCENT(25)};
    const scene_t *scene = painter->scene;
    const pigment_t *shades = &mars_sky_base_colours[SKY_INK_SHADE];
    uint16_t *palette = painter->palette;
    for (int32_t i = 0; i < SKY_STEPS; i++)
        palette[COLOUR_SKY + i] =
            mars_colour(scene_sky_colour(&scene->sky, i * SKY_STEP_ELEVATION));
    tints_t tints = {.light = COLOUR_WHITE, .night = scene->night};
    for (size_t i = 0; i < COUNT_OF(haziness); i++) {
        tints.paint = theme_blend_colour(&scene->sky, i < 2 ? THEME_FAR : THEME_NEAR);
        mix_base_colours(&palette[COLOUR_SKYLINES + i * SKY_SHADES], shades, SKY_SHADES, &tints,
                         haze, haziness[i]);
    }
    tints.paint = theme_blend_colour(&scene->sky, THEME_CLOUD);
    mix_base_colours(&palette[COLOUR_CLOUD], shades, 2, &tints, haze, PERCENT(15));
    tints.paint = theme_blend_colour(&scene->sky, THEME_SUN);
    mix_base_colours(&palette[COLOUR_SUN], shades, 2, &tints, haze, 0);
    mix_base_colours(&palette[COLOUR_FAR_WINDOW], &mars_sky_base_colours[SKY_INK_WINDOW], 1, &tints,
                     haze, PERCENT(20));
}

static bool are_alike(const mars_palette_key_t *a, const mars_palette_key_t *b)
{
    return a->sky.from == b->sky.from && a->sky.to == b->sky.to &&
           (a->sky.share == b->sky.share || a->sky.from == a->sky.to) &&
           a->next_themes[0] == b->next_themes[0] && a->next_themes[1] == b->next_themes[1] &&
           a->paint == b->paint;
}

void mars_mix_palette(mars_painter_t *painter)
{
    const scene_t *scene = painter->scene;
    const colour_t haze = theme_blend_colour(&scene->sky, THEME_HORIZON);
    const mars_palette_key_t key = {
        scene->sky, {painter->next_themes[0], painter->next_themes[1]}, scene->subject_paint};
    const bool is_mixed = scene->stunt == NULL && are_alike(&key, &painter->key);
    for (size_t i = is_mixed ? COLOUR_HUD : 0; i < MARS_COLOURS; i++)
        painter->palette[i] = 0;
    /* A stunt track allocates the other entries on demand. */
    painter->key = scene->stunt == NULL ? key : (mars_palette_key_t){0};
    if (!is_mixed)
        mix_objects(painter, haze);
    if (scene->stunt != NULL)
        return;
    if (!is_mixed)
        mix_backdrop(painter, haze);
    mix_ground(painter, haze);
    MARS_COUNT(painter, palettes, !is_mixed);
}
