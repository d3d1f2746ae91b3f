#include "cli/options/ghost_options.h"

#include "cli/output/message.h"
#include "formats/replay/setup_codec.h"
#include "formats/shots/frame_names.h"
#include "lib/ghosts/ghost_files.h"
#include "lib/records/records.h"

#include <string.h>

const option_t ghost_options[] = {
    {"ghost", 0, "FILE|FOLDER|best", "ghosts or replays to race beside, up to 1000; or best-lap"},
    {0},
};

void ghost_warn(const fault_t *warning)
{
    message_report(warning, VERDICT_OK);
}

/* A race can do without its best, so this never fails. */
static void add_best(ghost_set_t *ghosts, const char *alias, const ghost_request_t *request,
                     uint64_t hash)
{
    fault_t fault = {0};
    const ghost_t *best = records_add_best_ghost(ghosts, alias, hash, request->setup, &fault);
    if (best != NULL)
        ghost_files_warn_if_partial(best, &fault, request);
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

static bool add_all(ghost_set_t *ghosts, const ghost_list_t *list, const setup_t *setup,
                    uint64_t hash, const char *own_file, fault_t *fault)
{
    const ghost_request_t request = {setup, own_file, ghost_warn};
    bool ok = ghost_files_check_count(list->names, list->count, own_file, fault);
    for (size_t i = 0; i < list->count && ok; i++) {
        const char *alias = records_alias(list->names[i]);
        if (alias == NULL)
            ok = ghost_files_load(ghosts, list->names[i], &request, fault);
        else if (strcmp(alias, ALIAS_BEST_LAP) == 0 && setup->event.mode != MODE_TRIAL)
            ok = FAIL(fault,
                      "--ghost %s: only a time trial has a best lap, and this race's mode is %s",
                      alias, mode_names[setup->event.mode]);
        else
            add_best(ghosts, alias, &request, hash);
    }
    ghost_set_assign_paints(ghosts, &setup->event);
    return ok;
}

bool ghost_set_from_session(ghost_set_t *ghosts, const race_session_t *session, fault_t *fault)
{
    return session->settings.ghosts.count == 0 ||
           add_all(ghosts, &session->settings.ghosts, &session->setup, setup_hash(&session->setup),
                   session->settings.replay_path, fault);
}

bool ghost_set_from_options(ghost_set_t *ghosts, const arguments_t *arguments,
                            const replay_t *replay, fault_t *fault)
{
    const ghost_list_t list = ghost_list_from_options(arguments);
    const char *part = hud_text_find_part(option_text(arguments, "hud"),
                                          HUD_PART_GAP | HUD_PART_LABELS | HUD_PART_RANKING);
    if (part != NULL && list.count == 0)
        return FAIL(fault, "--hud has %s, but no --ghost is given", part);
    if (!add_all(ghosts, &list, &replay->setup, setup_hash(&replay->setup), replay->name, fault))
        return false;
    ghost_set_add_cars(ghosts, replay->name);
    return true;
}

bool ghost_set_load_beside(const void *arguments, ghost_set_t *ghosts, const ghost_t *own,
                           fault_t *fault)
{
    const ghost_list_t list = ghost_list_from_options(arguments);
    return add_all(ghosts, &list, &own->setup, own->setup_hash, own->file, fault);
}

bool ghost_set_load_reference(const void *arguments, ghost_set_t *ghosts, const ghost_t *own,
                              fault_t *fault)
{
    return ghost_set_load_beside(arguments, ghosts, own, fault) &&
           (ghosts->count <= 1 || FAIL(fault, "%s: more ghosts than the limit of 1 in a report",
                                       option_nth(arguments, "ghost", 0)));
}
