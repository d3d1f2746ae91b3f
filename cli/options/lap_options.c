#include "cli/options/lap_options.h"

#include "cli/output/message.h"
#include "formats/io/number.h"
#include "formats/io/user_text.h"
#include "formats/loggers/channel_roles.h"

#include <string.h>

const option_t lap_options[] = {
    {"line", 0, "LAT,LON",
     "a GPS log's start line: a place on it, or LAT,LON,LAT,LON for its ends"},
    {"ignore-marks", 0, NULL, "pass over a log's own laps and start line"},
    {"column", 0, "ROLE=NAME", "what a log's column holds: time=t, or 'speed=v (mph)'"},
    {0},
};

static geo_line_t parse_line(const char *text)
{
    double degrees[4] = {0};
    size_t count = 0;
    bool ok = true;
    for (const char *next = text + strspn(text, " "); *next != '\0' && ok; count++) {
        char word[40];
        const size_t size = strcspn(next, ", ");
        snprintf(word, sizeof word, "%.*s", (int)size, next);
        ok = count < COUNT_OF(degrees) && size < sizeof word &&
             text_to_number(word, POINT_IS_DECIMAL, &degrees[count]) == NULL &&
             fabs(degrees[count]) <= (count % 2 == 0 ? 90 : 180) && strchr(word, '.') != NULL;
        next += size + strspn(next + size, ", ");
    }
    if (!ok || (count != 2 && count != 4))
        usage_error("--line is '%s', but must be LAT,LON or LAT,LON,LAT,LON, in degrees north and "
                    "east with decimal points, such as 45.7328,13.0733",
                    text);
    return (geo_line_t){(int32_t)count / 2, {{degrees[0], degrees[1]}, {degrees[2], degrees[3]}}};
}

static void parse_column(log_choices_t *choices, const char *text)
{
    char word[32];
    const size_t size = strcspn(text, "=");
    snprintf(word, sizeof word, "%.*s", (int)size, text);
    const int role = text_find_name(channel_role_names, word);
    if (text[size] == '\0' || text[size + 1] == '\0' ||
        (role < 0 && !text_names_match(word, "time")))
        usage_error("--column is '%s', but must be ROLE=NAME, and the roles are time, %s", text,
                    text_list(channel_role_names).text);
    *(role >= 0 ? &choices->role_columns[role] : &choices->time_column) = text + size + 1;
}

static void warn(const fault_t *warning)
{
    message_say("%s", warning->text);
}

lap_settings_t lap_settings_from_options(const arguments_t *arguments)
{
    lap_settings_t settings = {.ignores_marks = option_given(arguments, "ignore-marks"),
                               .warn = warn};
    option_limit_repeats(arguments, "line", 1, NULL);
    if (option_given(arguments, "line"))
        settings.line = parse_line(option_text(arguments, "line"));
    for (size_t i = 0; i < option_count(arguments, "column"); i++)
        parse_column(&settings.choices, option_nth(arguments, "column", i));
    return settings;
}
