#include "formats/fonts/system_fonts.h"

#include "engine/art/utf8.h"
#include "formats/io/memory.h"

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <math.h>

enum { PIXEL = 64, MATRIX_ONE = 0x10000 }; /* in FreeType's units */

typedef struct {
    FT_Face face; /* NULL until it is needed, or if it cannot be used */
    bool was_tried;
} font_t;

struct system_fonts {
    FcConfig *config;
    FcFontSet *choices;
    FT_Library library;
    font_t *fonts; /* one for each choice */
};

static FcFontSet *sort_fonts(FcConfig *config)
{
    FcPattern *pattern =
        memory_require(FcNameParse((const FcChar8 *)"sans-serif:bold:scalable=true:color=false"));
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    /* Those add the locale's language, which would change the order. */
    FcPatternDel(pattern, FC_LANG);
    FcResult result;
    FcFontSet *choices = FcFontSort(config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    return choices;
}

static void release(void *resource)
{
    system_fonts_t *fonts = resource;
    if (fonts->library != NULL)
        FT_Done_FreeType(fonts->library);
    if (fonts->choices != NULL)
        FcFontSetDestroy(fonts->choices);
    if (fonts->config != NULL)
        FcConfigDestroy(fonts->config);
}

system_fonts_t *system_fonts_open(void)
{
    system_fonts_t *fonts = memory_track(memory_zeroed(1, sizeof *fonts), release);
    fonts->config = FcInitLoadConfigAndFonts();
    if (fonts->config != NULL && FT_Init_FreeType(&fonts->library) == 0)
        fonts->choices = sort_fonts(fonts->config);
    if (fonts->choices != NULL)
        fonts->fonts = memory_zeroed((size_t)fonts->choices->nfont + 1, sizeof *fonts->fonts);
    return fonts;
}

void system_fonts_close(system_fonts_t *fonts)
{
    if (fonts == NULL)
        return;
    memory_untrack(fonts, release);
    release(fonts);
    memory_free(fonts->fonts);
    memory_free(fonts);
}

static FT_Face open_face(system_fonts_t *fonts, int choice)
{
    const FcPattern *pattern = fonts->choices->fonts[choice];
    font_t *font = &fonts->fonts[choice];
    FcChar8 *file = NULL;
    int index = 0;
    if (!font->was_tried) {
        font->was_tried = true;
        FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
        if (FcPatternGetString(pattern, FC_FILE, 0, &file) != FcResultMatch ||
            FT_New_Face(fonts->library, (const char *)file, index, &font->face) != 0 ||
            !FT_IS_SCALABLE(font->face))
            font->face = NULL;
    }
    return font->face;
}

static FT_Face find_face(system_fonts_t *fonts, int32_t character)
{
    for (int i = 0; fonts->choices != NULL && i < fonts->choices->nfont; i++) {
        FcCharSet *characters = NULL;
        if (FcPatternGetCharSet(fonts->choices->fonts[i], FC_CHARSET, 0, &characters) ==
                FcResultMatch &&
            FcCharSetHasChar(characters, (FcChar32)character) && open_face(fonts, i) != NULL)
            return fonts->fonts[i].face;
    }
    return NULL;
}

/* The next character that can be drawn, unhinted; or NULL at the end. It lasts until the next. */
static FT_GlyphSlot next_glyph(system_fonts_t *fonts, const char **text, double em)
{
    while (**text != '\0') {
        const int32_t character = utf8_next(text);
        if (!character_is_printable(character))
            continue;
        FT_Face face = find_face(fonts, character);
        /* That font then gives its own mark for a missing character. */
        face = face != NULL ? face : find_face(fonts, '?');
        if (face != NULL && FT_Set_Char_Size(face, 0, lround(em * PIXEL), 0, 0) == 0 &&
            FT_Load_Char(face, (FT_ULong)character, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) == 0 &&
            face->glyph->format == FT_GLYPH_FORMAT_OUTLINE)
            return face->glyph;
    }
    return NULL;
}

typedef struct {
    const text_image_t *image;
    uint8_t *plane;
} target_t;

/* Glyphs may overlap, so the greater coverage stands. Y counts up from the baseline. */
static void add_spans(int y, int count, const FT_Span spans[], void *context)
{
    const target_t *target = context;
    uint8_t *row =
        &target->plane[(ptrdiff_t)(target->image->baseline - 1 - y) * target->image->width];
    for (const FT_Span *span = spans; span < spans + count; span++) {
        for (int x = span->x; x < span->x + span->len; x++)
            row[x] = span->coverage > row[x] ? span->coverage : row[x];
    }
}

/* Grows the shape by so many pixels all round, and then draws it. */
static void fill(FT_Library library, FT_Outline *shape, double growth, target_t target)
{
    const FT_Pos reach = lround(growth * PIXEL);
    const text_image_t *image = target.image;
    FT_Outline_Embolden(shape, 2 * reach);
    FT_Outline_Translate(shape, -reach, -reach);
    FT_Outline_Render(
        library, shape,
        &(FT_Raster_Params){
            .flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
            .gray_spans = add_spans,
            .user = &target,
            .clip_box = {0, image->baseline - image->height, image->width, image->baseline}});
}

static text_image_t make_image(double width, const text_style_t *style)
{
    text_image_t image = {.baseline = (int32_t)ceil(style->em + style->outline),
                          .margin = (int32_t)ceil(style->outline + style->em * style->slant) + 1};
    image.width = (int32_t)ceil(width) + 2 * image.margin;
    image.height = image.baseline + (int32_t)ceil(style->em / 3 + style->outline);
    image.ink = memory_zeroed((size_t)image.width * (size_t)image.height, 2);
    image.outline = image.ink + (size_t)image.width * (size_t)image.height;
    return image;
}

text_image_t system_fonts_draw(system_fonts_t *fonts, const char *text, const text_style_t *style)
{
    double width = 0;
    const char *rest = text;
    for (FT_GlyphSlot glyph; (glyph = next_glyph(fonts, &rest, style->em)) != NULL;)
        width += (double)glyph->linearHoriAdvance / MATRIX_ONE;
    if (width <= 0)
        return (text_image_t){0};
    const double squeeze = fmin(1, style->most_width / width);
    const text_image_t image = make_image(width * squeeze, style);
    const FT_Matrix matrix = {lround(squeeze * MATRIX_ONE), lround(style->slant * MATRIX_ONE), 0,
                              MATRIX_ONE};
    double x = image.margin - style->slant * style->em / 3;
    for (FT_GlyphSlot glyph; (glyph = next_glyph(fonts, &text, style->em)) != NULL;) {
        /* Most CJK fonts have one weight, which is thin beside a bold one. */
        const double growth = glyph->face->style_flags & FT_STYLE_FLAG_BOLD ? 0 : style->em / 60;
        FT_Outline_Transform(&glyph->outline, &matrix);
        FT_Outline_Translate(&glyph->outline, lround(x * PIXEL), 0);
        fill(fonts->library, &glyph->outline, growth, (target_t){&image, image.ink});
        fill(fonts->library, &glyph->outline, style->outline, (target_t){&image, image.outline});
        x += squeeze * (double)glyph->linearHoriAdvance / MATRIX_ONE;
    }
    return image;
}

void text_image_free(text_image_t *image)
{
    memory_free(image->ink);
    *image = (text_image_t){0};
}
