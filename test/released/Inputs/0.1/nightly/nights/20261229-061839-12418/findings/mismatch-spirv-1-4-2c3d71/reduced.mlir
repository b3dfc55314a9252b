module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @test(%arg0: memref<1xi32>) kernel {
      %c0 = arith.constant 0 : index
      %c0_i32 = arith.constant 0 : i32
      memref.store %c0_i32, %arg0[%c0] : memref<1xi32>
      gpu.return
    }
  }
  memref.global "private" @output : memref<1xi32> = dense<12345>
  func.func @main() {
    %c1 = arith.constant 1 : index
    %0 = memref.get_global @output : memref<1xi32>
    gpu.launch_func  @kernels::@test blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)  args(%0 : memref<1xi32>)
    vector.print str "observed\0A"
    %c0 = arith.constant 0 : index
    %1 = memref.load %0[%c0] : memref<1xi32>
    vector.print %1 : i32
    %cast = memref.cast %0 : memref<1xi32> to memref<*xi32>
    call @printMemrefI32(%cast) : (memref<*xi32>) -> ()
    return
  }
  func.func private @printMemrefI32(memref<*xi32>) attributes {llvm.emit_c_interface}
}

// RUN: vksmith run --device='llvmpipe (LLVM 15.0.6, 256 bits)' %s | FileCheck %s
// CHECK: observed
// CHECK-NEXT: {{^-?}}0{{$}}
