/* Uses libvksmith_runtime.so from plain C. The argument is saxpy.spvasm, assembled. */
#include "vksmith/runtime.h"
#include "vksmith/vulkan_calls.h"

#include <stdio.h>
#include <string.h>

static int failures, lastStatus;
static char lastMessage[256];

static void expect(int condition, const char *what) {
  printf("%s: %s\n", condition ? "ok" : "FAILED", what);
  failures += !condition;
}

static void recordError(int status, const char *message) {
  lastStatus = status;
  snprintf(lastMessage, sizeof lastMessage, "%s", message);
}

static int holds(const float *y, float y0, float y1, float y2, float y3) {
  return y[0] == y0 && y[1] == y1 && y[2] == y2 && y[3] == y3;
}

static void runExplicitCalls(const uint32_t *spirv, uint32_t bytes) {
  float x[] = {1, 2, 3, 4}, y[] = {10, 20, 30, 40}, z[] = {0, 0, 0, 0};
  struct VksmithMemRef1D xRef = {x, x, 0, {4}, {1}};
  struct VksmithMemRef2D yRef = {y, y, 0, {2, 2}, {2, 1}};
  struct VksmithMemRef3D zRef = {z, z, 0, {2, 1, 2}, {2, 2, 1}};

  void *run = initVulkan();
  bindMemRef1DFloat(run, 0, 0, &xRef);
  setBinaryShader(run, spirv, bytes);
  setEntryPoint(run, "saxpy");
  setNumWorkGroups(run, 4, 1, 1);
  runOnVulkan(run);
  expect(lastStatus == 2 && strstr(lastMessage, "binding 1"), "a missing buffer is named");

  lastStatus = 0;
  bindMemRef2DFloat(run, 0, 1, &yRef);
  runOnVulkan(run);
  expect(holds(y, 12, 24, 36, 48), "a run fills the bound memref");

  x[0] = -1;
  bindMemRef3DFloat(run, 0, 1, &zRef);
  setNumWorkGroups(run, 3, 1, 1);
  runOnVulkan(run);
  expect(holds(z, -2, 4, 6, 0) && y[0] == 12, "a handle takes new inputs, buffers and sizes");
  deinitVulkan(run);
}

static void runOnDeviceMemory(const uint32_t *spirv, uint32_t bytes) {
  float x[] = {1, 2, 3, 4}, y[4] = {0}, half = 0.5F;
  void *onDevice = vksmithAllocate(sizeof y, 0);
  vksmithFill(onDevice, &half, sizeof half, 1, (const int64_t[]){4, 1});
  const int64_t buffers[] = {0, 0, (intptr_t)x, sizeof x, 0, 1, (intptr_t)onDevice, sizeof y};
  vksmithLaunch(spirv, bytes, "saxpy", (const int64_t[]){4, 1, 1, 1, 1, 1}, buffers, 2, NULL, 0);
  vksmithCopy(y, onDevice, sizeof(float), 2, (const int64_t[]){2, 2, 1, 2, 2, 1});
  vksmithRelease(onDevice);
  expect(holds(y, 2.5F, 6.5F, 4.5F, 8.5F), "fill, launch and a transposing copy run in order");
}

int main(int argc, char **argv) {
  uint32_t spirv[1024];
  FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (!file) {
    fputs("give the path of saxpy.spv\n", stderr);
    return 2;
  }
  uint32_t bytes = fread(spirv, 1, sizeof spirv, file);
  fclose(file);

  vksmithSetErrorHandler(recordError);
  runExplicitCalls(spirv, bytes);
  runOnDeviceMemory(spirv, bytes);
  expect(lastStatus == 0, "no other call failed");
  vksmithNarrowIndex(INT64_C(1) << 32);
  expect(lastStatus == 77, "a wide index is unsupported");
  return failures != 0;
}
