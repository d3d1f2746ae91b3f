#include "cli/options/options.h"

#include "cli/output/message.h"
#include "engine/state/car_state.h"
#include "formats/io/file_paths.h"
#include "formats/io/number.h"
#include "formats/io/output.h"
#include "formats/io/user_text.h"
#include "formats/series/series.h"
#include "formats/shots/frame_names.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const option_t standard_options[] = {
    {"help", 'h', NULL, "show this help"},
    {"version", 0, NULL, "show the version"},
    {0},
};

static void add_options(arguments_t *arguments, const option_t options[])
{
    for (const option_t *option = options; option != NULL && option->name != NULL; option++) {
        assert(arguments->option_count < MAX_OPTIONS);
        arguments->options[arguments->option_count++] = option;
    }
}

static void print_help(const manual_t *manual, const arguments_t *arguments)
{
    char spellings[MAX_OPTIONS][64];
    int width = 0;
    for (size_t i = 0; i < arguments->option_count; i++) {
        const option_t *option = arguments->options[i];
        const int length = snprintf(spellings[i], sizeof spellings[i], "--%s %s", option->name,
                                    option->argument != NULL ? option->argument : "");
        width = length > width ? length : width;
    }
    printf("Usage: %s\n%s\n\nOptions:\n", manual->usage, manual->about);
    for (size_t i = 0; i < arguments->option_count; i++) {
        const option_t *option = arguments->options[i];
        if (option->letter != 0)
            printf("  -%c, %-*s  %s\n", option->letter, width, spellings[i], option->help);
        else
            printf("      %-*s  %s\n", width, spellings[i], option->help);
    }
    printf("\nExamples:\n%s", manual->examples);
}

static _Noreturn void refuse_option(const arguments_t *arguments, const char *word)
{
    name_list_t names = {""};
    for (size_t i = 0; i < arguments->option_count; i++) {
        char spelling[32];
        snprintf(spelling, sizeof spelling, "--%s", arguments->options[i]->name);
        text_list_add(&names, spelling);
    }
    usage_error("unknown option '%s'; the options are %s", word, names.text);
}

/* `attached` is a value within the same word, or NULL. Returns how many more words were used. */
static int store_option(arguments_t *arguments, const option_t *option, const char *attached,
                        char *const words[])
{
    const bool takes_next = option->argument != NULL && attached == NULL;
    if (takes_next && words[1] == NULL)
        usage_error("%s needs a value", words[0]);
    if (arguments->given_count == MAX_GIVEN_OPTIONS)
        usage_error("more options than the limit of %d", MAX_GIVEN_OPTIONS);
    const char *value = takes_next ? words[1] : attached;
    arguments->given[arguments->given_count++] =
        (given_t){option->name, value != NULL ? value : ""};
    return takes_next;
}

/* No abbreviations: a new option must not change what an old script means. */
static int parse_long_option(arguments_t *arguments, char *const words[])
{
    const char *name = words[0] + 2;
    const size_t length = strcspn(name, "=");
    const char *attached = name[length] == '=' ? name + length + 1 : NULL;
    for (size_t i = 0; i < arguments->option_count; i++) {
        const option_t *option = arguments->options[i];
        if (strncmp(option->name, name, length) == 0 && option->name[length] == '\0' &&
            (attached == NULL || option->argument != NULL))
            return store_option(arguments, option, attached, words);
    }
    refuse_option(arguments, words[0]);
}

/* Letters may be grouped, as in -fo FILE or -j2. */
static int parse_short_options(arguments_t *arguments, char *const words[])
{
    for (const char *letter = words[0] + 1; *letter != '\0'; letter++) {
        size_t i = 0;
        while (i < arguments->option_count && arguments->options[i]->letter != *letter)
            i++;
        if (i == arguments->option_count)
            refuse_option(arguments, words[0]);
        if (arguments->options[i]->argument != NULL)
            return store_option(arguments, arguments->options[i],
                                letter[1] != '\0' ? letter + 1 : NULL, words);
        store_option(arguments, arguments->options[i], NULL, words);
    }
    return 0;
}

void option_limit_repeats(const arguments_t *arguments, const char *name, size_t most,
                          const char *why)
{
    const size_t count = option_count(arguments, name);
    if (count > most)
        usage_error("--%s is given %zu times, but %s", name, count,
                    why != NULL ? why : "only one can be obeyed");
}

