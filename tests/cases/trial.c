#include "trial.h"

#include <stdlib.h>
#include <string.h>

static const char *const technique_names[TECHNIQUES] = {"soft", "hard",      "pcf",   "vogel",
                                                        "pcss", "smoothies", "volume"};

// Returns how many are over their limits.
static int print_figures(const trial *t) {
    int misses = 0;
    print_message("  %-9s %-7s", technique_names[t->technique],
                  t->path == BY_MASK ? "mask" : "forward");
    for (int i = 0; i < t->figure_count; i++) {
        const figure *held = &t->figures[i];
        print_message(" | %s %.3g", held->name, held->worst);
        if (held->worst <= held->limit) continue;
        print_message(" (OVER %g)", held->limit);
        misses++;
    }
    print_message("\n");
    return misses;
}

void run_trials(void **state, void (*body)(trial *t), unsigned ways) {
    int misses = 0;
    for (int way = 0; way < PATHS * TECHNIQUES; way++) {
        if (!(ways >> way & 1)) continue;
        trial t = {.state = state, .path = way / TECHNIQUES, .technique = way % TECHNIQUES};
        body(&t);
        assert_true(t.figure_count > 0);
        misses += print_figures(&t);
    }
    assert_int_equal(misses, 0);
}

void hold(trial *t, const char *name, double value, double limit) {
    assert_false(isnan(value));
    figure *held = t->figures, *end = held + t->figure_count;
    while (held < end && strcmp(held->name, name) != 0) held++;
    if (held == end) {
        assert_true(t->figure_count++ < MOST_FIGURES);
        *held = (figure){name, value, limit};
    }
    held->worst = greater(held->worst, value);
}

int variation_step(const trial *t) {
    return (t->technique == GN_SOFT && t->path == BY_MASK) || getenv("GNOMON_CASE_ROWS") ? 1 : 5;
}

int first_variation(const trial *t, int count) {
    return (int)(t->technique + 2 * t->path) % int_min(variation_step(t), count);
}

bool is_among(const trial *t, unsigned ways) {
    return ways >> (t->path * TECHNIQUES + t->technique) & 1;
}

bool is_sized(const trial *t) {
    return MASKED(t->technique) & SIZED_WAYS;
}

void set_lens(studio *s, double degrees, double scale) {
    studio_lens(s, 1 / tan(radians(degrees / 2)), 0.1 * scale, 500 * scale);
}

studio *open_space(const trial *t) {
    studio *s = studio_clear(t->state, t->path);
    const char *rows = getenv("GNOMON_CASE_ROWS");
    int height = rows ? (int)strtol(rows, NULL, 10) : 180;
    studio_resize(s, height * 16 / 9, height);
    studio_empty(s);
    set_lens(s, 60, 1);
    // A frame of the empty sky makes the next one a cut, whatever the last scene was.
    studio_aim(s, (vec3){0, 1e4, 0}, (vec3){1, 2e4, 0});
    studio_render(s);
    return s;
}

void set_sun(gn_light *sun, double elevation, double bearing) {
    sun->direction[0] = (float)(cos(radians(elevation)) * sin(radians(bearing)));
    sun->direction[1] = (float)-sin(radians(elevation));
    sun->direction[2] = (float)(-cos(radians(elevation)) * cos(radians(bearing)));
}

studio *outdoors(const trial *t, double elevation, double bearing) {
    studio *s = open_space(t);
    studio_add(s, plate(-100, 100, -100, 100, 0), NULL, (gn_caster){0});
    studio_light(s, (gn_light){.technique = t->technique, .size = GN_SUN_SIZE});
    set_sun(s->lights, elevation, bearing);
    studio_aim(s, (vec3){0, 1.7, 0}, (vec3){0, 0, -8});
    return s;
}

void add_lamp(const trial *t, gn_light_type type, vec3 position, double radius) {
    studio_light(*t->state,
                 (gn_light){.type = type,
                            .technique = t->technique,
                            .position = {(float)position.x, (float)position.y, (float)position.z},
                            .direction = {0, -1, 0},
                            .size = (float)radius});
}

gn_caster *add_box(studio *s, vec3 min, vec3 max) {
    return studio_add(s, box(min, max), NULL, (gn_caster){0});
}

ray_figures shoot_and_score(const trial *t) {
    studio *s = *t->state;
    studio_shoot(s);
    return score_studio(s, trace_studio(s, is_sized(t)));
}

blot blot_in(const studio *s, rect part) {
    blot sum = {0};
    for (int y = part.y; y < part.y + part.height; y++)
        for (int x = part.x; x < part.x + part.width; x++) {
            double dark = 1 - red_at(s, x, y);
            sum = (blot){sum.area + dark,
                         {sum.centre.x + dark * (x + 0.5), sum.centre.y + dark * (y + 0.5)}};
        }
    return (blot){sum.area, {sum.centre.x / sum.area, sum.centre.y / sum.area}};
}

blot whole_blot(const studio *s) {
    return blot_in(s, (rect){0, 0, s->width, s->height});
}

vec2 red_span(const studio *s) {
    vec2 span = {1, 0};
    for (int y = 0; y < s->height; y++)
        for (int x = 0; x < s->width; x++)
            span = (vec2){lesser(span.x, red_at(s, x, y)), greater(span.y, red_at(s, x, y))};
    return span;
}

static double column_mean(const studio *s, rect part, int x) {
    return 1 - blot_in(s, (rect){x, part.y, 1, part.height}).area / part.height;
}

double penumbra_width(const studio *s, rect part, double *noise) {
    const double disc_blur = 64 / (45 * PI * PI); // the mean of v (1 - v) across its penumbra
    double full =
        greater(column_mean(s, part, part.x), column_mean(s, part, part.x + part.width - 1));
    double blur = 0;
    *noise = 0;
    for (int x = part.x; x < part.x + part.width; x++) {
        double mean = column_mean(s, part, x), squares = 0;
        for (int y = part.y; y < part.y + part.height; y++)
            squares += pow(red_at(s, x, y) - mean, 2);
        *noise = greater(*noise, sqrt(squares / part.height));
        blur += mean / full * (1 - mean / full);
    }
    return blur / disc_blur;
}
