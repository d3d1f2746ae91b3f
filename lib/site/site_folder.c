#include "lib/site/site_folder.h"

#include "engine/math/units.h"
#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* A manifest is this line, and then "HASH NAME" for each file. While a commit is under way, a file
 * has a line for what it was and one for what it will be. */
#define MANIFEST_HEADING "chicane site 1\n"
#define DRAFT_NAME ".chicane-draft"
#define HEX_DIGITS "0123456789abcdef"

enum { HASH_DIGITS = 16, MAX_SITE_NAME_BYTES = 96, READ_BLOCK_BYTES = 65536 };

static const char *const subfolders[] = {"player", "pictures", "rounds", "runs"};

typedef struct {
    char *name;
    size_t size_bytes;
} waiting_file_t;

struct site_folder {
    char *path;
    int descriptor;
    bool forces;
    fault_t fault;
    json_t *old_lines; /* the earlier manifest's, as a set */
    json_t *new_lines; /* this run's, by name */
    FILE *spool;       /* the contents of what is waiting, one after another */
    waiting_file_t *waiting;
    size_t waiting_count, waiting_capacity;
};

bool site_name_is_valid(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(subfolders); i++) {
        const size_t length = strlen(subfolders[i]);
        if (strncmp(name, subfolders[i], length) != 0 || name[length] != '/')
            continue;
        const char *base = name + length + 1;
        /* All but the player's are named by a hash. */
        return strlen(name) < MAX_SITE_NAME_BYTES && *base != '.' && *base != '\0' &&
               base[strspn(base, "abcdefghijklmnopqrstuvwxyz0123456789-_.")] == '\0' &&
               (i == 0 || strspn(base, HEX_DIGITS) >= HASH_DIGITS);
    }
    return strcmp(name, "index.html") == 0 || strcmp(name, "site.css") == 0 ||
           strcmp(name, SITE_CACHE) == 0;
}

static bool refuse(site_folder_t *folder, const char *name, const char *cause)
{
    return FAIL(&folder->fault, "%s/%s: %s", folder->path, name, cause);
}

