#include "formats/protocol/packet.h"

#include "formats/io/user_text.h"

#include <string.h>

#define GREETING_MAGIC "CHICANE"

enum { FLAG_SPECTATOR = 1, FLAG_MANUAL = 2, BOTH_SHIFTS = BUTTON_SHIFT_UP | BUTTON_SHIFT_DOWN };

static const char out_of_range[] = "a number in it is out of range";

bool packet_is_reliable(packet_kind_t kind)
{
    return kind == PACKET_GREETING || kind == PACKET_CHALLENGE || kind == PACKET_HELLO ||
           kind == PACKET_REFUSAL || kind == PACKET_SETUP || kind == PACKET_HISTORY;
}

static int32_t signed_byte(uint64_t byte)
{
    return (int32_t)(byte ^ 0x80) - 0x80;
}

void input_block_add(bytes_t *bytes, const input_t *input)
{
    const uint8_t packed[WIRE_INPUT_BYTES] = {(uint8_t)input->steer, (uint8_t)input->throttle,
                                              (uint8_t)input->brake, (uint8_t)input->buttons};
    bytes_add(bytes, packed, sizeof packed);
}

input_t input_block_get(const input_block_t *block, ticks_t tick, int32_t car)
{
    const uint8_t *at =
        &block->bytes[(size_t)((tick - block->first_tick) * block->cars + car) * WIRE_INPUT_BYTES];
    return (input_t){signed_byte(at[0]), at[1], at[2], at[3]};
}

static size_t block_size(const input_block_t *block)
{
    return (size_t)block->ticks * (size_t)block->cars * WIRE_INPUT_BYTES;
}

static bool read_tick(ticks_t *tick, cursor_t *cursor)
{
    const uint64_t number = cursor_number(cursor, 4);
    *tick = (ticks_t)number;
    return number <= MAX_TICKS;
}

/* Only what an inputs file can say, so that any race can be driven again from one. */
static bool is_possible(input_t input)
{
    return input.steer >= -STEER_MAX && input.buttons < 2 * BUTTON_DROPPED_OUT &&
           (input.buttons & BOTH_SHIFTS) != BOTH_SHIFTS;
}

static const char *read_block(input_block_t *block, cursor_t *cursor)
{
    const bool is_in_range = read_tick(&block->first_tick, cursor);
    block->ticks = (ticks_t)cursor_number(cursor, 2);
    block->cars = (int32_t)cursor_number(cursor, 1);
    block->bytes = cursor_take(cursor, block_size(block));
    if (!is_in_range || block->cars < 1 || block->cars > MAX_CARS)
        return out_of_range;
    for (int32_t i = 0; block->bytes != NULL && i < block->ticks * block->cars; i++) {
        if (!is_possible(
                input_block_get(block, block->first_tick + i / block->cars, i % block->cars)))
            return "it holds an input that no driver could give";
    }
    return NULL;
}

static void write_block(bytes_t *bytes, const input_block_t *block)
{
    bytes_add_number(bytes, (uint32_t)block->first_tick, 4);
    bytes_add_number(bytes, (uint32_t)block->ticks, 2);
    bytes_add_number(bytes, (uint32_t)block->cars, 1);
    bytes_add(bytes, block->bytes, block_size(block));
}

static void read_bytes(uint8_t *bytes, size_t size, cursor_t *cursor)
{
    const uint8_t *taken = cursor_take(cursor, size);
    if (taken != NULL)
        memcpy(bytes, taken, size);
}

static const char *read_greeting(greeting_t *greeting, cursor_t *cursor)
{
    const uint8_t *magic = cursor_take(cursor, strlen(GREETING_MAGIC));
    if (magic == NULL || memcmp(magic, GREETING_MAGIC, strlen(GREETING_MAGIC)) != 0)
        return "it is not Chicane's greeting";
    greeting->version = (int32_t)cursor_number(cursor, 2);
    if (greeting->version == PROTOCOL_VERSION)
        read_bytes(greeting->public_key, KEY_BYTES, cursor);
    else
        cursor_take(cursor, cursor->left);
    return NULL;
}

