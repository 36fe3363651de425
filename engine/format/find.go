package format

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// Find returns the true name of a file that a file in dir refers to. Such names
// come from DOS and Windows, so backslashes part folders and, where there is no
// exact match, letter case is ignored. So is the way in which an accent is stored:
// composed, apart as on a Mac, or in Latin-1. A missing file gives [fs.ErrNotExist].
//
// A name may lead out of fsys with ".." or be absolute; whether it may is for fsys to say.
func Find(fsys fs.FS, dir, name string) (string, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	if hasDrive := len(name) > 2 && name[1:3] == ":/"; !path.IsAbs(name) && !hasDrive {
		name = path.Join(dir, name)
	}
	return findFolded(fsys, path.Clean(name))
}

func findFolded(fsys fs.FS, name string) (string, error) {
	_, err := fs.Stat(fsys, name)
	if err == nil {
		return name, nil
	}
	if errors.Is(err, fs.ErrPermission) {
		return "", err
	}
	if parent := path.Dir(name); parent != name {
		if parent, err = findFolded(fsys, parent); err != nil {
			return "", err
		}
		entries, _ := fs.ReadDir(fsys, parent) // a folder that cannot be listed holds no match
		if match := closest(entries, composed(path.Base(name))); match != "" {
			return path.Join(parent, match), nil
		}
	}
	return "", fs.ErrNotExist
}

// closest prefers an entry in the wanted letter case. It gives "" where none matches.
func closest(entries []fs.DirEntry, wanted string) (match string) {
	for _, entry := range entries {
		switch spelling := composed(entry.Name()); {
		case spelling == wanted:
			return entry.Name()
		case match == "" && strings.EqualFold(spelling, wanted):
			match = entry.Name()
		}
	}
	return match
}

func composed(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.Windows1252.NewDecoder().String(name) // Latin-1 as Windows has it; no byte fails
	}
	return norm.NFC.String(name)
}

// EncodingHint gives the end of a message that a file is missing. It is empty unless
// the name is not UTF-8, which is then the likely cause.
func EncodingHint(name string) string {
	if utf8.ValidString(name) {
		return ""
	}
	return " (its name here is not UTF-8: save this file as UTF-8)"
}

// Open opens what [Find] finds, and returns its true name too.
func Open(fsys fs.FS, dir, name string) (fs.File, string, error) {
	found, err := Find(fsys, dir, name)
	if err != nil {
		return nil, "", err
	}
	file, err := fsys.Open(found)
	return file, found, err
}
