// Picks the casters for a pass, each at the detail that it needs, and batches them into draws.
#pragma once
#include "shadow/maps/queue.h"
#include "shadow/view.h"

// Adds the pass to the queue for each dirty patch, with that as its scissor, and its draws.
bool gn_queue_casters(device *dev, draw_queue *queue, const view *shot, const cull_region *region,
                      draw_pass pass);
