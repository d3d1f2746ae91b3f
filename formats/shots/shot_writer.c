/* Adds a shot to a list's text, so that its comments and layout stay. */
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "formats/replay/replay.h"
#include "formats/shots/shot_list.h"
#include "formats/yaml/reader.h"
#include "formats/yaml/text_writer.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

/* A thousandth of a second is fine enough to name any tick. */
static void add_time(bytes_t *yaml, const char *key, race_time_t time)
{
    yaml_add_text(yaml, "%s: %s%.10g", key, time.is_before_end ? "end-" : "",
                  round((double)time.ticks * 1000 / TICKS_PER_SECOND) / 1000);
}

static double hundredths(int32_t value, double unit)
{
    return round(value * 100.0 / unit) / 100 + 0.0;
}

static void add_key(bytes_t *yaml, const camera_key_t *key)
{
    const free_camera_t *camera = &key->camera;
    yaml_add_text(yaml, "{");
    if (key->has_time)
        add_time(yaml, "at", key->time);
    yaml_add_text(yaml, "%sbearing: %g, elevation: %g, distance: %g, aim: [%g, %g, %g]",
                  key->has_time ? ", " : "", hundredths(camera->bearing, TURN / 360.0),
                  hundredths(camera->elevation, TURN / 360.0), hundredths(camera->distance, METRE),
                  hundredths(camera->aim.x, METRE), hundredths(camera->aim.y, METRE),
                  hundredths(camera->aim.z, METRE));
    yaml_add_text(yaml, ", zoom: %g}", hundredths(camera->zoom, ONE));
}

static void add_shot(bytes_t *yaml, const shot_t *shot, int indent)
{
    yaml_add_text(yaml, "%*s- {", indent, "");
    add_time(yaml, "from", shot->from);
    add_time(yaml, ", to", shot->to);
    if (shot->key_count == 0)
        yaml_add_text(yaml, ", view: %s", view_names[shot->view]);
    if (shot->subject.ghost != 0)
        yaml_add_text(yaml, ", follow: \"ghost:%" PRId32 "\"", shot->subject.ghost);
    else if (shot->subject.car != OWN_CAR)
        yaml_add_text(yaml, ", follow: %" PRId32, shot->subject.car);
    const bool is_ramped = shot->speed_count > 1;
    if (is_ramped || shot->speeds[0] != REAL_TIME_SPEED) {
        yaml_add_text(yaml, ", speed: %s", is_ramped ? "[" : "");
        for (int32_t i = 0; i < shot->speed_count; i++)
            yaml_add_text(yaml, "%s%g", i > 0 ? ", " : "",
                          (double)shot->speeds[i] / REAL_TIME_SPEED);
        yaml_add_text(yaml, "%s", is_ramped ? "]" : "");
    }
    if (*shot->caption != '\0') {
        yaml_add_text(yaml, ", caption: ");
        yaml_add_quoted(yaml, shot->caption);
    }
    for (int32_t i = 0; i < shot->key_count; i++) {
        yaml_add_text(yaml, "%s\n%*s", i == 0 ? ", camera: [" : ",", indent + 4, "");
        add_key(yaml, &shot->keys[i]);
    }
    yaml_add_text(yaml, "%s}\n", shot->key_count != 0 ? "]" : "");
}

static const char *next_line(const char *line)
{
    const size_t length = strcspn(line, "\n");
    return line + length + (line[length] != '\0');
}

/* The list of shots ends at the next key that is not indented. Also finds its dashes' indent. */
static size_t find_end_of_shots(const char *text, int *indent)
{
    const char *line = text;
    bool has_dash = false;
    for (; *line != '\0' && !(has_dash && (isalpha((uint8_t)*line) || *line == '.'));
         line = next_line(line)) {
        const size_t spaces = strspn(line, " ");
        if (!has_dash && line[spaces] == '-' && isspace((uint8_t)line[spaces + 1])) {
            has_dash = true;
            *indent = (int)spaces;
        }
    }
    return (size_t)(line - text);
}

/* Of a list that is sound; otherwise 0, with a fault. */
static size_t count_shots(const char *name, const bytes_t *text, const shot_t *usual,
                          fault_t *fault)
{
    shot_list_t list;
    const size_t count = shot_list_parse(&list, name, text, usual, fault) ? list.count : 0;
    shot_list_free(&list);
    return count;
}

bool shot_list_append(const char *path, const shot_t *shot, fault_t *fault)
{
    const shot_t usual = shot_of_whole(shot->view, shot->subject, shot->hud, REAL_TIME_SPEED);
    bytes_t old = {0};
    bytes_t new = {0};
    bool ok = access(path, F_OK) != 0 || input_load(&old, path, YAML_LIMIT_MIB, fault);
    const size_t count = ok && old.size != 0 ? count_shots(path, &old, &usual, fault) : 0;
    ok = ok && (old.size == 0 || count != 0) &&
         (count < MAX_SHOTS ||
          FAIL(fault, "%s: already has the limit of %d shots", path, MAX_SHOTS));
    if (ok) {
        const char *text = old.size != 0 ? (const char *)old.data : "shots:\n";
        int indent = 2;
        const size_t end = find_end_of_shots(text, &indent);
        yaml_add_text(&new, "%.*s%s", (int)end, text, end > 0 && text[end - 1] != '\n' ? "\n" : "");
        add_shot(&new, shot, indent);
        yaml_add_text(&new, "%s", text + end);
        ok = (count_shots(path, &new, &usual, &(fault_t){0}) == count + 1 ||
              FAIL(fault, "%s: a shot can be added only where each begins a line with '- '",
                   path)) &&
             output_write(path, OUTPUT_REPLACE, &new, fault);
    }
    bytes_free(&old);
    bytes_free(&new);
    return ok;
}
