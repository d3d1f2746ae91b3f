#include "cli/net/connection.h"

#include "cli/common/interrupt.h"
#include "cli/common/message.h"
#include "cli/common/progress.h"
#include "cli/net/password.h"
#include "cli/racing/setup_options.h"
#include "formats/io/memory.h"
#include "formats/protocol/identity.h"

#include <math.h>
#include <stdlib.h>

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
    for (const option_t *option = setup_options; connects && option->name != NULL; option++) {
        if (option_given(arguments, option->name))
            message_wrong_usage("--%s cannot go with --connect: the server settles the race",
                                option->name);
    }
    option_excludes(arguments, "connect", others);
    option_excludes(arguments, "spectate", (const char *[]){"gears", NULL});
    if (option_given(arguments, "spectate") &&
        driver_kind_of(driver_from_options(arguments)) > DRIVEN_BY_AI)
        message_wrong_usage(
            "a spectator has no car to drive; to watch with no window, give --driver ai");
    if (connects)
        setup_check_seat_options(arguments, 1);
}

connection_t *connection_open(const arguments_t *arguments, run_t *run, const char *path,
                              unsigned flags, fault_t *fault)
{
    const char *name = option_text(arguments, "name");
    const char *password = password_from_options(arguments);
    hello_t hello = {ROAD_PHYSICS_VERSION, STUNT_PHYSICS_VERSION,
                     option_given(arguments, "spectate"),
                     .shifts_by_hand = option_choice(arguments, "gears", gearbox_names, 0) != 0,
                     .driver_kind = driver_kind_of(run->driver)};
    snprintf(hello.name, sizeof hello.name, "%s", name != NULL ? name : "");
    link_t *link = link_call(option_text(arguments, "connect"), fault);
    if (link == NULL)
        return NULL;
    connection_t *connection = memory_zeroed(1, sizeof *connection);
    *connection = (connection_t){link,
                                 {link_mail(link), link_address(link), hello, run, path, flags,
                                  .fault = fault, .password = password},
                                 clock_seconds()};
    return connection;
}

void connection_close(connection_t *connection)
{
    if (connection == NULL)
        return;
    client_close(&connection->client);
    link_close(connection->link);
    free(connection);
}

static double time_now(const connection_t *connection)
{
    return (clock_seconds() - connection->start_s) * TICKS_PER_SECOND;
}

static void meet(void *context, int32_t peer, const char *address)
{
    (void)peer;
    (void)address;
    client_t *client = &((connection_t *)context)->client;
    fault_t fault = {0};
    if (!client->hello.is_spectator && !identity_load(&client->identity, &fault))
        message_say("this client could not rejoin after a restart: %s", fault.text);
    client_greet(client);
}

static void hear(void *context, int32_t peer, const uint8_t *data, size_t size)
{
    (void)peer;
    client_hear(&((connection_t *)context)->client, data, size, time_now(context));
}

static void part(void *context, int32_t peer)
{
    (void)peer;
    client_lose(&((connection_t *)context)->client);
}

void connection_listen(connection_t *connection, bool waits)
{
    const double next_s =
        connection->start_s + (floor(time_now(connection)) + 1) / TICKS_PER_SECOND;
    link_serve(connection->link, &(listener_t){connection, meet, hear, part}, waits ? next_s : 0);
    client_update(&connection->client, time_now(connection));
    connection->client.is_done |= interrupt_has_come();
}

void connection_report(connection_t *connection)
{
    client_report(&connection->client, time_now(connection));
    link_flush(connection->link);
}
