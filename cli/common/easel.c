#include "cli/common/easel.h"

#include "engine/math/fixed.h"
#include "formats/io/memory.h"
#include "ports/pc/model/monitor.h"

#include <stdlib.h>
#include <string.h>

static void set_up(easel_t *easel)
{
    const framing_t *framing = &easel->framing;
    if (easel->picture.pixels != NULL)
        return;
    for (int32_t i = 0; i < framing->machine_count; i++)
        easel->booths[i] = booth_open(framing->machines[i], framing->width / framing->machine_count,
                                      framing->height, framing->television, easel->pack);
    easel->picture = easel->booths[0].picture;
    const bool is_shaped =
        framing->machines[0] != MACHINE_PC && (framing->has_true_shape || framing->has_scanlines);
    if (is_shaped || easel->picture.width != framing->width ||
        easel->picture.height != framing->height) {
        easel->own_pixels =
            memory_zeroed((size_t)framing->width * (size_t)framing->height, sizeof(colour_t));
        easel->picture = (picture_t){easel->own_pixels, framing->width, framing->height};
    }
}

/* As large as fits in the panel: in its true shape, or else by a whole number if one fits. */
static pane_t fit_console(const framing_t *framing, pane_t panel)
{
    const int32_t scale = min32(panel.width / CONSOLE_WIDTH, panel.height / CONSOLE_HEIGHT);
    pane_t pane = {.width = framing->has_true_shape
                                ? television_width(&framing->television, panel.height)
                                : panel.height * CONSOLE_WIDTH / CONSOLE_HEIGHT,
                   .height = panel.height};
    if (!framing->has_true_shape && scale > 0)
        pane = (pane_t){.width = scale * CONSOLE_WIDTH, .height = scale * CONSOLE_HEIGHT};
    else if (pane.width > panel.width)
        pane = (pane_t){.width = panel.width, .height = pane.height * panel.width / pane.width};
    pane.left = panel.left + (panel.width - pane.width) / 2;
    pane.top = (panel.height - pane.height) / 2;
    return pane;
}

static void hang(const easel_t *easel, int32_t index)
{
    const framing_t *framing = &easel->framing;
    const picture_t *picture = &easel->booths[index].picture;
    const int32_t width = framing->width / framing->machine_count;
    if (easel->own_pixels == NULL)
        return;
    if (framing->machines[index] != MACHINE_PC) {
        monitor_show(&easel->picture,
                     fit_console(framing, (pane_t){index * width, 0, width, framing->height}),
                     picture, framing->has_scanlines);
        return;
    }
    for (int32_t y = 0; y < framing->height; y++)
        memcpy(&easel->own_pixels[y * framing->width + index * width],
               &picture->pixels[(size_t)y * (size_t)width], (size_t)width * sizeof(colour_t));
}

void easel_draw_panel(easel_t *easel, int32_t panel, const shot_t *shot)
{
    set_up(easel);
    booth_draw(&easel->booths[panel], shot);
    hang(easel, panel);
}

void easel_draw(easel_t *easel, const shot_t *shot)
{
    for (int32_t i = 0; i < easel->framing.machine_count; i++)
        easel_draw_panel(easel, i, shot);
}

bool easel_draw_paced(easel_t *easel, const shot_t *shot, const state_t second[])
{
    const framing_t *framing = &easel->framing;
    bool has_changed = false;
    set_up(easel);
    for (int32_t i = 0; i < framing->machine_count; i++) {
        if (framing->machines[i] == MACHINE_PC || framing->draws_every_tick)
            booth_draw(&easel->booths[i], shot);
        else if (!booth_pace(&easel->booths[i], *shot, second, shot->before->race.tick))
            continue;
        hang(easel, i);
        has_changed = true;
    }
    return has_changed;
}

void easel_free(easel_t *easel)
{
    for (size_t i = 0; i < MACHINE_COUNT; i++)
        booth_close(&easel->booths[i]);
    free(easel->own_pixels);
    *easel = (easel_t){.framing = easel->framing, .pack = easel->pack};
}
