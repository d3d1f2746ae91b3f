/* The logs of GPS receivers: .vbo, NMEA and GPX. */
#include "engine/math/random.h"
#include "formats/io/bytes.h"
#include "tests/support/text_logs.h"

#define VBO_HEADER(gates)                                                                       \
    "File created on 11/04/2026 at 11:32\r\n\r\n[header]\r\nsatellites\r\ntime\r\nlatitude\r\n" \
    "longitude\r\nvelocity mph\r\nThrottle\r\n\r\n[channel units]\r\n%\r\n\r\n"                 \
    "[comments]\r\nVenue : Here\r\n\r\n[laptiming]\r\n" gates "\r\n"                            \
    "[column names]\r\nsats time lat long velocity Throttle\r\n\r\n[data]\r\n"
#define VBO_ROWS                                                    \
    "000 000000.00 +00000.00000 +00000.00000 000.000 +0.0E+00 \r\n" \
    "137 235959.50 +03120.00000 +00060.00000 050.500 +2.5E+01 \r\n" \
    "128 235959.90 +03120.00000 +00060.00000 000.000 +3.0E+01 \r\n" \
    "009  000000.10\t+03120.60000 -00030.00000 051.000 +3.5E+01\r\n"

START_TEST(a_vbo_is_in_minutes_with_west_positive)
{
    const transcript_t *log = transcribe_whole(VBO_HEADER("") VBO_ROWS);
    ck_assert_str_eq(log->channels, "sats[] lat[deg] long[deg] velocity[mph] Throttle[%]");
    ck_assert_str_eq(log->roles, "latitude=lat longitude=long speed=velocity throttle=Throttle");
    ck_assert_str_eq(log->rows, "0:137,52,-1,50.5,25 0.4:128,-,-,-,30 0.6:9,52.01,0.5,51,35");
    ck_assert_str_eq(log->origin.track, "Here");
    assert_log_survives_cuts(VBO_HEADER("") VBO_ROWS, strlen(VBO_HEADER("")));

    log =
        transcribe_whole("[header]\nsatellites\ntime\nlatitude\nlongitude\nvelocity knots\n[data]\n"
                         "0 59.5 52.5 -1.5 9\n0 75 52.5 -1.25 9\n0 90 52.5 -1 9\n");
    ck_assert_str_eq(log->channels, "satellites[] latitude[deg] longitude[deg] velocity[knots]");
    ck_assert_str_eq(log->rows, "0:0,52.5,-1.5,9 15.5:0,52.5,-1.25,9 30.5:0,52.5,-1,9");

    log =
        transcribe_whole("[header]\ntime\nOil Temp\n[column names]\ntime Oil Temp\n[data]\n1 90\n");
    ck_assert_str_eq(log->channels, "Oil Temp[]");
}
END_TEST

static const char *const gated_vbos[] = {
    VBO_HEADER(
        "Start +60.0 +3120.0 +60.0 +3120.6 \xAC Start / Finish\r\nSplit +63 +3123 +63 +3124\r\n")
        VBO_ROWS,
    VBO_HEADER("Start  +3120.0 +60.0 +3120.6 +60.0\xC2\xAC\r\nSplit +3123 +63 +3124 +63\r\n")
        VBO_ROWS,
    VBO_HEADER("Start 52 -1 52.01 -1\r\nSplit 52.05 -1.05 52.06 -1.05\r\nSplit 1 2 3 4\r\n")
        VBO_ROWS,
};

START_TEST(a_vbos_lines_are_found_in_any_order)
{
    const lap_marks_t *laps = &transcribe_whole(gated_vbos[_i])->laps;
    ck_assert(laps->start_line.point_count == 2 && laps->split_line_count == 1);
    ck_assert_double_eq_tol(laps->start_line.points[1].latitude_deg, 52.01, 1e-9);
    ck_assert_double_eq_tol(laps->start_line.points[1].longitude_deg, -1, 1e-9);
    ck_assert_double_eq_tol(laps->split_lines[0].points[0].longitude_deg, -1.05, 1e-9);
}
END_TEST

