// Functions with no kernel and no @main, as a pass's own lit test has them.
func.func @twice_negated(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %negated = arith.subi %zero, %x : i32
  %again = arith.subi %zero, %negated : i32
  return %again : i32
}

// -----

func.func @widened_and_back(%x: vector<4xi8>) -> vector<4xi8> {
  %wide = arith.extui %x : vector<4xi8> to vector<4xi32>
  %back = arith.trunci %wide : vector<4xi32> to vector<4xi8>
  return %back : vector<4xi8>
}
