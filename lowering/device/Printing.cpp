// gpu.printf and cf.assert append records to a buffer, which the runtime formats.
#include "lowering/KernelInterface.h"
#include "lowering/device/FloatBits.h"
#include "lowering/device/KernelModule.h"
#include "runtime/Abi.h"

namespace vksmith::lowering {
namespace {

// An OpString must fit one instruction.
constexpr size_t kMaxFormatBytes = 60'000, kMaxNameBytes = 4096;

class PrintBuffer {
public:
  explicit PrintBuffer(KernelModule &kernel) : kernel(kernel) {}

  void append(Emitter &emit, StringRef tag, StringRef format, ValueRange arguments) {
    if (!buffer)
      declare();
    std::string site = tag.str();
    Values words = {emit.i32(siteCount++)};
    for (Value value : arguments) {
      Expr argument = emit(value);
      if (isNarrowFloat(argument.type()))
        argument = argument.as<arith::ExtFOp>(emit.builder.getF32Type());
      site += (argument.isFloat() ? "f" : "i") + std::to_string(argument.width()) + ",";
      llvm::append_range(words, toWords(argument));
    }
    strings.push_back(emit.builder.getStringAttr(site + ":" + format.split('\0').first));
    if (auto place = emit.location->findInstanceOf<FileLineColLoc>();
        place && tag == StringRef(abi::kAssertTag))
      strings.push_back(emit.builder.getStringAttr(
          StringRef(abi::kPlaceTag) + place.getFilename().getValue().take_back(kMaxNameBytes) +
          ":" + Twine(place.getLine()) + ":" + Twine(place.getColumn())));
    kernel.module->setAttr(attr::kStrings, emit.builder.getArrayAttr(strings));

    Expr start = emit(emit.create<memref::AtomicRMWOp>(
        arith::AtomicRMWKind::addi, emit.i32(std::ssize(words)), buffer, Value(emit.index(0))));
    emit.ifThen(start.ult(abi::kPrintBufferWords - words.size()), [&] {
      for (auto [i, word] : llvm::enumerate(words))
        emit.create<memref::StoreOp>(word, buffer,
                                     Value((start + (i + 1)).resize(emit.builder.getIndexType())));
    });
  }

private:
  void declare() {
    auto builder = OpBuilder::atBlockBegin(&kernel.function.front());
    Emitter emit(builder, kernel.function.getLoc());
    auto binding = static_cast<int32_t>(KernelInterface::firstFreeBindingOn(kernel.module));
    buffer = kernel.declareResource(emit, "prints", builder.getI32Type(), {0, binding});
    strings.push_back(builder.getStringAttr(StringRef(abi::kPrintBindingTag) + Twine(binding)));
  }

  KernelModule &kernel;
  Value buffer;
  int64_t siteCount = 0;
  SmallVector<Attribute> strings;
};

} // namespace

void lowerPrinting(KernelModule &kernel) {
  PrintBuffer buffer(kernel);
  expandOps(kernel.function, [&](Operation *op, Emitter &emit) -> Expansion {
    if (auto print = dyn_cast<gpu::PrintfOp>(op)) {
      if (print.getFormat().size() > kMaxFormatBytes)
        kernel.refuse(op) << "a format may have at most " << kMaxFormatBytes << " bytes";
      buffer.append(emit, abi::kPrintTag, print.getFormat(), print.getArgs());
    } else if (auto assertion = dyn_cast<cf::AssertOp>(op)) {
      emit.ifThen(~emit(assertion.getArg()), [&] {
        Values ids(6);
        for (auto [position, axis] :
             llvm::enumerate(std::array{gpu::Dimension::x, gpu::Dimension::y, gpu::Dimension::z})) {
          ids[position] = emit.create<gpu::ThreadIdOp>(axis);
          ids[3 + position] = emit.create<gpu::BlockIdOp>(axis);
        }
        buffer.append(emit, abi::kAssertTag, assertion.getMsg().take_front(kMaxFormatBytes), ids);
      });
    } else {
      return std::nullopt;
    }
    return Values();
  });
}

} // namespace vksmith::lowering
