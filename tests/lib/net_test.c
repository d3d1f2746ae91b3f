#include "engine/math/random.h"
#include "tests/support/fixture.h"
#include "tests/support/network.h"

#define ROAD BARE_TRACK("{straight: 200}, {left: 200}, {right: 200}, {straight: 300}")
#define STUNTS STUNT_TRACK("straight, straight, loop, straight, straight, finish")

enum { LONG_ENOUGH = SECONDS(300) };

static network_t *open_race(const char *track, int32_t players, int32_t rivals)
{
    return network_open(
        track,
        (event_t){.mode = MODE_TRIAL, .laps = 1, .players = players, .cars = players + rivals},
        NULL);
}

static void spoil(network_t *network, uint32_t seed)
{
    network->delay_ticks = 6;
    network->jitter_ticks = 2;
    network->loss_percent = 10;
    network->random = seed + 1;
}

static void assert_agrees(const test_client_t *member)
{
    const race_session_t *confirmed = &member->network->session;
    ck_assert_msg(member->fault.verdict == VERDICT_OK, "%s", member->fault.text);
    ck_assert(member->client.has_ending);
    ck_assert_int_eq(member->session.state.race.tick, confirmed->state.race.tick);
    ck_assert_mem_eq(&member->session.state, &confirmed->state, sizeof confirmed->state);
}

static void assert_finished(const test_client_t *member)
{
    assert_agrees(member);
    ck_assert_int_eq(member->session.state.cars[member->client.prediction.car].timing.status,
                     STATUS_FINISHED);
}

/* The share of a race's ticks, once the lights are green, that had the input the driver meant. */
static double share_on_time(const test_client_t *member)
{
    const network_t *network = member->network;
    const input_block_t all = {0, network->session.state.race.tick,
                               network->session.setup.event.cars, network->referee.inputs.data};
    int32_t count = 0;
    for (ticks_t tick = GREEN_LIGHT_TICK; tick < all.ticks; tick++) {
        const input_t used = input_block_get(&all, tick, member->client.prediction.car);
        count += memcmp(&used, member->given.data + (size_t)tick * sizeof used, sizeof used) == 0;
    }
    return (double)count / (all.ticks - GREEN_LIGHT_TICK);
}

START_TEST(everyone_sees_the_same_race_on_a_bad_network)
{
    network_t *network = open_race(_i % 2 == 0 ? ROAD : STUNTS, 3, 1);
    spoil(network, (uint32_t)_i);
    for (int32_t i = 0; i < 3; i++)
        network_join(network, "");
    network_run(network, LONG_ENOUGH);
    ck_assert_int_eq(network->referee.phase, PHASE_CLOSED);
    for (const test_client_t *member = network->members; member < network->members + 3; member++) {
        assert_finished(member);
        ck_assert_int_gt(member->rollbacks, 0);
        assert_between(share_on_time(member), 0.995, 1.0);
    }
    network_close(network);
}

START_TEST(a_prediction_with_nothing_to_guess_is_exact)
{
    network_t *network = open_race(STUNTS, 1, 0);
    network->delay_ticks = 6;
    const test_client_t *member = network_join(network, "A");
    network_run(network, SECONDS(8));
    const state_t predicted = member->client.prediction.state;
    ck_assert_int_gt(predicted.race.tick, network->session.state.race.tick + 6);
    network_run(network, predicted.race.tick - network->session.state.race.tick);
    ck_assert_mem_eq(&predicted, &network->session.state, sizeof predicted);
    network_close(network);
}

START_TEST(a_car_coasts_until_its_driver_rejoins)
{
    network_t *network = open_race(ROAD, 2, 0);
    spoil(network, 0);
    test_client_t *first = network_join(network, "A");
    const test_client_t *other = network_join(network, "B");
    network_run(network, SECONDS(9));
    const int32_t car = first->client.prediction.car;
    first->is_dead = true;
    network_run(network, SECONDS(2));
    ck_assert_int_eq(network->session.inputs[car].buttons, BUTTON_DROPPED_OUT);
    ck_assert_int_eq(network->session.inputs[car].throttle, 0);
    const test_client_t *stranger = network_join(network, "C");
    const test_client_t *again = network_join(network, "A");
    network_run(network, LONG_ENOUGH);
    assert_contains(stranger->fault.text, "every car is taken");
    ck_assert_int_eq(again->client.prediction.car, car);
    assert_finished(again);
    assert_finished(other);
    network_close(network);
}

