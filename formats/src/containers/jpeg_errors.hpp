// Turns libjpeg's failures, which end the process by default, into Errors.
#pragma once

#include <array>
#include <csetjmp>
#include <cstdio>
// These need <cstdio> first.
#include <jerror.h>
#include <jpeglib.h>

#include "io/errors.hpp"

namespace sunbake::formats {

struct JpegErrors : jpeg_error_mgr {
  JpegErrors() {
    jpeg_std_error(this);
    error_exit = fail;
    // After these warnings libjpeg would make up texels. Games ship many files with the others.
    emit_message = [](j_common_ptr codec, int /*level*/) {
      const int code = codec->err->msg_code;
      static_cast<JpegErrors*>(codec->err)->ran_out |= code == JWRN_JPEG_EOF;
      if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)
        fail(codec);
    };
  }

  /// libjpeg fails by longjmp, so `calls` must hold nothing that has a destructor.
  template <typename Calls>
  void guarded(const char* failure, Calls calls) {
    if (setjmp(return_point) != 0) {
      if (msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
      throw ran_out ? cut_short() : Error(std::string(failure) + ": " + cause.data());
    }
    calls();
  }

  [[noreturn]] static void fail(j_common_ptr codec) {
    auto& self = *static_cast<JpegErrors*>(codec->err);
    self.format_message(codec, self.cause.data());
    std::longjmp(self.return_point, 1);
  }

  bool ran_out = false;  ///< libjpeg has made up the end marker, which may be all that is missing.
  std::jmp_buf return_point{};
  std::array<char, JMSG_LENGTH_MAX> cause{};
};

}  // namespace sunbake::formats
