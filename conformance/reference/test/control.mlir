// Loops, branches, calls and the affine dialect, for arguments of both signs.
func.func @affine(%x: index) {
  %mixed = affine.apply affine_map<(d) -> (d floordiv 3 + (d ceildiv 4) * 100 + (d mod 5) * 10000)>(%x)
  %least = affine.min affine_map<(d) -> (d * 2, 3 - d)>(%x)
  %most = affine.max affine_map<(d) -> (d * 2, 3 - d)>(%x)
  %digits:3 = affine.delinearize_index %x into (2, 3) : index, index, index
  %linear = affine.linearize_index [%digits#0, %digits#2, %digits#1] by (5, 7) : index
  %looped = affine.for %i = max affine_map<()[s] -> (s, -2)>()[%x] to 5 step 2 iter_args(%a = %x) -> index {
    %next = arith.addi %a, %i : index
    affine.yield %next : index
  }
  %chosen = affine.if affine_set<()[s] : (s + 3 >= 0, s mod 2 == 0)>()[%x] -> index {
    affine.yield %least : index
  } else {
    affine.yield %most : index
  }
  %all = vector.from_elements %mixed, %least, %most, %linear, %looped, %chosen : vector<6xindex>
  vector.print %all : vector<6xindex>
  %sum = affine.parallel (%i, %j) = (0, symbol(%x)) to (3, 4) step (1, 2) reduce ("addi") -> i64 {
    %product = arith.muli %i, %j : index
    %term = arith.index_cast %product : index to i64
    affine.yield %term : i64
  }
  vector.print %sum : i64
  return
}

func.func @structured(%x: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %swapped:2 = scf.while (%a = %x, %b = %c3) : (index, index) -> (index, index) {
    %go = arith.cmpi slt, %a, %c3 : index
    scf.condition(%go) %b, %a : index, index
  } do {
  ^bb0(%p: index, %q: index):
    %next = arith.addi %q, %p : index
    scf.yield %next, %p : index, index
  }
  %case = scf.index_switch %x -> index
  case -2 { scf.yield %c1 : index }
  case 4 { scf.yield %c3 : index }
  default { scf.yield %c0 : index }
  %total = scf.parallel (%i, %j) = (%c0, %x) to (%c3, %c3) step (%c1, %c3) init (%c1) -> index {
    %term = arith.subi %i, %j : index
    scf.reduce(%term : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  %way = scf.execute_region -> index {
    %flag = arith.index_cast %x : index to i8
    cf.switch %flag : i8, [default: ^join(%x : index), -1: ^join(%c3 : index), 2: ^other]
  ^other:
    scf.yield %c0 : index
  ^join(%value: index):
    scf.yield %value : index
  }
  %all = vector.from_elements %swapped#0, %swapped#1, %case, %total, %way : vector<5xindex>
  vector.print %all : vector<5xindex>
  scf.forall (%i) = (%x) to (-4) step (2) {
    vector.print %i : index
  }
  return
}

func.func @main() {
  %low = arith.constant -14 : index
  %high = arith.constant 14 : index
  %c1 = arith.constant 1 : index
  %affine = func.constant @affine : (index) -> ()
  %structured = func.constant @structured : (index) -> ()
  scf.for %i = %low to %high step %c1 {
    %x = arith.shrsi %i, %c1 : index
    %odd = arith.index_cast %i : index to i1
    %callee = arith.select %odd, %affine, %structured : (index) -> ()
    func.call_indirect %callee(%x) : (index) -> ()
  }
  return
}
