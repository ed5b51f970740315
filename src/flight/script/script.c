#include "flight/script/script.h"

#include "base/array.h"
#include "base/text.h"
#include "flight/script/show_syntax.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool read_seconds(Lexer *lexer, const char *keyword, Command *command, Error *error)
{
    return lexer_read_between(lexer, keyword, 0, SCRIPT_MAX_SECONDS, &command->seconds, error);
}

static bool read_vector(Lexer *lexer, const char *keyword, Vec3 *vector, Error *error)
{
    if (lexer_read_number(lexer, keyword, &vector->x, error) &&
        lexer_read_number(lexer, keyword, &vector->y, error) &&
        lexer_read_number(lexer, keyword, &vector->z, error))
        return true;
    if (strchr(lexer->word, ','))
        error_set(error,
                  "%s: '%.60s' is not a number (separate numbers with spaces, and write "
                  "decimals with a point, as in 1.5 2 3)",
                  keyword, lexer->word);
    return false;
}

static bool read_point(Lexer *lexer, const char *keyword, Command *command, Error *error)
{
    return read_vector(lexer, keyword, &command->point, error);
}

static bool read_pose(Lexer *lexer, const char *keyword, Command *command, Error *error)
{
    Pose *pose = &command->pose;
    if (!read_vector(lexer, keyword, &pose->position, error))
        return false;
    command->pose_has_target = lexer_accept(lexer, "at");
    if (command->pose_has_target)
        return read_vector(lexer, keyword, &pose->look, error) &&
               (vec3_distance(pose->position, pose->look) > 0 ||
                error_set(error, "%s: it cannot look at its own position", keyword));
    if (!read_vector(lexer, keyword, &pose->look, error) ||
        !read_vector(lexer, keyword, &pose->up, error))
        return false;
    if (lexer_accept(lexer, "distance") &&
        !lexer_read_between(lexer, keyword, 1e-12, 1e12, &command->pose_distance, error))
        return false;
    return vec3_length(vec3_cross(vec3_normalize(pose->look), vec3_normalize(pose->up))) > 1e-6 ||
           error_set(error, "%s: look and up must not be zero or parallel", keyword);
}

static bool read_camera(Lexer *lexer, const char *keyword, Command *command, Error *error)
{
    int type = 0;
    bool ok = lexer_read_name(lexer, keyword, CAMERA_TYPE_NAMES, CAMERA_TYPE_COUNT, &type, error);
    command->camera = (CameraType)type;
    return ok;
}

static bool read_view(Lexer *lexer, const char *keyword, Command *command, Error *error)
{
    if (lexer_accept(lexer, "camera")) {
        command->kind = COMMAND_VIEW_CAMERA;
        return show_syntax_read_image(lexer, "view camera", command, error);
    }
    int view = 0;
    bool ok = lexer_read_name(lexer, keyword, VIEW_NAMES, VIEW_COUNT, &view, error);
    command->view = (View)view;
    return ok;
}

static bool read_fov(Lexer *lexer, const char *keyword, Command *command, Error *error)
{
    double degrees = 0;
    if (!lexer_read_between(lexer, keyword, SCRIPT_MIN_FOV_DEGREES, SCRIPT_MAX_FOV_DEGREES,
                            &degrees, error))
        return false;
    command->fov = angle_from_degrees(degrees);
    return true;
}

static const char *const STATES[] = {"on", "off"};

static bool read_on_or_off(Lexer *lexer, const char *keyword, bool *is_on, Error *error)
{
    int state = 0;
    bool ok = lexer_read_name(lexer, keyword, STATES, ARRAY_LENGTH(STATES), &state, error);
    *is_on = state == 0;
    return ok;
}

static bool read_solid(Lexer *lexer, const char *keyword, Command *command, Error *error)
{
    return read_on_or_off(lexer, keyword, &command->collides, error);
}

static bool read_switch(Lexer *lexer, const char *keyword, Command *command, Error *error)
{
    return read_on_or_off(lexer, keyword, &command->is_on, error);
}

static bool read_speed(Lexer *lexer, const char *keyword, Command *command, Error *error)
{
    return lexer_read_between(lexer, keyword, 0, SCRIPT_MAX_NUMBER, &command->speed, error);
}

static bool read_nothing(Lexer *lexer, const char *keyword, Command *command, Error *error)
{
    (void)lexer, (void)keyword, (void)command, (void)error;
    return true;
}

#define CHOICES(names) names, ARRAY_LENGTH(names)

