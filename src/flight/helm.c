#include "flight/helm.h"

Helm helm_new(const Flight *flight, double now)
{
    return (Helm){.rig = flight_rig_at(flight, 0),
                  .pilot = pilot_new(now),
                  .flight = flight,
                  .is_playing = flight_duration(flight) > 0,
                  .start_time = now};
}

void helm_advance(Helm *helm, double now)
{
    if (helm->is_playing) {
        double elapsed = now - helm->start_time, duration = flight_duration(helm->flight);
        helm->rig = flight_rig_at(helm->flight, fmin(elapsed, duration));
        helm->is_playing = elapsed < duration;
    }
    pilot_advance(&helm->pilot, &helm->rig.camera, now);
}

bool helm_is_under_way(const Helm *helm)
{
    return helm->is_playing || pilot_is_moving(&helm->pilot);
}

void helm_press(Helm *helm, Control control, double now)
{
    helm->is_playing = false;
    pilot_press(&helm->pilot, &helm->rig.camera, control, now);
}

void helm_stop(Helm *helm)
{
    helm->is_playing = false;
    pilot_stop(&helm->pilot);
}

void helm_next_camera(Helm *helm)
{
    helm->is_playing = false;
    pilot_set_camera_type(&helm->rig, (helm->rig.camera.type + 1) % CAMERA_TYPE_COUNT);
}

void helm_go_home(Helm *helm)
{
    helm_stop(helm);
    CameraType type = helm->rig.camera.type;
    helm->rig = flight_rig_at(helm->flight, 0);
    if (helm->rig.camera.type != type)
        pilot_set_camera_type(&helm->rig, type);
}