/* Of most options the last counts. But with these, a second could be meant as well as the first. */
static void refuse_repeats(const arguments_t *arguments)
{
    static const char *const names[] = {
        "from", "to",     "tick",    "shard",  "output", "out-dir",    "junit",      "telemetry",
        "site", "resume", "connect", "listen", "shots",  "files-from", "ghosts-from"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        option_limit_repeats(arguments, names[i], 1, NULL);
}

arguments_t arguments_parse(const manual_t *manual, int argc, char *argv[])
{
    arguments_t arguments = {.invoked_as = argv[0], .operands = argv + 1};
    for (size_t i = 0; i < MAX_OPTION_LISTS; i++)
        add_options(&arguments, manual->options[i]);
    add_options(&arguments, standard_options);

    bool options_have_ended = false;
    for (int i = 1; i < argc; i++) {
        if (options_have_ended || argv[i][0] != '-' || argv[i][1] == '\0')
            arguments.operands[arguments.operand_count++] = argv[i];
        else if (strcmp(argv[i], "--") == 0)
            options_have_ended = true;
        else if (argv[i][1] == '-')
            i += parse_long_option(&arguments, argv + i);
        else
            i += parse_short_options(&arguments, argv + i);
    }
    refuse_repeats(&arguments);
    if (option_given(&arguments, "help"))
        print_help(manual, &arguments);
    else if (option_given(&arguments, "version"))
        puts("chicane " CHICANE_VERSION);
    else
        return arguments;
    exit(message_finish(VERDICT_OK));
}

void arguments_expect_files(const arguments_t *arguments, int fewest, int most)
{
    if (arguments->operand_count < fewest)
        usage_error(fewest == 1 ? "a file is needed" : "two files are needed");
    if (arguments->operand_count > most)
        usage_error("unexpected argument '%s'", arguments->operands[most]);
}

const char *option_text(const arguments_t *arguments, const char *name)
{
    for (size_t i = arguments->given_count; i-- > 0;) {
        if (strcmp(arguments->given[i].name, name) == 0)
            return arguments->given[i].value;
    }
    return NULL;
}

const char *option_nth(const arguments_t *arguments, const char *name, size_t index)
{
    for (size_t i = 0; i < arguments->given_count; i++) {
        if (strcmp(arguments->given[i].name, name) == 0 && index-- == 0)
            return arguments->given[i].value;
    }
    return NULL;
}

size_t option_count(const arguments_t *arguments, const char *name)
{
    size_t count = 0;
    while (option_nth(arguments, name, count) != NULL)
        count++;
    return count;
}

int64_t option_parse_number(const char *name, const char *text, int64_t low, int64_t high)
{
    double number = 0;
    if (text_to_number(text, POINT_MAY_GROUP, &number) != NULL || number != floor(number) ||
        number < (double)low || number > (double)high)
        usage_error("--%s is '%s', but must be a whole number from %" PRId64 " to %" PRId64, name,
                    text, low, high);
    return (int64_t)number;
}

int64_t option_number(const arguments_t *arguments, const char *name, int64_t low, int64_t high,
                      int64_t fallback)
{
    const char *text = option_text(arguments, name);
    return text != NULL ? option_parse_number(name, text, low, high) : fallback;
}

int option_parse_choice(const char *name, const char *text, const char *const choices[])
{
    const int index = text_find_name(choices, text);
    if (index < 0)
        usage_error("unknown %s '%s'; choose from %s", name, text, text_list(choices).text);
    return index;
}

int option_choice(const arguments_t *arguments, const char *name, const char *const choices[],
                  int fallback)
{
    const char *text = option_text(arguments, name);
    return text != NULL ? option_parse_choice(name, text, choices) : fallback;
}

int64_t option_time(const arguments_t *arguments, const char *name, int64_t fallback)
{
    const char *text = option_text(arguments, name);
    if (text == NULL)
        return fallback;
    const double ticks = ticks_from_text(text);
    if (!(ticks >= 0 && ticks <= MAX_TICKS))
        usage_error("--%s is '%s', but must be a time such as 12.5, 1:02.5 or t750, up to t%d",
                    name, text, MAX_TICKS);
    return (int64_t)ticks;
}

int64_t option_log_time(const arguments_t *arguments, const char *name, int64_t fallback)
{
    const char *text = option_text(arguments, name);
    if (text == NULL)
        return fallback;
    const double ticks = ticks_from_text(text);
    if (!(fabs(ticks) < (double)MAX_FOREIGN_TICK))
        usage_error("--%s is '%s', but must be a time such as 12.5, 1:02.5, t750 or t-3", name,
                    text);
    return (int64_t)ticks;
}

const char *option_first_given(const arguments_t *arguments, const char *const names[])
{
    while (*names != NULL && !option_given(arguments, *names))
        names++;
    return *names;
}

const char *option_list_first_given(const arguments_t *arguments, const option_t options[])
{
    while (options->name != NULL && !option_given(arguments, options->name))
        options++;
    return options->name;
}

void option_excludes(const arguments_t *arguments, const char *name, const char *const others[])
{
    const char *other = option_first_given(arguments, others);
    if (option_given(arguments, name) && other != NULL)
        usage_error("--%s and --%s cannot be used together", name, other);
}

void options_only_for(const arguments_t *arguments, const char *const names[], const char *use)
{
    if (option_first_given(arguments, names) != NULL)
        usage_error("--%s is only for %s", option_first_given(arguments, names), use);
}

void option_list_only_for(const arguments_t *arguments, const option_t options[], const char *use)
{
    options_only_for(arguments, (const char *[]){option_list_first_given(arguments, options), NULL},
                     use);
}

unsigned option_output_flags(const arguments_t *arguments)
{
    return option_given(arguments, "force") ? OUTPUT_REPLACE : 0;
}

void option_protect_input(const arguments_t *arguments, const char *name, const char *input_path)
{
    const char *output_path = option_text(arguments, name);
    if (input_path != NULL && output_path != NULL && paths_are_one_file(input_path, output_path))
        usage_error("%s: the output would overwrite an input", output_path);
}
