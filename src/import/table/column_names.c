#include "import/table/column_names.h"

#include <string.h>

enum { NAME_SIZE = 48 };

/* In lower case, without punctuation or unit, and between spaces. */
typedef struct {
    char text[NAME_SIZE];
} Name;

#define LONGITUDES " longitude lon long lng "
#define LATITUDES " latitude lat "

/* Of two names in a header, the earlier in its list wins. */
static const char *const ROLE_NAMES[COLUMN_ROLES] = {
    " x xm xmm xcm xft px posx xpos positionx pointx coordx xcoord xcoordinate points0 tx e east "
    "easting" LONGITUDES,
    " y ym ymm ycm yft py posy ypos positiony pointy coordy ycoord ycoordinate points1 ty n north "
    "northing" LATITUDES,
    (" z zm zmm zcm zft pz posz zpos positionz pointz coordz zcoord zcoordinate points2 tz h "
     "height "
     "elev elevation ele alt altitude "),
    " r rf red colorr colourr colorred diffusered rgb0 ",
    " g gf green colorg colourg colorgreen diffusegreen rgb1 ",
    " b bf blue colorb colourb colorblue diffuseblue rgb2 ",
};

static const char KEY_NAMES[] =
    " id idx index unnamed0 no nr num number row point pt pointid pointno pointnumber node nodeid "
    "fid objectid frame step seq t ts time times timems timestamp stamp gpstime sec secs seconds ";

static bool opens_unit(char c)
{
    return c == '(' || c == '[';
}

static Name name_of(const RowCell *cell)
{
    Name name = {" "};
    size_t length = 1;
    for (const char *at = cell->start; at < cell->end && !opens_unit(*at) && length < NAME_SIZE - 2;
         at++) {
        if (*at >= 'A' && *at <= 'Z')
            name.text[length++] = (char)(*at - 'A' + 'a');
        else if ((*at >= 'a' && *at <= 'z') || (*at >= '0' && *at <= '9'))
            name.text[length++] = *at;
    }
    name.text[length] = ' ';
    return name;
}

/* Where spaces separate the names, some words name no column: "columns: x y and z (m)". */
static int list_names(const Row *header, Name names[ROW_MAX_CELLS], RowCell titles[ROW_MAX_CELLS])
{
    int count = 0;
    for (const RowCell *cell = header->cells; cell < header->cells + header->count; cell++) {
        bool is_label = cell->end > cell->start && strchr(":=", cell->end[-1]) &&
                        !strchr(":=", header->cells[header->count - 1].end[-1]);
        if (is_label) {
            count = 0;
        } else if (!opens_unit(*cell->start) && !row_cell_is_one_of(cell, " and ")) {
            titles[count] = *cell;
            names[count++] = name_of(cell);
        }
    }
    return count;
}

/* The column whose name comes first in the list, or -1. */
static int find_column(const Name *names, int count, const char *list)
{
    int column = -1;
    const char *best = NULL;
    for (int i = 0; i < count; i++) {
        const char *found = strstr(list, names[i].text);
        if (found && (!best || found < best)) {
            best = found;
            column = i;
        }
    }
    return column;
}

/* Whether the names differ only in one letter, which is x, y and z in turn. */
static bool name_a_vector(const Name three[3])
{
    size_t at = 0;
    while (three[0].text[at] && three[0].text[at] == three[1].text[at])
        at++;
    for (int axis = 0; axis < 3; axis++) {
        Name expected = three[0];
        expected.text[at] = "xyz"[axis];
        if (strcmp(expected.text, three[axis].text) != 0)
            return false;
    }
    return true;
}

/* The first column of a vector such as pose.position.x, or -1. One that is not called a position
 * counts only if no three columns before it could be the position. */
static int find_position_vector(const Name *names, int count)
{
    int found = -1;
    for (int i = 0; i + 3 <= count; i++) {
        const char *name = names[i].text;
        if (!name_a_vector(names + i))
            continue;
        if (strstr(name, "position") || strstr(name, "translation") || strstr(name, "coord"))
            return i;
        if (i < 3)
            found = i;
    }
    return found;
}

ColumnNames column_names_read(const Row *header)
{
    Name names[ROW_MAX_CELLS];
    ColumnNames found = {0};
    found.count = list_names(header, names, found.titles);
    int *at = found.at;
    for (int role = 0; role < COLUMN_ROLES; role++)
        at[role] = find_column(names, found.count, ROLE_NAMES[role]);
    bool lacks_xy = at[COLUMN_X] < 0 || at[COLUMN_Y] < 0;
    int vector = lacks_xy && header->numbers == 0 ? find_position_vector(names, found.count) : -1;
    for (int role = COLUMN_X; vector >= 0 && role <= COLUMN_Z; role++)
        at[role] = vector + role;
    found.has_xy = at[COLUMN_X] >= 0 && at[COLUMN_Y] >= 0;
    found.has_xyz = found.has_xy && at[COLUMN_Z] >= 0;
    found.has_colors = at[COLUMN_RED] >= 0 && at[COLUMN_GREEN] >= 0 && at[COLUMN_BLUE] >= 0;
    found.is_in_degrees = found.has_xy && strstr(LONGITUDES, names[at[COLUMN_X]].text) &&
                          strstr(LATITUDES, names[at[COLUMN_Y]].text);
    for (int i = 0; i < found.count; i++)
        if (strstr(KEY_NAMES, names[i].text) || (i == 0 && header->missing & 1))
            found.keys |= (uint64_t)1 << i;
    return found;
}

void column_names_add_index(ColumnNames *names)
{
    memmove(names->titles + 1, names->titles, (ROW_MAX_CELLS - 1) * sizeof *names->titles);
    names->titles[0] = (RowCell){0};
    names->count++;
    names->keys = names->keys << 1 | 1;
    for (int role = 0; role < COLUMN_ROLES; role++)
        names->at[role] += names->at[role] >= 0;
}