START_TEST(namesakes_each_rejoin_their_own_car)
{
    static const char *const names[][2] = {{"", "player 2"}, {"Ada", "ada 2"}};
    network_t *network = open_race(ROAD, 2, 0);
    test_client_t *first = network_join(network, names[_i][0]);
    test_client_t *second = network_join(network, names[_i][0]);
    network_run(network, SECONDS(5));
    first->is_dead = second->is_dead = true;
    const test_client_t *unsure = network_join(network, names[_i][0]);
    network_run(network, SECONDS(3));
    assert_contains(unsure->fault.text, "more than one car could be yours");
    const test_client_t *by_number = network_join(network, names[_i][1]);
    const test_client_t *last = network_join(network, names[_i][0]);
    network_run(network, LONG_ENOUGH);
    ck_assert_int_eq(by_number->client.prediction.car, 1);
    ck_assert_int_eq(last->client.prediction.car, 0);
    assert_finished(by_number);
    assert_finished(last);
    network_close(network);
}

START_TEST(a_numbered_name_is_never_somebody_elses)
{
    static const char *const given[] = {"Ada 2", "Ada", "Ada", "", "Player 4"};
    static const char *const shown[] = {"Ada 2 1", "Ada 2", "Ada 3", "Player 4", "Player 4 5"};
    network_t *network = open_race(ROAD, 5, 0);
    for (int32_t car = 0; car < 5; car++) {
        network_join(network, given[car]);
        network_run(network, SECONDS(1));
    }
    for (int32_t car = 0; car < 5; car++)
        ck_assert_str_eq(network->referee.session->setup.entrants[car].driver, shown[car]);
    network_close(network);
}

START_TEST(a_live_driver_cannot_be_pushed_out_by_name)
{
    network_t *network = open_race(ROAD, 1, 0);
    const test_client_t *driver = network_join(network, "A");
    network_run(network, SECONDS(2));
    const test_client_t *impostor = network_join(network, "A");
    network_run(network, LONG_ENOUGH);
    assert_contains(impostor->fault.text, "every car is taken");
    assert_finished(driver);
    network_close(network);
}

START_TEST(a_race_does_not_wait_for_ever_for_a_driver_who_has_gone)
{
    network_t *network = open_race(ROAD, 2, 0);
    test_client_t *gone = network_join(network, "A");
    const test_client_t *other = network_join(network, "B");
    network_run(network, SECONDS(1));
    gone->is_dead = true;
    network_run(network, SECONDS(60));
    ck_assert_int_eq(network->referee.phase, PHASE_CLOSED);
    assert_finished(other);
    network_close(network);
}

START_TEST(a_late_spectator_gets_the_whole_race)
{
    network_t *network = open_race(ROAD, 1, 2);
    spoil(network, 0);
    network_join(network, "A");
    network_run(network, SECONDS(15));
    test_client_t *spectator = network_join(network, "");
    spectator->client.hello.is_spectator = true;
    network_run(network, LONG_ENOUGH);
    assert_agrees(spectator);
    network_close(network);
}

START_TEST(spectators_are_limited)
{
    network_t *network = open_race(ROAD, 1, 0);
    for (int32_t i = 0; i <= MAX_SPECTATORS; i++)
        network_join(network, "")->client.hello.is_spectator = true;
    network_run(network, SECONDS(1));
    ck_assert_int_eq(network->members[MAX_SPECTATORS - 1].client.stage, CLIENT_WAITING);
    assert_contains(network->members[MAX_SPECTATORS].fault.text, "32 spectators");
    network_close(network);
}

