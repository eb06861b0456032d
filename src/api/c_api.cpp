// The C API, as a thin layer over the C++ one.
#include "wgslc/wgslc.hpp"
