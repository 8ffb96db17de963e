package app

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/parley/parley/internal/server/postgres/backup"
)

const minDataKeyLength = 32

type dataKey string

func (k *dataKey) UnmarshalText(text []byte) error {
	if len(text) < minDataKeyLength {
		return fmt.Errorf("it is shorter than %d characters: make one with `openssl rand -base64 32`", minDataKeyLength)
	}
	*k = dataKey(text)
	return nil
}

// storedDataKey gives the key in the private database's folder, making it on first use. The caller holds that folder's
// lock.
func storedDataKey(dataDir string) (key dataKey, err error) {
	path := filepath.Join(dataDir, "data.key")
	kept, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		kept = []byte(rand.Text() + rand.Text() + "\n")
		err = backup.CreateFile(path, func(file io.Writer) error {
			_, err := file.Write(kept)
			return err
		})
	}
	if err == nil {
		err = key.UnmarshalText([]byte(strings.TrimSpace(string(kept))))
	}
	if err != nil {
		return "", fmt.Errorf("cannot use the key in %s (restore that file, or set DATA_KEY): %w", path, err)
	}
	return key, nil
}
