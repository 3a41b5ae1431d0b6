// Compiled code that is loaded, and launched, through the driver API.
#pragma once

#include <string>

class Module {
 public:
  // From machine code, or from PTX, which the driver then compiles. See error().
  explicit Module(const std::string& image);
  ~Module();
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  // The driver's error code, or 0 if the module has loaded.
  [[nodiscard]] int error() const { return error_; }

  class Kernel {
   public:
    // `arguments` points to each of the kernel's arguments in turn.
    void launch(unsigned blocks, unsigned threads, void** arguments) const;

   private:
    friend Module;
    void* function_ = nullptr;
  };

  // Throws if the module has not loaded, or has no such kernel.
  [[nodiscard]] Kernel kernel(const char* name) const;

 private:
  void* module_ = nullptr;
  int error_;
};

// The code, and the driver's own description.
std::string driver_error_text(int error);