static const char *const refusals[][2] = {
    {VBO_HEADER("") "9 120000 3120 60 50\n", "log:23: the row has 5 values, for 6 columns"},
    {VBO_HEADER("") "9 120000 3120 60 fast 1\n",
     "log:23: 'fast' in column 5 (velocity) is not a number"},
    {VBO_HEADER("") "9 129900 3120 60 50 1\n", "log:23: '129900' is not a time of day"},
    {VBO_HEADER("") "9 120000 3120 60 50 1\n9 110000 3120 60 50 1\n",
     "log:24: the time goes back by 3600 s"},
    {VBO_HEADER("Start 1 2 3\n"), "log:18: Start needs four numbers"},
    {"[column names]\nlat long\n[data]\n", "log:3: no column above [data] is called time"},
    {"[column names]\ntime\n", "log:2: the file ends with no [data] section"},
    {"$GPRMC,120000,V,,,,,,,010126,,,N\n", "log: is NMEA, but has no sound RMC"},
    {"<gpx><trk><trkseg><trkpt lat='1' lon='2'/><trkpt lat='1' lon='3'/></trkseg></trk></gpx>",
     "log: its 2 points have no times, so it is a route and no drive"},
    {"<gpx><rte><rtept lat='1' lon='2'/></rte></gpx>", "has no track points"},
    {"<gpx><trk>\n<trkpt lat='91' lon='2'/></trk></gpx>", "log:2: a point's lat is '91'"},
    {"<gpx><trk><trkpt lat='1' lon='2'>\n<time>noon</time></trkpt></trk></gpx>",
     "log:2: 'noon' is not a time"},
    {"<gpx>\n<trk></gpx>", "log:2: not valid XML at column 8: mismatched tag"},
    {"<!DOCTYPE gpx [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]>\n<gpx>&b;</gpx>",
     "log:1: its DOCTYPE has declarations"},
};

START_TEST(a_bad_gps_log_is_refused_by_place_and_cause)
{
    assert_log_refused(refusals[_i][0], VERDICT_ERROR, refusals[_i][1]);
}
END_TEST

/* Puts the checksum after each star. It lasts until the next call. */
static char *with_checksums(const char *text)
{
    static char summed[1 << 14];
    size_t size = 0;
    for (unsigned sum = 0; *text != '\0'; text++) {
        summed[size++] = *text;
        if (*text == '*')
            size += (size_t)snprintf(summed + size, 3, "%02X", sum);
        sum = *text == '$' ? 0 : sum ^ (unsigned char)*text;
    }
    summed[size] = '\0';
    return summed;
}

#define RMC(time, date) "$GPRMC," time ",A,4830.000,N,00115.000,W,10.5,90.0," date ",,,A*\r\n"

