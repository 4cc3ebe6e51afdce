"""Running the kernels: compiled by Numba where it is installed, else as plain Python."""
