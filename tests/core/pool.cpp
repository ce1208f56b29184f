// The threads behind solve_many. These also run under ThreadSanitizer.
#include "pool.hpp"

#include "check.hpp"
#include "engines/open/boards.hpp"

using namespace open_tests;

namespace {

constexpr Options kOptions{.limits = {5000, {}, {}}, .strategy = {}};

std::vector<Layout> boards(int count) {
  Random random(10);
  std::vector<Layout> all;
  while (std::ssize(all) < count) all.push_back(random_board(random, 0, 1));
  return all;
}

std::vector<Answer> drain(Pool& pool, const std::vector<Layout>& layouts) {
  std::vector<Answer> answers;
  for (std::size_t next = 0; next < layouts.size() || pool.outstanding();) {
    for (auto room = pool.room(); room && next < layouts.size(); --room)
      pool.submit(layouts[next++]);
    for (const Answer& answer : pool.take(next < layouts.size())) answers.push_back(answer);
  }
  return answers;
}

}  // namespace

TEST(pool_answers_in_order_and_as_one_thread_would) {
  const std::vector<Layout> layouts = boards(600);
  Pool pool(4, kOptions);
  const std::vector<Answer> answers = drain(pool, layouts);
  CHECK(answers.size() == layouts.size());
  for (std::size_t i = 0; i < layouts.size(); ++i) {
    const Answer alone = answer(layouts[i], kOptions);
    CHECK(answers[i].moves == alone.moves && answers[i].nodes == alone.nodes);
  }
}

TEST(pool_leaves_everything_unsettled_once_cancelled) {
  Pool pool(3, kOptions);
  pool.cancel();
  const std::vector<Answer> answers = drain(pool, boards(50));
  CHECK(std::ranges::count(answers, Stop::cancel, &Answer::stopped_by) == 50);
}

TEST(pool_closes_in_the_middle_of_endless_work) {
  Pool pool(3, {.limits = {}, .strategy = {.plain = true}});
  for (const Layout& layout : boards(200)) pool.submit(layout);
  const std::size_t taken = pool.take(false).size();
  pool.close();
  CHECK(taken < 200 && pool.outstanding() == 200 - taken);
}