START_TEST(sentences_of_one_time_are_one_row)
{
    static const char text[] =
        "$GPRMC,235958.00,V,,,,,,,311225,,,N*\r\n$GPVTG,,T,,M,,N,,K,N*\r\n"
        "$GNGGA,235959.50,4830.000,N,00115.000,W,1,08,0.9,545.4,M,46.9,M,,*\r\n"
        "$GPGSV,1,1,00*\r\n$PGRMC,A,,100*\r\n" RMC(
            "235959.5",
            "311225") "$GNGGA,000000.00,0030.000,S,17945.000,E,2,09,1.0,546,M,46.9,M,,*\r\n"
                      "$GNVTG,91.0,T,,M,11.0,N,20.4,K,A*\r\n"
                      "$GNGGA,000000.50,4830.000,N,00115.000,W,0,00,,,M,,M,,*\r\n" RMC("000101",
                                                                                       "020126");
    const transcript_t *log = transcribe_whole(with_checksums(text));
    ck_assert_str_eq(log->roles,
                     "latitude=latitude longitude=longitude altitude=altitude speed=speed");
    assert_contains(log->channels, "speed[knots]");
    ck_assert_str_eq(log->rows, "0:48.5,-1.25,10.5,90,545.4,8,0.9 0.5:-0.5,179.75,11,91,546,9,1 "
                                "86461.5:48.5,-1.25,10.5,90,-,-,-");
    ck_assert_uint_eq(log->garbled_count, 0);

    static const char rmcs[] =
        RMC("120000", "010126") RMC("120001", "010126") RMC("120002", "010126");
    assert_log_survives_cuts(with_checksums(rmcs), strlen(RMC("120000", "010126")) + 2);
    ck_assert_str_eq(
        transcribe_whole("$GPGLL,4830.0,N,00115.0,E,120000,A\n$GPGLL,4830.0,N,00130.0,E,120001,A\n")
            ->rows,
        "0:48.5,1.25 1:48.5,1.5");
}
END_TEST

START_TEST(garbled_sentences_are_counted_and_their_neighbours_used)
{
    char *text =
        with_checksums("~~\xFE\x01,N,0*\r\n" RMC("120000", "010126") "$GPRMC,120001,A,48" RMC(
            "120002", "010126") "$GPRMC,120003,A,4830.000,N,00115.000,W,10.5,90.0,010126,,,"
                                "A*" RMC("120004",
                                         "010126") "$GPRMC,120005,A,4890.000,N,00115.000,W,10."
                                                   "5,90.0,010126,,,A*\r\n" RMC("120003", "010126")
                                                       RMC("120006", "010126"));
    const size_t size = strlen(text);
    text[0] = text[1] = '\0';
    const transcript_t *log = transcribe_bytes(text, size, NULL);
    ck_assert_str_eq(log->fault.text, "");
    ck_assert_str_eq(log->rows, "0:48.5,-1.25,10.5,90 2:48.5,-1.25,10.5,90 3:48.5,-1.25,10.5,90 "
                                "4:48.5,-1.25,10.5,90 6:48.5,-1.25,10.5,90");
    ck_assert(log->garbled_count == 4 && log->first_garbled_line == 1);
}
END_TEST

START_TEST(a_changed_byte_costs_one_fix_and_moves_none)
{
    static const char rmcs[] =
        RMC("120000", "010126") RMC("120001", "010126") RMC("120002", "010126");
    uint32_t random = 11;
    for (int i = 0; i < 300; i++) {
        char *text = with_checksums(rmcs);
        const size_t size = strlen(text);
        const size_t line_bytes = size / 3;
        const size_t at = line_bytes + 1 + (size_t)random_below(&random, (int32_t)line_bytes - 6);
        text[at] = (char)(text[at] ^ (1 + random_below(&random, 255)));
        const transcript_t *log = transcribe_bytes(text, size, NULL);
        ck_assert_msg(log->garbled_count != 0 && log->first_garbled_line == 2, "%s", text);
        ck_assert_str_eq(log->rows, "0:48.5,-1.25,10.5,90 2:48.5,-1.25,10.5,90");
    }
}
END_TEST

#define GPX_START                                                                           \
    "<?xml version='1.0' encoding='windows-1252'?>\n<!-- <b> \xE9 -->\n"                    \
    "<g:gpx xmlns:g='http://www.topografix.com/GPX/1/1' xmlns:t='garmin'>"                  \
    "<g:wpt lat='9' lon='9'><g:time>2020-01-01T00:00:00Z</g:time></g:wpt><g:trk><g:trkseg>" \
    "<g:trkpt lon='-1.25' "                                                                 \
    "lat='48.5'><g:ele>5</g:ele><g:time>2026-01-01T12:00:00Z</g:time></g:trkpt>"
