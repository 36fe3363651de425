package disk

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// stillTime is how long a file must keep its content to be taken as wholly saved.
const stillTime = 10 * time.Millisecond

var errSavedMeanwhile = errors.New("another program keeps saving it")

// Edit replaces a file with what change makes of its content. If an editor saves the
// file meanwhile, change is called again with the new content, so the save is not lost.
// Links stay links.
func Edit(ctx context.Context, link string, change func(content []byte) []byte) error {
	const tries = 5
	path, err := filepath.EvalSymlinks(link)
	if err != nil {
		return cannotWrite(link, err)
	}
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o222 == 0 {
		return fmt.Errorf("cannot write %s: it is read-only", link)
	}
	for range tries {
		if err = editOnce(ctx, path, change); !errors.Is(err, errSavedMeanwhile) {
			return err
		}
	}
	return fmt.Errorf("cannot write %s: %w", link, err)
}

func editOnce(ctx context.Context, path string, change func([]byte) []byte) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	changed := change(content)
	if bytes.Equal(changed, content) {
		return nil
	}
	var b Batch
	defer b.Discard()
	if err := b.Write(path, changed); err != nil {
		return err
	}
	if err := b.flush(); err != nil {
		return err
	}
	time.Sleep(stillTime)
	// No system locks an editor out, so this look is the last step before the rename.
	if now, err := os.ReadFile(path); err != nil || !bytes.Equal(now, content) {
		return errSavedMeanwhile
	}
	return b.place(ctx)
}
