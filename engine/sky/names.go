package sky

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vexlive/vexlive/raster"
)

var factorNames = []string{
	raster.Zero:                     "GL_ZERO",
	raster.One:                      "GL_ONE",
	raster.SourceColor:              "GL_SRC_COLOR",
	raster.OneMinusSourceColor:      "GL_ONE_MINUS_SRC_COLOR",
	raster.DestinationColor:         "GL_DST_COLOR",
	raster.OneMinusDestinationColor: "GL_ONE_MINUS_DST_COLOR",
	raster.SourceAlpha:              "GL_SRC_ALPHA",
	raster.OneMinusSourceAlpha:      "GL_ONE_MINUS_SRC_ALPHA",
	raster.DestinationAlpha:         "GL_DST_ALPHA",
	raster.OneMinusDestinationAlpha: "GL_ONE_MINUS_DST_ALPHA",
	raster.SourceAlphaSaturate:      "GL_SRC_ALPHA_SATURATE",
}

var comparisonNames = []string{
	raster.Always:         "GL_ALWAYS",
	raster.Never:          "GL_NEVER",
	raster.Less:           "GL_LESS",
	raster.LessOrEqual:    "GL_LEQUAL",
	raster.Equal:          "GL_EQUAL",
	raster.NotEqual:       "GL_NOTEQUAL",
	raster.GreaterOrEqual: "GL_GEQUAL",
	raster.Greater:        "GL_GREATER",
}

// DefaultBlend is what a bare blend means.
func DefaultBlend() *Blend { return &Blend{raster.SourceAlpha, raster.OneMinusSourceAlpha} }

// DefaultDepth is what a bare depth means.
func DefaultDepth() *raster.Comparison { return new(raster.LessOrEqual) }

// DefaultAlpha is what a bare alpha means.
func DefaultAlpha() *AlphaTest { return &AlphaTest{raster.Greater, 0.666} }

// FactorName gives OpenGL's name for a blend factor.
func FactorName(f raster.Factor) string { return factorNames[f] }

// ComparisonName gives OpenGL's name for a comparison.
func ComparisonName(c raster.Comparison) string { return comparisonNames[c] }

// ParseFactor reads OpenGL's name for a blend factor, in any case, with or without GL_.
func ParseFactor(name string) (raster.Factor, error) {
	index, err := parseName(name, "blend factor", factorNames)
	return raster.Factor(index), err
}

// ParseComparison reads OpenGL's name for a comparison, as [ParseFactor] does.
func ParseComparison(name string) (raster.Comparison, error) {
	index, err := parseName(name, "comparison", comparisonNames)
	return raster.Comparison(index), err
}

func parseName(name, what string, names []string) (int, error) {
	index := slices.Index(names, "GL_"+strings.TrimPrefix(strings.ToUpper(name), "GL_"))
	if index < 0 {
		return 0, fmt.Errorf("'%s' is not a %s; use one of %s", name, what, strings.Join(names, ", "))
	}
	return index, nil
}
