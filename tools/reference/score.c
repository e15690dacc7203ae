/* The figures that say how far a shadow pass is from the truth. */
#include "reference.h"

#include <glib.h>
#include <math.h>

typedef struct picture {
    const uint8_t *rgba;
    int width, height;
} picture;

static bool is_lit(const uint8_t *pixel) {
    return (pixel[0] & pixel[1] & pixel[2]) == 255;
}

static bool is_dark(const uint8_t *pixel) {
    return (pixel[0] | pixel[1] | pixel[2]) == 0;
}

static bool is_away(const uint8_t *pixel) {
    return pixel[3] == REFERENCE_AWAY;
}

static bool all_around(picture truth, int x, int y, int reach, bool (*holds)(const uint8_t *)) {
    for (int row = MAX(y - reach, 0); row <= MIN(y + reach, truth.height - 1); row++)
        for (int column = MAX(x - reach, 0); column <= MIN(x + reach, truth.width - 1); column++)
            if (!holds(truth.rgba + 4 * ((size_t)row * (size_t)truth.width + (size_t)column)))
                return false;
    return true;
}

static void tally(reference_figures *sums, const uint8_t *got, const uint8_t *want, picture truth,
                  int x, int y) {
    double darkest = 1, brightest = 0, worst = 0, squares = 0;
    for (int i = 0; i < 3; i++) {
        double value = got[i] / 255.0, error = fabs(value - want[i] / 255.0);
        darkest = MIN(darkest, value);
        brightest = MAX(brightest, value);
        worst = MAX(worst, error);
        squares += error * error;
    }
    sums->away += brightest > 0.1 && all_around(truth, x, y, 1, is_away);
    if (want[3] != REFERENCE_SCORED) return;
    sums->scored++;
    sums->rmse += squares / 3;
    sums->wrong += worst > 0.25;
    sums->acne += darkest < 0.9 && all_around(truth, x, y, 2, is_lit);
    sums->leak += brightest > 0.1 && all_around(truth, x, y, 2, is_dark);
}

reference_figures reference_score(const uint8_t *result, const uint8_t *truth, int width,
                                  int height) {
    reference_figures sums = {0};
    size_t offset = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, offset += 4)
            tally(&sums, result + offset, truth + offset, (picture){truth, width, height}, x, y);
    double scored = MAX(sums.scored, 1), pixels = (double)width * height;
    return (reference_figures){sqrt(sums.rmse / scored), sums.wrong / scored, sums.acne / scored,
                               sums.leak / scored,       sums.away / pixels,  sums.scored / pixels};
}
