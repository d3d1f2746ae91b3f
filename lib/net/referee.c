#include "lib/net/referee.h"

#include "engine/math/fixed.h"
#include "engine/race/race.h"
#include "engine/race/tape_format.h"
#include "formats/protocol/packed_setup.h"
#include "lib/net/admission.h"

#include <string.h>

enum {
    HOLDING_TICKS = SECONDS(1) / 2, /* how long an input stands in for those that have not come */
    ABSENCE_TICKS = SECONDS(20),    /* how long the race goes on only for cars with no driver */
    SETUP_TIMEOUT_TICKS = SECONDS(30),
    CLOSING_TICKS = SECONDS(15),
    UPDATE_TICKS = 12,        /* each is sent this many times */
    BEHIND_TICKS = 45,        /* a client that confirms less than this may have missed them all */
    HISTORY_TICKS = 300,      /* in one packet */
    UNCONFIRMED_TICKS = 3600, /* of history on its way */
};

static void send_to(referee_t *referee, int32_t peer, const packet_t *packet)
{
    transport_send(&referee->transport, peer, &referee->remotes[peer].channel, packet);
}

static void set_phase(referee_t *referee, referee_phase_t phase)
{
    referee->phase = phase;
    referee->phase_tick = referee->clock_tick;
}

void referee_start(referee_t *referee)
{
    for (size_t car = 0; car < MAX_CARS; car++)
        referee->seats[car].peer = NOBODY;
    channel_fill_randomly(referee->salt, SALT_BYTES);
    referee->password_hash = channel_hash_password(referee->password, referee->salt);
}

void referee_free(referee_t *referee)
{
    bytes_free(&referee->packed_setup);
    bytes_free(&referee->inputs);
    bytes_free(&referee->checksums);
}

/* One that is late still stands in for the ticks to come, until there is a newer. */
static void take_inputs(referee_seat_t *seat, const input_block_t *inputs, ticks_t now)
{
    for (ticks_t tick = inputs->first_tick; tick < inputs->first_tick + inputs->ticks; tick++) {
        if (tick >= now)
            seat->pending[tick % MAX_LEAD_TICKS] =
                (dated_input_t){tick, input_block_get(inputs, tick, 0)};
        else if (tick > seat->held.tick)
            seat->held = (dated_input_t){tick, input_block_get(inputs, tick, 0)};
    }
}

static void take_report(referee_t *referee, int32_t peer, const input_report_t *report)
{
    remote_client_t *remote = &referee->remotes[peer];
    const ticks_t now = referee->session->state.race.tick;
    const ticks_t end_tick = report->inputs.first_tick + report->inputs.ticks;
    if (report->confirmed_tick > now || end_tick > report->confirmed_tick + MAX_LEAD_TICKS) {
        refuse_client(referee, peer, REFUSED_MALFORMED,
                      "a malformed packet: it tells of the future");
        return;
    }
    if (report->checksum !=
        tape_read_u32(&referee->checksums.data[4 * (size_t)report->confirmed_tick])) {
        refuse_client(referee, peer, REFUSED_DESYNC,
                      "a desync: by tick %d the client's state is not the server's. "
                      "'chicane diff' on their replays shows where they part",
                      (int)report->confirmed_tick);
        return;
    }
    remote->stage = REMOTE_READY;
    remote->confirmed_tick = max32(remote->confirmed_tick, report->confirmed_tick);
    remote->offset = now - report->clock;
    if (remote->car != SPECTATOR)
        take_inputs(&referee->seats[remote->car], &report->inputs, now);
}

void referee_on_receive(referee_t *referee, int32_t peer, const uint8_t *data, size_t size)
{
    bytes_t plain = {0};
    if (admission_filter_packet(referee, peer, &plain, data, size)) {
        packet_t packet;
        const char *problem = packet_read(&packet, plain.data, plain.size);
        if (problem == NULL && packet.kind == PACKET_REPORT &&
            referee->remotes[peer].stage >= REMOTE_SETUP_SENT)
            take_report(referee, peer, &packet.report);
        else if (problem != NULL || packet.kind != PACKET_WAITING)
            refuse_client(referee, peer, REFUSED_MALFORMED, "a malformed packet: %s",
                          problem != NULL ? problem : "it is out of turn");
    }
    bytes_free(&plain);
}

