#include "cli/net/client.h"

#include "engine/math/fixed.h"
#include "engine/race/race.h"
#include "formats/protocol/briefing.h"

#include <math.h>
#include <string.h>

enum {
    REPORTED_TICKS = 12,            /* each input is sent about this many times */
    MARGIN_TICKS = 3,               /* so it is in time though the first few are lost */
    SPELL_TICKS = SECONDS(2),       /* over which the worst delay is taken */
    SLEWING_TICKS = SECONDS(1) / 2, /* a smaller error in time is made up unnoticed */
};

#define GIVE_UP(client, verdict, format, ...)                                           \
    (fault_set((client)->fault, verdict, "%s: " format, (client)->server, __VA_ARGS__), \
     (client)->is_done = true)

void client_greet(client_t *client)
{
    packet_t packet = {PACKET_GREETING, .greeting = {.version = PROTOCOL_VERSION}};
    memcpy(packet.greeting.public_key, channel_start(&client->channel, false), KEY_BYTES);
    mail_send(&client->mail, 0, NULL, &packet);
    client->is_greeted = true;
}

static const char *take_challenge(client_t *client, const challenge_t *challenge)
{
    if (challenge->needs_password && client->password == NULL) {
        GIVE_UP(client, VERDICT_ERROR, "refused: %s", "the race needs a password");
        return NULL;
    }
    if (!challenge->needs_password && client->password != NULL)
        client->mail.say("%s has no password, so nothing proves that it is the server you meant",
                         client->server);
    const secret_t password_hash =
        channel_hash_password(challenge->needs_password ? client->password : NULL, challenge->salt);
    if (!channel_agree(&client->channel, challenge->public_key, &password_hash))
        return "its key is not valid";
    client->has_keys = true;
    client->hello.proof = channel_sign(&client->channel, &client->identity, challenge->salt);
    mail_send(&client->mail, 0, &client->channel,
              &(packet_t){PACKET_HELLO, .hello = client->hello});
    return NULL;
}

/* What has been recorded by then is sound, but is not the whole race. */
static verdict_t verdict_of_loss(const client_t *client)
{
    return client->stage >= CLIENT_BRIEFED ? VERDICT_INCOMPLETE : VERDICT_ERROR;
}

static const char *advice_on_loss(const client_t *client)
{
    return client->stage >= CLIENT_BRIEFED ? "; if the race goes on, connect again to rejoin" : "";
}

void client_lose(client_t *client)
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
    if (client->stage != CLIENT_CALLING)
        return;
    client->stage = CLIENT_WAITING;
    client->mail.say("joined %s; the race starts when all %d players are there", client->server,
                     (int)lobby->players);
}

static const char *take_piece(client_t *client, const piece_t *piece)
{
    run_t *run = client->run;
    if (client->stage >= CLIENT_BRIEFED || piece->whole_size > MAX_BRIEFING_BYTES ||
        client->briefing.size + piece->size > piece->whole_size)
        return "its setup is too long";
    bytes_add(&client->briefing, piece->bytes, piece->size);
    if (client->briefing.size < piece->whole_size)
        return NULL;
    client->is_done = !briefing_read(&run->setup, &client->briefing, client->server, client->fault);
    if (!client->is_done && piece->car >= run->setup.event.players)
        return "it gives a car that the race lacks";
    run->setup.has_owner = piece->car != SPECTATOR;
    run->setup.own_car = max32(piece->car, 0);
    client->is_done =
        client->is_done || !run_begin(run, client->path, client->flags, client->fault);
    if (client->is_done)
        return NULL;
    client->forecast = (forecast_t){&run->setup, .car = piece->car};
    forecast_correct(&client->forecast, &run->state);
    client->stage = CLIENT_BRIEFED;
    if (piece->car != SPECTATOR)
        client->mail.say("driving car %d, as %s", (int)piece->car,
                         run->setup.entrants[piece->car].driver);
    return NULL;
}

/* One that starts past a gap is no use; history will fill that. */
static const char *take_inputs(client_t *client, const strip_t *strip)
{
    run_t *run = client->run;
    const ticks_t *tick = &run->state.race.tick;
    if (client->stage < CLIENT_BRIEFED || strip->cars != run->setup.event.cars)
        return "its inputs are for other cars";
    while (*tick >= strip->first_tick && *tick < strip->first_tick + strip->ticks &&
           !run_is_over(run) && !client->is_done) {
        input_t inputs[MAX_CARS];
        for (int32_t car = 0; car < strip->cars; car++)
            inputs[car] = strip_input(strip, *tick, car);
        forecast_confirm(&client->forecast, *tick, inputs);
        client->is_done = client->is_unsound =
            !run_step(run, inputs, 0, strip->cars, client->fault);
    }
    return NULL;
}

