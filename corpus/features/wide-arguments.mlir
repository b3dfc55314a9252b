// 64-bit arguments, which start at odd words of the parameter block.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @show(%word: i32, %long: i64, %double: f64, %pair: vector<2xi64>) kernel {
      %p:2 = vector.to_elements %pair : vector<2xi64>
      gpu.printf "%d %lld %.17g %llx %llu\n", %word, %long, %double, %p#0, %p#1
          : i32, i64, f64, i64, i64
      gpu.return
    }
  }
  func.func @main() {
    %c1 = arith.constant 1 : index
    %word = arith.constant 7 : i32
    %long = arith.constant -9000000000000000000 : i64
    %double = arith.constant 0.1 : f64
    %pair = arith.constant dense<[0x123456789abcdef, -1]> : vector<2xi64>
    // CHECK: 7 -9000000000000000000 0.10000000000000001 123456789abcdef 18446744073709551615
    gpu.launch_func @kernels::@show blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%word : i32, %long : i64, %double : f64, %pair : vector<2xi64>)
    return
  }
}