/* Without the server's paths, which are no client's business. */
static const char *cause_of(const fault_t *fault)
{
    const char *colon = strrchr(fault->text, ':');
    return colon != NULL && colon[1] == ' ' ? colon + 2 : fault->text;
}

static void keep_checksum(referee_t *referee)
{
    bytes_add_number(&referee->checksums, referee->session->recorder.summary.state_hash, 4);
}

static void close_race(referee_t *referee, bool is_intact)
{
    race_session_t *session = referee->session;
    referee->ending =
        (race_ending_t){session->state.race.tick, session->recorder.summary.state_hash, ""};
    if (!race_session_end(session, is_intact, referee->fault))
        snprintf(referee->ending.failure, sizeof referee->ending.failure, "%.200s",
                 cause_of(referee->fault));
    set_phase(referee, PHASE_CLOSING);
}

static void cancel_race(referee_t *referee)
{
    set_phase(referee, PHASE_CLOSING);
    for (int32_t peer = 0; peer < MAX_PEERS; peer++) {
        if (referee->remotes[peer].stage > REMOTE_REFUSED)
            refuse_client(referee, peer, REFUSED_CLOSING, "the race is called off%s%s",
                          referee->fault->verdict != VERDICT_OK
                              ? ", since the server cannot keep its replay: "
                              : "",
                          cause_of(referee->fault));
    }
}

void referee_stop(referee_t *referee)
{
    if (referee->phase == PHASE_LOBBY)
        cancel_race(referee);
    else if (referee->phase < PHASE_CLOSING)
        close_race(referee, true);
}

static void await_players(referee_t *referee)
{
    race_session_t *session = referee->session;
    for (int32_t car = 0; car < session->setup.event.players; car++) {
        if (!admission_seat_is_alive(referee, &referee->seats[car]))
            return;
    }
    admission_number_duplicate_names(referee);
    if (!race_session_begin(session, referee->fault)) {
        cancel_race(referee);
        return;
    }
    keep_checksum(referee);
    packed_setup_write(&referee->packed_setup, &session->setup);
    set_phase(referee, PHASE_SENDING_SETUP);
}

static void await_reports(referee_t *referee)
{
    for (int32_t car = 0; car < referee->session->setup.event.players; car++) {
        const int32_t peer = referee->seats[car].peer;
        if (peer != NOBODY && referee->remotes[peer].stage != REMOTE_READY &&
            referee->clock_tick - referee->phase_tick < SETUP_TIMEOUT_TICKS)
            return;
    }
    referee->transport.say("the race starts");
    set_phase(referee, PHASE_RACING);
}

/* The simulation would wait for ever for a car that has no driver, or a hopeless one. */
static bool has_waited_enough(const referee_t *referee)
{
    const state_t *state = &referee->session->state;
    const ticks_t now = state->race.tick;
    ticks_t end_tick = 0;
    for (int32_t car = 0; car < referee->session->setup.event.players; car++) {
        const timing_t *timing = &state->cars[car].timing;
        if (timing->status == STATUS_FINISHED && now - timing->done_tick >= referee->cut_off)
            return state->race.end_tick == 0;
        end_tick = max32(end_tick, timing->status != STATUS_RACING
                                       ? timing->done_tick + PULL_UP_TICKS
                                       : referee->seats[car].held.tick + ABSENCE_TICKS);
    }
    return state->race.end_tick == 0 && now >= end_tick;
}

static void step_race(referee_t *referee)
{
    race_session_t *session = referee->session;
    const ticks_t now = session->state.race.tick;
    input_t inputs[MAX_CARS] = {{0}};
    if (race_session_is_over(session) || has_waited_enough(referee)) {
        close_race(referee, true);
        return;
    }
    for (int32_t car = 0; car < session->setup.event.players; car++) {
        referee_seat_t *seat = &referee->seats[car];
        if (seat->pending[now % MAX_LEAD_TICKS].tick == now)
            seat->held = seat->pending[now % MAX_LEAD_TICKS];
        inputs[car] = now - seat->held.tick <= HOLDING_TICKS
                          ? seat->held.input
                          : (input_t){.buttons = BUTTON_DROPPED_OUT};
    }
    const bool is_intact =
        race_session_step(session, inputs, 0, session->setup.event.players, referee->fault);
    for (int32_t car = 0; car < session->setup.event.cars; car++)
        input_block_add(&referee->inputs, &session->inputs[car]);
    keep_checksum(referee);
    if (!is_intact)
        close_race(referee, false);
}

