#pragma once

#include <cstdint>
#include <string>

#include "io/checkpoint/job_record.hpp"
#include "io/result/group.hpp"
#include "io/text/messages.hpp"

namespace ergmpi {

/// Rises only when an older program would misread a newer file.
inline constexpr std::uint32_t format_version = 1;

/// Writes the root's attributes, /job and /time.
void write_job(const Group& root, const JobRecord& job);
/// All but the options.
JobRecord read_job(const Group& root);

/// Writes /notes and /warnings.
void write_messages(const Group& result, const Messages& messages);
Messages read_messages(const Group& result);

/// Opens `FILE`, or one fit of a batch as `FILE:NAME`. Throws an InputError if this program cannot read it.
Group open_result(const std::string& address);
/// Likewise, for a result that must hold one model of one network.
Group open_model_result(const std::string& address);
/// The file that an address names.
std::string file_of(const std::string& address);

}  // namespace ergmpi