/* Every command but the camera's moves. */
static const struct {
    ScriptSyntax syntax;
    bool (*read_arguments)(Lexer *, const char *keyword, Command *, Error *);
    CommandKind kind;
    bool takes_over;
} KEYWORDS[] = {
    {{"camera", "TYPE", CHOICES(CAMERA_TYPE_NAMES)}, read_camera, COMMAND_CAMERA, false},
    {{"position", "X Y Z [over T]", NULL, 0}, read_point, COMMAND_POSITION, true},
    {{"look-at", "X Y Z [over T]", NULL, 0}, read_point, COMMAND_LOOK_AT, true},
    {{"fov", "DEGREES [over T]", NULL, 0}, read_fov, COMMAND_FOV, true},
    {{"pose", "X Y Z at X Y Z [over T]", NULL, 0}, read_pose, COMMAND_POSE, true},
    {{"view", "NAME [over T]", CHOICES(VIEW_NAMES)}, read_view, COMMAND_VIEW, true},
    {{"wait", "SECONDS", NULL, 0}, read_seconds, COMMAND_WAIT, false},
    {{"solid", "on|off", CHOICES(STATES)}, read_solid, COMMAND_SOLID, false},
    {{"speed", "N", NULL, 0}, read_speed, COMMAND_SPEED, false},
    {{"chase", "on|off", CHOICES(STATES)}, read_switch, COMMAND_CHASE, false},
    {{"rings", "on|off", CHOICES(STATES)}, read_switch, COMMAND_RINGS, false},
    {{"tour", "", NULL, 0}, read_nothing, COMMAND_TOUR, false},
    {{"scene", "NAME", CHOICES(BUILTIN_NAMES)}, show_syntax_read_scene, COMMAND_SCENE, false},
    {{"open", "FILE", NULL, 0}, show_syntax_read_open, COMMAND_OPEN, false},
    {{"model", "FILE [as NAME] [at X Y Z] [turn A] [size S]", NULL, 0},
     show_syntax_read_model,
     COMMAND_MODEL,
     false},
    {{"move", "NAME [at X Y Z] [turn A] [size S] [over T]", NULL, 0},
     show_syntax_read_move,
     COMMAND_MOVE_MODEL,
     true},
    {{"set", "OPTION VALUE [over T]", NULL, 0}, show_syntax_read_set, COMMAND_SET, true},
    {{"caption", "\"TEXT\"", NULL, 0}, show_syntax_read_caption, COMMAND_CAPTION, false},
};

ScriptSyntax script_syntax(size_t index)
{
    if (index < ARRAY_LENGTH(KEYWORDS))
        return KEYWORDS[index].syntax;
    index -= ARRAY_LENGTH(KEYWORDS);
    if (index >= MOVE_COUNT)
        return (ScriptSyntax){0};
    return (ScriptSyntax){.keyword = MOVE_NAMES[index],
                          .usage =
                              move_is_turn((Move)index) ? "DEGREES [over T]" : "DISTANCE [over T]"};
}

static int current_move(const Lexer *lexer)
{
    return text_find_name(lexer->word, MOVE_NAMES, MOVE_COUNT);
}

/* [over SECONDS] */
static bool read_duration(Lexer *lexer, Command *command, Error *error)
{
    return !lexer_word_is(lexer, "over") ||
           (read_seconds(lexer, "over", command, error) && lexer_read_word(lexer, error));
}

/* MOVE N [MOVE N]... [over SECONDS] */
static bool read_moves(Lexer *lexer, Command *command, Error *error)
{
    command->kind = COMMAND_MOVE;
    command->motion = (Motion){{0}};
    bool seen[MOVE_COUNT] = {false};
    for (int move = current_move(lexer); move >= 0; move = current_move(lexer)) {
        if (seen[move])
            return error_set(error,
                             "%s comes twice in one command; put ';' between moves that "
                             "follow each other",
                             MOVE_NAMES[move]);
        seen[move] = true;
        double amount = 0;
        if (!lexer_read_number(lexer, MOVE_NAMES[move], &amount, error) ||
            !lexer_read_word(lexer, error))
            return false;
        command->motion.amounts[move] =
            move_is_turn((Move)move) ? angle_from_degrees(amount) : amount;
    }
    return read_duration(lexer, command, error);
}

