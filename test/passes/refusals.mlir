// RUN: vksmith-opt %s --split-input-file --verify-diagnostics \
// RUN:   --vksmith-pipeline='device=reference without=subgroup-shuffle,int64-atomics'

gpu.module @kernels {
  gpu.func @k(%x: f32) kernel {
    // expected-error @below {{cannot lower 'arith.truncf': the type 'tf32' is not supported: kernels take index}}
    %y = arith.truncf %x : f32 to tf32
    gpu.return
  }
}

// -----

gpu.module @kernels {
  // expected-error @below {{the type 'memref<4xcomplex<f32>>' is not supported}}
  gpu.func @k(%x: memref<4xcomplex<f32>>) kernel {
    gpu.return
  }
}

// -----

gpu.module @kernels {
  // expected-error @below {{the type 'memref<*xf32>' is not supported}}
  gpu.func @k(%x: memref<*xf32>) kernel {
    gpu.return
  }
}

// -----

gpu.module @kernels {
  // expected-error @below {{a memref's layout must be strided}}
  gpu.func @k(%x: memref<8xf32, affine_map<(i) -> (i mod 4)>>) kernel {
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @k(%x: f32) kernel {
    // expected-error @below {{cannot lower 'vector.broadcast': the type 'vector<[4]xf32>' is not supported: SPIR-V has no scalable vectors}}
    %v = vector.broadcast %x : f32 to vector<[4]xf32>
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @k(%x: f32) kernel {
    // expected-error @below {{cannot lower 'vector.print': it runs on the host only}}
    vector.print %x : f32
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @k(%x: i32) kernel {
    // expected-error @below {{cannot lower 'llvm.add': kernels cannot use the llvm dialect}}
    %y = llvm.add %x, %x : i32
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @k() kernel {
    // expected-error @below {{cannot lower 'gpu.cluster_id': Vulkan has no clusters}}
    %id = gpu.cluster_id x
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @k() kernel {
    // expected-error @below {{5000000000 does not fit the device's 32-bit index}}
    %big = arith.constant 5000000000 : index
    gpu.return
  }
}

// -----

gpu.module @kernels {
  func.func @again() {
    // expected-error @below {{cannot lower 'func.call': Vulkan does not allow recursion}}
    func.call @again() : () -> ()
    return
  }
  gpu.func @k() kernel {
    func.call @again() : () -> ()
    gpu.return
  }
}

// -----

gpu.module @kernels {
  func.func private @elsewhere()
  gpu.func @k() kernel {
    // expected-error @below {{the function @elsewhere has no body}}
    func.call @elsewhere() : () -> ()
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @k(%n: index) kernel {
    // expected-error @below {{cannot lower 'memref.alloca': the size of 'memref<?xindex>' is not a constant}}
    %scratch = memref.alloca(%n) : memref<?xindex>
    memref.store %n, %scratch[%n] : memref<?xindex>
    gpu.return
  }
}

// -----

gpu.module @kernels {
  // expected-error @below {{pass other data as an argument}}
  memref.global @counter : memref<i32> = dense<0>
  gpu.func @k(%x: i32) kernel {
    %counter = memref.get_global @counter : memref<i32>
    memref.store %x, %counter[] : memref<i32>
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @k(%x: i32) kernel {
    // expected-error @below {{cannot lower 'gpu.shuffle': it needs the feature subgroup-shuffle}}
    %y, %valid = gpu.shuffle idx %x, %x, %x : i32
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @k(%x: i32) kernel {
    // expected-error @below {{it spans 64 lanes, and the device's subgroupSize is 32}}
    %y = gpu.subgroup_reduce add %x cluster(size = 64) : (i32) -> i32
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @k(%x: i64, %total: memref<i64>) kernel {
    // expected-error @below {{cannot lower 'memref.atomic_rmw': it needs the feature int64-atomics}}
    %old = memref.atomic_rmw addi %x, %total[] : (i64, memref<i64>) -> i64
    gpu.return
  }
}

// -----

#place = #spirv.interface_var_abi<(0, 1)>
gpu.module @kernels {
  // expected-error @below {{arguments 0 and 1 have the same descriptor set and binding}}
  gpu.func @k(%a: memref<i32> {spirv.interface_var_abi = #place},
              %b: memref<i32> {spirv.interface_var_abi = #place}) kernel {
    gpu.return
  }
}

// -----

func.func @main(%device: i32) {
  // expected-error @below {{cannot lower 'gpu.set_default_device' in host code: a process uses one device}}
  gpu.set_default_device %device
  return
}

// -----

func.func @main() {
  // expected-error @below {{cannot lower 'gpu.barrier' in host code: it belongs in a kernel}}
  gpu.barrier
  return
}

// -----

func.func @main() {
  // expected-error @below {{cannot lower 'gpu.alloc': the type 'memref<4xcomplex<f32>>' is not supported}}
  %odd = gpu.alloc () : memref<4xcomplex<f32>>
  return
}

// -----

gpu.module @kernels {
  gpu.func @k(%x: i32) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %t = gpu.thread_id x
    scf.for %i = %c0 to %t step %c1 {
      // expected-error @below {{a loop allocates this workgroup memory anew, and its threads may not be in step}}
      %m = memref.alloc() : memref<8xi32, 3>
      memref.store %x, %m[%i] : memref<8xi32, 3>
    }
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @k(%bytes: memref<8xi8>) kernel {
    %c3 = arith.constant 3 : index
    // expected-error @below {{its shift is not a multiple of the size of its elements}}
    %m = memref.view %bytes[%c3][] : memref<8xi8> to memref<i32>
    gpu.return
  }
}
