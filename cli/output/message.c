#include "cli/output/message.h"

#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "formats/io/user_text.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINE_BYTES = 8192 };

static const char *program_name = "chicane";

static void exit_for_want_of_memory(void)
{
    fprintf(stderr, "%s: out of memory\n", program_name);
    exit(verdict_exit_status(VERDICT_ERROR));
}

static void remove_drafts_and_die(int signal_number)
{
    output_remove_drafts(); /* NOLINT(bugprone-signal-handler,cert-sig30-c): it only unlinks */
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void message_start(const char *name)
{
    program_name = name;
    /* Whole lines, so that the messages of tools run side by side do not mix. */
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    /* A file size limit should fail the write, as a full disk does. */
    signal(SIGXFSZ, SIG_IGN);
    memory_set_handler(exit_for_want_of_memory);
    atexit(output_remove_drafts);
    static const int fatal_signals[] = {SIGHUP, SIGINT, SIGTERM, SIGPIPE};
    for (size_t i = 0; i < sizeof fatal_signals / sizeof *fatal_signals; i++) {
        /* One that was ignored, as under nohup, stays so. */
        if (signal(fatal_signals[i], remove_drafts_and_die) == SIG_IGN)
            signal(fatal_signals[i], SIG_IGN);
    }
}

static PRINTF_LIKE(2, 0) void print_formatted(FILE *file, const char *format, va_list arguments)
{
    char line[MAX_LINE_BYTES];
    vsnprintf(line, sizeof line, format, arguments);
    text_show(file, line);
    fputc('\n', file);
}

void print_line(FILE *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_formatted(file, format, arguments);
    va_end(arguments);
}

void message_say(const char *format, ...)
{
    fflush(stdout);
    fprintf(stderr, "%s: ", program_name);
    va_list arguments;
    va_start(arguments, format);
    print_formatted(stderr, format, arguments);
    va_end(arguments);
}

verdict_t message_report(const fault_t *fault, verdict_t so_far)
{
    if (fault->verdict != VERDICT_OK)
        message_say("%s", fault->text);
    return fault->verdict > so_far ? fault->verdict : so_far;
}

void usage_error(const char *format, ...)
{
    fprintf(stderr, "%s: ", program_name);
    va_list arguments;
    va_start(arguments, format);
    print_formatted(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try '%s --help'.\n", program_name);
    exit(verdict_exit_status(VERDICT_ERROR));
}

int message_finish(verdict_t verdict)
{
    if ((fflush(stdout) != 0 || ferror(stdout)) && verdict != VERDICT_ERROR) {
        message_say("standard output: %s", errno != 0 ? strerror(errno) : "cannot write");
        verdict = VERDICT_ERROR;
    }
    return verdict_exit_status(verdict);
}
