// Folders take an index to have 64 bits.
// RUN: %{no-driver} vksmith check %s --transform=canonicalize | grep ': pass'
// RUN: exits 1 %{no-driver} vksmith check %s --transform=canonicalize --index-width=32 | grep ': mismatch'

memref.global "private" @out : memref<i64> = dense<0>
func.func @main() {
  %one = arith.constant 1 : index
  %out = memref.get_global @out : memref<i64>
  gpu.launch blocks(%x, %y, %z) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%i, %j, %k) in (%bx = %one, %by = %one, %bz = %one) {
    %large = arith.constant 65536 : index
    %square = arith.muli %large, %large : index
    %wide = arith.index_cast %square : index to i64
    memref.store %wide, %out[] : memref<i64>
    gpu.terminator
  }
  %result = memref.load %out[] : memref<i64>
  vector.print %result : i64
  return
}
