#include "app/document/document_plan.h"

#include "camera/camera_traits.h"
#include "collision/spawn.h"
#include "flight/camera_commands.h"
#include "flight/race.h"
#include "flight/script/tour.h"

/* Looking for rooms needs the BVHs, which would hold up the first frame of a larger model. */
enum { MAX_WALKED_TRIANGLES = 3000000 };

static bool add_collision(Document *document, Error *error)
{
    for (int i = 0; i < document_pane_count(document); i++) {
        Document *pane = document_pane(document, i);
        if (!pane->collision && !(pane->collision = collision_world_new(&pane->world.draw_list)))
            return error_out_of_memory(error);
    }
    return true;
}

/* The viewer flies the plane over the mountains. A script keeps the camera that it would have in a
 * headless run, which stands still until it is moved. */
static CameraType first_camera(const FileList *files)
{
    const Options *options = files->options;
    bool is_free = files->is_for_viewer && !options->flight.has_camera && !options->flight.demo &&
                   files->script->count == 0;
    return is_free && options->input.scene == BUILTIN_MOUNTAINS ? CAMERA_PLANE
                                                                : options->flight.camera;
}

static bool may_walk_inside(const Document *document, const FileList *files)
{
    const World *world = &document->world;
    return files->is_for_viewer && files->options->flight.demo && world->is_model &&
           !world_has_terrain(world) && world_chosen_clip(world) == WORLD_NO_CLIP &&
           world->draw_list.triangle_count > 0 &&
           world->draw_list.triangle_count <= MAX_WALKED_TRIANGLES &&
           bounds_size(world->bounds).y > world->eye_height &&
           bounds_radius(world->bounds) > world->eye_height;
}

static FlightState start_state(const Document *document, const FileList *files, double aspect)
{
    const World *world = &document->world;
    FlightState start = {
        .view = camera_state_start(world, panes_aspect(document_pane_count(document), aspect))};
    camera_state_set_framing(&start.view, picture_options_framing(&files->options->picture));
    start.default_framing = document->default_framing;
    if (world->is_model && (start.view.is_ortho || start.view.has_dimensions))
        camera_state_view(&start.view, world, VIEW_ISO);
    if (world->eye_height > 0)
        start.character = character_new(document->collision, world->eye_height);
    camera_state_set_type(&start.view, world, first_camera(files));
    camera_state_take_home(&start.view, world);
    if (world->is_model && camera_traits(start.view.camera.type).follows_ground)
        spawn_place(&start.character, &start.view.camera);
    start.view.plane.has_chase_view = files->options->flight.chase;
    return start;
}

bool document_plan(Document *document, const FileList *files, double aspect, Error *error)
{
    if (document->aspect == aspect)
        return true;
    if (!add_collision(document, error))
        return false;
    const World *world = &document->world;
    FlightState start = start_state(document, files, aspect);

    flight_free(&document->flight);
    flight_free(&document->tour);
    const Options *options = files->options;
    TourChoice choice = {options->input.scene, options->input.scale, options->flight.captions,
                         false};

    bool ok = tour_plan(&document->tour, world, &(Script){0}, start, choice, error);
    choice.walks_inside = may_walk_inside(document, files);
    if (options->flight.rings)
        race_start(&start.view, world);
    ok = ok &&
         (options->flight.demo
              ? tour_plan(&document->flight, world, files->script, start, choice, error)
              : tour_plan_script(&document->flight, world, files->script, start, choice, error));
    document->flight.starts_without_collision = !document->name &&
                                                options->input.scene == BUILTIN_CLASSIC &&
                                                !document->flight.end.collides;
    document->aspect = ok ? aspect : 0;
    return ok;
}

static bool plan_needs_collision(const Document *document, const FileList *files)
{
    for (size_t i = 0; i < files->script->count; i++)
        if (files->script->commands[i].kind == COMMAND_SOLID && files->script->commands[i].collides)
            return true;
    return may_walk_inside(document, files) ||
           (document->world.is_model &&
            camera_traits(files->options->flight.camera).follows_ground);
}

bool document_plan_ahead(Document *document, const FileList *files, double aspect,
                         Progress *progress, Error *error)
{
    if (!add_collision(document, error) ||
        (plan_needs_collision(document, files) &&
         !collision_world_build(document->collision, progress, error)) ||
        !progress_report(progress, "planning", 0, error))
        return false;
    if (!document_is_small(document))
        collision_world_defer_building(document->collision);
    document_plan(document, files, aspect, &(Error){0});
    return true;
}