static input_block_t inputs_between(const referee_t *referee, ticks_t first_tick, ticks_t end_tick)
{
    const int32_t cars = referee->session->setup.event.cars;
    const size_t start = (size_t)first_tick * (size_t)cars * WIRE_INPUT_BYTES;
    return (input_block_t){first_tick, end_tick - first_tick, cars,
                           end_tick > first_tick ? &referee->inputs.data[start] : NULL};
}

static void send_update(referee_t *referee, int32_t peer)
{
    remote_client_t *remote = &referee->remotes[peer];
    const ticks_t now = referee->session->state.race.tick;
    const ticks_t known_tick = max32(remote->confirmed_tick, remote->history_end);
    const bool is_closing = referee->phase == PHASE_CLOSING;
    if (now - known_tick > (is_closing ? UPDATE_TICKS : BEHIND_TICKS) &&
        known_tick - remote->confirmed_tick < UNCONFIRMED_TICKS) {
        remote->history_end = min32(known_tick + HISTORY_TICKS, now);
        send_to(referee, peer,
                &(packet_t){PACKET_HISTORY,
                            .history = inputs_between(referee, known_tick, remote->history_end)});
    }
    const input_block_t latest =
        inputs_between(referee, max32(now - UPDATE_TICKS, remote->confirmed_tick), now);
    send_to(referee, peer, &(packet_t){PACKET_UPDATE, .update = {remote->offset, latest}});
    if (is_closing)
        send_to(referee, peer, &(packet_t){PACKET_END, .ending = referee->ending});
}

static void send_lobby(referee_t *referee, int32_t peer)
{
    const setup_t *setup = &referee->session->setup;
    packet_t packet = {PACKET_LOBBY,
                       .lobby = {referee->remotes[peer].car, .players = setup->event.players}};
    for (int32_t car = 0; car < setup->event.players; car++)
        snprintf(packet.lobby.names[car], sizeof packet.lobby.names[car], "%s",
                 referee->seats[car].peer != NOBODY ? setup->entrants[car].driver : "");
    send_to(referee, peer, &packet);
}

static void send_setup(referee_t *referee, int32_t peer)
{
    const bytes_t *packed_setup = &referee->packed_setup;
    for (size_t at = 0; at < packed_setup->size; at += MAX_CHUNK_BYTES) {
        const size_t left = packed_setup->size - at;
        send_to(referee, peer,
                &(packet_t){PACKET_SETUP, .chunk = {referee->remotes[peer].car, packed_setup->size,
                                                    left < MAX_CHUNK_BYTES ? left : MAX_CHUNK_BYTES,
                                                    packed_setup->data + at}});
    }
    referee->remotes[peer].stage = REMOTE_SETUP_SENT;
}

void referee_tick(referee_t *referee)
{
    referee->clock_tick++;
    admission_tick(referee);
    if (referee->phase == PHASE_LOBBY)
        await_players(referee);
    else if (referee->phase == PHASE_SENDING_SETUP)
        await_reports(referee);
    else if (referee->phase == PHASE_RACING)
        step_race(referee);
    bool has_clients = false;
    for (int32_t peer = 0; peer < MAX_PEERS; peer++) {
        const remote_stage_t stage = referee->remotes[peer].stage;
        has_clients |= stage != REMOTE_NONE;
        if (stage == REMOTE_READY && referee->phase >= PHASE_RACING)
            send_update(referee, peer);
        else if (stage == REMOTE_ADMITTED && referee->phase > PHASE_LOBBY)
            send_setup(referee, peer);
        else if (stage >= REMOTE_ADMITTED && referee->clock_tick % HEARTBEAT_TICKS == 0)
            send_lobby(referee, peer);
    }
    if (referee->phase == PHASE_CLOSING &&
        (!has_clients || referee->clock_tick - referee->phase_tick > CLOSING_TICKS))
        set_phase(referee, PHASE_CLOSED);
}
