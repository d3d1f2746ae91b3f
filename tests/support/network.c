#include "tests/unit/network.h"

#include "engine/math/random.h"
#include "formats/content/track_file.h"
#include "formats/io/memory.h"
#include "tests/unit/fixture.h"

#include <stdlib.h>

static void tap(network_t *network, int32_t peer, bool is_for_referee, const bytes_t *bytes)
{
    bytes_t *heard = &network->members[peer].overheard[is_for_referee];
    bytes_add_number(heard, bytes->size, 4);
    bytes_add(heard, bytes->data, bytes->size);
}

/* A reliable packet that is lost comes a round trip later, and holds up those behind it. */
static void post(network_t *network, int32_t peer, bool is_for_referee, const bytes_t *bytes,
                 bool is_reliable)
{
    tap(network, peer, is_for_referee, bytes);
    int64_t *reliable_beat = &network->members[peer].reliable_beats[is_for_referee];
    const int32_t jitter = network->jitter_ticks;
    letter_t letter = {network->referee.beat + network->delay_ticks - jitter +
                           random_below(&network->random, 2 * jitter + 1),
                       peer, .is_for_referee = is_for_referee};
    while (random_below(&network->random, 100) < network->loss_percent) {
        if (!is_reliable)
            return;
        letter.beat += 2 * network->delay_ticks + 1;
    }
    if (is_reliable)
        letter.beat = *reliable_beat = letter.beat > *reliable_beat ? letter.beat : *reliable_beat;
    bytes_add(&letter.bytes, bytes->data, bytes->size);
    network->letters = memory_grow(network->letters, &network->letter_capacity,
                                   network->letter_count + 1, sizeof letter);
    network->letters[network->letter_count++] = letter;
}

static void send_to_member(void *network, int32_t peer, const bytes_t *bytes, bool is_reliable)
{
    post(network, peer, false, bytes, is_reliable);
}

static void send_to_referee(void *context, int32_t peer, const bytes_t *bytes, bool is_reliable)
{
    const member_t *member = context;
    ck_assert_int_eq(peer, 0);
    post(member->network, (int32_t)(member - member->network->members), true, bytes, is_reliable);
}

static void hang_up(void *network, int32_t peer)
{
    client_lose(&((network_t *)network)->members[peer].client);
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
    network->run = (run_t){.setup = race->setup,
                           .driver = DRIVER_AI,
                           .last_tick = MAX_SERVED_TICKS,
                           .is_lean = true,
                           .is_quiet = true};
    free(race);
    network->referee = (referee_t){{network, send_to_member, hang_up, keep_quiet},
                                   &network->run,
                                   .password = password,
                                   .cut_off = SECONDS(120),
                                   .fault = &network->fault};
    referee_start(&network->referee);
    return network;
}

void network_close(network_t *network)
{
    referee_stop(&network->referee);
    for (member_t *member = network->members; member < network->members + network->member_count;
         member++) {
        client_close(&member->client);
        run_free(&member->run);
        bytes_free(&member->given);
        bytes_free(&member->overheard[0]);
        bytes_free(&member->overheard[1]);
    }
    while (network->letter_count > 0)
        bytes_free(&network->letters[--network->letter_count].bytes);
    free(network->letters);
    referee_free(&network->referee);
    run_free(&network->run);
    free(network);
}

member_t *network_join(network_t *network, const char *name)
{
    member_t *member = &network->members[network->member_count];
    *member =
        (member_t){network,
                   {{member, send_to_referee, NULL, keep_quiet},
                    "the server",
                    {ROAD_PHYSICS_VERSION, .stunt_physics = STUNT_PHYSICS_VERSION},
                    &member->run,
                    .fault = &member->fault},
                   {.driver = DRIVER_AI, .last_tick = MAX_TICKS, .is_lean = true, .is_quiet = true},
                   .start_beat = network->referee.beat};
    snprintf(member->client.hello.name, sizeof member->client.hello.name, "%s", name);
    referee_meet(&network->referee, network->member_count++, name);
    return member;
}

void network_inject(network_t *network, const member_t *member, const void *data, size_t size)
{
    referee_hear(&network->referee, (int32_t)(member - network->members), data, size);
}

void network_inject_sealed(network_t *network, member_t *member, const bytes_t *packet)
{
    bytes_t sealed = {0};
    channel_seal(&member->client.channel, &sealed, packet, false);
    network_inject(network, member, sealed.data, sealed.size);
    bytes_free(&sealed);
}

static double time_of(const member_t *member)
{
    return (double)(member->network->referee.beat - member->start_beat);
}

static void deliver(network_t *network)
{
    size_t kept = 0;
    /* The referee may answer meanwhile, so the list can grow and move. */
    for (size_t i = 0; i < network->letter_count; i++) {
        letter_t letter = network->letters[i];
        member_t *member = &network->members[letter.peer];
        if (letter.beat > network->referee.beat) {
            network->letters[kept++] = letter;
            continue;
        }
        if (letter.is_for_referee)
            network_inject(network, member, letter.bytes.data, letter.bytes.size);
        else if (!member->is_dead)
            client_hear(&member->client, letter.bytes.data, letter.bytes.size, time_of(member));
        bytes_free(&letter.bytes);
    }
    network->letter_count = kept;
}

static void drive(member_t *member)
{
    client_t *client = &member->client;
    forecast_t *forecast = &client->forecast;
    if (!client->is_greeted)
        client_greet(client);
    member->rollbacks += forecast->is_wrong;
    client_update(client, time_of(member));
    while (client_is_due(client)) {
        const input_t input =
            forecast->car != SPECTATOR
                ? ai_drive(&member->run.ais[forecast->car], &member->run.setup, &forecast->state)
                : (input_t){0};
        while (member->given.size <= (size_t)forecast->end_tick * sizeof input)
            bytes_add(&member->given, &input, sizeof input);
        forecast_step(forecast, &input);
    }
    client_report(client, time_of(member));
    if (client->is_done) {
        member->is_dead = true;
        referee_part(&member->network->referee, (int32_t)(member - member->network->members));
    }
}

void network_run(network_t *network, int64_t beats)
{
    for (; beats > 0 && network->referee.phase != PHASE_CLOSED; beats--) {
        referee_beat(&network->referee);
        deliver(network);
        for (int32_t i = 0; i < network->member_count; i++) {
            if (!network->members[i].is_dead)
                drive(&network->members[i]);
        }
    }
}
