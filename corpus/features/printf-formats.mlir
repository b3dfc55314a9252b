// Flags, widths and conversions of gpu.printf, in order with the host's output, and an assertion
// that holds.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  // CHECK: before
  vector.print str "before\n"
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %n = arith.constant 42 : i32
    %minus = arith.constant -1 : i32
    %byte = arith.constant -1 : i8
    %x = arith.constant 1234.5 : f32
    %is_first = arith.cmpi eq, %tx, %c0 : index
    cf.assert %is_first, "there is one thread"
    // CHECK-NEXT: 00042|+42|2a|0X2A|52|*|100%
    gpu.printf "%05d|%+i|%x|%#X|%o|%c|100%%\n", %n, %n, %n, %n, %n, %n : i32, i32, i32, i32, i32, i32
    // CHECK-NEXT: 4294967295|ffffffff|-1|255
    gpu.printf "%u|%x|%hhd|%hhu\n", %minus, %minus, %byte, %byte : i32, i32, i8, i8
    // CHECK-NEXT: 1234.500000|1234.50|1.234500e+03|1234.5|0x1.34ap+10
    gpu.printf "%f|%.2f|%e|%g|%a\n", %x, %x, %x, %x, %x : f32, f32, f32, f32, f32
    // CHECK-NEXT: "µs": 0,1,2,
    gpu.printf "\"µs\": "
    scf.for %i = %c0 to %c3 step %c1 {
      gpu.printf "%zu,", %i : index
    }
    gpu.printf "\n"
    gpu.terminator
  }
  // CHECK-NEXT: after
  vector.print str "after\n"
  return
}
