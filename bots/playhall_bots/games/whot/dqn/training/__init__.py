"""Training the Whot! network with torch, on a CPU or a CUDA device."""
