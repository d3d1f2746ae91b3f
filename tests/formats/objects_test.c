/* A road track's own objects: from OBJ files to checked words. */
#include "engine/art/face_order.h"
#include "engine/math/random.h"
#include "formats/io/memory.h"
#include "formats/objects/colour_map.h"
#include "formats/replay/setup_codec.h"
#include "formats/track_loader/track_file.h"
#include "formats/wavefront/face_split.h"
#include "tests/support/fixture.h"

#include <png.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define BOARD "v 0 0 0\nv 4 0 0\nv 4 3 0\nv 0 3 0\n"
#define BOX_VERTICES "v 0 0 0\nv 2 0 0\nv 0 5 0\nv 2 5 0\nv 0 0 3\nv 2 0 3\nv 0 5 3\nv 2 5 3\n"
#define BOX BOX_VERTICES "f 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\nf 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\n"

static const char *const file_names[] = {"a.obj", "a.mtl", "a.png", "a.yaml"};
static char folder[64];
static track_t track;
static fault_t fault;

static const char *path_of(const char *name)
{
    static char path[128];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static void set_up(void)
{
    strcpy(folder, "/tmp/chicane-objects-XXXXXX");
    ck_assert_ptr_nonnull(mkdtemp(folder));
}

static void tear_down(void)
{
    for (size_t i = 0; i < COUNT_OF(file_names); i++)
        unlink(path_of(file_names[i]));
    rmdir(folder);
    track_free(&track);
}

static void write_file(const char *name, const char *text)
{
    FILE *file = fopen(path_of(name), "w");
    ck_assert(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
}

/* `keys` are those of an object, which one row uses. */
static bool compiles(const char *keys)
{
    char *text =
        memory_format("name: T\nobjects: [{name: it, %s}]\n"
                      "stages: [{name: A, scenery: {object: it}, road: {straight: 200}}]\n",
                      keys);
    write_file("a.yaml", text);
    memory_free(text);
    track_free(&track);
    fault = (fault_t){0};
    return track_file_load(&track, path_of("a.yaml"), &fault);
}

static const mesh_t *mesh_of(const char *obj, const char *keys)
{
    write_file("a.obj", obj);
    ck_assert_msg(compiles(keys), "%s", fault.text);
    return track_mesh(&track, FIRST_OWN_ART);
}

static void assert_size_cm(const mesh_t *mesh, int32_t x, int32_t y, int32_t z)
{
    const vector_t off =
        vector_sub(mesh_size(mesh), (vector_t){CENTIMETRES(x), CENTIMETRES(y), CENTIMETRES(z)});
    ck_assert_int_le(vector_length(off), CENTIMETRES(1));
}

static dvec3_t corner_of(const mesh_t *mesh, const mesh_face_t *face, size_t index)
{
    const mesh_vertex_t *vertex = &mesh->vertices[mesh->corners[face->first_corner + index]];
    return (dvec3_t){vertex->x, vertex->y, vertex->z};
}

/* How far along a ray a face is; or infinity, unless it is hit well inside its edges. */
static double hit_distance(const mesh_t *mesh, const mesh_face_t *face, dvec3_t from, dvec3_t way)
{
    dvec3_t corners[MAX_FACE_CORNERS] = {{0}};
    for (size_t i = 0; i < face->corner_count; i++)
        corners[i] = corner_of(mesh, face, i);
    const dvec3_t normal = dvec3_unit(face_area_vector(corners, face->corner_count));
    if (fabs(dvec3_dot(normal, way)) < 0.1)
        return INFINITY;
    const double distance = dvec3_dot(normal, dvec3_sub(corners[0], from)) / dvec3_dot(normal, way);
    for (size_t i = 0; i < face->corner_count; i++) {
        const dvec3_t edge = dvec3_sub(corners[(i + 1) % face->corner_count], corners[i]);
        if (dvec3_dot(dvec3_unit(dvec3_cross(normal, edge)),
                      dvec3_sub(dvec3_move(from, way, distance), corners[i])) < 8)
            return INFINITY;
    }
    return distance;
}

static size_t order_from(face_order_t *order, const mesh_t *mesh, dvec3_t eye)
{
    return order_faces(order, mesh, (int64_t[]){(int64_t)eye.x, (int64_t)eye.y, (int64_t)eye.z});
}

/* What the driver sees at a point of a board, in metres from its foot; or -1. */
static int32_t colour_seen(const mesh_t *mesh, double x, double y, double from_z)
{
    static face_order_t order;
    const dvec3_t eye = dvec3_times((dvec3_t){x, y, from_z}, (double)METRE / mesh->step);
    const size_t count = order_from(&order, mesh, eye);
    for (size_t i = 0; i < count; i++) {
        const mesh_face_t *face = &mesh->faces[order.faces[i]];
        if (isfinite(hit_distance(mesh, face, eye, (dvec3_t){0, 0, from_z < 0 ? 1 : -1})))
            return (int32_t)mesh_face_colour(face);
    }
    return -1;
}

START_TEST(a_model_is_stood_upright_at_its_size)
{
    assert_size_cm(mesh_of(BOX, "obj: a.obj"), 200, 500, 300);
    assert_size_cm(mesh_of(BOX, "obj: a.obj, up: z"), 200, 300, 500);
    assert_size_cm(mesh_of(BOX, "obj: a.obj, turn: 90"), 300, 500, 200);
    assert_size_cm(mesh_of(BOX, "obj: a.obj, height: 10"), 400, 1000, 600);
    const mesh_t *mesh =
        mesh_of("v 100 700 0\nv 500 700 0\nv 500 1000 0\nf 1 2 3\n", "obj: a.obj, scale: 0.01");
    assert_size_cm(mesh, 400, 300, 0);
    ck_assert_int_eq(mesh_box(mesh).low.y, 0);
    ck_assert_int_eq(mesh_box(mesh).low.x, -mesh_box(mesh).high.x);
}
END_TEST

START_TEST(the_collider_is_what_a_car_can_reach)
{
    enum { UNITS = METRE / TRACK_UNIT };
    static const char post[] =
        "v 1 0 0\nv 2 0 0\nv 2 3 0\nv 1 3 0\nf 1 2 3 4\nv 0 3 0\nv 9 3 0\nv 9 6 0\nf 5 6 7\n";
    mesh_of(post, "obj: a.obj");
    ck_assert(track.rows[0].art == FIRST_OWN_ART && track.rows[0].collider == COLLIDER_SOLID);
    ck_assert_int_eq(track.rows[0].half_width, UNITS / 2);
    mesh_of(post, "obj: a.obj, collider: barrier, collider_size: [6, 8]");
    ck_assert(track.rows[0].collider == COLLIDER_BARRIER && track.rows[0].period == 1);
    ck_assert(track.rows[0].half_width == 3 * UNITS && track.rows[0].half_depth == 4 * UNITS);
    mesh_of(post, "obj: a.obj, lift: 4");
    ck_assert_int_eq(track.rows[0].collider, COLLIDER_NONE);
}
END_TEST

START_TEST(lettering_lies_on_its_board_and_reads_the_right_way)
{
    write_file("a.mtl", "newmtl Material #1\r\nKd 1 0 0\r\nnewmtl Material #2\r\n\tKd 0 0 1\r\n");
    /* An L, before its board in the file. */
    const mesh_t *mesh = mesh_of("mtllib C:\\old\\a.mtl\nusemtl Material #1\nv 1 .5 0\nv 3 .5 0\nv "
                                 "3 1 0\nv 1.5 1 0\nv 1.5 2.5 0\nv 1 2.5 0\n"
                                 "f 3 4 5 6 1 2\nusemtl Material #2\n" BOARD "f -4 -3 -2 -1\n",
                                 "obj: a.obj");
    ck_assert_int_eq(colour_seen(mesh, -0.9, 2.1, -20), 0xFF0000);
    ck_assert_int_eq(colour_seen(mesh, 0.7, 0.65, -20), 0xFF0000);
    ck_assert_int_eq(colour_seen(mesh, 0.8, 2, -20), 0x0000FF);
    ck_assert_int_eq(colour_seen(mesh, -0.2, 1.3, -20), 0x0000FF);
    ck_assert_int_eq(colour_seen(mesh, 0.8, 2, 20), 0x0000FF);
}
END_TEST

START_TEST(a_closed_shape_shows_its_outside_however_it_is_wound)
{
    static face_order_t order;
    static const char *const boxes[] = {
        BOX, BOX_VERTICES "f 4 8 7 3\nf 3 7 5 1\nf 6 8 4 2\nf 2 4 3 1\nf 7 8 6 5\nf 5 6 2 1\n"};
    const mesh_t *mesh = mesh_of(boxes[_i], "obj: a.obj");
    ck_assert_int_eq((int)order_from(&order, mesh, (dvec3_t){0, 9000, -90000}), 1);
    ck_assert(corner_of(mesh, &mesh->faces[order.faces[0]], 0).z < 0);
}
END_TEST

START_TEST(each_face_takes_its_colour_from_the_first_source_that_has_one)
{
    static const struct {
        const char *mtl, *obj, *keys;
        colour_t colour;
    } cases[] = {
        {"newmtl m\nKd .2 .4 .8\n", BOARD, "", 0x3366CC},
        {"# Blender 4.2 MTL File\nnewmtl m\nKd 0.2158605 0 1\n", BOARD, "", 0x8000FF},
        {"newmtl m\nKe 1 1 0\nKd .2 .4 .8\n", BOARD, "", 0xFFFF00},
        {"newmtl m\nKd 1 1 1\nmap_Kd gone.jpg\n", BOARD, ", materials: {name: M, paint: '#123456'}",
         0x123456},
        {"newmtl m\nKd 1 1 1\nmap_Kd gone.jpg\n", BOARD, ", paint: '#123456'", 0x123456},
        {"newmtl other\n", BOARD, ", paint: '#123456'", 0x123456},
        {"newmtl m\nKd 1 1 1\n", "v 0 0 0 255 0 0\nv 4 0 0 255 0 0\nv 4 3 0 0 0 255\n", "",
         0xAA0055},
    };
    write_file("a.mtl", cases[_i].mtl);
    char obj[200];
    char keys[100];
    snprintf(obj, sizeof obj, "mtllib renamed.mtl\nusemtl m\n%sf 1 2 3\n", cases[_i].obj);
    snprintf(keys, sizeof keys, "obj: a.obj%s", cases[_i].keys);
    ck_assert_uint_eq(mesh_face_colour(mesh_of(obj, keys)->faces), cases[_i].colour);
}
END_TEST

START_TEST(a_texture_serves_as_a_palette_but_not_as_a_picture)
{
    static const uint8_t pixels[] = {255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9};
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 2, .format = PNG_FORMAT_RGB};
    ck_assert(png_image_write_to_file(&image, path_of("a.png"), 0, pixels, 0, NULL));
    write_file("a.mtl", "newmtl m\nmap_Kd Textures\\a.png\n");
    const mesh_t *mesh =
        mesh_of("mtllib a.mtl\nusemtl m\n" BOARD "vt .6 .6\nvt .9 .6\nvt .9 .9\nf 1/1 2/2 3/-1\n",
                "obj: a.obj");
    ck_assert_uint_eq(mesh_face_colour(mesh->faces), 0x00FF00);
    write_file("a.obj", "mtllib a.mtl\nusemtl m\n" BOARD "vt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 3/3\n");
    ck_assert(!compiles("obj: a.obj"));
    assert_contains(fault.text, "a.obj:10: the texture 'Textures\\a.png' is a picture");
}
END_TEST

START_TEST(a_damaged_texture_is_not_read_again_for_each_face)
{
    static const uint8_t pixel[3] = {0};
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 1, .height = 1, .format = PNG_FORMAT_RGB};
    const char *path = path_of("a.png");
    struct stat status;
    ck_assert(png_image_write_to_file(&image, path, 0, pixel, 0, NULL));
    ck_assert(stat(path, &status) == 0 && truncate(path, status.st_size - 20) == 0);
    colour_map_t map = {0};
    ck_assert_pstr_eq(colour_map_load(&map, path), "is damaged");
    ck_assert_int_eq(unlink(path), 0);
    ck_assert_pstr_eq(colour_map_load(&map, path), "is damaged");
    colour_map_free(&map);
}
END_TEST

