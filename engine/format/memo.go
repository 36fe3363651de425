package format

import (
	"hash/maphash"
	"io"
	"io/fs"
	"maps"
	"sync"
)

// A Cache keeps what was decoded from files, from one load of a scene to the next.
// It goes by their content, since a save may keep a file's size and date. The zero
// value is empty, and loads on several goroutines may share one.
type Cache struct {
	mutex          sync.Mutex
	current, older map[string]memo
	underWay       map[string]*decoding
}

// A decoding is one that is under way. Its result is set before done is closed.
type decoding struct {
	done chan struct{}
	memo
	err error
}

type memo struct {
	value any
	reads map[string]fingerprint
	parts map[string]memo // what it took from the cache in turn, which must stay as long
}

// A fingerprint is the hash of a file's bytes or of a folder's names; 0 if it is missing.
type fingerprint uint64

var fingerprintSeed = maphash.MakeSeed()

// Through returns fsys with the cache attached, for [Memo] to find.
func (c *Cache) Through(fsys fs.FS) fs.FS { return &tracingFS{FS: fsys, cache: c} }

// Sweep forgets what has not been used since the sweep before.
func (c *Cache) Sweep() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.current, c.older = nil, c.current
}

// Memo returns what decode gives for the files it is handed. Where fsys came from
// [Cache.Through], and nothing that decode opened under this key has changed, it is
// the earlier result, which therefore must never be modified.
//
// One decoding runs for a key at a time. Others wait for it, so that a row of saves does
// not decode a long file many times at once.
func Memo[T any](fsys fs.FS, key string, decode func(fs.FS) (T, error)) (T, error) {
	outer, ok := fsys.(*tracingFS)
	if !ok {
		return decode(fsys)
	}
	kept, err := outer.obtain(key, func(inner fs.FS) (any, error) { return decode(inner) })
	if err != nil {
		value, _ := kept.value.(T)
		return value, err
	}
	outer.cache.put(key, kept)
	if outer.parts != nil {
		outer.parts[key] = kept
	}
	for name, sum := range kept.reads {
		outer.note(name, sum)
	}
	return kept.value.(T), nil
}

// obtain returns a result that is true to the files: a kept one, another load's, or its own.
func (t *tracingFS) obtain(key string, decode func(fs.FS) (any, error)) (memo, error) {
	var outdated *memo
	for {
		kept, d, isOurs := t.cache.claim(key, outdated)
		switch {
		case kept != nil && t.unchanged(kept.reads):
			return *kept, nil
		case kept != nil:
			outdated = kept
		case isOurs:
			t.run(key, d, decode)
			return d.memo, d.err
		default:
			<-d.done
			if d.err != nil && t.unchanged(d.reads) {
				return d.memo, d.err
			}
		}
	}
}

// claim returns the kept result unless it is the outdated one. Otherwise it returns the
// decoding under way, which it begins for the caller if there is none.
func (c *Cache) claim(key string, outdated *memo) (kept *memo, d *decoding, isOurs bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	found, ok := c.current[key]
	if !ok {
		found, ok = c.older[key]
	}
	if ok && (outdated == nil || !maps.Equal(found.reads, outdated.reads)) {
		return &found, nil, false
	}
	if d = c.underWay[key]; d != nil {
		return nil, d, false
	}
	if c.underWay == nil {
		c.underWay = map[string]*decoding{}
	}
	c.underWay[key] = &decoding{done: make(chan struct{})}
	return nil, c.underWay[key], true
}

func (t *tracingFS) run(key string, d *decoding, decode func(fs.FS) (any, error)) {
	defer func() { // after a panic too, or the others would wait for ever
		t.cache.mutex.Lock()
		defer t.cache.mutex.Unlock()
		delete(t.cache.underWay, key)
		close(d.done)
	}()
	d.reads, d.parts = map[string]fingerprint{}, map[string]memo{}
	d.value, d.err = decode(&tracingFS{FS: t.FS, cache: t.cache, reads: d.reads, parts: d.parts})
	if d.err == nil {
		t.cache.put(key, d.memo)
	}
}

func (c *Cache) put(key string, kept memo) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.current == nil {
		c.current = map[string]memo{}
	}
	c.keep(key, kept)
}

func (c *Cache) keep(key string, kept memo) {
	c.current[key] = kept
	for key, part := range kept.parts {
		c.keep(key, part)
	}
}

// A tracingFS notes the fingerprint of all that is opened, if it has reads.
type tracingFS struct {
	fs.FS
	cache *Cache
	reads map[string]fingerprint
	parts map[string]memo
}

func (t *tracingFS) Open(name string) (fs.File, error) {
	if _, seen := t.reads[name]; t.reads != nil && !seen {
		t.note(name, t.fingerprint(name))
	}
	return t.FS.Open(name)
}

func (t *tracingFS) note(name string, sum fingerprint) {
	if t.reads != nil {
		t.reads[name] = sum
	}
}

func (t *tracingFS) unchanged(reads map[string]fingerprint) bool {
	for name, sum := range reads {
		if t.fingerprint(name) != sum {
			return false
		}
	}
	return true
}

func (t *tracingFS) fingerprint(name string) fingerprint {
	file, err := t.FS.Open(name)
	if err != nil {
		return 0
	}
	defer file.Close()
	var hash maphash.Hash
	hash.SetSeed(fingerprintSeed)
	if _, err := io.Copy(&hash, io.LimitReader(file, MaxFileSize+1)); err != nil {
		entries, _ := fs.ReadDir(t.FS, name)
		for _, entry := range entries {
			_, _ = hash.WriteString(entry.Name() + "/") // a hash takes everything
		}
	}
	return fingerprint(hash.Sum64() | 1)
}
