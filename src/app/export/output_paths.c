#include "app/export/output_paths.h"

#include "base/output.h"
#include "base/path.h"
#include "base/text.h"

#include <ctype.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* A part of a longer text. */
typedef struct {
    const char *text;
    size_t length;
} Slice;

static Slice slice_of(const char *text)
{
    return (Slice){text, strlen(text)};
}

/* Leading dots start no extension, so a name never becomes empty or "..". */
static Slice without_extension(Slice name)
{
    for (size_t dot = name.length; dot-- > strspn(name.text, ".");)
        if (name.text[dot] == '.')
            return (Slice){name.text, dot};
    return name;
}

/* A model's path as a relative one that leads only downward, without its extension. Other dots
 * stay, so that part.v1.stl and part.v2.stl.gz are told apart. */
static void write_stem(char stem[PATH_MAX], const Options *options, size_t model)
{
    const InputOptions *input = &options->input;
    const char *path = input->model_count == 0 ? BUILTIN_NAMES[input->scene] : input->models[model];
    size_t length = 0, name = 0;
    snprintf(stem, PATH_MAX, "model"); /* for a folder such as "." */
    for (const char *part = strcmp(path, "-") == 0 ? "stdin" : path; *part;) {
        size_t size = strcspn(part, "/");
        if ((size > 2 || strspn(part, ".") < size) && length + size + 1 < PATH_MAX) {
            name = length + (length > 0);
            length +=
                (size_t)sprintf(stem + length, "%s%.*s", length > 0 ? "/" : "", (int)size, part);
        }
        part += size + (part[size] == '/');
    }
    Slice kept = without_extension(slice_of(stem + name));
    if (strcasecmp(kept.text + kept.length, ".gz") == 0)
        kept = without_extension(kept);
    stem[name + kept.length] = '\0';
}

static bool skip(const char **text, const char *field)
{
    const char *rest = text_after(*text, field);
    if (rest)
        *text = rest;
    return rest != NULL;
}

/* In one pass, so that braces in a model's name stay text. */
static bool expand(OutputPath *target, const Options *options, size_t model, Slice frame,
                   Error *error)
{
    char stem[PATH_MAX], index[24];
    write_stem(stem, options, model);
    snprintf(index, sizeof index, "%zu", model);
    size_t length = 0;
    for (const char *next = options->output.path ? options->output.path : "-"; *next;) {
        Slice slice = frame;
        if (skip(&next, OUTPUT_FIELD_NAME))
            slice = slice_of(path_file_name(stem));
        else if (skip(&next, OUTPUT_FIELD_PATH))
            slice = slice_of(stem);
        else if (skip(&next, OUTPUT_FIELD_INDEX))
            slice = slice_of(index);
        else if (!skip(&next, OUTPUT_FIELD_FRAME))
            slice = (Slice){next++, 1};
        if (length + slice.length >= sizeof target->path)
            return error_set(error, "--output: the file name is too long");
        memcpy(target->path + length, slice.text, slice.length);
        length += slice.length;
    }
    target->path[length] = '\0';
    return true;
}

bool output_paths_prepare(OutputPath *target, const Options *options, size_t model,
                          const char *frame, Error *error)
{
    bool is_pattern = output_options_names_model(&options->output) ||
                      output_options_has_field(&options->output, OUTPUT_FIELD_FRAME);
    return expand(target, options, model, slice_of(frame), error) &&
           (!is_pattern || output_make_folders(target->path, error));
}

/* Makes `path` name what it will once its missing folders are made: "new/../a.png" is "a.png". */
static void resolve_missing_folders(char *path)
{
    char *end = path;     /* of the result so far */
    char *missing = NULL; /* the result's first folder that does not exist */
    for (const char *part = path; *part;) {
        size_t length = strcspn(part, "/");
        length += part[length] == '/';
        if (missing && text_after(part, "../")) {
            do
                end--;
            while (end > missing && end[-1] != '/');
            missing = end > missing ? missing : NULL;
        } else if (!missing || (*part != '/' && !text_after(part, "./"))) {
            char folder[PATH_MAX];
            memmove(end, part, length);
            snprintf(folder, sizeof folder, "%.*s", (int)(end + length - path), path);
            if (!missing && access(folder, F_OK) != 0)
                missing = end;
            end += length;
        }
        part += length;
    }
    *end = '\0';
}

static bool expand_and_resolve(OutputPath *target, const Options *options, size_t model,
                               Slice frame, Error *error)
{
    *target = (OutputPath){""};
    if (!expand(target, options, model, frame, error))
        return false;
    if (strstr(target->path, "/../"))
        resolve_missing_folders(target->path);
    return true;
}

/* Tries each long enough prefix of `digits` as the frame's number, since --output may have more
 * digits after {frame}. */
