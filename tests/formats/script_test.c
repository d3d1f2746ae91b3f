#include "formats/replay/input_script.h"
#include "tests/support/fixture.h"

#define HEADER "tick,steer,throttle,brake\n"

static const char *const spellings[] = {
    HEADER "0,0,255,0\n1200,-40,128,7\n",
    "\xEF\xBB\xBFTick;Steer;Throttle;Brake\r\n0;0;255;0\r\n1 200;-40,0;128;7",
    "My best run,,,\n\n" HEADER ",,,\n0, 0, 255, 0\n\n\"1200\",\u221240,1.28e2,+7,\n",
    "brake\tthrottle\tsteer\ttick\r0\t255\t0\t0\r7\t128\t-40\t1200\r",
    "tick,steer,throttle,brake,Notes\n0,0,255,0,go\n1200,-40,128,7,\n",
    HEADER "0,0,255,0\n" HEADER "1200,-40,128,7\n",
};

static const struct {
    const char *text, *message;
} mistakes[] = {
    {"0,0,255,0\n", ":1: there is no header"},
    {HEADER, ":1: there are no rows"},
    {"tick,steer,throttle\n", ":1: the header lacks the column 'brake'"},
    {"tick,steer,throtle,brake\n", ":1: unknown column 'throtle'"},
    {HEADER "0,200,0,0\n", ":2: steer is 200, but must be from -127 to 127"},
    {HEADER "0,0,0.5,0\n", ":2: throttle is 0.5, but must be a whole number"},
    {HEADER "0,0,,0\n", ":2: throttle is missing"},
    {HEADER "0,0,0,0,9\n", ":2: '9' is in cell 5, which has no heading"},
    {HEADER "5,0,0,0\n\n5,0,0,0\n", ":4: tick 5 does not come after"},
    {HEADER "0,0,0,\"0\n", "a quote is never closed"},
    {"tick;steer;throttle;brake\n1.200;0;0;0\n", ":2: tick '1.200' could be in thousands"},
    {"tick,steer,throttle,brake,car\n0,0,0,0,1\n", "--rivals adds cars"},
};

START_TEST(a_row_holds_however_the_file_was_saved)
{
    script_t script;
    fault_t fault = {0};
    ck_assert_msg(script_load(&script, scratch_text(spellings[_i]), 1, 0, &fault), "%s",
                  fault.text);
    const input_t inputs[] = {script_input(&script, 0, 1199), script_input(&script, 0, 1200)};
    const input_t expected[] = {{0, 255, 0, 0}, {-40, 128, 7, 0}};
    ck_assert_mem_eq(inputs, expected, sizeof expected);
    ck_assert_int_eq(script.last_tick, 1200);
    script_free(&script);
}
END_TEST

START_TEST(a_mistake_names_its_line_and_cause)
{
    script_t script;
    fault_t fault = {0};
    ck_assert(!script_load(&script, scratch_text(mistakes[_i].text), 1, 0, &fault));
    assert_contains(fault.text, mistakes[_i].message);
    script_free(&script);
}
END_TEST

void script_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_row_holds_however_the_file_was_saved, 0, (int)COUNT_OF(spellings));
    tcase_add_loop_test(tests, a_mistake_names_its_line_and_cause, 0, (int)COUNT_OF(mistakes));
}
