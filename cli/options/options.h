/* Command lines. An option is described once, for the parser and for --help, and asked for by name.
 * Wrong usage ends the program with status 2. */
#ifndef CLI_OPTIONS_OPTIONS_H
#define CLI_OPTIONS_OPTIONS_H

#include "formats/io/fault.h"
#include "formats/replay/file_list.h"

#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct {
    const char *name;
    char letter;          /* or 0 */
    const char *argument; /* or NULL */
    const char *help;
} option_t;

#define OPTION_FORCE                                   \
    {                                                  \
        "force", 'f', NULL, "replace an existing file" \
    }

enum { MAX_OPTIONS = 64, MAX_GIVEN_OPTIONS = 2048, MAX_OPTION_LISTS = 12 };

typedef struct {
    const char *usage; /* what follows "Usage: " */
    const char *about;
    const option_t *options[MAX_OPTION_LISTS]; /* each ends with an entry of zeros */
    const char *examples;
} manual_t;

typedef struct {
    const char *name;
    const char *value; /* "" for a flag */
} given_t;

typedef struct {
    const option_t *options[MAX_OPTIONS];
    size_t option_count;
    given_t given[MAX_GIVEN_OPTIONS]; /* in order, for an option that can be repeated */
    size_t given_count;
    const char *invoked_as; /* the program's argv[0] */
    char **operands;        /* inside argv */
    int operand_count;
} arguments_t;

/* Answers --help and --version itself. `argv` ends with NULL, as main's does. */
arguments_t arguments_parse(const manual_t *manual, int argc, char *argv[]);

void arguments_expect_files(const arguments_t *arguments, int fewest, int most);

/* The option's last value, "" for a flag, or NULL if it was not given. */
const char *option_text(const arguments_t *arguments, const char *name);

static inline bool option_given(const arguments_t *arguments, const char *name)
{
    return option_text(arguments, name) != NULL;
}

/* For an option that can be repeated. */
size_t option_count(const arguments_t *arguments, const char *name);
const char *option_nth(const arguments_t *arguments, const char *name, size_t index);
int64_t option_parse_number(const char *name, const char *text, int64_t low, int64_t high);
int option_parse_choice(const char *name, const char *text, const char *const choices[]);

/* Each of these returns `fallback` if the option was not given. */
int64_t option_number(const arguments_t *arguments, const char *name, int64_t low, int64_t high,
                      int64_t fallback);
int option_choice(const arguments_t *arguments, const char *name, const char *const choices[],
                  int fallback);

/* Seconds, M:SS, H:MM:SS or tN, as the nearest tick. */
int64_t option_time(const arguments_t *arguments, const char *name, int64_t fallback);

/* The same where it may be another engine's tick, which can be negative or very large. */
int64_t option_log_time(const arguments_t *arguments, const char *name, int64_t fallback);

/* The first of a list that was given, or NULL. `names` ends with NULL. */
const char *option_first_given(const arguments_t *arguments, const char *const names[]);
const char *option_list_first_given(const arguments_t *arguments, const option_t options[]);

/* Refuses `name` together with any of `others`, a list that ends with NULL. */
void option_excludes(const arguments_t *arguments, const char *name, const char *const others[]);

/* Refuses any of `names`, a list that ends with NULL: "--fps is only for a video". */
void options_only_for(const arguments_t *arguments, const char *const names[], const char *use);
void option_list_only_for(const arguments_t *arguments, const option_t options[], const char *use);

/* Refuses an option that is given more often than can be obeyed. `why` may be NULL for once. */
void option_limit_repeats(const arguments_t *arguments, const char *name, size_t most,
                          const char *why);

/* What --jobs asks for, or the number of cores that this program may use. */
size_t thread_count_from_options(const arguments_t *arguments);

file_list_t file_list_from_operands(const arguments_t *arguments, wanted_files_t wanted,
                                    const char *output_folder);

/* The flags for output_open that --force asks for. */
unsigned option_output_flags(const arguments_t *arguments);

/* Refuses an option that would write to the same file as an input, even with --force. */
void option_protect_input(const arguments_t *arguments, const char *name, const char *input_path);

typedef struct {
    const char *name;
    verdict_t (*run)(const arguments_t *arguments);
    const manual_t *manual;
} command_t;

/* The whole of main for a tool with commands. `commands` ends with an entry of zeros. */
int commands_main(const char *tool, const command_t commands[], int argc, char *argv[]);

/* Replaces this process with chicane-NAME, from the same folder, and passes on the arguments from
 * argv[1]. Returns only on failure, having reported it. */
void subprogram_run(const char *name, char *argv[]);

/* Runs it beside this one instead, with that descriptor as its standard error. Returns its process,
 * or 0. */
pid_t subprogram_start(const char *name, char *argv[], int messages, fault_t *fault);

/* As subprogram_run, for a command of one file that needs a window, so that other commands load no
 * SDL. */
verdict_t subprogram_run_command(const char *name, const arguments_t *arguments);

#endif
