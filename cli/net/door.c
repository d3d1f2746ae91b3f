#include "cli/net/door.h"

#include "engine/math/fixed.h"
#include "formats/io/text.h"

#include <stdarg.h>
#include <string.h>

enum {
    MOST_ALLOWANCE = 2 * MAX_PACKETS_PER_SECOND,
    GUESS_BEATS = 3,           /* from one password to the next, whoever offers them */
    SEARCH_BEATS = SECONDS(2), /* longer than it takes to see that a driver has gone */
    LINGER_BEATS = SECONDS(5), /* for a refusal to get through */
};

static void set_stage(const referee_t *referee, guest_t *guest, guest_stage_t stage)
{
    guest->stage = stage;
    guest->stage_beat = referee->beat;
}

void referee_meet(referee_t *referee, int32_t peer, const char *address)
{
    guest_t *guest = &referee->guests[peer];
    *guest = (guest_t){.heard_beat = referee->beat, .car = SPECTATOR, .allowance = MOST_ALLOWANCE};
    snprintf(guest->address, sizeof guest->address, "%s", address);
    set_stage(referee, guest, GUEST_STRANGER);
}

static void unseat(referee_t *referee, guest_t *guest)
{
    if (guest->car != SPECTATOR)
        referee->seats[guest->car].peer = NOBODY;
    guest->car = SPECTATOR;
}

void referee_part(referee_t *referee, int32_t peer)
{
    guest_t *guest = &referee->guests[peer];
    if (guest->stage >= GUEST_ADMITTED && referee->phase < PHASE_CLOSING)
        referee->mail.say("%s has left%s", guest->address,
                          guest->car != SPECTATOR && referee->phase > PHASE_GATHERING
                              ? "; its car coasts until it rejoins"
                              : "");
    if (guest->stage != GUEST_NONE)
        unseat(referee, guest);
    guest->stage = GUEST_NONE;
}

void door_refuse(referee_t *referee, int32_t peer, reason_t reason, const char *format, ...)
{
    guest_t *guest = &referee->guests[peer];
    packet_t packet = {PACKET_REFUSAL, .refusal = {(int32_t)reason, ""}};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(packet.refusal.text, sizeof packet.refusal.text, format, arguments);
    va_end(arguments);
    mail_send(&referee->mail, peer, guest->stage >= GUEST_VETTED ? &guest->channel : NULL, &packet);
    referee->mail.say("%s is refused: %s", guest->address, packet.refusal.text);
    unseat(referee, guest);
    set_stage(referee, guest, GUEST_REFUSED);
}

static bool count_packet(referee_t *referee, int32_t peer)
{
    guest_t *guest = &referee->guests[peer];
    guest->heard_beat = referee->beat;
    if (--guest->allowance < 0)
        door_refuse(referee, peer, REFUSED_FLOOD, "a flood: the limit is %d packets a second",
                    MAX_PACKETS_PER_SECOND);
    return guest->stage != GUEST_REFUSED;
}

static void take_greeting(referee_t *referee, int32_t peer, const greeting_t *greeting)
{
    guest_t *guest = &referee->guests[peer];
    if (greeting->version != PROTOCOL_VERSION) {
        door_refuse(referee, peer, REFUSED_VERSION,
                    "the client speaks version %d of the protocol, and the server version %d; "
                    "upgrade Chicane on the %s",
                    (int)greeting->version, PROTOCOL_VERSION,
                    greeting->version < PROTOCOL_VERSION ? "client" : "server");
        return;
    }
    packet_t packet = {PACKET_CHALLENGE,
                       .challenge = {.needs_password = referee->password != NULL}};
    memcpy(packet.challenge.public_key, channel_start(&guest->channel, true), KEY_BYTES);
    memcpy(packet.challenge.salt, referee->salt, SALT_BYTES);
    if (!channel_agree(&guest->channel, greeting->public_key, &referee->password_hash)) {
        door_refuse(referee, peer, REFUSED_MALFORMED, "a malformed packet: its key is not valid");
        return;
    }
    mail_send(&referee->mail, peer, NULL, &packet);
    set_stage(referee, guest, GUEST_CHALLENGED);
}

static void vet(referee_t *referee, int32_t peer, const bytes_t *plain)
{
    guest_t *guest = &referee->guests[peer];
    const setup_t *setup = &referee->run->setup;
    packet_t packet;
    const char *problem = packet_read(&packet, plain->data, plain->size);
    if (problem == NULL && packet.kind != PACKET_HELLO)
        problem = "it is out of turn";
    if (problem == NULL && !channel_verify(&guest->channel, &packet.hello.proof))
        problem = "its signature is wrong";
    set_stage(referee, guest, GUEST_VETTED);
    if (problem != NULL) {
        door_refuse(referee, peer, REFUSED_MALFORMED, "a malformed packet: %s", problem);
        return;
    }
    guest->hello = packet.hello;
    const int32_t physics =
        setup_is_stunt(setup) ? guest->hello.stunt_physics : guest->hello.road_physics;
    if (physics < setup->event.physics)
        door_refuse(referee, peer, REFUSED_VERSION,
                    "the race has physics version %d, and the client knows only up to %d; upgrade "
                    "Chicane on the client",
                    (int)setup->event.physics, (int)physics);
}

