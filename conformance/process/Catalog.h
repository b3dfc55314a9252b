// Every device that --device can name: the system's, then those of the optional drivers.
#pragma once

#include "conformance/process/Worker.h"

namespace vksmith::process {

struct CatalogEntry {
  runtime::DeviceInfo info;
  drivers::DeviceAddress address;

  /// The name of an optional driver's manifest, which `info.driver` has in brackets at its end.
  std::string manifestName() const;
  /// As a worker describes the device once it has opened it.
  runtime::DeviceInfo infoAsOpened() const;
};

/// Asks each driver in a process of its own. Optional drivers are the manifests in ../drivers
/// beside `executable`, and are left out if the user has set the loader's variables. Those in its
/// folder compile-only come last, if they are wanted.
llvm::Expected<std::vector<CatalogEntry>> listCatalog(const std::string &executable,
                                                      bool withCompileOnly = false);

llvm::Expected<CatalogEntry> selectEntry(llvm::ArrayRef<CatalogEntry> catalog,
                                         llvm::StringRef selector);

/// An empty selector means the system's own best device, and starts no process.
llvm::Expected<drivers::DeviceAddress> findDevice(const std::string &executable,
                                                  llvm::StringRef selector);

} // namespace vksmith::process
