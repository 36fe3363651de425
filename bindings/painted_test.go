package bindings

import (
	"strings"
	"testing"
)

func TestPureTexturesAreSharedBetweenLoads(t *testing.T) {
	const script = `local fire, profile = ramp(16, "#000", "#f80"), curve{ 0, 1, duration = 16 }
cube{ texture = texture{ size = 16, ramp = fire, pixel = function(x, y)
  return clamp(profile(y) + (vec(x, y, 0) / 90):length()) * fire.count
end } }`
	texels := func(text string) *uint8 { return &play(t, text).Scene.Nodes[0].Material.Texture.Indices[0] }
	first := texels(script)
	if texels("background = 1\n"+script) != first {
		t.Error("the texture was painted again")
	}
	for _, edit := range [][2]string{
		{"ramp(16", "ramp(17"},
		{"curve{ 0, 1", "curve{ 0, 0.5"},
		{"duration = 16", "duration = 16, loop = true"},
		{"size = 16", "size = {32, 8}"},
		{"ramp = fire, ", ""},
		{"ramp = fire", `colors = {"#000", "#fff"}`},
		{"cube{", "getmetatable(vec()).__div = getmetatable(vec()).__mul cube{"},
	} {
		if texels(strings.Replace(script, edit[0], edit[1], 1)) == first {
			t.Errorf("the texture was kept with %q for %q", edit[1], edit[0])
		}
		first = texels(script)
	}
}

func TestAPixelFunctionWithEffectsRunsAtEachLoad(t *testing.T) {
	for range 2 {
		p := play(t, `local n, v, set = 0, vec(), getmetatable(vec()).__newindex
texture{ size = 16, pixel = function() n = n + 1 return 0 end }
texture{ size = 16, pixel = function(x) set(v, "x", x) return 0 end }
print(n, v.x)`)
		if got := p.printed.String(); got != "256\t15\n" {
			t.Errorf("printed %q", got)
		}
	}
}

func TestKeptTexelsAreBounded(t *testing.T) {
	var cache paintingCache
	half := texels{indices: make([]uint8, generationBytes/2)}
	for width := range 6 {
		cache.put(paintingKey{width: width}, half)
	}
	for width := range 6 {
		if _, isKept := cache.get(paintingKey{width: width}); isKept != (width >= 2) {
			t.Errorf("painting %d is kept: %v", width, isKept)
		}
	}
}
