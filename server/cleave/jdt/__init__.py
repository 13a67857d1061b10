"""A private Eclipse JDT LS as the compiler: its process, protocol and installation."""
