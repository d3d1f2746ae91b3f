#include "ports/pc/platform/pads.h"

#include "engine/math/fixed.h"

#include <SDL.h>

enum { FEEDBACK_MS = 120, WATCH_MS = 100, WATCHED_AXES = 16, WATCHED_STEP = 8192 };

typedef struct {
    SDL_Joystick *joystick; /* NULL in a free slot */
    SDL_GameController *pad;
    SDL_Haptic *haptic; /* only if it has force feedback */
    int effect;
    const bindings_t *bindings;
    int reported[WATCHED_AXES]; /* the last reading that pads_watch reported */
} device_t;

struct pads {
    bindings_chooser_t *choose;
    void *context;
    device_t devices[MAX_DEVICES];
};

const char *pads_open(pads_t **opened, bindings_chooser_t *choose, void *context)
{
    pads_t *pads = *opened = SDL_calloc(1, sizeof *pads);
    if (pads == NULL)
        return "out of memory";
    *pads = (pads_t){choose, .context = context};
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER | SDL_INIT_HAPTIC) != 0)
        return SDL_GetError();
    pads_refresh(pads);
    return NULL;
}

/* SDL's direction is where a force comes from, so a positive level pushes to the left. */
static SDL_HapticEffect constant_force(ratio_t force)
{
    return (SDL_HapticEffect){.constant = {.type = SDL_HAPTIC_CONSTANT,
                                           .direction = {SDL_HAPTIC_CARTESIAN, {1}},
                                           .length = FEEDBACK_MS,
                                           .level = (Sint16)(-force * INT16_MAX / ONE)}};
}

static device_info_t info_of(const device_t *device)
{
    const char *name = SDL_JoystickName(device->joystick);
    const bool is_wheel = SDL_JoystickGetType(device->joystick) == SDL_JOYSTICK_TYPE_WHEEL;
    return (device_info_t){SDL_JoystickInstanceID(device->joystick),
                           device->pad != NULL && !is_wheel, name != NULL ? name : "",
                           device->bindings};
}

static void choose_bindings(const pads_t *pads, device_t *device)
{
    const device_info_t info = info_of(device);
    device->bindings = pads->choose(pads->context, info.name, info.is_pad);
}

void pads_choose_bindings(pads_t *pads)
{
    for (device_t *device = pads->devices; device < pads->devices + MAX_DEVICES; device++) {
        if (device->joystick != NULL)
            choose_bindings(pads, device);
    }
}

static void open_device(const pads_t *pads, device_t *device, int index)
{
    *device = (device_t){SDL_JoystickOpen(index), .effect = -1};
    if (device->joystick == NULL)
        return;
    if (SDL_IsGameController(index))
        device->pad = SDL_GameControllerOpen(index);
    choose_bindings(pads, device);
    for (int axis = 0; axis < WATCHED_AXES; axis++)
        device->reported[axis] = SDL_JoystickGetAxis(device->joystick, axis);
    if (device->bindings->force != 0 && SDL_JoystickIsHaptic(device->joystick) == SDL_TRUE)
        device->haptic = SDL_HapticOpenFromJoystick(device->joystick);
    if (device->haptic != NULL) {
        SDL_HapticEffect none = constant_force(0);
        SDL_HapticSetAutocenter(device->haptic, 0);
        device->effect = SDL_HapticNewEffect(device->haptic, &none);
    }
}

static void close_device(device_t *device)
{
    if (device->haptic != NULL)
        SDL_HapticClose(device->haptic);
    if (device->pad != NULL)
        SDL_GameControllerClose(device->pad);
    if (device->joystick != NULL)
        SDL_JoystickClose(device->joystick);
    *device = (device_t){0};
}

void pads_close(pads_t *pads)
{
    if (pads == NULL)
        return;
    for (size_t i = 0; i < MAX_DEVICES; i++)
        close_device(&pads->devices[i]);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER | SDL_INIT_HAPTIC);
    SDL_free(pads);
}

/* With an id of -1, finds a free slot. */
static device_t *find_device(pads_t *pads, SDL_JoystickID id)
{
    for (device_t *device = pads->devices; device < pads->devices + MAX_DEVICES; device++) {
        if ((device->joystick != NULL ? SDL_JoystickInstanceID(device->joystick) : -1) == id)
            return device;
    }
    return NULL;
}

bool pads_refresh(pads_t *pads)
{
    bool has_lost = false;
    for (device_t *device = pads->devices; device < pads->devices + MAX_DEVICES; device++) {
        if (device->joystick != NULL && !SDL_JoystickGetAttached(device->joystick)) {
            close_device(device);
            has_lost = true;
        }
    }
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        device_t *free_slot = find_device(pads, -1);
        if (free_slot != NULL && find_device(pads, SDL_JoystickGetDeviceInstanceID(index)) == NULL)
            open_device(pads, free_slot, index);
    }
    return has_lost;
}

/* What a device lacks is at rest. */
static int32_t reading_of(const device_t *device, const control_t *control)
{
    switch (control->kind) {
    case CONTROL_BUTTON:
        return SDL_JoystickGetButton(device->joystick, control->index);
    case CONTROL_HAT:
        return SDL_JoystickGetHat(device->joystick, control->index);
    case CONTROL_AXIS:
        return control->index < SDL_JoystickNumAxes(device->joystick)
                   ? SDL_JoystickGetAxis(device->joystick, control->index)
                   : control->rest;
    case CONTROL_PAD_BUTTON:
        return SDL_GameControllerGetButton(device->pad, (SDL_GameControllerButton)control->index);
    case CONTROL_PAD_AXIS:
        return SDL_GameControllerGetAxis(device->pad, (SDL_GameControllerAxis)control->index);
    default:
        return 0;
    }
}

