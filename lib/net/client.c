#include "lib/net/client.h"

#include "engine/math/fixed.h"
#include "engine/race/race.h"
#include "formats/protocol/packed_setup.h"

#include <math.h>
#include <string.h>

enum {
    REPORTED_TICKS = 12,             /* each input is sent about this many times */
    MARGIN_TICKS = 3,                /* so it is in time though the first few are lost */
    DELAY_WINDOW_TICKS = SECONDS(2), /* over which the worst delay is taken */
    SLEWING_TICKS = SECONDS(1) / 2,  /* a smaller error in time is made up unnoticed */
};

#define GIVE_UP(client, verdict, format, ...)                                           \
    (fault_set((client)->fault, verdict, "%s: " format, (client)->server, __VA_ARGS__), \
     (client)->is_done = true)

void client_on_connect(client_t *client)
{
    packet_t packet = {PACKET_GREETING, .greeting = {.version = PROTOCOL_VERSION}};
    memcpy(packet.greeting.public_key, channel_start(&client->channel, false), KEY_BYTES);
    transport_send(&client->transport, 0, NULL, &packet);
    client->is_greeted = true;
}

static const char *take_challenge(client_t *client, const challenge_t *challenge)
{
    if (challenge->needs_password && client->password == NULL) {
        GIVE_UP(client, VERDICT_ERROR, "refused: %s", "the race needs a password");
        return NULL;
    }
    if (!challenge->needs_password && client->password != NULL)
        client->transport.say(
            "%s has no password, so nothing proves that it is the server you meant",
            client->server);
    const secret_t password_hash =
        channel_hash_password(challenge->needs_password ? client->password : NULL, challenge->salt);
    if (!channel_agree(&client->channel, challenge->public_key, &password_hash))
        return "its key is not valid";
    client->has_keys = true;
    client->hello.proof = channel_sign(&client->channel, &client->identity, challenge->salt);
    transport_send(&client->transport, 0, &client->channel,
                   &(packet_t){PACKET_HELLO, .hello = client->hello});
    return NULL;
}

/* What has been recorded by then is valid, but is not the whole race. */
static verdict_t verdict_of_loss(const client_t *client)
{
    return client->stage >= CLIENT_HAS_SETUP ? VERDICT_INCOMPLETE : VERDICT_ERROR;
}

static const char *advice_on_loss(const client_t *client)
{
    return client->stage >= CLIENT_HAS_SETUP ? "; if the race goes on, connect again to rejoin"
                                             : "";
}

void client_on_disconnect(client_t *client)
{
    if (!client->is_done)
        GIVE_UP(client, verdict_of_loss(client), "the server has hung up%s",
                advice_on_loss(client));
}

static void take_refusal(client_t *client, const refusal_t *refusal)
{
    verdict_t verdict = VERDICT_ERROR;
    if (refusal->reason == REFUSED_VERSION)
        verdict = VERDICT_UNSUPPORTED;
    else if (refusal->reason == REFUSED_DESYNC)
        verdict = VERDICT_DIVERGED;
    else if (refusal->reason == REFUSED_SILENCE)
        verdict = verdict_of_loss(client);
    GIVE_UP(client, verdict, "refused: %s", refusal->text);
}

static void take_lobby(client_t *client, const lobby_t *lobby)
{
    client->lobby = *lobby;
    if (client->stage != CLIENT_CONNECTING)
        return;
    client->stage = CLIENT_WAITING;
    client->transport.say("joined %s; the race starts when all %d players are there",
                          client->server, (int)lobby->players);
}

static const char *take_chunk(client_t *client, const setup_chunk_t *chunk)
{
    race_session_t *session = client->session;
    if (client->stage >= CLIENT_HAS_SETUP || chunk->whole_size > MAX_PACKED_SETUP_BYTES ||
        client->packed_setup.size + chunk->size > chunk->whole_size)
        return "its setup is too long";
    bytes_add(&client->packed_setup, chunk->bytes, chunk->size);
    if (client->packed_setup.size < chunk->whole_size)
        return NULL;
    client->is_done =
        !packed_setup_read(&session->setup, &client->packed_setup, client->server, client->fault);
    if (!client->is_done && chunk->car >= session->setup.event.players)
        return "it gives a car that the race lacks";
    session->setup.has_owner = chunk->car != SPECTATOR;
    session->setup.own_car = max32(chunk->car, 0);
    client->is_done = client->is_done || !race_session_begin(session, client->fault);
    if (client->is_done)
        return NULL;
    client->prediction = (prediction_t){&session->setup, .car = chunk->car};
    prediction_correct(&client->prediction, &session->state);
    client->stage = CLIENT_HAS_SETUP;
    if (chunk->car != SPECTATOR)
        client->transport.say("driving car %d, as %s", (int)chunk->car,
                              session->setup.entrants[chunk->car].driver);
    return NULL;
}

