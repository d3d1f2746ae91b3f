/* What the player has open: the race, its ghosts and the setups. */
#include "formats/io/memory.h"
#include "formats/replay/setup_codec.h"
#include "lib/player/player.h"

static void close_setups(player_t *player)
{
    while (player->setup_count > 0)
        replay_close(player->setups[--player->setup_count]);
}

void player_free(player_t *player)
{
    viewport_clear(&player->viewport);
    watched_race_close(player->race);
    watched_race_close(player->next_race);
    live_run_close(player->run);
    ghost_set_free(&player->ghosts);
    ghost_set_free(&player->opponents);
    close_setups(player);
    memory_free((void *)player->setups);
    bytes_free(&player->rgba);
}

const setup_t *player_setup(const player_t *player, size_t index)
{
    if (player->setup_count > 0)
        return index < player->setup_count ? &player->setups[index]->setup : NULL;
    return index == 0 && player->race != NULL ? player->race->setup : NULL;
}

bool player_add_setup(player_t *player, const char *path)
{
    player->fault = (fault_t){0};
    replay_t *replay = replay_open(path, REPLAY_TRUSTING, &player->fault);
    if (replay == NULL)
        return false;
    player->setups = (replay_t **)memory_grow((void *)player->setups, &player->setup_capacity,
                                              player->setup_count + 1, sizeof(replay_t *));
    player->setups[player->setup_count++] = replay;
    return true;
}

static const setup_t *shown_setup(const player_t *player)
{
    return player->race != NULL ? player->race->setup : player_setup(player, 0);
}

/* Gaps to the race's own cars are looked up in ghosts of them. */
static void settle_ghosts(player_t *player)
{
    if (player->race != NULL && player->ghosts.count > 0 && player->ghosts.cars == NULL)
        ghost_set_read_cars(&player->ghosts, player->race->path);
    ghost_set_assign_paints(&player->ghosts, &shown_setup(player)->event);
}

bool player_add_ghost(player_t *player, const char *path, int32_t car)
{
    player->fault = (fault_t){0};
    if (shown_setup(player) == NULL)
        return FAIL(&player->fault, "%s: there is no race for it to join", path);
    ghost_t ghost;
    const bool ok =
        ghost_load(&ghost, path, car, &player->fault) &&
        ghost_set_adopt(&player->ghosts, &ghost, shown_setup(player), &player->fault) != NULL;
    ghost_free(&ghost);
    if (ok)
        settle_ghosts(player);
    return ok;
}

static opening_t give_up(player_t *player, opening_t result)
{
    watched_race_close(player->next_race);
    player->next_race = NULL;
    return result;
}

opening_t player_open(player_t *player, const char *path, race_source_t source)
{
    const setup_t *shown = shown_setup(player);
    player->fault = (fault_t){0};
    watched_race_close(player->next_race);
    player->next_race = watched_race_open(path, &player->fault);
    player->next_source = source;
    if (player->next_race == NULL)
        return OPENING_FAILED;
    if (source != SOURCE_VISITOR || shown == NULL)
        return OPENING_BUSY;
    const ghost_t course = {player->next_race->path, .setup = *player->next_race->setup};
    if (!ghost_check_course(&course, shown, "this race", &player->fault))
        return give_up(player, OPENING_OTHER_ROAD);
    if (!watched_race_is_ghost(player->next_race))
        return OPENING_BUSY;
    return give_up(player, player_add_ghost(player, path, OWN_CAR) ? OPENING_DONE : OPENING_FAILED);
}

static void offer_setup(player_t *player, const watched_race_t *race)
{
    for (size_t i = 0; i < player->setup_count; i++) {
        if (setup_hash(&player->setups[i]->setup) == setup_hash(race->setup))
            return;
    }
    player_add_setup(player, race->path);
}

/* The page's own race stays as a ghost, and its setup can still be driven. */
static void take_next_race(player_t *player)
{
    watched_race_t *old = player->race;
    viewport_clear(&player->viewport);
    if (player->next_source == SOURCE_OTHER_ROAD) {
        ghost_set_free(&player->ghosts);
        close_setups(player);
        player->next_source = SOURCE_PAGE;
    } else if (old != NULL && player->source == SOURCE_PAGE) {
        player_add_ghost(player, old->path, player->subject.car);
        if (player->setup_count == 0)
            offer_setup(player, old);
    }
    if (player->next_source == SOURCE_VISITOR)
        offer_setup(player, player->next_race);
    watched_race_close(old);
    ghost_set_remove_cars(&player->ghosts);
    player->race = player->next_race;
    player->source = player->next_source;
    player->next_race = NULL;
    player->subject = (subject_t){player->race->setup->own_car, 0};
    player->fault = (fault_t){0};
    settle_ghosts(player);
}

opening_t player_read(player_t *player, int32_t ticks)
{
    watched_race_t *race = player->next_race;
    if (race == NULL)
        return OPENING_FAILED;
    if (watched_race_read(race, ticks))
        return OPENING_BUSY;
    if (race->verdict.verdict > VERDICT_DIVERGED) {
        player->fault = race->verdict;
        return give_up(player, OPENING_FAILED);
    }
    take_next_race(player);
    player_set_phase(player, PHASE_WATCHING);
    return OPENING_DONE;
}
