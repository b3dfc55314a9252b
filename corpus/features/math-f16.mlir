// Math functions on f16 at ordinary, tiny, huge and special inputs. The expected values are glibc's,
// to 2 digits. A value at the edge between two roundings lists both.

memref.global "private" constant @roots_inputs : memref<10xf16> =
    dense<[0.7, 2.5, -1.25, 0.002, 60000.0, -60000.0, 0.0, 0x7C00, 0xFC00, 0x7E00]>
func.func @roots() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %inputs = memref.get_global @roots_inputs : memref<10xf16>
  scf.for %i = %c0 to %c10 step %c1 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %x = memref.load %inputs[%i] : memref<10xf16>
      %sqrt = math.sqrt %x : f16
      %rsqrt = math.rsqrt %x : f16
      %cbrt = math.cbrt %x : f16
      %log = math.log %x : f16
      %log2 = math.log2 %x : f16
      %log10 = math.log10 %x : f16
      %log1p = math.log1p %x : f16
      gpu.printf "roots %d: %.2g %.2g %.2g %.2g %.2g %.2g %.2g;\n",
          %i, %sqrt, %rsqrt, %cbrt, %log, %log2, %log10, %log1p
          : index, f16, f16, f16, f16, f16, f16, f16
      gpu.terminator
    }
  }
  return
}
// CHECK: roots 0: 0.84 1.2 0.89 -0.36 -0.51 -0.15 0.53;
// CHECK: roots 1: 1.6 0.63 1.4 0.92 1.3 0.4 1.3;
// CHECK: roots 2: {{-?}}nan {{-?}}nan -1.1 {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan;
// CHECK: roots 3: 0.045 22 0.13 -6.2 -9 -2.7 0.002;
// CHECK: roots 4: {{(2.4e\+02|2.5e\+02)}} 0.0041 39 11 16 4.8 11;
// CHECK: roots 5: {{-?}}nan {{-?}}nan -39 {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan;
// CHECK: roots 6: {{-?}}0 inf {{-?}}0 -inf -inf -inf {{-?}}0;
// CHECK: roots 7: inf {{-?}}0 inf inf inf inf inf;
// CHECK: roots 8: {{-?}}nan {{-?}}nan -inf {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan;
// CHECK: roots 9: {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan;

memref.global "private" constant @growth_inputs : memref<11xf16> =
    dense<[0.7, 2.5, -1.25, 0.002, 60000.0, -60000.0, 0.0, 0x7C00, 0xFC00, 0x7E00, 10.0]>
func.func @growth() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c11 = arith.constant 11 : index
  %inputs = memref.get_global @growth_inputs : memref<11xf16>
  scf.for %i = %c0 to %c11 step %c1 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %x = memref.load %inputs[%i] : memref<11xf16>
      %exp = math.exp %x : f16
      %exp2 = math.exp2 %x : f16
      %expm1 = math.expm1 %x : f16
      %sinh = math.sinh %x : f16
      %cosh = math.cosh %x : f16
      %tanh = math.tanh %x : f16
      %erf = math.erf %x : f16
      %erfc = math.erfc %x : f16
      gpu.printf "growth %d: %.2g %.2g %.2g %.2g %.2g %.2g %.2g %.2g;\n",
          %i, %exp, %exp2, %expm1, %sinh, %cosh, %tanh, %erf, %erfc
          : index, f16, f16, f16, f16, f16, f16, f16, f16
      gpu.terminator
    }
  }
  return
}
// CHECK: growth 0: 2 1.6 1 0.76 1.3 {{(0.6|0.61)}} 0.68 0.32;
// CHECK: growth 1: 12 5.7 11 {{(6|6.1)}} 6.1 0.99 1 0.00041;
// CHECK: growth 2: 0.29 0.42 -0.71 -1.6 1.9 -0.85 -0.92 1.9;
// CHECK: growth 3: 1 1 0.002 0.002 1 0.002 0.0023 1;
// CHECK: growth 4: inf inf inf inf inf 1 1 {{-?}}0;
// CHECK: growth 5: {{-?}}0 {{-?}}0 -1 -inf inf -1 -1 2;
// CHECK: growth 6: 1 1 {{-?}}0 {{-?}}0 1 {{-?}}0 {{-?}}0 1;
// CHECK: growth 7: inf inf inf inf inf 1 1 {{-?}}0;
// CHECK: growth 8: {{-?}}0 {{-?}}0 -1 -inf inf -1 -1 2;
// CHECK: growth 9: {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan;
// CHECK: growth 10: 2.2e+04 1e+03 2.2e+04 1.1e+04 1.1e+04 1 1 {{-?}}0;

memref.global "private" constant @inverses_inputs : memref<11xf16> =
    dense<[0.7, 2.5, -1.25, 0.002, 60000.0, -60000.0, 0.0, 0x7C00, 0xFC00, 0x7E00, 1.0]>
