/* Logs of other engines, made up at random and spelt in each way that the manual accepts. */
#include "engine/math/random.h"
#include "formats/io/memory.h"
#include "lib/compare/comparison.h"
#include "tests/support/fixture.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_FRAMES = 12, MOST_CARS = 3, MOST_FIELDS = 4, LOGS = 3000 };

typedef enum {
    KIND_HASH_16,
    KIND_HASH_32,
    KIND_HASH_64,
    KIND_UNPADDED_HASH,
    KIND_UNSIGNED,
    KIND_SIGNED,
    KIND_FLOAT,
    KIND_DOUBLE,
    KIND_WORD,
    KIND_COUNT
} kind_t;

static const int32_t kind_bits[KIND_COUNT] = {16, 32, 64, 32, 64, 32, 32, 64, 4};

typedef struct {
    int32_t frames, cars, fields;
    bool numbers_frames;
    kind_t kinds[MOST_FIELDS];
    uint64_t bits[MOST_FRAMES][MOST_CARS][MOST_FIELDS];
} log_t;

typedef struct {
    char separator;
    const char *line_end, *quote;
    bool is_upper_case, has_prefix, has_decimal_comma, has_hex_floats, is_reversed;
} style_t;

static bool random_bool(uint32_t *random)
{
    return random_below(random, 2) != 0;
}

/* Most hashes here look like numbers, since those are the hard ones. */
static uint64_t make_bits(kind_t kind, int32_t digit_count, uint32_t *random)
{
    static const char digits[] = {0, 14, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15};
    uint64_t bits = 0;
    for (int32_t i = 0; i < kind_bits[kind] / 4; i++)
        bits = bits << 4 | (uint64_t)digits[random_below(random, digit_count)];
    /* Two bits of the exponent are cleared, so that no change of one makes a NaN. */
    if (kind == KIND_FLOAT || kind == KIND_DOUBLE)
        bits &= ~(UINT64_C(3) << (kind_bits[kind] - 3));
    return bits;
}

static log_t make_log(uint32_t *random)
{
    static const int32_t digit_counts[] = {1, 2, 11, 11, 16};
    log_t log = {1 + random_below(random, MOST_FRAMES), 1 + random_below(random, MOST_CARS),
                 1 + random_below(random, MOST_FIELDS),
                 .numbers_frames = random_below(random, 4) != 0};
    log.cars = log.numbers_frames ? log.cars : 1;
    for (int32_t field = 0; field < log.fields; field++) {
        /* A table of nothing but words has no header that can be told from its rows. */
        const bool needs_values = !log.numbers_frames && field == 0;
        log.kinds[field] = (kind_t)random_below(random, needs_values ? KIND_WORD : KIND_COUNT);
        if (needs_values && log.kinds[field] == KIND_UNPADDED_HASH)
            log.kinds[field] = KIND_HASH_32;
        const int32_t digit_count = digit_counts[random_below(random, COUNT_OF(digit_counts))];
        for (int32_t i = 0; i < log.frames * log.cars; i++)
            log.bits[i / log.cars][i % log.cars][field] =
                make_bits(log.kinds[field], digit_count, random);
    }
    return log;
}

static void spell_real(char text[64], double value, int digits, const style_t *style)
{
    if (style->has_hex_floats)
        snprintf(text, 64, "%a", value);
    else
        snprintf(text, 64, style->is_upper_case ? "%.*E" : "%.*e", digits - 1, value);
    if (style->has_decimal_comma && !style->has_hex_floats)
        *strchr(text, '.') = ',';
}

static void spell_value(char text[64], kind_t kind, uint64_t bits, const style_t *style)
{
    float single = 0;
    double real = 0;
    memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
    memcpy(&real, &bits, sizeof real);
    if (kind <= KIND_HASH_64)
        snprintf(text, 64, style->is_upper_case ? "%s%0*" PRIX64 : "%s%0*" PRIx64,
                 style->has_prefix ? "0x" : "", (int)kind_bits[kind] / 4, bits);
    else if (kind == KIND_UNPADDED_HASH)
        snprintf(text, 64, style->is_upper_case ? "%" PRIX64 : "%" PRIx64, bits);
    else if (kind == KIND_UNSIGNED)
        snprintf(text, 64, "%" PRIu64, bits);
    else if (kind == KIND_SIGNED)
        snprintf(text, 64, "%" PRId32, (int32_t)bits);
    else if (kind == KIND_WORD)
        snprintf(text, 64, "run %c", 'j' + (int)bits);
    else
        spell_real(text, kind == KIND_FLOAT ? single : real, 17, style);
}

