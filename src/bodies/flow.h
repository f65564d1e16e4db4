// Bodies and the currents.
//
// The flow passes through a body that is adrift (see currents/passage.h). Any other is a still
// obstacle to it, and the blocks that hold it are closed. So a body reads
// and pushes the flow at probes: points round its outline, a block apart and over a block away.
#pragma once

#include "bodies/bodies.h"

// The velocity of the liquid round a body.
ash_point ash_body_flow(const ash_bodies *bodies, const ash_rigid *body);

// Whether the liquid round a sleeping body is fast enough to move it.
bool ash_body_is_swept(const ash_bodies *bodies, const ash_rigid *body);

// Lets the moving bodies push the flow, and wakes the sleeping ones that it would move.
void ash_bodies_stir(ash_bodies *bodies);
