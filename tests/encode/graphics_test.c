/* The decoders here follow the VT330/VT340 graphics manual and kitty's protocol document. */
#include "app/display/dynamic_resolution.h"
#include "base/random.h"
#include "encode/sixel.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/terminal.h"
#include "term/image_output.h"

#include <ctype.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { WIDTH = 320, HEIGHT = 65, CELL_WIDTH = 8, CELL_HEIGHT = 13 };

/* Alpha is 0 where nothing has been drawn. Drawing outside it fails the test. */
static Pixel framebuffer[HEIGHT][WIDTH];

static int read_number(const char **at)
{
    int number = 0;
    while (isdigit((unsigned char)**at))
        number = number * 10 + *(*at)++ - '0';
    *at += **at == ';';
    return number;
}

static Pixel read_color(const char **at, Pixel registers[256])
{
    int index = read_number(at);
    if ((*at)[-1] == ';') {
        ck_assert_int_eq(read_number(at), 2);
        int red = read_number(at), green = read_number(at), blue = read_number(at);
        registers[index] = pixel_rgb(red * 255 / 100, green * 255 / 100, blue * 255 / 100);
    }
    return registers[index];
}

static void draw_sixel(int x, int top, int bits, Pixel color)
{
    if (x >= WIDTH || top + 6 > HEIGHT)
        ck_abort_msg("a band leaves the picture at %d, %d", x, top);
    for (int bit = 0; bit < 6; bit++)
        if (bits >> bit & 1)
            framebuffer[top + bit][x] = color;
}

/* Images, each after the move to its row. */
static void play_sixel(Buffer *bytes)
{
    buffer_append(bytes, "", 1);
    for (const char *at = bytes->bytes; *at; at += 2) {
        at += strlen("\033[");
        int top = (read_number(&at) - 1) * CELL_HEIGHT, x = 0;
        ck_assert_mem_eq(at, "1H\033P9;1q\"1;1;", 13);
        at += strcspn(at, "#");
        Pixel registers[256] = {0}, color = 0;
        while (*at != '\033') {
            char command = *at++;
            if (command == '#') {
                color = read_color(&at, registers);
            } else if (command == '$' || command == '-') {
                x = 0;
                top += command == '-' ? 6 : 0;
            } else {
                int count = command == '!' ? read_number(&at) : 1;
                for (int bits = (command == '!' ? *at++ : command) - '?'; count > 0; count--)
                    draw_sixel(x++, top, bits, color);
            }
        }
    }
}

static Frame gradient(int scale, int brightness)
{
    Frame frame = {0};
    Error error;
    ck_assert(frame_resize(&frame, WIDTH / scale, (HEIGHT + scale - 1) / scale, false, &error));
    for (int y = 0; y < frame.height; y++)
        for (int x = 0; x < frame.width; x++)
            frame_row(&frame, y)[x] = pixel_rgb(x * scale / 2, y * scale, brightness);
    return frame;
}

static int difference(Pixel a, Pixel b)
{
    int most = 0;
    for (int channel = 0; channel < 4; channel++) {
        int gap = abs(pixel_channel(a, channel) - pixel_channel(b, channel));
        most = gap > most ? gap : most;
    }
    return most;
}

/* A still in parts, and then coarser and coarser moving pictures. */
START_TEST(sixel_shows_the_picture_around_the_text_and_above_the_status_row)
{
    Canvas canvas = {
        GRAPHICS_SIXEL, WIDTH / CELL_WIDTH, HEIGHT / CELL_HEIGHT, {CELL_WIDTH, CELL_HEIGHT}, 256};
    Cell cells[HEIGHT / CELL_HEIGHT * (WIDTH / CELL_WIDTH)] = {0};
    Grid text = {.columns = canvas.columns, .rows = canvas.rows, .cells = cells};
    grid_row(&text, 1)[2].background = cell_color_from_palette(0);
    int scale = 1 << _i, parts = 0;
    Frame frame = gradient(scale, 90);
    ImageUpdate update = {.frame = &frame, .scale = scale, .text = &text};
    ImageOutput image_output = {0};
    Error error;
    memset(framebuffer, 0, sizeof framebuffer);
    ck_assert(image_output_reset(&image_output, canvas, &error));
    for (bool is_whole = false; !is_whole; parts++) {
        if (scale > 1)
            image_output_show_moving(&image_output, update);
        is_whole = scale > 1 || image_output_show_still(&image_output, update, 100);
        play_sixel(&image_output.bytes);
    }
    for (int y = 0; y < HEIGHT / 6 * 6; y++)
        for (int x = 0; x < WIDTH; x++) {
            bool is_text = y / CELL_HEIGHT == 1 && x / CELL_WIDTH == 2;
            Pixel expected = is_text ? 0 : frame_row(&frame, y / scale)[x / scale];
            if (difference(framebuffer[y][x], expected) > 14)
                ck_abort_msg("wrong at %d, %d", x, y);
        }
    if (scale == 1) {
        ck_assert_int_ge(parts, canvas.rows);
        ck_assert(image_output_show_still(&image_output, update, 100));
        ck_assert_uint_eq(image_output.bytes.length, 0);
    }
    image_output_free(&image_output);
    frame_free(&frame);
}

