#include "cli/common/ghost_options.h"

#include "cli/common/message.h"
#include "formats/records/records.h"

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
    return true;
}

bool pack_add_named(pack_t *pack, const char *name, const setup_t *setup, fault_t *fault)
{
    if (strcmp(name, "best") != 0)
        return add_file(pack, name, setup, fault);
    char *path = records_find_best(setup);
    const bool ok = path == NULL || add_file(pack, path, setup, fault);
    if (path != NULL && ok)
        strcpy(pack->ghosts[pack->count - 1].name, "Best");
    free(path);
    return ok;
}

bool pack_from_options(pack_t *pack, const arguments_t *arguments, const setup_t *setup,
                       fault_t *fault)
{
    if (option_count(arguments, "ghost") > MAX_GHOSTS)
        message_wrong_usage("more ghosts than the limit of %d", MAX_GHOSTS);
    for (size_t i = 0; i < option_count(arguments, "ghost"); i++) {
        const char *name = option_nth(arguments, "ghost", i);
        const int32_t count = pack->count;
        option_protect_input(arguments, "output", name);
        if (!pack_add_named(pack, name, setup, fault))
            return false;
        if (pack->count == count)
            message_say("there is no best of this race yet, so no ghost of it");
    }
    return true;
}
