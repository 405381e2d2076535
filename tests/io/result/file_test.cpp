#include "io/result/file.hpp"

#include <csignal>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <sys/resource.h>

#include "engine/support/error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace ergmpi;

TEST_CASE("arrays, text and attributes come back as written") {
  const ScratchFolder folder;
  const std::string path = folder / "result.h5";
  const std::vector<std::string> names{"Zoë", "", "a/b\n東京"};
  {
    NewFile file(path);
    const Group group = file.root().create_group("fit");
    group.write("names", names);
    group.write("none", std::vector<double>{});
    group.write_scalar("loglik", -1.5);
    const std::vector<std::vector<double>> chains{{1, 2, 3, 4, 5, 6}, {7, 8, 9, 10, 11, 12}};
    group.write_slices("chains", chains, {3, 2});
    group.set("seed", ~std::uint64_t{0});
    group.set("method", "exact");
    group.set("converged", true);
    file.publish();
  }
  const Group root = open_file(path);
  CHECK(root.read<std::string>("fit/names") == names);
  CHECK(root.read<double>("fit/none").empty());
  CHECK(root.read_scalar<double>("fit/loglik") == -1.5);
  CHECK(root.extent("fit/chains") == Extent{2, 3, 2});
  CHECK(root.read_rows<double>("fit/chains", 1, 1) == std::vector<double>{7, 8, 9, 10, 11, 12});
  CHECK(root.group("fit").get<std::uint64_t>("seed") == ~std::uint64_t{0});
  CHECK(root.group("fit").get<std::string>("method") == "exact");
  CHECK(root.group("fit").get<bool>("converged"));
  CHECK_FALSE(root.has("gof/degree"));
  CHECK_THROWS_WITH(root.read<double>("fit/vcov"), ContainsSubstring("fit/vcov"));
}

TEST_CASE("a long list of texts comes back whatever their lengths") {
  std::vector<std::string> labels(20'000, "Zoë");
  labels[1] = "";
  labels[2] = std::string(GENERATE(std::size_t{5}, std::size_t{500}), 'x');
  const ScratchFolder folder;
  const NewFile file(folder / "result.h5");
  file.root().write("labels", labels);
  CHECK((file.root().read<std::string>("labels") == labels));
  CHECK(file.root().read_rows<std::string>("labels", 2, 2) == std::vector{labels[2], labels[3]});
}

TEST_CASE("members keep their order and any name") {
  const ScratchFolder folder;
  const std::vector<std::string> names{"z", "a/b", "a_b", ".", "", "z"};
  NewFile file(folder / "result.h5");
  for (const std::string& name : names) CHECK(file.root().create_member(name).get<std::string>("name") == name);
  file.publish();
  std::vector<std::string> found;
  for (const Group& member : open_file(file.path()).members()) found.push_back(member.get<std::string>("name"));
  CHECK(found == names);
}

TEST_CASE("an array grows across its chunks") {
  const ScratchFolder folder;
  std::vector<std::uint32_t> values(50'000);
  std::iota(values.begin(), values.end(), 0);
  NewFile file(folder / "result.h5");
  GrowingArray<std::uint32_t> ties(file.root(), "ties", {2});
  ties.append(std::span(values).first(6));
  ties.append({});
  ties.append(std::span(values).subspan(6));
  file.publish();
  const Group root = open_file(file.path());
  CHECK(root.extent("ties") == Extent{25'000, 2});
  CHECK(root.read<std::uint32_t>("ties") == values);
}

TEST_CASE("a file that is not finished leaves the old one and no litter") {
  const ScratchFolder folder;
  const std::string path = folder / "result.h5";
  std::ofstream(path) << "old";
  const auto write_large = [&] {
    NewFile file(path);
    file.root().write("large", std::vector<double>(100'000));
    file.publish();
  };

  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{100'000, before.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  std::string message;
  try {
    write_large();
  } catch (const StorageError& error) {
    message = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &before);

  CHECK_THAT(message, ContainsSubstring("File too large"));
  CHECK(std::filesystem::file_size(path) == 3);
  CHECK_FALSE(std::filesystem::exists(path + ".partial"));
  CHECK_THROWS_AS(open_file(path), InputError);
  CHECK_THROWS_WITH(open_file(folder / "absent.h5"), ContainsSubstring("No such file"));
  CHECK_THROWS_WITH(NewFile(folder / "absent/result.h5"), ContainsSubstring("No such file"));
}
