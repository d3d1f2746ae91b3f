#include "engine/math/random.h"
#include "formats/io/memory.h"
#include "formats/journal/cell.h"
#include "formats/series/series.h"
#include "formats/telemetry/row_writer.h"
#include "tests/support/fixture.h"

#include <stdlib.h>

/* A file as it is written again in plain CSV, or the fault in it. The caller frees it. */
static char *tidied(const char *text)
{
    fault_t fault = {0};
    series_t *series = series_open(scratch_text(text), &fault);
    char *written = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&written, &size);
    if (series != NULL) {
        row_writer_t sheet = row_writer_begin(file, ROW_FORMAT_CSV, &series->table);
        do {
            row_writer_add(&sheet, series->row);
        } while (series_next(series, &fault));
        row_writer_free(&sheet);
    }
    fputs(fault.text, file);
    fclose(file);
    series_close(series);
    return written;
}

#define TIDY "frame,x,gear\n1,1200.5,N\n2,-1.125,D\n"

static const struct {
    const char *text, *tidy;
} readings[] = {
    {TIDY, TIDY},
    {"\xEF\xBB\xBF"
     "frame;x;gear\r\n1;1.200,5;N\r\n;;\r\n2;-1,125;D",
     TIDY},
    {"frame\tx\tgear\t\r1\t1200,5\tN\t\r2\t(1,125)\tD\t\r", TIDY},
    {"sep=,\nRun 4, "
     "dry,,\n\nVenue,Home\nRate,60\nframe,x,gear\n,m,\n1.0,\"1,200.5\",\"N\"\n2.0,-1.125e0, D\n",
     TIDY},
    {"frame,x,gear\n1,1200.5,N\nframe,x,gear\n2,-1.125,D\n", TIDY},
    {"Lap one, dry, soft\nt,s,v\n1,2,3\n", "t,s,v\n1,2,3\n"},
    {"Rate;60\nt;v\ns;km/h\n0,5;1.234\n", "t,v\n0.5,1234\n"},
    {"x\n1,5\n", "x\n1.5\n"},
    {",a\n0,5\n", "column1,a\n0,5\n"},
    {"# frame,x\n0,1\n#saved\n# a, \"b\n1,2\n", "frame,x\n0,1\n1,2\n"},
    {"frame,x\nidx,V\n0,1\n\xEF\xBB\xBF"
     "frame,x\nidx,V\n1,2\n",
     "frame,x\n0,1\n1,2\n"},
    {"frame,x\n-,-\n0,1\n", "frame,x\n0,1\n"},
    {"Time, s;Speed, km/h\n0,5;12,5\n", "\"Time, s\",\"Speed, km/h\"\n0.5,12.5\n"},
    {"Venue,Monza\nRate,60\ntime,speed\n0.5,1.5\n", "time,speed\n0.5,1.5\n"},
    {"Venue,Monza,Car,F1\nDriver,Ada\nLaps,3\ntime,speed\n0.5,1.5\n", "time,speed\n0.5,1.5\n"},
    {"Version,Build\n1,200\n\ntime,speed,rpm\n0.5,1.5,9\n", "time,speed,rpm\n0.5,1.5,9\n"},
    {"Track,Monza,Car,F1\ntime,speed,state\n0.5,1,run\n", "time,speed,state\n0.5,1,run\n"},
    {"time,2d,acc1\n0.5,1,2\n", NULL},
    {"# step,hash\n0,9f3a00bc\n1,7c01d2ee\n2,12345678\n",
     "\"# step\",hash\n0,9f3a00bc\n1,7c01d2ee\n2,12345678\n"},
    {"# hash\nabc1\n12345678\n", "\"# hash\"\nabc1\n12345678\n"},
    {"# system,hash\nphysics,abc1\naudio,1234\n", "\"# system\",hash\nphysics,abc1\naudio,1234\n"},
    /* No row under the header is taken for a title. */
    {"colour,x\n#ff00aa,1\n", "colour,x\n\"#ff00aa\",1\n"},
    {"x,y\nn/a,n/a\n1,2\n", "x,y\nnull,\n1,2\n"},
    {"crc\nabcd\nbeef\n1234\n", NULL},
    {"event,value\nstart,1\nmode,fast\nstop,4\n", NULL},
    /* Exact values. */
    {"frame,h,gear\n0,00000000,N\n1,12e45678,1\n2,12345678,2\n", NULL},
    {"a,b\n0.1,9007199254740993\n0.10000000000000002,-9223372036854775808\n", NULL},
    {"a,b\n-0,18446744073709551615\n0,3\n", NULL},
    {"a,b,c\n0x1.8p1,TRUE,0x1F\n-NaN,false,0x20\n-Infinity,1,7\nn/a,0,0x0\n",
     "a,b,c\n3,1,0x1F\nnan,0,0x20\n-inf,1,7\n,0,0x0\n"},
    /* JSON Lines. */
    {"\xEF\xBB\xBF"
     "Run 4\r\n{ \"frame\": 1, \"x\": 1200.5, \"gear\": \"N\" }\r\n\r\n# "
     "saved\r\n{\"gear\":\"\\u0044\",\"x\":-1125E-3,\"frame\":2.0}",
     TIDY},
    {"{\"frame\":0,\"p\":{\"x\":1,\"v\":[2,{\"y\":true}]}}\n{}\n{\"frame\":1,\"q\":null,\"r\":1."
     "500}\n",
     "frame,p.x,p.v[0],p.v[1].y,q,r\n0,1,2,1,,\n1,,,,,1.5\n"},
    {"{\"h\":18446744073709551615,\"x\":NaN,\"y\":-0}\n{\"h\":1,\"x\":\"-inf\",\"y\":0}\n",
     "h,x,y\n18446744073709551615,nan,-0\n1,-inf,0\n"},
    {"{\"a\":\"1,5\",\"b\":\"none\",\"c\":\"12e45678\",\"d\":\"(5)\"}\n",
     "a,b,c,d\n\"1,5\",none,12e45678,(5)\n"},
    {"{\"version\": 2}\nframe,x\n0,1\n", "frame,x\n0,1\n"},
    {"{\"v\":\"1.10\",\"id\":\"007\",\"frame\":\"3\"}\n", "v,id,frame\n1.10,007,3\n"},
    /* Text stays text. */
    {"a,=b\n1,=1+1\n2,\"x,\"\"y\"\"\"\n", "a,'=b\n1,'=1+1\n2,\"x,\"\"y\"\"\"\n"},
    {"a,'=b\n1,'=1+1\n", NULL},
};

