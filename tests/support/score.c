#include "truth.h"

#include <stdlib.h>
#include <string.h>

static bool same_surface(const traced_pixel *a, const traced_pixel *b) {
    vec4 bend = v4_mix(a->plane, 1, b->plane, -1);
    return v3_dot(v4_xyz(bend), v4_xyz(bend)) <= 1e-6 && fabs(bend.w) <= 1e-4 * a->distance;
}

// The pixels within a margin of one, as far as the picture has them.
static rect round_about(const studio *s, int x, int y, int margin) {
    int left = int_max(x - margin, 0), bottom = int_max(y - margin, 0);
    return (rect){left, bottom, int_min(x + margin + 1, s->width) - left,
                  int_min(y + margin + 1, s->height) - bottom};
}

static bool is_clear(const traced_picture *truth, int x, int y, rect near, bool shadows) {
    const traced_pixel *centre = &truth->pixels[y][x];
    for (int j = near.y; j < near.y + near.height; j++)
        for (int i = near.x; i < near.x + near.width; i++) {
            const traced_pixel *other = &truth->pixels[j][i];
            if (!same_surface(other, centre) ||
                (shadows && v3_distance(other->shade, centre->shade) > 1e-6))
                return false;
        }
    return centre->scored;
}

bool is_clear_of_edges(const studio *s, const traced_picture *truth, int x, int y, int margin) {
    return is_clear(truth, x, y, round_about(s, x, y, margin), true);
}

void assert_matches_rays(const studio *s, int margin) {
    const traced_picture *truth = trace_studio(s, false);
    int lit = 0, shaded = 0;
    for (int y = margin; y < s->height - margin; y++)
        for (int x = margin; x < s->width - margin; x++) {
            if (!is_clear_of_edges(s, truth, x, y, margin)) continue;
            const uint8_t *pixel = s->pixels[y][x];
            vec3 expected = truth->pixels[y][x].shade,
                 shade = {pixel[0] / 255.0, pixel[1] / 255.0, pixel[2] / 255.0};
            *(v3_equal(expected, grey(1)) ? &lit : &shaded) += 1;
            if (v3_distance(shade, expected) > 0.1)
                fail_msg(
                    "light type %d, technique %d, path %d: pixel (%d, %d) has red %.2f, not %.2f",
                    s->lights->type, s->lights->technique, s->path, x, y, shade.x, expected.x);
        }
    assert_true(lit >= 100);
    assert_true(shaded >= 100);
}

// How far it is to a pixel whose truth is within a half of what this one shows.
static int stray_at(const studio *s, const traced_picture *truth, int x, int y) {
    double shown = s->pixels[y][x][0] / 255.0;
    for (int margin = 0; margin < MOST_STRAY; margin++) {
        rect near = round_about(s, x, y, margin);
        for (int j = near.y; j < near.y + near.height; j++)
            for (int i = near.x; i < near.x + near.width; i++)
                if (fabs(truth->pixels[j][i].shade.x - shown) <= 0.5) return margin;
    }
    return MOST_STRAY;
}

ray_figures score_studio(const studio *s, const traced_picture *truth) {
    size_t count = (size_t)s->width * s->height;
    uint8_t(*shown)[4] = calloc(2 * count, sizeof *shown), (*wanted)[4] = shown + count;
    ray_figures figures = {0};
    double edges = 0;
    for (size_t i = 0; i < count; i++) {
        int x = (int)(i % s->width), y = (int)(i / s->width);
        const traced_pixel *pixel = &truth->pixels[y][x];
        bool scored = v4_dot(pixel->plane, pixel->plane) > 0 &&
                      is_clear(truth, x, y, round_about(s, x, y, 1), false);
        memcpy(shown[i], s->pixels[y][x], sizeof *shown);
        wanted[i][0] = (uint8_t)lround(255 * pixel->shade.x);
        wanted[i][1] = (uint8_t)lround(255 * pixel->shade.y);
        wanted[i][2] = (uint8_t)lround(255 * pixel->shade.z);
        if (!scored) continue;
        wanted[i][3] = pixel->facing < 0 && !wanted[i][0] ? REFERENCE_AWAY : REFERENCE_SCORED;
        figures.stray = int_max(figures.stray, stray_at(s, truth, x, y));
        figures.edge_error += abs(shown[i][0] - wanted[i][0]) / 255.0;
        edges += hypot(truth->pixels[y][int_max(x - 1, 0)].shade.x - pixel->shade.x,
                       truth->pixels[int_max(y - 1, 0)][x].shade.x - pixel->shade.x);
    }
    figures.score = reference_score(*shown, *wanted, s->width, s->height);
    free(shown);
    assert_true(edges > 0);
    figures.edge_error /= edges;
    return figures;
}
