/* Launches a compiled kernel, with no MLIR in the program.
 * Usage: vksmith compile scale.mlir -o scale.spv && launch < scale.spv */
#include <vksmith/runtime.h>

#include <stdio.h>

int main(void) {
  static uint32_t spirv[4096];
  int64_t spirvBytes = (int64_t)fread(spirv, 1, sizeof spirv, stdin);

  int32_t values[] = {1, 2, 3, 4};
  int32_t factor = 7;
  int64_t gridAndBlock[] = {1, 1, 1, 4, 1, 1};
  int64_t buffers[] = {/*set=*/0, /*binding=*/0, (int64_t)(intptr_t)values, sizeof values};
  vksmithLaunch(spirv, spirvBytes, "scale", gridAndBlock, buffers, 1, &factor, sizeof factor);

  printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
  return 0;
}
