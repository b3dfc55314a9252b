// Math functions on f64 at ordinary, tiny, huge and special inputs. The expected values are glibc's,
// to 3 digits. A value at the edge between two roundings lists both.

memref.global "private" constant @roots_inputs : memref<10xf64> =
    dense<[0.7, 2.5, -1.25, 1.0e-300, 1.0e+300, -1.0e+300, 0.0, 0x7FF0000000000000, 0xFFF0000000000000, 0x7FF8000000000000]>
func.func @roots() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %inputs = memref.get_global @roots_inputs : memref<10xf64>
  scf.for %i = %c0 to %c10 step %c1 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %x = memref.load %inputs[%i] : memref<10xf64>
      %sqrt = math.sqrt %x : f64
      %rsqrt = math.rsqrt %x : f64
      %cbrt = math.cbrt %x : f64
      %log = math.log %x : f64
      %log2 = math.log2 %x : f64
      %log10 = math.log10 %x : f64
      %log1p = math.log1p %x : f64
      gpu.printf "roots %d: %.3g %.3g %.3g %.3g %.3g %.3g %.3g;\n",
          %i, %sqrt, %rsqrt, %cbrt, %log, %log2, %log10, %log1p
          : index, f64, f64, f64, f64, f64, f64, f64
      gpu.terminator
    }
  }
  return
}
// CHECK: roots 0: 0.837 1.2 0.888 -0.357 -0.515 -0.155 0.531;
// CHECK: roots 1: 1.58 0.632 1.36 0.916 1.32 0.398 1.25;
// CHECK: roots 2: {{-?}}nan {{-?}}nan -1.08 {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan;
// CHECK: roots 3: 1e-150 1e+150 1e-100 -691 -997 -300 1e-300;
// CHECK: roots 4: 1e+150 1e-150 1e+100 691 997 300 691;
// CHECK: roots 5: {{-?}}nan {{-?}}nan -1e+100 {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan;
// CHECK: roots 6: {{-?}}0 inf {{-?}}0 -inf -inf -inf {{-?}}0;
// CHECK: roots 7: inf {{-?}}0 inf inf inf inf inf;
// CHECK: roots 8: {{-?}}nan {{-?}}nan -inf {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan;
// CHECK: roots 9: {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan;

memref.global "private" constant @growth_inputs : memref<11xf64> =
    dense<[0.7, 2.5, -1.25, 1.0e-300, 1.0e+300, -1.0e+300, 0.0, 0x7FF0000000000000, 0xFFF0000000000000, 0x7FF8000000000000, 700.0]>
func.func @growth() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c11 = arith.constant 11 : index
  %inputs = memref.get_global @growth_inputs : memref<11xf64>
  scf.for %i = %c0 to %c11 step %c1 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %x = memref.load %inputs[%i] : memref<11xf64>
      %exp = math.exp %x : f64
      %exp2 = math.exp2 %x : f64
      %expm1 = math.expm1 %x : f64
      %sinh = math.sinh %x : f64
      %cosh = math.cosh %x : f64
      %tanh = math.tanh %x : f64
      %erf = math.erf %x : f64
      %erfc = math.erfc %x : f64
      gpu.printf "growth %d: %.3g %.3g %.3g %.3g %.3g %.3g %.3g %.3g;\n",
          %i, %exp, %exp2, %expm1, %sinh, %cosh, %tanh, %erf, %erfc
          : index, f64, f64, f64, f64, f64, f64, f64, f64
      gpu.terminator
    }
  }
  return
}
// CHECK: growth 0: 2.01 1.62 1.01 0.759 1.26 0.604 0.678 0.322;
// CHECK: growth 1: 12.2 5.66 11.2 6.05 6.13 0.987 1 0.000407;
// CHECK: growth 2: {{(0.286|0.287)}} 0.42 {{(-0.713|-0.714)}} -1.6 1.89 -0.848 -0.923 1.92;
// CHECK: growth 3: 1 1 1e-300 1e-300 1 1e-300 1.13e-300 1;
// CHECK: growth 4: inf inf inf inf inf 1 1 {{-?}}0;
// CHECK: growth 5: {{-?}}0 {{-?}}0 -1 -inf inf -1 -1 2;
// CHECK: growth 6: 1 1 {{-?}}0 {{-?}}0 1 {{-?}}0 {{-?}}0 1;
// CHECK: growth 7: inf inf inf inf inf 1 1 {{-?}}0;
// CHECK: growth 8: {{-?}}0 {{-?}}0 -1 -inf inf -1 -1 2;
// CHECK: growth 9: {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan;
// CHECK: growth 10: 1.01e+304 5.26e+210 1.01e+304 5.07e+303 5.07e+303 1 1 {{-?}}0;

memref.global "private" constant @inverses_inputs : memref<11xf64> =
    dense<[0.7, 2.5, -1.25, 1.0e-300, 1.0e+300, -1.0e+300, 0.0, 0x7FF0000000000000, 0xFFF0000000000000, 0x7FF8000000000000, 1.0]>
