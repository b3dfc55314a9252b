module attributes {gpu.container_module} {
  llvm.func @malloc(i64) -> !llvm.ptr
  llvm.func @vksmithSynchronize()
  llvm.func @vksmithRelease(!llvm.ptr)
  llvm.func @vksmithFill(!llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr)
  llvm.func @vksmithCopy(!llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr)
  llvm.func @vksmithAllocate(i64, i64) -> !llvm.ptr
  llvm.func @vksmithLaunch(!llvm.ptr, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr, i64)
  llvm.mlir.global internal constant @vksmith_bytes_6ca857b40600aa34db6e590ad17289c("add_square\00") {addr_space = 0 : i32, alignment = 4 : i64}
  llvm.mlir.global internal constant @vksmith_bytes_70a18657e62dc57a682a7292aeecf74f("\03\02#\07\00\06\01\00\16\00\16\00\19\00\00\00\00\00\00\00\11\00\02\00\01\00\00\00\11\00\02\00\00\00\00\00\11\00\02\00r\11\00\00\11\00\02\00s\11\00\00\0A\00\0B\00SPV_KHR_storage_buffer_storage_class\00\00\00\00\0E\00\03\00\00\00\00\00\01\00\00\00\0F\00\09\00\05\00\00\00\0D\00\00\00add_square\00\00\04\00\00\00\09\00\00\00\0A\00\00\00\10\00\06\00\0D\00\00\00\11\00\00\00\10\00\00\00\01\00\00\00\01\00\00\00\10\00\04\00\0D\00\00\00m\11\00\00 \00\00\00\10\00\04\00\0D\00\00\00n\11\00\00 \00\00\00\05\00\0A\00\04\00\00\00__builtin__GlobalInvocationId__\00\05\00\06\00\09\00\00\00argument0_block\00\05\00\06\00\0A\00\00\00argument1_block\00\05\00\05\00\0D\00\00\00add_square\00\00G\00\04\00\04\00\00\00\0B\00\00\00\1C\00\00\00G\00\04\00\07\00\00\00\06\00\00\00\04\00\00\00H\00\05\00\06\00\00\00\00\00\00\00#\00\00\00\00\00\00\00G\00\03\00\06\00\00\00\02\00\00\00G\00\03\00\09\00\00\00\14\00\00\00G\00\04\00\09\00\00\00!\00\00\00\00\00\00\00G\00\04\00\09\00\00\00\22\00\00\00\00\00\00\00G\00\03\00\0A\00\00\00\14\00\00\00G\00\04\00\0A\00\00\00!\00\00\00\01\00\00\00G\00\04\00\0A\00\00\00\22\00\00\00\00\00\00\00G\00\03\00\17\00\00\00*\00\00\00G\00\03\00\18\00\00\00*\00\00\00\15\00\04\00\03\00\00\00 \00\00\00\00\00\00\00\17\00\04\00\02\00\00\00\03\00\00\00\03\00\00\00 \00\04\00\01\00\00\00\01\00\00\00\02\00\00\00;\00\04\00\01\00\00\00\04\00\00\00\01\00\00\00\16\00\03\00\08\00\00\00 \00\00\00\1D\00\03\00\07\00\00\00\08\00\00\00\1E\00\03\00\06\00\00\00\07\00\00\00 \00\04\00\05\00\00\00\0C\00\00\00\06\00\00\00;\00\04\00\05\00\00\00\09\00\00\00\0C\00\00\00;\00\04\00\05\00\00\00\0A\00\00\00\0C\00\00\00\13\00\02\00\0C\00\00\00!\00\03\00\0B\00\00\00\0C\00\00\00+\00\04\00\03\00\00\00\11\00\00\00\00\00\00\00 \00\04\00\12\00\00\00\0C\00\00\00\08\00\00\006\00\05\00\0C\00\00\00\0D\00\00\00\00\00\00\00\0B\00\00\00\F8\00\02\00\0E\00\00\00=\00\04\00\02\00\00\00\0F\00\00\00\04\00\00\00Q\00\05\00\03\00\00\00\10\00\00\00\0F\00\00\00\00\00\00\00A\00\06\00\12\00\00\00\13\00\00\00\09\00\00\00\11\00\00\00\10\00\00\00=\00\04\00\08\00\00\00\14\00\00\00\13\00\00\00A\00\06\00\12\00\00\00\15\00\00\00\0A\00\00\00\11\00\00\00\10\00\00\00=\00\04\00\08\00\00\00\16\00\00\00\15\00\00\00\85\00\05\00\08\00\00\00\17\00\00\00\14\00\00\00\14\00\00\00\81\00\05\00\08\00\00\00\18\00\00\00\16\00\00\00\17\00\00\00>\00\03\00\15\00\00\00\18\00\00\00\FD\00\01\008\00\01\00") {addr_space = 0 : i32, alignment = 4 : i64}
  llvm.func @main() {
    %0 = llvm.mlir.constant(16 : i64) : i64
    %1 = llvm.mlir.constant(2 : i64) : i64
    %2 = llvm.mlir.addressof @vksmith_bytes_6ca857b40600aa34db6e590ad17289c : !llvm.ptr
    %3 = llvm.mlir.constant(888 : i64) : i64
    %4 = llvm.mlir.addressof @vksmith_bytes_70a18657e62dc57a682a7292aeecf74f : !llvm.ptr
    %5 = llvm.mlir.constant(0 : index) : i64
    %6 = llvm.mlir.constant(0 : i64) : i64
    %7 = llvm.mlir.constant(128 : i64) : i64
    %8 = llvm.mlir.constant(4 : i64) : i64
    %9 = llvm.mlir.constant(32 : i64) : i64
    %10 = llvm.mlir.constant(1 : i64) : i64
    %11 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %12 = llvm.mlir.zero : !llvm.ptr
    %13 = llvm.mlir.constant(5.000000e-01 : f32) : f32
    %14 = llvm.mlir.constant(32 : index) : i64
    %15 = llvm.mlir.constant(23 : index) : i64
    %16 = llvm.mlir.constant(11 : index) : i64
    %17 = llvm.mlir.constant(7 : index) : i64
    %18 = llvm.mlir.constant(3 : index) : i64
    %19 = llvm.mlir.constant(1 : index) : i64
    %20 = llvm.mlir.constant(0 : index) : i64
    %21 = llvm.mlir.constant(6 : i64) : i64
    %22 = llvm.mlir.constant(8 : i64) : i64
    %23 = llvm.mlir.constant(1 : i64) : i64
    %24 = llvm.mlir.constant(2 : i64) : i64
    %25 = llvm.mlir.constant(3 : i64) : i64
    %26 = llvm.alloca %25 x i64 : (i64) -> !llvm.ptr
    %27 = llvm.alloca %24 x i64 : (i64) -> !llvm.ptr
    %28 = llvm.alloca %23 x f32 : (i64) -> !llvm.ptr
    %29 = llvm.alloca %25 x i64 : (i64) -> !llvm.ptr
    %30 = llvm.alloca %22 x i64 : (i64) -> !llvm.ptr
    %31 = llvm.alloca %21 x i64 : (i64) -> !llvm.ptr
    %32 = llvm.mlir.constant(32 : index) : i64
    %33 = llvm.mlir.constant(1 : index) : i64
    %34 = llvm.mlir.zero : !llvm.ptr
    %35 = llvm.getelementptr %34[%32] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %36 = llvm.ptrtoint %35 : !llvm.ptr to i64
    %37 = llvm.call @malloc(%36) : (i64) -> !llvm.ptr
    %38 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %39 = llvm.insertvalue %37, %38[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %40 = llvm.insertvalue %37, %39[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %41 = llvm.mlir.constant(0 : index) : i64
    %42 = llvm.insertvalue %41, %40[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %43 = llvm.insertvalue %32, %42[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %44 = llvm.insertvalue %33, %43[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    llvm.br ^bb1(%20 : i64)
  ^bb1(%45: i64):  // 2 preds: ^bb0, ^bb2
    %46 = llvm.icmp "slt" %45, %14 : i64
    llvm.cond_br %46, ^bb2, ^bb3
  ^bb2:  // pred: ^bb1
    %47 = llvm.mul %45, %17 : i64
    %48 = llvm.add %47, %18 : i64
    %49 = llvm.urem %48, %15 : i64
    %50 = llvm.sub %49, %16 : i64
    %51 = llvm.trunc %50 : i64 to i32
    %52 = llvm.sitofp %51 : i32 to f32
    %53 = llvm.extractvalue %44[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %54 = llvm.getelementptr inbounds|nuw %53[%45] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    llvm.store %52, %54 : f32, !llvm.ptr
    %55 = llvm.add %45, %19 : i64
    llvm.br ^bb1(%55 : i64)
  ^bb3:  // pred: ^bb1
    %56 = llvm.mlir.constant(32 : index) : i64
    %57 = llvm.mlir.constant(1 : index) : i64
    %58 = llvm.mlir.zero : !llvm.ptr
    %59 = llvm.getelementptr %58[%56] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %60 = llvm.ptrtoint %59 : !llvm.ptr to i64
    %61 = llvm.call @malloc(%60) : (i64) -> !llvm.ptr
    %62 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %63 = llvm.insertvalue %61, %62[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %64 = llvm.insertvalue %61, %63[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %65 = llvm.mlir.constant(0 : index) : i64
    %66 = llvm.insertvalue %65, %64[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %67 = llvm.insertvalue %56, %66[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %68 = llvm.insertvalue %57, %67[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %69 = llvm.insertvalue %9, %11[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %70 = llvm.insertvalue %10, %69[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %71 = llvm.call @vksmithAllocate(%7, %6) : (i64, i64) -> !llvm.ptr
    %72 = llvm.insertvalue %71, %70[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %73 = llvm.insertvalue %71, %72[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %74 = llvm.insertvalue %5, %73[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %75 = llvm.extractvalue %74[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %76 = llvm.ptrtoint %75 : !llvm.ptr to i64
    %77 = llvm.extractvalue %44[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %78 = llvm.ptrtoint %77 : !llvm.ptr to i64
    %79 = llvm.inttoptr %76 : i64 to !llvm.ptr
    %80 = llvm.inttoptr %78 : i64 to !llvm.ptr
    llvm.store %9, %29 : i64, !llvm.ptr
    %81 = llvm.getelementptr %29[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %10, %81 : i64, !llvm.ptr
    %82 = llvm.getelementptr %29[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %10, %82 : i64, !llvm.ptr
    llvm.call @vksmithCopy(%79, %80, %8, %10, %29) : (!llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr) -> ()
    %83 = llvm.insertvalue %9, %11[3, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %84 = llvm.insertvalue %10, %83[4, 0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %85 = llvm.call @vksmithAllocate(%7, %6) : (i64, i64) -> !llvm.ptr
    %86 = llvm.insertvalue %85, %84[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %87 = llvm.insertvalue %85, %86[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %88 = llvm.insertvalue %5, %87[2] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %89 = llvm.extractvalue %88[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %90 = llvm.ptrtoint %89 : !llvm.ptr to i64
    %91 = llvm.inttoptr %90 : i64 to !llvm.ptr
    llvm.store %13, %28 : f32, !llvm.ptr
    llvm.store %9, %27 : i64, !llvm.ptr
    %92 = llvm.getelementptr %27[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %10, %92 : i64, !llvm.ptr
    llvm.call @vksmithFill(%91, %28, %8, %10, %27) : (!llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr) -> ()
    %93 = llvm.extractvalue %74[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %94 = llvm.ptrtoint %93 : !llvm.ptr to i64
    %95 = llvm.extractvalue %88[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %96 = llvm.ptrtoint %95 : !llvm.ptr to i64
    llvm.store %1, %31 : i64, !llvm.ptr
    %97 = llvm.getelementptr %31[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %10, %97 : i64, !llvm.ptr
    %98 = llvm.getelementptr %31[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %10, %98 : i64, !llvm.ptr
    %99 = llvm.getelementptr %31[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %0, %99 : i64, !llvm.ptr
    %100 = llvm.getelementptr %31[4] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %10, %100 : i64, !llvm.ptr
    %101 = llvm.getelementptr %31[5] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %10, %101 : i64, !llvm.ptr
    llvm.store %6, %30 : i64, !llvm.ptr
    %102 = llvm.getelementptr %30[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %6, %102 : i64, !llvm.ptr
    %103 = llvm.getelementptr %30[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %94, %103 : i64, !llvm.ptr
    %104 = llvm.getelementptr %30[3] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %7, %104 : i64, !llvm.ptr
    %105 = llvm.getelementptr %30[4] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %6, %105 : i64, !llvm.ptr
    %106 = llvm.getelementptr %30[5] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %10, %106 : i64, !llvm.ptr
    %107 = llvm.getelementptr %30[6] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %96, %107 : i64, !llvm.ptr
    %108 = llvm.getelementptr %30[7] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %7, %108 : i64, !llvm.ptr
    llvm.call @vksmithLaunch(%4, %3, %2, %31, %30, %1, %12, %6) : (!llvm.ptr, i64, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64, !llvm.ptr, i64) -> ()
    %109 = llvm.extractvalue %68[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %110 = llvm.ptrtoint %109 : !llvm.ptr to i64
    %111 = llvm.extractvalue %88[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %112 = llvm.ptrtoint %111 : !llvm.ptr to i64
    %113 = llvm.inttoptr %110 : i64 to !llvm.ptr
    %114 = llvm.inttoptr %112 : i64 to !llvm.ptr
    llvm.store %9, %26 : i64, !llvm.ptr
    %115 = llvm.getelementptr %26[1] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %10, %115 : i64, !llvm.ptr
    %116 = llvm.getelementptr %26[2] : (!llvm.ptr) -> !llvm.ptr, i64
    llvm.store %10, %116 : i64, !llvm.ptr
    llvm.call @vksmithCopy(%113, %114, %8, %10, %26) : (!llvm.ptr, !llvm.ptr, i64, i64, !llvm.ptr) -> ()
    %117 = llvm.extractvalue %74[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %118 = llvm.ptrtoint %117 : !llvm.ptr to i64
    %119 = llvm.inttoptr %118 : i64 to !llvm.ptr
    llvm.call @vksmithRelease(%119) : (!llvm.ptr) -> ()
    %120 = llvm.extractvalue %88[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %121 = llvm.ptrtoint %120 : !llvm.ptr to i64
    %122 = llvm.inttoptr %121 : i64 to !llvm.ptr
    llvm.call @vksmithRelease(%122) : (!llvm.ptr) -> ()
    llvm.call @vksmithSynchronize() : () -> ()
    %123 = llvm.mlir.constant(1 : index) : i64
    %124 = llvm.alloca %123 x !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> : (i64) -> !llvm.ptr
    llvm.store %68, %124 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>, !llvm.ptr
    %125 = llvm.mlir.constant(1 : index) : i64
    %126 = llvm.mlir.poison : !llvm.struct<(i64, ptr)>
    %127 = llvm.insertvalue %125, %126[0] : !llvm.struct<(i64, ptr)> 
    %128 = llvm.insertvalue %124, %127[1] : !llvm.struct<(i64, ptr)> 
    %129 = llvm.extractvalue %128[0] : !llvm.struct<(i64, ptr)> 
    %130 = llvm.extractvalue %128[1] : !llvm.struct<(i64, ptr)> 
    llvm.call @printMemrefF32(%129, %130) : (i64, !llvm.ptr) -> ()
    llvm.return
  }
  llvm.func @printMemrefF32(i64, !llvm.ptr) attributes {sym_visibility = "private"}
}