typedef enum { ROW_NAMES, ROW_UNITS, ROW_VALUES } row_kind_t;

/* Columns -2 and -1 are the frame and the car. */
static void write_row(FILE *file, const log_t *log, const style_t *style, row_kind_t row,
                      int32_t frame, int32_t car)
{
    static const char *const names[] = {"frame", "car", "hash", "x", "state", "crc"};
    int32_t columns[MOST_FIELDS + 2];
    int32_t count = 0;
    for (int32_t column = -2; column < log->fields; column++) {
        if (column >= 0 || (column == -2 ? log->numbers_frames : log->cars > 1))
            columns[count++] = column;
    }
    for (int32_t i = 0; i < count; i++) {
        const int32_t column = columns[style->is_reversed ? count - 1 - i : i];
        const bool is_word = column >= 0 && log->kinds[column] == KIND_WORD;
        char text[64];
        if (row != ROW_VALUES)
            snprintf(text, 64, "%s", row == ROW_NAMES ? names[column + 2] : is_word ? "" : "[1]");
        else if (column < 0)
            snprintf(text, 64, "%" PRId32, column == -2 ? frame : car);
        else
            spell_value(text, log->kinds[column], log->bits[frame][car][column], style);
        fprintf(file, "%.*s%s%s%s", i != 0, &style->separator, style->quote, text, style->quote);
    }
    fputs(style->line_end, file);
}

static void write_json_log(FILE *file, const log_t *log, uint32_t *random)
{
    static const char *const names[] = {"hash", "x", "state", "crc"};
    const style_t style = {.is_upper_case = random_bool(random), .has_prefix = random_bool(random)};
    for (int32_t row = 0; row < log->frames * log->cars; row++) {
        const int32_t frame = row / log->cars;
        const int32_t car = (row + frame) % log->cars;
        const int32_t first_field = random_below(random, log->fields);
        for (int32_t i = 0; i < log->fields; i++) {
            const int32_t field = (first_field + i) % log->fields;
            const kind_t kind = log->kinds[field];
            const char *quote = kind <= KIND_UNPADDED_HASH || kind == KIND_WORD ? "\"" : "";
            char text[64];
            spell_value(text, kind, log->bits[frame][car][field], &style);
            fprintf(file, "%s\"%s\": %s%s%s", i == 0 ? "{" : ", ", names[field], quote, text,
                    quote);
        }
        if (log->numbers_frames)
            fprintf(file, ",\"frame\":%" PRId32, frame);
        if (log->cars > 1)
            fprintf(file, ",\"car\":%" PRId32, car);
        fputs("}\n", file);
    }
}

static void write_log(FILE *file, const log_t *log, uint32_t *random)
{
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    style_t style = {",;\t|"[random_below(random, 4)], line_ends[random_below(random, 3)],
                     .quote = random_below(random, 4) == 0 ? "\"" : ""};
    style.is_upper_case = random_bool(random);
    style.has_prefix = random_bool(random);
    style.has_decimal_comma = style.separator != ',' && random_bool(random);
    style.has_hex_floats = random_bool(random);
    style.is_reversed = random_bool(random);
    const bool has_units = random_bool(random);
    fputs(random_bool(random) ? "\xEF\xBB\xBF" : "", file);
    if (random_bool(random))
        fprintf(file, "# Nightly run, build 7%s%s", style.line_end, style.line_end);
    if (random_bool(random) && log->numbers_frames)
        fprintf(file, "Desync log; all of it%sRate,60%s", style.line_end, style.line_end);
    for (int32_t frame = 0; frame < log->frames; frame++) {
        if (frame == 0 || random_below(random, 8) == 0) {
            write_row(file, log, &style, ROW_NAMES, 0, 0);
            if (has_units)
                write_row(file, log, &style, ROW_UNITS, 0, 0);
        }
        if (random_below(random, 8) == 0)
            fprintf(file, "%s%s", random_bool(random) ? "# saved, \"slot 1" : "", style.line_end);
        const int32_t first_car = random_below(random, log->cars);
        for (int32_t car = 0; car < log->cars; car++)
            write_row(file, log, &style, ROW_VALUES, frame, (first_car + car) % log->cars);
    }
}

