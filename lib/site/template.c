#include "lib/site/template.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_DEPTH = 16, MAX_KEY_BYTES = 32 };

/* Each name is followed by its text, and the last by NULL. */
extern const char *const site_page_files[];

/* A section or a file that is being filled in. */
typedef struct {
    const json_t *value; /* an array is gone through */
    size_t index;
    const char *start, *end;
    const char *resume; /* where to go on after it */
} template_frame_t;

typedef struct {
    FILE *out;
    template_frame_t frames[MAX_DEPTH];
    size_t depth;
} filler_t;

const char *template_source(const char *name)
{
    const char *const *file = site_page_files;
    while (*file != NULL && strcmp(*file, name) != 0)
        file += 2;
    return *file != NULL ? file[1] : "";
}

static const json_t *look_up(const filler_t *filler, const char *key)
{
    for (size_t i = filler->depth; i-- > 0;) {
        const template_frame_t *frame = &filler->frames[i];
        const json_t *item =
            json_is_array(frame->value) ? json_array_get(frame->value, frame->index) : frame->value;
        if (json_object_get(item, key) != NULL)
            return json_object_get(item, key);
    }
    return NULL;
}

static bool has_content(const json_t *value)
{
    return json_is_true(value) || json_is_object(value) || json_integer_value(value) != 0 ||
           json_string_length(value) != 0 || json_array_size(value) != 0;
}

static const char *enter(filler_t *filler, template_frame_t frame)
{
    if (filler->depth == MAX_DEPTH)
        return frame.resume;
    filler->frames[filler->depth++] = frame;
    return frame.start;
}

/* Each of these returns where to go on. */

static const char *expand_tag(filler_t *filler, const char *tag)
{
    const char kind = tag[2];
    const char *name = tag + 2 + (strchr("#^>", kind) != NULL);
    const char *after = name + strcspn(name, "}") + 2;
    char key[MAX_KEY_BYTES];
    snprintf(key, sizeof key, "%.*s", (int)(after - 2 - name), name);
    const json_t *value = look_up(filler, key);
    if (kind == '>') {
        const char *source = template_source(key);
        return enter(filler, (template_frame_t){NULL, 0, source, source + strlen(source), after});
    }
    if (kind == '#' || kind == '^') {
        char closing[MAX_KEY_BYTES + 8];
        snprintf(closing, sizeof closing, "{{/%s}}", key);
        const char *end = strstr(after, closing);
        if (end == NULL)
            return after;
        const template_frame_t frame = {value, 0, after, end, end + strlen(closing)};
        return has_content(value) == (kind == '#') ? enter(filler, frame) : frame.resume;
    }
    if (json_is_integer(value))
        fprintf(filler->out, "%" PRId64, (int64_t)json_integer_value(value));
    else if (json_is_string(value))
        text_show_in_markup(filler->out, json_string_value(value));
    return after;
}

static const char *copy_line(const filler_t *filler, const char *text)
{
    const size_t length = 1 + (*text != '\n' ? strcspn(text + 1, "{\n") : 0);
    fwrite(text, 1, length, filler->out);
    return *text == '\n' ? text + strspn(text, "\n ") : text + length;
}

static const char *end_frame(filler_t *filler)
{
    template_frame_t *frame = &filler->frames[filler->depth - 1];
    if (++frame->index < json_array_size(frame->value))
        return frame->start;
    filler->depth--;
    return frame->resume;
}

void template_fill(bytes_t *out, const char *source, const json_t *values)
{
    char *text = NULL;
    size_t size = 0;
    filler_t filler = {.out = memory_require(open_memstream(&text, &size))};
    const char *next =
        enter(&filler, (template_frame_t){values, 0, source, source + strlen(source), NULL});
    while (filler.depth > 0) {
        if (next == filler.frames[filler.depth - 1].end)
            next = end_frame(&filler);
        else if (next[0] == '{' && next[1] == '{')
            next = expand_tag(&filler, next);
        else
            next = copy_line(&filler, next);
    }
    const bool has_failed = ferror(filler.out);
    if (fclose(filler.out) != 0 || has_failed)
        memory_require(NULL);
    bytes_add(out, text, size);
    memory_free(text);
}
