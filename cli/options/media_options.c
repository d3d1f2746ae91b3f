#include "cli/options/media_options.h"

#include "cli/output/message.h"
#include "engine/sound/sound.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "ports/pc/model/pc.h"

#include <stdlib.h>
#include <string.h>

const option_t model_options[] = {
    {"model", 0, "MODEL", "pc (the default), 32x or megacd; with commas, side by side"},
    {"view", 0, "VIEW", "chase (the default), raised, cockpit, tv, orbit, overhead or side"},
    {"no-hud", 0, NULL, "leave out the instruments and messages"},
    {"hud", 0, "PARTS", "such as speed,times or -map,+name; see the manual"},
    {"show-name", 0, NULL, "name the driver on the screen"},
    {"show-inputs", 0, NULL, "show the steering and the pedals"},
    {"units", 0, "UNITS", "kmh (the default) or mph"},
    {"every-tick", 0, NULL, "draw more often than a console could"},
    {"scanlines", 0, NULL, "darken the gaps between a console's lines"},
    {"pal", 0, NULL, "give a console the timing and shape of a 50 Hz television"},
    {0},
};

const option_t picture_options[] = {
    {"size", 0, "WxH", "1280x720 by default, up to 4096x4096; or arcade[-wide][-2x]"},
    {"scale", 0, "N", "enlarge a console's picture N times"},
    {"aspect", 0, NULL, "give a console's picture its true shape"},
    {0},
};

static void choose_machines(render_settings_t *settings, const char *text)
{
    char *names = memory_format("%s", text);
    char *rest = names;
    do {
        const char *name = rest;
        rest = strchr(rest, ',');
        if (rest != NULL)
            *rest++ = '\0';
        name += strspn(name, " ");
        const int machine =
            text_find_name(machine_names, text_names_match(name, "mega-cd") ? "megacd" : name);
        if (machine < 0 || settings->machine_count == MACHINE_COUNT)
            usage_error(
                "--model is '%s', but must be one of %s; or up to %d of them, with commas between",
                text, text_list(machine_names).text, MACHINE_COUNT);
        settings->machines[settings->machine_count++] = (machine_t)machine;
    } while (rest != NULL);
    free(names);
}

static picture_t parse_size(const char *text)
{
    static const char *const names[] = {"arcade", "arcade-wide", "arcade-2x", "arcade-wide-2x",
                                        NULL};
    static const picture_t presets[] = {
        {NULL, 320, 224}, {NULL, 398, 224}, {NULL, 640, 448}, {NULL, 796, 448}};
    const int preset = text_find_name(names, text);
    if (preset >= 0)
        return presets[preset];
    char *rest = NULL;
    const long width = strtol(text, &rest, 10);
    const long height = *rest == 'x' || *rest == 'X' ? strtol(rest + 1, &rest, 10) : 0;
    if (*rest != '\0' || width < PC_MIN_SIDE || width > PC_MAX_SIDE || height < PC_MIN_SIDE ||
        height > PC_MAX_SIDE)
        usage_error(
            "--size is '%s', but must be like 1280x720, with each side from %d to %d; or one of %s",
            text, PC_MIN_SIDE, PC_MAX_SIDE, text_list(names).text);
    return (picture_t){.width = (int32_t)width, .height = (int32_t)height};
}

static picture_t choose_size(const render_settings_t *settings, const arguments_t *arguments)
{
    enum { MOST_SCALE = 12, FINE_SCALE = 3, SIDE_BY_SIDE_SCALE = 2 };
    option_excludes(arguments, "scale", (const char *[]){"size", NULL});
    if (option_given(arguments, "size"))
        return parse_size(option_text(arguments, "size"));
    if (!render_settings_have_console(settings))
        return (picture_t){NULL, 1280, 720};
    int32_t scale = settings->has_true_shape || settings->has_scanlines ? FINE_SCALE : 1;
    if (settings->machine_count > 1)
        scale = SIDE_BY_SIDE_SCALE;
    scale =
        (int32_t)option_number(arguments, "scale", 1, MOST_SCALE / settings->machine_count, scale);
    const int32_t width = settings->has_true_shape
                              ? television_width(&settings->television, scale * CONSOLE_HEIGHT)
                              : scale * CONSOLE_WIDTH;
    return (picture_t){NULL, settings->machine_count * width, scale * CONSOLE_HEIGHT};
}

