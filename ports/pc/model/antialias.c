/* Antialiases edges after all is drawn: a pixel that an edge crosses is blended with its neighbour
 * on the other side. */
#include "ports/pc/model/stunt_facets.h"

/* How far a stored inverse depth can be from its plane's, since a chunk steps by whole numbers. */
enum { TOLERANCE = 2 * SPAN_CHUNK };

/* An edge, with the axes swapped if need be so that it runs more along than across. */
typedef struct {
    int32_t along[2], across[2];
    bool is_upright;
    bool is_inside_after; /* the facet is on the side where `across` is greater */
} edge_t;

/* Where an edge that is not upright passes the middle of a row, or its nearer end. */
static int32_t along_at(const edge_t *edge, int32_t row)
{
    const int32_t rise = edge->across[1] - edge->across[0];
    const int32_t part =
        clamp32(row * SUBPIXELS + SUBPIXELS / 2 - edge->across[0], min32(rise, 0), max32(rise, 0));
    return edge->along[0] + scale_by(edge->along[1] - edge->along[0], part, rise);
}

/* A strip has the pairs of pixels whose second is in it. */
static void antialias_edge(const depth_image_t *image, const pc_plane_t *inv_depth,
                           const edge_t *edge, pc_strip_t strip)
{
    int32_t first =
        max32((edge->along[0] + SUBPIXELS / 2 - 1) >> 8, edge->is_upright ? strip.top : 0);
    int32_t end = min32((edge->along[1] + SUBPIXELS / 2 - 1) >> 8,
                        edge->is_upright ? strip.end : image->width);
    if (!edge->is_upright && end - first > SPAN_CHUNK && edge->across[0] != edge->across[1]) {
        const int32_t ends[2] = {along_at(edge, strip.top - 2), along_at(edge, strip.end)};
        first = max32(first, min32(ends[0], ends[1]) >> 8);
        end = min32(end, (max32(ends[0], ends[1]) >> 8) + 1);
    }
    const int32_t length = edge->along[1] - edge->along[0];
    if (first >= end || length == 0)
        return;
    const int32_t least = edge->is_upright ? 0 : max32(strip.top - 1, 0);
    const int32_t limit = edge->is_upright ? image->width : strip.end;
    const int32_t strides[2] = {edge->is_upright ? image->width : 1,
                                edge->is_upright ? 1 : image->width};
    const int32_t step =
        (int32_t)((int64_t)(edge->across[1] - edge->across[0]) * (1 << 16) / length);
    /* From the middle of the first pixel, in 65536ths of one. */
    int32_t at =
        (edge->across[0] - SUBPIXELS / 2) * 256 +
        (int32_t)((int64_t)step * (first * SUBPIXELS + SUBPIXELS / 2 - edge->along[0]) / SUBPIXELS);
    for (int32_t along = first; along < end; along++, at += step) {
        const int32_t before = at >> 16;
        if (before < least || before + 1 >= limit)
            continue;
        const int32_t inner = before + edge->is_inside_after;
        const int32_t index = along * strides[0] + before * strides[1];
        const int64_t own = (edge->is_upright ? pc_plane_at(inv_depth, inner, along)
                                              : pc_plane_at(inv_depth, along, inner)) >>
                            PLANE_BITS;
        const int64_t error = own - image->inv_depth[index + edge->is_inside_after * strides[1]];
        const int32_t part = at & 0xFFFF;
        const int32_t crossed = part < 0x8000 ? index : index + strides[1];
        if (error < -TOLERANCE || error > TOLERANCE || (image->inv_depth[crossed] & ANTIALIASED))
            continue;
        image->inv_depth[crossed] |= ANTIALIASED;
        image->pixels[crossed] =
            colour_mix(image->pixels[crossed], image->pixels[2 * index + strides[1] - crossed],
                       abs32(part - 0x8000) / (0x10000 / ONE));
    }
}

void facets_antialias(const depth_image_t *image, const projected_facet_t *projected,
                      pc_strip_t strip)
{
    const point2d_t *corners = projected->corners;
    int64_t area = 0;
    for (int32_t i = 0, last = projected->count - 1; i < projected->count; last = i++)
        area += (int64_t)corners[last].x * corners[i].y - (int64_t)corners[i].x * corners[last].y;
    for (int32_t i = 0, last = projected->count - 1; i < projected->count; last = i++) {
        const bool is_upright =
            abs32(corners[i].y - corners[last].y) > abs32(corners[i].x - corners[last].x);
        const bool goes_back =
            is_upright ? corners[i].y < corners[last].y : corners[i].x < corners[last].x;
        const point2d_t a = corners[goes_back ? i : last];
        const point2d_t b = corners[goes_back ? last : i];
        const bool is_inside_after = ((area > 0) != goes_back) != is_upright;
        antialias_edge(image, &projected->inv_depth,
                       is_upright ? &(edge_t){{a.y, b.y}, {a.x, b.x}, true, is_inside_after}
                                  : &(edge_t){{a.x, b.x}, {a.y, b.y}, false, is_inside_after},
                       strip);
    }
}
