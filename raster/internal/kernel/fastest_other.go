package kernel

// Fastest returns the best set for this processor.
func Fastest() Set { return Portable }