static bool is_at_seat(const pads_t *pads, const device_t *device, int32_t seat)
{
    if (device->joystick == NULL || seat == EVERY_SEAT)
        return device->joystick != NULL;
    if (device->bindings->player != 0)
        return device->bindings->player == seat + 1;
    int32_t later = 0;
    for (const device_t *other = device + 1; other < pads->devices + MAX_DEVICES; other++)
        later += other->joystick != NULL && other->bindings->player == 0;
    return seat == (later + 1) % MAX_SEATS;
}

void pads_read(const pads_t *pads, int32_t seat, control_state_t *controls)
{
    for (const device_t *device = pads->devices; device < pads->devices + MAX_DEVICES; device++) {
        if (!is_at_seat(pads, device, seat))
            continue;
        for (size_t i = 0; i < ACTION_COUNT * MAX_CONTROLS; i++) {
            const control_t *control =
                &device->bindings->controls[i / MAX_CONTROLS][i % MAX_CONTROLS];
            control_state_add(controls, device->bindings, (action_t)(i / MAX_CONTROLS), control,
                              reading_of(device, control));
        }
    }
}

size_t pads_list(const pads_t *pads, int32_t seat, device_info_t devices[MAX_DEVICES])
{
    size_t count = 0;
    for (const device_t *device = pads->devices; device < pads->devices + MAX_DEVICES; device++) {
        if (is_at_seat(pads, device, seat))
            devices[count++] = info_of(device);
    }
    return count;
}

static void read_all(const device_t *device, control_kind_t kind, int32_t count, int32_t readings[])
{
    for (int32_t i = 0; i < count; i++)
        readings[i] = reading_of(device, &(control_t){kind, .index = i});
}

bool pads_read_device(pads_t *pads, int32_t id, device_reading_t *reading)
{
    const device_t *device = find_device(pads, id);
    if (device == NULL || device->joystick == NULL)
        return false;
    *reading = (device_reading_t){.is_pad = info_of(device).is_pad};
    if (reading->is_pad) {
        read_all(device, CONTROL_PAD_AXIS, SDL_CONTROLLER_AXIS_MAX, reading->axes);
        read_all(device, CONTROL_PAD_BUTTON, SDL_CONTROLLER_BUTTON_MAX, reading->buttons);
    } else {
        read_all(device, CONTROL_AXIS, MAX_DEVICE_AXES, reading->axes);
        read_all(device, CONTROL_BUTTON, MAX_DEVICE_BUTTONS, reading->buttons);
        read_all(device, CONTROL_HAT, MAX_DEVICE_HATS, reading->hats);
    }
    return true;
}

static Uint16 motor_of(ratio_t level, ratio_t gain)
{
    return (Uint16)(fixed_mul(level, gain) * UINT16_MAX / ONE);
}

void pads_send_feedback(pads_t *pads, int32_t seat, const feedback_t *feedback)
{
    for (const device_t *device = pads->devices; device < pads->devices + MAX_DEVICES; device++) {
        const bindings_t *bindings = device->bindings;
        if (!is_at_seat(pads, device, seat))
            continue;
        if (device->effect >= 0) {
            SDL_HapticEffect effect = constant_force(fixed_mul(feedback->force, bindings->force));
            SDL_HapticUpdateEffect(device->haptic, device->effect, &effect);
            SDL_HapticRunEffect(device->haptic, device->effect, 1);
        } else {
            SDL_JoystickRumble(device->joystick, motor_of(feedback->thud, bindings->rumble),
                               motor_of(feedback->buzz, bindings->rumble), FEEDBACK_MS);
        }
    }
}

void pads_watch(pads_t *pads, char *text, size_t capacity)
{
    SDL_Event event;
    *text = '\0';
    if (!SDL_WaitEventTimeout(&event, WATCH_MS) || event.type < SDL_JOYAXISMOTION ||
        event.type > SDL_JOYDEVICEADDED)
        return;
    pads_refresh(pads);
    const bool is_new = event.type == SDL_JOYDEVICEADDED;
    device_t *device = find_device(
        pads, is_new ? SDL_JoystickGetDeviceInstanceID(event.jdevice.which) : event.jaxis.which);
    if (device == NULL || device->joystick == NULL)
        return;
    const char *name = SDL_JoystickName(device->joystick);
    const SDL_JoyAxisEvent *axis = &event.jaxis;
    if (is_new) {
        SDL_snprintf(text, capacity, "%s: a %s", name,
                     device->pad != NULL ? "pad" : "wheel or joystick");
    } else if (event.type == SDL_JOYBUTTONDOWN) {
        SDL_snprintf(text, capacity, "%s: button %d", name, event.jbutton.button);
    } else if (event.type == SDL_JOYAXISMOTION && axis->axis < WATCHED_AXES &&
               abs32(axis->value - device->reported[axis->axis]) >= WATCHED_STEP) {
        SDL_snprintf(text, capacity, "%s: axis %d goes %s to %+d%%", name, axis->axis,
                     axis->value > device->reported[axis->axis] ? "up" : "down",
                     axis->value * 100 / AXIS_HIGH);
        device->reported[axis->axis] = axis->value;
    }
}
