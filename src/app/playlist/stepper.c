#include "app/playlist/stepper.h"

enum { DEFAULT_STEPS_PER_SECOND = 10 };

Stepper stepper_new(const Options *options)
{
    return (Stepper){.count = options->input.sequence ? options->input.model_count : 0,
                     .is_playing = options->viewer.loop || options->flight.demo,
                     .period = 1 / (options->fps > 0 ? options->fps : DEFAULT_STEPS_PER_SECOND)};
}

void stepper_step(Stepper *stepper, int direction)
{
    stepper->is_playing = false;
    stepper->wanted = (stepper->wanted + (direction > 0 ? 1 : stepper->count - 1)) % stepper->count;
}

bool stepper_advance(Stepper *stepper, double now)
{
    if (stepper->is_playing && now >= stepper->next_time) {
        stepper->wanted = (stepper->wanted + 1) % stepper->count;
        bool is_on_time = now < stepper->next_time + stepper->period;
        stepper->next_time = (is_on_time ? stepper->next_time : now) + stepper->period;
    }
    bool has_moved = stepper->step != stepper->wanted;
    stepper->step = stepper->wanted;
    return has_moved;
}
