// Linked into each program of a sanitized build.

// MLIR's inline allocators poison memory that its uninstrumented library then hands out, and the
// same goes for containers.
const char *__asan_default_options(void) {
  return "allow_user_poisoning=0:detect_container_overflow=0";
}

const char *__ubsan_default_options(void) { return "print_stacktrace=1"; }
