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
    /* As of the last event taken. SDL's own are as of the last one queued. */
    ratio_t mouse_x, mouse_y;
    Uint16 modifiers;
};

/* The usual size, or as much of it as the desktop has room for round a frame of these borders. */
static SDL_Point fitting_size(int display, SDL_Point borders)
{
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(display, &room) != 0)
        return (SDL_Point){START_WIDTH, START_HEIGHT};
    const int widest = min32(room.w - borders.x, (room.h - borders.y) * START_WIDTH / START_HEIGHT);
    const int width = clamp32(widest, LEAST_SIDE, START_WIDTH);
    return (SDL_Point){width, width * START_HEIGHT / START_WIDTH};
}

/* A window has no borders until it is shown. */
static void make_room_for_borders(SDL_Window *frame)
{
    int top = 0;
    int left = 0;
    int bottom = 0;
    int right = 0;
    int width = 0;
    const int display = max32(SDL_GetWindowDisplayIndex(frame), 0);
    SDL_GetWindowBordersSize(frame, &top, &left, &bottom, &right);
    SDL_GetWindowSize(frame, &width, NULL);
    const SDL_Point size = fitting_size(display, (SDL_Point){left + right, top + bottom});
    if (size.x < width)
        SDL_SetWindowSize(frame, size.x, size.y);
}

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
    const SDL_Point size = fitting_size(0, (SDL_Point){0});
    /* Hidden at first, since SDL may destroy the window and make another to suit the renderer. */
    window->frame =
        SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                         SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    SDL_StopTextInput();
    if (window->frame != NULL)
        window->renderer = SDL_CreateRenderer(window->frame, -1, SDL_RENDERER_PRESENTVSYNC);
    if (window->renderer == NULL)
        return SDL_GetError();
    SDL_ShowWindow(window->frame);
    make_room_for_borders(window->frame);
    /* On learning of the focus, SDL takes whatever modifier is then down as held over every key
     * that waits. So it learns now, before anything can find the window by name and type in it. */
    SDL_PumpEvents();
    SDL_SetWindowTitle(window->frame, "Chicane");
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

static input_event_t pointer_event(window_t *window, const SDL_Event *event)
{
    const bool has_moved = event->type == SDL_MOUSEMOTION;
    const Uint32 button = has_moved ? 0 : (Uint32)SDL_BUTTON(event->button.button);
    const Uint32 pressed = event->type == SDL_MOUSEBUTTONDOWN ? button : 0;
    const Uint32 held = has_moved ? event->motion.state : pressed;
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window->frame, &width, &height);
    window->mouse_x = fixed_share(has_moved ? event->motion.x : event->button.x, max32(width, 1));
    window->mouse_y = fixed_share(has_moved ? event->motion.y : event->button.y, max32(height, 1));
    return (input_event_t){.points = true,
                           .clicks = pressed == SDL_BUTTON_LMASK,
                           .drags = (held & SDL_BUTTON_LMASK) != 0,
                           .releases = button == SDL_BUTTON_LMASK && pressed == 0,
                           .right_clicks = pressed == SDL_BUTTON_RMASK,
                           .right_drags = (held & SDL_BUTTON_RMASK) != 0,
                           .middle_clicks = pressed == SDL_BUTTON_MMASK,
                           .middle_drags = (held & SDL_BUTTON_MMASK) != 0};
}

static input_event_t pad_event(window_t *window)
{
    input_event_t input = {.unplugs = pads_refresh(window->pads)};
    control_state_t controls = {0};
    pads_read(window->pads, EVERY_SEAT, &controls);
    input.actions = controls.held & ~window->held_on_pads;
    input.is_from_device = true;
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
    else if (event.type >= SDL_MOUSEMOTION && event.type <= SDL_MOUSEBUTTONUP)
        *input = pointer_event(window, &event);
    else if (event.type == SDL_MOUSEWHEEL)
        input->wheel = event.wheel.y;
    else if (event.type >= SDL_JOYAXISMOTION && event.type <= SDL_JOYDEVICEREMOVED)
        *input = pad_event(window);
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
        window->modifiers = event.key.keysym.mod;
    input->holds_ctrl = (window->modifiers & KMOD_CTRL) != 0;
    input->holds_shift = (window->modifiers & KMOD_SHIFT) != 0;
    input->x = window->mouse_x;
    input->y = window->mouse_y;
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

actions_t window_held_actions(const window_t *window)
{
    control_state_t controls = {.held = keyboard_held_actions(window->keyboard, 0)};
    pads_read(window->pads, EVERY_SEAT, &controls);
    return controls.held;
}

bool window_is_full_screen(const window_t *window)
{
    return (SDL_GetWindowFlags(window->frame) & SDL_WINDOW_FULLSCREEN) != 0;
}

void window_toggle_full_screen(window_t *window)
{
    SDL_SetWindowFullscreen(window->frame,
                            window_is_full_screen(window) ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

picture_t window_size(const window_t *window)
{
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(window->renderer, &width, &height);
    return (picture_t){NULL, clamp32(width, LEAST_SIDE, PC_MAX_SIDE),
                       clamp32(height, LEAST_SIDE, PC_MAX_SIDE)};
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
