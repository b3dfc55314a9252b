/* Makes every call of the two C headers. Usage: calls SCALE.spv ADD.spv */
#include <vksmith/runtime.h>
#include <vksmith/vulkan_calls.h>

#include <stdio.h>

static uint32_t spirv[4096];

static uint32_t readModule(const char *path) {
  FILE *file = fopen(path, "rb");
  size_t bytes = fread(spirv, 1, sizeof spirv, file);
  fclose(file);
  return (uint32_t)bytes;
}

static void show(const char *what, const int32_t *values) {
  printf("%s: %d %d %d %d\n", what, values[0], values[1], values[2], values[3]);
}

static void onError(int status, const char *message) { printf("status %d: %s\n", status, message); }

static void launch(uint32_t spirvBytes) {
  int32_t values[] = {1, 0, 2, 0}, nine = 9, factor = 7;
  int64_t all[] = {4, 1, 1}, gather[] = {2, 1, 2}, sizes[] = {1, 1, 1, 4, 1, 1};
  void *memory = vksmithAllocate(sizeof values, 0);
  int64_t buffers[] = {0, 0, (int64_t)(intptr_t)memory, sizeof values};
  vksmithFill(memory, &nine, sizeof nine, 1, all);
  vksmithCopy(memory, values, sizeof nine, 1, gather);
  vksmithLaunch(spirv, spirvBytes, "scale", sizes, buffers, 1, &factor, sizeof factor);
  vksmithCopy(values, memory, sizeof nine, 1, all);
  vksmithSynchronize();
  vksmithRelease(memory);
  show("launch", values);
}

/* The kernel adds 16 bytes as four i32, whichever call has bound them. */
static void bindEachWay(uint32_t spirvBytes) {
  typedef void Bind(void *, uint32_t, uint32_t, const void *);
  Bind *binds[4][3] = {{bindMemRef1DFloat, bindMemRef2DFloat, bindMemRef3DFloat},
                       {bindMemRef1DInt32, bindMemRef2DInt32, bindMemRef3DInt32},
                       {bindMemRef1DInt16, bindMemRef2DInt16, bindMemRef3DInt16},
                       {bindMemRef1DInt8, bindMemRef2DInt8, bindMemRef3DInt8}};
  int64_t counts[] = {4, 4, 8, 16};
  int32_t terms[] = {1, 2, 3, 4}, sums[] = {0, 0, 0, 0};
  struct VksmithMemRef1D first = {
      .allocated = terms, .aligned = terms, .offset = 0, .sizes = {4}, .strides = {1}};
  void *run = initVulkan();
  bindMemRef1DInt32(run, 0, 0, &first);
  setBinaryShader(run, spirv, spirvBytes);
  setEntryPoint(run, "add");
  setNumWorkGroups(run, 1, 1, 1);
  for (int type = 0; type < 4; ++type) {
    int64_t n = counts[type];
    struct VksmithMemRef1D rank1 = {sums, sums, 0, {n}, {1}};
    struct VksmithMemRef2D rank2 = {sums, sums, 0, {2, n / 2}, {n / 2, 1}};
    struct VksmithMemRef3D rank3 = {sums, sums, 0, {2, 2, n / 4}, {n / 2, n / 4, 1}};
    const void *memrefs[] = {&rank1, &rank2, &rank3};
    for (int rank = 0; rank < 3; ++rank) {
      binds[type][rank](run, 0, 1, memrefs[rank]);
      runOnVulkan(run);
    }
  }
  deinitVulkan(run);
  show("sequence", sums);
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  launch(readModule(argv[1]));
  bindEachWay(readModule(argv[2]));
  printf("index: %d\n", vksmithNarrowIndex(-5));
  vksmithSetErrorHandler(onError);
  vksmithNarrowIndex(INT64_C(1) << 40);
  return 0;
}
