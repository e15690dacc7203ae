// Runs a case in each technique, and prints and checks its figures.
#pragma once
#include "truth.h"

enum { MOST_FIGURES = 12, TECHNIQUES = GN_VOLUME + 1, LIGHT_TYPES = GN_POINT + 1 };

typedef struct figure {
    const char *name;
    double worst, limit;
} figure;

// One technique by one path.
typedef struct trial {
    void **state;
    studio_path path;
    gn_technique technique;
    figure figures[MOST_FIGURES];
    int figure_count;
} trial;

// Sets of trials: a bit for each technique by the mask, then one for each by gn_shadow().
#define MASKED(technique) (1u << (technique))
#define FORWARD(technique) (1u << (TECHNIQUES + (technique)))
#define SOFT_WAYS (MASKED(GN_SOFT) | FORWARD(GN_SOFT))
#define SIZED_WAYS (SOFT_WAYS | MASKED(GN_PCSS) | MASKED(GN_SMOOTHIES))
#define SMOOTHIES MASKED(GN_SMOOTHIES)
#define ALL_WAYS (FORWARD(GN_HARD) - 1)

// Defines a cmocka test whose body runs once for each trial `t` of a set.
#define CASE(name, ways)                                                                           \
    static void name##_in(trial *t);                                                               \
    static void name(void **state) {                                                               \
        run_trials(state, name##_in, ways);                                                        \
    }                                                                                              \
    static void name##_in(trial *t)
void run_trials(void **state, void (*body)(trial *t), unsigned ways);
#define RUN_CASES(tests) cmocka_run_group_tests(tests, studio_open_gl, studio_close)

// Counts `i` through a case's variations. To save time the default technique alone takes them all
// by the mask, and the other trials every fifth, unless GNOMON_CASE_ROWS is set.
#define EACH_VARIATION(count)                                                                      \
    for (int i = first_variation(t, count); i < (count); i += variation_step(t))
int first_variation(const trial *t, int count);
int variation_step(const trial *t);

// The case fails if a figure's greatest value is over its limit.
void hold(trial *t, const char *name, double value, double limit);
bool is_among(const trial *t, unsigned ways);
// Whether the technique draws a light's size.
bool is_sized(const trial *t);

// An empty 16:9 picture through a 60 degree lens, which starts a new shot.
studio *open_space(const trial *t);
// That, with a ground 200 wide and a sun of the real one's size.
studio *outdoors(const trial *t, double elevation, double bearing);
void set_lens(studio *s, double degrees, double scale);
// In degrees. At a bearing of 0 the light travels along -z, and at 90 along +x.
void set_sun(gn_light *sun, double elevation, double bearing);
void add_lamp(const trial *t, gn_light_type type, vec3 position, double radius);
gn_caster *add_box(studio *s, vec3 min, vec3 max);
// Shoots a frame, and scores it against rays.
ray_figures shoot_and_score(const trial *t);

static inline double radians(double degrees) {
    return degrees * PI / 180;
}
static inline double red_at(const studio *s, int x, int y) {
    return s->pixels[y][x][0] / 255.0;
}
static const gn_caster unseen = {.role = GN_CAST_ONLY};

// The darkness in part of the picture.
typedef struct blot {
    double area; // pixels
    vec2 centre;
} blot;

blot blot_in(const studio *s, rect part);
blot whole_blot(const studio *s);
// The least (x) and greatest (y) red in the picture.
vec2 red_span(const studio *s);
// The width in pixels of the disc's penumbra that is as blurred as the one edge that crosses this
// part's rows. Each column is averaged first. `noise` gets the worst column's rms deviation.
double penumbra_width(const studio *s, rect part, double *noise);