typedef enum {
    OLD_PROTOCOL,
    NEW_PROTOCOL,
    OLD_PHYSICS,
    NO_PASSWORD,
    WRONG_PASSWORD,
    DESYNC,
    RUBBISH,
    OUT_OF_TURN,
    FUTURE,
    FLOOD,
    OFFENCE_COUNT
} offence_t;

static void offend(network_t *network, test_client_t *member, offence_t offence)
{
    hello_t *hello = &member->client.hello;
    bytes_t bytes = {0};
    hello->is_spectator = true;
    hello->road_physics -= offence == OLD_PHYSICS;
    if (offence != NO_PASSWORD)
        member->client.password = offence == WRONG_PASSWORD ? "sesam" : "sesame";
    if (offence == OLD_PROTOCOL)
        network_inject(network, member, "\1CHICANE\1\0\1\0\1\0\0\1B\6sesame", 24);
    if (offence == NEW_PROTOCOL)
        network_inject(network, member, "\1CHICANE\3\0", 10);
    network_run(network, SECONDS(5));
    if (offence == DESYNC)
        member->session.state.cars[0].timing.score++;
    else if (offence == RUBBISH)
        bytes_add(&bytes, "\6\1\2", 3);
    else if (offence == OUT_OF_TURN)
        packet_write(&bytes, &(packet_t){PACKET_HELLO, .hello = *hello});
    else if (offence == FUTURE)
        packet_write(&bytes,
                     &(packet_t){PACKET_REPORT, .report = {0, SECONDS(99), 0, {.cars = 1}}});
    else if (offence == FLOOD)
        packet_write(&bytes, &(packet_t){.kind = PACKET_WAITING});
    for (int32_t i = 0; bytes.size != 0 && i < (offence == FLOOD ? 1000 : 1); i++)
        network_inject_encrypted(network, member, &bytes);
    bytes_free(&bytes);
}

static network_t *open_guarded_race(void)
{
    network_t *network = network_open(
        ROAD, (event_t){.mode = MODE_TRIAL, .laps = 1, .players = 1, .cars = 2}, "sesame");
    network_join(network, "Adalbert")->client.password = "sesame";
    return network;
}

START_TEST(an_offender_is_told_why_and_changes_nothing)
{
    static const struct {
        const char *text;
        verdict_t verdict;
    } answers[OFFENCE_COUNT] = {
        {"version 1 of the protocol, and the server version 2; upgrade Chicane on the client",
         VERDICT_UNSUPPORTED},
        {"version 3 of the protocol, and the server version 2; upgrade Chicane on the server",
         VERDICT_UNSUPPORTED},
        {"the race has physics version", VERDICT_UNSUPPORTED},
        {"needs a password", VERDICT_ERROR},
        {"the password is wrong", VERDICT_ERROR},
        {"a desync: by tick", VERDICT_DIVERGED},
        {"a malformed packet: it is cut short", VERDICT_ERROR},
        {"a malformed packet: it is out of turn", VERDICT_ERROR},
        {"a malformed packet: it tells of the future", VERDICT_ERROR},
        {"a flood", VERDICT_ERROR},
    };
    network_t *calm = open_guarded_race();
    network_t *network = open_guarded_race();
    test_client_t *offender = network_join(network, "B");
    offend(network, offender, (offence_t)_i);
    network_run(network, LONG_ENOUGH);
    network_run(calm, LONG_ENOUGH);
    assert_contains(offender->fault.text, answers[_i].text);
    ck_assert_int_eq(offender->fault.verdict, answers[_i].verdict);
    assert_finished(&network->members[0]);
    ck_assert_mem_eq(&network->session.state, &calm->session.state, sizeof calm->session.state);
    network_close(network);
    network_close(calm);
}

