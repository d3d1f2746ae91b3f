#include "formats/replay/input_script.h"

#include "engine/math/fixed.h"
#include "formats/io/csv_rows.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/number.h"
#include "formats/io/user_text.h"

#include <inttypes.h>

enum { TICK, STEER, THROTTLE, BRAKE, SHIFT, RESET, CAR, DROPPED, COLUMN_COUNT };
enum { REQUIRED_COLUMNS = SHIFT };
enum { MAX_TITLE_ROWS = 100, MAX_CELLS = 256, NO_COLUMN = -1, NOTE_COLUMN = -2 };

static const char *const column_names[] = {"tick",  "steer", "throttle", "brake", "shift",
                                           "reset", "car",   "dropped",  NULL};

/* Columns for people, which are passed over. Any other name may be a slip, and is refused. */
static const char *const note_names[] = {"note",   "notes",   "comment", "comments",
                                         "remark", "remarks", NULL};

typedef struct {
    csv_rows_t rows;
    const char *name;
    fault_t *fault;
    int32_t car_count, own_car;
    number_marks_t marks;
    int columns[MAX_CELLS]; /* what each cell of a row is */
} script_reader_t;

#define REFUSE_ROW(reader, format, ...) \
    FAIL((reader)->fault, "%s:%zu: " format, (reader)->name, (reader)->rows.line, __VA_ARGS__)

static bool is_header(const csv_rows_t *rows)
{
    size_t known = 0;
    for (size_t i = 0; i < rows->cell_count; i++)
        known += text_find_name(column_names, csv_rows_cell(rows, i)) >= 0;
    return known >= 2;
}

/* The separator is the one that makes a header of some row. Titles above it are passed over. */
static bool find_header(script_reader_t *reader, line_reader_t *lines)
{
    for (const char *separator = ",;\t|"; *separator != '\0'; separator++) {
        fault_t reading = {0};
        csv_rows_open(&reader->rows, lines, *separator);
        reader->marks = *separator == ',' ? POINT_IS_DECIMAL : POINT_MAY_GROUP;
        for (int row = 0; row < MAX_TITLE_ROWS && csv_rows_next(&reader->rows, &reading); row++) {
            if (is_header(&reader->rows))
                return true;
        }
        if (reading.verdict != VERDICT_OK && separator[1] == '\0')
            fault_set(reader->fault, VERDICT_ERROR, "%s", reading.text);
        csv_rows_close(&reader->rows);
    }
    return FAIL(reader->fault, "%s:1: there is no header 'tick,steer,throttle,brake'",
                reader->name);
}

static bool read_header(script_reader_t *reader)
{
    bool seen[COLUMN_COUNT] = {false};
    for (size_t i = 0; i < MAX_CELLS; i++) {
        const char *cell = csv_rows_cell(&reader->rows, i);
        const int column = text_find_name(column_names, cell);
        const bool is_note = text_find_name(note_names, cell) >= 0;
        reader->columns[i] = is_note ? NOTE_COLUMN : column;
        if (column == NO_COLUMN && *cell != '\0' && !is_note)
            return REFUSE_ROW(reader, "unknown column '%.80s'; the columns are %s, note", cell,
                              text_list(column_names).text);
        if (column != NO_COLUMN && seen[column])
            return REFUSE_ROW(reader, "the column '%s' is there twice", cell);
        if (column != NO_COLUMN)
            seen[column] = true;
    }
    for (int column = 0; column < REQUIRED_COLUMNS; column++) {
        if (!seen[column])
            return REFUSE_ROW(reader, "the header lacks the column '%s'", column_names[column]);
    }
    return true;
}

static bool read_cell(const script_reader_t *reader, int column, const char *cell, int32_t *value)
{
    const int32_t lows[COLUMN_COUNT] = {[STEER] = -STEER_MAX, [SHIFT] = -1};
    const int32_t highs[COLUMN_COUNT] = {
        MAX_TICKS, STEER_MAX, PEDAL_MAX, PEDAL_MAX, 1, 1, reader->car_count - 1, 1};
    const char *name = column_names[column];
    double number = 0;
    const char *problem = NULL;
    if ((column == RESET || column == DROPPED) &&
        (text_names_match(cell, "true") || text_names_match(cell, "false")))
        number = text_names_match(cell, "true");
    else
        problem = text_to_number(cell, reader->marks, &number);
    if (problem != NULL)
        return REFUSE_ROW(reader, "%s '%.80s' %s", name, cell, problem);
    if (number < lows[column] || number > highs[column])
        return REFUSE_ROW(reader, "%s is %s, but must be from %" PRId32 " to %" PRId32 "%s", name,
                          cell, lows[column], highs[column],
                          column == CAR ? "; --rivals adds cars" : "");
    *value = (int32_t)number;
    return *value == number ||
           REFUSE_ROW(reader, "%s is %s, but must be a whole number", name, cell);
}

