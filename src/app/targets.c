#include "app/targets.h"

#include "base/output.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* A part of a longer text. */
typedef struct {
    const char *text;
    size_t length;
} Piece;

static Piece whole(const char *text)
{
    return (Piece){text, strlen(text)};
}

/* Leading dots start no extension, so a name never becomes empty or "..". */
static Piece without_extension(Piece name)
{
    for (size_t dot = name.length; dot-- > strspn(name.text, ".");)
        if (name.text[dot] == '.')
            return (Piece){name.text, dot};
    return name;
}

/* Other dots stay, so that part.v1.stl and part.v2.stl.gz are told apart. */
static Piece name_of(const Options *options, const char *source)
{
    if (!source)
        return whole(BUILTIN_NAMES[options->lineup.scene]);
    if (strcmp(source, "-") == 0)
        return whole("stdin");
    const char *slash = strrchr(source, '/');
    Piece name = without_extension(whole(slash ? slash + 1 : source));
    return strcasecmp(name.text + name.length, ".gz") == 0 ? without_extension(name) : name;
}

static bool skip(const char **text, const char *field)
{
    const char *rest = text_after(*text, field);
    if (rest)
        *text = rest;
    return rest != NULL;
}

/* In one pass, so that braces in a model's name stay text. */
static bool expand(Target *target, const Options *options, const char *source, Piece frame,
                   Error *error)
{
    size_t length = 0;
    for (const char *next = options->delivery.output ? options->delivery.output : "-"; *next;) {
        Piece piece = frame;
        if (skip(&next, DELIVERY_NAME))
            piece = name_of(options, source);
        else if (!skip(&next, DELIVERY_FRAME))
            piece = (Piece){next++, 1};
        if (length + piece.length >= sizeof target->path)
            return error_set(error, "--output: the file name is too long");
        memcpy(target->path + length, piece.text, piece.length);
        length += piece.length;
    }
    target->path[length] = '\0';
    return true;
}

bool targets_prepare(Target *target, const Options *options, const char *source, const char *frame,
                     Error *error)
{
    bool is_pattern = delivery_has_field(&options->delivery, DELIVERY_NAME) ||
                      delivery_has_field(&options->delivery, DELIVERY_FRAME);
    return expand(target, options, source, whole(frame), error) &&
           (!is_pattern || output_make_folders(target->path, error));
}

/* A file that the run reads or writes, under a key that is equal only for the same file. */
typedef struct {
    char *key;
    const char *source;
    bool is_output;
} Claim;

typedef struct {
    Claim *items;
    size_t count;
} Claims;

/* A file that exists goes by its inode, which sees through links and other spellings. */
static bool claim(Claims *claims, const char *path, const char *source, bool is_output,
                  Error *error)
{
    char key[PATH_MAX + 1];
    struct stat file;
    bool exists = stat(path, &file) == 0;
    if (exists ? !S_ISREG(file.st_mode) : !is_output)
        return true;
    if (exists)
        snprintf(key, sizeof key, "%llx:%llx", (unsigned long long)file.st_dev,
                 (unsigned long long)file.st_ino);
    else
        snprintf(key, sizeof key, "=%s", path);
    char *copy = strdup(key);
    claims->items[claims->count] = (Claim){copy, source, is_output};
    claims->count += copy != NULL;
    return copy || error_out_of_memory(error);
}

static bool claim_output(Claims *claims, const Options *options, const char *source, Piece frame,
                         Error *error)
{
    Target target;
    return expand(&target, options, source, frame, error) &&
           claim(claims, target.path, source, true, error);
}

static bool refuse_input(const char *path, Error *error)
{
    return error_set(error, "--output would replace the input '%.200s'; choose another name", path);
}

/* The frames are not counted yet, so each number in the input's path is tried as one. */
static bool check_numbered(const Options *options, const char *source, const char *input,
                           Error *error)
{
    static const char DIGITS[] = "0123456789";
    struct stat ours, theirs;
    if (!delivery_has_field(&options->delivery, DELIVERY_FRAME) || stat(input, &theirs) != 0)
        return true;
    for (const char *next = input; (next = strpbrk(next, DIGITS));) {
        Piece number = {next, strspn(next, DIGITS)};
        Target target;
        if (!expand(&target, options, source, number, error))
            return false;
        if (stat(target.path, &ours) == 0 && ours.st_dev == theirs.st_dev &&
            ours.st_ino == theirs.st_ino)
            return refuse_input(input, error);
        next += number.length;
    }
    return true;
}

static bool claim_input(Claims *claims, const Options *options, const char *source,
                        const char *input, Error *error)
{
    return strcmp(input, "-") == 0 || (check_numbered(options, source, input, error) &&
                                       claim(claims, input, input, false, error));
}

static bool claim_all(Claims *claims, const Options *options, Error *error)
{
    const Lineup *lineup = &options->lineup;
    const FlightOptions *flight = &options->flight;
    const char *first = lineup->model_count > 0 ? lineup->models[0] : NULL;
    Piece frame = whole(DELIVERY_FRAME);
    bool ok = claim_output(claims, options, first, frame, error);
    for (size_t i = 0; ok && i < lineup->model_count; i++) {
        const char *model = lineup->models[i];
        ok = claim_input(claims, options, lineup->together ? first : model, model, error) &&
             (i == 0 || lineup->together || claim_output(claims, options, model, frame, error));
    }
    for (size_t i = 0; ok && i < flight->script_count; i++)
        ok = !flight->scripts[i].is_file ||
             claim_input(claims, options, first, flight->scripts[i].argument, error);
    return ok;
}

/* Of one file's claims, the inputs come first. */
static int compare_claims(const void *left, const void *right)
{
    const Claim *a = left, *b = right;
    int order = strcmp(a->key, b->key);
    return order != 0 ? order : a->is_output - b->is_output;
}

static bool check_claims(Claims *claims, Error *error)
{
    qsort(claims->items, claims->count, sizeof(Claim), compare_claims);
    for (size_t i = 1; i < claims->count; i++) {
        const Claim *a = &claims->items[i - 1], *b = &claims->items[i];
        if (!b->is_output || strcmp(a->key, b->key) != 0)
            continue;
        if (!a->is_output)
            return refuse_input(a->source, error);
        return error_set(error,
                         "'%.200s' and '%.200s' would share an output; export them in separate "
                         "runs, to different names",
                         a->source, b->source);
    }
    return true;
}

bool targets_check(const Options *options, Error *error)
{
    if (!delivery_names_file(&options->delivery))
        return true;
    Claims claims = {
        calloc(1 + 2 * options->lineup.model_count + options->flight.script_count, sizeof(Claim)),
        0};
    if (!claims.items)
        return error_out_of_memory(error);
    bool ok = claim_all(&claims, options, error) && check_claims(&claims, error);
    for (size_t i = 0; i < claims.count; i++)
        free(claims.items[i].key);
    free(claims.items);
    return ok;
}
