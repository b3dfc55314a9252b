#include "conformance/process/Catalog.h"

#include <filesystem>

namespace vksmith::process {
namespace {

std::set<std::filesystem::path> optionalDrivers(const std::filesystem::path &executable,
                                                const char *folder) {
  std::set<std::filesystem::path> manifests;
  if (std::getenv("VK_DRIVER_FILES") || std::getenv("VK_ICD_FILENAMES"))
    return manifests;
  std::error_code noFolder;
  for (const auto &entry : std::filesystem::directory_iterator(
           executable.parent_path().parent_path() / folder, noFolder))
    if (entry.path().extension() == ".json")
      manifests.insert(entry.path());
  return manifests;
}

} // namespace

std::string CatalogEntry::manifestName() const {
  return std::filesystem::path(address.driverFile).stem();
}

runtime::DeviceInfo CatalogEntry::infoAsOpened() const {
  runtime::DeviceInfo opened = info;
  if (!address.driverFile.empty())
    opened.driver = llvm::StringRef(info.driver).rsplit(" [").first;
  return opened;
}

llvm::Expected<std::vector<CatalogEntry>> listCatalog(const std::string &executable,
                                                      bool withCompileOnly) {
  std::vector<CatalogEntry> catalog;
  auto add = [&](const std::filesystem::path &manifest) -> llvm::Error {
    auto devices = Worker(executable, {manifest, ""}).listDevices();
    if (!devices)
      return devices.takeError();
    for (auto [index, info] : llvm::enumerate(*devices)) {
      if (!manifest.empty())
        info.driver += " [" + manifest.stem().string() + "]";
      catalog.push_back({info, {manifest, std::to_string(index)}});
    }
    return llvm::Error::success();
  };
  std::string systemProblem = llvm::toString(add({}));
  for (const std::filesystem::path &manifest : optionalDrivers(executable, "drivers"))
    llvm::consumeError(add(manifest));
  if (withCompileOnly)
    for (const std::filesystem::path &manifest :
         optionalDrivers(executable, "drivers/compile-only"))
      llvm::consumeError(add(manifest));
  if (catalog.empty())
    return llvm::createStringError(systemProblem);
  return catalog;
}

llvm::Expected<CatalogEntry> selectEntry(llvm::ArrayRef<CatalogEntry> catalog,
                                         llvm::StringRef selector) {
  std::vector<runtime::DeviceInfo> infos;
  for (const CatalogEntry &entry : catalog)
    infos.push_back(entry.info);
  runtime::Result<size_t> index = runtime::selectDevice(infos, selector);
  if (!index)
    return llvm::createStringError(index.error().message);
  return catalog[*index];
}

llvm::Expected<drivers::DeviceAddress> findDevice(const std::string &executable,
                                                  llvm::StringRef selector) {
  if (selector.empty() || selector.equals_insensitive("reference"))
    return drivers::DeviceAddress{"", selector.lower()};
  std::string problem;
  // Listing takes a process for each driver, and many only compile.
  for (bool withCompileOnly : {false, true}) {
    llvm::Expected<std::vector<CatalogEntry>> catalog = listCatalog(executable, withCompileOnly);
    if (!catalog) {
      problem = llvm::toString(catalog.takeError());
      continue;
    }
    llvm::Expected<CatalogEntry> entry = selectEntry(*catalog, selector);
    if (entry)
      return entry->address;
    problem = llvm::toString(entry.takeError());
  }
  return llvm::createStringError(problem);
}

} // namespace vksmith::process