static bool read_row(const script_reader_t *reader, script_t *script)
{
    int32_t values[COLUMN_COUNT] = {[CAR] = reader->own_car};
    bool given[COLUMN_COUNT] = {false};
    for (size_t i = 0; i < reader->rows.cell_count; i++) {
        const char *cell = csv_rows_cell(&reader->rows, i);
        const int column = i < MAX_CELLS ? reader->columns[i] : NO_COLUMN;
        if (*cell == '\0' || column == NOTE_COLUMN)
            continue;
        if (column == NO_COLUMN)
            return REFUSE_ROW(reader, "'%.80s' is in cell %zu, which has no heading", cell, i + 1);
        if (!read_cell(reader, column, cell, &values[column]))
            return false;
        given[column] = true;
    }
    for (int column = 0; column < REQUIRED_COLUMNS; column++) {
        if (!given[column])
            return REFUSE_ROW(reader, "%s is missing", column_names[column]);
    }
    car_script_t *own = &script->cars[values[CAR]];
    if (own->count != 0 && values[TICK] <= own->rows[own->count - 1].tick)
        return REFUSE_ROW(reader, "tick %" PRId32 " does not come after this car's tick %" PRId32,
                          values[TICK], own->rows[own->count - 1].tick);
    const int buttons =
        (values[SHIFT] > 0 ? BUTTON_SHIFT_UP : 0) | (values[SHIFT] < 0 ? BUTTON_SHIFT_DOWN : 0) |
        (values[RESET] != 0 ? BUTTON_RESET : 0) | (values[DROPPED] != 0 ? BUTTON_DROPPED_OUT : 0);
    own->rows = memory_grow(own->rows, &own->capacity, own->count + 1, sizeof *own->rows);
    own->rows[own->count++] =
        (script_row_t){values[TICK], (int8_t)values[STEER], (uint8_t)values[THROTTLE],
                       (uint8_t)values[BRAKE], (uint8_t)buttons};
    script->last_tick = max32(script->last_tick, values[TICK]);
    return true;
}

static bool read_script(script_reader_t *reader, script_t *script)
{
    if (!read_header(reader))
        return false;
    fault_t reading = {0};
    while (csv_rows_next(&reader->rows, &reading)) {
        /* Files joined end to end repeat their header. */
        if (!(is_header(&reader->rows) ? read_header(reader) : read_row(reader, script)))
            return false;
    }
    if (reading.verdict != VERDICT_OK)
        return FAIL(reader->fault, "%s", reading.text);
    return script->last_tick >= 0 || REFUSE_ROW(reader, "%s", "there are no rows under the header");
}

bool script_load(script_t *script, const char *path, int32_t car_count, int32_t own_car,
                 fault_t *fault)
{
    *script = (script_t){.last_tick = -1};
    script_reader_t reader = {
        .name = input_name(path), .fault = fault, .car_count = car_count, .own_car = own_car};
    FILE *file = input_open(path, fault);
    line_reader_t lines = {0};
    bool ok = file != NULL &&
              line_reader_open(&lines, file, reader.name, &(bytes_t){0}, NULL, fault) &&
              find_header(&reader, &lines);
    if (ok) {
        ok = read_script(&reader, script);
        csv_rows_close(&reader.rows);
    }
    line_reader_close(&lines);
    return ok;
}

void script_free(script_t *script)
{
    for (size_t car = 0; car < MAX_CARS; car++)
        memory_free(script->cars[car].rows);
}

input_t script_input(script_t *script, int32_t car, ticks_t tick)
{
    car_script_t *own = &script->cars[car];
    while (own->played < own->count && own->rows[own->played].tick <= tick)
        own->played++;
    if (own->played == 0)
        return (input_t){0};
    const script_row_t *entry = &own->rows[own->played - 1];
    return (input_t){entry->steer, entry->throttle, entry->brake, entry->buttons};
}

void script_print_header(FILE *file, int32_t car_count)
{
    fprintf(file, "tick,steer,throttle,brake,shift,reset,dropped%s\n", car_count > 1 ? ",car" : "");
}

void script_print_row(FILE *file, int32_t car_count, ticks_t tick, int32_t car,
                      const input_t *input)
{
    const int shift =
        ((input->buttons & BUTTON_SHIFT_UP) != 0) - ((input->buttons & BUTTON_SHIFT_DOWN) != 0);
    fprintf(file, "%" PRId32 ",%" PRId32 ",%" PRId32 ",%" PRId32 ",%d,%d,%d", tick, input->steer,
            input->throttle, input->brake, shift, (input->buttons & BUTTON_RESET) != 0,
            (input->buttons & BUTTON_DROPPED_OUT) != 0);
    if (car_count > 1)
        fprintf(file, ",%" PRId32, car);
    fputc('\n', file);
}
