/* What the command line asks to see: a built-in scene, or the user's models. */
#ifndef APP_CLI_INPUT_OPTIONS_H
#define APP_CLI_INPUT_OPTIONS_H

#include "app/cli/patterns.h"
#include "import/load.h"
#include "scene/fields/coloring.h"
#include "scenes/builtin.h"
#include "scenes/studio.h"

/* What --color-by takes, besides the name of a field. */
typedef enum {
    COLOR_BY_NONE,
    COLOR_BY_HEIGHT,
    COLOR_BY_PART,
    COLOR_BY_FILE,
    COLOR_BY_COUNT
} ColorBy;

extern const char *const COLOR_BY_NAMES[COLOR_BY_COUNT];

typedef struct {
    char **models; /* their paths */
    size_t model_count;
    size_t common_folder;  /* the length of the folder that all their paths start with */
    const char *animation; /* the name or number of a clip, "none", or NULL if not given */
    PartFilter parts;
    double scale;
    double eye_height;                 /* 0: the scene's default */
    double sun_azimuth, sun_elevation; /* in degrees */
    const char *drape;                 /* an image's path, or NULL */
    double exaggeration, cell_size;    /* 0 if not given */
    const char *color_by;              /* NULL if not given */
    ColoringStyle coloring;

    /* NULL, or what the colours are to suit in place of each model's own values. For a sequence,
     * load each file with input_options_loading(), and merge their value_summary_of(). */
    const ValueSummary *shared_values;
    InputFormat format;
    int seed;
    SkyKind sky;
    Builtin scene;
    Axis up;
    int upright; /* in place of `up` for splats: 1 + a guess of splat_subject_up(), or 0 */
    bool has_scene, has_scale, has_up, has_sky, has_sun, has_seed;
    bool together, sequence, compare; /* at most one */
} InputOptions;

/* For loading its models on so many threads, where 0 suits the machine. Of the fields, it asks only
 * for the one that is shown. */
LoadOptions input_options_loading(const InputOptions *input, int threads, Progress *progress);

/* The value of --up: an axis, or "ground1" to "ground6" for the guesses at a capture's ground. */
bool input_options_parse_up(InputOptions *input, const char *value, Error *error);
const char *input_options_up_name(const InputOptions *input);

/* How many of the models are "-". */
size_t input_options_count_piped(const InputOptions *input);

/* Whether --color-by is given, and is not "none". */
bool input_options_colors_by_data(const InputOptions *input);

/* Whether --animation is given, and is not "none". */
bool input_options_names_clip(const InputOptions *input);

/* The end of a model's path, which tells it from the others. */
const char *input_options_short_name(const InputOptions *input, const char *path);

/* Whether the models are shown apart, but in one space: as steps, or in panes. */
bool input_options_is_series(const InputOptions *input);

/* Whether there are several models, each shown by itself. */
bool input_options_is_paged(const InputOptions *input);

#endif
