/* The sequences are from xterm's "Control Sequences" and kitty's keyboard protocol. */
#include "base/array.h"
#include "support/suite.h"
#include "term/decode.h"

static const struct {
    const char *sequence;
    EventType type;
    Key key;
} KEYS[] = {
    {"\033[119u", EVENT_PRESS, 'w'},
    {"\033[119;1:2u", EVENT_REPEAT, 'w'},
    {"\033[119;1:3u", EVENT_RELEASE, 'w'},
    {"\033[1;1:3D", EVENT_RELEASE, INPUT_LEFT},
    {"\033[27u", EVENT_PRESS, INPUT_ESCAPE},
    {"\033[9u", EVENT_PRESS, INPUT_TAB},
    {"\033[Z", EVENT_PRESS, INPUT_TAB},
    {"\033[13u", EVENT_PRESS, INPUT_ENTER},
    {"\033[5~", EVENT_PRESS, INPUT_PAGE_UP},
    {"\033[6;1:2~", EVENT_REPEAT, INPUT_PAGE_DOWN},
    {"\033[O", EVENT_FOCUS_LOST, INPUT_NO_KEY},
    /* Shift, Ctrl, Caps Lock with Num Lock, and the keypad. */
    {"\033[119:87;2u", EVENT_PRESS, 'w'},
    {"\033[47:63;2u", EVENT_PRESS, '?'},
    {"\033[99;5u", EVENT_PRESS, INPUT_CTRL('C')},
    {"\033[119;193u", EVENT_PRESS, 'w'},
    {"\033[122;197u", EVENT_PRESS, INPUT_CTRL('Z')},
    {"\033[119;13:3u", EVENT_RELEASE, 'w'},
    {"\033[57413;129u", EVENT_PRESS, '+'},
    {"\033[57419u", EVENT_PRESS, INPUT_UP},
    /* Russian, French, German and Dvorak. */
    {"\033[1094::119u", EVENT_PRESS, 'w'},
    {"\033[1089::99;5u", EVENT_PRESS, INPUT_CTRL('C')},
    {"\033[122::119u", EVENT_PRESS, 'w'},
    {"\033[122::119;5u", EVENT_PRESS, INPUT_CTRL('Z')},
    {"\033[44:63:109;2u", EVENT_PRESS, '?'},
    {"\033[43::93u", EVENT_PRESS, '+'},
    {"\033[44:60:119;2:3u", EVENT_RELEASE, 'w'},
    /* Shift alone, Super-Q, focus gained, answers and nonsense. */
    {"\033[57441;2u", EVENT_NONE, INPUT_NO_KEY},
    {"\033[113;9u", EVENT_NONE, INPUT_NO_KEY},
    {"\033[I", EVENT_NONE, INPUT_NO_KEY},
    {"\033[?15u", EVENT_NONE, INPUT_NO_KEY},
    {"\033[1114112u", EVENT_NONE, INPUT_NO_KEY},
    {"\033[99999999999999:::::;;;;;1u", EVENT_NONE, INPUT_NO_KEY},
};

START_TEST(sequences_become_key_events)
{
    InputEvent event = decode_sequence(KEYS[_i].sequence, &(Pointer){0});
    ck_assert_int_eq(event.type, KEYS[_i].type);
    ck_assert_int_eq(event.key, KEYS[_i].key);
}
END_TEST

START_TEST(a_click_has_its_cell)
{
    Pointer pointer = {0};
    ck_assert_int_eq(decode_sequence("\033[<0;300;7M", &pointer).type, EVENT_NONE);
    InputEvent click = decode_sequence("\033[<0;300;7m", &pointer);
    ck_assert_int_eq(click.type, EVENT_CLICK);
    ck_assert(click.button == MOUSE_LEFT && click.column == 299 && click.row == 6);
    ck_assert_int_eq(decode_sequence("\033[<0;300;7m", &pointer).type, EVENT_NONE);
}
END_TEST

START_TEST(a_drag_that_comes_back_is_no_click)
{
    Pointer pointer = {0};
    decode_sequence("\033[<6;10;10M", &pointer);
    InputEvent drag = decode_sequence("\033[<38;13;8M", &pointer);
    ck_assert_int_eq(drag.type, EVENT_DRAG);
    ck_assert(drag.button == MOUSE_RIGHT && drag.shift && drag.right == 3 && drag.down == -2);
    ck_assert_int_eq(decode_sequence("\033[<38;10;10M", &pointer).right, -3);
    ck_assert_int_eq(decode_sequence("\033[<6;10;10m", &pointer).type, EVENT_NONE);
    ck_assert_int_eq(decode_sequence("\033[<32;50;10M", &pointer).type, EVENT_NONE);
}
END_TEST

START_TEST(the_wheel_turns_both_ways)
{
    Pointer pointer = {0};
    InputEvent up = decode_sequence("\033[<64;1;1M", &pointer);
    ck_assert(up.type == EVENT_WHEEL && up.down == -1);
    ck_assert_int_eq(decode_sequence("\033[<65;1;1M", &pointer).down, 1);
    ck_assert_int_eq(decode_sequence("\033[<66;1;1M", &pointer).down, 0);
}
END_TEST

void test_suite(TCase *tests)
{
    tcase_add_loop_test(tests, sequences_become_key_events, 0, ARRAY_LENGTH(KEYS));
    tcase_add_test(tests, a_click_has_its_cell);
    tcase_add_test(tests, a_drag_that_comes_back_is_no_click);
    tcase_add_test(tests, the_wheel_turns_both_ways);
}
