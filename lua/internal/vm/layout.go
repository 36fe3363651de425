package vm

import (
	"reflect"
	"strings"
)

// mirrors reports whether each named field of ours has the name, place and kind
// of theirs, and likewise for the types of this package that it points to.
func mirrors(ours, theirs reflect.Type) bool {
	if theirs.Kind() != reflect.Struct || ours.NumField() > theirs.NumField() {
		return false
	}
	for i := range ours.NumField() {
		a, b := ours.Field(i), theirs.Field(i)
		if a.Name == "_" {
			continue
		}
		if !strings.EqualFold(a.Name, b.Name) || a.Offset != b.Offset || a.Type.Kind() != b.Type.Kind() {
			return false
		}
		leadsOn := a.Type.Kind() == reflect.Pointer && a.Type.Elem() != ours && a.Type.Elem().PkgPath() == ours.PkgPath()
		if leadsOn && !mirrors(a.Type.Elem(), b.Type.Elem()) {
			return false
		}
	}
	return true
}