#define GPX_REST                                                                               \
    "\n<g:trkpt lat='48.5' lon='-1.5'/></g:trkseg><g:trkseg>"                                  \
    "<g:trkpt lat='48.75' lon='-1.5'><g:time> 2026-01-01T14:00:01.25+02:00 </g:time>"          \
    "<g:name>7</g:name><g:fix>3d</g:fix><g:extensions><t:TrackPointExtension><t:hr>120</t:hr>" \
    "<t:speed><![CDATA[30.5]]></t:speed></t:TrackPointExtension></g:extensions></g:trkpt>"     \
    "</g:trkseg></g:trk></g:gpx>"

START_TEST(gpx_gives_any_number_of_a_point_as_a_channel)
{
    const transcript_t *log = transcribe_whole(GPX_START GPX_REST);
    ck_assert_str_eq(log->channels, "latitude[deg] longitude[deg] ele[m] hr[bpm] speed[m/s]");
    ck_assert_str_eq(log->rows, "0:48.5,-1.25,5,-,- 1.25:48.75,-1.5,-,120,30.5");
    ck_assert(log->garbled_count == 1 && log->first_garbled_line == 4);
    const transcript_t *cut = transcribe(GPX_START "<g:trkpt lat='4");
    ck_assert(cut->row_count == 1 && cut->fault.verdict == VERDICT_INCOMPLETE);
}
END_TEST

static const char *const gpx_speeds[][2] = {
    {"11.1", "speed[m/s]"}, {"40", "speed[km/h]"}, {"24.9", "speed[mph]"}, {"80", "speed[]"}};

START_TEST(the_unit_of_a_gpx_extensions_speed_is_measured)
{
    char text[1024] = "<gpx><trk><trkseg>";
    for (int i = 0; i < 3; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text),
                 "<trkpt lat='60' lon='0.000%d'><time>2026-01-01T12:00:0%dZ</time><extensions>"
                 "<speed>%s</speed></extensions></trkpt>%s",
                 2 * i, i, gpx_speeds[_i][0], i == 2 ? "</trkseg></trk></gpx>" : "");
    assert_contains(transcribe_whole(text)->channels, gpx_speeds[_i][1]);
}
END_TEST

static void assert_repeats_refused(const char *start, const char *part, int count,
                                   const char *message)
{
    bytes_t text = {0};
    bytes_add(&text, start, strlen(start));
    for (int i = 0; i < count; i++)
        bytes_add(&text, part, strlen(part));
    bytes_add_number(&text, 0, 1);
    assert_log_refused((const char *)text.data, VERDICT_ERROR, message);
    bytes_free(&text);
}

START_TEST(xml_is_refused_past_its_limits)
{
    assert_repeats_refused("<gpx>", "<a>", 64, "log:1: elements are nested past the limit of 64");
    assert_repeats_refused("<gpx><a b='", "0123456789abcdef", 80000,
                           "longer than the limit of 1024 KiB");
}
END_TEST

void gps_tests(TCase *tests)
{
    tcase_add_test(tests, a_vbo_is_in_minutes_with_west_positive);
    tcase_add_loop_test(tests, a_vbos_lines_are_found_in_any_order, 0, COUNT_OF(gated_vbos));
    tcase_add_loop_test(tests, a_bad_gps_log_is_refused_by_place_and_cause, 0, COUNT_OF(refusals));
    tcase_add_test(tests, sentences_of_one_time_are_one_row);
    tcase_add_test(tests, garbled_sentences_are_counted_and_their_neighbours_used);
    tcase_add_test(tests, a_changed_byte_costs_one_fix_and_moves_none);
    tcase_add_test(tests, gpx_gives_any_number_of_a_point_as_a_channel);
    tcase_add_loop_test(tests, the_unit_of_a_gpx_extensions_speed_is_measured, 0,
                        COUNT_OF(gpx_speeds));
    tcase_add_test(tests, xml_is_refused_past_its_limits);
}