static const struct {
    const char *text, *message;
} mistakes[] = {
    {"1,2\n3,4\n", "there is no row of names"},
    {"frame,x\n1,2\n2,#DIV/0!\n3,4\n", ":3: x '#DIV/0!' is not a number"},
    {"frame,x\n1,2.5\n2,oops\n3,4\n", ":3: x 'oops' is not a number"},
    {"mode,state\nrun,ok\nair,5\n", ":2: this could be the header, or a row"},
    {"0,9f3a00bc\n1,7c01d2ee\n2,12345678\n", "there is no row of names"},
    {"physics,abc1\nphysics,1234\n", ":1: this could be the header"},
    {"abc1\n1234\n", ":1: this could be the header"},
    {"hash\nqq==\nzz==\n12345678\nyy==\nxx==\n", ":3: this could be the header"},
    {"step,x\n0,1.5\n1,2.5\nframe,ms\n0,1\n", ":4: x 'ms' is not a number"},
    {"frame,x\nfoo,1\n2,3\nframe,x\n4,5\n", ":2: frame 'foo' is not a number"},
    {"a,b\n1,2\nx,y,z\n1,2,3\n", ":3: 'z' is in cell 3, which has no heading"},
    {"frame;x\n1;1.234\n", ":2: x '1.234' could be in thousands"},
    {"frame,x\n1.5,0\n", ":2: frame is 1.5, but must be a whole number"},
    {"frame,x\n1,0\n,0\n", ":3: frame '' is not a number"},
    {"frame,x,X\n1,2,3\n", ":1: the column 'X' is there twice"},
    {"frame,x\n1,2\n2,3,5\n", ":3: '5' is in cell 3, which has no heading"},
    {"frame,\xB0"
     "C\n1,2\n",
     "is not UTF-8 text"},
    {"frame,x,y\n1,2,3\n2,4", ":3: the last row was cut short"},
    {"frame,x\n1,\"2\n2,4\n", ":2: a quote is never closed"},
    {"{\"x\":1}\n{\"x\":tr", ":2: the last row was cut short"},
    {"{\"x\":1}\n{\"x\":2\n{\"x\":3}\n",
     ":2:7: not JSON Lines: a comma or a closing brace is needed"},
    {"{\"x\":1}\nCrash!\n{\"x\":3}\n", ":2:1: not JSON Lines: each line must be one object"},
    {"1,\"x\":0}\n{\"x\":1}\n{\"x\":3}\n", ":1:1: not JSON Lines"},
    {"[{\"x\":1},{\"x\":2}]", "jq -c"},
    {"{\n  \"x\": 1,\n  \"y\": 2\n}\n", ":1:2: not JSON Lines: each object must be on one line"},
    {"0,1,5\n1,1,6\nframe,id,x\n2,1,7\n", ":2: this looks like a row of the table"},
    {"{\"x\":1}{\"x\":2}\n", ":1:8: not JSON Lines: there is more after the object"},
    {"{'x':1}\n", ":1:2: not JSON Lines: a key in double quotes is needed"},
    {"{\"x\":1,5}\n", ":1:8: not JSON Lines: a key in double quotes"},
    {"{\"x\":\"\\u0000\"}\n", "a string has a wrong escape"},
    {"{\"x\":1,\"X\":2}\n", ":1: the key 'X' is there twice"},
    {"{\"frame\":1,\"x\":1}\n{\"x\":2}\n", ":2: this row has no frame"},
    {"{\"x\":1.5}\n{\"x\":\"oops\"}\n", ":2: x 'oops' is not a number"},
    {"{\"x\":[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[1]]]}\n", "limit of 127 bytes"},
};

