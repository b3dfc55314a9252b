#include "lowering/SupportTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::lowering {
namespace {

using enum ElementType;
constexpr ElementTypeSet kUntyped;

constexpr SupportRow kRows[] = {
    {Place::Kernel, "arith", "constant select", kAllTypes},
    {Place::Kernel, "arith",
     "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui andi ori xori shli "
     "shrsi shrui minsi minui maxsi maxui cmpi addui_extended mulsi_extended mului_extended "
     "index_cast index_castui",
     kIntegerOrIndexTypes},
    {Place::Kernel, "arith", "extsi extui", kIntegerTypes.without({I64})},
    {Place::Kernel, "arith", "trunci", kIntegerTypes.without({I1})},
    {Place::Kernel, "arith", "sitofp uitofp", kIntegerTypes},
    {Place::Kernel, "arith",
     "addf subf mulf divf remf negf minimumf maximumf minnumf maxnumf cmpf fptosi fptoui",
     kFloatTypes},
    {Place::Kernel, "arith", "extf", kFloatTypes.without({F64})},
    {Place::Kernel, "arith", "truncf", {F32, F64}},
    {Place::Kernel, "arith", "bitcast", kIntegerOrFloatTypes.without({I1, I8})},
    {Place::Kernel, "arith", "scaling_extf scaling_truncf", kUntyped},

    {Place::Kernel, "math", "absi ctlz cttz ctpop ipowi", kIntegerOrIndexTypes},
    {Place::Kernel, "math",
     "absf copysign clampf fma ceil floor round roundeven trunc isnan isinf isfinite isnormal "
     "sqrt rsqrt cbrt exp exp2 expm1 log log2 log10 log1p powf fpowi sin cos sincos tan asin acos "
     "atan atan2 sinh cosh tanh asinh acosh atanh erf erfc",
     kFloatTypes},

    {Place::Kernel,
     "index",
     "add sub mul divs divu ceildivs ceildivu floordivs rems remu mins minu maxs maxu shl shrs "
     "shru and or xor cmp constant sizeof",
     {Index}},
    {Place::Kernel, "index", "casts castu", kIntegerOrIndexTypes},
    {Place::Kernel, "index", "bool.constant", {I1}},

    {Place::Kernel, "vector",
     "broadcast extract insert from_elements to_elements shuffle interleave deinterleave "
     "shape_cast transpose extract_strided_slice insert_strided_slice reduction multi_reduction "
     "outerproduct contract load store maskedload maskedstore gather scatter expandload "
     "compressstore transfer_read transfer_write",
     kAllTypes},
    {Place::Kernel, "vector", "bitcast", kIntegerOrFloatTypes},
    {Place::Kernel, "vector", "fma", kFloatTypes},
    {Place::Kernel, "vector", "step create_mask constant_mask mask yield", kUntyped,
     "`mask` around a transfer, a gather, a reduction or a product"},
    {Place::Kernel, "vector", "scan type_cast", kUntyped},
    {Place::Host, "vector", "print", kUntyped},
    {Place::Nowhere, "vector", "vscale scalable.extract scalable.insert", kUntyped,
     "SPIR-V has no scalable vectors"},

    {Place::Kernel, "memref", "load store", kAllTypes},
    {Place::Kernel, "memref", "atomic_rmw generic_atomic_rmw", kIntegerOrFloatTypes},
    {Place::Kernel, "memref",
     "alloc alloca alloca_scope alloca_scope.return dealloc global get_global copy dim rank cast "
     "memory_space_cast subview view reinterpret_cast expand_shape collapse_shape transpose "
     "extract_strided_metadata assume_alignment distinct_objects prefetch atomic_yield",
     kUntyped, "allocations have static shapes"},
    {Place::Host, "memref", "extract_aligned_pointer_as_index realloc reshape", kUntyped},
    {Place::Nowhere, "memref", "dma_start dma_wait", kUntyped, "Vulkan shaders have no DMA"},

    {Place::Kernel, "scf",
     "if for while index_switch execute_region parallel forall condition yield reduce "
     "reduce.return forall.in_parallel",
     kUntyped, "each thread runs all iterations of a parallel loop"},
    {Place::Kernel, "cf", "br cond_br switch assert", kUntyped},
    {Place::Kernel, "func", "func call return", kUntyped, "no recursion"},
    {Place::Host, "func", "constant call_indirect", kUntyped},
    {Place::Kernel, "affine",
     "apply min max for if parallel load store vector_load vector_store prefetch "
     "linearize_index delinearize_index yield",
     kUntyped},
    {Place::Nowhere, "affine", "dma_start dma_wait", kUntyped, "Vulkan shaders have no DMA"},
    {Place::Kernel, "ub", "poison unreachable", kUntyped},

    {Place::Kernel, "gpu",
     "module func return yield thread_id block_id global_id block_dim grid_dim lane_id "
     "subgroup_id subgroup_size num_subgroups barrier printf dynamic_shared_memory",
     kUntyped},
    {Place::Kernel, "gpu", "all_reduce subgroup_reduce shuffle rotate subgroup_broadcast",
     kIntegerOrFloatTypes},
    {Place::Host, "gpu",
     "launch terminator launch_func binary alloc dealloc memcpy memset wait host_register "
     "host_unregister",
     kUntyped},
    {Place::Nowhere, "gpu", "cluster_id cluster_dim cluster_block_id cluster_dim_blocks", kUntyped,
     "Vulkan has no clusters of workgroups"},
    {Place::Nowhere, "gpu", "set_default_device", kUntyped,
     "a process uses one device; choose it with --device"},
    {Place::Kernel, "gpu", "warp_execute_on_lane_0", kUntyped,
     "if it passes values, all threads of the block must reach it"},
    {Place::Kernel, "gpu",
     "subgroup_mma_compute subgroup_mma_constant_matrix subgroup_mma_elementwise "
     "subgroup_mma_extract_thread_local subgroup_mma_insert_thread_local subgroup_mma_load_matrix "
     "subgroup_mma_store_matrix",
     kUntyped, "as cooperative matrices where the device has them"},
    {Place::Nowhere, "gpu",
     "create_2to4_spmat create_bsr create_coo create_coo_aos create_csc create_csr "
     "create_dn_tensor destroy_dn_tensor destroy_sp_mat sddmm sddmm_buffer_size set_csr_pointers "
     "spgemm_copy spgemm_create_descr spgemm_destroy_descr spgemm_work_estimation_or_compute "
     "spmat_get_size spmm spmm_buffer_size spmv spmv_buffer_size",
     kUntyped, "they call a vendor's sparse library, and Vulkan has none"},
};

std::vector<std::string> wordsOf(llvm::StringRef text, const std::string &prefix) {
  std::vector<std::string> words;
  for (llvm::StringRef word : llvm::split(text, ' '))
    if (!word.empty())
      words.push_back(prefix + word.str());
  return words;
}

} // namespace