/* These are commands of their own, and `set scene hills` is `scene hills`. */
static void skip_needless_set(Lexer *lexer)
{
    static const char *const NAMES[] = {"scene", "camera", "chase", "rings", "fov", "speed"};
    for (size_t i = 0; i < ARRAY_LENGTH(NAMES) && lexer_word_is(lexer, "set"); i++)
        lexer_accept(lexer, NAMES[i]);
}

/* Starts at the command's first word, and stops at the word after its last. */
static bool read_command(Lexer *lexer, Command *command, Error *error)
{
    if (current_move(lexer) >= 0)
        return read_moves(lexer, command, error);
    skip_needless_set(lexer);
    for (size_t i = 0; i < ARRAY_LENGTH(KEYWORDS); i++) {
        if (lexer_word_is(lexer, KEYWORDS[i].syntax.keyword)) {
            command->kind = KEYWORDS[i].kind;
            if (!KEYWORDS[i].read_arguments(lexer, KEYWORDS[i].syntax.keyword, command, error) ||
                !lexer_read_word(lexer, error))
                return false;
            if (KEYWORDS[i].takes_over)
                return read_duration(lexer, command, error);
            return !lexer_word_is(lexer, "over") ||
                   error_set(error, "%s does not take 'over'", KEYWORDS[i].syntax.keyword);
        }
    }
    return error_set(error, "unknown command '%s'; --help lists the commands", lexer->word);
}

/* [&] */
static bool read_alongside(Lexer *lexer, Command *command, Error *error)
{
    if (!lexer_word_is(lexer, "&"))
        return true;
    if (command->kind == COMMAND_TOUR)
        return error_set(error, "a tour cannot run alongside; put & on the commands before it");
    command->is_alongside = command->seconds > 0;
    return lexer_read_word(lexer, error);
}

static bool read_version(Lexer *lexer, Error *error)
{
    double version = 0;
    if (!lexer_read_number(lexer, "termflight", &version, error))
        return false;
    if (version != SCRIPT_VERSION)
        return error_set(error, "the script is in format %s; this termflight reads format %d",
                         lexer->word, SCRIPT_VERSION);
    return lexer_read_word(lexer, error);
}

static bool append(Script *script, const Command *command, Error *error)
{
    if (script->count == SCRIPT_MAX_COMMANDS)
        return error_set(error, "the flight has more than %d commands", SCRIPT_MAX_COMMANDS);
    if (script->seconds + command->seconds > SCRIPT_MAX_SECONDS)
        return error_set(error, "the flight lasts more than %d seconds", SCRIPT_MAX_SECONDS);
    if (!ARRAY_RESERVE(script->commands, script->capacity, script->count + 1))
        return error_out_of_memory(error);
    script->commands[script->count++] = *command;
    script->seconds += command_wait(command);
    return true;
}

/* A command, the format version, or nothing. */
static bool read_statement(Lexer *lexer, Script *script, Error *error)
{
    size_t texts = script->text_count;
    if (!lexer_read_word(lexer, error))
        return false;
    if (lexer_word_is(lexer, "termflight")) {
        if (!read_version(lexer, error))
            return false;
    } else if (lexer->word[0]) {
        Command command = {.place = lexer->place};
        if (!read_command(lexer, &command, error) || !read_alongside(lexer, &command, error) ||
            !append(script, &command, error))
            return false;
    }
    return !lexer->word[0] ||
           error_set(error, "unexpected '%s'; commands end at a newline or ';'%s", lexer->word,
                     script->text_count > texts ? ", and text with spaces needs quotes" : "");
}

bool script_parse(Script *script, const char *name, const char *text, size_t length, Error *error)
{
    Lexer lexer = {.next = text, .end = text + length, .place = {name, 1}, .script = script};
    while (lexer.next < lexer.end) {
        if (!read_statement(&lexer, script, error))
            return script_locate_error(lexer.place, error);
        lexer_skip_command_end(&lexer);
    }
    return true;
}

void script_free(Script *script)
{
    for (size_t i = 0; i < script->text_count; i++)
        free(script->texts[i]);
    free(script->texts);
    free(script->commands);
    *script = (Script){0};
}

bool assignment_is_default(const Assignment *set)
{
    return strcasecmp(set->value, "default") == 0;
}

bool script_adds_models(const Script *script)
{
    for (size_t i = 0; i < script->count; i++)
        if (script->commands[i].kind == COMMAND_MODEL)
            return true;
    return false;
}

bool script_locate_error(ScriptPlace place, Error *error)
{
    error_prefix(error, ":%zu: ", place.line);
    return error_prefix(error, "%s", place.name);
}
