#include "lib/controls/control_capture.h"

#include "engine/math/fixed.h"
#include "formats/settings/control_text.h"

/* In percent of the way from an axis's middle to its end. */
enum {
    LEAST_MOVE_PERCENT = 2 * LEAST_TRAVEL_PERCENT + 5, /* so that it is enough after snapping */
    END_SLACK_PERCENT = 3,
    MIDDLE_SLACK_PERCENT = 10,
};

/* A control that was held at the start counts once it has been let go. */
static void find_button(control_capture_t *capture, const device_reading_t *reading)
{
    device_reading_t *rest = &capture->rest;
    control_t *held = &capture->held;
    for (int32_t i = 0; i < MAX_DEVICE_BUTTONS; i++) {
        rest->buttons[i] &= reading->buttons[i];
        if (held->kind == CONTROL_NONE && reading->buttons[i] != rest->buttons[i])
            *held = (control_t){reading->is_pad ? CONTROL_PAD_BUTTON : CONTROL_BUTTON, .index = i};
    }
    for (int32_t i = 0; i < MAX_DEVICE_HATS; i++) {
        rest->hats[i] &= reading->hats[i];
        const int32_t ways = reading->hats[i] & ~rest->hats[i];
        if (held->kind == CONTROL_NONE && ways != 0)
            *held = (control_t){CONTROL_HAT, i, .full = ways & -ways};
    }
}

/* The axis that goes furthest wins, even over a button, since some triggers are both. */
static void find_axis(control_capture_t *capture, const device_reading_t *reading)
{
    control_t *held = &capture->held;
    for (int32_t i = 0; i < MAX_DEVICE_AXES; i++) {
        const int32_t now = reading->axes[i];
        /* A pad's axes all rest at 0, so one that is on its way back there is not being worked. */
        if (reading->is_pad && abs32(now) < abs32(capture->rest.axes[i]))
            capture->rest.axes[i] = now;
        const int32_t rest = capture->rest.axes[i];
        const int32_t furthest = held->kind >= CONTROL_AXIS ? abs32(held->full - held->rest)
                                                            : axis_reading_of(LEAST_MOVE_PERCENT);
        if (abs32(now - rest) > furthest)
            *held = (control_t){reading->is_pad ? CONTROL_PAD_AXIS : CONTROL_AXIS, i, rest, now};
    }
}

static int32_t snap(int32_t reading)
{
    const int32_t percent = axis_percent_of(reading);
    if (abs32(percent) <= MIDDLE_SLACK_PERCENT)
        return 0;
    return axis_reading_of(abs32(percent) >= 100 - END_SLACK_PERCENT ? toward(percent, 100)
                                                                     : percent);
}

static control_t settle(const control_capture_t *capture)
{
    control_t axis = capture->held;
    const int32_t end = axis.full > axis.rest ? AXIS_HIGH : AXIS_LOW;
    /* A wheel with no spring is seldom left quite straight. */
    const bool is_half =
        axis.kind == CONTROL_PAD_AXIS || (capture->steers && abs32(axis.rest) < AXIS_HIGH / 2);
    axis.rest = is_half ? 0 : snap(axis.rest);
    axis.full = is_half ? end : snap(axis.full);
    return axis;
}

bool control_capture_update(control_capture_t *capture, const device_reading_t *reading,
                            control_t *control)
{
    const control_t *held = &capture->held;
    find_button(capture, reading);
    find_axis(capture, reading);
    if (held->kind == CONTROL_NONE)
        return false;
    if (held->kind < CONTROL_AXIS) {
        *control = *held;
        capture->travel = ONE;
        return held->kind == CONTROL_HAT ? (reading->hats[held->index] & held->full) == 0
                                         : reading->buttons[held->index] == 0;
    }
    const int32_t way = held->full - held->rest;
    const int32_t moved = toward(way, reading->axes[held->index] - held->rest);
    *control = settle(capture);
    capture->travel = fixed_share(moved, AXIS_HIGH - toward(way, held->rest));
    return moved < abs32(way) / 5;
}
