"""The code that Numba compiles. It allocates nothing, and checks no bounds: callers own the memory."""