/* One that starts past a gap is no use; history will fill that. */
static const char *take_inputs(client_t *client, const input_block_t *block)
{
    race_session_t *session = client->session;
    const ticks_t *tick = &session->state.race.tick;
    if (client->stage < CLIENT_HAS_SETUP || block->cars != session->setup.event.cars)
        return "its inputs are for other cars";
    while (*tick >= block->first_tick && *tick < block->first_tick + block->ticks &&
           !race_session_is_over(session) && !client->is_done) {
        input_t inputs[MAX_CARS];
        for (int32_t car = 0; car < block->cars; car++)
            inputs[car] = input_block_get(block, *tick, car);
        prediction_confirm(&client->prediction, *tick, inputs);
        client->is_done = client->has_replay_failed =
            !race_session_step(session, inputs, 0, block->cars, client->fault);
    }
    return NULL;
}

/* A driver keeps ahead of the server's time; a spectator, level with what it receives. */
static void take_offset(client_t *client, const race_update_t *update, double now)
{
    const double offset = client->prediction.car != SPECTATOR
                              ? (double)update->offset + MARGIN_TICKS
                              : update->inputs.first_tick + update->inputs.ticks - now;
    if (client->stage == CLIENT_HAS_SETUP || now - client->offset_time >= DELAY_WINDOW_TICKS) {
        client->offsets[1] = client->stage == CLIENT_HAS_SETUP ? offset : client->offsets[0];
        client->offsets[0] = offset;
        client->offset_time = now;
    }
    client->offsets[0] = fmax(client->offsets[0], offset);
    client->stage = CLIENT_RACING;
}

static const char *take_packet(client_t *client, const packet_t *packet, double now)
{
    const char *problem = NULL;
    switch (packet->kind) {
    case PACKET_REFUSAL:
        take_refusal(client, &packet->refusal);
        return NULL;
    case PACKET_LOBBY:
        take_lobby(client, &packet->lobby);
        return NULL;
    case PACKET_SETUP:
        return take_chunk(client, &packet->chunk);
    case PACKET_UPDATE:
        problem = take_inputs(client, &packet->update.inputs);
        if (problem == NULL)
            take_offset(client, &packet->update, now);
        return problem;
    case PACKET_HISTORY:
        return take_inputs(client, &packet->history);
    case PACKET_END:
        client->has_ending = true;
        client->ending = packet->ending;
        return client->stage < CLIENT_HAS_SETUP ? "it is out of turn" : NULL;
    default:
        return "it is out of turn";
    }
}

static void check_ending(client_t *client)
{
    const race_session_t *session = client->session;
    const ticks_t tick = session->state.race.tick;
    if (!client->has_ending || (tick < client->ending.tick && !race_is_over(&session->state)))
        return;
    client->is_done = true;
    if (tick != client->ending.tick ||
        session->recorder.summary.state_hash != client->ending.state_hash)
        GIVE_UP(client, VERDICT_DIVERGED,
                "a desync: by tick %d this client's state is not the server's", (int)tick);
    else if (client->ending.failure[0] != '\0' && !race_is_over(&session->state))
        GIVE_UP(client, VERDICT_INCOMPLETE,
                "the race was cut short, since the server cannot keep its replay: %s",
                client->ending.failure);
    else if (client->ending.failure[0] != '\0')
        client->transport.say("the race is whole, but the server could not keep its replay: %s",
                              client->ending.failure);
    else if (!race_is_over(&session->state))
        client->transport.say("the server has stopped the race");
}

