// The matrices arrive filled with random values. The pattern replaces those by row + column, plus a small offset.

enum class Input { random, pattern };
constexpr Input input = Input::INPUT;

extern "C" void makeInputs(REAL* a, REAL* b, REAL* /*c*/, int n, unsigned seed) {
    if (input == Input::random) return;
    for (int i = 0; i < n * n; ++i) a[i] = b[i] = i / n + i % n + seed % 16;
}
