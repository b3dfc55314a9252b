// The host prepares a kernel's argument with math that has no LLVM instruction.
func.func @main() {
  %c1 = arith.constant 1 : index
  %low = arith.constant 1.0 : f32
  %high = arith.constant 4.0 : f32
  %large = arith.constant 125.0 : f32
  %base = arith.constant -7 : i32
  %two = arith.constant 2 : i32
  %root = math.cbrt %large : f32
  %clamped = math.clampf %root to [%low, %high] : f32
  %power = math.ipowi %base, %two : i32
  %floor = arith.floordivsi %base, %two : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    // CHECK: 4 49 -4
    gpu.printf "%g %d %d\n", %clamped, %power, %floor : f32, i32, i32
    gpu.terminator
  }
  return
}