/* The folder that holds a file, to be closed; or -1. */
static int open_parent(const site_folder_t *folder, const char *name, bool makes)
{
    char parent[MAX_SITE_NAME_BYTES] = ".";
    if (path_folder_length(name) != 0)
        snprintf(parent, sizeof parent, "%.*s", (int)path_folder_length(name) - 1, name);
    if (makes && mkdirat(folder->descriptor, parent, 0777) != 0 && errno != EEXIST)
        return -1;
    return openat(folder->descriptor, parent, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

typedef enum { FOUND_NOTHING, FOUND_FILE, FOUND_OTHER, FOUND_OBSTACLE } finding_t;

static bool read_all(bytes_t *contents, int parent, const char *base)
{
    const int file = openat(parent, base, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    ssize_t count = -1;
    while (file >= 0 && contents->size <= (size_t)SITE_MAX_FILE_MIB << 20 &&
           (count = read(file, bytes_room(contents, READ_BLOCK_BYTES), READ_BLOCK_BYTES)) > 0)
        contents->size += (size_t)count;
    if (file >= 0)
        close(file);
    return count == 0;
}

/* Anything else can be replaced by force, but an obstacle cannot. */
static finding_t examine(const site_folder_t *folder, const char *name, bytes_t *contents)
{
    const int parent = open_parent(folder, name, false);
    struct stat status;
    finding_t finding = FOUND_OBSTACLE;
    if (parent < 0 || fstatat(parent, path_last_name(name), &status, AT_SYMLINK_NOFOLLOW) != 0)
        finding = errno == ENOENT ? FOUND_NOTHING : FOUND_OBSTACLE;
    else if (!S_ISDIR(status.st_mode))
        finding = S_ISREG(status.st_mode) && read_all(contents, parent, path_last_name(name))
                      ? FOUND_FILE
                      : FOUND_OTHER;
    if (parent >= 0)
        close(parent);
    return finding;
}

typedef struct {
    char text[HASH_DIGITS + 1 + MAX_SITE_NAME_BYTES];
} manifest_line_t;

static manifest_line_t line_for(const char *name, const bytes_t *contents)
{
    manifest_line_t line;
    snprintf(line.text, sizeof line.text, "%016" PRIx64 " %s",
             (uint64_t)XXH3_64bits(contents->data, contents->size), name);
    return line;
}

static bool was_made(const site_folder_t *folder, const char *name, const bytes_t *contents)
{
    return json_object_get(folder->old_lines, line_for(name, contents).text) != NULL;
}

/* A line that names what no site has is passed over. */
static bool read_manifest(site_folder_t *folder)
{
    bytes_t text = {0};
    const finding_t finding = examine(folder, SITE_MANIFEST, &text);
    bytes_add(&text, "", 1);
    char *lines = (char *)text.data;
    const bool is_ours =
        finding == FOUND_FILE && strncmp(lines, MANIFEST_HEADING, strlen(MANIFEST_HEADING)) == 0;
    char *rest = NULL;
    for (const char *line = strtok_r(lines, "\n", &rest); line != NULL && is_ours;
         line = strtok_r(NULL, "\n", &rest)) {
        if (strspn(line, HEX_DIGITS) == HASH_DIGITS && line[HASH_DIGITS] == ' ' &&
            site_name_is_valid(line + HASH_DIGITS + 1))
            json_object_set_new(folder->old_lines, line, json_true());
    }
    bytes_free(&text);
    return is_ours || finding == FOUND_NOTHING || folder->forces ||
           refuse(folder, SITE_MANIFEST, "is not a site's manifest; give --force to replace it");
}

site_folder_t *site_folder_open(const char *path, bool forces, fault_t *fault)
{
    site_folder_t *folder = memory_zeroed(1, sizeof *folder);
    *folder = (site_folder_t){memory_format("%s/", path), -1, forces, .old_lines = json_object(),
                              .new_lines = json_object()};
    bool ok = path_make_folders(folder->path, 0777, fault);
    for (size_t end = strlen(folder->path); end > 0 && folder->path[end - 1] == '/'; end--)
        folder->path[end - 1] = '\0';
    folder->descriptor = ok ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    ok = ok && (folder->descriptor >= 0 || FAIL(fault, "%s: %s", path, strerror(errno)));
    /* Not every system can lock a folder, and a site can do without. */
    if (ok)
        platform_lock(folder->descriptor, true);
    if (ok && (read_manifest(folder) || FAIL(fault, "%s", folder->fault.text)))
        return folder;
    site_folder_close(folder);
    return NULL;
}

void site_folder_close(site_folder_t *folder)
{
    if (folder->descriptor >= 0)
        close(folder->descriptor);
    if (folder->spool != NULL)
        input_close(folder->spool);
    for (size_t i = 0; i < folder->waiting_count; i++)
        memory_free(folder->waiting[i].name);
    memory_free(folder->waiting);
    json_decref(folder->old_lines);
    json_decref(folder->new_lines);
    memory_free(folder->path);
    memory_free(folder);
}

bool site_folder_read(const site_folder_t *folder, const char *name, bytes_t *contents)
{
    return examine(folder, name, contents) == FOUND_FILE && was_made(folder, name, contents);
}

static void add_line(site_folder_t *folder, const char *name, const bytes_t *contents)
{
    json_object_set_new(folder->new_lines, name, json_string(line_for(name, contents).text));
}

bool site_folder_keep(site_folder_t *folder, const char *name)
{
    bytes_t contents = {0};
    const bool is_kept = site_folder_read(folder, name, &contents);
    if (is_kept)
        add_line(folder, name, &contents);
    bytes_free(&contents);
    return is_kept;
}

bool site_folder_has(const site_folder_t *folder, const char *name)
{
    return json_object_get(folder->new_lines, name) != NULL;
}

static void add_waiting(site_folder_t *folder, const char *name, const bytes_t *contents)
{
    if (folder->spool == NULL)
        folder->spool = input_create_copy(folder->path, &folder->fault);
    if (folder->spool != NULL &&
        fwrite(contents->data, 1, contents->size, folder->spool) != contents->size)
        refuse(folder, name, "there is no room to prepare it in the folder for temporary files");
    folder->waiting = memory_grow(folder->waiting, &folder->waiting_capacity,
                                  folder->waiting_count + 1, sizeof *folder->waiting);
    folder->waiting[folder->waiting_count++] =
        (waiting_file_t){memory_format("%s", name), contents->size};
}

void site_folder_put(site_folder_t *folder, const char *name, bytes_t *contents)
{
    bytes_t present = {0};
    const finding_t finding = examine(folder, name, &present);
    const bool is_current = finding == FOUND_FILE && bytes_equal(&present, contents);
    add_line(folder, name, contents);
    if (finding == FOUND_OBSTACLE)
        refuse(folder, name,
               "is a folder, or what should be its folder is a link, a file or closed to you");
    else if (finding != FOUND_NOTHING && !is_current && !folder->forces &&
             (finding != FOUND_FILE || !was_made(folder, name, &present)))
        refuse(folder, name, "was edited, or is not this site's; give --force to replace it");
    else if (!is_current && folder->fault.verdict == VERDICT_OK)
        add_waiting(folder, name, contents);
    bytes_free(&present);
    bytes_free(contents);
}

static bool write_draft(const site_folder_t *folder, const bytes_t *contents)
{
    const int file =
        openat(folder->descriptor, DRAFT_NAME, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    size_t done = 0;
    for (ssize_t count = 0; file >= 0 && done < contents->size && count >= 0;) {
        count = write(file, contents->data + done, contents->size - done);
        done += count > 0 ? (size_t)count : 0;
    }
    return file >= 0 && close(file) == 0 && done == contents->size;
}

/* Renaming replaces a link, and not what it leads to. */
static bool write_file(site_folder_t *folder, const char *name, const bytes_t *contents)
{
    const int parent = open_parent(folder, name, true);
    const bool ok = (parent >= 0 && write_draft(folder, contents) &&
                     renameat(folder->descriptor, DRAFT_NAME, parent, path_last_name(name)) == 0) ||
                    refuse(folder, name, strerror(errno));
    if (parent >= 0)
        close(parent);
    return ok;
}

static void add_text_line(bytes_t *text, const char *line)
{
    bytes_add(text, line, strlen(line));
    bytes_add(text, "\n", 1);
}

static bool write_manifest(site_folder_t *folder, bool has_old_lines)
{
    bytes_t text = {0};
    bytes_t present = {0};
    const char *key = NULL;
    const json_t *value = NULL;
    bytes_add(&text, MANIFEST_HEADING, strlen(MANIFEST_HEADING));
    json_object_foreach(folder->new_lines, key, value)
        add_text_line(&text, json_string_value(value));
    json_object_foreach(has_old_lines ? folder->old_lines : NULL, key, value)
        add_text_line(&text, key);
    const bool ok =
        (examine(folder, SITE_MANIFEST, &present) == FOUND_FILE && bytes_equal(&present, &text)) ||
        write_file(folder, SITE_MANIFEST, &text);
    bytes_free(&text);
    bytes_free(&present);
    return ok;
}

static bool write_waiting(site_folder_t *folder)
{
    bytes_t contents = {0};
    bool ok = (fseek(folder->spool, 0, SEEK_SET) == 0 || refuse(folder, "", strerror(errno))) &&
              write_manifest(folder, true);
    for (size_t i = 0; i < folder->waiting_count && ok; i++) {
        const waiting_file_t *file = &folder->waiting[i];
        contents.size = 0;
        contents.size =
            fread(bytes_room(&contents, file->size_bytes), 1, file->size_bytes, folder->spool);
        ok = (contents.size == file->size_bytes ||
              refuse(folder, file->name, "its draft was lost")) &&
             write_file(folder, file->name, &contents);
    }
    bytes_free(&contents);
    return ok;
}

/* Returns whether it was there to remove. */
static bool remove_file(site_folder_t *folder, const char *name, void (*warn)(const char *text))
{
    bytes_t present = {0};
    const finding_t finding = examine(folder, name, &present);
    const bool is_ours = finding == FOUND_FILE && was_made(folder, name, &present);
    bytes_free(&present);
    if (is_ours) {
        const int parent = open_parent(folder, name, false);
        if (parent < 0 || unlinkat(parent, path_last_name(name), 0) != 0)
            refuse(folder, name, strerror(errno));
        if (parent >= 0)
            close(parent);
    } else if (finding != FOUND_NOTHING) {
        char *text = memory_format(
            "%s/%s: is no longer of the site, but was edited, and so is left", folder->path, name);
        warn(text);
        memory_free(text);
    }
    return is_ours;
}

bool site_folder_commit(site_folder_t *folder, site_changes_t *changes,
                        void (*warn)(const char *text), fault_t *fault)
{
    unlinkat(folder->descriptor, DRAFT_NAME, 0);
    if (folder->fault.verdict == VERDICT_OK &&
        (folder->waiting_count == 0 || write_waiting(folder))) {
        const char *line = NULL;
        const json_t *value = NULL;
        json_object_foreach(folder->old_lines, line, value)
        {
            const char *name = line + HASH_DIGITS + 1;
            changes->removed += !site_folder_has(folder, name) && remove_file(folder, name, warn);
        }
    }
    changes->written = folder->waiting_count;
    changes->kept = json_object_size(folder->new_lines) - changes->written;
    /* Only an empty one goes. */
    for (size_t i = 0; i < COUNT_OF(subfolders) && changes->removed != 0; i++)
        unlinkat(folder->descriptor, subfolders[i], AT_REMOVEDIR);
    if (folder->fault.verdict == VERDICT_OK && write_manifest(folder, false))
        return true;
    unlinkat(folder->descriptor, DRAFT_NAME, 0);
    return FAIL(fault, "%s", folder->fault.text);
}
