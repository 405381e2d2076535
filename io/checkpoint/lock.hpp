#pragma once

#include <memory>
#include <optional>
#include <string>

#include "io/checkpoint/raw_file.hpp"

namespace ergmpi {

/// The sole right to write the result OUT and its checkpoint: a POSIX lock on OUT.lock, which NFS honours and which
/// the kernel frees however its holder dies.
class ResultLock {
 public:
  struct Progress {
    std::string stage;
    double done = 0;
  };

  /// Nothing if another job holds it. Throws an InputError if the folder cannot be written.
  static std::unique_ptr<ResultLock> acquire(const std::string& out);
  /// Whether a job holds it now.
  static bool is_held(const std::string& out);
  /// "process 123 on HOST".
  static std::string holder(const std::string& out);
  /// What its holder last posted, if anything.
  static std::optional<Progress> progress(const std::string& out);
  static std::string path(const std::string& out) { return out + ".lock"; }

  ResultLock(std::string path, std::unique_ptr<RawFile> file) : path_(std::move(path)), file_(std::move(file)) {}
  ~ResultLock();

  /// Tells `show` how far the job is between checkpoints.
  void post(const Progress& progress) const;

 private:
  std::string path_;
  std::unique_ptr<RawFile> file_;
};

}  // namespace ergmpi