typedef struct {
    difference_t difference;
    int64_t tick, row_count;
    size_t differing_fields;
    pattern_kind_t pattern;
    comparison_settings_t settings;
    fault_t faults[2];
    char *texts[2];
} finding_t;

static void compare_texts(finding_t *finding)
{
    series_t *sides[2];
    for (size_t side = 0; side < 2; side++) {
        FILE *file = tmpfile();
        fputs(finding->texts[side], file);
        fflush(file);
        lseek(fileno(file), 0, SEEK_SET);
        sides[side] = series_adopt(file, side == 0 ? "A" : "B", NULL, &finding->faults[side]);
        ck_assert_msg(sides[side] != NULL, "%s in\n%s", finding->faults[side].text,
                      finding->texts[side]);
    }
    comparison_t comparison;
    ck_assert(comparison_run(&comparison, sides, &finding->settings, finding->faults));
    finding->difference = comparison_first_difference(&comparison);
    finding->tick = comparison.first_state.tick;
    finding->pattern = pattern_kind(&comparison.pattern);
    finding->row_count = comparison.row_count;
    for (size_t i = 0; i < comparison.state.count; i++)
        finding->differing_fields += comparison.state.pairs[i].first_tick != NO_TICK;
    comparison_free(&comparison);
    series_close(sides[0]);
    series_close(sides[1]);
}

static void expect_difference(const log_t *a, const log_t *b, int64_t tick, uint32_t *random)
{
    finding_t finding = {0};
    for (size_t side = 0; side < 2; side++) {
        size_t size = 0;
        FILE *file = open_memstream(&finding.texts[side], &size);
        (random_below(random, 4) == 0 ? write_json_log : write_log)(file, side == 0 ? a : b,
                                                                    random);
        fclose(file);
    }
    compare_texts(&finding);
    ck_assert_msg(finding.tick == tick && finding.row_count == (int64_t)a->frames * a->cars &&
                      finding.difference ==
                          (tick != NO_TICK ? DIFFERENCE_STATE : DIFFERENCE_NONE) &&
                      finding.differing_fields == (tick != NO_TICK) &&
                      finding.faults[0].verdict + finding.faults[1].verdict == VERDICT_OK,
                  "found %" PRId64 " for %" PRId64 " in %" PRId64 " rows %s%s\n%s\n%s",
                  finding.tick, tick, finding.row_count, finding.faults[0].text,
                  finding.faults[1].text, finding.texts[0], finding.texts[1]);
    free(finding.texts[0]);
    free(finding.texts[1]);
}

START_TEST(one_changed_bit_is_found_at_its_frame_in_any_spelling)
{
    uint32_t random = 1;
    for (int32_t i = 0; i < LOGS; i++) {
        const log_t log = make_log(&random);
        log_t changed = log;
        const int32_t frame = random_below(&random, log.frames);
        const int32_t car = random_below(&random, log.cars);
        const int32_t field = random_below(&random, log.fields);
        changed.bits[frame][car][field] ^= UINT64_C(1)
                                           << random_below(&random, kind_bits[log.kinds[field]]);
        expect_difference(&log, &log, NO_TICK, &random);
        expect_difference(&log, &changed, frame, &random);
    }
}
END_TEST

