/* Numbers as people and spreadsheets spell them: 12, +12.5, 12,5, 1e3, 1 200, 1,200.5. */
#ifndef FORMATS_IO_NUMBER_H
#define FORMATS_IO_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

/* What is known of the marks. It matters only for a number like 1.200 or 1,200. */
typedef enum {
    POINT_MAY_GROUP,  /* both are refused */
    POINT_IS_DECIMAL, /* 1.200 is 1.2, and 1,200 is refused */
    COMMA_GROUPS,     /* 1.200 is 1.2, and 1,200 is 1200 */
    POINT_GROUPS,     /* 1.200 is 1200, and 1,200 is 1.2 */
} number_marks_t;

typedef struct {
    double value;
    bool is_whole; /* spelt without decimals or an exponent */
    bool fits;     /* is whole, and `integer` holds it */
    int64_t integer;
    char doubt;              /* the mark that could be read either way, or 0 */
    number_marks_t evidence; /* what the spelling proves, or POINT_MAY_GROUP */
} parsed_number_t;

/* Reads a number that is spelt as C prints one, with nothing around it. It fails for any other,
 * and for one of more than 18 digits. */
bool number_parse_plain(const char *text, parsed_number_t *parsed);

/* Each returns NULL, or why it cannot: "is not a number". */
const char *number_parse(const char *text, number_marks_t marks, parsed_number_t *parsed);
const char *text_to_number(const char *text, number_marks_t marks, double *number);

#endif
