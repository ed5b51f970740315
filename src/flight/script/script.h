/* Flight scripts: from text to a list of commands. Parsing needs no world, so a mistake is
 * reported before anything is loaded or drawn. */
#ifndef FLIGHT_SCRIPT_SCRIPT_H
#define FLIGHT_SCRIPT_SCRIPT_H

#include "base/error.h"
#include "flight/camera_commands.h"
#include "flight/script/motion.h"
#include "scenes/builtin.h"

#include <stddef.h>

enum {
    SCRIPT_VERSION = 1,
    SCRIPT_MAX_BYTES = 64 << 20,    /* of one file */
    SCRIPT_MAX_COMMANDS = 1000000,  /* of all scripts together */
    SCRIPT_MAX_SECONDS = 86400,     /* likewise */
    SCRIPT_MAX_NUMBER = 1000000000, /* either side of zero */
    SCRIPT_MAX_TEXT = 1000,         /* bytes of a caption, a value or a file's name */
    SCRIPT_MIN_FOV_DEGREES = 1,
    SCRIPT_MAX_FOV_DEGREES = 179,
};

typedef enum {
    COMMAND_CAMERA,
    COMMAND_POSITION,
    COMMAND_LOOK_AT,
    COMMAND_POSE,
    COMMAND_VIEW,
    COMMAND_VIEW_CAMERA, /* flight_add() makes it a field of view and a pose */
    COMMAND_FOV,
    COMMAND_SOLID,
    COMMAND_SPEED,
    COMMAND_CHASE,
    COMMAND_RINGS,
    COMMAND_WAIT,
    COMMAND_MOVE,
    COMMAND_TOUR,

    /* From here on they change what is shown, and a flight only waits for them. */
    COMMAND_SCENE,
    COMMAND_OPEN,
    COMMAND_MODEL,
    COMMAND_MOVE_MODEL,
    COMMAND_SET,
    COMMAND_CAPTION,
} CommandKind;

/* What `model` or `move` says of a model. */
typedef struct {
    const char *name;
    const char *path; /* NULL for `move` */
    Vec3 at;          /* in model space; a coordinate that was `ground` is 0 */
    double turn;      /* in radians, clockwise from above */
    double size;      /* 0 if not given */
    bool has_at, is_on_ground, has_turn;
} ModelPlacing;

/* What `set` says. Only app/ knows the settings, so these are unchecked. */
typedef struct {
    const char *name, *value;
    const char *path; /* `value`, taken as a file's name */
} Assignment;

/* Whether it goes back to the command line's value. */
bool assignment_is_default(const Assignment *set);

/* Where a command was written. */
typedef struct {
    const char *name;
    size_t line;
} ScriptPlace;

typedef struct {
    CommandKind kind;
    double seconds; /* 0: at once */
    union {
        CameraType camera;
        Vec3 point; /* in model space */
        Pose pose;
        View view;
        const char *image; /* the name or number of a model's camera */
        double fov;        /* in radians */
        Motion motion;
        double speed;
        bool collides;
        bool is_on; /* the chase view, or the rings */
        Builtin scene;
        const char *path;    /* like all paths here, it has the script's folder in front */
        const char *caption; /* printable UTF-8; NULL clears it */
        ModelPlacing model;
        Assignment set;
    };
    ScriptPlace place;
    double pose_distance; /* of an orbit camera's target; 0 if not given */
    bool is_alongside;    /* it is timed, and those that follow do not wait for it: & */
    bool pose_has_target; /* the pose's `look` is a point to look at, and it has no `up` */
} Command;

/* How long the next command waits for it, unless it is a tour. */
static inline double command_wait(const Command *command)
{
    return command->is_alongside ? 0 : command->seconds;
}

static inline bool command_steers(const Command *command)
{
    return command->kind < COMMAND_SCENE;
}

static inline bool command_cuts(const Command *command)
{
    return command->kind == COMMAND_SCENE || command->kind == COMMAND_OPEN;
}

/* The model that it loads, or NULL. */
static inline const char *command_model_path(const Command *command)
{
    if (command->kind == COMMAND_MODEL)
        return command->model.path;
    return command->kind == COMMAND_OPEN ? command->path : NULL;
}

/* A zeroed Script is empty. */
typedef struct {
    Command *commands;
    size_t count, capacity;
    double seconds; /* of all the commands but tours */
    char **texts;   /* that the commands point to */
    size_t text_count, text_capacity;
} Script;

/* Appends the commands in `text`, which may be any bytes. `name` must outlive the script,
 * and files are looked for in its folder. An error starts with "NAME:LINE: ". */
bool script_parse(Script *script, const char *name, const char *text, size_t length, Error *error);
void script_free(Script *script);

/* How a command is written. */
typedef struct {
    const char *keyword;
    const char *usage;          /* its arguments, as in "X Y Z [over T]" */
    const char *const *choices; /* for the first, if that is a name */
    int choice_count;
} ScriptSyntax;

/* Of each command in turn, from 0. Past the last, it has no keyword. */
ScriptSyntax script_syntax(size_t index);

bool script_adds_models(const Script *script);

/* Puts "NAME:LINE: " in front of an error. Returns false. */
bool script_locate_error(ScriptPlace place, Error *error);

#endif
