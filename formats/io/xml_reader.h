/* The elements of an XML file, through expat, within limits that keep its cost linear. */
#ifndef FORMATS_IO_XML_READER_H
#define FORMATS_IO_XML_READER_H

#include "formats/io/line_reader.h"

enum { MAX_XML_DEPTH = 64, MAX_XML_TAG_KIB = 1024, MAX_XML_TEXT_BYTES = 1023 };

typedef struct xml_reader xml_reader_t;

/* Names are without their prefixes, and all is UTF-8. Each returns false once it has set a fault.
 */
typedef struct {
    bool (*start)(xml_reader_t *xml, const char *name, const char **attributes, fault_t *fault);
    /* `text` is the start of what came after the last tag, trimmed. This may be NULL. */
    bool (*end)(xml_reader_t *xml, const char *name, const char *text, fault_t *fault);
} xml_handlers_t;

struct xml_reader {
    void *context;
    size_t depth; /* of the element that a handler is given; the root's is 1 */
    size_t line;  /* that it is on */

    line_reader_t *lines;
    const xml_handlers_t *handlers;
    struct XML_ParserStruct *parser;
    fault_t *fault;
    char text[MAX_XML_TEXT_BYTES + 1];
    size_t text_size;
    uint64_t last_tag_byte;
    bool is_paused, has_stopped;
};

/* Starts from the first byte. The reader must not be moved. Closing one that is zeroed is safe. */
void xml_reader_open(xml_reader_t *xml, line_reader_t *lines, const xml_handlers_t *handlers,
                     void *context);
void xml_reader_close(xml_reader_t *xml);

/* Calls the handlers until one pauses. At the end it returns false, with a fault unless the file is
 * whole. A DOCTYPE that declares anything is refused. */
bool xml_reader_run(xml_reader_t *xml, fault_t *fault);

/* For a handler. */
void xml_reader_pause(xml_reader_t *xml);

/* NULL if there is none of that name. */
const char *xml_attribute(const char **attributes, const char *name);

#endif
