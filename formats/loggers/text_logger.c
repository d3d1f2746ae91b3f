#include "formats/loggers/text_logger.h"

#include "formats/io/byte_order_mark.h"
#include "formats/io/memory.h"
#include "formats/loggers/nmea_sentence.h"
#include "formats/loggers/text_readers.h"

#include <string.h>
#include <strings.h>

enum { HEAD_BYTES = 1 << 16, MAX_TITLE_LINES = 20 };

typedef enum { TEXT_CSV, TEXT_VBO, TEXT_NMEA, TEXT_GPX } text_syntax_t;

typedef struct {
    const char *source;
    text_syntax_t syntax;
    csv_dialect_t dialect;
} text_kind_t;

/* The start of the text, with any zero bytes as 0xFF. */
static char *read_head(line_reader_t *lines)
{
    char *head = memory_zeroed(HEAD_BYTES + 1, 1);
    size_t size = 0;
    line_reader_rewind(lines);
    while (size < HEAD_BYTES && line_reader_next_block(lines, &(fault_t){0})) {
        for (size_t i = 0; i < lines->size && size < HEAD_BYTES; i++)
            head[size++] = (char)(lines->line[i] != '\0' ? lines->line[i] : '\xFF');
    }
    line_reader_rewind(lines);
    return head;
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\r\n");
    return text + strspn(text, "\r\n");
}

/* What follows some words at the start of a line or a cell, or NULL. */
static const char *after(const char *text, const char *words)
{
    if (text == NULL)
        return NULL;
    text += strspn(text, BYTE_ORDER_MARK "\" \t,;|");
    return strncasecmp(text, words, strlen(words)) == 0 ? text + strlen(words) : NULL;
}

static bool has_line(const char *text, const char *words)
{
    while (*text != '\0' && after(text, words) == NULL)
        text = next_line(text);
    return *text != '\0';
}

/* Whether the first element is gpx, with or without a prefix. */
static bool is_gpx(const char *text)
{
    text += strspn(text, BYTE_ORDER_MARK " \t\r\n");
    while (text[0] == '<' && (text[1] == '?' || text[1] == '!')) {
        const char *end = strstr(text, strncmp(text, "<!--", 4) == 0 ? "-->" : ">");
        text = end != NULL ? end + strcspn(end, "<") : "";
    }
    const size_t length = strcspn(text, " \t\r\n/>");
    return *text == '<' && length >= 4 && strncmp(text + length - 3, "gpx", 3) == 0 &&
           strchr("<:", text[length - 4]) != NULL;
}

/* A sentence in quotes is a cell of some other log. */
static bool is_nmea(char *text)
{
    for (char *start = strchr(text, '$'); start != NULL; start = strchr(start + 1, '$')) {
        const nmea_sentence_t sentence = nmea_sentence_at(start);
        const bool starts_line = start == text || start[-1] == '\n' || start[-1] == '\r';
        if (sentence.has_checksum ? sentence.is_sound && (starts_line || start[-1] != '"')
                                  : starts_line && sentence.kind != NMEA_OTHER)
            return true;
    }
    return false;
}

static text_kind_t find_kind(char *head)
{
    if (is_gpx(head))
        return (text_kind_t){"GPX", TEXT_GPX, CSV_PLAIN};
    const char *line = head;
    for (size_t i = 0; i < MAX_TITLE_LINES; i++, line = next_line(line)) {
        if (after(after(line, "Format"), "MoTeC CSV File") != NULL)
            return (text_kind_t){"MoTeC CSV", TEXT_CSV, CSV_MOTEC};
        if (after(after(line, "Format"), "AiM CSV File") != NULL)
            return (text_kind_t){"AiM CSV", TEXT_CSV, CSV_AIM};
        if (after(line, "This file is created using RaceChrono") != NULL)
            return (text_kind_t){"RaceChrono CSV", TEXT_CSV, CSV_RACECHRONO};
        if (after(line, "# RaceRender Data") != NULL)
            return (text_kind_t){"TrackAddict CSV", TEXT_CSV, CSV_TRACKADDICT};
    }
    if (has_line(head, "[column names]") ||
        (has_line(head, "[header]") &&
         (has_line(head, "[data]") || has_line(head, "File created"))))
        return (text_kind_t){"VBOX", TEXT_VBO, CSV_PLAIN};
    return is_nmea(head) ? (text_kind_t){"NMEA", TEXT_NMEA, CSV_PLAIN}
                         : (text_kind_t){"CSV", TEXT_CSV, CSV_PLAIN};
}

static text_kind_t read_kind(line_reader_t *lines)
{
    char *head = read_head(lines);
    const text_kind_t kind = find_kind(head);
    memory_free(head);
    return kind;
}

bool text_logger_recognises(line_reader_t *lines)
{
    const text_kind_t kind = read_kind(lines);
    return kind.syntax != TEXT_CSV || kind.dialect != CSV_PLAIN;
}

/* Only a CSV has a choice of time, or of car. */
static bool check_choices(const channel_log_t *log, const log_choices_t *choices, fault_t *fault)
{
    if (choices->time_column != NULL)
        return FAIL(fault, "%s: %s has a time of its own, so no column can be chosen for it",
                    log->name, log->origin.source);
    return channel_log_check_car(log, choices, fault);
}

channel_log_t *text_logger_open(line_reader_t *lines, const log_choices_t *choices, fault_t *fault)
{
    static bool (*const open_others[])(channel_log_t *, line_reader_t *, fault_t *) = {
        [TEXT_VBO] = vbo_open, [TEXT_NMEA] = nmea_open, [TEXT_GPX] = gpx_open};
    const text_kind_t kind = read_kind(lines);
    channel_log_t *log = channel_log_create(lines->name, kind.source);
    const bool ok =
        kind.syntax == TEXT_CSV
            ? csv_logger_open(log, lines, kind.dialect, choices, fault)
            : open_others[kind.syntax](log, lines, fault) && check_choices(log, choices, fault);
    *lines = (line_reader_t){0};
    if (ok)
        return log;
    channel_log_close(log);
    return NULL;
}
