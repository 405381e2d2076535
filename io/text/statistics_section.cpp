#include "io/text/statistics_section.hpp"

#include "io/text/number_text.hpp"
#include "io/text/sections.hpp"
#include "io/text/text_table.hpp"

namespace ergmpi {

std::string statistics_text(const Statistics& statistics) {
  TextTable table({"Statistic", "Observed"});
  for (std::size_t index = 0; index < statistics.names.size(); ++index) {
    table.add({statistics.names[index], count_text(statistics.values[index])});
  }
  return table.plain();
}

void add_statistics_json(const Statistics& statistics, Json& json) {
  Json values = Json::object();
  for (std::size_t index = 0; index < statistics.names.size(); ++index) {
    values.add(statistics.names[index], statistics.values[index]);
  }
  json.add("statistics", values);
}

std::string statistics_text(const Group& result) { return statistics_text(read_statistics(result)); }

void add_statistics_json(const Group& result, Json& json) { add_statistics_json(read_statistics(result), json); }

}  // namespace ergmpi
