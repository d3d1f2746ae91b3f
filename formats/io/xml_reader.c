#include "formats/io/xml_reader.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"

#include <expat.h>
#include <string.h>
#include <strings.h>

#define SPACES " \t\r\n"

static const char *local_name(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon != NULL ? colon + 1 : name;
}

static void stop(xml_reader_t *xml)
{
    xml->has_stopped = true;
    XML_StopParser(xml->parser, XML_FALSE);
}

static void note_place(xml_reader_t *xml)
{
    xml->line = (size_t)XML_GetCurrentLineNumber(xml->parser);
    xml->last_tag_byte = xml->lines->bytes_read;
}

static void start_element(void *context, const char *name, const char **attributes)
{
    xml_reader_t *xml = context;
    note_place(xml);
    xml->text_size = 0;
    if (++xml->depth > MAX_XML_DEPTH) {
        fault_set(xml->fault, VERDICT_ERROR, "%s:%zu: elements are nested past the limit of %d",
                  xml->lines->name, xml->line, MAX_XML_DEPTH);
        stop(xml);
    } else if (!xml->handlers->start(xml, local_name(name), attributes, xml->fault)) {
        stop(xml);
    }
}

static void end_element(void *context, const char *name)
{
    xml_reader_t *xml = context;
    /* An empty element ends even after its start has stopped the parser. */
    if (xml->has_stopped)
        return;
    note_place(xml);
    while (xml->text_size != 0 && strchr(SPACES, xml->text[xml->text_size - 1]) != NULL)
        xml->text_size--;
    xml->text[xml->text_size] = '\0';
    xml->text_size = 0;
    if (xml->handlers->end != NULL &&
        !xml->handlers->end(xml, local_name(name), xml->text + strspn(xml->text, SPACES),
                            xml->fault))
        stop(xml);
    xml->depth--;
}

static void add_text(void *context, const char *text, int length)
{
    xml_reader_t *xml = context;
    const size_t room = MAX_XML_TEXT_BYTES - xml->text_size;
    const size_t size = (size_t)length <= room ? (size_t)length : text_fitting_length(text, room);
    memcpy(xml->text + xml->text_size, text, size);
    xml->text_size += size;
    xml->last_tag_byte = xml->lines->bytes_read;
}

/* With no DTD there are no entities, so nothing expands and no other file is asked for. */
static void start_doctype(void *context, const char *name, const char *system_id,
                          const char *public_id, int has_declarations)
{
    xml_reader_t *xml = context;
    (void)name;
    (void)system_id;
    (void)public_id;
    if (has_declarations == 0)
        return;
    note_place(xml);
    fault_set(xml->fault, VERDICT_ERROR,
              "%s:%zu: its DOCTYPE has declarations, such as entities, which are not read",
              xml->lines->name, xml->line);
    stop(xml);
}

/* Windows programs declare this, which has the same letters as Latin-1 but for a few. */
static int map_windows_1252(void *context, const char *name, XML_Encoding *encoding)
{
    (void)context;
    *encoding = (XML_Encoding){0};
    for (int byte = 0; byte <= UINT8_MAX; byte++)
        encoding->map[byte] = byte;
    return strcasecmp(name, "windows-1252") == 0 ? XML_STATUS_OK : XML_STATUS_ERROR;
}

static void free_parser(void *parser)
{
    XML_ParserFree(parser);
}

void xml_reader_open(xml_reader_t *xml, line_reader_t *lines, const xml_handlers_t *handlers,
                     void *context)
{
    *xml = (xml_reader_t){.context = context, .lines = lines, .handlers = handlers};
    line_reader_rewind(lines);
    xml->parser = memory_track(XML_ParserCreate(NULL), free_parser);
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, start_element, end_element);
    XML_SetCharacterDataHandler(xml->parser, add_text);
    XML_SetStartDoctypeDeclHandler(xml->parser, start_doctype);
    XML_SetUnknownEncodingHandler(xml->parser, map_windows_1252, NULL);
}

void xml_reader_close(xml_reader_t *xml)
{
    if (xml->parser == NULL)
        return;
    memory_untrack(xml->parser, free_parser);
    XML_ParserFree(xml->parser);
    xml->parser = NULL;
}

static void explain(const xml_reader_t *xml, bool is_at_end, fault_t *fault)
{
    const size_t line = (size_t)XML_GetCurrentLineNumber(xml->parser);
    const enum XML_Error error = XML_GetErrorCode(xml->parser);
    const bool is_unfinished = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_PARTIAL_CHAR ||
                               error == XML_ERROR_UNCLOSED_TOKEN ||
                               error == XML_ERROR_UNCLOSED_CDATA_SECTION;
    if (is_at_end && is_unfinished && xml->depth != 0)
        fault_set(fault, VERDICT_INCOMPLETE, "%s:%zu: the file was cut short", xml->lines->name,
                  line);
    else
        fault_set(fault, VERDICT_ERROR, "%s:%zu: not valid XML at column %zu: %s", xml->lines->name,
                  line, (size_t)XML_GetCurrentColumnNumber(xml->parser) + 1,
                  XML_ErrorString(error));
}

bool xml_reader_run(xml_reader_t *xml, fault_t *fault)
{
    line_reader_t *lines = xml->lines;
    xml->fault = fault;
    while (!xml->has_stopped) {
        enum XML_Status status = XML_STATUS_OK;
        if (xml->is_paused)
            status = XML_ResumeParser(xml->parser);
        else if (lines->bytes_read - xml->last_tag_byte > (uint64_t)MAX_XML_TAG_KIB << 10)
            return FAIL(fault, "%s:%zu: a tag or a comment is longer than the limit of %d KiB",
                        lines->name, xml->line, MAX_XML_TAG_KIB);
        else if (line_reader_next_block(lines, fault))
            status = XML_Parse(xml->parser, lines->line, (int)lines->size, XML_FALSE);
        else
            status = XML_Parse(xml->parser, "", 0, XML_TRUE);
        XML_ParsingStatus progress;
        XML_GetParsingStatus(xml->parser, &progress);
        xml->is_paused = status == XML_STATUS_SUSPENDED;
        if (xml->is_paused)
            return true;
        if (status == XML_STATUS_ERROR && !xml->has_stopped)
            explain(xml, progress.finalBuffer, fault);
        xml->has_stopped = status == XML_STATUS_ERROR || progress.finalBuffer;
    }
    return false;
}

void xml_reader_pause(xml_reader_t *xml)
{
    XML_StopParser(xml->parser, XML_TRUE);
}

const char *xml_attribute(const char **attributes, const char *name)
{
    for (; *attributes != NULL; attributes += 2) {
        if (strcmp(local_name(attributes[0]), name) == 0)
            return attributes[1];
    }
    return NULL;
}