static const struct {
    const char *a, *b;
    int64_t tick, row_count;
    const char *message; /* of B, which is then incomplete */
} pairs[] = {
    {"frame,hash\n0,9f3a00bc\n1,abcdef01\n2,40000000\n3,41200000\n",
     "frame,hash\n0,9f3a00bd\n1,abcdef01\n2,40000000\n3,41200000\n", 0, 4, ""},
    {"frame,crc\n0,00000000\n1,5e1f77a0\n2,c01dbeef\n3,12345678\n",
     "frame,crc\n0,00000000\n1,5e1f77a0\n2,c01dbeee\n3,12345678\n", 2, 4, ""},
    {"frame,h\n0,0xdeadbeef\n1,0x0badf00d\n", "frame,h\n0,0xDEADBEEF\n1,0x0BADF00D\n", NO_TICK, 2,
     ""},
    {"frame,h\n0,0e123456\n", "frame,h\n0,0e123457\n", 0, 1, ""},
    {"frame,s\n0,Bad\n1,run\n", "frame,s\n0,bad\n1,run\n", 0, 2, ""},
    {"frame,n\n0,0.5\n1,9007199254740993\n", "frame,n\n0,0.5\n1,9007199254740992\n", 1, 2, ""},
    {"frame,gear\n0,1\n1,2\n2,N\n", "frame,gear\n0,1\n1,2\n2,3\n", 2, 3, ""},
    {"tick,car,x\n0,0,1.5\n0,1,7.5\n1,0,1.6\n1,1,7.6\n2,0,1.7\n2,1,7.7\n",
     "tick,car,x\n0,1,7.5\n0,0,1.5\n1,1,7.6\n1,0,1.6\n2,1,7.75\n2,0,1.7\n", 2, 6, ""},
    {"tick,car,x\n0,red,1\n0,blue,2\n", "tick,car,x\n0,blue,2\n0,red,1\n", NO_TICK, 2, ""},
    /* Cut short. */
    {"frame,x\n0,0.125\n1,0.250\n2,0.375\n", "frame,x\n0,0.125\n1,0.250\n2,0.3", NO_TICK, 3,
     "B: may be cut short: at frame 2"},
    {"x,frame\n1.5000e+02,0\n1,1\n", "frame,x\n0,1.50", NO_TICK, 1, "may be cut short"},
    {"frame,x\n0,1.5\n1,1.5e-07\n", "frame,x\n0,1.5\n1,1.5e", NO_TICK, 1,
     "B:3: the last row was cut"},
    {"tick,car,x\n0,0,1\n0,1,25\n", "tick,car,x\n0,1,2", NO_TICK, 1, "may be cut short"},
    {"frame,y,x\n0,1,0.375\n", "frame,y,x\n0,2,0.3", 0, 1, "may be cut short"},
    {"frame,x,id\n0,1,12\n1,1,12\n", "frame,x,id\n0,1,12\n1,1,1", NO_TICK, 1, "id is '1' where"},
    {"x,frame\n5,9\n6,10\n", "x,frame\n5,9\n6,1", NO_TICK, 1, "B:3: the last row was cut"},
    {"frame,x\n0,0.375\n", "frame,x\n0,0.4", 0, 1, ""},
    {"frame,x\n0,0.30\n", "frame,x\n0,0.3", NO_TICK, 1, ""},
};

START_TEST(two_logs_differ_where_they_should)
{
    finding_t finding = {
        .texts = {memory_format("%s", pairs[_i].a), memory_format("%s", pairs[_i].b)}};
    compare_texts(&finding);
    ck_assert_int_eq(finding.tick, pairs[_i].tick);
    ck_assert_int_eq(finding.difference,
                     pairs[_i].tick != NO_TICK ? DIFFERENCE_STATE : DIFFERENCE_NONE);
    ck_assert_int_eq(finding.row_count, pairs[_i].row_count);
    ck_assert_int_eq(finding.faults[1].verdict,
                     *pairs[_i].message != '\0' ? VERDICT_INCOMPLETE : VERDICT_OK);
    assert_contains(finding.faults[1].text, pairs[_i].message);
    free(finding.texts[0]);
    free(finding.texts[1]);
}
END_TEST

/* Returns how many rows it wrote. A guess has other values, and may have other entities. */
static int64_t write_frame(FILE *file, int32_t frame, int32_t entities, bool is_guess,
                           uint32_t *random)
{
    const int32_t count = entities == 1 ? 1 : entities - (is_guess ? 0 : abs(frame) % 2);
    const int32_t first = random_below(random, count);
    for (int32_t i = 0; i < count; i++)
        fprintf(file, "%" PRId32 ",%" PRId32 ",%" PRId32 "\n", frame, (first + i) % count,
                is_guess ? -1 : frame * 10 + (first + i) % count);
    return count;
}

