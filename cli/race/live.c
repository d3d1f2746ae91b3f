/* A race in a window. The clock says how many ticks are due, and pictures fall between them. */
#include "cli/common/easel.h"
#include "cli/common/progress.h"
#include "cli/race/run.h"
#include "engine/math/fixed.h"

enum {
    /* After a longer stall the race waits for the driver, and does not rush on unseen. */
    MAX_CATCH_UP_TICKS = 20,
    MAX_FRAMES_PER_SECOND = 250, /* for a display that does not pace us */
};

typedef struct {
    run_t *run;
    state_t before;
    input_t input;
    shot_t shot;
    speaker_t *speaker;
    hearing_t hearing;
    double due_ticks;
    bool is_paused;
    easel_t easel;
    double due_s[MACHINE_COUNT]; /* each panel's next picture */
} live_t;

static bool catch_up(live_t *live, window_t *window, fault_t *fault)
{
    while (live->due_ticks >= 1 && !run_is_over(live->run)) {
        live->due_ticks--;
        const keys_t keys = window_take_keys(window);
        live->input = keys_input(&live->input, &keys);
        live->before = live->run->state;
        if (!run_step(live->run, &live->input, fault))
            return false;
        speaker_play(live->speaker, &live->hearing);
    }
    return true;
}

/* A console draws no more often than it could. */
static void draw(live_t *live, picture_t canvas, double now_s)
{
    easel_t *easel = &live->easel;
    framing_t *framing = &easel->framing;
    const bool is_resized = canvas.width != framing->width || canvas.height != framing->height;
    if (is_resized) {
        framing->width = canvas.width;
        framing->height = canvas.height;
        easel_free(easel);
    }
    for (int32_t i = 0; i < framing->machine_count; i++) {
        if (!is_resized && now_s < live->due_s[i])
            continue;
        easel_draw_panel(easel, i, &live->shot);
        /* A little early, so as not to miss a display's own frame. */
        if (framing->machines[i] != MACHINE_PC && !framing->draws_every_tick)
            live->due_s[i] = now_s + (easel->booths[i].budget.video_frames - 0.2) /
                                         framing->television.frames_per_second;
    }
}

bool run_live(run_t *run, cabinet_t *cabinet, fault_t *fault)
{
    window_t *window = cabinet->window;
    live_t live = {.run = run, .before = run->state, .speaker = &cabinet->speaker};
    live.hearing = (hearing_t){&run->setup, &live.before, &run->state, .tune = cabinet->tune};
    live.easel.framing = cabinet->framing;
    live.shot = easel_shot(&live.easel, &run->setup, &live.before, 0);
    live.shot.after = &run->state;
    bool ok = true;
    for (double last_s = clock_seconds(); ok && !run_is_over(run);) {
        const window_requests_t requests = window_poll(window);
        if (requests.quit)
            break;
        live.is_paused ^= requests.toggle_pause;
        live.shot.view = (view_t)((live.shot.view + requests.next_view) % VIEW_COUNT);

        if (live.is_paused)
            speaker_hush(live.speaker);

        const double now_s = clock_seconds();
        live.due_ticks += live.is_paused ? 0 : (now_s - last_s) * TICKS_PER_SECOND;
        live.due_ticks = live.due_ticks < MAX_CATCH_UP_TICKS ? live.due_ticks : MAX_CATCH_UP_TICKS;
        last_s = now_s;
        ok = catch_up(&live, window, fault);

        live.shot.share = min32((ratio_t)(live.due_ticks * ONE), ONE - 1);
        draw(&live, window_canvas(window), now_s);
        const char *problem = window_show(window, &live.easel.picture);
        if (problem != NULL)
            ok = FAIL(fault, "cannot draw in the window: %s", problem);
        run_wait_until(now_s + 1.0 / MAX_FRAMES_PER_SECOND);
    }
    easel_free(&live.easel);
    return ok;
}
