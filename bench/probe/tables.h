// Each prints one Markdown table.
#pragma once

void print_growth(void);
void print_cpu(void);
void print_memory(void);
void print_calls(void);
// Of the built-in scene, and then of these files.
void print_steadiness(char **paths, int count);

// To follow a figure.
static inline const char *verdict(double figure, double limit) {
    return figure > limit ? " (missed)" : "";
}
