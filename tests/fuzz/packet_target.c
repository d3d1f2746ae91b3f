/* What a peer sends. After a byte that says whether the greetings are over come packets, each with
 * its length in two bytes. A referee and a client both receive them, encrypted if so. */
#include "engine/race/race.h"
#include "formats/builtin/builtin.h"
#include "formats/car/car_file.h"
#include "formats/io/memory.h"
#include "formats/track_loader/track_file.h"
#include "lib/net/client.h"
#include "lib/net/referee.h"
#include "tests/fuzz/harness.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    race_session_t served, joined;
    referee_t referee;
    client_t client;
    fault_t fault;
    bool is_wired;      /* the client's packets reach the referee */
    bytes_t for_client; /* the last that it sent */
} bench_t;

static void send_to_client(void *context, int32_t peer, const bytes_t *bytes, bool is_reliable)
{
    bench_t *bench = context;
    harness_insist(bytes->size <= MAX_PACKET_BYTES, "what is sent fits a packet");
    bench->for_client.size = 0;
    bytes_add(&bench->for_client, bytes->data, bytes->size);
    (void)peer;
    (void)is_reliable;
}

static void send_to_referee(void *context, int32_t peer, const bytes_t *bytes, bool is_reliable)
{
    bench_t *bench = context;
    if (bench->is_wired)
        referee_on_receive(&bench->referee, peer, bytes->data, bytes->size);
    (void)is_reliable;
}

static void ignore_peer(void *context, int32_t peer)
{
    (void)context;
    (void)peer;
}

static void keep_quiet(const char *format, ...)
{
    (void)format;
}

static const setup_t *small_setup(void)
{
    static const char track[] = "{name: T, stages: {name: A, road: {left: 96}}}";
    static setup_t setup = {.event = {.simulation = SIMULATION_ROAD,
                                      .physics = ROAD_PHYSICS_VERSION,
                                      .cars = 2,
                                      .players = 1}};
    if (setup.track.words == NULL) {
        track_file_load(&setup.track, harness_file(track, strlen(track)), &(fault_t){0});
        car_file_load(&setup.entrants[0], DEFAULT_CAR, &(fault_t){0});
        setup.entrants[1] = setup.entrants[0];
        harness_insist(setup_prepare(&setup) == NULL, "the setup is sound");
    }
    return &setup;
}

/* No fuzzer could guess its way through a greeting and a setup. */
static void shake_hands(bench_t *bench)
{
    bench->is_wired = true;
    client_on_connect(&bench->client);
    client_on_receive(&bench->client, bench->for_client.data, bench->for_client.size, 0);
    referee_tick(&bench->referee);
    client_on_receive(&bench->client, bench->for_client.data, bench->for_client.size, 0);
    harness_insist(bench->client.stage == CLIENT_HAS_SETUP, "the client has the setup");
    bench->is_wired = false;
}

static bytes_t as_sent_by(const bench_t *bench, channel_t *channel, const uint8_t *data,
                          size_t size)
{
    bytes_t plain = {0};
    bytes_t encrypted = {0};
    bytes_add(&plain, data, size);
    if (!bench->client.is_authenticated)
        return plain;
    channel_encrypt(channel, &encrypted, &plain, false);
    bytes_free(&plain);
    return encrypted;
}

static void deliver(bench_t *bench, const uint8_t *data, size_t size)
{
    const double now = (double)bench->referee.clock_tick;
    packet_t packet;
    bytes_t bytes = {0};
    if (packet_read(&packet, data, size) == NULL &&
        (packet.kind != PACKET_GREETING || packet.greeting.version == PROTOCOL_VERSION)) {
        packet_write(&bytes, &packet);
        harness_insist(bytes.size == size && memcmp(bytes.data, data, size) == 0,
                       "a packet has one spelling");
    }
    bytes_free(&bytes);
    bytes = as_sent_by(bench, &bench->client.channel, data, size);
    referee_on_receive(&bench->referee, 0, bytes.data, bytes.size);
    bytes_free(&bytes);
    referee_tick(&bench->referee);
    bytes = as_sent_by(bench, &bench->referee.remotes[0].channel, data, size);
    client_on_receive(&bench->client, bytes.data, bytes.size, now);
    bytes_free(&bytes);
    client_update(&bench->client, now);
    while (client_is_due(&bench->client))
        prediction_step(&bench->client.prediction, &(input_t){.throttle = PEDAL_MAX});
    client_send_report(&bench->client, now);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bench_t *bench = memory_zeroed(1, sizeof *bench);
    cursor_t cursor = {data, size, false};
    bench->joined = (race_session_t){.settings = {.driver = DRIVER_AI, .is_lean = true},
                                     .last_tick = SECONDS(20)};
    bench->served = bench->joined;
    bench->served.setup = *small_setup();
    bench->referee = (referee_t){
        {bench, send_to_client, ignore_peer, keep_quiet}, &bench->served, .fault = &bench->fault};
    bench->client = (client_t){{bench, send_to_referee, ignore_peer, keep_quiet},
                               "server",
                               {.road_physics = ROAD_PHYSICS_VERSION},
                               &bench->joined,
                               .fault = &bench->fault};
    referee_start(&bench->referee);
    referee_on_connect(&bench->referee, 0, "peer");
    if (cursor_number(&cursor, 1) % 2 != 0)
        shake_hands(bench);
    else
        client_on_connect(&bench->client);
    while (cursor.left > 0 && !cursor.failed) {
        const size_t length = (size_t)cursor_number(&cursor, 2);
        const uint8_t *bytes = cursor_take(&cursor, length);
        if (bytes != NULL)
            deliver(bench, bytes, length);
    }
    referee_stop(&bench->referee);
    referee_free(&bench->referee);
    client_close(&bench->client);
    race_session_free(&bench->joined);
    bytes_free(&bench->for_client);
    free(bench);
    return 0;
}