/* Until the server has proved itself, it may challenge or refuse, and nothing else. */
static const char *take_plaintext(client_t *client, const uint8_t *data, size_t size)
{
    packet_t packet;
    const char *problem = packet_read(&packet, data, size);
    if (problem == NULL && packet.kind == PACKET_REFUSAL)
        take_refusal(client, &packet.refusal);
    else if (problem == NULL && !client->has_keys)
        problem = packet.kind == PACKET_CHALLENGE ? take_challenge(client, &packet.challenge)
                                                  : "it is out of turn";
    return client->has_keys ? NULL : problem;
}

void client_on_receive(client_t *client, const uint8_t *data, size_t size, double now)
{
    if (client->is_done)
        return;
    bytes_t plain = {0};
    const char *problem = NULL;
    if (client->has_keys && channel_decrypt(&client->channel, &plain, data, size)) {
        packet_t packet;
        client->is_authenticated = true;
        client->received_time = now;
        problem = packet_read(&packet, plain.data, plain.size);
        if (problem == NULL)
            problem = take_packet(client, &packet, now);
    } else if (!client->is_authenticated) {
        client->received_time = client->has_keys ? client->received_time : now;
        problem = take_plaintext(client, data, size);
    }
    bytes_free(&plain);
    if (problem != NULL)
        GIVE_UP(client, VERDICT_ERROR, "a malformed packet: %s", problem);
    else if (!client->is_done)
        check_ending(client);
}

static void keep_time(client_t *client, double now)
{
    const double elapsed = now - client->updated_time;
    const double wanted = now + fmax(client->offsets[0], client->offsets[1]);
    const double error = wanted - (client->position + elapsed);
    if (fabs(error) < SLEWING_TICKS)
        client->position += elapsed * (1 + fmin(fmax(error / SLEWING_TICKS, -0.1), 0.1));
    else
        client->position = fmax(client->position, wanted);
}

void client_update(client_t *client, double now)
{
    if (!client->is_done && now - client->received_time > SILENCE_TICKS)
        GIVE_UP(client, verdict_of_loss(client), "%s for %d seconds%s",
                client->is_greeted ? "nothing came from the server" : "no server has answered",
                SILENCE_TICKS / TICKS_PER_SECOND, advice_on_loss(client));
    if (client->stage == CLIENT_RACING)
        keep_time(client, now);
    if (client->stage >= CLIENT_HAS_SETUP) {
        prediction_correct(&client->prediction, &client->session->state);
        client->is_done |= client->session->state.race.tick >= client->session->last_tick;
    }
    client->updated_time = now;
}

bool client_is_due(const client_t *client)
{
    return client->stage == CLIENT_RACING && !client->is_done && !client->has_ending &&
           client->prediction.end_tick <= client->position &&
           client->position < client->session->state.race.tick + MAX_LEAD_TICKS;
}

void client_send_report(client_t *client, double now)
{
    const prediction_t *prediction = &client->prediction;
    const race_session_t *session = client->session;
    const int32_t clock = (int32_t)now;
    const bool has_setup = client->stage >= CLIENT_HAS_SETUP;
    if (!client->has_keys || client->is_done ||
        clock < client->reported_clock + (has_setup ? 1 : HEARTBEAT_TICKS))
        return;
    client->reported_clock = clock;
    if (!has_setup) {
        transport_send(&client->transport, 0, &client->channel,
                       &(packet_t){.kind = PACKET_WAITING});
        return;
    }
    const ticks_t first_tick =
        prediction->car == SPECTATOR
            ? prediction->end_tick
            : max32(prediction->end_tick - REPORTED_TICKS, prediction->first_tick);
    bytes_t inputs = {0};
    for (ticks_t tick = first_tick; tick < prediction->end_tick; tick++)
        input_block_add(&inputs, &prediction->own[tick % MAX_LEAD_TICKS]);
    transport_send(
        &client->transport, 0, &client->channel,
        &(packet_t){PACKET_REPORT,
                    .report = {clock,
                               session->state.race.tick,
                               (uint32_t)session->recorder.summary.state_hash,
                               {first_tick, prediction->end_tick - first_tick, 1, inputs.data}}});
    bytes_free(&inputs);
}

void client_close(client_t *client)
{
    if (client->stage >= CLIENT_HAS_SETUP)
        race_session_end(client->session, !client->has_replay_failed, client->fault);
    bytes_free(&client->packed_setup);
}
