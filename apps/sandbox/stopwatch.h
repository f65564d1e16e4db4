// Measuring how long work takes.
#pragma once

// Milliseconds on a steady clock.
double stopwatch_ms(void);

// Adds a sample to a moving average, which starts at 0.
void add_time_sample(double *smoothed, double ms);
