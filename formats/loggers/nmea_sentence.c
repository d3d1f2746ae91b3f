#include "formats/loggers/nmea_sentence.h"

#include "formats/io/number.h"
#include "formats/loggers/log_clock.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The standard allows 82 bytes, and precise receivers write more. */
enum { MAX_SENTENCE_BYTES = 255, MAX_FIELDS = 16, NAME_BYTES = 5, TALKER_BYTES = 2 };

/* Where each kind has each thing, counting its name as field 0; or 0 if it lacks it. A position's
 * hemisphere follows it. */
static const struct {
    const char *name;
    size_t fewest_fields;
    size_t time, date, status, mode, quality;
    size_t values[NMEA_VALUE_COUNT];
} layouts[NMEA_OTHER] = {
    [NMEA_RMC] = {"RMC", 10, .time = 1, .date = 9, .status = 2, .mode = 12, .values = {3, 5, 7, 8}},
    [NMEA_GGA] = {"GGA", 11, .time = 1, .quality = 6, .values = {2, 4, 0, 0, 9, 7, 8}},
    [NMEA_GLL] = {"GLL", 5, .time = 5, .status = 6, .mode = 7, .values = {1, 3}},
    [NMEA_VTG] = {"VTG", 9, .mode = 9, .values = {0, 0, 5, 1}},
};

nmea_sentence_t nmea_sentence_at(const char *start)
{
    const char *text = start + 1;
    nmea_sentence_t sentence = {text, strcspn(text, "*$\r\n"), NMEA_OTHER, false, true};
    unsigned long sum = 0;
    for (size_t i = 0; i < sentence.size; i++) {
        sum ^= (unsigned char)text[i];
        sentence.is_sound &= text[i] >= ' ' && text[i] <= '~';
    }
    const size_t name_size = strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789");
    const bool is_proprietary = *text == 'P';
    sentence.is_sound &= name_size == NAME_BYTES || (is_proprietary && name_size > 3);
    for (nmea_kind_t kind = 0; kind < NMEA_OTHER && name_size == NAME_BYTES; kind++) {
        if (!is_proprietary && text[NAME_BYTES] == ',' &&
            strncmp(text + TALKER_BYTES, layouts[kind].name, NAME_BYTES - TALKER_BYTES) == 0)
            sentence.kind = kind;
    }
    const char *end = text + sentence.size;
    sentence.has_checksum = *end == '*';
    if (sentence.has_checksum)
        sentence.is_sound &= isxdigit((unsigned char)end[1]) && isxdigit((unsigned char)end[2]) &&
                             strtoul((char[]){end[1], end[2], '\0'}, NULL, 16) == sum;
    return sentence;
}

/* An empty field is NaN. */
static bool read_number(const char *field, double *number)
{
    *number = NAN;
    return *field == '\0' || (field[strspn(field, "0123456789+-.")] == '\0' &&
                              text_to_number(field, POINT_IS_DECIMAL, number) == NULL);
}

/* From degrees and minutes run together, as ddmm.mm. `letters` are the hemispheres, positive first.
 */
static bool unpack_angle(double *angle, const char *hemisphere, const char *letters, double most)
{
    if (isnan(*angle))
        return true;
    const double degrees = floor(*angle / 100);
    const double minutes = *angle - 100 * degrees;
    *angle = (degrees + minutes / 60) * (*hemisphere == letters[0] ? 1 : -1);
    return strlen(hemisphere) == 1 && strchr(letters, *hemisphere) != NULL && degrees >= 0 &&
           minutes <= 60 && fabs(*angle) <= most;
}

/* From ddmmyy. Some receivers give zeros until they know it. */
static double read_day(const char *field)
{
    enum { DATE_DIGITS = 6, FIRST_YEAR = 80 }; /* GPS began in 1980 */
    if (strspn(field, "0123456789") != DATE_DIGITS || field[DATE_DIGITS] != '\0')
        return NAN;
    const int32_t date = (int32_t)strtol(field, NULL, 10);
    const int32_t year = date % 100 + (date % 100 >= FIRST_YEAR ? 1900 : 2000);
    int32_t days = 0;
    return log_time_count_days(year, date / 100 % 100, date / 10000, &days) ? (double)days : NAN;
}

/* Field 0, and those past the end, are left empty. Returns how many there are. */
static size_t split_fields(char *text, const char *fields[MAX_FIELDS])
{
    size_t count = 1;
    for (size_t i = 0; i < MAX_FIELDS; i++)
        fields[i] = "";
    for (char *comma = strchr(text, ','); comma != NULL; comma = strchr(comma + 1, ','), count++) {
        *comma = '\0';
        if (count < MAX_FIELDS)
            fields[count] = comma + 1;
    }
    return count;
}

bool nmea_sentence_read(const nmea_sentence_t *sentence, nmea_fix_t *fix)
{
    char text[MAX_SENTENCE_BYTES + 1] = "";
    const char *fields[MAX_FIELDS];
    if (sentence->size > MAX_SENTENCE_BYTES)
        return false;
    memcpy(text, sentence->text, sentence->size);
    const nmea_kind_t kind = sentence->kind;
    const size_t count = split_fields(text, fields);
    const char *time = fields[layouts[kind].time];
    bool ok = count >= layouts[kind].fewest_fields && count <= MAX_FIELDS &&
              read_number(time, &fix->time_s) &&
              (*time == '\0' || log_time_unpack(fix->time_s, &fix->time_s));
    for (size_t i = 0; ok && i < NMEA_VALUE_COUNT; i++)
        ok = read_number(fields[layouts[kind].values[i]], &fix->values[i]);
    fix->day = read_day(fields[layouts[kind].date]);
    fix->is_void = *fields[layouts[kind].status] == 'V' || *fields[layouts[kind].mode] == 'N' ||
                   *fields[layouts[kind].quality] == '0';
    const size_t *places = layouts[kind].values;
    return ok && (fix->is_void || (unpack_angle(&fix->values[NMEA_LATITUDE],
                                                fields[places[NMEA_LATITUDE] + 1], "NS", 90) &&
                                   unpack_angle(&fix->values[NMEA_LONGITUDE],
                                                fields[places[NMEA_LONGITUDE] + 1], "EW", 180)));
}
