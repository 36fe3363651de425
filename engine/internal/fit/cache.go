package fit

import "sync"

// A cache keeps dear tables by what they were made from, since most saves leave a
// scene's colours as they were. It starts afresh when it is full.
type cache[K comparable, V any] struct {
	mutex  sync.Mutex
	values map[K]V
}

const cacheSize = 32

func (c *cache[K, V]) get(key K, build func() V) V {
	c.mutex.Lock()
	value, ok := c.values[key]
	c.mutex.Unlock()
	if ok {
		return value
	}
	value = build()
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.values == nil || len(c.values) >= cacheSize {
		c.values = map[K]V{}
	}
	c.values[key] = value
	return value
}
