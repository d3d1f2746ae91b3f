#include "formats/replay/memory_recorder.h"

#include "formats/io/memory.h"
#include "formats/replay/recorder.h"

typedef struct {
    recorder_t recorder;
    output_t output;
    char *data;
    size_t size;
} memory_recorder_t;

static void start(memory_recorder_t *memory, const setup_t *setup)
{
    static char name[] = "the replay";
    memory->output =
        (output_t){memory_require(open_memstream(&memory->data, &memory->size)), .name = name};
    recorder_start(&memory->recorder, &memory->output, setup, true, PACING_QUICK);
}

static bool finish(memory_recorder_t *memory, bytes_t *out, bool is_intact, fault_t *fault)
{
    const bool ok = is_intact && recorder_finish(&memory->recorder, fault);
    recorder_free(&memory->recorder);
    fclose(memory->output.file);
    if (ok)
        bytes_add(out, memory->data, memory->size);
    memory_free(memory->data);
    return ok;
}

bool memory_record_race(bytes_t *out, const setup_t *setup, const bytes_t *inputs, fault_t *fault)
{
    memory_recorder_t memory;
    start(&memory, setup);
    return finish(&memory, out, recorder_add_race(&memory.recorder, setup, inputs, fault), fault);
}

bool memory_record_copy(bytes_t *out, replay_t *replay, fault_t *fault)
{
    memory_recorder_t memory;
    start(&memory, &replay->setup);
    while (recorder_copy(&memory.recorder, replay->row, &replay->summary, fault) &&
           replay_next(replay, fault))
        continue;
    return finish(&memory, out, fault->verdict == VERDICT_OK, fault);
}
