// The matrices arrive filled with random values on ±1. A dominant one gets a diagonal that needs no pivoting.

enum class Kind { dominant, general };
constexpr Kind kind = Kind::MATRICES;

extern "C" void makeInputs(REAL* matrices, REAL*, int n, long batch, unsigned) {
    for (long i = 0; kind == Kind::dominant && i < batch * n; ++i) {
        REAL& diagonal = matrices[i * n + i % n];
        diagonal += diagonal < 0 ? -n : n;
    }
}
