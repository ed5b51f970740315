/* What is shown: a built-in scene or a user's model, with the flight through it. */
#ifndef APP_DOCUMENT_DOCUMENT_H
#define APP_DOCUMENT_DOCUMENT_H

#include "app/document/color_by.h"
#include "app/document/file_list.h"
#include "app/document/part_choice.h"
#include "base/progress.h"
#include "flight/script/flight.h"
#include "geometry/normals.h"
#include "import/model.h"
#include "render/panes.h"
#include "render/renderer.h"

#include <limits.h>

typedef enum { DOCUMENT_NEEDS_NORMALS, DOCUMENT_NEEDS_MESHLETS, DOCUMENT_COMPLETE } DocumentStage;

/* What a world was like at rest, before any part was hidden or shown in it. */
typedef struct {
    bool is_known;
    Bounds bounds;
    ExtremePoints extremes;
    Bounds floor; /* what its floor is now made for */
} RestBounds;

typedef struct Document {
    size_t index;     /* in its FileList */
    const char *name; /* its first file's, as messages give it; NULL for a built-in scene */
    World world;
    CollisionWorld *collision; /* NULL until document_plan() */
    Bounds box;                /* at rest, in its own coordinates */
    double unit;               /* in metres; 0 unless its files state one */
    Flight flight;             /* with --demo, it ends in the tour */
    Flight tour;               /* the tour without the script, which the t key plays */
    Buffer warnings; /* printable lines of "FILE: warning: ...", and one for each file left out */
    Error omission;  /* why the last of them was left out; empty if none was */
    double aspect;   /* that the flights are planned for; 0 if they are not */
    Framing default_framing;     /* the command line's, for the flights */
    ModelFiles files;            /* that it was made of */
    struct Props *props;         /* the models that a script has added, or NULL */
    SkySettings own_sky;         /* what it has without --sky and --sun */
    const char *animation;       /* the option that last chose its clip */
    bool plays_unasked;          /* without that option, it plays its first */
    bool is_watched;             /* a folder then stands for its newest model */
    char followed[NAME_MAX + 1]; /* the path of that model below the folder, or empty */

    /* See shown_parts.h. */
    PartChoice parts;
    Bounds whole_bulk; /* the asset's, with no part hidden */
    RestBounds first_bounds;

    /* With --compare it is the first pane, and owns the others. They have no flights. */
    struct Document *other_panes;
    int other_pane_count;
    const World *pane_worlds[PANES_MAX]; /* of them all, for RenderView */
    const char *title;                   /* of this pane */

    /* Only for the viewer's thread. */
    struct SharedShow *shared; /* held: the show of which it is shot `shot` */
    size_t shot;
    int holders;
    bool is_discarded;
    DocumentStage stage;
    Normals *new_normals; /* these two are adopted when the last holder lets go */
    PreparedMeshlets *new_meshlets;
    bool looks_different; /* set when normals are adopted, for the viewer to clear */
} Document;

static inline int document_pane_count(const Document *document)
{
    return 1 + document->other_pane_count;
}

/* Pane 0 is the document itself. As with strchr(), the result is as constant as the argument. */
static inline Document *document_pane(const Document *document, int index)
{
    return index == 0 ? (Document *)document : &document->other_panes[index - 1];
}

/* Loads everything but the flights. Of several files, it leaves out those that fail, unless all do.
 * Safe on any thread; `progress` may be NULL. Either way there may be warnings, and call
 * document_free().
 */
bool document_open(Document *document, const FileList *files, size_t index, Progress *progress,
                   Error *error);

/* How document_open() loads each file. The model's warnings are added to the document's. */
bool document_load_model(Document *document, Model *model, const char *path, LoadOptions loading,
                         Error *error);

/* What document_open() does with a model once it is loaded. The world takes over its asset. */
bool document_set_model(Document *document, const FileList *files, Model *model, Error *error);

/* Gives the world the sky, the sun and the clip of `options`, where they have changed: see
 * SET_WORLD. It is quick unless the clip changes. Nothing may draw the world meanwhile. */
bool document_apply_options(Document *document, const Options *options, Error *error);

/* Has the world and each of its movers play the clip that --animation means, if they have it. */
bool document_play_clips(Document *document, const InputOptions *input, Error *error);

/* As world_choose_clip(). The flights then need planning again, as they frame the whole clip. */
bool document_choose_clip(Document *document, size_t clip, Error *error);

/* As world_pose(), in every pane. The others play their clip of the same number, if they can. */
void document_pose(Document *document, double seconds);

/* Around the pose that is shown, in the document's own coordinates. */
Bounds document_box(const Document *document);

/* Of all its panes, as they are posed. */
RenderView document_view(const Document *document, const CameraState *state,
                         RenderSettings settings);

/* Whether it has an up axis to choose, as a built-in scene and a grid of heights have not. */
static inline bool document_can_turn(const Document *document)
{
    return document->world.is_model && !world_has_terrain(&document->world);
}

void document_free(Document *document);

/* Whether a pass over all its triangles and points is too quick to notice. */
bool document_is_small(const Document *document);

/* Hold a document for as long as a job reads its world, which is neither changed nor freed
 * meanwhile. For its pose, see tasks_may_read_pose(). */
void document_hold(Document *document);
void document_release(Document *document);

/* Frees a malloc'd document, or has its last holder do so. It may be NULL. */
void document_discard(Document *document);

#endif