START_TEST(a_palette_is_kept_until_the_picture_changes_much)
{
    Error error;
    Quantizer *quantizer = quantizer_create(&error);
    const int brightness[] = {90, 91, 200};
    for (int i = 0; i < 3; i++) {
        Frame frame = gradient(1, brightness[i]);
        ck_assert_int_eq(quantizer_adapt(quantizer, &frame, 16), i != 1);
        ck_assert_int_eq(quantizer_table(quantizer)->count, 16);
        frame_free(&frame);
    }
    quantizer_destroy(quantizer);
}

/* Joins the payloads, and checks the chunks' framing. */
static void read_kitty(const char *at, Buffer *payload)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (bool has_more = true; has_more; at += 2) {
        ck_assert_mem_eq(at, "\033_G", 3);
        at = strchr(at, ';') + 1;
        has_more = strncmp(at - 4, "m=1", 3) == 0;
        size_t length = strcspn(at, "\033");
        ck_assert(length <= 4096 && length % 4 == 0);
        unsigned bits = 0, count = 0;
        for (size_t i = 0; i < length && at[i] != '='; i++) {
            bits = (bits & 255) << 6 | (unsigned)(strchr(DIGITS, at[i]) - DIGITS);
            count += 6;
            if (count >= 8) {
                count -= 8;
                buffer_append(payload, &(uint8_t){(uint8_t)(bits >> count)}, 1);
            }
        }
        at += length;
    }
    ck_assert_str_eq(at, "");
}

START_TEST(kitty_gives_back_every_pixel)
{
    Frame frame = gradient(1, 0);
    Random random = {(uint64_t)_i};
    frame.width -= _i;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < frame.width; x++)
            frame_row(&frame, y)[x] = (Pixel)random_bits(&random) | pixel_rgb(0, 0, 0);
    Buffer bytes = {0}, payload = {0};
    Error error;
    ck_assert(kitty_encode_still(&bytes, &frame, &error));
    buffer_append(&bytes, "", 1);
    read_kitty(bytes.bytes, &payload);

    static uint8_t rgb[WIDTH * HEIGHT * 3];
    uLongf length = sizeof rgb;
    ck_assert_int_eq(uncompress(rgb, &length, (Bytef *)payload.bytes, payload.length), Z_OK);
    ck_assert_int_eq((int)length, frame.width * HEIGHT * 3);
    const uint8_t *at = rgb;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < frame.width; x++, at += 3)
            if (pixel_rgb(at[0], at[1], at[2]) != frame_row(&frame, y)[x])
                ck_abort_msg("wrong at %d, %d", x, y);
    buffer_free(&bytes);
    buffer_free(&payload);
    frame_free(&frame);
}

/* As when a menu opens and closes over a picture at rest. */
START_TEST(kitty_restores_the_still_where_text_has_gone)
{
    Canvas canvas = {
        GRAPHICS_KITTY, WIDTH / CELL_WIDTH, HEIGHT / CELL_HEIGHT, {CELL_WIDTH, CELL_HEIGHT}, 0};
    Cell cells[HEIGHT / CELL_HEIGHT * (WIDTH / CELL_WIDTH)] = {0};
    Grid text = {.columns = canvas.columns, .rows = canvas.rows, .cells = cells};
    Frame frame = gradient(1, 90);
    ImageUpdate update = {.frame = &frame, .scale = 1, .text = &text};
    ImageOutput image_output = {0};
    Error error;
    ck_assert(image_output_reset(&image_output, canvas, &error));
    ck_assert(image_output_show_still(&image_output, update, SIZE_MAX));

    const CellColor backgrounds[] = {pixel_rgb(9, 8, 7), CELL_COLOR_DEFAULT};
    const Pixel expected[] = {backgrounds[0], frame_row(&frame, CELL_HEIGHT)[0]};
    for (int i = 0; i < 2; i++) {
        grid_row(&text, 1)[0].background = backgrounds[i];
        ck_assert(image_output_show_still(&image_output, update, SIZE_MAX));
        buffer_append(&image_output.bytes, "", 1);
        ck_assert_ptr_eq(strstr(image_output.bytes.bytes, "\033[2;1H"), image_output.bytes.bytes);
        Buffer payload = {0};
        read_kitty(strstr(image_output.bytes.bytes, "\033_G"), &payload);
        uint8_t rgb[WIDTH * CELL_HEIGHT * 3];
        uLongf length = sizeof rgb;
        ck_assert_int_eq(uncompress(rgb, &length, (Bytef *)payload.bytes, payload.length), Z_OK);
        ck_assert_uint_eq(pixel_rgb(rgb[0], rgb[1], rgb[2]), expected[i]);
        buffer_free(&payload);
    }
    image_output_free(&image_output);
    frame_free(&frame);
}

