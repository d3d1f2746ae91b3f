/* The keys of a screen, which the help key shows over it. */
#ifndef CLI_GAME_HELP_H
#define CLI_GAME_HELP_H

#include "engine/drivers/controls.h"

/* Actions are shown by whatever is bound to them, and `keys` as it is. A line with neither is a
 * heading. For example:
 *
 *     {.meaning = "DRIVING"},
 *     {"STEER", .actions = {HELP_KEY(LEFT), HELP_KEY(RIGHT)}},
 *     {"COPY", .keys = "CTRL+C"},
 *     {"PAUSE", .actions = {HELP_KEY(PAUSE)}, "CLICK"},
 */
typedef struct {
    const char *meaning; /* about 22 characters at most */
    actions_t actions[2];
    const char *keys; /* about 18 characters at most */
} help_line_t;

#define HELP_KEY(action) ((actions_t)1 << ACTION_##action)

/* clang-format off */
#define HELP_DRIVING_LINES                                                     \
    {.meaning = "DRIVING"},                                                    \
    {"ACCELERATE", .actions = {HELP_KEY(THROTTLE)}},                           \
    {"BRAKE", .actions = {HELP_KEY(BRAKE)}},                                   \
    {"STEER", .actions = {HELP_KEY(LEFT), HELP_KEY(RIGHT)}},                   \
    {"GEAR DOWN / UP", .actions = {HELP_KEY(SHIFT_DOWN), HELP_KEY(SHIFT_UP)}}, \
    {"PUT CAR BACK", .actions = {HELP_KEY(RESET)}}
/* clang-format on */

/* There is room for 40 lines. Keys that work on every screen are added. */
typedef struct {
    const char *title;
    const help_line_t *lines;
    size_t count;
} help_t;

#endif
