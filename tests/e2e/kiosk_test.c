/* What a visitor to --kiosk cannot raise: bandwidth and memory. */
#include "app/display/rate_control.h"
#include "app/viewer/kiosk.h"
#include "support/suite.h"
#include "support/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

enum { MAX_KIB = 150 * 1024, HUGE_SIDE = 5000 };

static Terminal terminal;

static void await_status(const char *text)
{
    TERMINAL_AWAIT(&terminal, strstr(terminal_status_line(&terminal), text));
}

START_TEST(the_bandwidth_keys_stop_at_the_option)
{
    terminal_start(&terminal, (TerminalSetup){.arguments = {"--kiosk", "--bandwidth", "3M"}});
    await_status("  y ");
    terminal_type(&terminal, "]]]]]]]]");
    await_status("bandwidth 3.0 Mbit/s (the most allowed)");
    terminal_type(&terminal, "[");
    await_status("bandwidth 2.0 Mbit/s");
    terminal_close(&terminal);
}

/* 10,000 bytes take a second at 80 kbit/s. */
START_TEST(no_bandwidth_key_lets_a_frame_out_early)
{
    RateControl rate_control = {.pacer = pacer_new(60), .ceiling = 80e3};
    rate_control.pacer.limit = rate_control.ceiling / 8;
    pacer_send(&rate_control.pacer, 100, 100, 10000);
    rate_control_step_limit(&rate_control, -1);
    for (int i = 0; i < 20; i++)
        ck_assert_double_eq(rate_control_step_limit(&rate_control, 1), 80e3);
    ck_assert_double_ge(pacer_due(&rate_control.pacer, 100), 101);
}

START_TEST(the_help_lists_only_keys_that_work)
{
    bool is_kiosk = _i;
    terminal_start(&terminal, (TerminalSetup){.arguments = {is_kiosk ? "--kiosk" : NULL}});
    terminal_type(&terminal, "?");
    TERMINAL_AWAIT(&terminal, emulator_shows_text(&terminal.screen, "measure from, to") &&
                                  terminal_stays_idle(&terminal));
    ck_assert(emulator_shows_text(&terminal.screen, "bandwidth"));
    ck_assert(emulator_shows_text(&terminal.screen, "screenshot") != is_kiosk);
    ck_assert(emulator_shows_text(&terminal.screen, "suspend") != is_kiosk);
    ck_assert(!emulator_shows_text(&terminal.screen, "next model"));
    terminal_close(&terminal);
}

static long peak_kib(void)
{
    char path[64], line[256];
    snprintf(path, sizeof path, "/proc/%d/status", terminal.program);
    FILE *status = fopen(path, "re");
    ck_assert_ptr_nonnull(status);
    long kib = 0;
    while (fgets(line, sizeof line, status))
        if (strncmp(line, "VmHWM:", 6) == 0)
            kib = strtol(line + 6, NULL, 10);
    fclose(status);
    ck_assert_int_gt(kib, 0);
    return kib;
}

/* Reports a size without resizing the emulator, which would itself take gigabytes. */
static void report_size(struct winsize size)
{
    ck_assert_int_eq(ioctl(terminal.master_fd, TIOCSWINSZ, &size), 0);
}

/* As the program starts, and while it runs. Only ASCII and blocks need buffers of their own. */
START_TEST(a_huge_window_takes_little_memory)
{
    terminal_start(&terminal, (TerminalSetup){.arguments = {"--kiosk", "--glyphs", "ascii"},
                                              .columns = KIOSK_MAX_COLUMNS,
                                              .rows = KIOSK_MAX_ROWS});
    if (_i == 1)
        await_status("  y ");
    report_size((struct winsize){.ws_row = HUGE_SIDE, .ws_col = HUGE_SIDE});
    await_status("  y ");
    if (!SUITE_IS_SANITIZED) { /* which is slow, and has memory of its own */
        terminal_type(&terminal, "gg");
        await_status("glyphs blocks");
        TERMINAL_AWAIT(&terminal, terminal_stays_idle(&terminal));
        ck_assert_int_lt(peak_kib(), MAX_KIB);
    }
    terminal_close(&terminal);
}

START_TEST(a_huge_image_gives_way_to_characters)
{
    terminal_start(&terminal, (TerminalSetup){.arguments = {"--kiosk", "--graphics", "kitty"},
                                              .answers = ANSWERS_MODERN});
    TERMINAL_AWAIT(&terminal, terminal.responder.kitty_images > 0);
    report_size((struct winsize){24, 80, 80 * 100, 24 * 200});
    TERMINAL_AWAIT(&terminal,
                   emulator_cell(&terminal.screen, 0, 22).background != CELL_COLOR_DEFAULT);
    ck_assert(SUITE_IS_SANITIZED || peak_kib() < MAX_KIB);
    terminal_close(&terminal);
}

/* ICH or DCH. */
static bool shifts_cells(const Buffer *output)
{
    bool is_in_sequence = false;
    for (size_t i = 1; i < output->length; i++) {
        char byte = (char)output->bytes[i];
        if (is_in_sequence && (byte == '@' || byte == 'P'))
            return true;
        is_in_sequence = (output->bytes[i - 1] == '\033' && byte == '[') ||
                         (is_in_sequence && byte >= '0' && byte <= '9');
    }
    return false;
}

/* A shift would push cells into the part of the window that is not ours. */
START_TEST(rows_are_shifted_only_if_they_span_the_window)
{
    Buffer output = {0};
    terminal_start(&terminal, (TerminalSetup){.arguments = {"--kiosk", "--bandwidth", "300k", "-e",
                                                            "position 0 0 0; yaw 6 over 0.7"},
                                              .answers = ANSWERS_MODERN,
                                              .columns = KIOSK_MAX_COLUMNS + _i,
                                              .rows = 12,
                                              .transcript = &output});
    await_status("heading 6");
    ck_assert(shifts_cells(&output) == (_i == 0));
    terminal_close(&terminal);
    buffer_free(&output);
}

void test_suite(TCase *tests)
{
    tcase_add_test(tests, the_bandwidth_keys_stop_at_the_option);
    tcase_add_test(tests, no_bandwidth_key_lets_a_frame_out_early);
    tcase_add_loop_test(tests, the_help_lists_only_keys_that_work, 0, 2);
    tcase_add_loop_test(tests, a_huge_window_takes_little_memory, 0, 2);
    tcase_add_test(tests, a_huge_image_gives_way_to_characters);
    tcase_add_loop_test(tests, rows_are_shifted_only_if_they_span_the_window, 0, 2);
}