START_TEST(only_the_last_logging_of_a_frame_counts)
{
    uint32_t random = 2;
    for (int32_t i = 0; i < 300; i++) {
        const int32_t entities = 1 + i % 4;
        finding_t finding = {
            .settings = {.key = entities == 1 ? "frame" : "body", .undoes_rollbacks = true}};
        size_t sizes[2];
        FILE *files[2];
        for (size_t side = 0; side < 2; side++) {
            files[side] = open_memstream(&finding.texts[side], &sizes[side]);
            fputs(entities == 1 ? "frame,other,x\n" : "frame,body,x\n", files[side]);
        }
        int64_t rows = 0;
        for (int32_t frame = -4; frame < 20; frame++) {
            for (int32_t ahead = 0, guesses = random_below(&random, 4);
                 frame > -4 && ahead < guesses && frame + ahead < 20; ahead++)
                write_frame(files[1], frame + ahead, entities, true, &random);
            rows += write_frame(files[0], frame, entities, false, &random);
            write_frame(files[1], frame, entities, false, &random);
        }
        fclose(files[0]);
        fclose(files[1]);
        compare_texts(&finding);
        ck_assert_msg(finding.difference == DIFFERENCE_NONE && finding.row_count == rows, "%s",
                      finding.texts[1]);
        free(finding.texts[0]);
        free(finding.texts[1]);
    }
}
END_TEST

static const struct {
    const char *a, *b; /* x at frames from 0 */
    pattern_kind_t pattern;
} patterns[] = {
    {"1 2 3", "1 2.00000024 3.5", PATTERN_ROUNDING},
    {"1 0.3", "1 0.30000000000000004", PATTERN_ROUNDING},
    {"1 0", "1 -0", PATTERN_ZERO_SIGN},
    {"1 2", "1 nan", PATTERN_NAN},
    {"0.1 2", "0.100000001 2", PATTERN_DIGITS},
    {"1 2 3 4 5", "1 2 2 3 4", PATTERN_B_LATE},
    {"1 2 3 4 5", "1 3 4 5 6", PATTERN_A_LATE},
    {"1 2 3 4 5", "1 2 2 3 9", PATTERN_NONE},
    {"1 1 1 1", "1 5 1 1", PATTERN_NONE},
    {"1 2.5", "1 2.6", PATTERN_NONE},
};

static char *log_of(const char *values)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    fputs("frame,clock,x\n", file);
    for (int frame = 0; *values != '\0'; frame++) {
        const size_t length = strcspn(values, " ");
        fprintf(file, "%d,%d,%.*s\n", frame, frame * 16, (int)length, values);
        values += length + (values[length] != '\0');
    }
    fclose(file);
    return text;
}

START_TEST(a_pattern_is_named_only_where_it_is_plain)
{
    finding_t finding = {.texts = {log_of(patterns[_i].a), log_of(patterns[_i].b)}};
    compare_texts(&finding);
    ck_assert_int_eq(finding.difference, DIFFERENCE_STATE);
    ck_assert_int_eq(finding.pattern, patterns[_i].pattern);
    free(finding.texts[0]);
    free(finding.texts[1]);
}
END_TEST

START_TEST(ulps_count_the_steps_of_nextafter)
{
    const column_t column = {.type = COLUMN_REAL, .numerator = 1, .denominator = 1};
    uint32_t random = 6;
    for (int32_t i = 0; i < 5000; i++) {
        const bool is_float = i % 2 == 0;
        const uint64_t steps = 1 + (uint64_t)random_below(&random, 40);
        /* The smallest go through zero. */
        const double start = i < 2 ? (is_float ? -0x3p-149 : -0x3p-1074)
                                   : ldexp(sin(i), random_below(&random, 60) - 30);
        double values[2] = {is_float ? (float)start : start};
        values[1] = values[0];
        for (uint64_t step = 0; step < steps; step++)
            values[1] =
                is_float ? nextafterf((float)values[1], INFINITY) : nextafter(values[1], INFINITY);
        int64_t rows[2];
        for (size_t side = 0; side < 2; side++) {
            char text[32];
            snprintf(text, sizeof text, "%.*g", is_float ? 9 : 17, values[side]);
            cell_set_real(&column, &rows[side], strtod(text, NULL));
        }
        ck_assert_uint_eq(cells_ulps((const column_t *const[]){&column, &column},
                                     (const int64_t *const[]){&rows[0], &rows[1]}),
                          steps);
    }
}
END_TEST

void comparison_tests(TCase *tests)
{
    tcase_add_test(tests, one_changed_bit_is_found_at_its_frame_in_any_spelling);
    tcase_add_loop_test(tests, two_logs_differ_where_they_should, 0, (int)COUNT_OF(pairs));
    tcase_add_test(tests, only_the_last_logging_of_a_frame_counts);
    tcase_add_loop_test(tests, a_pattern_is_named_only_where_it_is_plain, 0,
                        (int)COUNT_OF(patterns));
    tcase_add_test(tests, ulps_count_the_steps_of_nextafter);
}
