#include "engine/sound/sources.h"
#include "engine/state/timing.h"

enum { RING_TICKS = 40, NOTE_GAP_TICKS = 6, WARNING_TICKS = SECONDS(10) };

/* `age` is the ticks since it began. */
static void add_bell(sound_list_t *list, int32_t note, ticks_t age, ratio_t peak)
{
    tone_t tone = tone_steady(list, pitch_of_note(note));
    tone.modulator = 2;
    tone.modulation = ramp_dying(PERCENT(30), PERCENT(88), age, RING_TICKS);
    loudness_t loudness = loudness_of(ramp_dying(peak, PERCENT(93), age, RING_TICKS), 0);
    loudness.has_attack = age == 0;
    sound_list_add_tone(list, PART_BELL, &tone, &loudness);
}

/* Notes one after another, from a tick. The list ends with 0. */
static void add_arpeggio(sound_list_t *list, const uint8_t notes[], ticks_t start)
{
    for (int32_t i = 0; notes[i] != 0; i++)
        add_bell(list, notes[i], list->tick - start - i * NOTE_GAP_TICKS, PERCENT(30));
}

void sound_add_signals(sound_list_t *list, const sound_spec_t *spec)
{
    static const uint8_t checkpoint[] = {84, 88, 91, 0};
    static const uint8_t goal[] = {79, 84, 88, 91, 88, 91, 96, 0};
    static const uint8_t time_up[] = {72, 68, 65, 60, 0};
    const timing_t *timing = &spec->before->cars[spec->car].timing;
    if (list->tick < GREEN_LIGHT_TICK + RING_TICKS &&
        !entrant_is_logged(&spec->setup->entrants[spec->car]))
        add_bell(list, list->tick < GREEN_LIGHT_TICK ? 69 : 81, list->tick % SECONDS(1),
                 PERCENT(55));
    if (timing->laps > 0)
        add_arpeggio(list, timing->status == STATUS_FINISHED ? goal : checkpoint,
                     timing->line_tick);
    if (timing->status == STATUS_TIMEOUT)
        add_arpeggio(list, time_up, timing->done_tick);

    /* A pip for each of the last seconds. It lasts no longer than the state that calls for it. */
    const timing_t *timings[2] = {timing, &spec->after->cars[spec->car].timing};
    ratio_t levels[2];
    for (size_t i = 0; i < 2; i++) {
        const ticks_t left = timings[i]->time_left;
        const bool pips =
            timings[i]->status == STATUS_RACING && left <= WARNING_TICKS && left % SECONDS(1) > 54;
        levels[i] = pips ? PERCENT(22) : 0;
    }
    const tone_t pip = tone_steady(list, pitch_of_note(93));
    const loudness_t loudness = loudness_of((ramp_t){levels[0], levels[1]}, 0);
    sound_list_add_tone(list, PART_BELL, &pip, &loudness);
}
