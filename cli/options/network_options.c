#include "cli/options/race_options.h"
#include "cli/output/message.h"
#include "lib/net/udp_socket.h"

#include <stdlib.h>
#include <string.h>

const option_t server_options[] = {
    {"listen", 0, "ADDRESS:PORT", DEFAULT_ADDRESS " by default; 0.0.0.0 is every network"},
    {"players", 0, "N", "how many to wait for, up to 8; 2 by default"},
    {"password", 0, "TEXT", "let in only those who give it; or set CHICANE_PASSWORD"},
    {"cut-off", 0, "TIME", "end this long after the winner finishes; 2:00 by default"},
    {0},
};

const option_t connection_options[] = {
    {"connect", 0, "ADDRESS:PORT", "join the race of a 'chicane serve'"},
    {"password", 0, "TEXT", "that server's; or set CHICANE_PASSWORD"},
    {"spectate", 0, NULL, "watch and record its race, with no car"},
    {0},
};

void connection_check_options(const arguments_t *arguments)
{
    static const char *const others[] = {"players", "resume", "at", "ghost", "keep-best", NULL};
    const bool connects = option_given(arguments, "connect");
    if (!connects)
        option_list_only_for(arguments, connection_options, "--connect");
    const char *settled = option_list_first_given(arguments, setup_options);
    if (connects && settled != NULL)
        usage_error("--%s cannot go with --connect: the server settles the race", settled);
    option_excludes(arguments, "connect", others);
    option_excludes(arguments, "spectate", (const char *[]){"gears", NULL});
    if (option_given(arguments, "spectate") &&
        driver_kind_of(driver_from_options(arguments)) > DRIVEN_BY_AI)
        usage_error("a spectator has no car to drive; to watch with no window, give --driver ai");
    if (connects)
        race_check_seat_options(arguments, 1);
}

const char *password_or_default(const char *given)
{
    const char *password = given != NULL ? given : getenv("CHICANE_PASSWORD");
    /* An unset variable in a script must not leave a server open. */
    if (given != NULL && *given == '\0')
        usage_error("--password is empty");
    if (password != NULL && strlen(password) > MAX_PASSWORD_BYTES)
        usage_error("the password is longer than the limit of %d bytes", MAX_PASSWORD_BYTES);
    return password != NULL && *password != '\0' ? password : NULL;
}