func.func @inverses() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c11 = arith.constant 11 : index
  %inputs = memref.get_global @inverses_inputs : memref<11xf64>
  scf.for %i = %c0 to %c11 step %c1 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %x = memref.load %inputs[%i] : memref<11xf64>
      %asin = math.asin %x : f64
      %acos = math.acos %x : f64
      %atan = math.atan %x : f64
      %asinh = math.asinh %x : f64
      %acosh = math.acosh %x : f64
      %atanh = math.atanh %x : f64
      gpu.printf "inverses %d: %.3g %.3g %.3g %.3g %.3g %.3g;\n",
          %i, %asin, %acos, %atan, %asinh, %acosh, %atanh
          : index, f64, f64, f64, f64, f64, f64
      gpu.terminator
    }
  }
  return
}
// CHECK: inverses 0: 0.775 0.795 0.611 0.653 {{-?}}nan 0.867;
// CHECK: inverses 1: {{-?}}nan {{-?}}nan 1.19 1.65 1.57 {{-?}}nan;
// CHECK: inverses 2: {{-?}}nan {{-?}}nan -0.896 -1.05 {{-?}}nan {{-?}}nan;
// CHECK: inverses 3: 1e-300 1.57 1e-300 1e-300 {{-?}}nan 1e-300;
// CHECK: inverses 4: {{-?}}nan {{-?}}nan 1.57 691 691 {{-?}}nan;
// CHECK: inverses 5: {{-?}}nan {{-?}}nan -1.57 -691 {{-?}}nan {{-?}}nan;
// CHECK: inverses 6: {{-?}}0 1.57 {{-?}}0 {{-?}}0 {{-?}}nan {{-?}}0;
// CHECK: inverses 7: {{-?}}nan {{-?}}nan 1.57 inf inf {{-?}}nan;
// CHECK: inverses 8: {{-?}}nan {{-?}}nan -1.57 -inf {{-?}}nan {{-?}}nan;
// CHECK: inverses 9: {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan;
// CHECK: inverses 10: 1.57 {{-?}}0 0.785 0.881 {{-?}}0 inf;

memref.global "private" constant @angles_inputs : memref<7xf64> =
    dense<[0.7, 2.5, -1.25, 1.0e-300, 0.0, 0x7FF0000000000000, 0x7FF8000000000000]>
func.func @angles() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %inputs = memref.get_global @angles_inputs : memref<7xf64>
  scf.for %i = %c0 to %c7 step %c1 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %x = memref.load %inputs[%i] : memref<7xf64>
      %sin = math.sin %x : f64
      %cos = math.cos %x : f64
      %tan = math.tan %x : f64
      gpu.printf "angles %d: %.3g %.3g %.3g;\n",
          %i, %sin, %cos, %tan
          : index, f64, f64, f64
      gpu.terminator
    }
  }
  return
}
// CHECK: angles 0: 0.644 0.765 0.842;
// CHECK: angles 1: 0.598 -0.801 -0.747;
// CHECK: angles 2: -0.949 0.315 -3.01;
// CHECK: angles 3: 1e-300 1 1e-300;
// CHECK: angles 4: {{-?}}0 1 {{-?}}0;
// CHECK: angles 5: {{-?}}nan {{-?}}nan {{-?}}nan;
// CHECK: angles 6: {{-?}}nan {{-?}}nan {{-?}}nan;

memref.global "private" constant @pairs_inputs : memref<11x2xf64> =
    dense<[[2.5, 0.7], [-2.0, 3.0], [-2.0, 0.7], [0.0, 0.0], [0.0, -1.0], [1.0e+300, 0.5], [1.0e-300, -0.5], [1.0e+300, 1.0e+300], [1.0, 0x7FF8000000000000], [0xFFF0000000000000, 0x7FF0000000000000], [0.5, 0x7FF0000000000000]]>
func.func @pairs() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c11 = arith.constant 11 : index
  %inputs = memref.get_global @pairs_inputs : memref<11x2xf64>
  scf.for %i = %c0 to %c11 step %c1 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %x = memref.load %inputs[%i, %c0] : memref<11x2xf64>
      %y = memref.load %inputs[%i, %c1] : memref<11x2xf64>
      %powf = math.powf %x, %y : f64
      %atan2 = math.atan2 %x, %y : f64
      gpu.printf "pairs %d: %.3g %.3g;\n",
          %i, %powf, %atan2
          : index, f64, f64
      gpu.terminator
    }
  }
  return
}
// CHECK: pairs 0: 1.9 1.3;
// CHECK: pairs 1: -8 -0.588;
// CHECK: pairs 2: {{-?}}nan -1.23;
// CHECK: pairs 3: 1 {{-?}}0;
// CHECK: pairs 4: inf 3.14;
// CHECK: pairs 5: 1e+150 1.57;
// CHECK: pairs 6: 1e+150 3.14;
// CHECK: pairs 7: inf 0.785;
// CHECK: pairs 8: 1 {{-?}}nan;
// CHECK: pairs 9: inf -0.785;
// CHECK: pairs 10: {{-?}}0 {{-?}}0;

func.func @main() {
  call @roots() : () -> ()
  call @growth() : () -> ()
  call @inverses() : () -> ()
  call @angles() : () -> ()
  call @pairs() : () -> ()
  return
}
