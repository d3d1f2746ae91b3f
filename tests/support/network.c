#include "tests/support/network.h"

#include "engine/math/random.h"
#include "formats/io/memory.h"
#include "formats/track/track_memory.h"
#include "tests/support/fixture.h"

#include <stdlib.h>

static void capture(network_t *network, int32_t peer, bool is_for_referee, const bytes_t *bytes)
{
    bytes_t *heard = &network->members[peer].captured[is_for_referee];
    bytes_add_number(heard, bytes->size, 4);
    bytes_add(heard, bytes->data, bytes->size);
}

/* A reliable packet that is lost comes a round trip later, and holds up those behind it. */
static void post(network_t *network, int32_t peer, bool is_for_referee, const bytes_t *bytes,
                 bool is_reliable)
{
    capture(network, peer, is_for_referee, bytes);
    int64_t *reliable_tick = &network->members[peer].reliable_ticks[is_for_referee];
    const int32_t jitter = network->jitter_ticks;
    datagram_t datagram = {network->referee.clock_tick + network->delay_ticks - jitter +
                               random_below(&network->random, 2 * jitter + 1),
                           peer, .is_for_referee = is_for_referee};
    while (random_below(&network->random, 100) < network->loss_percent) {
        if (!is_reliable)
            return;
        datagram.clock_tick += 2 * network->delay_ticks + 1;
    }
    if (is_reliable)
        datagram.clock_tick = *reliable_tick =
            datagram.clock_tick > *reliable_tick ? datagram.clock_tick : *reliable_tick;
    bytes_add(&datagram.bytes, bytes->data, bytes->size);
    network->datagrams = memory_grow(network->datagrams, &network->datagram_capacity,
                                     network->datagram_count + 1, sizeof datagram);
    network->datagrams[network->datagram_count++] = datagram;
}

static void send_to_member(void *network, int32_t peer, const bytes_t *bytes, bool is_reliable)
{
    post(network, peer, false, bytes, is_reliable);
}

static void send_to_referee(void *context, int32_t peer, const bytes_t *bytes, bool is_reliable)
{
    const test_client_t *member = context;
    ck_assert_int_eq(peer, 0);
    post(member->network, (int32_t)(member - member->network->members), true, bytes, is_reliable);
}

static void disconnect(void *network, int32_t peer)
{
    client_on_disconnect(&((network_t *)network)->members[peer].client);
}

static void keep_quiet(const char *format, ...)
{
    (void)format;
}

network_t *network_open(const char *track_yaml, event_t event, const char *password)
{
    network_t *network = memory_zeroed(1, sizeof *network);
    fixture_t *race = fixture_start(track_yaml, event);
    network->random = 1;
    network->session = (race_session_t){.setup = race->setup,
                                        .settings = {.driver = DRIVER_AI, .is_lean = true},
                                        .last_tick = MAX_SERVED_TICKS};
    free(race);
    network->referee = (referee_t){{network, send_to_member, disconnect, keep_quiet},
                                   &network->session,
                                   .password = password,
                                   .cut_off = SECONDS(120),
                                   .fault = &network->fault};
    referee_start(&network->referee);
    return network;
}

void network_close(network_t *network)
{
    referee_stop(&network->referee);
    for (test_client_t *member = network->members;
         member < network->members + network->member_count; member++) {
        client_close(&member->client);
        race_session_free(&member->session);
        bytes_free(&member->given);
        bytes_free(&member->captured[0]);
        bytes_free(&member->captured[1]);
    }
    while (network->datagram_count > 0)
        bytes_free(&network->datagrams[--network->datagram_count].bytes);
    free(network->datagrams);
    referee_free(&network->referee);
    race_session_free(&network->session);
    free(network);
}

test_client_t *network_join(network_t *network, const char *name)
{
    test_client_t *member = &network->members[network->member_count];
    *member = (test_client_t){
        network,
        {{member, send_to_referee, NULL, keep_quiet},
         "the server",
         {ROAD_PHYSICS_VERSION, .stunt_physics = STUNT_PHYSICS_VERSION},
         &member->session,
         .fault = &member->fault},
        {.settings = {.driver = DRIVER_AI, .is_lean = true}, .last_tick = MAX_TICKS},
        .start_tick = network->referee.clock_tick};
    snprintf(member->client.hello.name, sizeof member->client.hello.name, "%s", name);
    referee_on_connect(&network->referee, network->member_count++, name);
    return member;
}

void network_inject(network_t *network, const test_client_t *member, const void *data, size_t size)
{
    referee_on_receive(&network->referee, (int32_t)(member - network->members), data, size);
}

void network_inject_encrypted(network_t *network, test_client_t *member, const bytes_t *packet)
{
    bytes_t encrypted = {0};
    channel_encrypt(&member->client.channel, &encrypted, packet, false);
    network_inject(network, member, encrypted.data, encrypted.size);
    bytes_free(&encrypted);
}

static double time_of(const test_client_t *member)
{
    return (double)(member->network->referee.clock_tick - member->start_tick);
}

static void deliver(network_t *network)
{
    size_t kept = 0;
    /* The referee may answer meanwhile, so the list can grow and move. */
    for (size_t i = 0; i < network->datagram_count; i++) {
        datagram_t datagram = network->datagrams[i];
        test_client_t *member = &network->members[datagram.peer];
        if (datagram.clock_tick > network->referee.clock_tick) {
            network->datagrams[kept++] = datagram;
            continue;
        }
        if (datagram.is_for_referee)
            network_inject(network, member, datagram.bytes.data, datagram.bytes.size);
        else if (!member->is_dead)
            client_on_receive(&member->client, datagram.bytes.data, datagram.bytes.size,
                              time_of(member));
        bytes_free(&datagram.bytes);
    }
    network->datagram_count = kept;
}

static void drive(test_client_t *member)
{
    client_t *client = &member->client;
    prediction_t *prediction = &client->prediction;
    if (!client->is_greeted)
        client_on_connect(client);
    member->rollbacks += prediction->is_mispredicted;
    client_update(client, time_of(member));
    while (client_is_due(client)) {
        const input_t input = prediction->car != SPECTATOR
                                  ? ai_drive(&member->session.ais[prediction->car],
                                             &member->session.setup, &prediction->state)
                                  : (input_t){0};
        while (member->given.size <= (size_t)prediction->end_tick * sizeof input)
            bytes_add(&member->given, &input, sizeof input);
        prediction_step(prediction, &input);
    }
    client_send_report(client, time_of(member));
    if (client->is_done) {
        member->is_dead = true;
        referee_on_disconnect(&member->network->referee,
                              (int32_t)(member - member->network->members));
    }
}

void network_run(network_t *network, int64_t ticks)
{
    for (; ticks > 0 && network->referee.phase != PHASE_CLOSED; ticks--) {
        referee_tick(&network->referee);
        deliver(network);
        for (int32_t i = 0; i < network->member_count; i++) {
            if (!network->members[i].is_dead)
                drive(&network->members[i]);
        }
    }
}
