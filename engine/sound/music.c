/* Plays a tune. What sounds in a tick is looked up from the tick alone. */
#include "engine/sound/sources.h"
#include "engine/sound/tune.h"

enum { ECHO_STEPS = 3 };

/* What one part is playing. */
typedef struct {
    const bar_t *bar;
    const char *symbol; /* NULL in a rest */
    ticks_t age, length;
} playing_t;

typedef struct {
    sound_part_t part;
    ratio_t level, level_decay;
    ratio_t modulation, modulation_decay;
    uint32_t modulator;
} instrument_t;

/* `pattern` is NULL for the bar's own melody. */
static playing_t find_playing(const tune_t *tune, const char *pattern, ticks_t tick)
{
    if (tick < 0)
        return (playing_t){0};
    const ticks_t bar_ticks = BAR_STEPS * tune->step_ticks;
    const bar_t *bar = &tune->bars[tick / bar_ticks % TUNE_BARS];
    const char *symbols = pattern != NULL ? pattern : bar->melody;
    const int32_t width = pattern != NULL ? 1 : NOTE_CHARS;
    const int32_t count = pattern != NULL ? BAR_STEPS : BAR_STEPS / 2;
    const ticks_t symbol_ticks = bar_ticks / count;
    int32_t first = tick % bar_ticks / symbol_ticks;
    int32_t end = first + 1;
    while (first > 0 && symbols[first * width] == '-')
        first--;
    while (end < count && symbols[end * width] == '-')
        end++;
    const char *symbol = &symbols[first * width];
    return (playing_t){bar, *symbol != '.' ? symbol : NULL, tick % bar_ticks - first * symbol_ticks,
                       (end - first) * symbol_ticks};
}

static int32_t note_of(const char *name)
{
    static const uint8_t semitones[] = {9, 11, 0, 2, 4, 5, 7};
    const bool is_sharp = name[0] < 'a';
    return 12 * (name[1] - '0' + 1) + semitones[name[0] - (is_sharp ? 'A' : 'a')] + is_sharp;
}

static loudness_t struck(const playing_t *playing, ratio_t peak, ratio_t keeps, ratio_t pan)
{
    loudness_t loudness = loudness_of(ramp_dying(peak, keeps, playing->age, playing->length), pan);
    loudness.has_attack = playing->age == 0;
    return loudness;
}

static void add_note(sound_list_t *list, const instrument_t *instrument, const playing_t *playing,
                     wave_phase_t pitch, ratio_t pan)
{
    tone_t tone = tone_steady(list, pitch);
    tone.modulator = instrument->modulator;
    tone.modulation = ramp_dying(instrument->modulation, instrument->modulation_decay, playing->age,
                                 playing->length);
    const loudness_t loudness = struck(playing, instrument->level, instrument->level_decay, pan);
    sound_list_add_tone(list, instrument->part, &tone, &loudness);
}

static void add_lead(sound_list_t *list, const tune_t *tune)
{
    instrument_t lead = {PART_LEAD,   PERCENT(19),
                         PERCENT(99), PERCENT(60) / (int32_t)tune->lead_modulator,
                         PERCENT(98), tune->lead_modulator};
    for (int32_t echo = 0; echo < 3; echo++, lead.level = lead.level * 2 / 5) {
        const playing_t playing =
            find_playing(tune, NULL, list->tick - echo * ECHO_STEPS * tune->step_ticks);
        if (playing.symbol == NULL)
            continue;
        /* The echoes stand to either side, a little out of tune, which thickens the note. */
        const wave_phase_t pitch = pitch_of_note(note_of(playing.symbol));
        const int32_t side = echo == 2 ? -1 : echo;
        add_note(list, &lead, &playing, pitch + (wave_phase_t)toward(side, (int32_t)(pitch / 400)),
                 toward(side, PERCENT(70)));
    }
}

static void add_bass(sound_list_t *list, const tune_t *tune)
{
    static const instrument_t bass = {PART_BASS,   PERCENT(28), PERCENT(97),
                                      PERCENT(75), PERCENT(90), 1};
    const playing_t playing = find_playing(tune, tune->bass, list->tick);
    if (playing.symbol != NULL) {
        const int32_t above = (*playing.symbol == '5') * 7 + (*playing.symbol == '8') * 12;
        add_note(list, &bass, &playing, pitch_of_note(note_of(playing.bar->chord) + above), 0);
    }
}

static void add_keys(sound_list_t *list, const tune_t *tune)
{
    static const instrument_t keys = {PART_KEYS,   PERCENT(10), PERCENT(96),
                                      PERCENT(40), PERCENT(90), 3};
    const playing_t playing = find_playing(tune, tune->keys, list->tick);
    for (int32_t i = 1; i <= 3 && playing.symbol != NULL; i++) {
        if (*playing.symbol == 'x' || *playing.symbol == '0' + i)
            add_note(list, &keys, &playing,
                     pitch_of_note(note_of(&playing.bar->chord[i * NOTE_CHARS])),
                     (i - 2) * PERCENT(45));
    }
}

static void add_drums(sound_list_t *list, const tune_t *tune)
{
    const playing_t playing = find_playing(tune, tune->drums, list->tick);
    if (playing.symbol == NULL)
        return;
    const bool is_hat = *playing.symbol == 'h';
    const bool is_kick = *playing.symbol == 'k';
    if (!is_kick) {
        const loudness_t rattle = is_hat ? struck(&playing, PERCENT(10), PERCENT(40), PERCENT(30))
                                         : struck(&playing, PERCENT(26), PERCENT(72), 0);
        sound_list_add_noise(list, PART_DRUMS, is_hat ? MIN_TICK_SAMPLES : 150, &rattle);
    }
    if (!is_hat) {
        /* A drum starts sharp and falls. With whole cycles in each tick, it needs no phase. */
        const wave_phase_t cycles = (is_kick ? 1U : 3U) + (playing.age == 0);
        const loudness_t thump =
            struck(&playing, is_kick ? PERCENT(45) : PERCENT(18), PERCENT(72), 0);
        sound_list_add_tone(list, PART_BASS, &(tone_t){.pitch = cycles * CYCLE, .carrier = 1},
                            &thump);
    }
}

void sound_add_music(sound_list_t *list, int32_t tune)
{
    /* The music starts with the green light. */
    const ticks_t race_tick = list->tick;
    list->tick -= GREEN_LIGHT_TICK;
    add_lead(list, &tunes[tune]);
    add_bass(list, &tunes[tune]);
    add_keys(list, &tunes[tune]);
    add_drums(list, &tunes[tune]);
    list->tick = race_tick;
}
