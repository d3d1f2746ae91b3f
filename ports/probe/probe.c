#include "ports/probe/probe.h"

#include "engine/race/race.h"
#include "ports/machines/model/renderer.h"
#include "ports/pc/vector/vector.h"
#include "ports/probe/tape.h"

enum { ALIGNMENT_BYTES = 16, EXIT_ERROR = 2 };

typedef struct {
    uint8_t *next;
    size_t left;
} arena_t;

typedef struct {
    setup_t setup;
    state_t state;
    layout_t layout;
    uint32_t frame_interval;
    frame_spec_t spec;
    picture_t picture;
    renderer_t renderer;
} probe_t;

static const char no_memory[] = "the tape needs more memory than this platform gives";

static void *allocate(arena_t *arena, size_t count, size_t size_bytes)
{
    if (count > arena->left / ALIGNMENT_BYTES * ALIGNMENT_BYTES / size_bytes)
        return NULL;
    const size_t rounded =
        (count * size_bytes + ALIGNMENT_BYTES - 1) / ALIGNMENT_BYTES * ALIGNMENT_BYTES;
    arena->next += rounded;
    arena->left -= rounded;
    return arena->next - rounded;
}

static bool write_all(probe_channel_t channel, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const int32_t count = platform_write(channel, (const uint8_t *)bytes + done, size - done);
        if (count <= 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

static bool can_draw(uint32_t machine, uint32_t width, uint32_t height)
{
    if (machine != MACHINE_PC)
        return machine < MACHINE_COUNT && width == CONSOLE_WIDTH && height == CONSOLE_HEIGHT;
    return width >= PC_MIN_SIDE && width <= PC_MAX_SIDE && height >= PC_MIN_SIDE &&
           height <= PC_MAX_SIDE;
}

static const char *prepare_frames(probe_t *probe, const uint32_t header[], arena_t *arena)
{
    if (!can_draw(header[TAPE_MODEL], header[TAPE_WIDTH], header[TAPE_HEIGHT]) ||
        header[TAPE_VIEW] >= VIEW_COUNT || header[TAPE_CAR] >= (uint32_t)probe->setup.event.cars)
        return "the tape asks for frames that this probe cannot draw";
    probe->spec = (frame_spec_t){&probe->setup,
                                 &probe->state,
                                 &probe->state,
                                 .view = (view_t)header[TAPE_VIEW],
                                 .car = (int32_t)header[TAPE_CAR],
                                 .hud.is_hidden = header[TAPE_HIDES_HUD] != 0};
    picture_t *picture = &probe->picture;
    picture->width = (int32_t)header[TAPE_WIDTH];
    picture->height = (int32_t)header[TAPE_HEIGHT];
    picture->pixels =
        allocate(arena, (size_t)header[TAPE_WIDTH] * header[TAPE_HEIGHT], sizeof(colour_t));
    const machine_t machine = (machine_t)header[TAPE_MODEL];
    void *memory = allocate(arena, renderer_bytes(machine, picture->width, picture->height), 1);
    if (picture->pixels == NULL || memory == NULL)
        return no_memory;
    probe->renderer = renderer_start(machine, memory);
#ifdef PROBE_VECTORS
    probe->renderer.kernels = vector_kernels();
#endif
    return NULL;
}

/* A line as `chicane render --hash` prints it. */
static bool write_frame_hash(const probe_t *probe)
{
    renderer_draw(&probe->renderer, &probe->spec, &probe->picture, &TELEVISION_NTSC);
    char line[32];
    char *at = line + sizeof line;
    *--at = '\n';
    uint64_t hash = picture_hash(&probe->picture);
    for (int digit = 0; digit < 16; digit++, hash >>= 4)
        *--at = "0123456789abcdef"[hash & 15];
    *--at = ' ';
    ticks_t tick = probe->state.race.tick;
    do {
        *--at = (char)('0' + tick % 10);
        tick /= 10;
    } while (tick != 0);
    return write_all(CHANNEL_FRAMES, at, (size_t)(line + sizeof line - at));
}

static const char *play(probe_t *probe)
{
    uint8_t bytes[MAX_TRACE_PART_BYTES];
    input_t inputs[MAX_CARS];
    const char *problem = NULL;
    state_layout(&probe->layout, &probe->setup);
    race_start(&probe->state, &probe->setup);
    bool is_written = write_all(CHANNEL_TRACE, bytes, trace_pack_header(bytes, &probe->layout));
    while ((is_written =
                is_written && write_all(CHANNEL_TRACE, bytes,
                                        trace_pack_state(bytes, &probe->layout, &probe->state))) &&
           tape_read_inputs(inputs, probe->setup.event.cars, &problem)) {
        if (probe->frame_interval != 0 &&
            (uint32_t)probe->state.race.tick % probe->frame_interval == 0 &&
            !write_frame_hash(probe))
            return "cannot write the frame hashes; they go to descriptor 3, as in 3>FILE";
        race_step(&probe->state, &probe->setup, inputs);
    }
    return is_written ? problem : "cannot write the trace";
}

static const char *load_and_play(arena_t *arena)
{
    uint32_t header[TAPE_HEADER_NUMBERS];
    const char *problem = tape_read_header(header);
    if (problem != NULL)
        return problem;
    probe_t *probe = allocate(arena, 1, sizeof *probe);
    uint16_t *words = allocate(arena, header[TAPE_TRACK_WORDS], sizeof *words);
    if (probe == NULL || words == NULL)
        return no_memory;
    probe->setup = (setup_t){0};
    probe->frame_interval = header[TAPE_FRAME_INTERVAL];
    problem = tape_read_setup(&probe->setup, header, words);
    if (problem == NULL && probe->frame_interval != 0)
        problem = prepare_frames(probe, header, arena);
    return problem != NULL ? problem : play(probe);
}

static void write_message(const char *text)
{
    size_t length = 0;
    while (text[length] != '\0')
        length++;
    write_all(CHANNEL_MESSAGES, text, length);
}

int probe_run(void *memory, size_t size)
{
    const char *problem = load_and_play(&(arena_t){memory, size});
    if (problem == NULL)
        return 0;
    write_message("probe: ");
    write_message(problem);
    write_message("\n");
    return EXIT_ERROR;
}
