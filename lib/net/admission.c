#include "lib/net/admission.h"

#include "engine/math/fixed.h"
#include "formats/io/user_text.h"

#include <stdarg.h>
#include <string.h>

enum {
    MAX_PACKET_BUDGET = 2 * MAX_PACKETS_PER_SECOND,
    PASSWORD_INTERVAL_TICKS = 3,  /* from one password to the next, whoever offers them */
    SEAT_WAIT_TICKS = SECONDS(2), /* longer than it takes to see that a driver has gone */
    LINGER_TICKS = SECONDS(5),    /* for a refusal to get through */
};

static void set_stage(const referee_t *referee, remote_client_t *remote, remote_stage_t stage)
{
    remote->stage = stage;
    remote->stage_tick = referee->clock_tick;
}

void referee_on_connect(referee_t *referee, int32_t peer, const char *address)
{
    remote_client_t *remote = &referee->remotes[peer];
    *remote = (remote_client_t){
        .received_tick = referee->clock_tick, .car = SPECTATOR, .packet_budget = MAX_PACKET_BUDGET};
    snprintf(remote->address, sizeof remote->address, "%s", address);
    set_stage(referee, remote, REMOTE_CONNECTED);
}

static void unseat(referee_t *referee, remote_client_t *remote)
{
    if (remote->car != SPECTATOR)
        referee->seats[remote->car].peer = NOBODY;
    remote->car = SPECTATOR;
}

void referee_on_disconnect(referee_t *referee, int32_t peer)
{
    remote_client_t *remote = &referee->remotes[peer];
    if (remote->stage >= REMOTE_ADMITTED && referee->phase < PHASE_CLOSING)
        referee->transport.say("%s has left%s", remote->address,
                               remote->car != SPECTATOR && referee->phase > PHASE_LOBBY
                                   ? "; its car coasts until it rejoins"
                                   : "");
    if (remote->stage != REMOTE_NONE)
        unseat(referee, remote);
    remote->stage = REMOTE_NONE;
}

void refuse_client(referee_t *referee, int32_t peer, refusal_reason_t reason, const char *format,
                   ...)
{
    remote_client_t *remote = &referee->remotes[peer];
    packet_t packet = {PACKET_REFUSAL, .refusal = {(int32_t)reason, ""}};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(packet.refusal.text, sizeof packet.refusal.text, format, arguments);
    va_end(arguments);
    transport_send(&referee->transport, peer,
                   remote->stage >= REMOTE_AUTHENTICATED ? &remote->channel : NULL, &packet);
    referee->transport.say("%s is refused: %s", remote->address, packet.refusal.text);
    unseat(referee, remote);
    set_stage(referee, remote, REMOTE_REFUSED);
}

static bool count_packet(referee_t *referee, int32_t peer)
{
    remote_client_t *remote = &referee->remotes[peer];
    remote->received_tick = referee->clock_tick;
    if (--remote->packet_budget < 0)
        refuse_client(referee, peer, REFUSED_FLOOD, "a flood: the limit is %d packets a second",
                      MAX_PACKETS_PER_SECOND);
    return remote->stage != REMOTE_REFUSED;
}

static void take_greeting(referee_t *referee, int32_t peer, const greeting_t *greeting)
{
    remote_client_t *remote = &referee->remotes[peer];
    if (greeting->version != PROTOCOL_VERSION) {
        refuse_client(referee, peer, REFUSED_VERSION,
                      "the client speaks version %d of the protocol, and the server version %d; "
                      "upgrade Chicane on the %s",
                      (int)greeting->version, PROTOCOL_VERSION,
                      greeting->version < PROTOCOL_VERSION ? "client" : "server");
        return;
    }
    packet_t packet = {PACKET_CHALLENGE,
                       .challenge = {.needs_password = referee->password != NULL}};
    memcpy(packet.challenge.public_key, channel_start(&remote->channel, true), KEY_BYTES);
    memcpy(packet.challenge.salt, referee->salt, SALT_BYTES);
    if (!channel_agree(&remote->channel, greeting->public_key, &referee->password_hash)) {
        refuse_client(referee, peer, REFUSED_MALFORMED, "a malformed packet: its key is not valid");
        return;
    }
    transport_send(&referee->transport, peer, NULL, &packet);
    set_stage(referee, remote, REMOTE_CHALLENGED);
}

static void check_hello(referee_t *referee, int32_t peer, const bytes_t *plain)
{
    remote_client_t *remote = &referee->remotes[peer];
    const setup_t *setup = &referee->session->setup;
    packet_t packet;
    const char *problem = packet_read(&packet, plain->data, plain->size);
    if (problem == NULL && packet.kind != PACKET_HELLO)
        problem = "it is out of turn";
    if (problem == NULL && !channel_verify(&remote->channel, &packet.hello.proof))
        problem = "its signature is wrong";
    set_stage(referee, remote, REMOTE_AUTHENTICATED);
    if (problem != NULL) {
        refuse_client(referee, peer, REFUSED_MALFORMED, "a malformed packet: %s", problem);
        return;
    }
    remote->hello = packet.hello;
    const int32_t physics =
        setup_is_stunt(setup) ? remote->hello.stunt_physics : remote->hello.road_physics;
    if (physics < setup->event.physics)
        refuse_client(
            referee, peer, REFUSED_VERSION,
            "the race has physics version %d, and the client knows only up to %d; upgrade "
            "Chicane on the client",
            (int)setup->event.physics, (int)physics);
}

