// A program that any working compiler and device can take.
#pragma once

namespace vksmith::input {

inline constexpr const char *kTrivialProgram = R"(
func.func @main() {
  %one = arith.constant 1 : index
  %out = memref.alloc() : memref<1xindex>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
    memref.store %one, %out[%tx] : memref<1xindex>
    gpu.terminator
  }
  return
})";

} // namespace vksmith::input
