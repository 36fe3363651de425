package vm

import (
	"reflect"
	"testing"
)

func TestAChangedLayoutIsNoticed(t *testing.T) {
	type ours struct{ Top, Size int }
	for theirs, want := range map[reflect.Type]bool{
		reflect.TypeFor[struct{ Top, Size, More int }](): true,
		reflect.TypeFor[struct{ Size, Top int }]():       false,
		reflect.TypeFor[struct{ Top, Size uint }]():      false,
		reflect.TypeFor[struct{ Top int }]():             false,
		reflect.TypeFor[int]():                           false,
	} {
		if got := mirrors(reflect.TypeFor[ours](), theirs); got != want {
			t.Errorf("mirrors(%v) = %v", theirs, got)
		}
	}
}