START_TEST(only_the_client_that_had_a_car_can_take_it_back)
{
    network_t *network = open_race(ROAD, 1 + _i, 0);
    test_client_t *driver = network_join(network, "A");
    network_run(network, SECONDS(5));
    driver->is_dead = true;
    network_run(network, SECONDS(2));
    /* In the lobby, the free car goes to the first impostor. */
    if (_i == 1)
        network_join(network, "A")->client.identity.bytes[0] = 2;
    test_client_t *impostor = network_join(network, "A");
    impostor->client.identity.bytes[0] = 1;
    network_run(network, SECONDS(5) / 2);
    assert_contains(impostor->fault.text, "every car is taken");
    const test_client_t *again = network_join(network, "A");
    network_run(network, LONG_ENOUGH);
    ck_assert_int_eq(again->client.prediction.car, 0);
    assert_finished(again);
    network_close(network);
}

/* Sends all that a member has sent so far, as if from another. */
static void play_back(network_t *network, const test_client_t *recorded,
                      const test_client_t *sender)
{
    bytes_t copy = {0};
    bytes_add(&copy, recorded->captured[1].data, recorded->captured[1].size);
    for (cursor_t cursor = cursor_over(&copy); cursor.left != 0;) {
        const size_t size = (size_t)cursor_number(&cursor, 4);
        network_inject(network, sender, cursor_take(&cursor, size), size);
    }
    bytes_free(&copy);
}

static bool contains(const bytes_t *bytes, const char *text)
{
    for (size_t at = 0; at + strlen(text) <= bytes->size; at++) {
        if (memcmp(bytes->data + at, text, strlen(text)) == 0)
            return true;
    }
    return false;
}

START_TEST(a_recorded_exchange_shows_nothing_and_lets_nobody_in)
{
    network_t *network = open_guarded_race();
    test_client_t *driver = &network->members[0];
    network_run(network, SECONDS(3));
    ck_assert_int_eq(driver->client.stage, CLIENT_RACING);
    for (size_t way = 0; way < 2; way++) {
        const bytes_t *heard = &driver->captured[way];
        ck_assert(!contains(heard, "sesame"));
        ck_assert(!contains(heard, "Adalbert"));
        ck_assert(!contains(heard, "\x28\xB5\x2F\xFD"));
    }
    driver->is_dead = true;
    network_run(network, SECONDS(2));
    play_back(network, driver, driver);
    ck_assert_int_lt(network->referee.remotes[0].received_tick,
                     network->referee.clock_tick - SECONDS(1));
    test_client_t *copycat = network_join(network, "");
    copycat->is_dead = true;
    play_back(network, driver, copycat);
    network_run(network, 10);
    ck_assert_int_eq(network->referee.remotes[1].stage, REMOTE_REFUSED);
    network_close(network);
}

