// Small loops and helpers, for an optimizer to inline, unroll and hoist from.
struct filter {
  float gain, bias;
  int taps;
  float *weights;
};

static int clamp(int value, int low, int high) {
  if (value < low)
    return low;
  return value > high ? high : value;
}

static unsigned mix(unsigned state, unsigned byte) {
  state ^= byte;
  state *= 16777619u;
  return state ^ (state >> 15);
}

unsigned checksum(const unsigned char *data, long length) {
  unsigned state = 2166136261u;
  for (long i = 0; i < length; i++)
    state = mix(state, data[i]);
  return mix(state, 255);
}

void saturate(int *samples, long count, int limit) {
  for (long i = 0; i < count; i++)
    samples[i] = clamp(samples[i] * 3, -limit, limit);
}

void apply(const struct filter *restrict filter, float *restrict out, const float *in, long count, int shift) {
  for (long i = 0; i < count; i++)
    out[i] = in[i] * filter->gain + filter->bias / (float)(shift * shift + 1);
}

float convolve(const struct filter *filter, const float *in) {
  float sum = 0;
  for (int tap = 0; tap < filter->taps; tap++)
    sum += filter->weights[tap] * in[tap];
  return sum;
}

void invert(int *pixels) {
  for (int i = 0; i < 64; i++)
    pixels[i] = 255 - (pixels[i] >> 2);
}
