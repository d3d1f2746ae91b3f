#include "lib/render/viewport.h"

#include "formats/io/memory.h"

#include <math.h>
#include <string.h>

void viewport_clear(viewport_t *viewport)
{
    for (size_t seat = 0; seat < MAX_SEATS; seat++)
        frame_composer_free(&viewport->composers[seat]);
    memory_free(viewport->joined);
    viewport->joined = NULL;
}

bool viewport_is_side_by_side(const render_settings_t *settings)
{
    return settings->machine_count == 1 && settings->machines[0] != MACHINE_PC;
}

static render_settings_t frame_half(const viewport_t *viewport)
{
    render_settings_t half = viewport->settings;
    int32_t *side = viewport_is_side_by_side(&half) ? &half.width : &half.height;
    /* What is left over is a line between the two. */
    *side = viewport->is_split ? (*side - *side / 200 - 1) / 2 : *side;
    return half;
}

static void draw_panels(frame_composer_t *composer, double due_s[], const frame_spec_t *spec,
                        double now_s, bool is_exact)
{
    const render_settings_t *settings = &composer->settings;
    const bool is_forced =
        is_exact || settings->draws_every_tick || composer->picture.pixels == NULL;
    for (int32_t i = 0; i < settings->machine_count; i++) {
        if (!is_forced && settings->machines[i] != MACHINE_PC && now_s < due_s[i])
            continue;
        frame_composer_draw_panel(composer, i, spec);
        /* Counted from when it was due, so that the rate is right on a display of any other. */
        const double frame_s = 1.0 / settings->television.frames_per_second;
        due_s[i] = fmin(fmax(due_s[i], now_s - frame_s), now_s - frame_s / 5) +
                   composer->renderers[i].budget.video_frames * frame_s;
    }
}

static void join(viewport_t *viewport)
{
    const size_t width = (size_t)viewport->settings.width;
    const size_t height = (size_t)viewport->settings.height;
    if (viewport->joined == NULL)
        viewport->joined = memory_zeroed(width * height, sizeof(colour_t));
    viewport->picture = (picture_t){viewport->joined, (int32_t)width, (int32_t)height};
    for (size_t seat = 0; seat < MAX_SEATS; seat++) {
        const picture_t *half = &viewport->composers[seat].picture;
        const size_t half_width = (size_t)half->width;
        const size_t offset = (height - (size_t)half->height) * width + width - half_width;
        colour_t *corner = &viewport->joined[seat * offset];
        for (size_t y = 0; y < (size_t)half->height; y++)
            memcpy(&corner[y * width], &half->pixels[y * half_width], half_width * sizeof *corner);
    }
}

void viewport_draw(viewport_t *viewport, const picture_t *size, const frame_spec_t *spec,
                   double now_s, bool is_exact)
{
    render_settings_t *settings = &viewport->settings;
    if (size->width != settings->width || size->height != settings->height)
        viewport_clear(viewport);
    settings->width = size->width;
    settings->height = size->height;
    for (int32_t seat = 0; seat <= viewport->is_split; seat++) {
        frame_spec_t own = *spec;
        own.car += seat;
        /* A half that is wide and low has room for a HUD of nearly the whole window's size. */
        own.hud.is_enlarged = viewport->is_split && !viewport_is_side_by_side(settings) &&
                              settings->width / settings->machine_count >= settings->height * 5 / 4;
        viewport->composers[seat].settings = frame_half(viewport);
        viewport->composers[seat].ghosts = viewport->ghosts;
        draw_panels(&viewport->composers[seat], viewport->due_s[seat], &own, now_s, is_exact);
    }
    viewport->picture = viewport->composers[0].picture;
    if (viewport->is_split)
        join(viewport);
}
