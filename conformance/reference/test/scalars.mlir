// The scalar printers. A lowered vector.print would clash with these declarations.
func.func @main() {
  %minus = arith.constant -3 : i64
  %tenth = arith.constant 0.1 : f32
  call @printOpen() : () -> ()
  call @printU64(%minus) : (i64) -> ()
  call @printComma() : () -> ()
  call @printI64(%minus) : (i64) -> ()
  call @printF32(%tenth) : (f32) -> ()
  call @printClose() : () -> ()
  call @printNewline() : () -> ()
  return
}
func.func private @printOpen()
func.func private @printClose()
func.func private @printComma()
func.func private @printNewline()
func.func private @printU64(i64)
func.func private @printI64(i64)
func.func private @printF32(f32)