/* A driver keeps ahead of the server's time; a spectator, level with what it hears. */
static void take_offset(client_t *client, const news_t *news, double now)
{
    const double offset = client->forecast.car != SPECTATOR
                              ? (double)news->offset + MARGIN_TICKS
                              : news->inputs.first_tick + news->inputs.ticks - now;
    if (client->stage == CLIENT_BRIEFED || now - client->offset_time >= SPELL_TICKS) {
        client->offsets[1] = client->stage == CLIENT_BRIEFED ? offset : client->offsets[0];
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
        return take_piece(client, &packet->piece);
    case PACKET_NEWS:
        problem = take_inputs(client, &packet->news.inputs);
        if (problem == NULL)
            take_offset(client, &packet->news, now);
        return problem;
    case PACKET_HISTORY:
        return take_inputs(client, &packet->history);
    case PACKET_END:
        client->has_ending = true;
        client->ending = packet->ending;
        return client->stage < CLIENT_BRIEFED ? "it is out of turn" : NULL;
    default:
        return "it is out of turn";
    }
}

static void check_ending(client_t *client)
{
    const run_t *run = client->run;
    const ticks_t tick = run->state.race.tick;
    if (!client->has_ending || (tick < client->ending.tick && !race_is_over(&run->state)))
        return;
    client->is_done = true;
    if (tick != client->ending.tick ||
        run->recorder.summary.state_hash != client->ending.state_hash)
        GIVE_UP(client, VERDICT_DIVERGED,
                "a desync: by tick %d this client's state is not the server's", (int)tick);
    else if (client->ending.failure[0] != '\0' && !race_is_over(&run->state))
        GIVE_UP(client, VERDICT_INCOMPLETE,
                "the race was cut short, since the server cannot keep its replay: %s",
                client->ending.failure);
    else if (client->ending.failure[0] != '\0')
        client->mail.say("the race is whole, but the server could not keep its replay: %s",
                         client->ending.failure);
    else if (!race_is_over(&run->state))
        client->mail.say("the server has stopped the race");
}

/* Until the server has proved itself, it may challenge or refuse, and nothing else. */
static const char *take_unsealed(client_t *client, const uint8_t *data, size_t size)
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

void client_hear(client_t *client, const uint8_t *data, size_t size, double now)
{
    if (client->is_done)
        return;
    bytes_t plain = {0};
    const char *problem = NULL;
    if (client->has_keys && channel_open(&client->channel, &plain, data, size)) {
        packet_t packet;
        client->is_authenticated = true;
        client->heard_time = now;
        problem = packet_read(&packet, plain.data, plain.size);
        if (problem == NULL)
            problem = take_packet(client, &packet, now);
    } else if (!client->is_authenticated) {
        client->heard_time = client->has_keys ? client->heard_time : now;
        problem = take_unsealed(client, data, size);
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
    if (!client->is_done && now - client->heard_time > SILENCE_TICKS)
        GIVE_UP(client, verdict_of_loss(client), "%s for %d seconds%s",
                client->is_greeted ? "nothing came from the server" : "no server has answered",
                SILENCE_TICKS / TICKS_PER_SECOND, advice_on_loss(client));
    if (client->stage == CLIENT_RACING)
        keep_time(client, now);
    if (client->stage >= CLIENT_BRIEFED) {
        forecast_correct(&client->forecast, &client->run->state);
        client->is_done |= client->run->state.race.tick >= client->run->last_tick;
    }
    client->updated_time = now;
}

bool client_is_due(const client_t *client)
{
    return client->stage == CLIENT_RACING && !client->is_done && !client->has_ending &&
           client->forecast.end_tick <= client->position &&
           client->position < client->run->state.race.tick + MAX_LEAD_TICKS;
}

void client_report(client_t *client, double now)
{
    const forecast_t *forecast = &client->forecast;
    const run_t *run = client->run;
    const int32_t clock = (int32_t)now;
    const bool is_briefed = client->stage >= CLIENT_BRIEFED;
    if (!client->has_keys || client->is_done ||
        clock < client->reported_clock + (is_briefed ? 1 : HEARTBEAT_TICKS))
        return;
    client->reported_clock = clock;
    if (!is_briefed) {
        mail_send(&client->mail, 0, &client->channel, &(packet_t){.kind = PACKET_WAITING});
        return;
    }
    const ticks_t first_tick =
        forecast->car == SPECTATOR
            ? forecast->end_tick
            : max32(forecast->end_tick - REPORTED_TICKS, forecast->first_tick);
    bytes_t inputs = {0};
    for (ticks_t tick = first_tick; tick < forecast->end_tick; tick++)
        strip_add_input(&inputs, &forecast->own[tick % MAX_LEAD_TICKS]);
    mail_send(&client->mail, 0, &client->channel,
              &(packet_t){PACKET_REPORT, .report = {clock,
                                                    run->state.race.tick,
                                                    (uint32_t)run->recorder.summary.state_hash,
                                                    {first_tick, forecast->end_tick - first_tick, 1,
                                                     inputs.data}}});
    bytes_free(&inputs);
}

void client_close(client_t *client)
{
    if (client->stage >= CLIENT_BRIEFED)
        run_end(client->run, client->path, !client->is_unsound, client->fault);
    bytes_free(&client->briefing);
}