START_TEST(forged_packets_change_nothing_on_either_side)
{
    network_t *calm = open_guarded_race();
    network_t *network = open_guarded_race();
    test_client_t *driver = &network->members[0];
    network_run(network, SECONDS(5));
    bytes_t plain = {0};
    bytes_t encrypted = {0};
    packet_write(&plain, &(packet_t){PACKET_REFUSAL, .refusal = {REFUSED_CLOSING, "forged"}});
    client_on_receive(&driver->client, plain.data, plain.size, SECONDS(5));
    network_inject(network, driver, plain.data, plain.size);
    /* Decrypted, this would have the driver refused. */
    channel_t stolen = driver->client.channel;
    channel_encrypt(&stolen, &encrypted, &plain, false);
    for (size_t bit = 0; bit < 8 * encrypted.size; bit++) {
        encrypted.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        network_inject(network, driver, encrypted.data, encrypted.size);
        encrypted.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    network_run(network, LONG_ENOUGH);
    network_run(calm, LONG_ENOUGH);
    assert_finished(driver);
    ck_assert_mem_eq(&network->session.state, &calm->session.state, sizeof calm->session.state);
    bytes_free(&plain);
    bytes_free(&encrypted);
    network_close(network);
    network_close(calm);
}

START_TEST(a_client_gives_up_on_a_silent_server)
{
    network_t *network = open_race(ROAD, 1, 0);
    test_client_t *member = network_join(network, "A");
    network_run(network, SECONDS(5));
    client_update(&member->client, SECONDS(5) + SILENCE_TICKS + 1);
    assert_contains(member->fault.text, "nothing came from the server for 10 seconds");
    ck_assert_int_eq(member->fault.verdict, VERDICT_INCOMPLETE);
    network_close(network);
}

START_TEST(a_server_that_stops_tells_its_clients)
{
    network_t *network = open_race(ROAD, 1 + _i, 0);
    spoil(network, 0);
    const test_client_t *member = network_join(network, "A");
    network_run(network, SECONDS(5));
    referee_stop(&network->referee);
    network_run(network, SECONDS(5));
    ck_assert_int_eq(network->referee.phase, PHASE_CLOSED);
    if (_i == 0)
        assert_agrees(member);
    else
        assert_contains(member->fault.text, "the race is called off");
    network_close(network);
}

/* Programs in other languages depend on these bytes. */
START_TEST(packets_are_as_the_manual_says)
{
    static const uint8_t greeting[10 + KEY_BYTES] = "\1CHICANE\2\0K";
    static const uint8_t hello[10 + KEY_BYTES + SIGNATURE_SIZE] = "\13\2\0\3\0\2\4\2AlK";
    static const uint8_t report[] = "\6\5\1\0\0\4\0\0\0\xDD\xCC\xBB\xAA\7\0\0\0\1\0\1\x81\xFF\0\1";
    packet_t packet;
    ck_assert_pstr_eq(packet_read(&packet, greeting, sizeof greeting), NULL);
    ck_assert_int_eq(packet.greeting.public_key[0], 'K');
    ck_assert_pstr_eq(packet_read(&packet, hello, sizeof hello), NULL);
    ck_assert_int_eq(packet.hello.stunt_physics, 3);
    ck_assert(packet.hello.shifts_by_hand);
    ck_assert_str_eq(packet.hello.name, "Al");
    ck_assert_int_eq(packet.hello.driver_kind, DRIVEN_BY_PIPE);
    ck_assert_int_eq(packet.hello.proof.key[0], 'K');
    ck_assert_pstr_eq(packet_read(&packet, report, sizeof report - 1), NULL);
    ck_assert_int_eq(packet.report.clock, 261);
    ck_assert_uint_eq(packet.report.checksum, 0xAABBCCDD);
    const input_t input = input_block_get(&packet.report.inputs, 7, 0);
    ck_assert_mem_eq(&input, (&(input_t){-127, 255, 0, BUTTON_SHIFT_UP}), sizeof input);
    for (size_t size = 0; size <= sizeof report; size++)
        ck_assert((packet_read(&packet, report, size) == NULL) == (size == sizeof report - 1));
}

void net_tests(TCase *tests)
{
    tcase_add_loop_test(tests, everyone_sees_the_same_race_on_a_bad_network, 0, 4);
    tcase_add_test(tests, a_prediction_with_nothing_to_guess_is_exact);
    tcase_add_test(tests, a_car_coasts_until_its_driver_rejoins);
    tcase_add_loop_test(tests, namesakes_each_rejoin_their_own_car, 0, 2);
    tcase_add_test(tests, a_numbered_name_is_never_somebody_elses);
    tcase_add_test(tests, a_live_driver_cannot_be_pushed_out_by_name);
    tcase_add_test(tests, a_race_does_not_wait_for_ever_for_a_driver_who_has_gone);
    tcase_add_test(tests, a_late_spectator_gets_the_whole_race);
    tcase_add_test(tests, spectators_are_limited);
    tcase_add_loop_test(tests, an_offender_is_told_why_and_changes_nothing, 0, OFFENCE_COUNT);
    tcase_add_loop_test(tests, only_the_client_that_had_a_car_can_take_it_back, 0, 2);
    tcase_add_test(tests, a_recorded_exchange_shows_nothing_and_lets_nobody_in);
    tcase_add_test(tests, forged_packets_change_nothing_on_either_side);
    tcase_add_test(tests, a_client_gives_up_on_a_silent_server);
    tcase_add_loop_test(tests, a_server_that_stops_tells_its_clients, 0, 2);
    tcase_add_test(tests, packets_are_as_the_manual_says);
}