/* Only a client that knows the password can have sealed it. */
static void open_hello(referee_t *referee, int32_t peer)
{
    guest_t *guest = &referee->guests[peer];
    bytes_t plain = {0};
    if (channel_open(&guest->channel, &plain, guest->sealed_hello, guest->sealed_hello_size))
        vet(referee, peer, &plain);
    else if (referee->password != NULL)
        door_refuse(referee, peer, REFUSED_PASSWORD, "the password is wrong");
    else
        door_refuse(referee, peer, REFUSED_MALFORMED, "a malformed packet: it cannot be decrypted");
    bytes_free(&plain);
}

static void take_handshake(referee_t *referee, int32_t peer, const uint8_t *data, size_t size)
{
    guest_t *guest = &referee->guests[peer];
    packet_t packet;
    if (guest->stage == GUEST_STRANGER && size != 0 && data[0] == PACKET_GREETING) {
        const char *problem = packet_read(&packet, data, size);
        if (problem == NULL)
            take_greeting(referee, peer, &packet.greeting);
        else
            door_refuse(referee, peer, REFUSED_MALFORMED, "a malformed packet: %s", problem);
    } else if (guest->stage == GUEST_CHALLENGED && channel_is_first(data, size)) {
        guest->sealed_hello_size = size < MAX_HELLO_BYTES ? size : MAX_HELLO_BYTES;
        memcpy(guest->sealed_hello, data, guest->sealed_hello_size);
        set_stage(referee, guest, GUEST_APPLICANT);
        if (referee->password == NULL)
            open_hello(referee, peer);
    }
}

bool door_open_packet(referee_t *referee, int32_t peer, bytes_t *plain, const uint8_t *data,
                      size_t size)
{
    guest_t *guest = &referee->guests[peer];
    if (guest->stage >= GUEST_VETTED)
        return channel_open(&guest->channel, plain, data, size) && count_packet(referee, peer);
    if (guest->stage > GUEST_REFUSED && count_packet(referee, peer))
        take_handshake(referee, peer, data, size);
    return false;
}

/* Opening a hello tries a password, so they take turns. */
static void check_a_password(referee_t *referee)
{
    const guest_t *first = NULL;
    for (const guest_t *guest = referee->guests; guest < referee->guests + MAX_PEERS; guest++) {
        if (guest->stage == GUEST_APPLICANT &&
            (first == NULL || guest->stage_beat < first->stage_beat))
            first = guest;
    }
    if (first != NULL)
        open_hello(referee, (int32_t)(first - referee->guests));
}

bool door_seat_is_alive(const referee_t *referee, const seat_t *seat)
{
    return seat->peer != NOBODY &&
           referee->beat - referee->guests[seat->peer].heard_beat < SECONDS(1);
}

static bool seat_goes_by(const referee_t *referee, int32_t car, const char *name)
{
    return text_names_match(referee->seats[car].name, name) ||
           text_names_match(referee->run->setup.entrants[car].driver, name);
}

static void number_if_namesake(referee_t *referee, int32_t car)
{
    const char *name = referee->seats[car].name;
    char *driver = referee->run->setup.entrants[car].driver;
    for (int32_t other = 0; other < referee->run->setup.event.players; other++) {
        if (other != car && seat_goes_by(referee, other, name))
            snprintf(driver, MAX_NAME_BYTES + 1, "%.*s %c", MAX_NAME_BYTES - 2,
                     *name != '\0' && strlen(name) <= MAX_NAME_BYTES - 2 ? name : "Player",
                     (char)('1' + car));
    }
}

