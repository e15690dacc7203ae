/* The figures, on pictures whose errors are counted by construction. */
#include "reference/reference.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* Three bands of ten columns: lit, dark, and turned away. */
enum { WIDTH = 30, HEIGHT = 10, SCORED = 20 * HEIGHT };

static uint8_t truth[HEIGHT][WIDTH][4], result[HEIGHT][WIDTH][4];

static int start_equal(void **state) {
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            memset(truth[y][x], x < 10 ? 255 : 0, 3);
            truth[y][x][3] = x < 20 ? REFERENCE_SCORED : REFERENCE_AWAY;
        }
    memcpy(result, truth, sizeof result);
    return 0;
}

static void expect(double squares, int wrong, int acne, int leak, int away) {
    reference_figures got = reference_score(&result[0][0][0], &truth[0][0][0], WIDTH, HEIGHT);
    assert_float_equal(got.rmse, sqrt(squares / (3 * SCORED)), 1e-6);
    assert_float_equal(got.wrong * SCORED, wrong, 1e-4);
    assert_float_equal(got.acne * SCORED, acne, 1e-4);
    assert_float_equal(got.leak * SCORED, leak, 1e-4);
    assert_float_equal(got.away * WIDTH * HEIGHT, away, 1e-4);
    assert_float_equal(got.scored * WIDTH * HEIGHT, SCORED, 1e-4);
}

static void the_truth_has_no_error(void **state) {
    expect(0, 0, 0, 0, 0);
}

static void one_dim_channel_is_acne(void **state) {
    result[0][0][1] = 204;
    expect(0.04, 0, 1, 0, 0);
}

static void one_bright_channel_is_a_leak(void **state) {
    result[5][12][2] = 255;
    expect(1, 1, 0, 1, 0);
}

static void errors_within_two_pixels_of_an_edge_are_only_wrong(void **state) {
    result[5][8][0] = 0;
    result[5][11][0] = 255;
    expect(2, 2, 0, 0, 0);
}

static void light_counts_as_away_inside_the_outline(void **state) {
    result[5][20][0] = result[5][21][0] = 255;
    expect(0, 0, 0, 0, 1);
}

static void a_picture_with_nothing_scored_has_figures_of_zero(void **state) {
    uint8_t unscored[] = {0, 0, 0, REFERENCE_UNSCORED}, white[] = {255, 255, 255, 255};
    reference_figures got = reference_score(white, unscored, 1, 1);
    assert_true(got.rmse == 0 && got.wrong == 0 && got.leak == 0 && got.scored == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_truth_has_no_error, start_equal),
        cmocka_unit_test_setup(one_dim_channel_is_acne, start_equal),
        cmocka_unit_test_setup(one_bright_channel_is_a_leak, start_equal),
        cmocka_unit_test_setup(errors_within_two_pixels_of_an_edge_are_only_wrong, start_equal),
        cmocka_unit_test_setup(light_counts_as_away_inside_the_outline, start_equal),
        cmocka_unit_test(a_picture_with_nothing_scored_has_figures_of_zero)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
