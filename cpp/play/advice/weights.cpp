#include "play/advice/packing.hpp"

namespace solitaire::players {
namespace {

constexpr char kLastPass[] =
#include "play/advice/weights/last_pass.inc"
    ;
constexpr char kByOnes[] =
#include "play/advice/weights/by_ones.inc"
    ;
constexpr char kByGroups[] =
#include "play/advice/weights/by_groups.inc"
    ;

constexpr std::size_t kSize = std::tuple_size_v<Network> * kRowLetters + 1;
static_assert(sizeof kLastPass == kSize && sizeof kByOnes == kSize && sizeof kByGroups == kSize,
              "the weights were fitted to other clues");

struct Fitted {
  Fitted() {
    unpack(kLastPass, networks[static_cast<int>(Regime::last_pass)]);
    unpack(kByOnes, networks[static_cast<int>(Regime::by_ones)]);
    unpack(kByGroups, networks[static_cast<int>(Regime::by_groups)]);
  }

  Networks networks;
};

}  // namespace

const Networks& fitted_networks() {
  static const Fitted fitted;
  return fitted.networks;
}

}  // namespace solitaire::players