void door_number_namesakes(referee_t *referee)
{
    const int32_t players = referee->run->setup.event.players;
    /* A numbered name may be what somebody else gave, who is then numbered in turn. */
    for (int32_t round = 0; round < players; round++) {
        for (int32_t car = 0; car < players; car++)
            number_if_namesake(referee, car);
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
    for (int32_t car = 0; car < referee->run->setup.event.players; car++) {
        if (!seat_goes_by(referee, car, hello->name) ||
            memcmp(referee->seats[car].key, hello->proof.key, KEY_BYTES) != 0)
            continue;
        claim.count++;
        if (!door_seat_is_alive(referee, &referee->seats[car])) {
            claim.open_count++;
            claim.car = car;
        }
    }
    return claim;
}

static int32_t find_free_seat(const referee_t *referee)
{
    for (int32_t car = 0; car < referee->run->setup.event.players; car++) {
        if (referee->seats[car].peer == NOBODY)
            return car;
    }
    return NOBODY;
}

static void seat_driver(referee_t *referee, int32_t peer, int32_t car)
{
    guest_t *guest = &referee->guests[peer];
    seat_t *seat = &referee->seats[car];
    entrant_t *entrant = &referee->run->setup.entrants[car];
    if (seat->peer != NOBODY)
        door_refuse(referee, seat->peer, REFUSED_SILENCE,
                    "it fell silent, and its driver has rejoined");
    seat->peer = peer;
    guest->car = car;
    if (referee->phase == PHASE_GATHERING) {
        memcpy(seat->name, guest->hello.name, sizeof seat->name);
        if (seat->name[0] != '\0')
            memcpy(entrant->driver, seat->name, sizeof entrant->driver);
        else
            snprintf(entrant->driver, sizeof entrant->driver, "Player %d", (int)car + 1);
        memcpy(seat->key, guest->hello.proof.key, KEY_BYTES);
        entrant->trim.manual = guest->hello.shifts_by_hand;
        entrant->driver_kind = guest->hello.driver_kind;
    }
    set_stage(referee, guest, GUEST_ADMITTED);
    referee->mail.say("%s %s as %s, in car %d", guest->address,
                      referee->phase == PHASE_GATHERING ? "joins" : "rejoins", entrant->driver,
                      (int)car);
}

static void admit_spectator(referee_t *referee, int32_t peer)
{
    int32_t count = 0;
    for (const guest_t *guest = referee->guests; guest < referee->guests + MAX_PEERS; guest++)
        count += guest->stage >= GUEST_ADMITTED && guest->car == SPECTATOR;
    if (count == MAX_SPECTATORS) {
        door_refuse(referee, peer, REFUSED_NO_ROOM, "there are %d spectators, which is the limit",
                    MAX_SPECTATORS);
        return;
    }
    set_stage(referee, &referee->guests[peer], GUEST_ADMITTED);
    referee->mail.say("%s joins as a spectator", referee->guests[peer].address);
}

static void admit_driver(referee_t *referee, int32_t peer)
{
    const guest_t *guest = &referee->guests[peer];
    const bool is_gathering = referee->phase == PHASE_GATHERING;
    const int32_t free_car = is_gathering ? find_free_seat(referee) : NOBODY;
    const claim_t claim = claim_of(referee, &guest->hello);
    const bool has_searched = referee->beat - guest->stage_beat >= SEARCH_BEATS;
    if (free_car != NOBODY)
        seat_driver(referee, peer, free_car);
    else if (claim.open_count != 0 &&
             (is_gathering || claim.count == 1 || (claim.open_count == 1 && has_searched)))
        seat_driver(referee, peer, claim.car);
    else if (has_searched && claim.open_count != 0)
        door_refuse(referee, peer, REFUSED_NO_ROOM,
                    "more than one car could be yours. Give the name that you drove as, such as "
                    "--name '%s'",
                    referee->run->setup.entrants[claim.car].driver);
    else if (has_searched)
        door_refuse(referee, peer, REFUSED_NO_ROOM,
                    "every car is taken. Rejoin as the user who left, with the --name that you "
                    "had; or --spectate");
}

static void admit(referee_t *referee, int32_t peer)
{
    if (referee->phase >= PHASE_CLOSING)
        door_refuse(referee, peer, REFUSED_CLOSING, "the race is over");
    else if (referee->guests[peer].hello.is_spectator)
        admit_spectator(referee, peer);
    else
        admit_driver(referee, peer);
}

void door_tend(referee_t *referee)
{
    if (referee->beat % GUESS_BEATS == 0)
        check_a_password(referee);
    for (int32_t peer = 0; peer < MAX_PEERS; peer++) {
        guest_t *guest = &referee->guests[peer];
        guest->allowance =
            min32(guest->allowance + MAX_PACKETS_PER_SECOND / TICKS_PER_SECOND, MOST_ALLOWANCE);
        if (guest->stage == GUEST_VETTED) {
            admit(referee, peer);
        } else if (guest->stage == GUEST_REFUSED) {
            if (referee->beat - guest->stage_beat < LINGER_BEATS)
                continue;
            referee->mail.hang_up(referee->mail.context, peer);
            guest->stage = GUEST_NONE;
        } else if (guest->stage != GUEST_NONE &&
                   referee->beat - (guest->stage <= GUEST_CHALLENGED ? guest->stage_beat
                                                                     : guest->heard_beat) >
                       SILENCE_TICKS) {
            door_refuse(referee, peer, REFUSED_SILENCE, "nothing came from it for %d seconds",
                        SILENCE_TICKS / TICKS_PER_SECOND);
        }
    }
}
