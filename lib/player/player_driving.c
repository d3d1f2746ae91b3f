/* From watching to the grid, through a run, and back. */
#include "lib/player/player.h"

enum { MOST_OPPONENTS = 4 };

static const char best_alias[] = "best";

static void add_opponent(player_t *player, const char *path, int32_t car, const char *alias)
{
    ghost_t ghost;
    fault_t fault = {0};
    if (ghost_load(&ghost, path, car, &fault)) {
        ghost.alias = alias;
        if (alias != NULL)
            snprintf(ghost.name, sizeof ghost.name, "Your best");
        ghost_set_adopt(&player->opponents, &ghost, &player->run->setup, &fault);
    }
    ghost_free(&ghost);
}

/* The first is the one that gaps are to: whoever was being followed. */
static void choose_opponents(player_t *player)
{
    const ghost_set_t *ghosts = &player->ghosts;
    const int32_t followed = player->subject.ghost - 1;
    ghost_set_free(&player->opponents);
    if (followed >= 0)
        add_opponent(player, ghosts->ghosts[followed].file, ghosts->ghosts[followed].car, NULL);
    if (player->race != NULL && player->source != SOURCE_OWN_RUN)
        add_opponent(player, player->race->path, player->subject.car, NULL);
    for (int32_t i = 0; i < ghosts->count && player->opponents.count < MOST_OPPONENTS; i++) {
        if (i != followed)
            add_opponent(player, ghosts->ghosts[i].file, ghosts->ghosts[i].car, NULL);
    }
}

bool player_go_to_grid(player_t *player, size_t setup, const char *name, bool is_manual)
{
    render_settings_t *settings = &player->viewport.settings;
    const setup_t *model = player_setup(player, setup);
    player->fault = (fault_t){0};
    if (model == NULL)
        return FAIL(&player->fault, "there is no race to drive");
    live_run_t *run = live_run_open(model, name, is_manual, &player->fault);
    if (run == NULL)
        return false;
    const bool was_watching = player->run == NULL;
    viewport_clear(&player->viewport);
    live_run_close(player->run);
    player->run = run;
    player->phase = PHASE_READY;
    player->sound.is_after_cut = true;
    if (was_watching) {
        player->watching_view = settings->view;
        settings->view = settings->view < VIEW_TV ? settings->view : VIEW_CHASE;
    }
    if (was_watching || player->opponents_ghost_count != player->ghosts.count)
        choose_opponents(player);
    player->opponents_ghost_count = player->ghosts.count;
    return true;
}

void player_set_best(player_t *player, const char *path)
{
    ghost_set_t *opponents = &player->opponents;
    if (ghost_set_find(opponents, best_alias) != NULL)
        ghost_free(&opponents->ghosts[--opponents->count]);
    if (player->run != NULL && path != NULL)
        add_opponent(player, path, OWN_CAR, best_alias);
}

static void stop_driving(player_t *player)
{
    viewport_clear(&player->viewport);
    player->viewport.settings.view = player->watching_view;
    live_run_close(player->run);
    player->run = NULL;
    ghost_set_free(&player->opponents);
}

void player_set_phase(player_t *player, phase_t phase)
{
    static const unsigned may_follow[] = {[PHASE_WATCHING] = ~0U,
                                          [PHASE_DRIVING] = 1U << PHASE_READY | 1U << PHASE_PAUSED,
                                          [PHASE_PAUSED] = 1U << PHASE_DRIVING,
                                          [PHASE_FINISHED] =
                                              1U << PHASE_DRIVING | 1U << PHASE_PAUSED};
    if (player->run == NULL || (may_follow[phase] >> player->phase & 1) == 0 ||
        (phase == PHASE_WATCHING && player->race == NULL))
        return;
    player->phase = phase;
    player->run->pace.last_s = 0;
    player->run->tapped = 0;
    if (phase == PHASE_WATCHING)
        stop_driving(player);
}