/* Only a client that knows the password can have encrypted it. */
static void decrypt_hello(referee_t *referee, int32_t peer)
{
    remote_client_t *remote = &referee->remotes[peer];
    bytes_t plain = {0};
    if (channel_decrypt(&remote->channel, &plain, remote->encrypted_hello,
                        remote->encrypted_hello_size))
        check_hello(referee, peer, &plain);
    else if (referee->password != NULL)
        refuse_client(referee, peer, REFUSED_PASSWORD, "the password is wrong");
    else
        refuse_client(referee, peer, REFUSED_MALFORMED,
                      "a malformed packet: it cannot be decrypted");
    bytes_free(&plain);
}

static void take_handshake(referee_t *referee, int32_t peer, const uint8_t *data, size_t size)
{
    remote_client_t *remote = &referee->remotes[peer];
    packet_t packet;
    if (remote->stage == REMOTE_CONNECTED && size != 0 && data[0] == PACKET_GREETING) {
        const char *problem = packet_read(&packet, data, size);
        if (problem == NULL)
            take_greeting(referee, peer, &packet.greeting);
        else
            refuse_client(referee, peer, REFUSED_MALFORMED, "a malformed packet: %s", problem);
    } else if (remote->stage == REMOTE_CHALLENGED && channel_is_first(data, size)) {
        remote->encrypted_hello_size = size < MAX_HELLO_BYTES ? size : MAX_HELLO_BYTES;
        memcpy(remote->encrypted_hello, data, remote->encrypted_hello_size);
        set_stage(referee, remote, REMOTE_HELLO_PENDING);
        if (referee->password == NULL)
            decrypt_hello(referee, peer);
    }
}

bool admission_filter_packet(referee_t *referee, int32_t peer, bytes_t *plain, const uint8_t *data,
                             size_t size)
{
    remote_client_t *remote = &referee->remotes[peer];
    if (remote->stage >= REMOTE_AUTHENTICATED)
        return channel_decrypt(&remote->channel, plain, data, size) && count_packet(referee, peer);
    if (remote->stage > REMOTE_REFUSED && count_packet(referee, peer))
        take_handshake(referee, peer, data, size);
    return false;
}

/* Decrypting a hello tries a password, so they take turns. */
static void check_a_password(referee_t *referee)
{
    const remote_client_t *first = NULL;
    for (const remote_client_t *remote = referee->remotes; remote < referee->remotes + MAX_PEERS;
         remote++) {
        if (remote->stage == REMOTE_HELLO_PENDING &&
            (first == NULL || remote->stage_tick < first->stage_tick))
            first = remote;
    }
    if (first != NULL)
        decrypt_hello(referee, (int32_t)(first - referee->remotes));
}

bool admission_seat_is_alive(const referee_t *referee, const referee_seat_t *seat)
{
    return seat->peer != NOBODY &&
           referee->clock_tick - referee->remotes[seat->peer].received_tick < SECONDS(1);
}

static bool seat_has_name(const referee_t *referee, int32_t car, const char *name)
{
    return text_names_match(referee->seats[car].name, name) ||
           text_names_match(referee->session->setup.entrants[car].driver, name);
}

static void number_if_duplicate(referee_t *referee, int32_t car)
{
    const char *name = referee->seats[car].name;
    char *driver = referee->session->setup.entrants[car].driver;
    for (int32_t other = 0; other < referee->session->setup.event.players; other++) {
        if (other != car && seat_has_name(referee, other, name))
            snprintf(driver, MAX_NAME_BYTES + 1, "%.*s %c", MAX_NAME_BYTES - 2,
                     *name != '\0' && strlen(name) <= MAX_NAME_BYTES - 2 ? name : "Player",
                     (char)('1' + car));
    }
}

void admission_number_duplicate_names(referee_t *referee)
{
    const int32_t players = referee->session->setup.event.players;
    /* A numbered name may be what somebody else gave, who is then numbered in turn. */
    for (int32_t round = 0; round < players; round++) {
        for (int32_t car = 0; car < players; car++)
            number_if_duplicate(referee, car);
    }
}

/* The seats that a client has had under its name: how many, how many have no live driver, and the
 * last of those. */
typedef struct {
    int32_t count, open_count, car;
} claim_t;

static claim_t claim_of(const referee_t *referee, const hello_t *hello)
{
    claim_t claim = {.car = NOBODY};
    for (int32_t car = 0; car < referee->session->setup.event.players; car++) {
        if (!seat_has_name(referee, car, hello->name) ||
            memcmp(referee->seats[car].key, hello->proof.key, KEY_BYTES) != 0)
            continue;
        claim.count++;
        if (!admission_seat_is_alive(referee, &referee->seats[car])) {
            claim.open_count++;
            claim.car = car;
        }
    }
    return claim;
}