START_TEST(telemetry_is_read_however_it_was_saved)
{
    char *text = tidied(readings[_i].text);
    ck_assert_str_eq(text, readings[_i].tidy != NULL ? readings[_i].tidy : readings[_i].text);
    free(text);
}
END_TEST

START_TEST(a_mistake_in_telemetry_names_its_line_and_cause)
{
    char *text = tidied(mistakes[_i].text);
    assert_contains(text, mistakes[_i].message);
    free(text);
}
END_TEST

START_TEST(any_double_survives_being_written_and_read)
{
    const column_t column = {.type = COLUMN_REAL, .numerator = 1, .denominator = 1};
    uint32_t random = 1;
    for (int i = 0; i < 2000; i++) {
        uint64_t bits = 0;
        for (int part = 0; part < 8; part++)
            bits = bits << 8 | (uint64_t)random_below(&random, 256);
        /* One bit of the exponent is cleared, to stay clear of NaNs. */
        const int64_t stored = (int64_t)(bits & ~(UINT64_C(1) << (52 + i % 11)));
        char *csv = memory_format("x\n0.5\n%s\n", cell_text(&column, &stored).text);
        fault_t fault = {0};
        series_t *series = series_open(scratch_text(csv), &fault);
        ck_assert_msg(series != NULL && series_next(series, &fault) && series->row[0] == stored,
                      "%s", csv);
        series_close(series);
        free(csv);
    }
}
END_TEST

void series_tests(TCase *tests)
{
    tcase_add_loop_test(tests, telemetry_is_read_however_it_was_saved, 0, (int)COUNT_OF(readings));
    tcase_add_loop_test(tests, a_mistake_in_telemetry_names_its_line_and_cause, 0,
                        (int)COUNT_OF(mistakes));
    tcase_add_test(tests, any_double_survives_being_written_and_read);
}
