#include "lib/render/frame_composer.h"

#include "engine/math/fixed.h"
#include "formats/io/memory.h"
#include "ports/pc/model/scaler.h"

#include <string.h>

static void open_renderers(frame_composer_t *composer)
{
    const render_settings_t *settings = &composer->settings;
    if (composer->picture.pixels != NULL)
        return;
    for (int32_t i = 0; i < settings->machine_count; i++)
        composer->renderers[i] =
            machine_renderer_open(settings->machines[i], settings->width / settings->machine_count,
                                  settings->height, settings->television, composer->ghosts);
    composer->picture = composer->renderers[0].picture;
    const bool is_shaped = settings->machines[0] != MACHINE_PC &&
                           (settings->has_true_shape || settings->has_scanlines);
    if (is_shaped || composer->picture.width != settings->width ||
        composer->picture.height != settings->height) {
        composer->own_pixels =
            memory_zeroed((size_t)settings->width * (size_t)settings->height, sizeof(colour_t));
        composer->picture = (picture_t){composer->own_pixels, settings->width, settings->height};
    }
}

/* As large as fits in the panel: in its true shape, or else by a whole number if one fits. */
static pane_t fit_console(const render_settings_t *settings, pane_t panel)
{
    const int32_t scale = min32(panel.width / CONSOLE_WIDTH, panel.height / CONSOLE_HEIGHT);
    pane_t pane = {.width = settings->has_true_shape
                                ? television_width(&settings->television, panel.height)
                                : panel.height * CONSOLE_WIDTH / CONSOLE_HEIGHT,
                   .height = panel.height};
    if (!settings->has_true_shape && scale > 0)
        pane = (pane_t){.width = scale * CONSOLE_WIDTH, .height = scale * CONSOLE_HEIGHT};
    else if (pane.width > panel.width)
        pane = (pane_t){.width = panel.width, .height = pane.height * panel.width / pane.width};
    pane.left = panel.left + (panel.width - pane.width) / 2;
    pane.top = (panel.height - pane.height) / 2;
    return pane;
}

static void copy_to_panel(const frame_composer_t *composer, int32_t index)
{
    const render_settings_t *settings = &composer->settings;
    const picture_t *picture = &composer->renderers[index].picture;
    const int32_t width = settings->width / settings->machine_count;
    if (composer->own_pixels == NULL)
        return;
    if (settings->machines[index] != MACHINE_PC) {
        scale_into_pane(&composer->picture,
                        fit_console(settings, (pane_t){index * width, 0, width, settings->height}),
                        picture, settings->has_scanlines);
        return;
    }
    for (int32_t y = 0; y < settings->height; y++)
        memcpy(&composer->own_pixels[y * settings->width + index * width],
               &picture->pixels[(size_t)y * (size_t)width], (size_t)width * sizeof(colour_t));
}

void frame_composer_draw_panel(frame_composer_t *composer, int32_t panel, const frame_spec_t *spec)
{
    open_renderers(composer);
    machine_renderer_draw(&composer->renderers[panel], spec);
    copy_to_panel(composer, panel);
}

void frame_composer_draw(frame_composer_t *composer, const frame_spec_t *spec)
{
    for (int32_t i = 0; i < composer->settings.machine_count; i++)
        frame_composer_draw_panel(composer, i, spec);
}

bool frame_composer_draw_paced(frame_composer_t *composer, const frame_spec_t *spec,
                               const state_t second[])
{
    const render_settings_t *settings = &composer->settings;
    bool has_changed = false;
    open_renderers(composer);
    for (int32_t i = 0; i < settings->machine_count; i++) {
        if (settings->machines[i] == MACHINE_PC || settings->draws_every_tick)
            machine_renderer_draw(&composer->renderers[i], spec);
        else if (!machine_renderer_draw_paced(&composer->renderers[i], *spec, second,
                                              spec->before->race.tick))
            continue;
        copy_to_panel(composer, i);
        has_changed = true;
    }
    return has_changed;
}

void frame_composer_free(frame_composer_t *composer)
{
    for (size_t i = 0; i < MACHINE_COUNT; i++)
        machine_renderer_close(&composer->renderers[i]);
    memory_free(composer->own_pixels);
    *composer = (frame_composer_t){.settings = composer->settings, .ghosts = composer->ghosts};
}
