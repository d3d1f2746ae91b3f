#include "cli/options/clip_options.h"
#include "cli/options/lap_options.h"
#include "cli/options/window_options.h"
#include "cli/replay/commands.h"

static const option_t many_file_options[] = {
    {"json", 0, NULL, "print a JSON object on one line for each file"},
    {"jobs", 'j', "N", "files to read at once; one for each core by default"},
    {0},
};

static const option_t verify_options[] = {
    {"paranoid", 0, NULL, "also go on from each keyframe, restored into dirty memory"},
    {"junit", 0, "FILE", "also write the results as JUnit XML"},
    OPTION_FORCE,
    {0},
};

static const option_t rewrite_options[] = {
    {"output", 'o', "FILE", "the replay to write"},
    OPTION_FORCE,
    {0},
};

static const option_t cut_options[] = {
    {"to", 0, "TIME", "the new end: 12.5, 1:02.5, t750 or end-5"}, {0}};

static const option_t import_options[] = {
    {"column", 0, "ROLE=NAME", "what a log's column holds: time=t, or 'speed=v (mph)'"},
    {"follow", 0, "CAR", "of a logger's file with several cars, the one to keep; from 0"},
    {0},
};

static const option_t output_options[] = {
    {"output", 'o', "FILE", "write here, and not to standard output"},
    OPTION_FORCE,
    {0},
};

static const option_t state_options[] = {
    {"tick", 0, "N", "the tick to show; 0 is the start, and end the last"},
    {"json", 0, NULL, "print a JSON object on one line for each file"},
    {0},
};

static const option_t rank_options[] = {
    {"setup", 0, "REPLAY", "rank only those with this replay's race; repeat it for more rounds"},
    {"car", 0, "NAME|FILE", "allow this car, on one board with the others; can be repeated"},
    {"live", 0, NULL, "admit only drives that were live, and not assisted"},
    {"per-driver", 0, NULL, "keep each driver's best alone"},
    {"points", 0, "LIST", "for each place in a round; 25,18,15,12,10,8,6,4,2,1 by default"},
    {"csv", 0, NULL, "print CSV, with a row for each entry"},
    {"files", 0, NULL, "print only the ranked files, in order, for export --files-from"},
    {"null", '0', NULL, "end each of those with a zero byte, which is safe for any name"},
    {"site", 0, "DIR", "also write or update web pages, from DIR/index.html"},
    {"title", 0, "TEXT", "the site's title"},
    {"force", 'f', NULL, "replace files in the site that were edited, or that it did not make"},
    {0},
};

static const option_t search_options[] = {
    {"tries", 0, "N", "how many changes to simulate; 5000 by default"},
    {"seed", 0, "N", "another gives another search; 1 by default"},
    {"from", 0, "TIME", "keep the inputs before this: 12.5, 1:02.5, t750 or end-5"},
    {"to", 0, "TIME", "after this, only keep to the old line"},
    {"follow", 0, "CAR", "the player to search for, from 0; by default the replay's own"},
    {"allow-penalties", 0, NULL, "accept more penalties, if the time is still lower"},
    {"allow-resets", 0, NULL, "the same for crashes and resets"},
    {"jobs", 'j', "N", "threads, which change no result; one for each core by default"},
    {"json", 0, NULL, "print the result as a JSON object"},
    {0},
};

static verdict_t replay_play(const arguments_t *arguments)
{
    return subprogram_run_command("play", arguments);
}

static const command_t commands[] = {
    {"info", replay_info,
     &(const manual_t){"chicane replay info [OPTION]... FILE|FOLDER...",
                       "Show the setup, the result and the laps of each replay, ghost or log.",
                       {many_file_options, lap_options},
                       "  chicane replay info run.replay\n"}},
    {"verify", replay_verify,
     &(const manual_t){"chicane replay verify [OPTION]... FILE|FOLDER...",
                       "Run each race again, and compare all that its replay holds.",
                       {many_file_options, verify_options},
                       "  chicane replay verify run.replay\n"
                       "  chicane replay verify . --paranoid --junit results.xml\n"}},
    {"play", replay_play, &play_manual},
    {"rank", replay_rank,
     &(const manual_t){
         "chicane replay rank [OPTION]... FILE|FOLDER...",
         "Verify replays, and rank those whose times can be compared.",
         {rank_options, many_file_options},
         "  chicane replay rank run.replay rivals.replay --csv\n"
         "  chicane replay rank run.replay rivals.replay --per-driver --points 3,2,1\n"}},
    {"search", replay_search,
     &(const manual_t){"chicane replay search [OPTION]... FILE|FOLDER... -o OUT",
                       "Look for inputs that beat the best of these replays.",
                       {rewrite_options, search_options},
                       "  chicane race --driver ai --mode trial --laps 1 -o lap.replay\n"
                       "  chicane replay search lap.replay --tries 500 -o faster.replay\n"
                       "  chicane diff --laps lap.replay faster.replay\n"}},
    {"inputs", replay_inputs,
     &(const manual_t){
         "chicane replay inputs [OPTION]... FILE",
         "Print the inputs file that drives the same race again.",
         {output_options},
         "  chicane replay inputs run.replay -o run-inputs.csv\n"
         "  chicane race --setup run.replay --driver run-inputs.csv -o again.replay\n"}},
    {"state", replay_state,
     &(const manual_t){"chicane replay state --tick N [OPTION]... FILE",
                       "Print every field of the state at one tick.",
                       {state_options},
                       "  chicane replay state run.replay --tick 600\n"}},
    {"strip", replay_strip,
     &(const manual_t){"chicane replay strip [OPTION]... FILE -o OUT",
                       "Verify a replay, and write a lean copy: inputs and hashes only.",
                       {rewrite_options},
                       "  chicane replay strip run.replay -o lean.replay\n"}},
    {"expand", replay_expand,
     &(const manual_t){"chicane replay expand [OPTION]... FILE -o OUT",
                       "Verify a replay, and write a full copy with every state.",
                       {rewrite_options},
                       "  chicane replay expand lean.replay -o full.replay\n"}},
    {"cut", replay_cut,
     &(const manual_t){"chicane replay cut --to TIME [OPTION]... FILE -o OUT",
                       "Write a copy that ends earlier.",
                       {cut_options, rewrite_options},
                       "  chicane replay cut run.replay --to 7.5 -o start.replay\n"}},
    {"repair", replay_repair,
     &(const manual_t){"chicane replay repair [OPTION]... FILE -o OUT",
                       "Write a closed copy of the sound part of a cut or damaged replay.",
                       {rewrite_options},
                       "  chicane replay repair run.replay -o repaired.replay\n"}},
    {"import", replay_import,
     &(const manual_t){
         "chicane replay import [OPTION]... FILE -o OUT",
         "Keep a data logger's file, another game's replay, CSV or JSON Lines as a replay.",
         {rewrite_options, import_options, float_bits_options},
         "  chicane export run.replay -o log.csv\n"
         "  chicane replay import log.csv -o log.replay\n"}},
    {0},
};

int main(int argc, char *argv[])
{
    return commands_main("chicane replay", commands, argc, argv);
}
