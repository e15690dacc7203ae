// Draws what is new or has changed in a camera's maps.
#pragma once
#include "shadow/maps/queue.h"
#include "shadow/view.h"

// It uses up the casters' changes.
bool gn_draw_maps(device *dev, draw_queue *queue, view *shot);
// Asks for a survey of the casters and receivers themselves, for want of the host's depth.
bool gn_survey_casters(device *dev, draw_queue *queue, view *shot);
