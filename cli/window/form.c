#include "cli/window/form.h"

#include "cli/common/sound_options.h"
#include "cli/racing/setup_options.h"
#include "engine/sound/sound.h"
#include "formats/content/builtin.h"
#include "formats/content/track_file.h"
#include "formats/io/home.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/replay/setup_codec.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

static const char *const lap_counts[] = {"1", "2", "3", "5", "10", "0"};
static const char *const ghost_choices[] = {"best", "off"};

static void shelve(shelf_t *shelf, char *name)
{
    shelf->names =
        memory_grow(shelf->names, &shelf->capacity, shelf->count + 1, sizeof *shelf->names);
    shelf->names[shelf->count++] = name;
}

static int is_yaml(const struct dirent *entry)
{
    return path_has_extension(entry->d_name, ".yaml") || path_has_extension(entry->d_name, ".yml");
}

static int is_track(const struct dirent *entry)
{
    return is_yaml(entry) || path_has_extension(entry->d_name, ".trk");
}

static shelf_t stock(const char *kind, const char *usual, const char *folder_name)
{
    shelf_t shelf = {0};
    shelve(&shelf, memory_format("%s", usual));
    for (const builtin_t *builtin = builtins; builtin->kind != NULL; builtin++) {
        if (strcmp(builtin->kind, kind) == 0 && strcmp(builtin->name, usual) != 0)
            shelve(&shelf, memory_format("%s", builtin->name));
    }
    char *folder = home_data_path(folder_name);
    struct dirent **entries = NULL;
    const int count =
        folder != NULL
            ? scandir(folder, &entries, strcmp(kind, "track") == 0 ? is_track : is_yaml, alphasort)
            : 0;
    for (int i = 0; i < count; i++) {
        shelve(&shelf, memory_format("%s/%s", folder, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    free(folder);
    return shelf;
}

void form_open(form_t *form, bool shifts_by_hand, int32_t tune)
{
    *form = (form_t){
        {[ROW_GEARS] = shifts_by_hand, [ROW_DIFFICULTY] = DIFFICULTY_NORMAL, [ROW_TUNE] = tune},
        stock("track", DEFAULT_TRACK, "tracks"),
        .cars = stock("car", DEFAULT_CAR, "cars")};
}

static void clear(shelf_t *shelf)
{
    while (shelf->count > 0)
        free(shelf->names[--shelf->count]);
    free(shelf->names);
}

void form_close(form_t *form)
{
    clear(&form->tracks);
    clear(&form->cars);
}

bool form_has_row(const form_t *form, form_row_t row)
{
    return (row != ROW_STAGE && row != ROW_LAPS) || form->choices[ROW_MODE] == MODE_TRIAL;
}

/* A stunt track has only trials, and perhaps of only one lap. */
static void suit_track(form_t *form)
{
    track_t track = {0};
    if (track_file_load(&track, form->tracks.names[form->choices[ROW_TRACK]], &(fault_t){0}) &&
        track_is_stunt(&track)) {
        form->choices[ROW_MODE] = MODE_TRIAL;
        form->choices[ROW_LAPS] =
            track.world.header->goal == NO_PIECE ? form->choices[ROW_LAPS] : 0;
    }
    track_free(&track);
}

void form_turn(form_t *form, form_row_t row, int32_t way, int32_t stage_count)
{
    const int32_t counts[ROW_COUNT] = {[ROW_START] = 1,
                                       [ROW_MODE] = MODE_COUNT,
                                       [ROW_TRACK] = (int32_t)form->tracks.count,
                                       [ROW_STAGE] = stage_count,
                                       [ROW_LAPS] = COUNT_OF(lap_counts),
                                       [ROW_CAR] = (int32_t)form->cars.count,
                                       [ROW_GEARS] = 2,
                                       [ROW_DIFFICULTY] = DIFFICULTY_COUNT,
                                       [ROW_RIVALS] = MAX_CARS,
                                       [ROW_GHOST] = COUNT_OF(ghost_choices),
                                       [ROW_TUNE] = TUNE_NONE + 1};
    form->choices[row] = (form->choices[row] + counts[row] + way) % counts[row];
    if (row == ROW_TRACK)
        form->choices[ROW_STAGE] = 0;
    if (row == ROW_TRACK || row == ROW_MODE || row == ROW_LAPS)
        suit_track(form);
}

/* As an option has it; NULL for a number. */
static const char *word_of(const form_t *form, form_row_t row)
{
    const char *const *const lists[ROW_COUNT] = {
        [ROW_MODE] = mode_names,     [ROW_TRACK] = (const char *const *)form->tracks.names,
        [ROW_LAPS] = lap_counts,     [ROW_CAR] = (const char *const *)form->cars.names,
        [ROW_GEARS] = gearbox_names, [ROW_DIFFICULTY] = difficulty_names,
        [ROW_GHOST] = ghost_choices, [ROW_TUNE] = tune_names};
    return lists[row] != NULL ? lists[row][form->choices[row]] : NULL;
}

static const char *const option_names[ROW_COUNT] = {"start",  "mode",  "track", "stage",
                                                    "laps",   "car",   "gears", "difficulty",
                                                    "rivals", "ghost", "tune"};

void form_add_options(form_t *form, arguments_t *arguments)
{
    for (form_row_t row = ROW_MODE; row < ROW_COUNT; row++) {
        const char *word = word_of(form, row);
        snprintf(form->numbers[row], sizeof form->numbers[row], "%d",
                 (int)form->choices[row] + (row == ROW_STAGE));
        if (form_has_row(form, row) && (row != ROW_GHOST || form->choices[row] == 0))
            option_add(arguments, option_names[row], word != NULL ? word : form->numbers[row]);
    }
}

form_line_t form_line(const form_t *form, form_row_t row, const setup_t *setup)
{
    form_line_t line = {.label = option_names[row]};
    const char *word = word_of(form, row);
    char name[TRACK_NAME_WORDS];
    if (setup != NULL && (row == ROW_TRACK || row == ROW_STAGE)) {
        track_name_text(name, row == ROW_TRACK ? setup->track.header->name
                                               : setup->track.stages[setup->event.stage].name);
        word = name;
    } else if (setup != NULL && row == ROW_CAR) {
        word = setup->entrants[0].model;
    } else if (word != NULL && strrchr(word, '/') != NULL) {
        word = strrchr(word, '/') + 1;
    } else if (row == ROW_LAPS && strcmp(lap_counts[form->choices[row]], "0") == 0) {
        word = "no end";
    } else if (row == ROW_MODE && form->choices[row] == MODE_TRIAL) {
        word = "time trial";
    }
    if (word != NULL)
        snprintf(line.value, sizeof line.value, "%s", word);
    else if (row != ROW_START)
        snprintf(line.value, sizeof line.value, "%d", (int)form->choices[row] + (row == ROW_STAGE));
    return line;
}