std::vector<std::string> SupportRow::opNames() const {
  return wordsOf(ops, std::string(dialect) + ".");
}

std::span<const SupportRow> supportTable() { return kRows; }

const SupportRow *findSupport(std::string_view opName) {
  static const auto kByName = [] {
    llvm::StringMap<const SupportRow *> byName;
    for (const SupportRow &row : kRows)
      for (const std::string &name : row.opNames())
        byName[name] = &row;
    return byName;
  }();
  return kByName.lookup(opName);
}

std::vector<std::string> executableShapes() {
  // The first four only declare something, and to reach the last is undefined.
  constexpr const char *kNeverExecuted[] = {"gpu.module", "gpu.func", "func.func", "memref.global",
                                            "ub.unreachable"};
  std::vector<std::string> shapes;
  for (const SupportRow &row : kRows) {
    for (const std::string &op : row.opNames()) {
      if (row.place != Place::Kernel || llvm::is_contained(kNeverExecuted, op))
        continue;
      if (row.types.empty())
        shapes.push_back(op);
      for (ElementType type : inListingOrder(row.types))
        shapes.push_back(op + " " + std::string(nameOf(type)));
    }
  }
  return shapes;
}

std::string joinNames(ElementTypeSet types, std::string_view separator) {
  std::string text;
  for (ElementType type : inListingOrder(types))
    text.append(text.empty() ? "" : separator).append(nameOf(type));
  return text;
}

std::string supportTableAsMarkdown() {
  constexpr const char *kPlaces[] = {"kernel", "host only", "refused"};
  std::string text = "| Dialect | Ops | Where | Types | Note |\n|---|---|---|---|---|\n";
  for (const SupportRow &row : kRows)
    text += llvm::formatv(
        "| `{0}` | {1} | {2} | {3} | {4} |\n", row.dialect, llvm::join(wordsOf(row.ops, ""), ", "),
        kPlaces[static_cast<size_t>(row.place)], joinNames(row.types, " "), row.note);
  return text;
}

} // namespace vksmith::lowering
