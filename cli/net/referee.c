#include "cli/net/referee.h"

#include "cli/net/door.h"
#include "engine/math/fixed.h"
#include "engine/race/flat.h"
#include "engine/race/race.h"
#include "formats/protocol/briefing.h"

#include <string.h>

enum {
    HOLDING_TICKS = SECONDS(1) / 2, /* how long an input stands in for those that have not come */
    ABSENCE_TICKS = SECONDS(20),    /* how long the race goes on only for cars with no driver */
    BRIEFING_BEATS = SECONDS(30),
    CLOSING_BEATS = SECONDS(15),
    NEWS_TICKS = 12,          /* each is sent this many times */
    BEHIND_TICKS = 45,        /* a client that confirms less than this may have missed them all */
    HISTORY_TICKS = 300,      /* in one packet */
    UNCONFIRMED_TICKS = 3600, /* of history on its way */
};

static void send(referee_t *referee, int32_t peer, const packet_t *packet)
{
    mail_send(&referee->mail, peer, &referee->guests[peer].channel, packet);
}

static void set_phase(referee_t *referee, phase_t phase)
{
    referee->phase = phase;
    referee->phase_beat = referee->beat;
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
    bytes_free(&referee->briefing);
    bytes_free(&referee->inputs);
    bytes_free(&referee->checks);
}

/* One that is late still stands in for the ticks to come, until there is a newer. */
static void take_inputs(seat_t *seat, const strip_t *inputs, ticks_t now)
{
    for (ticks_t tick = inputs->first_tick; tick < inputs->first_tick + inputs->ticks; tick++) {
        if (tick >= now)
            seat->coming[tick % MAX_LEAD_TICKS] =
                (dated_input_t){tick, strip_input(inputs, tick, 0)};
        else if (tick > seat->held.tick)
            seat->held = (dated_input_t){tick, strip_input(inputs, tick, 0)};
    }
}

static void take_report(referee_t *referee, int32_t peer, const report_t *report)
{
    guest_t *guest = &referee->guests[peer];
    const ticks_t now = referee->run->state.race.tick;
    const ticks_t end_tick = report->inputs.first_tick + report->inputs.ticks;
    if (report->confirmed_tick > now || end_tick > report->confirmed_tick + MAX_LEAD_TICKS) {
        door_refuse(referee, peer, REFUSED_MALFORMED, "a malformed packet: it tells of the future");
        return;
    }
    if (report->check != flat_number(&referee->checks.data[4 * (size_t)report->confirmed_tick])) {
        door_refuse(referee, peer, REFUSED_DESYNC,
                    "a desync: by tick %d the client's state is not the server's. "
                    "'chicane diff' on their replays shows where they part",
                    (int)report->confirmed_tick);
        return;
    }
    guest->stage = GUEST_READY;
    guest->confirmed_tick = max32(guest->confirmed_tick, report->confirmed_tick);
    guest->offset = now - report->clock;
    if (guest->car != SPECTATOR)
        take_inputs(&referee->seats[guest->car], &report->inputs, now);
}

