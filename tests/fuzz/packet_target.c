/* What a peer sends. After a byte that says whether the greetings are over come packets, each with
 * its length in two bytes. A referee and a client both hear them. */
#include "cli/net/client.h"
#include "cli/net/referee.h"
#include "formats/content/builtin.h"
#include "formats/content/car_file.h"
#include "formats/content/track_file.h"
#include "formats/io/memory.h"
#include "tests/fuzz/harness.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    run_t served, joined;
    referee_t referee;
    client_t client;
    fault_t fault;
} bench_t;

static void check_sent(void *context, int32_t peer, const packet_t *packet)
{
    bytes_t bytes = {0};
    packet_t again;
    packet_write(&bytes, packet);
    harness_insist(packet_read(&again, bytes.data, bytes.size) == NULL, "what is sent can be read");
    bytes_free(&bytes);
    (void)context;
    (void)peer;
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
    bytes_t bytes = {0};
    packet_write(&bytes,
                 &(packet_t){PACKET_HELLO,
                             .hello = {PROTOCOL_VERSION, .road_physics = ROAD_PHYSICS_VERSION}});
    referee_hear(&bench->referee, 0, bytes.data, bytes.size);
    referee_beat(&bench->referee);
    const bytes_t *briefing = &bench->referee.briefing;
    bytes.size = 0;
    packet_write(&bytes, &(packet_t){PACKET_SETUP,
                                     .piece = {0, briefing->size, briefing->size, briefing->data}});
    client_hear(&bench->client, bytes.data, bytes.size, 0);
    harness_insist(bench->client.stage == CLIENT_BRIEFED, "the client has the setup");
    bytes_free(&bytes);
}

static void hear(bench_t *bench, const uint8_t *data, size_t size)
{
    const double now = (double)bench->referee.beat;
    packet_t packet;
    bytes_t bytes = {0};
    if (packet_read(&packet, data, size) == NULL &&
        (packet.kind != PACKET_HELLO || packet.hello.version == PROTOCOL_VERSION)) {
        packet_write(&bytes, &packet);
        harness_insist(bytes.size == size && memcmp(bytes.data, data, size) == 0,
                       "a packet has one spelling");
    }
    bytes_free(&bytes);
    referee_hear(&bench->referee, 0, data, size);
    referee_beat(&bench->referee);
    client_hear(&bench->client, data, size, now);
    client_update(&bench->client, now);
    while (client_is_due(&bench->client))
        forecast_step(&bench->client.forecast, &(input_t){.throttle = PEDAL_MAX});
    client_report(&bench->client, now);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const mail_t mail = {NULL, check_sent, ignore_peer, keep_quiet};
    bench_t *bench = memory_zeroed(1, sizeof *bench);
    cursor_t cursor = {data, size, false};
    bench->joined =
        (run_t){.driver = DRIVER_AI, .last_tick = SECONDS(20), .is_lean = true, .is_quiet = true};
    bench->served = bench->joined;
    bench->served.setup = *small_setup();
    bench->referee = (referee_t){mail, &bench->served, .fault = &bench->fault};
    bench->client = (client_t){mail, "server", .run = &bench->joined, .fault = &bench->fault,
                               .is_greeted = true};
    referee_start(&bench->referee);
    referee_meet(&bench->referee, 0, "peer");
    if (cursor_number(&cursor, 1) % 2 != 0)
        shake_hands(bench);
    while (cursor.left > 0 && !cursor.failed) {
        const size_t length = (size_t)cursor_number(&cursor, 2);
        const uint8_t *bytes = cursor_take(&cursor, length);
        if (bytes != NULL)
            hear(bench, bytes, length);
    }
    referee_stop(&bench->referee);
    referee_free(&bench->referee);
    client_close(&bench->client);
    run_free(&bench->joined);
    free(bench);
    return 0;
}
