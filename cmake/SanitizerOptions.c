// Linked into each program of a sanitized build.

// MLIR's inline allocators poison memory that its uninstrumented library then hands out, and the
// same goes for containers. ASan keeps every distinct stack that allocates. Without frame pointers
// MLIR's stacks are noise past the first caller, and that table would grow without end.
const char *__asan_default_options(void) {
  return "allow_user_poisoning=0:detect_container_overflow=0:malloc_context_size=2";
}

const char *__ubsan_default_options(void) { return "print_stacktrace=1"; }

// Lavapipe 22 loses 48 bytes for each pipeline, and the LLVM of lavapipe 26 loses 200. The same
// calls lose nothing on SwiftShader, and the validation layer reports any object that we keep.
const char *__lsan_default_suppressions(void) {
  return "leak:libvulkan_lvp.so\nleak:createIntelJITEventListener\n";
}
