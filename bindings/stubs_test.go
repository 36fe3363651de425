package bindings

import (
	"strings"
	"testing"
)

func TestStubsDeclareTheBitLibrary(t *testing.T) {
	names := strings.Fields(play(t, "for name in pairs(bit) do print(name) end").printed.String())
	stubs := Stubs()
	if declared := strings.Count(stubs, "\nfunction bit."); declared != len(names) {
		t.Errorf("the stubs declare %d functions for %v", declared, names)
	}
	for _, name := range names {
		if !strings.Contains(stubs, "\nfunction bit."+name+"(") {
			t.Errorf("bit.%s has no stub", name)
		}
	}
}