static hud_style_t choose_hud(const arguments_t *arguments)
{
    static const char *const unit_names[] = {"kmh", "mph", NULL};
    const char *text = option_text(arguments, "hud");
    hud_style_t hud = {.is_hidden = option_given(arguments, "no-hud"),
                       .uses_mph = option_choice(arguments, "units", unit_names, 0) != 0};
    option_excludes(arguments, "no-hud", (const char *[]){"hud", NULL});
    option_limit_repeats(arguments, "hud", 1, "it takes one list, with commas between the parts");
    if (text != NULL && !hud_style_from_text(&hud, text))
        usage_error("--hud is '%s', but must be a list such as speed,name or -map, from %s", text,
                    text_list(hud_words).text);
    hud.shows_inputs |= option_given(arguments, "show-inputs");
    hud.shows_name |= option_given(arguments, "show-name");
    return hud;
}

render_settings_t render_settings_from_options(const arguments_t *arguments, medium_t medium)
{
    static const char *const console_options[] = {"scanlines", "pal", "scale", NULL};
    render_settings_t settings = {
        .television = option_given(arguments, "pal") ? TELEVISION_PAL : TELEVISION_NTSC,
        .has_scanlines = option_given(arguments, "scanlines"),
        .draws_every_tick = option_given(arguments, "every-tick"),
        .view = (view_t)option_choice(arguments, "view", view_names, VIEW_CHASE),
        .hud = choose_hud(arguments),
        .adds_name = option_given(arguments, "show-name"),
        .adds_inputs = option_given(arguments, "show-inputs"),
    };
    choose_machines(&settings,
                    option_given(arguments, "model") ? option_text(arguments, "model") : "pc");
    const char *for_console = option_first_given(arguments, console_options);
    if (for_console != NULL && !render_settings_have_console(&settings))
        usage_error("--%s is for a console; add --model 32x or --model megacd", for_console);
    if (!render_settings_have_pc(&settings) &&
        hud_text_find_part(option_text(arguments, "hud"), HUD_PART_LABELS) != NULL)
        usage_error("--hud has labels, which only the PC draws; add --model pc");
    settings.has_true_shape =
        medium != MEDIUM_STILL || settings.machine_count > 1 || option_given(arguments, "aspect");
    if (medium == MEDIUM_WINDOW)
        return settings;
    option_excludes(arguments, "no-hud", (const char *[]){"units", NULL});
    if (!hud_shows(&settings.hud, HUD_PART_SPEED) && !option_given(arguments, "shots"))
        options_only_for(arguments, (const char *[]){"units", NULL}, "a HUD that shows the speed");
    const picture_t size = choose_size(&settings, arguments);
    if (size.width / settings.machine_count < PC_MIN_SIDE)
        usage_error("--size is too narrow for %d pictures side by side",
                    (int)settings.machine_count);
    settings.width = size.width;
    settings.height = size.height;
    return settings;
}

const option_t sound_options[] = {
    {"tune", 0, "NAME", "sea-breeze (the default), night-shift, redline or none"},
    {"no-audio", 0, NULL, "leave out all sound"},
    {0},
};

int32_t tune_from_options(const arguments_t *arguments)
{
    const int32_t tune = option_choice(arguments, "tune", tune_names, TUNE_SEA_BREEZE);
    if (tune != TUNE_NONE)
        option_excludes(arguments, "no-audio", (const char *[]){"tune", NULL});
    return tune;
}