START_TEST(auto_takes_only_what_is_confirmed)
{
    TtySize screen = {.columns = 80, .rows = 24};
    Caps caps = {.xterm_like = true, .sixel = true};
    ck_assert_int_eq(graphics_choose(GRAPHICS_AUTO, &caps, screen).protocol, GRAPHICS_NONE);
    ck_assert(graphics_handle_answer("\033[4;384;640t", &caps));
    Canvas canvas = graphics_choose(GRAPHICS_AUTO, &caps, screen);
    ck_assert(canvas.protocol == GRAPHICS_SIXEL && canvas.rows == 23);
    ck_assert(canvas.cell.width == 8 && canvas.cell.height == 16);
    ck_assert(graphics_handle_answer("\033[6;15;7t", &caps) &&
              !graphics_handle_answer("\033[6;15;7t", &caps));
    ck_assert_int_eq(graphics_choose(GRAPHICS_AUTO, &caps, screen).cell.height, 15);

    ck_assert(!graphics_handle_answer("\033_Gi=31;ENOTSUPPORTED", &caps));
    ck_assert(graphics_handle_answer("\033_Gi=31;OK", &caps));
    ck_assert_int_eq(graphics_choose(GRAPHICS_AUTO, &caps, screen).protocol, GRAPHICS_KITTY);
    caps.multiplexed = true;
    ck_assert_int_eq(graphics_choose(GRAPHICS_AUTO, &caps, screen).protocol, GRAPHICS_NONE);
}

START_TEST(dynamic_resolution_settles_on_the_finest_scale_that_fits)
{
    DynamicResolution resolution = {0};
    const int fitting[] = {1, 12, 3};
    for (int i = 0; i < 3; i++) {
        for (int frame = 0; frame < 50; frame++) {
            double ratio = (double)fitting[i] / dynamic_resolution_scale(&resolution);
            dynamic_resolution_note_frame(&resolution, 0.9 * ratio * ratio);
        }
        ck_assert_int_eq(dynamic_resolution_scale(&resolution), fitting[i]);
    }
}

START_TEST(headless_writes_one_image)
{
    ck_assert(strstr(RUN("--graphics", "sixel", "-r", "40x30").out.text, "q\"1;1;40;30#"));
    ck_assert(strstr(RUN("--graphics", "kitty", "-r", "40x30").out.text, ",s=40,v=30,"));
    ck_assert_str_eq(RUN("--graphics", "auto").out.text, RUN("-o", "-").out.text);
    ck_assert_int_eq(RUN("--graphics", "kitty", "--format", "txt").status, 2);
}

/* By quitting, suspending and crashing. */
START_TEST(leaving_deletes_the_images)
{
    Terminal terminal;
    terminal_start(&terminal, (TerminalSetup){.arguments = {"--graphics", "auto"},
                                              .pixel_width = 320,
                                              .pixel_height = 192,
                                              .answers = ANSWERS_MODERN});
    TERMINAL_AWAIT(&terminal, terminal.responder.kitty_images > 1);
    if (_i < 2)
        terminal_type(&terminal, _i == 0 ? "q" : "\032");
    else
        kill(terminal.program, SIGABRT);
    terminal_await_status(&terminal);
    ck_assert_int_eq(terminal.responder.kitty_images, 0);
    terminal_close(&terminal);
}

void test_suite(TCase *tests)
{
    tcase_add_loop_test(tests, sixel_shows_the_picture_around_the_text_and_above_the_status_row, 0,
                        3);
    tcase_add_test(tests, a_palette_is_kept_until_the_picture_changes_much);
    tcase_add_loop_test(tests, kitty_gives_back_every_pixel, 0, 3);
    tcase_add_test(tests, kitty_restores_the_still_where_text_has_gone);
    tcase_add_test(tests, auto_takes_only_what_is_confirmed);
    tcase_add_test(tests, dynamic_resolution_settles_on_the_finest_scale_that_fits);
    tcase_add_test(tests, headless_writes_one_image);
    tcase_add_loop_test(tests, leaving_deletes_the_images, 0, 3);
}