static const char *read_challenge(challenge_t *challenge, cursor_t *cursor)
{
    read_bytes(challenge->public_key, KEY_BYTES, cursor);
    read_bytes(challenge->salt, SALT_BYTES, cursor);
    const uint64_t flag = cursor_number(cursor, 1);
    challenge->needs_password = flag != 0;
    return flag <= 1 ? NULL : out_of_range;
}

static const char *read_hello(hello_t *hello, cursor_t *cursor)
{
    hello->road_physics = (int32_t)cursor_number(cursor, 2);
    hello->stunt_physics = (int32_t)cursor_number(cursor, 2);
    const uint64_t flags = cursor_number(cursor, 1);
    hello->is_spectator = (flags & FLAG_SPECTATOR) != 0;
    hello->shifts_by_hand = (flags & FLAG_MANUAL) != 0;
    const uint64_t driver_kind = cursor_number(cursor, 1);
    hello->driver_kind = (driver_kind_t)driver_kind;
    cursor_text(cursor, hello->name, sizeof hello->name);
    read_bytes(hello->proof.key, KEY_BYTES, cursor);
    read_bytes(hello->proof.signature, SIGNATURE_SIZE, cursor);
    if (flags > (FLAG_SPECTATOR | FLAG_MANUAL) || driver_kind > DRIVEN_BY_PIPE)
        return out_of_range;
    return text_is_utf8(hello->name) ? NULL : "its name is not UTF-8";
}

static void write_hello(bytes_t *bytes, const hello_t *hello)
{
    bytes_add_number(bytes, (uint32_t)hello->road_physics, 2);
    bytes_add_number(bytes, (uint32_t)hello->stunt_physics, 2);
    bytes_add_number(bytes,
                     (hello->is_spectator ? FLAG_SPECTATOR : 0U) |
                         (hello->shifts_by_hand ? FLAG_MANUAL : 0U),
                     1);
    bytes_add_number(bytes, hello->driver_kind, 1);
    bytes_add_text(bytes, hello->name);
    bytes_add(bytes, hello->proof.key, KEY_BYTES);
    bytes_add(bytes, hello->proof.signature, SIGNATURE_SIZE);
}

static const char *read_lobby(lobby_t *lobby, cursor_t *cursor)
{
    lobby->car = signed_byte(cursor_number(cursor, 1));
    lobby->players = (int32_t)cursor_number(cursor, 1);
    if (lobby->players > MAX_CARS || lobby->car < SPECTATOR || lobby->car >= lobby->players)
        return out_of_range;
    for (int32_t car = 0; car < lobby->players; car++)
        cursor_text(cursor, lobby->names[car], sizeof lobby->names[car]);
    return NULL;
}

static void write_lobby(bytes_t *bytes, const lobby_t *lobby)
{
    bytes_add_number(bytes, (uint32_t)lobby->car, 1);
    bytes_add_number(bytes, (uint32_t)lobby->players, 1);
    for (int32_t car = 0; car < lobby->players; car++)
        bytes_add_text(bytes, lobby->names[car]);
}

static const char *read_chunk(setup_chunk_t *chunk, cursor_t *cursor)
{
    chunk->car = signed_byte(cursor_number(cursor, 1));
    chunk->whole_size = (size_t)cursor_number(cursor, 4);
    chunk->size = cursor->left;
    chunk->bytes = cursor_take(cursor, chunk->size);
    return chunk->car < SPECTATOR || chunk->car >= MAX_CARS ? out_of_range : NULL;
}

static const char *read_report(input_report_t *report, cursor_t *cursor)
{
    report->clock = (int32_t)cursor_number(cursor, 4);
    const bool is_in_range = read_tick(&report->confirmed_tick, cursor) && report->clock >= 0;
    report->checksum = (uint32_t)cursor_number(cursor, 4);
    const char *problem = read_block(&report->inputs, cursor);
    return is_in_range && report->inputs.cars == 1 ? problem : out_of_range;
}

