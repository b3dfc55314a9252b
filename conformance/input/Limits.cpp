#include "conformance/input/Limits.h"

#include "conformance/input/Parsing.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IntegerSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::input {

using namespace mlir;
using llvm::SaturatingAdd;
using llvm::SaturatingMultiply;

namespace {

llvm::Error refuse(StringRef name, Location location, const Twine &what) {
  Place place = placeOf(location);
  return conclude(Verdict::BadInput, place.empty() ? Place{name.str()} : place, what);
}

std::string tooDeep(StringRef what) {
  return llvm::formatv("{0} nest more than {1} deep", what, limit::kNesting);
}

/// A dynamic size counts as 1.
uint64_t elementsOf(ShapedType type) {
  uint64_t count = 1;
  for (int64_t size : type.getShape())
    count = SaturatingMultiply<uint64_t>(count, ShapedType::isDynamic(size) ? 1 : size);
  return count;
}

/// Measures types, attributes, locations and affine expressions. It visits each once, and never
/// recurses past the limit.
class Terms {
public:
  template <typename Term>
  void add(Term term) {
    writtenOut = SaturatingAdd(writtenOut, measure(term, 1).size);
    if (writtenOut > limit::kWrittenOut && problem.empty())
      problem = llvm::formatv("with aliases written out, there are more than {0} types and "
                              "attributes",
                              limit::kWrittenOut);
  }

  /// Empty while all is within the limits.
  std::string problem;

private:
  struct Extent {
    uint64_t height = 1, size = 1;
  };

  template <typename Term>
  Extent measure(Term term, uint64_t depth) {
    // A type that holds itself, as an LLVM struct may, meets the entry made here.
    auto [known, isNew] = extents.try_emplace(term.getAsOpaquePointer());
    Extent extent = known->second;
    if (depth + extent.height - 1 > limit::kNesting)
      problem = tooDeep("types, attributes, locations or affine expressions");
    if (!isNew || !problem.empty())
      return extent;
    visitParts(term, [&](auto part) {
      Extent inner = measure(part, depth + 1);
      extent = {std::max(extent.height, inner.height + 1), SaturatingAdd(extent.size, inner.size)};
    });
    return extents[term.getAsOpaquePointer()] = extent;
  }

  void visitParts(AffineExpr expression, auto visit) {
    if (auto binary = dyn_cast<AffineBinaryOpExpr>(expression)) {
      visit(binary.getLHS());
      visit(binary.getRHS());
    }
  }
  void visitParts(Attribute attribute, auto visit) {
    attribute.walkImmediateSubElements(visit, visit);
    if (auto map = dyn_cast<AffineMapAttr>(attribute))
      llvm::for_each(map.getValue().getResults(), visit);
    if (auto set = dyn_cast<IntegerSetAttr>(attribute))
      llvm::for_each(set.getValue().getConstraints(), visit);
    if (auto elements = dyn_cast<ElementsAttr>(attribute))
      visit(Type(elements.getType()));
  }
  void visitParts(Type type, auto visit) {
    type.walkImmediateSubElements(visit, visit);
    auto shaped = dyn_cast<ShapedType>(type);
    if (!shaped || !shaped.hasRank())
      return;
    if (shaped.getShape().size() > limit::kRank)
      problem = llvm::formatv("a type has more than {0} dimensions", limit::kRank);
    else if (isa<VectorType>(type) && elementsOf(shaped) > limit::kVectorElements)
      problem = llvm::formatv("a vector has more than {0} elements", limit::kVectorElements);
  }

  DenseMap<const void *, Extent> extents;
  uint64_t writtenOut = 0;
};

llvm::Error checkOp(StringRef name, Operation *op, uint64_t depth, Terms &terms) {
  terms.add(Attribute(LocationAttr(op->getLoc())));
  if (!terms.problem.empty())
    return conclude(Verdict::BadInput, Place{name.str()}, terms.problem);
  terms.add(Attribute(op->getAttrDictionary()));
  for (Type type : op->getResultTypes())
    terms.add(type);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (BlockArgument argument : block.getArguments()) {
        terms.add(argument.getType());
        terms.add(Attribute(LocationAttr(argument.getLoc())));
      }
  if (!terms.problem.empty())
    return refuse(name, op->getLoc(), terms.problem);
  if (op->getNumRegions() != 0 && depth > limit::kNesting)
    return refuse(name, op->getLoc(), tooDeep("regions"));
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      if (llvm::Error error = checkOp(name, &inner, depth + 1, terms))
        return error;
  return llvm::Error::success();
}

bool isDeviceCode(Operation *op) {
  return isa<gpu::LaunchOp>(op) || op->getParentOfType<gpu::LaunchOp>() ||
         op->getParentOfType<gpu::GPUModuleOp>();
}

/// How deep regions nest once calls are inlined and parallel loops are written as nests.
class InlinedNesting {
public:
  uint64_t heightOf(Operation *op, uint64_t above) {
    if (auto call = dyn_cast<CallOpInterface>(op)) {
      Operation *callee = call.resolveCallableInTable(&symbols);
      return callee ? heightOf(callee, above) : 0;
    }
    if (op->getNumRegions() == 0 || culprit)
      return 0;
    bool isParallel = isa<scf::ParallelOp, scf::ForallOp, affine::AffineParallelOp>(op);
    uint64_t own = isParallel ? std::max(op->getRegion(0).getNumArguments(), 1U) : 1;
    if (isa<LoopLikeOpInterface>(op) && isDeviceCode(op))
      own *= limit::kLevelsOfLoop;
    // A recursive call meets the entry made here.
    auto [known, isNew] = heights.try_emplace(op, own);
    uint64_t height = known->second;
    if (above + height > limit::kNesting)
      culprit = op;
    if (!isNew)
      return height;
    for (Region &region : op->getRegions())
      for (Operation &inner : region.getOps())
        height = std::max(height, own + heightOf(&inner, above + own));
    return heights[op] = height;
  }

