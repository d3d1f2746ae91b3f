#include "cli/window/screen.h"

#include "cli/common/progress.h"
#include "formats/io/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void screen_clear(screen_t *screen)
{
    for (size_t seat = 0; seat < MAX_SEATS; seat++)
        easel_free(&screen->easels[seat]);
    free(screen->joined);
    screen->joined = NULL;
}

/* A console's picture is nearly square, so two are larger side by side. */
static bool is_side_by_side(const framing_t *framing)
{
    return framing->machine_count == 1 && framing->machines[0] != MACHINE_PC;
}

static framing_t frame_half(const screen_t *screen)
{
    framing_t half = screen->framing;
    int32_t *side = is_side_by_side(&half) ? &half.width : &half.height;
    /* What is left over is a line between the two. */
    *side = screen->is_split ? (*side - *side / 200 - 1) / 2 : *side;
    return half;
}

static void draw_panels(easel_t *easel, double due_s[], const shot_t *shot, bool is_exact)
{
    const framing_t *framing = &easel->framing;
    const double now_s = clock_seconds();
    const bool is_forced = is_exact || framing->draws_every_tick || easel->picture.pixels == NULL;
    for (int32_t i = 0; i < framing->machine_count; i++) {
        if (!is_forced && framing->machines[i] != MACHINE_PC && now_s < due_s[i])
            continue;
        easel_draw_panel(easel, i, shot);
        /* Counted from when it was due, so that the rate is right on a display of any other. */
        const double frame_s = 1.0 / framing->television.frames_per_second;
        due_s[i] = fmin(fmax(due_s[i], now_s - frame_s), now_s - frame_s / 5) +
                   easel->booths[i].budget.video_frames * frame_s;
    }
}

static void join(screen_t *screen)
{
    const size_t width = (size_t)screen->framing.width;
    const size_t height = (size_t)screen->framing.height;
    if (screen->joined == NULL)
        screen->joined = memory_zeroed(width * height, sizeof(colour_t));
    screen->picture = (picture_t){screen->joined, (int32_t)width, (int32_t)height};
    for (size_t seat = 0; seat < MAX_SEATS; seat++) {
        const picture_t *half = &screen->easels[seat].picture;
        const size_t half_width = (size_t)half->width;
        colour_t *corner =
            &screen->joined[seat * ((height - (size_t)half->height) * width + width - half_width)];
        for (size_t y = 0; y < (size_t)half->height; y++)
            memcpy(&corner[y * width], &half->pixels[y * half_width], half_width * sizeof *corner);
    }
}

void screen_draw(screen_t *screen, const picture_t *size, const shot_t *shot, bool is_exact)
{
    framing_t *framing = &screen->framing;
    if (size->width != framing->width || size->height != framing->height)
        screen_clear(screen);
    framing->width = size->width;
    framing->height = size->height;
    for (int32_t seat = 0; seat <= screen->is_split; seat++) {
        shot_t own = *shot;
        own.car += seat;
        screen->easels[seat].framing = frame_half(screen);
        screen->easels[seat].pack = screen->pack;
        draw_panels(&screen->easels[seat], screen->due_s[seat], &own, is_exact);
    }
    screen->picture = screen->easels[0].picture;
    if (screen->is_split)
        join(screen);
}
