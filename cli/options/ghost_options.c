#include "cli/options/ghost_options.h"

#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "formats/io/user_text.h"
#include "formats/replay/setup_codec.h"
#include "lib/records/records.h"

const option_t ghost_options[] = {
    {"ghost", 0, "FILE|best", "a ghost or a replay to race beside; up to 8 of them"},
    {0},
};

static void warn_if_partial(const ghost_t *ghost, const fault_t *fault)
{
    message_report(fault, VERDICT_OK);
    if (ghost->first_tick > GREEN_LIGHT_TICK)
        message_say("%s: is of a part of its race, from %s on", ghost->file,
                    time_text(timing_clock((moment_t){.tick = ghost->first_tick})).text);
}

static bool add_file(ghost_set_t *ghosts, const char *path, const setup_t *setup, fault_t *fault)
{
    fault_t own = {0};
    if (!ghost_set_add(ghosts, path, setup, &own))
        return FAIL_AS(fault, own.verdict > VERDICT_INCOMPLETE ? own.verdict : VERDICT_ERROR, "%s",
                       own.text);
    warn_if_partial(&ghosts->ghosts[ghosts->count - 1], &own);
    return true;
}

/* A race can do without its best, so this never fails. */
static void add_best(ghost_set_t *ghosts, const setup_t *setup, uint64_t hash)
{
    fault_t fault = {0};
    const ghost_t *best = records_add_best_ghost(ghosts, hash, setup, &fault);
    if (best != NULL)
        warn_if_partial(best, &fault);
    else if (fault.verdict != VERDICT_OK)
        message_say("going on without a best: %s", fault.text);
    else
        message_say("there is no best of this race yet, so no ghost of it");
}

ghost_list_t ghost_list_from_options(const arguments_t *arguments)
{
    ghost_list_t list = {.count = option_count(arguments, "ghost")};
    if (list.count > MAX_GHOSTS)
        usage_error("more ghosts than the limit of %d", MAX_GHOSTS);
    for (size_t i = 0; i < list.count; i++) {
        list.names[i] = option_nth(arguments, "ghost", i);
        option_protect_input(arguments, "output", list.names[i]);
        option_protect_input(arguments, "telemetry", list.names[i]);
    }
    return list;
}

static bool add_all(ghost_set_t *ghosts, ghost_list_t list, const setup_t *setup, uint64_t hash,
                    fault_t *fault)
{
    for (size_t i = 0; i < list.count; i++) {
        if (text_names_match(list.names[i], "best"))
            add_best(ghosts, setup, hash);
        else if (!add_file(ghosts, list.names[i], setup, fault))
            return false;
    }
    return true;
}

bool ghost_set_from_session(ghost_set_t *ghosts, const race_session_t *session, fault_t *fault)
{
    return session->settings.ghosts.count == 0 ||
           add_all(ghosts, session->settings.ghosts, &session->setup, setup_hash(&session->setup),
                   fault);
}

bool ghost_set_from_options(ghost_set_t *ghosts, const arguments_t *arguments, const setup_t *setup,
                            fault_t *fault)
{
    return add_all(ghosts, ghost_list_from_options(arguments), setup, setup_hash(setup), fault);
}

bool ghost_set_load_reference(const void *arguments, ghost_set_t *ghosts, const ghost_t *own,
                              fault_t *fault)
{
    return add_all(ghosts, ghost_list_from_options(arguments), &own->setup, own->setup_hash, fault);
}

void ghost_set_renew_best(ghost_set_t *ghosts, const race_session_t *session)
{
    for (size_t i = 0; i < session->settings.ghosts.count; i++) {
        if (text_names_match(session->settings.ghosts.names[i], "best"))
            add_best(ghosts, &session->setup, setup_hash(&session->setup));
    }
}
