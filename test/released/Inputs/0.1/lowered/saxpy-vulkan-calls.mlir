module attributes {gpu.container_module} {
  llvm.func @deinitVulkan(!llvm.ptr)
  llvm.func @runOnVulkan(!llvm.ptr)
  llvm.func @setNumWorkGroups(!llvm.ptr, i32, i32, i32)
  llvm.func @setEntryPoint(!llvm.ptr, !llvm.ptr)
  llvm.mlir.global internal constant @vksmith_bytes_874d7bb08f380d465f1896b7e0842581("saxpy\00") {addr_space = 0 : i32, alignment = 4 : i64}
  llvm.func @setBinaryShader(!llvm.ptr, !llvm.ptr, i32)
  llvm.mlir.global internal constant @vksmith_bytes_4286591440f9304adfb0bfa5835e9ffa("\03\02#\07\00\06\01\00\16\00\16\00/\00\00\00\00\00\00\00\11\00\02\00\01\00\00\00\11\00\02\00\00\00\00\00\11\00\02\00r\11\00\00\11\00\02\00s\11\00\00\0A\00\0B\00SPV_KHR_storage_buffer_storage_class\00\00\00\00\0E\00\03\00\00\00\00\00\01\00\00\00\0F\00\0A\00\05\00\00\00\12\00\00\00saxpy\00\00\00\04\00\00\00\05\00\00\00\09\00\00\00\0E\00\00\00\0F\00\00\00\10\00\06\00\12\00\00\00\11\00\00\00 \00\00\00\01\00\00\00\01\00\00\00\10\00\04\00\12\00\00\00m\11\00\00 \00\00\00\10\00\04\00\12\00\00\00n\11\00\00 \00\00\00\05\00\0A\00\04\00\00\00__builtin__LocalInvocationId__\00\00\05\00\09\00\05\00\00\00__builtin__WorkgroupId__\00\00\00\00\05\00\07\00\09\00\00\00parameters_block\00\00\00\00\05\00\06\00\0E\00\00\00argument2_block\00\05\00\06\00\0F\00\00\00argument3_block\00\05\00\04\00\12\00\00\00saxpy\00\00\00G\00\04\00\04\00\00\00\0B\00\00\00\1B\00\00\00G\00\04\00\05\00\00\00\0B\00\00\00\1A\00\00\00G\00\04\00\08\00\00\00\06\00\00\00\04\00\00\00H\00\05\00\07\00\00\00\00\00\00\00#\00\00\00\00\00\00\00G\00\03\00\07\00\00\00\02\00\00\00G\00\03\00\09\00\00\00\14\00\00\00G\00\04\00\09\00\00\00!\00\00\00\02\00\00\00G\00\04\00\09\00\00\00\22\00\00\00\00\00\00\00G\00\04\00\0C\00\00\00\06\00\00\00\04\00\00\00H\00\05\00\0B\00\00\00\00\00\00\00#\00\00\00\00\00\00\00G\00\03\00\0B\00\00\00\02\00\00\00G\00\03\00\0E\00\00\00\14\00\00\00G\00\04\00\0E\00\00\00!\00\00\00\00\00\00\00G\00\04\00\0E\00\00\00\22\00\00\00\00\00\00\00G\00\03\00\0F\00\00\00\14\00\00\00G\00\04\00\0F\00\00\00!\00\00\00\01\00\00\00G\00\04\00\0F\00\00\00\22\00\00\00\00\00\00\00G\00\03\00-\00\00\00*\00\00\00G\00\03\00.\00\00\00*\00\00\00\15\00\04\00\03\00\00\00 \00\00\00\00\00\00\00\17\00\04\00\02\00\00\00\03\00\00\00\03\00\00\00 \00\04\00\01\00\00\00\01\00\00\00\02\00\00\00;\00\04\00\01\00\00\00\04\00\00\00\01\00\00\00;\00\04\00\01\00\00\00\05\00\00\00\01\00\00\00\1D\00\03\00\08\00\00\00\03\00\00\00\1E\00\03\00\07\00\00\00\08\00\00\00 \00\04\00\06\00\00\00\0C\00\00\00\07\00\00\00;\00\04\00\06\00\00\00\09\00\00\00\0C\00\00\00\16\00\03\00\0D\00\00\00 \00\00\00\1D\00\03\00\0C\00\00\00\0D\00\00\00\1E\00\03\00\0B\00\00\00\0C\00\00\00 \00\04\00\0A\00\00\00\0C\00\00\00\0B\00\00\00;\00\04\00\0A\00\00\00\0E\00\00\00\0C\00\00\00;\00\04\00\0A\00\00\00\0F\00\00\00\0C\00\00\00\13\00\02\00\11\00\00\00!\00\03\00\10\00\00\00\11\00\00\00+\00\04\00\03\00\00\00\14\00\00\00\00\00\00\00 \00\04\00\15\00\00\00\0C\00\00\00\03\00\00\00+\00\04\00\03\00\00\00\18\00\00\00\01\00\00\00+\00\04\00\03\00\00\00\1E\00\00\00 \00\00\00\14\00\02\00#\00\00\00 \00\04\00(\00\00\00\0C\00\00\00\0D\00\00\006\00\05\00\11\00\00\00\12\00\00\00\00\00\00\00\10\00\00\00\F8\00\02\00\13\00\00\00A\00\06\00\15\00\00\00\16\00\00\00\09\00\00\00\14\00\00\00\14\00\00\00=\00\04\00\03\00\00\00\17\00\00\00\16\00\00\00A\00\06\00\15\00\00\00\19\00\00\00\09\00\00\00\14\00\00\00\18\00\00\00=\00\04\00\03\00\00\00\1A\00\00\00\19\00\00\00|\00\04\00\0D\00\00\00\1B\00\00\00\1A\00\00\00=\00\04\00\02\00\00\00\1C\00\00\00\05\00\00\00Q\00\05\00\03\00\00\00\1D\00\00\00\1C\00\00\00\00\00\00\00=\00\04\00\02\00\00\00\1F\00\00\00\04\00\00\00Q\00\05\00\03\00\00\00 \00\00\00\1F\00\00\00\00\00\00\00\84\00\05\00\03\00\00\00!\00\00\00\1D\00\00\00\1E\00\00\00\80\00\05\00\03\00\00\00\22\00\00\00!\00\00\00 \00\00\00\B0\00\05\00#\00\00\00$\00\00\00\22\00\00\00\17\00\00\00\F9\00\02\00%\00\00\00\F8\00\02\00%\00\00\00\F7\00\03\00'\00\00\00\00\00\00\00\FA\00\04\00$\00\00\00&\00\00\00'\00\00\00\F8\00\02\00&\00\00\00A\00\06\00(\00\00\00)\00\00\00\0E\00\00\00\14\00\00\00\22\00\00\00=\00\04\00\0D\00\00\00*\00\00\00)\00\00\00A\00\06\00(\00\00\00+\00\00\00\0F\00\00\00\14\00\00\00\22\00\00\00=\00\04\00\0D\00\00\00,\00\00\00+\00\00\00\85\00\05\00\0D\00\00\00-\00\00\00\1B\00\00\00*\00\00\00\81\00\05\00\0D\00\00\00.\00\00\00-\00\00\00,\00\00\00>\00\03\00+\00\00\00.\00\00\00\F9\00\02\00'\00\00\00\F8\00\02\00'\00\00\00\FD\00\01\008\00\01\00") {addr_space = 0 : i32, alignment = 4 : i64}
  llvm.func @bindMemRef1DInt32(!llvm.ptr, i32, i32, !llvm.ptr)
  llvm.func @bindMemRef1DFloat(!llvm.ptr, i32, i32, !llvm.ptr)
  llvm.func @initVulkan() -> !llvm.ptr
  llvm.func @malloc(i64) -> !llvm.ptr
  llvm.func @vksmithNarrowIndex(i64) -> i32
  llvm.func @main() {
    %0 = llvm.mlir.constant(1075838976 : i32) : i32
    %1 = llvm.mlir.constant(41 : i64) : i64
    %2 = llvm.mlir.constant(48 : index) : i64
    %3 = llvm.mlir.constant(23 : index) : i64
    %4 = llvm.mlir.constant(17 : index) : i64
    %5 = llvm.mlir.constant(11 : index) : i64
    %6 = llvm.mlir.constant(7 : index) : i64
    %7 = llvm.mlir.constant(5 : index) : i64
    %8 = llvm.mlir.constant(4 : index) : i64
    %9 = llvm.mlir.constant(3 : index) : i64
    %10 = llvm.mlir.constant(2 : index) : i64
    %11 = llvm.mlir.constant(1 : index) : i64
    %12 = llvm.mlir.constant(0 : index) : i64
    %13 = llvm.mlir.constant(2 : index) : i64
    %14 = llvm.mlir.constant(1 : index) : i64
    %15 = llvm.alloca %13 x i32 : (i64) -> !llvm.ptr
    %16 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %17 = llvm.insertvalue %15, %16[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %18 = llvm.insertvalue %15, %17[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %19 = llvm.mlir.constant(0 : index) : i64
    %20 = llvm.insertvalue %19, %18[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %21 = llvm.insertvalue %13, %20[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %22 = llvm.insertvalue %14, %21[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %23 = llvm.mlir.constant(48 : index) : i64
    %24 = llvm.mlir.constant(1 : index) : i64
    %25 = llvm.mlir.zero : !llvm.ptr
    %26 = llvm.getelementptr %25[%23] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %27 = llvm.ptrtoint %26 : !llvm.ptr to i64
    %28 = llvm.call @malloc(%27) : (i64) -> !llvm.ptr
    %29 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %30 = llvm.insertvalue %28, %29[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %31 = llvm.insertvalue %28, %30[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %32 = llvm.mlir.constant(0 : index) : i64
    %33 = llvm.insertvalue %32, %31[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %34 = llvm.insertvalue %23, %33[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %35 = llvm.insertvalue %24, %34[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    llvm.br ^bb1(%12 : i64)
  ^bb1(%36: i64):  // 2 preds: ^bb0, ^bb2
    %37 = llvm.icmp "slt" %36, %2 : i64
    llvm.cond_br %37, ^bb2, ^bb3
  ^bb2:  // pred: ^bb1
    %38 = llvm.mul %36, %6 : i64
    %39 = llvm.add %38, %9 : i64
    %40 = llvm.urem %39, %3 : i64
    %41 = llvm.sub %40, %5 : i64
    %42 = llvm.trunc %41 : i64 to i32
    %43 = llvm.sitofp %42 : i32 to f32
    %44 = llvm.extractvalue %35[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %45 = llvm.getelementptr inbounds|nuw %44[%36] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    llvm.store %43, %45 : f32, !llvm.ptr
    %46 = llvm.add %36, %11 : i64
    llvm.br ^bb1(%46 : i64)
  ^bb3:  // pred: ^bb1
    %47 = llvm.mlir.constant(48 : index) : i64
    %48 = llvm.mlir.constant(1 : index) : i64
    %49 = llvm.mlir.zero : !llvm.ptr
    %50 = llvm.getelementptr %49[%47] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %51 = llvm.ptrtoint %50 : !llvm.ptr to i64
    %52 = llvm.call @malloc(%51) : (i64) -> !llvm.ptr
    %53 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %54 = llvm.insertvalue %52, %53[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %55 = llvm.insertvalue %52, %54[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %56 = llvm.mlir.constant(0 : index) : i64
    %57 = llvm.insertvalue %56, %55[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %58 = llvm.insertvalue %47, %57[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %59 = llvm.insertvalue %48, %58[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    llvm.br ^bb4(%12 : i64)
  ^bb4(%60: i64):  // 2 preds: ^bb3, ^bb5
    %61 = llvm.icmp "slt" %60, %2 : i64
    llvm.cond_br %61, ^bb5, ^bb6
  ^bb5:  // pred: ^bb4
    %62 = llvm.mul %60, %7 : i64
    %63 = llvm.add %62, %11 : i64
    %64 = llvm.urem %63, %4 : i64
    %65 = llvm.sub %64, %8 : i64
    %66 = llvm.trunc %65 : i64 to i32
    %67 = llvm.sitofp %66 : i32 to f32
    %68 = llvm.extractvalue %59[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %69 = llvm.getelementptr inbounds|nuw %68[%60] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    llvm.store %67, %69 : f32, !llvm.ptr
    %70 = llvm.add %60, %11 : i64
    llvm.br ^bb4(%70 : i64)
  ^bb6:  // pred: ^bb4
    %71 = llvm.call @vksmithNarrowIndex(%1) : (i64) -> i32
    %72 = llvm.extractvalue %22[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %73 = llvm.getelementptr inbounds|nuw %72[%12] : (!llvm.ptr, i64) -> !llvm.ptr, i32
    llvm.store %71, %73 : i32, !llvm.ptr
    %74 = llvm.extractvalue %22[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %75 = llvm.getelementptr inbounds|nuw %74[%11] : (!llvm.ptr, i64) -> !llvm.ptr, i32
    llvm.store %0, %75 : i32, !llvm.ptr
    %76 = llvm.extractvalue %35[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %77 = llvm.extractvalue %35[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %78 = llvm.extractvalue %35[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %79 = llvm.extractvalue %35[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %80 = llvm.extractvalue %35[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %81 = llvm.extractvalue %59[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %82 = llvm.extractvalue %59[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %83 = llvm.extractvalue %59[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %84 = llvm.extractvalue %59[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %85 = llvm.extractvalue %59[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %86 = llvm.extractvalue %22[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %87 = llvm.extractvalue %22[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %88 = llvm.extractvalue %22[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %89 = llvm.extractvalue %22[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %90 = llvm.extractvalue %22[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    llvm.call @vulkanLaunch(%10, %11, %11, %76, %77, %78, %79, %80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90) : (i64, i64, i64, !llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr, i64, i64, i64, !llvm.ptr, !llvm.ptr, i64, i64, i64) -> ()
    %91 = llvm.mlir.constant(1 : index) : i64
    %92 = llvm.alloca %91 x !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> : (i64) -> !llvm.ptr
    llvm.store %59, %92 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>, !llvm.ptr
    %93 = llvm.mlir.constant(1 : index) : i64
    %94 = llvm.mlir.poison : !llvm.struct<(i64, ptr)>
    %95 = llvm.insertvalue %93, %94[0] : !llvm.struct<(i64, ptr)> 
    %96 = llvm.insertvalue %92, %95[1] : !llvm.struct<(i64, ptr)> 
    %97 = llvm.extractvalue %96[0] : !llvm.struct<(i64, ptr)> 
    %98 = llvm.extractvalue %96[1] : !llvm.struct<(i64, ptr)> 
    llvm.call @printMemrefF32(%97, %98) : (i64, !llvm.ptr) -> ()
    llvm.return
  }
  llvm.func @printMemrefF32(i64, !llvm.ptr) attributes {sym_visibility = "private"}
  llvm.func private @vulkanLaunch(%arg0: i64, %arg1: i64, %arg2: i64, %arg3: !llvm.ptr, %arg4: !llvm.ptr, %arg5: i64, %arg6: i64, %arg7: i64, %arg8: !llvm.ptr, %arg9: !llvm.ptr, %arg10: i64, %arg11: i64, %arg12: i64, %arg13: !llvm.ptr, %arg14: !llvm.ptr, %arg15: i64, %arg16: i64, %arg17: i64) attributes {llvm.emit_c_interface, sym_visibility = "private"} {
    %0 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %1 = llvm.insertvalue %arg3, %0[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %2 = llvm.insertvalue %arg4, %1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %3 = llvm.insertvalue %arg5, %2[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %4 = llvm.insertvalue %arg6, %3[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %5 = llvm.insertvalue %arg7, %4[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %6 = llvm.mlir.constant(1 : index) : i64
    %7 = llvm.alloca %6 x !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> : (i64) -> !llvm.ptr
    llvm.store %5, %7 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>, !llvm.ptr
    %8 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %9 = llvm.insertvalue %arg8, %8[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %10 = llvm.insertvalue %arg9, %9[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %11 = llvm.insertvalue %arg10, %10[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %12 = llvm.insertvalue %arg11, %11[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %13 = llvm.insertvalue %arg12, %12[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %14 = llvm.mlir.constant(1 : index) : i64
    %15 = llvm.alloca %14 x !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> : (i64) -> !llvm.ptr
    llvm.store %13, %15 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>, !llvm.ptr
    %16 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %17 = llvm.insertvalue %arg13, %16[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %18 = llvm.insertvalue %arg14, %17[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %19 = llvm.insertvalue %arg15, %18[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %20 = llvm.insertvalue %arg16, %19[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %21 = llvm.insertvalue %arg17, %20[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %22 = llvm.mlir.constant(1 : index) : i64
    %23 = llvm.alloca %22 x !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> : (i64) -> !llvm.ptr
    llvm.store %21, %23 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>, !llvm.ptr
    %24 = llvm.call @initVulkan() : () -> !llvm.ptr
    %25 = llvm.mlir.constant(0 : i32) : i32
    %26 = llvm.mlir.constant(0 : i32) : i32
    llvm.call @bindMemRef1DFloat(%24, %25, %26, %7) : (!llvm.ptr, i32, i32, !llvm.ptr) -> ()
    %27 = llvm.mlir.constant(0 : i32) : i32
    %28 = llvm.mlir.constant(1 : i32) : i32
    llvm.call @bindMemRef1DFloat(%24, %27, %28, %15) : (!llvm.ptr, i32, i32, !llvm.ptr) -> ()
    %29 = llvm.mlir.constant(0 : i32) : i32
    %30 = llvm.mlir.constant(2 : i32) : i32
    llvm.call @bindMemRef1DInt32(%24, %29, %30, %23) : (!llvm.ptr, i32, i32, !llvm.ptr) -> ()
    %31 = llvm.mlir.addressof @vksmith_bytes_4286591440f9304adfb0bfa5835e9ffa : !llvm.ptr
    %32 = llvm.mlir.constant(1448 : i32) : i32
    llvm.call @setBinaryShader(%24, %31, %32) : (!llvm.ptr, !llvm.ptr, i32) -> ()
    %33 = llvm.mlir.addressof @vksmith_bytes_874d7bb08f380d465f1896b7e0842581 : !llvm.ptr
    llvm.call @setEntryPoint(%24, %33) : (!llvm.ptr, !llvm.ptr) -> ()
    %34 = llvm.mlir.constant(4294967295 : i64) : i64
    %35 = llvm.intr.umin(%arg0, %34) : (i64, i64) -> i64
    %36 = llvm.trunc %35 : i64 to i32
    %37 = llvm.mlir.constant(4294967295 : i64) : i64
    %38 = llvm.intr.umin(%arg1, %37) : (i64, i64) -> i64
    %39 = llvm.trunc %38 : i64 to i32
    %40 = llvm.mlir.constant(4294967295 : i64) : i64
    %41 = llvm.intr.umin(%arg2, %40) : (i64, i64) -> i64
    %42 = llvm.trunc %41 : i64 to i32
    llvm.call @setNumWorkGroups(%24, %36, %39, %42) : (!llvm.ptr, i32, i32, i32) -> ()
    llvm.call @runOnVulkan(%24) : (!llvm.ptr) -> ()
    llvm.call @deinitVulkan(%24) : (!llvm.ptr) -> ()
    llvm.return
  }
}

