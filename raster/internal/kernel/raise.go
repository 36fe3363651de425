package kernel

// raised gives a map's texel with one more caster. It is 0 where nothing casts. Otherwise it is
// the height of the highest, and its lowest bit says that there are two or more.
func raised(texel int16, height float32) int16 {
	return max(texel, int16(atLeast(atMost(height, HighestCaster), LowestCaster))&^1) | min(texel, 1)
}

// raise draws spans into a map, whose rows have room for Lanes texels more.
func raise(heights []int16, s *Spans) {
	for i := range s.Count {
		row := heights[s.Start[i]:][:s.Length[i]]
		for x, texel := range row {
			row[x] = raised(texel, s.Height[i]+float32(s.Slope[i]*float32(x)))
		}
	}
}

// raiseCutout is raise for a picture with holes. The same spans come three times: with the picture's u and v
// as their heights, and then with their own.
func raiseCutout(heights []int16, s *[3]Spans, picture *Sampler) {
	own := &s[AxisH]
	for i := range own.Count {
		row := heights[own.Start[i]:][:own.Length[i]]
		for x, texel := range row {
			at := func(axis int) float32 { return s[axis].Height[i] + float32(s[axis].Slope[i]*float32(x)) }
			height := at(AxisH)
			if picture.Texels[picture.wrap(1, at(AxisV))*picture.Stride+picture.wrap(0, at(AxisU))] == 0 {
				height = LowestCaster // which shadows nothing, and still counts as a layer
			}
			row[x] = raised(texel, height)
		}
	}
}