void referee_hear(referee_t *referee, int32_t peer, const uint8_t *data, size_t size)
{
    bytes_t plain = {0};
    if (door_open_packet(referee, peer, &plain, data, size)) {
        packet_t packet;
        const char *problem = packet_read(&packet, plain.data, plain.size);
        if (problem == NULL && packet.kind == PACKET_REPORT &&
            referee->guests[peer].stage >= GUEST_BRIEFED)
            take_report(referee, peer, &packet.report);
        else if (problem != NULL || packet.kind != PACKET_WAITING)
            door_refuse(referee, peer, REFUSED_MALFORMED, "a malformed packet: %s",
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

static void note_check(referee_t *referee)
{
    bytes_add_number(&referee->checks, referee->run->recorder.summary.state_hash, 4);
}

static void close_race(referee_t *referee, bool is_sound)
{
    run_t *run = referee->run;
    referee->ending = (ending_t){run->state.race.tick, run->recorder.summary.state_hash, ""};
    if (!run_end(run, referee->path, is_sound, referee->fault))
        snprintf(referee->ending.failure, sizeof referee->ending.failure, "%.200s",
                 cause_of(referee->fault));
    set_phase(referee, PHASE_CLOSING);
}

static void call_off(referee_t *referee)
{
    set_phase(referee, PHASE_CLOSING);
    for (int32_t peer = 0; peer < MAX_PEERS; peer++) {
        if (referee->guests[peer].stage > GUEST_REFUSED)
            door_refuse(referee, peer, REFUSED_CLOSING, "the race is called off%s%s",
                        referee->fault->verdict != VERDICT_OK
                            ? ", since the server cannot keep its replay: "
                            : "",
                        cause_of(referee->fault));
    }
}

void referee_stop(referee_t *referee)
{
    if (referee->phase == PHASE_GATHERING)
        call_off(referee);
    else if (referee->phase < PHASE_CLOSING)
        close_race(referee, true);
}

static void gather(referee_t *referee)
{
    run_t *run = referee->run;
    for (int32_t car = 0; car < run->setup.event.players; car++) {
        if (!door_seat_is_alive(referee, &referee->seats[car]))
            return;
    }
    door_number_namesakes(referee);
    if (!run_begin(run, referee->path, referee->flags, referee->fault)) {
        call_off(referee);
        return;
    }
    note_check(referee);
    briefing_write(&referee->briefing, &run->setup);
    set_phase(referee, PHASE_BRIEFING);
}

static void await_drivers(referee_t *referee)
{
    for (int32_t car = 0; car < referee->run->setup.event.players; car++) {
        const int32_t peer = referee->seats[car].peer;
        if (peer != NOBODY && referee->guests[peer].stage != GUEST_READY &&
            referee->beat - referee->phase_beat < BRIEFING_BEATS)
            return;
    }
    referee->mail.say("the race starts");
    set_phase(referee, PHASE_RACING);
}

/* The simulation would wait for ever for a car that has no driver, or a hopeless one. */
static bool has_waited_enough(const referee_t *referee)
{
    const state_t *state = &referee->run->state;
    const ticks_t now = state->race.tick;
    ticks_t end_tick = 0;
    for (int32_t car = 0; car < referee->run->setup.event.players; car++) {
        const timing_t *timing = &state->cars[car].timing;
        if (timing->status == STATUS_FINISHED && now - timing->done_tick >= referee->cut_off)
            return state->race.end_tick == 0;
        end_tick = max32(end_tick, timing->status != STATUS_RACING
                                       ? timing->done_tick + PULL_UP_TICKS
                                       : referee->seats[car].held.tick + ABSENCE_TICKS);
    }
    return state->race.end_tick == 0 && now >= end_tick;
}

static void run_tick(referee_t *referee)
{
    run_t *run = referee->run;
    const ticks_t now = run->state.race.tick;
    input_t inputs[MAX_CARS] = {{0}};
    if (run_is_over(run) || has_waited_enough(referee)) {
        close_race(referee, true);
        return;
    }
    for (int32_t car = 0; car < run->setup.event.players; car++) {
        seat_t *seat = &referee->seats[car];
        if (seat->coming[now % MAX_LEAD_TICKS].tick == now)
            seat->held = seat->coming[now % MAX_LEAD_TICKS];
        inputs[car] = now - seat->held.tick <= HOLDING_TICKS
                          ? seat->held.input
                          : (input_t){.buttons = BUTTON_DROPPED_OUT};
    }
    const bool is_sound = run_step(run, inputs, 0, run->setup.event.players, referee->fault);
    for (int32_t car = 0; car < run->setup.event.cars; car++)
        strip_add_input(&referee->inputs, &run->inputs[car]);
    note_check(referee);
    if (!is_sound)
        close_race(referee, false);
}

static strip_t cut_strip(const referee_t *referee, ticks_t first_tick, ticks_t end_tick)
{
    const int32_t cars = referee->run->setup.event.cars;
    const size_t start = (size_t)first_tick * (size_t)cars * WIRE_INPUT_BYTES;
    return (strip_t){first_tick, end_tick - first_tick, cars,
                     end_tick > first_tick ? &referee->inputs.data[start] : NULL};
}

static void tell_of_race(referee_t *referee, int32_t peer)
{
    guest_t *guest = &referee->guests[peer];
    const ticks_t now = referee->run->state.race.tick;
    const ticks_t known_tick = max32(guest->confirmed_tick, guest->history_end);
    const bool is_closing = referee->phase == PHASE_CLOSING;
    if (now - known_tick > (is_closing ? NEWS_TICKS : BEHIND_TICKS) &&
        known_tick - guest->confirmed_tick < UNCONFIRMED_TICKS) {
        guest->history_end = min32(known_tick + HISTORY_TICKS, now);
        send(referee, peer,
             &(packet_t){PACKET_HISTORY,
                         .history = cut_strip(referee, known_tick, guest->history_end)});
    }
    const strip_t latest = cut_strip(referee, max32(now - NEWS_TICKS, guest->confirmed_tick), now);
    send(referee, peer, &(packet_t){PACKET_NEWS, .news = {guest->offset, latest}});
    if (is_closing)
        send(referee, peer, &(packet_t){PACKET_END, .ending = referee->ending});
}

static void tell_of_lobby(referee_t *referee, int32_t peer)
{
    const setup_t *setup = &referee->run->setup;
    packet_t packet = {PACKET_LOBBY,
                       .lobby = {referee->guests[peer].car, .players = setup->event.players}};
    for (int32_t car = 0; car < setup->event.players; car++)
        snprintf(packet.lobby.names[car], sizeof packet.lobby.names[car], "%s",
                 referee->seats[car].peer != NOBODY ? setup->entrants[car].driver : "");
    send(referee, peer, &packet);
}

static void brief(referee_t *referee, int32_t peer)
{
    const bytes_t *briefing = &referee->briefing;
    for (size_t at = 0; at < briefing->size; at += MAX_PIECE_BYTES) {
        const size_t left = briefing->size - at;
        send(referee, peer,
             &(packet_t){PACKET_SETUP, .piece = {referee->guests[peer].car, briefing->size,
                                                 left < MAX_PIECE_BYTES ? left : MAX_PIECE_BYTES,
                                                 briefing->data + at}});
    }
    referee->guests[peer].stage = GUEST_BRIEFED;
}

void referee_beat(referee_t *referee)
{
    referee->beat++;
    door_tend(referee);
    if (referee->phase == PHASE_GATHERING)
        gather(referee);
    else if (referee->phase == PHASE_BRIEFING)
        await_drivers(referee);
    else if (referee->phase == PHASE_RACING)
        run_tick(referee);
    bool has_guests = false;
    for (int32_t peer = 0; peer < MAX_PEERS; peer++) {
        const guest_stage_t stage = referee->guests[peer].stage;
        has_guests |= stage != GUEST_NONE;
        if (stage == GUEST_READY && referee->phase >= PHASE_RACING)
            tell_of_race(referee, peer);
        else if (stage == GUEST_ADMITTED && referee->phase > PHASE_GATHERING)
            brief(referee, peer);
        else if (stage >= GUEST_ADMITTED && referee->beat % HEARTBEAT_TICKS == 0)
            tell_of_lobby(referee, peer);
    }
    if (referee->phase == PHASE_CLOSING &&
        (!has_guests || referee->beat - referee->phase_beat > CLOSING_BEATS))
        set_phase(referee, PHASE_CLOSED);
}
