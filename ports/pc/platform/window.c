#include "ports/pc/platform/window.h"

#include "engine/math/fixed.h"
#include "ports/pc/model/pc.h"

#include <SDL.h>

enum {
    START_WIDTH = 1280,
    START_HEIGHT = 720,
    /* Where drawing is too slow for 60 frames a second, it is done smaller and stretched. */
    SLOW_DRAW_MS = 12,
    QUICK_DRAW_MS = 7,
    FRAMES_TO_AVERAGE = 20,
    LEAST_DRAWN_SIDE = 640,
    LEAST_SIDE = 4 * PC_MIN_SIDE, /* with room for several pictures */
};

struct window {
    SDL_Window *frame;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    int texture_width, texture_height;
    int longest_side; /* that it can draw in time */
    int frames_timed;
    Uint32 drawing_ms; /* over those frames */
    Uint32 began_ms;
    keyboard_t *keyboard;
    pads_t *pads;
    actions_t held_on_pads;
};

const char *window_open(window_t **opened, keyboard_t *keyboard, pads_t *pads)
{
    window_t *window = *opened = SDL_calloc(1, sizeof *window);
    if (window == NULL)
        return "out of memory";
    *window = (window_t){.longest_side = START_WIDTH, .keyboard = keyboard, .pads = pads};
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return "there is no display";
    /* With no display, SDL falls back on drivers that show nothing. */
    const char *driver = SDL_GetCurrentVideoDriver();
    const bool is_invisible =
        SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
    if (is_invisible && SDL_getenv("SDL_VIDEODRIVER") == NULL)
        return "there is no display";
    /* Hidden at first, since SDL may destroy the window and make another to suit the renderer. */
    window->frame = SDL_CreateWindow(
        "Chicane", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, START_WIDTH, START_HEIGHT,
        SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    SDL_StopTextInput();
    if (window->frame != NULL)
        window->renderer = SDL_CreateRenderer(window->frame, -1, SDL_RENDERER_PRESENTVSYNC);
    if (window->renderer == NULL)
        return SDL_GetError();
    SDL_ShowWindow(window->frame);
    return NULL;
}

void window_close(window_t *window)
{
    if (window == NULL)
        return;
    if (window->renderer != NULL)
        SDL_DestroyRenderer(window->renderer);
    if (window->frame != NULL)
        SDL_DestroyWindow(window->frame);
    SDL_free(window);
    SDL_Quit();
}

static input_event_t pointer_event(const window_t *window, int x, int y, bool clicks, bool drags)
{
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window->frame, &width, &height);
    return (input_event_t){.points = true,
                           .clicks = clicks,
                           .drags = drags,
                           .x = fixed_share(x, max32(width, 1)),
                           .y = fixed_share(y, max32(height, 1))};
}

static input_event_t pad_event(window_t *window)
{
    input_event_t input = {.unplugs = pads_refresh(window->pads)};
    control_state_t controls = {0};
    pads_read(window->pads, EVERY_SEAT, &controls);
    input.actions = controls.held & ~window->held_on_pads;
    window->held_on_pads = controls.held;
    return input;
}

bool window_next_event(window_t *window, input_event_t *input)
{
    SDL_Event event;
    if (!SDL_PollEvent(&event))
        return false;
    *input = (input_event_t){.closes = event.type == SDL_QUIT};
    if (event.type == SDL_KEYDOWN || event.type == SDL_TEXTINPUT)
        *input = keyboard_take_event(window->keyboard, &event);
    else if (event.type == SDL_MOUSEMOTION)
        *input = pointer_event(window, event.motion.x, event.motion.y, false,
                               event.motion.state & SDL_BUTTON_LMASK);
    else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT)
        *input = pointer_event(window, event.button.x, event.button.y, true, true);
    else if (event.type >= SDL_JOYAXISMOTION && event.type <= SDL_JOYDEVICEREMOVED)
        *input = pad_event(window);
    return true;
}

void window_start_text_input(void)
{
    if (!SDL_IsTextInputActive())
        SDL_StartTextInput();
}

control_state_t window_read_controls(window_t *window, int32_t seat)
{
    /* An input method would take the letters that drive. */
    if (SDL_IsTextInputActive())
        SDL_StopTextInput();
    const actions_t down = keyboard_take_actions(window->keyboard, seat);
    control_state_t controls = {.held = down, .pressed = down};
    pads_read(window->pads, window->keyboard->is_shared ? seat : EVERY_SEAT, &controls);
    return controls;
}

void window_toggle_full_screen(window_t *window)
{
    const bool is_full = SDL_GetWindowFlags(window->frame) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->frame, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

picture_t window_canvas(window_t *window, bool must_be_full)
{
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(window->renderer, &width, &height);
    const int longest = max32(max32(width, height), 1);
    window->longest_side = min32(window->longest_side, longest);
    window->began_ms = SDL_GetTicks();
    const int side = must_be_full ? longest : window->longest_side;
    return (picture_t){NULL, clamp32(width * side / longest, LEAST_SIDE, PC_MAX_SIDE),
                       clamp32(height * side / longest, LEAST_SIDE, PC_MAX_SIDE)};
}

static void adapt_resolution(window_t *window, Uint32 drawing_ms)
{
    window->drawing_ms += drawing_ms;
    if (++window->frames_timed < FRAMES_TO_AVERAGE)
        return;
    if (window->drawing_ms > SLOW_DRAW_MS * FRAMES_TO_AVERAGE)
        window->longest_side -= window->longest_side / 6;
    else if (window->drawing_ms < QUICK_DRAW_MS * FRAMES_TO_AVERAGE)
        window->longest_side += window->longest_side / 5;
    window->longest_side = clamp32(window->longest_side, LEAST_DRAWN_SIDE, PC_MAX_SIDE);
    window->frames_timed = 0;
    window->drawing_ms = 0;
}

const char *window_show(window_t *window, const picture_t *picture)
{
    adapt_resolution(window, SDL_GetTicks() - window->began_ms);
    if (picture->width != window->texture_width || picture->height != window->texture_height) {
        if (window->texture != NULL)
            SDL_DestroyTexture(window->texture);
        window->texture =
            SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                              picture->width, picture->height);
        window->texture_width = picture->width;
        window->texture_height = picture->height;
    }
    if (window->texture == NULL)
        return SDL_GetError();
    SDL_UpdateTexture(window->texture, NULL, picture->pixels,
                      picture->width * (int)sizeof(colour_t));
    SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
    SDL_RenderPresent(window->renderer);
    return NULL;
}
