// The thing under test. All that differs between two of them is here, so nothing else asks which
// one it has. docs/architecture.md walks through adding one.
#pragma once

#include "conformance/reference/Reference.h"
#include "conformance/toolchain/Options.h"
#include "conformance/verdict/Progress.h"

namespace mlir {
class ModuleOp;
class TypeRange;
} // namespace mlir

namespace vksmith {
struct Profile;
} // namespace vksmith

namespace vksmith::lowering {
struct KernelInterface;
} // namespace vksmith::lowering

namespace vksmith::toolchain {

/// Sees a compilation from inside, for reports and for a fuzzer's feedback.
struct CompileObserver {
  virtual ~CompileObserver() = default;
  virtual void beforePass(llvm::StringRef pass, mlir::Operation *root) = 0;
  virtual void afterPass(llvm::StringRef pass, mlir::Operation *root) = 0;
  virtual void beforePattern(llvm::StringRef pattern, mlir::Operation *op) = 0;
  virtual void beforeValidation(llvm::ArrayRef<uint32_t> spirv) = 0;
};

struct Compilation {
  const Options &options;
  runtime::DeviceInfo device;
  Progress &progress;
  bool allowPushConstants = true;
  CompileObserver *observer = nullptr;
  /// For a toolchain that cannot be observed. It fills them in if it can.
  std::vector<PassInput> *passInputs = nullptr;
  /// To see whether a recorded fault of the driver is what makes it fail.
  drivers::Hiding hiding = {};
  Substitute substitute = {};

  Target target() const { return options.targetFor(device.target); }
  /// The reference stands for a device of any subgroup size.
  SubgroupOffers subgroups() const;
  std::set<std::string> workarounds() const {
    return loweringWorkaroundsFor(options.knownFaultsOf(device));
  }
};

/// What triage knows of a failure for which the toolchain is to blame.
struct Clues {
  const Failure &failure;
  /// An optional pass without which it does not fail.
  std::string neededPass;
  /// What became of the suspect op, pass by pass.
  std::vector<Replacement> replacements;
};

/// Each is empty where it cannot be traced.
struct Culprit {
  std::string pass = {}, pattern = {};
};

struct Reproduction {
  Target deviceTarget;
  std::set<std::string> optionalPasses;
  /// With its evidence.
  const CheckResult &failure;

  bool mustRun() const { return failure.failedInExecution(); }
};

/// A way to repeat a failure with no vksmith.
struct StandaloneTest {
  /// For a RUN line, where `%s` is the file. It fails while the fault stands.
  std::string command;
  /// For a program that has none of its own.
  std::string checkLines;
  /// What a report says of the command.
  std::string note;
};

class Toolchain {
public:
  struct Traits {
    /// It is taken to be right, so a run watches the driver for regressions. A recorded fault of
    /// the driver is then noise, and a crash of the toolchain is a bug in vksmith.
    bool isTrusted = false;
    /// It dumps ops as it works, which are shown only after a crash.
    bool isNoisy = false;
    bool startsProcesses = false;
    /// Its `profile` is a guess, and a campaign does better to ask it.
    bool isUnknown = false;
    /// Its modules may be rewritten in other forms of SPIR-V.
    bool takesForms = false;
  };

  virtual ~Toolchain() = default;

  /// For journals and pages, unless the user gives a label.
  virtual std::string name() const = 0;
  /// For a sentence.
  virtual std::string title() const { return name(); }
  virtual std::string version() const;
  virtual Traits traits() const = 0;
  /// What generated cases may hold.
  virtual const Profile &profile() const = 0;
  /// Refuses a name that it has no pass for, since that would test nothing.
  virtual llvm::Error checkOptionalPass(llvm::StringRef name) const = 0;

  /// Leaves a gpu.binary in place of each kernel of an outlined program. A refusal is Unsupported.
  virtual llvm::Error lower(mlir::ModuleOp program, const Compilation &compilation) const = 0;
  /// Where one of those binaries finds its arguments.
  virtual lowering::KernelInterface interfaceOf(mlir::Operation *binary,
                                                mlir::TypeRange argumentTypes) const = 0;
  /// For a module that was compiled for `target`, and declares the float controls of `declared`.
  /// By default it is what Vulkan promises of that module, and no more.
  virtual reference::Promises promises(const Target &target, FeatureSet declared) const;

  virtual Culprit findCulprit(const Clues &) const { return {}; }
  /// A command for --compiler that ends the compilation from one of its PassInputs, which is in
  /// `file` and holds SPIR-V, with no pass that it can do without.
  virtual std::string commandToResume(llvm::StringRef file) const;
  /// What the toolchain's own opt tool calls one of its steps.
  virtual std::string flagOfPass(llvm::StringRef pass) const { return pass.str(); }
  /// The built-in toolchain whose verdict on the same program helps to place the blame.
  virtual llvm::StringRef secondOpinion() const = 0;
  /// Adds to a report's copy of a program what the toolchain's own tools need to read it.
  virtual void prepareReproducer(mlir::ModuleOp program, const Target &target) const;
  /// Empty if only vksmith can repeat the failure.
  virtual std::optional<StandaloneTest> standaloneTest(mlir::ModuleOp program,
                                                       const Reproduction &reproduction) const;
};

/// Whether the compiler itself stopped: it crashed, or its verifier rejected what a pass had made.
bool endsInPass(const CheckResult &result);

/// Those that --pipeline takes.
std::vector<std::string> builtInNames();
std::unique_ptr<Toolchain> toolchainFor(const Options &options);

/// Of vksmith, and of the MLIR and SPIRV-Tools linked in. `tested` takes MLIR's place.
std::string describeVersions(llvm::StringRef tested = "");

} // namespace vksmith::toolchain
