#include "flight/script/show_syntax.h"

#include "base/array.h"
#include "base/path.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* Gives the script a copy of the first `length` bytes of `start`, followed by `rest`. */
static bool keep(Lexer *lexer, const char *start, size_t length, const char *rest,
                 const char **kept, Error *error)
{
    Script *script = lexer->script;
    size_t rest_size = strlen(rest) + 1;
    char *text = ARRAY_RESERVE(script->texts, script->text_capacity, script->text_count + 1)
                     ? malloc(length + rest_size)
                     : NULL;
    if (!text) {
        error_out_of_memory(error);
        return false;
    }
    memcpy(text, start, length);
    memcpy(text + length, rest, rest_size);
    *kept = script->texts[script->text_count++] = text;
    return true;
}

/* A script's "-" is a file like any other. */
static bool keep_path(Lexer *lexer, const char *name, const char **path, Error *error)
{
    const char *script = lexer->place.name, *slash = strrchr(script, '/');
    if (slash && name[0] != '/')
        return keep(lexer, script, (size_t)(slash + 1 - script), name, path, error);
    return keep(lexer, "./", strcmp(name, "-") == 0 ? 2 : 0, name, path, error);
}

static bool read_text(Lexer *lexer, const char *keyword, const char *what, const char **kept,
                      Error *error)
{
    LexerText text;
    return lexer_read_text(lexer, keyword, what, &text, error) &&
           keep(lexer, "", 0, text.bytes, kept, error);
}

static bool read_path(Lexer *lexer, const char *keyword, const char **path, Error *error)
{
    LexerText text;
    return lexer_read_text(lexer, keyword, "the file name", &text, error) &&
           (text.bytes[0] || error_set(error, "%s: the file name is empty", keyword)) &&
           keep_path(lexer, text.bytes, path, error);
}

bool show_syntax_read_scene(Lexer *lexer, const char *keyword, Command *command, Error *error)
{
    int scene = 0;
    bool ok = lexer_read_name(lexer, keyword, BUILTIN_NAMES, BUILTIN_COUNT, &scene, error);
    command->scene = (Builtin)scene;
    return ok;
}

bool show_syntax_read_open(Lexer *lexer, const char *keyword, Command *command, Error *error)
{
    return read_path(lexer, keyword, &command->path, error);
}

bool show_syntax_read_image(Lexer *lexer, const char *keyword, Command *command, Error *error)
{
    return read_text(lexer, keyword, "the image's name or number", &command->image, error);
}

/* X Y Z, of which one may be "ground". */
static bool read_at(Lexer *lexer, ModelPlacing *model, Error *error)
{
    double *coordinates[] = {&model->at.x, &model->at.y, &model->at.z};
    model->has_at = true;
    for (int i = 0; i < 3; i++) {
        if (!model->is_on_ground && lexer_accept(lexer, "ground"))
            model->is_on_ground = true;
        else if (!lexer_read_number(lexer, "at", coordinates[i], error))
            return false;
    }
    return true;
}

static bool read_turn(Lexer *lexer, ModelPlacing *model, Error *error)
{
    model->has_turn = lexer_read_number(lexer, "turn", &model->turn, error);
    model->turn = angle_from_degrees(model->turn);
    return model->has_turn;
}

/* [as NAME] [at X Y Z] [turn A] [size S], in any order, and each at most once. */
static bool read_clauses(Lexer *lexer, ModelPlacing *model, Error *error)
{
    const double LEAST_SIZE = 1e-6;
    for (bool ok = true; ok;) {
        if (!model->name && lexer_accept(lexer, "as"))
            ok = read_text(lexer, "as", "the name", &model->name, error);
        else if (!model->has_at && lexer_accept(lexer, "at"))
            ok = read_at(lexer, model, error);
        else if (!model->has_turn && lexer_accept(lexer, "turn"))
            ok = read_turn(lexer, model, error);
        else if (model->size == 0 && lexer_accept(lexer, "size"))
            ok = lexer_read_between(lexer, "size", LEAST_SIZE, SCRIPT_MAX_NUMBER, &model->size,
                                    error);
        else
            return true;
    }
    return false;
}

/* Without its folder or extension. */
static bool name_after_file(Lexer *lexer, ModelPlacing *model, Error *error)
{
    const char *name = path_file_name(model->path), *dot = strrchr(name, '.');
    return keep(lexer, name, dot ? (size_t)(dot - name) : strlen(name), "", &model->name, error);
}

bool show_syntax_read_model(Lexer *lexer, const char *keyword, Command *command, Error *error)
{
    ModelPlacing *model = &command->model;
    *model = (ModelPlacing){0};
    return read_path(lexer, keyword, &model->path, error) && read_clauses(lexer, model, error) &&
           (model->name || name_after_file(lexer, model, error));
}

bool show_syntax_read_move(Lexer *lexer, const char *keyword, Command *command, Error *error)
{
    ModelPlacing *model = &command->model;
    *model = (ModelPlacing){0};
    return read_text(lexer, keyword, "the model's name", &model->name, error) &&
           read_clauses(lexer, model, error) &&
           (model->has_at || model->has_turn || model->size > 0 ||
            error_set(error, "%s: give the model's name, and then at, turn or size", keyword));
}

bool show_syntax_read_set(Lexer *lexer, const char *keyword, Command *command, Error *error)
{
    Assignment *set = &command->set;
    return read_text(lexer, keyword, "the option", &set->name, error) &&
           read_text(lexer, keyword, "the value", &set->value, error) &&
           keep_path(lexer, set->value, &set->path, error);
}

bool show_syntax_read_caption(Lexer *lexer, const char *keyword, Command *command, Error *error)
{
    LexerText text;
    if (!lexer_read_text(lexer, keyword, "the text", &text, error))
        return false;
    if (!text.is_quoted)
        return error_set(error, "%s: put the text in double quotes", keyword);
    text_make_printable(text.bytes);
    command->caption = NULL;
    return !text.bytes[0] || keep(lexer, "", 0, text.bytes, &command->caption, error);
}
