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
    FRAMES_TO_JUDGE = 20,
    LEAST_DRAWN_SIDE = 640,
    LEAST_WIDTH = 4 * PC_MIN_SIDE, /* with room for pictures side by side */
};

enum {
    KEY_LEFT = 1,
    KEY_RIGHT = 2,
    KEY_THROTTLE = 4,
    KEY_BRAKE = 8,
    KEY_UP = 16,
    KEY_DOWN = 32,
    KEY_RESET = 64
};

/* By position, so that the cluster is under the same fingers on any keyboard. */
static const struct {
    SDL_Scancode scancode;
    unsigned key;
} bindings[] = {
    {SDL_SCANCODE_LEFT, KEY_LEFT},   {SDL_SCANCODE_RIGHT, KEY_RIGHT},
    {SDL_SCANCODE_UP, KEY_THROTTLE}, {SDL_SCANCODE_DOWN, KEY_BRAKE},
    {SDL_SCANCODE_A, KEY_LEFT},      {SDL_SCANCODE_D, KEY_RIGHT},
    {SDL_SCANCODE_W, KEY_THROTTLE},  {SDL_SCANCODE_S, KEY_BRAKE},
    {SDL_SCANCODE_SPACE, KEY_BRAKE}, {SDL_SCANCODE_X, KEY_UP},
    {SDL_SCANCODE_Z, KEY_DOWN},      {SDL_SCANCODE_R, KEY_RESET},
};

struct window {
    SDL_Window *frame;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    int texture_width, texture_height;
    int longest_side; /* that it can draw in time */
    int frames_judged;
    Uint32 drawing_ms; /* over those frames */
    Uint32 began_ms;
    unsigned tapped; /* since the last tick */
};

const char *window_open(window_t **opened)
{
    window_t *window = *opened = SDL_calloc(1, sizeof *window);
    if (window == NULL)
        return "out of memory";
    window->longest_side = START_WIDTH;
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
    window->frame =
        SDL_CreateWindow("Chicane", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, START_WIDTH,
                         START_HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->frame != NULL)
        window->renderer = SDL_CreateRenderer(window->frame, -1, SDL_RENDERER_PRESENTVSYNC);
    return window->renderer != NULL ? NULL : SDL_GetError();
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

static void take_key_press(window_t *window, const SDL_Keysym *key, window_requests_t *requests)
{
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        if (bindings[i].scancode == key->scancode) {
            window->tapped |= bindings[i].key;
            return;
        }
    }
    requests->quit |= key->sym == SDLK_ESCAPE || key->sym == SDLK_q;
    requests->toggle_pause ^= key->sym == SDLK_p;
    requests->next_view |= key->sym == SDLK_v;
    if (key->sym == SDLK_F11)
        SDL_SetWindowFullscreen(window->frame,
                                SDL_GetWindowFlags(window->frame) & SDL_WINDOW_FULLSCREEN
                                    ? 0
                                    : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

window_requests_t window_poll(window_t *window)
{
    window_requests_t requests = {0};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        requests.quit |= event.type == SDL_QUIT;
        if (event.type == SDL_KEYDOWN && !event.key.repeat)
            take_key_press(window, &event.key.keysym, &requests);
    }
    return requests;
}

keys_t window_take_keys(window_t *window)
{
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    unsigned down = window->tapped;
    window->tapped = 0;
    for (size_t i = 0; i < COUNT_OF(bindings); i++)
        down |= held[bindings[i].scancode] ? bindings[i].key : 0;
    /* An inputs file cannot say both shifts at once, so neither does the keyboard. */
    number_t shift = down & KEY_DOWN ? BUTTON_SHIFT_DOWN : 0;
    if (down & KEY_UP)
        shift = BUTTON_SHIFT_UP;
    return (keys_t){down & KEY_LEFT, down & KEY_RIGHT, down & KEY_THROTTLE, down & KEY_BRAKE,
                    shift | (down & KEY_RESET ? BUTTON_RESET : 0)};
}

picture_t window_canvas(window_t *window)
{
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(window->renderer, &width, &height);
    const int longest = max32(max32(width, height), 1);
    window->longest_side = min32(window->longest_side, longest);
    window->began_ms = SDL_GetTicks();
    return (picture_t){NULL,
                       clamp32(width * window->longest_side / longest, LEAST_WIDTH, PC_MAX_SIDE),
                       clamp32(height * window->longest_side / longest, PC_MIN_SIDE, PC_MAX_SIDE)};
}

static void judge_pace(window_t *window, Uint32 drawing_ms)
{
    window->drawing_ms += drawing_ms;
    if (++window->frames_judged < FRAMES_TO_JUDGE)
        return;
    if (window->drawing_ms > SLOW_DRAW_MS * FRAMES_TO_JUDGE)
        window->longest_side -= window->longest_side / 6;
    else if (window->drawing_ms < QUICK_DRAW_MS * FRAMES_TO_JUDGE)
        window->longest_side += window->longest_side / 5;
    window->longest_side = clamp32(window->longest_side, LEAST_DRAWN_SIDE, PC_MAX_SIDE);
    window->frames_judged = 0;
    window->drawing_ms = 0;
}

const char *window_show(window_t *window, const picture_t *picture)
{
    judge_pace(window, SDL_GetTicks() - window->began_ms);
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