START_TEST(a_mistake_is_named_with_its_place)
{
    static const char *const cases[][3] = {
        {BOARD "f 1 2 9\n", "obj: a.obj", "a.obj:5: '9' is none of the 4 vertices"},
        {BOARD, "obj: a.obj", "a.obj: has no faces"},
        {"v 0 0 0\nv 1 1 0\nv 2 2 0\nf 1 2 3\n", "obj: a.obj",
         "a.yaml:2: 'it': none of its faces has any area"},
        {"v 0 0 0\nv 1e200 1 0\nv 2 2 0\nf 1 2 3\n", "obj: a.obj",
         "a.obj:4: a corner of the face is too far"},
        {"mtllib b.mtl\nusemtl m\n" BOX, "obj: a.obj", "a.obj:1: there is no 'b.mtl'"},
        {BOX, "obj: a.obj, scale: 100",
         "a.yaml:2: the object is 200 m wide, 500 high and 300 deep"},
        {BOX, "obj: a.obj, scale: 2, height: 3", "not both"},
        {BOARD "f 1 2 3\n", "obj: a.obj, up: z, height: 3", "lies flat"},
        {BOX, "obj: a.obj, placing: spanning", "must be open"},
        {BOX, "obj: a.obj, materials: {name: m, paint: stone}", "uses no material 'm'"},
        {BOX, "obj: a.obj, paint: red", "unknown paint 'red'"},
        {BOX, "obj: a.obj, words: HI", "exactly one of"},
        {BOX, "words: [A, B, C, D, E]", "from 1 to 4 lines"},
        {BOX, "words: \xE6\x9D\xB1", "has no '\xE6\x9D\xB1'"},
        {BOX, "words: A}, {name: IT, words: B", "the name 'IT' is taken"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("a.obj", cases[i][0]);
        ck_assert(!compiles(cases[i][1]));
        assert_contains(fault.text, cases[i][2]);
    }
}
END_TEST

START_TEST(any_outline_is_split_into_triangles_of_its_own_area)
{
    uint32_t random = random_stream(7, 0);
    for (int round = 0; round < 200; round++) {
        dvec3_t corners[40];
        face_triangle_t triangles[COUNT_OF(corners)];
        const int32_t count = 4 + random_below(&random, (int32_t)COUNT_OF(corners) - 3);
        for (int32_t i = 0; i < count; i++) {
            const double reach = 1 + random_below(&random, 4);
            corners[i] = (dvec3_t){reach * fixed_cos(TURN * i / count), 3,
                                   reach * fixed_sin(TURN * i / count)};
        }
        double area = 0;
        for (size_t i = face_split(triangles, corners, (size_t)count); i-- > 0;) {
            const uint16_t *at = triangles[i].corners;
            area += dvec3_length(
                face_area_vector((dvec3_t[]){corners[at[0]], corners[at[1]], corners[at[2]]}, 3));
        }
        ck_assert_double_eq_tol(area / dvec3_length(face_area_vector(corners, (size_t)count)), 1,
                                1e-9);
    }
}
END_TEST

/* Triangles at random, which pass through one another if they are large. */
static const mesh_t *tangle_of(int32_t count, int32_t size_cm, uint32_t *random)
{
    FILE *file = fopen(path_of("a.obj"), "w");
    ck_assert_ptr_nonnull(file);
    for (int32_t i = 0; i < count; i++) {
        int32_t middle[3];
        for (size_t axis = 0; axis < 3; axis++)
            middle[axis] = random_below(random, 800);
        for (size_t part = 0; part < 9; part++)
            fprintf(file, "%s %d", part % 3 == 0 ? "\nv" : "",
                    (int)(middle[part % 3] + random_below(random, size_cm)));
        fputs("\nf -1 -2 -3", file);
    }
    fclose(file);
    return compiles("obj: a.obj, scale: 0.01") ? track_mesh(&track, FIRST_OWN_ART) : NULL;
}

START_TEST(faces_are_in_depth_order_along_every_ray)
{
    static face_order_t order;
    uint32_t random = random_stream(3, 0);
    const mesh_t *mesh = tangle_of(80, 600, &random);
    ck_assert_ptr_nonnull(mesh);
    int32_t overlaps = 0;
    for (int ray = 0; ray < 200; ray++) {
        const angle_t bearing = random_below(&random, TURN);
        const dvec3_t eye = {5.0 * fixed_sin(bearing), random_below(&random, 40000),
                             5.0 * fixed_cos(bearing)};
        const dvec3_t way =
            dvec3_unit(dvec3_sub((dvec3_t){0, 5000 + random_below(&random, 15000), 0}, eye));
        const size_t count = order_from(&order, mesh, eye);
        double last = 0;
        for (size_t i = 0; i < count; i++) {
            const double distance = hit_distance(mesh, &mesh->faces[order.faces[i]], eye, way);
            ck_assert(distance > last - 60);
            overlaps += isfinite(distance) && last != 0;
            last = isfinite(distance) ? distance : last;
        }
    }
    ck_assert_int_gt(overlaps, 200);
}
END_TEST

START_TEST(a_model_that_cannot_be_cut_exactly_still_fits_and_a_larger_one_is_refused)
{
    uint32_t random = random_stream(4, 0);
    const mesh_t *mesh = tangle_of(4000, 150, &random);
    ck_assert_msg(mesh != NULL, "%s", fault.text);
    assert_between((int)mesh->face_count, 3990, MAX_MESH_FACES);
    ck_assert_ptr_null(tangle_of(8193, 20, &random));
    assert_contains(fault.text, "more faces than the limit of 8192");
}
END_TEST

START_TEST(looks_are_no_part_of_a_tracks_hash_but_colliders_are)
{
    ck_assert(compiles("words: ONE"));
    const uint64_t hash = track_hash(&track);
    ck_assert(compiles("words: [TWO, LINES], paint: '#ff0000'") && track_hash(&track) == hash);
    ck_assert(compiles("words: ONE, collider: soft") && track_hash(&track) != hash);
}
END_TEST

static void assert_order_is_whole(const mesh_t *mesh)
{
    static face_order_t order;
    memset(&order, 0xFF, sizeof order);
    order_from(&order, mesh, (dvec3_t){900, 9000, -90000});
    for (size_t i = 0; i < mesh->face_count; i++) {
        const mesh_face_t *face = &mesh->faces[i];
        ck_assert(order.faces[i] != UINT16_MAX && face->node < mesh->node_count &&
                  mesh->corners[face->first_corner + face->corner_count - 1] < mesh->vertex_count);
    }
}

START_TEST(a_damaged_mesh_is_refused_or_is_safe_to_draw)
{
    mesh_of(BOX BOARD "f -4 -3 -2 -1\n", "obj: a.obj");
    const size_t count = track.word_count;
    const size_t first = (size_t)((const uint16_t *)track.objects.items[0].header - track.words);
    uint16_t *words = (uint16_t *)track.words;
    track_t opened;
    int32_t refused = 0;
    for (size_t at = first + OBJECT_NAME_WORDS; at < count; at++) {
        const uint16_t word = words[at];
        const uint16_t others[] = {0, (uint16_t)(word + 1), (uint16_t)(word - 1), NO_NODE,
                                   UINT16_MAX};
        for (size_t i = 0; i < COUNT_OF(others); i++) {
            words[at] = others[i];
            if (track_open(&opened, words, count) == NULL)
                assert_order_is_whole(track_mesh(&opened, FIRST_OWN_ART));
            else
                refused++;
        }
        words[at] = word;
        ck_assert_ptr_nonnull(track_open(&opened, words, at));
    }
    ck_assert_int_gt(refused, 400);
}
END_TEST

void objects_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_model_is_stood_upright_at_its_size);
    tcase_add_test(tests, the_collider_is_what_a_car_can_reach);
    tcase_add_test(tests, lettering_lies_on_its_board_and_reads_the_right_way);
    tcase_add_loop_test(tests, a_closed_shape_shows_its_outside_however_it_is_wound, 0, 2);
    tcase_add_loop_test(tests, each_face_takes_its_colour_from_the_first_source_that_has_one, 0, 7);
    tcase_add_test(tests, a_texture_serves_as_a_palette_but_not_as_a_picture);
    tcase_add_test(tests, a_damaged_texture_is_not_read_again_for_each_face);
    tcase_add_test(tests, a_mistake_is_named_with_its_place);
    tcase_add_test(tests, any_outline_is_split_into_triangles_of_its_own_area);
    tcase_add_test(tests, faces_are_in_depth_order_along_every_ray);
    tcase_add_test(tests,
                   a_model_that_cannot_be_cut_exactly_still_fits_and_a_larger_one_is_refused);
    tcase_add_test(tests, looks_are_no_part_of_a_tracks_hash_but_colliders_are);
    tcase_add_test(tests, a_damaged_mesh_is_refused_or_is_safe_to_draw);
}
