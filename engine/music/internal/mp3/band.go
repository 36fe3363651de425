package mp3

// A band is lines that share a scale factor. In a short block, each stretch of the
// spectrum is three bands in a row, one for each window.
type band struct {
	start, end int
	window     int // 0 to 2, or longWindow
}

const (
	longWindow = 3
	mostBands  = 39
)

type layout int

const (
	longBands layout = iota
	shortBands
	mixedBands
)

// bandsByRate has each layout's bands, from the widths in the standards.
var bandsByRate = map[int][3][]band{
	48000: layouts([]int{4, 4, 4, 4, 4, 4, 6, 6, 6, 8, 10, 12, 16, 18, 22, 28, 34, 40, 46, 54, 54, 192}, []int{4, 4, 4, 4, 6, 6, 10, 12, 14, 16, 20, 26, 66}),
	44100: layouts([]int{4, 4, 4, 4, 4, 4, 6, 6, 8, 8, 10, 12, 16, 20, 24, 28, 34, 42, 50, 54, 76, 158}, []int{4, 4, 4, 4, 6, 8, 10, 12, 14, 18, 22, 30, 56}),
	32000: layouts([]int{4, 4, 4, 4, 4, 4, 6, 6, 8, 10, 12, 16, 20, 24, 30, 38, 46, 56, 68, 84, 102, 26}, []int{4, 4, 4, 4, 6, 8, 12, 16, 20, 26, 34, 42, 12}),
	24000: layouts([]int{6, 6, 6, 6, 6, 6, 8, 10, 12, 14, 16, 18, 22, 26, 32, 38, 46, 54, 62, 70, 76, 36}, []int{4, 4, 4, 6, 8, 10, 12, 14, 18, 24, 32, 44, 12}),
	22050: layouts(lowRateWidths, []int{4, 4, 4, 6, 6, 8, 10, 14, 18, 26, 32, 42, 18}),
	16000: lowRateBands,
	12000: lowRateBands,
	11025: lowRateBands,
	8000:  layouts([]int{12, 12, 12, 12, 12, 12, 16, 20, 24, 28, 32, 40, 48, 56, 64, 76, 90, 2, 2, 2, 2, 2}, []int{8, 8, 8, 12, 16, 20, 24, 28, 36, 2, 2, 2, 26}),
}

var (
	lowRateWidths = []int{6, 6, 6, 6, 6, 6, 8, 10, 12, 14, 16, 20, 24, 28, 32, 38, 46, 52, 60, 68, 58, 54}
	lowRateBands  = layouts(lowRateWidths, []int{4, 4, 4, 6, 8, 10, 12, 14, 18, 24, 30, 40, 18})
)

func layouts(longWidths, shortWidths []int) (bands [3][]band) {
	start := 0
	for _, width := range longWidths {
		bands[longBands] = append(bands[longBands], band{start, start + width, longWindow})
		start += width
	}
	start = 0
	for _, width := range shortWidths {
		for window := range 3 {
			bands[shortBands] = append(bands[shortBands], band{start, start + width, window})
			start += width
		}
	}
	// A mixed block has long bands in place of the lowest three stretches.
	upper := bands[shortBands][9:]
	for _, b := range bands[longBands] {
		if b.end <= upper[0].start {
			bands[mixedBands] = append(bands[mixedBands], b)
		}
	}
	bands[mixedBands] = append(bands[mixedBands], upper...)
	return bands
}
