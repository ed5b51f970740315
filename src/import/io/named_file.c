#include "import/io/named_file.h"

#include "base/array.h"
#include "base/input.h"

#include <ctype.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* How many of the last parts of a name are tried, once the whole has failed. */
enum { MAX_TAIL_PARTS = 4 };

/* Corrects the letter case of `part`, the last of `path`. Of several spellings the first in byte
 * order wins, so that the order on disk does not matter. */
static bool correct_case(char *path, char *part)
{
    struct stat status;
    if (stat(path, &status) == 0)
        return true;
    char first = *part;
    *part = '\0';
    DIR *folder = opendir(*path ? path : ".");
    *part = first;
    if (!folder)
        return false;
    bool is_found = false;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcasecmp(entry->d_name, part) == 0 &&
            (!is_found || strcmp(entry->d_name, part) < 0)) {
            memcpy(part, entry->d_name, strlen(part) + 1);
            is_found = true;
        }
    }
    closedir(folder);
    return is_found;
}

static bool look_in(const char *beside, const char *folder, const char *name, char path[PATH_MAX])
{
    const char *slash = strrchr(beside, '/');
    int known = slash && *name != '/' ? (int)(slash + 1 - beside) : 0;
    if (snprintf(path, PATH_MAX, "%.*s%s%s", known, beside, folder, name) >= PATH_MAX)
        return false;
    if (input_is_regular_file(path))
        return true;
    for (char *part = path + known; *(part += strspn(part, "/"));) {
        char *end = part + strcspn(part, "/"), after = *end;
        *end = '\0';
        if (!correct_case(path, part))
            return false;
        *end = after;
        part = end;
    }
    return input_is_regular_file(path);
}

bool named_file_find(const char *beside, const char *name, char path[PATH_MAX])
{
    static const char *const FOLDERS[] = {"textures/", "../textures/"};
    char whole[PATH_MAX];
    if (snprintf(whole, sizeof whole, "%s", name) >= (int)sizeof whole)
        return false;
    for (char *at = whole; (at = strchr(at, '\\'));)
        *at = '/';
    if (look_in(beside, "", whole, path))
        return true;
    const char *tails[MAX_TAIL_PARTS] = {whole};
    int count = 0;
    for (size_t i = strlen(whole); i > 0 && count < MAX_TAIL_PARTS; i--)
        if (whole[i - 1] == '/' && whole[i] != '/')
            tails[count++] = whole + i;
    while (count > 0)
        if (look_in(beside, "", tails[--count], path))
            return true;
    for (size_t i = 0; i < ARRAY_LENGTH(FOLDERS); i++)
        if (look_in(beside, FOLDERS[i], tails[0], path))
            return true;
    return false;
}

void named_file_visit(const NamedFileVisitor *visitor, const char *beside, const char *name)
{
    char path[PATH_MAX];
    if (named_file_find(beside, name, path))
        visitor->visit(visitor->context, path);
}

/* The byte that "%41" or a plain character stands for. Moves `*at` past it. */
static char take_unescaped(const char **at)
{
    const char *text = *at;
    bool is_escape =
        text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
    *at += is_escape ? 3 : 1;
    if (!is_escape)
        return text[0];
    return (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
}

size_t named_file_unescape(const char *uri, char *bytes)
{
    size_t count = 0;
    while (*uri)
        bytes[count++] = take_unescaped(&uri);
    return count;
}

bool named_file_find_uri(const char *beside, const char *uri, char path[PATH_MAX])
{
    char name[PATH_MAX];
    if (strlen(uri) >= sizeof name)
        return false;
    name[named_file_unescape(uri, name)] = '\0';
    /* Some writers do not escape a percent sign. */
    return named_file_find(beside, name, path) ||
           (strcmp(name, uri) != 0 && named_file_find(beside, uri, path));
}

void named_file_visit_uri(const NamedFileVisitor *visitor, const char *beside, const char *uri)
{
    char path[PATH_MAX];
    if (named_file_find_uri(beside, uri, path))
        visitor->visit(visitor->context, path);
}
