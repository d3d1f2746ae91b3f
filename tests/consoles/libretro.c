/* Runs a libretro core with no display, and answers the requests that emulator.py describes.
 * Usage: libretro CORE [CONTENT [OPTION=VALUE]...]
 * With only a core, it prints the kinds of file that the core takes. The current folder is the
 * core's system folder, and gets sound.raw. */
#include <libretro-common/libretro.h>

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_OPTIONS = 256, MOST_REGIONS = 16, MOST_PIXELS = 1024 * 640, MOST_ROM_BYTES = 8 << 20 };
enum { WORK_RAM = 0xFF0000 };

/* libretro's callbacks take no context, so all that they share is here. */
static struct {
    void *core;
    char **chosen_options;
    struct retro_variable default_options[MOST_OPTIONS];
    struct retro_memory_descriptor regions[MOST_REGIONS];
    size_t region_count;
    enum retro_pixel_format format;
    unsigned width, height;
    uint32_t pixels[MOST_PIXELS];
    unsigned long pad;
    FILE *sound, *replies;
} host;

static _Noreturn void give_up(const char *subject, const char *problem)
{
    fprintf(stderr, "libretro: %s: %s\n", subject, problem);
    exit(2);
}

static void *core_function(const char *name)
{
    void *function = dlsym(host.core, name);
    if (function == NULL)
        give_up(name, "the core lacks it");
    return function;
}

#define CORE(name) ((__typeof__(&(name)))core_function(#name))

__attribute__((format(printf, 2, 3))) static void log_message(enum retro_log_level level,
                                                              const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (level >= RETRO_LOG_WARN)
        vfprintf(stderr, format, arguments);
    va_end(arguments);
}

/* Each is declared as "Title; default|other|other". */
static void keep_defaults(const struct retro_variable declared[])
{
    for (size_t i = 0; declared[i].key != NULL && i + 1 < MOST_OPTIONS; i++) {
        const char *values = strstr(declared[i].value, "; ");
        values = values != NULL ? values + 2 : "";
        free((void *)host.default_options[i].key);
        free((void *)host.default_options[i].value);
        host.default_options[i] =
            (struct retro_variable){strdup(declared[i].key), strndup(values, strcspn(values, "|"))};
    }
}

static const char *option_value(const char *key)
{
    const size_t length = strlen(key);
    for (char **option = host.chosen_options; *option != NULL; option++) {
        if (strncmp(*option, key, length) == 0 && (*option)[length] == '=')
            return *option + length + 1;
    }
    for (const struct retro_variable *option = host.default_options; option->key != NULL;
         option++) {
        if (strcmp(option->key, key) == 0)
            return option->value;
    }
    return NULL;
}

static void keep_regions(const struct retro_memory_map *map)
{
    host.region_count = map->num_descriptors < MOST_REGIONS ? map->num_descriptors : MOST_REGIONS;
    memcpy(host.regions, map->descriptors, host.region_count * sizeof *host.regions);
}

static bool serve_core(unsigned command, void *data)
{
    struct retro_variable *option = data;
    switch (command) {
    case RETRO_ENVIRONMENT_GET_CAN_DUPE:
        *(bool *)data = true;
        return true;
    case RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY:
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
        *(const char **)data = ".";
        return true;
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
        host.format = *(const enum retro_pixel_format *)data;
        return true;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = log_message;
        return true;
    case RETRO_ENVIRONMENT_SET_VARIABLES:
        keep_defaults(data);
        return true;
    case RETRO_ENVIRONMENT_GET_VARIABLE:
        option->value = option_value(option->key);
        return option->value != NULL;
    case RETRO_ENVIRONMENT_SET_MEMORY_MAPS:
        keep_regions(data);
        return true;
    default:
        return false;
    }
}

static void convert_row(uint32_t to[], const void *from, unsigned width)
{
    const uint16_t *narrow = from;
    const uint32_t *wide = from;
    for (unsigned x = 0; x < width; x++) {
        const uint32_t pixel = host.format == RETRO_PIXEL_FORMAT_XRGB8888 ? wide[x] : narrow[x];
        if (host.format == RETRO_PIXEL_FORMAT_XRGB8888)
            to[x] = pixel & 0xFFFFFF;
        else if (host.format == RETRO_PIXEL_FORMAT_RGB565)
            to[x] = (pixel & 0xF800) << 8 | (pixel & 0x07E0) << 5 | (pixel & 0x001F) << 3;
        else
            to[x] = (pixel & 0x7C00) << 9 | (pixel & 0x03E0) << 6 | (pixel & 0x001F) << 3;
    }
}

static void take_picture(const void *pixels, unsigned width, unsigned height, size_t pitch_bytes)
{
    if (pixels == NULL) /* it is the same as the last */
        return;
    if ((size_t)width * height > MOST_PIXELS)
        give_up("the core's picture", "it is too large");
    host.width = width;
    host.height = height;
    for (size_t y = 0; y < height; y++)
        convert_row(&host.pixels[y * width], (const char *)pixels + y * pitch_bytes, width);
}

static size_t take_samples(const int16_t *pairs, size_t count)
{
    return fwrite(pairs, 2 * sizeof *pairs, count, host.sound);
}

static void take_sample(int16_t left, int16_t right)
{
    take_samples((int16_t[]){left, right}, 1);
}