func.func @inverses() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c11 = arith.constant 11 : index
  %inputs = memref.get_global @inverses_inputs : memref<11xf16>
  scf.for %i = %c0 to %c11 step %c1 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %x = memref.load %inputs[%i] : memref<11xf16>
      %asin = math.asin %x : f16
      %acos = math.acos %x : f16
      %atan = math.atan %x : f16
      %asinh = math.asinh %x : f16
      %acosh = math.acosh %x : f16
      %atanh = math.atanh %x : f16
      gpu.printf "inverses %d: %.2g %.2g %.2g %.2g %.2g %.2g;\n",
          %i, %asin, %acos, %atan, %asinh, %acosh, %atanh
          : index, f16, f16, f16, f16, f16, f16
      gpu.terminator
    }
  }
  return
}
// CHECK: inverses 0: 0.78 {{(0.79|0.8)}} 0.61 0.65 {{-?}}nan 0.87;
// CHECK: inverses 1: {{-?}}nan {{-?}}nan 1.2 1.6 1.6 {{-?}}nan;
// CHECK: inverses 2: {{-?}}nan {{-?}}nan -0.9 -1 {{-?}}nan {{-?}}nan;
// CHECK: inverses 3: 0.002 1.6 0.002 0.002 {{-?}}nan 0.002;
// CHECK: inverses 4: {{-?}}nan {{-?}}nan 1.6 12 12 {{-?}}nan;
// CHECK: inverses 5: {{-?}}nan {{-?}}nan -1.6 -12 {{-?}}nan {{-?}}nan;
// CHECK: inverses 6: {{-?}}0 1.6 {{-?}}0 {{-?}}0 {{-?}}nan {{-?}}0;
// CHECK: inverses 7: {{-?}}nan {{-?}}nan 1.6 inf inf {{-?}}nan;
// CHECK: inverses 8: {{-?}}nan {{-?}}nan -1.6 -inf {{-?}}nan {{-?}}nan;
// CHECK: inverses 9: {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan {{-?}}nan;
// CHECK: inverses 10: 1.6 {{-?}}0 {{(0.78|0.79)}} 0.88 {{-?}}0 inf;

memref.global "private" constant @angles_inputs : memref<7xf16> =
    dense<[0.7, 2.5, -1.25, 0.002, 0.0, 0x7C00, 0x7E00]>
func.func @angles() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %inputs = memref.get_global @angles_inputs : memref<7xf16>
  scf.for %i = %c0 to %c7 step %c1 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %x = memref.load %inputs[%i] : memref<7xf16>
      %sin = math.sin %x : f16
      %cos = math.cos %x : f16
      %tan = math.tan %x : f16
      gpu.printf "angles %d: %.2g %.2g %.2g;\n",
          %i, %sin, %cos, %tan
          : index, f16, f16, f16
      gpu.terminator
    }
  }
  return
}
// CHECK: angles 0: {{(0.64|0.65)}} {{(0.76|0.77)}} 0.84;
// CHECK: angles 1: 0.6 -0.8 -0.75;
// CHECK: angles 2: -0.95 0.32 -3;
// CHECK: angles 3: 0.002 1 0.002;
// CHECK: angles 4: {{-?}}0 1 {{-?}}0;
// CHECK: angles 5: {{-?}}nan {{-?}}nan {{-?}}nan;
// CHECK: angles 6: {{-?}}nan {{-?}}nan {{-?}}nan;

memref.global "private" constant @pairs_inputs : memref<11x2xf16> =
    dense<[[2.5, 0.7], [-2.0, 3.0], [-2.0, 0.7], [0.0, 0.0], [0.0, -1.0], [60000.0, 0.5], [0.002, -0.5], [60000.0, 60000.0], [1.0, 0x7E00], [0xFC00, 0x7C00], [0.5, 0x7C00]]>
func.func @pairs() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c11 = arith.constant 11 : index
  %inputs = memref.get_global @pairs_inputs : memref<11x2xf16>
  scf.for %i = %c0 to %c11 step %c1 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %x = memref.load %inputs[%i, %c0] : memref<11x2xf16>
      %y = memref.load %inputs[%i, %c1] : memref<11x2xf16>
      %powf = math.powf %x, %y : f16
      %atan2 = math.atan2 %x, %y : f16
      gpu.printf "pairs %d: %.2g %.2g;\n",
          %i, %powf, %atan2
          : index, f16, f16
      gpu.terminator
    }
  }
  return
}
// CHECK: pairs 0: 1.9 1.3;
// CHECK: pairs 1: -8 -0.59;
// CHECK: pairs 2: {{-?}}nan -1.2;
// CHECK: pairs 3: 1 {{-?}}0;
// CHECK: pairs 4: inf 3.1;
// CHECK: pairs 5: {{(2.4e\+02|2.5e\+02)}} 1.6;
// CHECK: pairs 6: 22 3.1;
// CHECK: pairs 7: inf {{(0.78|0.79)}};
// CHECK: pairs 8: 1 {{-?}}nan;
// CHECK: pairs 9: inf {{(-0.78|-0.79)}};
// CHECK: pairs 10: {{-?}}0 {{-?}}0;

func.func @main() {
  call @roots() : () -> ()
  call @growth() : () -> ()
  call @inverses() : () -> ()
  call @angles() : () -> ()
  call @pairs() : () -> ()
  return
}
