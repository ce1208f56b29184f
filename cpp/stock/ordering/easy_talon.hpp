// The stock and waste of the easy game, where taking a card early never hurts.
#pragma once

#include <utility>

#include "stock/talon.hpp"

namespace solitaire::stock {

class EasyTalon {
 public:
  EasyTalon(const Deal& deal, const Position& at)
      : deal_(deal), at_(at), waste_(waste_of(at)), stock_(stock_of(at)), redeals_(at.redeals) {
    if (!taking_is_harmless(at, deal.rules.draw)) {
      kind_ = Kind::regrouped;
    } else if (at.redeals == kEndless) {
      kind_ = Kind::open;
      hand_ = at.unmoved & deal.talon_cards;
    } else {
      show_top();
    }
  }

  // The cards that can be taken now.
  Cards hand() const { return hand_; }

  void take(Cards cards) {
    hand_ ^= cards;
    if (kind_ != Kind::in_order) return;
    waste_ ^= std::bit_floor(waste_);
    taken_this_pass_ = true;
    show_top();
  }

  // Draws until a wanted card comes to hand; false if none will.
  bool draw_to(Cards wanted, Cards unmoved) {
    if (kind_ == Kind::open) return false;
    if (kind_ == Kind::regrouped) return regroup(wanted & unmoved & deal_.talon_cards, unmoved);
    do {
      if (!stock_) {
        if (!waste_ || !redeals_-- || !std::exchange(taken_this_pass_, false)) return false;
        stock_ = std::exchange(waste_, 0);
      }
      for (int i = 0; i < deal_.rules.draw; ++i) {
        waste_ |= stock_ & -stock_;
        stock_ &= stock_ - 1;
      }
      show_top();
    } while (!(hand_ & wanted));
    return true;
  }

 private:
  // The first two are exact. The third allows more than the rules do.
  enum class Kind { in_order, open, regrouped };

  void show_top() { hand_ = waste_ ? only(deal_.talon[highest(waste_)]) : 0; }

  // With wide draws and a redeal to come, a card can show only if it does so in this pass, or
  // is last, or the card after it has gone, or enough before it have gone to end a draw on it.
  bool regroup(Cards wanted, Cards unmoved) {
    if (!(wanted &= ~hand_)) return false;
    const int draw = deal_.rules.draw;
    Places gone = 0;
    for (const int card : each(at_.unmoved & ~unmoved & deal_.talon_cards)) {
      gone |= Places{1} << deal_.place[card];
    }
    const Cards before = hand_;
    for (const int card : each(wanted)) {
      const Places place = Places{1} << deal_.place[card], later = at_.talon & -place & ~place;
      if (!later || (later & -later & gone) ||
          count(at_.talon & ~later) % draw <= count(gone & (place - 1)) ||
          (place & in_this_pass(at_, draw))) {
        hand_ |= only(card);
      }
    }
    return hand_ != before;
  }

  const Deal& deal_;
  const Position& at_;
  Kind kind_ = Kind::in_order;
  Cards hand_ = 0;
  Places waste_;
  Places stock_;
  int redeals_;
  bool taken_this_pass_ = true;
};

}  // namespace solitaire::stock
