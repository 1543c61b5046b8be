#pragma once

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

/// Words with LeakSanitizer. They do nothing in other builds.
namespace loopsim::leak_check {

/// For an object whose only owner is V8's heap, which the check does not read.
template <class Object>
Object* exempt(Object* object) {
#ifdef __SANITIZE_ADDRESS__
  __lsan_ignore_object(object);
#endif
  return object;
}

/// For a process that ends without running its exit handlers.
inline void run() {
#ifdef __SANITIZE_ADDRESS__
  __lsan_do_leak_check();
#endif
}

}  // namespace loopsim::leak_check