static void poll_pad(void) {}

static int16_t read_pad(unsigned port, unsigned device, unsigned index, unsigned id)
{
    /* By the bits of ports/common/rom/pad.h. */
    static const unsigned buttons[] = {RETRO_DEVICE_ID_JOYPAD_UP,   RETRO_DEVICE_ID_JOYPAD_DOWN,
                                       RETRO_DEVICE_ID_JOYPAD_LEFT, RETRO_DEVICE_ID_JOYPAD_RIGHT,
                                       RETRO_DEVICE_ID_JOYPAD_B,    RETRO_DEVICE_ID_JOYPAD_A,
                                       RETRO_DEVICE_ID_JOYPAD_Y,    RETRO_DEVICE_ID_JOYPAD_START};
    if (port != 0 || index != 0 || (device & RETRO_DEVICE_MASK) != RETRO_DEVICE_JOYPAD)
        return 0;
    for (size_t bit = 0; bit < sizeof buttons / sizeof *buttons; bit++) {
        if (buttons[bit] == id)
            return (int16_t)(host.pad >> bit & 1);
    }
    return 0;
}

/* These cores keep each of a console's words in the host's order. NULL if it is not mapped. */
static uint16_t *find_word(size_t address)
{
    for (size_t i = 0; i < host.region_count; i++) {
        const struct retro_memory_descriptor *region = &host.regions[i];
        if (region->ptr != NULL && address - region->start < region->len)
            return (uint16_t *)region->ptr + (region->offset + address - region->start) / 2;
    }
    uint16_t *work_ram = CORE(retro_get_memory_data)(RETRO_MEMORY_SYSTEM_RAM);
    if (work_ram != NULL &&
        address - WORK_RAM < CORE(retro_get_memory_size)(RETRO_MEMORY_SYSTEM_RAM))
        return work_ram + (address - WORK_RAM) / 2;
    return NULL;
}

static void send_memory(size_t address, size_t bytes)
{
    for (size_t at = address; at < address + bytes; at += 2) {
        const uint16_t *word = find_word(at);
        putc(word != NULL ? *word >> 8 : 0, host.replies);
        putc(word != NULL ? *word & 0xFF : 0, host.replies);
    }
}

static void write_number(size_t address, uint32_t number)
{
    uint16_t *words = find_word(address);
    if (words == NULL)
        give_up("write", "the core does not map that address");
    words[0] = (uint16_t)(number >> 16);
    words[1] = (uint16_t)number;
}

static void answer(char *request)
{
    char *rest = request + strcspn(request, " \n");
    *rest++ = '\0';
    const unsigned long first = strtoul(rest, &rest, 10);
    const unsigned long second = strtoul(rest, &rest, 10);
    if (strcmp(request, "run") == 0) {
        host.pad = first;
        CORE(retro_run)();
    } else if (strcmp(request, "reset") == 0) {
        CORE(retro_reset)();
    } else if (strcmp(request, "read") == 0) {
        send_memory(first, second);
    } else if (strcmp(request, "write") == 0) {
        write_number(first, (uint32_t)second);
    } else if (strcmp(request, "picture") == 0) {
        fprintf(host.replies, "%u %u\n", host.width, host.height);
        fwrite(host.pixels, sizeof *host.pixels, (size_t)host.width * host.height, host.replies);
    } else {
        give_up(request, "there is no such request");
    }
}

static void load(const char *path)
{
    static uint8_t content[MOST_ROM_BYTES];
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        give_up(path, "it cannot be read");
    const struct retro_game_info game = {path, content, fread(content, 1, sizeof content, file), 0};
    fclose(file);
    CORE(retro_set_environment)(serve_core);
    CORE(retro_set_video_refresh)(take_picture);
    CORE(retro_set_audio_sample)(take_sample);
    CORE(retro_set_audio_sample_batch)(take_samples);
    CORE(retro_set_input_poll)(poll_pad);
    CORE(retro_set_input_state)(read_pad);
    CORE(retro_init)();
    if (!CORE(retro_load_game)(&game))
        give_up(path, "the core refuses it");
    CORE(retro_set_controller_port_device)(0, RETRO_DEVICE_JOYPAD);
}

int main(int argc, char *argv[])
{
    if (argc < 2)
        give_up("usage", "libretro CORE [CONTENT [OPTION=VALUE]...]");
    host.core = dlopen(argv[1], RTLD_LAZY);
    if (host.core == NULL)
        give_up("cannot load the core", dlerror());
    if (argc == 2) {
        struct retro_system_info system = {0};
        CORE(retro_get_system_info)(&system);
        return puts(system.valid_extensions) < 0;
    }
    /* What the core prints must not get among the replies. */
    host.replies = fdopen(dup(STDOUT_FILENO), "wb");
    host.sound = fopen("sound.raw", "wb");
    if (host.replies == NULL || host.sound == NULL || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        give_up("sound.raw", "it cannot be written");
    host.chosen_options = &argv[3];
    load(argv[2]);
    struct retro_system_av_info video;
    CORE(retro_get_system_av_info)(&video);
    fprintf(host.replies, "%f %f\n", video.timing.fps, video.timing.sample_rate);
    for (char request[64]; fflush(host.replies) == 0 && fgets(request, sizeof request, stdin);)
        answer(request);
    return fclose(host.sound) != 0;
}
