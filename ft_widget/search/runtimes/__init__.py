"""Running the kernels: by Numba, as WebAssembly in a browser, or else as plain Python."""
