// Just enough of a test harness that the core's tests need nothing but a compiler.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace check {

struct Test {
  const char* name;
  void (*run)();
};

inline std::vector<Test>& tests() {
  static std::vector<Test> all;
  return all;
}

inline void that(bool holds, const char* condition, const char* file, int line) {
  if (holds) return;
  throw std::runtime_error(std::string(file) + ":" + std::to_string(line) + ": " + condition);
}

}  // namespace check

#define CHECK(...) check::that(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

#define TEST(name)                                                                   \
  static void name();                                                                \
  static const bool name##_listed = (check::tests().push_back({#name, name}), true); \
  static void name()
