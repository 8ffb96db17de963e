package runner

import (
	"slices"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/provider"
)

// NewProvider returns the provider that the settings name, or says what is wrong with them.
func (s Settings) NewProvider(folder string, write bool) (*provider.Provider, error) {
	config, err := client.ConfigDir()
	if err != nil {
		return nil, err
	}
	for _, path := range slices.Concat(s.AllowRead, s.AllowWrite) {
		if containsPath(path, config) || containsPath(config, path) {
			return nil, apierr.New(apierr.Invalid,
				"From %s a provider could reach your keys and settings, in %s. Allow a narrower path.", path, config)
		}
	}
	p, err := provider.New(provider.Settings{
		Name: s.Provider, Command: s.Command, URL: s.URL, KeyVariable: s.KeyVariable, Folder: folder, Write: write,
		AllowRead: s.AllowRead, AllowWrite: s.AllowWrite, Private: []string{config}, Unconfined: s.Unconfined,
	})
	if err != nil {
		return nil, apierr.New(apierr.Invalid, "%v", err)
	}
	if err := s.checkDailyLimits(p); err != nil {
		return nil, err
	}
	if !p.Resumes() { // This is a server, or a custom command, which is confined wherever it is.
		return p, nil
	}
	// Refuse a program inside the folder. PATH often includes a project's own programs, such as node_modules/.bin.
	program := p.Program()
	target, err := realPath(program)
	if err == nil && (containsPath(folder, program) || containsPath(folder, target)) {
		err = apierr.New(apierr.Invalid, "%s is inside this folder, so the folder's files would choose what runs. "+
			"Install it elsewhere, or give another's path after --.", program)
	}
	return p, err
}
