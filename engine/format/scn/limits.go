package scn

// tick is the engine's step in time and in length: it counts in 16.16 fixed point.
const tick = 1.0 / (1 << 16)
