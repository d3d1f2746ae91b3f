/* `chicane replay play`, apart so that the other commands need not load SDL. */
#include "cli/common/ghost_options.h"
#include "cli/common/message.h"
#include "cli/common/picture_options.h"
#include "cli/common/sound_options.h"
#include "cli/common/window_options.h"
#include "cli/window/entries.h"

static const manual_t manual = PLAY_MANUAL;

int main(int argc, char *argv[])
{
    message_start("chicane replay");
    const arguments_t arguments = arguments_parse(&manual, argc, argv);
    arguments_expect_files(&arguments, 1, 1);
    option_limit_repeats(&arguments, "follow", 1, NULL);
    const int64_t from = option_time(&arguments, "from", 0);
    int32_t car = (int32_t)option_number(&arguments, "follow", 0, MAX_CARS - 1, OWN_CAR);
    fault_t fault = {0};
    deck_t deck;
    pack_t pack = {0};
    if (deck_open(&deck, arguments.operands[0], &fault) &&
        replay_resolve_car(deck.replay, &car, &fault) &&
        pack_from_options(&pack, &arguments, &deck.replay->setup, &fault)) {
        deck_seek(&deck, (double)from);
        window_play(&arguments, &deck, &pack, car, &fault);
    }
    pack_free(&pack);
    deck_close(&deck);
    return message_finish(message_report(&fault, VERDICT_OK));
}
