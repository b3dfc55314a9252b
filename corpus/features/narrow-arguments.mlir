// Scalars and vectors of up to 32 bits as a kernel's arguments.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @show(%flag: i1, %byte: i8, %short: i16, %word: i32, %position: index, %half: f16,
                   %float: f32, %bytes: vector<3xi8>, %matrix: vector<2x2xf32>,
                   %mask: vector<2xi1>, %lone: vector<i32>) kernel {
      gpu.printf "%d %d %d %d %d %g %g\n", %flag, %byte, %short, %word, %position, %half, %float
          : i1, i8, i16, i32, index, f16, f32
      %b:3 = vector.to_elements %bytes : vector<3xi8>
      %m:2 = vector.to_elements %mask : vector<2xi1>
      %corner = vector.extract %matrix[1, 0] : f32 from vector<2x2xf32>
      %only = vector.extract %lone[] : i32 from vector<i32>
      gpu.printf "%d %d %d, %g, %d %d, %d\n", %b#0, %b#1, %b#2, %corner, %m#0, %m#1, %only
          : i8, i8, i8, f32, i1, i1, i32
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %flag = arith.constant true
    %byte = arith.constant -128 : i8
    %short = arith.constant -300 : i16
    %word = arith.constant -2147483648 : i32
    %position = arith.constant -5 : index
    %half = arith.constant -1.5 : f16
    %float = arith.constant 0.25 : f32
    %bytes = arith.constant dense<[1, -2, 127]> : vector<3xi8>
    %matrix = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : vector<2x2xf32>
    %mask = arith.constant dense<[false, true]> : vector<2xi1>
    %lone = arith.constant dense<42> : vector<i32>
    // CHECK: 1 -128 -300 -2147483648 -5 -1.5 0.25
    // CHECK-NEXT: 1 -2 127, 3, 0 1, 42
    gpu.launch_func @kernels::@show blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%flag : i1, %byte : i8, %short : i16, %word : i32, %position : index, %half : f16,
             %float : f32, %bytes : vector<3xi8>, %matrix : vector<2x2xf32>, %mask : vector<2xi1>,
             %lone : vector<i32>)
    return
  }
}
