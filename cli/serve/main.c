#include "cli/common/interrupt.h"
#include "cli/common/message.h"
#include "cli/net/server.h"
#include "cli/racing/recording_options.h"
#include "cli/racing/setup_options.h"

static const manual_t manual = {
    "chicane serve [OPTION]...",
    "Referee one race between clients on a network, and record it.\n\n"
    "Each player joins with 'chicane race --connect ADDRESS:PORT'. The race starts when all are\n"
    "there. Ctrl-C ends it early, and keeps the replay.",
    {server_options, setup_options, recording_options},
    "  chicane serve --listen 127.0.0.1:24444 --players 1 --ticks 120 -o served.replay &\n"
    "  chicane race --connect 127.0.0.1:24444 --driver ai -o mine.replay\n"
    "  chicane diff served.replay mine.replay\n",
};

int main(int argc, char *argv[])
{
    message_start("chicane serve");
    const arguments_t arguments = arguments_parse(&manual, argc, argv);
    arguments_expect_files(&arguments, 0, 0);
    recording_check_options(&arguments, false);
    fault_t fault = {0};
    interrupt_catch(false);
    server_t *server = server_open(&arguments, &fault);
    if (server != NULL)
        server_run(server);
    server_close(server);
    return message_finish(message_report(&fault, VERDICT_OK));
}