static bool add_frame(FileSet *existing, const Options *options, size_t model, const char *digits,
                      Error *error)
{
    const OutputOptions *output = &options->output;
    double number = 0;
    for (size_t length = 1; isdigit((unsigned char)digits[length - 1]); length++) {
        number = 10 * number + (digits[length - 1] - '0');
        if (length < OUTPUT_MIN_FRAME_DIGITS ||
            (output->has_frames && (number < output->first_frame || number > output->last_frame)))
            continue;
        OutputPath target;
        if (!expand_and_resolve(&target, options, model, (Slice){digits, length}, error) ||
            !file_set_add(existing, target.path, error))
            return false;
    }
    return true;
}

/* The frames are not counted yet, so the folder is searched for the files that could be frames. */
static bool add_frames(FileSet *existing, const Options *options, size_t model, Error *error)
{
    OutputPath zero, one;
    if (!expand_and_resolve(&zero, options, model, slice_of("0"), error) ||
        !expand_and_resolve(&one, options, model, slice_of("1"), error))
        return false;
    size_t number = 0; /* where the first {frame} is */
    while (zero.path[number] && zero.path[number] == one.path[number])
        number++;
    if (!zero.path[number])
        return file_set_add(existing, zero.path, error);
    one.path[number] = '\0';
    const char *slash = path_find_last(zero.path, '/', number);
    const char *prefix = one.path + (slash ? slash + 1 - zero.path : 0);
    zero.path[prefix - one.path] = '\0';
    DIR *folder = opendir(slash ? zero.path : ".");
    if (!folder)
        return true;
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(folder));) {
        const char *digits = text_after(entry->d_name, prefix);
        ok = !digits || add_frame(existing, options, model, digits, error);
    }
    closedir(folder);
    return ok;
}

/* Each output is named after one model, or after the built-in scene. */
static size_t count_outputs(const Options *options)
{
    const InputOptions *input = &options->input;
    bool has_stills = input->sequence && !output_options_is_movie(&options->output) &&
                      output_options_names_model(&options->output);
    return has_stills || input_options_is_paged(input) ? input->model_count : 1;
}

bool output_paths_find_existing(const Options *options, FileSet *existing, Error *error)
{
    size_t count = output_options_names_file(&options->output) ? count_outputs(options) : 0;
    bool ok = true;
    for (size_t model = 0; ok && model < count; model++) {
        OutputPath target;
        ok = output_options_has_field(&options->output, OUTPUT_FIELD_FRAME)
                 ? add_frames(existing, options, model, error)
                 : expand_and_resolve(&target, options, model, slice_of(""), error) &&
                       file_set_add(existing, target.path, error);
    }
    return ok;
}

/* A model's output, under a key that is equal only for the same file. */
typedef struct {
    char *key;
    const char *source;
} OutputKey;

/* A file that exists is identified by its inode, so links and other paths to it match. Any number
 * of models may write to one device or pipe, which gets no key. */
static bool add_key(OutputKey *keys, size_t *count, const Options *options, size_t model,
                    Error *error)
{
    OutputPath target;
    if (!expand_and_resolve(&target, options, model, slice_of(OUTPUT_FIELD_FRAME), error))
        return false;
    char key[PATH_MAX + 1];
    struct stat file;
    if (stat(target.path, &file) != 0)
        snprintf(key, sizeof key, "=%s", target.path);
    else if (S_ISREG(file.st_mode))
        snprintf(key, sizeof key, "%llx:%llx", (unsigned long long)file.st_dev,
                 (unsigned long long)file.st_ino);
    else
        return true;
    char *copy = strdup(key);
    keys[*count] = (OutputKey){copy, options->input.models[model]};
    *count += copy != NULL;
    return copy || error_out_of_memory(error);
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const OutputKey *)a)->key, ((const OutputKey *)b)->key);
}

static bool check_keys_differ(OutputKey *keys, size_t count, Error *error)
{
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < count; i++)
        if (compare_keys(&keys[i - 1], &keys[i]) == 0)
            return error_set(
                error,
                "'%.200s' and '%.200s' would share an output; put {path} or {index} in its "
                "name",
                keys[i - 1].source, keys[i].source);
    return true;
}

bool output_paths_check(const Options *options, Error *error)
{
    const InputOptions *input = &options->input;
    if (!output_options_names_file(&options->output) || count_outputs(options) < 2 ||
        (input->sequence && output_options_has_field(&options->output, OUTPUT_FIELD_FRAME)))
        return true;
    OutputKey *keys = calloc(input->model_count, sizeof *keys);
    if (!keys)
        return error_out_of_memory(error);
    size_t count = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < input->model_count; i++)
        ok = add_key(keys, &count, options, i, error);
    ok = ok && check_keys_differ(keys, count, error);
    for (size_t i = 0; i < count; i++)
        free(keys[i].key);
    free(keys);
    return ok;
}
