#include "io/export/export.hpp"

#include <sstream>

#include "engine/support/error.hpp"
#include "io/export/csv.hpp"
#include "io/result/file.hpp"
#include "io/result/provenance.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace ergmpi;

namespace {

std::string contents_of(const std::string& path) { return (std::stringstream() << std::ifstream(path).rdbuf()).str(); }

void write_one(const std::string& path, const char* text, bool overwrite) {
  OutputFiles files;
  files.begin(path);
  files.write(text);
  files.publish(overwrite);
}

}  // namespace

TEST_CASE("no text is a formula to a spreadsheet, and numbers stay numbers") {
  CHECK(Field("=1+1").written() == R"("'=1+1")");
  CHECK(Field(" @x").written() == R"(" '@x")");
  CHECK(Field("-1+2").written() == R"("'-1+2")");
  CHECK(Field("a;+b\t\"=c").written() == "\"a;'+b\t\"\"'=c\"");
  CHECK(Field("-1.5").written() == R"("-1.5")");
  CHECK(Field("Jean-Luc, a=b").written() == R"("Jean-Luc, a=b")");
  CHECK(Field(0.1 + 0.2).written() == "0.30000000000000004");
  CHECK(Field(std::nan("")).written() == "NA");
}

TEST_CASE("a group that has no layout is exported under its path") {
  const ScratchFolder folder;
  NewFile file(folder / "new.h5");
  file.root().set("format_version", format_version);
  file.root().set("ergmpi_version", "9");
  const Group waves = file.root().create_group("later");
  waves.write_scalar("score", 2.5);
  for (const char* name : {"spring", "a/b"}) {
    waves.create_member(name).write<std::int32_t>("counts", std::vector{1, -2, 3, 4}, {2, 2});
  }
  file.publish();

  OutputFiles files;
  REQUIRE(export_tables(folder / "new.h5", {}, folder / "out", files).size() == 2);
  files.publish(false);
  const std::string counts = contents_of(folder / "out/later-counts.csv");
  CHECK(counts.starts_with("\"member1\",\"index1\",\"index2\",\"value\"\n\"spring\",1,1,1\n\"spring\",1,2,-2\n"));
  CHECK(counts.ends_with("\"a/b\",2,2,4\n"));
  CHECK(contents_of(folder / "out/summary.csv").ends_with("\"later/score\",2.5\n"));
}

TEST_CASE("a file with other contents is replaced only when asked") {
  const ScratchFolder folder;
  write_one(folder / "page", "first", false);
  write_one(folder / "page", "first", false);
  CHECK_THROWS_AS(write_one(folder / "page", "second", false), InputError);
  CHECK(contents_of(folder / "page") == "first");
  CHECK_FALSE(std::filesystem::exists(folder / "page.partial"));
  write_one(folder / "page", "second", true);
  CHECK(contents_of(folder / "page") == "second");
}