  /// The first op past the limit.
  Operation *culprit = nullptr;

private:
  SymbolTableCollection symbols;
  DenseMap<Operation *, uint64_t> heights;
};

uint64_t bytesAllocatedBy(Operation *op) {
  MemRefType type;
  if (auto global = dyn_cast<memref::GlobalOp>(op))
    type = global.getType();
  else if (isa<memref::AllocOp, memref::AllocaOp, memref::ReallocOp, gpu::AllocOp>(op))
    type = cast<MemRefType>(op->getResult(0).getType());
  else
    return 0;
  uint64_t count = elementsOf(type);
  Type element = type.getElementType();
  if (auto vector = dyn_cast<VectorType>(element)) {
    count = SaturatingMultiply(count, elementsOf(vector));
    element = vector.getElementType();
  }
  return SaturatingMultiply<uint64_t>(
      count, element.isIntOrFloat() ? llvm::divideCeil(element.getIntOrFloatBitWidth(), 8) : 8);
}

/// A size that is not a constant counts as 1.
uint64_t threadsLaunchedBy(Operation *op) {
  uint64_t threads = 1;
  auto count = [&](auto launch) {
    for (auto [x, y, z] : {launch.getGridSizeOperandValues(), launch.getBlockSizeOperandValues()})
      for (Value size : {x, y, z})
        threads = SaturatingMultiply<uint64_t>(threads, getConstantIntValue(size).value_or(1));
  };
  if (auto launch = dyn_cast<gpu::LaunchOp>(op))
    count(launch);
  if (auto launch = dyn_cast<gpu::LaunchFuncOp>(op))
    count(launch);
  return threads;
}

} // namespace

llvm::Error checkBrackets(StringRef name, StringRef text) {
  std::string open;
  for (size_t at = 0; at < text.size(); ++at) {
    StringRef rest = text.substr(at);
    if (rest.starts_with("//")) {
      at = std::min(text.find_first_of("\r\n", at), text.size());
    } else if (rest.starts_with("->") || rest.starts_with("<=")) {
      ++at;
    } else if (rest[0] == '"') {
      while (++at < text.size() && text[at] != '"' && text[at] != '\n')
        at += text[at] == '\\';
    } else if (StringRef("([{<").contains(rest[0])) {
      open += rest[0];
    } else if (rest[0] == '>' ? open.ends_with('<') : StringRef(")]}").contains(rest[0])) {
      open.resize(std::max<size_t>(open.size(), 1) - 1);
    }
    if (open.size() > limit::kBrackets)
      return conclude(Verdict::BadInput,
                      {name.str(), static_cast<unsigned>(text.take_front(at).count('\n') + 1)},
                      llvm::formatv("brackets nest more than {0} deep", limit::kBrackets));
  }
  return llvm::Error::success();
}

llvm::Error checkNesting(StringRef name, Operation *program) {
  Terms terms;
  return checkOp(name, program, 1, terms);
}

llvm::Error checkSizes(StringRef name, Operation *program) {
  InlinedNesting nesting;
  nesting.heightOf(program, 0);
  if (nesting.culprit)
    return refuse(name, nesting.culprit->getLoc(),
                  tooDeep("calls and regions") + ", where a kernel's loop counts as " +
                      Twine(limit::kLevelsOfLoop));

  auto hasTooManyBlocks = [](Region &region) { return region.getBlocks().size() > limit::kBlocks; };
  uint64_t constants = 0, globals = 0;
  std::string problem;
  Operation *last = nullptr;
  program->walk([&](Operation *op) {
    last = op;
    for (NamedAttribute attribute : op->getAttrDictionary())
      if (auto elements = dyn_cast<ElementsAttr>(attribute.getValue()))
        constants = SaturatingAdd(constants, elementsOf(elements.getShapedType()));
    uint64_t bytes = bytesAllocatedBy(op);
    globals += isa<memref::GlobalOp>(op) ? bytes : 0;
    if (bytes > limit::kBufferBytes)
      problem = llvm::formatv("a buffer is larger than {0} GiB", limit::kBufferBytes >> 30);
    else if (globals > limit::kHostBytes)
      problem = llvm::formatv("the globals take more than {0} GiB", limit::kHostBytes >> 30);
    else if (constants > limit::kConstantElements)
      problem = llvm::formatv("the constants have more than {0} elements in all",
                              limit::kConstantElements);
    else if (threadsLaunchedBy(op) > limit::kThreads)
      problem = llvm::formatv("a launch has more than {0} threads", limit::kThreads);
    else if (llvm::any_of(op->getRegions(), hasTooManyBlocks) && isDeviceCode(op))
      problem = llvm::formatv("a region of a kernel has more than {0} blocks", limit::kBlocks);
    return problem.empty() ? WalkResult::advance() : WalkResult::interrupt();
  });
  return problem.empty() ? llvm::Error::success() : refuse(name, last->getLoc(), problem);
}

} // namespace vksmith::input
