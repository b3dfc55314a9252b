#include "tools/Commands.h"

#include "conformance/process/ResourceLimits.h"
#include "conformance/process/Worker.h"
#include "conformance/process/WorkerMain.h"
#include "conformance/toolchain/Toolchain.h"

#include "llvm/Support/Process.h"

#include <csignal>

namespace {

using namespace vksmith;

struct Subcommand {
  const char *name, *summary, *example;
  tools::Action (*declare)(CLI::App &);
};

constexpr Subcommand kSubcommands[] = {
    {"hunt", "Fuzz everything that this machine can test", "--time 10m --out results",
     tools::declareHunt},
    {"devices", "List the devices and what each can do", "", tools::declareDevices},
    {"run", "Run a program's @main", "saxpy.mlir --timing", tools::declareRun},
    {"check", "Run a program on a device and on the CPU reference, and compare the results",
     "kernel.mlir --grid 4 --block 64", tools::declareCheck},
    {"compile", "Compile a program's kernels to validated SPIR-V", "saxpy.mlir -o saxpy.spv",
     tools::declareCompile},
    {"generate", "Print one generated test program", "--seed 1 --index 0", tools::declareGenerate},
    {"fuzz", "Fuzz one driver, compiler, tool or set of passes",
     "--seed 1 --time 90s --pipeline=stock --out results", tools::declareFuzz},
    {"reduce", "Shrink a failing program", "case.mlir --pipeline=stock -o reduced.mlir",
     tools::declareReduce},
    {"replay", "Turn libFuzzer's artifacts into cases and findings",
     "crash-* --pipeline=stock --out results", tools::declareReplay},
    {"conform", "Run the conformance suite", "--baseline expected.csv --jobs 8 --out results",
     tools::declareConform},
    {"report", "Merge result folders, and compare them with earlier ones",
     "shard-1 shard-2 --previous yesterday --out today", tools::declareReport},
};

} // namespace

int main(int argc, char **argv) {
  if (argc == 2 && std::string_view(argv[1]) == process::Worker::kArgument)
    return process::serveAsWorker();

  CLI::App app("vksmith finds miscompilations between MLIR's gpu dialect and a Vulkan driver.");
  app.option_defaults()->take_last();
  app.set_version_flag("--version", toolchain::describeVersions());
  app.footer("Example: vksmith hunt --time 1m --out results");
  app.require_subcommand(1);
  std::map<const CLI::App *, tools::Action> actions;
  for (const auto &[name, summary, example, declare] : kSubcommands) {
    CLI::App *command = app.add_subcommand(name, summary);
    command->footer(std::string("Example: vksmith ") + name + (*example ? " " : "") + example);
    actions[command] = declare(*command);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError &error) {
    if (app.exit(error) == 0)
      return kAllWell;
    bool bisects =
        llvm::is_contained(llvm::ArrayRef(argv, argc), llvm::StringRef(tools::kBisectFlag));
    return bisects ? tools::kCannotJudge : static_cast<int>(kBadInput);
  }
  // A closed stream's number would otherwise go to the next file or socket.
  std::ignore = llvm::sys::Process::FixupStandardFileDescriptors();
  std::set_new_handler([] {
    llvm::errs() << "vksmith: error: " << process::kOutOfMemory << '\n';
    std::_Exit(kBadInput);
  });
  // The results and the exit status matter, whether or not anyone still reads the output.
  std::signal(SIGPIPE, [](int) {});
  // A file that reaches its size limit is then an error like a full disk.
  std::signal(SIGXFSZ, [](int) {});
  llvm::Expected<int> status = actions[app.get_subcommands().front()]();
  return tools::finishOutput(status ? *status : tools::complain(status.takeError()));
}