static int32_t find_free_seat(const referee_t *referee)
{
    for (int32_t car = 0; car < referee->session->setup.event.players; car++) {
        if (referee->seats[car].peer == NOBODY)
            return car;
    }
    return NOBODY;
}

static void seat_driver(referee_t *referee, int32_t peer, int32_t car)
{
    remote_client_t *remote = &referee->remotes[peer];
    referee_seat_t *seat = &referee->seats[car];
    entrant_t *entrant = &referee->session->setup.entrants[car];
    if (seat->peer != NOBODY)
        refuse_client(referee, seat->peer, REFUSED_SILENCE,
                      "it fell silent, and its driver has rejoined");
    seat->peer = peer;
    remote->car = car;
    if (referee->phase == PHASE_LOBBY) {
        memcpy(seat->name, remote->hello.name, sizeof seat->name);
        if (seat->name[0] != '\0')
            memcpy(entrant->driver, seat->name, sizeof entrant->driver);
        else
            snprintf(entrant->driver, sizeof entrant->driver, "Player %d", (int)car + 1);
        memcpy(seat->key, remote->hello.proof.key, KEY_BYTES);
        entrant->trim.manual = remote->hello.shifts_by_hand;
        entrant->driver_kind = remote->hello.driver_kind;
    }
    set_stage(referee, remote, REMOTE_ADMITTED);
    referee->transport.say("%s %s as %s, in car %d", remote->address,
                           referee->phase == PHASE_LOBBY ? "joins" : "rejoins", entrant->driver,
                           (int)car);
}

static void admit_spectator(referee_t *referee, int32_t peer)
{
    int32_t count = 0;
    for (const remote_client_t *remote = referee->remotes; remote < referee->remotes + MAX_PEERS;
         remote++)
        count += remote->stage >= REMOTE_ADMITTED && remote->car == SPECTATOR;
    if (count == MAX_SPECTATORS) {
        refuse_client(referee, peer, REFUSED_NO_ROOM, "there are %d spectators, which is the limit",
                      MAX_SPECTATORS);
        return;
    }
    set_stage(referee, &referee->remotes[peer], REMOTE_ADMITTED);
    referee->transport.say("%s joins as a spectator", referee->remotes[peer].address);
}

static void admit_driver(referee_t *referee, int32_t peer)
{
    const remote_client_t *remote = &referee->remotes[peer];
    const bool is_in_lobby = referee->phase == PHASE_LOBBY;
    const int32_t free_car = is_in_lobby ? find_free_seat(referee) : NOBODY;
    const claim_t claim = claim_of(referee, &remote->hello);
    const bool has_waited = referee->clock_tick - remote->stage_tick >= SEAT_WAIT_TICKS;
    if (free_car != NOBODY)
        seat_driver(referee, peer, free_car);
    else if (claim.open_count != 0 &&
             (is_in_lobby || claim.count == 1 || (claim.open_count == 1 && has_waited)))
        seat_driver(referee, peer, claim.car);
    else if (has_waited && claim.open_count != 0)
        refuse_client(referee, peer, REFUSED_NO_ROOM,
                      "more than one car could be yours. Give the name that you drove as, such as "
                      "--name '%s'",
                      referee->session->setup.entrants[claim.car].driver);
    else if (has_waited)
        refuse_client(referee, peer, REFUSED_NO_ROOM,
                      "every car is taken. Rejoin as the user who left, with the --name that you "
                      "had; or --spectate");
}

static void admit(referee_t *referee, int32_t peer)
{
    if (referee->phase >= PHASE_CLOSING)
        refuse_client(referee, peer, REFUSED_CLOSING, "the race is over");
    else if (referee->remotes[peer].hello.is_spectator)
        admit_spectator(referee, peer);
    else
        admit_driver(referee, peer);
}

void admission_tick(referee_t *referee)
{
    if (referee->clock_tick % PASSWORD_INTERVAL_TICKS == 0)
        check_a_password(referee);
    for (int32_t peer = 0; peer < MAX_PEERS; peer++) {
        remote_client_t *remote = &referee->remotes[peer];
        remote->packet_budget = min32(
            remote->packet_budget + MAX_PACKETS_PER_SECOND / TICKS_PER_SECOND, MAX_PACKET_BUDGET);
        if (remote->stage == REMOTE_AUTHENTICATED) {
            admit(referee, peer);
        } else if (remote->stage == REMOTE_REFUSED) {
            if (referee->clock_tick - remote->stage_tick < LINGER_TICKS)
                continue;
            referee->transport.disconnect(referee->transport.context, peer);
            remote->stage = REMOTE_NONE;
        } else if (remote->stage != REMOTE_NONE &&
                   referee->clock_tick - (remote->stage <= REMOTE_CHALLENGED
                                              ? remote->stage_tick
                                              : remote->received_tick) >
                       SILENCE_TICKS) {
            refuse_client(referee, peer, REFUSED_SILENCE, "nothing came from it for %d seconds",
                          SILENCE_TICKS / TICKS_PER_SECOND);
        }
    }
}
