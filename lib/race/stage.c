#include "lib/race/stage.h"

#include "formats/io/number.h"
#include "formats/io/user_text.h"

bool stage_find(number_t *stage, const track_t *track, const char *text, fault_t *fault)
{
    name_list_t names = {""};
    double number = 0;
    const bool is_number = text_to_number(text, POINT_MAY_GROUP, &number) == NULL;
    for (*stage = 0; *stage < track->header->stage_count; ++*stage) {
        char name[TRACK_NAME_WORDS];
        track_name_text(name, track->stages[*stage].name);
        text_list_add(&names, name);
        if (is_number ? number == *stage + 1 : text_names_match(name, text))
            return true;
    }
    return FAIL(fault, "unknown stage '%s'; give a number from 1 to %d, or one of %s", text,
                track->header->stage_count, names.text);
}
