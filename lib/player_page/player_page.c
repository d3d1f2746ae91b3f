#include "lib/player_page/player_page.h"

#include "formats/io/json.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/replay/memory_recorder.h"
#include "lib/web/web_module.h"

#include <inttypes.h>
#include <string.h>

/* The build makes these from cli/player/page. */
extern const char player_markup[], player_style[], player_script[];

enum { ASSET_STYLE, ASSET_SCRIPT, ASSET_MODULE };

static const char *const asset_names[PLAYER_PAGE_ASSET_COUNT] = {"player.css", "player.js",
                                                                 "module.js"};

static void add(bytes_t *out, const char *text)
{
    bytes_add(out, text, strlen(text));
}

static void add_base64(bytes_t *out, const uint8_t *data, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        const size_t left = size - at;
        const uint32_t bits = (uint32_t)data[at] << 16 |
                              (left > 1 ? (uint32_t)data[at + 1] << 8 : 0) |
                              (left > 2 ? data[at + 2] : 0U);
        char quad[4];
        for (size_t i = 0; i < sizeof quad; i++)
            quad[i] = (char)(i <= left ? digits[bits >> (18 - 6 * i) & 63] : '=');
        bytes_add(out, quad, sizeof quad);
    }
}

static void add_markup_text(bytes_t *out, const char *text)
{
    char *shown = NULL;
    size_t size = 0;
    FILE *file = memory_require(open_memstream(&shown, &size));
    text_show_in_markup(file, text);
    fclose(file);
    bytes_add(out, shown, size);
    memory_free(shown);
}

/* With no <, so that nothing in it can end its script. It releases the value. */
static void add_json(bytes_t *out, json_t *value)
{
    char *text =
        memory_require(json_dumps(value, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_ENCODE_ANY));
    for (const char *at = text; *at != '\0'; at++)
        add(out, *at == '<' ? "\\u003c" : (char[]){*at, '\0'});
    memory_free(text);
    json_decref(value);
}

bool player_page_check_available(fault_t *fault)
{
    return web_module_require(fault);
}

void player_page_file_script(bytes_t *out, const bytes_t *contents)
{
    add(out, "document.currentScript.dataset.bytes=\"");
    add_base64(out, contents->data, contents->size);
    add(out, "\";\n");
}

const char *player_page_asset(bytes_t *out, size_t index)
{
    if (index == ASSET_STYLE) {
        add(out, player_style);
    } else if (index == ASSET_SCRIPT) {
        add(out, "\"use strict\";\n{\ndocument.body.insertAdjacentHTML(\"afterbegin\", ");
        add_json(out, json_string(player_markup));
        add(out, ");\n");
        add(out, player_script);
        add(out, "}\n/*\n");
        add(out, web_module_notices);
        add(out, "*/\n");
    } else {
        add(out, "document.currentScript.dataset.bytes=\"");
        add(out, web_module_base64);
        add(out, "\";\n");
    }
    return asset_names[index];
}

bool player_page_setup_file(bytes_t *out, const setup_t *setup, fault_t *fault)
{
    setup_t fresh = *setup;
    setup_clear_assistance(&fresh);
    return memory_record_race(out, &fresh, &(bytes_t){0}, fault);
}

static json_t *json_base64(const uint8_t *data, size_t size)
{
    bytes_t text = {0};
    bytes_room(&text, 1);
    add_base64(&text, data, size);
    json_t *string = json_stringn_nocheck((const char *)text.data, text.size);
    bytes_free(&text);
    return string;
}

static json_t *json_file(const page_file_t *file)
{
    static const char *const roles[] = {"race", "ghost", "setup"};
    const bytes_t *contents = file->contents;
    return json_pack("{s:s, s:i, s:o, s:o}", "role", roles[file->role], "car",
                     file->car > 0 ? (int)file->car - 1 : OWN_CAR, "name", json_text(file->name),
                     contents != NULL ? "bytes" : "url",
                     contents != NULL ? json_base64(contents->data, contents->size)
                                      : json_text(file->script_url));
}

/* As player_set takes them. */
static json_t *json_settings(const player_page_t *page)
{
    char *hud = hud_style_text(&page->hud);
    json_t *settings =
        json_pack("{s:s, s:s, s:s, s:s, s:s}", "model", machine_names[page->machine], "view",
                  view_names[page->view], "hud", hud, "units", page->hud.uses_mph ? "mph" : "kmh",
                  "tune", tune_names[page->tune > 0 ? page->tune - 1 : 0]);
    if (page->followed_ghost != 0)
        json_object_set_new(settings, "follow",
                            json_sprintf("ghost:%" PRId32, page->followed_ghost));
    else if (page->followed_car != 0)
        json_object_set_new(settings, "follow", json_sprintf("%" PRId32, page->followed_car - 1));
    if (page->first_tick != 0)
        json_object_set_new(settings, "t", json_sprintf("t%" PRId32, page->first_tick));
    memory_free(hud);
    return settings;
}

static json_t *json_plan(const player_page_t *page)
{
    json_t *files = json_array();
    for (size_t i = 0; i < page->file_count; i++)
        json_array_append_new(files, json_file(&page->files[i]));
    json_t *module = page->assets_url != NULL
                         ? json_pack("{s:s+}", "url", page->assets_url, asset_names[ASSET_MODULE])
                         : json_pack("{s:s}", "bytes", web_module_base64);
    return json_pack("{s:o, s:o, s:o, s:b, s:o, s:o, s:o}", "title", json_text(page->title),
                     "backUrl", json_text(page->back_url), "backText", json_text(page->back_text),
                     "isForDriving", page->is_for_driving, "settings", json_settings(page), "files",
                     files, "module", module);
}

static bool loads_files(const player_page_t *page)
{
    bool loads = page->assets_url != NULL;
    for (size_t i = 0; i < page->file_count; i++)
        loads |= page->files[i].contents == NULL;
    return loads;
}

static void add_asset(bytes_t *out, const player_page_t *page, size_t index)
{
    const bool is_style = index == ASSET_STYLE;
    if (page->assets_url == NULL) {
        add(out, is_style ? "<style>\n" : "<script>\n");
        player_page_asset(out, index);
        add(out, is_style ? "</style>\n" : "</script>\n");
        return;
    }
    add(out, is_style ? "<link rel=\"stylesheet\" href=\"" : "<script src=\"");
    add_markup_text(out, page->assets_url);
    add(out, asset_names[index]);
    add(out, is_style ? "\">\n" : "\"></script>\n");
}

void player_page_write(bytes_t *out, const player_page_t *page)
{
    add(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
             "img-src data:; base-uri 'none'; form-action 'none'; ");
    add(out, loads_files(page) ? "script-src 'self' file: 'unsafe-inline' 'wasm-unsafe-eval'; "
                                 "style-src 'self' file: 'unsafe-inline'"
                               : "script-src 'unsafe-inline' 'wasm-unsafe-eval'; "
                                 "style-src 'unsafe-inline'");
    /* With no icon, a browser would ask the host for one. */
    add(out, "\">\n<link rel=\"icon\" href=\"data:,\">\n<title>");
    add_markup_text(out, page->title != NULL ? page->title : "Chicane");
    add(out, "</title>\n");
    add_asset(out, page, ASSET_STYLE);
    add(out, "</head>\n<body data-state=\"loading\">\n"
             "<noscript>This player needs JavaScript.</noscript>\n"
             "<script type=\"application/json\" id=\"plan\">");
    add_json(out, json_plan(page));
    add(out, "</script>\n");
    add_asset(out, page, ASSET_SCRIPT);
    add(out, "</body>\n</html>\n");
}
