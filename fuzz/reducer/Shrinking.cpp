// Steps that make launches, buffers and inputs smaller.
#include "fuzz/reducer/KernelLaunch.h"
#include "fuzz/reducer/Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/TypeSwitch.h"

namespace vksmith::reducer {
namespace {

/// The larger buffers that users allocate are not worth spelling out as a global.
constexpr int64_t kMaxDenseElements = 1 << 16;

/// What a thread or block id, or a launch size, means. A global id has its block's axis.
struct LaunchQuery {
  enum class Kind : uint8_t { Id, GlobalId, Size };
  Kind kind;
  unsigned axis;
};

std::optional<LaunchQuery> launchQueryOf(Value value) {
  using Kind = LaunchQuery::Kind;
  using Query = std::optional<LaunchQuery>;
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    unsigned number = argument.getArgNumber();
    if (!isa<gpu::LaunchOp>(argument.getOwner()->getParentOp()) ||
        !argument.getOwner()->isEntryBlock() || number >= 2 * KernelLaunch::kAxes)
      return std::nullopt;
    return LaunchQuery{number < KernelLaunch::kAxes ? Kind::Id : Kind::Size,
                       number % KernelLaunch::kAxes};
  }
  auto ask = [](Kind kind, unsigned firstAxis) {
    return [=](auto op) {
      return LaunchQuery{kind, firstAxis + static_cast<unsigned>(op.getDimension())};
    };
  };
  return TypeSwitch<Operation *, Query>(value.getDefiningOp())
      .Case<gpu::BlockIdOp>(ask(Kind::Id, 0))
      .Case<gpu::GridDimOp>(ask(Kind::Size, 0))
      .Case<gpu::ThreadIdOp>(ask(Kind::Id, KernelLaunch::kFirstBlockAxis))
      .Case<gpu::BlockDimOp>(ask(Kind::Size, KernelLaunch::kFirstBlockAxis))
      .Case<gpu::GlobalIdOp>(ask(Kind::GlobalId, KernelLaunch::kFirstBlockAxis))
      .Default(Query());
}

void addOffset(Value id, int64_t offset) {
  if (offset == 0 || id.use_empty())
    return;
  // An earlier halving may have left an addition to build on.
  Operation *user = *id.user_begin();
  if (APInt earlier; id.hasOneUse() && isa<arith::AddIOp>(user) &&
                     matchPattern(user->getOperand(1), m_ConstantInt(&earlier))) {
    user->setOperand(1, indexAt(user, earlier.getSExtValue() + offset));
    return;
  }
  Value amount = indexAt(user, offset);
  OpBuilder builder(id.getContext());
  builder.setInsertionPointAfterValue(isa<OpResult>(id) ? id : amount);
  auto sum = arith::AddIOp::create(builder, id.getLoc(), id, amount);
  id.replaceAllUsesExcept(sum, sum);
}

/// Keeps the `count` ids from `first` on, and hides the change from the kernel.
void keepIds(const KernelLaunch &kernel, unsigned axis, int64_t first, int64_t count) {
  bool isBlock = axis >= KernelLaunch::kFirstBlockAxis;
  unsigned blockAxis = isBlock ? axis : axis + KernelLaunch::kFirstBlockAxis;
  int64_t oldSize = kernel.knownSize(axis).value_or(count);
  int64_t threadsPerId = isBlock ? 1 : kernel.knownSize(blockAxis).value_or(1);
  SmallVector<Value> values(kernel.body().getArguments());
  kernel.body().walk([&](Operation *op) { llvm::append_range(values, op->getResults()); });
  for (Value value : values) {
    std::optional<LaunchQuery> query = launchQueryOf(value);
    if (!query || value.use_empty())
      continue;
    if (query->kind == LaunchQuery::Kind::GlobalId && query->axis == blockAxis)
      addOffset(value, first * threadsPerId);
    else if (query->kind == LaunchQuery::Kind::Id && query->axis == axis)
      addOffset(value, first);
    else if (query->kind == LaunchQuery::Kind::Size && query->axis == axis)
      value.replaceAllUsesWith(indexAt(*value.user_begin(), oldSize));
  }
  kernel.setSize(axis, count);
}

/// A new buffer of the old one's elements at `positions`. Unknown contents become zeros.
Value copyOf(const KernelLaunch &kernel, Value buffer, ArrayRef<int64_t> shape,
             ArrayRef<int64_t> positions) {
  Type element = cast<MemRefType>(buffer.getType()).getElementType();
  DenseElementsAttr contents = kernel.initialContentsOf(buffer);
  SmallVector<Attribute> elements;
  for (int64_t position : positions)
    elements.push_back(contents ? contents.getValues<Attribute>()[position]
                                : Builder(buffer.getContext()).getZeroAttr(element));
  return kernel.addBuffer(DenseElementsAttr::get(RankedTensorType::get(shape, element), elements),
                          mayBeWritten(buffer));
}

std::optional<MutableOperandRange> indicesOf(Operation *access) {
  if (auto load = dyn_cast<memref::LoadOp>(access))
    return load.getIndicesMutable();
  if (auto store = dyn_cast<memref::StoreOp>(access))
    return store.getIndicesMutable();
  if (auto atomic = dyn_cast<memref::AtomicRMWOp>(access))
    return atomic.getIndicesMutable();
  return std::nullopt;
}

/// The row-major position that `indices` always name.
std::optional<int64_t> positionIn(Draft &draft, MemRefType type, ValueRange indices) {
  int64_t position = 0;
  for (auto [index, size] : llvm::zip(indices, type.getShape())) {
    std::optional<int64_t> value = integerIn(draft.knownValueOf(index));
    if (!value || *value < 0 || *value >= size)
      return std::nullopt;
    position = position * size + *value;
  }
  return position;
}

/// Keeps only the elements that the kernel touches, if all its addresses are known.
void compact(Draft &draft, const KernelLaunch &kernel, Value buffer) {
  SmallVector<std::pair<Operation *, int64_t>> accesses;
  SmallVector<int64_t> positions;
  for (Operation *user : llvm::make_filter_range(buffer.getUsers(), isOnDevice)) {
    std::optional<MutableOperandRange> indices = indicesOf(user);
    std::optional<int64_t> position =
        indices ? positionIn(draft, kernel.staticTypeOf(buffer), indices->getAsOperandRange())
                : std::nullopt;
    if (!position)
      return;
    accesses.emplace_back(user, *position);
    positions.push_back(*position);
  }
  llvm::sort(positions);
  positions.erase(llvm::unique(positions), positions.end());
  Value smaller = copyOf(kernel, buffer, std::ssize(positions), positions);
  for (auto [access, position] : accesses) {
    access->replaceUsesOfWith(buffer, smaller);
    indicesOf(access)->assign(indexAt(access, llvm::find(positions, position) - positions.begin()));
  }
}

void keepFirstRows(const KernelLaunch &kernel, Value buffer, int64_t rows) {
  SmallVector<int64_t> shape(kernel.staticTypeOf(buffer).getShape());
  shape.front() = rows;
  int64_t count = ShapedType::getNumElements(shape);
  if (count <= kMaxDenseElements)
    buffer.replaceUsesWithIf(
        copyOf(kernel, buffer, shape, llvm::to_vector(llvm::seq<int64_t>(count))),
        [](OpOperand &use) { return isOnDevice(use.getOwner()); });
}

void zeroRange(memref::GlobalOp global, int64_t begin, int64_t end) {
  auto contents = cast<DenseElementsAttr>(global.getInitialValueAttr());
  auto elements = llvm::to_vector(contents.getValues<Attribute>());
  std::fill(elements.begin() + begin, elements.begin() + end,
            Builder(global).getZeroAttr(contents.getElementType()));
  global.setInitialValueAttr(DenseElementsAttr::get(contents.getType(), elements));
}

} // namespace

