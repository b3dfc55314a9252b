// What a supervisor asks of a worker, and what it gets back.
#pragma once

#include "conformance/check/Request.h"
#include "conformance/drivers/DeviceAddress.h"
#include "conformance/verdict/CheckResult.h"
#include "support/Wire.h"

namespace vksmith {
constexpr size_t countOf(ElementType) { return kElementTable.size() + kSmallFloatTable.size(); }
inline auto fieldsOf(MatrixShape &s) {
  return std::tie(s.m, s.n, s.k, s.factors, s.sum, s.isSigned);
}
} // namespace vksmith

namespace vksmith::runtime {
constexpr size_t countOf(DeviceKind) { return static_cast<size_t>(DeviceKind::Cpu) + 1; }
inline auto fieldsOf(DeviceInfo &d) {
  return std::tie(d.name, d.driver, d.kind, d.target, d.maxBuffers, d.runsKernels,
                  d.subgroups.requirableSizes, d.subgroups.matrixShapes);
}
} // namespace vksmith::runtime

namespace vksmith::process {

struct ListDevices {
  using Answer = std::vector<runtime::DeviceInfo>;
  drivers::DeviceAddress driver;

  friend auto fieldsOf(ListDevices &l) { return std::tie(l.driver); }
};

struct OpenDevice {
  using Answer = runtime::DeviceInfo;
  drivers::DeviceAddress address;

  friend auto fieldsOf(OpenDevice &o) { return std::tie(o.address); }
};

/// On the device that is open.
struct CheckProgram {
  using Answer = CheckResult;
  /// Its options travel as `arguments`.
  check::Request request;
  toolchain::Arguments arguments = toArguments(request.options);

  friend auto fieldsOf(CheckProgram &c) {
    check::Request &r = c.request;
    return std::tie(r.name, r.text, c.arguments, r.route, r.extra, r.sharedBinaries, r.hiding,
                    r.upcoming, r.substitute, r.skipsOptimizer);
  }
};

using Question = std::variant<ListDevices, OpenDevice, CheckProgram>;

struct Refusal {
  CheckResult result;

  friend auto fieldsOf(Refusal &r) { return std::tie(r.result); }
};

template <typename Answer>
std::string encodeReply(llvm::Expected<Answer> answer) {
  using Reply = std::variant<Answer, Refusal>;
  return wire::encode(answer ? Reply(std::move(*answer))
                             : Reply(Refusal{resultOf(answer.takeError())}));
}

template <typename Answer>
llvm::Expected<Answer> decodeReply(llvm::StringRef bytes) {
  auto reply = wire::decode<std::variant<Answer, Refusal>>(bytes);
  if (!reply)
    return llvm::createStringError("a worker process sent a damaged reply");
  if (auto *refusal = std::get_if<Refusal>(&*reply))
    return conclude(std::move(refusal->result));
  return std::get<Answer>(std::move(*reply));
}

} // namespace vksmith::process
