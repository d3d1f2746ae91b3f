#include "lib/api/state.h"
#include "lib/render/frame_composer.h"

#include <string.h>

_Static_assert((int)CHICANE_MEGACD == MACHINE_MEGACD && (int)CHICANE_SIDE == VIEW_SIDE,
               "the public constants are the engine's");

struct chicane_renderer {
    memory_scope_t scope;
    frame_composer_t composer;
    int32_t car;
    uint32_t *pixels; /* the caller's, during a call */
};

chicane_picture_t chicane_default_picture(void)
{
    return (chicane_picture_t){.width = 1280, .height = 720, .car = CHICANE_DEFAULT};
}

static bool is_a_side(int32_t pixels)
{
    return pixels >= PC_MIN_SIDE && pixels <= PC_MAX_SIDE;
}

static bool create_renderer(void *handle, const void *argument, fault_t *fault)
{
    chicane_renderer_t *renderer = handle;
    const chicane_picture_t *picture = argument;
    if (picture->model < 0 || picture->model >= MACHINE_COUNT || picture->view < 0 ||
        picture->view >= VIEW_COUNT)
        return FAIL(fault, "there is no model %d with a view %d", (int)picture->model,
                    (int)picture->view);
    if (!is_a_side(picture->width) || !is_a_side(picture->height))
        return FAIL(fault, "the picture is %dx%d, but each side must be from %d to %d",
                    (int)picture->width, (int)picture->height, PC_MIN_SIDE, PC_MAX_SIDE);
    if (!api_check_reserved(picture->reserved, fault))
        return false;
    renderer->car = picture->car;
    renderer->composer.settings = (render_settings_t){
        .machines = {(machine_t)picture->model},
        .machine_count = 1,
        .width = picture->width,
        .height = picture->height,
        .television = TELEVISION_NTSC,
        .view = (view_t)picture->view,
        .hud = {.is_hidden = picture->hides_hud, .shows_inputs = picture->shows_inputs}};
    return true;
}

chicane_renderer_t *chicane_renderer_create(const chicane_picture_t *picture,
                                            chicane_error_t *error)
{
    return api_create(sizeof(chicane_renderer_t), create_renderer, picture, error);
}

void chicane_renderer_destroy(chicane_renderer_t *renderer)
{
    api_destroy(renderer);
}

static bool render(void *handle, const void *argument, fault_t *fault)
{
    chicane_renderer_t *renderer = handle;
    const chicane_state_t *state = argument;
    if (!api_state_has_race(state))
        return FAIL(fault, "only a race or a replay can be drawn");
    const int32_t car = renderer->car != CHICANE_DEFAULT ? renderer->car : state->setup->own_car;
    if (car < 0 || car >= state->setup->event.cars)
        return FAIL(fault, "the race has no car %d", (int)car);
    const frame_spec_t spec =
        render_settings_frame_spec(&renderer->composer.settings, state->setup, state->race, car);
    frame_composer_draw(&renderer->composer, &spec);
    const picture_t *picture = &renderer->composer.picture;
    memcpy(renderer->pixels, picture->pixels,
           (size_t)picture->width * (size_t)picture->height * sizeof *picture->pixels);
    return true;
}

chicane_status_t chicane_render(chicane_renderer_t *renderer, const chicane_state_t *state,
                                uint32_t *pixels, chicane_error_t *error)
{
    renderer->pixels = pixels;
    return api_call(render, renderer, state, error);
}
