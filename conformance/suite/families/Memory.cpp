// Loads, stores and views. Rows have odd lengths, so that threads share the words that hold
// narrow elements.
#include "conformance/suite/families/Families.h"

namespace vksmith::suite {
namespace {

/// `%rows`, of type `$M`, is a buffer with a row for each thread. `%at` is 0, 1 or 2.
void addOnRows(Cases &cases, bool variesStorage, std::initializer_list<Sketch> sketches) {
  for (Sketch sketch : sketches) {
    std::string start = "%rows = suite.argument any : $M\n";
    if (llvm::StringRef(sketch.body).contains("%at"))
      start += "%at = suite.input [0, 1, 2] : index\n";
    sketch.body = fill(start + sketch.body, {{'M', "memref<16x7x$T>"}, {'V', "vector<3x$T>"}});
    sketch.variesStorage = variesStorage;
    add(cases, "memory", sketch);
  }
}

void addBufferAccesses(Cases &cases) {
  addOnRows(cases, true,
            {{"memref.load", kAllTypes, "buffer", R"(
      %x = memref.load %rows[%i, %at] : $M
      suite.output %x : $T)"},
             {"memref.store", kAllTypes, "buffer", R"(
      %x = suite.input any : $T
      memref.store %x, %rows[%i, %at] : $M)"},
             {"memref.load", kAllTypes, "after-store", R"(
      %x = suite.input any : $T
      memref.store %x, %rows[%i, %at] : $M
      %y = memref.load %rows[%i, %c1] : $M
      suite.output %y : $T)"},
             {"vector.load", kAllTypes, "v3", R"(
      %x = vector.load %rows[%i, %at] : $M, $V
      suite.output %x : $V)"},
             {"vector.store", kAllTypes, "v3", R"(
      %x = suite.input any : $V
      vector.store %x, %rows[%i, %at] : $M, $V)"}});
  addOnRows(cases, false,
            {{"affine.load", {I32}, "", R"(
      affine.prefetch %rows[%i, 6 - %at * 2], read, locality<3>, data : $M
      %x = affine.load %rows[%i, 6 - %at * 2] : $M
      suite.output %x : $T)"},
             {"affine.store", {I32}, "", R"(
      %x = suite.input any : $T
      affine.store %x, %rows[%i, 6 - %at * 2] : $M)"},
             {"affine.vector_load", {I32}, "", R"(
      %x = affine.vector_load %rows[%i, %at * 2] : $M, $V
      suite.output %x : $V)"},
             {"affine.vector_store", {I32}, "", R"(
      %x = suite.input any : $V
      affine.vector_store %x, %rows[%i, %at * 2] : $M, $V)"}});
}

void addMaskedAccesses(Cases &cases) {
  auto masked = [&](const char *op, const char *variant, llvm::StringRef access) {
    std::string body = "%mask = suite.input any : vector<3xi1>\n%x = suite.input any : $V\n";
    if (access.contains("%offsets"))
      body += "%offsets = suite.input [4, 0, 2, 1, 3] : vector<3xi32>\n";
    if (access.contains("%padding"))
      body += "%padding = suite.constant any : $T\n";
    body += access;
    if (access.starts_with("%y"))
      body += "\nsuite.output %y : $V";
    addOnRows(cases, false, {{op, kAllTypes, variant, body}});
  };
  masked("vector.maskedload", "",
         "%y = vector.maskedload %rows[%i, %at], %mask, %x : $M, vector<3xi1>, $V into $V");
  masked("vector.maskedstore", "",
         "vector.maskedstore %rows[%i, %at], %mask, %x : $M, vector<3xi1>, $V");
  masked("vector.expandload", "",
         "%y = vector.expandload %rows[%i, %at], %mask, %x : $M, vector<3xi1>, $V into $V");
  masked("vector.compressstore", "",
         "vector.compressstore %rows[%i, %at], %mask, %x : $M, vector<3xi1>, $V");
  masked("vector.gather", "",
         "%y = vector.gather %rows[%i, %at] [%offsets], %mask, %x : $M, vector<3xi32>, "
         "vector<3xi1>, $V into $V");
  masked(
      "vector.scatter", "",
      "vector.scatter %rows[%i, %at] [%offsets], %mask, %x : $M, vector<3xi32>, vector<3xi1>, $V");
  masked("vector.transfer_read", "masked",
         "%y = vector.transfer_read %rows[%i, %at], %padding, %mask : $M, $V");
  masked("vector.mask", "transfer_write",
         "vector.mask %mask { vector.transfer_write %x, %rows[%i, %at] : $V, $M } : vector<3xi1>");
}

void addTransfers(Cases &cases) {
  addOnRows(cases, false,
            {{"vector.transfer_read", kAllTypes, "past-the-end", R"(
      %start = suite.input [0, 4, 5, 6] : index
      %padding = suite.input any : $T
      %x = vector.transfer_read %rows[%i, %start], %padding : $M, $V
      suite.output %x : $V)"},
             {"vector.transfer_read", kAllTypes, "transposed", R"(
      %padding = suite.input any : $T
      %x = vector.transfer_read %rows[%i, %at], %padding {permutation_map = affine_map<(m, n) -> (n, m)>} : $M, vector<2x2x$T>
      suite.output %x : vector<2x2x$T>)"},
             {"vector.transfer_write", kAllTypes, "past-the-end", R"(
      %start = suite.input [0, 4, 5, 6] : index
      %x = suite.input any : $V
      vector.transfer_write %x, %rows[%i, %start] : $V, $M)"}});
}

void addPrivateMemory(Cases &cases) {
  auto inMemory = [&](const char *op, ElementTypeSet types, const char *variant,
                      const std::string &definition, const char *space,
                      const char *declarations = "") {
    std::map<char, std::string> type = {{'P', "memref<3x$T" + std::string(space) + ">"}};
    add(cases, "memory",
        {op, types, variant,
         fill(definition + R"(
      %x = suite.input any : $T
      %y = suite.input any : $T
      %written = suite.input [0, 1, 2] : index
      %read = suite.input [0, 1, 2, 1] : index
      memref.store %x, %own[%c0] : $P
      memref.store %x, %own[%c1] : $P
      memref.store %x, %own[%c2] : $P
      memref.store %y, %own[%written] : $P
      %z = memref.load %own[%read] : $P
      suite.output %z : $T)",
              type),
         fill(declarations, type)});
  };
  inMemory("memref.alloca", kAllTypes, "", "%own = memref.alloca() : $P",
           ", #spirv.storage_class<Function>");
  inMemory("memref.alloc", {I32}, "private", "%own = memref.alloc() : $P", "");
  inMemory("memref.store", kAllTypes, "attribution", "suite.attribution private(%own : $P)",
           ", #gpu.address_space<private>");
  inMemory("memref.get_global", kAllTypes, "private", "%own = memref.get_global @own : $P", ", 5",
           "memref.global \"private\" @own : $P = uninitialized");
  add(cases, "memory",
      {{"memref.get_global", kIntegerOrIndexTypes, "constant", R"(
      %at = suite.input [0, 1, 2, 3, 4] : index
      %table = memref.get_global @table : memref<5x$T>
      %x = memref.load %table[%at] : memref<5x$T>
      suite.output %x : $T)",
        R"(
      memref.global "private" constant @table : memref<5x$T> = dense<[1, 0, -1, 0, 1]>)"},
       {"memref.get_global", kFloatTypes, "constant", R"(
      %at = suite.input [0, 1, 2, 3, 4] : index
      %table = memref.get_global @table : memref<5x$T>
      %x = memref.load %table[%at] : memref<5x$T>
      suite.output %x : $T)",
        R"(
      memref.global "private" constant @table : memref<5x$T> = dense<[1.5, -0.0, 0.1, -3.0, 65504.0]>)"},
       {"memref.alloca_scope", {I32}, "", R"(
      %x = suite.input any : i32
      %result = memref.alloca_scope -> i32 {
        %cell = memref.alloca() : memref<i32>
        memref.store %x, %cell[] : memref<i32>
        %y = memref.load %cell[] : memref<i32>
        memref.alloca_scope.return %y : i32
      }
      suite.output %result : i32)"}});
  addOnRows(cases, false, {{"memref.copy", kAllTypes, "", R"(
      %row = memref.subview %rows[%i, 0] [1, 3] [1, 2] : $M to memref<3x$T, strided<[2], offset: ?>>
      %own = memref.alloc() : memref<3x$T>
      memref.copy %row, %own : memref<3x$T, strided<[2], offset: ?>> to memref<3x$T>
      %x = memref.load %own[%at] : memref<3x$T>
      memref.dealloc %own : memref<3x$T>
      suite.output %x : $T)"}});
}

void addViews(Cases &cases) {
  // `$W` is the view's type. The element at `position` is the thread's own.
  auto viewed = [&](const char *op, ElementTypeSet types, const char *type, const std::string &view,
                    const char *position) {
    addOnRows(cases, false,
              {{op, types, "",
                fill(view + R"(
      %x = suite.input any : $T
      %old = memref.load %view[$P] : $W
      memref.store %x, %view[$P] : $W
      suite.output %old : $T)",
                     {{'W', type}, {'P', position}})}});
  };
  viewed("memref.subview", kAllTypes, "memref<3x$T, strided<[2], offset: ?>>",
         "%view = memref.subview %rows[%i, 1] [1, 3] [1, 2] : $M to $W", "%at");
  viewed("memref.reinterpret_cast", kAllTypes, "memref<3x16x$T, strided<[32, 2], offset: 5>>",
         "%view = memref.reinterpret_cast %rows to offset: [5], sizes: [3, 16], strides: [32, 2] : "
         "$M to $W",
         "%at, %i");
  viewed("memref.transpose", {I8, I32}, "memref<7x16x$T, strided<[1, 7]>>",
         "%view = memref.transpose %rows (m, n) -> (n, m) : $M to $W", "%at, %i");
  viewed("memref.collapse_shape", {I8, I32}, "memref<112x$T>",
         "%view = memref.collapse_shape %rows [[0, 1]] : $M into $W", "%i");
  viewed("memref.expand_shape", {I8, I32}, "memref<2x8x7x$T>",
         "%block = gpu.block_id x\n%thread = gpu.thread_id x\n"
         "%view = memref.expand_shape %rows [[0, 1], [2]] output_shape [2, 8, 7] : $M into $W",
         "%block, %thread, %at");
  viewed("memref.cast", {I32}, "memref<?x?x$T>", "%view = memref.cast %rows : $M to $W", "%i, %at");
  viewed("memref.memory_space_cast", {I32}, "memref<16x7x$T, #gpu.address_space<global>>",
         "%view = memref.memory_space_cast %rows : $M to $W", "%i, %at");
  viewed("memref.assume_alignment", {I32}, "memref<16x7x$T>",
         "%view = memref.assume_alignment %rows, 4 : $M", "%i, %at");
  viewed("memref.distinct_objects", {I32}, "memref<16x7x$T>",
         "%other = suite.argument any : $M\n"
         "%view, %other_view = memref.distinct_objects %rows, %other : $M, $M\n"
         "memref.prefetch %other_view[%i, %at], read, locality<3>, data : $M",
         "%i, %at");
  add(cases, "memory",
      {.op = "memref.view",
       .types = kIntegerOrFloatTypes.without({I1}),
       .variant = "",
       .body = R"(
      %bytes = suite.argument any : memref<144xi8>
      %x = suite.input any : $T
      %view = memref.view %bytes[%c8][] : memref<144xi8> to memref<16x$T>
      %old = memref.load %view[%i] : memref<16x$T>
      memref.store %x, %view[%i] : memref<16x$T>
      suite.output %old : $T)",
       .variesStorage = true});
}

void addQueries(Cases &cases) {
  auto query = [&](const char *op, const std::string &body) {
    addOnRows(cases, false,
              {{op,
                {I32},
                "",
                fill(R"(
      %size = suite.input [1, 2, 3, 2] : index
      %view = memref.subview %rows[%i, %at] [1, %size] [1, 2] : $M to $W)" +
                         body,
                     {{'W', "memref<1x?x$T, strided<[7, 2], offset: ?>>"}})}});
  };
  query("memref.dim", R"(
      %axis = suite.input [1, 1, 0] : index
      %result = memref.dim %view, %axis : $W
      suite.output %result : index)");
  query("memref.rank", R"(
      %result = memref.rank %view : $W
      suite.output %result : index)");
  query("memref.extract_strided_metadata", R"(
      %base, %offset, %height, %width, %row_stride, %stride = memref.extract_strided_metadata %view
      : $W -> memref<$T>, index, index, index, index, index
      suite.output %offset : index
      suite.output %width : index
      suite.output %row_stride : index
      suite.output %stride : index)");
}

} // namespace

void addMemory(Cases &cases) {
  addBufferAccesses(cases);
  addMaskedAccesses(cases);
  addTransfers(cases);
  addPrivateMemory(cases);
  addViews(cases);
  addQueries(cases);
}

} // namespace vksmith::suite
