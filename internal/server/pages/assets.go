package pages

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/parley/parley/web"
)

// stylesheet is every file under static/css, joined in the order of their paths.
const stylesheet = "app.css"

// assetTypes is fixed here because the system's table differs between machines.
var assetTypes = map[string]struct {
	contentType string
	compress    bool
}{
	".css":   {"text/css; charset=utf-8", true},
	".js":    {"text/javascript; charset=utf-8", true},
	".svg":   {"image/svg+xml", true},
	".txt":   {"text/plain; charset=utf-8", true},
	".ico":   {"image/x-icon", false},
	".png":   {"image/png", false},
	".webp":  {"image/webp", false},
	".woff2": {"font/woff2", false},
}

type asset struct {
	contentType string
	plain       []byte
	// gzipped compresses the file when it is first asked for. It is nil for formats that are already compressed.
	gzipped func() []byte
}

// assets are the static files. One version covers them all and is a folder of their URLs, so
// that the relative imports of a module or stylesheet change address with it.
type assets struct {
	version string
	files   map[string]asset
	// bundles are by the name of a page's module. Each is built when it is first needed.
	bundles map[string]func() (*bundle, error)
}

func (a *assets) url(name string) (string, error) {
	if _, ok := a.files[name]; !ok {
		return "", fmt.Errorf("no static file %q", name)
	}
	return path.Join("/static", a.version, name), nil
}

// scripts are the addresses of the files of a page's bundle.
type scripts struct {
	Entry string
	// AtOnce are those that the entry cannot start without, and OnDemand the rest.
	AtOnce, OnDemand []string
}

func (a *assets) scripts(page string) (scripts, error) {
	build, ok := a.bundles[page]
	if !ok {
		return scripts{}, fmt.Errorf("no module %s/%s.js", entryFolder, page)
	}
	built, err := build()
	if err != nil {
		return scripts{}, err
	}
	var urls scripts
	for _, name := range slices.Sorted(maps.Keys(built.files)) {
		url := path.Join("/static", a.version, bundleFolder, page, name)
		switch {
		case name == built.startup[0]:
			urls.Entry = url
		case slices.Contains(built.startup, name):
			urls.AtOnce = append(urls.AtOnce, url)
		default:
			urls.OnDemand = append(urls.OnDemand, url)
		}
	}
	return urls, nil
}

// find gives a static file, or a file of a bundle.
func (a *assets) find(name string) (file asset, found bool, err error) {
	inBundles, bundled := strings.CutPrefix(name, bundleFolder+"/")
	page, inBundle, _ := strings.Cut(inBundles, "/")
	build, known := a.bundles[page]
	if !bundled || !known {
		file, found = a.files[name]
		return file, found, nil
	}
	built, err := build()
	if err != nil {
		return asset{}, false, err
	}
	file, found = built.files[inBundle]
	return file, found, nil
}

// embeddedAssets reads the files once, however many servers a process starts.
var embeddedAssets = sync.OnceValues(func() (*assets, error) { return loadAssets(web.Files) })

func loadAssets(files fs.FS) (*assets, error) {
	contents, err := readStatic(files)
	if err != nil {
		return nil, err
	}
	loaded := make(map[string]asset, len(contents))
	bundles := map[string]func() (*bundle, error){}
	digest := sha256.New()
	digest.Write([]byte(bundlerVersion()))
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		if loaded[name], err = newAsset(name, contents[name]); err != nil {
			return nil, err
		}
		if path.Dir(name) == entryFolder {
			page := strings.TrimSuffix(path.Base(name), ".js")
			bundles[page] = sync.OnceValues(func() (*bundle, error) { return buildBundle(contents, name) })
		}
		digest.Write([]byte(name))
		digest.Write(contents[name])
	}
	return &assets{version: hex.EncodeToString(digest.Sum(nil)[:6]), files: loaded, bundles: bundles}, nil
}

func readStatic(files fs.FS) (map[string][]byte, error) {
	contents := map[string][]byte{}
	err := fs.WalkDir(files, "static", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name := strings.TrimPrefix(file, "static/")
		if strings.HasPrefix(name, "css/") {
			name = stylesheet
		}
		content, err := fs.ReadFile(files, file)
		contents[name] = append(contents[name], content...)
		return err
	})
	return contents, err
}

func newAsset(name string, content []byte) (asset, error) {
	kind, ok := assetTypes[path.Ext(name)]
	if !ok {
		return asset{}, fmt.Errorf("%s: add its extension to assetTypes", name)
	}
	file := asset{contentType: kind.contentType, plain: content}
	if kind.compress {
		file.gzipped = sync.OnceValue(func() []byte { return compress(content) })
	}
	return file, nil
}

func compress(content []byte) []byte {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(content) // Writing to memory cannot fail.
	_ = packer.Close()
	return packed.Bytes()
}
