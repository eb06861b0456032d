// Spreads independent jobs over the cores, and takes their results in order.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace wgslc::command {

/// Calls `consume(produce(index))` for each index below `count`. `produce` runs on many threads at once, and `consume`
/// on one at a time, in order of index. An exception from either stops the work, and is rethrown.
template <typename Produce, typename Consume>
void for_each_in_order(size_t count, Produce produce, Consume consume) {
  std::atomic<size_t> started = 0;
  std::mutex mutex;
  std::map<size_t, decltype(produce(0))> waiting;
  size_t consumed = 0;

  const auto work = [&] {
    try {
      for (size_t index = started++; index < count; index = started++) {
        auto result = produce(index);
        const std::scoped_lock lock(mutex);
        waiting.emplace(index, std::move(result));
        for (; auto next = waiting.extract(consumed); ++consumed) consume(next.mapped());
      }
    } catch (...) {
      started = count;
      throw;
    }
  };

  const size_t threads = count > 1 ? std::min<size_t>(count, std::thread::hardware_concurrency()) : 1;
  std::vector<std::future<void>> helpers;
  for (size_t running = 1; running < threads; ++running) helpers.push_back(std::async(work));
  work();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace wgslc::command
