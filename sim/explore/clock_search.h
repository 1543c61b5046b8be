#pragma once

#include <deque>
#include <map>
#include <set>

#include "sim/explore/clock_numbers.h"
#include "sim/explore/window_search.h"

namespace loopsim::explore {

/// The second half of a search: finds the orders that come of seeing other times than typical ones.
///
/// Each order in which the program looks at the clock is run again with exaggerated jumps, in ever fewer sights. A
/// sight where one matters is leaned on as far as is possible, with all the races that follow, and then by halves for
/// as long as the orders differ. A WindowSearch then finds the values that this has passed over, which are leaned to
/// as well. Only runs with leans are listed. A new order is then treated in the same way.
class ClockSearch {
 public:
  ClockSearch(Runner& runner, const SearchOptions& options) : runner_(runner), options_(options) {}

  /// A run of the first half.
  void note(const Trial& trial, Duration distance);

  /// Adds to the orders of the first half.
  void extend(Exploration& found);

 private:
  using Key = std::tuple<Ending, int, std::string>;
  using Keys = std::set<Key>;
  /// An order, and a way to come by it with that many sights.
  struct Lead {
    Order order;
    Sightings sightings;
    std::size_t forks = 0;
    Instant least_last{};  ///< With `sightings.last`: how far apart its schedules' last sights are.
    bool is_done = false;
    bool has_no_more_windows = false;

    /// In all its sights that no lean has fixed, by more than is possible.
    [[nodiscard]] Exaggeration widest() const;
  };
  /// Leans that differ only in their shift.
  struct Family {
    Schedule base;
    std::uint32_t sight;
    bool is_opposed;  ///< The sights before lean the other way.

    [[nodiscard]] Schedule at(Duration shift) const;
  };

  [[nodiscard]] Key key_of(const Order& order) const;
  [[nodiscard]] Keys novel_keys(const std::vector<Order>& orders) const;
  void follow(const Lead& lead);
  void follow_new_leads();
  void find_windows(const Lead& lead);
  void try_whole_milliseconds(const Lead& lead);
  void lean_to(const Lead& lead, const Trial& watched, std::span<const Jump> jumps);
  [[nodiscard]] bool is_known(const Key& key) const;
  bool minds(const Lead& lead, Exaggeration exaggeration);
  void narrow(const Lead& lead, Exaggeration exaggeration);
  void lean_on(const Lead& lead, Exaggeration at_one_sight);
  void learn_numbers(const Family& family, Duration most);
  void learn_rounded_times(const Lead& lead, Exaggeration at_one_sight);
  std::vector<Order> orders_under(const Schedule& schedule);
  void halve(const Family& family, Duration near, const std::vector<Order>& at_near, Duration far,
             const std::vector<Order>& at_far);
  void keep(const Trial& trial, Duration distance);
  void add(Lead lead);

  Runner& runner_;
  const SearchOptions& options_;
  ClockNumbers numbers_;
  std::map<std::pair<Key, std::uint32_t>, Lead> first_leads_;
  std::deque<Lead> new_leads_;
  const std::vector<Order>* usual_orders_ = nullptr;
  Keys usual_keys_;
  std::set<Keys> halved_;
  std::optional<Order> other_numbers_;
  bool minds_numbers_ = false;  ///< The last exaggeration that mattered left the output's shape as it was.
  WindowSearch::Knowledge windows_;
  std::int64_t jumps_left_ = 200;  ///< For `try_whole_milliseconds`.
  bool has_left_windows_ = false;
  int sights_leaned_on_ = 0;
};

}  // namespace loopsim::explore