Edits shrinkLaunches(Draft &draft) {
  Edits edits;
  for (const KernelLaunch &kernel : KernelLaunch::allIn(draft.module()))
    for (unsigned axis = 0; axis < KernelLaunch::kAxes; ++axis) {
      std::optional<int64_t> size = kernel.knownSize(axis);
      if (size && *size <= 1)
        continue;
      edits.emplace_back([=] { keepIds(kernel, axis, 0, 1); });
      if (!size)
        continue;
      int64_t half = *size / 2, rest = *size - half;
      edits.emplace_back([=] { keepIds(kernel, axis, 0, half); });
      edits.emplace_back([=] { keepIds(kernel, axis, half, rest); });
      // Threads that work together must know how many they are.
      edits.emplace_back([=] { kernel.setSize(axis, half); });
    }
  return edits;
}

Edits shrinkBuffers(Draft &draft) {
  Edits edits;
  for (const KernelLaunch &kernel : KernelLaunch::allIn(draft.module()))
    for (Value buffer : kernel.buffers()) {
      MemRefType type = kernel.staticTypeOf(buffer);
      if (buffer.use_empty() || !type || type.getNumElements() <= 1 ||
          !type.getElementType().isIntOrIndexOrFloat())
        continue;
      edits.emplace_back([=, &draft] { compact(draft, kernel, buffer); });
      for (int64_t divisor : {8, 2})
        edits.emplace_back([=] {
          keepFirstRows(kernel, buffer, llvm::divideCeilSigned(type.getDimSize(0), divisor));
        });
    }
  return edits;
}

Edits zeroInputs(Draft &draft) {
  // Bounds the predicate calls for a buffer in which every element matters.
  constexpr int64_t kMaxPieces = 8;
  Edits edits;
  draft.module().walk([&](memref::GlobalOp global) {
    auto contents = dyn_cast_or_null<DenseElementsAttr>(global.getInitialValueAttr());
    if (!contents || !contents.getElementType().isIntOrIndexOrFloat() ||
        contents.size() > kMaxDenseElements)
      return;
    int64_t count = contents.size(), piece = llvm::divideCeilSigned(count, kMaxPieces);
    for (int64_t begin = 0; begin < count; begin += piece)
      edits.emplace_back([=] { zeroRange(global, begin, std::min(begin + piece, count)); });
  });
  return edits;
}

} // namespace vksmith::reducer
