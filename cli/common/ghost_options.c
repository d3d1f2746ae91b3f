#include "cli/common/ghost_options.h"

#include "cli/common/message.h"
#include "cli/common/report.h"
#include "formats/io/text.h"
#include "formats/records/records.h"
#include "formats/replay/setup_codec.h"

#include <stdlib.h>
#include <string.h>

const option_t ghost_options[] = {
    {"ghost", 0, "FILE|best", "a ghost or a replay to race beside; up to 8 of them"},
    {0},
};

static bool add_file(pack_t *pack, const char *path, const setup_t *setup, fault_t *fault)
{
    fault_t own = {0};
    if (!pack_add(pack, path, setup, &own))
        return FAIL_AS(fault, own.verdict > VERDICT_INCOMPLETE ? own.verdict : VERDICT_ERROR, "%s",
                       own.text);
    message_report(&own, VERDICT_OK);
    const ghost_t *ghost = &pack->ghosts[pack->count - 1];
    if (ghost->first_tick > GREEN_LIGHT_TICK)
        message_say("%s: is of a part of its race, from %s on", ghost->file,
                    time_text(timing_clock((moment_t){.tick = ghost->first_tick})).text);
    return true;
}

/* It takes the place of an earlier best. A race can do without one, so this never fails. */
static void add_best(pack_t *pack, const setup_t *setup, uint64_t hash)
{
    char *path = records_find_best(hash, setup);
    pack_t best = {0};
    fault_t fault = {0};
    if (path == NULL) {
        message_say("there is no best of this race yet, so no ghost of it");
    } else if (!add_file(&best, path, setup, &fault)) {
        message_say("going on without a best: %s", fault.text);
    } else {
        int32_t place = 0;
        while (place < pack->count && strcmp(pack->ghosts[place].file, path) != 0)
            place++;
        ghost_free(&pack->ghosts[place]);
        pack->ghosts[place] = best.ghosts[0];
        pack->count = max32(pack->count, place + 1);
        snprintf(pack->ghosts[place].name, sizeof pack->ghosts[place].name, "Best");
    }
    free(path);
}

static bool is_best(const arguments_t *arguments, size_t index)
{
    return text_names_match(option_nth(arguments, "ghost", index), "best");
}

static bool add_all(pack_t *pack, const arguments_t *arguments, const setup_t *setup, uint64_t hash,
                    fault_t *fault)
{
    if (option_count(arguments, "ghost") > MAX_GHOSTS)
        message_wrong_usage("more ghosts than the limit of %d", MAX_GHOSTS);
    for (size_t i = 0; i < option_count(arguments, "ghost"); i++) {
        const char *name = option_nth(arguments, "ghost", i);
        option_protect_input(arguments, "output", name);
        option_protect_input(arguments, "telemetry", name);
        if (is_best(arguments, i))
            add_best(pack, setup, hash);
        else if (!add_file(pack, name, setup, fault))
            return false;
    }
    return true;
}

bool pack_from_options(pack_t *pack, const arguments_t *arguments, const setup_t *setup,
                       fault_t *fault)
{
    return add_all(pack, arguments, setup, setup_hash(setup), fault);
}

bool pack_for_ghost(pack_t *pack, const arguments_t *arguments, const ghost_t *ghost,
                    fault_t *fault)
{
    return add_all(pack, arguments, &ghost->setup, ghost->setup_hash, fault);
}

void pack_renew_best(pack_t *pack, const arguments_t *arguments, const setup_t *setup)
{
    for (size_t i = 0; i < option_count(arguments, "ghost"); i++) {
        if (is_best(arguments, i))
            add_best(pack, setup, setup_hash(setup));
    }
}
