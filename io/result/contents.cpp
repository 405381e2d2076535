// The members of Group that say what it holds.
#include <hdf5.h>

#include "io/result/group.hpp"

namespace ergmpi {
namespace {

Element widest_element(const Handle& type) {
  if (H5Tget_class(type.id()) == H5T_STRING) return Element::text;
  if (H5Tget_class(type.id()) != H5T_INTEGER) return Element::real;
  return H5Tget_sign(type.id()) == H5T_SGN_NONE ? Element::uint64 : Element::int64;
}

herr_t list_attribute(hid_t object, const char* name, const H5A_info_t* /*info*/, void* list) {
  const Handle attribute(H5Aopen(object, name, H5P_DEFAULT));
  static_cast<std::vector<std::pair<std::string, Element>>*>(list)->emplace_back(
      name, widest_element(Handle(H5Aget_type(attribute.id()))));
  return 0;
}

}  // namespace

bool Group::is_group(const std::string& name) const {
  const Handle object(handle_.checked_read(H5Oopen(handle_.id(), name.c_str(), H5P_DEFAULT), name));
  return H5Iget_type(object.id()) == H5I_GROUP;
}

Element Group::element(const std::string& name) const {
  const Handle dataset(handle_.checked_read(H5Dopen2(handle_.id(), name.c_str(), H5P_DEFAULT), name));
  return widest_element(Handle(H5Dget_type(dataset.id())));
}

std::vector<std::pair<std::string, Element>> Group::attributes() const {
  std::vector<std::pair<std::string, Element>> list;
  handle_.checked_read(H5Aiterate2(handle_.id(), H5_INDEX_NAME, H5_ITER_INC, nullptr, list_attribute, &list),
                       "attributes");
  return list;
}

}  // namespace ergmpi
