/* Chooses a reader by a file's contents, and never by its name. */
#include "engine/race/tape_format.h"
#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/loggers/channel_roles.h"
#include "formats/loggers/iracing_ibt.h"
#include "formats/loggers/motec_beacons.h"
#include "formats/loggers/motec_ld.h"
#include "formats/loggers/supertuxkart.h"
#include "formats/loggers/text_logger.h"
#include "formats/logs/text_log.h"
#include "formats/series/imported_replay.h"
#include "formats/series/readers.h"
#include "formats/series/series_log.h"

#include <string.h>

typedef struct {
    series_t *series;
    const series_request_t *request;
    const log_choices_t *choices;
    bool prefers_log;
    bytes_t taken; /* what has been read of the file */
} opening_t;

static bool starts_with(opening_t *opening, const char *magic, size_t size)
{
    /* Byte by byte, since the readers go on from the end of their magic. */
    for (size_t i = 0; i < size; i++) {
        if (!descriptor_take(fileno(opening->series->file), &opening->taken, i + 1) ||
            opening->taken.data[i] != (uint8_t)magic[i])
            return false;
    }
    return true;
}

#define STARTS_WITH(opening, magic) starts_with(opening, magic, sizeof(magic) - 1)

static FILE *take_file(series_t *series)
{
    FILE *file = series->file;
    series->file = NULL;
    return file;
}

static bool keep_pipe(opening_t *opening, fault_t *fault)
{
    series_t *series = opening->series;
    series->file = input_make_seekable(series->file, &opening->taken, series->name, fault);
    return series->file != NULL;
}

static bool is_ibt(opening_t *opening)
{
    return (STARTS_WITH(opening, "\1\0") || STARTS_WITH(opening, "\2\0")) &&
           descriptor_take(fileno(opening->series->file), &opening->taken,
                           IRACING_IBT_START_BYTES) &&
           iracing_ibt_recognises(opening->taken.data);
}

static bool open_binary_logger(opening_t *opening, bool is_motec, fault_t *fault)
{
    series_t *series = opening->series;
    const bool has_path = path_is_file(series->name);
    if (!log_choices_suit_one_drive(opening->choices, series->name, fault) ||
        !keep_pipe(opening, fault))
        return false;
    const binary_file_t file = binary_file_adopt(take_file(series), series->name);
    series->log = is_motec ? motec_ld_open(file, has_path, fault) : iracing_ibt_open(file, fault);
    return series->log != NULL;
}

/* The reader of lines has unpacked its start. */
static bool is_packed_binary_logger(line_reader_t *lines)
{
    const bytes_t *start = &lines->buffer;
    const bool is_packed = !line_reader_next(lines, &(fault_t){0}) &&
                           start->size >= IRACING_IBT_START_BYTES &&
                           (memcmp(start->data, MOTEC_LD_MAGIC, sizeof MOTEC_LD_MAGIC - 1) == 0 ||
                            iracing_ibt_recognises(start->data));
    line_reader_rewind(lines);
    return is_packed;
}

static bool read_lines(const opening_t *opening, line_reader_t *lines, fault_t *fault)
{
    series_t *series = opening->series;
    const log_choices_t *choices = opening->choices;
    if (is_packed_binary_logger(lines))
        return FAIL(fault, "%s: this is a packed .ld or .ibt file; unpack it first", series->name);
    if (motec_ldx_recognises(lines))
        return FAIL(fault,
                    "%s: this is an .ldx, which holds only beacons; name the .ld file beside it, "
                    "and they are read too",
                    series->name);
    if (supertuxkart_recognises(lines)) {
        const log_choices_t but_for_car = {.time_column = choices->time_column};
        return log_choices_suit_one_drive(&but_for_car, series->name, fault) &&
               (series->log = supertuxkart_open(lines, choices, fault)) != NULL;
    }
    if (text_logger_recognises(lines) || (opening->prefers_log && !text_log_is_json(lines)))
        return (series->log = text_logger_open(lines, choices, fault)) != NULL;
    if (opening->request->refuses_tables && series->kind != SERIES_IMPORT)
        return FAIL(fault, "%s: not a Chicane replay, nor a logger's file", series->name);
    return text_series_open(series, lines, fault);
}

static bool open_text(opening_t *opening, bool is_import, fault_t *fault)
{
    series_t *series = opening->series;
    line_reader_t lines;
    series->kind = is_import ? SERIES_IMPORT : SERIES_CSV;
    const bool ok = line_reader_open(&lines, take_file(series), series->name, &opening->taken,
                                     opening->request->listener, fault) &&
                    read_lines(opening, &lines, fault);
    line_reader_close(&lines);
    series->kind = is_import ? SERIES_IMPORT : series->kind;
    return ok;
}

static bool open_journal(opening_t *opening, fault_t *fault)
{
    if (STARTS_WITH(opening, UNFINISHED_IMPORT_MAGIC))
        return open_text(opening, true, fault);
    /* A race is never rewound, and may be coming down the pipe as it is driven. */
    FILE *file = opening->series->file;
    const bool is_kept = opening->request->will_rewind && !input_is_file(file) &&
                         records_begin_as_log(fileno(file), &opening->taken);
    return (!is_kept || keep_pipe(opening, fault)) &&
           journal_series_open(opening->series, &opening->taken, fault);
}

static bool open_by_contents(opening_t *opening, fault_t *fault)
{
    series_t *series = opening->series;
    if (STARTS_WITH(opening, TRACE_MAGIC))
        return opening->request->refuses_tables ? open_journal(opening, fault)
                                                : trace_series_open(series, fault);
    if (STARTS_WITH(opening, TAPE_MAGIC))
        return FAIL(fault,
                    "%s: this is a tape, which holds no states; the probe turns it into a trace",
                    series->name);
    if (STARTS_WITH(opening, ULTIMATE_STUNTS_MAGIC))
        return (!opening->request->will_rewind || keep_pipe(opening, fault)) &&
               ultimate_stunts_series_open(series, fault);
    const bool is_motec = STARTS_WITH(opening, MOTEC_LD_MAGIC);
    if (is_motec || is_ibt(opening))
        return open_binary_logger(opening, is_motec, fault);
    return STARTS_WITH(opening, UNFINISHED_IMPORT_MAGIC) ||
                   records_may_follow(fileno(series->file), &opening->taken)
               ? open_journal(opening, fault)
               : open_text(opening, false, fault);
}

static bool open_with(bool (*open)(opening_t *opening, fault_t *fault), opening_t *opening,
                      fault_t *fault)
{
    static const log_choices_t no_choices = {0};
    const series_t *series = opening->series;
    opening->choices = opening->request->choices != NULL ? opening->request->choices : &no_choices;
    const bool ok = open(opening, fault);
    bytes_free(&opening->taken);
    return ok &&
           (series->log == NULL || channel_roles_assign(series->log, opening->choices, fault));
}

bool series_open_reader(series_t *series, const series_request_t *request, bool prefers_log,
                        fault_t *fault)
{
    return open_with(open_by_contents, &(opening_t){series, request, .prefers_log = prefers_log},
                     fault);
}

bool series_open_journal(series_t *series, fault_t *fault)
{
    return open_with(open_journal, &(opening_t){series, .request = &(series_request_t){0}}, fault);
}
