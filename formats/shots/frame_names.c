#include "formats/shots/frame_names.h"

#include "formats/io/memory.h"
#include "formats/io/number.h"
#include "formats/io/user_text.h"
#include "formats/replay/replay.h"

#include <math.h>
#include <string.h>
#include <strings.h>

const char *const view_names[VIEW_COUNT + 1] = {"chase", "raised",   "cockpit", "tv",
                                                "orbit", "overhead", "side",    NULL};

/* The first are in the order of hud_part_t's bits. */
const char *const hud_words[] = {"times",   "speed",  "map",  "messages", "gap",  "labels",
                                 "ranking", "inputs", "name", "usual",    "none", NULL};

enum { WORD_INPUTS = 7, WORD_NAME, WORD_USUAL, WORD_NONE, USUAL_PARTS = (1 << WORD_INPUTS) - 1 };

_Static_assert(HUD_PART_RANKING << 1 == 1 << WORD_INPUTS, "each part has a word");

static double whole_number(const char *text)
{
    double number = 0;
    return text_to_number(text, POINT_MAY_GROUP, &number) == NULL && number == floor(number)
               ? number
               : NAN;
}

double seconds_from_text(const char *text)
{
    double seconds = 0;
    for (int part = 0; part < 3; part++) {
        char digits[32];
        double number = 0;
        const size_t length = strcspn(text, ":");
        const bool is_last = text[length] == '\0';
        snprintf(digits, sizeof digits, "%.*s", (int)length, text);
        if (length >= sizeof digits || text_to_number(digits, POINT_IS_DECIMAL, &number) != NULL ||
            signbit(number) || (part > 0 && number >= 60) || (!is_last && number != floor(number)))
            break;
        seconds = seconds * 60 + number;
        if (is_last)
            return seconds;
        text += length + 1;
    }
    return NAN;
}

double ticks_from_text(const char *text)
{
    return *text == 't' ? whole_number(text + 1)
                        : round(seconds_from_text(text) * TICKS_PER_SECOND);
}

bool race_time_from_end(race_time_t *time, const char *text, bool counts_ticks)
{
    if (strncasecmp(text, "end", 3) != 0)
        return false;
    text += 3 + strspn(text + 3, " ");
    double ticks = *text == '\0' ? 0 : NAN;
    if (*text == '-') {
        text += 1 + strspn(text + 1, " ");
        ticks = counts_ticks && *text != 't' ? whole_number(text) : ticks_from_text(text);
    }
    if (!(ticks >= 0 && ticks <= MAX_TICKS))
        return false;
    *time = (race_time_t){(int64_t)ticks, true};
    return true;
}

bool subject_from_text(subject_t *subject, const char *text)
{
    static const char prefix[] = "ghost:";
    const bool is_ghost = strncasecmp(text, prefix, strlen(prefix)) == 0;
    const double number = whole_number(text + (is_ghost ? strlen(prefix) : 0));
    if (!(is_ghost ? number >= 1 && number <= INT16_MAX : number >= 0 && number < MAX_CARS))
        return false;
    *subject = is_ghost ? (subject_t){OWN_CAR, (int32_t)number} : (subject_t){(int32_t)number, 0};
    return true;
}

/* A bit for each word that names a part. */
static unsigned parts_of(const hud_style_t *hud)
{
    return (hud->is_hidden ? 0 : USUAL_PARTS & ~(unsigned)hud->hidden_parts) |
           (unsigned)hud->shows_inputs << WORD_INPUTS | (unsigned)hud->shows_name << WORD_NAME;
}

bool hud_style_apply(hud_style_t *hud, const char *word, bool is_first)
{
    const bool has_sign = *word == '+' || *word == '-';
    const int index = text_find_name(hud_words, word + has_sign);
    if (index < 0 || (index == WORD_NONE && (has_sign || !is_first)))
        return false;
    unsigned parts = is_first && !has_sign ? 0 : parts_of(hud);
    const unsigned named = index == WORD_USUAL ? USUAL_PARTS : 1U << index;
    parts = *word == '-' ? parts & ~named : parts | named;
    hud->is_hidden = (parts & USUAL_PARTS) == 0;
    hud->hidden_parts = (uint8_t)(hud->is_hidden ? 0 : ~parts & USUAL_PARTS);
    hud->shows_inputs = (parts >> WORD_INPUTS & 1) != 0;
    hud->shows_name = (parts >> WORD_NAME & 1) != 0;
    return true;
}

enum { WORD_BYTES = 16 };

/* Returns the rest of the list, or NULL after its last word. */
static const char *take_word(char word[WORD_BYTES], const char *text)
{
    text += strspn(text, " ");
    const size_t length = strcspn(text, ",");
    snprintf(word, WORD_BYTES, "%.*s", (int)length, text);
    return text[length] != '\0' ? text + length + 1 : NULL;
}

bool hud_style_from_text(hud_style_t *hud, const char *text)
{
    for (bool is_first = true; text != NULL; is_first = false) {
        char word[WORD_BYTES];
        text = take_word(word, text);
        if (!hud_style_apply(hud, word, is_first))
            return false;
    }
    return true;
}

const char *hud_text_find_part(const char *text, unsigned parts)
{
    while (text != NULL) {
        char word[WORD_BYTES];
        text = take_word(word, text);
        const int index = text_find_name(hud_words, word + (*word == '+'));
        if (index >= 0 && (parts >> index & 1) != 0)
            return hud_words[index];
    }
    return NULL;
}

char *hud_style_text(const hud_style_t *hud)
{
    name_list_t list = {0};
    text_list_add(&list, hud->is_hidden ? "none" : "usual");
    const unsigned changed = parts_of(hud) ^ (hud->is_hidden ? 0U : USUAL_PARTS);
    for (int i = 0; i < WORD_USUAL; i++) {
        char word[WORD_BYTES];
        snprintf(word, sizeof word, "%s%s", i < WORD_INPUTS ? "-" : "", hud_words[i]);
        if ((changed >> i & 1) != 0)
            text_list_add(&list, word);
    }
    return memory_format("%s", list.text);
}
