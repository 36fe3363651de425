// Package picture loads PNG, JPEG, GIF, BMP and TGA files as textures.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"

	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/tga"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
)

// Load reads the picture that a file in dir calls name, found as [format.Find] finds it.
// The content decides the format, not the extension. The texture is true colour, with
// the file's own red, green and blue even where alpha is 0, and its pixels may be shared
// with other loads.
//
// Where there is no such file the error satisfies errors.Is(err, [fs.ErrNotExist]), and
// the caller knows best where to point. Any other is a [*source.Problem] naming the file;
// for a kind of picture that we do not read, it matches [errors.ErrUnsupported].
func Load(fsys fs.FS, dir, name string) (*texture.Texture, error) {
	found, err := format.Find(fsys, dir, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if err != nil {
		return nil, &source.Problem{Pos: source.Pos{File: name}, Err: err}
	}
	pixels, err := format.Memo(fsys, "picture "+found, func(fsys fs.FS) (*image.NRGBA, error) {
		file, err := fsys.Open(found)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		data, err := format.ReadAll(file)
		if err != nil {
			return nil, err
		}
		return decode(data)
	})
	if err != nil {
		return nil, &source.Problem{Pos: source.Pos{File: found}, Err: err}
	}
	loaded := texture.FromImage(name, pixels)
	loaded.Source = source.Pos{File: found}
	return loaded, nil
}

// An unsupportedError is for a file that may be sound, but is not of a kind that we read.
type unsupportedError string

func (e unsupportedError) Error() string { return string(e) }

func (unsupportedError) Is(target error) bool { return target == errors.ErrUnsupported }

func decode(data []byte) (*image.NRGBA, error) {
	starts := func(signature string) bool { return bytes.HasPrefix(data, []byte(signature)) }
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty")
	case starts("\x89PNG"):
		return decodeWith("PNG", data, png.DecodeConfig, png.Decode)
	case starts("\xff\xd8"):
		stored, err := decodeWith("JPEG", data, jpeg.DecodeConfig, jpeg.Decode)
		if err != nil {
			return nil, err
		}
		return upright(stored, exifOrientation(data)), nil
	case starts("GIF8"):
		return decodeGIF(data)
	case starts("BM"):
		return decodeBMP(data)
	case starts("version https://git-lfs"):
		return nil, unsupportedError("this is a Git LFS pointer, not the picture; run 'git lfs pull'")
	}
	decoded, err := tga.Decode(bytes.NewReader(data))
	if errors.Is(err, tga.ErrFormat) {
		return nil, unsupportedError("this is not a PNG, JPEG, GIF, BMP or TGA picture; save it as one of those")
	}
	if err != nil {
		return nil, err
	}
	return trueColor(decoded), nil
}

func decodeWith(kind string, data []byte, measure func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error)) (*image.NRGBA, error) {
	config, err := measure(bytes.NewReader(data))
	if err != nil {
		return nil, unreadable(kind, err)
	}
	if err := checkSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	decoded, err := decode(bytes.NewReader(data))
	if err != nil {
		return nil, unreadable(kind, err)
	}
	return trueColor(decoded), nil
}

func unreadable(kind string, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return fmt.Errorf("the %s picture is cut short", kind)
	}
	if feature, ok := errors.AsType[jpeg.UnsupportedError](err); ok {
		return unsupportedError(fmt.Sprintf("%v; save it as a baseline JPEG or a PNG", feature))
	}
	return fmt.Errorf("the %s picture cannot be read: %w", kind, err)
}

func checkSize(width, height int) error {
	switch {
	case min(width, height) < 1:
		return fmt.Errorf("the picture is %dx%d, so it has no pixels", width, height)
	case max(width, height) > texture.MaxSide:
		return fmt.Errorf("the picture is %dx%d, and the limit is %d pixels a side", width, height, texture.MaxSide)
	}
	return nil
}

// trueColor converts a decoder's result. Drawing goes by way of premultiplied colour,
// which forgets what is under an alpha of 0, so that is left for the opaque kinds.
func trueColor(decoded image.Image) *image.NRGBA {
	if direct, ok := decoded.(*image.NRGBA); ok {
		return direct
	}
	result := image.NewNRGBA(decoded.Bounds())
	switch decoded := decoded.(type) {
	case *image.Paletted:
		var colors [256][4]uint8
		for i, entry := range decoded.Palette {
			c := color.NRGBAModel.Convert(entry).(color.NRGBA)
			colors[i] = [4]uint8{c.R, c.G, c.B, c.A}
		}
		for i, index := range decoded.Pix {
			copy(result.Pix[4*i:], colors[index][:])
		}
	case *image.NRGBA64:
		for i := range result.Pix {
			result.Pix[i] = decoded.Pix[2*i]
		}
	default:
		draw.Draw((*image.RGBA)(result), result.Rect, decoded, result.Rect.Min, draw.Src)
	}
	return result
}
