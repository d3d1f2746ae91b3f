/* Other engines' rows in a journal, and the decimals that they are printed as. */
#include "engine/math/random.h"
#include "formats/io/decimal.h"
#include "formats/io/memory.h"
#include "formats/io/number.h"
#include "formats/series/imported_replay.h"
#include "tests/support/fixture.h"

#include <math.h>
#include <stdlib.h>

static uint64_t random_bits(uint32_t *random)
{
    uint64_t bits = 0;
    for (int part = 0; part < 4; part++)
        bits = bits << 16 | (uint64_t)random_below(random, 1 << 15) << 1 |
               (uint64_t)random_below(random, 2);
    return bits;
}

static int64_t bits_of(double value)
{
    int64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static double printed(double value, const char *format, int digits)
{
    char text[400];
    snprintf(text, sizeof text, format, digits, value);
    return strtod(text, NULL);
}

START_TEST(plain_numbers_are_read_as_strtod_reads_them)
{
    uint32_t random = 3;
    for (int i = 0; i < 200000; i++) {
        const int digits = 1 + random_below(&random, MAX_DECIMAL_DIGITS);
        const double value =
            ldexp((double)(int64_t)random_bits(&random), random_below(&random, 200) - 160);
        char text[64];
        /* Halfway between two doubles is where a second rounding would show. */
        if (i % 2 == 0)
            snprintf(text, sizeof text, "%.*g", digits, value);
        else
            snprintf(text, sizeof text, "%.17Le", ((long double)value + nextafter(value, 0)) / 2);
        parsed_number_t parsed;
        if (number_parse(text, COMMA_GROUPS, &parsed) != NULL ||
            bits_of(parsed.value) != bits_of(strtod(text, NULL)))
            ck_abort_msg("%s is read as %a", text, parsed.value);
    }
}
END_TEST

START_TEST(a_short_decimal_is_found_again)
{
    uint32_t random = 4;
    for (int i = 0; i < 50000; i++) {
        const int digits = 1 + random_below(&random, SHORT_DECIMAL_DIGITS);
        const double value =
            printed(ldexp((double)(int64_t)random_bits(&random), random_below(&random, 80) - 85),
                    "%.*g", digits);
        decimal_t decimal;
        const int found = decimal_from_double(value, &decimal);
        if (found == 0 || found > digits || decimal_to_double(decimal) != value)
            ck_abort_msg("%.17g has %d digits", value, found);
    }
}
END_TEST

START_TEST(a_printed_float_is_told_from_a_double)
{
    uint32_t random = 5;
    for (int i = 0; i < 20000; i++) {
        const float value =
            ldexpf((float)(int32_t)random_bits(&random), random_below(&random, 80) - 70);
        const double between = ((double)value + nextafterf(value, INFINITY)) / 2;
        if (!decimal_spells_float(printed(value, "%.*g", 9 + i % 9)) ||
            decimal_spells_float(printed(between, "%.*g", 17)))
            ck_abort_msg("%a, with %d digits", value, 9 + i % 9);
    }
}
END_TEST

enum { KINDS = 12 };

/* Each kind of column at its best and at its worst. */
static int64_t make_number(column_type_t type, int kind, double smooth, uint32_t *random)
{
    static const uint64_t specials[] = {0,
                                        UINT64_C(1) << 63,
                                        1,
                                        EMPTY_CELL,
                                        UINT64_MAX,
                                        0x7FF0000000000000,
                                        0xFFF0000000000001,
                                        0x7FEFFFFFFFFFFFFF,
                                        0x7F800001,
                                        0x80000000};
    uint32_t single = 0;
    memcpy(&single, &(float){(float)smooth}, sizeof single);
    kind = kind == 0 ? 1 + random_below(random, KINDS - 1) : kind;
    uint64_t bits =
        kind == 1 ? random_bits(random) : specials[random_below(random, COUNT_OF(specials))];
    if (kind == 3)
        bits = (uint64_t)bits_of(printed(smooth, "%.*f", 3));
    else if (kind == 4)
        bits =
            (uint64_t)bits_of(printed(smooth * pow(10, random_below(random, 80) - 40), "%.*g", 15));
    else if (kind == 5)
        bits = (uint64_t)bits_of(printed(smooth, "%.*g", 9));
    else if (kind == 6)
        bits = (uint64_t)bits_of((float)smooth);
    else if (kind == 7)
        bits = (uint64_t)(int64_t)smooth;
    else if (kind > 7)
        bits = type == COLUMN_FLOAT ? single : (uint64_t)bits_of(smooth);
    return (int64_t)(type == COLUMN_FLOAT && bits != EMPTY_CELL ? (uint32_t)bits : bits);
}

typedef struct {
    table_t table;
    bytes_t rows, file;
    size_t row_count;
} made_log_t;

static void make_rows(made_log_t *log, int frames, int entities, uint32_t *random)
{
    const size_t width = log->table.width;
    const int first_kind = random_below(random, KINDS);
    for (int i = 0; i < frames * entities; i++) {
        /* Entities come and go, and now and then a frame is logged again. */
        if (i != 0 && random_below(random, 10) == 0)
            continue;
        const int frame = i / entities - 3 - (i / entities % 7 == 6 ? 2 : 0);
        int64_t *row = (int64_t *)bytes_room(&log->rows, width * sizeof *row);
        row[0] = frame;
        row[1] = (int64_t)(i % entities) * 1000003 + frame / 5;
        for (const column_t *at = log->table.columns + 2;
             at < log->table.columns + log->table.count; at++) {
            for (size_t place = at->place; place < at->place + column_width(at); place++)
                row[place] = make_number(at->type, (first_kind + (int)place) % KINDS,
                                         90 * sin(frame / 9.0 + i % entities), random);
        }
        log->rows.size += width * sizeof *row;
        log->row_count++;
    }
}

static made_log_t make_log(int frames, int entities, int columns, uint32_t *random)
{
    made_log_t log = {0};
    table_add_fixed(&log.table, "frame", "", 1);
    table_add_fixed(&log.table, "body", "", 1);
    for (int i = 0; i < columns; i++) {
        column_t column = {.type = (column_type_t)random_below(random, COLUMN_BYTES + 1),
                           .numerator = 1,
                           .denominator = 1,
                           .size_bytes = 1 + (size_t)random_below(random, 24)};
        snprintf(column.name, sizeof column.name, "c%d", i);
        table_add(&log.table, &column);
    }
    make_rows(&log, frames, entities, random);
    output_t output = {.name = (char *)"the log"};
    char *file = NULL;
    output.file = open_memstream(&file, &log.file.size);
    fault_t fault = {0};
    log_writer_t *writer =
        import_begin(&output, &log.table, &(origin_t){.source = "a test"}, &log.table.columns[0],
                     random_below(random, 2) == 0 ? &log.table.columns[1] : NULL);
    for (size_t i = 0; i < log.row_count; i++) {
        log_writer_add_row(writer, (const int64_t *)log.rows.data + i * log.table.width, &fault);
        if (random_below(random, 50) == 0 && entities < 100)
            log_writer_flush(writer, &fault);
    }
    ck_assert(log_writer_finish(writer, &fault));
    log_writer_free(writer);
    fclose(output.file);
    log.file.data = (uint8_t *)file;
    return log;
}

static void made_log_free(made_log_t *log)
{
    table_free(&log->table);
    bytes_free(&log->rows);
    bytes_free(&log->file);
}

/* Returns how many rows the file's start gives, each of which must be right. */
static size_t read_back(const made_log_t *log, size_t size, fault_t *fault)
{
    const size_t row_bytes = log->table.width * sizeof(int64_t);
    series_t *series = series_open(scratch_file(log->file.data, size), fault);
    size_t count = 0;
    for (bool has_row = series != NULL; has_row; has_row = series_next(series, fault)) {
        if (count == log->row_count ||
            memcmp(series->row, log->rows.data + count++ * row_bytes, row_bytes) != 0)
            ck_abort_msg("row %zu is wrong", count);
    }
    ck_assert(series == NULL || table_holds_the_same(&series->table, &log->table));
    series_close(series);
    return count;
}

START_TEST(a_log_keeps_every_bit)
{
    /* The last two have more entities than are remembered, and more rows than a block holds. */
    static const int shapes[][4] = {
        {300, 30, 4, 5}, {20, 2, 3, 400}, {1, 6000, 3, 4}, {1, 3, 9000, 6}};
    uint32_t random = random_stream(8, (uint32_t)_i);
    const int *shape = shapes[_i];
    for (int i = 0; i < shape[0]; i++) {
        made_log_t log = make_log(shape[1], shape[2], shape[3], &random);
        fault_t fault = {0};
        ck_assert_uint_eq(read_back(&log, log.file.size, &fault), log.row_count);
        ck_assert_str_eq(fault.text, "");
        made_log_free(&log);
    }
}
END_TEST

START_TEST(a_log_is_incomplete_wherever_it_is_cut_and_never_silently_damaged)
{
    uint32_t random = 9;
    made_log_t log = make_log(40, 3, 2, &random);
    size_t rows = 0;
    for (size_t size = ZSTD_MAGIC_BYTES; size < log.file.size; size++) {
        fault_t cut = {0};
        fault_t damaged = {0};
        const size_t count = read_back(&log, size, &cut);
        log.file.data[size] ^= 0x10;
        read_back(&log, log.file.size, &damaged);
        log.file.data[size] ^= 0x10;
        ck_assert_msg(cut.verdict == VERDICT_INCOMPLETE && count >= rows &&
                          damaged.verdict == VERDICT_CORRUPT,
                      "at byte %zu: %s; %s", size, cut.text, damaged.text);
        rows = count;
    }
    ck_assert_uint_eq(rows, log.row_count);
    made_log_free(&log);
}
END_TEST

void log_tests(TCase *tests)
{
    tcase_add_test(tests, plain_numbers_are_read_as_strtod_reads_them);
    tcase_add_test(tests, a_short_decimal_is_found_again);
    tcase_add_test(tests, a_printed_float_is_told_from_a_double);
    tcase_add_loop_test(tests, a_log_keeps_every_bit, 0, 4);
    tcase_add_test(tests, a_log_is_incomplete_wherever_it_is_cut_and_never_silently_damaged);
}
