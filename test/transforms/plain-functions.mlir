// A pass's own lit file is checked part by part.
// RUN: exits 1 %{no-driver} vksmith check %s --transform=math-expand-ops,canonicalize | FileCheck %s

// CHECK: plain-functions.mlir{{.*}}: pass
func.func @twice_negated(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %negated = arith.subi %zero, %x : i32
  %again = arith.subi %zero, %negated : i32
  return %again : i32
}

// -----

// Inputs that divide by zero are left out.
// CHECK: plain-functions.mlir{{.*}}: pass
func.func @quotient(%x: i8, %y: i8, %out: memref<?xi8>) {
  %first = arith.constant 0 : index
  %zero = arith.constant 0 : i8
  %same = arith.addi %y, %zero : i8
  %quotient = arith.divsi %x, %same : i8
  memref.store %quotient, %out[%first] : memref<?xi8>
  return
}

// -----

// CHECK: plain-functions.mlir{{.*}}: mismatch: {{.*}}math-expand-ops
func.func @ceiling(%x: f32) -> f32 {
  %up = math.ceil %x : f32
  return %up : f32
}

// -----

// CHECK: plain-functions.mlir{{.*}}: unsupported: {{.*}}tensor<4xf32>
func.func @of_a_tensor(%x: tensor<4xf32>) -> tensor<4xf32> {
  return %x : tensor<4xf32>
}
