#include "io/result/group.hpp"

#include <algorithm>
#include <hdf5.h>

namespace ergmpi {

bool Group::has(const std::string& name) const {
  const std::size_t slash = name.rfind('/');
  if (slash != std::string::npos && slash > 0 && !has(name.substr(0, slash))) return false;
  return handle_.checked_read(H5Lexists(handle_.id(), name.c_str(), H5P_DEFAULT), name) > 0;
}

bool Group::has_attribute(const std::string& name) const {
  return handle_.checked_read(H5Aexists(handle_.id(), name.c_str()), name) > 0;
}

Group Group::group(const std::string& name) const {
  return Group(Handle(handle_.checked_read(H5Gopen2(handle_.id(), name.c_str(), H5P_DEFAULT), name)));
}

Group Group::create_group(const std::string& name) const {
  const Handle link(H5Pcreate(H5P_LINK_CREATE));
  H5Pset_char_encoding(link.id(), H5T_CSET_UTF8);
  const Handle creation(H5Pcreate(H5P_GROUP_CREATE));
  H5Pset_link_creation_order(creation.id(), H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED);
  return Group(
      Handle(checked(H5Gcreate2(handle_.id(), name.c_str(), link.id(), creation.id(), H5P_DEFAULT), "write", name)));
}

void Group::link(const std::string& name, const Group& target) const {
  checked(H5Lcreate_hard(target.handle_.id(), ".", handle_.id(), name.c_str(), H5P_DEFAULT, H5P_DEFAULT), "write",
          name);
}

void Group::copy(const std::string& name, const Group& source) const {
  checked(H5Ocopy(source.handle_.id(), name.c_str(), handle_.id(), name.c_str(), H5P_DEFAULT, H5P_DEFAULT), "copy",
          name);
}

std::vector<std::string> Group::children() const {
  H5G_info_t info;
  handle_.checked_read(H5Gget_info(handle_.id(), &info), "a group");
  std::vector<std::string> names(info.nlinks);
  for (hsize_t index = 0; index < info.nlinks; ++index) {
    const auto copy_name = [&](char* buffer, std::size_t size) {
      return static_cast<std::size_t>(handle_.checked_read(
          H5Lget_name_by_idx(handle_.id(), ".", H5_INDEX_CRT_ORDER, H5_ITER_INC, index, buffer, size, H5P_DEFAULT),
          "a group"));
    };
    names[index].resize(copy_name(nullptr, 0));
    copy_name(names[index].data(), names[index].size() + 1);
  }
  return names;
}

Group Group::create_member(const std::string& name) const {
  std::string link = name.substr(0, name.find('\0'));
  std::replace(link.begin(), link.end(), '/', '_');
  while (link.empty() || link == "." || has(link)) link += '_';
  Group member = create_group(link);
  member.set("name", name);
  return member;
}

std::vector<Group> Group::members() const {
  std::vector<Group> groups;
  for (const std::string& name : children()) groups.push_back(group(name));
  return groups;
}

}  // namespace ergmpi
