package motion

// A Property is a fixed value or, where Func is set, a function of scene time.
type Property[T any] struct {
	Value T
	Func  func(t float64) (T, error)
}

// At returns the value at t. With an error it returns the fixed value.
func (p Property[T]) At(t float64) (T, error) {
	if p.Func == nil {
		return p.Value, nil
	}
	value, err := p.Func(t)
	if err != nil {
		return p.Value, err
	}
	return value, nil
}