static const char *read_body(packet_t *packet, cursor_t *cursor)
{
    switch (packet->kind) {
    case PACKET_GREETING:
        return read_greeting(&packet->greeting, cursor);
    case PACKET_CHALLENGE:
        return read_challenge(&packet->challenge, cursor);
    case PACKET_HELLO:
        return read_hello(&packet->hello, cursor);
    case PACKET_REFUSAL:
        packet->refusal.reason = (int32_t)cursor_number(cursor, 1);
        cursor_text(cursor, packet->refusal.text, sizeof packet->refusal.text);
        return NULL;
    case PACKET_LOBBY:
        return read_lobby(&packet->lobby, cursor);
    case PACKET_WAITING:
        return NULL;
    case PACKET_SETUP:
        return read_chunk(&packet->chunk, cursor);
    case PACKET_REPORT:
        return read_report(&packet->report, cursor);
    case PACKET_UPDATE:
        packet->update.offset = (int32_t)cursor_number(cursor, 4);
        return read_block(&packet->update.inputs, cursor);
    case PACKET_HISTORY:
        return read_block(&packet->history, cursor);
    case PACKET_END: {
        const bool is_in_range = read_tick(&packet->ending.tick, cursor);
        packet->ending.state_hash = cursor_number(cursor, 8);
        cursor_text(cursor, packet->ending.failure, sizeof packet->ending.failure);
        return is_in_range ? NULL : out_of_range;
    }
    }
    return "it is of no known kind";
}

const char *packet_read(packet_t *packet, const uint8_t *data, size_t size)
{
    cursor_t cursor = {data, size, false};
    memset(packet, 0, sizeof *packet);
    packet->kind = (packet_kind_t)cursor_number(&cursor, 1);
    const char *problem = read_body(packet, &cursor);
    if (cursor.failed)
        return "it is cut short, or a text in it is not valid";
    return problem == NULL && cursor.left != 0 ? "it goes on past its end" : problem;
}

void packet_write(bytes_t *bytes, const packet_t *packet)
{
    bytes_add_number(bytes, packet->kind, 1);
    switch (packet->kind) {
    case PACKET_GREETING:
        bytes_add(bytes, GREETING_MAGIC, strlen(GREETING_MAGIC));
        bytes_add_number(bytes, (uint32_t)packet->greeting.version, 2);
        bytes_add(bytes, packet->greeting.public_key, KEY_BYTES);
        break;
    case PACKET_CHALLENGE:
        bytes_add(bytes, packet->challenge.public_key, KEY_BYTES);
        bytes_add(bytes, packet->challenge.salt, SALT_BYTES);
        bytes_add_number(bytes, packet->challenge.needs_password, 1);
        break;
    case PACKET_HELLO:
        write_hello(bytes, &packet->hello);
        break;
    case PACKET_REFUSAL:
        bytes_add_number(bytes, (uint32_t)packet->refusal.reason, 1);
        bytes_add_text(bytes, packet->refusal.text);
        break;
    case PACKET_LOBBY:
        write_lobby(bytes, &packet->lobby);
        break;
    case PACKET_WAITING:
        break;
    case PACKET_SETUP:
        bytes_add_number(bytes, (uint32_t)packet->chunk.car, 1);
        bytes_add_number(bytes, packet->chunk.whole_size, 4);
        bytes_add(bytes, packet->chunk.bytes, packet->chunk.size);
        break;
    case PACKET_REPORT:
        bytes_add_number(bytes, (uint32_t)packet->report.clock, 4);
        bytes_add_number(bytes, (uint32_t)packet->report.confirmed_tick, 4);
        bytes_add_number(bytes, packet->report.checksum, 4);
        write_block(bytes, &packet->report.inputs);
        break;
    case PACKET_UPDATE:
        bytes_add_number(bytes, (uint32_t)packet->update.offset, 4);
        write_block(bytes, &packet->update.inputs);
        break;
    case PACKET_HISTORY:
        write_block(bytes, &packet->history);
        break;
    case PACKET_END:
        bytes_add_number(bytes, (uint32_t)packet->ending.tick, 4);
        bytes_add_number(bytes, packet->ending.state_hash, 8);
        bytes_add_text(bytes, packet->ending.failure);
        break;
    }
}
