#include "engine/math/random.h"
#include "tests/support/fixture.h"

#include <math.h>

START_TEST(scaling_is_exact_and_mirrors)
{
    uint32_t random = 1;
    int wrong = 0;
    for (int i = 0; i < 100000; i++) {
        const int32_t value = random_below(&random, 32767) * ONE + random_below(&random, ONE);
        const ratio_t ratio = random_below(&random, 32767);
        const int64_t exact = (int64_t)value * ratio / ONE;
        wrong += fixed_scale(value, ratio) != exact || fixed_scale(-value, ratio) != -exact;
    }
    ck_assert_int_eq(wrong, 0);
}
END_TEST

START_TEST(sines_are_within_two_steps)
{
    double worst = 0;
    for (angle_t angle = -2 * TURN; angle <= 2 * TURN; angle++) {
        worst = fmax(worst, fabs(fixed_sin(angle) - ONE * sin(angle * 2 * M_PI / TURN)));
        worst = fmax(worst, fabs(fixed_cos(angle) - ONE * cos(angle * 2 * M_PI / TURN)));
    }
    assert_between(worst, 0, 2);
}
END_TEST

START_TEST(roots_round_down)
{
    for (uint64_t root = 1; root <= UINT32_MAX; root = root * 3 + 1) {
        ck_assert_uint_eq(fixed_root(root * root), root);
        ck_assert_uint_eq(fixed_root(root * root - 1), root - 1);
    }
    ck_assert_uint_eq(fixed_root(UINT64_MAX), UINT32_MAX);
}
END_TEST

START_TEST(shares_stay_between_none_and_all)
{
    ck_assert_int_eq(fixed_share(-5, 10), 0);
    ck_assert_int_eq(fixed_share(15, 10), ONE);
    ck_assert_int_eq(fixed_share(1, 4), ONE / 4);
    ck_assert_int_eq(fixed_share(1 << 29, 1 << 30), ONE / 2);
}
END_TEST

START_TEST(easing_arrives_without_overshooting)
{
    int32_t value = -1000;
    for (int i = 0; i < 200; i++)
        value = fixed_ease(value, 77, PERCENT(5));
    ck_assert_int_eq(value, 77);
}
END_TEST

START_TEST(random_numbers_are_even)
{
    int counts[7] = {0};
    uint32_t random = random_stream(0, 0);
    for (int i = 0; i < 70000; i++)
        counts[random_below(&random, 7)]++;
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        assert_between(counts[i], 9600, 10400);
}
END_TEST

void fixed_tests(TCase *tests)
{
    tcase_add_test(tests, scaling_is_exact_and_mirrors);
    tcase_add_test(tests, sines_are_within_two_steps);
    tcase_add_test(tests, roots_round_down);
    tcase_add_test(tests, shares_stay_between_none_and_all);
    tcase_add_test(tests, easing_arrives_without_overshooting);
    tcase_add_test(tests, random_numbers_are_even);
}
